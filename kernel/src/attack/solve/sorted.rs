//! 11th edition's saves against models with different saves, resolved from the lowest face up.
//!
//! The faces fall into bands, between one row's save and the next. All dice in a band act alike, and
//! before those of the next band. The table holds the vector after 0, 1, 2… dice, and takes in one
//! band at a time by de Casteljau's scheme, which shares the binomial work between its lines.

use super::landing::{Landing, SaveReroll};
use crate::attack::lineup::{Lineup, Row};
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::Test;
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::Use;
use crate::dice::series::{add_scaled, part, part_mut, raised, set_scaled};

/// The faces from the band before up to, but not including, `below`.
#[derive(Clone, Copy)]
struct Band {
    below: u8,
    /// The chance that a save die ends in it.
    chance: f64,
    /// The same for a die that has been re-rolled already.
    final_chance: f64,
}

/// One way in which the single re-roll can go.
#[derive(Clone, Copy)]
struct Rerolled {
    /// The band of the lowest die, which is taken away.
    from: usize,
    /// The band in which it comes up again.
    to: usize,
}

pub(super) struct Sorted<'a> {
    /// The faces that fail some row's save. Dice above them are not counted.
    bands: heapless::Vec<Band, 6>,
    profile: &'a Profile,
    first_save: Test,
}

/// What the table is filled from and with.
pub(super) struct Filling<'a> {
    pub(super) landing: &'a Landing<'a>,
    pub(super) precision_reach: usize,
    pub(super) start: &'a [f64],
    /// The number of lines.
    pub(super) lines: usize,
    /// Room for two vectors.
    pub(super) scratch: &'a mut [f64],
}

impl<'a> Sorted<'a> {
    pub(super) fn new(lineup: &Lineup, profile: &'a Profile, first_save: Test) -> Self {
        let mut bands = heapless::Vec::new();
        let mut chance = 0.0;
        let mut final_chance = 0.0;
        let once_broken = profile.save.test_once_broken(lineup);
        for (below, face_chance) in (2..=7).zip(first_save.faces()) {
            chance += face_chance;
            final_chance += 1.0 / 6.0;
            let ends_here = lineup
                .rows
                .iter()
                .any(|row| profile.save.test(&row.model).needs == below)
                || once_broken.is_some_and(|test| test.needs == below);
            let band = Band {
                below,
                chance,
                final_chance,
            };
            if ends_here && bands.push(band).is_ok() {
                chance = 0.0;
                final_chance = 0.0;
            }
        }
        Self {
            bands,
            profile,
            first_save,
        }
    }

    /// Counts the dice that every row saves too, as one more band.
    pub(super) fn counting_every_die(mut self) -> Self {
        if let Some(&last) = self.bands.last().filter(|band| band.below < NEVER) {
            let band = Band {
                below: NEVER,
                chance: 1.0 - self.kept(),
                final_chance: f64::from(NEVER - last.below) / 6.0,
            };
            // Some face is in no band yet, so there is room.
            let _ = self.bands.push(band);
        }
        self
    }

    /// The chance that a die fails some row's save.
    pub(super) fn kept(&self) -> f64 {
        self.chance_of(self.bands.len()).min(1.0)
    }

    /// The share of the counted dice that pass the first save.
    pub(super) fn share_saved_by_first(&self) -> f64 {
        1.0 - self.chance_of(self.bands_failing_first()) / self.chance_of(self.bands.len())
    }

    fn bands_failing_first(&self) -> usize {
        self.bands
            .iter()
            .filter(|band| band.below <= self.first_save.needs)
            .count()
    }

    fn chance_of(&self, bands: usize) -> f64 {
        self.bands.iter().take(bands).map(|band| band.chance).sum()
    }

