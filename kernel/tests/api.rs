//! Getters give back what the builders set, and an invalid input names its cause.

use wargauge_kernel::dice::{Amount, Expression};
use wargauge_kernel::morale::{self, Game, Spell, Troops, full};
use wargauge_kernel::{Cause, Error, army_rules, attack, phase};

#[test]
fn dice_give_back_their_parts() {
    let amount = Amount::dice(2, 6).plus(3);
    assert_eq!(amount.dice_count(), 2);
    assert_eq!(amount.sides(), 6);
    assert_eq!(amount.bonus(), 3);
    assert_eq!(Expression::parse("d6 + 1").unwrap().text(), "d6 + 1");
}

#[test]
fn a_volley_can_be_built_again_from_its_getters() {
    use attack::*;
    let effect = Effect::new(Change::Hit(1))
        .when(Condition::Charged)
        .against("VEHICLE")
        .by("MOUNTED");
    assert_eq!(
        effect.conditions(),
        Conditions::NONE.and(Condition::Charged)
    );
    assert_eq!(effect.target_keywords(), "VEHICLE");
    assert_eq!(effect.attacker_keywords(), "MOUNTED");
    assert!(!effect.is_target_test_inverted());
    assert!(
        Effect::from_ability("Hunter: FLY")
            .unwrap()
            .is_target_test_inverted()
    );

    let effects = [effect];
    let weapon = Weapon::melee(
        Amount::fixed(2),
        3,
        Amount::fixed(5),
        -1,
        Amount::dice(1, 3),
    )
    .with_count(4)
    .with_effects(&effects);
    let copy = Weapon::melee(
        weapon.attacks(),
        weapon.skill(),
        weapon.strength(),
        weapon.ap(),
        weapon.damage(),
    )
    .with_count(weapon.count())
    .with_effects(weapon.effects());
    assert_eq!(copy, weapon);
    assert!(weapon.is_melee() && !weapon.is_ranged() && !weapon.is_mortal());

    let carried = Carried::new(weapon, 1.5).with_mode_group(Some(2));
    assert_eq!(
        Carried::new(carried.weapon(), carried.worth()).with_mode_group(carried.mode_group()),
        carried
    );

    let model = Model::new(1, 7, 2, 6)
        .with_invulnerable(Some(4))
        .with_feel_no_pain(Some(5))
        .with_character(true);
    let copy = Model::new(
        model.count(),
        model.toughness(),
        model.save(),
        model.wounds(),
    )
    .with_invulnerable(model.invulnerable())
    .with_feel_no_pain(model.feel_no_pain())
    .with_character(model.is_character());
    assert_eq!(copy, model);

    let models = [model];
    let unit = Unit::new(&models).with_keywords(&["VEHICLE"]);
    assert_eq!(
        Unit::new(unit.models()).with_keywords(unit.keywords()),
        unit
    );

    let weapons = [weapon];
    let volley = Volley::new(&weapons, unit)
        .with_attacker(Unit::new(&models))
        .with_edition(Edition::Tenth)
        .with_situation(effect.conditions())
        .with_effects(&effects);
    let copy = Volley::new(volley.weapons(), volley.target())
        .with_attacker(volley.attacker())
        .with_edition(volley.edition())
        .with_situation(volley.situation())
        .with_effects(volley.effects());
    assert_eq!(copy, volley);

    let charge = Charge::new().with_bonus(1).with_advance(true);
    assert_eq!(charge.bonus(), 1);
    assert!(charge.has_advance() && !charge.has_reroll() && !charge.has_advance_reroll());
    assert!(charge.with_reroll(true).has_reroll());
    assert!(charge.with_advance_reroll(true).has_advance_reroll());
}

