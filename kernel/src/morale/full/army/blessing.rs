//! The blessings of Dominions 6: what a god's sacred units gain once they are blessed.

use super::resistance::{Edge, Element};
use super::skin::Skin;
use super::stat::Stat;
use super::unit::{Trait, Unit};
use crate::keyed::keyed_enum;
use crate::morale::full::spells::damage::{Armour, Damage, Harm};
use crate::morale::full::spells::effect::{Condition, HitEffect};
use crate::morale::full::spells::magic::Path;
use crate::morale::full::spells::source::Source;

/// No source gives the size of a blessing's aura. This is that of most units which have one.
const AURA: i16 = 3;
const MORE_RANGE_IN_PERCENT: u32 = 30;
const MORE_SPEED_IN_PERCENT: i32 = 30;

keyed_enum! {
    /// One effect of a god's blessing. A whole blessing is a list of them.
    ///
    /// ```
    /// use wargauge_kernel::morale::full::{Blessing, Stat, Unit};
    ///
    /// let blessing = [Blessing::AttackSkill, Blessing::AttackSkill, Blessing::FlamingWeapons];
    /// assert_eq!(Unit::new(10, 14, 3).blessed_with(&blessing).stat(Stat::Attack), 12);
    /// assert_eq!(blessing.iter().filter_map(|effect| effect.part()).count(), 1);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Blessing {
        /// +1 morale.
        SuperiorMorale = "superior-morale",
        /// +1 attack.
        AttackSkill = "attack-skill",
        /// +5 fire resistance.
        FireResistance = "fire-resistance",
        /// A heat aura, and +10 fire resistance.
        HeatAura = "heat-aura",
        /// Explodes when it dies.
        DeathExplosion = "death-explosion",
        /// A fire shield of 7.
        FireShield = "fire-shield",
        /// Each hit also does 8 armour-piercing fire damage.
        FlamingWeapons = "flaming-weapons",
        /// +1 precision.
        Precision = "precision",
        /// +5 shock resistance.
        ShockResistance = "shock-resistance",
        /// 30% more range for its weapons.
        Farshot = "farshot",
        /// Ignores 2 points of harassment.
        Awareness = "awareness",
        /// 30% more speed, and +1 defence.
        Swiftness = "swiftness",
        /// Turns 80% of missiles aside.
        AirShield = "air-shield",
        /// Each hit also does 1 shock damage at most, and 3 shock fatigue.
        ThunderWeapons = "thunder-weapons",
        /// Shocks the first who strikes it, and +5 shock resistance.
        ChargedBodies = "charged-bodies",
        /// Flies.
        Flight = "flight",
        /// +1 defence.
        DefenceSkill = "defence-skill",
        /// +5 cold resistance.
        ColdResistance = "cold-resistance",
        /// A chill aura, and +10 cold resistance.
        ChillAura = "chill-aura",
        /// Each hit slows, unless magic resistance negates it.
        SlowingWeapons = "slowing-weapons",
        /// Each hit also does 7 armour-piercing acid damage.
        VitriolWeapons = "vitriol-weapons",
        /// Each hit leaves a cloud of frost.
        FrostMistWeapons = "frost-mist-weapons",
        /// Acts twice as often.
        Quickness = "quickness",
        /// +1 strength.
        StrengthOfTheEarth = "strength-of-the-earth",
        /// +1 reinvigoration.
        Reinvigoration = "reinvigoration",
        /// One size larger, with more strength and hit points.
        Larger = "larger",
        /// The inanimate heal 5% of their hit points a round.
        Reconstruction = "reconstruction",
        /// +10 fire and shock resistance.
        ResilienceOfTheEarth = "resilience-of-the-earth",
        /// +5 natural protection.
        HardSkin = "hard-skin",
        /// Takes half of slashing, piercing and blunt damage.
        Fortitude = "fortitude",
        /// +1 magic resistance.
        MagicResistance = "magic-resistance",
        /// Sees through blur, and ignores dread.
        SpiritSight = "spirit-sight",
        /// +1 penetration for its spells.
        ArcaneFinesse = "arcane-finesse",
        /// Its weapons are magical.
        MagicWeapons = "magic-weapons",
        /// Escapes its first wound.
        TwistFate = "twist-fate",
        /// Three quarters of mundane hits pass through it.
        Etherealness = "etherealness",
        /// Fights on with 2 hit points below 0, until the battle ends.
        Undying = "undying",
        /// Each wound decays, unless magic resistance negates it.
        WitheringWeapons = "withering-weapons",
        /// Invulnerability 10.
        Invulnerability = "invulnerability",
        /// The undead heal 10% of their hit points a round.
        ReformingFlesh = "reforming-flesh",
        /// Each hit also does 2 armour-negating damage, unless magic resistance negates it.
        DeathWeapons = "death-weapons",
        /// A fear aura of 5.
        Fear = "fear",
        /// +1 hit point.
        Resilient = "resilient",
        /// Sees half as well in the dark as by day.
        LowLightVision = "low-light-vision",
        /// +5 poison resistance.
        PoisonResistance = "poison-resistance",
        /// Each wound also does 5 poison damage.
        PoisonWeapons = "poison-weapons",
        /// May go berserk, for +2.
        Berserker = "berserker",
        /// Natural protection up to 10, and a weakness to fire.
        Barkskin = "barkskin",
        /// Heals 10% of its hit points a round, unless it is inanimate.
        Regeneration = "regeneration",
        /// Attackers have -2 attack.
        Blur = "blur",
        /// Sees through blur, and ignores dread.
        TrueSight = "true-sight",
        /// Awe 3.
        Awe = "awe",
        /// Attackers have -5 attack.
        Displacement = "displacement",
        /// Dread 5.
        Dread = "dread",
        /// Escapes three quarters of killing hits.
        Luck = "luck",
        /// +1 hit point.
        StrongVitae = "strong-vitae",
        /// +1 strength.
        StrengthOfTheFlesh = "strength-of-the-flesh",
        /// Grows stronger for a time after a kill.
        BloodSurge = "blood-surge",
        /// Shares half of its damage with the blessed near it.
        BloodBond = "blood-bond",
        /// An attacker takes his own damage too, unless magic resistance negates it.
        BloodVengeance = "blood-vengeance",
        /// Each wound also drains 3 hit points.
        VampiricWeapons = "vampiric-weapons",
    }
}

