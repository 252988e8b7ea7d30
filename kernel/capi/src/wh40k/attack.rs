//! The Warhammer 40,000 attack sequence.

use super::effect::{WgEffect, conditions};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgAmount, WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{amount, array, c_struct, narrow, or_usual, read, text};
use crate::replay::{WgEvent, WgReplay, record};
use crate::table::{Dice, WgTable};
use crate::words::{keywords, words};
use core::ffi::c_char;
use wargauge_kernel::attack::{
    Distance, Edition, Effect, Event, Model, Roll, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::Generator;

/// A batch began: the weapon, its attacks.
pub const WG_EVENT_ATTACKS: i32 = 20;
/// A die is to be rolled again: the roll (0 attacks, 1 hit, 2 wound, 3 save, 4 damage), what it showed.
pub const WG_EVENT_REROLL: i32 = 21;
/// A die was resolved: the roll, its face, the face needed, whether it was critical.
pub const WG_EVENT_DIE: i32 = 22;
/// A model took damage: its row, the damage, how much was ignored, wounds lost, whether they were mortal, whether it died.
pub const WG_EVENT_DAMAGE: i32 = 23;
/// A die was turned into a 6: the roll, what it showed.
pub const WG_EVENT_SET_TO_SIX: i32 = 24;

/// Like weapons that are resolved together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgWeapon {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many attack; 0 is 1.
    pub count: i32,
    /// A number or dice, such as `D6+1`. Required.
    pub attacks: WgAmount,
    /// A number or dice.
    pub strength: WgAmount,
    /// A number or dice. Required.
    pub damage: WgAmount,
    /// Its abilities as printed, with commas between them.
    pub abilities: WgWords,
    /// BS or WS; 0 hits without a roll.
    pub skill: i32,
    /// 0 or negative.
    pub ap: i32,
    /// Not 0 for a melee weapon.
    pub melee: WgFlag,
    /// Its name, for rules that ask for it.
    pub name: *const c_char,
    /// In an engagement, of a member's weapons with the same number from 1, only the best is used.
    pub mode_group: i32,
    /// Not 0 if each of its attacks is a D6 that deals its damage as mortal wounds on `skill` or more.
    pub mortal: WgFlag,
    /// Effects on it alone.
    pub effects: *const WgEffect,
    /// How many there are.
    pub effect_count: u32,
    /// Its range in inches; 0 reaches any distance.
    pub range: i32,
    /// In an engagement, the row of its member's models that carries it, from 1; 0 is the largest row.
    pub bearer: i32,
}
c_struct!(WgWeapon);

/// Like models in the target. For a save or Feel No Pain, 0 is none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgModel {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many there are; 0 is 1.
    pub count: i32,
    /// T. Required.
    pub toughness: i32,
    /// Sv.
    pub save: i32,
    /// W. Required.
    pub wounds: i32,
    /// Their invulnerable save.
    pub invulnerable: i32,
    /// Their Feel No Pain.
    pub feel_no_pain: i32,
    /// Not 0 for characters, who are hit last.
    pub character: WgFlag,
    /// The wounds that one of them has already lost.
    pub wounds_lost: i32,
    /// Not 0 if its invulnerable save is lost once it fails a save.
    pub fragile_invulnerable: WgFlag,
    /// Their name, for rules that ask for it.
    pub name: *const c_char,
    /// Those of their unit's keywords that its other rows lack, with commas between them.
    pub keywords: WgWords,
}
c_struct!(WgModel);

/// One unit's attacks on another.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgVolley {
    /// `sizeof` this struct.
    pub size: u32,
    /// 11 or 10; 0 is 11.
    pub edition: i32,
    /// The weapons, in firing order. Required.
    pub weapons: *const WgWeapon,
    /// How many there are.
    pub weapon_count: u32,
    /// The target, in the order in which the defender gives its models up. Required.
    pub models: *const WgModel,
    /// How many rows it has.
    pub model_count: u32,
    /// Effects on every weapon, the attacker's or the target's.
    pub effects: *const WgEffect,
    /// How many there are.
    pub effect_count: u32,
    /// The target's keywords, with commas between them.
    pub keywords: WgWords,
    /// The attacker's.
    pub attacker_keywords: WgWords,
    /// What is true on the table, such as `cover, half-range`.
    pub situation: WgWords,
    /// The seed of a replay.
    pub seed: u64,
    /// Dice from a table for a replay, in place of the seed's.
    pub table: *const WgTable,
    /// How far away the target is, in inches, which decides range and half range; 0 is not known.
    pub distance: f64,
}
c_struct!(WgVolley);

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
    /// The average of characters slain.
    pub characters_slain: f64,
    /// The average of attacks made.
    pub attacks: f64,
    /// Of hits.
    pub hits: f64,
    /// Of wounds.
    pub wounds: f64,
    /// Of wounds that were not saved.
    pub unsaved: f64,
    /// Of their damage.
    pub damage: f64,
    /// Of the damage that Feel No Pain stopped.
    pub ignored: f64,
    /// Of the damage beyond what killed a model.
    pub excess: f64,
    /// Not 0 if a rule of the target guards only some of its models in a way that could not be counted.
    pub left_out: WgFlag,
}
c_struct!(WgOdds);

