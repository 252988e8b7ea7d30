//! One part of a rule, as files and forms hold it.

use super::change::{read_step, written_step};
use super::conditions::{Timing, condition_title};
use super::effect::EffectSpec;
use super::facts::{ScaleSpec, fact_in_words, facts_from_text, facts_to_text};
use super::mortal::MortalSpec;
use crate::base::Outcome;
use crate::base::limits::{counted, each, within};
use crate::question::is_default;
use crate::question::schema::{Choice, NumberOrText};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use wargauge_kernel::attack::rules::{Clause, Fact, Grant, OneOf, Recipient};
use wargauge_kernel::attack::{Ability, Adjust, Change, Condition, Conditions, Effect};

const MOST_EFFECTS: usize = 32;

/// Something that a unit has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    /// It has cover.
    Cover,
    /// It has Stealth.
    Stealth,
    /// Its invulnerable save is lost once it fails a save.
    FragileInvulnerable,
    /// It cannot be shot, as a Lone Operative cannot from afar.
    Hidden,
}

impl Trait {
    /// Every trait.
    pub const ALL: [Self; 4] = [
        Self::Cover,
        Self::Stealth,
        Self::FragileInvulnerable,
        Self::Hidden,
    ];

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        match self {
            Self::Cover => "Cover",
            Self::Stealth => "Stealth",
            Self::FragileInvulnerable => "Invulnerable save lost at its first failure",
            Self::Hidden => "Cannot be shot",
        }
    }

    fn grant(self) -> Grant<'static> {
        match self {
            Self::Cover => Grant::Cover,
            Self::Stealth => Grant::Stealth,
            Self::FragileInvulnerable => Grant::FragileInvulnerable,
            Self::Hidden => {
                Grant::Defence(Effect::new(Change::CannotAttack).when(Condition::Ranged))
            }
        }
    }
}

/// What a rule gives under one set of conditions. Keywords are written `A/B & non-C`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ClauseSpec {
    /// The name of the option that it belongs to, where one of several is chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub option: String,
    /// Whether that option costs nothing, so that the unit takes it by itself where it is the best.
    #[serde(skip_serializing_if = "is_default")]
    pub free: bool,
    /// Who gains.
    #[schemars(with = "Choice<Recipient>")]
    pub who: Recipient,
    /// Whether it waits for the rule to be switched on.
    #[serde(skip_serializing_if = "is_default")]
    pub switch: bool,
    /// What the player must check before switching it on, as it would follow "if". It is only shown.
    #[serde(skip_serializing_if = "is_default")]
    pub provided: String,
    /// The name of another rule, or of its option, that is all that its switch waits for.
    #[serde(skip_serializing_if = "is_default")]
    pub during: String,
    /// Whether the rule's owner must lead a unit.
    #[serde(skip_serializing_if = "is_default")]
    pub leading: bool,
    /// The keywords of a leader that the unit must have.
    #[serde(skip_serializing_if = "is_default")]
    pub led_by: String,
    /// Conditions that must all hold.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Condition>>")]
    pub when: Vec<Condition>,
    /// Facts of the table that must all be true, such as `within 9` or `enemy-below-half-strength`.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(serialize_with = "facts_to_text", deserialize_with = "facts_from_text")]
    #[schemars(with = "Vec<String>")]
    pub needs: Vec<Fact>,
    /// The keywords or the name of a model that the unit must have.
    #[serde(skip_serializing_if = "is_default")]
    pub contains: String,
    /// The keywords of a friend that must be near. The unit itself will do.
    #[serde(skip_serializing_if = "is_default")]
    pub near: String,
    /// When in the turn it begins to hold.
    #[serde(skip_serializing_if = "is_default")]
    pub timing: Option<Timing>,
    /// The keywords of the unit that gains.
    #[serde(skip_serializing_if = "is_default")]
    pub unit: String,
    /// The keywords or the names of the models that gain.
    #[serde(skip_serializing_if = "is_default")]
    pub models: String,
    /// The keywords of the enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub enemy: String,
    /// Words in the names of the weapons that gain, or their abilities in square brackets.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: String,
    /// Whether only one of those weapons gains, or only one model's. The best is picked.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<OneOf>>")]
    pub one_of: Option<OneOf>,
    /// What its bonuses, or its rolls for mortal wounds, are multiplied by.
    #[serde(skip_serializing_if = "is_default")]
    pub for_each: Option<ScaleSpec>,
    /// Effects on the recipient's attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    /// Effects on attacks against the recipient.
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<EffectSpec>,
    /// What else the recipient has.
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// A change to the Wounds of the recipient's models, such as `+1` or `=4`.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(serialize_with = "step_to_text", deserialize_with = "step_from_text")]
    #[schemars(with = "NumberOrText")]
    pub wounds: Option<Adjust>,
    /// Mortal wounds on the enemy, before the recipient attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub mortal_wounds: Option<MortalSpec>,
    /// Mortal wounds on the recipient itself.
    #[serde(skip_serializing_if = "is_default")]
    pub self_harm: Option<MortalSpec>,
    /// Whether the recipient attacks a second time.
    #[serde(skip_serializing_if = "is_default")]
    pub again: bool,
    /// Whether critical rolls have Precision. That is not simulated, and an attack on a led unit says so.
    #[serde(skip_serializing_if = "is_default")]
    pub critical_precision: bool,
}