/// What the blessings of weapons add to a hit.
static PARTS: [(Blessing, Source); 8] = {
    const fn piercing(amount: u16, element: Element) -> Source {
        Source::blow(
            Damage::new(amount)
                .with_armour(Armour::Piercing)
                .with_element(element),
        )
    }
    const fn negating(amount: u16) -> Damage {
        Damage::new(amount).with_armour(Armour::Negating)
    }
    const fn resisted(effect: HitEffect) -> Source {
        Source::area(1, &[effect])
            .on_one_unit()
            .with_penetration(Source::USUAL_PENETRATION)
    }
    let shock = negating(1).with_element(Element::Shock);
    let thunder = [
        HitEffect::Damage(shock.capped()),
        HitEffect::Damage(shock.with_amount(3).with_harm(Harm::Fatigue)),
    ];
    let poison = negating(5).with_element(Element::Poison);
    let drain = negating(3).with_harm(Harm::Drain);
    [
        (Blessing::FlamingWeapons, piercing(8, Element::Fire)),
        (
            Blessing::ThunderWeapons,
            Source::area(1, &thunder).on_one_unit(),
        ),
        (
            Blessing::SlowingWeapons,
            resisted(HitEffect::Inflict(Condition::Slowed)),
        ),
        (Blessing::VitriolWeapons, piercing(7, Element::Acid)),
        (
            Blessing::WitheringWeapons,
            resisted(HitEffect::Inflict(Condition::Decaying)).after_wound(),
        ),
        (
            Blessing::DeathWeapons,
            resisted(HitEffect::Damage(negating(2))),
        ),
        (Blessing::PoisonWeapons, Source::blow(poison).after_wound()),
        (Blessing::VampiricWeapons, Source::blow(drain).after_wound()),
    ]
};

/// Whether a blessing may have an effect several times.
#[derive(Clone, Copy)]
enum Times {
    Once,
    Stacks,
}

