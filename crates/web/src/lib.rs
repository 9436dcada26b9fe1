//! Puzzles, games and a rule editor in the browser. `docs/web.md` gives the protocol and the limits.
//!
//! The [`Server`] runs no Prolog. For each job it starts a process that calls [`work`], and relays
//! what that writes. So stopping a job, whatever it is doing, is killing a process, and the server
//! has no state to leak or spoil. The page in `assets/` draws what it is sent, and knows no rules.

mod catalog;
mod protocol;
#[cfg(not(target_family = "wasm"))]
mod server;
mod text;
mod worker;

pub use catalog::catalog;
#[cfg(not(target_family = "wasm"))]
pub use server::{Entrance, Options, Server};
pub use text::Text;
pub use worker::work;
