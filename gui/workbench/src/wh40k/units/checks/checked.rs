//! A unit card, checked and turned into the kernel's terms.

use super::checked_rules::CheckedRule;
use super::checked_weapon::{CheckedWeapon, checked_weapons, placed, unsimulated};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::cards::rows::{ModelRow, WeaponRow};
use crate::wh40k::units::rules::effect::EffectSpec;
use crate::wh40k::units::rules::rule::Rule;
use wargauge_kernel::attack::{Effect, LedUnit, Member, Model, ModelKind, Unit};

const MOST_LEADERS: usize = 8;

/// A bodyguard or a leader.
pub(crate) struct CheckedMember<'a> {
    pub(crate) card: &'a UnitCard,
    pub(super) models: Vec<Model>,
    keywords: Vec<&'a str>,
    /// What each row of `models` is called.
    pub(super) kinds: Vec<ModelKind<'a>>,
    effects: Vec<Effect<'a>>,
    pub(super) defences: Vec<Effect<'a>>,
}

impl<'a> CheckedMember<'a> {
    fn new(card: &'a UnitCard) -> Outcome<Self> {
        let mut defences = each("defences", &card.defences, EffectSpec::to_kernel)?;
        // Those that were read from an ability go with its rule.
        let is_off = |spec: &EffectSpec| {
            card.inactive
                .iter()
                .any(|name| names::same(name, &spec.name))
        };
        let mut specs = card.defences.iter();
        defences.retain(|_| !specs.next().is_some_and(is_off));
        each("models", &card.models, checked_model)?;
        let rows = merged(&card.models);
        Ok(Self {
            card,
            models: rows
                .iter()
                .map(|&(row, count)| bare_model(row, count))
                .collect(),
            kinds: rows
                .iter()
                .map(|(row, _)| ModelKind::new(row.plain_name(), &row.keywords))
                .collect(),
            keywords: CheckedUnit::keywords_of(card),
            effects: each("effects", &card.effects, EffectSpec::to_kernel)?,
            defences,
        })
    }

    fn leader(card: &'a UnitCard) -> Outcome<Self> {
        if !card.leaders.is_empty() {
            return Err(Problem::at(
                "leaders",
                "a leader cannot be led; list both under the bodyguard",
            ));
        }
        Self::new(card)
    }

    pub(crate) fn unit(&self) -> Unit<'_> {
        Unit::new(&self.models).with_keywords(&self.keywords)
    }

    /// The row of its models that carries some weapons, if they name one that is left.
    pub(super) fn bearer_of(&self, weapon: &WeaponRow) -> Option<usize> {
        let rows = merged(&self.card.models).into_iter().map(|(row, _)| row);
        weapon.bearers_among(rows).first().copied()
    }

    fn member(&self) -> Member<'_> {
        Member::new(self.unit()).with_stealth(self.card.has("Stealth"))
    }
}

/// A unit and its leaders, whose stats are all within the rules.
pub(crate) struct CheckedUnit<'a> {
    /// The bodyguard's.
    pub(crate) card: &'a UnitCard,
    /// The bodyguard, and then its leaders.
    pub(crate) members: Vec<CheckedMember<'a>>,
    /// The name and the keywords of each friend that is near.
    pub(super) supporters: Vec<(&'a str, Vec<&'a str>)>,
    pub(super) models: Vec<Model>,
    keywords: Vec<&'a str>,
    pub(super) has_stealth: bool,
    /// The models that it started with besides these.
    pub(crate) models_lost: u32,
    /// Those of each member in turn.
    pub(crate) weapons: Vec<CheckedWeapon<'a>>,
    pub(crate) effects: Vec<Effect<'a>>,
    pub(crate) defences: Vec<Effect<'a>>,
    /// There are none until [`with_rules`](Self::with_rules).
    pub(crate) rules: Vec<CheckedRule<'a>>,
    /// The names of the army rules that built-in switches stand for.
    pub(crate) covered: &'a [&'static str],
    /// Those of them that it has a wording of.
    pub(crate) stood_in_for: Vec<&'a Rule>,
    /// A line for each weapon ability that is not simulated.
    pub(crate) warnings: Vec<String>,
}

