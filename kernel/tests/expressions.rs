//! Dice expressions against plain enumeration, and against their own rolls.

use std::collections::BTreeMap;
use wargauge_kernel::dice::{self, Amount, Expression, Generator};
use wargauge_kernel::{Error, Method};

type Odds = BTreeMap<i64, f64>;

fn solved(text: &str) -> Result<Odds, Error> {
    let expression = Expression::parse(text)?;
    let mut memory = vec![f64::NAN; expression.memory_needed()];
    let distribution = expression.solve(&mut memory)?;
    assert!(matches!(distribution.method(), Method::Exact { tail, .. } if tail < 1e-15));
    Ok(distribution.iter().collect())
}

fn collect(outcomes: impl IntoIterator<Item = (i64, f64)>) -> Odds {
    outcomes
        .into_iter()
        .fold(Odds::new(), |mut odds, (value, chance)| {
            *odds.entry(value).or_default() += chance;
            odds
        })
}

/// One die, followed face by face. A top face is worth `worth` and rolls on.
fn twin_die(sides: i64, reroll_below: i64, worth: Option<i64>, chance: f64) -> Vec<(i64, f64)> {
    let outcomes = (1..=sides).flat_map(|face| match worth {
        _ if face < reroll_below => twin_die(sides, 0, worth, chance / sides as f64),
        Some(_) if face == sides && chance < 1e-15 => vec![],
        Some(more) if face == sides => twin_die(sides, 0, worth, chance / sides as f64)
            .into_iter()
            .map(|(total, odds)| (total + more, odds))
            .collect(),
        _ => vec![(face, chance / sides as f64)],
    });
    collect(outcomes).into_iter().collect()
}

/// A random pool, as text and as the odds from listing every way it can fall.
fn random_pool(rng: &mut Generator) -> (String, Odds) {
    let mut roll = |sides| i64::from(dice::die(rng, sides));
    let sides = 1 + roll(5);
    let reroll_below = roll(3);
    let (mark, worth) = [
        ("", None),
        ("", None),
        ("!", Some(sides)),
        ("o", Some(sides - 1)),
    ][roll(4) as usize - 1];
    let count = roll(if worth.is_some() { 2 } else { 4 });
    let keep = ["", "kh", "kl"][roll(3) as usize - 1];
    let kept = roll(count as u32);
    let success = (roll(3) == 1).then(|| roll(6));
    let die = twin_die(sides, reroll_below, worth, 1.0);
    let hands = (0..count).fold(vec![(vec![], 1.0)], |hands: Vec<(Vec<i64>, f64)>, _| {
        hands
            .iter()
            .flat_map(|(hand, odds)| {
                die.iter()
                    .map(move |(total, chance)| ([&hand[..], &[*total]].concat(), odds * chance))
            })
            .collect()
    });
    let odds = collect(hands.into_iter().map(|(mut hand, chance)| {
        hand.sort_by_key(|total| if keep == "kh" { -total } else { *total });
        let counted = hand
            .iter()
            .take(if keep.is_empty() { count } else { kept } as usize);
        (
            counted
                .map(|total| success.map_or(*total, |needs| (*total >= needs).into()))
                .sum(),
            chance,
        )
    }));
    let keep = if keep.is_empty() {
        String::new()
    } else {
        format!("{keep}{kept}")
    };
    (
        format!(
            "{count}d{sides}r<{reroll_below}{mark}{keep}{}",
            success.map_or(String::new(), |needs| format!("cs>={needs}"))
        ),
        odds,
    )
}

#[test]
fn random_expressions_match_enumeration_and_their_rolls() {
    let mut rng = Generator::new(5);
    type Operation = fn(i64, i64) -> i64;
    let operators: [(&str, Operation); 7] = [
        ("+", |a, b| a + b),
        ("-", |a, b| a - b),
        ("*", |a, b| a * b),
        ("/", |a, b| (a as f64 / b as f64).floor() as i64),
        ("<", |a, b| (a < b).into()),
        (">=", |a, b| (a >= b).into()),
        ("!=", |a, b| (a != b).into()),
    ];
    for (sign, operation) in operators.into_iter().cycle().take(140) {
        let (left, lefts) = random_pool(&mut rng);
        let (right, rights) = random_pool(&mut rng);
        let text = format!("({left} - 3) {sign} -{right}");
        if sign == "/" && rights.contains_key(&0) {
            assert!(
                solved(&text)
                    .unwrap_err()
                    .to_string()
                    .contains("the divisor can be 0"),
                "{text}"
            );
            continue;
        }
        let expected = collect(lefts.iter().flat_map(|(a, p)| {
            rights
                .iter()
                .map(move |(b, q)| (operation(a - 3, -b), p * q))
        }));
        let odds = solved(&text).unwrap();
        for value in expected.keys().chain(odds.keys()) {
            assert!(
                (odds.get(value).unwrap_or(&0.0) - expected.get(value).unwrap_or(&0.0)).abs()
                    < 1e-12,
                "{text} at {value}"
            );
        }
        let expression = Expression::parse(&text).unwrap();
        let rolls = 600.0;
        let rolled = collect(
            (0..rolls as u32).map(|_| (expression.roll(&mut rng, &mut [0.0; 4]).unwrap(), 1.0)),
        );
        for (value, count) in rolled {
            assert!(
                (count - rolls * odds[&value]).abs() < 4.5 * (rolls * odds[&value]).sqrt() + 2.0,
                "{text} at {value}"
            );
        }
    }
}

