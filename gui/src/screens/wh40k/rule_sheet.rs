//! Keeps the list of both units' rules in step with the attack, and weighs its switches in the background.

use eframe::egui::Context;
use wargauge_workbench::base::Update;
use wargauge_workbench::question::Job;
use wargauge_workbench::wh40k::attack::{AttackScenario, Listed};

#[derive(Default)]
pub(crate) struct RuleSheet {
    pub(super) listed: Vec<Listed>,
    asked: Option<AttackScenario>,
    weighing: Option<Job<Vec<Listed>>>,
}

impl RuleSheet {
    pub(super) fn follow(&mut self, scenario: &AttackScenario, ctx: &Context) {
        if let Some(Update::Done(outcome)) = self.weighing.as_ref().and_then(Job::poll) {
            self.weighing = None;
            // What is wrong with a scenario is shown in place of its results.
            if let Ok(weighed) = outcome {
                self.listed = weighed;
            }
        }
        if self.asked.as_ref() == Some(scenario) {
            return;
        }
        self.asked = Some(scenario.clone());
        if let Ok(listed) = scenario.rules() {
            let old = std::mem::replace(&mut self.listed, listed);
            self.keep_weights(&old);
        }
        let scenario = scenario.clone();
        let ctx = ctx.clone();
        self.weighing = Some(Job::start(
            move |work| scenario.weighed_rules(work),
            move || ctx.request_repaint(),
        ));
    }

    /// The old figures stay until the new ones come, so that they do not flicker under a slider.
    fn keep_weights(&mut self, old: &[Listed]) {
        for new in &mut self.listed {
            let same = old
                .iter()
                .filter(|old| old.role == new.role && old.rule.name == new.rule.name);
            for before in same.flat_map(|old| &old.toggles) {
                if let Some(toggle) = new
                    .toggles
                    .iter_mut()
                    .find(|own| own.option == before.option)
                {
                    toggle.wounds = before.wounds;
                    toggle.wipe = before.wipe;
                }
            }
        }
    }
}
