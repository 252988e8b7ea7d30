//! One seeded battle of an army that stands on a field, with the events of its last round.

use super::narrator::Narrator;
use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::memory::OwnedMemory;
use crate::dominions::armies::fight::roster;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::log::{Log, Played, Told};
use crate::question::Work;
use crate::report::{self, Roster};
use serde_json::Value;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::field::{Event, Field, Play, Status};

/// Plays to the scenario's round or to the end. With a `focus`, only that group's events are kept.
pub(in crate::dominions::armies) fn play(
    scenario: &DominionsScenario,
    field: &CheckedField,
    focus: Option<usize>,
    work: &Work,
) -> Outcome<Played> {
    let roster = roster::of(scenario, field);
    let mut narrator = Narrator::new(field, &roster);
    let mut generator = Generator::new(scenario.seed());
    let mut played = Played::default();
    field.with_kernel(|kernel| {
        let mut memory = OwnedMemory::new(kernel);
        let mut play = Play::new(kernel, memory.lend())?;
        while !play.is_over() && play.round() <= scenario.round {
            work.go_on()?;
            let round = play.round() as usize;
            let mut teller = Teller {
                field,
                roster: &roster,
                hit_points: (play.figures())
                    .map(|unit| [unit.hit_points().0, unit.mount().unwrap_or_default().0])
                    .collect(),
            };
            played.log = Log::new();
            play.advance(Field::TICKS_PER_ROUND, &mut generator, |event| {
                if let Some(line) = narrator.line(round, event) {
                    let told = teller.tell(event, narrator.parties(event).0, line.text);
                    if focus.is_none_or(|focus| focus == told.squad) {
                        played.log.record(told);
                    }
                }
                narrator.follow(event);
            });
            let count = |status: Status| {
                let enemies = play.figures().filter(|unit| unit.army() == 1);
                enemies.filter(|unit| unit.status() == status).count() as u32
            };
            played.routed.push(count(Status::Fled));
            played.dead = count(Status::Dead);
        }
        let [own, enemy] = field.sides.each_ref().map(|side| side.size() as usize);
        played.members = memory.lend().members[own..own + enemy].to_vec();
        Ok(())
    })?;
    Ok(played)
}

/// Gives a field's events the keys of a battle with no field.
struct Teller<'a> {
    field: &'a CheckedField,
    roster: &'a Roster,
    /// Those of each unit and of its mount.
    hit_points: Vec<[u16; 2]>,
}

impl Teller<'_> {
    fn tell(&mut self, event: Event, subject: usize, text: String) -> Told {
        let units = &self.roster.units;
        let group = units[subject].squad;
        let mut keys = report::to_json(&event);
        keys["unit"] = (subject - units.partition_point(|unit| unit.squad < group)).into();
        if let Event::Morale { event, .. } = event {
            keys = report::to_json(&event);
        } else if let Event::Hurt { who, left, .. } | Event::Healed { who, left } = event {
            self.hit_points[subject][usize::from(who.is_mount)] = left;
        } else if let Event::Damage {
            on,
            harm,
            is_poison,
            damage,
            ..
        } = event
        {
            let lost = damage * u32::from(harm.takes_hit_points() && !is_poison);
            let before = u32::from(self.hit_points[subject][usize::from(on.is_mount)]);
            keys["hit_points"] = Value::from(before.saturating_sub(lost));
        }
        // The enemy's groups are numbered first.
        let [own, enemy] = self.field.sides.each_ref().map(|side| side.groups.len());
        Told {
            keys,
            squad: group.checked_sub(own).unwrap_or(enemy + group),
            text,
        }
    }
}
