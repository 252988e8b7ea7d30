use super::states::{States, Tally};
use crate::attack::lineup::Lineup;
use crate::dice::Distribution;
use crate::dice::series::{add, at};
use crate::memory::take;
use crate::{Error, Method};

/// The average number that is left at each step of a volley. Once the target is dead, attacks
/// are still counted, against its last model, and all their damage is excess.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Funnel {
    /// Attacks made.
    pub attacks: f64,
    /// Hits, with those from Sustained Hits.
    pub hits: f64,
    /// Wounds, automatic and mortal ones too.
    pub wounds: f64,
    /// Wounds that were not saved.
    pub unsaved: f64,
    /// The damage of those.
    pub damage: f64,
    /// The damage that Feel No Pain stopped.
    pub ignored: f64,
    /// The damage beyond what killed a model.
    pub excess: f64,
}

/// The exact result of a volley. It borrows the memory that it was solved in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds<'w> {
    slain: Distribution<'w>,
    wounds_lost: Distribution<'w>,
    characters_slain: f64,
    funnel: Funnel,
}

impl<'w> Odds<'w> {
    /// Models slain, from none to all.
    pub const fn slain(&self) -> Distribution<'w> {
        self.slain
    }

    /// Wounds lost, from none to all.
    pub const fn wounds_lost(&self) -> Distribution<'w> {
        self.wounds_lost
    }

    /// The chance of destroying the whole unit.
    pub fn wipe(&self) -> f64 {
        self.slain.at_least(self.slain.odds.len() as i64 - 1)
    }

    /// The average number of characters slain.
    pub const fn characters_slain(&self) -> f64 {
        self.characters_slain
    }

    /// Where the attacks went.
    pub const fn funnel(&self) -> Funnel {
        self.funnel
    }

    /// How the odds were obtained: always exactly, with the tail that was cut off.
    pub const fn method(&self) -> Method {
        self.slain.method()
    }

    pub(super) fn slots(lineup: &Lineup) -> usize {
        lineup.slain(lineup.total) + lineup.total.guards + lineup.total.characters + 2
    }

    /// Sums a final vector up into `memory`, which is cleared and has [`slots`](Self::slots).
    pub(super) fn new(
        states: &States<'_>,
        vector: &[f64],
        tail: f64,
        mut memory: &'w mut [f64],
    ) -> Result<Self, Error> {
        let lineup = states.lineup;
        let slain = take(&mut memory, lineup.slain(lineup.total) + 1)?;
        let wounds_lost = memory;
        let mut characters_slain = 0.0;
        for (state, &chance) in vector
            .iter()
            .enumerate()
            .take(states.count)
            .filter(|(_, chance)| **chance > 0.0)
        {
            let harm = states.harm(state);
            add(slain, lineup.slain(harm), chance);
            add(wounds_lost, harm.guards + harm.characters, chance);
            if harm.characters > 0 {
                characters_slain +=
                    chance * lineup.slain(crate::attack::lineup::Harm { guards: 0, ..harm }) as f64;
            }
        }
        let [slain, wounds_lost] = [slain, wounds_lost].map(|odds| Distribution {
            lowest: 0,
            odds,
            tail,
        });
        let tally = |tally| at(vector, states.tally(tally));
        let damage = tally(Tally::Damage);
        let ignored = tally(Tally::Ignored);
        let excess = damage - ignored - wounds_lost.mean();
        // What rounding leaves of the difference is no waste.
        let excess = if excess > 1e-12 * damage { excess } else { 0.0 };
        let attacks = tally(Tally::Attacks);
        let hits = tally(Tally::Hits);
        let wounds = tally(Tally::Wounds);
        let unsaved = tally(Tally::Unsaved);
        Ok(Self {
            slain,
            wounds_lost,
            characters_slain,
            funnel: Funnel {
                attacks,
                hits,
                wounds,
                unsaved,
                damage,
                ignored,
                excess,
            },
        })
    }
}
