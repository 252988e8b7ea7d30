//! What the battlefield and the mission make of a unit's attacks, toughness and speed.

use super::lines::{WG_LINES, WgLines, in_order};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{c_struct, narrow, optional, or_usual, parsed, read};
use crate::words::{WgSetting, all_named, settings};
use wargauge_kernel::army_rules::{Battlefield, Bearing, Mission};

/// How a unit moves, and holds objectives.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBearing {
    /// `sizeof` this struct.
    pub size: u32,
    /// Inches of Move. Required.
    pub movement: i32,
    /// Its Leadership; 0 is 7.
    pub leadership: i32,
    /// Objective Control for each model.
    pub objective_control: i32,
    /// Dice added to battle-shock tests.
    pub shock_dice: i32,
    /// Added to charge rolls.
    pub charge_bonus: i32,
    /// Not 0 if it re-rolls charges.
    pub reroll_charge: WgFlag,
    /// Not 0 if it re-rolls advances.
    pub reroll_advance: WgFlag,
    /// Not 0 if it may charge after advancing.
    pub charge_after_advance: WgFlag,
    /// Not 0 if all its guns fire after advancing.
    pub shoot_after_advance: WgFlag,
    /// Not 0 if it may arrive by Deep Strike.
    pub deep_strike: WgFlag,
}
c_struct!(WgBearing);

/// A unit on a typical battlefield.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBattlefield {
    /// `sizeof` this struct.
    pub size: u32,
    /// `gap` and `enemy-advance` in inches, and `objective` in points, each up to 1,000; or the shares
    /// `attrition`, `sight`, `good-position`, `contact` and `shock-tests`.
    pub settings: *const WgSetting,
    /// How many there are.
    pub setting_count: u32,
    /// The unit. Required.
    pub bearing: *const WgBearing,
    /// What it rides in the first round, if anything.
    pub transport: *const WgBearing,
    /// Its models; 0 is 1.
    pub models: i32,
    /// The Objective Control of all its models, before the bearing's.
    pub own_control: i32,
    /// The range of one of its guns, in inches.
    pub range: f64,
    /// Not 0 if that gun has Assault.
    pub assault: WgFlag,
    /// The enemy's effort to destroy it, in points of attackers times their attacks.
    pub effort: f64,
    /// Its wounds, if it heals.
    pub wounds: f64,
    /// What it heals in each round.
    pub healed: f64,
    /// The rounds in which nothing can hurt it.
    pub sheltered_rounds: i32,
    /// The modifier of a battle-shock test that it forces on the whole enemy army.
    pub shock_modifier: i32,
}
c_struct!(WgBattlefield);

/// The factors of a unit's lines.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgPresence {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many rounds' worth of fire the gun gets.
    pub rounds_shooting: f64,
    /// How many rounds' worth of melee the unit gets.
    pub rounds_fighting: f64,
    /// Its Soak, with any healing.
    pub soak: f64,
    /// Its Score.
    pub score: f64,
    /// The share by which it does more for its shelter.
    pub sheltered: f64,
    /// What that test costs the enemy.
    pub army_wide_shock: f64,
}
c_struct!(WgPresence);

/// A unit's part in the mission.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMission {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its lines so far. Required.
    pub lines: *const WgLines,
    /// Its price. Required.
    pub points: f64,
    /// What is true of it, in the order in which it counts: `divided`, `early`, `deep-strike`, `lone`,
    /// `keeps-objectives`, `returns`, `actions`, `command-points`, `overhead`, `large`, `hull`, `huge`. Required.
    pub parts: WgWords,
    /// Other weights for those parts.
    pub weights: *const WgSetting,
    /// How many there are.
    pub weight_count: u32,
}
c_struct!(WgMission);

/// A unit's lines with the mission counted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMissionLines {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its `WG_LINES` lines.
    pub lines: *const f64,
    /// How many there are.
    pub line_count: u32,
}
c_struct!(WgMissionLines);

