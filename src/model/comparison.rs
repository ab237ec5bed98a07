//! When two outputs say the same.

/// Without a `tolerance`, a function's decimals may differ by this much, as they may on LeetCode.
const JSON_TOLERANCE: f64 = 1e-5;

/// How a puzzle's outputs are cut into tokens, and how those are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Comparison {
    /// Commas part tokens as white space does, each bracket is a token, and so is a whole string.
    pub(crate) is_json: bool,
    /// Numbers may differ by this much, absolutely or relatively.
    pub(crate) tolerance: Option<f64>,
}

impl Comparison {
    pub(crate) fn tokens(self, mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let is_a_gap = move |byte: &u8| byte.is_ascii_whitespace() || self.is_json && *byte == b',';
        let is_a_bracket = move |byte: &u8| self.is_json && b"[]".contains(byte);
        std::iter::from_fn(move || {
            text = &text[text.iter().position(|it| !is_a_gap(it))?..];
            let length = match text[0] {
                b'"' if self.is_json => string_length(text),
                first if is_a_bracket(&first) => Some(1),
                _ => text.iter().position(|it| is_a_gap(it) || is_a_bracket(it)),
            };
            text.split_off(..length.unwrap_or(text.len()))
        })
    }

    /// Whether the token `given` may stand for the `right` one.
    pub(crate) fn matches(self, right: &[u8], given: &[u8]) -> bool {
        let of_decimals = || (self.is_json && right.contains(&b'.')).then_some(JSON_TOLERANCE);
        let is_near = || {
            let loose = Self { tolerance: Some(self.tolerance.or_else(of_decimals)?), ..self };
            Some(loose.is_near(decimal(right)?, decimal(given)?))
        };
        right == given || is_near() == Some(true)
    }

    /// Whether a tolerance allows the number `given` in place of the `right` one.
    pub(crate) fn is_near(self, right: f64, given: f64) -> bool {
        self.tolerance.is_some_and(|it| (right - given).abs() <= it * right.abs().max(1.0))
    }

    /// How many tokens the text `right` has, if `given` begins with them.
    pub(crate) fn prefix(self, right: &str, given: &[&[u8]]) -> Option<usize> {
        self.tokens(right.as_bytes())
            .try_fold(0, |count, token| self.matches(token, given.get(count)?).then_some(count + 1))
    }

    /// Whether the output `given` may stand for the `right` one.
    pub(crate) fn are_alike(self, right: impl AsRef<[u8]>, given: impl AsRef<[u8]>) -> bool {
        let mut given = self.tokens(given.as_ref());
        let is_next = |token| given.next().is_some_and(|it| self.matches(token, it));
        self.tokens(right.as_ref()).all(is_next) && given.next().is_none()
    }
}

/// The bytes of the JSON string with which `text` begins, if it ends.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut is_escaped = true;
    let ends_it = |&byte: &u8| {
        let is_plain = !is_escaped;
        is_escaped = is_plain && byte == b'\\';
        is_plain && byte == b'"'
    };
    Some(text.iter().position(ends_it)? + 1)
}

fn decimal(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|it: &f64| it.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_may_have_any_white_space_but_keeps_its_brackets_and_strings() {
        let json = Comparison { is_json: true, tolerance: None };
        assert!(json.are_alike(r#"[[0,1],["a \" b"]]"#, "[ [0, 1],\n [\"a \\\" b\"] ]"));
        assert!(json.are_alike("[0.333333333]", "[0.33333]"));
        for (right, given) in [("[[0],[1]]", "[[0,1]]"), (r#""a b""#, r#""a,b""#), ("5", "5.0")] {
            assert!(!json.are_alike(right, given), "{given}");
        }
        assert!(!Comparison::default().are_alike("1,2", "1 2"));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_is_only_for_numbers() {
        let loose = Comparison { is_json: false, tolerance: Some(1e-3) };
        assert!(loose.are_alike("0 2000 no", "-0.0009 2.0019e3 no"));
        for given in ["0.0011 2000 no", "0 2002.1 no", "nan 2000 no", "0 inf no", "0 2000 No", "0"]
        {
            assert!(!loose.are_alike("0 2000 no", given), "{given}");
        }
    }
}
