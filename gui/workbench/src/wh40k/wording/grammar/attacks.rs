//! Phrases for attacks and weapons: `this unit's melee attacks that target a MONSTER`.

use super::basics::{
    Input, Parsed, clause_end, contains, is_clause_end, listed, skip, starts_with, without_dice,
    words,
};
use super::described::{party, target};
use super::parties::{bare_party, excluding, keywords};
use super::predicates::known_predicate;
use super::provisos::proviso;
use crate::wh40k::wording::syntax::{Attacks, Party, Role, SameAs, State, negated};
use crate::wh40k::wording::tokens::{Token, written};
use crate::wh40k::wording::vocabulary::{is_about_dice, is_name_word};
use wargauge_kernel::attack::{Condition, Effect};
use winnow::combinator::{alt, delimited, fail, opt, peek, preceded, terminated};
use winnow::prelude::*;
use winnow::token::any;

const NOUN: &str = "weapon_attacks|weapon_profiles|weapon_profile|attack|attacks|weapon|weapons";
const AIMED: &str = "that_targets|that_target|that_targeted|which_targets|which_target|targeting|against|\
    made_against|while_targeting|when_targeting";

/// Some attacks or weapons, with all that describes them.
pub(super) fn attacks(input: &mut Input<'_>) -> Parsed<Attacks> {
    let mut attacks = alt((earlier_attacks, owned_attacks, new_attacks)).parse_next(input)?;
    while opt(|input: &mut Input<'_>| description(input, &mut attacks))
        .parse_next(input)?
        .is_some()
    {}
    Ok(attacks)
}

/// `That attack`, `those weapons`.
fn earlier_attacks(input: &mut Input<'_>) -> Parsed<Attacks> {
    let is_such = starts_with(input, "such");
    let is_definite = starts_with(input, "the");
    words("that|those_two|those|this|these|such_an|such_a|such|the").parse_next(input)?;
    let mut attacks = Attacks::default();
    kinds(input, &mut attacks);
    attacks.are_weapons = starts_with(input, "weapon|weapons");
    words(NOUN).parse_next(input)?;
    skip(input, "'s attacks");
    attacks.same_as = match attacks.are_weapons {
        true => (!is_definite).then_some(SameAs::LastWeapons),
        false => is_such.then_some(SameAs::LastTrigger),
    };
    Ok(attacks)
}

/// `This model's melee weapons`, `its sun lance`.
pub(super) fn owned_attacks(input: &mut Input<'_>) -> Parsed<Attacks> {
    skip(input, "all_of");
    let excluded = |input: &mut Input<'_>| {
        let (mut owner, said) = bare_party.with_taken().parse_next(input)?;
        if let Some(exclusion) = opt(excluding).parse_next(input)? {
            exclusion.add_to(&mut owner);
        }
        // The data sometimes leaves the apostrophe out.
        let lacks_it = said.last().is_some_and(|last| last.is("models"))
            && starts_with(input, "melee|ranged weapons");
        if !lacks_it {
            words("'s").parse_next(input)?;
        }
        Ok(owner)
    };
    let mut owner = alt((
        excluded,
        words("its|their").value(Party::new(Role::Subject)),
    ))
    .parse_next(input)?;
    let kind = terminated(keywords, words("model|models 's"));
    owner.models.extend(opt(kind).parse_next(input)?);
    Ok(Attacks {
        by: Some(owner),
        ..sort_of_attacks(input)?
    })
}

/// Weapons of the owner's that go by their proper names alone.
pub(super) fn proper_weapons(input: &mut Input<'_>) -> Parsed<Attacks> {
    let is_proper = |name: &String| name.starts_with(char::is_uppercase);
    let (names, _) =
        listed(preceded(words("the?"), weapon_name.verify(is_proper))).parse_next(input)?;
    alt((clause_end, peek(words("by|and|has|gains")))).parse_next(input)?;
    Ok(Attacks {
        by: Some(Party::new(Role::Owner)),
        weapons: vec![names.join("/")],
        are_weapons: true,
        ..Attacks::default()
    })
}

