//! Statements that change a number or a roll: `add 1 to the Hit roll`, `re-roll a Wound roll of 1`.

use super::attacks::{attacks, proper_weapons};
use super::basics::{
    Input, Parsed, contains, inches, listed, needed, number, signed, skip, starts_with, words,
};
use super::described::party;
use super::parties::bare_party;
use crate::wh40k::wording::syntax::{
    Attacks, Counted, Gift, Giving, Item, Limit, Party, Role, Subject,
};
use crate::wh40k::wording::tokens::Token;
use wargauge_kernel::attack::{self, Adjust, Change, Reroll, Roll};
use winnow::combinator::{alt, fail, opt, preceded, repeat_till, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::any;

/// A characteristic or a roll that a rule can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stat {
    Attacks,
    Strength,
    Ap,
    Damage,
    Toughness,
    Hit,
    Wound,
    Save,
    /// The saving throw, and not the Save that it needs.
    SaveRoll,
    /// A skill that only guns, or only melee weapons, have.
    Skill {
        is_melee: bool,
    },
    Wounds,
    Range,
    /// One that no attack looks at.
    Idle,
}

impl Stat {
    /// The roll that is made for it. It fails for a stat that is never rolled.
    pub(super) fn roll(self) -> Parsed<Roll> {
        match self {
            Self::Attacks => Ok(Roll::Attacks),
            Self::Hit => Ok(Roll::Hit),
            Self::Wound => Ok(Roll::Wound),
            Self::Save | Self::SaveRoll => Ok(Roll::Save),
            Self::Damage => Ok(Roll::Damage),
            Self::Strength
            | Self::Ap
            | Self::Toughness
            | Self::Skill { .. }
            | Self::Wounds
            | Self::Range
            | Self::Idle => Err(EmptyError),
        }
    }
}

/// How a stat changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Better by this much, or worse if it is negative.
    Better(i8),
    Set(i8),
    Halve,
    Multiply(u8),
}

pub(super) fn stat(input: &mut Input<'_>) -> Parsed<Stat> {
    const STATS: [(&str, Stat); 16] = [
        ("attacks", Stat::Attacks),
        ("strength|s", Stat::Strength),
        ("armour_penetration|ap", Stat::Ap),
        ("damage|d", Stat::Damage),
        ("toughness|t", Stat::Toughness),
        ("ballistic_skill|bs", Stat::Skill { is_melee: false }),
        ("weapon_skill|ws", Stat::Skill { is_melee: true }),
        ("hit", Stat::Hit),
        ("wound", Stat::Wound),
        ("wounds|w", Stat::Wounds),
        (
            "armour? saving_throws|saving_throw|save_rolls|save_roll",
            Stat::SaveRoll,
        ),
        ("armour? save|sv", Stat::Save),
        (
            "move|movement|m|leadership|ld|objective_control|oc",
            Stat::Idle,
        ),
        ("range|r", Stat::Range),
        (
            "advance|charge|battle-shock|hazard|desperate_escape",
            Stat::Idle,
        ),
        ("a", Stat::Attacks),
    ];
    // The article is no stat.
    let is_article = input.first().is_some_and(|first| first.shown == "a");
    let found = STATS
        .iter()
        .find(|(name, _)| !is_article && skip(input, name));
    let Some(&(_, stat)) = found else {
        return fail(input);
    };
    skip(
        input,
        "characteristic|characteristics|roll|rolls|tests|test",
    );
    Ok(stat)
}

