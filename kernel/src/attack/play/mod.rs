//! A volley rolled die by die. Replays depend on the order of its draws, so that never changes.

mod damage;
mod mortal_table;
mod one_die;
mod six;
mod wounds;

use super::lineup::{Harm, Lineup, Row};
use super::once_plan::OncePlan;
use super::pool::{Pool, Pools};
use super::sequence::rolls::{Outcome, Quantity, Test};
use super::sequence::{Attacks, Profile};
use super::unit_effects::{Gated, Use, Uses, Wear};
use super::volley::MOST_WEAPONS;
use super::weapon::Delivery;
use super::{Edition, Model, Roll, Volley, Weapon};
use crate::Error;
use crate::dice::die;
use core::ops::Deref;
use rand_core::Rng;

/// Something that happened in a volley. Weapons and model rows are numbered from 0, as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "event", rename_all = "kebab-case")
)]
pub enum Event {
    /// A batch began. One whose weapons differ in their Attacks has an event for each sort.
    Attacks {
        /// The weapon, or the first of several like rows.
        weapon: u32,
        /// How many attacks it makes.
        attacks: u32,
    },
    /// A die or a total was rolled, and is to be rolled again.
    Reroll {
        /// What it was for.
        roll: Roll,
        /// What it showed.
        face: u32,
    },
    /// A hit, wound or save die was resolved.
    Die {
        /// What it was for.
        roll: Roll,
        /// What it showed, unmodified.
        face: u8,
        /// The face that it needed; 7 cannot be reached.
        needs: u8,
        /// Whether it was critical.
        critical: bool,
    },
    /// A model took damage.
    Damage {
        /// The model's row.
        row: u32,
        /// The damage after modifiers.
        damage: u32,
        /// How much of it Feel No Pain stopped.
        ignored: u32,
        /// The wounds that the model lost. Whatever remains was excess.
        lost: u32,
        /// Whether they were mortal wounds.
        mortal: bool,
        /// Whether the model died.
        slain: bool,
    },
    /// A die was turned into a 6, and is yet to be resolved.
    SetToSix {
        /// What it was for.
        roll: Roll,
        /// What it showed.
        face: u8,
    },
}

/// What a rolled volley did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Casualties {
    /// Models slain.
    pub slain: u32,
    /// Wounds lost.
    pub wounds: u32,
}

impl Volley<'_> {
    /// Rolls the volley, and shows `observe` every event.
    ///
    /// ```
    /// use wargauge_kernel::attack::{Model, Unit, Volley, Weapon};
    /// use wargauge_kernel::dice::{Amount, Generator};
    ///
    /// let guns = [Weapon::ranged(Amount::fixed(6), 3, Amount::fixed(4), 0, Amount::fixed(1))];
    /// let guards = [Model::new(10, 3, 5, 1)];
    /// let volley = Volley::new(&guns, Unit::new(&guards));
    /// let casualties = volley.play(&mut Generator::new(7), |event| println!("{event:?}"))?;
    /// assert!(casualties.slain <= 6);
    /// # Ok::<(), wargauge_kernel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a stat is out of range.
    pub fn play(
        &self,
        rng: &mut impl Rng,
        mut observe: impl FnMut(Event),
    ) -> Result<Casualties, Error> {
        let lineup = self.checked()?;
        for weapon in self.weapons {
            Profile::new(self, weapon).most_attacks(weapon)?;
        }
        let mut replay = Replay {
            volley: self,
            lineup: &lineup,
            harm: Harm::default(),
            wear: Gated::default(),
            can_wear: Gated::new(|| self.wears(&lineup).count() > 1),
            changed_dice: Gated::default(),
            rng,
            observe: &mut observe,
        };
        // In 10th edition, Devastating Wounds wait until every weapon has attacked.
        let mut waiting = [BatchState::default(); MOST_WEAPONS];
        let pools = Pools::new(self, &lineup);
        let plan = Gated::new(|| OncePlan::new(self, &lineup, &pools, Uses::NONE));
        let mut used = Uses::NONE;
        for pool in pools.iter() {
            let offered = Gated::new(|| plan.get().offers(pool.index).without(used));
            replay.changed_dice = Gated::default();
            let batch = replay.attack(&pool, offered);
            if self.edition == Edition::Tenth && !pool.weapon.is_mortal() {
                waiting[pool.index % MOST_WEAPONS] = batch;
            } else {
                replay.land_mortal_wounds(pool.weapon, batch);
            }
            used = used.with(replay.changed_dice.get().only(offered.get()));
        }
        for (weapon, &batch) in self.weapons.iter().zip(&waiting).rev() {
            replay.land_mortal_wounds(weapon, batch);
        }
        Ok(Casualties {
            slain: lineup.slain(replay.harm) as u32,
            wounds: replay.harm.wounds() as u32,
        })
    }
}

