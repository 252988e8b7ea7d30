//! The two parties of an engagement, and what their rules make of weapons and defences.

use super::memory::{ArmSlot, Memory, Span, Writer};
use super::prepared::{Layout, Prepared};
use crate::Error;
use crate::accessors::{builders, getters};
use crate::attack::rules::{Arm, Grant, MortalRoll, Party, Phase, is_for_single_die};
use crate::attack::{Change, Condition, Conditions, Distance, Edition, Effect, Member, Model};
use core::marker::PhantomData;

/// One party attacking another. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engagement<'p, 'a> {
    pub(super) attacker: Party<'p, 'a>,
    pub(super) target: Party<'p, 'a>,
    edition: Edition,
    situation: Conditions,
    distance: Option<Distance>,
    effects: &'p [Effect<'a>],
}

impl<'p, 'a> Engagement<'p, 'a> {
    /// Sets two parties against each other, under 11th edition and in the open.
    pub const fn new(attacker: Party<'p, 'a>, target: Party<'p, 'a>) -> Self {
        Self {
            attacker: attacker.against(target),
            target: target.against(attacker),
            edition: Edition::Eleventh,
            situation: Conditions::NONE,
            distance: None,
            effects: &[],
        }
    }

    builders! {
        /// Sets the edition.
        with_edition(edition: Edition),
        /// Sets what is true on the table. The target's Stealth is added to it.
        with_situation(situation: Conditions),
        /// Sets how far apart the two are when the attacker shoots. In melee they are within any distance.
        with_distance(distance: Option<Distance>),
        /// Sets further effects on every weapon, besides those of the two parties.
        with_effects(effects: &'p [Effect<'a>]),
    }

    /// The attacker, facing the target in this situation.
    pub fn attacker(&self) -> Party<'p, 'a> {
        self.on_the_table(self.attacker)
    }

    /// The target, facing the attacker in this situation.
    pub fn target(&self) -> Party<'p, 'a> {
        self.on_the_table(self.target)
    }

    fn on_the_table(&self, party: Party<'p, 'a>) -> Party<'p, 'a> {
        party
            .with_situation(self.situation())
            .with_distance(self.distance)
    }

    getters! {
        /// The edition.
        edition: Edition,
        /// How far apart the two are, if that is known.
        distance: Option<Distance>,
        /// The further effects on every weapon.
        effects: &'p [Effect<'a>],
    }

    /// What is true on the table, with the Stealth that the target has without any rule.
    pub fn situation(&self) -> Conditions {
        let has_stealth = self.target.led_unit().has_stealth();
        self.situation.and_if(has_stealth, Condition::Stealth)
    }

    /// The length that each list of [`prepare`](Self::prepare)'s memory needs. To be quick, it
    /// counts every clause that is not waiting for a switch, whether or not it turns out to hold.
    pub fn memory_needed(&self) -> Memory<usize, usize, usize, usize> {
        let (attacker, target) = (self.attacker, self.target);
        let on_attacks = attacker.most_grants(|grant| matches!(grant, Grant::Attack(_)));
        let defences = target.most_grants(|grant| matches!(grant, Grant::Defence(_)));
        let mortal_rows = Phase::ALL.len()
            * attacker.most_grants(|grant| matches!(grant, Grant::MortalWounds(_)));
        let of_arms = attacker.arms().iter();
        let of_arms = of_arms.map(|arm| arm.weapon.effects().len() + on_attacks);
        let of_members = |party: Party<'_, '_>| -> usize {
            party
                .members()
                .iter()
                .map(|member| member.defences().len())
                .sum()
        };
        let on_every_weapon = defences
            + attacker.led_unit().effects().count()
            + of_members(target)
            + self.effects.len();
        let on_hazards =
            of_members(attacker) + attacker.most_grants(|grant| matches!(grant, Grant::Defence(_)));
        let members = attacker.members().iter().chain(target.members());
        let units = members.map(Member::unit);
        Memory {
            arms: attacker.arms().len() + mortal_rows,
            effects: of_arms.fold(
                on_every_weapon + on_hazards + mortal_rows * MortalRoll::MOST_EFFECTS,
                usize::saturating_add,
            ),
            models: units.clone().map(|unit| unit.models().len()).sum(),
            keywords: units.map(|unit| unit.keywords().len()).sum(),
        }
    }

    /// Works out which rules reach which weapons and models, and keeps the answer in `memory`.
    ///
    /// # Errors
    /// [`Error::Memory`] if a list is shorter than [`memory_needed`](Self::memory_needed) says, and
    /// [`Error::OutOfRange`] if an arm belongs to a member that the attacker lacks.
    pub fn prepare<Arms, Effects, Models, Keywords>(
        &self,
        mut memory: Memory<Arms, Effects, Models, Keywords>,
    ) -> Result<Prepared<'a, Arms, Effects, Models, Keywords>, Error>
    where
        Arms: AsMut<[ArmSlot<'a>]>,
        Effects: AsMut<[Effect<'a>]>,
        Models: AsMut<[Model]>,
        Keywords: AsMut<[&'a str]>,
    {
        let needed = self.memory_needed();
        let layout = self.write(
            Writer::new(memory.arms.as_mut(), needed.arms)?,
            Writer::new(memory.effects.as_mut(), needed.effects)?,
            Writer::new(memory.models.as_mut(), needed.models)?,
            Writer::new(memory.keywords.as_mut(), needed.keywords)?,
        )?;
        Ok(Prepared {
            memory,
            layout,
            parties: PhantomData,
        })
    }

    fn write(
        &self,
        mut arms: Writer<'_, ArmSlot<'a>>,
        mut effects: Writer<'_, Effect<'a>>,
        mut models: Writer<'_, Model>,
        mut keywords: Writer<'_, &'a str>,
    ) -> Result<Layout, Error> {
        let (attacker, target) = (self.attacker(), self.target());
        for &arm in attacker.arms() {
            arms.add([with_granted_effects(
                attacker,
                arm,
                self.edition,
                &mut effects,
            )?])?;
        }
        for phase in Phase::ALL {
            for (arm, roll) in attacker.mortal_wounds(phase) {
                let table = effects.add(roll.effects())?;
                arms.add([ArmSlot {
                    arm,
                    bearers: &[],
                    effects: table,
                    with_single_die: table,
                    attacks_again: false,
                }])?;
            }
        }
        let on_every_weapon = (target.defences())
            .chain(attacker.led_unit().effects())
            .chain(target.member_defences())
            .chain(self.effects.iter().copied())
            .map(Effect::once);
        // A hazard is no attack, so it has no enemy, and of what rules give only Feel No Pain counts.
        let alone = attacker.against(Party::new(&[], &[]));
        let on_hazards = (alone.defences())
            .filter(|effect| matches!(effect.change, Change::FeelNoPain(_)))
            .chain(alone.member_defences());
        let bodyguard = attacker.members().first();
        Ok(Layout {
            arms: arms.written(),
            members: attacker.members().len(),
            effects: effects.add(on_every_weapon)?,
            attacker_models: models.add(alone.sized_models())?,
            attacker_keywords: keywords.add(attacker.keywords())?,
            attacker_defences: effects.add(on_hazards)?,
            has_bodyguard_models: attacker.models_lost() > 0
                || bodyguard.is_some_and(|own| !own.unit().models().is_empty()),
            target_models: models.add(target.models())?,
            target_keywords: keywords.add(target.keywords())?,
            edition: self.edition,
            situation: target.situation_as_target(),
            distance: self.distance,
        })
    }
}

/// Writes an arm's own effects, then those that rules give it, and last those on a single die.
fn with_granted_effects<'a>(
    party: Party<'_, 'a>,
    arm: Arm<'a>,
    edition: Edition,
    effects: &mut Writer<'_, Effect<'a>>,
) -> Result<ArmSlot<'a>, Error> {
    let bearer = arm.member.and_then(|index| party.members().get(index));
    let bearer = bearer.ok_or(Error::OutOfRange {
        what: "an arm's member",
        min: 0,
        max: party.members().len() as i64 - 1,
    })?;
    let mut can_take_single_die = false;
    let granted = party.effects_allowed_on(arm, edition).filter(|effect| {
        can_take_single_die |= is_for_single_die(effect);
        !is_for_single_die(effect)
    });
    let usual = effects.add(arm.weapon.effects().iter().copied().chain(granted))?;
    let mut end = usual.end;
    // Matching rules to a weapon is the slow part, so it is only done again where it must be.
    if can_take_single_die {
        let for_single_die = party.effects_on(arm).filter(is_for_single_die);
        end = effects.add(for_single_die.map(Effect::once))?.end;
    }
    Ok(ArmSlot {
        arm: party.sized_arm(arm),
        bearers: bearer.unit().models(),
        effects: usual,
        with_single_die: Span { end, ..usual },
        attacks_again: party.attacks_again(arm),
    })
}
