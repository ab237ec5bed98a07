//! `gridproof init`.

use std::path::{Path, PathBuf};

use super::error::{Error, file_name};
use super::reading::{answers_beside, read_bytes};
use super::{Outcome, console};
use crate::cases::read::decoded;
use crate::jobs::init::{Sample, draft};

/// The most bytes in a sample. Every way to read it is tried.
const LARGEST_SAMPLE: usize = 1 << 20;

/// Print a draft of a puzzle file that reads a problem's sample
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof init sample.in > curling.toml")]
pub(super) struct Args {
    /// Sample inputs; `-` is standard input. The output is taken from NAME.ans or NAME.out beside each
    #[arg(value_name = "SAMPLE", default_value = "-", num_args = 1..=16)]
    samples: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Error> {
    let sample = |path: &PathBuf| {
        let output = answers_beside(path);
        Ok(Sample { input: text(path)?, output: output.as_deref().map(text).transpose()? })
    };
    let samples = args.samples.iter().map(sample).collect::<Result<Vec<_>, Error>>()?;
    let names: Vec<_> = args.samples.iter().map(|path| file_name(path)).collect();
    let draft =
        draft(&samples).map_err(|why| Error::Other(format!("{}: {why}", names.join(", "))))?;
    console::print(draft.trim_end())?;
    Ok(Outcome::Fine)
}

fn text(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path)?;
    if bytes.len() > LARGEST_SAMPLE {
        return Err(Error::Other(format!("{}: a sample has at most 1 MiB", file_name(path))));
    }
    Ok(decoded(&bytes))
}
