//! Statements of who may shoot and who may be shot, which change no dice.

use super::basics::{Input, Parsed, inches, skip, words};
use super::parties::bare_party;
use crate::wh40k::units::Trait;
use crate::wh40k::wording::syntax::{Attacks, Gift, Giving, Item, Subject};
use wargauge_kernel::attack::Condition;
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::prelude::*;

/// How near a Lone Operative must be to be shot, unless its ability says.
const LONE_OPERATIVE_INCHES: u16 = 12;

/// `Is eligible to shoot in a turn in which it Advanced`, which is what Assault does for one gun.
pub(super) fn shoots_after_advancing(input: &mut Input<'_>) -> Parsed<Giving> {
    words("is|are also|still? eligible to either|both? shoot").parse_next(input)?;
    skip(input, "and|or declare a charge");
    words("in_a_turn_in_which|,_even_though|even_though it|they").parse_next(input)?;
    words("fell_back_or? advanced or_fell_back?").parse_next(input)?;
    let mut item = Item::ability("Assault");
    item.only = vec![Attacks::in_phase(false)];
    Ok(Giving {
        items: vec![item],
        is_had: true,
        ..Giving::default()
    })
}

/// `Can only be selected as the target of a ranged attack if the attacking model is within 18"`.
pub(super) fn seen_only_within(input: &mut Input<'_>) -> Parsed<Gift> {
    let reach = || preceded(words("if|unless the attacking model is within"), inches);
    words("can_only|cannot be selected_as_the_target_of|targeted_by a? ranged attack|attacks")
        .parse_next(input)?;
    let usual = reach().parse_next(input)?;
    // No clause can ask for that ability, so a Lone Operative keeps its own distance.
    let if_lone = words(",? or , if your unit has the lone operative ability ,");
    opt((if_lone, reach())).parse_next(input)?;
    Ok(Gift::SeenOnlyWithin(usual))
}

/// `Lone Operative 15"`.
pub(super) fn lone_operative(input: &mut Input<'_>) -> Parsed<Gift> {
    preceded(words("lone operative"), opt(inches))
        .map(|inches| Gift::LoneOperative(inches.unwrap_or(LONE_OPERATIVE_INCHES)))
        .parse_next(input)
}

/// `Enemy units cannot target this unit with snap shooting attacks`.
pub(super) fn no_overwatch(input: &mut Input<'_>) -> Parsed<Giving> {
    words("enemy units cannot").parse_next(input)?;
    let stratagem = words("use the fire overwatch stratagem to shoot at");
    let snap_shots = words("with snap shooting attacks");
    let spared = alt((
        preceded(stratagem, bare_party),
        delimited(words("target"), bare_party, snap_shots),
    ))
    .parse_next(input)?;
    let mut item = Item::from(Gift::Trait(Trait::Hidden));
    item.only = vec![Attacks {
        when: vec![Condition::Overwatch],
        ..Attacks::default()
    }];
    Ok(Giving {
        subjects: vec![Subject::Party(spared)],
        items: vec![item],
        ..Giving::default()
    })
}
