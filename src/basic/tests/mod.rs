//! The tokeniser against the bytes that the Sinclair ROM stores, and against its grammar.

mod exact;
mod grammar;
mod listings;
mod printout;
mod properties;
mod reference;

use super::{Diagnostic, Listing, Options, read_listing};

fn read(text: &str) -> Result<Listing, Vec<Diagnostic>> {
    read_listing(text, &Options::default())
}

/// The body of a listing's last line.
fn body(text: &str) -> Vec<u8> {
    let listing = read(text).unwrap_or_else(|errors| panic!("{text}: {errors:?}"));
    listing.program.lines().last().unwrap().body.to_vec()
}

/// The text that a diagnostic points at.
fn marked<'a>(text: &'a str, diagnostic: &Diagnostic) -> &'a str {
    &text[diagnostic.span.clone().unwrap()]
}