fn new_attacks(input: &mut Input<'_>) -> Parsed<Attacks> {
    skip(input, "all_of_the|an|a|all|any|each|every|the");
    let is_other = skip(input, "other");
    let is_enemy = skip(input, "enemy");
    let before = *input;
    let attacks = sort_of_attacks(input)?;
    // A bare name is a weapon only where somebody has it.
    let has_noun = before[..before.len() - input.len()]
        .iter()
        .any(|token| token.is(NOUN));
    if !has_noun && !starts_with(input, "equipped") {
        return fail(input);
    }
    Ok(Attacks {
        by: is_enemy.then(|| Party::new(Role::Enemy)),
        same_as: is_other.then_some(SameAs::AllButLastWeapons),
        ..attacks
    })
}

/// `Ranged Psychic weapons`, `plasma attacks`, or a weapon's name.
fn sort_of_attacks(input: &mut Input<'_>) -> Parsed<Attacks> {
    let mut attacks = Attacks::default();
    kinds(input, &mut attacks);
    let mut names = Vec::new();
    // `[HAZARDOUS] plasma ranged attacks` must be all of those.
    while names.len() < 2
        && let Some(name) = opt(weapon_names).parse_next(input)?
    {
        names.push(name);
        kinds(input, &mut attacks);
    }
    attacks.are_weapons = !names.is_empty() || starts_with(input, "weapon|weapons");
    let has_noun = skip(input, NOUN) || !attacks.when.is_empty() && starts_with(input, "equipped");
    let is_no_weapon = "characteristic|characteristics|ability|abilities|unit|units|model|models|roll|rolls|keyword|range";
    if !has_noun && (names.is_empty() || starts_with(input, is_no_weapon)) {
        return fail(input);
    }
    if attacks.when.len() == 1 && has_noun && skip(input, "and melee|ranged weapons|attacks") {
        attacks.when.clear();
    }
    attacks.weapons.extend(names);
    Ok(attacks)
}

fn kinds(input: &mut Input<'_>, attacks: &mut Attacks) {
    if skip(input, "melee|ranged and|or|/ melee|ranged") {
        return;
    }
    loop {
        if skip(input, "melee") {
            attacks.when.push(Condition::Melee);
        } else if skip(input, "ranged|shooting") {
            attacks.when.push(Condition::Ranged);
        } else if !starts_with(input, "psychic or|and|,") && skip(input, "psychic|[psychic]") {
            attacks.when.push(Condition::Psychic);
        } else {
            return;
        }
    }
}

/// Names of weapons or of their abilities, of which any will do.
fn weapon_names(input: &mut Input<'_>) -> Parsed<String> {
    let (names, _) = listed(weapon_name).parse_next(input)?;
    Ok(names.join("/"))
}

fn weapon_name(input: &mut Input<'_>) -> Parsed<String> {
    for (said, name) in [
        ("extra attacks", "[Extra Attacks]"),
        ("devastating wounds", "[Devastating Wounds]"),
        ("pistols", "[Pistol]"),
    ] {
        if skip(input, said) {
            return Ok(name.to_owned());
        }
    }
    if let Some(ability) = opt(bracketed).parse_next(input)? {
        return Ok(format!("[{ability}]"));
    }
    let all = *input;
    let is_part = |index: usize| {
        let is_word =
            (all.get(index)).is_some_and(|token| is_name_word(token) && !token.is("range"));
        is_word && (!is_about_dice(all, index) || all[index].is("twin-linked"))
    };
    let mut length = 0;
    loop {
        let is_joiner = |token: &&Token<'_>| length > 0 && token.is("of|the|'s");
        let joiners = all[length..].iter().take_while(is_joiner).count();
        if !is_part(length + joiners) {
            break;
        }
        length += joiners + 1;
    }
    if length == 0 {
        return fail(input);
    }
    // One profile of a weapon, as in `sun lance - focused profile`.
    if length > 0 && starts_with(&all[length..], "-") && is_part(length + 1) {
        length += 2;
    }
    *input = &all[length..];
    skip(input, "profile");
    let name = written(&all[..length]);
    // These two abilities are named without their number. In small letters, `melta` is part of a name.
    let is_ability = Effect::from_ability(&name).is_ok()
        || name.eq_ignore_ascii_case("rapid fire")
        || name == "Melta";
    Ok(if is_ability {
        format!("[{name}]")
    } else {
        name
    })
}

