//! Notices spellings that other tools read otherwise.

use super::Expression;
use super::needs::Needs;
use super::operator::Operator;
use super::parse::{Function, Token, listen};
use super::pool::{Numbering, Pool, TopFace};

const COMPARES_TOTAL: &str = "This compares the total of the dice. To count the dice that pass, as some tools do, put cs before the sign: 10d6cs>=4.";
const MANY_SIDES: &str =
    "This is one die with that many sides. For a die of tens and a die of units, write d66t.";
const EXPLODES_IN_ONE_DIE: &str = "With !, a die and its further rolls are kept or counted as one. To have each as a die of its own, as some tools do, write x: 10d6xcs5.";
const NAMES_NO_FACES: &str = "This compares the total of the dice, and only a top face explodes. To have other faces explode, once, write xo before the sign: 10d10xo>=9.";
const ROUNDS_EARLY: &str =
    "Each division rounds at once. To round only the end result, as some tools do, divide last.";

impl Expression<'_> {
    /// A sentence for each spelling in it that other tools read otherwise, such as `10d6>=4`,
    /// `D66` or `10d6!cs5`. It takes the feature `more-dice`.
    pub fn hints(&self) -> impl Iterator<Item = &'static str> + use<> {
        let mut noticed = Noticed::default();
        listen(self.text(), &mut Needs::default(), &mut |token| {
            noticed.hear(token)
        });
        let hints = [
            (noticed.compares_total, COMPARES_TOTAL),
            (noticed.names_no_faces, NAMES_NO_FACES),
            (noticed.many_sides, MANY_SIDES),
            (noticed.explodes_in_one_die, EXPLODES_IN_ONE_DIE),
            (noticed.rounds_early, ROUNDS_EARLY),
        ];
        hints
            .into_iter()
            .filter_map(|(applies, hint)| applies.then_some(hint))
    }
}

#[derive(Default)]
struct Noticed {
    compares_total: bool,
    names_no_faces: bool,
    many_sides: bool,
    explodes_in_one_die: bool,
    rounds_early: bool,
    /// The last three tokens, the oldest first.
    recent: [Option<Token>; 3],
    /// How many of `floor` and `ceil` are open.
    roundings: u8,
    /// Whether the innermost of them has had a division.
    has_divided: bool,
}

impl Noticed {
    fn hear(&mut self, token: Token) {
        match token {
            Token::Pool(pool) | Token::CountedPool(pool) => self.hear_pool(&pool),
            Token::Open(Some(Function::RoundDown | Function::RoundUp)) => self.roundings += 1,
            Token::Close(Some(Function::RoundDown | Function::RoundUp)) => {
                self.roundings -= 1;
                self.has_divided = false;
            }
            Token::Applied(operator) => {
                if matches!(operator, Operator::Compare(_)) {
                    self.compares_total |= self.tests_dice_against_a_face();
                    self.names_no_faces |= self.tests_explosions_against_a_face();
                }
                self.rounds_early |= self.has_divided;
                self.has_divided = self.roundings > 0 && operator.divides();
            }
            Token::Number(_)
            | Token::Negation
            | Token::Sign(_)
            | Token::Open(_)
            | Token::Comma
            | Token::Close(_) => {}
        }
        let [_, earlier, last] = self.recent;
        self.recent = [earlier, last, Some(token)];
    }

    fn hear_pool(&mut self, pool: &Pool) {
        self.many_sides |=
            pool.faces.numbering == Numbering::Plain && matches!(pool.sides, 66 | 666);
        self.explodes_in_one_die |=
            pool.top_face == TopFace::Explodes && (pool.keep.is_some() || pool.successes.is_some());
    }

    /// Other tools read `d10!>=9` as a die that explodes on a 9 or a 10.
    fn tests_explosions_against_a_face(&self) -> bool {
        let [
            Some(Token::Pool(pool) | Token::CountedPool(pool)),
            _,
            Some(Token::Number(number)),
        ] = self.recent
        else {
            return false;
        };
        !matches!(pool.top_face, TopFace::Stands | TopFace::Open)
            && pool.successes.is_none()
            && number <= pool.sides.into()
    }

    /// Nobody who writes `2d6 >= 9` means to count dice, since no die shows a 9.
    fn tests_dice_against_a_face(&self) -> bool {
        let (pool, has_several, number) = match self.recent {
            [Some(Token::Pool(pool)), _, Some(Token::Number(number))] => {
                (pool, pool.kept() > 1, number)
            }
            [
                Some(Token::CountedPool(pool)),
                _,
                Some(Token::Number(number)),
            ] => (pool, true, number),
            _ => return false,
        };
        has_several
            && pool.successes.is_none()
            && pool.faces.numbering == Numbering::Plain
            && number <= pool.sides.into()
    }
}
