//! A battle spell: who may cast it, what it costs and what it does.

use super::armoury::ArmouryBuilder;
use super::effect_keys::EffectKeys;
use super::magic::{Paths, School};
use super::scaled::Level;
use super::spell_effect::{Bolts, MOST_EFFECTS, SpellEffect};
use super::troop::Troop;
use super::working::Shapes;
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use wargauge_kernel::morale::full::field::Casting;
use wargauge_kernel::morale::full::{Cost, Mage, Path, Rules, Source};

/// The casting times that a spell may have, in percent of a round.
pub(super) const CASTING_TIMES: RangeInclusive<u16> = 10..=Casting::MAX_TIME;

/// A spell that is cast in battle. One shape serves the built-in list, imports and saved files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct SpellCard {
    /// Its name.
    pub name: String,
    /// Its number in the spell table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    /// Its school.
    #[serde(default)]
    pub school: School,
    /// The level of that school at which it is researched.
    #[serde(default)]
    pub research: u8,
    /// The path that scales it.
    #[schemars(with = "Choice<Path>")]
    pub path: Path,
    /// The level that it needs in that path.
    pub level: u8,
    /// The level that it needs in a second path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also_needs: Paths,
    /// Its listed fatigue, without the 100 for each gem.
    #[serde(default)]
    pub fatigue: u16,
    /// The gems that it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gems: u8,
    /// How many squares it reaches, if there is a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Option<u16>,
    /// More range for each level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range_per_level: u16,
    /// Whether it never scatters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub never_misses: bool,
    /// What it adds to its caster's precision, if it can scatter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub precision: i8,
    /// Its casting time in percent of a round, if that is not what its school and its gems give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub casting_time: Option<u16>,
    /// The only nations that have it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nations: Vec<String>,
    /// The nations that are denied it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_for: Vec<String>,
    /// What else its caster needs, in words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Option<String>,
    /// Whether a mage casts it only if his script has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_scripted: bool,
    /// The level from which a mage no longer chooses it for himself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen_below: Option<u8>,
    /// What it does. With none, it is not simulated.
    #[serde(default)]
    #[schemars(with = "Vec<EffectKeys>")]
    pub effects: Vec<SpellEffect>,
    /// The units that its effects name by id. One that is not here comes from the tables, or the built-in units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<Troop>,
    /// What it does that is not simulated, in words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Vec<String>,
}

impl SpellCard {
    /// The levels that it needs.
    pub fn needs(&self) -> Paths {
        let mut paths = self.also_needs;
        paths.set(self.path, self.level.max(paths.of(self.path)));
        paths
    }

    /// Its paths and its school, as players write them: `F3, Evocation 5`.
    pub fn requirements(&self) -> String {
        let first = format!("{}{}", Paths::letter(self.path), self.level);
        let paths = format!("{first} {}", self.also_needs.short());
        format!(
            "{}, {} {}",
            paths.trim(),
            self.school.title(),
            self.research
        )
    }

    /// Whether a mage with no script, and with this level in its path, may choose it.
    pub fn is_chosen_at(&self, level: u8) -> bool {
        !self.only_scripted && self.chosen_below.is_none_or(|limit| level < limit)
    }

    /// Whether any of it is simulated.
    pub fn is_simulated(&self) -> bool {
        !self.effects.is_empty()
    }

