//! Rosterizer's JSON. It is written out as a text list, whose names are then fitted like any other's.

use crate::base::{Outcome, Problem};
use serde::Deserialize;

/// The roster, a unit, a model or anything else that is chosen.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Asset {
    /// Its class and its name in the rules, as in `Unit§Boyz`.
    item: String,
    /// What the player calls it.
    name: Option<String>,
    quantity: Option<u32>,
    stats: Stats,
    tally: Tally,
    assets: Assets,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Stats {
    points: Option<Stat>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stat {
    value: Option<f64>,
}

/// The sums of an asset and all that is under it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Tally {
    points: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Assets {
    included: Vec<Asset>,
    traits: Vec<Asset>,
}

#[derive(Deserialize)]
struct Export {
    snapshot: Option<Asset>,
}

/// Whether a text is such a file, going by the mark in its names.
pub(crate) fn is_rosterizer(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"Roster§", "\"Roster\\u00a7"]
            .iter()
            .any(|mark| text.contains(mark))
}

pub(super) fn as_text(json: &str) -> Outcome<String> {
    let invalid = |error| Problem::new(format!("not a valid Rosterizer file: {error}"));
    let export: Export = serde_json::from_str(json).map_err(invalid)?;
    let roster = match export.snapshot {
        Some(roster) => roster,
        None => serde_json::from_str(json).map_err(invalid)?,
    };
    let (units, settings): (Vec<&Asset>, Vec<&Asset>) =
        roster.parts().partition(|own| own.is_unit());
    let title = roster.name.as_deref().unwrap_or("Army");
    let mut lines = vec![format!("Army name: {}", on_one_line(title))];
    lines.extend(
        roster
            .points()
            .map(|points| format!("Total points: {points}")),
    );
    for setting in settings {
        lines.push(format!("{}: {}", setting.class(), setting.designation()));
    }
    lines.push("\nOTHER DATASHEETS".to_owned());
    for unit in units {
        let price = unit.points().map(|points| format!(" ({points} points)"));
        let count = unit.quantity.filter(|&count| count > 1);
        let count = count.map(|count| format!("{count}x ")).unwrap_or_default();
        lines.push(format!(
            "\n{count}{}{}",
            unit.designation(),
            price.unwrap_or_default()
        ));
        unit.write_parts(1, &mut lines);
    }
    Ok(lines.join("\n"))
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Asset {
    fn class(&self) -> String {
        on_one_line(self.item.split_once('§').unwrap_or_default().0)
    }

    fn designation(&self) -> String {
        on_one_line(self.item.rsplit('§').next().unwrap_or_default())
    }

    fn parts(&self) -> impl Iterator<Item = &Self> {
        self.assets.included.iter().chain(&self.assets.traits)
    }

    fn points(&self) -> Option<f64> {
        let own = self.stats.points.as_ref().and_then(|stat| stat.value);
        self.tally.points.or(own).map(f64::round)
    }

    fn is_unit(&self) -> bool {
        self.class() == "Unit"
            || self
                .parts()
                .any(|part| part.class() == "Model" || part.is_wargear())
    }

    fn is_wargear(&self) -> bool {
        let class = self.class();
        class.contains("Weapon") || class.contains("Wargear")
    }

    /// Its abilities and keywords only repeat the datasheet.
    fn write_parts(&self, depth: usize, lines: &mut Vec<String>) {
        for part in self.parts() {
            let name = part.designation();
            let line = match part.class().as_str() {
                "Enhancement" => format!("Enhancement: {name}"),
                "Attachment" => {
                    let bodyguard = name.rsplit("->").next().unwrap_or_default();
                    format!("Leading: {}", crate::base::names::untagged(bodyguard))
                }
                _ if name == "Warlord" => name,
                class if class == "Model" || part.is_wargear() => {
                    format!("{}x {name}", part.quantity.unwrap_or(1))
                }
                _ => continue,
            };
            lines.push(format!("{}• {line}", "  ".repeat(depth)));
            if part.class() == "Model" {
                part.write_parts(depth + 1, lines);
            }
        }
    }
}
