//! What the failing probes have in common, stated only where chance cannot explain it.

use std::iter::repeat;
use std::ops::{Range, RangeInclusive};

use super::judged::JudgedRun;
use crate::model::Case;
use crate::support::text::{counted, grouped, quoted};

/// A clue is given only if failures that ignored it would fit it with a smaller chance than this.
const CHANCE: f64 = 1e-6;

/// A condition that a larger share of the probes meets says too little.
const WIDEST: f64 = 0.5;

/// A remark on all probes needs this many that were drawn independently.
const FEWEST_PROBES: usize = 20;

/// One case, and how the program did on it.
pub(super) struct Probe {
    pub(super) case: Case,
    pub(super) failed: bool,
    expected: String,
    /// `None` if the run gave no usable answer.
    actual: Option<String>,
}

impl Probe {
    /// `None` if the right output for the case is not known.
    pub(super) fn of(judged: &JudgedRun, index: usize, answers: Option<&[String]>) -> Option<Self> {
        let (right, actual) =
            (judged.parts().get(index)?, answers.map(|answers| answers[index].clone()));
        let is_right = judged.cases.len() > 1
            && actual.as_ref().is_some_and(|it| judged.comparison().are_alike(&right.text, it));
        let case = judged.cases[index].clone();
        Some(Self {
            case,
            failed: !judged.passed() && !is_right,
            expected: right.answer.clone(),
            actual,
        })
    }

    /// The header's numbers, then the answer's. An answer that is no count has none.
    fn features(&self) -> Vec<Option<i64>> {
        let numbers = self
            .parts(&self.expected)
            .map(|part| part.parse().ok().filter(|&count| count >= 0))
            .chain(repeat(None));
        self.case
            .shape()
            .slots()
            .map(|slot| Some(self.case.written(slot)))
            .chain(numbers.take(self.case.puzzle().answer_parts.len()))
            .collect()
    }

    /// An answer's named parts. One whose parts have no names of their own stays whole.
    fn parts<'a>(&self, answer: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        answer.splitn(self.case.puzzle().answer_parts.len(), ' ')
    }
}

/// A property of a probe, and its words.
struct Condition {
    words: String,
    /// For each probe, whether it holds.
    holds: Vec<bool>,
}

/// Sentences about `probes`. Only those in `independent` were drawn without regard to one another,
/// so only they are evidence for a clue, though any probe can refute one.
pub(super) fn find(probes: &[Probe], independent: Range<usize>) -> Vec<String> {
    let failures = probes.iter().filter(|probe| probe.failed).count();
    if failures == probes.len() {
        // The neighbours of a failing case may well all fail, and that says nothing of other cases.
        let is_telling = independent.len() >= FEWEST_PROBES;
        return Vec::from_iter(
            is_telling.then(|| format!("It fails on all {}.", counted(failures, "probe"))),
        );
    }
    let evidence = probes[independent.clone()].iter().filter(|probe| probe.failed).count();
    let mut conditions = conditions(probes);
    let (mut inside, mut words) = (vec![true; probes.len()], Vec::new());
    // The narrowest condition first. A second is added only if it narrows that one beyond chance.
    while words.len() < 2 {
        let count = |holds: &[bool]| {
            independent.clone().filter(|&index| inside[index] && holds[index]).count()
        };
        conditions.sort_by_cached_key(|condition| std::cmp::Reverse(count(&condition.holds)));
        let Some(best) = conditions.pop().filter(|_| evidence > 0) else { break };
        let share = count(&best.holds) as f64 / count(&inside) as f64;
        if share > WIDEST || share.powi(evidence as i32) >= CHANCE {
            break;
        }
        inside.iter_mut().zip(best.holds).for_each(|(inside, holds)| *inside &= holds);
        words.push(best.words);
    }

    let mut clues = Vec::new();
    if !words.is_empty() {
        let within = inside.iter().filter(|&&inside| inside).count();
        let (failures, others) =
            (grouped(failures as u64), grouped((probes.len() - within) as u64));
        let (words, within) = (words.join(" and "), counted(within, "such probe"));
        clues.push(format!(
            "It fails only when {words}: on {failures} of {within}, and on none of {others} others."
        ));
    }
    clues.extend(wrong_parts(probes).filter(|_| evidence >= FEWEST_PROBES));
    clues
}

/// For each feature, the tightest statement that is true of all failing probes.
fn conditions(probes: &[Probe]) -> Vec<Condition> {
    let Some(puzzle) = probes.first().map(|probe| probe.case.puzzle()) else { return Vec::new() };
    let header = puzzle.shape().slots().map(|slot| match puzzle.shape().name_of(slot) {
        name if ["height", "width"].contains(&&*name) => format!("the {name}"),
        name => name,
    });
    let names = header.chain(puzzle.answer_parts.iter().map(|part| format!("the expected {part}")));
    let features: Vec<_> = probes.iter().map(Probe::features).collect();
    let failing = || probes.iter().zip(&features).filter(|(probe, _)| probe.failed);
    let mut conditions = Vec::new();
    for (index, name) in names.enumerate() {
        let values = failing()
            .map(|(_, features)| features[index])
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default();
        let (Some(&min), Some(&max)) = (values.iter().min(), values.iter().max()) else { continue };
        let mut add = |range: RangeInclusive<i64>, words: String| {
            let holds = features
                .iter()
                .map(|features| features[index].is_some_and(|value| range.contains(&value)));
            conditions.push(Condition { words: format!("{name} {words}"), holds: holds.collect() });
        };
        if min == max {
            add(min..=max, format!("= {min}"));
        } else {
            add(min..=i64::MAX, format!("≥ {min}"));
            add(i64::MIN..=max, format!("≤ {max}"));
        }
    }
    let mut answers = failing().map(|(probe, _)| &probe.expected);
    if let Some(answer) = answers
        .next()
        .filter(|&first| first.parse::<u64>().is_err() && answers.all(|answer| answer == first))
    {
        let holds = probes.iter().map(|probe| probe.expected == *answer).collect();
        conditions
            .push(Condition { words: format!("the expected answer is {}", quoted(answer)), holds });
    }
    conditions
}

