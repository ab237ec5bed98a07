//! The verdicts of earlier runs.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};

/// Lines are only added and a mutant's last one counts, so a partial run loses nothing.
pub struct Log {
    file: File,
    earlier: HashMap<String, String>,
}

impl Log {
    pub fn open(work: &str) -> io::Result<Self> {
        let path = format!("{work}/results.tsv");
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let lines = text.lines().filter_map(|line| line.split_once('\t'));
        let earlier = lines.map(|(verdict, key)| (key.to_owned(), verdict.to_owned())).collect();
        Ok(Self { file, earlier })
    }

    /// Whether this was the verdict on the mutant `key` when it was last tried.
    pub fn has(&self, key: &str, verdict: &str) -> bool {
        self.earlier.get(key).is_some_and(|earlier| earlier == verdict)
    }

    pub fn add(&self, key: &str, verdict: &str) -> io::Result<()> {
        (&self.file).write_all(format!("{verdict}\t{key}\n").as_bytes())
    }
}
