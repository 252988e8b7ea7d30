//! A weapon's attacks with every ability, effect and situation applied. The rules of the sequence are here.

pub(super) mod rolls;

use crate::attack::unit::NEVER;
use crate::attack::weapon::Delivery;
use crate::attack::{
    Ability, Change, Condition, Conditions, Edition, Model, Reroll, Roll, Volley, Weapon,
};
use crate::dice::Amount;
use crate::error::require_range;
use crate::{Cause, Error};
use Condition::*;
use rolls::{Modifiers, Quantity, Rerolls, Test};

/// The best copy of each ability that applies.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::attack) struct Abilities {
    assault: bool,
    blast: u8,
    cleave: u8,
    close_quarters: bool,
    conversion: bool,
    pub(in crate::attack) devastating: bool,
    pub(in crate::attack) hazardous: bool,
    heavy: bool,
    ignores_cover: bool,
    indirect: bool,
    lethal: bool,
    melta: Amount,
    pub(in crate::attack) overcharge: bool,
    pub(in crate::attack) precision: bool,
    rapid_fire: Amount,
    pub(in crate::attack) sustained: Amount,
    torrent: bool,
}

impl Abilities {
    fn gain(&mut self, ability: Ability) {
        let better = |one: Amount, other: Amount| {
            if other.mean() > one.mean() {
                other
            } else {
                one
            }
        };
        match ability {
            Ability::Assault => self.assault = true,
            Ability::Blast(dice) => self.blast = self.blast.max(dice),
            Ability::Cleave(dice) => self.cleave = self.cleave.max(dice),
            Ability::CloseQuarters => self.close_quarters = true,
            Ability::Conversion => self.conversion = true,
            Ability::DevastatingWounds => self.devastating = true,
            Ability::Hazardous => self.hazardous = true,
            Ability::Heavy => self.heavy = true,
            Ability::IgnoresCover => self.ignores_cover = true,
            Ability::IndirectFire => self.indirect = true,
            Ability::LethalHits => self.lethal = true,
            Ability::Melta(extra) => self.melta = better(self.melta, extra),
            Ability::Overcharge => self.overcharge = true,
            Ability::Precision => self.precision = true,
            Ability::RapidFire(extra) => self.rapid_fire = better(self.rapid_fire, extra),
            Ability::SustainedHits(extra) => self.sustained = better(self.sustained, extra),
            Ability::Torrent => self.torrent = true,
            // These belong to the wound roll, to the conditions, or to the choice of weapons.
            Ability::Anti(_)
            | Ability::Lance
            | Ability::TwinLinked
            | Ability::Psychic
            | Ability::ExtraAttacks
            | Ability::OneShot => {}
        }
    }
}

/// Bonuses and penalties, kept apart because a Psychic weapon may ignore the penalties.
#[derive(Clone, Copy, Default)]
struct Sum {
    bonus: i32,
    penalty: i32,
}

impl Sum {
    fn add(&mut self, change: i8) {
        let side = if change > 0 {
            &mut self.bonus
        } else {
            &mut self.penalty
        };
        *side = side.saturating_add(change.into());
    }
}

#[derive(Clone, Copy, Debug)]
struct Saves {
    ap: i32,
    change: i32,
    /// The best Save to which the capped improvement can lead.
    capped: u8,
    invulnerable: u8,
    /// 10th edition's bonus to the armour save.
    cover: bool,
    rerolls: Rerolls,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::attack) struct Profile {
    pub(in crate::attack) can_attack: bool,
    pub(in crate::attack) abilities: Abilities,
    pub(in crate::attack) attacks: Quantity,
    attack_modifiers: Modifiers,
    /// Blast and Cleave.
    extra_attacks: u32,
    pub(in crate::attack) rapid_fire: Amount,
    /// `None` hits without a roll.
    pub(in crate::attack) hit: Option<Test>,
    pub(in crate::attack) damage: Quantity,
    pub(in crate::attack) melta: Amount,
    /// For ordinary wounds, then for mortal ones.
    damage_modifiers: [Modifiers; 2],
    feel_no_pain: [u8; 2],
    strength: Modifiers,
    toughness: Modifiers,
    saves: Saves,
    conditions: Conditions,
    edition: Edition,
}