/// Which of an answer's several numbers are ever wrong, if not all.
fn wrong_parts(probes: &[Probe]) -> Option<String> {
    let names = Some(&probes.first()?.case.puzzle().answer_parts).filter(|it| it.len() > 1)?;
    let is_wrong = |index: usize, probe @ Probe { expected, actual, .. }: &Probe| {
        let part = |answer| probe.parts(answer).nth(index);
        actual.as_deref().is_none_or(|actual| part(actual) != part(expected))
    };
    let wrong: Vec<_> = (0..names.len())
        .filter(|&index| probes.iter().any(|probe| is_wrong(index, probe)))
        .map(|index| names[index].as_str())
        .collect();
    (wrong.len() < names.len())
        .then(|| format!("Only the {} came out wrong.", wrong.join(" and the ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{CORN, PATH};

    #[test]
    fn failing_on_all_probes_takes_probes_that_are_no_neighbours_of_the_failure() {
        let failed = || Probe {
            case: PATH.case("1 2\nSE"),
            failed: true,
            expected: "1".into(),
            actual: None,
        };
        let probes: Vec<_> = std::iter::repeat_with(failed).take(100).collect();
        assert_eq!(find(&probes, 99..100), Vec::<String>::new());
        assert_eq!(find(&probes, 50..100), ["It fails on all 100 probes."]);
    }

    /// The clues from a probe of each open grid up to 20×20, whose answer is its area.
    fn clues_of_sizes(fails: fn(usize, usize) -> bool, evidence: Range<usize>) -> Vec<String> {
        let probe = |(height, width): (usize, usize)| {
            let rows = format!("{}\n", ".".repeat(width)).repeat(height);
            let rows = rows.replacen('.', "S", 1).replacen('.', "E", 1);
            let expected = if height == 20 { "none".into() } else { (height * width).to_string() };
            let case = PATH.case(&format!("{height} {width}\n{rows}"));
            Probe { case, failed: fails(height, width), expected, actual: None }
        };
        let sizes = (1..=20).flat_map(|height| (2..=21).map(move |width| (height, width)));
        find(&Vec::from_iter(sizes.map(probe)), evidence)
    }

    #[test]
    fn a_clue_is_the_narrowest_condition_and_a_second_that_narrows_it() {
        let clue = |fails| clues_of_sizes(fails, 0..400).join(" ");
        assert_eq!(
            clue(|_, width| width == 9),
            "It fails only when the width = 9: on 20 of 20 such probes, and on none of 380 others."
        );
        assert_eq!(
            clue(|height, width| height <= 6 && width >= 15),
            "It fails only when the height ≤ 6 and the width ≥ 15: on 42 of 42 such probes, and \
             on none of 358 others."
        );
    }

    #[test]
    fn no_clue_is_given_that_is_wide_or_that_chance_explains() {
        assert_eq!(clues_of_sizes(|_, width| width >= 12, 0..400).len(), 1);
        assert_eq!(clues_of_sizes(|_, width| width >= 11, 0..400), [""; 0]);
        // One condition in twenty fits four failures by chance too often, and five seldom enough.
        assert_eq!(clues_of_sizes(|_, width| width == 9, 0..80), [""; 0]);
        assert_eq!(clues_of_sizes(|_, width| width == 9, 0..100).len(), 1);
        assert_eq!(clues_of_sizes(|height, _| height == 9, 0..100), [""; 0]);
    }

    #[test]
    fn the_parts_of_an_answer_that_are_ever_wrong_are_named_unless_all_are() {
        let clue = |answers: [&str; 2]| {
            wrong_parts(&answers.map(|actual| Probe {
                case: CORN.case("3 3\n#S#\n#.#\n#E#"),
                failed: true,
                expected: "3 3 3".into(),
                actual: Some(actual.into()),
            }))
        };
        let walks = "Only the left walk and the right walk came out wrong.";
        assert_eq!(clue(["5 3 3", "3 5 3"]).unwrap(), walks);
        assert_eq!(clue(["5 3 3", "3 5 5"]), None);
    }

    /// Like a puzzle of another crate's, Path has no names for the parts of an answer.
    #[test]
    fn an_answer_with_unnamed_parts_counts_as_a_whole() {
        let probe = |index: usize| {
            let (first, failed) = (index % 4, index.is_multiple_of(4));
            Probe {
                case: PATH.case("1 2\nSE"),
                failed,
                expected: format!("{first} {index}"),
                actual: Some(format!("{first} {}", index + usize::from(failed))),
            }
        };
        let probes: Vec<_> = (0..100).map(probe).collect();
        assert_eq!(find(&probes, 0..100), Vec::<String>::new());
    }
}
