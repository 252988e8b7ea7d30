//! What a unit's keys come to, and the unit as the kernel takes it.

use super::abilities::ABILITIES;
use super::armour::{ArmourKind, ArmourPiece};
use super::stats::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Element, Leader, Stat, Trait, Unit};

/// The protection of a shield that is known only by its parry: a plain wooden one's.
const USUAL_SHIELD: u8 = 16;
/// The games mark mindless units by this morale.
const MINDLESS_MORALE: i32 = 50;

impl Troop {
    /// Its protection as an area spell meets it.
    pub fn average_protection(&self) -> u8 {
        self.protection.unwrap_or_else(|| self.average_of_armour())
    }

    fn average_of_armour(&self) -> u8 {
        self.put_armour_on(Unit::new(1, 0, 1)).protection()
    }

    fn put_armour_on(&self, unit: Unit) -> Unit {
        let extra = self.best(|piece| piece.extra);
        unit.with_armour(
            self.natural_protection,
            self.best(|piece| piece.head).saturating_add(extra),
            self.best(|piece| piece.body).saturating_add(extra),
        )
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

    /// The unit as the kernel takes it for an army that stands: without weapons, and as one with its mount.
    pub fn unit(&self, game: Game) -> Unit {
        let unit = self.on_foot(game);
        match (&self.mount, self.size_of_mount(game)) {
            (Some(mount), Some(size)) => unit
                .riding(size, mount.hit_points)
                .with_mount_morale(mount.morale.try_into().unwrap_or(0)),
            (_, _) => unit,
        }
    }

    /// The size of its mount. A `size` above the rider's own is the mount's.
    pub(in crate::dominions) fn size_of_mount(&self, game: Game) -> Option<u8> {
        let together = self.size.unwrap_or(Self::human_size(game));
        let own = self.mount.as_ref()?.size.unwrap_or(together);
        Some(if self.size_on_foot(game) < together {
            own.max(together)
        } else {
            own
        })
    }

    pub(in crate::dominions) fn size_on_foot(&self, game: Game) -> u8 {
        let size = self.size.unwrap_or(Self::human_size(game));
        self.rider_size
            .filter(|_| self.mount.is_some())
            .map_or(size, |own| own.min(size))
    }

    /// The unit without its mount, its weapons and its later shapes.
    pub(in crate::dominions) fn on_foot(&self, game: Game) -> Unit {
        let mut troop = Self {
            weapons: Vec::new(),
            mount: None,
            shapes: Vec::new(),
            ..self.clone()
        };
        troop.list_armour();
        troop.spend_experience();
        let mut unit = Unit::new(troop.count, troop.morale, self.size_on_foot(game))
            .with_hit_points(troop.hit_points)
            .with_magic_resistance(troop.magic_resistance)
            .with_formation_fighter(troop.formation_fighter)
            .with_standard(troop.standard)
            .with_parry(troop.shield_parry())
            .with_paths(troop.paths.levels());
        unit = troop.put_armour_on(unit);
        if let Some(per_square) = troop.per_square {
            unit = unit.with_per_square(per_square.try_into().unwrap_or(u8::MAX));
        }
        for (stat, value) in troop.stats() {
            unit = unit.with_stat(stat, value);
        }
        for &element in Element::ALL {
            unit = unit.with_resistance(element, troop.resistances.of(element));
        }
        for &edge in &troop.resists {
            unit = unit.resisting(edge);
        }
        let berserker = (troop.berserk > 0).then_some(Trait::Berserker);
        troop
            .traits
            .iter()
            .copied()
            .chain(berserker)
            .fold(unit, Unit::with)
    }

    fn stats(&self) -> impl Iterator<Item = (Stat, i16)> {
        let of_armour: i16 = self
            .armour
            .iter()
            .map(|piece| i16::from(piece.defence))
            .fold(0, i16::saturating_add);
        let fitted = |figure: u16| figure.try_into().unwrap_or(i16::MAX);
        let main = [
            (Stat::Strength, self.strength.into()),
            (Stat::Attack, self.attack.into()),
            (Stat::Defence, of_armour.saturating_add(self.defence.into())),
            (Stat::Precision, self.precision.into()),
            (Stat::Speed, self.speed.into()),
            (Stat::Encumbrance, self.base_encumbrance.into()),
            (Stat::ArmourEncumbrance, self.armour_encumbrance().into()),
            (
                Stat::ShieldProtection,
                self.best(|piece| piece.shield).into(),
            ),
            (Stat::ShrinksAt, fitted(self.shrinks_at)),
            (Stat::Gold, fitted(self.gold)),
        ];
        let abilities = ABILITIES
            .iter()
            .map(|ability| (ability.stat, (ability.of)(self).into()));
        main.into_iter().chain(abilities)
    }

    /// Adds to its stats what its stars of experience give.
    fn spend_experience(&mut self) {
        let has = |points: u16| u8::from(self.experience >= points);
        let [first, second, third, fourth, fifth] = [15, 50, 100, 200, 400].map(has);
        let stars = first + second + third + fourth + fifth;
        self.experience = 0;
        self.attack = self.attack.saturating_add(stars);
        self.defence = self.defence.saturating_add(stars);
        self.precision = self.precision.saturating_add(stars);
        self.raise_morale(stars.into());
        self.hit_points = self
            .hit_points
            .saturating_add((third + fourth + fifth).into());
        self.strength = self.strength.saturating_add(third + fifth);
        self.magic_resistance = self.magic_resistance.saturating_add(fifth);
        // Encumbrance 0 would mean that nothing tires it.
        if self.base_encumbrance > 1 {
            self.base_encumbrance -= fourth;
        }
    }

    /// Changes its morale, but never to or from that of the mindless.
    pub(in crate::dominions) fn raise_morale(&mut self, more: i32) {
        if self.morale < MINDLESS_MORALE && more != 0 {
            self.morale = self
                .morale
                .saturating_add(more)
                .clamp(0, MINDLESS_MORALE - 1);
        }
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
