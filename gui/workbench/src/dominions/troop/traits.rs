//! What a unit may be, in players' words.

use wargauge_kernel::morale::full::Trait;

/// One of the kernel's choices, in players' words.
pub struct Described<T> {
    /// The choice.
    pub item: T,
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
}

/// Every trait, with its name and what it does.
pub const TRAITS: &[Described<Trait>] = &[
    Described {
        item: Trait::Blessed,
        name: "Blessed",
        help: "+1 morale.",
    },
    Described {
        item: Trait::Starving,
        name: "Starving",
        help: "-4 morale. For Dominions 5 that is an assumption.",
    },
    Described {
        item: Trait::Mindless,
        name: "Mindless",
        help: "Never routs, but dissolves without a leader. Morale 50 means the same.",
    },
    Described {
        item: Trait::Berserker,
        name: "Berserker",
        help: "May go berserk when wounded, and then never routs.",
    },
    Described {
        item: Trait::Undead,
        name: "Undead",
        help: "Needs undead leadership, feels no Agony, and costs the living in its squad 1 morale.",
    },
    Described {
        item: Trait::Demon,
        name: "Demon",
        help: "Needs undead leadership, and costs others in its squad 1 morale.",
    },
    Described {
        item: Trait::MagicBeing,
        name: "Magic being",
        help: "Needs magic leadership.",
    },
    Described {
        item: Trait::Inanimate,
        name: "Inanimate",
        help: "Feels no Agony.",
    },
    Described {
        item: Trait::Animal,
        name: "Animal",
        help: "Gains from a beastmaster.",
    },
    Described {
        item: Trait::Slave,
        name: "Slave",
        help: "Gains from a taskmaster.",
    },
    Described {
        item: Trait::Undisciplined,
        name: "Undisciplined",
        help: "Makes its squad skirmish.",
    },
    Described {
        item: Trait::Skirmisher,
        name: "Skirmisher",
        help: "Loses no morale for skirmishing.",
    },
    Described {
        item: Trait::IgnoresDread,
        name: "Ignores dread",
        help: "Is blind, or has true sight or spirit sight.",
    },
    Described {
        item: Trait::ProvinceDefence,
        name: "Province defence",
        help: "By the manual, its hit points count a quarter towards the army's rout.",
    },
    Described {
        item: Trait::Sacred,
        name: "Sacred",
        help: "Can be blessed.",
    },
    Described {
        item: Trait::Flying,
        name: "Flying",
        help: "Flies to its target.",
    },
    Described {
        item: Trait::Trampling,
        name: "Trampling",
        help: "Walks over smaller enemies.",
    },
    Described {
        item: Trait::Ethereal,
        name: "Ethereal",
        help: "Three quarters of hits that are not magical pass through it.",
    },
    Described {
        item: Trait::Lucky,
        name: "Lucky",
        help: "Escapes three quarters of killing hits, unless it is undead or inanimate.",
    },
    Described {
        item: Trait::TwistFate,
        name: "Twist fate",
        help: "Escapes its first wound.",
    },
    Described {
        item: Trait::Quick,
        name: "Quick",
        help: "Acts twice as often, but for spells, with 2 more attack and defence.",
    },
    Described {
        item: Trait::Immobile,
        name: "Immobile",
        help: "Never moves, and is lost if it routs.",
    },
    Described {
        item: Trait::Blind,
        name: "Blind",
        help: "Ignores awe.",
    },
    Described {
        item: Trait::TightRein,
        name: "Tight rein",
        help: "Makes its undisciplined troops take orders.",
    },
    Described {
        item: Trait::NoFallDamage,
        name: "No fall damage",
        help: "Is unhurt when its mount falls.",
    },
    Described {
        item: Trait::CombatCaster,
        name: "Combat caster",
        help: "Has its spells interrupted half as often.",
    },
    Described {
        item: Trait::SpiritForm,
        name: "Spirit form",
        help: "Has no body for some spells to change. An illusion is the same.",
    },
    Described {
        item: Trait::Floating,
        name: "Floating",
        help: "Is spared by spells that work through the ground.",
    },
];
