//! Enchantments, casts, auras and prayers, and the damage that they do.

use super::classic::WgSpell;
use super::magic::{WgFieldEffect, avoidance};
use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::reading::{
    c_struct, chance_or_usual, from_one, named, narrow, optional, or_usual, parsed, read, text,
};
use crate::words::{all_named, one_named, words};
use core::ffi::c_char;
use wargauge_kernel::morale::Spell;
use wargauge_kernel::morale::full::{Damage, HitEffect, Known, Rules, Source};

/// The damage of one hit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgDamage {
    /// `sizeof` this struct.
    pub size: u32,
    /// The damage before the dice. Required.
    pub amount: i32,
    /// `piercing` or `negating`; null meets all of the protection.
    pub armour: *const c_char,
    /// One of `fire`, `cold`, `shock`, `poison`, `acid`.
    pub element: *const c_char,
    /// Any of `slash`, `pierce`, `blunt`.
    pub edges: WgWords,
    /// The traits against which it is multiplied.
    pub multiplied_against: WgWords,
    /// By how much; 0 is 2.
    pub multiplier: i32,
    /// Not 0 to deal 1 at most.
    pub capped: WgFlag,
    /// Not 0 if magic resistance only halves it. The source needs a `penetration`.
    pub halved_if_resisted: WgFlag,
    /// Not 0 if it is not magical, as that of most weapons is not.
    pub mundane: WgFlag,
    /// What it is taken as: one of `wounds`, `fatigue`, `paralysis`, `drain`, `partial-drain`, `false`, `weakness`;
    /// null is the first.
    pub harm: *const c_char,
}
c_struct!(WgDamage);

/// Something that falls on an army, or one part of the hit of a weapon or a spell. A field that is 0 stays as its name has it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSource {
    /// `sizeof` this struct.
    pub size: u32,
    /// One of the games': `blood-rain`, `wailing-winds`, `frighten`, `panic`, `despair`, `terror`, `tune-of-fear`,
    /// `agony`, `fear-aura`, `dread`, `sermon-of-courage`, `fanaticism`. Or your own: an `enchantment` or a `cast`
    /// of a `spell`, a `storm`, a `blast` or a `blow` (on one unit) of `damage`, a `prayer`, or a `curse` or `boon` that
    /// only has `inflicts` and `field_effects`. A `lasting` is an enchantment of those: with no `hit_rate`, its buffs lie
    /// on every enemy, or on those that its options say. Required.
    pub name: *const c_char,
    /// The caster's path level, or an aura's value; 0 is the lowest that casts it.
    pub level: i32,
    /// The fear that a hit causes.
    pub spell: *const WgSpell,
    /// The damage that a hit does.
    pub damage: *const WgDamage,
    /// An enchantment's or a storm's chance of striking a square in a pulse. For a storm, 0 is 3%.
    pub hit_rate: f64,
    /// The squares that a cast covers, or -1 for the battlefield. For your own, 0 is 1.
    pub squares: i32,
    /// The casts in a round, or the bearers of an aura. Enchantments do not stack.
    pub count: i32,
    /// The bolts or blasts of one cast.
    pub effects: i32,
    /// The chance that each square of a cast lands; 0 is 1.
    pub accuracy: f64,
    /// Lets magic resistance negate it, against this.
    pub penetration: i32,
    /// The rounds in which it acts, such as `0-4, 9`; null is all.
    pub rounds: WgWords,
    /// The squad that it is aimed at, from 1; 0 is each squad.
    pub target: i32,
    /// The commander in the casters' army with whom it ends, from 1.
    pub caster: i32,
    /// Its path, in which a victim's own levels help it to resist.
    pub path: *const c_char,
    /// The traits of units that it passes over.
    pub sparing: WgWords,
    /// The traits of the only units that it strikes.
    pub only_against: WgWords,
    /// Any of `one-unit`, `missile`, `magic-missile`, `anywhere` (aimed at a random unit's squad), `wounding` and
    /// `both-sides`. On a field, also `sparing-friends`, `sparing-enemies`, `sparing-caster`, `only-on-mounts` and
    /// `after-wound` (it follows only if the hit did damage).
    pub options: WgWords,
    /// What it takes off every standard check, whether or not it strikes.
    pub check_penalty: i32,
    /// The states that a hit then puts its victim in, on a field: any of `stunned`, `netted`, `entangled`,
    /// `asleep`, `burning`, `bleeding`, `freezing`, `decaying`, `slowed`, `dazed`, `gripped`, `fettered`,
    /// `fire-bound`, `confused`, `maddened`, `plagued`.
    pub inflicts: WgWords,
    /// What a hit does after that, on a field. A hit has four effects in all, at most.
    pub field_effects: *const WgFieldEffect,
    /// How many there are.
    pub field_effect_count: u32,
    /// On a field, how many times a hit jumps to another unit within two squares.
    pub jumps: i32,
    /// On a field, a further roll that escapes it: `defence`, `morale`, or such as `size-and-strength 20`.
    pub avoided_by: *const c_char,
}
c_struct!(WgSource);

