//! Reads weapon abilities as datasheets print them.

use super::keywords::{KeywordTest, is_letter, same_words, strip_words};
use super::{Ability, Adjust, Change, Effect};
use crate::{Cause, Error};

const PLAIN_NAMES: [(&str, Ability); 20] = [
    ("Assault", Ability::Assault),
    ("Blast", Ability::Blast(1)),
    ("Cleave", Ability::Cleave(1)),
    ("Close-quarters", Ability::CloseQuarters),
    ("Conversion", Ability::Conversion),
    ("Devastating Wounds", Ability::DevastatingWounds),
    ("Extra Attacks", Ability::ExtraAttacks),
    ("Hazardous", Ability::Hazardous),
    ("Heavy", Ability::Heavy),
    ("Ignores Cover", Ability::IgnoresCover),
    ("Indirect Fire", Ability::IndirectFire),
    ("Lance", Ability::Lance),
    ("Lethal Hits", Ability::LethalHits),
    ("One Shot", Ability::OneShot),
    ("Overcharge", Ability::Overcharge),
    ("Pistol", Ability::CloseQuarters),
    ("Precision", Ability::Precision),
    ("Psychic", Ability::Psychic),
    ("Torrent", Ability::Torrent),
    ("Twin-linked", Ability::TwinLinked),
];

impl Ability {
    /// One printed example of each ability, for menus and for suggesting a spelling.
    pub fn examples() -> impl Iterator<Item = &'static str> {
        [
            "Anti-Infantry 4+",
            "Anti-Vehicle 4+",
            "Hunter: Vehicle",
            "Melta 2",
            "Rapid Fire 1",
            "Sustained Hits 1",
        ]
        .into_iter()
        .chain(PLAIN_NAMES.map(|(name, _)| name))
    }

    fn read(name: &str) -> Option<Self> {
        let is_blank = |rest: &str| rest.trim_matches([' ', '\u{a0}', '*', '.', ']']).is_empty();
        for &(words, ability) in &PLAIN_NAMES {
            if strip_words(name, words).is_some_and(is_blank) {
                return Some(ability);
            }
        }
        if let Some(amount) = strip_words(name, "Melta") {
            amount.parse().ok().map(Self::Melta)
        } else if let Some(amount) = strip_words(name, "Rapid Fire") {
            amount.parse().ok().map(Self::RapidFire)
        } else if let Some(amount) = strip_words(name, "Sustained Hits") {
            amount.parse().ok().map(Self::SustainedHits)
        } else if let Some(number) = strip_words(name, "Blast") {
            number.trim().parse().ok().map(Self::Blast)
        } else if let Some(number) = strip_words(name, "Cleave") {
            number.trim().parse().ok().map(Self::Cleave)
        } else {
            None
        }
    }
}

impl<'a> Effect<'a> {
    /// Reads one weapon ability as a datasheet prints it, in any letter case: `Twin Linked`,
    /// `ANTI-INFANTRY 4+`, `Sustained Hits D3` or `Lethal Hits: non-MONSTER/VEHICLE`.
    ///
    /// # Errors
    /// If the ability is not one that the kernel simulates.
    pub fn from_ability(printed: &'a str) -> Result<Self, Error> {
        match read_effect(printed.trim().trim_matches(['[', ']'])) {
            Some(effect) if are_keywords(effect.against.printed) => {
                effect.check()?;
                Ok(effect)
            }
            _ => Err(Cause::UnknownAbility.error()),
        }
    }
}

fn read_effect(printed: &str) -> Option<Effect<'_>> {
    if let Some(rest) = strip_words(printed, "Anti") {
        return read_anti(rest);
    }
    let (name, keywords) = printed.split_once([':']).unwrap_or((printed, ""));
    let keywords = keywords.trim();
    if same_words(name, "Hunter") && !keywords.is_empty() {
        let all_others = KeywordTest {
            printed: keywords,
            inverted: true,
        };
        return Some(Effect {
            against: all_others,
            ..Effect::new(Change::CannotAttack)
        });
    }
    if same_words(name, "Psychic Assassin") {
        return Some(Effect::new(Change::Attacks(Adjust::Set(6))).against("Psyker"));
    }
    let ability = Ability::read(name)?;
    Some(Effect::new(Change::Gain(ability)).against(keywords))
}

/// Whatever has a number in it is no keyword, but a slip that would switch the ability off.
fn are_keywords(text: &str) -> bool {
    !text
        .bytes()
        .any(|byte| byte.is_ascii_digit() || b"+;,:".contains(&byte))
}

/// Reads what follows `Anti`, such as `-Infantry 4+`.
fn read_anti(rest: &str) -> Option<Effect<'_>> {
    let rest = rest.trim_end().trim_end_matches(['+']).trim_end();
    let keywords = rest.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let face = rest.get(keywords.len()..)?.parse().ok()?;
    let keywords = keywords.trim_matches(|character| !is_letter(character));
    if keywords.is_empty() {
        return None;
    }
    Some(Effect::new(Change::Gain(Ability::Anti(face))).against(keywords))
}
