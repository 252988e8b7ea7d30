//! The main clauses of a sentence.

use super::asides::idle_statement;
use super::attacks::{attacks, bracketed, proper_weapons, threats};
use super::basics::{Input, Parsed, listed, needed, skip, starts_with, without_dice, words};
use super::changes::{arithmetic, ignored, passive, rerolled, set_to_six, subjects, threshold};
use super::described::party;
use super::gifts::{ability, gifts};
use super::parties::keywords;
use super::reach::{no_overwatch, seen_only_within, shoots_after_advancing};
use super::rolls::suffering;
use crate::wh40k::units::ChangeSpec;
use crate::wh40k::wording::syntax::{
    Aside, Attacks, Gift, Giving, Item, Party, Role, Statement, Subject,
};
use wargauge_kernel::attack::{Change, Condition};
use winnow::combinator::{alt, delimited, eof, fail, opt, preceded, terminated};
use winnow::prelude::*;

/// A statement that gives or changes something.
pub(super) fn giving(input: &mut Input<'_>) -> Parsed<Statement> {
    let giving = alt((
        set_to_six,
        arithmetic,
        passive,
        better_save,
        threshold,
        preceded(words("you? can? also? a?"), order),
        alt((proper_weapon_has, with_subject)),
        alt((carrying, all_offered, no_overwatch)),
    ));
    let with_dice = giving.verify(|giving: &Giving| !giving.items.is_empty());
    alt((delegation, with_dice.map(Statement::Gives))).parse_next(input)
}

/// Any other statement.
pub(super) fn other_statement(input: &mut Input<'_>) -> Parsed<Statement> {
    let of_no_dice = (opt(subjects), words("you? can? ignore"), ignored)
        .verify(|(_, (), giving)| giving.items.is_empty())
        .value(Statement::Aside(Aside {
            is_harmless: true,
            ..Aside::default()
        }));
    alt((of_no_dice, suffering, offer, idle_statement)).parse_next(input)
}

fn only(gift: Gift) -> Giving {
    Giving {
        items: vec![gift.into()],
        ..Giving::default()
    }
}

/// What a player, or some attacks, can do.
fn order(input: &mut Input<'_>) -> Parsed<Giving> {
    alt((
        preceded(words("reroll"), rerolled),
        preceded(words("ignore|ignores"), ignored),
        no_save_reroll,
    ))
    .parse_next(input)
}

fn no_save_reroll(input: &mut Input<'_>) -> Parsed<Giving> {
    words("cannot reroll invulnerable? saving_throws|save_rolls|saves").parse_next(input)?;
    opt((words("made? for"), party)).parse_next(input)?;
    Ok(only(Gift::NoSaveReroll))
}

/// A subject and its verb. One that goes on from the clause before has no subject.
fn with_subject(input: &mut Input<'_>) -> Parsed<Giving> {
    let owners = opt(subjects).parse_next(input)?.unwrap_or_default();
    if !owners.is_empty() && starts_with(input, ", can|have") {
        skip(input, ",");
    }
    skip(input, "also|each");
    let no_cover = words(
        "cannot|does_not|do_not|can_not have|gain|receive|get|claim the? benefit_of|benefits_of? cover",
    )
    .value(only(Gift::NoCover));
    let mut giving = alt((
        preceded(
            words("can|will? has|have|gain|gains|gets|get|receive|receives"),
            gifts,
        ),
        preceded(words("can?"), alt((order, threshold))),
        no_cover,
        no_penalty,
        snap_shots,
        shoots_after_advancing,
        alt((again, seen_only_within)).map(only),
    ))
    .parse_next(input)?;
    if !owners.is_empty() {
        giving.subjects = owners;
    }
    Ok(giving)
}

/// `Dawnbiter has [LANCE]`. Only a weapon has such an ability.
fn proper_weapon_has(input: &mut Input<'_>) -> Parsed<Giving> {
    let is_an_ability = |item: &Item| matches!(item.gift, Gift::Change(ChangeSpec::Ability(_)));
    let abilities = gifts.verify(|giving: &Giving| giving.items.iter().all(is_an_ability));
    let (weapon, (), giving) = (proper_weapons, words("has|gains"), abilities).parse_next(input)?;
    Ok(Giving {
        subjects: vec![Subject::Attacks(weapon)],
        ..giving
    })
}

/// `Select both abilities above to apply to its weapons`.
fn all_offered(input: &mut Input<'_>) -> Parsed<Giving> {
    let subjects =
        preceded(words("select both abilities above to apply to"), subjects).parse_next(input)?;
    Ok(Giving {
        subjects,
        ..only(Gift::AllOffered)
    })
}

