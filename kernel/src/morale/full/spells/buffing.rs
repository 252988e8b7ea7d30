//! What buffs make of a unit's figures, and of a mage's levels.

use crate::morale::full::{Buff, Buffs, Edge, Element, Levels, Path, Skin, Stat, Trait, Unit};

const POWERS: [(Buff, Path); 7] = [
    (Buff::FirePower, Path::Fire),
    (Buff::AirPower, Path::Air),
    (Buff::WaterPower, Path::Water),
    (Buff::EarthPower, Path::Earth),
    (Buff::AstralPower, Path::Astral),
    (Buff::NaturePower, Path::Nature),
    (Buff::Twilight, Path::Glamour),
];

impl Buff {
    /// The unit with this buff, which is one of `all` that it has.
    fn on(self, unit: Unit, all: Buffs, power: u8) -> Unit {
        match self {
            Self::Blessed => unit.with(Trait::Blessed).heartened(1),
            Self::Luck => unit.with(Trait::Lucky),
            Self::TwistFate => unit.with(Trait::TwistFate),
            Self::AirShield => unit.at_least(Stat::AirShield, 80),
            Self::Regeneration if unit.is(Trait::Inanimate) => unit,
            Self::Regeneration => unit.raised(Stat::Regeneration, 10),
            Self::Reinvigoration => unit.raised(Stat::Reinvigoration, 2),
            Self::Flight => unit.with(Trait::Flying),
            Self::Floating => unit.with(Trait::Floating),
            Self::Ethereal => unit.with(Trait::Ethereal),
            Self::Blur => unit.at_least(Stat::Blur, 2),
            Self::Displacement => unit.at_least(Stat::Blur, 5),
            Self::Invisible => unit.at_least(Stat::Blur, 9),
            Self::ProtectiveForce => unit.at_least(Stat::ProtectiveForce, 20),
            Self::Invulnerability => unit.at_least(Stat::Invulnerability, 25),
            Self::LesserInvulnerability => unit.at_least(Stat::Invulnerability, 15),
            Self::Precision => unit.raised(Stat::Precision, 4),
            Self::WindGuide => unit.raised(Stat::Precision, 2),
            Self::Strength => unit.raised(Stat::Strength, 4),
            Self::MagicResistance => unit.resisting_magic(4),
            Self::Courage => unit.heartened(4),
            Self::Bloodlust => unit.raised(Stat::Attack, 2).heartened(2),
            Self::Resolve => unit
                .raised(Stat::Defence, 2)
                .heartened(2)
                .resisting_magic(2),
            Self::Frenzy => unit.raised(Stat::Attack, 4).raised(Stat::Speed, 4),
            Self::Haste => unit.scaled(Stat::Speed, 150),
            Self::QuickMarch => unit.raised(Stat::Speed, 4).burdened(-1),
            Self::Quickness => unit.with(Trait::Quick),
            Self::Enlarged => unit.enlarged().raised(Stat::Defence, -1),
            Self::Berserk => unit.with(Trait::Berserker),
            Self::Fury => unit.with(Trait::Berserker),
            Self::Barkskin if all.has(Self::Stoneskin) || all.has(Self::Ironskin) => unit,
            Self::Barkskin => unit.hardened(Skin::Barkskin),
            Self::Stoneskin if all.has(Self::Ironskin) => unit,
            Self::Stoneskin => unit.hardened(Skin::Stoneskin),
            Self::Ironskin => unit.hardened(Skin::Ironskin),
            Self::HardArmour => unit.rearmoured(|armour| armour.saturating_add(3)),
            Self::FireResistance => unit.warded(Element::Fire, 5),
            Self::ColdResistance => unit.warded(Element::Cold, 5),
            Self::ShockResistance => unit.warded(Element::Shock, 5),
            Self::PoisonResistance => unit.warded(Element::Poison, 10),
            Self::FireWard => unit.warded(Element::Fire, 10),
            Self::ColdWard => unit.warded(Element::Cold, 10),
            Self::ShockWard => unit.warded(Element::Shock, 10),
            Self::PoisonWard => unit.warded(Element::Poison, 10),
            Self::SlashResistance => unit.resisting(Edge::Slash),
            Self::PierceResistance => unit.resisting(Edge::Pierce),
            Self::BluntResistance => unit.resisting(Edge::Blunt),
            Self::LiquidBody => unit.raised(Stat::Strength, -4).scaled(Stat::Speed, 75),
            Self::ChillAura => unit.at_least(Stat::ChillAura, 6).warded(Element::Cold, 10),
            Self::HeatAura => unit.raised(Stat::HeatAura, 3),
            Self::FireShield => unit.at_least(Stat::FireShield, 9 + i16::from(power)),
            Self::Awe => unit.at_least(Stat::Awe, 1),
            Self::Dread => unit.at_least(Stat::Dread, 5),
            Self::Darkvision => unit.at_least(Stat::Darkvision, 50),
            Self::TrueSight => unit.with(Trait::IgnoresDread),
            Self::SpiritSight => unit
                .with(Trait::IgnoresDread)
                .at_least(Stat::Darkvision, 100),
            Self::Tattoos => unit.with_woken_tattoos(),
            Self::SwirlingBlades => unit.at_least(Stat::AirShield, 25),
            Self::Mossbody => unit.warded(Element::Fire, 5),
            Self::EarthPower => unit.raised(Stat::Reinvigoration, 4),
            Self::HellPower => unit.with_hell_power(),
            Self::Blinded if unit.is(Trait::Blind) => unit,
            Self::Blinded => unit.groping(9).with(Trait::Blind).with(Trait::IgnoresDread),
            Self::Slimed => unit.scaled(Stat::Speed, 75).burdened(3),
            Self::Shrunk => unit.shrunk(),
            Self::Becalmed => unit
                .raised(Stat::Strength, -1)
                .raised(Stat::Attack, -1)
                .with_stat(Stat::Berserk, unit.stat(Stat::Berserk).max(1) - 1),
            Self::Dismayed => unit.disheartened(5),
            Self::Limping => unit.scaled(Stat::Speed, 50),
            Self::Crippled => unit.with_stat(Stat::Speed, unit.stat(Stat::Speed).min(2)),
            Self::ChestWound => unit.raised(Stat::Strength, -1).burdened(5),
            Self::Feebleminded => unit.resisting_magic(-5),
            Self::Rusty => unit.rearmoured(|armour| armour - armour / 4),
            Self::BrokenArmour => unit.rearmoured(|_| 0).with_parry(0),
            Self::IceBound => unit.with_skin(unit.natural_protection().saturating_add(10)),
            Self::Stone => unit
                .with_skin(unit.natural_protection().max(20))
                .resisting(Edge::Slash)
                .resisting(Edge::Pierce),
            Self::Quagmire if unit.stat(Stat::SwampSurvival) > 0 => unit,
            Self::Quagmire => unit
                .raised(Stat::Attack, -1)
                .raised(Stat::Defence, -1)
                .burdened(2)
                .scaled(Stat::Speed, 80),
            Self::Storm => unit.in_a_storm(all.has(Self::WindGuide)),
            Self::Mist => unit.raised(Stat::Precision, -3),
            Self::Twilight => unit.raised(Stat::Precision, -2),
            Self::Darkness if all.has(Self::UtterDarkness) => unit,
            Self::Darkness => unit.in_the_dark(3),
            Self::UtterDarkness => unit.in_the_dark(6),
            // These act when something happens, or change only magic.
            Self::SharpWeapons
            | Self::ShatteringWeapons
            | Self::FlamingArrows
            | Self::PoisonArrows
            | Self::Farshot
            | Self::PhantomBlades
            | Self::SoulVortex
            | Self::Mistform
            | Self::MindWard
            | Self::AstralShield
            | Self::ChargedBody
            | Self::Bewildering
            | Self::DamageReversal
            | Self::Vengeance
            | Self::PhoenixPyre
            | Self::FirePower
            | Self::AirPower
            | Self::WaterPower
            | Self::AstralPower
            | Self::NaturePower
            | Self::HolyPower
            | Self::PowerOfTheSpheres
            | Self::CommunionMaster
            | Self::CommunionSlave
            | Self::SabbathMaster
            | Self::SabbathSlave
            | Self::ChorusMaster
            | Self::ChorusSlave
            | Self::Desiccated
            | Self::DemonsBane
            | Self::Rain => unit,
        }
    }
}

