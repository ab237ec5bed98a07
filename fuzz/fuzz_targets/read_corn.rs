//! Raw bytes into the Corn readers.

#![cfg_attr(not(test), no_main)]

use gridproof::{Corn, internal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| internal::fuzz_reader::<Corn>(bytes));
