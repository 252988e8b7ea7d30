//! Which game and edition a file is for.

use super::node::{Key, List, Node};
use crate::base::{Outcome, Problem, names};

const TENTH: &str = "sys-352e-adc2-7639-d6a9";
const ELEVENTH: &str = "sys-352e-adc2-7639-d610";

/// The id of a root's game system.
pub(crate) fn system_of(root: &Node) -> &str {
    root.get(if root.list == List::GameSystem {
        Key::Id
    } else {
        Key::System
    })
}

/// The edition of a root that [`refuse_other_games`] has let through.
pub(crate) fn edition_of(root: &Node) -> u8 {
    if system_of(root) == TENTH || edition_in(system_name(root)) == Some(10) {
        10
    } else {
        11
    }
}

/// Another game's stats would be read as blanks. Home-made systems of the right shape are welcome.
pub(super) fn refuse_other_games(root: &Node) -> Outcome<()> {
    if [TENTH, ELEVENTH].contains(&system_of(root)) {
        return Ok(());
    }
    let name = system_name(root);
    let folded = names::fold(name);
    let is_40k =
        ["40000", "40k"].iter().any(|sign| folded.contains(sign)) && !folded.contains("killteam");
    let has_stats = any_profile(root, &|profile| {
        has_stat(profile, "T") && has_stat(profile, "Sv") && !has_stat(profile, "WS")
    });
    let has_other_stats = any_profile(root, &|profile| {
        ["Save", "SV", "Health", "Wounds"]
            .iter()
            .any(|stat| has_stat(profile, stat))
    });

    let is_other_edition = edition_in(name).is_some_and(|edition| edition != 10 && edition != 11);
    let is_other_roster = root.list == List::Roster && !name.is_empty() && !is_40k;
    if is_other_edition || !has_stats && (has_other_stats || is_other_roster) {
        let unnamed = "another game or edition";
        return Err(other_game(if name.is_empty() { unnamed } else { name }));
    }
    Ok(())
}

/// The refusal of a file that is for another game or edition.
pub(crate) fn other_game(game: &str) -> Problem {
    Problem::new(format!(
        "is for {game}; Wargauge reads the 10th and 11th editions of Warhammer 40,000"
    ))
}

fn system_name(root: &Node) -> &str {
    root.get(if root.list == List::GameSystem {
        Key::Name
    } else {
        Key::SystemName
    })
}

/// 9 for `Warhammer 40,000 9th Edition`.
pub(crate) fn edition_in(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    let before = name[..name.find("edition")?].trim_end_matches([' ', '-']);
    let ordinal = before.rsplit([' ', '(']).next()?;
    ordinal.trim_end_matches(char::is_alphabetic).parse().ok()
}

fn any_profile(node: &Node, test: &dyn Fn(&Node) -> bool) -> bool {
    node.is_profile() && test(node) || node.children.iter().any(|child| any_profile(child, test))
}

fn has_stat(profile: &Node, name: &str) -> bool {
    profile
        .all(List::Characteristics)
        .any(|stat| stat.name().eq_ignore_ascii_case(name))
}
