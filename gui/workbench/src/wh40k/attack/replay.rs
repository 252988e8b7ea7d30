//! One volley, die by die.

use crate::base::{Outcome, Problem};
use crate::report::{Cell, Report, Table, format};
use crate::wh40k::units::{Engagement, Fired};
use itertools::Itertools;
use serde_json::json;
use wargauge_kernel::attack::{Event, Roll};
use wargauge_kernel::dice::Generator;

const DICE_PER_ROW: usize = 24;

pub(super) fn report(engagement: &Engagement<'_>, fired: &[Fired], seed: u64) -> Outcome<Report> {
    let (weapons, mut events) = (engagement.weapons(fired), Vec::new());
    let volley = engagement.volley(&weapons);
    volley.memory_needed()?;
    let losses = volley.play(&mut Generator::new(seed), |event| events.push(event))?;

    let (mut rows, mut dice): (Vec<[String; 2]>, Vec<String>) = Default::default();
    let mut rerolled = None;
    for (index, &event) in events.iter().enumerate() {
        match event {
            Event::Attacks {
                weapon, attacks, ..
            } => {
                let row = fired[weapon as usize].row;
                rows.push([
                    engagement.attacker.weapons[row].row.title(row),
                    format::plural(attacks as usize, "attack"),
                ]);
            }
            Event::Reroll {
                roll: Roll::Hit | Roll::Wound,
                face,
                ..
            } => rerolled = Some(face),
            Event::Reroll { roll, face, .. } => {
                rows.push([name(roll).to_owned(), format!("re-rolls a {face}")])
            }
            Event::Die {
                roll,
                face,
                needs,
                critical,
                ..
            } => {
                let before = rerolled
                    .take()
                    .map_or(String::new(), |face| format!("({face})"));
                dice.push(format!("{before}{face}{}", if critical { "*" } else { "" }));
                let is_same_test = |next: &Event| match *next {
                    Event::Die {
                        roll: other,
                        needs: its_need,
                        ..
                    } => (other, its_need) == (roll, needs),
                    Event::Reroll { roll: other, .. } => other == roll && roll != Roll::Save,
                    _ => false,
                };
                if dice.len() == DICE_PER_ROW || !events.get(index + 1).is_some_and(is_same_test) {
                    let test = if needs > 6 {
                        "No save".to_owned()
                    } else {
                        format!("{} on {needs}+", name(roll))
                    };
                    rows.push([test, dice.drain(..).join("  ")]);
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
                let parts = [
                    Some(format!("{damage} dealt")),
                    (ignored > 0).then(|| format!("{ignored} ignored")),
                    Some(format!("{} taken", format::plural(lost as usize, "wound"))),
                    (damage > ignored + lost)
                        .then(|| format!("{} wasted", damage - ignored - lost)),
                    slain.then(|| "the model is slain".to_owned()),
                ];
                rows.push([
                    if mortal { "Mortal wounds" } else { "Damage" }.to_owned(),
                    parts.into_iter().flatten().join(", "),
                ]);
            }
            _ => {}
        }
    }
    Ok(Report {
        verdict: format!(
            "In this roll the target lost {} and {}.",
            format::plural(losses.wounds as usize, "wound"),
            format::plural(losses.slain as usize, "model")
        ),
        method: format!(
            "One volley rolled from seed {seed}. A star marks a critical, and brackets a die that was re-rolled."
        ),
        tables: vec![Table::new(
            "",
            ["Step", "Dice"],
            rows.into_iter().map(|row| row.map(Cell::Text).into()),
        )],
        json: json!({ "seed": seed, "slain": losses.slain, "wounds_lost": losses.wounds, "events": serde_json::to_value(events).map_err(Problem::new)? }),
        ..Report::default()
    })
}

fn name(roll: Roll) -> &'static str {
    match roll {
        Roll::Attacks => "Attacks",
        Roll::Hit => "Hit",
        Roll::Wound => "Wound",
        Roll::Save => "Save",
        _ => "Damage",
    }
}
