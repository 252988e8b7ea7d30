//! What a unit of Dominions 6 costs. Most prices are worked out by the game, and those of commanders are an estimate.

use crate::dominions::magic::RandomPath;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::full::Path;

/// A base cost near this is what is added to the game's own price, or taken off.
const AUTOMATIC: i32 = 10_000;
const LEAST_AUTOMATIC: i32 = 5_000;

/// What a unit's price rests on, beyond its stats.
#[derive(Clone, Default)]
pub(super) struct Price {
    pub(super) base: i32,
    /// Whether a commander takes two months to recruit, which makes him a tenth cheaper.
    pub(super) is_slow: bool,
    pub(super) sails: bool,
    pub(super) is_stealthy: bool,
    pub(super) is_spy: bool,
    pub(super) is_assassin: bool,
    pub(super) seduces: bool,
    pub(super) heals: bool,
    pub(super) heals_disease: bool,
    pub(super) research_bonus: i32,
}

impl Price {
    /// What it adds to a rider's price, as his mount or a co-rider.
    pub(super) fn own(&self) -> i32 {
        if self.base >= LEAST_AUTOMATIC {
            self.base - AUTOMATIC
        } else {
            self.base
        }
    }

    /// Its price as a troop and as a commander, with so much for mounts and co-riders. The unit is
    /// as the table has it, before its magic adds to its leadership.
    pub(super) fn of(&self, unit: &Troop, is_sacred: bool, companions: i32) -> (u16, u16) {
        let companions = f64::from(companions);
        let own = f64::from(self.own());
        if self.base < LEAST_AUTOMATIC {
            let stated = (own + companions) as u16;
            return (stated, stated);
        }
        let holy = if is_sacred { 1.3 } else { 1.0 };
        let as_troop = match (own * holy).floor() + companions {
            cheap @ ..=30.0 => cheap,
            dear => down_to_five(dear),
        };
        let slow = if self.is_slow { 0.9 } else { 1.0 };
        let as_commander = down_to_five((own + self.of_skills(unit).floor()) * slow * holy * 1.4);
        (
            as_troop as u16,
            down_to_five(as_commander + companions) as u16,
        )
    }

    /// The dearest of a commander's skills counts in full, and the others half.
    fn of_skills(&self, unit: &Troop) -> f64 {
        let priced = |has: bool, price: f64| if has { price } else { 0.0 };
        let priest = [0.0, 20.0, 40.0, 100.0, 140.0][usize::from(unit.paths.of(Path::Holy).min(4))];
        let intrigue =
            priced(self.is_spy, 40.0) + priced(self.is_assassin, 40.0) + priced(self.seduces, 60.0);
        let skills = [
            self.of_leadership(unit),
            self.of_magic(unit),
            priest,
            intrigue,
        ];
        let dearest = skills.into_iter().fold(0.0, f64::max);
        let extras = priced(self.is_stealthy, 5.0)
            + priced(self.heals, 50.0)
            + priced(self.heals_disease, 20.0);
        dearest.midpoint(skills.iter().sum()) + extras
    }

    fn of_leadership(&self, unit: &Troop) -> f64 {
        let tier = match unit.leadership.unwrap_or(0) {
            0 => 10.0,
            1..20 => 15.0,
            20..40 => 20.0,
            40..80 => 30.0,
            80..120 => 60.0,
            120..150 => 80.0,
            150..200 => 100.0,
            200.. => 150.0,
        };
        let price = tier + 10.0 * f64::from(unit.inspirational);
        if self.sails { 1.5 * price } else { price }
    }

    /// Random paths that every such mage gets count as three parts the dearest outcome and one the cheapest.
    fn of_magic(&self, unit: &Troop) -> f64 {
        let own: Levels = std::array::from_fn(|index| unit.paths.of(Path::ALL[index]));
        let (mut dearest, mut cheapest) = (own, own);
        for random in unit
            .random_paths
            .iter()
            .filter(|random| random.percent >= 100)
        {
            dearest = outcomes(dearest, random)
                .max_by_key(of_paths)
                .unwrap_or(dearest);
            cheapest = outcomes(cheapest, random)
                .min_by_key(of_paths)
                .unwrap_or(cheapest);
        }
        let (dearest, cheapest) = (of_paths(&dearest), of_paths(&cheapest));
        let price = 0.75 * f64::from(dearest) + 0.25 * f64::from(cheapest);
        match self.research_bonus {
            _ if dearest == 0 => 0.0,
            ..0 => price - 5.0,
            bonus => price + 5.0 * f64::from(bonus),
        }
    }
}

/// A level for each of [`Path::ALL`].
type Levels = [u8; Path::ALL.len()];

fn outcomes(levels: Levels, random: &RandomPath) -> impl Iterator<Item = Levels> {
    random.among.iter().map(move |&picked| {
        let gain = |index: usize| {
            if Path::ALL[index] == picked {
                random.levels
            } else {
                0
            }
        };
        std::array::from_fn(|index| levels[index].saturating_add(gain(index)))
    })
}

/// The highest path costs half as much again as the others.
fn of_paths(levels: &Levels) -> i32 {
    let arcane = Path::ALL
        .iter()
        .zip(levels)
        .filter(|&(&path, &level)| path != Path::Holy && level > 0);
    let prices = arcane.map(|(_, &level)| 40 * i32::from(level) - 20);
    prices.clone().sum::<i32>() + prices.max().unwrap_or(0) / 2
}

fn down_to_five(gold: f64) -> f64 {
    // 1.4 has no exact binary form, so a whole product can fall just short.
    5.0 * (gold / 5.0 + 1e-9).floor()
}
