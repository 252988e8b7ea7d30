//! Colours, sizes and spacing. Screens hold no literals of their own.

use eframe::egui::{self, Color32, FontId, Stroke, TextStyle, Ui, Visuals, vec2};
use wargauge_workbench::report::Side;
use wargauge_workbench::report::figure::{Palette, Rgb};
use wargauge_workbench::scenario::settings::Theme;

pub(crate) const TIGHT: f32 = 4.0;
pub(crate) const GAP: f32 = 8.0;
pub(crate) const PAD: f32 = 12.0;
pub(crate) const WIDE: f32 = 24.0;
pub(crate) const ROW: f32 = 24.0;
/// The size of the text of an answer in a few words.
pub(crate) const HEADLINE: f32 = 36.0;
/// The same where that would not fit on a line.
pub(crate) const LONG_HEADLINE: f32 = 24.0;

pub(crate) fn palette(ui: &Ui) -> &'static Palette {
    palette_of(ui.visuals().dark_mode)
}

pub(crate) fn palette_of(dark: bool) -> &'static Palette {
    if dark {
        &Palette::DARK
    } else {
        &Palette::LIGHT
    }
}

pub(crate) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn side_colour(ui: &Ui, side: Side) -> Color32 {
    colour(palette(ui).series(side.index()))
}

pub(crate) fn choose(ctx: &egui::Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::System => egui::ThemePreference::System,
        Theme::Light => egui::ThemePreference::Light,
        Theme::Dark => egui::ThemePreference::Dark,
    });
}

pub(crate) fn install(ctx: &egui::Context) {
    ctx.set_visuals_of(
        egui::Theme::Light,
        visuals(Visuals::light(), &Palette::LIGHT),
    );
    ctx.set_visuals_of(egui::Theme::Dark, visuals(Visuals::dark(), &Palette::DARK));
    ctx.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 12.5),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 18.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(GAP, TIGHT);
        style.spacing.button_padding = vec2(GAP, 3.0);
        style.spacing.interact_size = vec2(44.0, ROW);
        style.spacing.tooltip_width = 340.0;
        style.spacing.combo_height = 420.0;
        style.spacing.icon_width = 16.0;
        style.spacing.scroll = egui::style::ScrollStyle {
            foreground_color: true,
            ..egui::style::ScrollStyle::thin()
        };
        style.interaction.tooltip_delay = 0.25;
    });
}

fn visuals(mut visuals: Visuals, palette: &Palette) -> Visuals {
    visuals.panel_fill = colour(palette.panel);
    visuals.window_fill = colour(palette.panel);
    visuals.extreme_bg_color = colour(palette.paper);
    visuals.faint_bg_color = colour(palette.panel);
    visuals.weak_text_color = Some(colour(palette.faint));
    visuals.hyperlink_color = colour(palette.accent);
    visuals.error_fg_color = colour(palette.error);
    visuals.warn_fg_color = colour(palette.warning);
    visuals.selection.bg_fill = colour(palette.selected);
    visuals.selection.stroke = Stroke::new(1.5, colour(palette.accent));
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = colour(palette.grid);
    widgets.noninteractive.fg_stroke.color = colour(palette.ink);
    for state in [
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ] {
        state.fg_stroke.color = colour(palette.ink);
        state.bg_fill = colour(palette.control);
        state.weak_bg_fill = colour(palette.control);
        state.corner_radius = TIGHT.into();
    }
    widgets.inactive.bg_stroke = Stroke::new(1.0, colour(palette.grid));
    widgets.hovered.bg_stroke = Stroke::new(1.0, colour(palette.faint));
    // The keyboard's focus is drawn in the active style.
    widgets.active.bg_stroke = Stroke::new(2.0, colour(palette.accent));
    visuals
}
