//! Plain units to start from.

use super::stats::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Path, Trait};

/// A few plain units that stand for no particular one in the games.
pub fn archetypes(game: Game) -> Vec<Troop> {
    let size = |dom6: u8, dom5: u8| Some(if game == Game::Dom5 { dom5 } else { dom6 });
    let armoured = |name: &str, morale: i32, protection: u8, parry: u8| Troop {
        protection: Some(protection),
        parry: (parry > 0).then_some(parry),
        ..Troop::new(name, morale)
    };
    let mage = |name: &str, path: Path| {
        let mut troop = Troop {
            leadership: Some(10),
            magic_resistance: 15,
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