/// What stands in square brackets.
pub(super) fn bracketed(input: &mut Input<'_>) -> Parsed<String> {
    any.verify(|token: &Token<'_>| token.word.len() > 2 && token.word.starts_with('['))
        .map(|token: Token<'_>| written(&[token]).trim_matches(['[', ']', ' ']).to_owned())
        .parse_next(input)
}

/// Reads one thing that follows the noun, and adds it to the attacks.
fn description(input: &mut Input<'_>, attacks: &mut Attacks) -> Parsed<()> {
    if skip(input, "that_are|that_is? equipped|carried|made by|on|in") {
        attacks.by = Some(party(input)?);
    } else if let Some(bearer) = opt(bearer).parse_next(input)? {
        attacks.by = Some(bearer);
    } else if skip(input, "in|during your|the shooting phase") {
        attacks.when.push(Condition::Ranged);
    } else if skip(input, "in|during the fight phase") {
        attacks.when.push(Condition::Melee);
    } else if skip(input, AIMED) {
        let known = attacks.at.take().unwrap_or_default();
        attacks.at.insert(target(input)?).narrow(&known);
    } else if skip(input, "that_are|that_is? allocated to") {
        attacks.at = Some(party(input)?);
        attacks.are_allocated = true;
    } else if skip(input, "( excluding psychic attacks )") {
        attacks.when.push(Condition::NotPsychic);
    } else if skip(input, "with an unmodified damage|d characteristic? of 1") {
        attacks.when.push(Condition::PrintedDamageOne);
    } else if skip(input, "with a damage|d characteristic? of 1") {
        attacks.when.push(Condition::DamageOne);
    } else if skip(input, "( excluding") {
        exclusion(input, attacks)?;
    } else if skip(input, "in a turn in which") {
        let mut maker = bare_party(input)?;
        match opt(known_predicate).parse_next(input)? {
            Some(known) => maker.narrow(&known),
            None => {
                let said = without_dice(input, is_clause_end)?;
                maker.states.push(State::Other(proviso(said)));
            }
        }
        attacks.by.get_or_insert(maker.clone()).narrow(&maker);
    } else if let Some(when) = opt(preceded(words("with"), comparison)).parse_next(input)? {
        attacks.when.push(when);
    } else {
        words("made_with|with|made_using|using|that_has|that_have").parse_next(input)?;
        let with = alt((ability_had, self::attacks)).parse_next(input)?;
        attacks.same_as = attacks.same_as.or(with.same_as);
        attacks.are_weapons |= with.are_weapons;
        attacks.when.extend(with.when);
        attacks.weapons.extend(with.weapons);
        attacks.at = attacks.at.take().or(with.at);
        attacks.by = attacks.by.take().or(with.by);
    }
    Ok(())
}

/// What follows `(excluding`: some weapons, or the attacks on some targets.
fn exclusion(input: &mut Input<'_>, attacks: &mut Attacks) -> Parsed<()> {
    if skip(input, "attacks|those that target") {
        let test = delimited(words("a|an?"), keywords, words("unit|units? )")).parse_next(input)?;
        let target = attacks.at.get_or_insert_default();
        target.keywords.push(negated(&test));
        return Ok(());
    }
    let said = *input;
    let excluded = delimited(
        words("attacks_made_with|those_made_with? the|its|a|an?"),
        weapon_names,
        words("weapons|weapon|attacks? )"),
    )
    .parse_next(input)?;
    // Only a weapon's name has small letters, so others in capitals are keywords that were not understood.
    if !contains(&said[..said.len() - input.len()], "weapon|weapons|attacks")
        && !excluded.contains(char::is_lowercase)
        && !excluded.starts_with('[')
    {
        return fail(input);
    }
    attacks.weapons.push(negated(&excluded));
    Ok(())
}

/// `In that unit`, `it is equipped with`.
fn bearer(input: &mut Input<'_>) -> Parsed<Party> {
    let carrying = terminated(bare_party, words("is|are equipped with"));
    alt((preceded(words("in"), bare_party), carrying)).parse_next(input)
}

/// `The [TORRENT] ability`, or `a long rifle`.
fn ability_had(input: &mut Input<'_>) -> Parsed<Attacks> {
    let ability = delimited(words("the"), weapon_names, words("ability|abilities"))
        .verify(|names: &String| names.starts_with('['))
        .map(|names| Attacks {
            weapons: vec![names],
            ..Attacks::default()
        });
    let named = preceded(words("a|an"), sort_of_attacks);
    alt((ability, named)).parse_next(input)
}

/// Strength set against Toughness.
pub(super) fn comparison(input: &mut Input<'_>) -> Parsed<Condition> {
    words("that_attack_'s|the_attack_'s|those_attacks_'s|the|a|its strength|s characteristic?")
        .parse_next(input)?;
    skip(input, "of that|the|this|those attack|attacks");
    skip(input, "that? is");
    let when = alt((
        words("greater|higher|more than or equal to").value(Condition::NotWeaker),
        words("greater|higher|more than").value(Condition::Stronger),
        words("less|lower than or equal to").value(Condition::NotStronger),
        words("less|lower than").value(Condition::Weaker),
    ))
    .parse_next(input)?;
    let owned = (bare_party, words("'s toughness|t characteristic?")).void();
    let of = (
        words("the highest? toughness|t characteristic? of"),
        bare_party,
    )
        .void();
    alt((owned, of, words("its toughness|t characteristic?"))).parse_next(input)?;
    Ok(when)
}

/// What follows `each time`: an attack that is made, in one way or several.
pub(super) fn attack_made(input: &mut Input<'_>) -> Parsed<Vec<Attacks>> {
    alt((party_attacks, attack_is_made.map(|attacks| vec![attacks]))).parse_next(input)
}

fn party_attacks(input: &mut Input<'_>) -> Parsed<Vec<Attacks>> {
    let maker = party(input)?;
    let makes = preceded(words("makes|make"), attacks);
    let verb = alt((
        words("attacks|attack").value(None),
        words("shoots").value(Some(Condition::Ranged)),
        words("fights").value(Some(Condition::Melee)),
    ));
    let does = (verb, opt(preceded(words("at?"), target))).map(|(when, at)| Attacks {
        when: Vec::from_iter(when),
        at,
        ..Attacks::default()
    });
    let aims = (
        words("targets|target"),
        target,
        opt(preceded(words("with"), attacks)),
    )
        .map(|((), at, with)| Attacks {
            at: Some(at),
            ..with.unwrap_or_default()
        });
    let (mut all, _) = listed(alt((makes, does, aims))).parse_next(input)?;
    for attacks in &mut all {
        let mut by = maker.clone();
        if let Some(more) = &attacks.by {
            by.narrow(more);
        }
        attacks.by = Some(by);
    }
    Ok(all)
}

pub(super) fn attack_is_made(input: &mut Input<'_>) -> Parsed<Attacks> {
    let mut made = attacks(input)?;
    if skip(input, "targets|target|targeted") {
        let known = made.at.take().unwrap_or_default();
        made.at.insert(target(input)?).narrow(&known);
    } else {
        words("is|are|was|were|has_been").parse_next(input)?;
        description(input, &mut made)?;
    }
    while opt(|input: &mut Input<'_>| description(input, &mut made))
        .parse_next(input)?
        .is_some()
    {}
    Ok(made)
}

/// What a defence holds against: `ranged attacks`, `mortal wounds and Psychic Attacks`.
pub(super) fn threats(input: &mut Input<'_>) -> Parsed<Vec<Attacks>> {
    let mortal = words("mortal wounds|wound").value(Attacks {
        when: vec![Condition::Mortal],
        ..Attacks::default()
    });
    let (all, _) = listed(alt((mortal, attacks))).parse_next(input)?;
    Ok(all)
}
