//! A checked fight that owns what the kernel's field borrows.

use super::checked::CheckedBattle;
use super::group::Group;
use crate::base::Outcome;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::spell_card::SpellCard;
use wargauge_kernel::morale::full::field::{Assumptions, Caster, Casting, Field};
use wargauge_kernel::morale::full::{Mage, Source};

/// A commander who casts.
#[derive(Clone)]
pub(super) struct CheckedCaster {
    /// His index among the field's groups.
    pub(super) group: usize,
    pub(super) mage: Mage,
    /// Each spell of his script, with its parts as he casts it.
    pub(super) script: Vec<(SpellCard, Vec<Source>)>,
}

impl CheckedCaster {
    fn castings(&self) -> Vec<Casting<'_>> {
        let script = self.script.iter();
        script
            .map(|(spell, parts)| spell.casting(&self.mage, parts))
            .collect()
    }
}

/// Both armies under one set, with their weapons and their scripts.
#[derive(Clone)]
pub(crate) struct CheckedField {
    /// The name of its set.
    pub(crate) label: String,
    /// The player's army and then the enemy's, each with the sources that fall on it. An army's
    /// groups start with those of its spec, in the order of their names.
    pub(crate) sides: [CheckedBattle; 2],
    pub(crate) assumptions: Assumptions,
    /// What is left out or assumed, and could change the answer.
    pub(crate) warnings: Vec<String>,
    /// Those of them that bear on a single blow: what is not simulated of the units.
    pub(crate) unit_warnings: Vec<String>,
    pub(super) armoury: ArmouryBuilder,
    pub(super) casters: Vec<CheckedCaster>,
    pub(super) is_player_defending: bool,
}

impl CheckedField {
    /// The squads and commanders of both armies, in the order of the kernel's indices.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.sides.iter().flat_map(|army| &army.groups)
    }

    /// The name of the weapon at an index of the armoury.
    pub(crate) fn weapon_name(&self, index: u16) -> &str {
        self.armoury.weapon_name(index)
    }

    /// The name of the mount or the shape at an index of the armoury.
    pub(crate) fn shape_name(&self, index: u16) -> &str {
        self.armoury.shape_name(index)
    }

    /// The name of the spell at a step of the script of the commander at an index of the field.
    pub(crate) fn spell_name(&self, group: usize, step: usize) -> &str {
        let caster = self.casters.iter().find(|caster| caster.group == group);
        let spell = caster.and_then(|caster| caster.script.get(step));
        spell.map_or("a spell", |(spell, _)| &spell.name)
    }

    /// Lends the fight out in the kernel's form.
    pub(crate) fn with_kernel<T>(&self, task: impl FnOnce(&Field<'_>) -> Outcome<T>) -> Outcome<T> {
        let scripts: Vec<Vec<Casting<'_>>> =
            self.casters.iter().map(CheckedCaster::castings).collect();
        let casters = self.casters.iter().zip(&scripts);
        let casters: Vec<Caster<'_>> = casters
            .map(|(caster, script)| Caster::new(caster.group, caster.mage, script))
            .collect();
        let [own, enemy] = &self.sides;
        own.with_kernel(|own| {
            enemy.with_kernel(|enemy| {
                self.armoury.lend(|armoury| {
                    let field = Field::new([*own, *enemy], armoury)?
                        .with_casters(&casters)?
                        .with_assumptions(self.assumptions)
                        .with_first_defending(self.is_player_defending);
                    task(&field)
                })
            })
        })
    }
}
