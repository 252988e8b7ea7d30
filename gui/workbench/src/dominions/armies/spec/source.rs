//! Spells, auras and prayers that have no caster, as files and forms have them.

use super::rounds;
use crate::base::limits::within;
use crate::base::{Outcome, Problem, names};
use crate::dominions::commander::Commander;
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_card::{SpellCard, built_in_spells};
use crate::dominions::spell_effect::{Area, DamageSpec, Hit, SpellEffect};
use crate::dominions::troop::{Described, Troop};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::Spell;
use wargauge_kernel::morale::full::{Armour, Element, Known, Mage, Rules, Source, Trait};

/// The games' own sources, with their names and what they do.
pub const SOURCES: &[Described<Known>] = &[
    Described {
        item: Known::WailingWinds,
        name: "Wailing Winds",
        help: "An enchantment that strikes random squares with fear.",
    },
    Described {
        item: Known::BloodRain,
        name: "Blood Rain",
        help: "An enchantment that wears morale down, on both sides.",
    },
    Described {
        item: Known::Terror,
        name: "Terror",
        help: "Fear on 2 + level squares.",
    },
    Described {
        item: Known::Panic,
        name: "Panic",
        help: "Strikes 1 + 2 × level squares. In Dominions 6 it only frightens.",
    },
    Described {
        item: Known::Despair,
        name: "Despair",
        help: "Frightens 3 + level squares, unless magic resistance negates it. Dominions 6 only.",
    },
    Described {
        item: Known::Frighten,
        name: "Frighten",
        help: "A heavy blow to the morale of one square.",
    },
    Described {
        item: Known::TuneOfFear,
        name: "Tune of Fear",
        help: "Fear on 25 squares.",
    },
    Described {
        item: Known::Agony,
        name: "Agony",
        help: "A wound and fear on 2 × level squares, unless magic resistance negates it.",
    },
    Described {
        item: Known::FearAura,
        name: "Fear aura",
        help: "A frightful unit in contact with the squad.",
    },
    Described {
        item: Known::Dread,
        name: "Dread",
        help: "A fear aura that some kinds of sight ignore. Dominions 6 only.",
    },
    Described {
        item: Known::SermonOfCourage,
        name: "Sermon of Courage",
        help: "The army's own priest: +1 morale on 5 × level squares.",
    },
    Described {
        item: Known::Fanaticism,
        name: "Fanaticism",
        help: "The army's own priest: +1 morale for everyone.",
    },
];

/// What a spell of the player's own does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Takes morale, and soon forces a check.
    Fear,
    /// Takes morale.
    Frighten,
    /// Gives 1 morale.
    Prayer,
    /// Takes hit points.
    Damage,
}

/// One of the games' sources, perhaps with other stats, or a spell of the player's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SourceSpec {
    /// Which of the games' it is: a source of fear or courage, or a built-in spell.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<String>,
    /// What it does, if it is none of them.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
    /// What to call it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The caster's path level, or the value of an aura.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The casts in a round, or the bearers of an aura.
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<u32>,
    /// Rounds such as `3`, `0-5` or `10-`. With none it acts in all.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "serde_json::Value")]
    pub rounds: Vec<String>,
    /// The one squad or commander that it falls on.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// The morale that a hit takes.
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<u8>,
    /// The most morale that it can take.
    #[serde(skip_serializing_if = "is_default")]
    pub malus_cap: Option<u8>,
    /// An enchantment's chance of striking a square in a pulse.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_rate: Option<f64>,
    /// The squares that a cast covers, or that an aura touches.
    #[serde(skip_serializing_if = "is_default")]
    pub squares: Option<u32>,
    /// The damage of a hit, before the dice.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<u16>,
    /// Whether that damage pierces or negates armour.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Armour>>")]
    pub armour: Option<Armour>,
    /// The element of that damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Element>>")]
    pub element: Option<Element>,
    /// The share of a cast that lands, if not all.
    #[serde(skip_serializing_if = "is_default")]
    pub on_target: Option<f64>,
    /// Its side of the roll against magic resistance.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: Option<u8>,
    /// Whether high morale resists it.
    #[serde(skip_serializing_if = "is_default")]
    pub resistible: bool,
    /// Whether a hit wounds too.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: bool,
    /// Whether it falls on the caster's army too.
    #[serde(skip_serializing_if = "is_default")]
    pub both_sides: bool,
    /// The traits of units that it passes over.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub spares: Vec<Trait>,
}

impl SourceSpec {
    /// One of the games' sources, as it comes.
    pub fn known(known: Known) -> Self {
        Self {
            spell: Some(known.key().to_owned()),
            ..Self::default()
        }
    }

