//! The events of a battle on a field, in words.

use super::summons::Arrival;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::log::Names;
use crate::report::{Cell, Roster, Side, Table};
use serde::Serialize;
use wargauge_kernel::morale;
use wargauge_kernel::morale::full::field::{Event, Roll, Square, Who};
use wargauge_kernel::morale::full::{Harm, Ward};

/// An event and its words.
#[derive(Serialize)]
pub(super) struct Line {
    round: usize,
    /// The army of the unit that the words start with.
    side: Side,
    pub(super) text: String,
    #[serde(flatten)]
    event: Event,
}

/// A row for each line, but for the hit points that a damage roll leaves, which join its row.
pub(super) fn table(title: &str, lines: &[Line]) -> Table {
    let is_its_wound = |line: &Line, next: &Line| matches!((line.event, next.event), (Event::Damage { on, damage: 1.., is_poison: false, .. }, Event::Hurt { who, .. }) if on == who);
    let rows = lines.chunk_by(is_its_wound).map(|chunk| {
        let mut text = chunk[0].text.clone();
        if let Some(Event::Hurt { left, .. }) = chunk.get(1).map(|line| line.event) {
            text += &format!(", and has {left} HP left");
        }
        vec![
            Cell::Count(chunk[0].round as i64),
            Cell::text(chunk[0].side.title()),
            Cell::Text(text),
        ]
    });
    Table::new(title, ["Round", "Army", "What happened"], rows)
}

