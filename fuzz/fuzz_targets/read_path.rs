//! Raw bytes into the Path readers.

#![cfg_attr(not(test), no_main)]

use gridproof::{Path, internal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| internal::fuzz_reader::<Path>(bytes));
