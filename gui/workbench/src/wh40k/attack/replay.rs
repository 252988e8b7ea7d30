//! One volley, die by die.

use crate::base::Outcome;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::units::{Engagement, Fired};
use serde::Serialize;
use wargauge_kernel::attack::{Event, Roll};
use wargauge_kernel::dice::Generator;

const DICE_PER_ROW: usize = 24;

#[derive(Serialize)]
struct ReplayResult {
    seed: u64,
    slain: u32,
    wounds_lost: u32,
    events: Vec<Event>,
}

pub(super) fn report(engagement: &Engagement<'_>, fired: &[Fired], seed: u64) -> Outcome<Report> {
    let weapons = engagement.weapons(fired);
    let volley = engagement.volley(&weapons);
    // This refuses a volley that is over the limits, which bounds the log too.
    volley.memory_needed()?;
    let mut events = Vec::new();
    let losses = volley.play(&mut Generator::new(seed), |event| events.push(event))?;

    let wounds = format::plural(losses.wounds as usize, "wound");
    let models = format::plural(losses.slain as usize, "model");
    Ok(Report {
        verdict: format!("In this roll the target lost {wounds} and {models}."),
        method: format!(
            "One volley rolled from seed {seed}. A star marks a critical, and brackets a die that was re-rolled."
        ),
        tables: vec![log(engagement, fired, &events)],
        json: report::to_json(&ReplayResult {
            seed,
            slain: losses.slain,
            wounds_lost: losses.wounds,
            events,
        }),
        ..Report::default()
    })
}

fn log(engagement: &Engagement<'_>, fired: &[Fired], events: &[Event]) -> Table {
    let mut table = Table::new("", ["Step", "Dice"], []);
    let mut add =
        |step: &str, dice: String| table.rows.push(vec![Cell::text(step), Cell::Text(dice)]);
    // The dice of the row being written, and the face that the next die replaces.
    let mut dice: Vec<String> = Vec::new();
    let mut replaced = String::new();
    for (index, &event) in events.iter().enumerate() {
        match event {
            Event::Attacks {
                weapon, attacks, ..
            } => {
                let title = engagement.weapon_title(fired[weapon as usize].row);
                add(&title, format::plural(attacks as usize, "attack"));
            }
            Event::Reroll {
                roll: Roll::Hit | Roll::Wound,
                face,
                ..
            } => replaced = format!("({face})"),
            Event::Reroll { roll, face, .. } => add(name(roll), format!("re-rolls a {face}")),
            Event::SetToSix { roll, face, .. } => {
                add(name(roll), format!("turns a {face} into a 6"))
            }
            Event::Die {
                roll,
                face,
                needs,
                critical,
                ..
            } => {
                let star = if critical { "*" } else { "" };
                dice.push(format!("{replaced}{face}{star}"));
                replaced.clear();
                let goes_on = events
                    .get(index + 1)
                    .is_some_and(|&next| is_same_test(next, roll, needs));
                if !goes_on || dice.len() == DICE_PER_ROW {
                    add(&test_name(roll, needs), dice.join("  "));
                    dice.clear();
                }
            }
            Event::Damage {
                damage,
                ignored,
                lost,
                mortal,
                slain,
                ..
            } => {
                let step = if mortal { "Mortal wounds" } else { "Damage" };
                add(step, damage_in_words(damage, ignored, lost, slain));
            }
        }
    }
    table
}

fn is_same_test(event: Event, test: Roll, test_needs: u8) -> bool {
    match event {
        Event::Die { roll, needs, .. } => roll == test && needs == test_needs,
        Event::Reroll { roll, .. } => roll == test && test != Roll::Save,
        Event::Attacks { .. } | Event::Damage { .. } | Event::SetToSix { .. } => false,
    }
}

fn test_name(roll: Roll, needs: u8) -> String {
    if needs > 6 {
        "No save".to_owned()
    } else {
        format!("{} on {needs}+", name(roll))
    }
}

fn damage_in_words(dealt: u32, ignored: u32, lost: u32, is_slain: bool) -> String {
    let mut parts = vec![format!("{dealt} dealt")];
    if ignored > 0 {
        parts.push(format!("{ignored} ignored"));
    }
    parts.push(format!("{} taken", format::plural(lost as usize, "wound")));
    if dealt > ignored + lost {
        parts.push(format!("{} wasted", dealt - ignored - lost));
    }
    if is_slain {
        parts.push("the model is slain".to_owned());
    }
    parts.join(", ")
}

fn name(roll: Roll) -> &'static str {
    match roll {
        Roll::Attacks => "Attacks",
        Roll::Hit => "Hit",
        Roll::Wound => "Wound",
        Roll::Save => "Save",
        Roll::Damage => "Damage",
    }
}
