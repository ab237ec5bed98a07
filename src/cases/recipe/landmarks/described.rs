//! The landmarks of a puzzle file. They follow from its shape, and know nothing of any one puzzle.
//!
//! A landmark that a puzzle's limits or promises rule out is left out.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::cases::generate::Generator;
use crate::cases::recipe::room::room;
use crate::cases::recipe::workshop::{Scale, Workshop};
use crate::cases::recipe::{Recipe, Steps, weight};
use crate::cases::worst::LargestCases;
use crate::model::{Case, Kind, LAYER, Puzzle, Shape};

/// The cells that a search may take in most landmarks of a quick check. A corridor of so many is well
/// past 16 bits, and so is half of it.
const QUICK_CELLS: usize = 140_000;

/// The same in a check that is not quick. Even half of it is more than a contest's limits allow.
const MOST_CELLS: usize = 1 << 23;

/// A word holds 64 cells of a line, or from 56 on if it is loaded from the middle of a byte.
const WORD_ENDS: RangeInclusive<usize> = 56..=67;

pub(super) fn landmarks(puzzle: &Puzzle, is_quick: bool) -> Vec<Recipe> {
    let Ok(generator) = Generator::of(puzzle).up_to(16).proven() else { return Vec::new() };
    let ([_, sides @ ..], shape) = (puzzle.shape().most_sides(), puzzle.shape());
    let cells = if is_quick { QUICK_CELLS } else { MOST_CELLS };
    let usual = Scale { sides, cells, is_in_the_corner: !is_quick, parameter: i64::MAX };

    let mut list = List { shop: Workshop::new(&generator), generator, shape, recipes: Vec::new() };
    if shape.has_grid() {
        list.add_corridors(usual);
        list.add_lined_corridors(usual);
        list.add_rival_routes(usual);
    }
    list.add_areas(usual);
    list.add_long_files();
    if !is_quick {
        let largest = LargestCases::new(puzzle, &list.generator, usize::MAX, 1);
        let alone = |(_, case)| Recipe::new(vec![case], Steps::NONE).ok();
        list.recipes.extend(largest.strained().into_iter().filter_map(alone));
    }
    list.recipes.sort_by_cached_key(|recipe| Reverse(recipe.cost()));
    list.recipes
}

/// `case` with walls on all free cells of one row.
fn barred(case: &Case, row: usize) -> Option<Case> {
    let mut draft = case.draft();
    for pos in draft.grid.size().positions().filter(|pos| pos.row == row) {
        if draft.is_free(case.shape(), pos) {
            draft.grid[pos] = case.shape().wall;
        }
    }
    case.with_draft(draft)
}

struct List<'a> {
    generator: Generator,
    shop: Workshop,
    shape: &'a Shape,
    recipes: Vec<Recipe>,
}

