//! For how much of a battle a clause holds, and what is left of it to decide in each attack.
//!
//! A unit is taken to be unhurt for half of its time on the table. For the rest, it is as likely to
//! have any one part of its strength left as any other.

use crate::wh40k::units::{ClauseSpec, EffectSpec, Period, Rule, Tag, UnitCard};
use wargauge_kernel::army_rules::Frequency;
use wargauge_kernel::attack::rules::{Count, Fact, has_keywords};
use wargauge_kernel::attack::{Change, Condition, Conditions};

/// The share of its time for which a unit has losses.
const HURT: f64 = 0.5;
/// The share of attacks that are made in an unusual situation, such as Overwatch.
const SELDOM: f64 = 0.15;
/// Shots are made from any distance up to this, each as often as another.
const FARTHEST_SHOT: f64 = 24.0;
/// How often a defence that comes back in each turn or round is used before its unit is destroyed.
const TURNS_UNDER_FIRE: u8 = 2;
/// As in the kernel.
const MOST_NULLIFIED: u8 = 3;

/// A clause that needs nothing which the ledger's attacks do not know, and how often it is on.
pub(super) struct PartTime {
    pub(super) clause: ClauseSpec,
    pub(super) share: f64,
}

/// The members of the unit that gains from a clause, with the rule's owner first. There are none if
/// it could be any friend.
pub(super) type Members<'a> = &'a [&'a UnitCard];

/// The parts of a clause, each with its share. One for both phases that needs a distance has two.
pub(super) fn parts(clause: &ClauseSpec, rule: &Rule, unit: Members<'_>) -> Vec<PartTime> {
    let asks_for_distance =
        (clause.needs.iter()).any(|fact| matches!(fact, Fact::Within(_) | Fact::Beyond(_)));
    let has_phase = clause
        .when
        .iter()
        .any(|when| matches!(when, Condition::Melee | Condition::Ranged));
    let mut clauses = vec![clause.clone()];
    if asks_for_distance && !has_phase && clause.wounds.is_none() {
        clauses.push(clause.clone());
        clauses[0].when.push(Condition::Melee);
        clauses[1].when.push(Condition::Ranged);
    }
    let parts = clauses.into_iter().map(|clause| part(clause, rule, unit));
    parts.filter(|part| part.share > 0.0).collect()
}

fn part(mut clause: ClauseSpec, rule: &Rule, unit: Members<'_>) -> PartTime {
    let of_facts = take_facts(&mut clause, unit)
        * take_situations(&mut clause)
        * take_company(&mut clause, unit);
    let of_choice = share_of_choice(&clause, rule, of_facts < 1.0);
    clause.switch = false;
    let share = if counts_uses(&mut clause, rule) {
        of_facts
    } else {
        // The player keeps a limited use for a round in which it holds.
        uses_in_a_battle(rule).map_or(of_facts * of_choice, |uses| uses.min(of_facts))
    };
    PartTime { clause, share }
}

/// How often the player switches it on, when the facts that it names are right.
fn share_of_choice(clause: &ClauseSpec, rule: &Rule, names_facts: bool) -> f64 {
    let is_unexplained = rule.is(Tag::Situational) && !names_facts && clause.provided.is_empty();
    let needs_more = clause.has_proviso() || is_unexplained;
    let frequency = if !clause.switch && (clause.option.is_empty() || clause.free) {
        Frequency::Always
    } else if needs_more {
        Frequency::Sometimes
    } else {
        Frequency::Often
    };
    frequency.share()
}

/// The share of a rule that can be used only once or twice in a battle.
pub(super) fn uses_in_a_battle(rule: &Rule) -> Option<f64> {
    let uses = rule.uses.filter(|uses| uses.per == Period::Battle)?;
    match uses.times {
        ..=1 => Some(Frequency::OncePerBattle.share()),
        2 => Some(Frequency::TwicePerBattle.share()),
        3.. => None,
    }
}

/// Soak counts nullified saves over a unit's whole life. If that is all that a clause gives, this
/// sets how many they are, and says so.
fn counts_uses(clause: &mut ClauseSpec, rule: &Rule) -> bool {
    let has_nothing_else = !clause.attacks() && clause.traits.is_empty() && clause.wounds.is_none();
    let [defence] = &mut clause.defences[..] else {
        return false;
    };
    let Some(Change::NullifyFailedSaves(saves)) =
        defence.change.plain().filter(|_| has_nothing_else)
    else {
        return false;
    };
    let in_all = match rule.uses {
        Some(uses) if uses.per == Period::Battle => saves.max(uses.times),
        _ => saves.saturating_mul(TURNS_UNDER_FIRE),
    };
    defence.change = Change::NullifyFailedSaves(in_all.min(MOST_NULLIFIED)).into();
    true
}

/// The share of its time for which a unit has no more than this part of its strength.
fn at_most(part: f64) -> f64 {
    if part >= 1.0 {
        1.0
    } else {
        HURT * part.max(0.0)
    }
}

/// Takes out the facts that change in the course of a battle, and gives how often they all hold.
fn take_facts(clause: &mut ClauseSpec, unit: Members<'_>) -> f64 {
    let size = f64::from(unit.iter().map(|member| member.size()).sum::<u32>().max(1));
    let wounds = unit.first().map_or(0, |owner| owner.wounds()).max(1) as f64;
    let is_melee = clause.when.contains(&Condition::Melee);
    // The rounds in which mortal wounds reach are counted with their range.
    let is_in_reach = is_melee || clause.mortal_wounds.is_some();
    let within = |inches: u16| (f64::from(inches) / FARTHEST_SHOT).min(1.0);
    let share_of = |fact: Fact| {
        Some(match fact {
            Fact::BelowStartingStrength | Fact::EnemyBelowStartingStrength => HURT,
            Fact::AtStartingStrength | Fact::EnemyAtStartingStrength => 1.0 - HURT,
            Fact::BelowHalfStrength
            | Fact::EnemyBelowHalfStrength
            | Fact::AtMostHalfStrength
            | Fact::EnemyAtMostHalfStrength => at_most(0.5),
            Fact::NotBelowHalfStrength
            | Fact::EnemyNotBelowHalfStrength
            | Fact::AboveHalfStrength
            | Fact::EnemyAboveHalfStrength => 1.0 - at_most(0.5),
            Fact::WoundsAtMost(_) if unit.is_empty() => SELDOM,
            Fact::WoundsAtMost(most) => at_most(f64::from(most) / wounds),
            Fact::ModelsAtLeast(_) | Fact::ModelsAtMost(_) if unit.is_empty() => return None,
            Fact::ModelsAtLeast(least) => 1.0 - at_most((f64::from(least) - 1.0) / size),
            Fact::ModelsAtMost(most) => at_most(f64::from(most) / size),
            Fact::Within(_) if is_in_reach => 1.0,
            Fact::Within(inches) => within(inches),
            Fact::Beyond(_) if is_melee => 0.0,
            Fact::Beyond(inches) => 1.0 - within(inches),
            Fact::Alone | Fact::EnemyAlone => Frequency::Sometimes.share(),
            // A unit's own turn is all that is valued.
            Fact::Not(Condition::Overwatch) => 1.0,
            Fact::Not(situation) => 1.0 - share_of_situation(situation),
            // Each unit of the mixes answers these for itself.
            Fact::EnemyModelsAtLeast(_)
            | Fact::EnemyModelsAtMost(_)
            | Fact::EnemyToughnessAtLeast(_)
            | Fact::EnemyToughnessAtMost(_) => return None,
        })
    };
    let mut share = 1.0;
    clause
        .needs
        .retain(|&fact| share_of(fact).map(|own| share *= own).is_none());

    // A bonus for each loss is given once, from the first loss that earns it.
    let of_losses = clause.for_each.and_then(|scale| match scale.count {
        Count::ModelsLost => Some((scale.every, size)),
        Count::WoundsLost => Some((scale.every, wounds)),
        Count::Models | Count::EnemyModels | Count::WoundsLeft => None,
    });
    if let Some((every, all)) = of_losses {
        clause.for_each = None;
        share *= if unit.is_empty() {
            HURT
        } else {
            at_most(1.0 - f64::from(every) / all)
        };
    }
    share
}

/// Takes out the situations that it asks for, and gives how often they all hold.
fn take_situations(clause: &mut ClauseSpec) -> f64 {
    let effects = clause.effects.iter_mut().chain(&mut clause.defences);
    let lists = effects.map(|effect: &mut EffectSpec| &mut effect.when);
    let mut asked = Conditions::NONE;
    for list in lists.chain([&mut clause.when]) {
        let taken = list.extract_if(.., |when| Conditions::SITUATIONS.has(*when));
        asked = taken.fold(asked, Conditions::and);
    }
    asked.iter().map(share_of_situation).product()
}

fn share_of_situation(situation: Condition) -> f64 {
    const UNUSUAL: [Condition; 7] = [
        Condition::Advanced,
        Condition::Engaged,
        Condition::TargetEngaged,
        Condition::Damaged,
        Condition::Overwatch,
        Condition::Unseen,
        Condition::Battleshocked,
    ];
    if UNUSUAL.contains(&situation) {
        SELDOM
    } else {
        Frequency::Sometimes.share()
    }
}

/// Takes out the models and the friends that it asks for, and gives how often they are there.
fn take_company(clause: &mut ClauseSpec, unit: Members<'_>) -> f64 {
    let (contains, near) = (
        std::mem::take(&mut clause.contains),
        std::mem::take(&mut clause.near),
    );
    let has_model = |member: &&UnitCard| {
        member.models.iter().any(|row| {
            let mut known_as = member.known_as();
            known_as.extend(
                row.keywords
                    .split(',')
                    .chain([row.name.as_str()])
                    .map(str::trim),
            );
            has_keywords(&known_as, &contains)
        })
    };
    if !unit.is_empty() && !unit.iter().any(has_model) {
        0.0
    } else if near.is_empty() || unit.iter().any(|member| member.qualifies(&near)) {
        1.0
    } else {
        Frequency::Sometimes.share()
    }
}
