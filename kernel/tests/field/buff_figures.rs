//! What each buff makes of a unit's figures and of a mage's levels.

use wargauge_kernel::morale::full::Stat::*;
use wargauge_kernel::morale::full::*;

fn man(morale: i32, size: u8) -> Unit {
    Unit::new(1, morale, size)
        .with_armour(2, 8, 12)
        .with_parry(4)
}

fn with(mut unit: Unit, stats: &[(Stat, i16)]) -> Unit {
    for &(stat, value) in stats {
        unit = unit.with_stat(stat, value);
    }
    unit
}

fn skills(value: i16) -> [(Stat, i16); 3] {
    [(Attack, value), (Defence, value), (Precision, value)]
}

/// A plain man under one buff, written out from the rules.
fn expected(buff: Buff) -> Unit {
    use Element::{Cold, Fire, Poison, Shock};
    let plain = man(10, 3);
    let stat = |stat, value| plain.with_stat(stat, value);
    let skin = |natural| plain.with_armour(natural, 8, 12);
    match buff {
        Buff::Blessed => man(11, 3).with(Trait::Blessed),
        Buff::Luck => plain.with(Trait::Lucky),
        Buff::TwistFate => plain.with(Trait::TwistFate),
        Buff::AirShield => stat(AirShield, 80),
        Buff::Regeneration => stat(Regeneration, 10),
        Buff::Reinvigoration => stat(Reinvigoration, 2),
        Buff::Flight => plain.with(Trait::Flying),
        Buff::Floating => plain.with(Trait::Floating),
        Buff::Ethereal => plain.with(Trait::Ethereal),
        Buff::Blur => stat(Blur, 2),
        Buff::Displacement => stat(Blur, 5),
        Buff::Invisible => stat(Blur, 9),
        Buff::ProtectiveForce => stat(ProtectiveForce, 20),
        Buff::Invulnerability => stat(Invulnerability, 25),
        Buff::LesserInvulnerability => stat(Invulnerability, 15),
        Buff::Precision => stat(Precision, 14),
        Buff::WindGuide => stat(Precision, 12),
        Buff::Strength => stat(Strength, 14),
        Buff::MagicResistance => plain.with_magic_resistance(14),
        Buff::Courage => man(14, 3),
        Buff::Bloodlust => man(12, 3).with_stat(Attack, 12),
        Buff::Resolve => man(12, 3).with_stat(Defence, 12).with_magic_resistance(12),
        Buff::Frenzy => with(plain, &[(Attack, 14), (Speed, 16)]),
        Buff::Haste => stat(Speed, 18),
        Buff::QuickMarch => with(plain, &[(Speed, 16), (Encumbrance, 2)]),
        Buff::Quickness => plain.with(Trait::Quick),
        Buff::Enlarged => with(man(10, 4), &[(Strength, 13), (Defence, 9)]).with_hit_points(13),
        Buff::Berserk | Buff::Fury => plain.with(Trait::Berserker),
        Buff::Barkskin => skin(9).with_resistance(Fire, -5),
        Buff::Stoneskin => skin(12).with_resistance(Cold, -5),
        Buff::Ironskin => skin(15).with_resistance(Shock, -5),
        Buff::HardArmour => plain.with_armour(2, 11, 15),
        Buff::FireResistance | Buff::Mossbody => plain.with_resistance(Fire, 5),
        Buff::ColdResistance => plain.with_resistance(Cold, 5),
        Buff::ShockResistance => plain.with_resistance(Shock, 5),
        Buff::PoisonResistance | Buff::PoisonWard => plain.with_resistance(Poison, 10),
        Buff::FireWard => plain.with_resistance(Fire, 10),
        Buff::ColdWard => plain.with_resistance(Cold, 10),
        Buff::ShockWard => plain.with_resistance(Shock, 10),
        Buff::SlashResistance => plain.resisting(Edge::Slash),
        Buff::PierceResistance => plain.resisting(Edge::Pierce),
        Buff::BluntResistance => plain.resisting(Edge::Blunt),
        Buff::LiquidBody => with(plain, &[(Strength, 6), (Speed, 9)]),
        Buff::ChillAura => stat(ChillAura, 6).with_resistance(Cold, 10),
        Buff::HeatAura => stat(HeatAura, 3),
        Buff::FireShield => stat(FireShield, 11),
        Buff::Awe => stat(Awe, 1),
        Buff::Dread => stat(Dread, 5),
        Buff::Darkvision => stat(Darkvision, 50),
        Buff::TrueSight => plain.with(Trait::IgnoresDread),
        Buff::SpiritSight => stat(Darkvision, 100).with(Trait::IgnoresDread),
        Buff::Tattoos => stat(Invulnerability, 5),
        Buff::SwirlingBlades => stat(AirShield, 25),
        Buff::EarthPower => stat(Reinvigoration, 4),
        Buff::HellPower => with(man(14, 3), &skills(14))
            .with_stat(Strength, 14)
            .with_armour(6, 8, 12)
            .with_magic_resistance(12),
        Buff::Blinded => with(plain, &skills(1))
            .with(Trait::Blind)
            .with(Trait::IgnoresDread),
        Buff::Slimed => with(plain, &[(Speed, 9), (Encumbrance, 6)]),
        Buff::Shrunk => with(man(10, 2), &[(Strength, 7), (Defence, 11)]).with_hit_points(7),
        Buff::Becalmed => with(plain, &[(Strength, 9), (Attack, 9)]),
        Buff::Dismayed => man(5, 3),
        Buff::Limping => stat(Speed, 6),
        Buff::Crippled => stat(Speed, 2),
        Buff::ChestWound => with(plain, &[(Strength, 9), (Encumbrance, 8)]),
        Buff::Feebleminded => plain.with_magic_resistance(5),
        Buff::Rusty => plain.with_armour(2, 6, 9),
        Buff::BrokenArmour => plain.with_armour(2, 0, 0).with_parry(0),
        Buff::IceBound => skin(12),
        Buff::Stone => skin(20).resisting(Edge::Slash).resisting(Edge::Pierce),
        Buff::Quagmire => with(
            plain,
            &[(Attack, 9), (Defence, 9), (Encumbrance, 5), (Speed, 9)],
        ),
        Buff::Storm => stat(Precision, 5),
        Buff::Mist => stat(Precision, 7),
        Buff::Twilight => stat(Precision, 8),
        Buff::Darkness => with(plain, &skills(7)),
        Buff::UtterDarkness => with(plain, &skills(4)),
        // The rest act in a battle, or on a mage's levels.
        _ => plain,
    }
}

