//! A squad's round up to its check: strikes, casualties and the decay of maluses.

use super::draws::{Bar, Chance, Draw};
use super::rows::{CHUNKS, Chunk, Row, WIDTH, each, mask};
use super::squad::{GONE, Muster, SquadLanes, UnitLanes};
use super::square::{MAX_IN_A_SQUARE, Ordeal, Square, Threat};
use super::strikes::{MAX_PULSES, MAX_SPELLS, StrikeOdds};
use crate::dice::Generator;
use crate::morale::full::playing::check::{FEAR_PROBLEMS, HEAVY_FEAR, counts_lesser_problems};
use crate::morale::full::{Battle, Switch};
use crate::morale::{Game, Spell};

/// More hits of fear on one unit than this change nothing, and would overflow its problems.
const MOST_FEAR: u8 = 60;
/// So many units can be summed up in bytes.
const UNITS_IN_A_BYTE: usize = (u8::MAX / Spell::MAX_MALUS) as usize;

const _: () = {
    // A byte holds every hit of a round on a rider and his mount, and a wound.
    assert!(2 * MAX_SPELLS * MAX_PULSES < u8::MAX as usize);
    let most = MOST_FEAR as u32 * FEAR_PROBLEMS;
    assert!(HEAVY_FEAR <= most && most + u8::MAX as u32 <= u16::MAX as u32);
    assert!(MAX_IN_A_SQUARE <= UNITS_IN_A_BYTE);
};

/// What the end of a round does to each unit of one kind.
#[derive(Clone, Copy)]
struct Toll {
    falls: Chance,
    falls_or_is_wounded: Chance,
    /// The morale problems of a death or a wound.
    problems: i8,
    /// The malus that its morale can take before that shows in the squad's average.
    hidden_malus: u8,
    game: Game,
    decays_first: bool,
}

/// Unsigned sums over a few units of one kind.
struct Sums {
    units: usize,
    alive: Row,
    fallen: Row,
    /// What maluses take off the sum of morale.
    malus: Row,
}

