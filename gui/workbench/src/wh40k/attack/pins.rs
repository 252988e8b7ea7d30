//! Earlier attacks that are kept beside the present one, to compare.

use super::AttackScenario;
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::report::format;
use crate::wh40k::units::{Engagement, Phase, UnitCard, condition_title};
use itertools::Itertools;

impl AttackScenario {
    /// With the present attack, as many as one chart can tell apart.
    pub const MOST_PINNED: usize = 5;

    /// The attack by itself, with nothing that only a view asks for.
    fn bare(&self) -> Self {
        Self {
            situation: self.situation.clone(),
            phase: self.phase,
            distance: self.distance,
            effects: self.effects.clone(),
            ..Self::new(self.edition, self.armed_attacker(), self.target.clone())
        }
    }

    /// Why the attack cannot be pinned as it is now, if it cannot.
    pub fn bar_to_pinning(&self) -> Option<&'static str> {
        if self.pinned.len() >= Self::MOST_PINNED {
            Some("There is no room for more. Remove one first.")
        } else if !self.pinned.is_empty() && self.pinned.contains(&self.bare()) {
            Some("This attack is pinned. Change something to compare.")
        } else {
            None
        }
    }

    /// Keeps the attack as it is now, to compare with.
    pub fn pin(&mut self) {
        self.pinned.push(self.bare());
    }

    /// Makes a pinned attack the present one. The pins stay.
    pub fn go_back_to(&mut self, pin: usize) {
        *self = Self {
            seed: self.seed,
            chance: self.chance,
            matrix: self.matrix.clone(),
            pinned: self.pinned.clone(),
            ..self.pinned[pin].clone()
        };
    }

    /// Reads from the engagement of each pinned attack.
    pub(super) fn each_pinned<T>(
        &self,
        read: impl Fn(&Engagement<'_>) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        counted("pinned", &self.pinned, 0..=Self::MOST_PINNED)?;
        each("pinned", &self.pinned, |pin| {
            if !pin.pinned.is_empty() {
                return Err(Problem::at(
                    "pinned",
                    "a pinned attack cannot have pins of its own",
                ));
            }
            pin.engaged(|engagement, _| read(engagement))
        })
    }

    /// What the present attack and then each pinned one is called: by what sets it apart from the others.
    pub fn compared_names(&self) -> Vec<String> {
        let all = std::iter::once(self).chain(&self.pinned);
        let all: Vec<Vec<String>> = all.map(Self::features).collect();
        let is_shared = |feature: &&String| all.iter().all(|other| other.contains(feature));
        let name = |(index, own): (usize, &Vec<String>)| {
            let title = if index == 0 {
                "Now".to_owned()
            } else {
                format!("Pin {index}")
            };
            match own.iter().filter(|feature| !is_shared(feature)).join(", ") {
                apart if apart.is_empty() => title,
                apart => format!("{title}: {apart}"),
            }
        };
        all.iter().enumerate().map(name).collect()
    }

    fn features(&self) -> Vec<String> {
        let mut features = vec![
            self.attacker.led_title("an attacker"),
            format!("against {}", self.target.led_title("a target")),
            format!("{}th edition", self.edition),
        ];
        features.extend(self.phase.map(|phase| match phase {
            Phase::Shooting => "shooting".to_owned(),
            Phase::Melee => "melee".to_owned(),
        }));
        let distance = self.distance.filter(|_| self.shoots());
        features.extend(distance.map(|inches| format!("at {}\"", format::short(inches))));
        features.extend(
            self.situation
                .iter()
                .map(|&own| condition_title(own).to_lowercase()),
        );
        features.extend(self.effects.iter().map(|effect| effect.words()));
        features.extend(
            [&self.attacker, &self.target]
                .into_iter()
                .flat_map(switches),
        );
        features
    }
}

fn switches(unit: &UnitCard) -> impl Iterator<Item = String> {
    let on = unit.used.iter().chain(&unit.active).cloned();
    on.chain(unit.inactive.iter().map(|name| format!("no {name}")))
}
