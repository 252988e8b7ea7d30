//! One battle. Replays depend on the order of its draws, so that never changes.

use super::clash::Role;
use super::{Battle, Factor, Force, Rules, Side, clash};
use crate::accessors::getters;
use crate::dice::die;
use rand_core::Rng;

/// If both sides still stand after this many phases, the defender wins.
pub const MAX_PHASES: usize = 50;

/// A special event happens on a 1.
pub(super) const EVENT_DIE: u32 = 10;

/// Something that happened in a phase. Pairs are in the order of [`Side::BOTH`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A special event befell a side, perhaps not for the first time.
    Special {
        /// The side.
        side: Side,
        /// The event's index in the rules' list.
        event: usize,
    },
    /// The sides rolled and took their losses.
    Clash {
        /// Each side's die.
        rolls: [u8; 2],
        /// The stronger side, or the defender in a tie.
        stronger: Side,
    },
    /// The battle ended.
    End {
        /// Who won it.
        winner: Side,
    },
}

/// A battle in progress.
///
/// ```
/// use wargauge_kernel::dice::Generator;
/// use wargauge_kernel::phase::{Army, Battle, Fight, Regiment, Rules, Side};
///
/// let (knights, spearmen) = ([Regiment::new(2, 5_000)], [Regiment::new(0, 10)]);
/// let battle = Battle::new(Rules::STANDARD, [Army::of(&knights), Army::of(&spearmen)])?;
/// let mut generator = Generator::new(1);
/// let mut fight = Fight::new(&battle, &mut generator);
/// while fight.winner().is_none() {
///     fight.step(&mut generator, |event| println!("{event:?}"));
/// }
/// assert_eq!(fight.winner(), Some(Side::First));
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fight<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) forces: [Force; 2],
    pub(super) terrain: usize,
    pub(super) attacker: Side,
    pub(super) phases: usize,
    pub(super) winner: Option<Side>,
}

fn random_side(rng: &mut impl Rng) -> Side {
    if die(rng, 2) == 1 {
        Side::First
    } else {
        Side::Second
    }
}

impl Battle<'_> {
    /// The attacker and the terrain of one battle.
    #[inline(always)]
    pub(super) fn opening(&self, rng: &mut impl Rng) -> (Side, usize) {
        let attacker = self.attacker.unwrap_or_else(|| random_side(rng));
        let terrain = self
            .terrain
            .unwrap_or_else(|| die(rng, self.rules.terrains.len() as u32) as usize - 1);
        (attacker, terrain)
    }
}

impl<'a> Fight<'a> {
    /// Draws whatever the battle leaves to chance: the armies, the attacker and the terrain.
    #[inline]
    pub fn new(battle: &Battle<'a>, rng: &mut impl Rng) -> Self {
        let rules = battle.rules;
        let forces = [
            battle.armies[0].deploy(&battle.rules, &battle.choices, rng),
            battle.armies[1].deploy(&battle.rules, &battle.choices, rng),
        ];
        let (attacker, terrain) = battle.opening(rng);
        Self {
            rules,
            forces,
            terrain,
            attacker,
            phases: 0,
            winner: None,
        }
    }

    /// A side as it stands now.
    pub const fn force(&self, side: Side) -> &Force {
        &self.forces[side as usize]
    }

    getters! {
        /// The terrain's index in the rules' list.
        terrain: usize,
        /// Who attacks.
        attacker: Side,
        /// The phases played so far.
        phases: usize,
        /// The winner, once the battle is over.
        winner: Option<Side>,
    }

    /// Plays one phase. It does nothing once the battle is over.
    #[inline]
    pub fn step(&mut self, rng: &mut impl Rng, mut observe: impl FnMut(Event)) {
        if self.winner.is_some() {
            return;
        }
        self.phases += 1;
        if !self.rules.events.is_empty() && die(rng, EVENT_DIE) == 1 {
            let event = die(rng, self.rules.events.len() as u32) as usize - 1;
            let side = random_side(rng);
            self.forces[side as usize].undergo(event, &self.rules);
            observe(Event::Special { side, event });
        }

        let rolls = [die(rng, 6) as u8, die(rng, 6) as u8];
        let strengths = Side::BOTH.map(|side| self.strength(side, rolls[side as usize]));
        let both = strengths[0] + strengths[1];
        if both > 0 {
            self.forces[0].suffer(strengths[1], both);
            self.forces[1].suffer(strengths[0], both);
        }
        let attacker = self.attacker;
        let defender = self.attacker.other();
        let stronger = if strengths[attacker as usize] > strengths[defender as usize] {
            attacker
        } else {
            defender
        };
        observe(Event::Clash { rolls, stronger });

        let is_beaten = self
            .forces
            .each_ref()
            .map(|force| force.troops() == 0 || force.morale <= self.rules.rout_at);
        if is_beaten != [false, false] || self.phases == MAX_PHASES {
            let winner = clash::winner(attacker, is_beaten);
            self.winner = Some(winner);
            observe(Event::End { winner });
        }
    }

    #[inline]
    fn strength(&self, side: Side, roll: u8) -> u128 {
        let attacks = side == self.attacker;
        let role = if attacks {
            Role::Attacker
        } else {
            Role::Defender
        };
        let terrain = self.rules.terrains.get(self.terrain);
        let factor = terrain.map_or(Factor(0), |terrain| terrain.factor(attacks));
        self.force(side).strength(&self.rules, role, factor, roll)
    }
}