/// `Can shoot again`.
fn again(input: &mut Input<'_>) -> Parsed<Gift> {
    let phase = alt((
        words("shoot").value(Condition::Ranged),
        words("fight").value(Condition::Melee),
    ));
    let once_more = alt((
        words("again|one_additional_time|one_more_time|a_second_time"),
        words("( even if it has already fought|shot this phase )"),
    ));
    delimited(words("can|is_eligible_to immediately?"), phase, once_more)
        .map(Gift::Again)
        .parse_next(input)
}

/// `Its SERGEANT model is equipped with the turret weapon`.
fn carrying(input: &mut Input<'_>) -> Parsed<Giving> {
    alt((
        (words("its"), keywords, words("model")).void(),
        words("this model|unit"),
    ))
    .parse_next(input)?;
    let weapon = preceded(words("is equipped with"), attacks).parse_next(input)?;
    let [name] = &weapon.weapons[..] else {
        return fail(input);
    };
    Ok(Giving {
        subjects: vec![Subject::Party(Party::new(Role::OwnUnit))],
        ..only(Gift::Carries(name.clone()))
    })
}

/// `This invulnerable save is improved to 4+ against melee attacks`.
fn better_save(input: &mut Input<'_>) -> Parsed<Giving> {
    words("this|that|its invulnerable_save|insv").parse_next(input)?;
    alt((
        words("is improved|changed to a?"),
        words("improves|changes to a?"),
        words("becomes|is a?"),
    ))
    .parse_next(input)?;
    let face = terminated(needed, opt(words("invulnerable save"))).parse_next(input)?;
    let mut item = Item::change(Change::Invulnerable(face));
    item.only = opt(preceded(words("against"), threats))
        .parse_next(input)?
        .unwrap_or_default();
    Ok(Giving {
        items: vec![item],
        is_had: true,
        ..Giving::default()
    })
}

/// Shooting while engaged is at -1 to hit, except with pistols.
fn no_penalty(input: &mut Input<'_>) -> Parsed<Giving> {
    words("does|do not suffer the penalty to its|their hit rolls for").parse_next(input)?;
    alt((
        words("being within engagement range of one or more enemy units"),
        words("making ranged attacks while enemy units are within engagement range of it"),
    ))
    .parse_next(input)?;
    let mut weapons = vec!["non-[Pistol]".to_owned()];
    if skip(
        input,
        "( excluding attacks made with indirect fire weapons )",
    ) {
        weapons.push("non-[Indirect Fire]".to_owned());
    }
    let mut item = Item::change(Change::Hit(1));
    item.only = vec![Attacks {
        when: vec![Condition::Ranged, Condition::Engaged],
        weapons,
        ..Attacks::default()
    }];
    Ok(Giving {
        items: vec![item],
        ..Giving::default()
    })
}

fn snap_shots(input: &mut Input<'_>) -> Parsed<Giving> {
    let mut giving = preceded(words("'s snap shooting attacks"), threshold).parse_next(input)?;
    for item in &mut giving.items {
        item.only = vec![Attacks {
            when: vec![Condition::Overwatch],
            ..Attacks::default()
        }];
    }
    Ok(giving)
}

/// `Such units have the following ability:`
fn delegation(input: &mut Input<'_>) -> Parsed<Statement> {
    let handing_over = alt((
        words("the following the? ability|abilities :?"),
        (
            words("the effect|effects of your|the chosen|selected"),
            keywords,
        )
            .void(),
        (words(":"), eof).void(),
    ));
    terminated(party, (words("has|have|gain|gains"), handing_over))
        .map(Statement::Delegates)
        .parse_next(input)
}

/// `Select either [LANCE] or [LETHAL HITS]`.
fn offer(input: &mut Input<'_>) -> Parsed<Statement> {
    words("you_can|you_must? select").parse_next(input)?;
    let applied = preceded(
        words("one of the following weapon? abilities to_apply_to|for"),
        subjects,
    );
    let is_weapons = |subjects: &Vec<Subject>| matches!(subjects[..], [Subject::Attacks(_)]);
    let subjects = opt(applied.verify(is_weapons)).parse_next(input)?;
    let is_next = |mut rest: Input<'_>| {
        rest.first().is_some_and(|first| {
            first.word.starts_with('[') || first.is_capital() && ability(&mut rest).is_ok()
        })
    };
    if !is_next(input) {
        without_dice(input, |tokens, index| is_next(&tokens[index..]))?;
    }
    let one = preceded(
        opt(words("the")),
        terminated(ability, opt(words("ability|abilities"))),
    );
    let mut names = Vec::new();
    let mut list = listed(one);
    while let Some((more, _)) = opt(list.by_ref()).parse_next(input)? {
        names.extend(more);
    }
    if names.len() < 2 || opt(bracketed).parse_next(input)?.is_some() {
        return fail(input);
    }
    let Some(subjects) = subjects else {
        return Ok(Statement::Offers(names));
    };
    Ok(Statement::Gives(Giving {
        subjects,
        items: names.iter().map(|name| Item::ability(name)).collect(),
        is_choice: true,
        is_had: true,
        ..Giving::default()
    }))
}
