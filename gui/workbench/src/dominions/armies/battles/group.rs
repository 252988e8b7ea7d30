//! An army's squads and commanders, checked and in the kernel's terms.

use super::limits;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::{Army, SquadSpec, numbered};
use crate::dominions::commander::Commander;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::full::{Blessing, Leader, Order, Orders, Squad, Trait, Unit};
use wargauge_kernel::morale::{Game, Troops};

const MOST_UNITS: u32 = 20_000;

/// A squad or a commander.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) troops: Vec<Troop>,
    /// The troops as the kernel takes them.
    pub(crate) units: Vec<Unit>,
    /// How it leads, if it is a commander.
    pub(super) leader: Option<Leader>,
    /// The index of its commander, if it is a squad that has one.
    pub(crate) commander: Option<usize>,
    skirmish: bool,
    pub(crate) bonus: i8,
    pub(super) orders: Orders,
    /// Whether it is a mage who casts nothing. With no order he stays where he is, as he would while casting.
    pub(super) holds: bool,
    /// The index of the commander of whom it is a further copy.
    pub(super) copy_of: Option<usize>,
}

impl Group {
    fn of_troops(troops: &[Troop], orders: Orders, game: Game) -> Self {
        Self {
            name: String::new(),
            troops: troops.to_vec(),
            units: troops.iter().map(|troop| troop.unit(game)).collect(),
            leader: None,
            commander: None,
            skirmish: false,
            bonus: 0,
            orders,
            holds: false,
            copy_of: None,
        }
    }

    /// One such commander, whatever his count.
    fn of_commander(commander: &Commander, game: Game) -> Outcome<Self> {
        commander.check()?;
        let troop = Troop {
            count: 1,
            paths: commander.levels(),
            gold: commander.troop.gold_as_commander(),
            ..commander.troop.clone()
        };
        Ok(Self {
            leader: Some(troop.leader()),
            ..Self::of_troops(&[troop], commander.orders.checked()?, game)
        })
    }

    /// One of a set's mages. If he `leads` an army that has no other commander, he does so without
    /// any limit. Otherwise he has only the leadership that he states.
    pub(super) fn of_sets_mage(mage: &Commander, leads: bool, game: Game) -> Outcome<Self> {
        let mut mage = mage.clone();
        let troop = &mut mage.troop;
        troop.leadership = troop.leadership.or(Some(0));
        if leads {
            troop.leadership = Some(u16::MAX);
            troop.undead_leadership = u16::MAX;
            troop.magic_leadership = u16::MAX;
        }
        Ok(Self {
            name: mage.title(),
            ..Self::of_commander(&mage, game)?
        })
    }

    fn of_squad(squad: &SquadSpec, commanders: &[String], game: Game) -> Outcome<Self> {
        each("units", &squad.units, |troop| troop.check(Troops::MAX_SIZE))?;
        let mut group = Self::of_troops(&squad.units, squad.orders.checked()?, game);
        if let Some(name) = &squad.commander {
            let index = names::position("commander", name, commanders, String::as_str)
                .map_err(|cause| Problem::at("commander", cause))?;
            group.commander = Some(index);
        }
        group.skirmish = squad.skirmish;
        group.bonus = within("bonus", squad.bonus, -20..=20)?;
        if group.size() > Troops::MAX_SIZE {
            return Err(Problem::at(
                "units",
                format!("a squad can have {} units at most", Troops::MAX_SIZE),
            ));
        }
        Ok(group)
    }

    pub(crate) fn size(&self) -> u32 {
        self.troops.iter().map(|troop| troop.count).sum()
    }

    pub(crate) fn is_commander(&self) -> bool {
        self.leader.is_some()
    }

    /// Gives the blessing to those who are marked as blessed.
    pub(super) fn bless(&mut self, blessing: &[Blessing], game: Game) {
        for (troop, unit) in self.troops.iter().zip(&mut self.units) {
            if troop.traits.contains(&Trait::Blessed) {
                *unit = troop.unit(game).blessed_with(blessing);
            }
        }
    }

    pub(super) fn kernel_squad(&self) -> Squad<'_> {
        let mut squad = match (self.leader, self.units.first_chunk()) {
            (Some(leader), Some(unit)) => Squad::commander(unit, leader),
            _ => Squad::new(&self.units),
        };
        if let Some(commander) = self.commander {
            squad = squad.led_by(commander);
        }
        let orders = match self.orders.order() {
            Order::None if self.holds => self.orders.with_order(Order::Cast),
            _ => self.orders,
        };
        squad
            .with_skirmish(self.skirmish)
            .with_bonus(self.bonus)
            .with_orders(orders)
    }
}

/// The commanders and the squads in the order of the army's names, and then the further copies of
/// each commander who has a count.
pub(super) fn groups(army: &Army, game: Game) -> Outcome<Vec<Group>> {
    limits::check_army(army)?;
    let commanders = army.commander_names();
    let mut groups = each("commanders", &army.commanders, |commander| {
        Group::of_commander(commander, game)
    })?;
    groups.extend(each("squads", &army.squads, |squad| {
        Group::of_squad(squad, &commanders, game)
    })?);
    for (group, name) in groups.iter_mut().zip(army.names()) {
        group.name = name;
    }
    add_copies(&mut groups, 0, &army.commanders);
    if groups.iter().map(Group::size).sum::<u32>() > MOST_UNITS {
        return Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        )));
    }
    Ok(groups)
}

/// Adds the further copies of some commanders, whose groups start at `first`, and numbers repeated names.
pub(super) fn add_copies(groups: &mut Vec<Group>, first: usize, commanders: &[Commander]) {
    for (index, commander) in (first..).zip(commanders) {
        for _ in 1..commander.troop.count {
            groups.push(Group {
                copy_of: Some(index),
                ..groups[index].clone()
            });
        }
    }
    let names = numbered(groups.iter().map(|group| group.name.as_str()));
    for (group, name) in groups.iter_mut().zip(names) {
        group.name = name;
    }
}
