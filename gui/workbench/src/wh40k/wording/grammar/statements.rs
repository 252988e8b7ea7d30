//! The main clauses of a sentence.

use super::attacks::{bracketed, threats};
use super::basics::{
    Input, Parsed, contains, is_between_names, is_clause_end, listed, needed, skip, starts_with,
    without_dice, words,
};
use super::changes::{arithmetic, ignored, passive, rerolled, set_to_six, subjects, threshold};
use super::described::{mentions, party};
use super::gifts::{ability, gifts};
use super::parties::keywords;
use super::rolls::suffering;
use crate::wh40k::wording::syntax::{Attacks, Gift, Giving, Item, Role, State, Statement, Subject};
use crate::wh40k::wording::vocabulary::is_harmless;
use wargauge_kernel::attack::{Change, Condition};
use winnow::combinator::{alt, eof, fail, opt, preceded, terminated};
use winnow::prelude::*;

pub(super) fn statement(input: &mut Input<'_>) -> Parsed<Statement> {
    let giving = alt((
        set_to_six,
        arithmetic,
        passive,
        better_save,
        threshold,
        preceded(words("you? can? also? a?"), order),
        with_subject,
    ));
    let with_dice = giving.verify(|giving: &Giving| !giving.items.is_empty());
    let of_no_dice = (opt(subjects), words("you? can? ignore"), ignored).value(Statement::Aside {
        changes_roll: false,
        is_choice: false,
        is_harmless: true,
        mentions: Vec::new(),
    });
    alt((
        delegation,
        with_dice.map(Statement::Gives),
        of_no_dice,
        suffering,
        offer,
        naming,
        aside,
    ))
    .parse_next(input)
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
    Ok(Giving {
        items: vec![Gift::NoSaveReroll.into()],
        ..Giving::default()
    })
}

/// A subject and its verb. One that goes on from the clause before has no subject.
fn with_subject(input: &mut Input<'_>) -> Parsed<Giving> {
    let owners = opt(subjects).parse_next(input)?.unwrap_or_default();
    skip(input, "also|each");
    let no_cover = words(
        "cannot|does_not|do_not|can_not have|gain|receive|get|claim the? benefit_of|benefits_of? cover",
    )
    .value(Giving {
        items: vec![Gift::NoCover.into()],
        ..Giving::default()
    });
    let mut giving = alt((
        preceded(
            words("can|will? has|have|gain|gains|gets|get|receive|receives"),
            gifts,
        ),
        preceded(words("can?"), alt((order, threshold))),
        no_cover,
        no_penalty,
        snap_shots,
    ))
    .parse_next(input)?;
    if !owners.is_empty() {
        giving.subjects = owners;
    }
    Ok(giving)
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
    words("does|do not suffer the penalty to its|their hit rolls for being within engagement range of one or more enemy units")
        .parse_next(input)?;
    let mut item = Item::change(Change::Hit(1));
    item.only = vec![Attacks {
        when: vec![Condition::Ranged, Condition::Engaged],
        weapons: vec!["non-[Pistol]".to_owned()],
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

/// `Such models have the HUNTER keyword`.
fn naming(input: &mut Input<'_>) -> Parsed<Statement> {
    let named = terminated(party, words("has|have|gain|gains the?")).parse_next(input)?;
    let keyword = terminated(keywords, (opt(words("keyword")), eof)).parse_next(input)?;
    Ok(Statement::Names(named, keyword))
}

/// `Such units have the following ability:`
fn delegation(input: &mut Input<'_>) -> Parsed<Statement> {
    terminated(
        party,
        words("has|have|gain|gains the following the? ability|abilities :?"),
    )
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
    if !input
        .first()
        .is_some_and(|first| first.word.starts_with('['))
    {
        without_dice(input, |tokens, index| tokens[index].word.starts_with('['))?;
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
    }))
}

/// A clause that says nothing of dice.
fn aside(input: &mut Input<'_>) -> Parsed<Statement> {
    let is_a_limit = "if|while|when|unless|until|each_time|against|for_each|on_a|except|excluding|(|only|or|with|to|by|of|\
        that_targets|that_target|targeting|instead";
    if starts_with(input, is_a_limit) {
        return fail(input);
    }
    let said = without_dice(input, |tokens, index| {
        let goes_on =
            is_between_names(tokens, index) || starts_with(&tokens[index..], "and visible");
        is_clause_end(tokens, index) || tokens[index].is("and") && !goes_on
    })?;
    let selects = contains(said, "select|nominate");
    let mut mentions = mentions(said);
    for party in &mut mentions {
        let is_at_hand = party.role == Role::Enemy && party.states == [State::Engaged];
        if selects && !is_at_hand {
            party.states.push(State::Other);
        }
    }
    let costs = contains(
        said,
        "spend|discard|use|uses|remove|test|expend|sacrifice|can_make|can_be",
    );
    let adds = contains(said, "add|adding|subtract|subtracting|reroll|additional");
    Ok(Statement::Aside {
        changes_roll: adds
            && contains(
                said,
                "result|results|d6|dice|that_roll|those_rolls|the_roll|each_roll",
            ),
        is_choice: costs || starts_with(said, "roll") || selects && mentions.is_empty(),
        is_harmless: is_harmless(said) || costs,
        mentions,
    })
}
