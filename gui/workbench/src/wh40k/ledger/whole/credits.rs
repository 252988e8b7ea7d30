//! Credits whole units with what they do for others, and for the mission.

use super::WholeUnit;
use super::leaders::Pairing;
use super::mission::mission_words;
use super::support::MeasuredBuff;
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::settings::scenario::LedgerScenario;
use crate::wh40k::ledger::values::UnitValue;
use wargauge_kernel::army_rules::{Dial, Dials, Lines};

/// For so many rounds a bodyguard takes the wounds that its leader would.
const SHELTERED_ROUNDS: u8 = 2;
/// An aura or a mark is within reach of so many friends.
const FRIENDS_IN_REACH: f64 = 2.0;

pub(crate) struct Credits<'a> {
    pub(crate) army: &'a LedgerArmy,
    pub(crate) whole: &'a [WholeUnit],
    pub(crate) scenario: &'a LedgerScenario,
    pub(crate) dials: Dials,
    /// How often a friend in reach is within an aura.
    pub(crate) coverage: f64,
}

impl Credits<'_> {
    pub(crate) fn add_to(&self, units: &mut [UnitValue]) {
        let is_on = |dial: Dial| self.dials.get(dial) > 0.0;
        if is_on(Dial::Abilities) {
            self.add_buffs(units);
        }
        if is_on(Dial::Leaders) {
            self.add_leading(units);
        }
        if is_on(Dial::Transports) {
            self.add_rides(units);
        }
        if is_on(Dial::Mission) {
            self.add_mission(units);
            self.set_apart(units);
        }
    }

    fn add(&self, unit: &mut UnitValue, name: &str, dial: Dial, lines: Lines) {
        unit.add(name, lines * self.dials.get(dial));
    }

    fn value_of(&self, lines: &Lines) -> f64 {
        lines.value(&self.scenario.weights)
    }

    fn add_buffs(&self, units: &mut [UnitValue]) {
        for (unit, whole) in units.iter_mut().zip(self.whole) {
            for buff in &whole.buffs {
                let all: f64 = buff.gains.iter().map(|gain| self.value_of(gain)).sum();
                let each = all / buff.gains.len().max(1) as f64;
                let gain = support(each * self.receivers(buff));
                self.add(unit, &buff.name, Dial::Abilities, gain);
            }
        }
    }

    /// How many friends have a buff from one giver. No friend has the same buff twice.
    fn receivers(&self, buff: &MeasuredBuff) -> f64 {
        let gives_it = |whole: &&WholeUnit| whole.buffs.iter().any(|own| own.name == buff.name);
        let givers = if self.army.is_a_list {
            self.whole.iter().filter(gives_it).count()
        } else {
            1
        };
        let friends = buff.friends as f64 / givers as f64;
        if buff.is_for_one {
            friends.min(1.0)
        } else {
            friends.min(FRIENDS_IN_REACH) * self.coverage
        }
    }

    fn add_leading(&self, units: &mut [UnitValue]) {
        let best: Vec<Option<&Pairing>> = self
            .whole
            .iter()
            .map(|whole| self.best_pairing(whole))
            .collect();
        let is_attached = |leader: usize| self.army.members[leader].leads.is_some();
        let wanted: Vec<usize> = (best.iter().enumerate())
            .filter_map(|(leader, pairing)| pairing.filter(|_| !is_attached(leader)))
            .map(|pairing| pairing.bodyguard.index)
            .collect();
        let shelter = self.scenario.battlefield.sheltered(SHELTERED_ROUNDS);
        for (leader, unit) in units.iter_mut().enumerate() {
            let Some(pairing) = best[leader] else {
                continue;
            };
            let share = if is_attached(leader) {
                1.0
            } else {
                self.share_of(pairing.bodyguard.index, &wanted)
            };
            unit.bodyguard = Some(pairing.bodyguard);
            unit.also_counted.extend_from_slice(&pairing.abilities);
            let kill = Lines::default().with_kill(unit.lines.ranged, unit.lines.melee);
            let sheltered = kill * (shelter * share);
            self.add(unit, "Its bodyguard's shelter", Dial::Leaders, sheltered);
            let gain = support(self.value_of(&pairing.gain) * share);
            self.add(unit, "What the pair gains", Dial::Leaders, gain);
        }
    }

    fn best_pairing<'w>(&self, leader: &'w WholeUnit) -> Option<&'w Pairing> {
        let gain = |pairing: &Pairing| self.value_of(&pairing.gain);
        (leader.pairings.iter()).max_by(|one, other| gain(one).total_cmp(&gain(other)))
    }

    fn add_rides(&self, units: &mut [UnitValue]) {
        let rides = self.whole.iter().map(|whole| whole.ride.as_ref());
        let wanted: Vec<usize> = rides
            .clone()
            .flatten()
            .map(|ride| ride.cargo.index)
            .collect();
        for (unit, ride) in units.iter_mut().zip(rides) {
            let Some(ride) = ride else { continue };
            unit.cargo = Some(ride.cargo);
            unit.also_counted.push("Transport".to_owned());
            let share = self.share_of(ride.cargo.index, &wanted);
            let gain = support(ride.kill * self.scenario.weights.kill * share);
            self.add(unit, "What its cargo gains", Dial::Transports, gain);
        }
    }

    /// In a list, those that want more copies of a datasheet than there are must share them.
    fn share_of(&self, companion: usize, wanted: &[usize]) -> f64 {
        if !self.army.is_a_list {
            return 1.0;
        }
        let members = &self.army.members;
        let is_alike = |&index: &usize| members[index].card.name == members[companion].card.name;
        let copies = (0..members.len()).filter(is_alike).count();
        let claims = wanted.iter().copied().filter(is_alike).count();
        (copies as f64 / claims.max(1) as f64).min(1.0)
    }

    fn add_mission(&self, units: &mut [UnitValue]) {
        for (unit, whole) in units.iter_mut().zip(self.whole) {
            for (part, reasons) in &whole.mission {
                let change = self
                    .scenario
                    .mission
                    .change(*part, unit.points, &unit.lines);
                self.add(unit, mission_words(*part).title, Dial::Mission, change);
                unit.also_counted.extend_from_slice(reasons);
                unit.from_mission += self.value_of(&change) * self.dials.get(Dial::Mission);
            }
        }
    }

    /// If that would leave nothing to rank, all are ranked.
    fn set_apart(&self, units: &mut [UnitValue]) {
        let members = &self.army.members;
        if members.iter().any(|member| member.apart.is_none()) {
            for (unit, member) in units.iter_mut().zip(members) {
                unit.apart = member.apart;
            }
        }
    }
}

/// A gain as Support. It is never negative, since a player need not use a rule that does harm.
fn support(value: f64) -> Lines {
    Lines::default().with_support(value.max(0.0))
}
