//! What a battle leaves out or assumes, in sentences for the player.

use super::checked::CheckedBattle;
use super::field::CheckedField;
use super::group::Group;
use crate::base::{Outcome, names};
use crate::dominions::armies::spec::blessings;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::dominions::orders::OrdersSpec;
use crate::dominions::troop::WeaponSpec;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Blessing, Formation, Order, Orders, Target, Trait};

/// The keys that only mean something while the enemy stands, and an army that is missing.
pub(super) fn of_keys(scenario: &DominionsScenario, set: &SourceSet) -> Vec<String> {
    let armies = scenario.caster.iter().chain([&scenario.army]);
    let commanders = || {
        armies
            .clone()
            .flat_map(|army| &army.commanders)
            .chain(&set.mages)
    };
    let keys = [
        ("casualties", scenario.casualties > 0.0),
        ("wounds", scenario.wounds > 0.0),
        ("caster_deaths", scenario.caster_deaths > 0.0),
        ("on_target", scenario.on_target.is_some()),
        ("overlay_classic", scenario.overlay_classic),
        (
            "a mage's distance",
            commanders().any(|mage| mage.distance != Commander::USUAL_DISTANCE),
        ),
    ];
    let given = keys.into_iter().filter(|&(_, is_given)| is_given);
    let given = given.map(|(key, _)| key).collect_vec();
    let mut warnings = Vec::new();
    if !given.is_empty() {
        warnings.push(format!(
            "Only for an enemy that stands, and not used in a fight: {}.",
            names::listed(&given)
        ));
    }
    if scenario.caster.is_none() {
        warnings.push(
            "Your army (caster) is not given, so it is taken to be like the enemy's.".to_owned(),
        );
    }
    warnings
}

/// What is not simulated of each kind of unit, with its weapons and items.
pub(super) fn of_units(army: &CheckedBattle) -> Vec<String> {
    let kinds = army.groups.iter().flat_map(|group| {
        group
            .troops
            .iter()
            .map(move |troop| match troop.name.trim() {
                "" => (group.name.as_str(), troop),
                name => (name, troop),
            })
    });
    let sentences = kinds.filter_map(|(name, troop)| of_unit(name, &troop.all_left_out()));
    sentences.collect()
}

/// The troops that have a name and nothing to fight with, since the player may take them for the game's units of that name.
pub(super) fn of_bare_names(army: &CheckedBattle) -> Vec<String> {
    let squads = army.groups.iter().filter(|group| !group.is_commander());
    let bare = squads.flat_map(|squad| &squad.troops).filter(|troop| {
        let is_armed = !troop.weapons.is_empty() || troop.is_given("weapons");
        troop.id.is_none() && !is_armed && !troop.name.trim().is_empty()
    });
    bare.map(|troop| {
        format!(
            "{} has no id and no weapon, so it is not the game's unit of that name, and fights with a fist.",
            troop.name.trim()
        )
    })
    .collect()
}

pub(super) fn of_unit(name: &str, left_out: &[String]) -> Option<String> {
    (!left_out.is_empty())
        .then(|| format!("{name} is simulated without {}.", names::listed(left_out)))
}

/// Whether an army's blessing reaches anybody, and what is not simulated of it.
pub(super) fn of_blessing(owner: &str, army: &CheckedBattle, is_cast: bool) -> Vec<String> {
    let mut troops = army.groups.iter().flat_map(|group| &group.troops);
    let reaches_anybody = troops.any(|troop| {
        troop.traits.contains(&Trait::Blessed) || is_cast && troop.traits.contains(&Trait::Sacred)
    });
    let mut warnings = Vec::new();
    if !reaches_anybody {
        if !army.blessing.is_empty() {
            warnings.push(format!(
                "{owner} blessing reaches nobody: it needs units that are marked as blessed, or sacred ones and a priest who blesses them in a fight."
            ));
        }
        return warnings;
    }
    let effects = army
        .blessing
        .iter()
        .copied()
        .unique_by(|effect| effect.key());
    let left_out = effects
        .filter(|effect| !effect.is_simulated())
        .map(left_out_of)
        .collect_vec();
    if !left_out.is_empty() {
        warnings.push(format!(
            "{owner} blessing is simulated without {}.",
            names::listed(&left_out)
        ));
    }
    warnings
}

fn left_out_of(effect: Blessing) -> String {
    let name = blessings::name(effect);
    if effect == Blessing::Undying {
        format!("{name}'s deaths after the battle")
    } else if effect == Blessing::ChargedBodies {
        format!("the shock of {name}")
    } else {
        name.to_owned()
    }
}

/// The formations and orders that cannot be carried out.
pub(super) fn of_orders(field: &CheckedField) -> Outcome<Vec<String>> {
    field.with_kernel(|kernel| {
        let mut warnings = Vec::new();
        let own_groups = field.sides[0].groups.len();
        for (index, group) in field.groups().enumerate() {
            let owner = if index < own_groups { "Your" } else { "Enemy" };
            let casts = field
                .magic
                .casting()
                .any(|mage| mage.groups.contains(&index));
            let real = kernel.orders_of(index).filter(|_| group.copy_of.is_none());
            let faults = real.map(|real| faults_of_orders(group, real, casts));
            let faults = faults.into_iter().flatten();
            warnings.extend(faults.map(|fault| format!("{owner} {} {fault}.", group.name)));
        }
        Ok(warnings)
    })
}

/// What is wrong with a group's orders, to follow its name. `real` is what the kernel makes of them.
fn faults_of_orders(group: &Group, real: Orders, casts: bool) -> Vec<&'static str> {
    let given = group.orders;
    let deeds = |orders: Orders| (orders.order(), orders.hold(), orders.target());
    let is_in_line = !matches!(given.formation(), Formation::Box | Formation::Skirmish);
    let has_lost_line = is_in_line && real.formation() != given.formation();
    let is_wild = group.units.iter().any(|unit| unit.is(Trait::Undisciplined))
        && real.formation() == Formation::Skirmish
        && deeds(real) == (Order::None, 0, Target::Closest);
    if is_wild {
        let is_overruled = has_lost_line || deeds(given) != deeds(real);
        return Vec::from_iter(
            is_overruled.then_some("is undisciplined, so it skirmishes and takes no orders"),
        );
    }
    let mut weapons = group.troops.iter().flat_map(|troop| {
        let of_mount = troop.mount.iter().flat_map(|mount| &mount.weapons);
        troop.weapons.iter().chain(of_mount)
    });
    let order = given.order();
    let faults = [
        (
            has_lost_line,
            "cannot form a line, since its commander has less than 100 leadership",
        ),
        (
            !OrdersSpec::is_offered(order, group.is_commander()),
            if group.is_commander() {
                "has an order that the game gives only to squads"
            } else {
                "has an order that the game gives only to commanders"
            },
        ),
        (
            matches!(order, Order::Fire | Order::KeepDistance)
                && !weapons.any(WeaponSpec::is_missile),
            "is told to fire, but has no missile weapon",
        ),
        (
            order == Order::Guard && !group.is_commander() && group.commander.is_none(),
            "is told to guard its commander, but has none",
        ),
        (
            matches!(order, Order::Cast | Order::AdvanceAndCast) && group.is_commander() && !casts,
            "is told to cast, but has no spell",
        ),
    ];
    let found = faults.into_iter().filter(|&(is_so, _)| is_so);
    found.map(|(_, fault)| fault).collect()
}
