//! The kinds of change, as files and forms name them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares the kinds of change, each with its title and a typical value.
macro_rules! change_kinds {
    ($($kind:ident { title: $title:literal, example: $example:literal },)*) => {
        /// What an effect changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum ChangeKind {
            $(#[doc = $title] $kind,)*
        }

        impl ChangeKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name on screen.
            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$kind => $title,)*
                }
            }

            /// A typical value.
            pub fn example(self) -> &'static str {
                match self {
                    $(Self::$kind => $example,)*
                }
            }
        }
    };
}

change_kinds! {
    Ability { title: "Weapon ability", example: "Lethal Hits" },
    Range { title: "Range", example: "+6" },
    Attacks { title: "Attacks", example: "+1" },
    Skill { title: "BS or WS", example: "+1" },
    Hit { title: "Hit roll", example: "+1" },
    CriticalHit { title: "Critical hits on", example: "5+" },
    Strength { title: "Strength", example: "+1" },
    Toughness { title: "Toughness", example: "-1" },
    Wound { title: "Wound roll", example: "+1" },
    CriticalWound { title: "Critical wounds on", example: "5+" },
    Ap { title: "AP", example: "+1" },
    Save { title: "Save", example: "+1" },
    SaveRoll { title: "Armour save roll", example: "+1" },
    SaveUpTo { title: "+1 Save, up to", example: "3+" },
    Invulnerable { title: "Invulnerable save", example: "5+" },
    Damage { title: "Damage", example: "+1" },
    AllocatedDamage { title: "Damage once allocated", example: "-1" },
    FeelNoPain { title: "Feel No Pain", example: "5+" },
    RerollAttacks { title: "Re-roll attacks", example: "failures" },
    RerollHits { title: "Re-roll hits", example: "ones" },
    RerollWounds { title: "Re-roll wounds", example: "ones" },
    RerollSaves { title: "Re-roll saves", example: "ones" },
    RerollDamage { title: "Re-roll damage", example: "failures" },
    SetSkill { title: "BS or WS becomes", example: "2+" },
    SetAp { title: "AP becomes", example: "-2" },
    SetSave { title: "Save becomes", example: "2+" },
    IgnorePenalties { title: "Ignore penalties to", example: "hit" },
    OverwatchHit { title: "Overwatch hits on", example: "5+" },
    CriticalWoundAp { title: "AP on critical wounds", example: "+1" },
    CriticalWoundSetAp { title: "AP on critical wounds becomes", example: "-3" },
    CriticalWoundDamage { title: "Damage on critical wounds", example: "+1" },
    CriticalWoundAbility { title: "Critical wounds have", example: "Precision" },
    CriticalWoundMortals { title: "Critical wounds add mortal wounds", example: "1" },
    CriticalWoundMortalsInstead { title: "Critical wounds become mortal wounds", example: "D3" },
    CriticalIfHit { title: "Successful hits are critical on", example: "5+" },
    CriticalIfWound { title: "Successful wounds are critical on", example: "5+" },
    RerollOneDie { title: "Re-roll one die of", example: "damage" },
    SetDieToSix { title: "One die becomes a 6", example: "wound" },
    NullifyFailedSaves { title: "Failed saves that deal no damage", example: "1" },
}
