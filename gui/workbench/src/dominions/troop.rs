//! One kind of unit, as files, imports and forms have it.

use super::magic::{Paths, RandomPath, Resistances};
use crate::base::limits::within;
use crate::base::{Outcome, Problem};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Edge, Element, Leader, Path, Trait, Unit};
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
    Described {
        item: Trait::ProvinceDefence,
        name: "Province defence",
        help: "By the manual, its hit points count a quarter towards the army's rout.",
    },
];

/// What a unit rides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Mount {
    /// Its morale.
    pub morale: u8,
    /// Its hit points, a quarter of which are among the rider's.
    pub hit_points: u16,
}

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
    /// How many stand in a square, in place of the number that their size gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_square: Option<u32>,
    /// A rider's include a quarter of its mount's.
    #[serde(default = "ten::<u16>")]
    pub hit_points: u16,
    #[serde(default = "ten::<u8>")]
    pub magic_resistance: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub protection: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parry: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistances: Resistances,
    /// The kinds of physical damage that it halves.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Edge>>")]
    pub resists: Vec<Edge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<Mount>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub paths: Paths,
    /// This and the next two only matter when it is picked as a mage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub random_paths: Vec<RandomPath>,
    /// What each cast adds to its fatigue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encumbrance: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reinvigoration: u8,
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
            per_square: None,
            hit_points: ten(),
            magic_resistance: ten(),
            protection: 0,
            parry: 0,
            resistances: Resistances::default(),
            resists: Vec::new(),
            mount: None,
            paths: Paths::default(),
            random_paths: Vec::new(),
            encumbrance: 0,
            reinvigoration: 0,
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
        let mut unit = Unit::new(self.count, self.morale, size)
            .with_hit_points(self.hit_points)
            .with_magic_resistance(self.magic_resistance)
            .with_formation_fighter(self.formation_fighter)
            .with_standard(self.standard)
            .with_protection(self.protection)
            .with_parry(self.parry)
            .with_paths(self.paths.levels());
        if let Some(per_square) = self.per_square {
            unit = unit.with_per_square(per_square.try_into().unwrap_or(u8::MAX));
        }
        if let Some(mount) = self.mount {
            unit = unit
                .with_hit_points(self.hit_points.saturating_sub(mount.hit_points / 4))
                .riding(size, mount.hit_points)
                .with_mount_morale(mount.morale);
        }
        for &element in Element::ALL {
            unit = unit.with_resistance(element, self.resistances.of(element));
        }
        for &edge in &self.resists {
            unit = unit.resisting(edge);
        }
        self.traits
            .iter()
            .fold(unit, |unit, &added| unit.with(added))
    }

    /// Whether it has any path, or may have.
    pub fn is_mage(&self) -> bool {
        self.paths != Paths::default() || !self.random_paths.is_empty()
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
        within(
            "per_square",
            self.per_square.unwrap_or(1),
            1..=Troops::MAX_PER_SQUARE,
        )?;
        if let Some(quarter) = self.mount.map(|mount| mount.hit_points / 4)
            && self.hit_points <= quarter
        {
            let cause = format!(
                "must be more than {quarter}, since a rider's include a quarter of its mount's"
            );
            return Err(Problem::at("hit_points", cause));
        }
        Ok(())
    }
}

/// A few plain units that stand for no particular one in the games.
pub fn archetypes(game: Game) -> Vec<Troop> {
    let size = |dom6: u8, dom5: u8| Some(if game == Game::Dom5 { dom5 } else { dom6 });
    let armoured = |name: &str, morale: i32, protection: u8, parry: u8| Troop {
        protection,
        parry,
        ..Troop::new(name, morale)
    };
    let mage = |name: &str, path: Path| {
        let mut troop = Troop {
            leadership: Some(10),
            magic_resistance: 15,
            encumbrance: 3,
            ..Troop::new(name, 11)
        };
        troop.paths.set(path, 3);
        troop
    };
    vec![
        armoured("Levy", 8, 5, 0),
        armoured("Line infantry", 10, 10, 4),
        armoured("Veterans", 12, 15, 4),
        armoured("Elite guard", 14, 18, 4),
        Troop {
            standard: 1,
            ..armoured("Standard bearer", 11, 10, 0)
        },
        Troop {
            size: size(5, 3),
            hit_points: 15,
            ..armoured("Cavalry", 12, 14, 4)
        },
        Troop {
            size: size(6, 4),
            hit_points: 32,
            ..armoured("Giants", 13, 13, 0)
        },
        Troop {
            traits: vec![Trait::Berserker, Trait::Undisciplined],
            ..armoured("Berserkers", 12, 8, 0)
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
            ..armoured("Captain", 12, 15, 4)
        },
        Troop {
            leadership: Some(100),
            inspirational: 1,
            ..armoured("General", 14, 18, 4)
        },
        Troop {
            undead_leadership: 50,
            ..mage("Necromancer", Path::Death)
        },
        mage("Fire mage", Path::Fire),
        mage("Air mage", Path::Air),
        mage("Water mage", Path::Water),
        mage("Earth mage", Path::Earth),
        mage("Astral mage", Path::Astral),
        Troop {
            size: size(9, 6),
            hit_points: 120,
            fear: 10,
            magic_resistance: 18,
            ..armoured("Great monster", 30, 18, 0)
        },
    ]
}
