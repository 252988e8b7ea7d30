//! What a batch takes to solve. It is counted in floating point, which cannot overflow.

use super::{Batch, Saves, criticals, extra_mortals};
use crate::attack::Edition;
use crate::attack::lineup::Row;
use crate::attack::solve::landing::Landing;

impl Batch<'_> {
    /// How many tables with a vector for each number of saves it needs.
    fn tables(&self) -> usize {
        let needs_spare = self.saves == Saves::Sorted && self.profile.save.rerolls.single;
        usize::from(self.counting.two_kinds) + usize::from(needs_spare)
    }

    /// The vectors that critical wounds that are saved apart need besides.
    fn critical_vectors(&self) -> usize {
        match (self.profile.critical_save.get(), self.saves) {
            (None, _) => 0,
            (Some(_), Saves::Sorted) => criticals::VECTORS + self.counting.most + 1,
            (Some(_), Saves::Alike | Saves::InTurn) => criticals::VECTORS,
        }
    }

    /// The memory that it needs.
    pub(crate) fn slots(&self) -> f64 {
        let attack_odds = (self.most_attacks + 1) as f64;
        let for_attacks = attack_odds * if self.pool.is_one_row() { 4.0 } else { 5.0 };
        let extra = usize::from(self.profile.criticals.get().has_mortals());
        let landings =
            (2 + extra) as f64 * Landing::slots(self.states, self.layers, &self.profile) as f64;
        let vectors = 4
            + self.tables() * (self.counting.most + 1)
            + self.critical_vectors()
            + extra * extra_mortals::VECTORS;
        let for_wounds =
            landings + vectors as f64 * self.layered_width() as f64 + self.counting.slots();
        attack_odds + for_attacks.max(for_wounds)
    }

    /// Critical wounds are sorted anew for each number of them, with one band more.
    fn landings_to_sort_criticals(&self, bands: f64) -> f64 {
        let lines = (self.counting.most + 1) as f64;
        let mut cases = 1.0 + f64::from(self.profile.limited.get().six_to_save);
        if self.profile.save.rerolls.single {
            cases += bands * (bands + 1.0);
        }
        lines * lines * lines / 6.0 * (bands + 1.0) * cases
    }

    /// A generous count of the arithmetic.
    pub(crate) fn steps(&self) -> f64 {
        let rows = &self.states.lineup.rows;
        let wounds = self.counting.most as f64;
        let cells = self.counting.cells(self.counting.most);
        let vector = self.layered_width() as f64;
        // A fragile save makes two saves of one row.
        let has_fragile_save = self.states.lineup.fragile_model().is_some();
        let bands = (rows.len() + usize::from(has_fragile_save)).min(6) as f64;

        let model_wounds = rows.iter().map(Row::model_wounds).max().unwrap_or(1);
        let losses = 1 + model_wounds.min(self.profile.most_damage() as usize);
        let landing = 8.0 * vector * losses as f64;
        let counting = match self.counting.stages.get() {
            Some(stages) => stages.steps(&self.counting),
            None => {
                self.most_attacks as f64 * cells * self.counting.cells(self.counting.per_attack)
                    / 4.0
            }
        };
        let sorting = if self.saves == Saves::Sorted {
            let cases = if self.tables() > 1 {
                bands * bands
            } else {
                1.0
            };
            let ordinary = wounds * wounds / 2.0 * landing * bands * cases;
            match self.profile.critical_save.get() {
                Some(_) => ordinary + self.landings_to_sort_criticals(bands) * landing,
                None => ordinary,
            }
        } else {
            0.0
        };
        let may_wait = self.volley.edition == Edition::Tenth && self.counting.two_kinds;
        let waiting = if may_wait {
            wounds * vector * vector / 8.0
        } else {
            0.0
        };

        let criticals = self.profile.criticals.get();
        let mut landings = wounds;
        if criticals.has_mortals() {
            let saves_apart = f64::from(self.profile.critical_save.get().is_some());
            landings += wounds * (f64::from(criticals.mortals.max()) + saves_apart * wounds / 2.0);
        }

        let strength = self.pool.weapon.strength;
        let wound_tests = f64::from((strength.max() - strength.min() + 1).min(5));
        wound_tests * bands * (counting + sorting + waiting + cells * vector + landings * landing)
    }
}
