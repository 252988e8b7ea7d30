//! Anything that frightens, harms or heartens troops, as data.

use crate::accessors::getters;
use crate::error::require_range;
use crate::morale::check::{Contest, INDIVIDUAL_DIFFICULTY};
use crate::morale::full::{Avoidance, Damage, HitEffect, Path, Rules, Squad, Switch, Trait, Unit};
use crate::morale::{Game, ROUNDS, Spell};
use crate::{Cause, Error};
use core::ops::RangeInclusive;

/// How a source finds its victims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Any square, at the hit rate in each pulse.
    Enchantment,
    /// This many distinct squares, once at the start of a round.
    Cast(u32),
    /// The squares in contact with an aura of this value.
    Aura(u8),
}

/// Whom a cast falls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Everyone if it covers the battlefield, and otherwise each squad but no commander.
    Usual,
    /// The squad or commander at this index.
    At(usize),
    /// One squad, drawn anew for each cast.
    Anywhere,
}

/// An enchantment, a cast spell, an aura or a prayer. [`Source::known`] has those of the games.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::{Rules, Source, Trait};
///
/// const RULES: Rules = Rules::full(Game::Dom6);
/// // Fear 2 on four squares, in rounds 3 to 6, which animals do not understand.
/// const TAUNT: Source = Source::cast(RULES.fear(2), 4).on_rounds(3..=6).sparing(Trait::Animal);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// Only the first `effect_count` are in use.
    effects: [HitEffect; Self::MAX_EFFECTS],
    effect_count: usize,

    // Where and when it strikes.
    pub(crate) reach: Reach,
    hit_rate: f64,
    /// One bit for each round in which it acts.
    rounds: u128,
    pub(crate) count: u32,
    pub(crate) bolts: u16,
    pub(crate) accuracy: f64,
    /// How many of the nine squares that an aura reaches hold enemies.
    pub(crate) contact: u32,
    pub(crate) aim: Aim,
    pub(crate) strikes_one_unit: bool,
    strikes_both_sides: bool,
    pub(crate) spares_friends: bool,
    pub(crate) needs_wound: bool,
    pub(crate) spares_enemies: bool,
    pub(crate) spares_caster: bool,
    pub(crate) strikes_only_mounts: bool,
    pub(crate) jumps: u8,
    pub(crate) avoidance: Option<Avoidance>,
    pub(crate) caster: Option<usize>,

    // How a unit escapes it.
    /// The traits of units that it passes over.
    spared: u32,
    /// The traits of which a unit needs one to be struck, or none.
    pub(crate) victims: u32,
    /// What it adds to its roll against a shield, if it must make one.
    pub(crate) missile_bonus: Option<u8>,
    penetration: Option<u8>,
    pub(crate) path: Option<Path>,
    pub(crate) is_resisted_by_morale: bool,

    // What it does to checks.
    /// What the individual checks that it forces are rolled against.
    pub(crate) difficulty: i32,
    pub(crate) check_penalty: u8,
}

impl Source {
    /// The area of a spell that covers the battlefield.
    pub const BATTLEFIELD: u32 = u32::MAX;
    /// The most casts or aura bearers of one source.
    pub const MAX_COUNT: u32 = 100;
    /// The most bolts or blasts of one cast.
    pub const MAX_BOLTS: u16 = 1000;
    /// The most effects of one hit.
    pub const MAX_EFFECTS: usize = 4;
    /// How many of the nine squares that an aura reaches hold enemies, in a line against a line.
    const USUAL_CONTACT: u32 = 3;
    /// The side of a spell in a roll against magic resistance, for a caster with no bonus.
    pub const USUAL_PENETRATION: u8 = 11;

    /// A spell that is cast on this many squares of its target, at the start of every round.
    pub const fn area(squares: u32, effects: &[HitEffect]) -> Self {
        Self {
            effects: [HitEffect::Wound; Self::MAX_EFFECTS],
            effect_count: 0,
            reach: Reach::Cast(squares),
            hit_rate: 0.0,
            rounds: u128::MAX,
            count: 1,
            bolts: 1,
            accuracy: 1.0,
            contact: Self::USUAL_CONTACT,
            aim: Aim::Usual,
            strikes_one_unit: false,
            strikes_both_sides: false,
            spares_friends: false,
            needs_wound: false,
            spares_enemies: false,
            spares_caster: false,
            strikes_only_mounts: false,
            jumps: 0,
            avoidance: None,
            caster: None,
            spared: 0,
            victims: 0,
            missile_bonus: None,
            penetration: None,
            path: None,
            is_resisted_by_morale: false,
            difficulty: INDIVIDUAL_DIFFICULTY,
            check_penalty: 0,
        }
        .with_effects(effects)
    }

