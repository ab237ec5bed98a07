//! A source that holds only a function, as LeetCode takes it, and the drivers that call it.
//!
//! A driver reads each argument as a line of JSON, and prints each result as one. It supplies the imports that
//! the site does, and keeps what the function prints off standard output. That is shown on standard error for a
//! single small case, and is otherwise dropped. With `--check` it stops short of the first call, and exits with
//! [`UNFIT`] if no function takes those arguments.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use super::java::{JAVA_OPTIONS, QUICK_START};
use super::{Builder, Program, c};
use crate::cases::generate::Generator;
use crate::jobs::stress::StressError;
use crate::jobs::stress::process::Ending;
use crate::model::{Function, Puzzle};
use crate::support::text::shown;

const UNFIT: i32 = 3;

/// What a Java source gets before its first line, so that its lines keep their numbers.
const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*; import javafx.util.*; ";

/// How a puzzle calls a function.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    function: Function,
    /// The arguments of some case, which show their types.
    example: String,
}

impl Call {
    pub(crate) fn of(puzzle: &Puzzle) -> Option<Self> {
        let function = puzzle.shape().function.clone()?;
        Some(Self { function, example: Generator::of(puzzle).up_to(16).case(0, 0).to_string() })
    }

    /// The arguments that tell a driver what to call.
    fn options(&self) -> [OsString; 3] {
        let Function { name, parameters, gives_a_list, .. } = &self.function;
        [name.into(), parameters.len().to_string().into(), gives_a_list.to_string().into()]
    }
}

impl Builder<'_> {
    /// Fails unless the `program`, which is a driver, finds a function that takes the arguments of `call`.
    pub(super) fn check(&self, program: &Program, call: &Call) -> Result<(), StressError> {
        let mut command = Command::new(&program.argv[0]);
        let run = self.run_on(command.args(&program.argv[1..]).arg("--check"), &call.example)?;
        let Function { name, parameters, spelling, .. } = &call.function;
        let grid = parameters
            .iter()
            .any(|it| it == "grid")
            .then(|| format!(", where `grid` is like {}", spelling.example()));
        match run.ending {
            Ending::Success => Ok(()),
            Ending::Failure(status) if status.code() == Some(UNFIT) => {
                Err(StressError::Build(format!(
                    "{} needs `{name}({})`, in `class Solution` or as a plain function{}",
                    shown(self.source),
                    parameters.join(", "),
                    grid.unwrap_or_default()
                )))
            }
            _ => Err(StressError::Build(self.complaint(&command, &run))),
        }
    }

    fn driven(&self, start: impl IntoIterator<Item = OsString>, call: &Call) -> Program {
        self.program(start.into_iter().chain(call.options()).collect())
    }
}

pub(super) fn python(it: &Builder<'_>, call: &Call) -> Result<Program, StressError> {
    let plain = super::languages::python(it)?;
    let driver = it.write("gridproof_driver.py", include_str!("driver.py"))?;
    Ok(it.driven([plain.argv[0].clone(), "-B".into(), driver.into(), it.source.into()], call))
}

pub(super) fn javascript(it: &Builder<'_>, call: &Call) -> Result<Program, StressError> {
    let mut start = super::languages::javascript(it)?.argv;
    start.insert(start.len() - 1, it.write("driver.cjs", include_str!("driver.cjs"))?.into());
    Ok(it.driven(start, call))
}

pub(super) fn cpp(it: &Builder<'_>, call: &Call) -> Result<Program, StressError> {
    let Function { name, parameters, .. } = &call.function;
    let head = format!(
        "#define GRIDPROOF_FUNCTION {name}\n#define GRIDPROOF_ARITY {}\n",
        parameters.len()
    );
    let head = it.write("driver.h", head + include_str!("driver.h"))?;
    let main = it.write("main.cpp", "#undef main\nsigned main(signed count, char **) { return gridproof::run<Solution>(count > 1); }\n")?;
    // The source is included, so that messages have its own name and lines.
    it.c_with(
        c::Language::Cpp,
        &["-include".as_ref(), &head, "-include".as_ref(), it.source, &main],
    )
}

pub(super) fn java(it: &Builder<'_>, call: &Call) -> Result<Program, StressError> {
    let (text, classes) = (it.text()?, it.folder.join("classes"));
    fs::create_dir(&classes).map_err(StressError::Io)?;
    let is_a_bare_method = !text.split_whitespace().any(|word| word == "class");
    let text = if is_a_bare_method { format!("class Solution {{ {text}\n}}") } else { text };
    let sources = [
        it.write("Solution.java", format!("{JAVA_IMPORTS}{text}"))?,
        it.write("Driver.java", include_str!("Driver.java"))?,
        it.write("Pair.java", include_str!("Pair.java"))?,
    ];
    let mut javac = Command::new("javac");
    it.compile(
        javac
            .args([QUICK_START, "-proc:none", "-encoding", "UTF-8", "-d"])
            .arg(&classes)
            .args(sources),
    )?;
    let start = ["java"].into_iter().chain(JAVA_OPTIONS).chain(["-cp"]).map(OsString::from);
    Ok(it.driven(start.chain([classes.into(), "gridproof.Driver".into()]), call))
}