#[test]
fn army_rules_can_be_built_again_from_their_getters() {
    use army_rules::*;
    let filter = Filter::ANY
        .with_keywords(&["FLY"])
        .with_abilities(&["Scouts"])
        .with_names(&["Boss"]);
    let copy = Filter::ANY
        .with_keywords(filter.keywords())
        .with_abilities(filter.abilities())
        .with_names(filter.names());
    assert_eq!(copy, filter);

    let subject = Subject::new("Boss", attack::Unit::new(&[]).with_keywords(&["FLY"]))
        .with_abilities(&["Scouts"])
        .with_bodyguard(Some(1))
        .with_ally(true);
    let copy = Subject::new(subject.name(), subject.unit())
        .with_abilities(subject.abilities())
        .with_bodyguard(subject.bodyguard())
        .with_ally(subject.is_ally());
    assert_eq!(copy, subject);

    let source = Source::each(filter, 2.0)
        .with_once_per_army(true)
        .with_reach(Filter::ANY.with_names(&["Mob"]))
        .with_choices(0b101);
    let copy = Source::each(source.enablers().unwrap(), source.uses())
        .with_once_per_army(source.is_once_per_army())
        .with_reach(source.reach())
        .with_choices(source.choices());
    assert_eq!(copy, source);

    let cost = Cost::new(filter, 10, 2.0);
    assert_eq!(
        Cost::new(cost.units(), cost.most_models(), cost.uses()),
        cost
    );

    let choices = [Choice::new(0.25, Boons::one(0))];
    assert_eq!(choices[0].weight(), 0.25);
    let rule = Rule::mix(&choices)
        .with_dial(Dial::Aura)
        .with_share(0.5)
        .with_receivers(source.reach())
        .with_enablers(filter)
        .with_slot(2, Some(Filter::ANY))
        .with_credit(Credit::Enablers)
        .following(3);
    let copy = Rule::mix(rule.choices())
        .with_dial(rule.dial().unwrap())
        .with_share(rule.share())
        .with_receivers(rule.receivers())
        .with_enablers(rule.enablers().unwrap())
        .with_slot(rule.slot(), rule.counted_twice())
        .with_credit(rule.credit())
        .following(rule.follows().unwrap());
    assert_eq!(copy, rule);

    let boons = [Boon::new().with_sharing(true).with_return(0.5)];
    assert!(boons[0].is_shared());
    assert_eq!(boons[0].returns(), 0.5);

    let rules = [rule];
    let mut weights = Weights::USUAL;
    weights.soak = 2.0;
    let ledger = Ledger::new(&boons, &rules)
        .with_dials(Dials::WHOLE_GAME)
        .with_weights(weights);
    assert_eq!(
        Ledger::new(ledger.boons(), ledger.rules())
            .with_dials(ledger.dials())
            .with_weights(ledger.weights()),
        ledger
    );

    let blessing = Blessing::WARP_BLADES;
    assert_eq!(
        Blessing::new(blessing.pair_from(), blessing.triple_from()),
        blessing
    );
    let preference = [blessing];
    let roll = BlessingRoll::new(8, &preference)
        .unwrap()
        .with_rerolls(3, Policy::Simple);
    let copy = BlessingRoll::new(roll.dice(), roll.preference())
        .unwrap()
        .with_rerolls(roll.rerolls(), roll.policy());
    assert_eq!(copy, roll);

    let ritual = Ritual::new(7, 11).with_bonus(1).with_channel_bonus(2);
    let copy = Ritual::new(ritual.warp_charge(), ritual.boosted_at())
        .with_bonus(ritual.bonus())
        .with_channel_bonus(ritual.channel_bonus());
    assert_eq!(copy, ritual);
}

#[test]
fn a_classic_morale_battle_can_be_built_again_from_its_getters() {
    let spell = Spell::fear(0.1).with_resistance(true).with_check_penalty(2);
    assert!(spell.is_fear() && spell.is_resistible() && !spell.has_individual_check());
    assert_eq!(spell.check_penalty(), 2);

    let troops = Troops::squad(12, 30).with_per_square(5);
    assert_eq!(
        Troops::squad(troops.morale(), troops.size()).with_per_square(troops.per_square()),
        troops
    );

    let spells = [spell];
    let battle = morale::Battle::new(Game::Dom5, &spells, troops).unwrap();
    assert_eq!(
        morale::Battle::new(battle.game(), battle.spells(), battle.troops()),
        Ok(battle)
    );
}

