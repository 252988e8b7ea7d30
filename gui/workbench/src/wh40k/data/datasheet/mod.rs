//! Turns what was picked for a unit, in a catalogue or a roster, into its card.

pub(crate) mod weapon;
use super::tree::{Key, List, Node};
use crate::base::names;
use crate::wh40k::units::{ModelRow, UnitCard, WeaponRow};
use crate::wh40k::wording;
use itertools::Itertools;
use std::borrow::Cow;

/// A profile, with its modifiers applied.
#[derive(Clone, Debug)]
pub(crate) struct Profile<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) kind: &'a str,
    /// Each characteristic, and its text.
    pub(crate) stats: Vec<(&'a Node, Cow<'a, str>)>,
}

impl<'a> Profile<'a> {
    pub(crate) fn new(node: &'a Node) -> Self {
        let stats = node
            .all(List::Characteristics)
            .map(|stat| (stat, stat.get(Key::Text).into()))
            .collect();
        Self {
            name: node.name().into(),
            kind: node.get(Key::TypeName),
            stats,
        }
    }

    pub(crate) fn stat(&self, name: &str) -> &str {
        self.stats
            .iter()
            .find(|(stat, _)| stat.name().eq_ignore_ascii_case(name))
            .map_or("", |(_, text)| text.trim())
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.kind.eq_ignore_ascii_case("Unit")
    }

    pub(crate) fn is_weapon(&self) -> bool {
        ["Ranged Weapons", "Melee Weapons"]
            .iter()
            .any(|kind| self.kind.eq_ignore_ascii_case(kind))
    }

    fn is_ability(&self) -> bool {
        !self.is_unit() && !self.is_weapon()
    }

    pub(crate) fn text(&self) -> &str {
        self.stats.first().map_or("", |(_, text)| text.trim())
    }
}

/// Something selected, and everything selected under it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pick<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) is_model: bool,
    /// The number in the whole unit.
    pub(crate) count: u32,
    /// The cost of all of them, without their children.
    pub(crate) points: f64,
    pub(crate) profiles: Vec<Profile<'a>>,
    pub(crate) rules: Vec<Cow<'a, str>>,
    pub(crate) keywords: Vec<&'a str>,
    pub(crate) children: Vec<Pick<'a>>,
}

impl Pick<'_> {
    /// Itself and its descendants, going below a child only if `enters` accepts it.
    fn reach(&self, enters: fn(&Self) -> bool) -> Vec<&Self> {
        [self]
            .into_iter()
            .chain(
                self.children
                    .iter()
                    .filter(|child| enters(child))
                    .flat_map(|child| child.reach(enters)),
            )
            .collect()
    }

    pub(crate) fn everything(&self) -> Vec<&Self> {
        self.reach(|_| true)
    }

    /// Itself and its wargear, without the models under it.
    fn own(&self) -> Vec<&Self> {
        self.reach(|child| !child.is_model)
    }

    pub(crate) fn has_unit_profile(&self) -> bool {
        self.everything()
            .iter()
            .any(|pick| pick.profiles.iter().any(Profile::is_unit))
    }
}

/// The card of a unit, and a line for each thing in it that could not be read.
pub(crate) fn card(root: &Pick<'_>) -> (UnitCard, Vec<String>) {
    let (all, mut warnings) = (root.everything(), Vec::new());
    let mut unit = UnitCard {
        name: root.name.to_string(),
        points: all.iter().map(|pick| pick.points).sum::<f64>().round() as u32,
        ..UnitCard::default()
    };
    let bearers = || {
        all.iter()
            .enumerate()
            .filter(|(index, pick)| *index == 0 || pick.is_model)
            .map(|(_, pick)| pick)
    };

    let is_bookkeeping = |name: &&str| {
        matches!(*name, "" | "Configuration" | "Reference" | "Warlord")
            || name.starts_with("Allies:")
            || name.ends_with(" Weapon")
    };
    for keyword in bearers()
        .flat_map(|pick| pick.keywords.iter().copied())
        .filter(|name| !is_bookkeeping(name))
        .unique()
    {
        match keyword.strip_prefix("Faction:") {
            Some(faction) => unit.faction.push(faction.trim().to_owned()),
            None => unit.keywords.push(keyword.to_owned()),
        }
    }
    let abilities = || {
        all.iter()
            .flat_map(|pick| &pick.profiles)
            .filter(|profile| profile.is_ability())
    };
    // The rules linked from wargear are only a glossary of its weapon abilities.
    let rules = bearers().flat_map(|pick| &pick.rules).filter(|rule| {
        !names::same(rule, "Feel No Pain")
            && wargauge_kernel::attack::Effect::from_ability(rule).is_err()
    });
    unit.abilities = rules
        .chain(abilities().map(|profile| &profile.name))
        .map(|name| name.replace('\u{a0}', " ").trim().to_owned())
        .unique()
        .collect();
    abilities().for_each(|ability| wording::read_ability(ability, &mut unit));
    unit.defences = unit
        .defences
        .into_iter()
        .unique_by(|effect| effect.words())
        .collect();

    let mut models: Vec<&Pick<'_>> = all.iter().copied().filter(|pick| pick.is_model).collect();
    if models.is_empty() && !root.profiles.iter().any(Profile::is_unit) {
        // Models that the data has typed as upgrades still have their profiles.
        models.extend(
            all.iter()
                .filter(|pick| pick.profiles.iter().any(Profile::is_unit)),
        );
    }
    let lone = Pick {
        count: 1,
        ..Pick::default()
    };
    // A leader that is the root itself stands beside the models listed under it.
    let root_is_container =
        root.is_model && models.len() > 1 && !root.profiles.iter().any(Profile::is_unit);
    for model in models
        .iter()
        .copied()
        .skip(root_is_container.into())
        .chain(models.is_empty().then_some(&lone))
    {
        let has_named_character = models
            .iter()
            .any(|model| model.keywords.contains(&"Character"));
        let character =
            model.keywords.contains(&"Character") || unit.is("Character") && !has_named_character;
        match model_row(root, model, &mut unit) {
            Ok(row) => add_model(&mut unit.models, ModelRow { character, ..row }),
            Err(why) => warnings.push(why),
        }
    }
    for pick in &all {
        weapon::rows(pick, &mut warnings)
            .into_iter()
            .for_each(|row| add_weapon(&mut unit.weapons, row));
    }
    (unit, warnings)
}

