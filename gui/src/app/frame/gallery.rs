//! Every example, with a small picture of its result.

use crate::command::Command;
use crate::theme::{self, GAP, TIGHT, colour};
use crate::widgets::section;
use crate::{background, results, titles};
use eframe::egui::{Button, Context, Rect, Role, Ui, WidgetInfo, vec2};
use wargauge_workbench::base::Update;
use wargauge_workbench::question::Job;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::examples::{self, Example};
use wargauge_workbench::scenario::{Kind, View};
use wargauge_workbench::wh40k::army::ArmyView;

const NARROWEST_CARD: f32 = 190.0;
const PICTURE_HEIGHT: f32 = 72.0;
const CAPTION_HEIGHT: f32 = 58.0;

/// The examples are solved one by one while the gallery is open.
#[derive(Default)]
pub(crate) struct Gallery {
    reports: Vec<Option<Report>>,
    running: Option<Job>,
}

impl Gallery {
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        self.follow(ui.ctx());
        let across = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP))
            .floor()
            .max(1.0);
        let width = (ui.available_width() + GAP) / across - GAP;
        let mut chosen = None;
        for (heading, game) in titles::by_game() {
            section(ui, heading);
            let cards: Vec<(usize, &Example)> = examples::all()
                .iter()
                .enumerate()
                .filter(|(_, example)| game.contains(&example.document.scenario.kind()))
                .collect();
            for row in cards.chunks(across as usize) {
                ui.horizontal(|ui| {
                    for &(index, example) in row {
                        let report = self.reports.get(index).and_then(Option::as_ref);
                        if card(ui, example, report, width) {
                            chosen = Some(Command::Example(example));
                        }
                    }
                });
            }
        }
        chosen
    }

    fn follow(&mut self, ctx: &Context) {
        if let Some(update) = self.running.as_ref().and_then(Job::poll) {
            // A rough answer makes as good a picture.
            self.reports.push(match update {
                Update::Draft(report) => Some(*report),
                Update::Done(outcome) => outcome.ok(),
            });
            self.running = None;
        }
        if let (None, Some(Example { document, .. })) =
            (&self.running, examples::all().get(self.reports.len()))
        {
            let mut document = document.clone();
            // An army opens on its datasheets, which have no plot.
            if document.scenario.kind() == Kind::Army {
                document.view = View::Army(ArmyView::Matchup);
            }
            self.running = Some(background::start(ctx, move |work| document.run(work)));
        }
    }
}

/// Says whether the card was clicked.
fn card(ui: &mut Ui, example: &Example, report: Option<&Report>, width: f32) -> bool {
    let title = &example.document.title;
    let screen = titles::name(example.document.scenario.kind());
    let button =
        ui.add(Button::new("").min_size(vec2(width, PICTURE_HEIGHT + CAPTION_HEIGHT + 2.0 * GAP)));
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let inside = button.rect.shrink(GAP);
    let picture = Rect::from_min_size(inside.min, vec2(inside.width(), PICTURE_HEIGHT));
    ui.painter()
        .rect_filled(picture, TIGHT, colour(theme::palette(ui).paper));
    if let Some(chart) = report
        .and_then(|report| report.charts.first())
        .filter(|_| ui.is_rect_visible(picture))
    {
        results::thumbnail(ui, chart, picture.shrink(TIGHT));
    }
    let mut top = picture.left_bottom() + vec2(0.0, TIGHT);
    for (text, ink, rows) in [
        (screen, ui.visuals().hyperlink_color, 1),
        (title, ui.visuals().text_color(), 3),
    ] {
        let font = eframe::egui::TextStyle::Small.resolve(ui.style());
        let mut job =
            eframe::egui::text::LayoutJob::simple(text.to_owned(), font, ink, inside.width());
        job.wrap.max_rows = rows;
        let galley = ui.painter().layout_job(job);
        let height = galley.size().y;
        ui.painter().galley(top, galley, ink);
        top.y += height;
    }
    button
        .on_hover_text(report.map_or(title, |report| &report.verdict))
        .clicked()
}
