//! Recipes from a seed.

use super::corridor::pitch;
use super::parts::rim;
use super::{Recipe, Steps, weight};
use crate::cases::generate::Generator;
use crate::model::{Case, LAYER, MAX_SIDE, Puzzle, count_cells};
use crate::support::random::Random;

/// The small case of a puzzle file has at most this many cells.
const MOST_SMALL_CELLS: usize = 150;

impl Recipe {
    /// Recipe number `index` of the run with this `seed`. The longer the run, the larger they get.
    pub(crate) fn generated(puzzle: &Puzzle, seed: u64, index: u64) -> Option<Self> {
        let most_cells = (index as usize).saturating_mul(1 << 11).clamp(1 << 17, 1 << 24);
        Self::draw(puzzle, &mut Random::seeded(seed, index), most_cells)
    }

    /// What stands in for [that one](Self::generated) if it checks nothing: a large generated case,
    /// with no steps. Unlike steps, the generator can keep any promise.
    pub(crate) fn stand_in(puzzle: &Puzzle, seed: u64, index: u64) -> Option<Self> {
        let generator = Generator::of(puzzle).favouring("largest");
        let small = generator.clone().up_to(MOST_SMALL_CELLS).proven().ok()?.case(seed, index);
        let cells = (1 << 15) / weight(&small, small.header().sides);
        Self::new(vec![generator.up_to(cells).proven().ok()?.case(seed, index)], Steps::NONE).ok()
    }

    /// A recipe of any magnitude up to about `most_cells`. There is none if what is drawn for a puzzle
    /// file breaks its limits or its promises.
    pub(crate) fn draw(
        puzzle: &Puzzle,
        random: &mut Random<'_>,
        most_cells: usize,
    ) -> Option<Self> {
        let cells = random.any_magnitude(64, most_cells).max(random.any_magnitude(64, most_cells));
        let mut steps = Steps { turn: [random.below(8)], ..Steps::NONE };
        let (shape, is_a_file) = (puzzle.shape(), puzzle.walker.is_some());
        let generator = Generator::of(puzzle);
        let generator = if is_a_file { generator.up_to(MOST_SMALL_CELLS) } else { generator };
        if random.one_in(16) && shape.most_cases > 1 {
            let count = random.any_magnitude(1, 8).min(shape.most_cases - 1);
            let cases: Vec<_> = (0..count).map(|_| generator.draw(random.fork())).collect();
            let weight =
                weight(&cases[0], cases[0].header().sides) * if is_a_file { 16 } else { 1 };
            let repeats =
                cells.div_ceil(count_cells(&cases) * weight).min((shape.most_cases - 1) / count);
            return Self::new(cases, Steps { repeat: [repeats], ..steps }).ok();
        }

        // `room` is the height and width that the steps may fill. It is as often thin as square.
        let height = random.any_magnitude(1, MAX_SIDE.min(cells));
        let mut room = [height, (cells / height).min(MAX_SIDE)];
        let core = generator.draw(random.fork());
        let longest = longest_sides(&core, random);
        if is_a_file {
            room = room_in_a_file(&core, cells, longest, random);
        }
        let has_corridor = random.one_in(2);
        // A body has to be searched, so it gets a small part of the room.
        let share = if has_corridor { 8 } else { 1 + usize::from(!is_a_file) };
        let [_, sides @ ..] = core.header().sides;
        let (stretches, tiles) = (random.one_in(3), random.one_in(2) || is_a_file && !has_corridor);
        for axis in 0..2 {
            let part = if room[axis] > room[1 - axis] && !has_corridor { 1 } else { share };
            let most = (room[axis] / part / sides[axis]).max(1);
            steps.stretch[axis] = if stretches { random.any_magnitude(1, most) } else { 1 };
            steps.tile[axis] = if tiles { most / steps.stretch[axis] } else { 1 };
        }
        let mut recipe = Self::new(vec![core], steps).ok()?;
        if has_corridor {
            let wave = if random.one_in(2) { 0 } else { random.any_magnitude(1, 32) };
            if is_a_file {
                recipe.draw_furniture(random);
            }
            let rows = room[0].saturating_sub(recipe.body_size().height + wave + 2);
            let rows = if random.one_in(4) { random.below(rows + 1) } else { rows };
            let lanes = rows / (pitch(wave) + recipe.steps.apart[0]) + 1;
            recipe.steps.corridor = [lanes, room[1].min(MAX_SIDE - 2 * rim(shape)), wave];
        }
        if is_a_file && !random.one_in(4) {
            // Where the border is the goal, a way along it would end at once.
            let has_bypass = random.one_in(4);
            recipe.steps.pad = [if has_bypass { 4 } else { 1 }; 4];
            recipe.steps.bypass = [has_bypass.into()];
        }
        // Walls cost next to nothing, so they may take the case well past its room.
        if random.one_in(2) && shape.has_walls() {
            recipe.pad_up_to(random, 4 * cells / recipe.sides()[LAYER], longest);
        }
        if !is_a_file {
            let most = (cells / recipe.cost()).clamp(3, 400);
            recipe.steps.searches = [random.any_magnitude(1, most)];
        }

        let route = recipe.corridor().steps() as usize
            + recipe.body_size().height
            + recipe.body_size().width;
        let parameters: Vec<_> = (shape.parameters.iter())
            .map(|parameter| {
                let (least, limit) =
                    (parameter.min, if is_a_file { parameter.max } else { parameter.limit });
                // A period or a deadline affects the answer only if it comes round along the route.
                let along = (route as i64 / 2).clamp(least, limit);
                match random.below(8) {
                    1..4 if is_a_file => limit,
                    choice => random
                        .number_of_any_magnitude(least, if choice == 0 { limit } else { along }),
                }
            })
            .collect();
        Self::new(vec![recipe.core().with_parameters(&parameters)?], recipe.steps).ok()
    }