    /// A unit's Fear or Dread, whichever is stronger.
    pub fn aura_of(troop: Troop) -> Self {
        let known = if troop.dread > troop.fear {
            Known::Dread
        } else {
            Known::FearAura
        };
        Self {
            level: Some(troop.fear.max(troop.dread)),
            name: troop.name,
            ..Self::known(known)
        }
    }

    /// Changes what a spell of the player's own does, and drops the stats that no longer fit.
    pub fn set_effect(&mut self, effect: Effect) {
        const USUAL_DAMAGE: u16 = 12;
        self.effect = Some(effect);
        if effect == Effect::Damage {
            self.damage = self.damage.or(Some(USUAL_DAMAGE));
            self.strength = None;
            self.malus_cap = None;
            self.wounds = false;
        } else {
            self.damage = None;
            self.armour = None;
            self.element = None;
        }
        if effect == Effect::Prayer {
            self.hit_rate = None;
        }
    }

    /// What it is called.
    pub fn title(&self) -> &str {
        if !self.name.trim().is_empty() {
            return &self.name;
        }
        let of_fear = self.described().map(|known| known.name);
        let of_game = of_fear.or(self.card().map(|card| card.name.as_str()));
        of_game.unwrap_or("Own spell")
    }

    fn is_called(&self, name: &str) -> bool {
        self.spell
            .as_ref()
            .is_some_and(|own| names::same(own, name))
    }

