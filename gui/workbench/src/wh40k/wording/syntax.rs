//! What a sentence of a rule says, before its references are followed.

use crate::wh40k::units::{Capacity, ChangeSpec, Tag, Timing, Trait, Uses};
use wargauge_kernel::attack::{Adjust, Change, Condition};

/// Tests of keywords or weapons that must all pass, each written `A/B` or `non-A/B`.
pub(super) type Tests = Vec<String>;

/// The test that passes where this one fails.
pub(super) fn negated(test: &str) -> String {
    match test.strip_prefix("non-") {
        Some(test) => test.to_owned(),
        None => format!("non-{test}"),
    }
}

/// How a phrase picks out a unit or a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// The model that has the rule.
    Owner,
    /// Its unit, or the unit that a stratagem is used on.
    OwnUnit,
    Friend,
    OtherFriend,
    Enemy,
    /// `A unit`, on whichever side the rest of the sentence puts it.
    #[default]
    Anyone,
    /// `That unit`.
    Earlier,
    EarlierFriend,
    EarlierEnemy,
    /// `The target`, on either side.
    Target,
    /// `It`, or `that model`: the subject before.
    Subject,
}

/// How a unit stands on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Charged,
    Stationary,
    OnObjective,
    Shocked,
    InCover,
    HalfRange,
    /// Within the range of the owner's aura.
    Near,
    /// In a fight with the owner.
    Engaged,
    BelowStartingStrength,
    BelowHalfStrength,
    WoundsAtMost(u16),
    /// Anything that a scenario does not know.
    Other,
}

/// A unit or some models, as a phrase describes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Party {
    pub(super) role: Role,
    /// Of the whole unit.
    pub(super) keywords: Tests,
    /// Of the models that are meant.
    pub(super) models: Tests,
    pub(super) states: Vec<State>,
}

impl Party {
    pub(super) fn new(role: Role) -> Self {
        Self {
            role,
            ..Self::default()
        }
    }

    /// Adds what another phrase says of it.
    pub(super) fn narrow(&mut self, more: &Self) {
        self.keywords.extend(more.keywords.iter().cloned());
        self.models.extend(more.models.iter().cloned());
        self.states.extend(&more.states);
    }
}

/// Some attacks, or the weapons that make them. With no party at all, they are those just spoken of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Attacks {
    pub(super) by: Option<Party>,
    pub(super) at: Option<Party>,
    pub(super) when: Vec<Condition>,
    pub(super) weapons: Tests,
    /// Whether they are spoken of as allocated, which some attacks never are.
    pub(super) are_allocated: bool,
}

impl Attacks {
    /// All melee attacks, or all ranged ones.
    pub(super) fn in_phase(is_melee: bool) -> Self {
        let when = if is_melee {
            Condition::Melee
        } else {
            Condition::Ranged
        };
        Self {
            when: vec![when],
            ..Self::default()
        }
    }
}

/// What a statement is about.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Party(Party),
    Attacks(Attacks),
}

/// A limit on the statements that follow it, or on the one before.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Limit {
    /// Each time any of these attacks is made.
    Trigger(Vec<Attacks>),
    /// Only some of the attacks.
    Attacks(Attacks),
    /// A party is as described.
    Party(Party),
    /// The owner leads a unit like this.
    Leading(Party),
    LedBy(Tests),
    /// In the shooting phase, in the fight phase, or with `None` in either.
    Phase(Option<Condition>),
    /// A moment of the turn other than an attack.
    Timing(Timing),
    /// A duration, and whether it ends with the phase.
    Until {
        is_this_phase: bool,
    },
    /// A choice, a cost, a limited use or a fact of the table, and any party that it brings up.
    Fact(Option<Party>),
    /// `Once per turn`: how often.
    LimitedUse(u8),
    /// The weapon has the ability that was just given, by itself.
    AlreadyHad,
    /// Some dice are rolled, perhaps for each model of a party or for each such unit.
    Roll {
        dice: String,
        each: Option<Party>,
        is_per_model: bool,
    },
    /// The roll shows from the one face up to the other.
    Faces(u8, u8),
    /// A save of this party's is failed.
    FailedSave(Party),
    /// On a critical hit or wound, and whether it is a wound.
    Critical {
        is_wound: bool,
    },
    Overwatch,
}

/// One thing that a statement gives.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Gift {
    Change(ChangeSpec),
    Trait(Trait),
    Wounds(Adjust),
    /// Its subject cannot have cover.
    NoCover,
    /// The weapon ability that was chosen earlier.
    Chosen,
    NoInvulnerable,
    NoSaveReroll,
}

/// A gift, and the only attacks that it is for or against.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) gift: Gift,
    pub(super) only: Vec<Attacks>,
}

impl Item {
    pub(super) fn change(change: Change) -> Self {
        Gift::Change(change.into()).into()
    }

    pub(super) fn ability(printed: &str) -> Self {
        Gift::Change(ChangeSpec::Ability(printed.to_owned())).into()
    }
}

impl From<Gift> for Item {
    fn from(gift: Gift) -> Self {
        Self {
            gift,
            only: Vec::new(),
        }
    }
}

/// Something is given or changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Giving {
    pub(super) subjects: Vec<Subject>,
    pub(super) items: Vec<Item>,
    /// Whether only one of the items is taken.
    pub(super) is_choice: bool,
    /// Whether its subject comes first, as in `… has …`.
    pub(super) is_had: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement {
    Gives(Giving),
    Suffers {
        party: Party,
        wounds: String,
        most: Option<u8>,
    },
    /// Weapon abilities to choose from.
    Offers(Vec<String>),
    /// What follows is a rule of this party's.
    Delegates(Party),
    /// Some units are given a keyword, by which the rule may go on to call them.
    Names(Party, String),
    /// Words that say nothing of dice.
    Aside {
        /// Whether they add to one of the rule's own rolls.
        changes_roll: bool,
        is_choice: bool,
        is_harmless: bool,
        mentions: Vec<Party>,
    },
}

/// A sentence is a row of these.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Limit(Limit),
    /// A statement, with the limits that trail it.
    Statement(Statement, Vec<Limit>),
    /// `And`, between two clauses.
    Join,
    Instead,
    /// `As well`.
    Also,
}

/// Something that a phrase says besides dice, wherever in a rule it stands.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Remark {
    Tag(Tag),
    Uses(Uses),
    /// Something holds only at times.
    Proviso,
    /// A unit other than the owner's is spoken of.
    OtherUnit,
    Removal,
    Reserves,
    Advance,
    Destroyed,
    /// What a unit may still do after some move.
    MayStill {
        charge: bool,
        shoot: bool,
    },
    CannotCharge,
    RerollsAdvance,
    RerollsCharge,
    DeepStrike,
    ChargeBonus(i8),
    MoveBonus(i8),
    ControlBonus(i8),
    /// The mean wounds.
    Heals(f64),
    /// The mean models.
    Returns(f64),
    Carries(Capacity),
}
