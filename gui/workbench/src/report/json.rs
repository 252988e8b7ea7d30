//! Results as JSON.

use super::table::is_unprintable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

/// A typed result as the JSON of a report. Its field names are a promise to programs.
pub(crate) fn to_json(result: &impl Serialize) -> serde_json::Value {
    serde_json::to_value(result).expect("the keys of a result are text")
}

/// Writes a result on one line that is safe to show in a terminal.
pub(crate) fn write_json(out: &mut dyn Write, result: &impl Serialize) -> io::Result<()> {
    result.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
    out.write_all(b"\n")
}

/// Escapes the controls that JSON itself lets through.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for letter in text.chars() {
            if is_unprintable(letter) {
                write!(out, "\\u{:04x}", u32::from(letter))?;
            } else {
                write!(out, "{letter}")?;
            }
        }
        Ok(())
    }
}
