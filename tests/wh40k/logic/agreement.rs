//! One answer everywhere: random real units give the same odds in every view, and in any order.

use crate::support::{reference, solve};
use crate::wh40k::common::turn::at;
use serde_json::{Value, json};
use std::collections::HashSet;
use wargauge_kernel::dice::{Generator, die};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::units::{
    Army, Catalogue, ModelRow, UnitCard, WeaponRow, starter_armies,
};

/// Rolled for each pair of units.
const ROLLS: u64 = 8;

/// Draws units from some catalogues, the same ones every time.
struct Draw<'c> {
    armies: Vec<Vec<&'c UnitCard>>,
    dice: Generator,
}

impl<'c> Draw<'c> {
    fn new(catalogues: &'c [Catalogue]) -> Self {
        let can_fight = |unit: &&UnitCard| {
            unit.points > 0 && !unit.models.is_empty() && !unit.weapons.is_empty()
        };
        let armies = catalogues
            .iter()
            .map(|army| army.units.iter().filter(can_fight).collect());
        Self {
            armies: armies.filter(|units: &Vec<_>| !units.is_empty()).collect(),
            dice: Generator::new(1),
        }
    }

    fn index(&mut self, length: usize) -> usize {
        die(&mut self.dice, length as u32) as usize - 1
    }

    /// A datasheet, with a leader half of the time if its army has one for it.
    fn unit(&mut self) -> UnitCard {
        let army = self.index(self.armies.len());
        let army = self.armies[army].clone();
        let mut unit = army[self.index(army.len())].clone();
        let leaders: Vec<_> = army
            .iter()
            .filter(|leader| leader.can_lead(&unit))
            .collect();
        if !leaders.is_empty() && self.index(2) == 0 {
            unit.leaders
                .push((*leaders[self.index(leaders.len())]).clone());
        }
        unit
    }

    fn pair(&mut self) -> Pair {
        Pair {
            attacker: self.unit(),
            target: self.unit(),
            phase: Some(["shooting", "melee"][self.index(2)]),
            edition: [11, 11, 10][self.index(3)],
        }
    }
}

#[derive(Clone)]
struct Pair {
    attacker: UnitCard,
    target: UnitCard,
    phase: Option<&'static str>,
    edition: u8,
}

impl Pair {
    /// A scenario with the keys that all kinds share. In melee the attacker has charged, as in a match-up.
    fn scenario(&self, mut keys: Value) -> String {
        keys["version"] = json!(2);
        keys["edition"] = json!(self.edition);
        if let Some(phase) = self.phase {
            keys["phase"] = json!(phase);
        }
        if self.phase == Some("melee") && keys["kind"] != "army" {
            keys["situation"] = json!(["charged"]);
        }
        keys.to_string()
    }

    fn attack(&self, view: &str) -> Document {
        let mut attacker = self.attacker.clone();
        let weapons = std::mem::take(&mut attacker.weapons);
        let keys = json!({ "kind": "attack", "view": view, "weapons": weapons, "attacker": attacker, "target": self.target });
        Document::parse(&self.scenario(keys)).unwrap()
    }

    /// The chance of each number of wounds lost, in Attack.
    fn odds(&self) -> Vec<f64> {
        self.odds_and_choices().0
    }

