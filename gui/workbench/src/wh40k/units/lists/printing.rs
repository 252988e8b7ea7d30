//! An army as text, in the GW app's form.

use super::army::Army;
use crate::base::names;
use crate::report::format;
use crate::wh40k::units::cards::card::{Gear, UnitCard};
use itertools::Itertools;

impl Army {
    /// The list as text. Pasted back with the same catalogues it gives the same army, but for
    /// stats and effects that were edited by hand.
    pub fn to_text(&self) -> String {
        let mut lines = self.heading_lines();
        // A heading comes again where the parts of an attached unit are apart, so the order stays.
        let bodyguards: Vec<usize> = (0..self.units.len())
            .filter_map(|index| self.bodyguard_of(index))
            .unique()
            .collect();
        let mut last_heading = String::new();
        for index in 0..self.units.len() {
            let led = self.bodyguard_of(index).unwrap_or(index);
            let number = bodyguards.iter().position(|&bodyguard| bodyguard == led);
            let heading = match number {
                Some(number) => format!("Attached Unit {}", number + 1),
                None => "OTHER DATASHEETS".to_owned(),
            };
            if heading != last_heading {
                lines.push(format!("\n{heading}"));
                last_heading = heading;
            }
            let role = if led == index { "Bodyguard" } else { "Leader" };
            lines.push(format!(
                "\n{} ({} points)",
                self.units[index].unit.title("Unnamed"),
                self.price(index)
            ));
            let details = self.details(index, number.map(|_| role));
            lines.extend(details.iter().map(|detail| format!("  • {detail}")));
        }
        lines.join("\n") + "\n"
    }

    /// Its name, price, faction, edition and detachments.
    pub(crate) fn heading_lines(&self) -> Vec<String> {
        let name = if self.name.is_empty() {
            "Army"
        } else {
            &self.name
        };
        let mut lines = vec![format!(
            "{name} ({} points)",
            format::count(self.points() as i64)
        )];
        if !self.faction.is_empty() {
            lines.push(self.faction.clone());
        }
        if let Some(edition) = self.edition {
            lines.push(format!("{edition}th edition"));
        }
        lines.extend(
            self.notes
                .iter()
                .filter(|note| **note != self.faction)
                .cloned(),
        );

        let is_noted = |name: &str| {
            self.notes
                .iter()
                .any(|note| names::fold(note).contains(&names::fold(name)))
        };
        let detachments = self.detachments.iter().map(|own| &own.name);
        lines.extend(detachments.filter(|name| !is_noted(name)).cloned());
        lines
    }

    fn details(&self, index: usize, role: Option<&str>) -> Vec<String> {
        let entry = &self.units[index];
        let unit = &entry.unit;
        let mut lines = Vec::new();
        if let Some(role) = role {
            lines.push(format!("Attached as: {role}"));
        }
        if entry.warlord {
            lines.push("Warlord".to_owned());
        }
        for enhancement in &entry.enhancements {
            lines.push(match enhancement.points {
                0 => format!("Enhancement: {}", enhancement.name),
                points => format!("Enhancement: {} (+{points} pts)", enhancement.name),
            });
        }
        for keyword in &entry.chosen_keywords {
            lines.push(format!("Keyword: {keyword}"));
        }
        if unit.size() > 1 || unit.sizes.len() > 1 {
            for row in &unit.models {
                let name = if row.name.is_empty() {
                    &unit.name
                } else {
                    &row.name
                };
                lines.push(format!("{}x {name}", row.count));
            }
        }
        for gear in weapons(unit).iter().chain(&unit.wargear) {
            lines.push(format!("{}x {}", gear.count, gear.name));
        }
        lines
    }
}

/// How many of each weapon a unit has. A weapon's modes, and its ranged and melee profiles, are one.
fn weapons(unit: &UnitCard) -> Vec<Gear> {
    let carried = unit.weapons.iter().filter(|row| row.count > 0);
    let names = carried
        .map(|row| row.weapon_name())
        .unique_by(|name| names::singular(name));
    names
        .map(|name| Gear {
            name: name.to_owned(),
            count: unit.count_of(name),
        })
        .collect()
}

impl UnitCard {
    /// Each of its weapons and other wargear, with its number.
    pub(crate) fn carried(&self) -> Vec<String> {
        let weapons = self.weapons.iter().map(|row| row.weapon_name()).unique();
        let weapons = weapons.map(|name| (name, self.count_of(name)));
        let gear = (self.wargear.iter()).map(|gear| (gear.name.as_str(), gear.count));
        let named = weapons.chain(gear).filter(|(name, _)| !name.is_empty());
        let in_words = |(name, count): (&str, u32)| match count {
            1 => name.to_owned(),
            _ => format!("{count} × {name}"),
        };
        named.map(in_words).collect()
    }

    /// Its size and wargear, in a line.
    pub(crate) fn loadout_in_words(&self) -> String {
        let models = format::plural(self.size() as usize, "model");
        match self.carried().join(", ") {
            carried if carried.is_empty() => models,
            carried => format!("{models}: {carried}"),
        }
    }
}