/// The item for a step, or nothing for a stat that no attack looks at. It fails where there is no such effect.
pub(super) fn changed(stat: Stat, step: Step) -> Parsed<Option<Item>> {
    let unsigned = |value: i8| u8::try_from(value).map_err(|_| EmptyError);
    let adjust = match step {
        Step::Better(more) => Ok(Adjust::Add(more)),
        Step::Set(value) => unsigned(value).map(Adjust::Set),
        Step::Halve => Ok(Adjust::Divide(2)),
        Step::Multiply(factor) => Ok(Adjust::Multiply(factor)),
    };
    let mut item = Item::change(match (stat, step) {
        (Stat::Range, Step::Better(more)) => Change::Range(more),
        (Stat::Idle | Stat::Range, _) => return Ok(None),
        (Stat::Wounds, _) => return Ok(Some(Gift::Wounds(adjust?).into())),
        (Stat::Attacks, _) => Change::Attacks(adjust?),
        (Stat::Strength, _) => Change::Strength(adjust?),
        (Stat::Toughness, _) => Change::Toughness(adjust?),
        (Stat::Damage, _) => Change::Damage(adjust?),
        (Stat::Hit, Step::Better(more)) => Change::Hit(more),
        (Stat::Wound, Step::Better(more)) => Change::Wound(more),
        (Stat::Ap, Step::Better(more)) => Change::Ap(more),
        (Stat::Save, Step::Better(more)) => Change::Save(more),
        (Stat::SaveRoll, Step::Better(more)) => Change::SaveRoll(more),
        (Stat::Skill { .. }, Step::Better(more)) => Change::Skill(more),
        (Stat::Skill { .. }, Step::Set(face)) => Change::SetSkill(unsigned(face)?),
        (Stat::Save, Step::Set(face)) => Change::SetSave(unsigned(face)?),
        (Stat::Ap, Step::Set(value)) => Change::SetAp(value),
        (
            Stat::Hit | Stat::Wound | Stat::Ap | Stat::Save | Stat::SaveRoll | Stat::Skill { .. },
            _,
        ) => {
            return Err(EmptyError);
        }
    });
    if let Stat::Skill { is_melee } = stat {
        item.only = vec![Attacks::in_phase(is_melee)];
    }
    Ok(Some(item))
}

pub(super) fn all_changed(stats: &[Stat], step: Step) -> Parsed<Vec<Item>> {
    let items = stats.iter().map(|&stat| changed(stat, step));
    items.filter_map(Result::transpose).collect()
}

