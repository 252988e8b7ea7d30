//! A unit's figures. One shape serves scenarios, imports and saved armies, so a unit pastes anywhere.

use super::EffectSpec;
use crate::base::names;
use crate::question::is_default;
use crate::question::schema::{Choice, NumberOrText};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use wargauge_kernel::attack::Reroll;

/// Like weapons, which attack as one batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct WeaponRow {
    /// The profile's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// How many there are.
    pub count: u16,
    /// Attacks each: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub attacks: String,
    /// BS or WS. With none it hits automatically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<u8>,
    /// Strength: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub strength: String,
    /// Armour Penetration, 0 or negative.
    pub ap: i8,
    /// Damage: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub damage: String,
    /// Range in inches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Option<u16>,
    /// Whether it is a melee weapon.
    #[serde(default)]
    pub melee: bool,
    /// Its abilities, as printed.
    #[serde(default)]
    pub abilities: Vec<String>,
    /// The weapon of which this is one mode. Rows that share it are alternatives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode_of: String,
    /// Whether each hit is `damage` mortal wounds, with no wound roll or save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mortal: bool,
    /// Added to hit rolls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_modifier: i8,
    /// Added to wound rolls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wound_modifier: i8,
    /// The face from which hits are critical.
    #[serde(default, skip_serializing_if = "is_default")]
    pub critical_hit: Option<u8>,
    /// Which hit rolls are re-rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Reroll>>")]
    pub reroll_hits: Option<Reroll>,
    /// Which wound rolls are re-rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Reroll>>")]
    pub reroll_wounds: Option<Reroll>,
    /// Effects on this weapon alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
}

fn number_or_dice<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match text.parse::<u16>() {
        Ok(number) if number.to_string() == text => serializer.serialize_u16(number),
        _ => serializer.serialize_str(text),
    }
}

impl WeaponRow {
    /// A plain gun, to start editing from.
    pub fn starter() -> Self {
        let [attacks, strength, damage] = ["2", "4", "1"].map(str::to_owned);
        Self {
            name: "New weapon".to_owned(),
            count: 1,
            attacks,
            skill: Some(3),
            strength,
            damage,
            range: Some(24),
            ..Self::default()
        }
    }

    /// Its name, or its place in the list if it has none.
    pub fn title(&self, index: usize) -> String {
        if self.name.is_empty() {
            format!("Weapon {}", index + 1)
        } else {
            self.name.clone()
        }
    }
}

/// Like models in a unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct ModelRow {
    /// The model's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// How many there are.
    pub count: u16,
    /// Toughness.
    pub toughness: u8,
    /// The armour save; 7 is none.
    pub save: u8,
    /// Wounds each.
    pub wounds: u16,
    /// The invulnerable save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invulnerable: Option<u8>,
    /// Feel No Pain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub feel_no_pain: Option<u8>,
    /// Whether they are characters, who are hit last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: bool,
    /// Move in inches.
    #[serde(default, rename = "move", skip_serializing_if = "is_default")]
    pub movement: Option<u8>,
    /// Leadership.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leadership: Option<u8>,
    /// Objective Control.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective_control: Option<u8>,
}

impl ModelRow {
    /// A plain trooper, to start editing from.
    pub fn starter() -> Self {
        let (movement, leadership, objective_control) = (Some(6), Some(7), Some(1));
        Self {
            name: "New model".to_owned(),
            count: 1,
            toughness: 4,
            save: 3,
            wounds: 2,
            movement,
            leadership,
            objective_control,
            ..Self::default()
        }
    }
}

/// A size at which a unit can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Size {
    /// Its models.
    pub models: u32,
    /// Its price.
    pub points: u32,
}

/// An extra cost of a datasheet's later copies in one army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Surcharge {
    /// The first copy that pays it, counted from 1.
    pub from_copy: u32,
    /// The extra points.
    pub points: u32,
}

/// What an officer can order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Orders {
    /// Orders in each round.
    pub count: u8,
    /// The keywords of the units that can take them.
    pub to: Vec<String>,
    /// The only Orders that it can give, or nothing for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<String>,
}

/// A unit's welcome to the leaders of another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct LedAs {
    /// The other unit.
    pub unit: String,
    /// The keyword that such a leader needs.
    pub by: String,
}

