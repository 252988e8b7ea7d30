//! Armour, and what it gives its wearer.

use super::monster::{saturated, signed};
use crate::dominions::troop::{ArmourKind, ArmourPiece};
use itertools::Itertools;

/// The `type` of a shield.
const SHIELD: i32 = 4;
const BODY_ARMOUR: i32 = 5;
const HELMET: i32 = 6;
const BARDING: i32 = 9;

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
    /// What it adds against a blow that hits it as a shield.
    pub(super) shield: u8,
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

    /// Sets the protection of a zone, as the table numbers them.
    pub(super) fn protect_zone(&mut self, zone: i32, protection: i32) {
        match zone {
            1..=4 => self.zones[zone as usize - 1] = saturated(protection),
            5 => self.shield = saturated(protection),
            6 => self.general = saturated(protection),
            _ => {}
        }
    }

    /// Sets the protection of all that its type covers.
    pub(super) fn protect(&mut self, protection: i32) {
        self.given_protection = Some(protection);
        self.shield = if self.kind == SHIELD {
            saturated(protection)
        } else {
            0
        };
        self.zones = match self.kind {
            SHIELD => [0; 4],
            HELMET => [protection, 0, 0, 0].map(saturated),
            _ => [0, protection, protection, protection].map(saturated),
        };
    }

    /// The piece as a unit wears it.
    pub(super) fn piece(&self) -> ArmourPiece {
        let [head, torso, arms, legs] = self.zones;
        let limbs = u32::from(arms) + u32::from(legs);
        let kind = match self.kind {
            SHIELD => ArmourKind::Shield,
            HELMET => ArmourKind::Helmet,
            BODY_ARMOUR | BARDING => ArmourKind::Body,
            _ => ArmourKind::Other,
        };
        // The table gives a shield's parry less its encumbrance, which is all that it takes off defence.
        let (parry, defence) = match kind {
            ArmourKind::Shield => (
                self.defence.saturating_add(self.encumbrance),
                self.encumbrance.saturating_neg(),
            ),
            ArmourKind::Body | ArmourKind::Helmet | ArmourKind::Other => (0, self.defence),
        };
        ArmourPiece {
            name: self.name.trim().to_owned(),
            kind,
            head,
            body: ((2 * u32::from(torso) + limbs) / 4) as u8,
            extra: self.general,
            shield: self.shield,
            parry: saturated(parry),
            defence: signed(defence),
            encumbrance: saturated(self.encumbrance),
        }
    }
}

/// What a unit wears of the pieces that it is given. A later one takes the place of an earlier one of its kind.
pub(super) fn worn(given: &[&Armour]) -> Vec<ArmourPiece> {
    let last_first = given.iter().rev().map(|armour| armour.piece());
    let mut pieces = last_first.unique_by(|piece| piece.kind).collect_vec();
    pieces.reverse();
    pieces
}
