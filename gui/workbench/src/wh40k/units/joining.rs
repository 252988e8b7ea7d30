//! Joins leaders' cards to their bodyguard's, by the kernel's rules.

use super::card::UnitCard;
use super::checked::kernel_model;
use super::rows::ModelRow;
use crate::base::names;
use wargauge_kernel::attack::{LedUnit, Member, Model, Unit};

const STEALTH: &str = "Stealth";

/// What a kernel member borrows from a card.
struct Borrowed<'a> {
    models: Vec<Model>,
    keywords: Vec<&'a str>,
    has_stealth: bool,
}

impl<'a> Borrowed<'a> {
    fn of(card: &'a UnitCard) -> Self {
        Self {
            models: card.models.iter().map(kernel_model).collect(),
            keywords: card.keywords.iter().map(String::as_str).collect(),
            has_stealth: card.has(STEALTH),
        }
    }

    fn member(&self) -> Member<'_> {
        Member::new(Unit::new(&self.models).with_keywords(&self.keywords))
            .with_stealth(self.has_stealth)
    }
}

impl UnitCard {
    /// The unit with a leader attached. The leader's effects go to the whole unit; its defences
    /// are its own, and are left out.
    pub(super) fn led_by(&self, leader: &Self) -> Self {
        let bodyguard = Borrowed::of(self);
        let attached = Borrowed::of(leader);
        let leaders = [attached.member()];
        let led = LedUnit::new(bodyguard.member(), &leaders);

        let mut unit = self.clone();
        unit.name = format!("{} + {}", self.name, leader.title("leader"));
        unit.points = self.points.saturating_add(leader.points);
        unit.sizes.clear();
        unit.keywords = led.keywords().map(str::to_owned).collect();
        let rows = self.models.iter().chain(&leader.models);
        unit.models = rows
            .zip(led.models())
            .map(|(row, model)| ModelRow {
                character: model.is_character(),
                ..row.clone()
            })
            .collect();
        if let Some(first) = unit.models.get_mut(self.models.len()) {
            first.points = leader.points;
        }
        for mut weapon in leader.weapons.iter().cloned() {
            // The bodyguard may carry a weapon of the same name, whose mode is chosen apart.
            if !weapon.mode_of.is_empty() {
                weapon.mode_of = format!("{}: {}", leader.name, weapon.mode_of);
            }
            unit.weapons.push(weapon);
        }
        let is_stealth = |ability: &str| names::same(ability, STEALTH);
        unit.abilities
            .retain(|ability| led.has_stealth() || !is_stealth(ability));
        unit.abilities.extend(
            leader
                .abilities
                .iter()
                .filter(|ability| !is_stealth(ability))
                .cloned(),
        );
        unit.effects.extend(leader.effects.iter().cloned());
        unit
    }

    /// Keeps a led unit's price, name and keywords true, after its rows of models were `before`.
    pub fn follow_leaders(&mut self, before: &[ModelRow]) {
        let leaders_price = |rows: &[ModelRow]| {
            rows.iter()
                .fold(0u32, |sum, row| sum.saturating_add(row.points))
        };
        if self.models.len() == before.len() {
            return;
        }
        self.points = self
            .points
            .saturating_sub(leaders_price(before))
            .saturating_add(leaders_price(&self.models));
        if self.models.len() > before.len() {
            return;
        }
        let leaders = before.iter().filter(|row| row.points > 0);
        let Some(gone) = leaders.clone().position(|row| !self.models.contains(row)) else {
            return;
        };
        let mut parts: Vec<&str> = self.name.split(" + ").collect();
        if parts.len() == leaders.count() + 1 {
            parts.remove(gone + 1);
            self.name = parts.join(" + ");
        }
        if !self.models.iter().any(|row| row.character) {
            self.keywords
                .retain(|keyword| !names::same(keyword, "Character"));
        }
    }
}