/// Plays the round for the squad at an index, and leaves the result in its muster.
#[inline(always)]
pub(super) fn suffer<const LEVELS: usize>(
    (battle, index): (&Battle<'_>, usize),
    odds: &StrikeOdds,
    lanes: &mut SquadLanes,
    mut units: &mut [UnitLanes],
    square: &mut Square,
    rng: &mut Generator,
) {
    let Some(squad) = battle.squads.get(index) else {
        return;
    };
    let rules = battle.rules;
    let chunks = lanes.standing.div_ceil(WIDTH).min(CHUNKS);
    let size = lanes.role.size;
    let casualties = battle.casualties_of(squad);
    let muster = &mut lanes.muster;
    muster.clear(chunks);
    for kind in squad.units {
        let morale = battle.starting_morale(index, kind);
        let share = rules.share_of_average(morale);
        let threat = Threat::<LEVELS>::new(battle, odds, kind, morale, size);
        let toll = Toll {
            falls: Chance::new(casualties.death),
            falls_or_is_wounded: Chance::new(
                casualties.death + (1.0 - casualties.death) * casualties.wound,
            ),
            problems: i8::from(
                counts_lesser_problems(rules, size) && !rules.has(Switch::WoundsIgnored),
            ),
            hidden_malus: (morale - share).min(u8::MAX.into()) as u8,
            game: rules.game,
            decays_first: rules.has(Switch::DecayFirst),
        };
        let weight = kind.weight(rules) as u32;
        let per_square = (kind.per_square(rules.game) as usize).max(1);
        let of_kind = units.split_off_mut(..kind.count as usize);
        let mut sums = Sums::ZERO;
        for units in of_kind.unwrap_or_default().chunks_mut(per_square) {
            if sums.units + units.len() > UNITS_IN_A_BYTE {
                muster.add(&sums, share, weight, chunks);
                sums = Sums::ZERO;
            }
            sums.units += units.len();
            square.strike(&threat, units, chunks, rng);
            for (unit, ordeal) in units.iter_mut().zip(&square.ordeals) {
                let (fate, coin) = (Draw::new(rng), Draw::new(rng));
                let falls = fate.bar(toll.falls);
                let is_hurt = fate.bar(toll.falls_or_is_wounded);
                let heads = coin.bar(Chance::new(0.5));
                for chunk in 0..chunks {
                    let before = unit.malus.get(chunk);
                    let fates = Fates::new(before, fate.numbers(chunk), falls, is_hurt);
                    let decayed = toll.decay(before, heads.cleared_by(coin.numbers(chunk)));
                    let stays = fates.stays;
                    let after = each(|lane| decayed[lane] | GONE & !stays[lane]);
                    unit.malus.set(chunk, after);
                    let at_check = if toll.decays_first { after } else { before };
                    sums.add(chunk, &fates, at_check, toll.hidden_malus);
                    muster.add_problems(chunk, ordeal, &fates, toll.problems);
                }
            }
        }
        muster.add(&sums, share, weight, chunks);
    }
}

/// Masks of what the round's casualties do to one unit.
struct Fates {
    falls: Chunk,
    falls_or_is_wounded: Chunk,
    stays: Chunk,
}

impl Fates {
    #[inline(always)]
    fn new(malus: Chunk, numbers: Chunk, falls: Bar, is_hurt: Bar) -> Self {
        let is_there = each(|lane| mask(malus[lane] >= 0));
        let (falls, is_hurt) = (falls.cleared_by(numbers), is_hurt.cleared_by(numbers));
        Self {
            falls: each(|lane| is_there[lane] & falls[lane]),
            falls_or_is_wounded: each(|lane| is_there[lane] & is_hurt[lane]),
            stays: each(|lane| is_there[lane] & !falls[lane]),
        }
    }
}

impl Toll {
    #[inline(always)]
    fn decay(&self, malus: Chunk, heads: Chunk) -> Chunk {
        let decay = |game: Game, lane: usize| {
            game.decay((malus[lane] & !GONE) as u8, heads[lane] != 0) as i8
        };
        // Naming the game keeps the choice out of the loop over lanes.
        match self.game {
            Game::Dom6 => each(|lane| decay(Game::Dom6, lane)),
            Game::Dom5 => each(|lane| decay(Game::Dom5, lane)),
        }
    }
}

impl Sums {
    const ZERO: Self = Self {
        units: 0,
        alive: Row::ZERO,
        fallen: Row::ZERO,
        malus: Row::ZERO,
    };

    #[inline(always)]
    fn add(&mut self, chunk: usize, fates: &Fates, malus: Chunk, hidden: u8) {
        let shown = each(|lane| (malus[lane] as u8).saturating_sub(hidden) as i8);
        self.malus
            .add(chunk, each(|lane| shown[lane] & fates.stays[lane]));
        self.alive.add(chunk, each(|lane| fates.stays[lane] & 1));
        self.fallen.add(chunk, each(|lane| fates.falls[lane] & 1));
    }
}

/// One chunk of the lanes of wider numbers.
#[inline(always)]
fn update<T: Copy + Default>(lanes: &mut [T], chunk: usize, change: impl Fn(T, usize) -> T) {
    if let Some(values) = lanes.as_chunks_mut::<WIDTH>().0.get_mut(chunk % CHUNKS) {
        let before = *values;
        *values = each(|lane| change(before[lane], lane));
    }
}

#[inline(always)]
fn widened(bytes: Chunk) -> [u16; WIDTH] {
    each(|lane| (bytes[lane] as u8).into())
}

impl Muster {
    #[inline(always)]
    fn clear(&mut self, chunks: usize) {
        for chunk in 0..chunks {
            update(&mut self.alive, chunk, |_, _| 0);
            update(&mut self.fallen, chunk, |_, _| 0);
            update(&mut self.fallen_weight, chunk, |_, _| 0);
            update(&mut self.morale_sum, chunk, |_, _| 0);
            update(&mut self.shared_problems, chunk, |_, _| 0);
            update(&mut self.most_own_problems, chunk, |_, _| 0);
            self.fear.set(chunk, [0; WIDTH]);
        }
    }

    /// Adds units whose morale counts for `share` in the average, and who each have this weight.
    #[inline(always)]
    fn add(&mut self, sums: &Sums, share: i32, weight: u32, chunks: usize) {
        for chunk in 0..chunks {
            let alive = widened(sums.alive.get(chunk));
            let fallen = widened(sums.fallen.get(chunk));
            let malus = widened(sums.malus.get(chunk));
            update(&mut self.alive, chunk, |sum, lane| {
                sum.wrapping_add(alive[lane])
            });
            update(&mut self.fallen, chunk, |sum, lane| {
                sum.wrapping_add(fallen[lane])
            });
            update(&mut self.fallen_weight, chunk, |sum, lane| {
                sum + weight * u32::from(fallen[lane])
            });
            update(&mut self.morale_sum, chunk, |sum, lane| {
                sum + share * i32::from(alive[lane]) - i32::from(malus[lane])
            });
        }
    }

    /// Adds one unit's morale problems. All share them, and they count again for a victim who stays.
    #[inline(always)]
    fn add_problems(&mut self, chunk: usize, ordeal: &Ordeal, fates: &Fates, of_casualty: i8) {
        let (fear, lesser) = (ordeal.fear.get(chunk), ordeal.lesser.get(chunk));
        let was_afraid = self.fear.get(chunk);
        self.fear
            .set(chunk, each(|lane| was_afraid[lane] | fear[lane]));
        let fear = widened(each(|lane| (fear[lane] as u8).min(MOST_FEAR) as i8));
        let hurt = fates.falls_or_is_wounded;
        let lesser = widened(each(|lane| {
            lesser[lane].wrapping_add(hurt[lane] & of_casualty)
        }));
        let own = each(|lane| {
            fear[lane]
                .wrapping_mul(FEAR_PROBLEMS as u16)
                .wrapping_add(lesser[lane])
        });
        update(&mut self.shared_problems, chunk, |sum, lane| {
            sum.saturating_add(own[lane])
        });
        update(&mut self.most_own_problems, chunk, |most, lane| {
            most.max(own[lane] & i16::from(fates.stays[lane]) as u16)
        });
    }
}