impl List<'_> {
    /// The route's length and cost, the length of a slide, and the hazard's time.
    fn add_corridors(&mut self, usual: Scale) {
        let Some(plain) = room(&self.shop.model, self.shape.least_sides()[LAYER], &[]) else {
            return;
        };
        let (none, weight) = (Steps::NONE, weight(&plain, self.shape.most_sides()));
        // A parameter that is a budget runs out on the way, once past 16 bits and once past 8.
        let longest = Scale { parameter: 100_000, ..usual.times(4, 1).in_the_corner() };
        self.add_corridor(&plain, longest, 0, none);
        let short = Scale { parameter: 300, ..usual.times(1, 8) };
        self.add_corridor(&plain, short, 0, Steps { turn: [3], ..none });
        // Waves bend in nearly every cell, so the cost is high whatever a move costs.
        self.add_corridor(
            &plain,
            usual.times(weight.min(6), 1).times(2, 3),
            5,
            Steps { turn: [4], ..none },
        );
        // A search that follows a line a word at a time must meet a bend at every offset near the word's end.
        for width in WORD_ENDS.filter(|&it| usual.sides.iter().all(|&side| it < side)) {
            let steps = Steps { corridor: [3, width, 0], turn: [width % 2 * 4], ..none };
            self.recipes.extend(self.shop.fitted(
                &plain,
                Scale { is_in_the_corner: false, ..usual },
                steps,
            ));
        }
        if self.shape.most_cells() < QUICK_CELLS && weight <= 2 {
            // `solve` takes more than the contest asks, and there a dear route passes 32 bits.
            let [_, sides @ ..] = &self.shape.sides;
            let sides = sides.each_ref().map(|side| side.limit.min(1000) as usize);
            self.add_corridor(&plain, Scale { sides, cells: 5 * QUICK_CELLS, ..usual }, 0, none);
        }
        if self.shop.model.puzzle().walker.iter().any(|walker| walker.hazard().is_some()) {
            self.add_corridor(&plain, usual.in_the_corner(), 0, Steps { race: [1], ..none });
            self.add_corridor(&plain, usual, 0, Steps { race: [2], turn: [4], ..none });
        }
    }

    /// Jumps, portals, and the planes of the memory.
    fn add_lined_corridors(&mut self, usual: Scale) {
        let (none, layers) = (Steps::NONE, self.shape.least_sides()[LAYER]);
        let (Some(plain), symbols) = (room(&self.shop.model, layers, &[]), self.shape.fillers())
        else {
            return;
        };
        let run_of = |kind: Kind| {
            let first = symbols.iter().position(|&code| self.shape.symbols.is(code, kind))?;
            Some((first, symbols.iter().filter(|&&code| self.shape.symbols.is(code, kind)).count()))
        };
        let (walls, specials) = (run_of(Kind::Wall), run_of(Kind::Other).or(run_of(Kind::Open)));
        // A chain of islands is worth its time only if the rules have more than four offsets.
        if let Some((wall, _)) = walls.filter(|_| weight(&plain, plain.header().sides) > 1) {
            self.add_corridor(
                &plain,
                usual.times(8, 1).in_the_corner(),
                0,
                Steps { apart: [1], line: [wall, 1, 2], ..none },
            );
        }
        let Some((first, count)) = specials else { return };
        self.add_corridor(&plain, usual, 0, Steps { line: [first, count, 1], ..none });
        self.add_corridor(
            &plain,
            usual.in_the_corner(),
            0,
            Steps { line: [first, count, 37], ..none },
        );
        // Every symbol can be fetched in any order, before the corridor asks for all of them.
        if let Some(showroom) = room(&self.shop.model, layers, &symbols[first..][..count]) {
            let steps = Steps { line: [first, count, 1], reverse: [1], ..none };
            self.add_corridor(&showroom, usual.times(1, 16), 0, steps);
        }
    }

    /// The numbers of tiles, layers and starts, and the width of a frontier.
    fn add_areas(&mut self, usual: Scale) {
        let [layers, rows, cols] = self.shape.most_sides();
        let Some(open) = room(&self.shop.model, layers, &[]) else { return };
        // Where a cell is quick to search, this is a whole grid of 2,048 × 2,048.
        let is_plain = weight(&open, [layers, rows, cols]) == 1;
        self.add_area(&open, usual.times(if is_plain { 30 } else { 6 }, 1).in_the_corner(), 0);
        if !self.shape.square {
            self.add_area(&open, Scale { sides: [rows, 1], ..usual }, 2);
            self.add_area(&open, Scale { sides: [1, cols], ..usual }, 1);
        }

        if let specials @ [_, ..] = &self.shape.specials()[..]
            && let Some(showroom) = room(&self.shop.model, layers, specials)
        {
            self.add_area(&showroom, usual.times(5, 1).in_the_corner(), 0);
        }
        for (index, family) in
            ["random", "braid"].into_iter().enumerate().filter(|_| self.shape.has_grid())
        {
            let generator = self.generator.clone().favouring(family).up_to(400);
            let cases = (0..6).map(|draw| generator.case(index as u64, draw));
            let core = cases.max_by_key(|case| case.grid().size().area()).expect("some were drawn");
            self.add_area(
                &core,
                Scale { is_in_the_corner: index == 0, ..usual.times(1, 2) },
                3 * index,
            );
        }
    }

    /// A narrow way that is straight, against a roomy one that winds. Either may be the better, and a
    /// search that heads for the goal meets the straight one first.
    fn add_rival_routes(&mut self, usual: Scale) {
        let generator = self.generator.clone().favouring("maze").up_to(64);
        let mut cores = Vec::from_iter((0..16).map(|index| generator.case(3, index)));
        cores.sort_by_key(|case| Reverse(case.grid().size().area()));
        for core in cores.iter().take(4) {
            let [_, sides @ ..] = core.header().sides;
            let stretch = [0, 1]
                .map(|axis| (usual.sides[axis].saturating_sub(8) / sides[axis] / 2).clamp(1, 4));
            let steps = Steps { stretch, tile: [1, 2], pad: [4; 4], bypass: [1], ..Steps::NONE };
            self.recipes.extend(self.shop.fitted(core, usual, steps));
        }
    }

    /// More cases in one file than 8 bits count, and cases that differ in only one early or late row.
    fn add_long_files(&mut self) {
        let [layers, sides @ ..] = self.shape.most_sides();
        let open = room(&self.shop.model, layers.min(2), &[]).filter(|_| self.shape.has_walls());
        let alike = open.and_then(|open| {
            let tile =
                [0, 1].map(|axis| (sides[axis].min(80) / open.header().sides[axis + 1]).max(1));
            let steps = Steps { tile, pad: [self.shop.fence; 4], ..Steps::NONE };
            let open = Recipe::new(vec![open], steps).ok()?.build().ok()?.case;
            let [early, late] =
                [2, open.grid().size().height.checked_sub(3)?].map(|row| barred(&open, row));
            let cases = vec![open.clone(), late?, open, early?];
            Recipe::new(cases, Steps { repeat: [7], ..Steps::NONE }).ok()
        });
        self.recipes.extend(alike);

        let cases = Vec::from_iter((0..7).map(|index| self.generator.case(2, index)));
        let repeats = ((self.shape.most_cases - 1) / cases.len()).min(40);
        if repeats > 0 {
            self.recipes.extend(Recipe::new(cases, Steps { repeat: [repeats], ..Steps::NONE }));
        }
    }

    fn add_corridor(&mut self, core: &Case, scale: Scale, wave: usize, steps: Steps) {
        self.recipes.extend(self.shop.corridor(core, scale, wave, steps));
    }

    fn add_area(&mut self, core: &Case, scale: Scale, turn: usize) {
        self.recipes.extend(self.shop.area(core, scale, turn));
    }
}
