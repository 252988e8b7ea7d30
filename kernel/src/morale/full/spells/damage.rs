//! The damage roll.

use crate::accessors::getters;
use crate::dice::{drn_odds, opposed_failure};
use crate::keyed::keyed_enum;
use crate::morale::full::{Edge, Element, Trait, Unit};

keyed_enum! {
    /// How a hit gets past protection.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Armour {
        /// Half of it counts.
        Piercing = "piercing",
        /// None of it counts.
        Negating = "negating",
    }
}

/// The protection roll that lets a hit bypass a quarter of the armour.
const BYPASS_ROLL: i32 = 2;

/// The damage of one hit. Every percentage is rounded down as it is taken.
///
/// ```
/// use wargauge_kernel::morale::full::{Armour, Damage, Element, Source, Unit};
///
/// let fire = Damage::new(15).with_armour(Armour::Piercing).with_element(Element::Fire);
/// let knight = Unit::new(1, 11, 3).with_hit_points(12).with_protection(19);
/// let odds = Source::blast(fire, 6).hit_odds(&knight);
/// assert!((odds.kill() - 0.1518).abs() < 0.0001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    amount: u16,
    armour: Option<Armour>,
    element: Option<Element>,
    edges: u8,
    multiplier: u8,
    multiplied_for: u32,
    is_capped: bool,
    pub(crate) is_halved_if_resisted: bool,
}

/// The dice of one damage roll.
#[derive(Clone, Copy)]
pub(crate) struct Dice {
    pub(crate) attack: i32,
    pub(crate) protection: i32,
    pub(crate) edge: Option<Edge>,
    /// Whether the target passed its roll for magic resistance.
    pub(crate) is_resisted: bool,
}

impl Damage {
    /// Plain damage, against all of the target's protection.
    pub const fn new(amount: u16) -> Self {
        Self {
            amount,
            armour: None,
            element: None,
            edges: 0,
            multiplier: 1,
            multiplied_for: 0,
            is_capped: false,
            is_halved_if_resisted: false,
        }
    }

    /// Sets the damage before the dice.
    pub const fn with_amount(self, amount: u16) -> Self {
        Self { amount, ..self }
    }

    /// Makes it pierce or negate armour.
    pub const fn with_armour(self, armour: Armour) -> Self {
        Self {
            armour: Some(armour),
            ..self
        }
    }

    /// Gives it an element. A resistance of `r` takes `r` off, and then 2`r` percent.
    pub const fn with_element(self, element: Element) -> Self {
        Self {
            element: Some(element),
            ..self
        }
    }

    /// Adds an edge. With several, each hit has one at random.
    pub const fn with_edge(self, edge: Edge) -> Self {
        Self {
            edges: self.edges | edge.bit(),
            ..self
        }
    }

    /// Multiplies what gets through to units with this trait. Several traits share the last multiplier.
    pub const fn multiplied_against(self, victims: Trait, multiplier: u8) -> Self {
        Self {
            multiplier,
            multiplied_for: self.multiplied_for | victims.bit(),
            ..self
        }
    }

    /// Lets a hit do 1 damage at most.
    pub const fn capped(self) -> Self {
        Self {
            is_capped: true,
            ..self
        }
    }

    /// Lets magic resistance halve it, where it would negate the source.
    pub const fn halved_if_resisted(self) -> Self {
        Self {
            is_halved_if_resisted: true,
            ..self
        }
    }

    getters! {
        /// The damage before the dice.
        amount: u16,
        /// Whether it pierces or negates armour.
        armour: Option<Armour>,
        /// Its element.
        element: Option<Element>,
    }

    /// How many edges it has.
    pub(crate) const fn edge_count(&self) -> u32 {
        self.edges.count_ones()
    }

    pub(crate) fn edge(&self, nth: u32) -> Option<Edge> {
        let own = Edge::ALL.iter().filter(|edge| self.edges & edge.bit() != 0);
        own.copied().nth(nth as usize)
    }

