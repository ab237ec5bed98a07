//! Recipes from a seed, and the fixed ones that reach the limits of `solve`.

use super::corridor::pitch;
use super::{Recipe, Steps};
use crate::case::Case;
use crate::format::MAX_SIDE;
use crate::generate::{Dice, Generator};
use crate::grid::Size;
use crate::puzzle::Puzzle;

/// The text of the recipe that this seed gives, for the properties.
pub fn generated_recipe<P: Puzzle>(seed: u64) -> String {
    Recipe::<P>::generated(seed, 0).to_string()
}

impl<P: Puzzle> Recipe<P> {
    /// Recipe number `index` of the run with this `seed`. The longer the run, the larger they get.
    pub(crate) fn generated(seed: u64, index: u64) -> Self {
        let most_cells = (index as usize).saturating_mul(1 << 11).clamp(1 << 17, 1 << 24);
        Self::draw(&mut Dice::seeded(seed, index), most_cells)
    }

    /// A recipe of any magnitude up to about `most_cells`.
    pub(crate) fn draw(dice: &mut Dice<'_>, most_cells: usize) -> Self {
        let cells = dice.any_magnitude(64, most_cells).max(dice.any_magnitude(64, most_cells));
        let mut steps = Steps { turn: [dice.below(8)], ..Steps::NONE };
        let generator = Generator::<P>::new();
        if dice.one_in(16) {
            let count = dice.any_magnitude(1, 8);
            let cases: Vec<_> = (0..count).map(|_| generator.draw(dice.fork())).collect();
            let once: usize = cases.iter().map(|case| case.grid().size().area()).sum();
            let steps = Steps { repeat: [cells.div_ceil(once)], ..steps };
            return Self::new(cases, steps).expect("contest cases make a recipe");
        }

        // The room to fill is as often thin as square, and each step takes what it likes of it.
        let height = dice.any_magnitude(1, MAX_SIDE.min(cells));
        let room = [height, (cells / height).min(MAX_SIDE)];
        let core = generator.draw(dice.fork());
        let has_corridor = dice.one_in(2);
        // A body has to be searched, so it gets a small part of the room.
        let share = if has_corridor { 8 } else { 2 };
        let sides = [core.grid().size().height, core.grid().size().width];
        let (stretches, tiles) = (dice.one_in(3), dice.one_in(2));
        for axis in 0..2 {
            let part = if room[axis] > room[1 - axis] && !has_corridor { 1 } else { share };
            let most = (room[axis] / part / sides[axis]).max(1);
            steps.stretch[axis] = if stretches { dice.any_magnitude(1, most) } else { 1 };
            steps.tile[axis] = if tiles { most / steps.stretch[axis] } else { 1 };
        }
        let mut recipe = Self { cases: vec![core], steps };
        if has_corridor {
            let wave = if dice.one_in(2) { 0 } else { dice.any_magnitude(1, 32) };
            let rows = room[0].saturating_sub(recipe.body_size().height + wave + 2);
            let lanes = if dice.one_in(4) { dice.below(rows + 1) } else { rows } / pitch(wave) + 1;
            recipe.steps.corridor = [lanes, room[1].min(MAX_SIDE - 2 * Self::RIM), wave];
        }
        // Walls cost next to nothing, so they may take the case well past its room.
        if dice.one_in(2) {
            recipe.pad_up_to(dice, 4 * cells);
        }
        recipe.steps.searches = [dice.any_magnitude(1, (cells / recipe.cost()).clamp(3, 400))];

        let route = recipe.corridor().steps() as usize
            + recipe.body_size().height
            + recipe.body_size().width;
        let parameters: Vec<_> = (P::FORMAT.parameters.iter())
            .map(|parameter| {
                let (least, limit) = (parameter.min as usize, parameter.limit as usize);
                // A parameter tells only if the route is long enough to meet it a few times.
                let most = if dice.one_in(8) { limit } else { (route / 2).clamp(least, limit) };
                dice.any_magnitude(least, most) as u32
            })
            .collect();
        let core = Case::new(recipe.core().grid().clone(), &parameters).expect("they are in range");
        Self::new(vec![core], recipe.steps).expect("each step keeps within the longest side")
    }

    fn pad_up_to(&mut self, dice: &mut Dice<'_>, most_cells: usize) {
        let first = dice.below(2);
        for axis in [first, 1 - first] {
            let sides = [self.size().height, self.size().width];
            let longest = (most_cells / sides[1 - axis]).clamp(sides[axis], MAX_SIDE);
            let spare = dice.any_magnitude(sides[axis], longest) - sides[axis];
            let before = if dice.one_in(2) { spare } else { dice.below(spare + 1) };
            (self.steps.pad[axis], self.steps.pad[axis + 2]) = (before, spare - before);
        }
    }

