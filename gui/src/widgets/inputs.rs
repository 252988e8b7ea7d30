//! Inputs for numbers, choices and lists. None changes a value that the player has not touched.

use super::form::tick;
use crate::theme::{GAP, TIGHT};
use eframe::egui::emath::Numeric;
use eframe::egui::{
    Button, ComboBox, DragValue, Response, Slider, SliderClamping, TextEdit, Ui, vec2,
};
use std::ops::RangeInclusive;
use wargauge_workbench::base::LONGEST_NAME;
use wargauge_workbench::report::format;

const VALUE_WIDTH: f32 = 52.0;

/// A slider over the usual values, which fills the row. Others can be typed beside it.
pub(crate) fn slider<'a, T: Numeric>(
    ui: &mut Ui,
    value: &'a mut T,
    usual: RangeInclusive<T>,
) -> Slider<'a> {
    ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH - GAP).max(VALUE_WIDTH);
    Slider::new(value, usual)
        .clamping(SliderClamping::Never)
        .custom_parser(if T::INTEGRAL {
            parse_count
        } else {
            parse_decimal
        })
}

/// A number to drag or type.
pub(crate) fn number<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    let drag = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.1);
    if T::INTEGRAL {
        drag.custom_formatter(|value, _| format::count(value as i64))
            .custom_parser(parse_count)
    } else {
        drag.custom_parser(parse_decimal)
    }
}

/// A share from 0 to 1, shown as a percentage.
pub(crate) fn percentage(share: &mut f64) -> DragValue<'_> {
    let parse = |text: &str| {
        parse_decimal(text.trim().trim_end_matches('%')).map(|percent| percent / 100.0)
    };
    number(share, 0.0..=1.0)
        .speed(0.001)
        .custom_formatter(|share, _| format::short(100.0 * share) + "%")
        .custom_parser(parse)
}

fn parse_count(text: &str) -> Option<f64> {
    parse_decimal(
        text.replace([',', ' ', '_'], "")
            .trim_end_matches(['+', '"']),
    )
}

/// No file could hold an infinite number, so none gets in.
fn parse_decimal(text: &str) -> Option<f64> {
    text.trim()
        .trim_end_matches('"')
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Edits a value that follows a default until it is changed.
pub(crate) fn optional<T: Copy + PartialEq>(
    value: &mut Option<T>,
    default: T,
    input: impl FnOnce(&mut T) -> Response,
) -> Response {
    let mut shown = value.unwrap_or(default);
    let response = input(&mut shown);
    if response.changed() {
        *value = (shown != default).then_some(shown);
    }
    response
}

/// One of a few choices, all in view.
pub(crate) fn segments<T: Clone + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, &str)],
) -> Response {
    let before = value.clone();
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = TIGHT;
        for (option, title) in options {
            if ui
                .add(Button::new(*title).selected(value == option))
                .clicked()
            {
                *value = option.clone();
            }
        }
    });
    changed_if(*value != before, row.response)
}

/// One of many choices, in a drop-down that fills the row.
pub(crate) fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> Response {
    let before = value.clone();
    let shown = options
        .iter()
        .find(|(option, _)| option == value)
        .map_or("Choose…", |(_, title)| title.as_ref());
    let list = ComboBox::from_id_salt(ui.next_auto_id())
        .selected_text(shown)
        .width(ui.available_width())
        .truncate();
    let list = list.show_ui(ui, |ui| {
        for (option, title) in options {
            ui.selectable_value(value, option.clone(), title.as_ref());
        }
    });
    changed_if(*value != before, list.response)
}

fn changed_if(changed: bool, mut response: Response) -> Response {
    if changed {
        response.mark_changed();
    }
    response
}

/// A tick box for whether a list holds an item.
pub(crate) fn member<T: PartialEq>(
    ui: &mut Ui,
    list: &mut Vec<T>,
    item: T,
    label: &str,
    help: &str,
) {
    let mut is_in = list.contains(&item);
    if tick(ui, &mut is_in, label, help).changed() {
        list.retain(|other| *other != item);
        if is_in {
            list.push(item);
        }
    }
}

/// Whole numbers typed with commas or spaces between them.
pub(crate) fn number_list(ui: &mut Ui, values: &mut Vec<u32>, placeholder: &[u32]) -> Response {
    let join = |values: &[u32]| {
        values
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let parse = |text: &str| {
        text.split([',', ';', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()
            .ok_or("Use whole numbers, such as 10, 14")
    };
    typed(ui, values, join(values), &join(placeholder), parse)
}

/// Names typed with commas between them.
pub(crate) fn word_list(ui: &mut Ui, words: &mut Vec<String>, placeholder: &str) -> Response {
    let parse = |text: &str| {
        Ok(text
            .split([',', ';'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect())
    };
    typed(ui, words, words.join(", "), placeholder, parse)
}

/// A value that is edited as text. Half-typed text is kept, with an error under it if it cannot be read.
pub(crate) fn typed<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    value: &mut T,
    shown: String,
    placeholder: &str,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Response {
    let id = ui.next_auto_id().with("typed");
    let draft: Option<(T, String)> = ui.data(|data| data.get_temp(id));
    let mut text = draft
        .filter(|(source, _)| source == value)
        .map_or(shown, |(_, text)| text);
    let column = ui.vertical(|ui| {
        let response = ui.add(line(&mut text, placeholder));
        match parse(&text) {
            Ok(parsed) if response.changed() => *value = parsed,
            Ok(_) => {}
            Err(advice) => {
                ui.colored_label(ui.visuals().error_fg_color, advice);
            }
        }
        response
    });
    ui.data_mut(|data| data.insert_temp(id, (value.clone(), text)));
    column.inner
}

/// A line of text that fills the row.
pub(crate) fn line<'a>(text: &'a mut String, placeholder: &str) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .char_limit(LONGEST_NAME)
        .hint_text(placeholder)
        .desired_width(f32::INFINITY)
        .margin(vec2(TIGHT, TIGHT))
}
