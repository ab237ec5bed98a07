//! The counts at the end of a run.

use std::collections::BTreeMap;
use std::path::Path;

/// Prints a row for each file. A mutant is its file, and whether it counts in each column.
pub fn print<'a, const N: usize>(
    columns: [&str; N],
    mutants: impl Iterator<Item = (&'a Path, [bool; N])>,
) {
    let (mut files, mut total) = (BTreeMap::new(), [0; N]);
    for (file, marks) in mutants {
        for row in [files.entry(file.display().to_string()).or_insert([0; N]), &mut total] {
            row.iter_mut().zip(marks).for_each(|(count, mark)| *count += usize::from(mark));
        }
    }
    let width = files.keys().map(String::len).max().unwrap_or(0);
    println!("\n{:width$}  {}", "file", columns.join("  "));
    for (name, counts) in files.into_iter().chain([("total".to_owned(), total)]) {
        let cell = |(count, column): (_, &str)| format!("  {count:>0$}", column.len());
        println!("{name:width$}{}", counts.into_iter().zip(columns).map(cell).collect::<String>());
    }
}
