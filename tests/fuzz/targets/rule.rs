//! A pasted 40k rule. Whatever is read from it must be a rule that the solver accepts.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wargauge_workbench::wh40k::wording::read_pasted_rule;

fuzz_target!(|text: &str| {
    if let Ok(rule) = read_pasted_rule(text) {
        assert_eq!(rule.check(), Ok(()));
        assert!(!rule.reading().is_empty());
    }
});
