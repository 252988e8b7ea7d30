//! The models and wounds that a unit has lost in the battle so far.

use super::bearers::share;
use super::card::UnitCard;
use super::rows::{ModelRow, WeaponRow};
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem, names};
use crate::report::format;
use crate::wh40k::units::rules::rule::Source;
use std::borrow::Cow;
use wargauge_kernel::attack::Edition;

impl ModelRow {
    fn all_wounds(&self) -> u32 {
        u32::from(self.count) * u32::from(self.wounds)
    }

    fn wounds_gone(&self) -> u32 {
        let gone =
            u32::from(self.models_lost) * u32::from(self.wounds) + u32::from(self.wounds_lost);
        gone.min(self.all_wounds())
    }

    /// Gives the wounds that it has no more of.
    fn lose(&mut self, wounds: u32) -> u32 {
        let taken = wounds.min(self.all_wounds() - self.wounds_gone());
        let gone = self.wounds_gone() + taken;
        let each = u32::from(self.wounds.max(1));
        self.models_lost = (gone / each) as u16;
        self.wounds_lost = (gone % each) as u16;
        wounds - taken
    }

    fn models_left(&self) -> u16 {
        self.count.saturating_sub(self.models_lost)
    }
}

impl UnitCard {
    fn led_rows(&self) -> impl Iterator<Item = &ModelRow> {
        self.members().flat_map(|member| &member.models)
    }

    /// The wounds that it started with, with those of its leaders.
    pub fn starting_wounds(&self) -> u32 {
        self.led_rows()
            .map(ModelRow::all_wounds)
            .fold(0, u32::saturating_add)
    }

    /// How many of those it has lost.
    pub fn wounds_gone(&self) -> u32 {
        self.led_rows()
            .map(ModelRow::wounds_gone)
            .fold(0, u32::saturating_add)
    }

    /// Whether it has lost all its models.
    pub fn is_destroyed(&self) -> bool {
        self.led_rows().any(|row| row.models_lost > 0)
            && self.led_rows().all(|row| row.models_lost == row.count)
    }

    /// Takes more wounds off it, in the order in which its models are given up.
    pub fn lose_wounds(&mut self, mut wounds: u32) {
        let mut rows: Vec<(bool, &mut ModelRow)> = self
            .models
            .iter_mut()
            .map(|row| (row.character, row))
            .collect();
        let of_leaders = self
            .leaders
            .iter_mut()
            .flat_map(|leader| &mut leader.models);
        rows.extend(of_leaders.map(|row| (true, row)));
        rows.sort_by_key(|(is_character, row)| (*is_character, row.wounds_lost == 0));
        for (_, row) in rows {
            wounds = row.lose(wounds);
        }
    }

    /// Takes wounds off its characters, as Precision does. Gives those that they do not have.
    pub fn lose_character_wounds(&mut self, wounds: u32) -> u32 {
        let own = self.models.iter_mut().filter(|row| row.character);
        let of_leaders = self.leaders.iter_mut().flat_map(|leader| {
            let marks_none = leader.models.iter().all(|row| !row.character);
            (leader.models.iter_mut()).filter(move |row| marks_none || row.character)
        });
        let mut rows: Vec<&mut ModelRow> = own.chain(of_leaders).collect();
        rows.sort_by_key(|row| row.wounds_lost == 0);
        rows.into_iter().fold(wounds, |left, row| row.lose(left))
    }

    /// Makes it whole, and then takes so many wounds off it.
    pub fn set_wounds_gone(&mut self, wounds: u32) {
        let of_leaders = self
            .leaders
            .iter_mut()
            .flat_map(|leader| &mut leader.models);
        for row in self.models.iter_mut().chain(of_leaders) {
            row.models_lost = 0;
            row.wounds_lost = 0;
        }
        self.lose_wounds(wounds);
    }

    /// What is left of it, in a few words.
    pub fn state_in_words(&self) -> String {
        let size = self
            .led_rows()
            .map(|row| usize::from(row.count))
            .sum::<usize>();
        if self.is_destroyed() {
            return "Destroyed".to_owned();
        }
        if size == 1 {
            let wounds = self.starting_wounds();
            return format!(
                "{} of {} left",
                wounds - self.wounds_gone(),
                format::plural(wounds as usize, "wound")
            );
        }
        let left: usize = self
            .led_rows()
            .map(|row| usize::from(row.models_left()))
            .sum();
        let mut words = format!("{left} of {} left", format::plural(size, "model"));
        for row in self.led_rows().filter(|row| row.wounds_lost > 0) {
            let wounds = usize::from(row.wounds.saturating_sub(row.wounds_lost));
            words += &format!(", one on {}", format::plural(wounds, "wound"));
        }
        words
    }

