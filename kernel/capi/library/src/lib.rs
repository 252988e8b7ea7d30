//! The C interface, with the panic handler that a library without `std` must have.

#![cfg_attr(not(feature = "std"), no_std)]

pub use wargauge_capi::*;

#[cfg(not(feature = "std"))]
#[panic_handler]
fn never_reached(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    #[cfg(not(target_arch = "wasm32"))]
    loop {}
}
