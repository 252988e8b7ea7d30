//! Bytes as text.

use crate::base::{Outcome, Problem};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text in UTF-8, UTF-16 or Windows-1252 bytes, with no byte-order mark and with `\n` line ends.
pub fn decode(bytes: Vec<u8>) -> Outcome<String> {
    // `decode` goes by the byte-order mark if there is one. Detector crates will not do for the rest:
    // they guess from letter counts, and read a Windows-1252 "Khârn" as the Baltic "Khārn".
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_no_mark_keeps_its_accents() {
        let big_endian = b"\0K\0h\0\xe2\0r\0n";
        let little_endian = b"K\0h\0\xe2\0r\0n\0";
        for bytes in ["Khârn".as_bytes(), b"Kh\xe2rn", big_endian, little_endian] {
            assert_eq!(decode(bytes.to_vec()).unwrap(), "Khârn");
        }
    }
}
