//! The Corn engines must agree, on a case file or on what the generator makes of the bytes.

#![cfg_attr(not(test), no_main)]

use gridproof::{Check, Corn};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Check::<Corn>::new().beyond_contest().fuzz(bytes));
