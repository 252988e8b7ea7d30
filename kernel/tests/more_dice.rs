//! The notation of other tools, against hands that are dealt die by die.

#![cfg(feature = "more-dice")]

mod property;

use property::one_of;
use proptest::prelude::{Strategy, any};
use std::collections::BTreeMap;
use wargauge_kernel::Error;
use wargauge_kernel::dice::{Expression, Generator};

type Odds = BTreeMap<i64, f64>;

fn solved(text: &str) -> Result<Odds, Error> {
    let expression = Expression::parse(text)?;
    let mut memory = vec![f64::NAN; expression.memory_needed()];
    Ok(expression.solve(&mut memory)?.iter().collect())
}

fn mean(odds: &Odds) -> f64 {
    odds.iter()
        .map(|(&value, chance)| value as f64 * chance)
        .sum()
}

fn assert_same(found: &Odds, expected: &Odds, text: &str) {
    for value in expected.keys().chain(found.keys()) {
        let difference = found.get(value).unwrap_or(&0.0) - expected.get(value).unwrap_or(&0.0);
        assert!(difference.abs() < 1e-11, "{text} at {value}: {difference}");
    }
}

#[derive(Clone, Debug)]
struct Pool {
    /// As written, and the equally likely numbers that it gives.
    count: (&'static str, &'static [usize]),
    die: (&'static str, &'static [i64]),
    reroll_below: Option<i64>,
    least: Option<i64>,
    most: Option<i64>,
    keep: &'static str,
    kept: usize,
    success: Option<(&'static str, i64)>,
}

fn pool() -> impl Strategy<Value = Pool> {
    const COUNTS: &[(&str, &[usize])] = &[
        ("", &[1]),
        ("2", &[2]),
        ("3", &[3]),
        ("(d3)", &[1, 2, 3]),
        ("(2*d2 - 2)", &[0, 2]),
    ];
    const DICE: &[(&str, &[i64])] = &[
        ("d4", &[1, 2, 3, 4]),
        ("d2x", &[1, 2]),
        ("d3x", &[1, 2, 3]),
        ("d5x", &[1, 2, 3, 4, 5]),
        ("dF", &[-1, 0, 1]),
        ("d23t", &[11, 12, 13, 21, 22, 23]),
        ("d1xo", &[1]),
        ("d3xo", &[1, 2, 3]),
        ("d4xo>=3", &[1, 2, 3, 4]),
        ("d4xo<3", &[1, 2, 3, 4]),
        ("d3xo1", &[1, 2, 3]),
        ("d3!o", &[1, 2, 3]),
        ("d4!o>=3", &[1, 2, 3, 4]),
    ];
    let sometimes = |values| proptest::option::weighted(0.3, values);
    let limits = (sometimes(0..=4i64), sometimes(0..=2), sometimes(2..=12));
    let keep = (one_of(&["", "k", "kh", "kl", "dl", "dh"]), 0..=5usize);
    let success = proptest::option::weighted(0.3, (one_of(&[">=", "<", "="]), 0..=4i64));
    (one_of(COUNTS), one_of(DICE), limits, keep, success).prop_map(
        |(count, die, (reroll_below, least, most), (keep, kept), success)| {
            let can_keep_more = die.0.contains('x') && keep.starts_with('k');
            let most_dice = *count.1.last().unwrap();
            Pool {
                count,
                die,
                reroll_below,
                least,
                most,
                keep,
                kept: if can_keep_more {
                    kept
                } else {
                    kept.min(most_dice)
                },
                success,
            }
        },
    )
}

impl Pool {
    fn text(&self) -> String {
        let rules = [
            self.reroll_below.map(|face| format!("ro<{face}")),
            self.least.map(|least| format!("min{least}")),
            self.most.map(|most| format!("max{most}")),
            (!self.keep.is_empty()).then(|| format!("{}{}", self.keep, self.kept)),
            self.success.map(|(sign, face)| format!("cs{sign}{face}")),
        ];
        let rules: String = rules.into_iter().flatten().collect();
        format!("{}{}{rules}", self.count.0, self.die.0)
    }

    fn one_die(&self) -> Odds {
        let faces = self.die.1;
        let mut odds = Odds::new();
        for &first in faces {
            for &second in faces {
                let is_rerolled = self.reroll_below.is_some_and(|below| first < below);
                let face = if is_rerolled { second } else { first };
                *odds.entry(face).or_default() += 1.0 / faces.len().pow(2) as f64;
            }
        }
        odds
    }

    /// The faces that explode once, if that is its rule.
    fn exploding_once(&self) -> Option<&'static [i64]> {
        let (_, test) = self.die.0.split_once('o')?;
        Some(match test {
            "" => &self.die.1[self.die.1.len() - 1..],
            ">=3" => &[3, 4],
            "<3" => &[1, 2],
            _ => &[1],
        })
    }

