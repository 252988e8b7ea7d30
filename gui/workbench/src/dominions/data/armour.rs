//! Armour, and what it gives its wearer.

use super::monster::saturated;
use crate::dominions::troop::Troop;
use itertools::Itertools;

/// The `type` of a shield.
const SHIELD: i32 = 4;
const BODY_ARMOUR: i32 = 5;
const HELMET: i32 = 6;
/// An area spell meets this share of the body's protection, and the rest of the head's.
const BODY_SHARE: f64 = 0.9;

#[derive(Clone, Default)]
pub(super) struct Armour {
    pub(super) name: String,
    pub(super) kind: i32,
    pub(super) defence: i32,
    pub(super) encumbrance: i32,
    /// Of the head, the torso, the arms and the legs.
    pub(super) zones: [u8; 4],
    /// What it adds everywhere.
    pub(super) general: u8,
    /// The protection that a mod gave to whatever its type covers.
    pub(super) given_protection: Option<i32>,
}

impl Armour {
    /// Body armour that does not yet protect.
    pub(super) fn for_body(name: String) -> Self {
        Self {
            name,
            kind: BODY_ARMOUR,
            ..Self::default()
        }
    }

    /// Sets its type. A mod may have given the protection first.
    pub(super) fn set_kind(&mut self, kind: i32) {
        self.kind = kind;
        if let Some(protection) = self.given_protection {
            self.protect(protection);
        }
    }

    pub(super) fn protect_parts(&mut self, head: i32, body: i32) {
        self.given_protection = None;
        self.zones = [head, body, body, body].map(saturated);
    }

    /// Sets the protection of a zone, as the table numbers them. A shield's does not count against spells.
    pub(super) fn protect_zone(&mut self, zone: i32, protection: i32) {
        match zone {
            1..=4 => self.zones[zone as usize - 1] = saturated(protection),
            6 => self.general = saturated(protection),
            _ => {}
        }
    }

    /// Sets the protection of all that its type covers.
    pub(super) fn protect(&mut self, protection: i32) {
        self.given_protection = Some(protection);
        self.zones = match self.kind {
            SHIELD => [0; 4],
            HELMET => [protection, 0, 0, 0].map(saturated),
            _ => [0, protection, protection, protection].map(saturated),
        };
    }

    fn head(&self) -> u8 {
        self.zones[0]
    }

    fn body(&self) -> u8 {
        let [_, torso, arms, legs] = self.zones.map(u32::from);
        ((2 * torso + arms + legs) / 4) as u8
    }
}

/// Puts armour on a unit that has only its natural protection and encumbrance.
pub(super) fn wear(troop: &mut Troop, given: &[&Armour]) {
    // A later piece takes the place of an earlier one of its type.
    let pieces = given
        .iter()
        .copied()
        .rev()
        .unique_by(|piece| piece.kind)
        .collect_vec();
    let best = |part: fn(&Armour) -> u8| {
        let protections = pieces.iter().map(|piece| part(piece));
        f64::from(protections.max().unwrap_or(0))
    };
    let natural = f64::from(troop.protection);
    let general = best(|piece| piece.general);
    let with_natural = |worn: f64| {
        let worn = worn + general;
        // Neither layer can take away from the other, however thick they are.
        (natural + worn - natural * worn / 40.0)
            .max(natural)
            .max(worn)
    };
    let average = BODY_SHARE * with_natural(best(Armour::body))
        + (1.0 - BODY_SHARE) * with_natural(best(Armour::head));
    troop.protection = average.round() as u8;

    let shields = pieces.iter().filter(|piece| piece.kind == SHIELD);
    let parries =
        shields.map(|shield| saturated(shield.defence.saturating_add(shield.encumbrance)));
    troop.parry = parries.max().unwrap_or(0);

    // Armour tires a caster twice as much, unless nothing tires him.
    if troop.encumbrance > 0 {
        for piece in pieces {
            let burden = saturated(piece.encumbrance).saturating_mul(2);
            troop.encumbrance = troop.encumbrance.saturating_add(burden);
        }
    }
}
