//! Causes of a failure that its input and output do not show to the eye.

use super::error::Halt;
use super::judge::Judge;
use super::judged::JudgedRun;
use super::{Program, Verdict};
use crate::support::text::{grouped, inert_lines, quoted};

/// An output of more bytes or tokens than these is too long to compare by eye.
const SHORT_OUTPUT: [usize; 2] = [24, 6];

/// A sentence on anything in the program's output that a terminal hides.
pub(super) fn hidden_in_output(failure: &JudgedRun) -> Option<String> {
    let output = &failure.run.stdout[..];
    if failure.verdict != Verdict::WrongAnswer {
        return None;
    }
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = output {
        return Some(
            "The output is UTF-16 with a byte-order mark, and a judge reads plain ASCII."
                .to_owned(),
        );
    }
    let text = String::from_utf8_lossy(output);
    let is_hidden = |character: &char| {
        !character.is_ascii_whitespace()
            && (character.is_control()
                || character.is_whitespace()
                || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
    };
    let Some(hidden) = text.chars().find(is_hidden) else {
        let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
        let is_alike = words(&text) == words(&failure.expected.as_ref()?.text);
        return (is_alike && failure.flaw.as_ref()?.remark.is_none())
            .then(|| "The output differs only in upper and lower case.".to_owned());
    };
    let name = match hidden {
        '\u{feff}' => "a byte-order mark",
        '\0' => "a zero byte",
        '\x1b' => "a terminal's escape code",
        _ => "an invisible character",
    };
    Some(format!(
        "The output holds {name} (U+{:04X}), which a judge does not skip.",
        u32::from(hidden)
    ))
}

/// A sentence on where a long output first goes wrong.
pub(super) fn in_a_long_output(failure: &JudgedRun) -> Option<String> {
    let expected = failure.expected.as_ref()?.text.as_bytes();
    let tokens = |text| failure.comparison().tokens(text);
    let is_long = [expected, &failure.run.stdout].iter().any(|output| {
        tokens(output).nth(SHORT_OUTPUT[1]).is_some()
            || tokens(output).any(|it| it.len() > SHORT_OUTPUT[0])
    });
    first_difference(failure).filter(|_| is_long).map(|it| format!("In the output, {it}."))
}

/// The first token at which the output is wrong, unless several outputs are right.
pub(super) fn first_difference(failure: &JudgedRun) -> Option<String> {
    let is_plain =
        failure.verdict == Verdict::WrongAnswer && failure.flaw.as_ref()?.remark.is_none();
    let expected = failure.expected.as_ref().filter(|_| is_plain)?.text.as_bytes();
    let lines = expected.split(|&byte| byte == b'\n').zip(1_u64..);
    let comparison = failure.comparison();
    let tokens = |text| comparison.tokens(text);
    let (mut given, mut count) = (tokens(&failure.run.stdout), 0_u64);
    let show = |token: &[u8]| quoted(&String::from_utf8_lossy(token));
    for (right, line) in lines.flat_map(|(text, line)| tokens(text).map(move |it| (it, line))) {
        count += 1;
        let instead = match given.next() {
            Some(wrong) if comparison.matches(right, wrong) => continue,
            Some(wrong) if right.len() > SHORT_OUTPUT[0] => {
                let same = std::iter::zip(right, wrong).take_while(|(a, b)| a == b).count();
                format!(
                    "not {}; they differ from character {}",
                    show(wrong),
                    grouped(same as u64 + 1)
                )
            }
            Some(wrong) => format!("not {}", show(wrong)),
            None => "but the output ends before it".to_owned(),
        };
        let (count, line) = (grouped(count), grouped(line));
        return Some(format!("token {count} (line {line}) should be {}, {instead}", show(right)));
    }
    given
        .next()
        .map(|extra| format!("token {}, {}, is one too many", grouped(count + 1), show(extra)))
}

/// Whether the program does the same on files with other right outputs, and leaves them all unread.
pub(super) fn ignores_its_input(
    judge: &Judge<'_>,
    failure: &JudgedRun,
    seed: u64,
) -> Result<bool, Halt> {
    // A crash or a hang may simply come before the program gets to its input.
    if failure.run.has_consumed_input || failure.hit_a_bound() {
        return Ok(false);
    }
    // A program that opens `/dev/stdin` seems to leave its input unread, so only its outputs can tell.
    const FILES: u64 = 12;
    let count = (failure.cases.len() + 4).min(judge.puzzle.shape().most_cases) as u64;
    let expected = |it: &JudgedRun| it.expected.as_ref().map(|it| it.text.clone());
    let mut should_have_differed = false;
    for file in 0..FILES {
        let cases = (file * count..(file + 1) * count).map(|it| judge.generator.case(seed, it));
        let other = judge.within(cases.collect(), judge.allowed.time)?;
        if other.cases.is_empty() {
            continue;
        }
        if other.run.has_consumed_input
            || (other.run.ending, &other.run.stdout) != (failure.run.ending, &failure.run.stdout)
        {
            return Ok(false);
        }
        should_have_differed |= expected(&other) != expected(failure);
    }
    Ok(should_have_differed)
}

/// A sentence on what the `sanitized` build of the program finds on the failing input, if anything.
pub(super) fn found_by_sanitizers(
    judge: &Judge<'_>,
    sanitized: &Program,
    failure: &JudgedRun,
) -> Result<Option<String>, Halt> {
    let run = judge.runner_of(sanitized).like(failure, failure.cases.clone())?.run;
    let messages = String::from_utf8_lossy(&run.stderr.tail);
    let finding =
        messages.lines().find_map(|line| match line.split_once("SUMMARY: AddressSanitizer: ") {
            Some((_, summary)) => Some(summary),
            None => line.contains(": runtime error: ").then_some(line),
        });
    Ok(finding.map(|finding| {
        format!("On this input --sanitize finds something: {}", inert_lines(finding.as_bytes(), 1))
    }))
}

/// A sentence on memory that is read before it is set, if two `builds` that fill such memory in
/// different ways give different results on the failing input.
pub(super) fn reads_unset_memory(
    judge: &Judge<'_>,
    builds: [Program; 2],
    failure: &JudgedRun,
) -> Result<Option<String>, Halt> {
    let result = |index: usize| {
        let run = judge.runner_of(&builds[index]).like(failure, failure.cases.clone())?.run;
        Ok::<_, Halt>((run.ending, run.stdout))
    };
    let (one, other) = (result(0)?, result(1)?);
    // A program that draws random numbers differs from itself too.
    let depends = one != other && one == result(0)? && other == result(1)?;
    let hint = "The program reads memory that it never set: what it does on this input depends on what \
                that memory holds. A local variable, a local array and a block from `malloc` or `new` \
                do not begin as zeros.";
    Ok(depends.then(|| hint.to_owned()))
}
