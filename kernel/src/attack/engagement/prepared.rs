//! An engagement whose rules have been worked out. It chooses weapons and makes volleys.

use super::memory::{ArmSlot, Memory, Span};
use crate::Error;
use crate::attack::rules::{Arm, Phase};
use crate::attack::{
    Carried, Conditions, Distance, Edition, Effect, Model, Unit, Volley, Weapon, WeaponChoice,
};
use crate::memory::claim;
use core::marker::PhantomData;

/// Takes the hazards of an attacker that has no models. It loses a wound to each mortal wound.
const STAND_IN: Unit<'static> = Unit::new(&[Model::new(1, 1, 7, 1000)]);

/// Some copies of one of the attacker's arms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fired {
    /// The arm's index in [`Prepared::arms`].
    pub row: usize,
    /// How many of its weapons attack.
    pub count: u16,
}

/// Where an engagement is kept in its memory, and the parts of it that need no list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) arms: Span,
    /// How many members the attacker has.
    pub(super) members: usize,
    /// The effects on every weapon.
    pub(super) effects: Span,
    pub(super) attacker_models: Span,
    pub(super) attacker_keywords: Span,
    pub(super) attacker_defences: Span,
    pub(super) has_bodyguard_models: bool,
    pub(super) target_models: Span,
    pub(super) target_keywords: Span,
    pub(super) edition: Edition,
    pub(super) situation: Conditions,
    pub(super) distance: Option<Distance>,
}

/// What [`Engagement::prepare`](super::Engagement::prepare) gives. It holds the memory that it was
/// prepared in. The [module](super) has an example.
#[derive(Clone, Copy, Debug)]
pub struct Prepared<'a, Arms, Effects, Models, Keywords> {
    pub(super) memory: Memory<Arms, Effects, Models, Keywords>,
    pub(super) layout: Layout,
    /// The lists in the memory borrow from both parties.
    pub(super) parties: PhantomData<&'a ()>,
}

