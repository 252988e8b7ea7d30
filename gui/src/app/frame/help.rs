//! Help on the screen in view, and on what all screens share.

use crate::command::{SHORTCUTS, with_own_keys};
use crate::titles;
use crate::widgets::{hint, section};
use eframe::egui::{Grid, Ui};
use wargauge_workbench::scenario::Kind;

const EVERYWHERE: [&str; 6] = [
    "Ctrl+K finds any unit, spell, example or command.",
    "Export copies the picture, a summary for a chat, or the whole scenario as one line.",
    "Results follow every edit. Hover over a field for what it means, and over a plot for its values.",
    "62.4% ± 0.3 is an estimate that is this close 19 times in 20. The small print under a result says whether it is exact or sampled.",
    "Drag a plot to pan, Ctrl+scroll to zoom and double-click to reset. Click a heading to sort a table.",
    "A dot in the side bar marks unsaved work. It comes back by itself after a crash.",
];

const BATTLE: [&str; 4] = [
    "Fight a battle has two armies deploy, move and fight. Give each a ready army, or pick a nation and add its units.",
    "Drag squads and commanders on the map. Click one's name in the list for its orders, items and stats.",
    "Watch it plays one battle, and shows the rolls of any moment or unit.",
    "How many do I need? solves for the size of a squad. Choose the enemy's to see how many your army or your thug can beat.",
];

fn steps(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Morale => &[
            "Tick the spells, choose a commander or a squad, and set the morale.",
            "Compare draws a curve for each spell set, morale, size or game. Pin keeps one while you edit.",
            "Sources differ on how morale works. Assumptions shows how far, and Advanced picks among them.",
            "For damage spells, mages or a real army, press \"Any spell, real mages or a whole army\".",
        ],
        Kind::Dominions => &[
            "Under Enemy, build the army to cast at. Download your game's data for every unit, spell and nation.",
            "Under Casting, Add a mage ranks all that he can cast. Cast beside a spell puts it on the chart.",
            "How many mages? finds the number that breaks the army, and What do I need? is for the defender.",
            "In a battle, Best spell and Best script rank by the chance to win. Apply takes a row's advice, and Compare plots it.",
        ],
        Kind::Attack => &[
            "Pick an attacker and a target from your list or a catalogue, and their rules are counted. Add… gives a leader, a friend nearby or a detachment.",
            "Tick a switch for a blessing, a stratagem or a once-a-battle rule. Hover over a rule for its wording and how it was read, and use … to turn it off or correct it.",
            "What helps ranks the unit's own options, and finds the cheapest stratagems for a chance to kill.",
            "The matrix sets several attackers against several targets.",
        ],
        Kind::Army => &[
            "Paste a list with Ctrl+V, or add units. Download the data once, for every datasheet and stratagem.",
            "Choose a detachment above the list, and the Warlord and enhancements on their datasheets.",
            "Against the enemy shows your best answer to each enemy unit. Add one there, or paste their whole list. Click a cell to open that attack.",
            "Rank its units finds your weakest unit, and what your army rule is worth.",
        ],
        Kind::Turn => &[
            "Take both lists from the Armies screen, or add units one by one.",
            "Open a unit to set its losses, what it can reach, or that it must die.",
            "After each attack, press Rolled beside its step and enter the wounds. The rest is planned again.",
            "Enough to kill finds the cheapest units that destroy one target.",
        ],
        Kind::Ledger => &[
            "Choose an army, or your own list from the Armies screen.",
            "A unit's value adds what it kills (Kill), what it takes to kill (Soak), objectives (Score), returns (Spawn) and help to others (Support).",
            "Each dial brings in one thing, such as abilities, leaders or the army rule. With all at 0 you see bare datasheets.",
            "Why, beside a unit, explains its value. The ledger is a model, and agrees only in part with what tournament players take.",
        ],
        Kind::Blessings => &[
            "Set the dice and re-rolls, and put the blessings in the order that you want them.",
            "Type a roll to see what to keep and what to buy.",
        ],
        Kind::Battle => &[
            "Give each army its regiments or a random size, and choose the terrain and who attacks.",
            "How many do I need? finds the size that wins with the chance that you set.",
        ],
        Kind::Dice => &[
            "Type dice such as 2d6 + 1, 4d6kh3 or 2d6 >= 9. Add more to compare them.",
            "drn is Dominions' two open-ended dice, and 2d6! explodes on a 6.",
        ],
    }
}

pub(crate) fn show(ui: &mut Ui, kind: Kind) {
    let mut parts = vec![(titles::name(kind), steps(kind))];
    if titles::screen_of(kind) == Kind::Morale {
        parts.push(("A battle", &BATTLE));
    }
    parts.push(("Every screen", &EVERYWHERE));
    for (title, lines) in parts {
        section(ui, title);
        for &line in lines {
            ui.label(with_own_keys(ui.ctx(), line));
        }
    }
    section(ui, "Keys");
    let others = [
        ("Ctrl+1 to 8", "Switch screen"),
        ("Ctrl+V", "Paste an army list or a scenario"),
        ("Tab, Space, arrows", "Move, press and adjust"),
        ("PageDown, PageUp", "Scroll the results"),
        ("Ctrl+plus, Ctrl+minus", "Zoom"),
    ];
    let others = others.map(|(keys, does)| (with_own_keys(ui.ctx(), keys), does.to_owned()));
    let commands = SHORTCUTS.map(|(command, keys)| {
        let does = command.title().replace('…', "");
        (ui.ctx().format_shortcut(&keys), does)
    });
    Grid::new("keys").min_row_height(0.0).show(ui, |ui| {
        for (keys, does) in others.into_iter().chain(commands) {
            ui.weak(keys);
            ui.label(does);
            ui.end_row();
        }
    });
    section(ui, "About");
    let version = env!("CARGO_PKG_VERSION");
    hint(
        ui,
        &format!(
            "Wargauge {version}, under the MIT or Apache-2.0 licence. It is unofficial: neither Games Workshop nor Illwinter endorses it."
        ),
    );
}