    /// Fills `table` with the vector after each number of counted dice. `spare` is as large, or
    /// empty if there is no single re-roll.
    pub(super) fn fill(&self, filling: &mut Filling<'_>, table: &mut [f64], spare: &mut [f64]) {
        if !self.first_save.rerolls.single {
            return self.fill_case(filling, table, None);
        }
        // The lowest die is re-rolled if it fails the first save. Otherwise every die is saved.
        let width = filling.start.len();
        let failing = self.bands_failing_first();
        let all_saved = self.share_saved_by_first();
        for dice in 0..filling.lines {
            set_scaled(
                part_mut(table, dice * width, width),
                filling.start,
                raised(all_saved, dice),
            );
        }
        if self.profile.leaves_unused(Use::RerollSave) {
            return;
        }
        let above_all =
            (1.0 - self.bands.iter().map(|band| band.final_chance).sum::<f64>()).max(0.0);
        for from in 0..failing {
            let chances = self.bands.iter().map(|band| band.final_chance);
            for (to, chance) in chances.chain([above_all]).enumerate() {
                self.fill_case(filling, spare, Some(Rerolled { from, to }));
                add_scaled(part_mut(table, 0, filling.lines * width), spare, chance);
            }
        }
    }

    fn fill_case(&self, filling: &mut Filling<'_>, table: &mut [f64], rerolled: Option<Rerolled>) {
        let width = filling.start.len();
        let first = rerolled.map_or(0, |die| die.from);
        let added = rerolled.map(|die| die.to);
        let skipped = usize::from(rerolled.is_some());
        let table = part_mut(table, 0, filling.lines * width);
        table.fill(0.0);
        let Some(&lowest) = self.bands.get(first) else {
            return;
        };
        let share = lowest.chance / self.chance_of(first + 1);
        set_scaled(
            part_mut(table, skipped * width, width),
            filling.start,
            raised(share, skipped),
        );
        if let Some(added) = added
            && added <= first
            && let Some(&band) = self.bands.get(added)
        {
            self.mix(filling, band, table, skipped, 1.0);
        }
        for dice in skipped + 1..filling.lines {
            self.land(filling, lowest, part(table, (dice - 1) * width, width));
            set_scaled(part_mut(table, dice * width, width), filling.scratch, share);
        }
        for (index, &band) in self.bands.iter().enumerate().skip(first + 1) {
            let share = band.chance / self.chance_of(index + 1);
            self.take_in(filling, band, share, table);
            if added == Some(index) {
                for line in 0..filling.lines {
                    self.mix(filling, band, table, line, 1.0);
                }
            }
        }
    }

    /// Each line is overwritten from the end backwards, so the results arrive in reverse order.
    fn take_in(&self, filling: &mut Filling<'_>, band: Band, share: f64, table: &mut [f64]) {
        let width = filling.start.len();
        for open in (1..filling.lines).rev() {
            // The first line is a finished result. It moves to the line that this pass sets free.
            let Some((_, keep)) = filling.scratch.split_at_mut_checked(width) else {
                return;
            };
            set_scaled(keep, part(table, 0, width), 1.0);
            for line in 0..open {
                self.mix(filling, band, table, line, share);
            }
            set_scaled(
                part_mut(table, open * width, width),
                part(filling.scratch, width, width),
                1.0,
            );
        }
        table.reverse();
        for line in 0..filling.lines {
            part_mut(table, line * width, width).reverse();
        }
    }

    /// Replaces a line by a share of itself after one die of the band, and the rest of the next line.
    fn mix(
        &self,
        filling: &mut Filling<'_>,
        band: Band,
        table: &mut [f64],
        line: usize,
        share: f64,
    ) {
        let width = filling.start.len();
        let Some((own, next)) =
            part_mut(table, line * width, 2 * width).split_at_mut_checked(width)
        else {
            return;
        };
        self.land(filling, band, own);
        set_scaled(own, filling.scratch, share);
        add_scaled(own, next, 1.0 - share);
    }

    /// Leaves in the scratch what one die of a band makes of a vector.
    fn land(&self, filling: &mut Filling<'_>, band: Band, before: &[f64]) {
        let after = part_mut(filling.scratch, 0, before.len());
        after.fill(0.0);
        let fails = |row: &Row| f64::from(self.profile.save.test(&row.model).needs >= band.below);
        filling.landing.apply(
            before,
            after,
            filling.precision_reach,
            fails,
            SaveReroll::Barred,
        );
    }
}
