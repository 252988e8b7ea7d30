//! The damage roll.

use crate::accessors::getters;
use crate::dice::{drn_odds, opposed_failure};
use crate::keyed::keyed_enum;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::{Edge, Element, Stat, Trait, Unit};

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

keyed_enum! {
    /// What the damage that gets through is taken as. An army that stands feels only what takes hit points.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Harm {
        /// Hit points. On a field, poison takes them a tenth at a time.
        #[default]
        Wounds = "wounds",
        /// Fatigue, against which a resistance counts double.
        Fatigue = "fatigue",
        /// Paralysis, for half of what it exceeds the victim's size by, in rounds.
        Paralysis = "paralysis",
        /// Hit points, which heal and refresh the attacker.
        Drain = "drain",
        /// The same, but only the first 5 points do so.
        PartialDrain = "partial-drain",
        /// Hit points that are only believed lost. They kill like any, but wound nobody and never heal.
        False = "false",
        /// Strength, for good.
        Weakness = "weakness",
    }
}

impl Harm {
    /// Whether it can kill by itself.
    pub const fn takes_hit_points(self) -> bool {
        match self {
            Self::Wounds | Self::Drain | Self::PartialDrain | Self::False => true,
            Self::Fatigue | Self::Paralysis | Self::Weakness => false,
        }
    }
}

/// The lowest protection roll, which lets a hit bypass a quarter of the armour.
const BYPASS_ROLL: i32 = 2;
/// A protection roll that never does.
const HIGH_ROLL: i32 = 10;

/// How a hit meets its victim.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub(crate) zone: Zone,
    /// What the attacker's strength and charge add to the damage.
    pub(crate) force: i32,
    /// The protection of a shield that has caught it.
    pub(crate) shield: i32,
    /// What rage adds to the victim's natural protection.
    pub(crate) rage: i32,
    /// The highest protection roll that lets it bypass a quarter of the armour.
    pub(crate) bypass_roll: i32,
}

impl Impact {
    /// That of an area on a fresh unit.
    pub(crate) const AREA: Self = Self {
        zone: Zone::Whole,
        force: 0,
        shield: 0,
        rage: 0,
        bypass_roll: BYPASS_ROLL,
    };
}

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
    pub(super) is_mundane: bool,
    harm: Harm,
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
    pub(crate) impact: Impact,
}

