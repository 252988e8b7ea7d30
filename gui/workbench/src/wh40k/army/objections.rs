//! What the kernel objects to in a list, in words.

use crate::report::format;
use crate::wh40k::units::Army;
use wargauge_kernel::army_rules::Objection;

/// `bearers` has, for each enhancement that was checked, the index of its unit and its name.
pub(super) fn in_words(objection: Objection, army: &Army, bearers: &[(usize, &str)]) -> String {
    let name = |index: usize| &army.units[index].unit.name;
    match objection {
        Objection::OverPoints { by } => format!(
            "The army is {} over the battle size.",
            format::plural(by as usize, "point")
        ),
        Objection::TooManyCopies { unit, most: 1, .. } => format!(
            "{} is an Epic Hero, so an army can have only one.",
            name(unit)
        ),
        Objection::TooManyCopies { unit, copies, most } => format!(
            "There are {copies} units of {}; the most allowed is {most}.",
            name(unit)
        ),
        Objection::CannotLead { leader, bodyguard } => format!(
            "The datasheet of {} does not say that it can lead {}.",
            name(leader),
            name(bodyguard)
        ),
        Objection::AgentsOutsideImperium { unit } => format!(
            "Agents of the Imperium can only join an all-Imperium army, and {} is not Imperium.",
            name(unit)
        ),
        Objection::TooManyAgents {
            keyword,
            count,
            most,
        } => {
            let allowed = format::plural(most as usize, &format!("{keyword} unit"));
            format!("Assigned Agents allows {allowed} at this battle size, and there are {count}.")
        }
        Objection::Warlords { count: 0 } => "The army has no Warlord.".to_owned(),
        Objection::Warlords { count } => {
            format!("The army has {count} Warlords, and can have only one.")
        }
        Objection::WarlordIsNoCharacter { unit } => {
            format!("{} is the Warlord, but is no character.", army.label(unit))
        }
        Objection::WrongSize { unit, fewest, most } => {
            let models = format::plural(army.units[unit].unit.size() as usize, "model");
            format!(
                "{} has {models}, and its datasheet allows {fewest} to {most}.",
                army.label(unit)
            )
        }
        Objection::TooManyLeaders { bodyguard, count } => {
            format!(
                "{} has {count} leaders, which is more than their datasheets allow.",
                army.label(bodyguard)
            )
        }
        Objection::UnattachedSupport { unit } => format!(
            "{} is a Support unit, and must be attached to a bodyguard.",
            army.label(unit)
        ),
        Objection::RepeatedEnhancement { enhancement } => {
            format!("{} is taken too often.", bearers[enhancement].1)
        }
        Objection::IneligibleEnhancement { enhancement } => {
            let (index, name) = bearers[enhancement];
            format!("{} cannot take {name}.", army.label(index))
        }
        Objection::SeveralEnhancements { unit } if army.leaders_of(unit).next().is_some() => {
            format!(
                "{} and its leaders have more than one enhancement between them.",
                army.label(unit)
            )
        }
        Objection::SeveralEnhancements { unit } => {
            format!("{} has more than one enhancement.", army.label(unit))
        }
        Objection::TooManyEnhancements { count, most } => {
            format!("The army has {count} enhancements; the most allowed is {most}.")
        }
        Objection::TooManyDetachments { most: 0, .. } => {
            "An army can have only one detachment in 10th edition.".to_owned()
        }
        Objection::TooManyDetachments { points, most } => {
            format!("The detachments cost {points} detachment points; the most allowed is {most}.")
        }
    }
}