/// It must [follow](Self::follow) every event of a battle, to know who is who.
pub(super) struct Narrator<'a> {
    field: &'a CheckedField,
    roster: Roster,
    /// The number of each squad's first unit.
    first_units: Vec<usize>,
    /// For each unit, the index of its mount among the armoury's shapes.
    mounts: Vec<Option<u16>>,
    /// For each unit, whether it has died. What then goes by its number is its mount.
    has_died: Vec<bool>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(field: &'a CheckedField, roster: &Roster) -> Self {
        let mut first_units = Vec::new();
        let mut mounts = Vec::new();
        for group in field.groups() {
            first_units.push(mounts.len());
            for unit in &group.units {
                mounts.extend(std::iter::repeat_n(unit.mount(), unit.count() as usize));
            }
        }
        let of_summons = first_units.len()..roster.squads.len();
        first_units.extend(
            of_summons.filter_map(|squad| roster.units.iter().position(|unit| unit.squad == squad)),
        );
        mounts.resize(roster.units.len(), None);
        Self {
            field,
            roster: roster.clone(),
            first_units,
            has_died: vec![false; mounts.len()],
            mounts,
        }
    }

    /// Gives a place to a summons, before the event that tells of it.
    pub(super) fn admit(&mut self, arrival: &Arrival) {
        arrival.enter(&mut self.roster);
        self.has_died[arrival.unit] = false;
    }

    pub(super) fn follow(&mut self, event: Event) {
        if let Event::Death { who, .. } = event {
            self.has_died[usize::from(who.unit)] |= !who.is_mount;
        }
    }

    /// Whether a unit acts or suffers in an event, alone or with its whole squad.
    pub(super) fn involves(&self, event: Event, unit: usize) -> bool {
        if let Event::Morale { squad, event } = event
            && member_of(event).is_none()
        {
            let soldier = self.roster.units.get(unit);
            return soldier.is_some_and(|soldier| soldier.squad == squad && !self.has_died[unit]);
        }
        let (subject, other) = self.parties(event);
        subject == unit || other.map(usize::from) == Some(unit)
    }

    /// The unit that an event's words start with, or its squad's first, and any other in it.
    pub(super) fn parties(&self, event: Event) -> (usize, Option<u16>) {
        let (subject, other) = match event {
            Event::Roll { who, other, .. } | Event::Death { who, by: other } => (who.unit, other),
            Event::Swing { by, on, .. } => (by.unit, Some(on.unit)),
            Event::Damage { by, on, .. } => (on.unit, by),
            Event::Summoned { unit, by } => (by, Some(unit)),
            Event::Shot { by: who, .. }
            | Event::Warded { on: who, .. }
            | Event::Hurt { who, .. }
            | Event::Inflicted { on: who, .. }
            | Event::Granted { on: who, .. }
            | Event::Healed { who, .. }
            | Event::PassedOut { who }
            | Event::Changed { who, .. } => (who.unit, None),
            Event::Trample { unit, .. }
            | Event::Cast { unit, .. }
            | Event::Interrupted { unit }
            | Event::Left { unit } => (unit, None),
            Event::Morale { squad, event } => {
                return (
                    self.first_units[squad] + member_of(event).unwrap_or(0),
                    None,
                );
            }
        };
        (subject.into(), other)
    }

    /// An event in words, unless it is only bookkeeping or another event tells of it.
    pub(super) fn line(&self, round: usize, event: Event) -> Option<Line> {
        let (subject, _) = self.parties(event);
        let side = self.roster.squads[self.roster.units[subject].squad].side;
        Some(Line {
            round,
            side,
            text: self.words(event, subject)?,
            event,
        })
    }

    fn words(&self, event: Event, subject: usize) -> Option<String> {
        let weapon_name = |index| self.field.weapon_name(index);
        Some(match event {
            Event::Roll {
                roll,
                who,
                other,
                own,
                against,
                passed,
            } => {
                format!(
                    "{} {}: {own} against {against}",
                    self.who(who),
                    self.roll(roll, other, passed)
                )
            }
            Event::Swing {
                by,
                on,
                weapon,
                attack,
                defence,
                parry,
            } => {
                let result = match attack - defence {
                    ..=0 => "misses".to_owned(),
                    margin if margin <= parry => format!("hits the shield (parry {parry}) of"),
                    _ => "hits".to_owned(),
                };
                format!(
                    "{} {result} {} with {}: attack {attack} against defence {defence}",
                    self.who(by),
                    self.who(on),
                    weapon_name(weapon)
                )
            }
            Event::Shot { by, weapon, to, .. } => {
                format!(
                    "{} uses {}, which lands on {}",
                    self.who(by),
                    weapon_name(weapon),
                    place(to)
                )
            }
            Event::Trample { unit, square } => {
                format!("{} tramples {}", self.unit(unit), place(square))
            }
            Event::Cast {
                unit,
                step,
                from,
                to,
            } => {
                let spell = self
                    .field
                    .spell_name(self.roster.units[subject].squad, step.into());
                let landing = if from == to {
                    String::new()
                } else {
                    format!(", which lands on {}", place(to))
                };
                format!("{} casts {spell}{landing}", self.unit(unit))
            }
            Event::Interrupted { unit } => {
                format!("{} is wounded, and breaks off his spell", self.unit(unit))
            }
            Event::Damage {
                on,
                harm,
                is_poison,
                attack,
                defence,
                damage,
                ..
            } => {
                let amount = if damage == 0 {
                    "no".to_owned()
                } else {
                    damage.to_string()
                };
                let what = if is_poison { "poison" } else { harm_name(harm) };
                format!(
                    "{} takes {amount} {what}: {attack} against protection {defence}",
                    self.who(on)
                )
            }
            Event::Warded { on, ward } => {
                format!("{} is saved by {}", self.who(on), ward_name(ward))
            }
            Event::Hurt { who, lost, left } => {
                format!("{} loses {lost} HP, and has {left} left", self.who(who))
            }
            Event::Inflicted { on, condition } => {
                format!("{} is {}", self.who(on), condition.key())
            }
            Event::Granted { on, buff } => {
                let verb = if buff.is_bane() { "suffers" } else { "gains" };
                format!(
                    "{} {verb} an effect: {}",
                    self.who(on),
                    buff.key().replace('-', " ")
                )
            }
            Event::Healed { who, left } => format!("{} is healed to {left} HP", self.who(who)),
            Event::Summoned { unit, by } => {
                format!("{} is joined by {}", self.unit(by), self.unit(unit))
            }
            Event::PassedOut { who } => format!("{} passes out from fatigue", self.who(who)),
            Event::Changed { who, shape } => format!(
                "{} turns into {}",
                self.who(who),
                self.field.shape_name(shape)
            ),
            Event::Death { who, by: None } => format!("{} dies", self.who(who)),
            Event::Death {
                who,
                by: Some(killer),
            } => format!("{} is killed by {}", self.who(who), self.unit(killer)),
            Event::Left { unit } => format!("{} leaves the field", self.unit(unit)),
            Event::Morale { squad, event } => self.of_morale(squad, event, subject)?,
        })
    }

    fn roll(&self, roll: Roll, other: Option<u16>, passed: bool) -> String {
        let other = other.map_or("a spell".to_owned(), |unit| self.unit(unit));
        match (roll, passed) {
            (Roll::Awe, true) => format!("dares to attack {other} despite awe"),
            (Roll::Awe, false) => format!("is too awed to attack {other}"),
            (Roll::Repel, true) => format!("tries to repel {other}, and hits"),
            (Roll::Repel, false) => format!("tries to repel {other}, and misses"),
            (Roll::Nerve, true) => format!("presses on against {other}"),
            (Roll::Nerve, false) => format!("is repelled by {other}"),
            (Roll::Missile, true) => format!("avoids a missile from {other}"),
            (Roll::Missile, false) => format!("is struck by a missile from {other}"),
            (Roll::Trample, true) => format!("dodges {other}"),
            (Roll::Trample, false) => format!("is trampled by {other}"),
            (Roll::MagicResistance, true) => "passes a magic resistance roll".to_owned(),
            (Roll::MagicResistance, false) => "fails a magic resistance roll".to_owned(),
            (Roll::Avoidance, true) => format!("avoids a hit from {other}"),
            (Roll::Avoidance, false) => format!("fails to avoid a hit from {other}"),
            (Roll::Escape, true) => "breaks free".to_owned(),
            (Roll::Escape, false) => "fails to break free".to_owned(),
        }
    }

    fn of_morale(&self, squad: usize, event: morale::Event, subject: usize) -> Option<String> {
        use morale::Event::{Death, Strike, Upkeep, Wounded};
        if matches!(
            event,
            Death { .. } | Strike { .. } | Upkeep | Wounded { .. }
        ) {
            return None;
        }
        let banner = &self.roster.squads[squad];
        if event == morale::Event::ArmyBroken {
            return Some(format!(
                "{}: The army breaks, from its losses or because time has run out",
                banner.name
            ));
        }
        let unit = self.unit(subject as u16);
        let is_about_one = banner.is_commander || member_of(event).is_some();
        let names = Names {
            spells: &[],
            lone_unit: is_about_one.then_some(&unit),
        };
        let words = names.describe(event);
        Some(if words.starts_with(&unit) {
            words
        } else {
            format!("{}: {words}", banner.name)
        })
    }

    fn unit(&self, unit: u16) -> String {
        self.who(Who {
            unit,
            is_mount: false,
        })
    }

    fn who(&self, who: Who) -> String {
        let unit = usize::from(who.unit);
        let name = &self.roster.units[unit].name;
        match self.mounts[unit] {
            Some(mount) if who.is_mount || self.has_died[unit] => {
                format!("{name}'s {}", self.field.shape_name(mount))
            }
            None if who.is_mount => format!("{name}'s mount"),
            Some(_) | None => name.clone(),
        }
    }
}

