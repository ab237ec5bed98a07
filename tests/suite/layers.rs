//! The modules depend on one another as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

/// The names in the second column of the table of modules, in order.
fn modules(page: &str) -> Vec<&str> {
    let rows = page.lines().skip_while(|line| !line.starts_with("| Layer")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(2));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

/// The source of a file or of all below a folder, without the tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    if path.ends_with("tests.rs") || path.extension().is_none_or(|extension| extension != "rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split("mod tests {").next().unwrap().to_owned()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let modules = modules(&page);
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let (name, code) = (path.file_stem().unwrap().to_str().unwrap(), code(&path));
        if code.is_empty() || ["lib", "main", "testing", "puzzle"].contains(&name) {
            continue;
        }
        let place = modules.iter().position(|&module| module == name);
        let place = place.unwrap_or_else(|| panic!("{name} is not in the table"));
        for later in &modules[place + 1..] {
            let is_used =
                ["::", ";"].iter().any(|end| code.contains(&format!("crate::{later}{end}")));
            assert!(!is_used, "{name} uses {later}");
        }
    }
}
