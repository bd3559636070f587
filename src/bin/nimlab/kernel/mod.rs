//! The kernel: unmodified evcxr_jupyter 0.22.0 behind a thin front. Everything that leans on evcxr's
//! internals is in this folder, and `tests/command/kernel` tests it.
//!
//! Jupyter talks to the [`front`], which queues cells for a [`session`]. That sends each to
//! [`evcxr`], which writes a program around it ([`generated`]) and has it compiled by our
//! [`stand_in`] for cargo. The [`runtime`] in that program reports how the cell ended. If it does
//! not compile, [`slips`] finds out what to type.

mod evcxr;
mod exchange;
mod front;
mod generated;
pub mod outline;
#[allow(dead_code, reason = "the set-up compiles this file, and here it is only checked")]
mod precompiled;
mod probe;
mod reopening;
#[allow(
    dead_code,
    reason = "the set-up compiles this file by itself, and the front shares its words"
)]
mod runtime;
mod scratch;
mod session;
mod slips;
mod stand_in;
mod transcript;
mod wire;
mod workshop;

pub use front::serve;
pub use scratch::reclaim;
pub use stand_in::{STAND_INS, stand_in};
pub use workshop::{EVCXR_VERSION, Parts, RUNTIME_SOURCE};
