//! The chance that a whole volley misses.

use crate::attack::Volley;
use crate::attack::sequence::Profile;
use crate::dice::series::raised;

impl Volley<'_> {
    /// The chance that none of its attacks scores a hit. A single re-roll of a number of attacks is not counted.
    pub(super) fn chance_of_no_hit(&self) -> f64 {
        let mut all_miss = 1.0;
        // The chance that a once-only change to a hit roll fails too.
        let mut second_miss = 1.0f64;
        for weapon in self.weapons.iter().filter(|weapon| !weapon.is_mortal()) {
            let profile = Profile::new(self, weapon);
            if profile.bar.is_some() || profile.attacks.are_none() || weapon.count() == 0 {
                continue;
            }
            let miss = profile.hit.map_or(0.0, |test| test.chances().failure);
            let attacks = &profile.attacks;
            let (mut usual_miss, mut extra_miss) = (0.0, 0.0);
            attacks.rolled.for_each(
                |_| true,
                |total, chance| {
                    usual_miss += chance * raised(miss, attacks.for_total(total) as usize)
                },
            );
            (attacks.rapid_fire)
                .for_each(|extra, chance| extra_miss += chance * raised(miss, extra as usize));
            all_miss *= raised(usual_miss * extra_miss, weapon.count().into());
            if profile.limited.get().six_to_hit {
                second_miss = 0.0;
            } else if profile.hit.is_some_and(|test| test.rerolls.single) {
                second_miss = second_miss.min(miss);
            }
        }
        all_miss * second_miss
    }
}
