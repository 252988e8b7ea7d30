//! Dice expressions, a datasheet's amounts, and the weapon abilities that hold them.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wargauge_kernel::attack::Effect;
use wargauge_kernel::dice::{Amount, Expression, Generator};

/// Larger expressions are only read, since solving them would take most of a run.
const MOST_SLOTS: usize = 2000;

fuzz_target!(|text: &str| {
    check_expression(text);
    if let Ok(amount) = text.parse::<Amount>() {
        assert_eq!(amount.to_string().parse(), Ok(amount));
    }
    for printed in text.split(',') {
        if let Ok(effect) = Effect::from_ability(printed) {
            assert_eq!(effect.check(), Ok(()));
        }
    }
});

fn check_expression(text: &str) {
    let expression = match Expression::parse(text) {
        Ok(expression) => expression,
        Err(error) => return assert!(error.position() <= text.chars().count()),
    };
    if expression.memory_needed() > MOST_SLOTS {
        return;
    }
    let mut memory = vec![f64::NAN; expression.memory_needed()];
    let odds = match expression.solve(&mut memory) {
        Ok(odds) => odds,
        Err(error) => return assert!(error.to_string().contains("divisor"), "{error}"),
    };
    let total: f64 = odds.odds().iter().sum();
    assert!((total - 1.0).abs() < 1e-9, "the odds sum to {total}");

    let mut memory = vec![0.0; expression.roll_memory_needed()];
    let rolled = expression
        .roll(&mut Generator::new(1), &mut memory)
        .unwrap();
    assert!(odds.exactly(rolled) > 0.0, "{rolled} has no chance");
}
