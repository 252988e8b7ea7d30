//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

pub(crate) mod captions;
mod cards;
mod checks;
mod game;
pub(crate) mod in_files;
mod lists;
mod rules;
pub(crate) mod short_keys;

pub(crate) use cards::card::is_core_ability;
pub use cards::card::{Gear, LedAs, Orders, Size, Surcharge, UnitCard};
pub use cards::catalogue::{Catalogue, starter_armies};
pub(crate) use cards::differences;
pub use cards::rows::{ModelRow, WeaponRow};
pub use cards::typical;
pub(crate) use checks::budget::Budget;
pub(crate) use checks::checked::{CheckedUnit, kernel_model};
pub(crate) use checks::checked_rules::{BuiltIn, CheckedRule};
pub(crate) use checks::checked_weapon::CheckedWeapon;
pub use checks::engagement::Role;
pub(crate) use checks::engagement::{Engagement, Setting};
pub(crate) use checks::gathering::left_out;
pub(crate) use checks::prepared::solve;
pub use game::Phase;
pub(crate) use game::{edition, newest_edition};
pub use lists::army::{Army, Choices, Enhancement, Entry};
pub use lists::detachment::Detachment;
pub(crate) use lists::detachment::enhancement_among;
pub use rules::capacity::{Bulky, Capacity};
pub use rules::change::ChangeSpec;
pub(crate) use rules::change::step_of;
pub use rules::change_kind::ChangeKind;
pub use rules::clause::{ClauseSpec, Trait, recipient_title};
pub use rules::conditions::{
    EFFECT_CONDITIONS, RARE_SITUATIONS, Timing, USUAL_SITUATIONS, condition_help, condition_title,
};
pub use rules::corrections::Corrections;
pub use rules::effect::EffectSpec;
pub(crate) use rules::facts::need_in_words;
pub use rules::facts::{ScaleSpec, fact_in_words};
pub use rules::mortal::MortalSpec;
pub use rules::mustering::{KeywordGift, Mustering};
pub use rules::rule::{Menu, Rule, Source, Status};
pub(crate) use rules::utility::MOST_REGAINED;
pub use rules::utility::{Period, Tag, Uses, Utility};
pub(crate) use wargauge_kernel::attack::engagement::Fired;
