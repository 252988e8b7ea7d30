//! The core ability Lone Operative, which datasheets only name.

use crate::base::names;
use crate::wh40k::units::{ClauseSpec, Rule, Source, Trait, UnitCard};
use wargauge_kernel::attack::rules::Fact;

const USUAL_INCHES: u16 = 12;

/// The distance beyond which a unit cannot be shot, if it has the ability and is not part of a led unit.
pub(crate) fn hidden_beyond(unit: &UnitCard) -> Option<u16> {
    ability_of(unit).map(|(_, inches)| inches)
}

pub(super) fn rule_of(unit: &UnitCard) -> Option<Rule> {
    let (name, inches) = ability_of(unit)?;
    let clause = ClauseSpec {
        needs: vec![Fact::Beyond(inches)],
        traits: vec![Trait::Hidden],
        ..ClauseSpec::default()
    };
    Some(Rule::new(name, Source::Ability, vec![clause]))
}

fn ability_of(unit: &UnitCard) -> Option<(&str, u16)> {
    let mut abilities = unit.abilities.iter().filter(|_| unit.leaders.is_empty());
    abilities.find_map(|name| {
        let inches = match names::fold(name).strip_prefix("loneoperative")? {
            "" => USUAL_INCHES,
            number => number.parse().ok()?,
        };
        Some((name.as_str(), inches))
    })
}