impl<'a> CheckedUnit<'a> {
    pub(crate) fn new(card: &'a UnitCard) -> Outcome<Self> {
        counted("leaders", &card.leaders, 0..=MOST_LEADERS)?;
        let mut members = vec![CheckedMember::new(card)?];
        members.extend(each("leaders", &card.leaders, CheckedMember::leader)?);
        let all: Vec<Member<'_>> = members.iter().map(CheckedMember::member).collect();
        let led = LedUnit::new(all[0], &all[1..]);
        let unit = Self {
            card,
            models: led.models().collect(),
            supporters: (card.supporters.iter())
                .map(|friend| (friend.plain_name(), Self::keywords_of(friend)))
                .collect(),
            has_stealth: led.has_stealth(),
            models_lost: 0,
            keywords: members
                .iter()
                .flat_map(|member| &member.keywords)
                .copied()
                .collect(),
            effects: members
                .iter()
                .flat_map(|member| &member.effects)
                .copied()
                .collect(),
            defences: members[0].defences.clone(),
            members,
            weapons: Vec::new(),
            rules: Vec::new(),
            covered: &[],
            stood_in_for: Vec::new(),
            warnings: Vec::new(),
        };
        unit.armed_with(&card.weapons)
    }

    /// A whole line of keywords may have been pasted as one, and a character model makes its unit a Character.
    pub(crate) fn keywords_of(card: &UnitCard) -> Vec<&str> {
        let listed = card
            .keywords
            .iter()
            .chain(&card.faction)
            .flat_map(|line| line.split([',', ';']))
            .map(str::trim);
        let is_character = card.models.iter().any(|row| row.character);
        let mut keywords: Vec<&str> = listed.chain(is_character.then_some("Character")).collect();
        keywords.extend(card.keywords_from_rules(&keywords));
        keywords
    }

    /// A unit that has models to be attacked.
    pub(crate) fn target(card: &'a UnitCard) -> Outcome<Self> {
        let has_led_models = card.leaders.iter().any(|leader| !leader.models.is_empty());
        counted("models", &card.models, usize::from(!has_led_models)..=200)?;
        Self::new(card)
    }

    /// The same unit with these weapons in place of the bodyguard's.
    pub(crate) fn armed_with(mut self, rows: &'a [WeaponRow]) -> Outcome<Self> {
        self.weapons = checked_weapons(rows, 0)?;
        self.warnings = unsimulated(rows);
        for (index, leader) in self.card.leaders.iter().enumerate() {
            let inside = |problem: Problem| problem.inside(format!("leaders[{index}]"));
            self.weapons
                .extend(checked_weapons(&leader.weapons, index + 1).map_err(inside)?);
            self.warnings.extend(unsimulated(&leader.weapons));
        }
        Ok(self)
    }

    pub(crate) fn unit(&self) -> Unit<'_> {
        Unit::new(&self.models).with_keywords(&self.keywords)
    }
}

/// Rosters list like models in many rows. Past the kernel's limit on rows, neighbours are joined.
fn merged(rows: &[ModelRow]) -> Vec<(&ModelRow, u16)> {
    const MOST_KERNEL_ROWS: usize = 24;
    let are_joined = |one: &ModelRow, next: &ModelRow| {
        rows.len() > MOST_KERNEL_ROWS
            && one.wounds_lost == 0
            && bare_model(one, 1) == bare_model(next, 1)
    };
    let counted = |alike: &[ModelRow]| {
        alike
            .iter()
            .fold(0, |sum: u16, row| sum.saturating_add(row.count))
    };
    (rows.chunk_by(are_joined))
        .map(|alike| (&alike[0], counted(alike)))
        .collect()
}

/// A row in the kernel's terms, not yet checked.
pub(crate) fn kernel_model(row: &ModelRow) -> Model {
    bare_model(row, row.count)
}

fn bare_model(row: &ModelRow, count: u16) -> Model {
    let model =
        Model::new(count, row.toughness, row.save, row.wounds).with_character(row.character);
    // A row with a price of its own is a leader that is listed among its bodyguard's models.
    let model = if row.points > 0 {
        model.with_leader(true)
    } else {
        model
    };
    model
        .with_invulnerable(row.invulnerable)
        .with_feel_no_pain(row.feel_no_pain)
        .with_wounds_lost(row.wounds_lost)
}

fn checked_model(row: &ModelRow) -> Outcome<()> {
    kernel_model(row).check().map_err(placed)
}