    /// An enchantment that strikes each square with this chance in each pulse, in every round.
    pub const fn pulsing(hit_rate: f64, effects: &[HitEffect]) -> Self {
        Self {
            reach: Reach::Enchantment,
            hit_rate,
            ..Self::area(0, effects)
        }
    }

    /// An enchantment of fear or frighten, at the spell's hit rate.
    pub const fn enchantment(spell: Spell) -> Self {
        Self::pulsing(spell.hit_rate, &[HitEffect::Shake(spell)]).with_spell(spell)
    }

    /// An enchantment that does damage and nothing else.
    pub const fn storm(damage: Damage, hit_rate: f64) -> Self {
        Self::pulsing(hit_rate, &[HitEffect::Damage(damage)])
    }

    /// A cast of fear or frighten.
    pub const fn cast(spell: Spell, squares: u32) -> Self {
        Self::area(squares, &[HitEffect::Shake(spell)]).with_spell(spell)
    }

    /// A cast that does damage and nothing else.
    pub const fn blast(damage: Damage, squares: u32) -> Self {
        Self::area(squares, &[HitEffect::Damage(damage)])
    }

    /// A cast that gives +1 morale.
    pub const fn prayer(squares: u32) -> Self {
        Self::area(squares, &[HitEffect::Hearten])
    }

    /// The fear aura of one unit in contact with its target. It does nothing below a value of 5.
    pub const fn aura(rules: Rules, value: u8) -> Self {
        let strength = match rules.game {
            Game::Dom6 => value / 5,
            Game::Dom5 => value / 5 + 3,
        };
        let difficulty = if rules.has(Switch::HarshAura) {
            10 + value as i32 / 5
        } else {
            INDIVIDUAL_DIFFICULTY
        };
        Self {
            reach: Reach::Aura(value),
            difficulty,
            ..Self::enchantment(rules.fear(strength))
        }
    }

    /// Limits it to these rounds.
    pub const fn on_rounds(self, rounds: RangeInclusive<u32>) -> Self {
        Self { rounds: 0, ..self }.also_on_rounds(rounds)
    }

    /// Adds these rounds to those that it is limited to.
    pub const fn also_on_rounds(mut self, rounds: RangeInclusive<u32>) -> Self {
        let mut round = *rounds.start();
        while round <= *rounds.end() && round < ROUNDS as u32 {
            self.rounds = self.rounds | 1 << round;
            round += 1;
        }
        self
    }

    /// Aims it at the squad or commander at this index in the army. Otherwise whatever covers the
    /// battlefield reaches everyone, and any other source falls on each squad but on no commander.
    pub const fn aimed_at(self, target: usize) -> Self {
        Self {
            aim: Aim::At(target),
            ..self
        }
    }

    /// Sets the casts in a round, or the bearers of an aura. Enchantments do not stack.
    pub const fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Sets the squares that a cast covers, or those of an aura's nine that hold enemies.
    pub const fn with_squares(self, squares: u32) -> Self {
        match self.reach {
            Reach::Cast(_) => Self {
                reach: Reach::Cast(squares),
                ..self
            },
            Reach::Aura(_) => Self {
                contact: squares,
                ..self
            },
            Reach::Enchantment => self,
        }
    }

    /// Sets what a hit does. A battle refuses more than [`MAX_EFFECTS`](Self::MAX_EFFECTS).
    pub const fn with_effects(mut self, effects: &[HitEffect]) -> Self {
        self.effect_count = effects.len();
        let mut index = 0;
        while index < Self::MAX_EFFECTS {
            self.effects[index] = if index < effects.len() {
                effects[index]
            } else {
                HitEffect::Wound
            };
            index += 1;
        }
        self
    }

