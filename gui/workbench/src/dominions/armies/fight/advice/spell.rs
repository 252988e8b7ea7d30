//! "Best spell": each spell that a mage can cast, as his whole script, against his casting nothing.

use super::board::{Board, Wording};
use super::tryouts::{Tryout, Tryouts};
use crate::base::Outcome;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::fight::racing::{Racer, Standings};
use crate::dominions::armies::reports::ranking::{Unranked, who};
use crate::question::Work;
use crate::report::{self, MageIndex, Report, Side};
use itertools::Itertools;

pub(in super::super) fn best_spell(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let tryouts = Tryouts::new(setup, work)?;
    let Some(mage) = setup.scenario.advised_mage()? else {
        return Ok(tryouts.without_a_mage("spells"));
    };
    let racer = tryouts.racer(Side::Own, 1.0)?;
    rank_spells(&tryouts, &racer, mage, 1.0, |rough| rough)
}

/// Ranks his spells with a share of the usual work. `place` makes a rough ranking into a whole rough report.
pub(super) fn rank_spells(
    tryouts: &Tryouts<'_>,
    racer: &Racer<'_>,
    mage: MageIndex,
    share: f64,
    place: impl Fn(Report) -> Report,
) -> Outcome<Report> {
    let who = who(tryouts.commander(mage)?);
    let (spells, unranked) = tryouts.single_spells(mage)?;
    let with_unranked = |mut report: Report| {
        report.json["unranked"] = report::to_json(&unranked);
        Unranked::list_in(&unranked, &mut report);
        report
    };
    if spells.is_empty() {
        return Ok(with_unranked(tryouts.without_a_spell(&who, "spells")));
    }
    let present = |standings: &Standings| {
        let wording = Wording {
            heading: "Spell",
            key: "spells",
            who: who.clone(),
            otherwise: "if he holds",
        };
        let places = (0..spells.len()).collect();
        Ok(with_unranked(
            Board::new(tryouts, &spells, standings, places, racer.judge, wording)?.report(),
        ))
    };
    let holding = tryouts.holding(mage)?.field;
    let entrants = spells.iter().map(Tryout::entrant).collect_vec();
    let mut standings = racer.race(&entrants, &holding, share, |rough| {
        tryouts.work.draft(|| present(rough).map(&place))
    })?;
    racer.confirm(&mut standings, &entrants, &holding)?;
    present(&standings)
}
