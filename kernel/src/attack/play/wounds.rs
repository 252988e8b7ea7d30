//! Rolls to wound, and the saving throws.

use super::{Armed, BatchState, Event, FaceCounts, Passes, Replay};
use crate::attack::sequence::rolls::{Outcome, Test};
use crate::attack::sequence::{Blow, SavingThrow, WoundKind};
use crate::attack::unit_effects::{Gated, Use};
use crate::attack::{Edition, Roll};
use rand_core::Rng;

/// Wounds of a batch that are saved alike.
struct SavedAlike<'a> {
    wounds: u32,
    throw: &'a SavingThrow,
    /// The test of the model that was first when the batch began.
    first: Test,
    blow: Blow,
}

/// What the target may still do to one save die of a batch.
struct SaveOptions {
    has_single_reroll: bool,
    has_six: Gated<bool>,
}

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    /// Rolls to wound and to save.
    pub(super) fn resolve_hits(
        &mut self,
        profile: &Armed<'_>,
        hits: Passes,
        batch: &mut BatchState,
    ) {
        let strength = profile.weapon.strength.roll(self.rng);
        let wound = profile
            .wound
            .test(strength, self.lineup.toughness(self.harm));
        let first_model = self.next_model(batch);
        let first_save = profile.save.test(&first_model);
        let mut critical_batch = *batch;
        if profile.criticals.get().are_precise {
            let reach = self
                .lineup
                .precision_reach(self.harm, true, self.volley.edition);
            critical_batch.precision_reach = reach as u16;
        }
        let first_critical_save = (profile.critical_save.get())
            .map(|throw| throw.test(&self.next_model(&critical_batch)));
        let automatic = if profile.lethal_hits.are_taken(&wound, &first_save) {
            hits.critical
        } else {
            0
        };
        let dice = hits.ordinary + hits.critical - automatic;
        let rolled = if profile.limited.get().six_to_wound {
            let wants_criticals = profile.counts_critical_wounds()
                || !profile.once.get().offered.has(Use::SixToWound);
            self.roll_tests_with_six(Roll::Wound, &wound, dice, wants_criticals)
        } else {
            self.roll_tests(Roll::Wound, &wound, dice)
        };

        let mut saves = SavedAlike {
            wounds: automatic + rolled.ordinary,
            throw: &profile.save,
            first: first_save,
            blow: Blow::Ordinary,
        };
        if profile.has_mortal_criticals() {
            batch.mortal_wounds = rolled.critical;
        }
        if profile.saves_criticals_alike() {
            saves.wounds += rolled.critical;
        }
        let mut options = SaveOptions {
            has_single_reroll: true,
            has_six: Gated::new(|| profile.limited.get().six_to_save),
        };
        self.save(profile, &saves, &mut options, batch);
        batch.precision_reach = critical_batch.precision_reach;
        if let (Some(throw), Some(first)) = (&profile.critical_save.get(), first_critical_save) {
            // Sorted dice get the single re-roll only if the batch's first model could have had it.
            options.has_single_reroll &=
                self.volley.edition == Edition::Tenth || first_save.rerolls.single;
            let saves = SavedAlike {
                wounds: rolled.critical,
                throw,
                first,
                blow: Blow::Critical,
            };
            self.save(profile, &saves, &mut options, batch);
        }
    }

    fn save(
        &mut self,
        profile: &Armed<'_>,
        saves: &SavedAlike<'_>,
        options: &mut SaveOptions,
        batch: &mut BatchState,
    ) {
        match self.volley.edition {
            Edition::Eleventh => self.save_lowest_first(profile, saves, options, batch),
            Edition::Tenth => self.save_one_by_one(profile, saves, options, batch),
        }
    }

    fn save_lowest_first(
        &mut self,
        profile: &Armed<'_>,
        saves: &SavedAlike<'_>,
        options: &mut SaveOptions,
        batch: &mut BatchState,
    ) {
        let first = &saves.first;
        let mut showing = FaceCounts::default();
        for _ in 0..saves.wounds {
            // The single re-roll waits until all the dice are seen.
            let mut has_single_reroll = false;
            *showing.of(self.roll_face(Roll::Save, first, &mut has_single_reroll)) += 1;
        }
        if options.has_single_reroll
            && let Some(face) =
                (1..=6).find(|&face| *showing.of(face) > 0 && first.takes_single(face))
        {
            options.has_single_reroll = false;
            self.note_change(Use::RerollSave);
            *showing.of(face) -= 1;
            *showing.of(self.reroll_face(Roll::Save, face)) += 1;
        }
        if options.has_six.get()
            && self.set_lowest_to_six(Roll::Save, &mut showing, |face| face < first.needs)
        {
            options.has_six = Gated::new(|| false);
        }
        for face in 1..=6 {
            for _ in 0..*showing.of(face) {
                let Some(test) = self.next_save(saves.throw, batch) else {
                    return;
                };
                self.resolve_save(profile, saves.blow, &test, face, batch);
            }
        }
    }

    fn save_one_by_one(
        &mut self,
        profile: &Armed<'_>,
        saves: &SavedAlike<'_>,
        options: &mut SaveOptions,
        batch: &mut BatchState,
    ) {
        for _ in 0..saves.wounds {
            let Some(test) = self.next_save(saves.throw, batch) else {
                return;
            };
            let mut face = self.roll_face(Roll::Save, &test, &mut options.has_single_reroll);
            if options.has_six.get() && face < test.needs && test.needs <= 6 {
                options.has_six = Gated::new(|| false);
                face = self.set_to_six(Roll::Save, face);
            }
            self.resolve_save(profile, saves.blow, &test, face, batch);
        }
    }

    /// The save of the model that takes the next wound, unless all are dead.
    fn next_save(&self, throw: &SavingThrow, batch: &BatchState) -> Option<Test> {
        (!self.is_target_dead()).then(|| throw.test(&self.next_model(batch)))
    }

    fn resolve_save(
        &mut self,
        profile: &Armed<'_>,
        blow: Blow,
        test: &Test,
        face: u8,
        batch: &mut BatchState,
    ) {
        if self.resolve(Roll::Save, test, face) == Outcome::Failure
            && !self.wear_out(profile, batch)
        {
            self.deal(profile, blow, WoundKind::Ordinary, batch);
        }
    }

    /// Wears the target's defences out by a failed save, and says whether that is nullified.
    #[inline(always)]
    fn wear_out(&mut self, profile: &Armed<'_>, batch: &BatchState) -> bool {
        if !self.can_wear.get() {
            return false;
        }
        let row = *self.next_row(batch);
        let most_nullified = profile.limited.get().nullified_saves_of(&row.model);
        let failed = self.wear.get().fail_save(&row.model, most_nullified);
        self.wear = Gated::new(|| failed.wear);
        if failed.is_nullified {
            (self.observe)(Event::Damage {
                row: row.source.into(),
                damage: 0,
                ignored: 0,
                lost: 0,
                mortal: false,
                slain: false,
            });
        }
        failed.is_nullified
    }
}
