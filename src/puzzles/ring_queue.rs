//! The queue of the faulty solvers, which overflows as a contestant's fixed array does.

/// A queue in an array whose indices wrap, with no check for a full one.
pub(crate) struct RingQueue<T> {
    slots: Vec<T>,
    capacity: usize,
    pushed: usize,
    popped: usize,
}

impl<T: Copy> RingQueue<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { slots: Vec::new(), capacity, pushed: 0, popped: 0 }
    }

    pub(crate) fn push(&mut self, item: T) {
        match self.slots.get_mut(self.pushed % self.capacity) {
            Some(slot) => *slot = item,
            None => self.slots.push(item),
        }
        self.pushed += 1;
    }

    /// Removes the oldest item. A full queue looks empty, and returns `None`.
    pub(crate) fn pop(&mut self) -> Option<T> {
        let (head, tail) = (self.popped % self.capacity, self.pushed % self.capacity);
        (head != tail).then(|| {
            self.popped += 1;
            self.slots[head]
        })
    }

    pub(crate) fn pushed(&self) -> usize {
        self.pushed
    }
}
