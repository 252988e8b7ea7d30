//! The words by which C names what the kernel has as enums.

use wargauge_kernel::morale::full::{Armour, Edge, Element, Known, Path, Rule, Trait};

pub(crate) const RULES: &[(&str, Rule)] = &[
    ("fled-leave", Rule::FledLeave),
    ("worn-down", Rule::WornDown),
    ("small-squads", Rule::SmallSquads),
    ("morale-phase", Rule::MoralePhase),
    ("random-order", Rule::RandomOrder),
    ("average-cap", Rule::AverageCap),
    ("army-rout", Rule::ArmyRout),
    ("fled-are-losses", Rule::FledAreLosses),
    ("wounds-ignored", Rule::WoundsIgnored),
    ("problems-linger", Rule::ProblemsLinger),
    ("decay-first", Rule::DecayFirst),
    ("later-wear", Rule::LaterWear),
    ("remnants-always-check", Rule::RemnantsAlwaysCheck),
    ("step-of-one", Rule::StepOfOne),
    ("fear-stacks", Rule::FearStacks),
    ("only-winds-scatter", Rule::OnlyWindsScatter),
    ("aura-per-square", Rule::AuraPerSquare),
    ("harsh-aura", Rule::HarshAura),
    ("nearest-tier", Rule::NearestTier),
    ("no-squad-limit", Rule::NoSquadLimit),
    ("thirty-is-fearless", Rule::ThirtyIsFearless),
    ("unnatural-are-fearless", Rule::UnnaturalAreFearless),
    ("any-fear-checks", Rule::AnyFearChecks),
    ("frighten-forces-no-check", Rule::FrightenForcesNoCheck),
    ("wear-at-any-morale", Rule::WearAtAnyMorale),
    ("mindless-linger", Rule::MindlessLinger),
    ("defence-counts-quarter", Rule::DefenceCountsQuarter),
    ("fear-strikes-mounts", Rule::FearStrikesMounts),
    ("levels-penetrate", Rule::LevelsPenetrate),
    ("enchantments-end", Rule::EnchantmentsEnd),
    ("leadership-limits", Rule::LeadershipLimits),
];

pub(crate) const TRAITS: &[(&str, Trait)] = &[
    ("mindless", Trait::Mindless),
    ("berserker", Trait::Berserker),
    ("undead", Trait::Undead),
    ("demon", Trait::Demon),
    ("magic-being", Trait::MagicBeing),
    ("inanimate", Trait::Inanimate),
    ("animal", Trait::Animal),
    ("slave", Trait::Slave),
    ("undisciplined", Trait::Undisciplined),
    ("skirmisher", Trait::Skirmisher),
    ("ignores-dread", Trait::IgnoresDread),
    ("blessed", Trait::Blessed),
    ("starving", Trait::Starving),
    ("province-defence", Trait::ProvinceDefence),
];

pub(crate) const KNOWN: &[(&str, Known)] = &[
    ("blood-rain", Known::BloodRain),
    ("wailing-winds", Known::WailingWinds),
    ("frighten", Known::Frighten),
    ("panic", Known::Panic),
    ("despair", Known::Despair),
    ("terror", Known::Terror),
    ("tune-of-fear", Known::TuneOfFear),
    ("agony", Known::Agony),
    ("fear-aura", Known::FearAura),
    ("dread", Known::Dread),
    ("sermon-of-courage", Known::SermonOfCourage),
    ("fanaticism", Known::Fanaticism),
];

pub(crate) const PATHS: &[(&str, Path)] = &[
    ("fire", Path::Fire),
    ("air", Path::Air),
    ("water", Path::Water),
    ("earth", Path::Earth),
    ("astral", Path::Astral),
    ("death", Path::Death),
    ("nature", Path::Nature),
    ("glamour", Path::Glamour),
    ("blood", Path::Blood),
    ("holy", Path::Holy),
];

pub(crate) const ELEMENTS: &[(&str, Element)] = &[
    ("fire", Element::Fire),
    ("cold", Element::Cold),
    ("shock", Element::Shock),
    ("poison", Element::Poison),
    ("acid", Element::Acid),
];

pub(crate) const EDGES: &[(&str, Edge)] = &[
    ("slash", Edge::Slash),
    ("pierce", Edge::Pierce),
    ("blunt", Edge::Blunt),
];

pub(crate) const ARMOURS: &[(&str, Armour)] = &[
    ("piercing", Armour::Piercing),
    ("negating", Armour::Negating),
];
