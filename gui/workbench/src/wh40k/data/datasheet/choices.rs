//! Abilities of which a unit has only those that it chooses, as a primarch does each round.

use super::pick::Profile;
use crate::base::names;
use crate::wh40k::units::{Menu, Rule, Status, UnitCard};
use crate::wh40k::wording::readable;

/// The types of profile that are no option of another rule.
const PLAIN_KINDS: [&str; 4] = ["", "Abilities", "Transport", "Wargear Abilities"];

/// Those of a unit's abilities that let it choose among the others.
pub(super) struct Choosers(Vec<Chooser>);

struct Chooser {
    /// Its name and its text, as [`names::singular`] spells them. One of them names the section.
    words: String,
    menu: Menu,
}

impl Choosers {
    pub(super) fn among<'p>(abilities: impl Iterator<Item = &'p Profile<'p>>) -> Self {
        Self(abilities.filter_map(Chooser::read).collect())
    }

    /// Whether an ability counts only once it is chosen.
    pub(super) fn is_an_option(&self, ability: &Profile<'_>) -> bool {
        has_own_kind(ability) || self.menu_of(ability).is_some()
    }

    /// What an ability is chosen from. Catalogues tie it to its chooser by the type of its profile,
    /// by a group around it, or by the start of its name.
    pub(super) fn menu_of(&self, ability: &Profile<'_>) -> Option<&Menu> {
        let others = || (self.0.iter()).filter(|own| own.menu.name != ability.name.trim());
        let prefix = ability
            .name
            .split_once(" - ")
            .map_or("", |(start, _)| start);
        let kind = Some(ability.kind).filter(|_| has_own_kind(ability));
        let sections = [kind.unwrap_or_default(), ability.group, prefix].map(names::singular);
        let names_its_section = |chooser: &&Chooser| {
            let mut sections = sections.iter();
            sections.any(|section| !section.is_empty() && chooser.words.contains(section))
        };
        let chooser = (others().find(names_its_section)).or_else(|| kind.and(others().next()));
        chooser.map(|chooser| &chooser.menu)
    }

    /// A roster lists a group's abilities among the others, and then nothing shows which are options.
    pub(super) fn doubt_those_without_options(&self, rules: &mut [Rule]) {
        for chooser in &self.0 {
            let is_it = |rule: &Rule| names::same(&rule.name, &chooser.menu.name);
            // The options may all stand in one other ability, which is named after their section.
            let has_options = rules.iter().any(|rule| {
                rule.menu.as_ref() == Some(&chooser.menu)
                    || !is_it(rule) && chooser.words.contains(&names::singular(&rule.name))
            });
            let only_chooses =
                |rule: &Rule| rule.status == Status::NoDice && !rule.text.contains('\n');
            if let Some(rule) = rules.iter_mut().find(|rule| is_it(rule))
                && only_chooses(rule)
                && rule.text.contains("section")
                && !has_options
            {
                let doubt =
                    "The data does not say which abilities it chooses from, so all of them count.";
                rule.set_unread(doubt.to_owned());
            }
        }
    }
}

/// Gives a roster's unit the menus that its `datasheet` has.
pub(crate) fn take_menus(unit: &mut UnitCard, datasheet: &UnitCard) {
    let menus = || datasheet.rules.iter().filter_map(|own| own.menu.as_ref());
    for rule in &mut unit.rules {
        let Some(own) = datasheet.rules.iter().find(|own| own.name == rule.name) else {
            continue;
        };
        if own.menu.is_some() {
            rule.put_on_a_switch();
            rule.menu.clone_from(&own.menu);
        } else if menus().any(|menu| names::same(&menu.name, &rule.name)) {
            rule.read_as(own);
        }
    }
}

impl Chooser {
    /// Reads `select up to two of the abilities in the X section`, and `select one X ability`.
    fn read(ability: &Profile<'_>) -> Option<Self> {
        // Every ability is asked, and nearly none has this word.
        if !ability.wording().contains("select") {
            return None;
        }
        let text = readable(ability.wording());
        let gives_them = ["has that ability", "has those abilities"];
        if !gives_them.iter().any(|words| text.contains(words)) {
            return None;
        }
        let what = text.split_once("select ")?.1.trim_start_matches("up to ");
        let mut numbers = ["one ", "two ", "three "].into_iter();
        let picks = numbers.position(|number| what.starts_with(number))? + 1;
        Some(Self {
            words: names::singular(&format!("{} {text}", names::untagged(&ability.name))),
            menu: Menu {
                name: ability.name.trim().to_owned(),
                picks: picks as u8,
            },
        })
    }
}

fn has_own_kind(ability: &Profile<'_>) -> bool {
    !(PLAIN_KINDS.iter()).any(|kind| names::same(kind, ability.kind))
}
