//! Values an army at any setting of the dials.

use super::army::LedgerArmy;
use super::cache::Appraisals;
use super::compile::{Compiled, compile};
use super::lines::appraisal::{Appraiser, Basis};
use super::lines::setup::Setup;
use super::lines::version::form_of;
use super::settings::scenario::{Mix, Weighted};
use super::settlement::Settlement;
use super::sources::Sources;
use super::values::{UnitValue, Valuation};
use super::whole::WholeUnit;
use super::whole::credits::Credits;
use super::whole::survey;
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
/// About how many times a unit's attacks are solved to choose its loadout, its bodyguard and its cargo.
const SOLVES_OF_A_WHOLE_UNIT: u64 = 8;
const ADVICE: &str = "use fewer or smaller units in the list and the mixes, or fewer rules that change one unit's attacks";

/// An army, ready to be valued.
pub(crate) struct Valuer<'a> {
    pub(crate) sources: &'a Sources<'a>,
    pub(crate) army: LedgerArmy,
    appraisals: Arc<Appraisals>,
}

impl<'a> Valuer<'a> {
    pub(crate) fn new(sources: &'a Sources<'a>, army: LedgerArmy) -> Outcome<Self> {
        let scenario = sources.scenario;
        let members = || army.members.iter();
        let basis = Basis {
            cards: members().map(|member| member.card.clone()).collect(),
            ties: members()
                .map(|member| (member.is_ally, member.leads))
                .collect(),
            is_a_list: army.is_a_list,
            rules: army.rules.clone(),
            corrections: army.corrections.clone(),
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
            valuer.warm_up(appraiser, &wanted, &valuer.setups(None, Dials::OFF))
        })?;
        sources.cache.keep(&valuer.appraisals);
        Ok(valuer)
    }

    /// What was left out of the army, and what was not understood in the user's own mixes.
    pub(crate) fn warnings(&self) -> Outcome<Vec<String>> {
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
        let Appraisals { basis, solved, .. } = &*self.appraisals;
        let appraiser = Appraiser::new(basis, &compiled.boons, solved, self.sources.work)?;
        task(&compiled, &appraiser)
    }

    fn setups<'f>(&'f self, whole: Option<&'f [WholeUnit]>, dials: Dials) -> Vec<Setup<'f>> {
        let listed = self.appraisals.listed.iter().enumerate();
        let setups = listed.map(|(index, listed)| {
            let sensible = whole.map(|whole| &whole[index].sensible.version);
            Setup::new(listed, sensible.filter(|_| !self.army.is_a_list), dials)
        });
        setups.collect()
    }

    /// Each unit at the scenario's dials.
    pub(crate) fn current_setups(&self) -> Vec<Setup<'_>> {
        let whole = self.appraisals.whole.get().map(Vec::as_slice);
        self.setups(whole, self.sources.scenario.dials.all())
    }

    /// The sets of boons that each unit is appraised with when every dial is partly on.
    fn wanted(
        &self,
        compiled: &Compiled<'_>,
        appraiser: &Appraiser<'_>,
    ) -> Outcome<Vec<HashSet<Boons>>> {
        let mut wanted = vec![HashSet::new(); self.army.members.len()];
        let mut units = vec![UnitValue::default(); wanted.len()];
        let setups = self.setups(None, Dials::OFF);
        self.settlement(compiled, &setups)
            .settle(halfway(), &mut units, |unit, boons| {
                wanted[unit].insert(appraiser.simplest(boons));
                Ok(Lines::default())
            })?;
        Ok(wanted)
    }

    fn settlement<'s>(
        &'s self,
        compiled: &'s Compiled<'s>,
        setups: &'s [Setup<'s>],
    ) -> Settlement<'s> {
        Settlement {
            sources: self.sources,
            army: &self.army,
            compiled,
            setups,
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
        setups: &[Setup<'_>],
    ) -> Outcome<()> {
        self.reserve(appraiser, wanted, |unit| {
            setups[unit].forms().isqrt() as u64
        })?;
        let units: Vec<usize> = (0..wanted.len()).collect();
        self.sources.work.map(&units, |&unit| {
            let at_fault = self.army.inside(unit);
            for &boons in &wanted[unit] {
                setups[unit].lines(appraiser, boons).map_err(&at_fault)?;
            }
            setups[unit].explained(appraiser).map_err(&at_fault)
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
        self.warm_up(appraiser, &wanted, &self.setups(Some(&whole), halfway()))?;
        Ok(Some(self.appraisals.whole.get_or_init(|| whole)))
    }

    pub(crate) fn value(&self, dials: Dials) -> Outcome<Valuation> {
        self.with_appraiser(|compiled, appraiser| {
            let whole = self.whole(compiled, appraiser, dials)?;
            let setups = self.setups(whole, dials);
            let mut units = Vec::new();
            for (index, unit) in setups.iter().enumerate() {
                units.push(unit.explained(appraiser).map_err(self.army.inside(index))?);
            }
            // The kernel asks for the same lines many times.
            let mut known: HashMap<(usize, Boons), Lines> = HashMap::new();
            let lines_of = |unit: usize, boons| {
                if let Some(&lines) = known.get(&(unit, boons)) {
                    return Ok(lines);
                }
                let lines = setups[unit].lines(appraiser, boons);
                let lines = lines.map_err(self.army.inside(unit))?;
                known.insert((unit, boons), lines);
                Ok(lines)
            };
            let settlement = self.settlement(compiled, &setups);
            let participants = settlement.settle(dials, &mut units, lines_of)?;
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
            Ok(Valuation::new(
                units,
                participants,
                &self.sources.scenario.weights,
            ))
        })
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
