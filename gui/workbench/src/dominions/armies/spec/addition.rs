//! What a search can put into a scenario.

use crate::dominions::armies::{DominionsScenario, DominionsView, SourceSet};
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use crate::dominions::troop::Troop;

/// Something to add.
#[derive(Clone, Debug)]
pub enum Addition {
    /// A set in which the least mage who can casts this spell.
    Spell(SpellCard),
    /// A set for this mage, who is then the one asked about.
    Mage(Commander),
    /// A squad of the enemy's.
    Squad(Troop),
}

impl DominionsScenario {
    /// Adds something, and gives the view that shows what comes of it.
    pub fn add(&mut self, addition: Addition) -> DominionsView {
        match addition {
            Addition::Spell(spell) => {
                self.sets
                    .push(SourceSet::of_mage(Commander::casting(&spell)));
                DominionsView::Routed
            }
            Addition::Mage(mage) => {
                // His card comes first, where it is in view.
                self.sets.insert(0, SourceSet::of_mage(mage));
                self.against = None;
                DominionsView::Best
            }
            Addition::Squad(troop) => {
                self.army.add_squad(troop);
                DominionsView::Routed
            }
        }
    }
}
