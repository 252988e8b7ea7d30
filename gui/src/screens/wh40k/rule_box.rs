//! The box in which a player pastes a rule and sees how it is read, or corrects a reading.

use super::{clauses, rules};
use crate::theme::GAP;
use crate::widgets::{focus_by_default, hint, page, unfolding, warning};
use eframe::egui::{Button, ScrollArea, TextEdit, Ui};
use wargauge_workbench::wh40k::units::{Role, Rule};
use wargauge_workbench::wh40k::wording::{read_pasted_rule, read_rule};

/// What the window's frame, the heading and the buttons take of its height.
const SURROUND: f32 = 170.0;

/// What the player has decided.
pub(crate) enum Verdict {
    Give(Role, Box<Rule>),
    Correct(Box<Rule>),
    /// The rule as its wording gives it, in place of its correction.
    Forget(Box<Rule>),
    Close,
}

#[derive(Default)]
pub(crate) struct RuleBox {
    typed: String,
    /// The reading so far.
    rule: Option<Rule>,
    problem: Option<String>,
    /// The rule that is being corrected, as it was.
    original: Option<Rule>,
    is_corrected: bool,
}

impl RuleBox {
    pub(crate) fn correcting(rule: Rule, is_corrected: bool) -> Self {
        Self {
            rule: Some(rule.clone()),
            original: Some(rule),
            is_corrected,
            ..Self::default()
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Verdict> {
        match &self.original {
            Some(rule) => ui.heading(format!("Correct {}", rule.name)),
            None => ui.heading("Read a rule"),
        };
        let height = ui.ctx().content_rect().height() - SURROUND;
        let area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        page(ui, area, |ui| {
            self.wording(ui);
            ui.add_space(GAP);
            self.reading(ui);
        });
        self.buttons(ui)
    }

    fn wording(&mut self, ui: &mut Ui) {
        if let Some(rule) = self.original.as_ref().filter(|rule| !rule.text.is_empty()) {
            ui.label(&rule.text);
        }
        let label = ui.weak(match self.original {
            Some(_) => "Say what it does in other words",
            None => "Wording",
        });
        let editor = TextEdit::multiline(&mut self.typed)
            .hint_text("Cold Fury: This unit's melee attacks have +1 to wound rolls.")
            .desired_rows(4)
            .desired_width(f32::INFINITY);
        let input = ui.add(editor).labelled_by(label.id);
        focus_by_default(ui, &input);
        if input.changed() {
            self.read_typed();
        }
    }

    fn read_typed(&mut self) {
        self.rule.clone_from(&self.original);
        self.problem = None;
        if self.typed.trim().is_empty() {
            return;
        }
        match (read_pasted_rule(&self.typed), &mut self.rule) {
            (Ok(typed), Some(rule)) => rule.read_as(&typed),
            (Ok(typed), None) => self.rule = Some(typed),
            (Err(problem), _) => self.problem = Some(problem.to_string()),
        }
    }

    fn reading(&mut self, ui: &mut Ui) {
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        let Some(rule) = &mut self.rule else {
            return hint(
                ui,
                "Paste an ability, an enhancement, a detachment's rule or a stratagem, in English.",
            );
        };
        ui.strong(format!(
            "{}: {}",
            rule.name,
            rule.status.title().to_lowercase()
        ));
        rules::reading(ui, rule);
        let before = rule.clauses.clone();
        unfolding(ui, "Edit the reading", |ui| {
            clauses::editor(ui, &mut rule.clauses)
        });
        if rule.clauses != before {
            rule.settle_status();
        }
        if let Err(problem) = rule.check() {
            ui.colored_label(ui.visuals().error_fg_color, problem.cause);
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Verdict> {
        let sound = self.rule.as_ref().filter(|rule| rule.check().is_ok());
        let rule = || sound.cloned().map(Box::new);
        let give = |role| rule().map(|rule| Verdict::Give(role, rule));
        let mut offers: Vec<(&str, Option<Verdict>)> = match &self.original {
            Some(_) => vec![("Keep this reading", rule().map(Verdict::Correct))],
            None => vec![
                ("Give to the attacker", give(Role::Attacker)),
                ("Give to the target", give(Role::Target)),
            ],
        };
        if let Some(own) = &self.original
            && self.is_corrected
            && !own.text.is_empty()
        {
            let as_worded = read_rule(&own.name, &own.text, own.source);
            offers.push((
                "Forget my correction",
                Some(Verdict::Forget(Box::new(as_worded))),
            ));
        }
        offers.push(("Close", Some(Verdict::Close)));
        let mut chosen = None;
        ui.horizontal(|ui| {
            for (title, verdict) in offers {
                let button = ui.add_enabled(verdict.is_some(), Button::new(title));
                if button
                    .on_disabled_hover_text("There is no rule to use yet.")
                    .clicked()
                {
                    chosen = verdict;
                }
            }
        });
        chosen
    }
}