    /// Takes the spell's hit rate, resistance and check penalty. If a hit takes morale, it now does
    /// so as this spell does.
    pub const fn with_spell(mut self, spell: Spell) -> Self {
        self.hit_rate = spell.hit_rate;
        self.is_resisted_by_morale = spell.resistible;
        self.check_penalty = spell.check_penalty;
        let mut index = 0;
        while index < Self::MAX_EFFECTS {
            if let HitEffect::Shake(own) = &mut self.effects[index] {
                *own = spell;
            }
            index += 1;
        }
        self
    }

    /// Makes a hit do this damage and then any fear that it had, in place of its other effects.
    pub const fn with_damage(self, damage: Damage) -> Self {
        match self.fear() {
            Some(spell) => self.with_effects(&[HitEffect::Damage(damage), HitEffect::Shake(spell)]),
            None => self.with_effects(&[HitEffect::Damage(damage)]),
        }
    }

    /// Makes all of its damage magical.
    pub(crate) fn magical(mut self) -> Self {
        for effect in &mut self.effects {
            if let HitEffect::Damage(damage) = effect {
                damage.is_mundane = false;
            }
        }
        self
    }

    /// Lets magic resistance negate it, in an opposed roll that the caster wins on a tie.
    pub const fn with_penetration(self, penetration: u8) -> Self {
        Self {
            penetration: Some(penetration),
            ..self
        }
    }

    /// Makes a hit that only takes morale wound first.
    pub const fn wounding(self) -> Self {
        match self.effects() {
            &[shake @ HitEffect::Shake(_)] => self.with_effects(&[HitEffect::Wound, shake]),
            _ => self,
        }
    }

    /// Notes that it falls on the caster's own army too.
    pub const fn on_both_sides(self) -> Self {
        Self {
            strikes_both_sides: true,
            ..self
        }
    }

    /// Makes it pass over units with this trait.
    pub const fn sparing(self, spared: Trait) -> Self {
        Self {
            spared: self.spared | spared.bit(),
            ..self
        }
    }

    getters! {
        /// The casts in a round, or the bearers of an aura.
        count: u32,
        /// Its side of the roll against magic resistance, if that negates it.
        penetration: Option<u8>,
        /// Whether it falls on the caster's own army too.
        strikes_both_sides: bool,
        /// Whether its area passes over the caster's friends on a field.
        spares_friends: bool,
        /// Whether it follows only if the part before it did damage.
        needs_wound: bool,
        /// Whether it passes over the caster's enemies on a field.
        spares_enemies: bool,
        /// Whether it passes over the caster.
        spares_caster: bool,
        /// Whether it strikes mounts alone.
        strikes_only_mounts: bool,
        /// How often it jumps on to another unit.
        jumps: u8,
        /// The roll that escapes it on a field, apart from magic resistance.
        avoidance: Option<Avoidance>,
    }

    /// The index in the army of the squad or commander that it is aimed at.
    pub const fn target(&self) -> Option<usize> {
        match self.aim {
            Aim::At(target) => Some(target),
            Aim::Usual | Aim::Anywhere => None,
        }
    }

    /// What a hit does, in order.
    pub const fn effects(&self) -> &[HitEffect] {
        match self.effects.split_at_checked(self.effect_count) {
            Some((in_use, _)) => in_use,
            None => &self.effects,
        }
    }

    /// Whether a hit heartens, and does nothing else.
    pub const fn is_prayer(&self) -> bool {
        matches!(self.effects(), [HitEffect::Hearten])
    }

    /// The first damage that a hit does.
    pub const fn damage(&self) -> Option<Damage> {
        let mut rest = self.effects();
        while let [effect, later @ ..] = rest {
            if let HitEffect::Damage(damage) = effect {
                return Some(*damage);
            }
            rest = later;
        }
        None
    }

    const fn fear(&self) -> Option<Spell> {
        let mut rest = self.effects();
        while let [effect, later @ ..] = rest {
            if let HitEffect::Shake(spell) = effect {
                return Some(*spell);
            }
            rest = later;
        }
        None
    }

    /// Its first fear, or else a plain frighten, with its hit rate, resistance and check penalty.
    pub const fn spell(&self) -> Spell {
        let spell = match self.fear() {
            Some(spell) => spell,
            None => Spell::frighten(0.0),
        };
        spell
            .with_hit_rate(self.hit_rate)
            .with_resistance(self.is_resisted_by_morale)
            .with_check_penalty(self.check_penalty)
    }

