//! The Path engines must agree, on a case file or on what the generator makes of the bytes.

#![cfg_attr(not(test), no_main)]

use gridproof::{Check, FuzzCases, Path};

libfuzzer_sys::fuzz_target!(|cases: FuzzCases<Path>| Check::new().cases(&cases).unwrap());
