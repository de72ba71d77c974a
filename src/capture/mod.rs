//! From what the machine puts out to what people look at and listen to. No I/O.

mod picture;

pub use picture::Picture;