    /// The source of fear or courage that it names.
    pub(crate) fn described(&self) -> Option<&'static Described<Known>> {
        SOURCES.iter().find(|known| self.is_called(known.name))
    }

    /// The other built-in spell that it names.
    pub(crate) fn card(&self) -> Option<&'static SpellCard> {
        if self.described().is_some() {
            return None;
        }
        built_in_spells()
            .iter()
            .find(|card| self.is_called(&card.name))
    }

    /// Its first effect, before any of its stats is replaced.
    pub fn base(&self, rules: Rules) -> Outcome<Source> {
        Ok(self.effects(rules)?[0])
    }

    /// It has one at least.
    fn effects(&self, rules: Rules) -> Outcome<Vec<Source>> {
        match (&self.spell, self.effect) {
            (Some(name), None) => self.effects_of_game(name, rules),
            (None, Some(effect)) => Ok(vec![self.own_effect(effect)?.plain_source(rules)?]),
            _ => Err(Problem::new(
                "give either a spell of the game, or the effect of your own",
            )),
        }
    }

    fn effects_of_game(&self, name: &str, rules: Rules) -> Outcome<Vec<Source>> {
        if let Some(known) = self.described() {
            let level = within("level", self.caster_level(), 0..=99)?;
            let source = Source::known(known.item, rules, level)
                .map_err(|error| Problem::new(format!("{}: {error}", self.title())))?;
            return Ok(vec![source]);
        }
        let Some(card) = self.card() else {
            let cards = built_in_spells().iter().map(|card| card.name.as_str());
            let known = SOURCES.iter().map(|known| known.name).chain(cards);
            return Err(Problem::at("spell", names::unknown("spell", name, known)));
        };
        if card.effects.first().is_some_and(SpellEffect::needs_field) {
            return Err(Problem::at(
                "spell",
                format!("{} needs a caster: put it in a mage's script", card.name),
            ));
        }
        let mut paths = card.needs();
        paths.set(
            card.path,
            within(
                "level",
                self.caster_level(),
                card.level..=Commander::MAX_LEVEL,
            )?,
        );
        card.sources(rules, &Mage::new(paths.levels()))
    }

    /// A spell of the player's own, on one square. Its other stats are changed like any source's.
    fn own_effect(&self, effect: Effect) -> Outcome<SpellEffect> {
        let strength = self.strength.unwrap_or(1);
        let hit = match (effect, self.damage) {
            (Effect::Fear, _) => Hit::Fear(strength),
            (Effect::Frighten, _) => Hit::Frighten(strength),
            (Effect::Prayer, _) => Hit::Hearten,
            (Effect::Damage, Some(amount)) => Hit::Damage(DamageSpec {
                amount: Scaled::new(amount, 0),
                ..DamageSpec::default()
            }),
            (Effect::Damage, None) => return Err(Problem::new("the key \"damage\" is missing")),
        };
        let hit_rate = self.hit_rate.filter(|_| effect != Effect::Prayer);
        Ok(SpellEffect {
            on_hit: vec![hit],
            area: hit_rate.map_or(Area::Squares(Scaled::new(1, 0)), Area::Enchantment),
            ..SpellEffect::default()
        })
    }

    /// A source for each of its effects, not yet aimed. The stats that are replaced are the first one's.
    pub(crate) fn sources(&self, rules: Rules) -> Outcome<Vec<Source>> {
        let mut sources = self.effects(rules)?;
        self.check_keys_fit(&sources[0])?;
        sources[0] = self.with_stats(sources[0], rules)?;
        let count = within("count", self.count.unwrap_or(1), 1..=Source::MAX_COUNT)?;
        let spans = rounds::spans(&self.rounds)?;
        for source in &mut sources {
            *source = rounds::limited(source.with_count(count), &spans);
            if let Some(share) = self.on_target {
                *source = source.with_accuracy(within("on_target", share, 0.0..=1.0)?);
            }
            if self.both_sides {
                *source = source.on_both_sides();
            }
            for &spared in &self.spares {
                *source = source.sparing(spared);
            }
        }
        Ok(sources)
    }

    fn with_stats(&self, base: Source, rules: Rules) -> Outcome<Source> {
        let mut source = base.with_spell(self.changed_spell(base.spell(), rules)?);
        if let Some(squares) = self.squares {
            source = source.with_squares(within("squares", squares, 1..=self.most_squares())?);
        }
        if let Some(penetration) = self.penetration {
            source = source.with_penetration(penetration);
        }
        if self.wounds {
            source = source.wounding();
        }
        if let Some(mut damage) = base.damage() {
            damage = self
                .damage
                .map_or(damage, |amount| damage.with_amount(amount));
            damage = self
                .armour
                .map_or(damage, |armour| damage.with_armour(armour));
            damage = self
                .element
                .map_or(damage, |element| damage.with_element(element));
            source = source.with_damage(damage);
        }
        Ok(source)
    }

    fn check_keys_fit(&self, base: &Source) -> Outcome<()> {
        let is_enchantment = base.squares().is_none();
        if self.count.is_some() && is_enchantment {
            return Err(Problem::at("count", "enchantments do not stack"));
        }
        if self.squares.is_some() && is_enchantment {
            return Err(Problem::at(
                "squares",
                "an enchantment has a hit rate instead",
            ));
        }
        if self.hit_rate.is_some() && !is_enchantment {
            return Err(Problem::at("hit_rate", "only an enchantment has one"));
        }
        if self.on_target.is_some() && (is_enchantment || self.is_aura()) {
            return Err(Problem::at("on_target", "only a cast can miss"));
        }
        let damage_keys = [
            ("damage", self.damage.is_some()),
            ("armour", self.armour.is_some()),
            ("element", self.element.is_some()),
        ];
        if let Some((key, _)) = damage_keys
            .iter()
            .find(|(_, is_given)| *is_given && base.damage().is_none())
        {
            return Err(Problem::at(key, "only a spell that does damage has this"));
        }
        let fear_keys = [
            ("strength", self.strength.is_some()),
            ("malus_cap", self.malus_cap.is_some()),
            ("wounds", self.wounds),
        ];
        if let Some((key, _)) = fear_keys
            .iter()
            .find(|(_, is_given)| *is_given && base.damage().is_some())
        {
            return Err(Problem::at(
                key,
                "a spell that does damage does not have this",
            ));
        }
        if self.level.is_some() && self.lowest_level().is_none() {
            return Err(Problem::at("level", "this source does not depend on one"));
        }
        Ok(())
    }

    fn changed_spell(&self, mut spell: Spell, rules: Rules) -> Outcome<Spell> {
        if let Some(rate) = self.hit_rate {
            spell = spell.with_hit_rate(within("hit_rate", rate, 0.0..=1.0)?);
        }
        let cap = self.malus_cap.unwrap_or(spell.malus_cap());
        spell = spell.with_malus_cap(within("malus_cap", cap, 0..=Spell::MAX_MALUS)?);
        if let Some(strength) = self.strength {
            within("strength", strength, 0..=Spell::MAX_MALUS)?;
            spell = spell.with_malus_step(rules.step(strength));
        }
        if self.resistible {
            spell = spell.with_resistance(true);
        }
        Ok(spell)
    }

    /// The lowest level at which it is cast, if it depends on one.
    pub fn lowest_level(&self) -> Option<u8> {
        match self.described() {
            Some(known) => known.item.lowest_level(),
            None => self.card().map(|card| card.level),
        }
    }

    pub(crate) fn caster_level(&self) -> u8 {
        self.level.or(self.lowest_level()).unwrap_or(0)
    }

    /// The most squares that it can cover or touch.
    pub fn most_squares(&self) -> u32 {
        if self.is_aura() { 9 } else { 1000 }
    }

    /// Whether it is a fear aura or dread.
    pub fn is_aura(&self) -> bool {
        self.described().is_some_and(|known| known.item.is_aura())
    }
}
