//! Start-up, output and the measure of the stack on a Cortex-M.

use cortex_m_rt::{STACK_PAINT_VALUE, entry};
use cortex_m_semihosting::{debug, hio};

unsafe extern "C" {
    static _stack_end: u32;
    static _stack_start: u32;
}

fn exit(passed: bool) -> ! {
    loop {
        debug::exit(if passed {
            debug::EXIT_SUCCESS
        } else {
            debug::EXIT_FAILURE
        });
    }
}

#[panic_handler]
fn fail(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(false)
}

/// The bytes of stack that have been used, and those that never were.
struct Stack {
    used: usize,
    spare: usize,
}

/// Start-up painted the whole stack, so what still has its paint was never used.
fn measure_stack() -> Stack {
    let lowest = &raw const _stack_end;
    let highest = &raw const _stack_start;
    let words = (highest.addr() - lowest.addr()) / 4;
    // SAFETY: the linker script puts these words in RAM.
    let untouched = (0..words)
        .take_while(
            |&word| unsafe { lowest.wrapping_add(word).read_volatile() } == STACK_PAINT_VALUE,
        )
        .count();
    Stack {
        used: 4 * (words - untouched),
        spare: 4 * untouched,
    }
}

#[entry]
fn main() -> ! {
    let Ok(mut output) = hio::hstdout() else {
        exit(false)
    };
    let mut print = |text: &[u8]| output.write_all(text).unwrap_or_else(|()| exit(false));
    let passed = crate::fixtures::run(&mut print);
    let Stack { used, spare } = measure_stack();
    print(b"peak-stack ");
    print(&crate::digest::hexadecimal(used as u64));
    print(b"\n");
    exit(passed && spare > 0)
}
