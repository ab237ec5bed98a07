//! Turning an engine's panic into a value.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`. A panic in it prints nothing, and comes back as its place and message.
///
/// Shrinking repeats a panic hundreds of times, and libFuzzer's hook would abort at the first.
/// So our hook wraps the previous one, and passes on only the panics that we are not catching.
pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // Where a panic ends the process, nothing could be made of its message, so it is left to be printed.
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() {
            true => MESSAGE.set(Some(info.to_string().replace('\n', " "))),
            false => previous(info),
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|_| MESSAGE.take().unwrap_or_else(|| "panicked".to_owned()))
}
