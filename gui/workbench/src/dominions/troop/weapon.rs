//! A weapon, as files have it.

use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem};
use crate::dominions::effect_keys::EffectKeys;
use crate::dominions::spell_effect::{Area, MOST_EFFECTS, SpellEffect};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::field::{Quality, Range, Strength, Weapon};
use wargauge_kernel::morale::full::{Rules, Source};

/// A melee weapon, or a missile weapon if it has a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields, rename = "DominionsWeapon")]
pub struct WeaponSpec {
    /// Its name.
    pub name: String,
    /// Its damage, before strength.
    pub damage: i16,
    /// What it adds to attack, or a missile weapon to precision.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i8,
    /// What it adds to defence.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i8,
    /// Its length, for repelling and for reach.
    #[serde(skip_serializing_if = "is_default")]
    pub length: u8,
    /// Its blows or missiles in one attack.
    #[serde(skip_serializing_if = "is_one")]
    pub blows: u8,
    /// The rounds that one shot takes.
    #[serde(skip_serializing_if = "is_one")]
    pub reload: u8,
    /// How often it can be used in a battle, if there is a limit.
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: Option<u8>,
    /// The fatigue of each use, as of a breath.
    #[serde(skip_serializing_if = "is_default")]
    pub fatigue: u8,
    /// How many squares it shoots.
    #[serde(skip_serializing_if = "is_default")]
    pub range: u8,
    /// For a thrown weapon, in place of `range`: it goes as far as strength divided by this.
    #[serde(skip_serializing_if = "is_default")]
    pub thrown: u8,
    /// How much of its wielder's strength it adds.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Choice<Strength>")]
    pub strength: Strength,
    /// Whether it is magical.
    #[serde(skip_serializing_if = "is_default")]
    pub magic: bool,
    /// Whether it takes both hands.
    #[serde(skip_serializing_if = "is_default")]
    pub two_handed: bool,
    /// Whether it takes no hand, as a bite does. No item replaces it.
    #[serde(skip_serializing_if = "is_default")]
    pub intrinsic: bool,
    /// Whether its first hit gains from the charge.
    #[serde(skip_serializing_if = "is_default")]
    pub charge: bool,
    /// Whether that gain may be as high as its wielder's strength, and not only half.
    #[serde(skip_serializing_if = "is_default")]
    pub heavy: bool,
    /// Whether it cannot repel.
    #[serde(skip_serializing_if = "is_default")]
    pub cannot_repel: bool,
    /// Whether it cannot be repelled.
    #[serde(skip_serializing_if = "is_default")]
    pub unrepellable: bool,
    /// Whether no shield can parry it.
    #[serde(skip_serializing_if = "is_default")]
    pub ignores_shields: bool,
    /// Whether it is shot even with an enemy beside its owner.
    #[serde(skip_serializing_if = "is_default")]
    pub used_in_melee: bool,
    /// Whether it has +2 attack against shields.
    #[serde(skip_serializing_if = "is_default")]
    pub flail: bool,
    /// What a hit does, in the keys of a spell's effects. The first is the blow itself, which has the weapon's `damage`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<EffectKeys>")]
    pub effects: Vec<SpellEffect>,
    /// What it does that is not simulated, in words.
    #[serde(skip_serializing_if = "is_default")]
    pub left_out: Vec<String>,
}

fn is_one(number: &u8) -> bool {
    *number == 1
}

impl Default for WeaponSpec {
    fn default() -> Self {
        Self {
            name: String::new(),
            damage: 0,
            attack: 0,
            defence: 0,
            length: 0,
            blows: 1,
            reload: 1,
            ammo: None,
            fatigue: 0,
            range: 0,
            thrown: 0,
            strength: Strength::Full,
            magic: false,
            two_handed: false,
            intrinsic: false,
            charge: false,
            heavy: false,
            cannot_repel: false,
            unrepellable: false,
            ignores_shields: false,
            used_in_melee: false,
            flail: false,
            effects: Vec::new(),
            left_out: Vec::new(),
        }
    }
}

impl WeaponSpec {
    /// The greatest length.
    pub const MOST_LENGTH: u8 = 10;

    /// What a unit with hands and no weapon fights with.
    pub fn fist() -> Self {
        Self {
            name: "Fist".to_owned(),
            damage: -2,
            attack: -1,
            defence: -1,
            effects: vec![SpellEffect::blunt()],
            ..Self::default()
        }
    }

