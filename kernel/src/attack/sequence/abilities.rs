//! The weapon abilities that an attack has. Copies never stack.

use crate::attack::Ability;
use crate::dice::Amount;

/// The best copy of each ability that applies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// The face from which wounds are critical.
    pub(super) anti: Option<u8>,
    pub(super) assault: bool,
    pub(crate) blast: u8,
    pub(crate) cleave: u8,
    pub(super) close_quarters: bool,
    pub(super) conversion: bool,
    pub(crate) devastating_wounds: bool,
    pub(crate) hazardous: bool,
    pub(super) heavy: bool,
    pub(super) ignores_cover: bool,
    pub(super) indirect_fire: bool,
    pub(super) lance: bool,
    pub(crate) lethal_hits: bool,
    pub(super) melta: Amount,
    pub(crate) overcharge: bool,
    pub(crate) precision: bool,
    pub(super) rapid_fire: Amount,
    pub(crate) sustained_hits: Amount,
    pub(super) torrent: bool,
    pub(super) twin_linked: bool,
}

impl Abilities {
    pub(super) fn gain(&mut self, ability: Ability) {
        match ability {
            Ability::Anti(face) => self.anti = Some(face.min(self.anti.unwrap_or(face))),
            Ability::Assault => self.assault = true,
            Ability::Blast(dice) => self.blast = self.blast.max(dice),
            Ability::Cleave(dice) => self.cleave = self.cleave.max(dice),
            Ability::CloseQuarters => self.close_quarters = true,
            Ability::Conversion => self.conversion = true,
            Ability::DevastatingWounds => self.devastating_wounds = true,
            Ability::Hazardous => self.hazardous = true,
            Ability::Heavy => self.heavy = true,
            Ability::IgnoresCover => self.ignores_cover = true,
            Ability::IndirectFire => self.indirect_fire = true,
            Ability::Lance => self.lance = true,
            Ability::LethalHits => self.lethal_hits = true,
            Ability::Melta(extra) => self.melta = better(self.melta, extra),
            Ability::Overcharge => self.overcharge = true,
            Ability::Precision => self.precision = true,
            Ability::RapidFire(extra) => self.rapid_fire = better(self.rapid_fire, extra),
            Ability::SustainedHits(extra) => {
                self.sustained_hits = better(self.sustained_hits, extra)
            }
            Ability::Torrent => self.torrent = true,
            Ability::TwinLinked => self.twin_linked = true,
            // Psychic is a condition, and the others matter only to the choice of weapons.
            Ability::Psychic | Ability::ExtraAttacks | Ability::OneShot => {}
        }
    }
}

/// The higher on average, or else the surer.
pub(crate) fn better(one: Amount, other: Amount) -> Amount {
    let rank = |amount: Amount| (amount.min() + amount.max(), amount.min());
    if rank(other) > rank(one) { other } else { one }
}