#[test]
fn each_buff_changes_just_its_own_figures() {
    for &buff in Buff::ALL {
        assert_eq!(
            man(10, 3).buffed(Buffs::of(buff), 2),
            expected(buff),
            "{buff:?}"
        );
    }
}

#[test]
fn a_set_tells_every_buff_from_the_others() {
    for &buff in Buff::ALL {
        assert_eq!(Buffs::of(buff).iter().collect::<Vec<_>>(), [buff]);
    }
}

#[test]
fn only_the_hardest_skin_and_the_deepest_darkness_count() {
    let under = |buffs: &[Buff]| man(10, 3).buffed(buffs.iter().copied().collect(), 0);
    assert_eq!(
        under(&[Buff::Barkskin, Buff::Stoneskin, Buff::Ironskin]),
        expected(Buff::Ironskin)
    );
    assert_eq!(
        under(&[Buff::Darkness, Buff::UtterDarkness]),
        expected(Buff::UtterDarkness)
    );
    assert_eq!(
        under(&[Buff::Darkvision, Buff::UtterDarkness]).stat(Attack),
        7
    );
    assert_eq!(
        under(&[Buff::SpiritSight, Buff::UtterDarkness]).stat(Attack),
        10
    );
    assert!(!under(&[Buff::Flight, Buff::Storm]).is(Trait::Flying));
}

#[test]
fn a_boost_raises_only_its_own_paths_and_only_for_one_who_has_them() {
    use Path::*;
    let twos = Path::ALL
        .iter()
        .fold(Levels::NONE, |levels, &path| levels.with(path, 2));
    let arcane = [Fire, Air, Water, Earth, Astral, Death, Nature, Glamour];
    let with_blood = [&arcane[..], &[Blood]].concat();
    for (buff, paths, level) in [
        (Buff::FirePower, &[Fire][..], 3),
        (Buff::AirPower, &[Air], 3),
        (Buff::WaterPower, &[Water], 3),
        (Buff::EarthPower, &[Earth], 3),
        (Buff::AstralPower, &[Astral], 3),
        (Buff::NaturePower, &[Nature], 3),
        (Buff::Twilight, &[Glamour], 3),
        (Buff::HolyPower, &[Holy], 3),
        (Buff::PowerOfTheSpheres, &arcane, 3),
        (Buff::HellPower, &with_blood, 4),
        (Buff::Feebleminded, Path::ALL, 0),
    ] {
        let raised = paths
            .iter()
            .fold(twos, |levels, &path| levels.with(path, level));
        assert_eq!(Buffs::of(buff).raise(twos), raised, "{buff:?}");
        assert_eq!(Buffs::of(buff).raise(Levels::NONE), Levels::NONE);
    }
}
