//! Runs of the copy's `gridproof`: recordings, and mutants within limits.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::WORK;
use super::list::Input;
use super::mutant::{Mutant, Verdict};
use crate::limits::{self, Ending};

const SCENARIOS: usize = 8;

/// What was seen at each site that was visited.
pub type Recording = HashMap<usize, Widths>;

#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub of_type: u32,
    pub of_values: u32,
}

/// The copy's program, and what it does for one puzzle when nothing is narrowed.
pub struct Baseline<'a> {
    program: &'a Path,
    /// Its name, or its file.
    puzzle: String,
    seconds: f64,
    pub verify: Recording,
    pub solve: Recording,
}

impl<'a> Baseline<'a> {
    pub fn record(program: &'a Path, puzzle: &str, inputs: &[Input]) -> Result<Self> {
        let file = format!("corpus/rules/{puzzle}.toml");
        let puzzle = if Path::new(&file).exists() { &file } else { puzzle };
        let (verify, solve) = Default::default();
        let mut baseline = Self { program, puzzle: puzzle.to_owned(), seconds: 0.0, verify, solve };
        let gridproof = |command| {
            let mut gridproof = Command::new(program);
            gridproof.args([command, puzzle]);
            gridproof
        };
        record(gridproof("verify").arg("--threads=1"), &mut baseline.verify)?;

        let start = Instant::now();
        let status = gridproof("verify").arg("--threads=1").output()?.status;
        ensure!(status.success(), "with nothing narrowed, `verify {puzzle}` ends with {status}");
        baseline.seconds = start.elapsed().as_secs_f64();
        eprintln!("`verify {puzzle}` takes {:.1} s; solving its large inputs", baseline.seconds);

        let input = Path::new(WORK).join("input");
        for Input { generate: options, engine } in inputs {
            let mut generate = gridproof("generate");
            generate.args(options.split_whitespace()).stdout(File::create(&input)?);
            ensure!(generate.status()?.success(), "{generate:?} fails");
            let mut solve = gridproof("solve");
            solve.arg(&input).args(engine.iter().flat_map(|engine| ["--engine", engine]));
            // One thread would not read a file in chunks.
            record(solve.arg("--threads=2"), &mut baseline.solve)?;
            if puzzle == "path" && engine.is_none() {
                let [map, scenarios] = as_moving_ai(&input)?;
                record(
                    gridproof("solve").arg(map).arg("--scen").arg(scenarios),
                    &mut baseline.solve,
                )?;
            }
        }
        Ok(baseline)
    }

    pub fn run(&self, mutant: &Mutant) -> Result<Verdict> {
        let mut verify = limits::command(self.program, self.seconds);
        verify.args(["verify", &self.puzzle, "--threads=1"]);
        Ok(match limits::run(verify.env("NARROW", format!("{} {}", mutant.id, mutant.bits)))? {
            Ending::Passed => Verdict::Survived,
            Ending::Failed => Verdict::Caught,
            Ending::TimedOut => Verdict::Timeout,
        })
    }
}

fn record(command: &mut Command, recording: &mut Recording) -> Result<()> {
    let output = command.env("NARROW", "record").stdout(Stdio::null()).output()?;
    let mut complaints = Vec::new();
    for line in str::from_utf8(&output.stderr)?.lines() {
        if let ["narrow", id, of_type, of_values] = line.split(' ').collect::<Vec<_>>()[..] {
            let new = Widths { of_type: of_type.parse()?, of_values: of_values.parse()? };
            let widths = recording.entry(id.parse()?).or_insert(new);
            widths.of_values = widths.of_values.max(new.of_values);
        } else {
            complaints.push(line);
        }
    }
    ensure!(output.status.success(), "{command:?} fails\n{}", complaints.join("\n"));
    Ok(())
}

/// Writes the first case of a `path` input as a map, and scenarios between cells far apart in it.
/// Only those reach the code for a map that is searched many times.
fn as_moving_ai(input: &Path) -> Result<[PathBuf; 2]> {
    let text = fs::read_to_string(input)?;
    let mut lines = text.lines().skip(1);
    let (height, width) = lines.next().and_then(|line| line.split_once(' ')).context("no size")?;
    let (height, width): (usize, usize) = (height.parse()?, width.parse()?);
    let rows = lines.take(height).map(|row| row.replace(['S', 'E'], ".").replace('#', "@"));
    let rows: Vec<_> = rows.collect();

    let open_cell = |part: usize| {
        let cells = (height * width * part / (2 * SCENARIOS) + part..height * width).chain(0..);
        let mut places = cells.map(|cell| (cell % width, cell / width));
        let (x, y) = places.find(|&(x, y)| rows[y].as_bytes()[x] == b'.').expect("S is open");
        format!("{x} {y}")
    };
    let scenario = |part| {
        format!("0 map {width} {height} {} {} 0\n", open_cell(part), open_cell(part + SCENARIOS))
    };
    let paths = ["map", "scen"].map(|extension| input.with_extension(extension));
    let header = format!("type octile\nheight {height}\nwidth {width}\nmap");
    fs::write(&paths[0], format!("{header}\n{}\n", rows.join("\n")))?;
    fs::write(
        &paths[1],
        format!("version 1\n{}", (0..SCENARIOS).map(scenario).collect::<String>()),
    )?;
    Ok(paths)
}
