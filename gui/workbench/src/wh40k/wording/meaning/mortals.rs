//! Turns `suffers D3 mortal wounds` into a row of a table.

use super::Doubt;
use super::cast::{Cast, OWN_UNIT, Reference, Volley};
use super::giving::own_unit;
use super::limiting::{Ends, limited};
use super::scope::{Dice, Frame, Scope};
use crate::wh40k::units::{ClauseSpec, MortalSpec};
use crate::wh40k::wording::syntax::State;
use wargauge_kernel::attack::Condition;

/// Mortal wounds on some faces of a roll.
pub(super) struct Row {
    /// The number of its roll, if it has one.
    pub(super) roll: Option<usize>,
    pub(super) clause: ClauseSpec,
}

pub(super) fn row(
    victim: &Reference,
    wounds: &str,
    most: Option<u8>,
    scope: &Scope,
    cast: &Cast,
) -> Result<Row, Doubt> {
    let mut dice = Dice {
        each: "1".to_owned(),
        per_model_of: None,
    };
    let mut roll = None;
    let mut faces = None;
    let mut rest = Scope::default();
    let mut dealer = own_unit();
    for frame in &scope.frames {
        match frame {
            Frame::Roll { count, number } => {
                dice = count.clone().ok_or(Doubt::NoSuchEffect)?;
                roll = Some(*number);
            }
            &Frame::Faces(lowest, highest) => faces = Some(lowest..=highest),
            Frame::Trigger(_) | Frame::Critical { .. } | Frame::FailedSave(_) => {
                return Err(Doubt::NoSuchEffect);
            }
            other => {
                if let Frame::About(about) = other
                    && about.index > OWN_UNIT
                    && cast.whole(about).states.contains(&State::Charged)
                    && about.index != victim.index
                {
                    dealer.index = about.index;
                }
                rest.frames.push(other.clone());
            }
        }
    }
    if roll.is_some() != faces.is_some() {
        return Err(Doubt::NoSuchEffect);
    }

    let has_charged = scope.has(|frame| {
        matches!(frame, Frame::About(about) if cast.whole(about).states.contains(&State::Charged))
    });
    let volley = Volley {
        when: Vec::from_iter(has_charged.then_some(Condition::Melee)),
        ..Volley::default()
    };
    let ends = Ends {
        recipient: Some(&dealer),
        enemy: Some(victim),
        is_defence: false,
    };
    let mut clause = limited(&ends, &volley, &rest, cast);
    clause.switch |= !has_charged;
    let faces = faces.unwrap_or(1..=6);
    let on_face = |face| if faces.contains(&face) { wounds } else { "0" }.to_owned();
    clause.mortal_wounds = Some(MortalSpec {
        dice: dice.each,
        per_model: dice.per_model_of.is_some(),
        faces: (1..=6).map(on_face).collect(),
        most,
    });
    clause.to_kernel(None).map_err(|_| Doubt::NoSuchEffect)?;
    Ok(Row { roll, clause })
}

/// Adds a row to the table of its roll. The two must have the same limits, and no face in common.
pub(super) fn merge(table: &mut ClauseSpec, row: &ClauseSpec) -> Result<(), Doubt> {
    if table.limits() != row.limits() {
        return Err(Doubt::NoSuchEffect);
    }
    let (Some(table), Some(row)) = (&mut table.mortal_wounds, &row.mortal_wounds) else {
        return Err(Doubt::NoSuchEffect);
    };
    for (own, more) in table.faces.iter_mut().zip(&row.faces) {
        match (own.as_str(), more.as_str()) {
            (_, "0") => {}
            ("0", _) => own.clone_from(more),
            _ => return Err(Doubt::NoSuchEffect),
        }
    }
    table.most = table.most.or(row.most);
    Ok(())
}
