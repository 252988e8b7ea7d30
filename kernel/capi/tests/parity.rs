//! C has what the kernel has. These tests read the sources.

use std::fs;
use std::path::Path;

/// The kernel's work that C does not call, and why it need not.
const LEFT_OUT: &[(&str, &[&str])] = &[
    (
        "It reads a result, of which C is given the arrays or the main figures",
        &[
            "Distribution",
            "RoutCurve",
            "BlessingOdds",
            "Force",
            "Shares",
            "Odds::wipe",
            "Plan::steps",
            "Spread::quantile",
            "Tally::lasting",
            "Tally::surviving_tenths",
            "Error::invalid_cause",
        ],
    ),
    (
        "It is one step of a solver that C has",
        &[
            "::die",
            "::open_die",
            "::drn",
            "::opposed_failure",
            "::three_open_dice_below",
            "::choose_weapons",
            "::has_keywords",
            "Filter::matches",
            "BlessingRoll::buy",
            "Rule::is_receiver",
            "Rule::is_enabler",
            "Source::falls_on",
            "Leader::can_lead",
            "Mage::lack",
            "Mage::boosted",
            "Field::room_for_summons",
            "Buffs",
            "Unit::buffed",
            "Caster::casting",
            "Casting::buffs_on_caster",
            "FieldEffect::is_boon",
            "Source::is_for_friends",
            "Blessing::part",
            "Skin::harden",
            "Unit::wounds_left",
            "Volley::can_use",
            "WeaponChoice",
            "LedUnit",
            "Party::effects_on",
            "Party::defences",
            "Party::situation_as_target",
            "Party::holds",
            "Party::has_any_for",
            "Party::attacks_again",
            "Party::with_choice",
            "Fact::opposite",
            "Scale::times",
            "Volley::range_of",
            "Volley::is_in_range",
            "::best_for_single_die",
        ],
    ),
    (
        "It explains a scenario on a screen",
        &[
            "Army::totals",
            "Battle::led",
            "Battle::most_led",
            "Battle::leaders_of",
            "Battle::modifiers",
            "Battle::are_fates_linked",
            "Field::orders_of",
            "Unit::protection",
            "Unit::head_protection",
            "Unit::body_protection",
            "Ability::examples",
            "Party::named_effects_on",
            "Party::named_defences",
            "Party::choices",
            "Conditions::iter",
            "Party::truth",
            "Truth::allows",
            "Clause::is_for",
            "Volley::working",
            "Expression::in_words",
            "Expression::hints",
        ],
    ),
    (
        "It plans work, or joins that of threads",
        &[
            "Tally::merge",
            "Spread::merge",
            "Losses::merge",
            "Volley::steps_needed",
            "Volley::steps_to_tabulate",
        ],
    ),
    (
        "It gives the odds of `Battle::sample_block`, which C has, sooner but with more stack than a board has",
        &["LaneSampler"],
    ),
    (
        "It is for the marks that a list's own rules make, and C takes one mark for a turn",
        &["Volley::leave_marks"],
    ),
    (
        "It is a field on which one army only stands, and C gives such an army the spells as sources",
        &["Field::standing", "Field::sample_spreads"],
    ),
    (
        "It checks an army list, and gives no odds",
        &["ArmyList", "ListedUnit", "Enhancement", "BattleSize"],
    ),
];

/// The enums of which C names every variant itself. Those with keys are parsed by the kernel.
const ENUMS: &[&str] = &[
    "Change",
    "Event",
    "FieldEffect",
    "Grant",
    "Input",
    "Avoidance",
];

fn read(path: &str) -> String {
    fn all_of(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(folder) => folder.map(|entry| all_of(&entry.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }
    all_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|name| !name.is_empty())
}

fn first_name(text: &str) -> &str {
    names(text).next().unwrap_or_default()
}

/// The type and name of each public function that is not `const`, as builders and getters are.
fn work(source: &str) -> Vec<(&str, &str)> {
    let (mut owner, mut found) = ("", Vec::new());
    for line in source.lines() {
        if line.starts_with("impl") {
            // It follows any generic parameters.
            owner = first_name(
                line.split_once(if line.starts_with("impl<") { '>' } else { ' ' })
                    .unwrap()
                    .1,
            );
        } else if let Some(rest) = line.strip_prefix("    pub fn ") {
            found.push((owner, first_name(rest)));
        } else if let Some(rest) = line.strip_prefix("pub fn ") {
            found.push(("", first_name(rest)));
        }
    }
    found
}

/// The work of a kernel that the C interface neither calls nor has a reason to leave out.
fn lacking(kernel: &str) -> Vec<String> {
    let interface = read("src");
    let code = interface
        .lines()
        .filter(|line| !line.trim().starts_with("//"));
    let used: Vec<&str> = code.flat_map(names).collect();
    let is_used = |name: &str| name.is_empty() || used.contains(&name);
    let is_excused = |path: &str| {
        LEFT_OUT
            .iter()
            .flat_map(|(_, paths)| *paths)
            .any(|&excused| excused == path)
    };
    let unused = work(kernel)
        .into_iter()
        .filter(|&(owner, name)| !(is_excused(owner) || is_used(owner) && is_used(name)));
    let paths = unused.map(|(owner, name)| format!("{owner}::{name}"));
    paths.filter(|path| !is_excused(path)).collect()
}

#[test]
fn c_has_every_solver_of_the_kernel() {
    assert_eq!(lacking(&read("../src")), [""; 0]);
}

#[test]
fn a_new_solver_would_be_noticed() {
    let added = "impl Siege<'_> {\n    pub fn solve(&self) {}\n}\nimpl Volley<'_> {\n    pub fn ricochet(&self) {}\n}";
    assert_eq!(lacking(added), ["Siege::solve", "Volley::ricochet"]);
}

#[test]
fn c_names_every_variant() {
    let (kernel, interface) = (read("../src"), read("src"));
    // These come from a weapon's ability as printed, and from the fight's own winner.
    let reached_otherwise = ["Change::Gain", "Event::End"];
    for name in ENUMS {
        let bodies: Vec<&str> = kernel
            .split("\npub enum ")
            .filter(|body| first_name(body) == *name)
            .collect();
        assert!(!bodies.is_empty(), "{name}");
        let lines = bodies
            .iter()
            .flat_map(|body| body.lines().skip(1).take_while(|&line| line != "}"));
        let variants = lines.filter_map(|line| {
            line.strip_prefix("    ")
                .filter(|rest| rest.starts_with(char::is_uppercase))
        });
        for path in variants.map(|variant| format!("{name}::{}", first_name(variant))) {
            assert!(
                interface.contains(&path) || reached_otherwise.contains(&path.as_str()),
                "C lacks {path}"
            );
        }
    }
}
