//! One thing that a rule gives, who gains it, and when.

use super::losses::Losses;
use super::mortal_roll::MortalRoll;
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
}

/// A [`Grant`] with its limits. Tests of keywords are written as for [`has_keywords`](super::has_keywords).
///
/// ```
/// use wargauge_kernel::attack::rules::{Clause, Grant, Losses, Recipient};
/// use wargauge_kernel::attack::{Change, Effect};
///
/// // While this model has 1-4 wounds left, subtract 1 from its hit rolls.
/// const DAMAGED: Clause = Clause::new(Recipient::Model, Grant::Attack(Effect::new(Change::Hit(-1))))
///     .after(Losses::WoundsAtMost(4));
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
    pub(super) losses: Option<Losses>,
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
            losses: None,
            needs_leading: false,
            needs_switch: false,
            option: None,
        }
    }

    /// Adds a condition. Switching the rule on forces those in [`Conditions::SITUATIONS`].
    pub const fn when(self, condition: Condition) -> Self {
        Self {
            when: self.when.and(condition),
            ..self
        }
    }

    builders! {
        /// Limits it to units that pass a test, with the keywords of all their members.
        for_units(unit: &'a str),
        /// Limits it to those members of a unit that pass a test by themselves.
        for_models(models: &'a str),
        /// Limits it to enemies that pass a test, whether they attack or are attacked.
        against(enemy: &'a str),
        /// Limits an effect on attacks to some weapons. The test is written like one of keywords. It
        /// names words in a weapon's name, or an ability in square brackets: `Plasma & non-[Pistol]`.
        for_weapons(weapons: &'a str),
        /// It holds while the unit has a leader that passes a test, or when the rule is switched on.
        while_led_by(led_by: &'a str),
    }

    /// It holds only while its owner leads a unit.
    pub const fn while_leading(self) -> Self {
        Self {
            needs_leading: true,
            ..self
        }
    }

    /// It holds after these losses, or when the rule is switched on.
    pub const fn after(self, losses: Losses) -> Self {
        Self {
            losses: Some(losses),
            ..self
        }
    }

    /// It holds only when the rule is switched on: for a choice, a cost or a fact of the table.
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
        /// The losses that it waits for.
        losses: Option<Losses>,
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
}