    /// The same, with the weapons and the options that were chosen.
    fn odds_and_choices(&self) -> (Vec<f64>, String) {
        let result = self.attack("wounds").run(&Work::default()).unwrap().json;
        let weapons = result["working"].as_array().unwrap().iter();
        let weapons = weapons.flat_map(|row| [&row["weapon"], &row["count"]]);
        let options = result["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|rule| rule.get("choice"));
        let odds = serde_json::from_value(result["wounds_lost"]["distribution"].clone());
        (
            odds.unwrap(),
            weapons.chain(options).map(Value::to_string).collect(),
        )
    }

    /// The share of the target's wounds that the cell of two lists gives, each with two of its unit.
    fn matchup_share(&self) -> f64 {
        let list = |unit: &UnitCard| {
            let mut army = Army::default();
            for _ in 0..2 {
                let mut bodyguard = unit.clone();
                let leaders = std::mem::take(&mut bodyguard.leaders);
                bodyguard.surcharges.clear();
                army.add(bodyguard);
                let number = army.units.last().unwrap().number;
                for mut leader in leaders {
                    leader.surcharges.clear();
                    army.add(leader);
                    army.units.last_mut().unwrap().leading = Some(number);
                }
            }
            army
        };
        let keys = json!({ "kind": "army", "view": "matchup", "army": list(&self.attacker), "enemy": list(&self.target) });
        let result = solve(&self.scenario(keys)).json;
        at(&result, "/points_destroyed/0/0") / f64::from(self.target.led_points())
    }

    /// The mean wounds and the chance to destroy the target once these units have attacked it in turn.
    fn in_turn(&self, attackers: &[&UnitCard]) -> (f64, f64) {
        let keys = json!({ "kind": "turn", "view": "chain", "attackers": attackers, "targets": [self.target] });
        let result = solve(&self.scenario(keys)).json;
        let last = result["chain"].as_array().unwrap().last();
        last.map_or((0.0, 0.0), |step| {
            (at(step, "/wounds_lost"), at(step, "/wipe"))
        })
    }

    fn rolls(&self, first_seed: u64) -> Vec<usize> {
        let mut document = self.attack("replay");
        let roll = |seed: u64| {
            if let Scenario::Attack(attack) = &mut document.scenario {
                attack.seed = Some(seed);
            }
            at(
                &document.run(&Work::default()).unwrap().json,
                "/wounds_lost",
            ) as usize
        };
        (first_seed..first_seed + ROLLS).map(roll).collect()
    }
}

/// The mean of a power of the wounds lost.
fn moment(odds: &[f64], power: i32) -> f64 {
    (0..)
        .zip(odds)
        .map(|(wounds, chance)| f64::from(wounds).powi(power) * chance)
        .sum()
}

/// Every way in which two answers differed, so that one run shows them all.
#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn compare(&mut self, what: &str, pair: &Pair, found: f64, expected: f64) {
        if (found - expected).abs() > 1e-8 {
            let [attacker, target] = [&pair.attacker, &pair.target].map(|unit| unit.led_title(""));
            let (phase, edition) = (pair.phase, pair.edition);
            self.0.push(format!(
                "{what}, {attacker} on {target} ({phase:?}, {edition}): {found}, not {expected}"
            ));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

fn views_agree(catalogues: &[Catalogue], cases: u64) {
    let (mut draw, mut differences) = (Draw::new(catalogues), Differences::default());
    let (mut excess, mut variance) = (0.0, 0.0);
    for case in 0..cases {
        let pair = draw.pair();
        let odds = pair.odds();
        let (mean, wounds) = (moment(&odds, 1), odds.len() - 1);
        differences.compare("A cell", &pair, pair.matchup_share(), mean / wounds as f64);
        let (in_turn, wipe) = pair.in_turn(&[&pair.attacker]);
        differences.compare("A turn's wounds", &pair, in_turn, mean);
        differences.compare("A turn's kill", &pair, wipe, odds[wounds]);
        for rolled in pair.rolls(case * ROLLS) {
            differences.compare("A possible roll", &pair, f64::from(odds[rolled] > 0.0), 1.0);
            excess += (rolled as f64 - mean) / wounds as f64;
            variance += (moment(&odds, 2) - mean * mean) / (wounds * wounds) as f64;
        }
    }
    differences.assert_none();
    assert!(
        excess.abs() < 4.0 * variance.sqrt(),
        "the dice are off by {excess}"
    );
}

/// The rules make two attacks one where nothing is decided for a whole attack: no weapon counts the
/// target's models, waits for the others or is gathered with them, and no rule follows losses.
fn two_attackers_are_one(catalogues: &[Catalogue], cases: u64) {
    let (mut draw, mut differences) = (Draw::new(catalogues), Differences::default());
    for _ in 0..cases {
        let mut pair = Pair {
            phase: None,
            edition: 11,
            ..draw.pair()
        };
        pair.target.leaders.clear();
        pair.target
            .models
            .iter_mut()
            .for_each(|row| row.character = false);
        pair.target.rules.retain(|rule| {
            let mut clauses = rule.clauses.iter();
            clauses.all(|own| {
                own.needs.is_empty()
                    && own.contains.is_empty()
                    && own.for_each.is_none()
                    && !own.free
            })
        });
        let mut profiles = HashSet::new();
        let mut is_apart = |row: &WeaponRow| {
            let abilities = row.abilities.join(" ").to_lowercase();
            let profile = (row.skill, row.strength.clone(), row.ap, row.damage.clone());
            row.mode_of.is_empty()
                && !abilities.contains("blast")
                && !abilities.contains("cleave")
                && profiles.insert(profile)
        };
        let [first, second] = [pair.attacker.clone(), draw.unit()].map(|unit| UnitCard {
            name: unit.name,
            weapons: unit.weapons.into_iter().filter(&mut is_apart).collect(),
            ..UnitCard::default()
        });
        pair.attacker = first.clone();
        pair.attacker.weapons.extend(second.weapons.clone());
        let (in_turn, _) = pair.in_turn(&[&first, &second]);
        differences.compare("Two attackers", &pair, in_turn, moment(&pair.odds(), 1));
    }
    differences.assert_none();
}

/// A later attacker does what Attack says that it does to what the first has left.
fn a_second_attacker_meets_what_is_left(catalogues: &[Catalogue], cases: u64) {
    let (mut draw, mut differences) = (Draw::new(catalogues), Differences::default());
    for _ in 0..cases {
        let mut second = draw.pair();
        // Attack cannot be told that a once-only defence is used, or in which order unlike models were lost.
        let rules = json!(second.target).to_string();
        let wears_out = [
            "nullify-failed-saves",
            "fragile-invulnerable",
            "\"single\"",
            "set-die-to-six",
        ];
        let bodyguard = &second.target.models;
        let group = |row: &ModelRow| (row.wounds, row.save, row.invulnerable);
        let is_mixed = bodyguard
            .iter()
            .any(|row| group(row) != group(&bodyguard[0]));
        if is_mixed || wears_out.iter().any(|key| rules.contains(key)) {
            continue;
        }
        let is_melee = second.phase == Some("melee");
        let harrier = json!({ "weapons": [{ "count": 1, "attacks": "4", "skill": 4, "strength": "30", "ap": -6, "damage": "3", "melee": is_melee }] });
        let first = Pair {
            attacker: serde_json::from_value(harrier).unwrap(),
            ..second.clone()
        };
        let odds = first.odds();
        let (in_turn, _) = second.in_turn(&[&first.attacker, &second.attacker]);
        let mut expected = moment(&odds, 1);
        let mut choices = HashSet::from([second.odds_and_choices().1]);
        for (lost, &chance) in (0..)
            .zip(&odds[..odds.len() - 1])
            .filter(|&(_, &chance)| chance > 0.0)
        {
            second.target.set_wounds_gone(lost);
            let (later, chosen) = second.odds_and_choices();
            expected += chance * moment(&later, 1);
            choices.insert(chosen);
        }
        // A turn keeps its choices while the rules stay the same, and Attack makes them for each unit.
        if choices.len() > 1 {
            expected = expected.min(in_turn);
        }
        differences.compare("A second attacker", &second, in_turn, expected);
    }
    differences.assert_none();
}

fn reverse_rules(unit: &mut UnitCard) {
    unit.rules.reverse();
    unit.effects.reverse();
    unit.defences.reverse();
    unit.keywords.reverse();
    for clause in unit.rules.iter_mut().flat_map(|rule| &mut rule.clauses) {
        clause.effects.reverse();
        clause.defences.reverse();
    }
    for row in &mut unit.weapons {
        row.abilities.reverse();
        row.effects.reverse();
    }
    unit.leaders.iter_mut().for_each(reverse_rules);
}

fn order_does_not_matter(catalogues: &[Catalogue], cases: u64) {
    let (mut draw, mut differences) = (Draw::new(catalogues), Differences::default());
    for _ in 0..cases {
        let mut pair = draw.pair();
        let mean = moment(&pair.odds(), 1);
        reverse_rules(&mut pair.attacker);
        reverse_rules(&mut pair.target);
        differences.compare("Rules reversed", &pair, moment(&pair.odds(), 1), mean);

        // Like models are lost alike, whichever row they are in.
        let stats = |unit: &UnitCard| {
            let rows = unit.models.iter();
            let stats = rows.map(|row| {
                (
                    row.toughness,
                    row.save,
                    row.wounds,
                    row.invulnerable,
                    row.feel_no_pain,
                    row.character,
                )
            });
            stats.collect::<HashSet<_>>().len()
        };
        if stats(&pair.target) == 1 {
            pair.target.models.reverse();
            differences.compare("Models reversed", &pair, moment(&pair.odds(), 1), mean);
        }

        // No damage is lost on one large model, so it does not matter which weapon goes first.
        let wall = json!({ "keywords": pair.target.keywords, "models": [{ "count": 1, "toughness": 6, "save": 3, "wounds": 400 }] });
        pair.target = serde_json::from_value(wall).unwrap();
        let mean = moment(&pair.odds(), 1);
        pair.attacker.weapons.reverse();
        // It does matter which weapon meets a once-only re-roll first.
        let units = json!(pair.attacker).to_string();
        if !["\"single\"", "set-die-to-six"]
            .iter()
            .any(|key| units.contains(key))
        {
            differences.compare("Weapons reversed", &pair, moment(&pair.odds(), 1), mean);
        }
    }
    differences.assert_none();
}

#[test]
fn attack_a_cell_a_turn_and_played_dice_agree() {
    views_agree(starter_armies(), 60);
}

#[test]
fn two_attackers_in_a_turn_equal_their_weapons_in_one_attack() {
    two_attackers_are_one(starter_armies(), 60);
}

#[test]
fn a_turn_follows_its_targets_losses_as_attack_does() {
    a_second_attacker_meets_what_is_left(starter_armies(), 40);
}

#[test]
fn the_order_of_rules_effects_and_rows_does_not_matter() {
    order_does_not_matter(starter_armies(), 60);
}

#[test]
#[ignore = "needs the real data"]
fn real_units_have_one_answer_everywhere() {
    let library = data::read_library(&reference("data/bsdata-11e"), &Work::default()).unwrap();
    let properties = [
        views_agree,
        two_attackers_are_one,
        a_second_attacker_meets_what_is_left,
        order_does_not_matter,
    ];
    std::thread::scope(|scope| {
        for property in properties {
            let catalogues = library.catalogues();
            scope.spawn(move || property(catalogues, 400));
        }
    });
}
