//! The symbols that a puzzle's cells can hold.
//!
//! A grid stores one byte for each cell, the symbol's *code*. A symbol of one ASCII character is its
//! own code, and any other, such as `-1`, is given one that is free.

/// What a symbol is for, and how often it stands in a case. Earlier kinds are the simpler ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Open,
    Wall,
    /// It stands any number of times.
    Other,
    /// It stands at least once.
    Some,
    /// It stands twice or not at all.
    Pairs,
    Twice,
    /// It is a marker.
    Once,
}

impl Kind {
    /// The fewest times that such a symbol stands in a case.
    pub(crate) fn fewest(self) -> usize {
        match self {
            Self::Open | Self::Wall | Self::Other | Self::Pairs => 0,
            Self::Some | Self::Once => 1,
            Self::Twice => 2,
        }
    }

    /// Whether any one cell may gain or lose such a symbol.
    pub(crate) fn is_uncounted(self) -> bool {
        self <= Self::Other
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub(crate) code: u8,
    pub(crate) text: String,
    /// What the symbol stands for in an expression.
    pub(crate) value: i64,
    pub(crate) kind: Kind,
}

/// A puzzle's symbols, the simplest first.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    list: Vec<Symbol>,
    /// For each code, its index in `list`, or an index past the end.
    indices: [u8; 256],
}

impl Symbols {
    /// The most symbols in one puzzle.
    pub(crate) const MOST: usize = 250;

    /// A code that no symbol has.
    pub(crate) const NO_CODE: u8 = 0;

    /// The text of a wide grid's open symbol, which stands for any of its numbers.
    pub(crate) const NUMBER: &str = "number";

    /// The symbols with these texts, which must all differ and be at most [`Self::MOST`].
    pub(crate) fn new(mut symbols: Vec<(String, Kind)>) -> Self {
        symbols.sort_by_key(|&(_, kind)| kind);
        let is_taken = |code: u8| symbols.iter().any(|(text, _)| text.as_bytes() == [code]);
        let mut free = (1..=u8::MAX).rev().filter(|&code| !is_taken(code));
        let symbol = |(text, kind): &(String, Kind)| {
            let code = match text.as_bytes() {
                &[code] => code,
                _ => free.next().expect("there are more codes than symbols"),
            };
            Symbol { code, text: text.clone(), value: Self::value_of(text), kind: *kind }
        };
        let list: Vec<_> = symbols.iter().map(symbol).collect();
        let mut indices = [u8::MAX; 256];
        for (symbol, index) in list.iter().zip(0..) {
            indices[usize::from(symbol.code)] = index;
        }
        Self { list, indices }
    }

    /// The number that `text` spells, or else the code point of its first character.
    pub(crate) fn value_of(text: &str) -> i64 {
        let first = || text.chars().next().map_or(0, |first| first as i64);
        // No number of a wide grid may be mistaken for the symbol that stands for them all.
        if text == Self::NUMBER { i64::MIN } else { text.parse().unwrap_or_else(|_| first()) }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.list.iter()
    }

    /// The codes of all symbols of one kind.
    pub(crate) fn of(&self, kind: Kind) -> impl Iterator<Item = u8> + Clone {
        self.iter().filter(move |symbol| symbol.kind == kind).map(|symbol| symbol.code)
    }

    #[inline]
    pub(crate) fn get(&self, code: u8) -> Option<&Symbol> {
        self.list.get(self.rank(code))
    }

    /// How many symbols are simpler than this one.
    #[inline]
    pub(crate) fn rank(&self, code: u8) -> usize {
        self.indices[usize::from(code)].into()
    }

    #[inline]
    pub(crate) fn is(&self, code: u8, kind: Kind) -> bool {
        self.get(code).is_some_and(|symbol| symbol.kind == kind)
    }

    /// The symbol that is written as `text`.
    #[inline]
    pub(crate) fn written(&self, text: &[u8]) -> Option<&Symbol> {
        let is_so_written = |symbol: &&Symbol| symbol.text.as_bytes() == text;
        match text {
            &[code] => self.get(code).filter(is_so_written),
            _ => self.iter().find(is_so_written),
        }
    }

    pub(crate) fn with_value(&self, value: i64) -> Option<&Symbol> {
        self.iter().find(|symbol| symbol.value == value)
    }

    /// The same letter in the other case, as a door's is to its key's.
    pub(crate) fn partner(&self, code: u8) -> Option<&Symbol> {
        let letter = self.written(&[code]).filter(|_| code.is_ascii_alphabetic())?;
        self.written(&[letter.code ^ b'a' ^ b'A'])
    }

    /// Whether every symbol is its own code, so that a row of codes is a row of text.
    pub(crate) fn are_ascii(&self) -> bool {
        self.iter().all(|symbol| symbol.text.len() == 1)
    }

    /// Whether some symbol is longer than a character, so that only spaces tell cells apart.
    pub(crate) fn are_words(&self) -> bool {
        self.iter().any(|symbol| symbol.text.chars().nth(1).is_some())
    }
}

impl std::ops::Index<u8> for Symbols {
    type Output = Symbol;

    #[inline]
    fn index(&self, code: u8) -> &Symbol {
        &self.list[self.rank(code)]
    }
}
