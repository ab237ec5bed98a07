//! The memory of searches that have ended, for the next ones.

use std::sync::Mutex;

use crate::support::parallel::locked;

#[derive(Debug, Default)]
pub(super) struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Spares<T> {
    /// The lock is held only to take some memory and to put it back, so searches run side by side.
    pub(super) fn lend<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let memory = locked(&self.0).pop();
        let mut memory = memory.unwrap_or_default();
        let result = work(&mut memory);
        locked(&self.0).push(memory);
        result
    }
}
