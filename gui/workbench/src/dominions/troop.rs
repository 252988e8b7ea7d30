//! One kind of unit, as files, imports and forms have it.

use crate::base::Outcome;
use crate::base::limits::within;
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Leader, Trait, Unit};
use wargauge_kernel::morale::{Game, Troops};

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
];

/// A number of like units, or a commander.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the fields have the games' names")]
#[schemars(deny_unknown_fields)]
pub struct Troop {
    #[serde(default)]
    pub name: String,
    /// Its number in the unit table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    #[serde(default = "one")]
    pub count: u32,
    pub morale: i32,
    /// A human's if absent. A rider has its mount's if that is larger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<u8>,
    #[serde(default = "ten::<u16>")]
    pub hit_points: u16,
    #[serde(default = "ten::<u8>")]
    pub magic_resistance: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation_fighter: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub standard: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub traits: Vec<Trait>,
    /// Its aura, which only matters when it is picked as a source of fear.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fear: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dread: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leadership: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undead_leadership: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic_leadership: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inspirational: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taskmaster: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub beastmaster: i8,
}

fn one() -> u32 {
    1
}

fn ten<T: From<u8>>() -> T {
    10.into()
}

impl Troop {
    /// The leadership of a commander that states none. It changes no squad's morale.
    pub const USUAL_LEADERSHIP: u16 = 50;

    /// One ordinary human.
    pub fn new(name: &str, morale: i32) -> Self {
        Self {
            name: name.to_owned(),
            id: None,
            count: 1,
            morale,
            size: None,
            hit_points: ten(),
            magic_resistance: ten(),
            formation_fighter: 0,
            standard: 0,
            traits: Vec::new(),
            fear: 0,
            dread: 0,
            leadership: None,
            undead_leadership: 0,
            magic_leadership: 0,
            inspirational: 0,
            taskmaster: 0,
            beastmaster: 0,
        }
    }

    /// The size of a human.
    pub fn human_size(game: Game) -> u8 {
        if game == Game::Dom5 { 2 } else { 3 }
    }

    /// The unit as the kernel takes it.
    pub fn unit(&self, game: Game) -> Unit {
        let size = self.size.unwrap_or(Self::human_size(game));
        let unit = Unit::new(self.count, self.morale, size)
            .with_hit_points(self.hit_points)
            .with_magic_resistance(self.magic_resistance)
            .with_formation_fighter(self.formation_fighter)
            .with_standard(self.standard);
        self.traits
            .iter()
            .fold(unit, |unit, &added| unit.with(added))
    }

    /// Whether it is undead or a demon, and so needs undead leadership.
    pub(super) fn is_unholy(&self) -> bool {
        self.traits.contains(&Trait::Undead) || self.traits.contains(&Trait::Demon)
    }

    pub(super) fn leader(&self) -> Leader {
        Leader::new(self.leadership.unwrap_or(Self::USUAL_LEADERSHIP))
            .with_undead_leadership(self.undead_leadership)
            .with_magic_leadership(self.magic_leadership)
            .with_inspirational(self.inspirational)
            .with_taskmaster(self.taskmaster)
            .with_beastmaster(self.beastmaster)
    }

    pub(super) fn check(&self, most: u32) -> Outcome<()> {
        within("count", self.count, 1..=most)?;
        within("morale", self.morale, 0..=Troops::MAX_MORALE)?;
        within("size", self.size.unwrap_or(1), 1..=10)?;
        Ok(())
    }
}

/// A few plain units that stand for no particular one in the games.
pub fn archetypes(game: Game) -> Vec<Troop> {
    let size = |dom6: u8, dom5: u8| Some(if game == Game::Dom5 { dom5 } else { dom6 });
    vec![
        Troop::new("Levy", 8),
        Troop::new("Line infantry", 10),
        Troop::new("Veterans", 12),
        Troop::new("Elite guard", 14),
        Troop {
            standard: 1,
            ..Troop::new("Standard bearer", 11)
        },
        Troop {
            size: size(5, 3),
            hit_points: 15,
            ..Troop::new("Cavalry", 12)
        },
        Troop {
            size: size(6, 4),
            hit_points: 32,
            ..Troop::new("Giants", 13)
        },
        Troop {
            traits: vec![Trait::Berserker, Trait::Undisciplined],
            ..Troop::new("Berserkers", 12)
        },
        Troop {
            traits: vec![Trait::Animal, Trait::Undisciplined],
            ..Troop::new("War hounds", 9)
        },
        Troop {
            traits: vec![Trait::Undead, Trait::Inanimate],
            hit_points: 5,
            ..Troop::new("Skeletons", 50)
        },
        Troop {
            leadership: Some(50),
            ..Troop::new("Captain", 12)
        },
        Troop {
            leadership: Some(100),
            inspirational: 1,
            ..Troop::new("General", 14)
        },
        Troop {
            leadership: Some(10),
            undead_leadership: 50,
            magic_resistance: 15,
            ..Troop::new("Necromancer", 11)
        },
        Troop {
            size: size(9, 6),
            hit_points: 120,
            fear: 10,
            magic_resistance: 18,
            ..Troop::new("Great monster", 30)
        },
    ]
}
