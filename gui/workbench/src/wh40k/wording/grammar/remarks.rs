//! What a rule says besides its dice: how often it is used, how it moves or heals a unit, and what
//! it does for the mission.
//!
//! These only feed the ledger's estimates, so a phrase counts wherever it stands, and the words
//! between phrases are passed over.

use super::basics::{Input, Parsed, amount, before, contains, number, skip, starts_with, words};
use super::capacity::capacity;
use crate::wh40k::units::{Period, Tag, Uses};
use crate::wh40k::wording::syntax::Remark;
use crate::wh40k::wording::tokens::{LINE_END, Token};
use std::collections::HashMap;
use std::sync::LazyLock;
use wargauge_kernel::dice::Amount;
use winnow::combinator::{alt, delimited, fail, preceded};
use winnow::prelude::*;
use winnow::token::any;

/// Fixed phrases, each with one thing that it says.
static PHRASES: [(&str, Remark); 22] = [
    (
        "objective|objectives|below|closest|is_battle-shocked|set_up|stationary|charge_move|charge_moves|\
        disembark|disembarks|disembarked|disembarking|destroy|destroys|destroyed|destroying|deployment_zone|\
        deployment_zones|terrain|select_one_of_the|select_one_of_these|select_one_of_them",
        Remark::Tag(Tag::Situational),
    ),
    // The states that army rules put units in.
    (
        "empower|empowered|riled|waaagh|afflicted",
        Remark::Tag(Tag::Situational),
    ),
    (
        "is_empowered|are_empowered|while_empowered|always_empowered|riled_up|(_pain_)",
        Remark::Tag(Tag::NeedsArmyRule),
    ),
    ("is leading", Remark::Tag(Tag::WhileLeading)),
    (
        "one_friendly|one_other_friendly|one_other_unit|(_bondsman_)",
        Remark::Tag(Tag::OneFriend),
    ),
    ("this model|unit must join", Remark::Tag(Tag::MustJoin)),
    ("have|has the scouts", Remark::Tag(Tag::Scouts)),
    ("lone operative", Remark::Tag(Tag::LoneOperative)),
    (
        "remains_under_your_control|is_secured",
        Remark::Tag(Tag::KeepsObjectives),
    ),
    (
        "gain|regain 1_cp|one_cp",
        Remark::Tag(Tag::GainsCommandPoints),
    ),
    (
        "if|within_range_of|destroys|empower|empowered|riled|waaagh",
        Remark::Proviso,
    ),
    ("while a_friendly|an_enemy", Remark::OtherUnit),
    ("one|that enemy", Remark::OtherUnit),
    (
        "embark|embarks|embarked|embarking|disembark|disembarks|disembarked|disembarking",
        Remark::OtherUnit,
    ),
    ("remove|removed|place_this_unit", Remark::Removal),
    ("into|in strategic reserves", Remark::Reserves),
    ("advance|advanced|advances|advancing", Remark::Advance),
    ("destroyed", Remark::Destroyed),
    ("not eligible to declare", Remark::CannotCharge),
    ("reroll advance", Remark::RerollsAdvance),
    ("reroll advance_and|the? charge", Remark::RerollsCharge),
    ("have|has the deep strike", Remark::DeepStrike),
];

/// The phrases by each word that they can start with, so that a text is looked through only once.
static BY_FIRST_WORD: LazyLock<HashMap<&str, Vec<&(&str, Remark)>>> = LazyLock::new(|| {
    let mut index: HashMap<&str, Vec<_>> = HashMap::new();
    for phrase in &PHRASES {
        let first_slot = phrase.0.split(' ').next().unwrap_or_default();
        for filling in first_slot.split('|') {
            let first_word = filling.split('_').next().unwrap_or_default();
            index.entry(first_word).or_default().push(phrase);
        }
    }
    index
});

/// All the remarks in a text, in order.
pub(in crate::wh40k::wording) fn remarks(tokens: Input<'_>) -> Vec<Remark> {
    // The data breaks lines in the middle of phrases.
    let in_one_line = tokens.iter().filter(|token| token.word != LINE_END);
    let tokens: Vec<Token<'_>> = in_one_line.copied().collect();
    let mut found = Vec::new();
    for (start, token) in tokens.iter().enumerate() {
        let mut rest = &tokens[start..];
        let phrases = BY_FIRST_WORD.get(token.word).into_iter().flatten();
        let said = phrases.filter(|(pattern, _)| starts_with(rest, pattern));
        found.extend(said.map(|(_, remark)| remark.clone()));
        let with_figures = match token.word {
            "once" | "twice" => uses(&mut rest),
            "is" | "does" => permission(&mut rest),
            "add" => bonus(&mut rest),
            "regains" | "heals" => preceded(any, mean).map(Remark::Heals).parse_next(&mut rest),
            "return" => preceded(any, mean)
                .map(Remark::Returns)
                .parse_next(&mut rest),
            "transport" => capacity.map(Remark::Carries).parse_next(&mut rest),
            _ => continue,
        };
        found.extend(with_figures.ok());
    }
    found
}

/// `Once per battle`.
fn uses(input: &mut Input<'_>) -> Parsed<Remark> {
    let times = alt((words("once per").value(1), words("twice per").value(2)));
    let per = alt((
        words("battle_round|round").value(Period::Round),
        words("battle").value(Period::Battle),
        words("turn").value(Period::Turn),
        words("phase").value(Period::Phase),
    ));
    (times, per)
        .map(|(times, per)| Remark::Uses(Uses { times, per }))
        .parse_next(input)
}

/// `Is eligible to shoot and declare a charge`.
fn permission(input: &mut Input<'_>) -> Parsed<Remark> {
    words("is_eligible_to|does_not_prevent").parse_next(input)?;
    let allowed = before(input, ".");
    Ok(Remark::MayStill {
        charge: contains(allowed, "charge|charges|charged"),
        shoot: contains(allowed, "shoot|shooting"),
    })
}

/// `Add 2" to the Move characteristic`.
fn bonus(input: &mut Input<'_>) -> Parsed<Remark> {
    let figure = any.verify_map(|token: Token<'_>| token.word.trim_end_matches('"').parse().ok());
    let more = delimited(words("add"), figure, words("to")).parse_next(input)?;
    if skip(input, "advance_and_charge|charge rolls") {
        Ok(Remark::ChargeBonus(more))
    } else if skip(input, "the move characteristic") {
        Ok(Remark::MoveBonus(more))
    } else if skip(input, "the objective control") {
        Ok(Remark::ControlBonus(more))
    } else {
        fail(input)
    }
}

/// The mean of a number or of some dice.
fn mean(input: &mut Input<'_>) -> Parsed<f64> {
    skip(input, "up to");
    let dice = amount.verify_map(|dice| dice.parse().ok().map(Amount::mean));
    alt((number.map(f64::from), dice)).parse_next(input)
}
