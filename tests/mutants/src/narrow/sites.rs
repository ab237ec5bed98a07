//! Finds the places where a file may keep an integer, and wraps them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, Signature, Type};

use crate::copy::{Wrapper, wrapped};

#[derive(Debug)]
pub struct Site {
    pub file: PathBuf,
    pub line: usize,
    pub function: String,
    pub expression: String,
    /// The earlier sites of the function that have the same expression.
    pub ordinal: usize,
    bytes: Range<usize>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Value,
    /// A field that is named after its value.
    Shorthand,
    /// An assignment like `+=`. Its place is evaluated again, so it must have no side effects.
    Compound {
        place: String,
    },
    /// A loop's variable, which is shadowed at the start of the body.
    Loop {
        pattern: String,
        name: String,
    },
}

pub fn find(file: &Path, source: &str) -> syn::Result<Vec<Site>> {
    let mut finder = Finder { file, source, scope: Vec::new(), sites: Vec::new() };
    finder.visit_file(&syn::parse_file(source)?);
    Ok(finder.sites)
}

/// `source` with a call at each of these numbered sites. Every line keeps its number.
pub fn wrap<'a>(source: &str, sites: impl Iterator<Item = (usize, &'a Site)>) -> String {
    let wrapper = |(id, Site { bytes, form, expression, .. }): (usize, &Site)| {
        let at = format!("crate::mutants::at::<{id}, _>");
        let (opening, closing) = match form {
            Form::Value => (format!("{at}("), ")".to_owned()),
            Form::Shorthand => (format!("{expression}: {at}("), ")".to_owned()),
            Form::Compound { place } => ("{ ".to_owned(), format!("; {place} = {at}({place}) }}")),
            Form::Loop { pattern, name } => {
                (format!(" let {pattern} = {at}({name});"), String::new())
            }
        };
        Wrapper { bytes: bytes.clone(), opening, closing }
    };
    wrapped(source, &Vec::from_iter(sites.map(wrapper))).0
}

struct Finder<'a> {
    file: &'a Path,
    source: &'a str,
    /// The names of the enclosing type and functions.
    scope: Vec<String>,
    sites: Vec<Site>,
}

