//! The Corn engines must agree, on a case file or on what the generator makes of the bytes.

#![cfg_attr(not(test), no_main)]

use gridproof::{Check, Corn, FuzzCases};

libfuzzer_sys::fuzz_target!(|cases: FuzzCases<Corn>| Check::new().cases(&cases).unwrap());
