use super::states::{States, Step};
use crate::accessors::getters;
use crate::attack::lineup::{Harm, Lineup};
use crate::dice::Distribution;
use crate::dice::series::{add, at, part};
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

impl Funnel {
    fn new(states: &States<'_>, vector: &[f64], wounds_lost: f64) -> Self {
        let mean = |step| at(vector, states.step(step));
        let damage = mean(Step::Damage);
        let ignored = mean(Step::Ignored);
        let excess = damage - ignored - wounds_lost;
        Self {
            attacks: mean(Step::Attacks),
            hits: mean(Step::Hits),
            wounds: mean(Step::Wounds),
            unsaved: mean(Step::Unsaved),
            damage,
            ignored,
            // What rounding leaves of the difference is no waste.
            excess: if excess > 1e-12 * damage { excess } else { 0.0 },
        }
    }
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
    getters! {
        /// Models slain, from none to all.
        slain: Distribution<'w>,
        /// Wounds lost, from none to all.
        wounds_lost: Distribution<'w>,
        /// The average number of characters slain.
        characters_slain: f64,
        /// Where the attacks went.
        funnel: Funnel,
    }

    /// The chance of destroying the whole unit.
    pub fn wipe(&self) -> f64 {
        self.slain.at_least(self.slain.odds.len() as i64 - 1)
    }

    /// How the odds were obtained: always exactly, with the tail that was cut off.
    pub const fn method(&self) -> Method {
        self.slain.method()
    }

    pub(super) fn slots(lineup: &Lineup) -> usize {
        lineup.slain(lineup.total) + lineup.total.wounds() + 2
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
        for (state, &chance) in part(vector, 0, states.count).iter().enumerate() {
            if chance <= 0.0 {
                continue;
            }
            let harm = states.harm(state);
            add(slain, lineup.slain(harm), chance);
            add(wounds_lost, harm.wounds(), chance);
            if harm.characters > 0 {
                characters_slain += chance * lineup.slain(Harm { guards: 0, ..harm }) as f64;
            }
        }
        let distribution = |odds| Distribution {
            lowest: 0,
            odds,
            tail,
        };
        let wounds_lost = distribution(wounds_lost);
        Ok(Self {
            slain: distribution(slain),
            wounds_lost,
            characters_slain,
            funnel: Funnel::new(states, vector, wounds_lost.mean()),
        })
    }
}
