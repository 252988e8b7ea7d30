//! What follows `has`: weapon abilities, saves, cover, and changes such as `+1 to hit rolls`.

use super::attacks::{bracketed, threats};
use super::basics::{
    Input, Parsed, is_clause_end, listed, needed, signed, skip, starts_with, without_dice, words,
};
use super::changes::{Stat, Step, all_changed, stat, value};
use super::described::target;
use super::reach::lone_operative;
use crate::wh40k::units::Trait;
use crate::wh40k::wording::syntax::{Attacks, Gift, Giving, Item};
use crate::wh40k::wording::tokens::written;
use wargauge_kernel::attack::{Change, Effect};
use winnow::combinator::{alt, fail, opt, preceded, repeat, terminated};
use winnow::prelude::*;

/// The most words in an ability's name, with its number.
const LONGEST_ABILITY: usize = 4;

/// A list of things that are had.
pub(super) fn gifts(input: &mut Input<'_>) -> Parsed<Giving> {
    let is_offer = skip(
        input,
        "your_choice_of|either|one_of_the_following abilities|weapon_abilities? of_your_choice? :?",
    );
    if skip(
        input,
        "the ability below that corresponds with|to that roll|result :",
    ) {
        let names: Vec<String> = repeat(2.., ability).parse_next(input)?;
        return Ok(Giving {
            items: names.iter().map(|name| Item::ability(name)).collect(),
            is_choice: true,
            is_had: true,
            ..Giving::default()
        });
    }
    let (mut items, has_or) = listed(gift_with_limit).parse_next(input)?;
    let better = preceded(words(", which is improved to"), gift_with_limit);
    items.extend(opt(better).parse_next(input)?);
    Ok(Giving {
        items: items.concat(),
        is_choice: has_or || is_offer,
        is_had: true,
        ..Giving::default()
    })
}

fn gift_with_limit(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    let article = opt(words("the|an|a"));
    let mut items = alt((chosen, preceded(article, gift), idle_gift)).parse_next(input)?;
    skip(input, "weapon? ability|abilities");
    let aimed = preceded(words("against"), target).map(|at| vec![Attacks::aimed_at(at)]);
    let against = alt((preceded(words("against"), threats), aimed));
    if let Some(only) = opt(terminated(against, opt(words("only")))).parse_next(input)? {
        for item in &mut items {
            if !item.only.is_empty() {
                return fail(input);
            }
            item.only.clone_from(&only);
        }
    }
    Ok(items)
}

fn chosen(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    words("that_selected|that|this|the_selected|the_select|the_chosen|the weapon? ability")
        .value(vec![Gift::Chosen.into()])
        .parse_next(input)
}

fn gift(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    let invulnerable = alt((
        terminated(
            needed,
            words("invulnerable_saving_throw|invulnerable_save|invulnerable|insv"),
        ),
        preceded(words("invulnerable_save|insv characteristic? of?"), needed),
    ));
    let feel_no_pain = alt((
        preceded(words("feel_no_pain|feel_not_pain|fnp of?"), needed),
        terminated(needed, words("feel_no_pain|fnp")),
    ));
    let one = alt((
        ability.map(|name| Item::ability(&name)),
        invulnerable.map(|face| Item::change(Change::Invulnerable(face))),
        feel_no_pain.map(|face| Item::change(Change::FeelNoPain(face))),
        words("no invulnerable_save|insv").value(Gift::NoInvulnerable.into()),
        more_rapid_fire.map(|more| Gift::MoreRapidFire(more).into()),
        lone_operative.map(Item::from),
        words("stealth").value(Gift::Trait(Trait::Stealth).into()),
        words("benefit_of|benefits_of? cover").value(Gift::Trait(Trait::Cover).into()),
    ));
    alt((one.map(|item| vec![item]), modifier, set_stats)).parse_next(input)
}

/// `+1 to the value of that [RAPID FIRE]`.
fn more_rapid_fire(input: &mut Input<'_>) -> Parsed<i8> {
    let named = bracketed.verify(|name: &String| name.eq_ignore_ascii_case("rapid fire"));
    terminated(signed, (words("to the value of that|its"), named)).parse_next(input)
}

/// A weapon ability that the kernel knows, in square brackets or not.
pub(super) fn ability(input: &mut Input<'_>) -> Parsed<String> {
    let is_known = |name: &String| Effect::from_ability(name).is_ok();
    let spelled = bracketed.map(|name| {
        let name = name.trim_end_matches(" abilities");
        in_title_case(name).replace("Ignore ", "Ignores ")
    });
    if let Some(name) = opt(spelled.verify(is_known)).parse_next(input)? {
        return Ok(name);
    }
    for length in (1..=LONGEST_ABILITY.min(input.len())).rev() {
        let name = in_title_case(&written(&input[..length]));
        let is_whole =
            !input[length - 1].is(",|:|;|(|)") && !starts_with(&input[length..], "weapons|attacks");
        if is_whole && is_known(&name) {
            *input = &input[length..];
            return Ok(name);
        }
    }
    fail(input)
}

fn in_title_case(name: &str) -> String {
    let mut is_start = true;
    let letters = name.chars().map(|letter| {
        let was_start = std::mem::replace(&mut is_start, !letter.is_alphabetic());
        if was_start {
            letter.to_ascii_uppercase()
        } else {
            letter.to_ascii_lowercase()
        }
    });
    letters.collect()
}

/// `+1 to hit rolls`, `-1 AP`, `+1 A and S`.
fn modifier(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    let more = terminated(signed, words("to? the|their|its?")).parse_next(input)?;
    let counted = alt((stat, words("attack").value(Stat::Attacks)));
    let (stats, has_or) = listed(counted).parse_next(input)?;
    if has_or {
        return fail(input);
    }
    all_changed(&stats, Step::Better(more))
}

/// `A Save characteristic of 2+`, `4 A`.
fn set_stats(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    let spelled_out =
        (listed(stat), words("of"), value).map(|((stats, _), (), value)| (stats, value));
    let short = (value, stat).map(|(value, stat)| (vec![stat], value));
    let (stats, value) = alt((spelled_out, short)).parse_next(input)?;
    all_changed(&stats, Step::Set(value))
}

/// An ability or a keyword that changes no dice.
fn idle_gift(input: &mut Input<'_>) -> Parsed<Vec<Item>> {
    let said = without_dice(input, |tokens, index| {
        is_clause_end(tokens, index)
            || tokens[index].is(",|and|or|ability|abilities|while|if|until")
    })?;
    let is_a_name = said
        .iter()
        .all(|token| token.is_capital() || !token.is_word() || token.is("the|keyword|keywords"));
    if !is_a_name
        || starts_with(input, "ability|abilities") && said.iter().all(|token| token.is("the"))
    {
        return fail(input);
    }
    Ok(Vec::new())
}