/// The one member of its squad that a morale event is about.
fn member_of(event: morale::Event) -> Option<usize> {
    use morale::Event::*;
    match event {
        Check {
            check: morale::Check::Standard,
            ..
        }
        | Strike { .. }
        | Upkeep
        | Leaderless
        | ArmyBroken => None,
        Resistance { unit, .. }
        | Shaken { unit, .. }
        | Check { unit, .. }
        | Rout { unit }
        | Heartened { unit }
        | Wounded { unit }
        | Rage { unit, .. }
        | Death { unit }
        | Damage { unit, .. } => Some(unit as usize),
    }
}

fn place(square: Square) -> String {
    format!("column {}, row {}", square.column, square.row)
}

fn harm_name(harm: Harm) -> &'static str {
    match harm {
        Harm::Wounds => "damage",
        Harm::Fatigue => "fatigue",
        Harm::Paralysis => "paralysis",
        Harm::Drain | Harm::PartialDrain => "life drain",
        Harm::False => "false damage",
        Harm::Weakness => "weakness",
    }
}

fn ward_name(ward: Ward) -> &'static str {
    match ward {
        Ward::AirShield => "an air shield",
        Ward::MirrorImage => "a mirror image",
        Ward::Ethereal => "being ethereal",
        Ward::TwistFate => "a twist of fate",
        Ward::Luck => "luck",
    }
}