    /// Draws the steps that only a puzzle file has.
    fn draw_furniture(&mut self, random: &mut Random<'_>) {
        let symbols = self.shape().fillers().len();
        self.steps.apart = [if random.one_in(3) { random.between(1, 3) } else { 0 }];
        self.steps.reverse = [usize::from(random.one_in(3))];
        if self.core().puzzle().walker.iter().any(|it| it.hazard().is_some()) && random.one_in(2) {
            self.steps.race = [random.between(1, 3)];
        } else if symbols > 0 && random.one_in(2) {
            let first = random.below(symbols.min(3));
            let count = random.any_magnitude(1, symbols - first);
            self.steps.line = [first, count, random.any_magnitude(1, 64)];
        }
    }

    /// Pads the case by random amounts, up to about `most_cells` in all.
    fn pad_up_to(&mut self, random: &mut Random<'_>, most_cells: usize, longest: [usize; 2]) {
        let first = random.below(2);
        for axis in [first, 1 - first] {
            let sides = [self.size().height, self.size().width];
            let longest = (most_cells / sides[1 - axis]).min(longest[axis]).max(sides[axis]);
            let spare = random.any_magnitude(sides[axis], longest) - sides[axis];
            let before = if random.one_in(2) { spare } else { random.below(spare + 1) };
            self.steps.pad[axis] += before;
            self.steps.pad[axis + 2] += spare - before;
        }
    }
}

/// The most rows and columns of a large case. A puzzle file mostly keeps to its contest's, but `solve`
/// takes more.
fn longest_sides(core: &Case, random: &mut Random<'_>) -> [usize; 2] {
    let [_, sides @ ..] = &core.shape().sides;
    let is_beyond = core.puzzle().walker.is_none() || random.one_in(6);
    sides.each_ref().map(|side| if is_beyond { side.limit } else { side.max } as usize)
}

/// The room for a search of about this many `cells`, in a case like `core`. One side is mostly as long
/// as it may be.
fn room_in_a_file(
    core: &Case,
    cells: usize,
    longest: [usize; 2],
    random: &mut Random<'_>,
) -> [usize; 2] {
    let (layers, axis) = (core.header().sides[LAYER], random.below(2));
    let side = cells.isqrt();
    let cells = (cells / layers / weight(core, [layers, side, side])).max(256);
    let mut room = [cells.isqrt(); 2];
    if !core.shape().square {
        let least = cells.div_ceil(longest[1 - axis]).min(cells.isqrt());
        room[axis] =
            if random.one_in(2) { least } else { random.any_magnitude(least, cells.isqrt()) };
        room[1 - axis] = cells / room[axis];
    }
    // Two lines are left for walls all round.
    [0, 1].map(|axis| room[axis].min(longest[axis].saturating_sub(2)).max(1))
}
