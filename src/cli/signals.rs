//! Ctrl-C and its kin. They end the process at once, except while it has something to clean up.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// Whether a signal ends the process, as it would with no handler.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Whether a signal has come while it was not fatal.
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While one of these lives, a signal only sets a flag, which its holder must heed.
pub(super) struct Deferral {
    was_fatal: bool,
}

impl Deferral {
    pub(super) fn new() -> io::Result<Self> {
        static HANDLERS: Once = Once::new();
        let mut result = Ok(());
        HANDLERS.call_once(|| result = signals().try_for_each(handle));
        result.map(|()| Self { was_fatal: IS_FATAL.swap(false, Ordering::SeqCst) })
    }

    pub(super) fn flag(&self) -> &AtomicBool {
        &HAS_COME
    }

    pub(super) fn is_interrupted(&self) -> bool {
        HAS_COME.load(Ordering::Relaxed)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        IS_FATAL.store(self.was_fatal, Ordering::SeqCst);
    }
}

fn handle(signal: i32) -> io::Result<()> {
    flag::register(signal, Arc::clone(&HAS_COME))?;
    flag::register_conditional_default(signal, Arc::clone(&IS_FATAL)).map(drop)
}

/// The signals that would end this process.
fn signals() -> impl Iterator<Item = i32> {
    #[cfg(unix)]
    let hang_up = (!is_under_nohup()).then_some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;
    TERM_SIGNALS.iter().copied().chain(hang_up)
}

/// Whether SIGHUP, signal 1, is being ignored. Only Linux tells.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    #[cfg(target_os = "linux")]
    return procfs::process::Process::myself()
        .and_then(|own| own.status())
        .is_ok_and(|own| own.sigign & 1 == 1);
    #[cfg(not(target_os = "linux"))]
    return false;
}
