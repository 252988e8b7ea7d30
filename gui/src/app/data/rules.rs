//! Takes in what the player has decided in the box that reads rules.

use crate::app::App;
use crate::screens::Verdict;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::scenario::{Kind, Scenario};
use wargauge_workbench::wh40k::units::Rule;

impl App {
    pub(crate) fn take_verdict(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Close => return,
            Verdict::Give(role, rule) => return self.hand_over(HandOver::Rule(role, rule)),
            Verdict::Correct(rule) => {
                self.status = format!("{} will be read this way from now on.", rule.name);
                self.read_everywhere_as(&rule);
                self.settings.corrections.remember(*rule);
            }
            Verdict::Forget(rule) => {
                self.status = format!("{} is read from its wording again.", rule.name);
                self.read_everywhere_as(&rule);
                self.settings.corrections.forget(&rule);
            }
        }
        self.remember();
    }

    /// Changes every copy of a rule on the Attack, Armies and Turn screens.
    fn read_everywhere_as(&mut self, model: &Rule) {
        let mut change = |rule: &mut Rule| {
            if rule.is_worded_as(model) {
                rule.read_as(model);
            }
        };
        for kind in [Kind::Attack, Kind::Army, Kind::Turn] {
            let session = self.session_of_mut(kind);
            session.end_step();
            match &mut session.document.scenario {
                Scenario::Attack(scenario) => {
                    scenario.attacker.for_each_rule(&mut change);
                    scenario.target.for_each_rule(&mut change);
                }
                Scenario::Army(scenario) => {
                    scenario.army.for_each_rule(&mut change);
                    scenario.enemy.for_each_rule(&mut change);
                }
                Scenario::Turn(scenario) => {
                    for unit in scenario.attackers.iter_mut().chain(&mut scenario.targets) {
                        unit.for_each_rule(&mut change);
                    }
                }
                Scenario::Dominions(_)
                | Scenario::Ledger(_)
                | Scenario::Blessings(_)
                | Scenario::Battle(_)
                | Scenario::Dice(_) => {}
            }
        }
    }
}
