//! The puzzle files that the program carries. Adding one to the folder `shipped` is all it takes.

use include_dir::{Dir, include_dir};

use super::loader::{Origin, load};
use crate::model::{InputError, Puzzle};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/puzzles/shipped");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shipped {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

impl Shipped {
    /// All of them, by name.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        FILES.files().filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".toml")?;
            Some(Self { name, text: file.contents_utf8()? })
        })
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|shipped| shipped.name == name)
    }

    pub(crate) fn load(self) -> Result<Puzzle, InputError> {
        let (name, regressions) = (self.name, super::corpus_of(self.name));
        load(
            self.text.as_bytes(),
            Origin {
                argument: Some(name.to_owned()),
                regressions,
                checks_samples: false,
                ..Origin::named(name)
            },
        )
    }
}