impl Buffs {
    /// A mage's levels under them. Only a path that he has is raised.
    pub fn raise(self, levels: Levels) -> Levels {
        if self.has(Buff::Feebleminded) {
            return Levels::NONE;
        }
        let mut raised = levels;
        for &path in Path::ALL.iter().filter(|&&path| levels.of(path) > 0) {
            let is_holy = path == Path::Holy;
            let has_power = POWERS
                .iter()
                .any(|&(buff, own)| own == path && self.has(buff));
            let gain = u8::from(has_power)
                + u8::from(self.has(Buff::HolyPower) && is_holy && levels.of(path) < 3)
                + u8::from(self.has(Buff::PowerOfTheSpheres) && !is_holy && path != Path::Blood)
                + 2 * u8::from(self.has(Buff::HellPower) && !is_holy);
            raised = raised.with(path, levels.of(path).saturating_add(gain));
        }
        raised
    }
}

impl Unit {
    /// The unit under some buffs. `power` is that of a fire shield.
    pub fn buffed(self, buffs: Buffs, power: u8) -> Self {
        buffs
            .iter()
            .fold(self, |unit, buff| buff.on(unit, buffs, power))
    }

    /// Nothing tires a unit whose encumbrance is 0, and nothing makes another so.
    fn burdened(self, more: i16) -> Self {
        match self.stat(Stat::Encumbrance) {
            ..=0 => self,
            _ => self
                .raised(Stat::Encumbrance, more)
                .at_least(Stat::Encumbrance, 1),
        }
    }

    fn groping(self, less: i16) -> Self {
        let skills = [Stat::Attack, Stat::Defence, Stat::Precision];
        skills
            .into_iter()
            .fold(self, |unit, skill| unit.raised(skill, -less))
    }

    fn in_the_dark(self, darkness: i16) -> Self {
        let seen = if self.is(Trait::Blind) {
            100
        } else {
            self.stat(Stat::Darkvision).clamp(0, 100)
        };
        self.groping(darkness * (100 - seen) / 100)
    }

    fn in_a_storm(self, is_guided: bool) -> Self {
        let unit = self.scaled(Stat::Precision, if is_guided { 75 } else { 50 });
        if unit.stat(Stat::StormImmunity) > 0 {
            unit
        } else {
            unit.without(Trait::Flying)
        }
    }

    fn with_woken_tattoos(self) -> Self {
        let snake = self.stat(Stat::SnakeTattoo).clamp(0, 100) as i8;
        self.at_least(
            Stat::Invulnerability,
            self.stat(Stat::BoarTattoo).saturating_add(5),
        )
        .raised(Stat::Defence, self.stat(Stat::HorseTattoo))
        .raised(Stat::Strength, self.stat(Stat::BearTattoo))
        .raised(Stat::Attack, self.stat(Stat::WolfTattoo))
        .resisting_magic(snake)
    }

    fn with_hell_power(self) -> Self {
        self.groping(-4)
            .raised(Stat::Strength, 4)
            .heartened(4)
            .with_skin(self.natural_protection().saturating_add(4))
            .resisting_magic(2)
    }
}
