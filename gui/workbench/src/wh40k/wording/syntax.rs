//! What a sentence of a rule says, before its references are followed.

use crate::wh40k::units::{Capacity, ChangeSpec, Tag, Timing, Trait, Uses};
use wargauge_kernel::attack::rules::Fact;
use wargauge_kernel::attack::{Adjust, Change, Condition, Roll};

/// The inches within which units fight.
pub(super) const ENGAGEMENT_RANGE: u16 = 2;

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
    /// `The attacking unit`, on either side.
    Attacker,
    /// `The target`, on either side.
    Target,
    /// `It`: the subject before.
    Subject,
    /// `That model`: one that a condition has named, or else the subject before.
    EarlierModel,
}

/// How a unit stands on the table.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum State {
    Charged,
    Stationary,
    Advanced,
    OnObjective,
    Shocked,
    InCover,
    HalfRange,
    Visible,
    /// The model that attacks it can see it.
    SeenByAttacker,
    /// The rule's owner can see it.
    SeenByOwner,
    /// It is none of the units that the attacks before were aimed at.
    AnyOther,
    /// It is fighting an enemy that passes a test.
    EngagedWith(String),
    /// Within so many inches of the unit at the other end of the attack.
    Within(u16),
    /// Within so many inches of the rule's owner.
    NearOwner(u16),
    /// Within so many inches of an enemy of the rule's owner.
    NearEnemy(u16),
    /// Within so many inches of a friend of the rule's owner that passes a test.
    NearFriend(String, u16),
    /// It has a model that passes a test.
    Contains(String),
    /// Its strength, its size and the like, in the kernel's terms for a rule's own unit.
    Fact(Fact),
    /// Its Toughness is from the one up to the other.
    Toughness(u16, u16),
    /// It is what a rule has its own word for, such as `Guided` or `the quarry`.
    Called(String),
    /// The owner has picked it for nothing, on the way to attacking in this phase or in either.
    Picked(Option<Condition>),
    /// It was singled out at this moment of the turn.
    Since(Timing),
    Not(Box<State>),
    /// It is as one of these says.
    Either(Vec<Party>),
    /// Anything that a scenario does not know, with what the player must check, if there is anything.
    Other(String),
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
    /// Keywords that only say which of the earlier parties is meant, as in `that VEHICLE unit`.
    pub(super) hints: Tests,
    /// Whether the phrase speaks of models, and not of a unit.
    pub(super) is_models: bool,
}

impl Party {
    pub(super) fn new(role: Role) -> Self {
        Self {
            role,
            ..Self::default()
        }
    }

    pub(super) fn in_state(state: State) -> Self {
        Self {
            states: vec![state],
            ..Self::default()
        }
    }

    pub(super) fn with_keywords(test: String) -> Self {
        Self {
            keywords: vec![test],
            ..Self::default()
        }
    }

    /// A party that is as any one of these says.
    pub(super) fn any_of(mut ways: Vec<Self>) -> Self {
        match ways.len() {
            1 => ways.remove(0),
            _ => Self::in_state(State::Either(ways)),
        }
    }

    /// Whether something is said of it that only the player can know.
    pub(super) fn is_in_doubt(&self) -> bool {
        let is_unknown = |state: &State| matches!(state, State::Other(_) | State::Called(_));
        self.states.iter().any(is_unknown)
    }

    /// Its tests of the unit and of the models together.
    pub(super) fn tests(&self) -> Tests {
        [&self.keywords[..], &self.models].concat()
    }

    /// Adds what another phrase says of it.
    pub(super) fn narrow(&mut self, more: &Self) {
        self.keywords.extend(more.keywords.iter().cloned());
        self.models.extend(more.models.iter().cloned());
        self.states.extend(more.states.iter().cloned());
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
    /// Whether the phrase names weapons, so that `those weapons` may go back to it.
    pub(super) are_weapons: bool,
    pub(super) same_as: Option<SameAs>,
}

/// What a phrase for attacks goes back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SameAs {
    /// `That weapon`.
    LastWeapons,
    /// `Such an attack`.
    LastTrigger,
    /// `All other weapons`.
    AllButLastWeapons,
}

