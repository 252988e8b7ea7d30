//! Weapon abilities, and reading them as they are printed.

use super::keywords::{KeywordTest, strip_words};
use super::{Adjust, Change, Effect};
use crate::dice::Amount;
use crate::{Cause, Error};

/// A weapon ability. Two copies never stack: the better one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

const PLAIN: [(&str, Ability); 20] = [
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
        .chain(PLAIN.map(|(name, _)| name))
    }

    fn read(name: &str) -> Option<Self> {
        let is_blank = |rest: &str| rest.trim_matches([' ', '\u{a0}', '*', '.', ']']).is_empty();
        if let Some(&(_, plain)) = PLAIN
            .iter()
            .find(|(words, _)| strip_words(name, words).is_some_and(is_blank))
        {
            return Some(plain);
        }
        let amount = |words: &str| strip_words(name, words)?.parse::<Amount>().ok();
        let number = |words: &str| strip_words(name, words)?.trim().parse::<u8>().ok();
        (amount("Melta").map(Self::Melta))
            .or_else(|| amount("Rapid Fire").map(Self::RapidFire))
            .or_else(|| amount("Sustained Hits").map(Self::SustainedHits))
            .or_else(|| number("Blast").map(Self::Blast))
            .or_else(|| number("Cleave").map(Self::Cleave))
    }
}

impl<'a> Effect<'a> {
    /// Reads one weapon ability as a datasheet prints it, in any letter case: `Twin Linked`,
    /// `ANTI-INFANTRY 4+`, `Sustained Hits D3` or `Lethal Hits: non-MONSTER/VEHICLE`.
    ///
    /// # Errors
    /// If the ability is not one that the kernel simulates.
    pub fn from_ability(printed: &'a str) -> Result<Self, Error> {
        let printed = printed.trim().trim_matches(['[', ']']);
        let (name, keywords) = printed
            .split_once([':'])
            .map_or((printed, ""), |(name, keywords)| (name, keywords.trim()));
        let is = |words: &str| super::keywords::same_words(name, words);
        let effect = if let Some(rest) = strip_words(printed, "Anti") {
            anti(rest)
        } else if is("Hunter") && !keywords.is_empty() {
            Some(Self {
                against: KeywordTest {
                    printed: keywords,
                    inverted: true,
                },
                ..Self::new(Change::CannotAttack)
            })
        } else if is("Psychic Assassin") {
            Some(Self::new(Change::Attacks(Adjust::Set(6))).against("Psyker"))
        } else {
            Ability::read(name).map(|ability| Self::new(Change::Gain(ability)).against(keywords))
        };
        // Whatever has a figure in it is no keyword, but a slip that would switch the ability off.
        let is_keyword = |effect: &Self| {
            !effect
                .against
                .printed
                .bytes()
                .any(|byte| byte.is_ascii_digit() || b"+;,:".contains(&byte))
        };
        let effect = effect
            .filter(is_keyword)
            .ok_or(Cause::UnknownAbility.error())?;
        effect.check().map(|()| effect)
    }
}

fn anti(rest: &str) -> Option<Effect<'_>> {
    let rest = rest.trim_end().trim_end_matches(['+']).trim_end();
    let keywords = rest.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let face = rest.get(keywords.len()..)?.parse().ok()?;
    let keywords = keywords.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
    (!keywords.is_empty()).then(|| Effect::new(Change::Gain(Ability::Anti(face))).against(keywords))
}
