//! The core stratagems that change dice. Each costs 1 CP.

use crate::wh40k::units::{
    ChangeKind, ClauseSpec, EffectSpec, MortalSpec, Rule, Source, Trait, UnitCard,
};
use wargauge_kernel::attack::{Condition, Edition};

/// Those that a unit can use.
pub(super) fn core(unit: &UnitCard, edition: Edition) -> Vec<Rule> {
    let mut all = vec![command_reroll(), epic_challenge()];
    if edition == Edition::Tenth {
        all.extend([
            grenades("Grenade", "Grenades"),
            impact("Tank Shock", "Vehicle", unit),
            smokescreen(&[Trait::Cover, Trait::Stealth]),
            go_to_ground(),
        ]);
    } else {
        all.extend([
            grenades("Explosives", "Grenades/Explosives"),
            impact("Crushing Impact", "Monster/Vehicle", unit),
            smokescreen(&[Trait::Cover]),
        ]);
    }
    all.retain(|rule| unit.qualifies_when_led(&rule.only));
    all
}

fn stratagem(name: &str, only: &str, clauses: Vec<ClauseSpec>) -> Rule {
    let mut rule = Rule::new(name, Source::Stratagem, clauses);
    rule.cost = Some(1);
    rule.only = only.to_owned();
    rule.put_on_a_switch();
    rule
}

fn command_reroll() -> Rule {
    let rolls = [
        ("a hit roll", ChangeKind::RerollHits),
        ("a wound roll", ChangeKind::RerollWounds),
        ("a damage roll", ChangeKind::RerollDamage),
        ("an attacks roll", ChangeKind::RerollAttacks),
        ("a save", ChangeKind::RerollSaves),
    ];
    let clauses = rolls.map(|(option, kind)| {
        let mut clause = ClauseSpec {
            option: option.to_owned(),
            ..ClauseSpec::default()
        };
        let effects = match kind {
            ChangeKind::RerollSaves => &mut clause.defences,
            _ => &mut clause.effects,
        };
        effects.push(EffectSpec::new(kind, "single"));
        clause
    });
    stratagem("Command Re-roll", "", clauses.into())
}

fn epic_challenge() -> Rule {
    let clause = ClauseSpec {
        when: vec![Condition::Melee],
        models: "Character".to_owned(),
        effects: vec![EffectSpec::new(ChangeKind::Ability, "Precision")],
        ..ClauseSpec::default()
    };
    stratagem("Epic Challenge", "Character", vec![clause])
}

fn grenades(name: &str, only: &str) -> Rule {
    let clause = ClauseSpec {
        when: vec![Condition::Ranged],
        mortal_wounds: Some(MortalSpec::on(4, "6", "1")),
        ..ClauseSpec::default()
    };
    stratagem(name, only, vec![clause])
}

/// A die for each point of Toughness.
fn impact(name: &str, only: &str, unit: &UnitCard) -> Rule {
    let models = unit.members().flat_map(|member| &member.models);
    let toughness = models.map(|row| row.toughness).max().unwrap_or(1);
    let clause = ClauseSpec {
        when: vec![Condition::Melee, Condition::Charged],
        mortal_wounds: Some(MortalSpec {
            most: Some(6),
            ..MortalSpec::on(5, &toughness.to_string(), "1")
        }),
        ..ClauseSpec::default()
    };
    stratagem(name, only, vec![clause])
}

fn smokescreen(traits: &[Trait]) -> Rule {
    let clause = ClauseSpec {
        when: vec![Condition::Ranged],
        traits: traits.to_vec(),
        ..ClauseSpec::default()
    };
    stratagem("Smokescreen", "Smoke", vec![clause])
}

fn go_to_ground() -> Rule {
    let clause = ClauseSpec {
        when: vec![Condition::Ranged],
        traits: vec![Trait::Cover],
        defences: vec![EffectSpec::new(ChangeKind::Invulnerable, "6+")],
        ..ClauseSpec::default()
    };
    stratagem("Go to Ground", "Infantry", vec![clause])
}
