//! The dials, in players' words.

use wargauge_kernel::army_rules::Dial;

/// A dial's name.
pub fn dial_title(dial: Dial) -> &'static str {
    match dial {
        Dial::Marks => "Marks",
        Dial::Rounds => "Rounds",
        Dial::States => "States",
        Dial::Aura => "Aura",
        Dial::Enabler => "Enabler",
        Dial::Orders => "Orders",
        Dial::Spawn => "Spawn",
        Dial::Move => "Move",
        // The kernel may add dials.
        _ => "Other",
    }
}

/// What a dial brings in.
pub fn dial_help(dial: Dial) -> &'static str {
    match dial {
        Dial::Marks => {
            "The share of a unit's Kill aimed at the marked target. Space Marines and their chapters, Thousand Sons."
        }
        Dial::Rounds => {
            "Choices made each round, at their odds. World Eaters, Adeptus Mechanicus, Leagues of Votann, Death Guard."
        }
        Dial::States => {
            "States that hold part of the time. Orks, Drukhari, Death Guard, Leagues of Votann."
        }
        Dial::Aura => "Auras from a keyword, at their coverage. Adeptus Mechanicus, Space Wolves.",
        Dial::Enabler => {
            "Support for units that switch a rule on. Orks, Thousand Sons, World Eaters."
        }
        Dial::Orders => "Orders, credited to the officers. Astra Militarum.",
        Dial::Spawn => "Units bought back by Resurgence points. Genestealer Cults.",
        Dial::Move => "Charging after an advance. Emperor's Children, Orks.",
        _ => "Other army rules.",
    }
}
