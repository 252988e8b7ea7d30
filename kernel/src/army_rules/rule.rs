//! Army rules, made of a few general mechanisms.

use super::{Boons, Dial, Filter, Subject};
use crate::accessors::{builders, getters};

/// One of a rule's options: the boons that it gives, and its weight in a mix or its odds in a budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub(super) weight: f64,
    pub(super) boons: Boons,
}

impl Choice {
    /// An option. The weights of a mix are scaled down if they sum to more than 1.
    pub const fn new(weight: f64, boons: Boons) -> Self {
        Self { weight, boons }
    }

    getters! {
        /// Its weight in a mix, or its odds in a budget.
        weight: f64,
        /// The boons that it gives.
        boons: Boons,
    }
}

/// Who is credited with what a rule gains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Credit {
    /// The units that gain.
    #[default]
    Receivers,
    /// The enablers, as Support. What an enabler gains itself stays on its own lines.
    Enablers,
    /// The enablers as far as this dial is turned, and the receivers for the rest.
    EnablersBy(Dial),
}

/// Where a budget's uses come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source<'a> {
    pub(super) enablers: Option<Filter<'a>>,
    pub(super) uses: f64,
    pub(super) is_once_per_army: bool,
    pub(super) reach: Filter<'a>,
    pub(super) choices: u64,
}

impl<'a> Source<'a> {
    /// Uses that the army has by itself. Their gain stays with the receivers.
    pub const fn army(uses: f64) -> Self {
        Self {
            enablers: None,
            uses,
            is_once_per_army: false,
            reach: Filter::ANY,
            choices: u64::MAX,
        }
    }

    /// Uses that each of some units brings, and is credited for.
    pub const fn each(enablers: Filter<'a>, uses: f64) -> Self {
        Self {
            enablers: Some(enablers),
            ..Self::army(uses)
        }
    }

    builders! {
        /// Sets whether a second such unit adds nothing.
        with_once_per_army(is_once_per_army: bool),
        /// Sets whom its uses can go to.
        with_reach(reach: Filter<'a>),
        /// Sets which of the rule's choices it can buy, as bits by their indices.
        with_choices(choices: u64),
    }

    getters! {
        /// The units that bring its uses, unless the army has them by itself.
        enablers: Option<Filter<'a>>,
        /// The uses of the army, or of each enabler.
        uses: f64,
        /// Whether a second enabler adds nothing.
        is_once_per_army: bool,
        /// Whom its uses can go to.
        reach: Filter<'a>,
        /// The choices that it can buy, as bits by their indices.
        choices: u64,
    }

    pub(super) fn can_buy(&self, choice: usize) -> bool {
        (self.choices >> choice) & 1 == 1
    }

    pub(super) fn is_brought_by(&self, subject: &Subject<'_>) -> bool {
        self.enablers.is_some_and(|filter| filter.matches(subject))
    }
}

/// What some units cost a budget. Any other costs 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost<'a> {
    pub(super) units: Filter<'a>,
    pub(super) most_models: u32,
    pub(super) uses: f64,
}

impl<'a> Cost<'a> {
    /// The cost of these units, up to a size. The first cost that fits a unit counts.
    pub const fn new(units: Filter<'a>, most_models: u32, uses: f64) -> Self {
        Self {
            units,
            most_models,
            uses,
        }
    }

    getters! {
        /// The units that it is for.
        units: Filter<'a>,
        /// The most models that such a unit may have.
        most_models: u32,
        /// The uses that such a unit costs.
        uses: f64,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mechanism<'a> {
    Mix,
    Aura,
    Improves(usize),
    Budget {
        sources: &'a [Source<'a>],
        costs: &'a [Cost<'a>],
    },
    Grant(f64),
    Multiplier(f64),
}

/// How often some boons are on, and who is credited.
///
/// ```
/// use wargauge_kernel::army_rules::{Boons, Choice, Dial, Filter, Rule, Source};
///
/// const OFFICERS: Filter = Filter::ANY.with_keywords(&["OFFICER"]);
/// const FIRST_BOON: &[Choice] = &[Choice::new(1.0, Boons::one(0))];
/// // An aura that covers 60% of the army, and two orders from each officer.
/// const AURA: Rule = Rule::aura(FIRST_BOON, OFFICERS).with_share(0.6);
/// const ORDERS: Rule = Rule::budget(FIRST_BOON, &[Source::each(OFFICERS, 2.0)], &[]).with_dial(Dial::Orders);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule<'a> {
    pub(super) mechanism: Mechanism<'a>,
    pub(super) choices: &'a [Choice],
    pub(super) dial: Option<Dial>,
    pub(super) share: f64,
    pub(super) receivers: Filter<'a>,
    pub(super) enablers: Option<Filter<'a>>,
    pub(super) twice: Option<Filter<'a>>,
    pub(super) slot: u8,
    pub(super) credit: Credit,
    pub(super) follows: Option<usize>,
}

