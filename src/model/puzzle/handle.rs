//! A puzzle as a value, which every case, generator and check carries.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock};

use super::{AnyPuzzle, Definition, Engine, Fault, Puzzle};
use crate::model::Shape;
use crate::support::parallel::locked;

/// A shared reference to a puzzle's [`Shape`] and, through `Deref`, its [`Definition`].
pub(crate) struct PuzzleRef<P>(Arc<Shared<dyn Unbounded<P>>>);

/// What a [`PuzzleRef`] points to. It is aligned away from the reference count's cache line,
/// because threads change that count with every case.
#[repr(align(128))]
struct Shared<D: ?Sized> {
    shape: Shape,
    rest: D,
}

/// The parts of a puzzle whose types need the bound `P: AnyPuzzle`.
struct Rest<P: AnyPuzzle> {
    definition: Definition<P>,
    /// Building the engines takes longer than a small search, so the first one is kept.
    fastest: OnceLock<Option<Engine<P>>>,
    faults: OnceLock<Vec<Fault<P>>>,
}

/// Hides the bound `P: AnyPuzzle` from the types that hold a [`PuzzleRef`]. `Case<P>` was released
/// without one, and users' types that hold a case may lack it too.
trait Unbounded<P>: Send + Sync + RefUnwindSafe {
    fn get(&self) -> &Rest<P>
    where
        P: AnyPuzzle;
}

// A definition never changes, so a panic cannot leave it half changed.
impl<P: AnyPuzzle> Unbounded<P> for AssertUnwindSafe<Rest<P>> {
    fn get(&self) -> &Rest<P> {
        &self.0
    }
}

impl<P: Puzzle> PuzzleRef<P> {
    /// The one puzzle that the type `P` stands for.
    pub(crate) fn of_type() -> Self {
        // A static cannot be generic, so one holds the puzzles of all types.
        static KNOWN: Mutex<BTreeMap<TypeId, Box<dyn Any + Send>>> = Mutex::new(BTreeMap::new());
        let define = || {
            let basic = Definition::new(P::generate, P::engines);
            let definition = Definition { is_legal: Box::new(P::is_legal), laws: P::LAWS, ..basic };
            Box::new(Self::new(P::FORMAT.into(), P::define(definition))) as Box<_>
        };
        let mut known = locked(&KNOWN);
        let puzzle = known.entry(TypeId::of::<P>()).or_insert_with(define);
        puzzle.downcast_ref::<Self>().expect("it is kept under its own type").clone()
    }
}

impl<P: AnyPuzzle> PuzzleRef<P> {
    pub(crate) fn new(shape: Shape, definition: Definition<P>) -> Self {
        let rest = AssertUnwindSafe(Rest {
            definition,
            fastest: OnceLock::new(),
            faults: OnceLock::new(),
        });
        Self(Arc::new(Shared { shape, rest }))
    }

    /// Builds a fresh set of the puzzle's engines, the fastest first.
    pub(crate) fn engines(&self) -> Vec<Engine<P>> {
        (self.engines)()
    }

    /// The first engine, if there are any.
    pub(crate) fn fastest(&self) -> Option<&Engine<P>> {
        self.0.rest.get().fastest.get_or_init(|| self.engines().into_iter().next()).as_ref()
    }

    /// The plausible wrong solvers. Those of a puzzle file take up to a second to derive, once.
    pub(crate) fn faults(&self) -> &[Fault<P>] {
        self.0.rest.get().faults.get_or_init(|| self.faults.faults(self))
    }

    /// Whether the faults were derived from a puzzle file. Those are many, and come with witnesses.
    pub(crate) fn has_derived_faults(&self) -> bool {
        self.faults().iter().any(|fault| fault.witness.is_some())
    }

    /// Fails with the message for a `job` that cannot do without engines, if there are none.
    pub(crate) fn needs_rules(&self, job: &str) -> Result<(), String> {
        self.fastest().map(drop).ok_or_else(|| {
            format!("{job} needs rules, and {} has none: its file has no `[output]`", self.name())
        })
    }
}

impl<P> PuzzleRef<P> {
    pub(crate) fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The puzzle's name in messages.
    pub(crate) fn name(&self) -> &str {
        &self.0.shape.name
    }
}

impl<P: AnyPuzzle> Deref for PuzzleRef<P> {
    type Target = Definition<P>;

    fn deref(&self) -> &Definition<P> {
        &self.0.rest.get().definition
    }
}

impl<P> Clone for PuzzleRef<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P> fmt::Debug for PuzzleRef<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