impl Finder<'_> {
    fn text(&self, node: &impl Spanned) -> String {
        self.source[node.span().byte_range()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn add(&mut self, line: usize, bytes: Range<usize>, expression: String, form: Form) {
        // A cast that is also assigned is found twice.
        if self.sites.iter().any(|site| site.bytes == bytes && site.expression == expression) {
            return;
        }
        let (file, function) = (self.file.to_owned(), self.scope.join("::"));
        let is_alike = |site: &&Site| site.function == function && site.expression == expression;
        let ordinal = self.sites.iter().filter(is_alike).count();
        self.sites.push(Site { file, line, function, expression, ordinal, bytes, form });
    }

    fn add_expression(&mut self, expr: &Expr, form: Form) {
        self.add(expr.span().start().line, expr.span().byte_range(), self.text(expr), form);
    }

    fn keep(&mut self, expr: &Expr) {
        match expr {
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. }) => {
                elems.iter().for_each(|part| self.keep(part));
            }
            Expr::Paren(inner) => self.keep(&inner.expr),
            Expr::Lit(_) | Expr::Closure(_) | Expr::Reference(_) => {}
            Expr::Unary(unary) if matches!(*unary.expr, Expr::Lit(_)) => {}
            _ => self.add_expression(expr, Form::Value),
        }
    }

    fn within(&mut self, name: &syn::Ident, visit: impl FnOnce(&mut Self)) {
        self.scope.push(name.to_string());
        visit(self);
        self.scope.pop();
    }

    fn function(&mut self, attrs: &[Attribute], signature: &Signature, body: &syn::Block) {
        if !is_test(attrs) && signature.constness.is_none() {
            self.within(&signature.ident, |finder| finder.visit_block(body));
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(item) => self.function(&item.attrs, &item.sig, &item.block),
            Item::Mod(item) if !is_test(&item.attrs) => self.visit_item_mod(item),
            Item::Impl(item) if !is_test(&item.attrs) => match &*item.self_ty {
                Type::Path(syn::TypePath { path, .. }) => {
                    let name = &path.segments[path.segments.len() - 1].ident;
                    self.within(name, |finder| finder.visit_item_impl(item));
                }
                _ => self.visit_item_impl(item),
            },
            _ => {}
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if let ImplItem::Fn(item) = item {
            self.function(&item.attrs, &item.sig, &item.block);
        }
    }

    // These hold only constant expressions, in which no site could be called.
    fn visit_type(&mut self, _: &Type) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_expr_const(&mut self, _: &syn::ExprConst) {}

    fn visit_expr_repeat(&mut self, repeat: &syn::ExprRepeat) {
        self.visit_expr(&repeat.expr);
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.keep(&init.expr);
        visit::visit_local_init(self, init);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        match field.colon_token {
            Some(_) => self.keep(&field.expr),
            None => self.add_expression(&field.expr, Form::Shorthand),
        }
        self.visit_expr(&field.expr);
    }

    fn visit_expr_for_loop(&mut self, r#for: &syn::ExprForLoop) {
        let mut bindings = Bindings::default();
        bindings.visit_pat(&r#for.pat);
        let body = r#for.body.brace_token.span.open().byte_range().end;
        for binding in bindings.0 {
            let name = binding.ident.to_string();
            let pattern =
                if binding.mutability.is_some() { format!("mut {name}") } else { name.clone() };
            let line = binding.span().start().line;
            self.add(line, body..body, format!("for {name}"), Form::Loop { pattern, name });
        }
        visit::visit_expr_for_loop(self, r#for);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        const COMPARISONS: [&str; 4] = ["==", "!=", "<=", ">="];
        const KEEPERS: [&str; 4] = ["push", "push_back", "push_front", "then_some"];
        match expr {
            Expr::Assign(assign) => self.keep(&assign.right),
            Expr::Binary(binary) => {
                let operator = self.text(&binary.op);
                if operator.ends_with('=') && !COMPARISONS.contains(&&*operator) {
                    self.add_expression(expr, Form::Compound { place: self.text(&binary.left) });
                }
            }
            Expr::MethodCall(call) if KEEPERS.iter().any(|name| call.method == name) => {
                call.args.iter().for_each(|argument| self.keep(argument));
            }
            Expr::Call(call) if self.text(&call.func) == "Some" => {
                call.args.iter().for_each(|argument| self.keep(argument));
            }
            Expr::Cast(cast) if ["u16", "u32"].contains(&&*self.text(&cast.ty)) => self.keep(expr),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

/// The variables of a pattern.
#[derive(Default)]
struct Bindings<'ast>(Vec<&'ast syn::PatIdent>);

impl<'ast> Visit<'ast> for Bindings<'ast> {
    fn visit_pat_ident(&mut self, binding: &'ast syn::PatIdent) {
        self.0.push(binding);
        visit::visit_pat_ident(self, binding);
    }
}

fn is_test(attrs: &[Attribute]) -> bool {
    let mut conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    conditions.any(|attr| attr.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sites(source: &str) -> Vec<Site> {
        find(Path::new("kernel.rs"), source).unwrap()
    }

    #[test]
    fn every_kept_value_is_wrapped_once() {
        for (body, expected) in [
            ("let a = b as u32;", "let a = at<0>(b as u32);"),
            ("a = b as u16 + c as u32;", "a = at<0>(at<1>(b as u16) + at<2>(c as u32));"),
            ("(a, b, c) = (d, 0, -1);", "(a, b, c) = (at<0>(d), 0, -1);"),
            ("a <<= b as u32; a <= b", "{ a <<= at<1>(b as u32); a = at<0>(a) }; a <= b"),
            ("A { b, c: d, e: 1 }", "A { b: at<0>(b), c: at<1>(d), e: 1 }"),
            ("a.push((b, c)); Some(d)", "a.push((at<0>(b), at<1>(c))); Some(at<2>(d))"),
            ("for (a, &b) in c {}", "for (a, &b) in c { let a = at<0>(a); let b = at<1>(b);}"),
            ("/* 8×8 */ a = b;", "/* 8×8 */ a = at<0>(b);"),
        ] {
            let source = format!("fn f() {{ {body} }}");
            let wrapped = wrap(&source, sites(&source).iter().enumerate());
            let short = wrapped.replace("crate::mutants::at::", "at").replace(", _>", ">");
            assert_eq!(short, format!("fn f() {{ {expected} }}"));
        }
    }

    #[test]
    fn tests_and_constants_have_no_sites() {
        let source = "
            const A: u32 = B as u32;
            const fn f() { a = b; }
            fn g() { h::<{ A as u16 }>([0; A as u16 as usize], const { A as u16 }) }
            #[cfg(test)] mod tests { fn f() { a = b; } }";
        assert!(sites(source).is_empty());
    }

    #[test]
    fn a_site_is_known_by_its_function_expression_and_ordinal() {
        let sites = sites("impl<T> A<T> { fn f() { a += 1; a\n    += 1; } }");
        let names: Vec<_> =
            sites.iter().map(|site| (&*site.function, &*site.expression, site.ordinal)).collect();
        assert_eq!(names, [("A::f", "a += 1", 0), ("A::f", "a += 1", 1)]);
    }
}