    /// What is not simulated of it, in a sentence.
    pub fn caveat(&self) -> Option<String> {
        let what = names::listed(&self.left_out);
        match (self.is_simulated(), what.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("{} is simulated without {what}.", self.name)),
            (false, true) => Some(format!("{} is not simulated.", self.name)),
            (false, false) => Some(format!("{} is not simulated: it is {what}.", self.name)),
        }
    }

    /// Whether every word of a search is its id, a path such as `fire` or `F3`, its school, or part of its name.
    pub fn is_found_by(&self, wanted: &str) -> bool {
        let name = names::fold(&self.name);
        let needs = self.needs();
        let has_path = |word: &str| {
            Path::ALL.iter().any(|&path| {
                let short = format!("{}{}", Paths::letter(path), needs.of(path));
                needs.of(path) > 0
                    && (names::same(word, &short) || names::same(word, Paths::title(path)))
            })
        };
        wanted.split_whitespace().map(names::fold).all(|word| {
            name.contains(&word)
                || has_path(&word)
                || word.len() > 2 && names::fold(self.school.title()).starts_with(&word)
                || self.id.is_some_and(|id| id.to_string() == word)
        })
    }

    /// Whether it reaches this far for a caster of this level.
    pub(super) fn reaches(&self, distance: u16, level: u8) -> bool {
        let more = self.range_per_level.saturating_mul(level.into());
        self.range
            .is_none_or(|range| range.saturating_add(more) >= distance)
    }

    /// Whether it stays in force once it is cast.
    pub fn is_enchantment(&self) -> bool {
        self.effects.iter().any(SpellEffect::is_enchantment)
    }

    pub(super) fn cost(&self) -> Cost {
        let mut cost = Cost::new(self.path, self.level, self.fatigue).with_gems(self.gems);
        if let Some(&path) = Path::ALL.iter().find(|&&path| self.also_needs.of(path) > 0) {
            cost = cost.with_second_path(path, self.also_needs.of(path));
        }
        if self.is_enchantment() {
            cost.cast_once()
        } else {
            cost
        }
    }

    pub(super) fn check(&self) -> Outcome<()> {
        within(
            "casting_time",
            self.casting_time.unwrap_or(100),
            CASTING_TIMES,
        )?;
        counted("effects", &self.effects, 0..=MOST_EFFECTS)?;
        let second_paths: Vec<_> = Path::ALL
            .iter()
            .filter(|&&path| self.also_needs.of(path) > 0)
            .collect();
        counted("also_needs", &second_paths, 0..=1)?;
        counted("units", &self.units, 0..=MOST_EFFECTS)?;
        each("units", &self.units, |unit| match unit.id {
            Some(_) => unit.check(1),
            None => Err(Problem::new("needs an \"id\", by which an effect names it")),
        })?;
        Ok(())
    }

    /// Its unit with this id.
    pub(super) fn unit(&self, id: u32) -> Option<&Troop> {
        self.units.iter().find(|unit| unit.id == Some(id))
    }

    /// The spell with all its units whole, so that it needs no table. `find` gives the unit of an id, or says why it cannot.
    pub(super) fn filled_by<'a>(&self, find: &impl Fn(u32) -> Outcome<&'a Troop>) -> Outcome<Self> {
        let mut whole = self.clone();
        whole.units = each("units", &self.units, |unit| unit.filled_by(find))?;
        each("effects", &self.effects, |effect| {
            for (arrival, id) in effect.units() {
                if whole.unit(id).is_none() {
                    let unit = find(id).map_err(|problem| problem.inside(arrival.key()))?;
                    whole.units.push(unit.clone());
                }
            }
            Ok(())
        })?;
        Ok(whole)
    }

    pub(super) fn level_of(&self, own: u8) -> Level {
        Level {
            own,
            spare: own.saturating_sub(self.level),
        }
    }

    /// The spell as this mage casts it on a field, with its sources as its parts.
    pub fn casting<'a>(&self, mage: &Mage, parts: &'a [Source]) -> Casting<'a> {
        let cost = self.cost();
        let mut casting = Casting::new(cost, parts);
        casting = match (self.casting_time, self.school) {
            (Some(time), _) => casting.with_time(time),
            (None, School::Evocation) => casting.of_evocation(),
            (None, School::Blood) if self.gems > 0 => casting.of_blood(),
            (None, _) => casting,
        };
        if let Some(range) = self.range {
            let more = self
                .range_per_level
                .saturating_mul(mage.level(&cost).into());
            casting = casting.with_range(range.saturating_add(more).try_into().unwrap_or(u8::MAX));
        }
        let precision = if self.never_misses {
            Casting::NEVER_MISSES
        } else {
            self.precision
        };
        casting.with_precision(precision)
    }

    /// Whether it does anything that only a field can play.
    pub fn needs_field(&self) -> bool {
        self.effects.iter().any(SpellEffect::needs_field)
    }

    /// Its parts as this mage casts it on a field, whose armoury gains any units that it brings.
    pub fn parts(&self, mage: &Mage, armoury: &mut ArmouryBuilder) -> Outcome<Vec<Source>> {
        let rules = armoury.rules();
        let mut parts = self.lowered(rules, mage, &mut |id| {
            let unknown = || Problem::new(format!("unit {id} is not among the spell's units"));
            armoury.add_shape(self.unit(id).ok_or_else(unknown)?)
        })?;
        // A field sets the later parts off for each bolt of the first, so those that repeat its bolts have one.
        let first = self.effects.first().filter(|first| !first.is_enchantment());
        let bolts = first.map_or(Bolts::default(), |first| first.bolts);
        for (part, effect) in parts.iter_mut().zip(&self.effects).skip(1) {
            if effect.bolts == bolts {
                *part = part.with_bolts(1);
            }
        }
        Ok(parts)
    }

    /// A source for each effect, as this mage casts it. They act in every round, and are not yet aimed.
    ///
    /// They name no real shapes, so a field takes [`parts`](Self::parts) instead.
    pub(super) fn sources(&self, rules: Rules, mage: &Mage) -> Outcome<Vec<Source>> {
        self.lowered(rules, mage, &mut |_| Ok(0))
    }

    fn lowered(&self, rules: Rules, mage: &Mage, shapes: &mut Shapes<'_>) -> Outcome<Vec<Source>> {
        let cost = self.cost();
        let level = self.level_of(mage.level(&cost));
        each("effects", &self.effects, |effect| {
            let mut source = effect.source(rules, level, shapes)?.of_path(self.path);
            if source.penetration().is_some() {
                let base = effect.penetration.unwrap_or(Source::USUAL_PENETRATION);
                source = source.with_penetration(mage.penetration(&cost, base));
            }
            Ok(source)
        })
    }
}

/// Some well-known spells of Dominions 6, for use without its tables.
pub fn built_in_spells() -> &'static [SpellCard] {
    #[derive(Deserialize)]
    struct File {
        spells: Vec<SpellCard>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../data/spells.toml"))
            .expect("a test reads the built-in spells")
    });
    &FILE.spells
}
