//! A `.map` file: the lines `type`, `height`, `width` and `map`, and then the rows.

use std::io::Read;

use super::EXPECTED_BYTES;
use crate::cases::read::Tokens;
use crate::model::{ErrorKind, Grid, InputError, MAX_SIDE, Quantity, Size};
use crate::puzzles::path::{OPEN, WALL};
use crate::support::text::{counted, quoted};

/// A cell of water. It can be crossed, but no step leads from it to land or back.
pub(crate) const WATER: u8 = b'~';

/// Reads a `.map` file as a grid of `.` for land, `#` for a blocked cell and `~` for water. Water can
/// be crossed, but no step leads from it to land or back.
///
/// ```
/// let grid = gridproof::moving_ai::parse_map("type octile\nheight 1\nwidth 4\nmap\n.GTW\n")?;
/// assert_eq!(grid.cells(), b"..#~");
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// # Errors
///
/// The first rule that the text breaks, with its line and column.
pub fn parse_map(text: impl AsRef<[u8]>) -> Result<Grid, InputError> {
    read(&mut text.as_ref())
}

/// The grid, with only open cells, water and walls.
pub(super) fn read(input: &mut dyn Read) -> Result<Grid, InputError> {
    let mut tokens = Tokens::new(input, EXPECTED_BYTES)?;
    tokens.begin()?;
    let size = header(&mut tokens)?;
    let mut cells = Vec::with_capacity(size.area());
    for row in 0..size.height {
        if !tokens.advance()? {
            return Err(
                tokens.ends_early(&format!("after {row} of {}", counted(size.height, "row")))
            );
        }
        let text = tokens.rest();
        let start = cells.len();
        cells.extend(text.bytes().map(cell));
        if let Some(at) = memchr::memchr(0, &cells[start..]) {
            let stray = &text[at..text.ceil_char_boundary(at + 1)];
            let message = format!(
                "stray character {}; `.GSE` are land, `W` is water and `@OT` are blocked",
                quoted(stray)
            );
            return Err(InputError::new(ErrorKind::StrayCharacter, message)
                .at(tokens.place_within(at..at + stray.len())));
        }
        if text.len() != size.width {
            let message = format!(
                "row {} has {}, but the header says {}",
                row + 1,
                counted(text.len(), "cell"),
                size.width
            );
            return Err(tokens.error(ErrorKind::RaggedRow, message));
        }
        tokens.take(size.width);
    }
    if tokens.advance()? {
        return Err(tokens.error(
            ErrorKind::WrongCount,
            format!("the header says {}, but more follows", counted(size.height, "row")),
        ));
    }
    Ok(Grid::from_cells(size, cells))
}

/// Zero for a byte that is no cell. There is no branch, so that a row compiles to vector code.
fn cell(byte: u8) -> u8 {
    let upper = byte.to_ascii_uppercase();
    let is_any =
        |symbols: &[u8]| symbols.iter().fold(0, |any, &symbol| any + u8::from(upper == symbol));
    // In the maps of the MAPF competition, `S` and `E` are stations on open ground.
    is_any(b".GSE") * OPEN + is_any(b"W") * WATER + is_any(b"@OT") * WALL
}

fn header(tokens: &mut Tokens<'_>) -> Result<Size, InputError> {
    let (mut height, mut width) = (None, None);
    loop {
        if !tokens.advance()? {
            return Err(tokens.ends_early("before the line `map`"));
        }
        let (name, side) = match (tokens.word(), height.zip(width)) {
            ("map", Some((height, width))) => {
                tokens.take("map".len());
                return Ok(Size { height, width });
            }
            ("type", _) => {
                map_type(tokens)?;
                continue;
            }
            ("map", None) => {
                let missing = if height.is_none() { "height" } else { "width" };
                let message = format!("the header has no `{missing}`");
                return Err(tokens.error(ErrorKind::StrayCharacter, message));
            }
            ("height", _) => ("height", &mut height),
            ("width", _) => ("width", &mut width),
            (word, _) => {
                let message = format!(
                    "a Moving AI map begins with `type`, `height`, `width` and `map`, not {}",
                    quoted(word)
                );
                return Err(tokens.error(ErrorKind::StrayCharacter, message));
            }
        };
        if side.is_some() {
            let message = format!("the header has a second `{name}`");
            return Err(tokens.error(ErrorKind::StrayCharacter, message));
        }
        tokens.take(name.len());
        *side = Some(tokens.number(&Quantity::new(name, 1, MAX_SIDE as u32))? as usize);
    }
}

/// Takes the line `type`. The cells of any other type than `octile` mean something else.
fn map_type(tokens: &mut Tokens<'_>) -> Result<(), InputError> {
    let name = tokens.rest()["type".len()..].trim_start();
    let (is_known, name) =
        (name.is_empty() || name.eq_ignore_ascii_case("octile"), name.to_owned());
    tokens.take(tokens.rest().len() - name.len());
    if !is_known {
        let message =
            format!("a map of type {} cannot be read, only one of type `octile`", quoted(&name));
        return Err(tokens.error(ErrorKind::StrayCharacter, message));
    }
    tokens.take(name.len());
    Ok(())
}

/// The map as a walker on `terrain` has it: that is `open`, and all else is `wall`, since no step joins
/// land and water. `None` if `terrain` is blocked.
pub(crate) fn only(terrain: u8, map: &Grid, [open, wall]: [u8; 2]) -> Option<Grid> {
    let mut grid = (terrain != WALL).then(|| map.clone())?;
    grid.map_cells(|cell| if cell == terrain { open } else { wall });
    Some(grid)
}

/// The land and the water, each as a grid of its own if `map` has any.
pub(crate) fn terrains(map: &Grid) -> impl Iterator<Item = Grid> {
    let present = [OPEN, WATER].into_iter().filter(|it| map.cells().contains(it));
    present.filter_map(|it| only(it, map, [OPEN, WALL]))
}
