//! The one way in which work goes from a screen to another.

use super::leaving::Leaving;
use crate::app::App;
use crate::screens;
use wargauge_workbench::base::Outcome;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::scenario::{Kind, Scenario, View};

impl App {
    /// Asks about the unsaved work that is in the way. What is picked for the screen in view is only an edit.
    pub(crate) fn hand_over(&mut self, work: HandOver) {
        let is_an_edit = self.shown == Self::screen_index(work.kind()) && !work.is_of_lists();
        self.show(work.kind());
        if is_an_edit {
            let session = &mut self.sessions[self.shown];
            session.end_step();
            screens::take(work, &mut session.document, &mut self.shared);
        } else if self.session().is_unsaved() {
            self.ask_before(Leaving::HandOver(work));
        } else {
            self.receive(work);
        }
    }

    /// The result is a new question, so it has neither the old one's file nor its title and known answers.
    pub(crate) fn receive(&mut self, work: HandOver) {
        let mut document = self.document().clone();
        document.title.clear();
        document.expect.clear();
        screens::take(work, &mut document, &mut self.shared);
        self.session_mut().move_on_to(document);
    }

    pub(crate) fn open_cell(&mut self, cell: [usize; 2]) -> Outcome<()> {
        let attack = match (&self.document().scenario, self.document().view) {
            (Scenario::Army(armies), View::Army(view)) => armies.attack_at(view, cell)?,
            (Scenario::Attack(attack), _) => attack.attack_at(cell),
            _ => None,
        };
        if let Some(attack) = attack {
            self.hand_over(HandOver::Attack(Box::new(attack)));
        }
        Ok(())
    }

    pub(crate) fn plan_turn(&mut self) {
        if let Scenario::Army(scenario) = &self.session_of(Kind::Army).document.scenario {
            self.hand_over(HandOver::Lists {
                armies: Box::new([scenario.army.clone(), scenario.enemy.clone()]),
                edition: scenario.edition,
            });
        }
    }

    pub(crate) fn rank_list(&mut self) {
        self.hand_over(HandOver::List(Box::new(self.shared.own_list().clone())));
    }

    /// A ledger of the player's list keeps up with it, until that ledger is saved.
    pub(crate) fn follow_lists(&mut self) {
        let armies = &self.sessions[Self::screen_index(Kind::Army)];
        let Some(before) = self.shared.follow(&armies.document.scenario) else {
            return;
        };
        let list = self.shared.own_list().clone();
        let session = self.session_of_mut(Kind::Ledger);
        if session.origin().is_none() {
            session.change_unasked(|document| {
                if let Scenario::Ledger(ledger) = &mut document.scenario
                    && ledger.list.as_ref() == Some(&before)
                {
                    ledger.take_list(list.clone());
                }
            });
        }
    }
}
