//! A simple model of a five-round battle, which turns one attack's odds into a unit's lines.

use crate::attack::{Charge, battle_shock_pass};

const ROUNDS: u8 = 5;
/// An arrival by Deep Strike is just over 8" away.
const ARRIVAL_GAP: f64 = 9.0;
/// How far from its transport a unit is set up.
const DISEMBARKING: f64 = 3.0;
const MEAN_ADVANCE: f64 = 3.5;
/// With a 1, 2 or 3 rolled again.
const MEAN_REROLLED_ADVANCE: f64 = 4.25;
/// Whether a target is in range fades over this many inches, since no two tables are alike.
const RANGE_BLUR: f64 = 12.0;

/// How a unit moves and holds ground, or what a boon adds to that. Start from [`Bearing::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Bearing {
    /// Inches of Move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub movement: i8,
    /// Leadership; in a boon, -1 is better.
    pub leadership: i8,
    /// Objective Control for each model.
    pub objective_control: i8,
    /// Dice added to battle-shock tests.
    pub shock_dice: i8,
    /// Added to charge rolls.
    pub charge_bonus: i8,
    /// Whether it re-rolls charges.
    pub reroll_charge: bool,
    /// Whether it re-rolls advances.
    pub reroll_advance: bool,
    /// Whether it may charge after advancing.
    pub charge_after_advance: bool,
    /// Whether all its guns fire after advancing.
    pub shoot_after_advance: bool,
    /// Whether it may arrive by Deep Strike.
    pub deep_strike: bool,
}

impl Bearing {
    /// Nothing at all.
    pub const NONE: Self = Self {
        movement: 0,
        leadership: 0,
        objective_control: 0,
        shock_dice: 0,
        charge_bonus: 0,
        reroll_charge: false,
        reroll_advance: false,
        charge_after_advance: false,
        shoot_after_advance: false,
        deep_strike: false,
    };

    /// Both together.
    pub const fn and(self, other: Self) -> Self {
        Self {
            movement: self.movement.saturating_add(other.movement),
            leadership: self.leadership.saturating_add(other.leadership),
            objective_control: self
                .objective_control
                .saturating_add(other.objective_control),
            shock_dice: self.shock_dice.saturating_add(other.shock_dice),
            charge_bonus: self.charge_bonus.saturating_add(other.charge_bonus),
            reroll_charge: self.reroll_charge || other.reroll_charge,
            reroll_advance: self.reroll_advance || other.reroll_advance,
            charge_after_advance: self.charge_after_advance || other.charge_after_advance,
            shoot_after_advance: self.shoot_after_advance || other.shoot_after_advance,
            deep_strike: self.deep_strike || other.deep_strike,
        }
    }

    /// The mean of its advance roll.
    fn advance(&self) -> f64 {
        if self.movement <= 0 {
            0.0
        } else if self.reroll_advance {
            MEAN_REROLLED_ADVANCE
        } else {
            MEAN_ADVANCE
        }
    }

    fn inches(&self) -> f64 {
        f64::from(self.movement.max(0))
    }
}

/// A way of getting to the enemy.
#[derive(Clone, Copy)]
struct Approach {
    /// The first round in which the unit is on the table.
    first_round: u8,
    first_gap: f64,
    /// The inches by which the gap shrinks in each round.
    closing: f64,
}

impl Approach {
    fn gap(self, round: u8) -> f64 {
        match round.checked_sub(self.first_round) {
            Some(moves) => self.first_gap - f64::from(moves) * self.closing,
            None => f64::INFINITY,
        }
    }
}

/// The assumptions behind the lines. Start from [`Battlefield::USUAL`], and change its fields.
///
/// ```
/// use wargauge_kernel::army_rules::{Battlefield, Bearing};
///
/// let (mut on_foot, mut on_bikes) = (Bearing::NONE, Bearing::NONE);
/// (on_foot.movement, on_bikes.movement) = (6, 12);
/// let field = Battlefield::USUAL;
/// assert!(field.rounds_fighting(&on_bikes) > field.rounds_fighting(&on_foot));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Battlefield {
    /// Inches to the first target at the start.
    pub gap: f64,
    /// Inches by which the enemy closes in each round.
    pub enemy_advance: f64,
    /// The share of a unit that is lost in each round.
    pub attrition: f64,
    /// The share of rounds in which a gun in range can see a target.
    pub sight: f64,
    /// The share of shots fired standing still or within half range.
    pub good_position: f64,
    /// The share of rounds in which a unit that has reached the enemy line fights.
    pub contact: f64,
    /// The points that holding objectives all battle is worth to one unit.
    pub objective: f64,
    /// The share of rounds in which a unit takes a battle-shock test.
    pub shock_tests: f64,
}

impl Default for Battlefield {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Battlefield {
    /// The usual assumptions.
    pub const USUAL: Self = Self {
        gap: 24.0,
        enemy_advance: 4.0,
        attrition: 0.2,
        sight: 0.75,
        good_position: 0.4,
        contact: 0.9,
        objective: 60.0,
        shock_tests: 0.3,
    };

    /// The rounds, each weighted by the share of a unit that is left in it.
    fn over_rounds(&self, mut in_round: impl FnMut(u8) -> f64) -> f64 {
        let mut sum = 0.0;
        let mut left = 1.0;
        for round in 1..ROUNDS + 1 {
            sum += left * in_round(round);
            left *= 1.0 - self.attrition;
        }
        sum
    }