/// What a batch remembers until its last wound has landed.
#[derive(Clone, Copy, Default)]
struct BatchState {
    /// Or the critical wounds that deal them.
    mortal_wounds: u32,
    precision_reach: u16,
    used_damage_reroll: bool,
    /// The changes to a single die that the volley has left for it.
    offered: Gated<Uses>,
}

/// A weapon with its profile.
struct Armed<'w> {
    weapon: &'w Weapon<'w>,
    profile: Profile,
}

impl Deref for Armed<'_> {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

/// The dice that passed a test.
#[derive(Clone, Copy, Default)]
struct Passes {
    ordinary: u32,
    critical: u32,
}

impl Passes {
    fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Failure => {}
            Outcome::Success => self.ordinary += 1,
            Outcome::Critical => self.critical += 1,
        }
    }
}

/// A rolled number of attacks or amount of damage.
struct Total {
    value: i32,
    could_take_single_reroll: bool,
}

/// A volley while it is being rolled.
struct Replay<'a, R, O> {
    volley: &'a Volley<'a>,
    lineup: &'a Lineup,
    harm: Harm,
    wear: Gated<Wear>,
    /// Whether failed saves need to be remembered.
    can_wear: Gated<bool>,
    /// The changes to a single die that the current batch has made.
    changed_dice: Gated<Uses>,
    rng: &'a mut R,
    observe: &'a mut O,
}

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    fn armed<'w>(&self, weapon: &'w Weapon<'w>, offered: Gated<Uses>) -> Armed<'w> {
        let mut profile = Profile::new(self.volley, weapon);
        profile.offer_only(offered.get());
        Armed { weapon, profile }
    }

    fn note_change(&mut self, one: Use) {
        self.changed_dice = Gated::new(|| self.changed_dice.get().and(one));
    }

    /// Resolves a batch, all but its mortal wounds.
    fn attack(&mut self, pool: &Pool<'_>, offered: Gated<Uses>) -> BatchState {
        let weapon = pool.weapon;
        let profile = self.armed(weapon, offered);
        let reach = self.lineup.precision_reach(
            self.harm,
            profile.abilities.precision,
            self.volley.edition,
        );
        let mut batch = BatchState {
            precision_reach: reach as u16,
            offered,
            ..BatchState::default()
        };
        if !profile.has_attacks(weapon) {
            return batch;
        }
        let mut all_attacks = 0;
        for group in pool.groups(&profile) {
            let attacks = self.roll_attacks(&group.each, group.weapons);
            (self.observe)(Event::Attacks {
                weapon: group.index as u32,
                attacks,
            });
            all_attacks += attacks;
        }
        if let Some(table) = profile.mortal_table.get() {
            batch.mortal_wounds = self.roll_on_table(&table, weapon, all_attacks);
            return batch;
        }
        let hits = self.roll_to_hit(&profile, all_attacks);
        match weapon.delivery {
            Delivery::Ranged | Delivery::Melee => self.resolve_hits(&profile, hits, &mut batch),
            Delivery::Mortal => {
                for _ in 0..hits.ordinary {
                    batch.mortal_wounds += weapon.damage.roll(self.rng) as u32;
                }
            }
            Delivery::MortalOnOne => batch.mortal_wounds = hits.ordinary,
        }
        batch
    }

    fn roll_attacks(&mut self, each: &Attacks, weapons: u32) -> u32 {
        if let Some(change) = each.rolled.one_die.get() {
            return self.roll_attacks_changing_a_die(each, weapons, change);
        }
        let mut attacks = 0;
        let mut lowest = None;
        for _ in 0..weapons {
            let total = self.roll_total(Roll::Attacks, &each.rolled);
            if total.could_take_single_reroll && lowest.is_none_or(|lowest| total.value < lowest) {
                lowest = Some(total.value);
            }
            attacks += each.for_total(total.value) + each.rapid_fire.roll(self.rng) as u32;
        }
        if let Some(lowest) = lowest {
            self.note_change(Use::RerollAttacks);
            let again = self.reroll_total(Roll::Attacks, &each.rolled, lowest);
            attacks = attacks - each.for_total(lowest) + each.for_total(again);
        }
        attacks
    }

    fn roll_to_hit(&mut self, profile: &Armed<'_>, attacks: u32) -> Passes {
        let Some(test) = profile.hit else {
            return Passes {
                ordinary: attacks,
                critical: 0,
            };
        };
        let mut hits = if profile.limited.get().six_to_hit {
            let wants_criticals =
                profile.counts_critical_hits() || !profile.once.get().offered.has(Use::SixToHit);
            self.roll_tests_with_six(Roll::Hit, &test, attacks, wants_criticals)
        } else {
            self.roll_tests(Roll::Hit, &test, attacks)
        };
        for _ in 0..hits.critical {
            hits.ordinary += profile.abilities.sustained_hits.roll(self.rng) as u32;
        }
        hits
    }

    fn next_row(&self, batch: &BatchState) -> &Row {
        self.lineup.next(self.harm, batch.precision_reach.into())
    }

    /// The model that takes the next wound, with the saves that it has left.
    fn next_model(&self, batch: &BatchState) -> Model {
        self.wear.get().on(&self.next_row(batch).model)
    }

    fn is_target_dead(&self) -> bool {
        self.harm == self.lineup.total
    }

    fn roll_total(&mut self, roll: Roll, quantity: &Quantity) -> Total {
        let first = quantity.amount.roll(self.rng);
        let value = if quantity.is_rerolled(first) {
            self.reroll_total(roll, quantity, first)
        } else {
            first
        };
        Total {
            value,
            could_take_single_reroll: quantity.takes_single(first),
        }
    }

    fn reroll_total(&mut self, roll: Roll, quantity: &Quantity, shown: i32) -> i32 {
        (self.observe)(Event::Reroll {
            roll,
            face: shown as u32,
        });
        quantity.amount.roll(self.rng)
    }

    fn roll_tests(&mut self, roll: Roll, test: &Test, dice: u32) -> Passes {
        let mut passes = Passes::default();
        let mut has_single_reroll = true;
        for _ in 0..dice {
            let face = self.roll_face(roll, test, &mut has_single_reroll);
            passes.count(self.resolve(roll, test, face));
        }
        passes
    }

    /// Rolls a die for a test. The first that can take the single re-roll does.
    fn roll_face(&mut self, roll: Roll, test: &Test, has_single_reroll: &mut bool) -> u8 {
        let face = self.d6();
        if test.is_rerolled(face) {
            self.reroll_face(roll, face)
        } else if *has_single_reroll && test.takes_single(face) {
            *has_single_reroll = false;
            self.note_change(Use::reroll(roll));
            self.reroll_face(roll, face)
        } else {
            face
        }
    }

    fn reroll_face(&mut self, roll: Roll, shown: u8) -> u8 {
        (self.observe)(Event::Reroll {
            roll,
            face: shown.into(),
        });
        self.d6()
    }

    fn resolve(&mut self, roll: Roll, test: &Test, face: u8) -> Outcome {
        (self.observe)(Event::Die {
            roll,
            face,
            needs: test.needs,
            critical: face >= test.critical,
        });
        test.outcome(face)
    }

    fn d6(&mut self) -> u8 {
        die(self.rng, 6) as u8
    }
}

/// How many dice show each face.
#[derive(Default)]
struct FaceCounts([u32; 7]);

impl FaceCounts {
    fn of(&mut self, face: u8) -> &mut u32 {
        &mut self.0[usize::from(face.min(6))]
    }
}