#[test]
fn a_dominions_army_can_be_built_again_from_its_getters() {
    use full::*;
    let unit = Unit::new(1, 12, 3)
        .with_formation_fighter(2)
        .with_standard(4)
        .with_magic_resistance(15);
    let copy = Unit::new(unit.count(), unit.morale(), unit.size())
        .with_formation_fighter(unit.formation_fighter())
        .with_standard(unit.standard())
        .with_magic_resistance(unit.magic_resistance());
    assert_eq!(copy, unit);
    assert!(unit.with(Trait::Animal).is(Trait::Animal) && !unit.is(Trait::Animal));

    let leader = Leader::new(50)
        .with_undead_leadership(20)
        .with_magic_leadership(10)
        .with_inspirational(1)
        .with_taskmaster(2)
        .with_beastmaster(3);
    let copy = Leader::new(leader.leadership())
        .with_undead_leadership(leader.undead_leadership())
        .with_magic_leadership(leader.magic_leadership())
        .with_inspirational(leader.inspirational())
        .with_taskmaster(leader.taskmaster())
        .with_beastmaster(leader.beastmaster());
    assert_eq!(copy, leader);

    let units = [unit];
    let squad = Squad::new(&units)
        .led_by(0)
        .with_skirmish(true)
        .with_bonus(2);
    let copy = Squad::new(squad.units())
        .led_by(squad.commander_index().unwrap())
        .with_skirmish(squad.skirmishes())
        .with_bonus(squad.bonus());
    assert_eq!(copy, squad);
    let army = [Squad::commander(&units, leader), squad];
    assert_eq!(army.map(|squad| squad.leader()), [Some(leader), None]);

    let source = Source::prayer(5)
        .with_count(2)
        .aimed_at(1)
        .on_rounds(2..=3)
        .sparing(Trait::Undead);
    assert_eq!(source.count(), 2);
    assert_eq!(source.target(), Some(1));
    assert_eq!(source.effects(), [full::HitEffect::Hearten]);
    let fear = Rules::full(Game::Dom6).fear(2);
    assert_eq!(
        Source::cast(fear, 1).wounding().effects(),
        [full::HitEffect::Wound, full::HitEffect::Shake(fear)]
    );
    assert!(source.is_sparing(Trait::Undead) && !source.is_sparing(Trait::Demon));
    assert_eq!(
        [1, 2, 3, 4, 500].map(|round| source.is_on(round)),
        [false, true, true, false, false]
    );

    let sources = [source];
    let battle = Battle::new(Rules::full(Game::Dom5), &army, &sources)
        .unwrap()
        .with_home_province(true)
        .with_casualties(0.1, 0.2)
        .unwrap()
        .with_focus(1)
        .unwrap();
    let copy = Battle::new(battle.rules(), battle.squads(), battle.sources())
        .unwrap()
        .with_home_province(battle.is_in_home_province())
        .with_friendly_dominion(battle.has_friendly_dominion())
        .with_casualties(battle.death_rate(), battle.wound_rate())
        .unwrap()
        .with_focus(battle.focus().unwrap());
    assert_eq!(copy, Ok(battle));
    assert_eq!(battle.rules().game(), Game::Dom5);
}

#[test]
fn a_phase_battle_can_be_built_again_from_its_getters() {
    use phase::*;
    let regiments = [Regiment::new(2, 100)];
    let army = Army::of(&regiments).with_morale(Morale::hundredths(5_000));
    assert_eq!(Army::of(army.regiments()).with_morale(army.morale()), army);

    let rules = Rules::STANDARD.with_rout_at(Morale::hundredths(2_000));
    assert_eq!(rules.rout_at().value(), 20.0);

    let battle = Battle::new(rules, [army, Army::random(50)])
        .unwrap()
        .with_terrain(1)
        .unwrap()
        .with_attacker(Side::Second);
    let copy = Battle::new(battle.rules(), battle.armies())
        .unwrap()
        .with_terrain(battle.terrain().unwrap())
        .unwrap()
        .with_attacker(battle.attacker().unwrap());
    assert_eq!(copy, battle);
    assert_eq!(battle.armies().map(|army| army.is_random()), [false, true]);
}

#[test]
fn an_invalid_input_has_a_cause_and_a_text() {
    let dom5 = full::Rules::full(Game::Dom5);
    let no_copies = [army_rules::Subject::new("Squad", attack::Unit::new(&[])).with_copies(0.0)];
    let no_lines = |_, _| army_rules::Lines::default();
    let refusals = [
        (
            "many".parse::<Amount>().err(),
            Cause::UnreadableAmount,
            "expected a number up to 32,767, or dice such as D6+1",
        ),
        (
            attack::Effect::from_ability("Snagged").err(),
            Cause::UnknownAbility,
            "this weapon ability is not known",
        ),
        (
            army_rules::Ledger::new(&[], &[])
                .settle(&no_copies, no_lines, &mut [], |_, _, _| {})
                .err(),
            Cause::NoCopies,
            "every unit needs more than 0 copies",
        ),
        (
            full::Source::known(full::Known::Dread, dom5, 5).err(),
            Cause::NotInDominions5,
            "it is not in Dominions 5",
        ),
        (
            phase::Tally::new(1).merge(&phase::Tally::new(2)).err(),
            Cause::DifferentSeeds,
            "tallies from different seeds cannot be merged",
        ),
    ];
    for (error, cause, text) in refusals {
        assert_eq!(error, Some(Error::Invalid(cause)));
        assert_eq!(error.unwrap().to_string(), text);
        assert_eq!(error.unwrap().invalid_cause(), Some(cause));
    }
}

#[test]
fn other_errors_have_no_cause() {
    let out_of_range = attack::Model::new(0, 4, 3, 2).check().unwrap_err();
    assert_eq!(out_of_range.invalid_cause(), None);
}
