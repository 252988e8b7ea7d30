//! Values an army at any setting of the dials.

use super::appraisal::{Appraiser, Basis};
use super::army::LedgerArmy;
use super::cache::Appraisals;
use super::compile::{Compiled, compile};
use super::credits::Credits;
use super::fielded::Fielded;
use super::measure::Solved;
use super::scenario::Mix;
use super::scenario::Weighted;
use super::settlement::Settlement;
use super::sources::Sources;
use super::survey;
use super::values::{UnitValue, Valuation};
use super::version::form_of;
use super::whole::WholeUnit;
use crate::base::Outcome;
use crate::wh40k::units::{Budget, CheckedUnit};
use bumpalo::Bump;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use wargauge_kernel::army_rules::{Boons, Dial, Dials, Lines};

/// The dials that need units to be measured whole.
const OF_WHOLE_UNITS: [Dial; 6] = [
    Dial::Loadouts,
    Dial::Abilities,
    Dial::Leaders,
    Dial::Transports,
    Dial::Mission,
    Dial::Detachment,
];
/// About how many times a unit's attacks are solved to choose its loadout and its company.
const SOLVES_OF_A_WHOLE_UNIT: u64 = 8;
const ADVICE: &str = "use fewer or smaller units in the list and the mixes, or fewer rules that change one unit's attacks";

/// An army, ready to be valued.
pub(super) struct Valuer<'a> {
    pub(super) sources: &'a Sources<'a>,
    pub(super) army: LedgerArmy,
    appraisals: Arc<Appraisals>,
}

impl<'a> Valuer<'a> {
    pub(super) fn new(sources: &'a Sources<'a>, army: LedgerArmy) -> Outcome<Self> {
        let scenario = sources.scenario;
        let members = || army.members.iter();
        let basis = Basis {
            cards: members().map(|member| member.card.clone()).collect(),
            ties: members()
                .map(|member| (member.is_ally, member.leads))
                .collect(),
            is_a_list: army.is_a_list,
            rules: army.rules.clone(),
            targets: by_stats_alone(scenario.mix(Mix::Targets)),
            attackers: by_stats_alone(scenario.mix(Mix::Attackers)),
            battlefield: scenario.battlefield,
            on_objective: scenario.share("objective")?,
        };
        let library = sources.library_mark();
        if let Some(appraisals) = sources.cache.appraisals(&basis, &library) {
            return Ok(Self {
                sources,
                army,
                appraisals,
            });
        }
        let listed = members()
            .map(|member| army.version_of(member.card.clone()))
            .collect();
        let valuer = Self {
            sources,
            appraisals: Arc::new(Appraisals::new(basis, library, listed)),
            army,
        };
        valuer.with_appraiser(|compiled, appraiser| {
            let wanted = valuer.wanted(compiled, appraiser)?;
            valuer.warm_up(appraiser, &wanted, &valuer.fielded(None, Dials::OFF))
        })?;
        sources.cache.keep(&valuer.appraisals);
        Ok(valuer)
    }

    /// What was left out of the army, and what was not understood in the user's own mixes.
    pub(super) fn warnings(&self) -> Outcome<Vec<String>> {
        let mut warnings = self.army.warnings.clone();
        for mix in [Mix::Targets, Mix::Attackers] {
            for entry in self.sources.scenario.own_mix(mix).unwrap_or_default() {
                for warning in CheckedUnit::target(&entry.unit)?.warnings {
                    warnings.push(format!("Among the {}: {warning}", mix.key()));
                }
            }
        }
        Ok(warnings)
    }

    fn with_appraiser<T>(
        &self,
        task: impl FnOnce(&Compiled<'_>, &Appraiser<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let arena = Bump::new();
        let compiled = compile(&arena, self.sources, &self.army)?;
        let solved: &Solved = &self.appraisals.solved;
        let appraiser = Appraiser::new(
            &self.appraisals.basis,
            &compiled.boons,
            solved,
            self.sources.work,
        )?;
        task(&compiled, &appraiser)
    }

    fn fielded<'f>(&'f self, whole: Option<&'f [WholeUnit]>, dials: Dials) -> Vec<Fielded<'f>> {
        let listed = self.appraisals.listed.iter().enumerate();
        let fielded = listed.map(|(place, listed)| {
            let sensible = whole.map(|whole| &whole[place].sensible.version);
            Fielded::new(listed, sensible.filter(|_| !self.army.is_a_list), dials)
        });
        fielded.collect()
    }

    /// Each unit as the scenario's dials field it.
    pub(super) fn as_fielded(&self) -> Vec<Fielded<'_>> {
        let whole = self.appraisals.whole.get().map(Vec::as_slice);
        self.fielded(whole, self.sources.scenario.dials.all())
    }

    /// The sets of boons that each unit is appraised with when every dial is partly on.
    fn wanted(
        &self,
        compiled: &Compiled<'_>,
        appraiser: &Appraiser<'_>,
    ) -> Outcome<Vec<HashSet<Boons>>> {
        let mut wanted = vec![HashSet::new(); self.army.members.len()];
        let mut units = vec![UnitValue::default(); wanted.len()];
        let fielded = self.fielded(None, Dials::OFF);
        self.settlement(compiled, &fielded)
            .settle(halfway(), &mut units, |unit, boons| {
                wanted[unit].insert(appraiser.simplest(boons));
                Ok(Lines::default())
            })?;
        Ok(wanted)
    }

