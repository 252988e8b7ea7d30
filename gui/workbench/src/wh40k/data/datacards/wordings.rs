//! The wordings of Game Datacards, for the rules that another file only names or points to.

use super::format::ArmyFile;
use crate::base::names;
use crate::wh40k::data::datasheet::{Pick, only_points};
use std::borrow::Cow;
use std::collections::HashMap;

/// The wordings of one edition.
#[derive(Default)]
pub(crate) struct Wordings {
    /// By the rule's name.
    army_rules: HashMap<String, String>,
    /// By the datasheet's name and the ability's.
    abilities: HashMap<[String; 2], String>,
}

impl Wordings {
    pub(crate) fn of<'f>(files: impl Iterator<Item = &'f ArmyFile>, edition: u8) -> Self {
        let mut all = Self::default();
        for file in files.filter(|file| file.edition() == edition) {
            for card in &file.rules.army {
                // A chapter's file may only point to its parent's.
                let wording = card.wording();
                if !only_points(&wording) {
                    all.army_rules.entry(key(&card.name)).or_insert(wording);
                }
            }
            for sheet in &file.datasheets {
                let own = &sheet.abilities;
                let options = own.primarch.iter().flat_map(|group| &group.abilities);
                let plain = [&own.other, &own.special, &own.wargear].into_iter();
                for ability in plain.flatten().chain(options) {
                    let known = (all.abilities).entry([key(&sheet.name), key(&ability.name)]);
                    known.or_insert_with(|| ability.description.to_string());
                }
            }
        }
        all
    }

    /// Gives a datasheet's rules and abilities their wording, where they have none of their own.
    pub(crate) fn fill_in<'a>(&'a self, root: &mut Pick<'a>) {
        if !self.army_rules.is_empty() || !self.abilities.is_empty() {
            self.fill_in_under(&root.name.clone(), root);
        }
    }

    fn fill_in_under<'a>(&'a self, datasheet: &str, pick: &mut Pick<'a>) {
        for name in &pick.rules {
            let mut worded = pick.rule_texts.iter();
            if worded.any(|(own, text)| own == name && !only_points(text)) {
                continue;
            }
            if let Some(text) = self.army_rules.get(&key(name)) {
                pick.rule_texts.retain(|(own, _)| own != name);
                pick.rule_texts.push((name.clone(), text));
            }
        }
        for profile in &mut pick.profiles {
            if profile.is_ability()
                && only_points(profile.wording())
                && let Some(text) = self.abilities.get(&[key(datasheet), key(&profile.name)])
            {
                profile.stats = vec![("Description", "", Cow::Borrowed(text.as_str()))];
            }
        }
        for child in &mut pick.children {
            self.fill_in_under(datasheet, child);
        }
    }
}

fn key(name: &str) -> String {
    names::singular(names::untagged(name))
}
