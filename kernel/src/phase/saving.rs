//! Saves and restores a battle in progress. Snapshots must open in every later release, so a change takes a new tag.

use super::clash::Fortune;
use super::rules::MOST_TYPES;
use super::{Fight, Force, MAX_PHASES, Morale, Regiment, Rules, Side};
use crate::snapshot::Reader;
use crate::{Cause, Error, Snapshot};

const TAG: u32 = u32::from_be_bytes(*b"WgP1");
const WORDS_OF_A_FORCE: usize = 4 + 2 * MOST_TYPES;

impl Fight<'_> {
    /// How many words [`save`](Self::save) needs.
    pub const fn words_needed(&self) -> usize {
        5 + 2 * WORDS_OF_A_FORCE
    }

    /// Writes its state into some words.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer than [`words_needed`](Self::words_needed).
    pub fn save<W: AsMut<[u32]>>(&self, words: W) -> Result<Snapshot<W>, Error> {
        Snapshot::write(words, self.words_needed(), TAG, |writer| {
            let winner = self.winner.map_or(0, |side| side as u32 + 1);
            writer.put([
                self.terrain as u32,
                self.attacker as u32,
                winner,
                self.phases as u32,
            ]);
            for force in &self.forces {
                // The rules keep the product of all events to 1,000, so its millionths fit.
                let Fortune { events, millionths } = force.fortune;
                writer.put([
                    force.count as u32,
                    force.morale.0,
                    events,
                    millionths as u32,
                ]);
                for regiment in &force.regiments {
                    writer.put([regiment.unit() as u32, regiment.amount]);
                }
            }
        })
    }

    /// Takes the state of a snapshot, and keeps its own rules.
    ///
    /// # Errors
    /// If that is no state under these rules. Nothing is changed then.
    pub fn restore(&mut self, snapshot: &Snapshot<impl AsRef<[u32]>>) -> Result<(), Error> {
        let mut reader = snapshot.reader(TAG)?;
        let side = |number: u32| {
            if number == 0 {
                Side::First
            } else {
                Side::Second
            }
        };
        let terrain =
            reader.within(0..=self.rules.terrains.len().saturating_sub(1) as u32)? as usize;
        let attacker = side(reader.within(0..=1)?);
        let winner = reader.within(0..=2)?.checked_sub(1).map(side);
        let phases = reader.within(0..=MAX_PHASES as u32 - u32::from(winner.is_none()))? as usize;
        let forces = [
            read_force(&mut reader, &self.rules)?,
            read_force(&mut reader, &self.rules)?,
        ];
        *self = Self {
            rules: self.rules,
            forces,
            terrain,
            attacker,
            phases,
            winner,
        };
        Ok(())
    }
}

fn read_force(reader: &mut Reader<'_>, rules: &Rules<'_>) -> Result<Force, Error> {
    let count = reader.within(1..=MOST_TYPES as u32)? as usize;
    let morale = Morale(reader.any()?);
    let events = reader.any()?;
    let mut force = Force {
        regiments: [Regiment::default(); MOST_TYPES],
        count,
        morale,
        fortune: Fortune {
            events,
            millionths: reader.within(0..=most_millionths(events, rules))?.into(),
        },
    };
    for regiment in &mut force.regiments {
        *regiment = Regiment::new(reader.within(0..=u16::MAX.into())? as u16, reader.any()?);
    }
    force
        .check(rules)
        .map_err(|_| Cause::UnfitSnapshot.error())?;
    Ok(force)
}

/// The most that some events can have made of a side's fortune, with room for their rounding.
fn most_millionths(events: u32, rules: &Rules<'_>) -> u32 {
    let fortune = Fortune {
        events,
        ..Fortune::NEUTRAL
    };
    let befallen = rules
        .events
        .iter()
        .enumerate()
        .filter(|&(index, _)| fortune.has(index));
    let product: f64 = befallen
        .map(|(_, event)| event.factor().value().max(1.0))
        .product();
    (1_000_100.0 * product) as u32
}