impl Blessing {
    const fn row(self) -> (Path, u8, Times) {
        use Path::{Air, Astral, Blood, Death, Earth, Fire, Glamour, Nature, Water};
        use Times::{Once, Stacks};
        match self {
            Self::SuperiorMorale => (Fire, 1, Stacks),
            Self::AttackSkill => (Fire, 2, Stacks),
            Self::FireResistance => (Fire, 2, Stacks),
            Self::HeatAura => (Fire, 5, Once),
            Self::DeathExplosion => (Fire, 5, Once),
            Self::FireShield => (Fire, 6, Once),
            Self::FlamingWeapons => (Fire, 7, Once),
            Self::Precision => (Air, 1, Stacks),
            Self::ShockResistance => (Air, 2, Stacks),
            Self::Farshot => (Air, 2, Stacks),
            Self::Awareness => (Air, 3, Stacks),
            Self::Swiftness => (Air, 4, Stacks),
            Self::AirShield => (Air, 6, Once),
            Self::ThunderWeapons => (Air, 7, Once),
            Self::ChargedBodies => (Air, 8, Once),
            Self::Flight => (Air, 9, Once),
            Self::DefenceSkill => (Water, 2, Stacks),
            Self::ColdResistance => (Water, 2, Stacks),
            Self::ChillAura => (Water, 5, Once),
            Self::SlowingWeapons => (Water, 5, Once),
            Self::VitriolWeapons => (Water, 6, Once),
            Self::FrostMistWeapons => (Water, 7, Once),
            Self::Quickness => (Water, 9, Once),
            Self::StrengthOfTheEarth => (Earth, 2, Stacks),
            Self::Reinvigoration => (Earth, 2, Stacks),
            Self::Larger => (Earth, 4, Once),
            Self::Reconstruction => (Earth, 5, Once),
            Self::ResilienceOfTheEarth => (Earth, 5, Once),
            Self::HardSkin => (Earth, 6, Once),
            Self::Fortitude => (Earth, 7, Once),
            Self::MagicResistance => (Astral, 2, Stacks),
            Self::SpiritSight => (Astral, 3, Once),
            Self::ArcaneFinesse => (Astral, 4, Once),
            Self::MagicWeapons => (Astral, 5, Once),
            Self::TwistFate => (Astral, 6, Once),
            Self::Etherealness => (Astral, 8, Once),
            Self::Undying => (Death, 1, Stacks),
            Self::WitheringWeapons => (Death, 4, Once),
            Self::Invulnerability => (Death, 5, Once),
            Self::ReformingFlesh => (Death, 6, Once),
            Self::DeathWeapons => (Death, 8, Once),
            Self::Fear => (Death, 8, Once),
            Self::Resilient => (Nature, 1, Stacks),
            Self::LowLightVision => (Nature, 1, Once),
            Self::PoisonResistance => (Nature, 2, Stacks),
            Self::PoisonWeapons => (Nature, 4, Once),
            Self::Berserker => (Nature, 5, Once),
            Self::Barkskin => (Nature, 6, Once),
            Self::Regeneration => (Nature, 7, Once),
            Self::Blur => (Glamour, 3, Once),
            Self::TrueSight => (Glamour, 3, Once),
            Self::Awe => (Glamour, 6, Once),
            Self::Displacement => (Glamour, 7, Once),
            Self::Dread => (Glamour, 7, Once),
            Self::Luck => (Glamour, 8, Once),
            Self::StrongVitae => (Blood, 1, Stacks),
            Self::StrengthOfTheFlesh => (Blood, 2, Stacks),
            Self::BloodSurge => (Blood, 4, Once),
            Self::BloodBond => (Blood, 5, Once),
            Self::BloodVengeance => (Blood, 7, Once),
            Self::VampiricWeapons => (Blood, 8, Once),
        }
    }

    /// The god's path that gives it.
    pub const fn path(self) -> Path {
        self.row().0
    }

    /// The level that it needs in that path.
    pub const fn level(self) -> u8 {
        self.row().1
    }

    /// Whether a blessing may have it several times.
    pub const fn repeats(self) -> bool {
        matches!(self.row().2, Times::Stacks)
    }

    /// Whether all of it is played. Of the others, charged bodies still resist shock, and the undying have the hit points.
    pub const fn is_simulated(self) -> bool {
        !matches!(
            self,
            Self::DeathExplosion
                | Self::ChargedBodies
                | Self::FrostMistWeapons
                | Self::Undying
                | Self::BloodSurge
                | Self::BloodBond
                | Self::BloodVengeance
        )
    }

    /// The part that it adds to the hit of each weapon. It may [need a wound](Source::needs_wound).
    pub fn part(self) -> Option<Source> {
        let found = PARTS.iter().find(|(effect, _)| *effect == self);
        found.map(|&(_, part)| part)
    }

    /// The range under a whole blessing of a weapon that shoots so many squares.
    pub fn range(blessing: &[Self], squares: u8) -> u8 {
        let percent = Self::Farshot.times_in(blessing) * MORE_RANGE_IN_PERCENT + 100;
        u8::try_from(u32::from(squares) * percent / 100).unwrap_or(u8::MAX)
    }

    /// What a whole blessing adds to the penetration of a mage's spells.
    pub fn penetration(blessing: &[Self]) -> u8 {
        blessing.contains(&Self::ArcaneFinesse).into()
    }

    /// How often a blessing has it, up to 255.
    fn times_in(self, blessing: &[Self]) -> u32 {
        let times = blessing.iter().filter(|&&effect| effect == self).count();
        let most = if self.repeats() { u8::MAX.into() } else { 1 };
        times.min(most) as u32
    }