    /// Every hand, when each die may be followed by one more roll.
    fn odds_exploding_once(&self, exploding: &[i64]) -> Odds {
        let die = self.one_die();
        let mut deals = Vec::new();
        for (&first, &chance) in &die {
            if !exploding.contains(&first) {
                deals.push((vec![first], chance));
            } else if self.die.0.contains('x') {
                deals.extend(
                    die.iter()
                        .map(|(&next, own)| (vec![first, next], chance * own)),
                );
            } else {
                let each = chance / self.die.1.len() as f64;
                deals.extend(self.die.1.iter().map(|next| (vec![first + next], each)));
            }
        }
        let mut odds = Odds::new();
        for &count in self.count.1 {
            let mut hands = vec![(Vec::new(), 1.0 / self.count.1.len() as f64)];
            for _ in 0..count {
                for (hand, chance) in std::mem::take(&mut hands) {
                    for (deal, own) in &deals {
                        hands.push(([&hand[..], deal].concat(), chance * own));
                    }
                }
            }
            for (mut hand, chance) in hands {
                hand.sort();
                *odds.entry(self.score(&hand)).or_default() += chance;
            }
        }
        odds
    }

    fn odds(&self) -> Odds {
        if let Some(exploding) = self.exploding_once() {
            return self.odds_exploding_once(exploding);
        }
        let die = self.one_die();
        let adding_face = self.die.1.last().filter(|_| self.die.0.ends_with('x'));
        // Each hand so far, with the number of dice still to roll.
        let mut open = BTreeMap::new();
        for &count in self.count.1 {
            open.insert((Vec::new(), count), 1.0 / self.count.1.len() as f64);
        }
        let mut odds = Odds::new();
        while !open.is_empty() {
            for ((hand, left), chance) in std::mem::take(&mut open) {
                if left == 0 {
                    *odds.entry(self.score(&hand)).or_default() += chance;
                    continue;
                }
                for (face, own) in die.iter().filter(|_| chance > 1e-17) {
                    let mut larger = [&hand[..], &[*face]].concat();
                    larger.sort();
                    let left = if Some(face) == adding_face {
                        left
                    } else {
                        left - 1
                    };
                    *open.entry((larger, left)).or_default() += chance * own;
                }
            }
        }
        odds
    }

    fn score(&self, hand: &[i64]) -> i64 {
        let named = self.kept.min(hand.len());
        let kept = match self.keep {
            "k" | "kh" => &hand[hand.len() - named..],
            "kl" => &hand[..named],
            "dl" => &hand[named..],
            "dh" => &hand[..hand.len() - named],
            _ => hand,
        };
        let score = |&face: &i64| {
            let counted = face.clamp(self.least.unwrap_or(-1), self.most.unwrap_or(99));
            match self.success {
                Some((">=", face)) => (counted >= face).into(),
                Some(("<", face)) => (counted < face).into(),
                Some((_, face)) => (counted == face).into(),
                None => counted,
            }
        };
        kept.iter().map(score).sum()
    }
}

#[test]
fn random_pools_match_their_hands_and_their_rolls() {
    const ROLLS: u32 = 400;
    property::check(1000, (pool(), any::<u64>()), |(pool, seed)| {
        let text = pool.text();
        let odds = solved(&text).unwrap();
        assert_same(&odds, &pool.odds(), &text);

        let expression = Expression::parse(&text).unwrap();
        let mut memory = vec![f64::NAN; expression.roll_memory_needed()];
        let mut rng = Generator::new(seed);
        let mut counts = Odds::new();
        for _ in 0..ROLLS {
            let value = expression.roll(&mut rng, &mut memory).unwrap();
            *counts.entry(value).or_default() += 1.0;
        }
        for (value, count) in counts {
            let expected = f64::from(ROLLS) * odds[&value];
            let allowed = 4.5 * expected.sqrt() + 3.0;
            assert!((count - expected).abs() < allowed, "{text} at {value}");
        }
    });
}

