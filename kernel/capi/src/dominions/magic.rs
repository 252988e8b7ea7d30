//! What a hit does only on a field, and the rolls that escape it.

use crate::failure::{Failure, Outcome};
use crate::fields::WgWords;
use crate::reading::{c_struct, from_one, narrow, text};
use crate::words::{all_named, one_named};
use core::ffi::c_char;
use wargauge_kernel::morale::full::{Avoidance, Buffs, FieldEffect};

/// Something that a hit does only on a field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFieldEffect {
    /// `sizeof` this struct.
    pub size: u32,
    /// `grant` gives `buffs`. `heal`, `refresh`, `images`, `break-armour` and `blink` take an `amount`, and `kill`,
    /// `send-home`, `petrify`, `duel` and `charm` take nothing. `life-or-death` kills with `percent`, or else heals the
    /// `amount`. `transform`, `raise-slain`, `summon` and `summon-at-edge` take a `shape`, and a summons brings one
    /// unit for each bolt. `cloud` lays a `cloud`. Required.
    pub name: *const c_char,
    /// The hit points, fatigue, images, roll against armour or squares; a cloud's level; or the power of a granted
    /// fire shield or astral shield.
    pub amount: i32,
    /// The chance of death, for `life-or-death`.
    pub percent: i32,
    /// Any of `blessed`, `luck`, `twist-fate`, `air-shield`, `regeneration`, `reinvigoration`, `flight`, `floating`,
    /// `ethereal`, `blur`, `displacement`, `invisible`, `protective-force`, `invulnerability`,
    /// `lesser-invulnerability`, `precision`, `wind-guide`, `strength`, `magic-resistance`, `courage`, `bloodlust`,
    /// `resolve`, `frenzy`, `haste`, `quick-march`, `quickness`, `enlarged`, `berserk`, `fury`, `barkskin`,
    /// `stoneskin`, `ironskin`, `hard-armour`, `fire-resistance`, `cold-resistance`, `shock-resistance`,
    /// `poison-resistance`, `fire-ward`, `cold-ward`, `shock-ward`, `poison-ward`, `slash-resistance`,
    /// `pierce-resistance`, `blunt-resistance`, `liquid-body`, `chill-aura`, `heat-aura`, `fire-shield`, `awe`,
    /// `dread`, `darkvision`, `true-sight`, `spirit-sight`, `tattoos`, `sharp-weapons`, `shattering-weapons`,
    /// `flaming-arrows`, `poison-arrows`, `farshot`, `swirling-blades`, `phantom-blades`, `soul-vortex`, `mistform`,
    /// `mossbody`, `mind-ward`, `astral-shield`, `charged-body`, `bewildering`, `damage-reversal`, `vengeance`,
    /// `phoenix-pyre`, `fire-power`, `air-power`, `water-power`, `earth-power`, `astral-power`, `nature-power`,
    /// `holy-power`, `power-of-the-spheres`, `hell-power`, `communion-master`, `communion-slave`, `sabbath-master`,
    /// `sabbath-slave`, `chorus-master`, `chorus-slave`, `blinded`, `slimed`, `shrunk`, `becalmed`, `dismayed`,
    /// `limping`, `crippled`, `chest-wound`, `feebleminded`, `rusty`, `broken-armour`, `desiccated`, `ice-bound`,
    /// `stone`, `demons-bane`, `quagmire`, `storm`, `rain`, `mist`, `twilight`, `darkness`, `utter-darkness`.
    pub buffs: WgWords,
    /// One of `heat`, `frost`, `poison`, `death`, `sulphur`, `rust`, `sleep`, `shimmer`, `leeching`.
    pub cloud: *const c_char,
    /// An index among the field's `shapes`, from 1.
    pub shape: i32,
}
c_struct!(WgFieldEffect);

pub(super) unsafe fn buffs(list: WgWords) -> Outcome<Buffs> {
    unsafe { all_named("a buff", list) }?.collect()
}

/// Reads `defence`, `morale` or `size-and-strength 20`.
pub(super) unsafe fn avoidance(words: *const c_char) -> Outcome<Option<Avoidance>> {
    let words = unsafe { text("avoided_by", words) }?.trim();
    Ok(Some(match words.split_once([' ']).unwrap_or((words, "")) {
        ("", "") => return Ok(None),
        ("defence", "") => Avoidance::Defence,
        ("morale", "") => Avoidance::Morale,
        ("size-and-strength", roll) => {
            Avoidance::SizeAndStrength(roll.parse().map_err(|_| Failure::Value("avoided_by"))?)
        }
        _ => return Err(Failure::Value("avoided_by")),
    }))
}

impl WgFieldEffect {
    fn amount<T: TryFrom<i32>>(self) -> Outcome<T> {
        narrow("a field effect's amount", self.amount)
    }

    fn shape(self) -> Outcome<u16> {
        let what = "a field effect's shape";
        from_one(what, self.shape)?.ok_or(Failure::Value(what))
    }

    pub(super) unsafe fn effect(self) -> Outcome<FieldEffect> {
        Ok(match unsafe { text("a field effect's name", self.name) }? {
            "grant" => match unsafe { buffs(self.buffs) }? {
                Buffs::NONE => return Err(Failure::Value("a grant of no buffs")),
                buffs => FieldEffect::Grant(buffs, self.amount()?),
            },
            "heal" => FieldEffect::Heal(self.amount()?),
            "refresh" => FieldEffect::Refresh(self.amount()?),
            "images" => FieldEffect::Images(self.amount()?),
            "kill" => FieldEffect::Kill,
            "send-home" => FieldEffect::SendHome,
            "petrify" => FieldEffect::Petrify,
            "life-or-death" => {
                FieldEffect::LifeOrDeath(narrow("percent", self.percent)?, self.amount()?)
            }
            "duel" => FieldEffect::Duel,
            "charm" => FieldEffect::Charm,
            "transform" => FieldEffect::Transform(self.shape()?),
            "raise-slain" => FieldEffect::RaiseSlain(self.shape()?),
            "break-armour" => FieldEffect::BreakArmour(self.amount()?),
            "blink" => FieldEffect::Blink(self.amount()?),
            "summon" => FieldEffect::Summon(self.shape()?),
            "summon-at-edge" => FieldEffect::SummonAtEdge(self.shape()?),
            "cloud" => {
                let cloud = unsafe { one_named("a cloud", self.cloud) }?;
                FieldEffect::Cloud(cloud.ok_or(Failure::Null("a cloud"))?, self.amount()?)
            }
            _ => return Err(Failure::Value("a field effect's name")),
        })
    }
}
