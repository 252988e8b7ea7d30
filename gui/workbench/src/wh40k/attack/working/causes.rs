//! Finds what has changed each of a weapon's figures, by working them out again without it.

use super::cells::{self, Cells, FIGURES};
use crate::report::format;
use crate::wh40k::attack::standing::{self, Standing};
use crate::wh40k::units::{EffectSpec, Engagement, Fired, Role, condition_title};
use itertools::Itertools;
use wargauge_kernel::attack::{Effect, Volley, Weapon};

/// For each of the [`FIGURES`], the names of what has changed it.
pub(super) type Causes = [Vec<String>; FIGURES.len()];

/// The causes for each of the rows that attack. `effects` are the scenario's own.
pub(super) fn of(
    engagement: &Engagement<'_>,
    fired: &[Fired],
    effects: &[EffectSpec],
) -> Vec<Causes> {
    let mut all = vec![Causes::default(); fired.len()];
    of_rules(engagement, fired, &mut all);
    let weapons = engagement.weapons(fired);
    let volley = engagement.volley(&weapons);
    for ((row, weapon), causes) in fired.iter().zip(&weapons).zip(&mut all) {
        let whole = cells::of(&volley.working(weapon));
        let mut try_without = |name: &str, volley: Volley<'_>, weapon: &Weapon<'_>| {
            note(causes, name, &whole, &cells::of(&volley.working(weapon)));
        };
        for spec in own_effects(engagement, row.row) {
            let rest = without(weapon.effects(), &spec);
            try_without(&title(&spec), volley, &weapon.with_effects(&rest));
        }
        for spec in shared_effects(engagement, effects) {
            let (own, shared) = (
                without(weapon.effects(), spec),
                without(volley.effects(), spec),
            );
            try_without(
                &title(spec),
                volley.with_effects(&shared),
                &weapon.with_effects(&own),
            );
        }
        let situation = volley.situation();
        for condition in situation.iter() {
            let rest = situation.iter().filter(|&own| own != condition).collect();
            try_without(
                condition_title(condition),
                volley.with_situation(rest),
                weapon,
            );
        }
        if let Some(gap) = volley.distance() {
            let name = format!("the distance of {}\"", format::short(gap.inches()));
            try_without(&name, volley.with_distance(None), weapon);
        }
    }
    all
}

/// A rule is tried alone too, since of two that give the same, neither would be missed.
fn of_rules(engagement: &Engagement<'_>, fired: &[Fired], all: &mut [Causes]) {
    let mut counted: Vec<(Role, &str)> = Vec::new();
    for role in Role::ALL {
        let lines = standing::lines(engagement, role).into_iter();
        let in_force = lines.filter(|line| line.standing <= Standing::SwitchedOn);
        counted.extend(in_force.map(|line| (role, line.rule.spec.name.as_str())));
    }
    // A rule's own mortal wounds would go with it, so only weapons are looked at.
    let is_a_weapon = |row: &Fired| row.row < engagement.attacker.weapons.len();
    let weapons: Vec<Fired> = fired.iter().copied().filter(is_a_weapon).collect();
    let cells_without = |rules: &[(Role, &str)]| -> Vec<Cells> {
        let trial = engagement.without_rules(rules);
        let weapons = trial.weapons(&weapons);
        let volley = trial.volley(&weapons);
        weapons
            .iter()
            .map(|weapon| cells::of(&volley.working(weapon)))
            .collect()
    };
    let (with_all, with_none) = (cells_without(&[]), cells_without(&counted));
    for &rule in &counted {
        let others = counted
            .iter()
            .copied()
            .filter(|&own| own != rule)
            .collect_vec();
        let (with_others, alone) = (cells_without(&[rule]), cells_without(&others));
        let of_weapons = fired
            .iter()
            .zip(&mut *all)
            .filter(|(row, _)| is_a_weapon(row));
        for (index, (_, causes)) in of_weapons.enumerate() {
            note(causes, rule.1, &with_all[index], &with_others[index]);
            note(causes, rule.1, &with_none[index], &alone[index]);
        }
    }
}

fn note(causes: &mut Causes, name: &str, one: &Cells, other: &Cells) {
    // A weapon that cannot attack has only its first cell.
    let compared = if one[1].is_empty() || other[1].is_empty() {
        1
    } else {
        FIGURES.len()
    };
    for ((names, one), other) in causes.iter_mut().zip(one).zip(other).take(compared) {
        if one != other && names.iter().all(|known| known != name) {
            names.push(name.to_owned());
        }
    }
}

/// The abilities and effects of the weapon in a row.
fn own_effects(engagement: &Engagement<'_>, row: usize) -> Vec<EffectSpec> {
    let Some(weapon) = engagement.attacker.weapons.get(row) else {
        return Vec::new();
    };
    let abilities = weapon.abilities().map(EffectSpec::ability);
    abilities
        .chain(weapon.row.effects.iter().cloned())
        .collect()
}

fn shared_effects<'a>(
    engagement: &Engagement<'a>,
    of_scenario: &'a [EffectSpec],
) -> impl Iterator<Item = &'a EffectSpec> {
    let of_attacker = engagement
        .attacker
        .card
        .members()
        .flat_map(|own| &own.effects);
    let of_target = engagement
        .target
        .card
        .members()
        .flat_map(|own| &own.defences);
    of_attacker.chain(of_target).chain(of_scenario)
}

fn title(spec: &EffectSpec) -> String {
    if spec.name.is_empty() {
        spec.words()
    } else {
        spec.name.clone()
    }
}

fn without<'e>(effects: &[Effect<'e>], spec: &EffectSpec) -> Vec<Effect<'e>> {
    let mut rest = effects.to_vec();
    if let Some(index) = rest.iter().position(|&own| spec.to_kernel() == Ok(own)) {
        rest.remove(index);
    }
    rest
}
