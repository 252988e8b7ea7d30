//! Which parts of the mission a unit has, and their names in players' words.

use crate::base::names;
use crate::wh40k::ledger::lines::abilities;
use crate::wh40k::units::{Rule, Source, Tag, UnitCard};
use wargauge_kernel::army_rules::MissionPart;

/// The names of the abilities that give a unit a part, or `None` if it lacks that part.
/// The list is empty if the unit has the part by its keywords.
pub(crate) fn reasons(card: &UnitCard, part: MissionPart) -> Option<Vec<String>> {
    let by_keywords = |has_it: bool| has_it.then(Vec::new);
    let is_hull = card.is("Vehicle") && !card.is("Walker");
    let is_big = card.is("Vehicle") || card.is("Monster");
    match part {
        MissionPart::Early => by_abilities(card, &["infiltrators", "scouts"], Some(Tag::Scouts)),
        MissionPart::DeepStrike => by_abilities(card, &["deepstrike"], None),
        MissionPart::Lone => by_abilities(card, &["loneoperative"], Some(Tag::LoneOperative)),
        MissionPart::KeepsObjectives => by_abilities(card, &[], Some(Tag::KeepsObjectives)),
        MissionPart::Returns => by_abilities(card, &[], Some(Tag::ReturnsToReserves)),
        MissionPart::CommandPoints => by_abilities(card, &[], Some(Tag::GainsCommandPoints)),
        MissionPart::Actions => {
            let holds_ground = card
                .models
                .iter()
                .any(|row| row.objective_control > Some(0));
            by_keywords(holds_ground && !is_big && !card.is("Character"))
        }
        MissionPart::Large => by_keywords(is_big && !is_hull),
        MissionPart::Hull => by_keywords(is_hull),
        MissionPart::Huge => by_keywords(card.is("Titanic") || card.is("Aircraft")),
        MissionPart::Divided | MissionPart::Overhead => by_keywords(true),
    }
}

/// `core` has the folded names of the core abilities that give the part, and `tag` marks the rules that do.
fn by_abilities(card: &UnitCard, core: &[&str], tag: Option<Tag>) -> Option<Vec<String>> {
    let is_core = |name: &&String| core.iter().any(|core| names::fold(name).starts_with(core));
    let gives_it =
        |rule: &&Rule| rule.source != Source::Detachment && tag.is_some_and(|tag| rule.is(tag));
    let worded = abilities::counted(card).filter(gives_it);
    let all = card.abilities.iter().filter(is_core);
    let all: Vec<String> = all.chain(worded.map(|rule| &rule.name)).cloned().collect();
    (!all.is_empty()).then_some(all)
}

/// What is said of a part of the mission.
pub struct MissionWords {
    /// The key of its weight in files, where it is the name of a field.
    pub key: String,
    /// Its name on screen.
    pub title: &'static str,
    /// What its weight means.
    pub help: &'static str,
    /// Its highest weight.
    pub most: f64,
}

/// A part's key, name and meaning.
pub fn mission_words(part: MissionPart) -> MissionWords {
    const SHARE: f64 = 1.0;
    const PER_POINT: f64 = 5.0;
    const POINTS: f64 = 100.0;
    let (title, most, help) = match part {
        MissionPart::Divided => (
            "Shoot or fight",
            SHARE,
            "The share of the lesser of its shooting and its melee that a unit goes without.",
        ),
        MissionPart::Early => (
            "Early position",
            PER_POINT,
            "Score for each point of cost, for Infiltrators or Scouts.",
        ),
        MissionPart::DeepStrike => (
            "Arrives anywhere",
            PER_POINT,
            "Score for each point of cost, for Deep Strike.",
        ),
        MissionPart::Lone => (
            "Hard to target",
            PER_POINT,
            "Score for each point of cost, for Lone Operative.",
        ),
        MissionPart::KeepsObjectives => (
            "Sticky objectives",
            PER_POINT,
            "Score for each point of cost, for keeping an objective after leaving it.",
        ),
        MissionPart::Returns => (
            "Back to reserves",
            PER_POINT,
            "Score for each point of cost, for leaving the table and arriving again.",
        ),
        MissionPart::Actions => (
            "Does actions",
            POINTS,
            "Score for any squad with Objective Control. The cheaper it is, the more this counts.",
        ),
        MissionPart::CommandPoints => (
            "Gains CP",
            PER_POINT,
            "Support for each point of cost, for gaining command points.",
        ),
        MissionPart::Overhead => (
            "One more kill",
            POINTS,
            "The points of every unit's cost that buy nothing, since it is one more kill for the enemy to score.",
        ),
        MissionPart::Large => (
            "Hard to hide",
            SHARE,
            "The share of its value that a monster or a walker loses.",
        ),
        MissionPart::Hull => (
            "Hard to drive",
            SHARE,
            "The share of its value that any other vehicle loses, by going round ruins.",
        ),
        MissionPart::Huge => (
            "Always in sight",
            SHARE,
            "The share of what is left that a titanic unit or an aircraft loses.",
        ),
    };
    MissionWords {
        key: part.key().replace('-', "_"),
        title,
        help,
        most,
    }
}
