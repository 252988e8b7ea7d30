//! Bounds the work of a sampled view.
//!
//! Work is counted in the nanoseconds that a slow core is expected to take. No clock is read, so a
//! seed still fixes the result.

use super::Work;
use crate::base::sampling::{self, Estimate, FEWEST_FOR_A_PRECISION};
use crate::base::{CONFIDENCE_95, Effort, Outcome, Problem};
use crate::report::{Report, format};

/// The work of a view whose precision is out of reach.
pub(crate) const USUAL_NANOS: f64 = 8e9;
/// The most work that goes into reaching the usual precision. Few views spend all of it, since the
/// estimates that need less than their share stop early.
const FINISHING_NANOS: f64 = 20e9;
/// The same for a scenario that asks for more precision than usual.
const PRECISE_NANOS: f64 = 60e9;
/// The most work of a view whose scenario gives a number of trials.
const COUNTED_NANOS: f64 = 240e9;
/// With fewer trials than this, an estimate says nothing.
const FEWEST_TRIALS: u64 = 16;

/// An estimate that can tell how much work it is.
pub(crate) trait Costed: Estimate {
    /// The work of one trial that lasts as long as a trial can.
    fn longest_trial_nanos(&self) -> f64;

    /// How much of that a trial takes on average, judging by a few.
    fn usual_share(&self) -> Outcome<f64>;

    /// The trials in a tally.
    fn trials(tally: &Self::Tally) -> u64;
}

/// The effort that a scenario asks for, and the work that a view may spend on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) effort: Effort,
    usual_nanos: f64,
    most_nanos: f64,
}

/// Finished tallies, with a warning if the budget ended before the precision was reached.
pub(crate) struct Sampled<Tally> {
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warning: Option<String>,
}

impl Budget {
    /// Checks a scenario's `trials` and `precision`.
    pub(crate) fn from_keys(
        trials: Option<u64>,
        precision: Option<f64>,
        usual_precision: f64,
    ) -> Outcome<Self> {
        let effort = Effort::from_keys(trials, precision, usual_precision)?;
        let most_nanos = match effort {
            Effort::Trials(_) => COUNTED_NANOS,
            Effort::Precision(points) if points < usual_precision => PRECISE_NANOS,
            Effort::Precision(_) => FINISHING_NANOS,
        };
        Ok(Self {
            effort,
            usual_nanos: USUAL_NANOS,
            most_nanos,
        })
    }

    /// The most work that it pays for.
    pub(crate) fn most_nanos(self) -> f64 {
        self.most_nanos
    }

    /// One of so many equal parts.
    pub(crate) fn divided_by(self, parts: usize) -> Self {
        Self {
            effort: self.effort,
            usual_nanos: self.usual_nanos / parts as f64,
            most_nanos: self.most_nanos / parts as f64,
        }
    }

    /// The same, with a precision no finer than this.
    pub(crate) fn no_finer_than(self, points: f64) -> Self {
        let points = match self.effort {
            Effort::Precision(asked) => asked.max(points),
            Effort::Trials(_) => points,
        };
        Self {
            effort: Effort::Precision(points),
            ..self
        }
    }

    /// A budget for what is only an aside to an answer. It stops at the usual work, and gets
    /// no more trials than an answer that has very few.
    pub(crate) fn for_an_aside(self, points: f64) -> Self {
        let effort = match self.effort {
            Effort::Trials(trials) if trials <= FEWEST_TRIALS => self.effort,
            Effort::Trials(_) | Effort::Precision(_) => Effort::Precision(points),
        };
        Self {
            effort,
            usual_nanos: USUAL_NANOS,
            most_nanos: USUAL_NANOS,
        }
    }

    /// The most trials that it pays for, if each is this much work. It refuses if more were asked for.
    pub(crate) fn most_trials(self, trial_nanos: f64) -> Outcome<f64> {
        let most_trials = self.most_nanos / trial_nanos;
        if let Effort::Trials(trials) = self.effort
            && trials as f64 > most_trials
        {
            let cause = format!(
                "{} would take many minutes here; give fewer than {}, or a precision instead",
                format::count(trials as i64),
                format::count(most_trials as i64)
            );
            return Err(Problem::at("trials", cause));
        }
        Ok(most_trials)
    }