#[test]
fn other_spellings_give_the_odds_of_the_released_ones() {
    for (text, same) in [
        ("4d6dl1", "4d6kh3"),
        ("4D6DH", "4d6kl3"),
        ("4d6k3", "4d6kh3"),
        ("2d6ro<3", "2d6r<=2"),
        ("3d6!!kh2", "3d6!kh2"),
        ("d6!!=3", "(d6!) != 3"),
        ("d6!!==3", "(d6!) == 3"),
        ("5d6x", "5d6!"),
        ("3d6XO3", "3d6!!o=3"),
        ("3d8xo>20", "(3d8xo) > 20"),
        ("d8xo>8", "(d8xo8) > 8"),
        ("2d4xo>2d4", "(2d4xo) > 2d4"),
        ("2d4xo >= 3", "(2d4xo) >= 3"),
        ("4dF", "4d3 - 8"),
        ("d66t", "10 * d6 + d6"),
        ("d468t", "100 * d4 + 10 * d6 + d8"),
        ("max(d6, d6, d6)", "3d6kh1"),
        ("MIN (d20,d20)", "2d20kl1"),
        ("d6min3", "max(d6, 3)"),
        ("2d4!min6max9", "min(max(d4!, 6), 9) + min(max(d4!, 6), 9)"),
        ("ceil(d6 / 2)", "d3"),
        ("floor(d6 / 2)", "d6 / 2"),
        ("ceil(-d6 / 4)", "-(d6 / 4)"),
        ("ceil(d6 / -4)", "-(d6 / 4)"),
        ("ceil(floor(d8 / 2) / 2) + 7 / 2", "(d8 / 2 + 1) / 2 + 3"),
        ("1 + (2) d6 * 2", "1 + 2d6 * 2"),
        ("max(0, 3)d6", "3d6"),
        ("-(2)d6", "-2d6"),
    ] {
        assert_same(&solved(text).unwrap(), &solved(same).unwrap(), text);
    }
}

#[test]
fn large_pools_keep_their_mass_and_mean() {
    for (text, expected) in [
        ("10d6xcs5", 4.0),
        ("10d6!cs5", 10.0 / 3.0),
        ("(1d4)d6", 8.75),
        ("4d6min3", 16.0),
        ("5000d6xcs5", 2000.0),
        ("200d2xr1", 1400.0),
        ("((d4)d6)d6!", 8.75 * 4.2),
        ("(10d10)d6cs4", 27.5),
        ("100d66t", 3850.0),
        ("3d8xo", 3.0 * 4.5 * 9.0 / 8.0),
        ("d1000000xo1", 500_000.5 * 1.000_001),
        ("1000d10xo>=9cs8", 360.0),
        ("30d6xodl0", 30.0 * 3.5 * 7.0 / 6.0),
        ("d100000>d100000", 0.499_995),
        ("d1000000 != d1000000", 0.999_999),
        ("max(d100000, d100000)", 100_001.0 * 399_999.0 / 600_000.0),
        ("d100000 + d100000", 100_001.0),
        ("3d50000", 75_001.5),
        ("(d100000 + 100000) / (d100000 + 100000) < 1", 0.499_995),
    ] {
        let odds = solved(text).unwrap();
        assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-10, "{text}");
        assert!((mean(&odds) / expected - 1.0).abs() < 1e-10, "{text}");
    }
}

#[test]
fn large_operands_match_every_pair() {
    type Operator = fn(i64, i64) -> i64;
    let operators: [(&str, Operator); 12] = [
        ("(A) < (B)", |a, b| (a < b).into()),
        ("(A) <= (B)", |a, b| (a <= b).into()),
        ("(A) == (B)", |a, b| (a == b).into()),
        ("(A) != (B)", |a, b| (a != b).into()),
        ("(A) >= (B)", |a, b| (a >= b).into()),
        ("(A) > (B)", |a, b| (a > b).into()),
        ("max(A, B)", i64::max),
        ("min(A, B)", i64::min),
        ("(A) + (B)", |a, b| a + b),
        ("(A) - (B)", |a, b| a - b),
        ("(A) / (B)", |a, b| (a as f64 / b as f64).floor() as i64),
        ("ceil((A) / (B))", |a, b| {
            (a as f64 / b as f64).ceil() as i64
        }),
    ];
    for (left, right) in [
        ("3d200 - 250", "d333"),
        ("2d300kh1 * 2", "2 * 2d120 - 241"),
        ("d400 - 1000", "d500 + 7"),
    ] {
        let (lefts, rights) = (solved(left).unwrap(), solved(right).unwrap());
        for (form, apply) in operators {
            let mut expected = Odds::new();
            for (&a, a_chance) in &lefts {
                for (&b, b_chance) in &rights {
                    *expected.entry(apply(a, b)).or_default() += a_chance * b_chance;
                }
            }
            let text = form.replace('A', left).replace('B', right);
            assert_same(&solved(&text).unwrap(), &expected, &text);
        }
    }
    // With a rule that changes nothing, the dice are added in the usual way.
    let (quick, usual) = (solved("3d5000").unwrap(), solved("3d5000min1").unwrap());
    for (value, chance) in usual {
        assert!((quick[&value] / chance - 1.0).abs() < 1e-11, "{value}");
    }
}

