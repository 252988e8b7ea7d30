//! One thing that a rule gives, who gains it, and when.

use super::arm::Phase;
use super::fact::Fact;
use super::mortal_roll::MortalRoll;
use super::need::Need;
use super::scale::Scale;
use crate::accessors::{builders, getters};
use crate::attack::{Adjust, Condition, Conditions, Effect};
use crate::keyed::keyed_enum;

keyed_enum! {
    /// Who gains from a clause.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Recipient {
        /// The rule's owner, and not those that it leads or is led by.
        Model = "model",
        /// The owner's whole unit, leaders included.
        #[default]
        Unit = "unit",
        /// The owner's unit, and any unit that it supports.
        Friends = "friends",
        /// Only the units that it supports.
        OtherFriends = "other-friends",
    }
}

keyed_enum! {
    /// The one weapon or model that the owner picks to gain from a clause.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum OneOf {
        /// One row of weapons, in all its modes.
        Weapon = "weapon",
        /// The weapons of one row of models.
        Model = "model",
    }
}

/// What a clause gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant<'a> {
    /// An effect on the recipient's attacks.
    Attack(Effect<'a>),
    /// An effect on attacks against the recipient.
    Defence(Effect<'a>),
    /// The recipient has cover.
    Cover,
    /// The recipient has Stealth.
    Stealth,
    /// A change to the Wounds of each of the recipient's models.
    Wounds(Adjust),
    /// The recipient's invulnerable save is lost once it fails a save.
    FragileInvulnerable,
    /// Mortal wounds on the enemy, before the recipient attacks.
    MortalWounds(MortalRoll),
    /// Mortal wounds on the recipient itself, which it takes as it does those of Hazardous weapons.
    SelfHarm(MortalRoll),
    /// The recipient attacks a second time, with all but its One Shot weapons.
    Again,
}

impl Grant<'_> {
    /// Whether it counts when its recipient is attacked, and not when that attacks.
    pub const fn is_defence(&self) -> bool {
        !matches!(
            self,
            Self::Attack(_) | Self::MortalWounds(_) | Self::SelfHarm(_) | Self::Again
        )
    }
}

/// A [`Grant`] with its limits. Tests of keywords are written as for [`has_keywords`](super::has_keywords).
///
/// ```
/// use wargauge_kernel::attack::rules::{Clause, Fact, Grant, Recipient};
/// use wargauge_kernel::attack::{Change, Effect};
///
/// // While this model has 1-4 wounds left, subtract 1 from its hit rolls.
/// const DAMAGED: Clause = Clause::new(Recipient::Model, Grant::Attack(Effect::new(Change::Hit(-1))))
///     .needing(&[Fact::WoundsAtMost(4)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause<'a> {
    pub(super) recipient: Recipient,
    pub(super) grant: Grant<'a>,
    pub(super) when: Conditions,
    pub(super) unit: &'a str,
    pub(super) models: &'a str,
    pub(super) enemy: &'a str,
    pub(super) weapons: &'a str,
    pub(super) led_by: &'a str,
    pub(super) contains: &'a str,
    pub(super) near: &'a str,
    pub(super) facts: &'a [Fact],
    pub(super) follows: Option<Phase>,
    pub(super) scale: Option<Scale>,
    pub(super) one_of: Option<OneOf>,
    pub(super) is_free: bool,
    pub(super) needs_leading: bool,
    pub(super) needs_switch: bool,
    pub(super) option: Option<u8>,
}

impl<'a> Clause<'a> {
    /// A clause that always holds.
    pub const fn new(recipient: Recipient, grant: Grant<'a>) -> Self {
        Self {
            recipient,
            grant,
            when: Conditions::NONE,
            unit: "",
            models: "",
            enemy: "",
            weapons: "",
            led_by: "",
            contains: "",
            near: "",
            facts: &[],
            follows: None,
            scale: None,
            one_of: None,
            is_free: false,
            needs_leading: false,
            needs_switch: false,
            option: None,
        }
    }

    /// Adds a condition. Those in [`Conditions::SITUATIONS`] are among its [`needs`](Self::needs).
    pub const fn when(self, condition: Condition) -> Self {
        Self {
            when: self.when.and(condition),
            ..self
        }
    }

