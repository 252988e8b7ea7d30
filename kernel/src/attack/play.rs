//! A volley rolled die by die. Replays depend on the order of its draws, so that never changes.

use super::lineup::{Harm, Lineup};
use super::sequence::Profile;
use super::sequence::rolls::{Outcome, Quantity, Test};
use super::unit::NEVER;
use super::volley::MOST_WEAPONS;
use super::weapon::Delivery;
use super::{Edition, Roll, Volley, Weapon};
use crate::Error;
use crate::dice::die;
use rand_core::Rng;

/// Something that happened in a volley. Weapons and model rows are numbered from 0, as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "event", rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Event {
    /// A batch began.
    #[non_exhaustive]
    Attacks {
        /// The weapon.
        weapon: u32,
        /// How many attacks it makes.
        attacks: u32,
    },
    /// A die or a total was rolled, and is to be rolled again.
    #[non_exhaustive]
    Reroll {
        /// What it was for.
        roll: Roll,
        /// What it showed.
        face: u32,
    },
    /// A hit, wound or save die was resolved.
    #[non_exhaustive]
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
    #[non_exhaustive]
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
}

/// What a rolled volley did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Models slain.
    pub slain: u32,
    /// Wounds lost.
    pub wounds: u32,
}

impl Volley<'_> {
    /// Rolls the volley, and shows `observe` every event.
    ///
    /// # Errors
    /// If a figure is out of range.
    pub fn play(
        &self,
        rng: &mut impl Rng,
        mut observe: impl FnMut(Event),
    ) -> Result<Losses, Error> {
        let lineup = self.checked()?;
        self.weapons
            .iter()
            .try_for_each(|weapon| Profile::new(self, weapon).most_attacks(weapon).map(drop))?;
        let mut table = Table {
            volley: self,
            lineup: &lineup,
            harm: Harm::default(),
            rng,
            observe: &mut observe,
        };
        let mut waiting = [Mortals::default(); MOST_WEAPONS];
        for ((index, weapon), waiting) in (0..).zip(self.weapons).zip(&mut waiting) {
            let mortals = table.batch(index, weapon);
            if self.edition == Edition::Tenth && !weapon.is_mortal() {
                *waiting = mortals
            } else {
                table.land(weapon, mortals)
            }
        }
        for (weapon, &mortals) in self.weapons.iter().zip(&waiting).rev() {
            table.land(weapon, mortals);
        }
        Ok(Losses {
            slain: lineup.slain(table.harm) as u32,
            wounds: (table.harm.guards + table.harm.characters) as u32,
        })
    }
}

/// A batch's wounds that allow no save, and what they still need to know of it.
#[derive(Clone, Copy, Default)]
struct Mortals {
    count: u32,
    precision_reach: u16,
    used_damage_reroll: bool,
}

struct Table<'a, R, O> {
    volley: &'a Volley<'a>,
    lineup: &'a Lineup,
    harm: Harm,
    rng: &'a mut R,
    observe: &'a mut O,
}

