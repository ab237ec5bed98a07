//! The property of the readers' fuzz targets.

use crate::cases::read::{decoded, parse_cases, resaved, strict};
use crate::cases::recipe::Recipe;
use crate::model::{LOOKAHEAD, Puzzle, PuzzleRef, print_cases};
use crate::support::random::Random;

/// The body of a parser's fuzz target.
///
/// # Panics
///
/// Unless all of this holds:
/// - what parses gives the same cases when it is printed, and when it is saved in some other way;
/// - so does a recipe;
/// - a file that `validate` accepts is byte for byte what its cases print as;
/// - a fast path takes only text that the tolerant reader takes too, with the same answers.
pub fn reader<P: Puzzle>(bytes: &[u8]) {
    let puzzle = &PuzzleRef::<P>::of_type();
    if let Ok(cases) = parse_cases::<P>(bytes) {
        let saved = resaved(puzzle.shape(), &cases, &mut Random::from_bytes(bytes).fork());
        assert_eq!(parse_cases(&saved).as_ref(), Ok(&cases), "{:?}", decoded(&saved));
        assert_eq!(parse_cases(print_cases(&cases)).as_ref(), Ok(&cases));
    }
    if let Ok(recipe) = Recipe::parse(puzzle, bytes).map(|recipe| recipe.to_string()) {
        assert_eq!(Recipe::parse(puzzle, recipe.as_bytes()).map(|it| it.to_string()), Ok(recipe));
    }
    let mut is_valid = true;
    if strict::validate(puzzle, bytes, &mut |_| is_valid = false).is_ok() && is_valid {
        assert_eq!(
            print_cases(&parse_cases::<P>(bytes).expect("a valid file parses")).as_bytes(),
            bytes
        );
    }
    let after_count = memchr::memchr(b'\n', bytes).map_or(bytes, |end| &bytes[end + 1..]);
    let padded = [after_count, &[0; LOOKAHEAD]].concat();
    for engine in P::engines() {
        let Some(fast_path) = &engine.fast_path else { continue };
        let mut output = Vec::new();
        let progress = fast_path(&padded, u64::MAX, &mut output);
        let taken =
            [format!("{}\n", progress.cases).as_bytes(), &after_count[..progress.bytes]].concat();
        let cases =
            parse_cases::<P>(&taken).expect("a fast path took text that the reader refuses");
        let answer = |case| format!("{}\n", (engine.solve)(case).expect("a fast path answered it"));
        assert_eq!(
            String::from_utf8_lossy(&output),
            cases.iter().map(answer).collect::<String>(),
            "{cases:?}"
        );
    }
}