/// A value that a stat is set to.
pub(super) fn value(input: &mut Input<'_>) -> Parsed<i8> {
    let distance = any
        .verify(|token: &Token<'_>| token.word.ends_with(['"', '+']))
        .value(0);
    let plain = alt((needed, number)).verify_map(|value| i8::try_from(value).ok());
    alt((plain, signed, distance)).parse_next(input)
}

/// Attacks, weapons or models, one or several.
pub(super) fn subjects(input: &mut Input<'_>) -> Parsed<Vec<Subject>> {
    let one = alt((attacks.map(Subject::Attacks), party.map(Subject::Party)));
    let first = { one }.parse_next(input)?;
    let mut all = vec![first];
    // `Add 1 to the Attacks of A and B` ends there, but `… of A and B has` starts a new clause.
    let mut rest = *input;
    if skip(&mut rest, "and")
        && let Ok(second) = attacks(&mut rest)
        && second.by.is_some()
        && starts_with(rest, "by")
    {
        all.push(Subject::Attacks(second));
        *input = rest;
    }
    Ok(all)
}

/// `The Strength and Damage characteristics of that attack`, `that attack's Hit roll`.
fn owned_stats(input: &mut Input<'_>) -> Parsed<(Vec<Stat>, Vec<Subject>)> {
    let owner = alt((
        terminated(attacks, words("'s")).map(Subject::Attacks),
        terminated(bare_party, words("'s")).map(Subject::Party),
        words("this models").value(Subject::Party(Party::new(Role::Owner))),
    ));
    let mut owners = Vec::from_iter(opt(owner).parse_next(input)?);
    let (stats, _) =
        listed(preceded(opt(words("the|any|its|their|all|that")), stat)).parse_next(input)?;
    let is_a_weapons = |stat: &Stat| {
        matches!(
            stat,
            Stat::Attacks | Stat::Strength | Stat::Ap | Stat::Damage
        )
    };
    let proper = proper_weapons
        .verify(|_| stats.iter().all(is_a_weapons))
        .map(|weapons| vec![Subject::Attacks(weapons)]);
    let of = preceded(words("made? of|for|by"), alt((proper, subjects)));
    let against =
        preceded(words("made? against"), attacks).map(|made| vec![Subject::Attacks(made)]);
    owners.extend(
        opt(alt((of, against)))
            .parse_next(input)?
            .unwrap_or_default(),
    );
    Ok((stats, owners))
}

fn count(input: &mut Input<'_>) -> Parsed<i8> {
    skip(input, "an_additional|a_further");
    alt((inches, number.map(u16::from)))
        .verify_map(|count| i8::try_from(count).ok())
        .parse_next(input)
}

/// `Add 1 to …`, `worsen … by 1`, `halve …`, `change … to 0`.
pub(super) fn arithmetic(input: &mut Input<'_>) -> Parsed<Giving> {
    skip(input, "you can|must?");
    let is_plain_sum = starts_with(input, "add|subtract|increase|reduce|decrease");
    let sign = if starts_with(input, "subtract|worsen|reduce|decrease") {
        -1
    } else {
        1
    };
    let mut step = None;
    let mut limits = Vec::new();
    // The player knows these amounts before he attacks, and so says what they were.
    if skip(input, "add d3 to") {
        limits = vec![Limit::ForEach(Counted::Other), Limit::AtMost(3)];
        step = Some(Step::Better(1));
    } else if skip(input, "add the number of") {
        (any, words("you just? spent to")).parse_next(input)?;
        limits = vec![Limit::ForEach(Counted::Other)];
        step = Some(Step::Better(1));
    } else if skip(input, "add|subtract") {
        step = Some(Step::Better(
            sign * terminated(count, words("to|from|form")).parse_next(input)?,
        ));
    } else if skip(input, "halve") {
        step = Some(Step::Halve);
    } else if skip(input, "double") {
        step = Some(Step::Multiply(2));
    } else if skip(input, "triple") {
        step = Some(Step::Multiply(3));
    } else {
        words("improve|worsen|increase|reduce|decrease|change|set").parse_next(input)?;
    }
    let (stats, subjects) = owned_stats(input)?;
    let step = match step {
        Some(step) => step,
        None if skip(input, "by") => Step::Better(sign * count(input)?),
        None => Step::Set(preceded(words("to"), value).parse_next(input)?),
    };
    // Adding to a number that is better when lower could mean either.
    if is_plain_sum && stats.iter().any(|stat| matches!(stat, Stat::Skill { .. })) {
        return fail(input);
    }
    let mut items = all_changed(&stats, step)?;
    if let Some(best) = opt(preceded(
        words(",|(? to a maximum of"),
        terminated(needed, words(")?")),
    ))
    .parse_next(input)?
    {
        if stats != [Stat::Save] || step != Step::Better(1) {
            return fail(input);
        }
        items = vec![Item::change(Change::SaveUpTo(best))];
    }
    Ok(Giving {
        subjects,
        items,
        limits,
        ..Giving::default()
    })
}

/// `The Strength characteristic of its weapons is improved by 1`.
pub(super) fn passive(input: &mut Input<'_>) -> Parsed<Giving> {
    let (stats, subjects) = terminated(owned_stats, words("is|are")).parse_next(input)?;
    let step = alt((
        preceded(words("improved|increased by"), count).map(Step::Better),
        preceded(words("worsened|reduced by"), count).map(|less| Step::Better(-less)),
        words("halved").value(Step::Halve),
        words("doubled").value(Step::Multiply(2)),
        preceded(words("changed_to?"), value).map(Step::Set),
    ))
    .parse_next(input)?;
    Ok(Giving {
        subjects,
        items: all_changed(&stats, step)?,
        ..Giving::default()
    })
}

/// What follows `re-roll`.
pub(super) fn rerolled(input: &mut Input<'_>) -> Parsed<Giving> {
    let (items, is_choice) = listed(rerolled_dice).parse_next(input)?;
    let of = preceded(words("made? for|of|by"), subjects);
    Ok(Giving {
        subjects: opt(of).parse_next(input)?.unwrap_or_default(),
        items: items.concat(),
        is_choice,
        ..Giving::default()
    })
}

fn rerolled_dice(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    skip(input, "either|you_can_reroll");
    let is_single = skip(input, "one|a_single");
    let is_bare = !skip(input, "that_attack_'s|the|an|a|any|all|each|its");
    skip(input, "failed|unmodified");
    let attack_count = (
        words("rolls|roll|dice|result? made? to_determine|when_determining|determining|for?"),
        alt((
            words("the? number of attacks made?"),
            words("how many attacks a_weapon_equipped_by_a_model_in_that_unit_makes?"),
            words("the a|attacks characteristic? of a weapon"),
        )),
    );
    if opt(attack_count).parse_next(input)?.is_some() {
        let dice = if is_single {
            Reroll::Single
        } else {
            Reroll::Failures
        };
        return Ok(vec![Item::change(Change::Reroll(Roll::Attacks, dice))]);
    }
    if starts_with(input, "result|dice|that_dice|that_roll|that_result") {
        words("that? result|dice|roll").parse_next(input)?;
        return Ok(vec![Gift::RerollOfThat.into()]);
    }
    let roll = alt((
        stat,
        words("hits").value(Stat::Hit),
        words("saves").value(Stat::Save),
    ));
    let (stats, has_or) = listed(roll).parse_next(input)?;
    let faces = alt((
        words("of_1_or_2|of_1-2|of_1_and_2").value(Reroll::OnesAndTwos),
        words("of_1|of_one|1").value(Reroll::Ones),
    ));
    let dice = match (opt(faces).parse_next(input)?, is_single) {
        (Some(_), true) => return fail(input),
        (Some(faces), false) => faces,
        (None, true) => Reroll::Single,
        (None, false) => Reroll::Failures,
    };
    if has_or || is_bare && !is_single && stats == [Stat::Idle] {
        return fail(input);
    }
    let mut items = Vec::new();
    for stat in stats.into_iter().filter(|&stat| stat != Stat::Idle) {
        let roll = match stat {
            Stat::Wounds => Roll::Wound,
            other => other.roll()?,
        };
        items.push(Item::change(Change::Reroll(roll, dice)));
    }
    Ok(items)
}

/// What follows `ignore`: `any or all modifiers to the Hit roll`.
pub(super) fn ignored(input: &mut Input<'_>) -> Parsed<Giving> {
    words(
        "any_or_all|any_/_all|any|all? of_the_following? negative? modifiers to? the_following? :?",
    )
    .parse_next(input)?;
    if let Some(giving) = opt(every_modifier).parse_next(input)? {
        return Ok(giving);
    }
    let owned = preceded(
        opt(words("any_or_all|any|all? modifiers? to?")),
        owned_stats,
    );
    let (lists, _) = listed(owned).parse_next(input)?;
    let mut giving = Giving::default();
    for (stats, subjects) in lists {
        giving.subjects.extend(subjects);
        for stat in stats {
            let spared = match stat {
                Stat::Skill { .. } => attack::Stat::Skill,
                Stat::Hit => attack::Stat::Hit,
                Stat::Wound => attack::Stat::Wound,
                Stat::Strength => attack::Stat::Strength,
                Stat::Ap => attack::Stat::Ap,
                Stat::Damage => attack::Stat::Damage,
                Stat::Idle | Stat::Range => continue,
                Stat::Attacks | Stat::Toughness | Stat::Save | Stat::SaveRoll | Stat::Wounds => {
                    return fail(input);
                }
            };
            giving
                .items
                .push(Item::change(Change::IgnorePenalties(spared)));
        }
    }
    giving.items.dedup();
    giving.subjects.truncate(1);
    Ok(giving)
}

/// `Its characteristics and any roll made for it`, with the saving throws that such a rule always leaves out.
fn every_modifier(input: &mut Input<'_>) -> Parsed<Giving> {
    use attack::Stat::{Ap, Damage, Hit, Skill, Strength, Wound};
    let end = words("( excluding modifiers to saving throws )");
    let said = repeat_till::<_, _, (), _, _, _, _>(1.., any, end)
        .take()
        .parse_next(input)?;
    if !contains(said, "any roll or test") {
        return fail(input);
    }
    // The profile of a model has nothing that its attacks use.
    let spared: &[attack::Stat] = match contains(said, "profile") {
        true => &[Skill, Hit, Wound],
        false => &[Skill, Hit, Wound, Strength, Ap, Damage],
    };
    let ignoring = |&stat| Item::change(Change::IgnorePenalties(stat));
    Ok(Giving {
        items: spared.iter().map(ignoring).collect(),
        ..Giving::default()
    })
}

/// `Change the result of one Hit roll or one saving throw to an unmodified 6`.
pub(super) fn set_to_six(input: &mut Input<'_>) -> Parsed<Giving> {
    const TO_SIX: &str = "to|as an|a unmodified? roll_of? 6 instead?";
    words("you_can? change|treat the_result_of?").parse_next(input)?;
    if skip(input, "that|the roll|result") {
        words(TO_SIX).parse_next(input)?;
        return Ok(Giving {
            items: vec![Gift::SixForThat.into()],
            ..Giving::default()
        });
    }
    let (stats, _) = listed(preceded(opt(words("one|a")), stat)).parse_next(input)?;
    let subjects = opt(preceded(words("made? for|by"), subjects)).parse_next(input)?;
    words(TO_SIX).parse_next(input)?;
    let mut items = Vec::new();
    for stat in stats.into_iter().filter(|&stat| stat != Stat::Idle) {
        items.push(Item::change(Change::SetDieToSix(stat.roll()?)));
    }
    Ok(Giving {
        subjects: subjects.unwrap_or_default(),
        is_choice: items.len() > 1,
        items,
        ..Giving::default()
    })
}

/// The faces on which hits or wounds are critical, or on which Overwatch hits.
pub(super) fn threshold(input: &mut Input<'_>) -> Parsed<Giving> {
    let before = *input;
    let roll = || {
        preceded(
            words("an|a? successful? unmodified? successful? hit|wound|attack roll|rolls of"),
            needed,
        )
    };
    let any_success = (
        words("a|each|every|any successful unmodified? hit|wound roll"),
        opt(words("made for this model 's attacks")),
    );
    let result = || {
        let kinds = alt((
            words("critical hit|hits").value(Change::CriticalHit as fn(u8) -> Change),
            words("critical wound|wounds").value(Change::CriticalWound as fn(u8) -> Change),
            words("hit|hits").value(Change::OverwatchHit as fn(u8) -> Change),
        ));
        preceded(words("a?"), kinds)
    };
    let active = (
        alt((roll(), any_success.value(2))),
        words("scores|score|is|are|counts_as|count_as"),
        result(),
    )
        .map(|(face, (), from)| from(face));
    let passive = (
        words("scores|score?"),
        result(),
        words("is|are? successfully? scored? on"),
        alt((roll(), preceded(words("a?"), needed))),
    )
        .map(|((), from, (), face)| from(face));
    // Only Overwatch has a face that hits whatever the skill.
    let snap = preceded(words("hit|hits? on?"), roll()).map(Change::OverwatchHit);
    let change = alt((active, passive, snap)).parse_next(input)?;
    let said = &before[..before.len() - input.len()];
    // A critical always succeeds, unless the rule asks that the roll succeed first.
    let change = match (change, contains(said, "successful")) {
        (Change::CriticalHit(face), true) => Change::CriticalIfHit(face),
        (Change::CriticalWound(face), true) => Change::CriticalIfWound(face),
        (change, _) => change,
    };
    let is_the_models = contains(said, "this model");
    Ok(Giving {
        subjects: Vec::from_iter(is_the_models.then(|| Subject::Party(Party::new(Role::Owner)))),
        items: vec![Item::change(change)],
        ..Giving::default()
    })
}
