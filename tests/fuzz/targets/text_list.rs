//! A pasted 40k army list, fitted to the starter armies. It must be read or refused.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wargauge_workbench::wh40k::data::read_pasted;

fuzz_target!(|text: &str| {
    if let Err(problem) = read_pasted(text, None) {
        assert!(!problem.to_string().is_empty());
    }
});
