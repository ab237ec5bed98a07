//! The names in a Java source that decide how it is compiled and started.

#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaNames<'a> {
    pub(super) package: Option<&'a str>,
    pub(super) public: Option<&'a str>,
    /// The top-level class that holds `main`.
    pub(super) main: &'a str,
}

impl<'a> JavaNames<'a> {
    pub(super) fn of(mut text: &'a str) -> Self {
        let mut names = Self { package: None, public: None, main: "Main" };
        let is_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
        let (mut depth, mut class, mut is_public, mut previous) = (0, "Main", false, "");
        while let Some(first) = text.chars().next() {
            let past = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
            let length = match first {
                '/' if text.starts_with("//") => past("\n"),
                '/' if text.starts_with("/*") => past("*/"),
                '"' | '\'' => literal_length(text, first),
                _ if is_name(first) => text.find(|c| !is_name(c)).unwrap_or(text.len()),
                _ => first.len_utf8(),
            };
            let token;
            (token, text) = text.split_at(length);
            match (previous, token, depth) {
                _ if token.trim().is_empty() || token.starts_with('/') => continue,
                (_, "{", _) => (depth, is_public) = (depth + 1, false),
                (_, "}", _) => depth -= 1,
                (_, "public", 0) => is_public = true,
                ("package", _, 0) if is_name(first) => names.package = Some(token),
                ("class", _, 0) if is_name(first) => {
                    (class, names.public) = (token, names.public.or(is_public.then_some(token)))
                }
                ("void", "main", 1) => names.main = class,
                _ => {}
            }
            previous = token;
        }
        names
    }
}

/// The bytes of the string or character literal at the start of `text`.
fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let ends = |c| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    text[1..].find(ends).map_or(text.len(), |at| at + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_come_from_code_and_not_from_comments_or_strings() {
        let source = r#"
            package zoj.robots; // public class Comment {
            class Helper { String s = "\"} public class Text"; char c = '{'; /* } */ }
            public final class Robot { static class Inner { } public static void main(String[] a) { } }"#;
        assert_eq!(
            JavaNames::of(source),
            JavaNames { package: Some("zoj.robots"), public: Some("Robot"), main: "Robot" }
        );
        assert_eq!(
            JavaNames::of("class A {} class B { void main() {} } \""),
            JavaNames { package: None, public: None, main: "B" }
        );
    }
}