/// A unit, perhaps with leaders attached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct UnitCard {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The id of its catalogue entry.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// The name of the catalogue that it came from.
    #[serde(skip_serializing_if = "is_default")]
    pub catalogue: String,
    /// Its price.
    pub points: u32,
    /// Its keywords.
    pub keywords: Vec<String>,
    /// Its faction keywords.
    #[serde(skip_serializing_if = "is_default")]
    pub faction: Vec<String>,
    /// The names of its rules and abilities.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<String>,
    /// The units that it can lead.
    #[serde(skip_serializing_if = "is_default")]
    pub leads: Vec<String>,
    /// The units whose leaders can lead it too.
    #[serde(skip_serializing_if = "is_default")]
    pub led_as: Vec<LedAs>,
    /// Taken off the damage of each attack on it.
    #[serde(skip_serializing_if = "is_default")]
    pub damage_reduction: u8,
    /// Whether the damage of attacks on it is halved.
    #[serde(skip_serializing_if = "is_default")]
    pub halve_damage: bool,
    /// The Orders that it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: Option<Orders>,
    /// Its sizes from the smallest, if it has several.
    #[serde(skip_serializing_if = "is_default")]
    pub sizes: Vec<Size>,
    /// What later copies cost on top.
    #[serde(skip_serializing_if = "is_default")]
    pub surcharges: Vec<Surcharge>,
    /// Its models, in the order in which they are given up.
    pub models: Vec<ModelRow>,
    /// Its weapons.
    pub weapons: Vec<WeaponRow>,
    /// Effects on its attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    /// Effects on attacks against it.
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<EffectSpec>,
}

impl UnitCard {
    /// Its name, or `fallback` if it has none.
    pub fn title<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.name.is_empty() {
            fallback
        } else {
            &self.name
        }
    }

    /// Its name without a tag such as `[Legends]`, and without its leaders.
    pub fn plain_name(&self) -> &str {
        self.name
            .split(['[', '+'])
            .next()
            .unwrap_or_default()
            .trim()
    }

    /// The number of its models.
    pub fn size(&self) -> u32 {
        self.models.iter().map(|row| u32::from(row.count)).sum()
    }

    /// Whether it has this keyword or faction keyword.
    pub fn is(&self, keyword: &str) -> bool {
        self.keywords
            .iter()
            .chain(&self.faction)
            .any(|own| names::same(own, keyword))
    }

    /// Whether it is no longer played in tournaments, or is a build-your-own character.
    pub fn is_legends(&self) -> bool {
        self.name.contains("[Legends]") || self.name.contains("[Crucible]")
    }

    /// Whether an ability of this name already shows in the unit's figures or effects.
    pub fn simulates(&self, ability: &str) -> bool {
        let folded = names::fold(ability);
        ["stealth", "leader", "support", "invulnerablesave"]
            .iter()
            .any(|known| folded == *known || known.len() > 9 && folded.starts_with(known))
            || folded.starts_with("feelnopain")
                && self.models.iter().any(|model| model.feel_no_pain.is_some())
            || self
                .effects
                .iter()
                .chain(&self.defences)
                .any(|effect| effect.name == ability)
    }

    /// The same unit with another number of models. Its largest row of models, and the weapons
    /// that most of the unit carries, make up the difference. Special weapons shrink with the unit.
    pub fn resized(&self, models: u32) -> Self {
        let (mut unit, before) = (self.clone(), self.size());
        let shrunk = |count: u16| {
            (u32::from(count) * models.clamp(1, before.max(1))).div_ceil(before.max(1))
        };
        let Some((largest, row)) = self
            .models
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, row)| row.count)
        else {
            return unit;
        };
        unit.models
            .iter_mut()
            .for_each(|row| row.count = shrunk(row.count) as u16);
        let others = unit.size() - shrunk(row.count);
        let (old, new) = (
            u32::from(row.count).max(1),
            models.saturating_sub(others).clamp(1, 1000),
        );
        unit.models[largest].count = new as u16;
        let is_common = |weapon: &WeaponRow| 2 * u32::from(weapon.count) > old;
        let kept = |weapon: &WeaponRow| shrunk(weapon.count);
        let given_up = |melee: bool| {
            let special = self
                .weapons
                .iter()
                .filter(|weapon| weapon.melee == melee && !is_common(weapon));
            let special = special.unique_by(|weapon| {
                if weapon.mode_of.is_empty() {
                    &weapon.name
                } else {
                    &weapon.mode_of
                }
            });
            special
                .map(|weapon| u32::from(weapon.count) - kept(weapon))
                .sum::<u32>()
        };
        for weapon in &mut unit.weapons {
            let count = u32::from(weapon.count);
            let after = match count / old {
                _ if !is_common(weapon) => kept(weapon),
                // The models that left with special weapons had none of these.
                0 => (count + new + given_up(weapon.melee))
                    .saturating_sub(old)
                    .min(new),
                each => (count + each * new).saturating_sub(each * old),
            };
            weapon.count = after.min(1000) as u16;
        }
        let price = self
            .sizes
            .iter()
            .find(|size| size.models >= models)
            .map(|size| size.points);
        unit.points = price.unwrap_or(
            (u64::from(self.points) * u64::from(unit.size()) / u64::from(before.max(1))) as u32,
        );
        unit
    }

    /// Whether it has a rule or ability of this name.
    pub fn has(&self, ability: &str) -> bool {
        self.abilities.iter().any(|own| names::same(own, ability))
    }
}
