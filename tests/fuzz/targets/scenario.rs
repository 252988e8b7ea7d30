//! A scenario file, with its lenient keys. Whatever is read must be saved and read back unchanged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::document::Document;

fuzz_target!(|text: &str| {
    let Ok(document) = Document::parse(text) else {
        return;
    };
    let saved = document.to_text(Syntax::Json).unwrap();
    let read_back =
        Document::parse(&saved).unwrap_or_else(|problem| panic!("{problem} in {saved}"));
    assert_eq!(read_back.to_text(Syntax::Json).unwrap(), saved);
});
