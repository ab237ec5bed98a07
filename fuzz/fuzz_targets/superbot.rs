//! The Superbot engines must agree, on a case file, on a recipe or on what the generator makes of the bytes.

#![cfg_attr(not(test), no_main)]

use std::sync::LazyLock;

use gridproof::Superbot;
use gridproof::internal::FuzzTarget;

static TARGET: LazyLock<FuzzTarget<Superbot>> = LazyLock::new(FuzzTarget::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET.check(bytes).unwrap());
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    FuzzTarget::<Superbot>::mutate(data, size, max_size, seed)
});
