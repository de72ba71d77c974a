//! The names of the numeric variables that a program assigns.

use std::collections::HashSet;

use crate::basic::units::Unit;

/// Longer names are valid, but are not weighed against keywords. This bounds the look-ahead.
pub const MAX_WEIGHED_LEN: usize = 64;

/// Names with their spaces. The ROM ignores those, but `LET cost=1` says nothing about `COS t`.
#[derive(Default)]
pub struct Names {
    as_spelt: HashSet<Vec<u8>>,
    in_lower_case: HashSet<Vec<u8>>,
}

impl Names {
    pub(super) fn insert(&mut self, name: &[Unit]) {
        if let Some(name) = codes(name) {
            self.in_lower_case.insert(name.to_ascii_lowercase());
            self.as_spelt.insert(name);
        }
    }

    /// Whether the name is assigned, in any case.
    pub(super) fn contains(&self, name: &[Unit]) -> bool {
        codes(name).is_some_and(|name| self.in_lower_case.contains(&name.to_ascii_lowercase()))
    }

    /// Whether the name is assigned in just this case.
    pub(super) fn contains_as_spelt(&self, name: &[Unit]) -> bool {
        codes(name).is_some_and(|name| self.as_spelt.contains(&name))
    }
}

fn codes(name: &[Unit]) -> Option<Vec<u8>> {
    (name.len() <= MAX_WEIGHED_LEN).then(|| name.iter().map(|unit| unit.code).collect())
}
