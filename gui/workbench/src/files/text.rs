//! Bytes as text.

use crate::base::{Outcome, Problem};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text in UTF-8, UTF-16 or Windows-1252 bytes, with no byte-order mark and with `\n` line ends.
pub fn decode(bytes: Vec<u8>) -> Outcome<String> {
    // Files with no mark in these encodings have opened since format version 1, and must go on
    // opening. Detector crates guess from letter counts, so none can promise the same text.
    let without_mark = match bytes[..] {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if Encoding::utf8_valid_up_to(&bytes) == bytes.len() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, encoding, is_damaged) = without_mark.decode(&bytes);
    if is_damaged {
        return Err(Problem::new(format!(
            "is damaged: it is not valid {} text",
            encoding.name()
        )));
    }
    if text.contains('\0') {
        return Err(Problem::new("is not a text file"));
    }
    if text.contains('\r') {
        return Ok(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    Ok(text.into_owned())
}
