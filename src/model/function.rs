//! A puzzle whose cases are the arguments of a function, in JSON.

/// The function that a program supplies. Each line of a case is one of its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// What messages call its parameters.
    pub(crate) parameters: Vec<String>,
    pub(crate) spelling: Spelling,
    /// Whether the sample's result is a list. A function that returns nothing then gives its first argument.
    pub(crate) gives_a_list: bool,
}

/// How JSON spells a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `[[0,1]]`
    Numbers,
    /// `[["0","1"]]`
    Characters,
    /// `["01"]`
    Rows,
}

impl Spelling {
    pub(crate) fn example(self) -> &'static str {
        match self {
            Self::Numbers => "[[0,1]]",
            Self::Characters => r#"[["0","1"]]"#,
            Self::Rows => r#"["01"]"#,
        }
    }
}