    /// The unit with this effect so many times.
    fn on(self, unit: Unit, times: u8) -> Unit {
        let each = i16::from(times);
        let is_inanimate = unit.is(Trait::Inanimate);
        match self {
            Self::SuperiorMorale => unit.heartened(times),
            Self::AttackSkill => unit.raised(Stat::Attack, each),
            Self::DefenceSkill => unit.raised(Stat::Defence, each),
            Self::Precision => unit.raised(Stat::Precision, each),
            Self::StrengthOfTheEarth | Self::StrengthOfTheFlesh => {
                unit.raised(Stat::Strength, each)
            }
            Self::Reinvigoration => unit.raised(Stat::Reinvigoration, each),
            Self::Awareness => unit.raised(Stat::Unsurroundable, 2 * each),
            Self::Swiftness => {
                let more = unit.value(Stat::Speed) * MORE_SPEED_IN_PERCENT * i32::from(times) / 100;
                let more = i16::try_from(more).unwrap_or(i16::MAX);
                unit.raised(Stat::Speed, more).raised(Stat::Defence, each)
            }
            Self::MagicResistance => {
                unit.with_magic_resistance(unit.magic_resistance.saturating_add(times))
            }
            Self::Resilient | Self::StrongVitae => unit.toughened(times.into()),
            Self::Undying => unit.toughened(2 * u16::from(times)),
            Self::Larger => unit.enlarged(),

            Self::FireResistance => unit.warded(Element::Fire, 5 * each),
            Self::ShockResistance | Self::ChargedBodies => unit.warded(Element::Shock, 5 * each),
            Self::ColdResistance => unit.warded(Element::Cold, 5 * each),
            Self::PoisonResistance => unit.warded(Element::Poison, 5 * each),
            Self::ResilienceOfTheEarth => unit.warded(Element::Fire, 10).warded(Element::Shock, 10),
            Self::HeatAura => unit
                .at_least(Stat::HeatAura, AURA)
                .warded(Element::Fire, 10),
            Self::ChillAura => unit
                .at_least(Stat::ChillAura, AURA)
                .warded(Element::Cold, 10),
            Self::Fortitude => Edge::ALL
                .iter()
                .fold(unit, |unit, &edge| unit.resisting(edge)),
            Self::HardSkin => unit.with_skin(unit.natural_protection().saturating_add(5)),
            Self::Barkskin => unit.hardened(Skin::Barkskin),

            Self::Regeneration if !is_inanimate => unit.raised(Stat::Regeneration, 10),
            Self::Reconstruction if is_inanimate => unit.raised(Stat::Regeneration, 5),
            Self::ReformingFlesh if unit.is(Trait::Undead) => unit.raised(Stat::Regeneration, 10),
            Self::Regeneration | Self::Reconstruction | Self::ReformingFlesh => unit,

            Self::FireShield => unit.at_least(Stat::FireShield, 7),
            Self::AirShield => unit.at_least(Stat::AirShield, 80),
            Self::Invulnerability => unit.at_least(Stat::Invulnerability, 10),
            Self::Fear => unit.at_least(Stat::Fear, 5),
            Self::Dread => unit.at_least(Stat::Dread, 5),
            Self::Awe => unit.at_least(Stat::Awe, 3),
            Self::Blur => unit.at_least(Stat::Blur, 2),
            Self::Displacement => unit.at_least(Stat::Blur, 5),
            Self::Berserker => unit.at_least(Stat::Berserk, 2).with(Trait::Berserker),
            Self::Flight => unit.with(Trait::Flying),
            Self::Quickness => unit.with(Trait::Quick),
            Self::TrueSight => unit.with(Trait::IgnoresDread),
            Self::SpiritSight => unit
                .with(Trait::IgnoresDread)
                .at_least(Stat::Darkvision, 100),
            Self::LowLightVision => unit.at_least(Stat::Darkvision, 50),
            Self::TwistFate => unit.with(Trait::TwistFate),
            Self::Etherealness => unit.with(Trait::Ethereal),
            Self::Luck => unit.with(Trait::Lucky),

            // These change its weapons or its spells.
            Self::FlamingWeapons
            | Self::ThunderWeapons
            | Self::SlowingWeapons
            | Self::VitriolWeapons
            | Self::WitheringWeapons
            | Self::DeathWeapons
            | Self::PoisonWeapons
            | Self::VampiricWeapons
            | Self::MagicWeapons
            | Self::Farshot
            | Self::ArcaneFinesse => unit,
            // These are not simulated.
            Self::DeathExplosion
            | Self::FrostMistWeapons
            | Self::BloodSurge
            | Self::BloodBond
            | Self::BloodVengeance => unit,
        }
    }
}

impl Unit {
    /// Blesses it. The order of the effects changes nothing, nor does a repeat of one that does not [repeat](Blessing::repeats).
    ///
    /// Its weapons gain the effects' [parts](Blessing::part) and [range](Blessing::range) through
    /// [`Weapon::blessed_with`](crate::morale::full::field::Weapon::blessed_with).
    pub fn blessed_with(self, blessing: &[Blessing]) -> Self {
        let mut unit = self.with(Trait::Blessed);
        for &effect in Blessing::ALL {
            let times = effect.times_in(blessing) as u8;
            if times > 0 {
                unit = effect.on(unit, times);
            }
        }
        unit
    }
}
