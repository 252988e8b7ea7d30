//! A unit's magic paths, and what they give it.

use crate::dominions::magic::RandomPath;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Element, Path, Trait};

/// In Dominions 5, a unit that has no fear of its own gains some from this level of Death.
const FRIGHTFUL_DEATH_LEVEL: u8 = 5;
/// The bit of Fire in the mask of a random path. The other paths follow it.
const FIRST_PATH_BIT: i32 = 7;

fn paths_of(game: Game) -> impl Iterator<Item = Path> {
    let all = Path::ALL.iter().copied();
    all.filter(move |&path| game != Game::Dom5 || path != Path::Glamour)
}

/// The path with this number in a table or a mod.
pub(super) fn numbered_path(number: i32, game: Game) -> Option<Path> {
    paths_of(game).nth(usize::try_from(number).ok()?)
}

/// The paths that a boost or a random pick is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathGroup {
    One(Path),
    Elemental,
    Sorcery,
    /// Every path but Holy.
    All,
}

impl PathGroup {
    /// The group with this number in a mod.
    pub(super) fn numbered(number: i32, game: Game) -> Option<Self> {
        match number {
            51 => Some(Self::Elemental),
            52 => Some(Self::Sorcery),
            53 => Some(Self::All),
            _ => numbered_path(number, game).map(Self::One),
        }
    }

    pub(super) fn paths(self, game: Game) -> impl Iterator<Item = Path> {
        paths_of(game).filter(move |&path| self.has(path))
    }

    fn has(self, path: Path) -> bool {
        let is_elemental = matches!(path, Path::Fire | Path::Air | Path::Water | Path::Earth);
        match self {
            Self::One(only) => path == only,
            Self::Elemental => is_elemental,
            Self::Sorcery => !is_elemental && path != Path::Holy,
            Self::All => path != Path::Holy,
        }
    }
}

/// Levels that a unit's shape adds to some paths, or takes away.
#[derive(Clone, Copy)]
pub(super) struct Boost {
    pub(super) paths: PathGroup,
    pub(super) levels: i8,
}

/// Changes the paths that a unit has by its boosts, and drops the random picks that they cancel.
pub(super) fn boost(troop: &mut Troop, boosts: &[Boost]) {
    let boosted = |path: Path, level: u8| {
        let boosts = boosts.iter().filter(|boost| boost.paths.has(path));
        let extra: i32 = boosts.map(|boost| i32::from(boost.levels)).sum();
        (i32::from(level) + extra).clamp(0, u8::MAX.into()) as u8
    };
    let own = troop.paths;
    for &path in Path::ALL.iter().filter(|&&path| own.of(path) > 0) {
        troop.paths.set(path, boosted(path, own.of(path)));
    }
    troop.random_paths.retain_mut(|random| {
        let levels = random.levels;
        let is_left = |&path: &Path| boosted(path, own.of(path).saturating_add(levels)) > 0;
        random.among.retain(is_left);
        !random.among.is_empty()
    });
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

/// Adds to an unarmoured unit what its paths give. Only the readers do this: a saved unit has it already.
pub(super) fn empower(troop: &mut Troop, game: Game) {
    if game == Game::Dom5 {
        // There, magic lets a leader lead more, but makes no leader.
        if troop.leadership.is_some_and(|leadership| leadership > 0) {
            add_leadership(troop, game);
        }
        add_fear_of_death(troop);
    } else {
        add_leadership(troop, game);
        add_gifts_of_high_levels(troop);
    }
}

fn add_leadership(troop: &mut Troop, game: Game) {
    for &path in Path::ALL {
        let gift = gift(path, game);
        let level = u16::from(troop.paths.of(path));
        troop.leadership = troop
            .leadership
            .map(|leadership| leadership.saturating_add(level * gift.ordinary));
        troop.undead_leadership = troop.undead_leadership.saturating_add(level * gift.undead);
        troop.magic_leadership = troop.magic_leadership.saturating_add(level * gift.magic);
    }
}

fn add_fear_of_death(troop: &mut Troop) {
    let death = troop.paths.of(Path::Death);
    if troop.fear > 0 || death >= FRIGHTFUL_DEATH_LEVEL {
        troop.fear = troop.fear.saturating_add(death);
    }
}

/// What levels 3 and 4 give in Dominions 6.
fn add_gifts_of_high_levels(troop: &mut Troop) {
    let paths = troop.paths;
    let five_for_each = |path: Path| -> u8 {
        match paths.of(path) {
            ..3 => 0,
            3 => 5,
            4.. => 10,
        }
    };
    for (path, element) in [
        (Path::Fire, Element::Fire),
        (Path::Air, Element::Shock),
        (Path::Water, Element::Cold),
        (Path::Nature, Element::Poison),
    ] {
        let own = troop.resistances.of(element);
        let raised = own.saturating_add_unsigned(five_for_each(path));
        troop.resistances.set(element, raised);
    }
    troop.hit_points = troop
        .hit_points
        .saturating_add(five_for_each(Path::Blood).into());
    if paths.of(Path::Earth) >= 3 {
        troop.natural_protection = troop.natural_protection.saturating_add(3);
    }
    if paths.of(Path::Astral) >= 4 {
        troop.magic_resistance = troop.magic_resistance.saturating_add(1);
    }
    if paths.of(Path::Death) >= 4 {
        troop.raise_morale(10);
    }
    // True sight.
    if paths.of(Path::Glamour) >= 4 && !troop.traits.contains(&Trait::IgnoresDread) {
        troop.traits.push(Trait::IgnoresDread);
    }
}
