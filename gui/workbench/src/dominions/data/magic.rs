//! A unit's magic paths, and the leadership and fear that they give it.

use crate::dominions::magic::RandomPath;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Path;

/// A unit that has no fear of its own gains some from this level of Death.
const FRIGHTFUL_DEATH_LEVEL: u8 = 5;
/// The bit of Fire in the mask of a random path. The other paths follow it.
const FIRST_PATH_BIT: i32 = 7;

/// The path with this number in a table or a mod.
pub(super) fn numbered_path(number: i32, game: Game) -> Option<Path> {
    let in_game = Path::ALL
        .iter()
        .filter(|&&path| game != Game::Dom5 || path != Path::Glamour);
    in_game.copied().nth(usize::try_from(number).ok()?)
}

/// A random pick among the paths of a mask.
pub(super) fn random_path(mask: i32, percent: u8, levels: u8, game: Game) -> RandomPath {
    let numbers =
        (0..Path::ALL.len() as i32).filter(|number| mask >> (FIRST_PATH_BIT + number) & 1 == 1);
    RandomPath {
        percent,
        levels,
        among: numbers
            .filter_map(|number| numbered_path(number, game))
            .collect(),
        chosen: None,
    }
}

/// What one level of a path adds to each kind of leadership.
#[derive(Default)]
struct Gift {
    ordinary: u16,
    undead: u16,
    magic: u16,
}

fn gift(path: Path, game: Game) -> Gift {
    let step = if game == Game::Dom5 { 5 } else { 10 };
    let mut gift = Gift::default();
    match path {
        Path::Death => gift.undead = if game == Game::Dom5 { 30 } else { 50 },
        Path::Astral => gift.magic = 2 * step,
        Path::Fire => {
            gift.ordinary = step;
            gift.magic = step;
        }
        Path::Blood => {
            gift.undead = step;
            gift.magic = step;
        }
        Path::Air | Path::Water | Path::Earth | Path::Nature | Path::Glamour => gift.magic = step,
        _ => {}
    }
    gift
}

/// Adds to a unit what its paths give.
pub(super) fn empower(troop: &mut Troop, game: Game) {
    for &path in Path::ALL {
        // Magic lets a leader lead more, but makes no leader.
        if let Some(leadership @ 1..) = &mut troop.leadership {
            let gift = gift(path, game);
            let level = u16::from(troop.paths.of(path));
            *leadership = leadership.saturating_add(level * gift.ordinary);
            troop.undead_leadership = troop.undead_leadership.saturating_add(level * gift.undead);
            troop.magic_leadership = troop.magic_leadership.saturating_add(level * gift.magic);
        }
    }
    let death = troop.paths.of(Path::Death);
    if troop.fear > 0 || death >= FRIGHTFUL_DEATH_LEVEL {
        troop.fear = troop.fear.saturating_add(death);
    }
}