#[test]
fn a_huge_pool_that_keeps_nothing_is_zero_or_refused() {
    for text in [
        "1000d1000000kh0",
        "10000d1000000dl10000",
        "10000d1000000xkh0",
    ] {
        assert_same(&solved(text).unwrap(), &Odds::from([(0, 1.0)]), text);
    }
    assert!(solved("(d10000)d1000000kh0").is_err());
}

#[test]
fn errors_point_at_the_character() {
    let deep = "max(1,".repeat(20);
    for (text, position, reason) in [
        ("4d6d1", 3, "4d6dl1"),
        ("2d6dl3", 0, "drops more"),
        ("4d6kh3dl1", 6, "already"),
        ("d6!!!", 4, "already"),
        ("2d6x3", 4, "to multiply"),
        ("d1x", 0, "for ever"),
        ("2d6xo7", 5, "no such face"),
        ("2d6xo!", 5, "already"),
        ("2d6!xo", 4, "already"),
        ("dFxo", 0, "numbered 1, 2, 3"),
        ("4d6xo3kh2", 0, "the highest or the lowest"),
        ("10000d6xokh5", 0, "too many outcomes"),
        ("d1000000xo>5", 0, "too many outcomes"),
        ("2d1000000kh1cs5", 0, "too many outcomes"),
        ("d1000 / (d1000 - 5)", 6, "divisor can be 0"),
        ("dF!", 0, "numbered 1, 2, 3"),
        ("d6t", 1, "d66t"),
        ("d60t", 1, "d66t"),
        ("d65602t", 1, "d66t"),
        ("d6min", 5, "the least"),
        ("d6min4max3", 0, "above its max"),
        ("max(2d6)", 7, "2d6kh1"),
        ("ceil d6", 5, "opening bracket"),
        ("floor(d6, 2)", 8, "closing bracket"),
        ("ceil(6 / (d6 - 1))", 7, "divisor can be 0"),
        ("(d4 - 2)d6", 8, "below 0"),
        ("(d2)d6kh3", 4, "keeps more"),
        ("(d20000)d2", 8, "10,000 dice"),
        ("(1000000000*9)d2", 14, "10,000 dice"),
        ("(d10000)d6xkh5", 8, "too many outcomes"),
        (&deep, 96, "nested"),
    ] {
        let Err(Error::Dice(error)) = solved(text) else {
            panic!("{text} was accepted")
        };
        assert!(
            error.position() == position && error.reason().contains(reason),
            "{text}: {error}"
        );
    }
}

#[test]
fn expressions_are_said_in_words() {
    for (text, words) in [
        ("-d6 * 2", "minus a die of 6 sides times 2"),
        (
            "2d6 >= 9",
            "2 dice of 6 sides (add them up) is at least 9: 1 if so, otherwise 0",
        ),
        (
            "10d6cs5r<3x",
            "10 dice of 6 sides (re-roll less than 3 once, each 6 adds another die, count those that show 5 or more)",
        ),
        (
            "(d3+1)d6min3dh2",
            "[a die of 3 sides plus 1] dice of 6 sides (a die counts at least 3, drop the highest 2, add them up)",
        ),
        (
            "max(dF, ceil(d66t/2))",
            "the highest of [a Fate die of -1, 0 or 1] and [[a roll of a die for each digit, up to 66 divided by 2 (rounded up)]]",
        ),
        (
            "3d8xo>=7",
            "3 dice of 8 sides (a first roll of 7 or more adds another die, which adds no more, add them up)",
        ),
        ("2d20kl1", "2 dice of 20 sides (keep the lowest)"),
    ] {
        assert_eq!(
            Expression::parse(text).unwrap().in_words().to_string(),
            words
        );
    }
}

#[test]
fn only_spellings_that_other_tools_read_otherwise_get_a_hint() {
    let hints = |text| Expression::parse(text).unwrap().hints().collect::<Vec<_>>();
    for (text, offered) in [
        ("10d6>=4", "10d6cs>=4"),
        ("(d3)d10 > 7", "10d6cs>=4"),
        ("D66", "d66t"),
        ("d10!>=9", "10d10xo>=9"),
        ("10d6!cs5", "10d6xcs5"),
        ("4d6!kh3", "write x"),
        ("ceil(d6/2 + d6/2)", "divide last"),
    ] {
        assert!(
            matches!(hints(text)[..], [hint] if hint.contains(offered)),
            "{text}"
        );
    }
    for text in [
        "2d6 >= 9",
        "d6 >= 4",
        "(10d6) >= 4",
        "2d20kh1 >= 15",
        "10d6cs4 >= 5",
        "d66t",
        "3d6!",
        "10d6!!cs5",
        "ceil((d6 + 1)/2) + d6/2 + 1",
    ] {
        assert_eq!(hints(text), [""; 0], "{text}");
    }
}