impl Attacks {
    pub(super) fn aimed_at(target: Party) -> Self {
        Self {
            at: Some(target),
            ..Self::default()
        }
    }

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

/// What is counted, as in `for every 5 models in this unit`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Counted {
    /// So many of a party's models make one.
    Models(Party, u8),
    /// Each unit like this.
    Units(Party),
    WoundsLeft,
    /// Anything else, such as tokens.
    Other,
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
    LedBy(String),
    /// All the limits of any one of these hold.
    Either(Vec<Vec<Limit>>),
    /// In the shooting phase, in the fight phase, or with `None` in either.
    Phase(Option<Condition>),
    /// In the player's own Shooting phase, which Overwatch never is.
    OwnShooting,
    /// At some other time than that of the attack.
    Earlier,
    BeforeBattle,
    /// A moment of the turn other than an attack.
    Timing(Timing),
    /// A duration, and whether it ends with the phase.
    Until {
        is_this_phase: bool,
    },
    /// A cost or a fact that no scenario has: what the player must check, and any party that it brings up.
    Provided(String, Option<Party>),
    /// `If it does`.
    IfDone,
    /// Some weapons are brought up, and nothing is limited.
    Weapons(Attacks),
    /// `Once per turn`: how often.
    LimitedUse(u8),
    /// The weapon has an ability by itself: this one, or else the one that was just given.
    AlreadyHad(Option<String>),
    /// A bonus is given once for each of these.
    ForEach(Counted),
    /// Such a bonus goes no higher than this.
    AtMost(u8),
    /// The rule rolls some dice of its own, perhaps once for each of something.
    Roll {
        dice: String,
        each: Option<Counted>,
    },
    /// So much is added to that roll, within these limits.
    RollBonus(i8, Vec<Limit>),
    /// The roll shows from the one face up to the other.
    Faces(u8, u8),
    /// One of these rolls of an attack is being made.
    Rolling {
        rolls: Vec<Roll>,
        of: Option<Subject>,
        is_invulnerable: bool,
    },
    /// A save of this party's is failed.
    FailedSave(Party),
    /// On a critical hit or wound, and whether it is a wound.
    Critical {
        is_wound: bool,
    },
    Overwatch,
    /// `While resolving that Stratagem`.
    ThatStratagem,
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
    /// All that the last choice was between.
    AllOffered,
    NoInvulnerable,
    NoSaveReroll,
    /// The roll that is being made is made again.
    RerollOfThat,
    /// The roll that is being made becomes a 6.
    SixForThat,
    /// The weapon's own Rapid Fire is higher by this much.
    MoreRapidFire(i8),
    /// It attacks a second time in this phase.
    Again(Condition),
    /// It can be shot only from within so many inches.
    SeenOnlyWithin(u16),
    /// The same, but only while it is no part of a led unit.
    LoneOperative(u16),
    /// It carries the weapon of this name, which it otherwise does not.
    Carries(String),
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
    /// Limits that its own words set, as a bonus of `D3` is one for each pip.
    pub(super) limits: Vec<Limit>,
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
    /// A party is what the rule has this word for.
    Calls(Party, String),
    /// The player selects a party.
    Picks(Party),
    /// The player selects one of these weapons.
    PicksWeapon(Attacks),
    /// Words that say nothing of dice.
    Aside(Aside),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Aside {
    /// Whether it adds to one of the rule's own rolls.
    pub(super) changes_roll: bool,
    /// What the player must check, if what follows hangs on a cost or on something that he does.
    pub(super) proviso: Option<String>,
    /// Whether it has the player select one of the options that follow.
    pub(super) offers_options: bool,
    pub(super) is_harmless: bool,
    pub(super) mentions: Vec<Party>,
}

/// A sentence is a row of these.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Limit(Limit),
    /// A statement, with the limits that trail it.
    Statement(Statement, Vec<Limit>),
    /// `And`, between two clauses.
    Join,
    /// `Or`, before another case of the same statement.
    Or,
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
