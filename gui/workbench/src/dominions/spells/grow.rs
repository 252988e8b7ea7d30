//! The same question as a scenario of kind `dominions`, which can grow to a whole army.

use super::scenario::{CompareBy, MoraleScenario, SpellName};
use crate::dominions::armies::{Army, DominionsScenario, SourceSet, SourceSpec, SquadSpec};
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::full::Known;

impl MoraleScenario {
    /// Its troops as an army, under each of its spell sets. Any other comparison, and pins, are left behind.
    pub fn grown(&self) -> DominionsScenario {
        let mut grown = self.as_army();
        if self.compared_by() == Some(CompareBy::Spells) {
            let sets = self.spell_sets().into_iter();
            grown.sets = sets.map(|variant| variant.setting.set()).collect();
        }
        for set in &mut grown.sets {
            // Its name should follow what is added to it.
            set.name.clear();
        }
        grown.precision = self.precision;
        grown.hide_spread = true;
        grown
    }

    /// Its troops as an army, under all of its spells.
    pub(super) fn as_army(&self) -> DominionsScenario {
        let mut army = Army::default();
        if self.squad_size == 1 {
            army.commanders.push(Troop::new("Commander", self.morale));
        } else {
            army.squads.push(SquadSpec {
                units: vec![self.troop()],
                ..SquadSpec::default()
            });
        }
        let mut scenario = DominionsScenario::new(self.rules, vec![self.set()], army);
        scenario.set_rules(self.model().rules(self.rules));
        scenario.trials = self.trials;
        scenario.precision = self
            .precision
            .or(self.trials.is_none().then(|| self.usual_precision()));
        scenario.seed = self.seed;
        scenario
    }

    /// A unit of a size that stands as densely, with formation fighting where no size does.
    fn troop(&self) -> Troop {
        let human = Troop {
            count: self.squad_size,
            ..Troop::new("Troops", self.morale)
        };
        let sized = (1..=10).map(|size| Troop {
            size: Some(size),
            ..human.clone()
        });
        let packed = (1..=i8::MAX).map(|formation_fighter| Troop {
            formation_fighter,
            ..human.clone()
        });
        let mut choices = [human.clone()].into_iter().chain(sized).chain(packed);
        let fitting =
            choices.find(|troop| troop.unit(self.rules).per_square(self.rules) == self.per_square);
        fitting.unwrap_or_else(|| human.clone())
    }

    fn set(&self) -> SourceSet {
        let spells = self.striking_order().into_iter().zip(self.kernel_spells());
        let sources = spells.map(|(name, spell)| {
            let (known, malus_cap) = match name {
                SpellName::BloodRain => (Known::BloodRain, None),
                SpellName::WailingWinds => (Known::WailingWinds, self.malus_cap),
            };
            SourceSpec {
                hit_rate: self.hit_rate.map(|_| spell.hit_rate()),
                malus_cap,
                ..SourceSpec::known(known)
            }
        });
        SourceSet {
            name: self.spells_title(),
            ..SourceSet::of(sources.collect())
        }
    }
}