    /// The best value of walking at this pace and, if the unit can, of arriving by Deep Strike.
    fn best_approach(&self, bearing: &Bearing, pace: f64, value: impl Fn(Approach) -> f64) -> f64 {
        let walking = Approach {
            first_round: 1,
            first_gap: self.gap - bearing.inches(),
            closing: pace + self.enemy_advance,
        };
        let arriving = Approach {
            first_round: 2,
            first_gap: ARRIVAL_GAP,
            closing: bearing.inches() + self.enemy_advance,
        };
        if bearing.deep_strike {
            value(walking).max(value(arriving))
        } else {
            value(walking)
        }
    }

    /// How many rounds' worth of fire a gun of this range gets.
    pub fn rounds_shooting(&self, bearing: &Bearing, range: f64, is_assault: bool) -> f64 {
        let extra = if is_assault || bearing.shoot_after_advance {
            bearing.advance()
        } else {
            0.0
        };
        let in_range =
            |gap: f64| (0.5 + (range + extra - gap.max(0.0)) / RANGE_BLUR).clamp(0.0, 1.0);
        let rounds_in_range =
            |approach: Approach| self.over_rounds(|round| in_range(approach.gap(round)));
        self.sight * self.best_approach(bearing, bearing.inches() + extra, rounds_in_range)
    }

    /// How many rounds' worth of melee a unit gets. It advances until it is near enough to charge.
    pub fn rounds_fighting(&self, bearing: &Bearing) -> f64 {
        let charge = Charge::new()
            .with_bonus(bearing.charge_bonus)
            .with_reroll(bearing.reroll_charge)
            .with_advance_reroll(bearing.reroll_advance);
        let rounds_engaged = |approach: Approach| {
            let mut apart = 1.0;
            self.over_rounds(|round| {
                // A unit that has only just arrived has no move to advance in.
                let has_moved = round == 1 || round > approach.first_round;
                let charge = charge.with_advance(bearing.charge_after_advance && has_moved);
                apart *= 1.0 - charge.odds(approach.gap(round));
                1.0 - apart
            })
        };
        self.contact
            * self.best_approach(
                bearing,
                bearing.inches() + bearing.advance(),
                rounds_engaged,
            )
    }

    /// Soak, from the enemy's effort to destroy the unit, in points of attackers times their attacks.
    pub fn soak(&self, effort: f64) -> f64 {
        effort / self.over_rounds(|_| 1.0)
    }

    /// The factor on the Soak of a unit with so many wounds, if it heals some in each round.
    pub fn healing(&self, wounds: f64, healed_each_round: f64) -> f64 {
        // It heals only in the rounds in which it is hurt and still stands.
        let rounds_hurt = self.over_rounds(|_| 0.5);
        1.0 + (rounds_hurt * healed_each_round / wounds.max(1.0)).clamp(0.0, 1.0)
    }

    /// The battlefield as a unit sees it that rides a transport for a round, and then gets out.
    pub fn after_a_ride(&self, cargo: &Bearing, transport: &Bearing) -> Self {
        let ride = transport.inches() + transport.advance() + DISEMBARKING;
        let head_start = (ride - cargo.inches() - cargo.advance()).max(0.0);
        Self {
            gap: (self.gap - head_start).max(0.0),
            ..*self
        }
    }

    /// The share by which a unit does more if nothing can hurt it for so many rounds.
    pub fn sheltered(&self, rounds: u8) -> f64 {
        let mut sum = 0.0;
        let mut left = 1.0;
        for round in 1..ROUNDS + 1 {
            sum += left;
            if round > rounds {
                left *= 1.0 - self.attrition;
            }
        }
        sum / self.over_rounds(|_| 1.0) - 1.0
    }

    /// Score. A unit's hold on an objective is `OC / (OC + 5)`; speed helps up to 12", and battle-shock hinders.
    pub fn score(&self, bearing: &Bearing, models: u32, own_control: u32) -> f64 {
        let added_control = f64::from(models) * f64::from(bearing.objective_control);
        let control = (f64::from(own_control) + added_control).max(0.0);
        let speed = 0.5 + f64::from(bearing.movement.clamp(0, 12)) / 12.0;
        let leadership = bearing.leadership.max(0) as u8;
        let dice = bearing.shock_dice.saturating_add(2).max(1) as u8;
        let steady = battle_shock_pass(leadership, dice, 0);
        self.objective * control / (control + 5.0)
            * speed
            * (1.0 - self.shock_tests * (1.0 - steady))
    }

    /// What it costs a typical enemy of twelve units at Leadership 7+, if all take a battle-shock test once.
    pub fn army_wide_shock(&self, modifier: i8) -> f64 {
        const ENEMY_UNITS: f64 = 12.0;
        const ENEMY_MODELS: u32 = 5;
        const ENEMY_CONTROL: u32 = 5;
        let enemy = Bearing {
            movement: 6,
            leadership: 7,
            ..Bearing::NONE
        };
        let score_in_a_round =
            self.score(&enemy, ENEMY_MODELS, ENEMY_CONTROL) / self.over_rounds(|_| 1.0);
        ENEMY_UNITS * score_in_a_round * (1.0 - battle_shock_pass(7, 2, modifier))
    }
}
