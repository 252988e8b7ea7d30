//! Solves dice expressions, within limits on their work and their size.

use crate::base::limits::each;
use crate::base::{Outcome, Pointer, Problem};
use crate::question::Work;
use crate::report::distribution::Outcomes;
use crate::report::format;
use wargauge_kernel::Error;
use wargauge_kernel::dice::Expression;

/// The most outcomes of one expression.
const MOST_OUTCOMES: usize = 250_000;
/// The most arithmetic of all the expressions together: twice what the kernel allows one.
const MOST_STEPS: u64 = 8_000_000_000;

/// The odds of the first expression, and then of the others.
pub(super) fn all(first: &str, others: &[String], work: &Work) -> Outcome<Vec<Outcomes>> {
    let in_first = |problem: Problem| problem.inside("expression");
    let mut steps = parse(first).map_err(in_first)?.steps_needed();
    for expression in each("compare", others, |text| parse(text))? {
        steps += expression.steps_needed();
    }
    if steps > MOST_STEPS {
        return Err(Problem::at(
            "compare",
            "these would take too long together; compare fewer of them, or use fewer dice",
        ));
    }
    let mut all = vec![solve(first, work).map_err(in_first)?];
    all.extend(each("compare", others, |text| solve(text, work))?);
    Ok(all)
}

fn parse(text: &str) -> Outcome<Expression<'_>> {
    Expression::parse(text).map_err(|error| explain(error.into(), text))
}

fn solve(text: &str, work: &Work) -> Outcome<Outcomes> {
    work.go_on()?;
    let expression = parse(text)?;
    let mut memory = vec![0.0; expression.memory_needed()];
    let distribution = expression
        .solve(&mut memory)
        .map_err(|error| explain(error, text))?;
    if distribution.iter().count() > MOST_OUTCOMES {
        let most = format::count(MOST_OUTCOMES as i64);
        return Err(Problem::new(format!(
            "has more than {most} outcomes, which is too many to list"
        )));
    }
    Ok(Outcomes::new(text.trim(), &distribution))
}

/// The kernel's error, pointing into the text where it can.
fn explain(error: Error, text: &str) -> Problem {
    let Error::Dice(error) = error else {
        return error.into();
    };
    let pointer = Pointer {
        text: text.to_owned(),
        position: error.position(),
    };
    Problem {
        pointer: Some(Box::new(pointer)),
        ..Problem::new(error)
    }
}
