//! Says an expression in words, so that a player can see how it was read.

use super::Expression;
use super::needs::Needs;
use super::operator::{Comparison, Operator};
use super::parse::{Function, Token, listen};
use super::pool::{FaceTest, Keep, Numbering, Pool, TopFace};
use core::fmt::{self, Display, Formatter};

impl<'a> Expression<'a> {
    /// The expression in English. It takes the feature `more-dice`.
    ///
    /// ```
    /// use wargauge_kernel::dice::Expression;
    ///
    /// let words = Expression::parse("4d6dl1 + 2")?.in_words().to_string();
    /// assert_eq!(words, "4 dice of 6 sides (drop the lowest, add them up) plus 2");
    /// # Ok::<(), wargauge_kernel::Error>(())
    /// ```
    pub fn in_words(&self) -> impl Display + use<'a> {
        let text = self.text();
        fmt::from_fn(move |f| {
            let mut written = Ok(());
            listen(text, &mut Needs::default(), &mut |token| {
                written = written.and_then(|()| say(f, token));
            });
            written
        })
    }
}

fn say(f: &mut Formatter<'_>, token: Token) -> fmt::Result {
    let words = match token {
        Token::Number(number) => return write!(f, "{number}"),
        Token::Pool(pool) if pool.count == 1 => return say_pool(f, "a ", &pool, true),
        Token::Pool(pool) => return say_pool(f, format_args!("{} ", pool.count), &pool, false),
        Token::CountedPool(pool) => return say_pool(f, " ", &pool, false),
        Token::Negation => "minus ",
        Token::Sign(Operator::Add) => " plus ",
        Token::Sign(Operator::Subtract) => " minus ",
        Token::Sign(Operator::Multiply) => " times ",
        Token::Sign(Operator::Divide | Operator::DivideUp) => " divided by ",
        Token::Sign(Operator::Compare(comparison)) => match comparison {
            Comparison::Less => " is less than ",
            Comparison::AtMost => " is at most ",
            Comparison::Equal => " is exactly ",
            Comparison::Unequal => " is not ",
            Comparison::AtLeast => " is at least ",
            Comparison::Greater => " is more than ",
        },
        Token::Applied(Operator::Divide) => " (rounded down)",
        Token::Applied(Operator::DivideUp) => " (rounded up)",
        Token::Applied(Operator::Compare(_)) => ": 1 if so, otherwise 0",
        Token::Sign(Operator::Higher | Operator::Lower) | Token::Applied(_) => "",
        Token::Open(Some(Function::Highest)) => "the highest of [",
        Token::Open(Some(Function::Lowest)) => "the lowest of [",
        Token::Open(_) => "[",
        Token::Comma => "] and [",
        Token::Close(_) => "]",
    };
    f.write_str(words)
}

fn say_pool(f: &mut Formatter<'_>, count: impl Display, pool: &Pool, is_one: bool) -> fmt::Result {
    let dice = if is_one { "die" } else { "dice" };
    match pool.faces.numbering {
        Numbering::Plain if pool.sides == 1 => write!(f, "{count}{dice} of 1 side"),
        Numbering::Plain => write!(f, "{count}{dice} of {} sides", pool.sides),
        Numbering::Fate => write!(f, "{count}Fate {dice} of -1, 0 or 1"),
        Numbering::Digits(highest) => {
            let rolls = if is_one { "roll" } else { "rolls" };
            write!(f, "{count}{rolls} of a die for each digit, up to {highest}")
        }
    }?;
    let mut rules = Rules { f, has_any: false };
    say_rules(&mut rules, pool, is_one)?;
    if rules.has_any {
        f.write_str(")")?;
    }
    Ok(())
}

/// A list in brackets.
struct Rules<'a, 'f> {
    f: &'a mut Formatter<'f>,
    has_any: bool,
}

impl Rules<'_, '_> {
    fn add(&mut self, rule: impl Display) -> fmt::Result {
        let lead = if self.has_any { ", " } else { " (" };
        self.has_any = true;
        write!(self.f, "{lead}{rule}")
    }
}

/// In the order in which they apply.
fn say_rules(rules: &mut Rules<'_, '_>, pool: &Pool, is_one: bool) -> fmt::Result {
    if let Some(test) = pool.reroll {
        rules.add(format_args!("re-roll {} once", faces(test)))?;
    }
    let top = pool.sides;
    match pool.top_face {
        TopFace::Stands => {}
        TopFace::Explodes | TopFace::Compounds => {
            rules.add(format_args!("each {top} adds another roll to its die"))?;
        }
        TopFace::Open => rules.add(format_args!(
            "each {top} counts as {} and adds another roll to its die",
            top - 1
        ))?,
        TopFace::AddsDie => rules.add(format_args!("each {top} adds another die"))?,
    }
    if let Some(once) = pool.once {
        let further = if once.adds_die {
            "another die, which adds no more"
        } else {
            "one more roll to its die"
        };
        let faces = faces(once.faces);
        rules.add(format_args!("a first roll of {faces} adds {further}"))?;
    }
    if let Some(least) = pool.faces.least {
        rules.add(format_args!("a die counts at least {least}"))?;
    }
    if let Some(most) = pool.faces.most {
        rules.add(format_args!("a die counts at most {most}"))?;
    }
    if let Some(keep) = pool.keep {
        rules.add(kept(keep))?;
    }
    let keeps_one = pool.keep.is_some_and(|keep| !keep.drops && keep.count == 1);
    let stays_one = is_one && !pool.adds_dice();
    match pool.successes {
        Some(test) => rules.add(format_args!("count those that show {}", faces(test))),
        None if keeps_one || stays_one => Ok(()),
        None => rules.add("add them up"),
    }
}

fn kept(keep: Keep) -> impl Display {
    let verb = if keep.drops { "drop" } else { "keep" };
    let end = if keep.highest == keep.drops {
        "lowest"
    } else {
        "highest"
    };
    fmt::from_fn(move |f| match keep.count {
        1 => write!(f, "{verb} the {end}"),
        count => write!(f, "{verb} the {end} {count}"),
    })
}

fn faces(FaceTest { comparison, number }: FaceTest) -> impl Display {
    fmt::from_fn(move |f| match comparison {
        Comparison::Less => write!(f, "less than {number}"),
        Comparison::AtMost => write!(f, "{number} or less"),
        Comparison::Equal => write!(f, "{number}"),
        Comparison::Unequal => write!(f, "anything but {number}"),
        Comparison::AtLeast => write!(f, "{number} or more"),
        Comparison::Greater => write!(f, "more than {number}"),
    })
}
