//! Weapon abilities, and reading them as they are printed.

use super::effect::check_face;
use super::keywords::{KeywordTest, is_letter, same_words, strip_words};
use super::{Adjust, Change, Effect};
use crate::dice::Amount;
use crate::{Cause, Error};

/// A weapon ability. Two copies never stack: the better one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ability {
    /// Wounds are critical from this face. The effect's keyword says against whom.
    Anti(u8),
    /// Fires after advancing.
    Assault,
    /// This many more attacks for every five models in the target.
    Blast(u8),
    /// Like Blast, in melee, if the attacks are not split. 11th edition only.
    Cleave(u8),
    /// Fires while engaged. Also printed as Pistol.
    CloseQuarters,
    /// At long range, a 4+ that hits is critical.
    Conversion,
    /// Critical wounds allow no save.
    DevastatingWounds,
    /// Used besides the model's other melee weapon.
    ExtraAttacks,
    /// May harm its own unit.
    Hazardous,
    /// +1 to hit when stationary.
    Heavy,
    /// The target has no cover.
    IgnoresCover,
    /// Fires at an unseen target.
    IndirectFire,
    /// +1 to wound after charging.
    Lance,
    /// Critical hits wound without a roll.
    LethalHits,
    /// More damage within half range.
    Melta(Amount),
    /// Fires once in a battle.
    OneShot,
    /// -2 to the hazard roll.
    Overcharge,
    /// Strikes a character first.
    Precision,
    /// A psychic attack. In 11th edition it ignores penalties to hit.
    Psychic,
    /// More attacks within half range.
    RapidFire(Amount),
    /// Critical hits score this many more.
    SustainedHits(Amount),
    /// Hits without a roll.
    Torrent,
    /// Re-rolls failed wounds.
    TwinLinked,
}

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

    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Anti(face) => check_face(face),
            Self::SustainedHits(extra) => extra.check("Sustained Hits", 12),
            Self::Melta(extra) | Self::RapidFire(extra) => extra.check("an ability's number", 100),
            Self::Assault
            | Self::Blast(_)
            | Self::Cleave(_)
            | Self::CloseQuarters
            | Self::Conversion
            | Self::DevastatingWounds
            | Self::ExtraAttacks
            | Self::Hazardous
            | Self::Heavy
            | Self::IgnoresCover
            | Self::IndirectFire
            | Self::Lance
            | Self::LethalHits
            | Self::OneShot
            | Self::Overcharge
            | Self::Precision
            | Self::Psychic
            | Self::Torrent
            | Self::TwinLinked => Ok(()),
        }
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
