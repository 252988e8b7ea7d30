//! What a unit's keys come to, and the unit as the kernel takes it.

use super::armour::{ArmourKind, ArmourPiece};
use super::stats::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Element, Leader, Unit};

/// The protection of a shield that is known only by its parry: a plain wooden one's.
const USUAL_SHIELD: u8 = 16;

impl Troop {
    /// Its protection as an area spell meets it.
    pub fn average_protection(&self) -> u8 {
        self.protection.unwrap_or_else(|| self.average_of_armour())
    }

    fn average_of_armour(&self) -> u8 {
        let natural = f64::from(self.natural_protection);
        let with_natural = |worn: u8| {
            let worn = f64::from(worn.saturating_add(self.best(|piece| piece.extra)));
            (natural + worn - natural * worn / 40.0)
                .max(natural)
                .max(worn)
        };
        let average = 0.9 * with_natural(self.best(|piece| piece.body))
            + (1.0 - 0.9) * with_natural(self.best(|piece| piece.head));
        average.round() as u8
    }

    fn best(&self, figure: fn(&ArmourPiece) -> u8) -> u8 {
        self.armour.iter().map(figure).max().unwrap_or(0)
    }

    /// Its shield's parry.
    pub fn shield_parry(&self) -> u8 {
        let shields = self
            .armour
            .iter()
            .filter(|piece| piece.kind == ArmourKind::Shield);
        self.parry
            .or(shields.map(|shield| shield.parry).max())
            .unwrap_or(0)
    }

    /// What each cast adds to its fatigue. Armour counts twice, unless nothing tires the unit.
    pub fn casting_encumbrance(&self) -> u8 {
        self.encumbrance.unwrap_or(match self.base_encumbrance {
            0 => 0,
            own => own.saturating_add(self.armour_encumbrance().saturating_mul(2)),
        })
    }

    fn armour_encumbrance(&self) -> u8 {
        self.armour
            .iter()
            .fold(0, |sum, piece| sum.saturating_add(piece.encumbrance))
    }

    /// Turns `protection`, `parry` and `encumbrance` into pieces of armour and a base, so that single pieces can be replaced.
    pub(in crate::dominions) fn list_armour(&mut self) {
        if let Some(all_over) = self.protection.take()
            && all_over != self.average_protection()
        {
            self.natural_protection = 0;
            for piece in &mut self.armour {
                (piece.head, piece.body, piece.extra) = (0, 0, 0);
            }
            self.piece(ArmourKind::Body).body = all_over;
            self.piece(ArmourKind::Helmet).head = all_over;
        }
        if let Some(parry) = self.parry.take()
            && parry != self.shield_parry()
        {
            let shield = self.piece(ArmourKind::Shield);
            shield.parry = parry;
            if shield.shield == 0 {
                shield.shield = USUAL_SHIELD;
            }
        }
        if let Some(encumbrance) = self.encumbrance.take()
            && encumbrance != self.casting_encumbrance()
        {
            self.base_encumbrance = encumbrance;
            for piece in &mut self.armour {
                piece.encumbrance = 0;
            }
        }
    }

    /// Its piece of armour of one kind, which it is given if it has none.
    fn piece(&mut self, kind: ArmourKind) -> &mut ArmourPiece {
        let index = self
            .armour
            .iter()
            .position(|piece| piece.kind == kind)
            .unwrap_or_else(|| {
                self.armour.push(ArmourPiece {
                    kind,
                    ..ArmourPiece::default()
                });
                self.armour.len() - 1
            });
        &mut self.armour[index]
    }

    /// The same unit with its main figures written out, even those that are usual or follow from others.
    pub(in crate::dominions) fn spelled_out(&self) -> Self {
        let some = |figure: u8| (figure > 0).then_some(figure);
        let mut troop = Self {
            protection: some(self.average_protection()),
            parry: some(self.shield_parry()),
            encumbrance: some(self.casting_encumbrance()).filter(|_| self.is_mage()),
            mount: self
                .mount
                .as_ref()
                .map(|mount| Box::new(mount.spelled_out())),
            ..self.clone()
        };
        let main_keys = [
            "name",
            "count",
            "morale",
            "hit_points",
            "magic_resistance",
            "strength",
            "attack",
            "defence",
            "precision",
            "speed",
        ];
        for key in main_keys {
            troop.give(key);
        }
        troop
    }

    /// The unit as the kernel takes it.
    pub fn unit(&self, game: Game) -> Unit {
        let size = self.size.unwrap_or(Self::human_size(game));
        let mut unit = Unit::new(self.count, self.morale, size)
            .with_hit_points(self.hit_points)
            .with_magic_resistance(self.magic_resistance)
            .with_formation_fighter(self.formation_fighter)
            .with_standard(self.standard)
            .with_protection(self.average_protection())
            .with_parry(self.shield_parry())
            .with_paths(self.paths.levels());
        if let Some(per_square) = self.per_square {
            unit = unit.with_per_square(per_square.try_into().unwrap_or(u8::MAX));
        }
        if let Some(mount) = &self.mount {
            unit = unit
                .riding(mount.size.unwrap_or(size), mount.hit_points)
                .with_mount_morale(mount.morale.try_into().unwrap_or(0));
        }
        for &element in Element::ALL {
            unit = unit.with_resistance(element, self.resistances.of(element));
        }
        for &edge in &self.resists {
            unit = unit.resisting(edge);
        }
        self.traits
            .iter()
            .fold(unit, |unit, &added| unit.with(added))
    }

    pub(in crate::dominions) fn leader(&self) -> Leader {
        Leader::new(self.leadership.unwrap_or(Self::USUAL_LEADERSHIP))
            .with_undead_leadership(self.undead_leadership)
            .with_magic_leadership(self.magic_leadership)
            .with_inspirational(self.inspirational)
            .with_taskmaster(self.taskmaster)
            .with_beastmaster(self.beastmaster)
    }
}
