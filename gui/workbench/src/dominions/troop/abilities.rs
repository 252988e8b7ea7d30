//! The abilities that have a number, in players' words.

use super::stats::Troop;

/// An ability that a unit has some of, or lacks at 0.
pub struct Ability {
    /// Its key in files.
    pub key: &'static str,
    /// Its name.
    pub name: &'static str,
    /// What its number means.
    pub help: &'static str,
    /// A unit's number.
    pub of: fn(&Troop) -> u8,
    /// That number, to change it.
    pub of_mut: fn(&mut Troop) -> &mut u8,
}

macro_rules! ability {
    ($field:ident, $name:literal, $help:literal) => {
        Ability {
            key: stringify!($field),
            name: $name,
            help: $help,
            of: |troop| troop.$field,
            of_mut: |troop| &mut troop.$field,
        }
    };
}

/// Every ability that has a number.
pub const ABILITIES: &[Ability] = &[
    ability!(
        ambidexterity,
        "Ambidextrous",
        "Takes this off the penalty for wielding several weapons."
    ),
    ability!(
        reinvigoration,
        "Reinvigoration",
        "The fatigue that it sheds in a round, beyond the usual."
    ),
    ability!(
        regeneration,
        "Regeneration",
        "The percentage of its hit points that it heals in a round."
    ),
    ability!(
        invulnerability,
        "Invulnerability",
        "Its natural protection against weapons that are not magical."
    ),
    ability!(
        awe,
        "Awe",
        "An attacker must pass a morale check against 10 and this, or lose the blow."
    ),
    ability!(animal_awe, "Animal awe", "Awe that only animals feel."),
    ability!(
        halt_heretic,
        "Halt heretic",
        "Awe that only the sacred feel."
    ),
    ability!(fear, "Fear", "Frightens the enemies near it."),
    ability!(
        dread,
        "Dread",
        "Fear that true sight, spirit sight and blindness ignore."
    ),
    ability!(
        berserk,
        "Berserk",
        "What it gains in attack, strength and protection, and loses in defence, once it goes berserk."
    ),
    ability!(
        fire_shield,
        "Fire shield",
        "The fire damage to an attacker, less the length of his weapon."
    ),
    ability!(
        heat_aura,
        "Heat aura",
        "The squares round it that it fills with heat."
    ),
    ability!(
        chill_aura,
        "Chill aura",
        "The squares round it that it fills with cold."
    ),
    ability!(
        poison_aura,
        "Poison aura",
        "The squares round it that it fills with poison."
    ),
    ability!(
        poison_barbs,
        "Poison barbs",
        "The poison that an attacker with a short weapon takes."
    ),
    ability!(
        mirror_images,
        "Mirror images",
        "The images of its glamour, each of which may take a blow in its place."
    ),
    ability!(
        blur,
        "Blur",
        "What it takes off the attack of those who cannot see through it."
    ),
    ability!(
        protective_force,
        "Protective force",
        "The damage that half of all hits on it lose."
    ),
    ability!(
        air_shield,
        "Air shield",
        "The percentage of missiles that it turns away."
    ),
    ability!(
        unsurroundable,
        "Unsurroundable",
        "The attacks that it takes before they lower its defence."
    ),
    ability!(
        skilled_rider,
        "Skilled rider",
        "What it adds to its mount's defence and morale."
    ),
];
