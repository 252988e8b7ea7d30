//! Saves and restores a battle in progress. Snapshots must open in every later release, so a change takes a new tag.

use super::input::MOST_MORALE;
use super::rolls::Quick;
use super::side::Side;
use super::state::MoraleChange;
use crate::dice::Generator;
use crate::morale::full::{Company, Fate, Member, Play, Switch};
use crate::morale::{ROUNDS, Spell};
use crate::snapshot::{Reader, Writer};
use crate::{Error, Snapshot};

const TAG: u32 = u32::from_be_bytes(*b"WgD1");
const WORDS_OF_A_COMPANY: usize = 8;
const WORDS_OF_A_MEMBER: usize = 7;
const FATES: [Fate; 4] = [Fate::Standing, Fate::Berserk, Fate::Routed, Fate::Dead];

impl Play<'_> {
    /// How many words [`save`](Self::save) needs.
    pub fn words_needed(&self) -> usize {
        let battle = &self.army.battle;
        4 + WORDS_OF_A_COMPANY * battle.companies_needed()
            + WORDS_OF_A_MEMBER * battle.members_needed()
    }

    /// Writes its state into some words.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer than [`words_needed`](Self::words_needed).
    pub fn save<W: AsMut<[u32]>>(&self, words: W) -> Result<Snapshot<W>, Error> {
        Snapshot::write(words, self.words_needed(), TAG, |writer| {
            writer.put([self.round]);
            self.army.write(writer);
            match &self.casters {
                Some(casters) => casters.write(writer),
                None => writer.put([0]),
            }
        })
    }

    /// Takes the state of a snapshot.
    ///
    /// Its battle may have other sources than the one that was saved, and more squads after the same
    /// ones. Those arrive fresh, which is how **reinforcements** and new enchantments come in.
    ///
    /// # Errors
    /// If its squads are not the first of this battle's. Nothing is changed then.
    pub fn restore(&mut self, snapshot: &Snapshot<impl AsRef<[u32]>>) -> Result<(), Error> {
        let mut reader = snapshot.reader(TAG)?;
        let round = reader.within(0..=ROUNDS as u32)?;
        self.read(reader.clone(), Reading::Check)?;
        self.restart();
        self.round = round;
        self.read(reader, Reading::Keep)
    }

    fn read(&mut self, mut reader: Reader<'_>, reading: Reading) -> Result<(), Error> {
        self.army.read(&mut reader, reading)?;
        match &mut self.casters {
            Some(casters) => casters.read(&mut reader, reading),
            None => reader.within(0..=0).map(drop),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Check,
    Keep,
}

impl Side<'_> {
    /// What follows from the members' fates is left out.
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put([self.companies.len() as u32]);
        let mut members = self.members.iter();
        for company in self.companies.iter() {
            writer.put([
                company.layout.size,
                company.shared_problems,
                company.small_squad_die.into(),
                company.has_checked.into(),
                company.is_afraid.into(),
                company.is_abandoned.into(),
                company.leaderless,
                company.swept_away,
            ]);
            for member in members.by_ref().take(company.layout.size as usize) {
                writer.put([
                    FATES
                        .iter()
                        .position(|&fate| fate == member.fate)
                        .unwrap_or(0) as u32,
                    i32::from(member.morale).cast_unsigned(),
                    i32::from(member.change.malus).cast_unsigned(),
                    member.change.is_heartened.into(),
                    member.problems,
                    member.hit_points.into(),
                    member.has_checked.into(),
                ]);
            }
        }
    }

    /// To keep what is read, the side must have been restarted.
    fn read(&mut self, reader: &mut Reader<'_>, reading: Reading) -> Result<(), Error> {
        let rules = self.battle.rules;
        let saved = reader.within(0..=self.companies.len() as u32)? as usize;
        let mut members = self.members.iter_mut();
        for (company, squad) in self
            .companies
            .iter_mut()
            .zip(self.battle.squads)
            .take(saved)
        {
            let mut read = read_company(reader, company)?;
            for member in members.by_ref().take(company.layout.size as usize) {
                let mut own = read_member(reader, member)?;
                let is_routed = own.fate == Fate::Routed;
                own.counts = own.is_present() || is_routed && !rules.has(Switch::FledLeave);
                read.routed += u32::from(is_routed);
                read.dead += u32::from(own.fate == Fate::Dead);
                if own.fate == Fate::Dead || is_routed && rules.has(Switch::FledAreLosses) {
                    let kind = squad.units.get(usize::from(own.kind));
                    read.lost_weight += kind.map_or(0, |kind| kind.weight(rules));
                }
                if reading == Reading::Keep {
                    *member = own;
                }
            }
            if reading == Reading::Keep {
                *company = read;
            }
        }
        if reading == Reading::Keep {
            self.each(&mut Quick(Generator::new(0)), |turn, _| turn.recount());
        }
        Ok(())
    }
}

fn flag(reader: &mut Reader<'_>) -> Result<bool, Error> {
    Ok(reader.within(0..=1)? == 1)
}

fn read_company(reader: &mut Reader<'_>, own: &Company) -> Result<Company, Error> {
    let size = reader.within(own.layout.size..=own.layout.size)?;
    Ok(Company {
        layout: own.layout,
        shared_problems: reader.any()?,
        small_squad_die: reader.within(0..=u8::MAX.into())? as u8,
        has_checked: flag(reader)?,
        is_afraid: flag(reader)?,
        is_abandoned: flag(reader)?,
        leaderless: reader.within(0..=size)?,
        swept_away: reader.within(0..=size)?,
        ..Company::EMPTY
    })
}

fn read_member(reader: &mut Reader<'_>, own: &Member) -> Result<Member, Error> {
    Ok(Member {
        fate: FATES[reader.within(0..=3)? as usize % FATES.len()],
        morale: reader.signed((-MOST_MORALE).into()..=MOST_MORALE.into())? as i16,
        change: MoraleChange {
            malus: reader.signed(-1..=Spell::MAX_MALUS.into())? as i8,
            is_heartened: flag(reader)?,
        },
        problems: reader.any()?,
        hit_points: reader.within(0..=u16::MAX.into())? as u16,
        has_checked: flag(reader)?,
        ..*own
    })
}
