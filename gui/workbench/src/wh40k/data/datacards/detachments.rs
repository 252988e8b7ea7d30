//! An army's detachments, from the lists that each name their own.

use super::format::{ArmyFile, Enhancement, Stratagem};
use crate::base::names;
use crate::wh40k::units::{Detachment, Rule, Source};
use crate::wh40k::wording::{Readings, leading_number};
use itertools::Itertools;

pub(super) fn read(file: &ArmyFile, catalogue: &str, readings: &Readings) -> Vec<Detachment> {
    let listed = file.detachments.iter().map(|head| &*head.name);
    let with_stratagems = file
        .stratagems
        .iter()
        .map(|stratagem| &*stratagem.detachment);
    let all = listed
        .chain(with_stratagems)
        .filter(|name| !name.is_empty());
    let detachment = |name: &str| {
        let head = file
            .detachments
            .iter()
            .find(|head| names::same(&head.name, name));
        let cards = file
            .rules
            .detachment
            .iter()
            .filter(|group| names::same(&group.detachment, name));
        Detachment {
            name: name.to_owned(),
            catalogue: catalogue.to_owned(),
            points: head
                .and_then(|head| leading_number(&head.detachment_points))
                .unwrap_or(0),
            rules: (cards.flat_map(|group| &group.rules))
                .map(|card| readings.rule(&card.name, &card.wording(), Source::Detachment))
                .collect(),
            enhancements: (file.enhancements.iter())
                .filter(|listed| names::same(&listed.detachment, name))
                .map(|listed| enhancement(listed, readings))
                .collect(),
            stratagems: (file.stratagems.iter())
                .filter(|listed| names::same(&listed.detachment, name))
                .map(|listed| stratagem(listed, readings))
                .collect(),
        }
    };
    all.unique_by(|name| names::fold(name))
        .map(detachment)
        .collect()
}

/// Each detachment that costs something else in some army, with that army and its points there.
pub(super) fn special_prices(file: &ArmyFile) -> Vec<(String, String, u32)> {
    let mut all = Vec::new();
    for head in &file.detachments {
        for own in &head.detachment_points_overrides {
            let points = leading_number(&own.detachment_points);
            all.extend(
                points.map(|points| (head.name.to_string(), own.faction.to_string(), points)),
            );
        }
    }
    all
}

fn enhancement(listed: &Enhancement, readings: &Readings) -> Rule {
    Rule {
        points: leading_number(&listed.cost).unwrap_or(0),
        ..readings.rule(&listed.name, &listed.description, Source::Enhancement)
    }
}

fn stratagem(listed: &Stratagem, readings: &Readings) -> Rule {
    let parts = [
        ("WHEN", &listed.when),
        ("TARGET", &listed.target),
        ("EFFECT", &listed.effect),
        ("RESTRICTIONS", &listed.restrictions),
    ];
    let given = parts.iter().filter(|(_, text)| !text.is_empty());
    let text = given
        .map(|(heading, text)| format!("{heading}: {}", &***text))
        .join("\n");
    Rule {
        cost: Some(leading_number(&listed.cost).unwrap_or(0)),
        ..readings.rule(&listed.name, &text, Source::Stratagem)
    }
}
