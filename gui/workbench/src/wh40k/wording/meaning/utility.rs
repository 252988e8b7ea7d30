//! What a rule's remarks add up to.

use crate::wh40k::units::{MOST_REGAINED, Tag, Uses, Utility};
use crate::wh40k::wording::syntax::Remark;
use wargauge_kernel::army_rules::Bearing;

/// The most that a rule is taken to add to a move, a charge or Objective Control.
const HIGHEST_BONUS: i8 = 12;

/// Of several limits, the one over the longest time.
pub(in crate::wh40k::wording) fn uses(remarks: &[Remark]) -> Option<Uses> {
    let limits = remarks.iter().filter_map(|remark| match remark {
        Remark::Uses(uses) => Some(*uses),
        _ => None,
    });
    limits.max_by_key(|uses| (uses.per, uses.times))
}

pub(in crate::wh40k::wording) fn utility(remarks: &[Remark]) -> Utility {
    let says = |remark: Remark| remarks.contains(&remark);
    let mut utility = Utility::default();
    // Movement and healing count only where they are surely the owner's own.
    let is_own = !says(Remark::OtherUnit) && !says(Remark::Tag(Tag::OneFriend));
    // Backwards, so that of two remarks of one kind the first stands.
    for remark in remarks.iter().rev() {
        match remark {
            Remark::Tag(tag) => utility.tags.push(*tag),
            Remark::Carries(capacity) => utility.capacity = Some(capacity.clone()),
            Remark::Heals(wounds) if is_own => utility.heals = wounds.min(MOST_REGAINED),
            Remark::Returns(models) if is_own && says(Remark::Destroyed) => {
                utility.revives = models.min(MOST_REGAINED);
            }
            _ => {}
        }
    }
    if is_own {
        utility.bearing = bearing(remarks);
    }
    let moves_or_heals = utility.bearing != Bearing::NONE || utility.heals + utility.revives > 0.0;
    if moves_or_heals && says(Remark::Proviso) {
        utility.tags.push(Tag::ConditionalMovement);
    }
    if says(Remark::Removal) && says(Remark::Reserves) {
        utility.tags.push(Tag::ReturnsToReserves);
    }
    utility.tags.sort();
    utility.tags.dedup();
    utility
}

fn bearing(remarks: &[Remark]) -> Bearing {
    let is_after_advancing =
        remarks.contains(&Remark::Advance) && !remarks.contains(&Remark::CannotCharge);
    let raise = |best: &mut i8, more: i8| *best = more.clamp(*best, HIGHEST_BONUS);
    let mut bearing = Bearing::NONE;
    for remark in remarks.iter().rev() {
        match *remark {
            Remark::MayStill { charge, shoot } if is_after_advancing => {
                bearing.charge_after_advance = charge;
                bearing.shoot_after_advance = shoot;
            }
            Remark::RerollsAdvance => bearing.reroll_advance = true,
            Remark::RerollsCharge => bearing.reroll_charge = true,
            Remark::DeepStrike => bearing.deep_strike = true,
            Remark::ChargeBonus(more) => raise(&mut bearing.charge_bonus, more),
            Remark::MoveBonus(more) => raise(&mut bearing.movement, more),
            Remark::ControlBonus(more) => raise(&mut bearing.objective_control, more),
            _ => {}
        }
    }
    bearing
}