type Setter = fn(Source) -> Source;

const OPTIONS: &[(&str, Setter)] = &[
    ("one-unit", Source::on_one_unit),
    ("missile", |source| source.as_missile(false)),
    ("magic-missile", |source| source.as_missile(true)),
    ("anywhere", Source::aimed_anywhere),
    ("wounding", Source::wounding),
    ("both-sides", Source::on_both_sides),
    ("sparing-friends", Source::sparing_friends),
    ("sparing-enemies", Source::sparing_enemies),
    ("sparing-caster", Source::sparing_caster),
    ("only-on-mounts", Source::only_on_mounts),
    ("after-wound", Source::after_wound),
];

impl WgDamage {
    unsafe fn damage(self) -> Outcome<Damage> {
        let mut damage = Damage::new(narrow("a damage's amount", self.amount)?);
        if let Some(armour) = unsafe { one_named("armour", self.armour) }? {
            damage = damage.with_armour(armour);
        }
        if let Some(element) = unsafe { one_named("element", self.element) }? {
            damage = damage.with_element(element);
        }
        for edge in unsafe { all_named("an edge", self.edges) }? {
            damage = damage.with_edge(edge?);
        }
        for victims in unsafe { all_named("multiplied_against", self.multiplied_against) }? {
            damage =
                damage.multiplied_against(victims?, or_usual("multiplier", self.multiplier, 2)?);
        }
        if self.capped != 0 {
            damage = damage.capped();
        }
        if self.halved_if_resisted != 0 {
            damage = damage.halved_if_resisted();
        }
        if self.mundane != 0 {
            damage = damage.mundane();
        }
        Ok(damage.with_harm(unsafe { one_named("harm", self.harm) }?.unwrap_or_default()))
    }
}

/// Adds to what a hit does.
fn followed_by(source: Source, last: HitEffect) -> Outcome<Source> {
    let mut effects = [last; Source::MAX_EFFECTS];
    for (slot, &effect) in effects.iter_mut().zip(source.effects()) {
        *slot = effect;
    }
    let longer = effects.get(..=source.effects().len());
    Ok(source.with_effects(longer.ok_or(Failure::Value("a hit of over four effects"))?))
}

impl WgSource {
    pub(super) unsafe fn source(self, rules: Rules) -> Outcome<Source> {
        let source = unsafe { self.of_its_name(rules) }?;
        unsafe { self.inflict(self.limit(self.scale(source)?)?) }
    }

    /// Adds its conditions and field effects to what a hit does.
    unsafe fn inflict(self, mut source: Source) -> Outcome<Source> {
        for condition in unsafe { all_named("inflicts", self.inflicts) }? {
            source = followed_by(source, HitEffect::Inflict(condition?))?;
        }
        for index in 0..self.field_effect_count as usize {
            let effect = unsafe { read(self.field_effects.wrapping_add(index))?.effect() }?;
            source = followed_by(source, HitEffect::OnField(effect))?;
        }
        Ok(source)
    }