    /// The recipes that reach each limit of `solve`, the dearest first.
    pub(crate) fn landmarks() -> Vec<Self> {
        let none = Steps::NONE;
        let noise = Self::pattern("random", 12, 13);
        let braid = Self::pattern("braid", 31, 31);
        let open = Self::pattern("open", 3, 3);
        let inner = |case: &Case<P>| case.grid().size().height - 2 * Self::RIM;
        let copies = |case: &Case<P>, side: usize| (side - 2 * Self::RIM) / (inner(case) + 1);
        let winding = |case: &Case<P>, [height, width]: [usize; 2], wave: usize, turn: usize| {
            let rows = height - case.grid().size().height - wave - 2;
            let corridor = [rows / pitch(wave) + 1, width - 2 * Self::RIM, wave];
            Steps { corridor, turn: [turn], ..none }
        };
        let mut recipes = Vec::new();
        let mut add = |case: &Case<P>, parameter: u32, steps: Steps| {
            let parameters: Vec<_> =
                P::FORMAT.parameters.iter().map(|it| parameter.clamp(it.min, it.limit)).collect();
            let case = Case::new(case.grid().clone(), &parameters).expect("they are in range");
            recipes.push(Self::new(vec![case], steps).expect("a landmark fits"));
        };

        // The longest route, with a period past 2²⁴ that still comes round several times.
        add(&noise, (1 << 24) + 3, winding(&noise, [MAX_SIDE; 2], 15, 0));
        let quick_lanes = P::EXTRAS.longest_quick_corridor as usize / (2 * MAX_SIDE);
        if quick_lanes < MAX_SIDE / 3 {
            add(
                &noise,
                (1 << 22) + 1,
                Steps { corridor: [quick_lanes, 8190, 100], turn: [1], ..none },
            );
        }
        // Junctions and wide frontiers at the highest cell numbers, after a long route.
        let tile = [copies(&braid, 400); 2];
        let steps = Steps { tile, corridor: [40, 1000, 3], searches: [6], ..none };
        add(&braid, 70_001, Self::in_the_last_corner(&braid, steps));
        add(&open, 1, Steps { stretch: [400 / inner(&open); 2], searches: [2], ..none });
        for (turn, period) in [(0, 1), (1, 2), (3, 257), (4, 3), (6, 65_537), (7, 1000)] {
            // Answers past 2¹⁶ in straight lanes and in waves, and the longest sides in thin cases.
            let wave = turn % 2 * 5;
            add(&braid, period, Steps { searches: [3], ..winding(&braid, [640; 2], wave, turn) });
            let sides = if turn % 3 == 0 { [MAX_SIDE, 16] } else { [40, MAX_SIDE] };
            add(&noise, period, Steps { searches: [3], ..winding(&noise, sides, wave, turn) });
            let tile = [copies(&noise, MAX_SIDE), 2];
            add(&noise, period, Steps { tile, turn: [turn], searches: [3], ..none });
        }
        // More searches on one map, and more cases in one file, than 16 bits count.
        add(&Self::pattern("braid", 7, 9), 1, Steps { searches: [66_000], ..none });
        add(&Self::pattern("random", 4, 5), 1, Steps { repeat: [66_000], ..none });
        let mixed = (0..61).map(|index| Generator::new().case(1, index)).collect::<Vec<_>>();
        let cells: usize = mixed.iter().map(|case| case.grid().size().area()).sum();
        let long_file = Steps { repeat: [(1 << 21) / cells], ..none };
        recipes.push(Self::new(mixed, long_file).expect("a landmark fits"));
        recipes
    }

    /// A small case of `family` that has a route.
    fn pattern(family: &str, height: usize, width: usize) -> Case<P> {
        let generator =
            Generator::new().family(family).and_then(|it| it.size(Size { height, width }));
        let generator = generator.expect("every puzzle with recipes has this family and size");
        (0..)
            .map(|index| generator.case(1, index))
            .find(Case::is_connected)
            .expect("some have a route")
    }

    /// `steps`, padded above and to the left until it lies past cell 2²⁴, in the last rows.
    fn in_the_last_corner(case: &Case<P>, steps: Steps) -> Steps {
        let size = Self { cases: vec![case.clone()], steps }.size();
        Steps { pad: [MAX_SIDE - size.height, MAX_SIDE / 4 + 200 - size.width, 0, 0], ..steps }
    }
}