    builders! {
        /// Limits it to units that pass a test, with the keywords of all their members.
        for_units(unit: &'a str),
        /// Limits it to those models of a unit that pass a test by themselves.
        for_models(models: &'a str),
        /// Limits it to enemies that pass a test, whether they attack or are attacked.
        against(enemy: &'a str),
        /// Limits an effect on attacks to some weapons. The test is written like one of keywords. It
        /// names words in a weapon's name, or an ability in square brackets: `Plasma & non-[Pistol]`.
        for_weapons(weapons: &'a str),
        /// It holds while the unit has a leader that passes a test.
        while_led_by(led_by: &'a str),
        /// It holds while the unit has a model that passes a test.
        while_containing(contains: &'a str),
        /// It holds while the unit itself, or one of its supporters, passes a test.
        while_near(near: &'a str),
        /// It holds while all these are true.
        needing(facts: &'a [Fact]),
        /// It begins once its owner has made its attacks of a phase, so it does not help those.
        after(follows: Option<Phase>),
        /// Its bonus is given, or its mortal wounds rolled for, so many times over.
        for_each(scale: Option<Scale>),
        /// Of the weapons that it reaches, only those that the owner picks gain.
        for_one(one_of: Option<OneOf>),
    }

    /// It holds only while its owner leads a unit.
    pub const fn while_leading(self) -> Self {
        Self {
            needs_leading: true,
            ..self
        }
    }

    /// Its option costs nothing, so the unit takes it without a switch if that is its best.
    pub const fn freely_chosen(self) -> Self {
        Self {
            is_free: true,
            ..self
        }
    }

    /// It holds only when the rule is switched on: for a cost, a roll or a fact that has no type.
    pub const fn on_a_switch(self) -> Self {
        Self {
            needs_switch: true,
            ..self
        }
    }

    /// It holds only when this one of the rule's options is chosen. They count from 0.
    pub const fn in_option(self, option: u8) -> Self {
        Self {
            option: Some(option),
            ..self
        }
    }

    getters! {
        /// Who gains.
        recipient: Recipient,
        /// What is given.
        grant: Grant<'a>,
        /// The test of the unit that gains.
        unit: &'a str,
        /// The test of the members that gain.
        models: &'a str,
        /// The test of the enemy.
        enemy: &'a str,
        /// The test of the weapons that gain.
        weapons: &'a str,
        /// The test of the leader that the unit needs.
        led_by: &'a str,
        /// The test of the model that the unit needs.
        contains: &'a str,
        /// The test of the friend that the unit needs.
        near: &'a str,
        /// The facts that it needs.
        facts: &'a [Fact],
        /// The phase whose attacks it follows.
        follows: Option<Phase>,
        /// How many times over it is given.
        scale: Option<Scale>,
        /// What its owner picks to gain.
        one_of: Option<OneOf>,
        /// Whether its option is taken without a switch.
        is_free: bool,
        /// Whether its owner must lead a unit.
        needs_leading: bool,
        /// Whether it waits for its rule to be switched on.
        needs_switch: bool,
        /// The option that it belongs to.
        option: Option<u8>,
    }

    /// The conditions that must all hold.
    pub const fn conditions(&self) -> Conditions {
        self.when
    }

    /// All that must be so for it to hold. What is quickest to test comes first.
    pub fn needs(&self) -> impl Iterator<Item = Need<'a>> + Clone + use<'a> {
        // What follows a unit's attacks can still guard it, hurt the enemy, or be a second attack.
        let follows = self
            .follows
            .filter(|_| matches!(self.grant, Grant::Attack(_)));
        let situations = self.all_conditions().only(Conditions::SITUATIONS);
        let asked =
            |test: &'a str, need: fn(&'a str) -> Need<'a>| (!test.is_empty()).then(|| need(test));
        let tests = [
            asked(self.unit, Need::Unit),
            asked(self.enemy, Need::Enemy),
            asked(self.led_by, Need::Leader),
            asked(self.contains, Need::Contains),
            asked(self.near, Need::Near),
        ];
        (follows.map(Need::After).into_iter())
            .chain(self.needs_leading.then_some(Need::Leading))
            .chain(self.facts.iter().copied().map(Need::Fact))
            .chain(situations.iter().map(Need::Situation))
            .chain(tests.into_iter().flatten())
    }

    /// Whether it can bear on the attacks of a phase.
    pub fn is_for(&self, phase: Phase) -> bool {
        let is_against_guns = matches!(self.grant, Grant::Cover | Grant::Stealth);
        let is_for_other = self.all_conditions().has(phase.other().condition());
        !(is_for_other || is_against_guns && phase == Phase::Melee)
    }

    /// Its own conditions and those of its effect.
    const fn all_conditions(&self) -> Conditions {
        match self.grant {
            Grant::Attack(effect) | Grant::Defence(effect) => self.when.with(effect.when),
            _ => self.when,
        }
    }
}