impl<R: Rng, O: FnMut(Event)> Table<'_, R, O> {
    fn batch(&mut self, index: u32, weapon: &Weapon<'_>) -> Mortals {
        let profile = Profile::new(self.volley, weapon);
        let reach = self.lineup.precision_reach(
            self.harm,
            profile.abilities.precision,
            self.volley.edition,
        );
        let mut mortals = Mortals {
            precision_reach: reach as u16,
            ..Mortals::default()
        };
        if !profile.has_attacks(weapon) {
            return mortals;
        }
        let attacks = self.attacks(&profile, weapon);
        (self.observe)(Event::Attacks {
            weapon: index,
            attacks,
        });
        let (mut hits, critical_hits) = profile
            .hit
            .map_or((attacks, 0), |test| self.tests(Roll::Hit, &test, attacks));
        if weapon.is_mortal() {
            mortals.count = if weapon.delivery == Delivery::Mortal {
                (0..hits).map(|_| weapon.damage.roll(self.rng) as u32).sum()
            } else {
                hits
            };
            return mortals;
        }
        hits += (0..critical_hits)
            .map(|_| profile.abilities.sustained.roll(self.rng) as u32)
            .sum::<u32>();

        let wound = profile.wound_test(
            self.volley,
            weapon,
            weapon.strength.roll(self.rng),
            self.lineup.toughness(self.harm),
        );
        let first_save = profile.save_test(&self.lineup.next(self.harm, reach).model);
        let lethal = if profile.takes_lethal_hits(&wound, &first_save) {
            critical_hits
        } else {
            0
        };
        let (ordinary, critical) = self.tests(Roll::Wound, &wound, hits + critical_hits - lethal);
        mortals.count = if profile.abilities.devastating {
            critical
        } else {
            0
        };
        let wounds = lethal + ordinary + critical - mortals.count;
        match self.volley.edition {
            Edition::Eleventh => {
                self.saves_lowest_first(&profile, &first_save, wounds, &mut mortals)
            }
            Edition::Tenth => self.saves_one_by_one(&profile, wounds, &mut mortals),
        }
        mortals
    }

    fn attacks(&mut self, profile: &Profile, weapon: &Weapon<'_>) -> u32 {
        let mut attacks = 0;
        let mut lowest = None::<i32>;
        for _ in 0..weapon.count {
            let (total, could_reroll) = self.quantity(Roll::Attacks, &profile.attacks);
            if could_reroll {
                lowest = Some(lowest.map_or(total, |lowest| lowest.min(total)));
            }
            attacks += profile.attacks_for(total) + profile.rapid_fire.roll(self.rng) as u32;
        }
        if let Some(total) = lowest {
            (self.observe)(Event::Reroll {
                roll: Roll::Attacks,
                face: total as u32,
            });
            attacks = attacks - profile.attacks_for(total)
                + profile.attacks_for(weapon.attacks.roll(self.rng));
        }
        attacks
    }

    /// Rolls a total, and says whether it could still take the single re-roll.
    fn quantity(&mut self, roll: Roll, quantity: &Quantity) -> (i32, bool) {
        let total = quantity.amount.roll(self.rng);
        if !quantity.is_rerolled(total) {
            return (total, quantity.takes_single(total));
        }
        (self.observe)(Event::Reroll {
            roll,
            face: total as u32,
        });
        (quantity.amount.roll(self.rng), false)
    }

    /// Rolls a die for a test. The first that can take the single re-roll does.
    fn face(&mut self, roll: Roll, test: &Test, has_single: &mut bool) -> u8 {
        let face = die(self.rng, 6) as u8;
        if !(test.is_rerolled(face) || test.takes_single(face) && core::mem::take(has_single)) {
            return face;
        }
        (self.observe)(Event::Reroll {
            roll,
            face: face.into(),
        });
        die(self.rng, 6) as u8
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

    /// Rolls some dice, and counts ordinary and critical successes.
    fn tests(&mut self, roll: Roll, test: &Test, dice: u32) -> (u32, u32) {
        let mut has_single = true;
        (0..dice).fold((0, 0), |(ordinary, critical), _| {
            let face = self.face(roll, test, &mut has_single);
            let outcome = self.resolve(roll, test, face);
            (
                ordinary + u32::from(outcome == Outcome::Success),
                critical + u32::from(outcome == Outcome::Critical),
            )
        })
    }

    fn saves_lowest_first(
        &mut self,
        profile: &Profile,
        first_save: &Test,
        wounds: u32,
        batch: &mut Mortals,
    ) {
        let mut showing = [0u32; 8];
        for _ in 0..wounds {
            showing[usize::from(self.face(Roll::Save, first_save, &mut false) & 7)] += 1;
        }
        if let Some((face, count)) = (0..8)
            .zip(&mut showing)
            .find(|(face, count)| **count > 0 && first_save.takes_single(*face))
        {
            *count -= 1;
            (self.observe)(Event::Reroll {
                roll: Roll::Save,
                face: face.into(),
            });
            showing[die(self.rng, 6) as usize & 7] += 1;
        }
        for (face, count) in (0..8).zip(showing) {
            for _ in 0..count {
                self.save(profile, batch, |_, _| face);
            }
        }
    }

    fn saves_one_by_one(&mut self, profile: &Profile, wounds: u32, batch: &mut Mortals) {
        let mut has_single = true;
        for _ in 0..wounds {
            self.save(profile, batch, |table, test| {
                table.face(Roll::Save, test, &mut has_single)
            });
        }
    }

    fn save(
        &mut self,
        profile: &Profile,
        batch: &mut Mortals,
        face: impl FnOnce(&mut Self, &Test) -> u8,
    ) {
        if self.harm == self.lineup.total {
            return;
        }
        let test = profile.save_test(
            &self
                .lineup
                .next(self.harm, batch.precision_reach.into())
                .model,
        );
        let face = face(self, &test);
        if self.resolve(Roll::Save, &test, face) == Outcome::Failure {
            self.damage(profile, batch, false);
        }
    }

    fn land(&mut self, weapon: &Weapon<'_>, mut mortals: Mortals) {
        if mortals.count > 0 {
            let profile = Profile::new(self.volley, weapon);
            for _ in 0..mortals.count {
                self.damage(&profile, &mut mortals, true);
            }
        }
    }

    fn damage(&mut self, profile: &Profile, batch: &mut Mortals, mortal: bool) {
        if self.harm == self.lineup.total {
            return;
        }
        let (mut total, could_reroll) = self.quantity(Roll::Damage, &profile.damage);
        if could_reroll && !core::mem::replace(&mut batch.used_damage_reroll, true) {
            (self.observe)(Event::Reroll {
                roll: Roll::Damage,
                face: total as u32,
            });
            total = profile.damage.amount.roll(self.rng);
        }
        let damage = profile.damage_for(total, profile.melta.roll(self.rng), mortal);
        let row = self.lineup.next(self.harm, batch.precision_reach.into());
        let needs = u32::from(profile.feel_no_pain(&row.model, mortal));
        let ignored = if needs < NEVER.into() {
            (0..damage).filter(|_| die(self.rng, 6) >= needs).count() as u32
        } else {
            0
        };
        let left = row.wounds_left(self.harm) as u32;
        let lost = left.min(damage - ignored);
        *if row.model.character {
            &mut self.harm.characters
        } else {
            &mut self.harm.guards
        } += lost as usize;
        (self.observe)(Event::Damage {
            row: row.source.into(),
            damage,
            ignored,
            lost,
            mortal,
            slain: lost == left,
        });
    }
}