    pub(crate) fn wounds(&self) -> bool {
        self.effects().contains(&HitEffect::Wound)
    }

    /// The squares that a cast covers or that an aura touches. An enchantment has none.
    pub const fn squares(&self) -> Option<u32> {
        match self.reach {
            Reach::Cast(squares) => Some(squares),
            Reach::Aura(_) => Some(self.contact),
            Reach::Enchantment => None,
        }
    }

    /// Whether it passes over units with this trait.
    pub const fn is_sparing(&self, asked: Trait) -> bool {
        self.spared & asked.bit() != 0
    }

    /// Whether it acts in this round.
    pub const fn is_on(&self, round: u32) -> bool {
        round < ROUNDS as u32 && self.rounds & (1 << round) != 0
    }

    /// Whether it can fall on the squad or commander at this index.
    pub fn falls_on(&self, index: usize, squad: &Squad<'_>) -> bool {
        let is_everywhere = matches!(
            self.reach,
            Reach::Enchantment | Reach::Cast(Self::BATTLEFIELD)
        );
        match self.aim {
            Aim::At(target) => target == index,
            Aim::Usual => is_everywhere || squad.leader.is_none(),
            Aim::Anywhere => true,
        }
    }

    /// Whether it passes over this unit.
    pub const fn spares(&self, unit: &Unit) -> bool {
        let is_no_victim = self.victims != 0 && self.victims & unit.traits == 0;
        is_no_victim || self.spared & unit.traits != 0
    }

    pub(crate) fn negation(&self, unit: &Unit) -> Option<Contest> {
        let penetration = self.penetration?;
        let level = self.path.map_or(0, |path| unit.paths.of(path));
        Some(Contest {
            own: i32::from(unit.magic_resistance) + i32::from(level / 2),
            against: i32::from(penetration) + 1,
        })
    }

    pub(crate) fn is_cast(&self) -> bool {
        matches!(self.reach, Reach::Cast(1..))
    }

    /// Whether it is an enchantment that ever strikes.
    pub(crate) fn is_enchantment(&self) -> bool {
        self.hit_rate() > 0.0
    }

    /// Whether it is an aura that is strong enough to work.
    pub(crate) fn is_aura(&self) -> bool {
        self.pulse_24ths() > 0
    }

    /// The chance of a strike on a square in a pulse, which is 0 unless it is an enchantment.
    pub(crate) fn hit_rate(&self) -> f64 {
        if self.reach == Reach::Enchantment {
            self.hit_rate
        } else {
            0.0
        }
    }

    /// An aura's mean number of pulses in 320 ticks, in 24ths.
    pub(crate) fn pulse_24ths(&self) -> u32 {
        match self.reach {
            Reach::Aura(value) => Self::pulse_24ths_of(value),
            Reach::Cast(_) | Reach::Enchantment => 0,
        }
    }

    /// The same for an aura of this value.
    pub(crate) fn pulse_24ths_of(value: u8) -> u32 {
        if value >= 5 { u32::from(value) + 6 } else { 0 }
    }

    pub(crate) const fn check(&self, squads: usize) -> Result<(), Error> {
        require_range!(
            "the number of casts or auras",
            self.count,
            1,
            Self::MAX_COUNT
        );
        require_range!("the squares in contact with an aura", self.contact, 1, 9);
        require_range!("the bolts of a cast", self.bolts, 1, Self::MAX_BOLTS);
        require_range!(
            "the effects of a hit",
            self.effect_count,
            1,
            Self::MAX_EFFECTS
        );
        if !(self.accuracy >= 0.0 && self.accuracy <= 1.0) {
            return Err(Error::OutOfRange {
                what: "the share of a cast that lands",
                min: 0,
                max: 1,
            });
        }
        if matches!(self.aim, Aim::At(target) if target >= squads) {
            return Err(Cause::UnknownTarget.error());
        }
        let mut unchecked = self.effects();
        while let [effect, rest @ ..] = unchecked {
            if let HitEffect::Shake(spell) = effect
                && let Err(error) = spell.check()
            {
                return Err(error);
            }
            unchecked = rest;
        }
        self.spell().check()
    }
}