    pub(crate) fn check_losses(&self) -> Outcome<()> {
        let check = |card: &Self| {
            each("models", &card.models, |row| {
                within("models_lost", row.models_lost, 0..=row.count)
            })
        };
        check(self)?;
        each("leaders", &self.leaders, check)?;
        if self.is_destroyed() {
            return Err(Problem::at("models", "have all been destroyed"));
        }
        Ok(())
    }

    /// The unit without its destroyed models and their share of its weapons, and how many of its
    /// starting models those are. In 10th edition, a leader that has outlived its bodyguard is a unit of its own.
    pub(crate) fn as_it_stands(&self, edition: Edition) -> (Cow<'_, Self>, u32) {
        let models_lost = self.led_rows().map(|row| u32::from(row.models_lost)).sum();
        if models_lost == 0 {
            return (Cow::Borrowed(self), 0);
        }
        let is_gone = |member: &Self| {
            !member.models.is_empty() && member.models.iter().all(|row| row.models_left() == 0)
        };
        let mut leaders: Vec<Self> = (self.leaders.iter().filter(|leader| !is_gone(leader)))
            .map(Self::survivors)
            .collect();
        if !is_gone(self) || leaders.is_empty() {
            return (
                Cow::Owned(Self {
                    leaders,
                    ..self.survivors()
                }),
                models_lost,
            );
        }
        if edition != Edition::Tenth {
            return (Cow::Owned(self.without_bodyguard(leaders)), models_lost);
        }
        let mut first = leaders.remove(0);
        first.leaders = leaders;
        first.supporters.clone_from(&self.supporters);
        first.used.extend_from_slice(&self.used);
        first.active.extend_from_slice(&self.active);
        first.inactive.extend_from_slice(&self.inactive);
        (Cow::Owned(first), 0)
    }

    /// The same attached unit, with nothing left of its bodyguard's datasheet.
    fn without_bodyguard(&self, leaders: Vec<Self>) -> Self {
        let mut rules = self.rules.clone();
        rules.retain(|rule| !matches!(rule.source, Source::Ability | Source::Enhancement));
        Self {
            faction: self.faction.clone(),
            army_keywords: self.army_keywords.clone(),
            rules,
            used: self.used.clone(),
            active: self.active.clone(),
            inactive: self.inactive.clone(),
            leaders,
            supporters: self.supporters.clone(),
            ..Self::default()
        }
    }

    fn survivors(&self) -> Self {
        let mut card = self.clone();
        for row in &mut card.models {
            row.count = row.models_left();
            row.models_lost = 0;
        }
        card.models.retain(|row| row.count > 0);
        if card.size() == self.size() {
            return card;
        }
        card.keywords
            .retain(|keyword| !self.is_gone_with_its_models(keyword));
        let knows_bearers = self.weapons.iter().any(|row| !row.bearer.is_empty());
        let Some(commonest) = self.commonest_row().filter(|_| knows_bearers) else {
            card.weapons = self.resized(card.size()).weapons;
            return card;
        };
        let left: Vec<u16> = self.models.iter().map(ModelRow::models_left).collect();
        for weapon in &mut card.weapons {
            let on_bearers = weapon.count_on_bearers(&self.models, &left);
            weapon.count = on_bearers.unwrap_or_else(|| self.usual_left(weapon, commonest)) as u16;
            // Its bearers may no longer be the commonest.
            if on_bearers.is_none() && left[commonest] > 0 {
                weapon.bearer = self.models[commonest].as_bearer(&self.models);
            }
        }
        card
    }

    /// Whether a keyword was only some models', and none of those is left.
    fn is_gone_with_its_models(&self, keyword: &str) -> bool {
        let has_it = |row: &&ModelRow| row.keywords.split(',').any(|own| names::same(own, keyword));
        let left = self.models.iter().filter(has_it).map(ModelRow::models_left);
        left.max() == Some(0)
    }

    /// What is left of a weapon that names no bearer. The commonest models have it, and others any further copies.
    fn usual_left(&self, weapon: &WeaponRow, commonest: usize) -> u32 {
        let row = &self.models[commonest];
        let (usual, usual_left) = (u32::from(row.count), u32::from(row.models_left()));
        let all_left: u32 = (self.models.iter().map(|row| u32::from(row.models_left()))).sum();
        let count = u32::from(weapon.count);
        let theirs = count.min(count.div_ceil(self.size()) * usual);
        share(theirs, usual_left, usual)
            + share(count - theirs, all_left - usual_left, self.size() - usual)
    }
}
