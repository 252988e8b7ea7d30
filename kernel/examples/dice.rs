//! The odds of a charge, and one roll for it.

use wargauge_kernel::Error;
use wargauge_kernel::dice::{Expression, Generator};

fn main() -> Result<(), Error> {
    let charge = Expression::parse("2d6r1 + 1")?;
    let mut memory = vec![0.0; charge.memory_needed()];
    let odds = charge.solve(&mut memory)?;
    println!("9 inches or more: {:.1}%", 100.0 * odds.at_least(9));
    let rolled = charge.roll(&mut Generator::new(7), &mut [])?;
    println!("This time: {rolled}");
    Ok(())
}
