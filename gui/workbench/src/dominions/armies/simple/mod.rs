//! A scenario while it is simple: Wailing Winds and Blood Rain against one commander or squad.
//!
//! Files spell it `kind = "morale"`. It is checked and solved like any other, and has reports of
//! its own, with a curve for each value that is compared.

mod curves;
mod keys;
mod replay;
mod setting;
mod variants;
mod verdict;
mod views;

pub(crate) use keys::MoraleKeys;
pub use variants::Variant;

use super::battles::setup::Setup;
use super::battles::spellbook::Spellbook;
use super::reports::assumptions;
use super::solving::odds::Share;
use super::solving::solve::Solver;
use super::{DominionsScenario, DominionsView, Simple};
use crate::base::Outcome;
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::question::{Question, Work};
use crate::report::{Caption, Report, format};

pub(super) fn answer(
    scenario: &DominionsScenario,
    view: DominionsView,
    work: &Work,
) -> Outcome<Report> {
    use DominionsView::{Best, Cost, Hit, Mages, Morale, Needed, Overview, Squads};
    let variants = scenario.variants()?;
    match view {
        DominionsView::Routed => routed(scenario, &variants, work),
        DominionsView::Malus => {
            Ok(curves::solve(&variants, work, |curves| views::malus(scenario, curves))?.0)
        }
        DominionsView::HeatMap => {
            let rows = scenario.heat_rows();
            Ok(curves::solve(&rows, work, |curves| views::heat_map(scenario, curves))?.0)
        }
        DominionsView::Replay => replay::report(scenario, work),
        DominionsView::Outcome
        | DominionsView::Watch
        | DominionsView::Size
        | DominionsView::Script
        | DominionsView::Research
        | DominionsView::Counter
        | DominionsView::Blow => scenario.refuse(view),
        DominionsView::Rules | Best | Cost | Hit | Mages | Morale | Needed | Overview | Squads => {
            scenario.as_army().answer(view, &Default::default(), work)
        }
    }
}

pub(super) fn caption(scenario: &DominionsScenario, view: DominionsView) -> Caption {
    let subject = format!(
        "{} against a {}",
        scenario.spells_title(),
        scenario.troops_title()
    );
    let phrase = Model::of(scenario.kernel_rules()).map_or("own switches", Model::phrase);
    let mut caption = Caption::new(
        subject,
        format!("{}, by {phrase}", game_title(scenario.rules)),
    );
    let troops = scenario.troops();
    if view != DominionsView::HeatMap {
        caption.add(format!("Morale {}", troops.morale()));
    }
    if troops.size() > 1 {
        caption.add(format!("{} to a square", troops.per_square()));
    }
    caption.list(
        "Not the game's own",
        scenario.changed_stats(format::percent),
    );
    let differs = |simple: &Simple| simple.compare.is_some() || !simple.pinned.is_empty();
    let has_curves = matches!(view, DominionsView::Routed | DominionsView::Malus);
    if has_curves && scenario.simple.as_ref().is_some_and(differs) {
        caption.add("Each curve differs from this as its name says");
    }
    caption
}

fn routed(scenario: &DominionsScenario, variants: &[Variant], work: &Work) -> Outcome<Report> {
    let (mut report, curves) =
        curves::solve(variants, work, |curves| views::routed(scenario, curves))?;
    if scenario.shows_range {
        let first = verdict::ranked(&curves)[0];
        let setting = &first.variant.setting;
        let round = setting.round as usize;
        let known = Share {
            value: first.routed[round],
            error: first.errors[round],
        };
        let (army, book) = (setting.as_army(), Spellbook::default());
        let battle = curves::battles(setting)?
            .0
            .labelled(first.variant.label.clone());
        let solver = Solver::new(setting, work)?;
        report.notes[0] =
            assumptions::range(&Setup::new(&army, &book)?, 0, &battle, known, solver)?;
    }
    Ok(report)
}
