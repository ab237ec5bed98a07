//! Maps with scenarios, generated or from Moving AI files.

use std::fmt::Write;
use std::fs;

use gridproof::{Generator, Grid, Pos, Size};

use crate::common::Result;

pub struct Input {
    pub grid: Grid,
    /// Pairs of open cells.
    pub scenarios: Vec<(Pos, Pos)>,
}

impl Input {
    /// With scenarios spread evenly over the open cells. `maze+30` is a maze that a square hall
    /// covers to 30%.
    pub fn generated(name: &str, side: usize, scenarios: usize) -> Result<Self> {
        let (family, percent) = name.split_once('+').unwrap_or((name, "0"));
        let hall = (side * side * percent.parse::<usize>()? / 100).isqrt();
        let size = Size { height: side, width: side };
        let case = Generator::<gridproof::Path>::new().family(family)?.size(size)?.case(1, 0);
        let is_wall = |pos: Pos| case.grid()[pos] == b'#' && pos.row.max(pos.col) >= hall;
        let grid = Grid::from_fn(size, |pos| if is_wall(pos) { b'#' } else { b'.' });
        let scattered =
            (1_u64..).map(|index| index.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32);
        let places = scattered.map(|bits| Pos {
            row: (bits as usize >> 16) % side,
            col: (bits as usize & 0xffff) % side,
        });
        let open: Vec<_> = places.filter(|&pos| grid[pos] == b'.').take(2 * scenarios).collect();
        Ok(Self { scenarios: open.chunks(2).map(|pair| (pair[0], pair[1])).collect(), grid })
    }

    /// Reads well-formed files, and keeps `most` scenarios spread evenly over the list.
    pub fn read(map: &std::path::Path, most: usize) -> Result<Self> {
        let text = fs::read_to_string(map)?;
        let rows: Vec<_> = text.lines().skip(4).map(str::as_bytes).collect();
        let size =
            Size { height: rows.len(), width: rows.first().ok_or("the map has no rows")?.len() };
        let grid = Grid::from_fn(size, |pos| {
            if matches!(rows[pos.row][pos.col], b'.' | b'G' | b'S') { b'.' } else { b'#' }
        });
        let scenario = |line: &str| {
            let numbers = line
                .split_whitespace()
                .skip(4)
                .take(4)
                .map(str::parse)
                .collect::<std::result::Result<Vec<_>, _>>()?;
            Ok((Pos { col: numbers[0], row: numbers[1] }, Pos { col: numbers[2], row: numbers[3] }))
        };
        let all = fs::read_to_string(map.with_added_extension("scen"))?
            .lines()
            .skip(1)
            .map(scenario)
            .collect::<Result<Vec<_>>>()?;
        let kept = most.min(all.len());
        Ok(Self { grid, scenarios: (0..kept).map(|index| all[index * all.len() / kept]).collect() })
    }

    /// Writes `map`, and its scenarios beside it.
    pub fn write(&self, map: &std::path::Path) -> Result {
        let Size { height, width } = self.grid.size();
        fs::write(
            map,
            format!(
                "type octile\nheight {height}\nwidth {width}\nmap\n{}",
                self.grid.to_string().replace('#', "@")
            ),
        )?;
        let mut text = String::from("version 1\n");
        for (start, goal) in &self.scenarios {
            writeln!(
                text,
                "0 map {width} {height} {} {} {} {} 0",
                start.col, start.row, goal.col, goal.row
            )?;
        }
        Ok(fs::write(map.with_added_extension("scen"), text)?)
    }
}
