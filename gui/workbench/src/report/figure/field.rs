//! Squads drawn square by square, with a sliver for each unit.

use super::canvas::{Anchor, Canvas};
use super::fonts::TEXT_SIZE;
use super::palette::{Palette, Rgb};
use super::text::{fitted, text_width};
use crate::report::{Formation, Token};
use itertools::Itertools;

const NAMES_WIDTH: f32 = 150.0;
const PITCH: f32 = 30.0;
const SQUARE: f32 = 24.0;
const KEY_HEIGHT: f32 = 52.0;

fn across(width: f32) -> usize {
    (((width - NAMES_WIDTH) / PITCH) as usize).max(1)
}

pub(super) fn height(formations: &[Formation], width: f32) -> f32 {
    let ranks: usize = formations
        .iter()
        .map(|formation| formation.squares.len().div_ceil(across(width)))
        .sum();
    KEY_HEIGHT + ranks as f32 * PITCH
}

pub(super) fn draw(canvas: &mut Canvas<'_>, formations: &[Formation]) {
    key(canvas);
    let mut top = KEY_HEIGHT;
    for formation in formations {
        let name = fitted(&formation.name, NAMES_WIDTH - 14.0);
        canvas.label([NAMES_WIDTH - 10.0, top + SQUARE / 2.0], &name, Anchor::End);
        for rank in formation.squares.chunks(across(canvas.width)) {
            for (file, square) in rank.iter().enumerate() {
                let left = NAMES_WIDTH + file as f32 * PITCH;
                let width = SQUARE / square.len() as f32;
                let size = [(width - 1.0).max(1.0), SQUARE];
                let units = square.iter().map(|&token| words(token)).join(", ");
                let hover = format!("{}\n{units}", formation.name);
                for (index, &token) in square.iter().enumerate() {
                    let corner = [left + index as f32 * width, top];
                    unit(canvas, token, corner, size, hover.clone());
                }
            }
            top += PITCH;
        }
    }
}

/// Those who have left are drawn low, so that colour alone need not tell them apart.
fn unit(
    canvas: &mut Canvas<'_>,
    token: Token,
    [left, top]: [f32; 2],
    [width, height]: [f32; 2],
    hover: String,
) {
    let sunk = match token {
        Token::Routed => 0.6,
        Token::Dead => 0.85,
        Token::Standing(_) | Token::Berserk => 0.0,
    };
    let (from, to) = ([left, top + sunk * height], [left + width, top + height]);
    canvas.fill(from, to, colour(canvas.palette, token), hover);
}

fn colour(palette: &Palette, token: Token) -> Rgb {
    match token {
        Token::Standing(..0) => palette.series(5),
        Token::Standing(malus) => palette.heat(0.3 + 0.14 * f64::from(malus)).0,
        Token::Berserk => palette.series(3),
        Token::Routed => palette.series(4),
        Token::Dead => palette.faint,
    }
}

fn words(token: Token) -> String {
    match token {
        Token::Standing(..0) => "heartened".to_owned(),
        Token::Standing(malus) => format!("malus {malus}"),
        Token::Berserk => "berserk".to_owned(),
        Token::Routed => "routed".to_owned(),
        Token::Dead => "dead".to_owned(),
    }
}

fn key(canvas: &mut Canvas<'_>) {
    let mut maluses: Vec<_> = (0..5)
        .map(|malus| (Token::Standing(malus), malus.to_string()))
        .collect();
    maluses.push((Token::Standing(5), "5+".to_owned()));
    key_line(canvas, "Morale lost", &maluses, 12.0);
    let others = [
        Token::Routed,
        Token::Dead,
        Token::Standing(-1),
        Token::Berserk,
    ];
    let others = others.map(|token| (token, words(token)));
    key_line(canvas, "Or", &others, 32.0);
}

fn key_line(canvas: &mut Canvas<'_>, title: &str, entries: &[(Token, String)], y: f32) {
    let faint = canvas.palette.faint;
    let mut left = NAMES_WIDTH;
    canvas.text([left - 10.0, y], title, Anchor::End, TEXT_SIZE, faint);
    for (token, text) in entries {
        unit(canvas, *token, [left, y - 7.0], [10.0, 14.0], String::new());
        canvas.text([left + 14.0, y], text, Anchor::Start, TEXT_SIZE, faint);
        left += 26.0 + text_width(text);
    }
}
