//! Holding a puzzle's engines to the published lengths of Moving AI scenarios.

use super::{Campaign, Tally};
use crate::check::Rigour;
use crate::check::corpus::CorpusError;
use crate::model::Grid;
use crate::puzzles::path::moving_ai::{Ruler, Scenario};

/// Files give their lengths to two decimals or more.
const TOLERANCE: f64 = 0.01;

/// A map and its scenarios, as cases of one puzzle.
pub(crate) struct Benchmark<'a> {
    pub(crate) ruler: Ruler<'a>,
    pub(crate) map: &'a Grid,
    pub(crate) scenarios: &'a [Scenario],
    /// The name of the scenarios' file.
    pub(crate) name: &'a str,
}

impl Campaign<'_> {
    /// Checks `count` of the scenarios, spread evenly from the first to the last. Those with a blocked
    /// end are only counted: published files have them, with lengths that no route has.
    pub(crate) fn scenarios(
        &self,
        benchmark: &Benchmark<'_>,
        count: u64,
        tally: &mut Tally,
    ) -> Result<(), CorpusError> {
        let &Benchmark { ruler, map, scenarios, name } = benchmark;
        let open =
            Vec::from_iter((0..scenarios.len()).filter(|&it| !scenarios[it].is_blocked(map)));
        let (all, check) = (open.len() as u64, self.check);
        tally.blocked = scenarios.len() as u64 - all;
        let count = count.min(all);
        let examine = |job: u64| {
            let index = open[(job * (all - 1) / (count - 1).max(1)) as usize];
            let Scenario { start, goal, length, .. } = scenarios[index];
            let blame = |reason: String| {
                let fault = || CorpusError::file(name, format!("scenario {}: {reason}", index + 1));
                self.watch.suspect(fault());
                fault()
            };
            let cases = Vec::from_iter(
                ruler.case(map, [start, goal]).map_err(|error| blame(error.to_string()))?,
            );
            let agreements = check.agreements(&cases, Rigour::Sampled(job))?;
            let found = match agreements.first() {
                Some(agreement) if agreement.answer.is_none() => {
                    return Err(blame(check.why_unconfirmed(agreement)));
                }
                agreement => agreement.and_then(|it| ruler.length(it.answer.as_ref()?)),
            };
            // Files give the length 0 where there is no way.
            match found {
                found if (found.unwrap_or(0.0) - length).abs() <= TOLERANCE => Ok(agreements),
                found => Err(blame(format!(
                    "from x {} y {} to x {} y {} the file gives {length}, but the engines find {}",
                    start.col,
                    start.row,
                    goal.col,
                    goal.row,
                    found.map_or_else(|| "no way".to_owned(), |found| format!("{found:.5}")),
                ))),
            }
        };
        self.run(count, examine, |tally, agreements| tally.add(check, &agreements), tally)
    }
}
