//! A cycle-exact 48K ZX Spectrum.

mod basic;
