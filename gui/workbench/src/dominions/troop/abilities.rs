//! The abilities that have a number, in players' words.

use super::stats::Troop;
use wargauge_kernel::morale::full::Stat;

/// An ability that a unit has some of, or lacks at 0.
pub struct Ability {
    /// Its key in files.
    pub key: &'static str,
    /// What the kernel calls it.
    pub stat: Stat,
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
    ($field:ident, $stat:ident, $name:literal, $help:literal) => {
        Ability {
            key: stringify!($field),
            stat: Stat::$stat,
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
        Ambidexterity,
        "Ambidextrous",
        "Takes this off the penalty for wielding several weapons."
    ),
    ability!(
        reinvigoration,
        Reinvigoration,
        "Reinvigoration",
        "The fatigue that it sheds in a round, beyond the usual."
    ),
    ability!(
        regeneration,
        Regeneration,
        "Regeneration",
        "The percentage of its hit points that it heals in a round."
    ),
    ability!(
        invulnerability,
        Invulnerability,
        "Invulnerability",
        "Its natural protection against weapons that are not magical."
    ),
    ability!(
        awe,
        Awe,
        "Awe",
        "An attacker must pass a morale check against 10 and this, or lose the blow."
    ),
    ability!(
        animal_awe,
        AnimalAwe,
        "Animal awe",
        "Awe that only animals feel."
    ),
    ability!(
        halt_heretic,
        HaltHeretic,
        "Halt heretic",
        "Awe that only the sacred feel."
    ),
    ability!(fear, Fear, "Fear", "Frightens the enemies near it."),
    ability!(
        dread,
        Dread,
        "Dread",
        "Fear that true sight, spirit sight and blindness ignore."
    ),
    ability!(
        berserk,
        Berserk,
        "Berserk",
        "What it gains in attack, strength and protection, and loses in defence, once it goes berserk."
    ),
    ability!(
        fire_shield,
        FireShield,
        "Fire shield",
        "The fire damage to an attacker, less the length of his weapon."
    ),
    ability!(
        heat_aura,
        HeatAura,
        "Heat aura",
        "The squares round it that it fills with heat."
    ),
    ability!(
        chill_aura,
        ChillAura,
        "Chill aura",
        "The squares round it that it fills with cold."
    ),
    ability!(
        poison_aura,
        PoisonAura,
        "Poison aura",
        "The squares round it that it fills with poison."
    ),
    ability!(
        mirror_images,
        MirrorImages,
        "Mirror images",
        "The images of its glamour, each of which may take a blow in its place."
    ),
    ability!(
        blur,
        Blur,
        "Blur",
        "What it takes off the attack of those who cannot see through it."
    ),
    ability!(
        protective_force,
        ProtectiveForce,
        "Protective force",
        "The damage that half of all hits on it lose."
    ),
    ability!(
        air_shield,
        AirShield,
        "Air shield",
        "The percentage of missiles that it turns away."
    ),
    ability!(
        unsurroundable,
        Unsurroundable,
        "Unsurroundable",
        "The attacks that it takes before they lower its defence."
    ),
    ability!(
        skilled_rider,
        SkilledRider,
        "Skilled rider",
        "What it adds to its mount's defence and morale."
    ),
    ability!(
        darkvision,
        Darkvision,
        "Darkvision",
        "The percentage of darkness that it sees through."
    ),
    ability!(
        storm_immunity,
        StormImmunity,
        "Storm immunity",
        "At 1, it flies in a storm."
    ),
    ability!(
        swamp_survival,
        SwampSurvival,
        "Swamp survival",
        "At 1, a quagmire does not hinder it."
    ),
    ability!(
        horse_tattoo,
        HorseTattoo,
        "Horse tattoo",
        "What its tattoos add to its defence, once a spell wakes them."
    ),
    ability!(
        bear_tattoo,
        BearTattoo,
        "Bear tattoo",
        "What its tattoos add to its strength, once a spell wakes them."
    ),
    ability!(
        boar_tattoo,
        BoarTattoo,
        "Boar tattoo",
        "What its tattoos add to its invulnerability, once a spell wakes them."
    ),
    ability!(
        wolf_tattoo,
        WolfTattoo,
        "Wolf tattoo",
        "What its tattoos add to its attack, once a spell wakes them."
    ),
    ability!(
        snake_tattoo,
        SnakeTattoo,
        "Snake tattoo",
        "What its tattoos add to its magic resistance, once a spell wakes them."
    ),
];
