//! The Warhammer 40,000 attack sequence.

use crate::call::{WgContext, call};
use crate::effect::{WgEffect, conditions};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::memory::Memory;
use crate::reading::{array, growable, narrow, or_usual, read, text, words};
use crate::replay::{WgEvent, WgReplay, record};
use core::ffi::c_char;
use wargauge_kernel::attack::{Edition, Effect, Event, Model, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::{Amount, Generator};

/// A batch began: the weapon, its attacks.
pub const WG_EVENT_ATTACKS: i32 = 20;
/// A die is to be rolled again: the roll (0 attacks, 1 hit, 2 wound, 3 save, 4 damage), what it showed.
pub const WG_EVENT_REROLL: i32 = 21;
/// A die was resolved: the roll, its face, the face needed, whether it was critical.
pub const WG_EVENT_DIE: i32 = 22;
/// A model took damage: its row, the damage, how much was ignored, wounds lost, whether they were mortal, whether it died.
pub const WG_EVENT_DAMAGE: i32 = 23;

/// Like weapons that are resolved together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgWeapon {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many attack; 0 is 1.
    pub count: i32,
    /// A number or dice, such as `D6+1`.
    pub attacks: *const c_char,
    /// A number or dice.
    pub strength: *const c_char,
    /// A number or dice.
    pub damage: *const c_char,
    /// Its abilities as printed, with commas between them.
    pub abilities: *const c_char,
    /// BS or WS; 0 hits without a roll.
    pub skill: i32,
    /// 0 or negative.
    pub ap: i32,
    /// Not 0 for a melee weapon.
    pub melee: i32,
}

/// Like models in the target. For a save or Feel No Pain, 0 is none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgModel {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many there are; 0 is 1.
    pub count: i32,
    /// T.
    pub toughness: i32,
    /// Sv.
    pub save: i32,
    /// W.
    pub wounds: i32,
    /// Their invulnerable save.
    pub invulnerable: i32,
    /// Their Feel No Pain.
    pub feel_no_pain: i32,
    /// Not 0 for characters, who are hit last.
    pub character: i32,
}

/// One unit's attacks on another.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgVolley {
    /// `sizeof` this struct.
    pub size: u32,
    /// 11 or 10; 0 is 11.
    pub edition: i32,
    /// The weapons, in firing order.
    pub weapons: *const WgWeapon,
    /// How many there are.
    pub weapon_count: u32,
    /// The target, in the order in which the defender gives its models up.
    pub models: *const WgModel,
    /// How many rows it has.
    pub model_count: u32,
    /// Effects on every weapon, the attacker's or the target's.
    pub effects: *const WgEffect,
    /// How many there are.
    pub effect_count: u32,
    /// The target's keywords, with commas between them.
    pub keywords: *const c_char,
    /// The attacker's.
    pub attacker_keywords: *const c_char,
    /// What is true on the table, such as `cover, half-range`.
    pub situation: *const c_char,
    /// The seed of a replay.
    pub seed: u64,
}

/// The exact result of a volley.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of `slain`.
    pub slain_count: u32,
    /// The length of `wounds_lost`.
    pub wounds_lost_count: u32,
    /// The chance of each number of models slain, from none to all.
    pub slain: *const f64,
    /// The chance of each number of wounds lost, from none to all.
    pub wounds_lost: *const f64,
    /// The average of models slain.
    pub mean_slain: f64,
    /// The average of wounds lost.
    pub mean_wounds_lost: f64,
    /// The chance of destroying the whole unit.
    pub wipe: f64,
}
growable!(WgWeapon, WgModel, WgVolley, WgOdds);

impl WgWeapon {
    unsafe fn weapon<'m>(self, memory: &mut Memory<'m>) -> Outcome<Weapon<'m>> {
        let amount = |what, pointer| {
            unsafe { text(what, pointer) }?
                .parse::<Amount>()
                .map_err(|_| Failure::Value(what))
        };
        let make = if self.melee != 0 {
            Weapon::melee
        } else {
            Weapon::ranged
        };
        let weapon = make(
            amount("attacks", self.attacks)?,
            narrow("skill", self.skill)?,
            amount("strength", self.strength)?,
            narrow("ap", self.ap)?,
            amount("damage", self.damage)?,
        );
        let abilities = words(unsafe { text("abilities", self.abilities) }?)
            .map(|printed| Ok(Effect::from_ability(printed)?));
        Ok(weapon
            .with_count(or_usual("count", self.count, 1)?)
            .with_effects(memory.collect(abilities)?))
    }
}

