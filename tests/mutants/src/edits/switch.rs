//! Turns a mutant's edit into a branch, so that it can be switched on as the program runs.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Pat, ReturnType, Signature};

use super::mutant::{Genre, Verdict};
use crate::copy::Wrapper;

/// One edit of a source.
pub struct Edit<'a> {
    pub genre: Genre,
    pub bytes: Range<usize>,
    pub replacement: &'a str,
}

/// The branch that makes `edit` if the expression `is_on` holds, or why there can be none. `file` is
/// `source`, parsed.
pub fn switch(
    source: &str,
    file: &syn::File,
    edit: &Edit,
    is_on: &str,
) -> Result<Wrapper, Verdict> {
    let mut finder =
        Finder { source, edit, is_on, is_in_function: false, found: Err(Verdict::Untried) };
    finder.visit_file(file);
    finder.found
}

struct Finder<'a> {
    source: &'a str,
    edit: &'a Edit<'a>,
    is_on: &'a str,
    is_in_function: bool,
    found: Result<Wrapper, Verdict>,
}

impl Finder<'_> {
    fn text(&self, node: &impl Spanned) -> &str {
        &self.source[node.span().byte_range()]
    }

    fn holds(&self, node: &impl Spanned) -> bool {
        node.span().byte_range().contains(&self.edit.bytes.start)
    }

    fn is_edited(&self, genre: Genre, node: &impl Spanned) -> bool {
        self.edit.genre == genre && node.span().byte_range().start == self.edit.bytes.start
    }

    /// The original comes first, so that types are inferred from it and errors fall on the mutant.
    fn choose(&mut self, original: &Expr, mutated: &str) {
        self.found = match original {
            _ if !self.is_in_function => Err(Verdict::Untried),
            _ if binds(original) => Err(Verdict::Unviable),
            _ => Ok(Wrapper {
                bytes: original.span().byte_range(),
                opening: format!("(if !{} {{ ", self.is_on),
                closing: format!(" }} else {{ {mutated} }})"),
            }),
        };
    }

    fn function(&mut self, signature: &Signature, body: &Block) {
        if !self.holds(body) || signature.constness.is_some() {
            return;
        }
        let is_edited = body.stmts.first().is_some_and(|it| self.is_edited(Genre::FnValue, it));
        let is_opaque =
            matches!(&signature.output, ReturnType::Type(_, it) if self.text(it).contains("impl "));
        if is_edited && !is_opaque {
            let after_the_brace = body.brace_token.span.open().byte_range().end;
            self.found = Ok(Wrapper {
                bytes: after_the_brace..after_the_brace,
                opening: format!(" if {} {{ return {}; }}", self.is_on, self.edit.replacement),
                closing: String::new(),
            });
        }
        self.is_in_function = true;
        self.visit_block(body);
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(&item.sig, &item.block);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.sig, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        item.default.iter().for_each(|body| self.function(&item.sig, body));
    }

    // These hold only constant expressions, in which no switch could be asked.
    fn visit_item_const(&mut self, _: &syn::ItemConst) {}
    fn visit_item_static(&mut self, _: &syn::ItemStatic) {}
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_expr_const(&mut self, _: &syn::ExprConst) {}

    fn visit_expr_repeat(&mut self, repeat: &syn::ExprRepeat) {
        self.visit_expr(&repeat.expr);
    }

    fn visit_expr_match(&mut self, r#match: &syn::ExprMatch) {
        for arm in &r#match.arms {
            match &arm.guard {
                Some((_, guard)) if self.is_edited(Genre::MatchArmGuard, guard) => {
                    self.choose(guard, self.edit.replacement);
                }
                None if self.is_edited(Genre::MatchArm, arm) => {
                    let (bytes, closing) =
                        (arm.pat.span().byte_range(), format!(" if !{}", self.is_on));
                    // The compiler would blame the whole match for a missing arm, and not the mutant.
                    let takes_the_rest =
                        |it: &syn::Arm| it.guard.is_none() && matches!(it.pat, Pat::Wild(_));
                    let wrapper = Wrapper { bytes, opening: String::new(), closing };
                    self.found = r#match
                        .arms
                        .iter()
                        .any(takes_the_rest)
                        .then_some(wrapper)
                        .ok_or(Verdict::Untried);
                }
                _ => {}
            }
        }
        visit::visit_expr_match(self, r#match);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if !self.holds(expr) {
            return;
        }
        let mutated = match expr {
            Expr::Binary(it) if self.is_edited(Genre::BinaryOperator, &it.op) => {
                format!(
                    "({}) {} ({})",
                    self.text(&it.left),
                    self.edit.replacement,
                    self.text(&it.right)
                )
            }
            Expr::Unary(it) if self.is_edited(Genre::UnaryOperator, &it.op) => {
                self.text(&it.expr).to_owned()
            }
            Expr::Struct(it)
                if it.fields.iter().any(|it| self.is_edited(Genre::StructField, it)) =>
            {
                let whole = expr.span().byte_range();
                let after = &self.source[self.edit.bytes.end..whole.end];
                self.source[whole.start..self.edit.bytes.start].to_owned()
                    + after.trim_start_matches(',')
            }
            _ => return visit::visit_expr(self, expr),
        };
        self.choose(expr, &mutated);
    }
}

