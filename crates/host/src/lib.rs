//! What knave needs of whatever it runs on, and Rust's standard library lacks on WebAssembly:
//! clocks, chance, the standard streams and a few facts. Both modules have the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod system;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use system::*;
