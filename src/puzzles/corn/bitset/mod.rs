//! Candy Corn's bitset engine: table-driven walks, and a search that holds rows as words.
//!
//! Contest mazes go through in batches, since one walk or one search alone would leave the
//! processor waiting on its own last step. The right walk from `S` is the left walk from `E`
//! backwards, so there is only one kind of walker.

mod checkerboard;
mod large;
mod levels;
mod text;
mod walkers;

use fearless_simd::{Simd, dispatch};

pub(super) use self::large::left_walk;
use self::text::Maze;
use self::walkers::{Arena, LargeArena, SmallArena};
use super::Walks;
use crate::cases::read::exact;
use crate::engines::variants::{Kernel, Variant, mark_reached};
use crate::model::{Case, Engine, LOOKAHEAD, Progress, Refusal};

/// The longest side that a batch takes.
const MAX_SIDE: usize = 40;

/// The most mazes in a batch. It is large because lanes stand idle while a batch's last mazes
/// finish.
const BATCH: usize = 128;

pub(super) fn engine(name: &str, variant: Variant) -> Engine {
    let engine = Engine::new(name, move |case| solve(case, variant).ok_or(Refusal::BrokenPromise));
    if variant.kernel != Kernel::Auto {
        return engine;
    }
    engine.with_fast_path(
        move |text, due, output| dispatch!(variant.level, simd => fast_path(simd, text, due, output)),
    )
}

fn solve(case: &Case, variant: Variant) -> Option<Walks> {
    let size = case.grid().size();
    if variant.kernel != Kernel::Auto || size.height.max(size.width) > MAX_SIDE {
        return large::solve(case, variant);
    }
    let padded = [case.grid().cells(), &[0; LOOKAHEAD]].concat();
    dispatch!(variant.level, simd => {
        let maze = Maze::new(simd, &padded, size, size.width).expect("a case is well-formed");
        solve_batch(simd, &[maze], &mut SmallArena::new()).pop()
    })
}

/// The answers up to the first maze whose exit is unreachable.
#[inline(always)]
fn solve_batch<S: Simd, const BYTES: usize>(
    simd: S,
    mazes: &[Maze<'_>],
    arena: &mut Arena<BYTES>,
) -> Vec<Walks> {
    let (mut walks, per_arena) = (vec![[None; 2]; mazes.len()], Arena::<BYTES>::MAZES);
    for (mazes, walks) in mazes.chunks(per_arena).zip(walks.chunks_mut(per_arena)) {
        arena.walk(simd, mazes, walks);
    }
    let reachable = walks.iter().map_while(|&[left, right]| left.zip(right));
    let shortest = checkerboard::shortest(simd, &mazes[..reachable.clone().count()]);
    reachable
        .zip(shortest)
        .map(|((left, right), shortest)| Walks { left, right, shortest })
        .collect()
}

/// A [`FastPath`](crate::model::FastPath).
#[inline(always)]
fn fast_path<S: Simd>(simd: S, text: &[u8], due: u64, output: &mut Vec<u8>) -> Progress {
    let mut progress = Progress::default();
    let (mut mazes, mut lengths, mut arena) = (Vec::new(), [0; BATCH], None);
    loop {
        mazes.clear();
        let mut rest = &text[progress.bytes..];
        while mazes.len() < BATCH && progress.cases + (mazes.len() as u64) < due {
            let Some((maze, bytes)) = Maze::parse(simd, rest) else { break };
            (lengths[mazes.len()], rest) = (bytes, &rest[bytes..]);
            mazes.push(maze);
        }
        if mazes.is_empty() {
            return progress;
        }
        mark_reached("corn: text");
        let answers = solve_batch(simd, &mazes, arena.get_or_insert_with(LargeArena::new));
        for ((walks, maze), bytes) in answers.iter().zip(&mazes).zip(lengths) {
            exact::print(walks.left, b' ', output);
            exact::print(walks.right, b' ', output);
            exact::print(walks.shortest, b'\n', output);
            progress.add(bytes, maze.size.height);
        }
        if answers.len() < BATCH {
            return progress;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::variants::REACHED;
    use crate::puzzles::corn::naive;
    use crate::testing::CORN;

    /// How many of `copies` of a maze the fast path takes, and what it prints.
    fn run_fast_path(maze: &str, copies: usize, due: u64) -> (u64, String) {
        let fast_path = engine("bitset", Variant::best()).fast_path.unwrap();
        let (text, mut output) =
            ([maze.repeat(copies).as_bytes(), &[0; LOOKAHEAD]].concat(), Vec::new());
        (fast_path(&text, due, &mut output).cases, String::from_utf8(output).unwrap())
    }

    /// The contest's largest size, with one way through every other row.
    fn serpentine() -> String {
        let (open, wall) = (".".repeat(38), "#".repeat(37));
        let bends = format!("#{wall}.#\n#{open}#\n#.{wall}#\n#{open}#\n").repeat(9);
        format!("40 40\n#S{wall}#\n#{open}#\n{bends}#{wall}.#\n#{wall}E#\n")
    }

    #[test]
    fn the_fast_path_takes_the_cases_that_are_due_over_several_batches() {
        for due in [0, 1, 3, 127, 128, 129, 140, 300, 301] {
            let taken = due.min(300);
            assert_eq!(
                run_fast_path("3 3\n#S#\n#.#\n#E#\n", 300, due),
                (taken, "3 3 3\n".repeat(taken as usize))
            );
        }
    }

    #[test]
    fn the_fast_path_takes_lines_that_end_in_crlf() {
        let text = serpentine().replace('\n', "\r\n");
        assert_eq!(run_fast_path(&text, 2, u64::MAX), (2, "743 743 743\n".repeat(2)));
    }

    #[test]
    fn a_whole_batch_of_long_paths_is_searched_to_the_end() {
        assert_eq!(run_fast_path(&serpentine(), BATCH, u64::MAX).1, "743 743 743\n".repeat(BATCH));
    }

    #[test]
    fn a_batch_takes_mazes_of_the_contests_largest_size() {
        REACHED.take();
        solve(&CORN.case(&serpentine()), Variant::best());
        assert_eq!(REACHED.take(), ["corn: walkers", "corn: checkerboard"]);
    }

    /// The rows above the ring put the meeting in an odd or an even row, on a dark or a light cell.
    #[test]
    fn the_search_goes_on_where_two_equal_ways_meet() {
        for top in ["###E###", "##E####"] {
            for stem in 1..=2 {
                let (height, stem) = (6 + stem, "###.###\n".repeat(stem));
                let ring = "#.....#\n#.###.#\n#.....#\n###S###";
                let mut case = CORN.case(&format!("7 {height}\n{top}\n##..###\n{stem}{ring}"));
                for _ in 0..4 {
                    let walks = naive::solve(&case).unwrap().0;
                    assert_eq!(solve(&case, Variant::best()), Some(walks), "{case:?}");
                    case = case.with_grid(case.grid().transposed().mirrored()).unwrap();
                }
            }
        }
    }
}
