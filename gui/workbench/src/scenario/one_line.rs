//! A scenario as one line: `wargauge:1:`, and then its JSON, compressed by zlib and in Base64.

use crate::base::{Outcome, Problem, names};
use crate::files::SCENARIO_LIMIT_MB;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use std::io::Read;

pub(super) const START: &str = "wargauge:1:";

/// The standard alphabet has no `_`, which chats take for italics and drop.
pub(super) fn pack(json: &str) -> Outcome<String> {
    let mut packed = Vec::new();
    ZlibEncoder::new(json.as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .map_err(Problem::new)?;
    Ok(format!("{START}{}", STANDARD_NO_PAD.encode(packed)))
}

/// Whether a text has such a line, perhaps within a message. In a scenario it would be a title or a comment.
pub(super) fn is_in(text: &str) -> bool {
    let mut entries = text.split(['\n', ',', '{']);
    let is_kind = |entry: &str| {
        let pair = entry.split_once(['=', ':']);
        pair.is_some_and(|(key, value)| names::same(key, "kind") && !value.contains(START))
    };
    text.contains(START) && !entries.any(is_kind)
}

/// The JSON in a text. The line may have been wrapped or quoted, and other words may follow it.
pub(super) fn unpack(text: &str) -> Outcome<String> {
    let (_, rest) = text.split_once(START).unwrap_or_default();
    let mut digits: String = rest
        .chars()
        .filter(|&letter| letter.is_ascii_alphanumeric() || letter == '+' || letter == '/')
        .collect();
    // zlib knows where its data ends, so whatever fills the last group of digits is not read.
    while !digits.len().is_multiple_of(4) {
        digits.push('A');
    }
    let packed = STANDARD_NO_PAD.decode(digits).map_err(Problem::new)?;
    let limit = SCENARIO_LIMIT_MB << 20;
    let mut json = String::new();
    let read = ZlibDecoder::new(&packed[..])
        .take(limit + 1)
        .read_to_string(&mut json);
    if json.len() as u64 > limit {
        let cause = format!("holds more than the limit of {SCENARIO_LIMIT_MB} MB");
        return Err(Problem::new(cause));
    }
    read.map_err(|_| {
        Problem::new("is cut short or changed. A chat may cut a long line: ask for the saved file")
    })?;
    Ok(json)
}
