//! Making sure that a generated case is legal, by drawing it again while it is not.

use std::collections::BTreeMap;

use super::{COMMON_CELLS, Family, Generator, GeneratorError, mend};
use crate::model::{Breach, Case, Failure, Framing, Limits, Promise};
use crate::support::random::Random;
use crate::support::text::{counted, indented};

/// A case is drawn this often at most, and the later attempts are ever smaller.
const ATTEMPTS: usize = 24;

/// A promise counts as impossible once this many attempts, or attempts with this many cells in all,
/// have each broken one.
const HOPELESS_ATTEMPTS: u64 = 4000;
const HOPELESS_CELLS: usize = 1 << 23;

impl Generator {
    /// The generator, once it is known to give legal cases.
    ///
    /// Unless it has been through this, a generator may give an illegal case when all its attempts
    /// fail. Afterwards it varies the legal one that was found here.
    pub(crate) fn proven(mut self) -> Result<Self, GeneratorError> {
        let shape = self.puzzle.shape();
        if shape.promises.is_empty() && shape.framing != Framing::UntilZeros {
            return Ok(self);
        }
        let (mut complaints, mut tried, mut cells) = (BTreeMap::<_, u64>::new(), 0, 0);
        while tried < HOPELESS_ATTEMPTS && cells < HOPELESS_CELLS {
            let mut random = Random::seeded(0, tried);
            let family = random.pick(&self.families);
            let case = self.attempt(random, family, COMMON_CELLS);
            (tried, cells) = (tried + 1, cells + case.volume());
            if let Some(Breach::Undecided(_, Failure::Mistake(mistake))) = case.breach() {
                return Err(GeneratorError(format!(
                    "{mistake} on this case:\n{}",
                    indented(&case.to_string())
                )));
            }
            match self.complaint(&case) {
                Some(complaint) => *complaints.entry(complaint).or_default() += 1,
                None => return Ok(Self { spare: Some(case), ..self }),
            }
        }
        let fits = |case: &Case| self.size.is_none() && self.complaint(case).is_none();
        let samples = self.puzzle.corpus.iter().filter(|file| file.name.ends_with(".in"));
        self.spare =
            samples.flat_map(|file| self.puzzle.parse_cases(&file.bytes)).flatten().find(fits);
        if self.spare.is_some() {
            return Ok(self);
        }
        let (complaint, _) =
            complaints.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
        let (name, tried) = (self.puzzle.name(), counted(tried, "attempt"));
        Err(GeneratorError(format!(
            "no legal {name} case came of {tried}; most often, {complaint}"
        )))
    }

    /// The first attempt that is legal, or else a variation of the spare case.
    pub(super) fn first_legal(
        &self,
        mut random: Random<'_>,
        family: &Family,
        mut most_cells: usize,
    ) -> Case {
        let mut retries = random.fork();
        let mut case = self.attempt(random, family, most_cells);
        for attempt in 1..ATTEMPTS {
            if self.complaint(&case).is_none() {
                return case;
            }
            let cells = case.volume();
            if self.size.is_some() && cells * attempt > HOPELESS_CELLS {
                break;
            }
            most_cells = if attempt < 3 { most_cells } else { cells.max(COMMON_CELLS / 8) * 2 / 3 };
            case = self.attempt(retries.fork(), family, most_cells);
        }
        let Some(spare) = self.spare.clone().filter(|_| self.complaint(&case).is_some()) else {
            return case;
        };
        (0..4 * ATTEMPTS).fold(spare, |case, _| {
            case.edited(&mut retries).filter(|it| self.complaint(it).is_none()).unwrap_or(case)
        })
    }

    /// Why this generator must not give `case`, if so.
    fn complaint(&self, case: &Case) -> Option<String> {
        match self.size {
            Some(size) if case.header().sides[1..] != [size.height, size.width] => {
                Some("the size is wrong".to_owned())
            }
            Some(_) => case.legal_within(Limits::Beyond).err().map(|error| error.message),
            None => case.legal_within(self.limits).err().map(|error| error.message),
        }
    }
}

impl Case {
    /// The case itself if it is legal, or else a legal one that is close to it, if one is found.
    pub(crate) fn mended(self) -> Option<Self> {
        match self.breach() {
            None => Some(self),
            Some(Breach::Of(Promise::Holds(_))) => {
                let mut draft = self.draft();
                mend::case(&mut Random::seeded(0, 0), self.shape(), &mut draft);
                self.with_draft(draft).filter(Self::is_legal)
            }
            Some(_) => None,
        }
    }
}