    fn protection(&self, unit: &Unit, dice: Dice) -> i32 {
        let mut percent = match self.armour {
            Some(Armour::Negating) => return 0,
            Some(Armour::Piercing) => 50,
            None => 100,
        };
        if dice.edge == Some(Edge::Pierce) {
            percent -= 15;
        }
        let protection = i32::from(unit.protection) * percent / 100;
        if dice.protection == BYPASS_ROLL {
            protection * 3 / 4
        } else {
            protection
        }
    }

    /// The two totals that are held against each other.
    pub(crate) fn totals(&self, unit: &Unit, dice: Dice) -> [i32; 2] {
        [
            i32::from(self.amount) + dice.attack,
            self.protection(unit, dice) + self.resistance(unit) + dice.protection,
        ]
    }

    fn resistance(&self, unit: &Unit) -> i32 {
        self.element.map_or(0, |element| unit.resistance(element))
    }

    /// The hit points that a roll takes, however many the unit has.
    pub(crate) fn dealt(&self, unit: &Unit, dice: Dice) -> u32 {
        let [attack, defence] = self.totals(unit, dice);
        let percent = (100 - 2 * self.resistance(unit)).max(0) as u32;
        let mut damage = (attack - defence).max(0) as u32 * percent / 100;
        if dice.edge == Some(Edge::Slash) {
            damage += damage / 4;
        }
        if dice.edge.is_some_and(|edge| unit.resists(edge)) {
            damage /= 2;
        }
        if self.multiplied_for & unit.traits != 0 {
            damage *= u32::from(self.multiplier);
        }
        if dice.is_resisted {
            damage /= 2;
        }
        if self.is_capped {
            damage.min(1)
        } else {
            damage
        }
    }

    /// Adds the odds of a hit that has this chance of being rolled.
    pub(crate) fn add_odds(&self, odds: &mut HitOdds, chance: f64, unit: &Unit, is_resisted: bool) {
        let edges = self.edge_count().max(1);
        for nth in 0..edges {
            let edge = self.edge(nth);
            let mut add = |attack: i32, protection: i32, odds_of_dice: f64| {
                let dice = Dice {
                    attack,
                    protection,
                    edge,
                    is_resisted,
                };
                let chance = chance * odds_of_dice / f64::from(edges);
                odds.add(self.dealt(unit, dice), unit, chance);
            };
            // But for a bypass, only the attack's lead over the protection roll matters.
            let reach = drn_odds().len() as i32;
            for lead in -reach..reach {
                let any = opposed_failure(lead - 1) - opposed_failure(lead);
                let bypass = drn_chance(lead + BYPASS_ROLL) * drn_chance(BYPASS_ROLL);
                add(lead + BYPASS_ROLL, BYPASS_ROLL, bypass);
                add(lead, 0, (any - bypass).max(0.0));
            }
        }
    }
}

fn drn_chance(total: i32) -> f64 {
    drn_odds().get(total as usize).copied().unwrap_or(0.0)
}

/// What one hit does to an unhurt unit. It is exact but for dice that come up once in 1e16 rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitOdds {
    mean_damage: f64,
    kill: f64,
    harm: f64,
    mean_share: f64,
}

impl HitOdds {
    pub(crate) const NONE: Self = Self {
        mean_damage: 0.0,
        kill: 0.0,
        harm: 0.0,
        mean_share: 0.0,
    };

    fn add(&mut self, damage: u32, unit: &Unit, chance: f64) {
        let hit_points = u32::from(unit.own_hit_points());
        self.mean_damage += chance * f64::from(damage);
        self.mean_share += chance * f64::from(damage.min(hit_points)) / f64::from(hit_points);
        if damage > 0 {
            self.harm += chance;
        }
        if damage >= hit_points {
            self.kill += chance;
        }
    }

    getters! {
        /// The mean damage, not capped at the unit's hit points.
        mean_damage: f64,
        /// The mean share of the unit's hit points that it takes.
        mean_share: f64,
    }

    /// The chance that it kills.
    pub const fn kill(&self) -> f64 {
        self.kill.min(1.0)
    }

    /// The chance that it does any damage.
    pub const fn harm(&self) -> f64 {
        self.harm.min(1.0)
    }
}