    fn settlement<'s>(
        &'s self,
        compiled: &'s Compiled<'s>,
        fielded: &'s [Fielded<'s>],
    ) -> Settlement<'s> {
        Settlement {
            sources: self.sources,
            army: &self.army,
            compiled,
            fielded,
        }
    }

    /// Refuses an army whose units would take too long to appraise so many times each.
    fn reserve(
        &self,
        appraiser: &Appraiser<'_>,
        wanted: &[HashSet<Boons>],
        times: impl Fn(usize) -> u64 + Sync,
    ) -> Outcome<()> {
        let units: Vec<usize> = (0..wanted.len()).collect();
        let costs = self.sources.work.map(&units, |&unit| {
            let cost = appraiser.cost(&self.army.members[unit].card, &wanted[unit]);
            Ok(cost
                .map_err(self.army.inside(unit))?
                .saturating_mul(times(unit)))
        })?;
        Budget::of_a_view().reserve(costs.into_iter().fold(0, u64::saturating_add), ADVICE)
    }

    /// Appraises, on all cores, whatever any setting of the dials will ask of these forms.
    fn warm_up(
        &self,
        appraiser: &Appraiser<'_>,
        wanted: &[HashSet<Boons>],
        fielded: &[Fielded<'_>],
    ) -> Outcome<()> {
        self.reserve(appraiser, wanted, |unit| {
            fielded[unit].forms().isqrt() as u64
        })?;
        let units: Vec<usize> = (0..wanted.len()).collect();
        self.sources.work.map(&units, |&unit| {
            for &boons in &wanted[unit] {
                fielded[unit]
                    .lines(appraiser, boons)
                    .map_err(self.army.inside(unit))?;
            }
            fielded[unit]
                .explained(appraiser)
                .map_err(self.army.inside(unit))
                .map(drop)
        })?;
        Ok(())
    }

    /// The units measured whole, if a dial needs that.
    fn whole(
        &self,
        compiled: &Compiled<'_>,
        appraiser: &Appraiser<'_>,
        dials: Dials,
    ) -> Outcome<Option<&[WholeUnit]>> {
        if OF_WHOLE_UNITS.iter().all(|&dial| dials.get(dial) == 0.0) {
            return Ok(None);
        }
        if let Some(whole) = self.appraisals.whole.get() {
            return Ok(Some(whole));
        }
        let bare = vec![HashSet::from([Boons::NONE]); self.army.members.len()];
        self.reserve(appraiser, &bare, |_| SOLVES_OF_A_WHOLE_UNIT)?;
        let whole = survey::measure(self.sources, &self.army, appraiser)?;
        let wanted = self.wanted(compiled, appraiser)?;
        self.warm_up(appraiser, &wanted, &self.fielded(Some(&whole), halfway()))?;
        Ok(Some(self.appraisals.whole.get_or_init(|| whole)))
    }

    pub(super) fn value(&self, dials: Dials) -> Outcome<Valuation> {
        self.with_appraiser(|compiled, appraiser| {
            let whole = self.whole(compiled, appraiser, dials)?;
            let fielded = self.fielded(whole, dials);
            let mut units = Vec::new();
            for (place, unit) in fielded.iter().enumerate() {
                units.push(unit.explained(appraiser).map_err(self.army.inside(place))?);
            }
            // The kernel asks for the same lines many times.
            let mut known: HashMap<(usize, Boons), Lines> = HashMap::new();
            let participants =
                self.settlement(compiled, &fielded)
                    .settle(dials, &mut units, |unit, boons| {
                        if let Some(&lines) = known.get(&(unit, boons)) {
                            return Ok(lines);
                        }
                        let lines = fielded[unit]
                            .lines(appraiser, boons)
                            .map_err(self.army.inside(unit))?;
                        known.insert((unit, boons), lines);
                        Ok(lines)
                    })?;
            if let Some(whole) = whole {
                let scenario = self.sources.scenario;
                Credits {
                    army: &self.army,
                    whole,
                    scenario,
                    dials,
                    coverage: scenario.share("coverage")?,
                }
                .add_to(&mut units);
            }
            Ok(self.finished(Valuation {
                units,
                participants,
            }))
        })
    }

    fn finished(&self, mut valuation: Valuation) -> Valuation {
        for unit in &mut valuation.units {
            unit.value = unit.lines.value(&self.sources.scenario.weights);
            unit.per_point = unit.value / unit.points;
        }
        valuation.set_percentiles();
        valuation
    }
}

fn halfway() -> Dials {
    Dial::ALL
        .iter()
        .fold(Dials::OFF, |dials, &dial| dials.with(dial, 0.5))
}

/// The units of a mix are a measure, so none of their abilities is on.
fn by_stats_alone(mut mix: Vec<Weighted>) -> Vec<Weighted> {
    for entry in &mut mix {
        entry.unit = form_of(&entry.unit, []).card;
    }
    mix
}