impl<'a, Arms, Effects, Models, Keywords> Prepared<'a, Arms, Effects, Models, Keywords>
where
    Arms: AsRef<[ArmSlot<'a>]>,
    Effects: AsRef<[Effect<'a>]>,
    Models: AsRef<[Model]>,
    Keywords: AsRef<[&'a str]>,
{
    /// The attacker's arms in their order, with the effects that rules give them. The mortal wounds
    /// of its rules follow: those before it shoots, and then those before it fights.
    pub fn arms(&self) -> impl ExactSizeIterator<Item = Arm<'_>> + Clone {
        self.slots().iter().map(|slot| Arm {
            weapon: self.weapon(slot, slot.effects),
            ..slot.arm
        })
    }

    /// The slots of memory that [`choose`](Self::choose) needs.
    ///
    /// # Errors
    /// As for [`Volley::memory_needed`], with each weapon on its own.
    pub fn memory_to_choose(&self, phase: Option<Phase>) -> Result<usize, Error> {
        let mut most = 0;
        for (_, slot) in self.all_carried(phase) {
            let alone = [self.weapon(slot, slot.effects)];
            most = most.max(self.volley(&alone).memory_needed()?);
        }
        Ok(most)
    }

    /// What attacks in a phase: the mortal wounds of rules, and then the best weapons that each
    /// member may use together, in their order. With no phase, every weapon attacks in its best mode.
    /// Those that attack again follow, and last the mortal wounds that come after the attacks.
    ///
    /// `carried` needs a slot for each of the [`arms`](Self::arms).
    ///
    /// # Errors
    /// [`Error::Memory`], or as for [`Volley::solve`] with each weapon on its own.
    pub fn choose<'s: 'c, 'c>(
        &'s self,
        phase: Option<Phase>,
        carried: &'c mut [Carried<'s>],
        memory: &mut [f64],
    ) -> Result<
        impl Iterator<Item = Fired> + Clone + use<'s, 'c, 'a, Arms, Effects, Models, Keywords>,
        Error,
    > {
        let carried = claim(carried, self.slots().len())?;
        let mut free = &mut *carried;
        for member in 0..self.layout.members {
            let slots = self.carried_by(member, phase).map(|(_, slot)| slot);
            let own = free.split_off_mut(..slots.clone().count());
            let own = own.unwrap_or_default();
            let mut bearers = self.attacker();
            for (entry, slot) in own.iter_mut().zip(slots) {
                *entry = Carried::new(self.weapon(slot, slot.effects), 0.0)
                    .with_mode_group(slot.arm.mode_group);
                bearers.models = slot.bearers;
            }
            let choice = WeaponChoice::new(self.volley(&[]).with_attacker(bearers));
            match phase {
                Some(_) => choice.best_together(own, memory)?,
                None => choice.best_modes(own, memory)?,
            }
        }
        let chosen = self.all_carried(phase).zip(&*carried);
        let chosen = chosen.filter_map(move |((row, slot), entry)| {
            // A replay numbers the rows, so one that was given with no weapons stays in the list.
            let is_empty_row =
                phase.is_none() && slot.arm.weapon.count() == 0 && slot.arm.mode_group.is_none();
            let count = entry.used();
            (count > 0 || is_empty_row).then_some(Fired { row, count })
        });
        let slot = move |fired: &Fired| self.slots().get(fired.row);
        let again =
            (chosen.clone()).filter(move |fired| slot(fired).is_some_and(|it| it.attacks_again));
        let comes_last = move |fired: &Fired| slot(fired).is_some_and(|it| it.arm.comes_last);
        let mortal_wounds = self.mortal_wounds(phase);
        let first = (mortal_wounds.clone()).filter(move |fired| !comes_last(fired));
        Ok(first
            .chain(chosen)
            .chain(again)
            .chain(mortal_wounds.filter(comes_last)))
    }

    /// The weapons for a [`volley`](Self::volley). They share each effect of a rule on a single
    /// die, which is used [once](Effect::once). A row that the attacker lacks is passed over.
    pub fn weapons<'s: 'f, 'f>(
        &'s self,
        fired: &'f [Fired],
    ) -> impl Iterator<Item = Weapon<'s>> + Clone + use<'s, 'f, 'a, Arms, Effects, Models, Keywords>
    {
        fired.iter().filter_map(|fired| {
            let slot = self.slots().get(fired.row)?;
            Some(
                self.weapon(slot, slot.with_single_die)
                    .with_count(fired.count),
            )
        })
    }

    /// The attack of these weapons on the target, with all that the rules of both sides add.
    pub fn volley<'v>(&'v self, weapons: &'v [Weapon<'v>]) -> Volley<'v> {
        let layout = &self.layout;
        let target = self.unit(layout.target_models, layout.target_keywords);
        Volley::new(weapons, target)
            .with_attacker(self.attacker())
            .with_edition(layout.edition)
            .with_situation(layout.situation)
            .with_distance(layout.distance)
            .with_effects(layout.effects.of(self.memory.effects.as_ref()))
    }

    /// The attack of a volley's [`hazards`](Volley::hazards) on the attacker itself. If its bodyguard
    /// has no models, the wounds lost are the mortal wounds that are dealt.
    pub fn hazard_volley<'v>(&'v self, hazards: &'v [Weapon<'v>]) -> Volley<'v> {
        let victim = if self.layout.has_bodyguard_models {
            self.attacker()
        } else {
            STAND_IN
        };
        let effects = self.memory.effects.as_ref();
        Volley::new(hazards, victim).with_effects(self.layout.attacker_defences.of(effects))
    }

    fn slots(&self) -> &[ArmSlot<'_>] {
        self.layout.arms.of(self.memory.arms.as_ref())
    }

    fn weapon<'s>(&'s self, slot: &ArmSlot<'s>, effects: Span) -> Weapon<'s> {
        let effects = effects.of(self.memory.effects.as_ref());
        slot.arm.weapon.with_effects(effects)
    }

    fn unit(&self, models: Span, keywords: Span) -> Unit<'_> {
        Unit::new(models.of(self.memory.models.as_ref()))
            .with_keywords(keywords.of(self.memory.keywords.as_ref()))
    }

    fn attacker(&self) -> Unit<'_> {
        self.unit(self.layout.attacker_models, self.layout.attacker_keywords)
    }

    /// One member's weapons for a phase, with their rows.
    fn carried_by(
        &self,
        member: usize,
        phase: Option<Phase>,
    ) -> impl Iterator<Item = (usize, &ArmSlot<'_>)> + Clone {
        self.slots().iter().enumerate().filter(move |(_, slot)| {
            slot.arm.member == Some(member) && phase.is_none_or(|phase| phase == slot.arm.phase)
        })
    }

    /// Those of each member in turn.
    fn all_carried(
        &self,
        phase: Option<Phase>,
    ) -> impl Iterator<Item = (usize, &ArmSlot<'_>)> + Clone {
        (0..self.layout.members).flat_map(move |member| self.carried_by(member, phase))
    }

    /// With no phase, each rule counts once, if the attacker has a weapon for a phase of that rule.
    fn mortal_wounds(&self, phase: Option<Phase>) -> impl Iterator<Item = Fired> + Clone {
        let is_dealt = move |arm: &Arm<'_>| {
            arm.member.is_none()
                && match phase {
                    Some(phase) => phase == arm.phase,
                    None => self.all_carried(Some(arm.phase)).next().is_some(),
                }
        };
        let arms = self.slots().iter().map(|slot| &slot.arm);
        arms.clone().enumerate().filter_map(move |(row, arm)| {
            let mut earlier = arms.clone().take(row).filter(|other| is_dealt(other));
            let counts =
                is_dealt(arm) && (phase.is_some() || earlier.all(|other| other.name != arm.name));
            let count = arm.weapon.count();
            counts.then_some(Fired { row, count })
        })
    }
}