fn step_to_text<S: Serializer>(step: &Option<Adjust>, serializer: S) -> Result<S::Ok, S::Error> {
    step.map(written_step).serialize(serializer)
}

fn step_from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Adjust>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let step = (!text.is_empty()).then(|| read_step(&text));
    step.transpose().map_err(de::Error::custom)
}

impl ClauseSpec {
    /// The [`provided`](Self::provided) of a mark that needs only a hit.
    pub(crate) const HAS_HIT: &str = "it has hit the enemy";

    /// Whether the player must check something for it, besides that its owner has scored a hit.
    pub(crate) fn has_proviso(&self) -> bool {
        !self.provided.is_empty() && self.provided != Self::HAS_HIT
    }

    /// Whether it holds whoever leads the unit and whoever the enemy is.
    pub(crate) fn is_lasting(&self) -> bool {
        self.counts_by_default() && !self.leading && self.enemy.is_empty()
    }

    /// Whether it always guards its models, whoever they are.
    pub(crate) fn always_guards(&self) -> bool {
        self.is_lasting()
            && self.unit.is_empty()
            && self.models.is_empty()
            && !self.defences.is_empty()
    }

    /// Its defences, each with the clause's conditions among its own.
    pub(crate) fn whole_defences(&self) -> impl Iterator<Item = EffectSpec> {
        self.defences.iter().cloned().map(|mut effect| {
            effect.when.extend(&self.when);
            effect
        })
    }

    /// Assault, range and being hidden only say when a weapon may fire.
    pub(crate) fn changes_dice(&self) -> bool {
        let only_lets_fire = |effect: &EffectSpec| {
            effect.change.gives(Ability::Assault)
                || matches!(effect.change.plain(), Some(Change::Range(_)))
        };
        !self.effects.iter().all(only_lets_fire)
            || !self.defences.is_empty()
            || self.traits.iter().any(|&held| held != Trait::Hidden)
            || self.wounds.is_some()
            || self.again
            || self.mortal_wounds.is_some()
            || self.self_harm.is_some()
            || self.critical_precision
    }

    /// Whether it does anything when the recipient attacks.
    pub fn attacks(&self) -> bool {
        !self.effects.is_empty()
            || self.mortal_wounds.is_some()
            || self.self_harm.is_some()
            || self.again
            || self.critical_precision
    }

    /// Whether it does anything when the recipient is attacked.
    pub fn defends(&self) -> bool {
        !self.defences.is_empty() || !self.traits.is_empty() || self.wounds.is_some()
    }

    /// Whether it counts for its owner's unit without a switch, whenever the facts are right.
    pub(crate) fn is_free(&self) -> bool {
        let is_only_for_others = self.who == Recipient::OtherFriends
            || self.who == Recipient::Friends && self.timing.and_then(Timing::follows).is_some();
        !self.switch && (self.option.is_empty() || self.free) && !is_only_for_others
    }

    /// Whether it is free, and needs no fact of the table but a charge.
    pub(crate) fn counts_by_default(&self) -> bool {
        let is_of_the_table =
            |&when: &Condition| when != Condition::Charged && Conditions::SITUATIONS.has(when);
        matches!(self.who, Recipient::Model | Recipient::Unit)
            && !self.switch
            && !self.needs_a_fact()
            && self.contains.is_empty()
            && self.near.is_empty()
            && self.option.is_empty()
            && self.led_by.is_empty()
            && !self.when.iter().any(is_of_the_table)
    }

    /// Whether it needs a fact that an ordinary attack may lack. No such attack is Overwatch.
    pub(crate) fn needs_a_fact(&self) -> bool {
        (self.needs.iter()).any(|&fact| fact != Fact::Not(Condition::Overwatch))
    }

    /// The same limits, with nothing given.
    pub(crate) fn limits(&self) -> Self {
        Self {
            effects: Vec::new(),
            defences: Vec::new(),
            traits: Vec::new(),
            wounds: None,
            mortal_wounds: None,
            self_harm: None,
            again: false,
            critical_precision: false,
            ..self.clone()
        }
    }