impl Damage {
    /// Plain, magical damage, against all of the target's protection.
    pub const fn new(amount: u16) -> Self {
        Self {
            amount,
            armour: None,
            element: None,
            edges: 0,
            multiplier: 1,
            multiplied_for: 0,
            is_capped: false,
            is_mundane: false,
            harm: Harm::Wounds,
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

    /// Makes it not magical, so that it may pass through the ethereal, and meets invulnerability.
    pub const fn mundane(self) -> Self {
        Self {
            is_mundane: true,
            ..self
        }
    }

    /// Sets what it is taken as.
    pub const fn with_harm(self, harm: Harm) -> Self {
        Self { harm, ..self }
    }

    getters! {
        /// Whether it is not magical.
        is_mundane: bool,
        /// What it is taken as.
        harm: Harm,
        /// The damage before the dice.
        amount: u16,
        /// Whether it pierces or negates armour.
        armour: Option<Armour>,
        /// Its element.
        element: Option<Element>,
    }

    pub(crate) const fn has_edge(&self, edge: Edge) -> bool {
        self.edges & edge.bit() != 0
    }

    /// How many edges it has.
    pub(crate) const fn edge_count(&self) -> u32 {
        self.edges.count_ones()
    }

    pub(crate) fn edge(&self, nth: u32) -> Option<Edge> {
        let own = Edge::ALL.iter().filter(|edge| self.edges & edge.bit() != 0);
        own.copied().nth(nth as usize)
    }

    #[inline]
    fn protection(&self, unit: &Unit, dice: Dice) -> i32 {
        let impact = dice.impact;
        let mut natural = i32::from(unit.natural_protection()) + impact.rage;
        if self.is_mundane {
            natural = natural.max(unit.value(Stat::Invulnerability));
        }
        let whole = unit.protection_of(impact.zone, natural) + impact.shield;
        let mut protection = match self.armour {
            Some(Armour::Negating) => return 0,
            Some(Armour::Piercing) => whole / 2,
            None => whole,
        };
        // The logs of real battles show that it is the part taken off that is rounded down.
        if dice.edge == Some(Edge::Pierce) {
            protection -= whole * 15 / 100;
        }
        if dice.protection <= impact.bypass_roll {
            protection * 3 / 4
        } else {
            protection
        }
    }

    /// The two totals that are held against each other.
    #[inline]
    pub(crate) fn totals(&self, unit: &Unit, dice: Dice) -> [i32; 2] {
        let mut base = i32::from(self.amount) + dice.impact.force;
        if dice.edge == Some(Edge::Blunt) && dice.impact.zone == Zone::Head {
            base += base / 4;
        }
        [
            base + dice.attack,
            self.protection(unit, dice) + self.resistance(unit) + dice.protection,
        ]
    }

    fn resistance(&self, unit: &Unit) -> i32 {
        let resistance = self.element.map_or(0, |element| unit.resistance(element));
        if self.harm == Harm::Fatigue {
            2 * resistance
        } else {
            resistance
        }
    }

    /// What a roll takes, however much the unit has.
    #[inline]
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
        if matches!(self.harm, Harm::Drain | Harm::PartialDrain) && unit.is(Trait::Inanimate) {
            damage /= 4;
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

    /// Roughly the mean of what an area does, in tenths. It is for a mage's aim, where the exact mean would cost too much.
    pub(crate) fn rough_tenths(&self, unit: &Unit) -> i32 {
        let dice = Dice {
            attack: HIGH_ROLL,
            protection: HIGH_ROLL,
            edge: self.edge(0),
            is_resisted: false,
            impact: Impact::AREA,
        };
        let [attack, defence] = self.totals(unit, dice);
        let lead = attack - defence;
        // This parabola is within a third of a point of what the dice make of a small lead.
        let tenths = if lead > 8 {
            10 * lead
        } else {
            (lead + 8).max(0).pow(2) / 3
        };
        let tenths = tenths * (100 - 2 * self.resistance(unit)).clamp(0, 200) / 100;
        if self.is_capped {
            tenths.min(10)
        } else {
            tenths
        }
    }

    /// Adds the odds of a hit that has this chance of being rolled.
    pub(crate) fn add_odds(
        &self,
        odds: &mut HitOdds,
        chance: f64,
        unit: &Unit,
        impact: Impact,
        is_resisted: bool,
    ) {
        let edges = self.edge_count().max(1);
        for nth in 0..edges {
            let edge = self.edge(nth);
            let mut add = |lead: i32, protection: i32, odds_of_dice: f64| {
                let dice = Dice {
                    attack: lead + protection,
                    protection,
                    edge,
                    is_resisted,
                    impact,
                };
                let chance = chance * odds_of_dice / f64::from(edges);
                self.each_wound(unit, dice, |share, wound| {
                    odds.add(wound, unit, chance * share)
                });
            };
            // But for a bypass, only the attack's lead over the protection roll matters.
            let reach = drn_odds().len() as i32;
            for lead in -reach..reach {
                let mut any = opposed_failure(lead - 1) - opposed_failure(lead);
                for low_roll in BYPASS_ROLL..impact.bypass_roll + 1 {
                    let bypass = drn_chance(lead + low_roll) * drn_chance(low_roll);
                    add(lead, low_roll, bypass);
                    any -= bypass;
                }
                add(lead, HIGH_ROLL, any.max(0.0));
            }
        }
    }
}

/// What a hit does once nothing more can stop it.
#[derive(Clone, Copy)]
pub(crate) struct Wound {
    pub(crate) damage: u32,
    pub(crate) kills: bool,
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

    fn add(&mut self, wound: Wound, unit: &Unit, chance: f64) {
        let hit_points = u32::from(unit.own_hit_points());
        let lost = if wound.kills {
            hit_points
        } else {
            wound.damage.min(hit_points)
        };
        self.mean_damage += chance * f64::from(wound.damage);
        self.mean_share += chance * f64::from(lost) / f64::from(hit_points);
        if wound.damage > 0 {
            self.harm += chance;
        }
        if wound.kills {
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
