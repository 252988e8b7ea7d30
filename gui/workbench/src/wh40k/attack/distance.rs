//! The distance at which an attack starts, and what a distance keeps from firing.

use super::AttackScenario;
use crate::report::format;
use crate::wh40k::built_in;
use crate::wh40k::units::{Engagement, Phase, Setting, UnitCard, WeaponRow, condition_title};
use wargauge_kernel::attack::{Condition, Edition};
use wargauge_kernel::dice::Amount;

/// Long guns are seldom fired from farther away, since terrain is in between.
const LONGEST_USUAL: u16 = 24;
/// A unit's main guns have this share of its firepower.
const MAIN_SHARE: f64 = 0.75;

/// Within this, a Towering unit shoots down at the ground.
const TOWERING_INCHES: u16 = 12;

/// The longest range that a unit's main guns all have.
pub(super) fn main_range<'w>(weapons: impl Iterator<Item = &'w WeaponRow>) -> Option<u16> {
    let mut guns: Vec<&WeaponRow> = weapons
        .filter(|row| !row.melee && row.range.is_some())
        .collect();
    if !guns.iter().all(|gun| is_pistol(gun)) {
        guns.retain(|gun| !is_pistol(gun));
    }
    guns.sort_by_key(|gun| std::cmp::Reverse(gun.range));
    let wanted = MAIN_SHARE * guns.iter().map(|gun| firepower(gun)).sum::<f64>();
    let mut so_far = 0.0;
    let last = guns.iter().find(|gun| {
        so_far += firepower(gun);
        so_far >= wanted
    });
    last?.range
}

pub(super) fn is_pistol(gun: &WeaponRow) -> bool {
    let mut abilities = gun.abilities.iter().map(|printed| printed.to_lowercase());
    abilities.any(|printed| printed.contains("pistol") || printed.contains("close"))
}

/// A rough measure that needs no target.
fn firepower(gun: &WeaponRow) -> f64 {
    let mean = |dice: &str| dice.parse().map_or(1.0, |amount: Amount| amount.mean());
    f64::from(gun.count) * mean(&gun.attacks) * mean(&gun.strength) * mean(&gun.damage)
}

/// Where an added attacker of the matrix shoots from: the scenario's distance, or nearer if its guns need that.
pub(super) fn closed_to_range(inches: Option<f64>, attacker: &UnitCard) -> Option<f64> {
    let range = main_range(attacker.led_weapons()).map_or(f64::MAX, f64::from);
    inches.map(|inches| inches.min(range))
}

impl AttackScenario {
    /// The situations that a known distance decides.
    pub const BY_DISTANCE: [Condition; 2] = [Condition::HalfRange, Condition::LongRange];

    /// The distance that the window starts at, and why, if the attacker has guns with a range.
    pub fn usual_distance(&self) -> Option<(f64, &'static str)> {
        let limits = [
            (
                main_range(self.led_weapons())?,
                "The farthest that its main guns all reach.",
            ),
            (LONGEST_USUAL, "A usual distance for long guns."),
            (
                built_in::hidden_beyond(&self.target).unwrap_or(u16::MAX),
                "A Lone Operative cannot be shot from farther away.",
            ),
        ];
        let (inches, why) = limits.into_iter().min_by_key(|&(inches, _)| inches)?;
        Some((inches.into(), why))
    }

    /// Whether the distance is the one that the window starts at.
    pub fn is_at_usual_distance(&self) -> bool {
        self.distance.is_some() && self.distance == self.usual_distance().map(|(inches, _)| inches)
    }

    /// Sets the distance. One that is known takes the place of the situations that it decides.
    pub fn set_distance(&mut self, inches: Option<f64>) {
        self.distance = inches;
        if inches.is_some() {
            self.situation
                .retain(|own| !Self::BY_DISTANCE.contains(own));
        }
    }

    /// Whether any gun is fired, so that the distance matters.
    pub fn shoots(&self) -> bool {
        self.phase != Some(Phase::Melee) && self.led_weapons().any(|weapon| !weapon.melee)
    }
}

/// Says why nothing is fired, if that is because of the distance.
pub(super) fn out_of_reach(engagement: &Engagement<'_>) -> Option<String> {
    let inches = engagement.setting().distance?.inches();
    let away = format!("the target is {}\" away", format::short(inches));
    let volley = engagement.volley(&[]);
    let arms = engagement.arms().filter(|arm| arm.member().is_some());
    let arms = arms.filter(|arm| engagement.phases().any(|phase| phase == arm.phase()));
    let weapons: Vec<_> = arms.map(|arm| arm.weapon()).collect();
    if weapons.iter().any(|weapon| volley.can_use(weapon)) {
        return None;
    }
    if weapons.iter().all(|weapon| !volley.is_in_range(weapon)) {
        let longest = weapons
            .iter()
            .filter_map(|weapon| volley.range_of(weapon))
            .max()?;
        return Some(format!(
            "Nothing is in range: {away}, and the longest gun reaches {longest}\"."
        ));
    }
    let limit = built_in::hidden_beyond(engagement.target.card)?;
    (inches > limit.into())
        .then(|| format!("A Lone Operative cannot be shot from over {limit}\", and {away}."))
}

/// What the distance leaves open, or what is ticked against it.
pub(super) fn warnings(engagement: &Engagement<'_>) -> Vec<String> {
    let Setting {
        distance,
        situation,
        ..
    } = engagement.setting();
    let Some(gap) = distance.filter(|_| engagement.phase != Some(Phase::Melee)) else {
        return Vec::new();
    };
    let ticked = AttackScenario::BY_DISTANCE
        .into_iter()
        .filter(|&own| situation.has(own));
    let mut warnings: Vec<String> = ticked
        .map(|own| {
            format!(
                "{} is ticked, so it holds for every gun whatever the distance.",
                condition_title(own)
            )
        })
        .collect();
    let looks_down = engagement.edition == Edition::Eleventh
        && engagement.attacker.card.is("Towering")
        && gap.is_within(TOWERING_INCHES);
    if looks_down && !situation.has(Condition::PlungingFire) {
        warnings.push("A Towering unit this near has Plunging Fire if the target is at ground level. That is not known, so tick it if it is.".to_owned());
    }
    warnings
}