    unsafe fn of_its_name(self, rules: Rules) -> Outcome<Source> {
        let spell =
            unsafe { optional(self.spell)?.map(|spell| spell.spell(rules.game())) }.transpose()?;
        let damage = unsafe { optional(self.damage)?.map(|damage| damage.damage()) }.transpose()?;
        let own_spell = || spell.ok_or(Failure::Null("a source's spell"));
        let own_damage = || damage.ok_or(Failure::Null("a source's damage"));
        let mut source = match unsafe { text("a source's name", self.name) }? {
            "enchantment" => Source::enchantment(own_spell()?),
            "cast" => Source::cast(own_spell()?, 1),
            "storm" => Source::storm(own_damage()?, Spell::USUAL_HIT_RATE),
            "blast" => Source::blast(own_damage()?, 1),
            "blow" => Source::blow(own_damage()?),
            "curse" | "boon" => Source::area(1, &[]),
            "lasting" => Source::pulsing(0.0, &[]),
            "prayer" => Source::prayer(1),
            name => {
                let known: Known = parsed("a source's name", name)?;
                let lowest = known.lowest_level().unwrap_or(0);
                Source::known(known, rules, or_usual("level", self.level, lowest.into())?)?
            }
        };
        if let Some(spell) = spell {
            source = source.with_spell(spell);
        }
        if let Some(damage) = damage {
            source = source.with_damage(damage);
        }
        Ok(source)
    }

    /// Sets how much of it there is.
    fn scale(self, mut source: Source) -> Outcome<Source> {
        match self.squares {
            0 => {}
            -1 => source = source.with_squares(Source::BATTLEFIELD),
            squares => source = source.with_squares(or_usual("squares", squares, 0)?),
        }
        if self.count != 0 {
            source = source.with_count(or_usual("count", self.count, 0)?);
        }
        if self.effects != 0 {
            source = source.with_bolts(or_usual("effects", self.effects, 0)?);
        }
        if self.jumps != 0 {
            source = source.with_jumps(narrow("jumps", self.jumps)?);
        }
        if self.accuracy != 0.0 {
            source = source.with_accuracy(chance_or_usual(self.accuracy, 1.0));
        }
        if self.hit_rate != 0.0 {
            if source.squares().is_some() {
                return Err(Failure::Value("a hit_rate for what has an area"));
            }
            source = source.with_spell(
                source
                    .spell()
                    .with_hit_rate(chance_or_usual(self.hit_rate, 0.0)),
            );
        }
        if self.check_penalty != 0 {
            let penalty = or_usual("check_penalty", self.check_penalty, 0)?;
            source = source.with_spell(source.spell().with_check_penalty(penalty));
        }
        if self.penetration != 0 {
            source = source.with_penetration(or_usual("penetration", self.penetration, 0)?);
        }
        Ok(source)
    }

    /// Sets when it acts, and on whom.
    unsafe fn limit(self, mut source: Source) -> Outcome<Source> {
        for (index, span) in words(unsafe { text("rounds", self.rounds) }?).enumerate() {
            let (first, last) = span.split_once(['-']).unwrap_or((span, span));
            let round = |text: &str| {
                text.trim()
                    .parse::<u32>()
                    .map_err(|_| Failure::Value("rounds"))
            };
            let rounds = round(first)?..=round(last)?;
            source = match index {
                _ if rounds.is_empty() => return Err(Failure::Value("rounds")),
                0 => source.on_rounds(rounds),
                _ => source.also_on_rounds(rounds),
            };
        }
        if let Some(target) = from_one("target", self.target)? {
            source = source.aimed_at(target);
        }
        if let Some(caster) = from_one("caster", self.caster)? {
            source = source.cast_by(caster);
        }
        if let Some(path) = unsafe { one_named("path", self.path) }? {
            source = source.of_path(path);
        }
        if let Some(avoidance) = unsafe { avoidance(self.avoided_by) }? {
            source = source.avoided_by(avoidance);
        }
        for spared in unsafe { all_named("sparing", self.sparing) }? {
            source = source.sparing(spared?);
        }
        for victims in unsafe { all_named("only_against", self.only_against) }? {
            source = source.only_against(victims?);
        }
        for option in words(unsafe { text("a source's option", self.options) }?) {
            source = named("a source's option", option, OPTIONS)?(source);
        }
        Ok(source)
    }
}
