//! From what the machine puts out to what people look at and listen to. No I/O.

mod picture;

mod sound;

pub use picture::{PALETTE, Picture};
pub use sound::Beeper;