pub(crate) fn add_weapon(rows: &mut Vec<WeaponRow>, row: WeaponRow) {
    let folded = |row: &WeaponRow| {
        row.abilities
            .iter()
            .map(|ability| names::fold(ability))
            .sorted()
            .collect::<Vec<_>>()
    };
    let stats = |row: &WeaponRow| (row.melee, row.range, row.skill, row.ap);
    let is_same = |other: &&mut WeaponRow| {
        stats(other) == stats(&row)
            && [&other.attacks, &other.strength, &other.damage]
                == [&row.attacks, &row.strength, &row.damage]
            && names::same(&other.name, &row.name)
            && folded(other) == folded(&row)
    };
    match rows.iter_mut().find(is_same) {
        Some(other) => other.count = other.count.saturating_add(row.count).min(1000),
        None => rows.push(row),
    }
}

pub(crate) fn add_model(rows: &mut Vec<ModelRow>, row: ModelRow) {
    match rows.iter_mut().find(|other| {
        ModelRow {
            count: row.count,
            ..(*other).clone()
        } == row
    }) {
        Some(other) => other.count = other.count.saturating_add(row.count).min(1000),
        None => rows.push(row),
    }
}

/// The whole number that a stat such as `6"`, `3+` or `20+"` starts with.
pub(crate) fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim()
        .split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// The stats of a Unit profile, for one model.
pub(crate) fn stats(profile: &Profile<'_>) -> Result<ModelRow, String> {
    let required = |name: &str, most: u16| {
        leading_number(profile.stat(name))
            .filter(|value| (1..=most).contains(value))
            .ok_or_else(|| format!("{} has no readable {name}", profile.name))
    };
    Ok(ModelRow {
        name: profile.name.to_string(),
        count: 1,
        toughness: required("T", 100)? as u8,
        save: leading_number(profile.stat("Sv")).unwrap_or(7).clamp(2, 7),
        wounds: required("W", 1000)?,
        invulnerable: leading_number(profile.stat("InSv")).filter(|needs| (2..=6).contains(needs)),
        movement: leading_number(profile.stat("M")),
        leadership: leading_number(profile.stat("Ld")),
        objective_control: Some(leading_number(profile.stat("OC")).unwrap_or(0)),
        ..ModelRow::default()
    })
}

/// A model's Unit profile is its own, else the unit's, else a sibling's; among several, the nearest in name.
fn model_row(root: &Pick<'_>, model: &Pick<'_>, unit: &mut UnitCard) -> Result<ModelRow, String> {
    let name = if model.name.is_empty() {
        &root.name
    } else {
        &model.name
    };
    let likeness = |profile: &&Profile<'_>| {
        (1000.0
            * strsim::jaro_winkler(
                &names::fold(&profile.name),
                &names::fold(wording::without_wargear(name)),
            )) as u32
    };
    let places = [model.own(), root.own(), root.everything()];
    let nearest = places.iter().find_map(|picks| {
        picks
            .iter()
            .flat_map(|pick| &pick.profiles)
            .filter(|profile| profile.is_unit())
            .rev()
            .max_by_key(likeness)
    });
    let profile = nearest.ok_or_else(|| format!("{name} has no model profile"))?;
    let mut row = ModelRow {
        name: name.to_string(),
        count: model.count.clamp(1, 1000) as u16,
        ..stats(profile)?
    };

    let sources = || places[0].iter().chain(&places[1]);
    let abilities = || {
        sources()
            .flat_map(|pick| &pick.profiles)
            .filter(|profile| profile.is_ability())
    };
    let bearer_rules = [model, root]
        .into_iter()
        .flat_map(|pick| &pick.rules)
        .map(|rule| (rule.as_ref(), ""));
    row.feel_no_pain = bearer_rules
        .chain(abilities().map(|ability| (ability.name.as_ref(), ability.text())))
        .filter_map(|(name, text)| wording::feel_no_pain(name, text))
        .min();

    let others: Vec<&str> = places[2]
        .iter()
        .flat_map(|pick| &pick.profiles)
        .filter(|other| other.is_unit() && other.name != profile.name)
        .map(|other| other.name.as_ref())
        .collect();
    let printed = profile.stat("InSv");
    let saves: Vec<_> = abilities()
        .filter_map(|ability| wording::invulnerable(ability, &profile.name, &others))
        .collect();
    let footnote = || {
        saves
            .iter()
            .find_map(|save| save.1)
            .filter(|_| printed.contains('*'))
            .or(wording::limit(printed))
    };
    let stated = row.invulnerable.map(|needs| (needs, footnote()));
    row.invulnerable = None;
    for (needs, limit) in stated.into_iter().chain(
        saves
            .iter()
            .copied()
            .filter(|save| stated.is_none_or(|stated| save.0 < stated.0)),
    ) {
        match limit {
            Some(limit) => wording::add_limited_save(unit, needs, limit),
            None => {
                row.invulnerable = Some(row.invulnerable.map_or(needs, |other| other.min(needs)))
            }
        }
    }
    Ok(row)
}