    /// Samples the estimates, and reports on the tallies.
    pub(crate) fn sample<E: Costed>(
        self,
        estimates: &[E],
        work: &Work,
        report: impl Fn(&[E::Tally]) -> Outcome<Report>,
    ) -> Outcome<Report> {
        let sampled = self.tallies(estimates, work, |rough| work.draft(|| report(rough)))?;
        let mut finished = report(&sampled.tallies)?;
        finished.warnings.extend(sampled.warning);
        Ok(finished)
    }

    /// Samples the estimates, showing `rough` the tallies between stages.
    pub(crate) fn tallies<E: Costed>(
        self,
        estimates: &[E],
        work: &Work,
        rough: impl Fn(&[E::Tally]) -> Outcome<()>,
    ) -> Outcome<Sampled<E::Tally>> {
        check_size(estimates.iter().map(E::longest_trial_nanos).sum())?;
        let each = self.divided_by(estimates.len());
        let allowances = work.map(estimates, |estimate| Allowance::new(estimate, each))?;
        let efforts: Vec<Effort> = allowances.iter().map(|own| own.effort).collect();
        let error_of = |index: usize, tally: &E::Tally| {
            let error = estimates[index].worst_error(tally)?;
            Ok(allowances[index].affordable_error(error, E::trials(tally)))
        };
        let tallies = sampling::tallies(estimates, &efforts, error_of, work, rough)?;

        let mut worst_missed: f64 = 0.0;
        for (estimate, tally) in estimates.iter().zip(&tallies) {
            let error = estimate.worst_error(tally)?;
            let wanted = estimate.effort().standard_error();
            if wanted.is_some_and(|wanted| error > wanted * 1.001) {
                worst_missed = worst_missed.max(error);
            }
        }
        let warning = (worst_missed > 0.0).then(|| shortfall(worst_missed));
        Ok(Sampled { tallies, warning })
    }
}

/// Refuses a view in which a single trial of everything is this much work.
pub(crate) fn check_size(trial_nanos: f64) -> Outcome<()> {
    // Few trials last to the end, so the longest may be well over the budget.
    if trial_nanos * FEWEST_TRIALS as f64 > 4.0 * USUAL_NANOS {
        return Err(Problem::new(
            "this is too large to answer in a few seconds; use fewer units, fewer or rarer strikes, or fewer curves",
        ));
    }
    Ok(())
}

/// The warning that sampling has stopped at this standard error, short of the precision.
pub(crate) fn shortfall(standard_error: f64) -> String {
    format!(
        "The precision wanted would take too long, so sampling stopped at ± {} points. For more, compare fewer things or give a number of trials.",
        format::fixed(100.0 * CONFIDENCE_95 * standard_error, 2)
    )
}

/// The trials of one estimate that its budget pays for.
struct Allowance {
    effort: Effort,
    usual_trials: f64,
    most_trials: f64,
}

impl Allowance {
    fn new(estimate: &impl Costed, budget: Budget) -> Outcome<Self> {
        // A few trials may all have ended early by chance.
        let share = estimate.usual_share()?.clamp(0.125, 1.0);
        let trial_nanos = share * estimate.longest_trial_nanos();
        let effort = estimate.effort();
        let most_trials = Budget { effort, ..budget }.most_trials(trial_nanos)?;
        let usual_trials = budget.usual_nanos / trial_nanos;
        let effort = match effort {
            Effort::Precision(_) if most_trials < FEWEST_FOR_A_PRECISION as f64 => {
                Effort::Trials((usual_trials as u64).max(FEWEST_TRIALS))
            }
            Effort::Precision(_) | Effort::Trials(_) => effort,
        };
        Ok(Self {
            effort,
            usual_trials,
            most_trials,
        })
    }

    /// The standard error after `done` trials. If the budget cannot reach the precision, it is
    /// understated, so that sampling stops when the usual budget is spent.
    fn affordable_error(&self, error: f64, done: u64) -> f64 {
        let Some(wanted) = self.effort.standard_error() else {
            return error;
        };
        let needed = done as f64 * (error / wanted).powi(2);
        if needed <= self.most_trials {
            return error;
        }
        wanted * (self.usual_trials / done as f64).sqrt()
    }
}