/// Whether `expr` is a chain of conditions with a `let` in it.
fn binds(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(binary) => binds(&binary.left) || binds(&binary.right),
        _ => matches!(expr, Expr::Let(_)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::copy::wrapped;

    /// `source` with the edit of the first `old`.
    fn switched(source: &str, genre: Genre, old: &str, new: &str) -> Result<String, Verdict> {
        let start = source.find(old).unwrap();
        let edit = Edit { genre, bytes: start..start + old.len(), replacement: new };
        let wrapper = switch(source, &syn::parse_file(source).unwrap(), &edit, "on")?;
        Ok(wrapped(source, &[wrapper]).0)
    }

    #[test]
    fn each_genre_of_edit_becomes_a_branch() {
        for (body, genre, old, new, expected) in [
            (
                "a + b * c",
                Genre::BinaryOperator,
                "*",
                "/",
                "a + (if !on { b * c } else { (b) / (c) })",
            ),
            ("!a.b()", Genre::UnaryOperator, "!", "", "(if !on { !a.b() } else { a.b() })"),
            ("a; b", Genre::FnValue, "a; b", "0", "if on { return 0; } a; b"),
            (
                "match a { 1 | 2 => b, _ => c }",
                Genre::MatchArm,
                "1",
                "",
                "match a { 1 | 2 if !on => b, _ => c }",
            ),
            (
                "match a { _ if b => c }",
                Genre::MatchArmGuard,
                "b",
                "true",
                "match a { _ if (if !on { b } else { true }) => c }",
            ),
            (
                "A { b, ..c }",
                Genre::StructField,
                "b",
                "",
                "(if !on { A { b, ..c } } else { A {  ..c } })",
            ),
        ] {
            let [source, expected] = [body, expected].map(|body| format!("fn f() {{ {body} }}"));
            assert_eq!(switched(&source, genre, old, new), Ok(expected));
        }
    }

    #[test]
    fn constants_and_opaque_types_have_no_switch() {
        for source in ["const A: u8 = 1 + 2;", "const fn f() { 1 + 2 }", "fn f() { [0; 1 + 2] }"] {
            assert_eq!(switched(source, Genre::BinaryOperator, "+", "-"), Err(Verdict::Untried));
        }
        assert_eq!(
            switched("fn f() -> impl A { b }", Genre::FnValue, "b", "c"),
            Err(Verdict::Untried)
        );
        let chain = "fn f() { if let A = b && c {} }";
        assert_eq!(switched(chain, Genre::BinaryOperator, "&&", "||"), Err(Verdict::Unviable));
    }
}
