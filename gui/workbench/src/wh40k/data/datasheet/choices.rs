//! Abilities of which a unit has only those that it chooses, as a primarch does each round.

use super::pick::Profile;
use crate::base::names;
use crate::wh40k::units::Menu;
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
