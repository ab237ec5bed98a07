//! The verdicts: a log for the next run, and a table for the reader.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Write};

use crate::WORK;
use crate::mutant::{Mutant, Verdict};

pub struct Outcome<'a> {
    pub mutant: Mutant<'a>,
    pub verdict: Verdict,
    pub reason: Option<&'a str>,
}

impl Outcome<'_> {
    pub fn is_unexplained(&self) -> bool {
        self.verdict.needs_a_reason() && self.reason.is_none()
    }
}

/// Lines are only added and a mutant's last one counts, so a partial run loses nothing.
pub struct Log {
    file: File,
    earlier: HashMap<String, String>,
}

impl Log {
    pub fn open() -> io::Result<Self> {
        let path = format!("{WORK}/results.tsv");
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let lines = text.lines().filter_map(|line| line.split_once('\t'));
        let earlier = lines.map(|(verdict, key)| (key.to_owned(), verdict.to_owned())).collect();
        Ok(Self { file, earlier })
    }

    /// How `mutant` was caught when it was last tried, if it was.
    pub fn catch(&self, mutant: &Mutant) -> Option<Verdict> {
        let name = self.earlier.get(&mutant.key())?;
        [Verdict::Caught, Verdict::Timeout].into_iter().find(|verdict| verdict.name() == name)
    }

    pub fn add(&self, mutant: &Mutant, verdict: Verdict) -> io::Result<()> {
        (&self.file).write_all(format!("{}\t{}\n", verdict.name(), mutant.key()).as_bytes())
    }
}

/// A row for each file. The columns after `mutants` add up to it.
pub fn print_table(outcomes: &[Outcome]) {
    const COLUMNS: [&str; 7] =
        ["sites", "mutants", "caught", "timeout", "small", "explained", "unexplained"];
    let (mut files, mut total, mut sites) = (BTreeMap::new(), [0; 7], HashSet::new());
    for outcome @ Outcome { mutant, verdict, reason } in outcomes {
        let marks = [
            sites.insert(mutant.id),
            true,
            *verdict == Verdict::Caught,
            *verdict == Verdict::Timeout,
            *verdict == Verdict::Small,
            reason.is_some(),
            outcome.is_unexplained(),
        ];
        for row in [files.entry(mutant.site.file.display().to_string()).or_default(), &mut total] {
            row.iter_mut().zip(marks).for_each(|(count, mark)| *count += usize::from(mark));
        }
    }
    let width = files.keys().map(String::len).max().unwrap_or(0);
    println!("\n{:width$}  {}", "file", COLUMNS.join("  "));
    for (name, counts) in files.into_iter().chain([("total".to_owned(), total)]) {
        let cell = |(count, column): (_, &str)| format!("  {count:>0$}", column.len());
        println!("{name:width$}{}", counts.into_iter().zip(COLUMNS).map(cell).collect::<String>());
    }
}
