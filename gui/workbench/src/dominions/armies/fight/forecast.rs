//! What many trials of one battle come to, in plain numbers.

use super::pairing::Wins;
use super::roster;
use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::solving::odds::Share;
use crate::report::{Banner, Side};
use wargauge_kernel::Estimate;
use wargauge_kernel::morale::full::field::{Field, Losses, Tally};

/// A battle that lasts longer than this has stalled.
pub(super) const STALLED_ROUNDS: usize = 100;

/// The sums of some trials.
#[derive(Clone)]
pub(super) struct Sums {
    pub(super) tally: Box<Tally>,
    /// One for each squad and commander, the player's first.
    pub(super) squads: Vec<Losses>,
    /// The trials that the player won, if they are noted.
    pub(super) won: Wins,
}

impl Sums {
    pub(super) fn empty(field: &Field<'_>) -> Self {
        Self {
            tally: Box::new(Tally::EMPTY),
            squads: vec![Losses::EMPTY; field.needs().squads()],
            won: Wins::default(),
        }
    }

    pub(super) fn merge(&mut self, more: &Self) -> Outcome<()> {
        for (sum, part) in self.squads.iter_mut().zip(&more.squads) {
            sum.merge(part)?;
        }
        self.won.merge(&more.won);
        Ok(self.tally.merge(&more.tally)?)
    }

    /// The player's chance to win.
    pub(super) fn win(&self) -> Share {
        Share::sampled(self.tally.wins(Side::Own.index()))
    }

    /// The fewest rounds within which this share of the battles ended.
    fn rounds_within(&self, share: f64) -> usize {
        let mut ended = 0.0;
        let is_enough = |&rounds: &usize| {
            ended += self.tally.share_lasting(rounds);
            ended + 1e-9 >= share
        };
        (0..Field::MAX_ROUNDS)
            .find(is_enough)
            .unwrap_or(Field::MAX_ROUNDS)
    }
}

/// What becomes of one army, on average.
#[derive(Clone, Debug)]
pub(super) struct ArmyFate {
    pub(super) units: u32,
    pub(super) gold: u64,
    pub(super) dead: Estimate,
    /// Those who left the field alive.
    pub(super) fled: f64,
    pub(super) gold_dead: f64,
    pub(super) gold_fled: f64,
    /// How many still fight after 0, 1, 2 rounds and so on.
    pub(super) fighting: Vec<f64>,
}

impl ArmyFate {
    /// The decimals to which its mean losses are shown.
    pub(super) fn decimals(&self) -> usize {
        if self.units < 10 { 2 } else { 1 }
    }

    fn new(field: &CheckedField, sums: &Sums, side: Side) -> Self {
        let army = &field.sides[side.index()];
        let losses = sums.tally.losses(side.index());
        let rounds = 0..=sums.rounds_within(1.0);
        Self {
            units: army.size(),
            gold: army.groups.iter().map(roster::gold).sum(),
            dead: losses.dead(),
            fled: losses.fled().value(),
            gold_dead: losses.gold_dead().value(),
            gold_fled: losses.gold_fled().value(),
            fighting: rounds
                .map(|rounds| sums.tally.fighting(side.index(), rounds))
                .collect(),
        }
    }
}

/// What a squad or a commander suffers and does, on average.
#[derive(Clone, Debug)]
pub(super) struct SquadFate {
    pub(super) banner: Banner,
    pub(super) units: u32,
    /// Whether all its units have a price.
    pub(super) is_priced: bool,
    pub(super) dead: f64,
    pub(super) fled: f64,
    pub(super) kills: f64,
    pub(super) gold_killed: f64,
    pub(super) friends_killed: f64,
}

/// The odds of a battle, as the player sees them.
#[derive(Clone, Debug)]
pub(super) struct Forecast {
    pub(super) label: String,
    pub(super) trials: u64,
    pub(super) seed: u64,
    pub(super) win: Share,
    /// The trials that were won, where several sets are compared.
    pub(super) won: Wins,
    pub(super) loss: Share,
    pub(super) draw: f64,
    /// The rounds until one army has left the field.
    pub(super) rounds: Estimate,
    /// The rounds until it has nobody left who fights.
    pub(super) rounds_to_rout: f64,
    /// The lengths between which eight battles in ten fall.
    pub(super) usual_rounds: [usize; 2],
    /// The share of battles that stall.
    pub(super) stalled: f64,
    pub(super) armies: [ArmyFate; 2],
    pub(super) squads: Vec<SquadFate>,
}

impl Forecast {
    pub(super) fn new(field: &CheckedField, sums: &Sums, seed: u64) -> Self {
        let tally = &sums.tally;
        let (win, loss) = (sums.win(), Share::sampled(tally.wins(Side::Enemy.index())));
        let groups = roster::groups(field).zip(&sums.squads);
        let squads = groups.map(|((banner, group), losses)| SquadFate {
            banner,
            units: group.size(),
            is_priced: group.troops.iter().all(|troop| troop.gold > 0),
            dead: losses.dead().value(),
            fled: losses.fled().value(),
            kills: losses.kills().value(),
            gold_killed: losses.gold_killed().value(),
            friends_killed: losses.friends_killed().value(),
        });
        let decided = ((win.value + loss.value) * tally.trials() as f64).round();
        Self {
            label: field.label.clone(),
            trials: tally.trials(),
            seed,
            win,
            won: sums.won.clone(),
            loss,
            draw: 1.0 - decided / tally.trials() as f64,
            rounds: tally.rounds(),
            rounds_to_rout: tally.rounds_to_rout().value(),
            usual_rounds: [0.1, 0.9].map(|share| sums.rounds_within(share)),
            stalled: (STALLED_ROUNDS + 1..=Field::MAX_ROUNDS)
                .map(|rounds| tally.share_lasting(rounds))
                .sum(),
            armies: Side::BOTH.map(|side| ArmyFate::new(field, sums, side)),
            squads: squads.collect(),
        }
    }

    /// How much more often it is won than another. Its error allows for the battles that the two share.
    pub(super) fn gain_over(&self, other: &Self) -> Share {
        let shared = self.trials.min(other.trials);
        let together =
            self.won.covariance(&other.won, shared) / self.trials.max(other.trials) as f64;
        let variance = self.win.error.powi(2) + other.win.error.powi(2) - 2.0 * together;
        Share {
            value: self.win.value - other.win.value,
            // Battles that all end alike leave room for one that does not.
            error: variance.max(0.0).sqrt().max(1.0 / shared as f64),
        }
    }

    pub(super) fn army(&self, side: Side) -> &ArmyFate {
        &self.armies[side.index()]
    }

    pub(super) fn squads_of(&self, side: Side) -> impl Iterator<Item = &SquadFate> {
        (self.squads.iter()).filter(move |squad| squad.banner.side == side)
    }
}