    /// A kernel clause for each thing that it gives. `option` is the index of its option in its rule.
    pub(crate) fn to_kernel(&self, option: Option<u8>) -> Outcome<Vec<Clause<'_>>> {
        let grants = self.grants()?;
        Ok(grants
            .into_iter()
            .map(|grant| self.limited(Clause::new(self.who, grant), option))
            .collect())
    }

    fn grants(&self) -> Outcome<Vec<Grant<'_>>> {
        let mut grants = Vec::new();
        for (key, specs, grant) in [
            ("effects", &self.effects, Grant::Attack as fn(_) -> _),
            ("defences", &self.defences, Grant::Defence),
        ] {
            counted(key, specs, 0..=MOST_EFFECTS)?;
            let effects = each(key, specs, |spec| {
                let effect = spec.to_kernel()?;
                let limited = self.when.iter().fold(effect, |sum, &when| sum.when(when));
                limited.check()?;
                Ok(effect)
            })?;
            grants.extend(effects.into_iter().map(grant));
        }
        counted("traits", &self.traits, 0..=MOST_EFFECTS)?;
        grants.extend(self.traits.iter().map(|held| held.grant()));
        grants.extend(self.wounds.map(Grant::Wounds));
        grants.extend(self.again.then_some(Grant::Again));
        counted("needs", &self.needs, 0..=MOST_EFFECTS)?;
        if let Some(scale) = self.for_each {
            within("for_each.every", scale.every, 1..=100)?;
        }
        for (key, roll, grant) in [
            (
                "mortal_wounds",
                &self.mortal_wounds,
                Grant::MortalWounds as fn(_) -> _,
            ),
            ("self_harm", &self.self_harm, Grant::SelfHarm),
        ] {
            let roll = roll.as_ref().map(MortalSpec::to_kernel).transpose();
            grants.extend(roll.map_err(|problem| problem.inside(key))?.map(grant));
        }
        Ok(grants)
    }

    fn limited<'a>(&'a self, bare: Clause<'a>, option: Option<u8>) -> Clause<'a> {
        let mut clause = bare
            .for_units(&self.unit)
            .for_models(&self.models)
            .against(&self.enemy)
            .for_weapons(&self.weapons)
            .while_led_by(self.led_by.trim())
            .while_containing(self.contains.trim())
            .while_near(self.near.trim())
            .needing(&self.needs)
            .after(self.timing.and_then(Timing::follows))
            .for_each(self.for_each.map(ScaleSpec::to_kernel))
            .for_one(self.one_of);
        for &condition in &self.when {
            clause = clause.when(condition);
        }
        if self.free {
            clause = clause.freely_chosen();
        }
        if self.leading {
            clause = clause.while_leading();
        }
        if self.switch {
            clause = clause.on_a_switch();
        }
        option.map_or(clause, |option| clause.in_option(option))
    }

    /// What it gives, in a player's words.
    pub fn gifts_in_words(&self) -> String {
        let mut gifts: Vec<String> = self.effects.iter().map(EffectSpec::words).collect();
        gifts.extend(self.mortal_wounds.iter().map(MortalSpec::words));
        gifts.extend((self.self_harm.iter()).map(|roll| format!("{} on itself", roll.words())));
        gifts.extend(self.traits.iter().map(|held| held.title().to_owned()));
        if self.again {
            gifts.push("Attacks a second time".to_owned());
        }
        if self.critical_precision {
            gifts.push("Precision on criticals, which is not simulated".to_owned());
        }
        if let Some(step) = self.wounds {
            gifts.push(format!("Wounds {}", written_step(step)));
        }
        if !self.defences.is_empty() {
            let defences = self.defences.iter().map(EffectSpec::words).join(", ");
            gifts.push(format!("{defences} when attacked"));
        }
        gifts.join(", ")
    }

    /// The whole clause, in a player's words.
    pub fn words(&self) -> String {
        let option = if self.option.is_empty() {
            String::new()
        } else {
            let chooser = if self.free {
                "it chooses"
            } else {
                "you choose"
            };
            format!("If {chooser} {}. ", self.option)
        };
        let limits = self.limits_in_words();
        let limits = if limits.is_empty() {
            String::new()
        } else {
            format!(" ({})", limits.join("; "))
        };
        let who = recipient_title(self.who);
        format!("{option}{who}: {}{limits}.", self.gifts_in_words())
    }

    fn limits_in_words(&self) -> Vec<String> {
        let when = self.when.iter();
        let mut limits: Vec<String> = when
            .map(|&when| condition_title(when).to_lowercase())
            .collect();
        for (before, test, after) in [
            ("", &self.unit, " units only"),
            ("", &self.models, " models only"),
            ("with ", &self.weapons, " weapons"),
            ("against ", &self.enemy, ""),
            ("while led by ", &self.led_by, ""),
            ("while it contains ", &self.contains, ""),
            ("near a friendly ", &self.near, " unit"),
            ("if ", &self.provided, ""),
        ] {
            if !test.is_empty() {
                limits.push(format!("{before}{test}{after}"));
            }
        }
        limits.extend((self.needs.iter()).map(|&fact| format!("if {}", fact_in_words(fact))));
        limits.extend(
            self.one_of
                .map(|one_of| format!("one {} only", one_of.key())),
        );
        limits.extend(self.for_each.map(ScaleSpec::words));
        limits.extend(self.timing.map(|timing| timing.words().to_owned()));
        if self.leading {
            limits.push("while leading".to_owned());
        }
        if self.switch && self.option.is_empty() {
            limits.push("when switched on".to_owned());
        }
        limits
    }
}

/// Who gains, on screen.
pub fn recipient_title(recipient: Recipient) -> &'static str {
    match recipient {
        Recipient::Model => "This model",
        Recipient::Friends => "Its unit and friends",
        Recipient::OtherFriends => "Other friends",
        Recipient::Unit => "The unit",
    }
}
