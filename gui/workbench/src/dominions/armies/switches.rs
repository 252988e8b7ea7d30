//! The rules that can be switched, in players' words.

use wargauge_kernel::morale::full::Rule;

/// A rule and its explanation.
pub struct Switch {
    /// The rule.
    pub rule: Rule,
    /// What switching it on means.
    pub title: &'static str,
    /// More about it, and what is assumed while it is off.
    pub help: &'static str,
}

macro_rules! switches {
    ($($rule:ident $title:literal $help:literal)*) => { &[$(Switch { rule: Rule::$rule, title: $title, help: $help }),*] };
}

/// Every rule that can be switched.
pub const SWITCHES: &[Switch] = switches! {
    FledLeave "Fled units leave" "They are no longer struck, and no longer count in the squad's check. An assumption."
    WornDown "Worn-down squads lose their +4" "From 20% losses, depending on morale, lesser problems force a check too. Known from Dominions 5, and assumed for 6."
    SmallSquads "Squads under five check on frighten" "They do so without the +4, and so does a commander. Known from Dominions 5, and assumed for 6."
    MoralePhase "One morale phase a round" "Squads check at the end of the round, not at the hit. Known from Dominions 5, and assumed for 6."
    RandomOrder "Spells strike in random order" "Otherwise enchantments strike a square in the order listed."
    AverageCap "Morale counts as 30 at most" "In a squad's average, so a few mindless units cannot hold a whole squad."
    ArmyRout "Losses break the army" "Every squad checks once half of the army's hit points are lost, and all rout at three quarters."
    FledAreLosses "Fled units count as losses" "Assumed: only the dead count towards breaking the army."
    WoundsIgnored "Wounds cause no checks" "Assumed: a wound or a death troubles a squad as much as a frighten hit."
    ProblemsLinger "Fear builds up until a check" "Assumed: morale problems are cleared every round."
    DecayFirst "Morale recovers before the check" "Assumed: the check comes first, then recovery."
    LaterWear "Squads wear down later" "At 80%, 70% and 60% of their size. Assumed: at 80%, 75% and 70%, and at 60% whatever their morale."
    RemnantsAlwaysCheck "Remnants check every round" "Assumed: a squad that is down to 30% still needs some fear or a wound to check."
    StepOfOne "Every hit takes 1 morale" "Assumed: a hit takes as much as its strength, up to its cap."
    FearStacks "Fear stacks to 10" "As in Dominions 6 until December 2024. Since then, fear takes no more than its strength."
    OnlyWindsScatter "Only Wailing Winds routs single units" "Assumed: in Dominions 6 all fear causes the individual check."
    AuraPerSquare "Auras roll for each square" "Assumed: an aura makes a counted number of pulses, each on one of nine squares."
    HarshAura "Auras force a harder check" "Against 10 + Fear / 5, as the manual has it. Assumed: the usual check against 6."
    NearestTier "Leadership takes the nearest tier" "Assumed: a value between two tiers takes the lower."
    NoSquadLimit "No penalty for extra squads" "Assumed: Dominions 6 has the squad limits of Dominions 5."
    ThirtyIsFearless "Morale 30 never routs" "As players of earlier games report. Assumed: it rolls like any other."
    UnnaturalAreFearless "The unnatural never rout" "The undead, demons, magic beings and the inanimate. Assumed: they have no immunity of their own."
};