#[test]
fn large_pools_keep_their_mass_and_mean() {
    for (text, mean) in [
        ("1000d6", 3500.0),
        ("5000d2", 7500.0),
        ("300d6!", 1260.0),
        ("200d2o", 400.0),
        ("2000d6cs5", 2000.0 / 3.0),
        ("400d2kh400", 600.0),
        ("d1000000", 500000.5),
    ] {
        let odds = solved(text).unwrap();
        assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-10, "{text}");
        assert!(
            (odds
                .iter()
                .map(|(value, chance)| *value as f64 * chance)
                .sum::<f64>()
                / mean
                - 1.0)
                .abs()
                < 1e-10,
            "{text}"
        );
    }
    assert!((solved("d6! > 100").unwrap()[&1] / (6f64.powi(-16) / 3.0) - 1.0).abs() < 1e-6);
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for (text, value) in [
        ("2 + 3 * 4", 14),
        ("10 - 2 - 3", 5),
        ("-7 / 2", -4),
        ("7 / -2", -4),
        ("1 + 1 == 2", 1),
        ("2 × (3 − 1)", 4),
        ("0d6", 0),
        ("2 d1 – 1", 1),
        ("3d6kh0", 0),
        ("d1!=1", 0),
    ] {
        assert_eq!(solved(text).unwrap(), Odds::from([(value, 1.0)]), "{text}");
    }
    assert_eq!(
        solved("6 / (2 * d2 - 3)").unwrap(),
        Odds::from([(-6, 0.5), (6, 0.5)])
    );
}

#[test]
fn errors_point_at_the_character() {
    let deep = "(".repeat(400);
    for (text, position, reason) in [
        ("", 0, "expected a number"),
        ("2d6 +", 5, "expected a number"),
        ("2 × d", 5, "number of sides"),
        ("2d6 x 3", 4, "expected + - * /"),
        ("(d6", 3, "closing bracket"),
        ("1 + d1!", 4, "for ever"),
        ("d0", 0, "from 1 to"),
        ("2d6kh3", 0, "keeps more"),
        ("d6!!", 3, "already"),
        ("1 < 2 < 3", 6, "brackets"),
        ("99999999999d6", 0, "a billion"),
        ("10000d1000", 0, "too many outcomes"),
        ("d100000 * d100000", 8, "too many outcomes"),
        ("d6 / 0", 3, "divisor can be 0"),
        ("6 / (d6 - 1)", 2, "divisor can be 0"),
        ("6 / (2000d2 - 2000)", 2, "divisor can be 0"),
        (&deep, 16, "nested"),
    ] {
        let Err(Error::Dice(error)) = solved(text) else {
            panic!("{text} was accepted")
        };
        assert!(
            error.position() == position && error.reason().contains(reason),
            "{text}: {error}"
        );
    }
    assert!(matches!(
        Expression::parse("3d6").unwrap().solve(&mut [0.0; 3]),
        Err(Error::Memory { .. })
    ));
}

#[test]
fn amounts_read_as_printed() {
    for (text, shown) in [
        ("d6 + 1", "D6+1"),
        (" 2D3", "2D3"),
        ("D6-1", "D6-1"),
        ("12", "12"),
    ] {
        assert_eq!(text.parse::<Amount>().unwrap().to_string(), shown);
    }
    for text in [
        "", "D", "-1", "D6+", "D1", "D6-2", "50D6", "1.5", "D6+D3", "1 2",
    ] {
        assert!(text.parse::<Amount>().is_err(), "{text}");
    }
}
