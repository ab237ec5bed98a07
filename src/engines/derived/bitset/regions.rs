//! The regions of the goal cells.
//!
//! Where every move can be taken back, a region is all that its first cell leads to, and it is flooded a
//! word at a time. Other rules get Gabow's path-based search for strong components, a cell at a time.

use super::board::Board;
use super::compiler::Compiler;
use super::frontier::Spot;
use super::moves::{self, Sink};
use super::program::Effect;
use super::tiling::occupied;
use crate::engines::derived::Solution;
use crate::engines::variants::mark_reached;
use crate::model::Failure;
use crate::model::expression::Node;
use crate::rules::{By, Find, Move, Rulebook, fixed};

pub(super) fn run(
    mut compiler: Compiler<'_>,
    goals: &[u64],
    find: Find,
    shuns_floods: bool,
) -> Result<Solution, Failure> {
    let sizes = match is_reversible(compiler.rules) && !shuns_floods {
        true => flooded(&mut compiler, goals)?,
        false => strong_components(&mut compiler, goals)?,
    };
    Ok(Solution::of_regions(find, sizes))
}

/// Whether a move leads back wherever one leads from a cell that moves may end on.
fn is_reversible(rules: &Rulebook) -> bool {
    let has_its_opposites = |one: &Move| {
        let By::Offsets(list) = &one.by else { return true };
        let all = Vec::from_iter(list.iter().map(fixed));
        all.iter().all(|it| it.is_some() && all.contains(&it.map(|it| it.map(i64::wrapping_neg))))
    };
    rules.moves.iter().all(|one| {
        one.condition.is_none()
            && one.onto == rules.moves[0].onto
            && one.length.iter().all(|end| matches!(end.tree, Node::Number(_)))
            && !matches!(one.by, By::Twin)
            && has_its_opposites(one)
    })
}

/// The ends of moves, as tiles and their cells.
struct Ends<'a> {
    list: &'a mut Vec<(usize, u64)>,
    /// The cells whose region is known. They are left out.
    done: &'a [u64],
}

impl Sink for Ends<'_> {
    #[inline(always)]
    fn land(&mut self, _: Effect, tile: usize, bits: u64) -> Result<(), Failure> {
        let fresh = bits & !self.done[tile];
        self.list.extend((fresh != 0).then_some((tile, fresh)));
        Ok(())
    }

    fn land_on_twins(
        &mut self,
        effect: Effect,
        place: usize,
        board: &Board<'_>,
    ) -> Result<(), Failure> {
        let mut twins = board.tiles_of(board.facts.cells[place]).into_iter();
        twins.try_for_each(|(tile, bits)| self.land(effect, tile, bits))
    }
}

/// The goal cells in each region, for rules that are [reversible](is_reversible).
fn flooded(compiler: &mut Compiler<'_>, goals: &[u64]) -> Result<Vec<usize>, Failure> {
    mark_reached("file: flood");
    let (program, rules) = (compiler.program(0)?, compiler.rules);
    let onto = compiler.board.mask(|code| rules.moves[0].onto.contains(code))?;
    compiler.allowance.hold::<u64>(goals.len())?;
    let (mut sizes, mut done, mut list) = (Vec::new(), vec![0; goals.len()], Vec::new());
    for (first, bits) in occupied(goals) {
        // No move leads back to a cell that none may end on.
        sizes.extend((0..(bits & !onto[first]).count_ones()).map(|_| 1));
        while let seeds @ 1.. = bits & onto[first] & !done[first] {
            let mut size = 0;
            list.push((first, seeds & seeds.wrapping_neg()));
            while let Some((tile, bits)) = list.pop() {
                let bits = program.flood(tile, bits & !done[tile], done[tile]);
                if bits != 0 {
                    done[tile] |= bits;
                    size += (bits & goals[tile]).count_ones() as usize;
                    let (spot, ends) = (
                        Spot { plane: 0, tile: tile as u32 },
                        &mut Ends { list: &mut list, done: &done },
                    );
                    moves::make_all(compiler, &program, spot, bits, ends)?;
                    compiler.allowance.spend(program.words)?;
                }
            }
            sizes.push(size);
        }
    }
    Ok(sizes)
}

/// A step of a search in depth, about the cell that is this bit of this tile.
#[derive(Clone, Copy)]
enum Task {
    Enter(usize, u64),
    Leave(usize, u64),
}

/// The goal cells in each region, for any rules.
fn strong_components(compiler: &mut Compiler<'_>, goals: &[u64]) -> Result<Vec<usize>, Failure> {
    mark_reached("file: components");
    let (program, tiling, allowance) =
        (compiler.program(0)?, compiler.board.tiling, compiler.allowance);
    allowance.hold::<([u32; 64], u64)>(goals.len())?;
    // The path holds the cells that have been entered and have no region yet. Each has its depth there, from 1.
    let (mut path, mut depths) = (Vec::new(), vec![[0_u32; 64]; goals.len()]);
    // These are the depths at which the path's regions begin, as far as the moves so far show.
    let mut roots = Vec::new();
    let (mut sizes, mut done, mut list) = (Vec::new(), vec![0; goals.len()], Vec::new());
    let mut tasks = Vec::new();
    let enter = |tasks: &mut Vec<_>, (tile, bits): (usize, u64)| {
        tasks.extend(tiling.cells(tile, bits).map(|(bit, _)| Task::Enter(tile, bit)));
        allowance.hold::<Task>(bits.count_ones() as usize)
    };
    occupied(goals).try_for_each(|it| enter(&mut tasks, it))?;
    while let Some(task @ (Task::Enter(tile, bit) | Task::Leave(tile, bit))) = tasks.pop() {
        allowance.release::<Task>(1);
        let depth = &mut depths[tile][bit.trailing_zeros() as usize];
        match task {
            _ if done[tile] & bit != 0 => {}
            Task::Enter(..) if *depth > 0 => {
                roots.truncate(roots.partition_point(|it| *it <= *depth))
            }
            Task::Enter(..) => {
                allowance.hold::<[Task; 2]>(1)?;
                path.push((tile, bit));
                *depth = path.len() as u32;
                roots.push(*depth);
                tasks.push(Task::Leave(tile, bit));
                let (spot, ends) = (
                    Spot { plane: 0, tile: tile as u32 },
                    &mut Ends { list: &mut list, done: &done },
                );
                moves::make_all(compiler, &program, spot, bit, ends)?;
                list.drain(..).try_for_each(|it| enter(&mut tasks, it))?;
            }
            Task::Leave(..) if roots.pop_if(|root| root == depth).is_some() => {
                let region = path.split_off(*depth as usize - 1);
                region.iter().for_each(|&(tile, bit)| done[tile] |= bit);
                sizes.push(region.iter().filter(|&&(tile, bit)| goals[tile] & bit != 0).count());
            }
            Task::Leave(..) => {}
        }
    }
    Ok(sizes)
}