impl<'a> Rule<'a> {
    /// A weighted mix of options. With one option and a share, it is a mark or a state.
    pub const fn mix(choices: &'a [Choice]) -> Self {
        Self {
            mechanism: Mechanism::Mix,
            choices,
            dial: None,
            share: 1.0,
            receivers: Filter::ANY,
            enablers: None,
            twice: None,
            slot: 0,
            credit: Credit::Receivers,
            follows: None,
        }
    }

    /// A mix that covers its share of the receivers, but its enablers in full. They are credited.
    pub const fn aura(choices: &'a [Choice], enablers: Filter<'a>) -> Self {
        Self {
            mechanism: Mechanism::Aura,
            credit: Credit::Enablers,
            ..Self::mix(choices).with_enablers(enablers)
        }
    }

    /// Better odds for an earlier mix, which is named by its index. The enablers are credited with the difference.
    pub const fn improving(earlier: usize, choices: &'a [Choice], enablers: Filter<'a>) -> Self {
        Self {
            mechanism: Mechanism::Improves(earlier),
            ..Self::aura(choices, enablers)
        }
    }

    /// Uses from up to 32 sources, spent best gain first. One use keeps one choice on one unit all battle.
    pub const fn budget(
        choices: &'a [Choice],
        sources: &'a [Source<'a>],
        costs: &'a [Cost<'a>],
    ) -> Self {
        Self {
            mechanism: Mechanism::Budget { sources, costs },
            ..Self::mix(choices)
        }
    }

    /// Points of value that the enablers bring the army once, however many they are.
    pub const fn grant(points: f64, enablers: Filter<'a>) -> Self {
        Self {
            mechanism: Mechanism::Grant(points),
            ..Self::aura(&[], enablers)
        }
    }

    /// A flat factor on each enabler's own value, credited as Support.
    pub const fn multiplier(factor: f64, enablers: Filter<'a>) -> Self {
        Self {
            mechanism: Mechanism::Multiplier(factor),
            ..Self::aura(&[], enablers)
        }
    }

    /// Puts it on a dial. A rule with none is part of the baseline.
    pub const fn with_dial(self, dial: Dial) -> Self {
        Self {
            dial: Some(dial),
            ..self
        }
    }

    builders! {
        /// Sets the share of the time for which it is on.
        with_share(share: f64),
        /// Sets who can gain from it.
        with_receivers(receivers: Filter<'a>),
        /// Sets who is credited.
        with_credit(credit: Credit),
    }

    /// Makes it need one of these units in the army.
    pub const fn with_enablers(self, enablers: Filter<'a>) -> Self {
        Self {
            enablers: Some(enablers),
            ..self
        }
    }

    /// Makes it need this many other enablers first, as the second ritual needs a second caster.
    /// Enablers that pass `twice` count double.
    pub const fn with_slot(self, slot: u8, twice: Option<Filter<'a>>) -> Self {
        Self {
            slot,
            twice,
            ..self
        }
    }

    /// Makes a mix take the same option, by index, as an earlier one did.
    pub const fn following(self, earlier: usize) -> Self {
        Self {
            follows: Some(earlier),
            ..self
        }
    }

    getters! {
        /// The dial that it is on.
        dial: Option<Dial>,
        /// The share of the time for which it is on.
        share: f64,
        /// Who can gain from it.
        receivers: Filter<'a>,
        /// The units of which it needs one.
        enablers: Option<Filter<'a>>,
        /// How many other enablers it needs first.
        slot: u8,
        /// Who is credited.
        credit: Credit,
        /// The index of the mix whose option it takes.
        follows: Option<usize>,
        /// Its options.
        choices: &'a [Choice],
    }

    /// The enablers that count double.
    pub const fn counted_twice(&self) -> Option<Filter<'a>> {
        self.twice
    }

    /// Whether a unit can gain from it.
    pub fn is_receiver(&self, subject: &Subject<'_>) -> bool {
        !self.choices.is_empty() && self.receivers.matches(subject)
    }

    /// Whether a unit switches it on or feeds it.
    pub fn is_enabler(&self, subject: &Subject<'_>) -> bool {
        if let Mechanism::Budget { sources, .. } = self.mechanism
            && sources.iter().any(|source| source.is_brought_by(subject))
        {
            return true;
        }
        self.is_switched_on_by(subject)
    }

    pub(super) fn is_switched_on_by(&self, subject: &Subject<'_>) -> bool {
        self.enablers.is_some_and(|filter| filter.matches(subject))
    }

    pub(super) fn is_mix(&self) -> bool {
        matches!(self.mechanism, Mechanism::Mix | Mechanism::Aura)
    }
}