impl WgModel {
    fn model(self) -> Outcome<Model> {
        Ok(Model::new(
            or_usual("count", self.count, 1)?,
            narrow("toughness", self.toughness)?,
            or_usual("save", self.save, 7)?,
            narrow("wounds", self.wounds)?,
        )
        .with_invulnerable(or_usual("invulnerable", self.invulnerable, 7)?)
        .with_feel_no_pain(or_usual("feel_no_pain", self.feel_no_pain, 7)?)
        .with_character(self.character != 0))
    }
}

pub(crate) unsafe fn keywords<'m>(
    memory: &mut Memory<'m>,
    list: *const c_char,
) -> Outcome<&'m [&'m str]> {
    let list = unsafe { text("a list of keywords", list) }?;
    Ok(memory.collect(words(list).map(Ok))?)
}

impl WgVolley {
    unsafe fn volley<'m>(self, memory: &mut Memory<'m>) -> Outcome<Volley<'m>> {
        let edition = match self.edition {
            0 | 11 => Edition::Eleventh,
            10 => Edition::Tenth,
            _ => return Err(Failure::Value("edition")),
        };
        unsafe {
            let weapons = array(memory, self.weapons, self.weapon_count, |memory, row| {
                row.weapon(memory)
            })?;
            let models = array(memory, self.models, self.model_count, |_, row| row.model())?;
            let target = Unit::new(models).with_keywords(keywords(memory, self.keywords)?);
            let attacker = Unit::new(&[]).with_keywords(keywords(memory, self.attacker_keywords)?);
            let effects = array(memory, self.effects, self.effect_count, |_, row| {
                row.effect()
            })?;
            let situation =
                conditions(text("situation", self.situation)?).collect::<Outcome<_>>()?;
            Ok(Volley::new(weapons, target)
                .with_attacker(attacker)
                .with_effects(effects)
                .with_situation(situation)
                .with_edition(edition))
        }
    }
}

/// The exact odds of a volley.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_attack_solve(
    context: *mut WgContext,
    scenario: *const WgVolley,
    result: *mut WgOdds,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let volley = read(scenario)?.volley(memory)?;
            let odds = volley.solve(memory.filled(volley.memory_needed()?, 0.0)?)?;
            let slain = odds.slain();
            let lost = odds.wounds_lost();
            Ok(WgOdds {
                size: 0,
                slain_count: slain.odds().len() as u32,
                wounds_lost_count: lost.odds().len() as u32,
                slain: slain.odds().as_ptr(),
                wounds_lost: lost.odds().as_ptr(),
                mean_slain: slain.mean(),
                mean_wounds_lost: lost.mean(),
                wipe: odds.wipe(),
            })
        })
    }
}

/// Rolls a volley die by die.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_attack_play(
    context: *mut WgContext,
    scenario: *const WgVolley,
    result: *mut WgReplay,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            let volley = scenario.volley(memory)?;
            record(memory, |keep| {
                volley.play(&mut Generator::new(scenario.seed), |event| {
                    if let Some(event) = flatten(event) {
                        keep(event);
                    }
                })?;
                Ok(())
            })
        })
    }
}

/// Gives `None` for what the kernel has and this interface does not yet.
fn roll_number(roll: Roll) -> Option<i32> {
    match roll {
        Roll::Attacks => Some(0),
        Roll::Hit => Some(1),
        Roll::Wound => Some(2),
        Roll::Save => Some(3),
        Roll::Damage => Some(4),
        _ => None,
    }
}

fn flatten(event: Event) -> Option<WgEvent> {
    let new = |kind, values: &[i32]| Some(WgEvent::new(kind, 0, values));
    match event {
        Event::Attacks {
            weapon, attacks, ..
        } => new(WG_EVENT_ATTACKS, &[weapon as i32, attacks as i32]),
        Event::Reroll { roll, face, .. } => {
            new(WG_EVENT_REROLL, &[roll_number(roll)?, face as i32])
        }
        Event::Die {
            roll,
            face,
            needs,
            critical,
            ..
        } => new(
            WG_EVENT_DIE,
            &[
                roll_number(roll)?,
                face.into(),
                needs.into(),
                critical.into(),
            ],
        ),
        Event::Damage {
            row,
            damage,
            ignored,
            lost,
            mortal,
            slain,
            ..
        } => new(
            WG_EVENT_DAMAGE,
            &[
                row as i32,
                damage as i32,
                ignored as i32,
                lost as i32,
                mortal.into(),
                slain.into(),
            ],
        ),
        _ => None,
    }
}