impl Profile {
    pub(in crate::attack) fn new(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Self {
        let edition = volley.edition;
        let conditions = conditions(volley, weapon);
        let unmodified = Modifiers::none(edition);
        let plain = |amount| Quantity {
            amount,
            rerolls: Rerolls::default(),
        };
        let mut profile = Self {
            can_attack: true,
            abilities: Abilities::default(),
            attacks: plain(weapon.attacks),
            attack_modifiers: unmodified,
            extra_attacks: 0,
            rapid_fire: Amount::default(),
            hit: (weapon.skill > 0)
                .then(|| Test::new(weapon.skill.into(), NEVER, 1, Rerolls::default())),
            damage: plain(if weapon.delivery == Delivery::Mortal {
                Amount::fixed(1)
            } else {
                weapon.damage
            }),
            melta: Amount::default(),
            damage_modifiers: [unmodified; 2],
            feel_no_pain: [NEVER; 2],
            strength: unmodified,
            toughness: unmodified,
            saves: Saves {
                ap: weapon.ap.into(),
                change: 0,
                capped: NEVER,
                invulnerable: NEVER,
                cover: false,
                rerolls: Rerolls::default(),
            },
            conditions,
            edition,
        };
        for change in volley.changes(weapon, conditions.and(Mortal)) {
            if let Change::FeelNoPain(needs) = change {
                profile.feel_no_pain[1] = profile.feel_no_pain[1].min(needs);
            }
        }
        if !weapon.is_mortal() {
            volley
                .changes(weapon, conditions)
                .for_each(|change| profile.apply(change));
            profile.apply_situation(volley);
            profile.hit = profile.hit_test(volley, weapon);
        }
        profile
    }

    fn apply(&mut self, change: Change) {
        let saves = &mut self.saves;
        match change {
            Change::Gain(ability) => self.abilities.gain(ability),
            Change::CannotAttack => self.can_attack = false,
            Change::Attacks(adjust) => self.attack_modifiers.add(adjust),
            Change::Strength(adjust) => self.strength.add(adjust),
            Change::Toughness(adjust) => self.toughness.add(adjust),
            Change::Ap(better) => saves.ap = saves.ap.saturating_sub(better.into()),
            Change::Save(better) => saves.change = saves.change.saturating_add(better.into()),
            Change::SaveUpTo(best) => saves.capped = saves.capped.min(best),
            Change::Invulnerable(needs) => saves.invulnerable = saves.invulnerable.min(needs),
            Change::AllocatedDamage(adjust) if self.edition == Edition::Eleventh => {
                self.damage_modifiers[0].add(adjust)
            }
            Change::Damage(adjust) | Change::AllocatedDamage(adjust) => self
                .damage_modifiers
                .iter_mut()
                .for_each(|modifiers| modifiers.add(adjust)),
            Change::FeelNoPain(needs) => self.feel_no_pain[0] = self.feel_no_pain[0].min(needs),
            Change::Reroll(Roll::Attacks, reroll) => self.attacks.rerolls.add(reroll),
            Change::Reroll(Roll::Save, reroll) => saves.rerolls.add(reroll),
            Change::Reroll(Roll::Damage, reroll) => self.damage.rerolls.add(reroll),
            // The hit and wound tests gather their own.
            Change::Skill(_)
            | Change::Hit(_)
            | Change::CriticalHit(_)
            | Change::Wound(_)
            | Change::CriticalWound(_)
            | Change::Reroll(..) => {}
        }
    }

    fn apply_situation(&mut self, volley: &Volley<'_>) {
        let is = |condition| self.conditions.has(condition);
        let abilities = self.abilities;
        let tenth = self.edition == Edition::Tenth;
        let fives = volley.target.size() / 5;
        if is(Melee) {
            self.extra_attacks = if tenth || is(SplitAttacks) {
                0
            } else {
                fives.saturating_mul(abilities.cleave.into())
            };
        } else {
            let is_barred = is(Advanced) && !abilities.assault
                || is(Unseen) && !abilities.indirect
                || (is(Engaged) || is(TargetEngaged)) && abilities.blast > 0
                || is(Engaged) && !abilities.close_quarters && !volley.attacker.is_large()
                || is(TargetEngaged) && !is(Engaged) && !volley.target.is_large();
            self.can_attack &= !is_barred;
            self.extra_attacks = fives.saturating_mul(
                if tenth {
                    abilities.blast.min(1)
                } else {
                    abilities.blast
                }
                .into(),
            );
            self.saves.cover = tenth && self.has_cover();
            self.saves.ap = self
                .saves
                .ap
                .saturating_sub((tenth && is(PlungingFire)).into());
        }
        if is(HalfRange) {
            self.rapid_fire = abilities.rapid_fire;
            self.melta = abilities.melta;
        }
        self.saves.ap = self.saves.ap.clamp(-100, 0);
    }

    fn has_cover(&self) -> bool {
        let is = |condition| self.conditions.has(condition);
        is(Ranged)
            && !self.abilities.ignores_cover
            && (is(Cover) || is(Unseen) || is(Stealth) && self.edition == Edition::Eleventh)
    }

    fn hit_test(&self, volley: &Volley<'_>, weapon: &Weapon<'_>) -> Option<Test> {
        if weapon.skill == 0 || self.abilities.torrent {
            return None;
        }
        let shooting = |condition| self.conditions.has(Ranged) && self.conditions.has(condition);
        let tenth = self.edition == Edition::Tenth;
        if shooting(Overwatch) {
            return Some(Test::new(6, NEVER, 5, Rerolls::default()));
        }
        let mut skill = Sum::default();
        let mut roll = Sum::default();
        let mut critical = 6;
        let mut rerolls = Rerolls::default();
        for change in volley.changes(weapon, self.conditions) {
            match change {
                Change::Skill(better) => skill.add(better),
                Change::Hit(more) => roll.add(more),
                Change::CriticalHit(face) => critical = face.min(critical),
                Change::Reroll(Roll::Hit, reroll) => rerolls.add(reroll),
                _ => {}
            }
        }
        let in_melee = shooting(Engaged) && !self.abilities.close_quarters;
        let penalties = [
            self.conditions.has(Damaged),
            in_melee,
            (in_melee || shooting(TargetEngaged) && !shooting(Engaged)) && volley.target.is_large(),
            tenth && shooting(Stealth),
            tenth && shooting(Unseen),
        ];
        roll.add(-(penalties.into_iter().filter(|&applies| applies).count() as i8));
        roll.add(
            (self.abilities.heavy
                && shooting(Stationary)
                && !shooting(Advanced)
                && (tenth || !shooting(Engaged)))
            .into(),
        );
        skill.add(-i8::from(!tenth && self.has_cover()));
        skill.add((!tenth && shooting(PlungingFire)).into());

        let net = |sum: Sum| {
            sum.bonus
                + if !tenth && self.conditions.has(Psychic) {
                    0
                } else {
                    sum.penalty
                }
        };
        let needs = i32::from(weapon.skill)
            .saturating_sub(net(skill))
            .clamp(2, 6)
            - net(roll).clamp(-1, 1);
        if self.abilities.conversion && shooting(LongRange) {
            critical = critical.min(needs.max(4) as u8);
        }
        Some(match (shooting(Unseen), tenth) {
            (false, _) => Test::new(needs, critical, 1, rerolls),
            (true, true) => Test::new(needs, critical, 3, rerolls),
            (true, false) => Test::new(
                needs,
                critical,
                if shooting(Stationary) && shooting(Spotted) {
                    3
                } else {
                    5
                },
                Rerolls::default(),
            ),
        })
    }

    /// The wound test for a Strength and a Toughness as printed or rolled.
    pub(in crate::attack) fn wound_test(
        &self,
        volley: &Volley<'_>,
        weapon: &Weapon<'_>,
        strength: i32,
        toughness: u8,
    ) -> Test {
        let [strength, toughness] = [
            self.strength.apply(strength, 0),
            self.toughness.apply(toughness.into(), 0),
        ]
        .map(|value| value.max(1));
        let needs = match strength {
            _ if strength / 2 >= toughness => 2,
            _ if strength > toughness => 3,
            _ if strength == toughness => 4,
            _ if strength <= toughness / 2 => 6,
            _ => 5,
        };
        let mut modifier = 0i32;
        let mut critical = 6;
        let mut rerolls = Rerolls::default();
        let mut lance = false;
        for change in volley.changes(
            weapon,
            self.conditions.and(if strength > toughness {
                Stronger
            } else {
                NotStronger
            }),
        ) {
            match change {
                Change::Wound(more) => modifier = modifier.saturating_add(more.into()),
                Change::CriticalWound(face) | Change::Gain(Ability::Anti(face)) => {
                    critical = face.min(critical)
                }
                Change::Reroll(Roll::Wound, reroll) => rerolls.add(reroll),
                Change::Gain(Ability::TwinLinked) => rerolls.add(Reroll::Failures),
                Change::Gain(Ability::Lance) => lance = self.conditions.has(Charged),
                _ => {}
            }
        }
        Test::new(
            needs - modifier.saturating_add(lance.into()).clamp(-1, 1),
            critical,
            1,
            rerolls,
        )
    }

    pub(in crate::attack) fn save_test(&self, model: &Model) -> Test {
        let saves = &self.saves;
        let armour = i32::from(model.save)
            - saves.change.clamp(-100, 100)
            - i32::from(model.save > saves.capped && saves.capped < NEVER);
        let cover = saves.cover && (armour > 3 || saves.ap < 0);
        let needs = (armour.max(2) - saves.ap - i32::from(cover))
            .min(model.invulnerable.min(saves.invulnerable).into());
        Test::new(needs, NEVER, 1, saves.rerolls)
    }

    pub(in crate::attack) fn save_rerolls(&self) -> Rerolls {
        self.saves.rerolls
    }

    /// Whether critical hits wound without a roll. With Devastating Wounds, rolling may be better.
    pub(in crate::attack) fn takes_lethal_hits(&self, wound: &Test, first_save: &Test) -> bool {
        if !self.lethal_hits_are_a_choice() {
            return self.abilities.lethal;
        }
        let wound = wound.chances();
        let unsaved = first_save.chances().failure;
        // The margin keeps rounding from deciding an exact tie.
        wound.critical + wound.success * unsaved <= unsaved + 1e-12
    }

    pub(in crate::attack) fn lethal_hits_are_a_choice(&self) -> bool {
        self.abilities.lethal && self.abilities.devastating && self.edition == Edition::Eleventh
    }

    /// One weapon's attacks for a rolled total, apart from Rapid Fire.
    pub(in crate::attack) fn attacks_for(&self, total: i32) -> u32 {
        self.attack_modifiers
            .apply(total, 0)
            .saturating_add(self.extra_attacks)
    }

    /// The most attacks that a batch can make.
    pub(in crate::attack) fn most_attacks(&self, weapon: &Weapon<'_>) -> Result<usize, Error> {
        let each = self
            .attacks_for(weapon.attacks.max())
            .saturating_add(self.rapid_fire.max() as u32);
        let most = if self.has_attacks(weapon) {
            each.saturating_mul(weapon.count.into())
        } else {
            0
        };
        require_range!("the most attacks of one weapon line", most, 0, 3000);
        require_range!("damage after modifiers", self.most_damage(), 0, 1000);
        if self.saves.rerolls.single && self.saves.rerolls.ones {
            return Err(Cause::ConflictingSaveRerolls.error());
        }
        Ok(most as usize)
    }

    /// A weapon with 0 attacks gains none from Blast or Rapid Fire either.
    pub(in crate::attack) fn has_attacks(&self, weapon: &Weapon<'_>) -> bool {
        self.can_attack
            && weapon.count > 0
            && self.attack_modifiers.apply(weapon.attacks.max(), 0) > 0
    }

    pub(in crate::attack) fn damage_for(&self, total: i32, melta: i32, mortal: bool) -> u32 {
        self.damage_modifiers[usize::from(mortal)].apply(total, melta)
    }

    pub(in crate::attack) fn most_damage(&self) -> u32 {
        let most = |mortal| self.damage_for(self.damage.amount.max(), self.melta.max(), mortal);
        most(false).max(most(true))
    }

    pub(in crate::attack) fn feel_no_pain(&self, model: &Model, mortal: bool) -> u8 {
        self.feel_no_pain[usize::from(mortal)].min(model.feel_no_pain)
    }

    /// Whether a mortal wound that gets through does just what an ordinary one does.
    pub(in crate::attack) fn mortals_are_ordinary(&self) -> bool {
        self.damage_modifiers[0] == self.damage_modifiers[1]
            && self.feel_no_pain[0] == self.feel_no_pain[1]
    }
}

/// The situation, and what follows from the weapon itself.
fn conditions(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Conditions {
    let basic = volley
        .situation
        .and_if(weapon.delivery == Delivery::Melee, Melee)
        .and_if(weapon.delivery == Delivery::Ranged, Ranged);
    let has_anti = weapon
        .effects
        .iter()
        .any(|effect| matches!(effect.change, Change::Gain(Ability::Anti(_))));
    volley
        .changes(weapon, basic)
        .fold(
            basic.and_if(has_anti, Anti),
            |conditions, change| match change {
                Change::Gain(Ability::Psychic) => conditions.and(Psychic),
                Change::Gain(Ability::RapidFire(_)) => conditions.and(RapidFire),
                _ => conditions,
            },
        )
}