impl WgWeapon {
    unsafe fn profile(self) -> Outcome<Weapon<'static>> {
        let attacks = unsafe { amount("attacks", self.attacks) }?;
        let skill = narrow("skill", self.skill)?;
        let damage = unsafe { amount("damage", self.damage) };
        if self.mortal != 0 {
            return Ok(Weapon::mortal_wounds(attacks, skill, damage?));
        }
        let make = if self.melee != 0 {
            Weapon::melee
        } else {
            Weapon::ranged
        };
        let strength = unsafe { amount("strength", self.strength) }?;
        Ok(make(
            attacks,
            skill,
            strength,
            narrow("ap", self.ap)?,
            damage?,
        ))
    }

    pub(crate) unsafe fn weapon<'m>(self, memory: &mut Memory<'m>) -> Outcome<Weapon<'m>> {
        let range = Some(narrow("range", self.range)?).filter(|&inches| inches > 0);
        let weapon = unsafe { self.profile() }?
            .with_count(or_usual("count", self.count, 1)?)
            .with_range(range);
        let abilities = words(unsafe { text("abilities", self.abilities) }?)
            .map(|printed| Ok(Effect::from_ability(printed)?));
        let own = unsafe {
            array(memory, self.effects, self.effect_count, |_, row| {
                row.effect()
            })
        }?;
        Ok(weapon.with_effects(memory.collect(abilities.chain(own.iter().copied().map(Ok)))?))
    }
}

impl WgModel {
    pub(crate) fn model(self) -> Outcome<Model> {
        Ok(Model::new(
            or_usual("count", self.count, 1)?,
            narrow("toughness", self.toughness)?,
            or_usual("save", self.save, 7)?,
            narrow("wounds", self.wounds)?,
        )
        .with_invulnerable(Some(or_usual("invulnerable", self.invulnerable, 7)?))
        .with_feel_no_pain(Some(or_usual("feel_no_pain", self.feel_no_pain, 7)?))
        .with_character(self.character != 0)
        .with_wounds_lost(narrow("wounds_lost", self.wounds_lost)?)
        .with_fragile_invulnerable(self.fragile_invulnerable != 0))
    }
}

pub(crate) fn edition(number: i32) -> Outcome<Edition> {
    match number {
        0 | 11 => Ok(Edition::Eleventh),
        10 => Ok(Edition::Tenth),
        _ => Err(Failure::Value("edition")),
    }
}

pub(crate) fn distance(inches: f64) -> Outcome<Option<Distance>> {
    if !(inches.is_finite() && inches >= 0.0) {
        return Err(Failure::Value("distance"));
    }
    Ok((inches > 0.0).then(|| Distance::from_inches(inches)))
}

impl WgVolley {
    pub(crate) unsafe fn volley<'m>(self, memory: &mut Memory<'m>) -> Outcome<Volley<'m>> {
        let edition = edition(self.edition)?;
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
                .with_distance(distance(self.distance)?)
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
            solve(read(scenario)?.volley(memory)?, memory)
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
            play(
                scenario.volley(memory)?,
                scenario.table,
                scenario.seed,
                memory,
            )
        })
    }
}

pub(crate) fn solve(volley: Volley<'_>, memory: &mut Memory<'_>) -> Outcome<WgOdds> {
    let odds = volley.solve(memory.filled(volley.memory_needed()?, 0.0)?)?;
    let (slain, lost, funnel) = (odds.slain(), odds.wounds_lost(), odds.funnel());
    Ok(WgOdds {
        size: 0,
        slain_count: slain.odds().len() as u32,
        wounds_lost_count: lost.odds().len() as u32,
        slain: slain.odds().as_ptr(),
        wounds_lost: lost.odds().as_ptr(),
        mean_slain: slain.mean(),
        mean_wounds_lost: lost.mean(),
        wipe: odds.wipe(),
        characters_slain: odds.characters_slain(),
        attacks: funnel.attacks,
        hits: funnel.hits,
        wounds: funnel.wounds,
        unsaved: funnel.unsaved,
        damage: funnel.damage,
        ignored: funnel.ignored,
        excess: funnel.excess,
        left_out: 0,
    })
}

pub(crate) unsafe fn play(
    volley: Volley<'_>,
    table: *const WgTable,
    seed: u64,
    memory: &mut Memory<'_>,
) -> Outcome<WgReplay> {
    let fresh_dice = unsafe { Dice::new(memory, table, Generator::new(seed)) }?;
    record(memory, |keep| {
        let mut dice = fresh_dice.clone();
        volley.play(&mut dice, |event| keep(flatten(event)))?;
        dice.used().map(drop)
    })
}

fn roll_number(roll: Roll) -> i32 {
    match roll {
        Roll::Attacks => 0,
        Roll::Hit => 1,
        Roll::Wound => 2,
        Roll::Save => 3,
        Roll::Damage => 4,
    }
}

fn flatten(event: Event) -> WgEvent {
    let new = |kind, values: &[i32]| WgEvent::new(kind, 0, values);
    match event {
        Event::Attacks { weapon, attacks } => {
            new(WG_EVENT_ATTACKS, &[weapon as i32, attacks as i32])
        }
        Event::Reroll { roll, face } => new(WG_EVENT_REROLL, &[roll_number(roll), face as i32]),
        Event::SetToSix { roll, face } => {
            new(WG_EVENT_SET_TO_SIX, &[roll_number(roll), face.into()])
        }
        Event::Die {
            roll,
            face,
            needs,
            critical,
        } => new(
            WG_EVENT_DIE,
            &[
                roll_number(roll),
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
    }
}