    /// Whether it is shot or thrown.
    pub fn is_missile(&self) -> bool {
        self.range > 0 || self.thrown > 0
    }

    /// Its main figures on one line.
    pub fn summary(&self) -> String {
        let mut parts = vec![format!("damage {}", self.damage)];
        if self.is_missile() {
            parts.push(format!("precision {:+}", self.attack));
            parts.push(match self.thrown {
                0 => format!("range {}", self.range),
                _ => "thrown".to_owned(),
            });
        } else {
            parts.push(format!("attack {:+}", self.attack));
            parts.push(format!("defence {:+}", self.defence));
            parts.push(format!("length {}", self.length));
        }
        parts.extend((self.blows > 1).then(|| format!("{} attacks", self.blows)));
        parts.extend(self.two_handed.then(|| "two-handed".to_owned()));
        parts.extend(self.magic.then(|| "magic".to_owned()));
        parts.join(", ")
    }

    /// Adds an effect that follows its blow.
    pub fn add_effect(&mut self, effect: SpellEffect) {
        if self.effects.is_empty() {
            self.effects.push(SpellEffect::default());
        }
        self.effects.push(effect);
    }

    /// What its hit does, as the kernel takes it.
    pub(in crate::dominions) fn parts(&self, rules: Rules) -> Outcome<Vec<Source>> {
        let first = self.effects.first().cloned().unwrap_or_default();
        let blow = first.with_damage(self.damage.max(0).unsigned_abs(), self.magic);
        let mut effects = vec![blow.map_err(|problem| problem.inside("effects[0]"))?];
        effects.extend(self.effects.iter().skip(1).cloned());
        each("effects", &effects, |effect| {
            if effect.like.is_some() || !matches!(effect.area, Area::Squares(_)) {
                return Err(Problem::new(
                    "\"like\", \"battlefield\" and \"hit_rate\" are only for spells",
                ));
            }
            effect.plain_source(rules)
        })
    }

    /// The weapon as the kernel takes it, with its [parts](Self::parts).
    pub(in crate::dominions) fn with_parts<'a>(&self, parts: &'a [Source]) -> Weapon<'a> {
        let weapon = match (self.thrown, self.range) {
            (0, 0) => Weapon::melee(parts, self.length),
            (0, squares) => Weapon::missile(parts, Range::Squares(squares), 0),
            (divisor, _) => Weapon::missile(parts, Range::StrengthOver(divisor), 0),
        };
        let weapon = weapon
            .with_attack(self.attack)
            .with_defence(self.defence)
            .with_damage_penalty(self.damage.clamp(-99, 0).unsigned_abs() as u8)
            .with_fatigue(self.fatigue)
            .with_blows(self.blows)
            .with_reload(self.reload)
            .with_ammo(self.ammo.unwrap_or(0))
            .with_strength(self.strength);
        let qualities = [
            (self.two_handed, Quality::TwoHanded),
            (self.intrinsic, Quality::Intrinsic),
            (self.charge, Quality::Charge),
            (self.heavy, Quality::Heavy),
            (self.cannot_repel, Quality::NoRepel),
            (self.unrepellable, Quality::Unrepellable),
            (self.ignores_shields, Quality::IgnoresShields),
            (self.used_in_melee, Quality::UsedInMelee),
            (self.flail, Quality::Flail),
        ];
        let own = qualities.into_iter().filter(|&(has, _)| has);
        own.fold(weapon, |weapon, (_, quality)| weapon.with(quality))
    }

    pub(in crate::dominions) fn check(&self) -> Outcome<()> {
        if self.range > 0 && self.thrown > 0 {
            return Err(Problem::at(
                "thrown",
                "takes the place of \"range\", so give only one of them",
            ));
        }
        within("blows", self.blows, 1..=Weapon::MAX_BLOWS)?;
        within("reload", self.reload, 1..=Weapon::MAX_RELOAD)?;
        within("length", self.length, 0..=Self::MOST_LENGTH)?;
        within("damage", self.damage, -99..=999)?;
        within("ammo", self.ammo.unwrap_or(1), 1..=u8::MAX)?;
        counted("effects", &self.effects, 0..=MOST_EFFECTS)
    }
}
