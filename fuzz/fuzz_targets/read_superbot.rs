//! Raw bytes into the Superbot readers.

#![cfg_attr(not(test), no_main)]

use gridproof::{Superbot, internal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| internal::fuzz_reader::<Superbot>(bytes));