impl WgBearing {
    fn bearing(self) -> Outcome<Bearing> {
        let mut bearing = Bearing::NONE;
        bearing.movement = narrow("movement", self.movement)?;
        bearing.leadership = or_usual("leadership", self.leadership, 7)?;
        bearing.objective_control = narrow("objective_control", self.objective_control)?;
        bearing.shock_dice = narrow("shock_dice", self.shock_dice)?;
        bearing.charge_bonus = narrow("charge_bonus", self.charge_bonus)?;
        bearing.reroll_charge = self.reroll_charge != 0;
        bearing.reroll_advance = self.reroll_advance != 0;
        bearing.charge_after_advance = self.charge_after_advance != 0;
        bearing.shoot_after_advance = self.shoot_after_advance != 0;
        bearing.deep_strike = self.deep_strike != 0;
        Ok(bearing)
    }
}

impl WgBattlefield {
    unsafe fn field(self, memory: &mut Memory<'_>) -> Outcome<Battlefield> {
        let mut field = Battlefield::USUAL;
        for &(name, value) in unsafe { settings(memory, self.settings, self.setting_count) }? {
            let (setting, most) = match name {
                "gap" => (&mut field.gap, 1000.0),
                "enemy-advance" => (&mut field.enemy_advance, 1000.0),
                "attrition" => (&mut field.attrition, 1.0),
                "sight" => (&mut field.sight, 1.0),
                "good-position" => (&mut field.good_position, 1.0),
                "contact" => (&mut field.contact, 1.0),
                "objective" => (&mut field.objective, 1000.0),
                "shock-tests" => (&mut field.shock_tests, 1.0),
                _ => return Err(Failure::Value("a setting's name")),
            };
            if !(0.0..=most).contains(&value) {
                return Err(Failure::Value("a setting's value"));
            }
            *setting = value;
        }
        Ok(field)
    }

    unsafe fn presence(self, memory: &mut Memory<'_>) -> Outcome<WgPresence> {
        let amounts = [self.range, self.effort, self.wounds, self.healed];
        if !amounts
            .iter()
            .all(|amount| (0.0..f64::INFINITY).contains(amount))
        {
            return Err(Failure::Value("range, effort, wounds or healed"));
        }
        let bearing = unsafe { read(self.bearing) }?.bearing()?;
        let mut field = unsafe { self.field(memory) }?;
        if let Some(transport) = unsafe { optional(self.transport) }? {
            field = field.after_a_ride(&bearing, &transport.bearing()?);
        }
        let healing = if self.healed > 0.0 {
            field.healing(self.wounds, self.healed)
        } else {
            1.0
        };
        Ok(WgPresence {
            size: 0,
            rounds_shooting: field.rounds_shooting(&bearing, self.range, self.assault != 0),
            rounds_fighting: field.rounds_fighting(&bearing),
            soak: field.soak(self.effort) * healing,
            score: field.score(
                &bearing,
                or_usual("models", self.models, 1)?,
                narrow("own_control", self.own_control)?,
            ),
            sheltered: field.sheltered(narrow("sheltered_rounds", self.sheltered_rounds)?),
            army_wide_shock: field.army_wide_shock(narrow("shock_modifier", self.shock_modifier)?),
        })
    }
}

impl WgMission {
    unsafe fn lines(self, memory: &mut Memory<'_>) -> Outcome<WgMissionLines> {
        if !(0.0..f64::INFINITY).contains(&self.points) {
            return Err(Failure::Value("points"));
        }
        let mut mission = Mission::USUAL;
        for &(name, weight) in unsafe { settings(memory, self.weights, self.weight_count) }? {
            *mission.weight_mut(parsed("a weight's name", name)?) = weight;
        }
        let mut lines = unsafe { read(self.lines) }?.lines()?;
        for part in unsafe { all_named("a part of the mission", self.parts) }? {
            lines = lines + mission.change(part?, self.points, &lines);
        }
        Ok(WgMissionLines {
            size: 0,
            lines: memory.keep(in_order(lines))?.as_ptr(),
            line_count: WG_LINES,
        })
    }
}

/// How much of a battle a unit spends shooting and fighting, and its Soak and Score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_battlefield_solve(
    context: *mut WgContext,
    scenario: *const WgBattlefield,
    result: *mut WgPresence,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.presence(memory)) }
}

/// Adds the mission to a unit's lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_mission_solve(
    context: *mut WgContext,
    scenario: *const WgMission,
    result: *mut WgMissionLines,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.lines(memory)) }
}
