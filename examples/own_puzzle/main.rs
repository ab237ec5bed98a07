//! A puzzle of your own: the fewest steps from `S` to `E`, where door `A` needs key `a` and door `B`
//! needs key `b`.
//!
//! You write the format, the rules, a generator and a fast solver. gridproof supplies the reader,
//! the petgraph engine, the cross-check, shrinking, corpus replay and `stress`.
//!
//! ```text
//! cargo run --example own_puzzle               shows the report for a planted fault
//! cargo run --example own_puzzle -- PROGRAM    stress-tests an executable or a source file
//! ```

use gridproof::{
    Case, Check, Draw, Engine, Format, Grid, Law, Pos, Program, Puzzle, Rules, Steps, Stress,
    StressError, shortest_route,
};

struct Vault;

impl Puzzle for Vault {
    const FORMAT: Format = Format::new("vault", b'.', b'#')
        .sides(2, 7)
        .markers(&[(b'S', "start"), (b'E', "exit")])
        .other_cells(b"abAB");

    const LAWS: &'static [Law<Self>] =
        &[Law::<Self>::new("a mirror changes nothing", |case, answer, solve| {
            case.with_grid(case.grid().mirrored()).and_then(|mirrored| solve(&mirrored))
                == Some(*answer)
        })];

    /// A number of steps, or `-1`.
    type Answer = Steps;

    fn generate(draw: &mut Draw<'_>) -> Grid {
        let mut grid = draw.terrain(draw.size());
        let extras = draw.below(9);
        for &symbol in b"SE".iter().chain(&b"AaBbABAB"[..extras]) {
            draw.place(&mut grid, symbol);
        }
        grid
    }

    fn engines() -> Vec<Engine<Self>> {
        let graph = |case: &Case<Self>| {
            Ok(Steps(shortest_route(&Walk(case))?.map(|route| route.len() as u32)))
        };
        vec![Engine::new("fast", |case| Ok(fast(case, 8))), Engine::new("graph", graph)]
    }
}

/// The rules, as plainly as they can be put.
struct Walk<'a>(&'a Case<Vault>);

impl Rules for Walk<'_> {
    /// Where the walker is, and whether they have key `a` and key `b`.
    type State = (Pos, bool, bool);
    type Action = ();

    fn start(&self) -> Self::State {
        (self.0.marker(b'S'), false, false)
    }

    fn moves(
        &self,
        (pos, has_a, has_b): Self::State,
    ) -> impl IntoIterator<Item = ((), Self::State)> {
        self.0.grid().neighbours(pos).filter_map(move |next| match self.0.grid()[next] {
            b'#' => None,
            b'A' if !has_a => None,
            b'B' if !has_b => None,
            cell => Some(((), (next, has_a || cell == b'a', has_b || cell == b'b'))),
        })
    }

    fn is_goal(&self, (pos, ..): Self::State) -> bool {
        pos == self.0.marker(b'E')
    }
}

/// One word for each set of keys, with `stride` bits for each row.
///
/// The planted fault is a stride of 7. It leaves no gap after a full row, so a step can leak into
/// the next one.
fn fast(case: &Case<Vault>, stride: usize) -> Steps {
    let grid = case.grid();
    let cells = |symbols: &[u8]| -> u64 {
        grid.size()
            .positions()
            .filter(|&pos| symbols.contains(&grid[pos]))
            .map(|pos| 1 << (pos.row * stride + pos.col))
            .sum()
    };
    let open = [&b".SEab"[..], b".SEabA", b".SEabB", b".SEabAB"].map(cells);
    let (a, b, exit) = (cells(b"a"), cells(b"b"), cells(b"E"));
    let (mut reached, mut steps) = ([cells(b"S"), 0, 0, 0], 0);
    while reached.iter().all(|cells| cells & exit == 0) {
        let mut next = reached;
        for (keys, cells) in reached.into_iter().enumerate() {
            let spread = (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & open[keys];
            next[keys] |= spread;
            next[keys | 1] |= spread & a;
            next[keys | 2] |= spread & b;
        }
        if next == reached {
            return Steps(None);
        }
        (reached, steps) = (next, steps + 1);
    }
    Steps(Some(steps))
}

fn with_the_fault() -> Check<Vault> {
    Check::new().solver("no gap", |case| fast(case, 7))
}

fn main() -> Result<(), StressError> {
    if let Some(path) = std::env::args_os().nth(1) {
        println!("{}", Stress::<Vault>::new().run(&Program::file(path)?)?);
    } else if let Err(finding) = with_the_fault().generated(1, 10_000) {
        println!("{finding}");
    }
    Ok(())
}

#[test]
fn the_engines_agree() {
    Check::<Vault>::new().generated(1, 10_000).unwrap();
}

#[test]
fn the_corpus_replays() {
    assert_eq!(Check::<Vault>::new().corpus("examples/own_puzzle/corpus").unwrap(), 3);
}

#[test]
fn the_planted_fault_is_found_and_shrunk() {
    let finding = with_the_fault().generated(1, 10_000).unwrap_err();
    assert_eq!(finding.cases()[0].grid().size().area(), 2 * 7, "{finding}");
}

#[test]
#[cfg(unix)]
fn an_outside_program_that_always_answers_one_is_caught() {
    let program = Program::command("sh", ["-c", "read count; yes 1 | head -n $count"]);
    let report = Stress::<Vault>::new().run(&program).unwrap();
    assert_eq!(
        (report.verdict(), report.cases()[0].to_string().as_str()),
        (gridproof::Verdict::WrongAnswer, "2 2\nS.\n.E\n"),
        "{report}"
    );
}
