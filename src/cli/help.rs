//! The list of commands in `--help`, in groups, which clap cannot make by itself.

use std::fmt::Write;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Find a fault in a program", &["stress", "explain", "solve", "judge"]),
    ("Describe a problem", &["puzzles", "init"]),
    ("Make test data", &["export", "generate", "validate"]),
    ("Check the engines", &["verify", "corpus", "faults", "extremes"]),
    ("Set up a shell", &["completions"]),
];

pub(super) fn grouped(command: clap::Command) -> clap::Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut text = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    let mut line = |line: std::fmt::Arguments<'_>| {
        writeln!(text, "{line}").expect("a string takes any text");
    };
    for (group, names) in GROUPS {
        line(format_args!("\n{heading}{group}:{heading:#}"));
        for name in names {
            let about = command.find_subcommand(name).and_then(clap::Command::get_about);
            let about = about.expect("each command says what it does");
            line(format_args!("  {literal}{name:11}{literal:#}  {about}"));
        }
    }
    line(format_args!("\n{heading}Options:{heading:#}"));
    command.help_template(text + "{options}{after-help}")
}
