//! Dice expressions against plain enumeration, and against their own rolls.

mod property;

use property::one_of;
use proptest::prelude::{Strategy, any};
use std::collections::BTreeMap;
use wargauge_kernel::dice::{Amount, Expression, Generator};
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
    let mut odds = Odds::new();
    for (value, chance) in outcomes {
        *odds.entry(value).or_default() += chance;
    }
    odds
}

/// One die, followed face by face. A top face is worth `worth` and rolls on.
fn twin_die(sides: i64, reroll_below: i64, worth: Option<i64>, chance: f64) -> Odds {
    let each = chance / sides as f64;
    let mut outcomes = Vec::new();
    for face in 1..=sides {
        if face < reroll_below {
            outcomes.extend(twin_die(sides, 0, worth, each));
        } else if let Some(more) = worth
            && face == sides
        {
            if chance >= 1e-15 {
                let rest = twin_die(sides, 0, worth, each);
                outcomes.extend(rest.into_iter().map(|(total, odds)| (total + more, odds)));
            }
        } else {
            outcomes.push((face, each));
        }
    }
    collect(outcomes)
}

#[derive(Clone, Debug)]
struct Pool {
    count: usize,
    sides: i64,
    reroll_below: i64,
    /// `!`, `o` or nothing.
    top_face: &'static str,
    /// `kh`, `kl` or nothing.
    keep: &'static str,
    kept: usize,
    success_from: Option<i64>,
}

fn pool() -> impl Strategy<Value = Pool> {
    let die = (2..=6i64, 1..=3i64, one_of(&["", "", "!", "o"]));
    let keep = (one_of(&["", "kh", "kl"]), 1..=4usize);
    let success_from = proptest::option::weighted(0.33, 1..=6i64);
    (1..=4usize, die, keep, success_from).prop_map(|(count, die, keep, success_from)| {
        let (sides, reroll_below, top_face) = die;
        let (keep, kept) = keep;
        // More exploding dice than two have too many ways to list.
        let count = if top_face.is_empty() {
            count
        } else {
            count.div_ceil(2)
        };
        let kept = if keep.is_empty() {
            count
        } else {
            kept.min(count)
        };
        Pool {
            count,
            sides,
            reroll_below,
            top_face,
            keep,
            kept,
            success_from,
        }
    })
}

impl Pool {
    fn text(&self) -> String {
        let mut text = format!(
            "{}d{}r<{}{}",
            self.count, self.sides, self.reroll_below, self.top_face
        );
        if !self.keep.is_empty() {
            text += &format!("{}{}", self.keep, self.kept);
        }
        if let Some(needs) = self.success_from {
            text += &format!("cs>={needs}");
        }
        text
    }

    /// The odds from listing every way that it can fall.
    fn odds(&self) -> Odds {
        let worth = match self.top_face {
            "!" => Some(self.sides),
            "o" => Some(self.sides - 1),
            _ => None,
        };
        let die = twin_die(self.sides, self.reroll_below, worth, 1.0);
        let mut hands = vec![(Vec::new(), 1.0)];
        for _ in 0..self.count {
            let mut larger = Vec::new();
            for (hand, odds) in &hands {
                for (&total, chance) in &die {
                    larger.push(([&hand[..], &[total]].concat(), odds * chance));
                }
            }
            hands = larger;
        }
        collect(
            hands
                .into_iter()
                .map(|(hand, odds)| (self.score(hand), odds)),
        )
    }

    fn score(&self, mut hand: Vec<i64>) -> i64 {
        hand.sort();
        if self.keep == "kh" {
            hand.reverse();
        }
        hand.truncate(self.kept);
        match self.success_from {
            Some(needs) => hand.iter().filter(|&&total| total >= needs).count() as i64,
            None => hand.iter().sum(),
        }
    }
}

fn operate(left: i64, sign: &str, right: i64) -> i64 {
    match sign {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => (left as f64 / right as f64).floor() as i64,
        "<" => (left < right).into(),
        ">=" => (left >= right).into(),
        "!=" => (left != right).into(),
        _ => panic!("{sign} is no operator"),
    }
}

fn assert_rolls_follow(text: &str, odds: &Odds, seed: u64) {
    const ROLLS: u32 = 600;
    let expression = Expression::parse(text).unwrap();
    let mut rng = Generator::new(seed);
    let rolls = (0..ROLLS).map(|_| expression.roll(&mut rng, &mut [0.0; 4]).unwrap());
    for (value, count) in collect(rolls.map(|value| (value, 1.0))) {
        let expected = f64::from(ROLLS) * odds[&value];
        assert!(
            (count - expected).abs() < 4.5 * expected.sqrt() + 2.0,
            "{text} at {value}"
        );
    }
}

#[test]
fn random_expressions_match_enumeration_and_their_rolls() {
    let sign = one_of(&["+", "-", "*", "/", "<", ">=", "!="]);
    property::check(
        140,
        (pool(), sign, pool(), any::<u64>()),
        |(left, sign, right, seed)| {
            let text = format!("({} - 3) {sign} -{}", left.text(), right.text());
            let rights = right.odds();
            if sign == "/" && rights.contains_key(&0) {
                let refusal = solved(&text).unwrap_err().to_string();
                assert!(refusal.contains("the divisor can be 0"), "{text}");
                return;
            }
            let mut expected = Odds::new();
            for (left, left_chance) in left.odds() {
                for (right, right_chance) in &rights {
                    *expected.entry(operate(left - 3, sign, -right)).or_default() +=
                        left_chance * right_chance;
                }
            }
            let odds = solved(&text).unwrap();
            for value in expected.keys().chain(odds.keys()) {
                let difference =
                    odds.get(value).unwrap_or(&0.0) - expected.get(value).unwrap_or(&0.0);
                assert!(difference.abs() < 1e-12, "{text} at {value}");
            }
            assert_rolls_follow(&text, &odds, seed);
        },
    );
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
        let found: f64 = odds
            .iter()
            .map(|(&value, chance)| value as f64 * chance)
            .sum();
        assert!((found / mean - 1.0).abs() < 1e-10, "{text}");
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
        ("d6o!", 3, "already"),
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

#[test]
fn no_dice_leave_a_plain_number() {
    assert_eq!("0D6+1".parse(), Ok(Amount::fixed(1)));
}
