//! Mistakes about where a move leads: its offsets, and the edges of the grid.

use super::Mutants;
use super::moves::{Subject, restrict};
use super::wording::Parser;
use crate::engines::derived::naive::table;
use crate::model::Notation;
use crate::model::expression::{Expression, Name, Node};
use crate::model::{COL, LAYER, ROW};
use crate::rules::{By, Move, Pattern, fixed};
use crate::support::text::quoted;

/// Of a longer list of offsets, only the first and the last are forgotten.
const FEW_OFFSETS: usize = 8;

/// The offsets that have a word of their own.
const DIRECTIONS: [&str; 6] =
    ["up", "right", "down", "left", "to the layer before", "to the next layer"];

impl Mutants<'_> {
    pub(super) fn alter_the_offsets(&mut self, subject: &Subject<'_>) {
        let it = &subject.it;
        match &subject.one.by {
            By::Square(reach) => {
                for (slip, more, word) in [("too near", -1, "less"), ("too far", 1, "more")] {
                    let mistake = format!("It gives {it} a reach of one {word} than {reach}.");
                    self.add_move(subject, slip, mistake, |one, parser| {
                        parser.plus(reach, more).map(|reach| one.by = By::Square(reach))
                    });
                }
                let mistake = format!("It gives {it} a diamond of cells in place of a square.");
                self.add_move(subject, "diamond", mistake, |one, parser| {
                    restrict(one, parser, &format!("abs(dr) + abs(dc) <= ({})", reach.text))
                });
                let mistake = format!("It forgets the four corners of the square of {it}.");
                self.add_move(subject, "no corners", mistake, |one, parser| {
                    restrict(one, parser, &format!("min(abs(dr), abs(dc)) < ({})", reach.text))
                });
            }
            by @ (By::Pattern(_) | By::Offsets(_)) => {
                self.alter_a_list_of_offsets(subject, &list_of(by));
            }
            By::Stay | By::Twin => {}
        }
    }

    /// A program has one table for all moves with these `offsets`, so they are altered together.
    fn alter_a_list_of_offsets(&mut self, subject: &Subject<'_>, offsets: &[[Expression; 3]]) {
        let is_shared = |other: &Move| same(&list_of(&other.by), offsets);
        let sharers = Vec::from_iter(self.rules.moves.iter().map(is_shared));
        if offsets.len() == 1 || sharers[..subject.index].contains(&true) {
            return;
        }
        let (name, it) = match sharers.contains(&false) {
            true => (subject.name.as_str(), subject.it.as_str()),
            false => ("", "the walker"),
        };
        let spells_routes = self.original.notation == Some(Notation::Letters);
        let mut add = |slip: &str, mistake, edit: &dyn Fn(&mut Move, Parser<'_>) -> Option<()>| {
            self.add_rules(&format!("{name} {slip}"), mistake, |rules, parser| {
                let mut moves = rules.moves.iter_mut().zip(&sharers).filter(|(_, shares)| **shares);
                moves.try_for_each(|(one, _)| edit(one, parser))
            });
        };

        let is = |all: &[[i64; 3]]| offsets.iter().map(fixed).eq(all.iter().map(|&it| Some(it)));
        let [four, six, eight] = [Pattern::Four, Pattern::Six, Pattern::Eight].map(table);
        if is(four) && !spells_routes {
            add("diagonal", format!("It lets {it} go diagonally too."), &|one, _| {
                // The four straight offsets stay first, so that their `dir` does not change.
                let diagonals = eight.iter().filter(|it| !four.contains(it));
                one.by = By::Offsets(
                    four.iter().chain(diagonals).map(|it| it.map(Expression::number)).collect(),
                );
                Some(())
            });
        } else if is(six) {
            let mistake = format!("It keeps {it} within one layer.");
            add("one layer", mistake, &|one, parser| restrict(one, parser, "dr || dc"));
        } else if is(eight) {
            let mistake = format!("It never lets {it} go diagonally.");
            add("never diagonal", mistake, &|one, parser| restrict(one, parser, "!dr || !dc"));
        }
        for (dir, offset) in offsets.iter().enumerate() {
            if offsets.len() > FEW_OFFSETS && dir != 0 && dir != offsets.len() - 1 {
                continue;
            }
            let (word, way) = match six.iter().position(|&it| Some(it) == fixed(offset)) {
                Some(index) => (DIRECTIONS[index].to_owned(), DIRECTIONS[index].to_owned()),
                None => {
                    let parts = &offset[usize::from(offset[LAYER].tree == Node::Number(0))..];
                    let parts = Vec::from_iter(parts.iter().map(|it| it.text.as_str())).join(", ");
                    (format!("offset {}", dir + 1), format!("by {}", quoted(&format!("[{parts}]"))))
                }
            };
            add(
                &format!("never {word}"),
                format!("It never lets {it} go {way}."),
                &|one, parser| restrict(one, parser, &format!("dir != {dir}")),
            );
        }
    }

    /// Mistakes in the test of whether a cell is inside the grid.
    pub(super) fn alter_the_edges(&mut self) {
        let mistake = "It steps past the end of a row into the next, as in one flat array.";
        self.add_rules("row leak", mistake, |rules, parser| {
            let mut leaks = Vec::new();
            for one in &rules.moves {
                let offsets = list_of(&one.by);
                let offsets = offsets.iter().map(fixed).enumerate().take(FEW_OFFSETS);
                let across =
                    offsets.filter_map(|(dir, it)| Some((dir, it.filter(|it| it[COL] != 0)?)));
                leaks.extend(across.filter_map(|(dir, offset)| leak(one, dir, offset, parser)));
            }
            (1..=4 * FEW_OFFSETS).contains(&leaks.len()).then(|| rules.moves.append(&mut leaks))
        });
        for (name, mistake, inside) in [
            ("no first row", "It never enters the first row.", "row + dr > 0"),
            ("no first column", "It never enters the first column.", "col + dc > 0"),
            ("no last row", "It never enters the last row.", "row + dr < rows - 1"),
            ("no last column", "It never enters the last column.", "col + dc < cols - 1"),
            ("rows bound columns", "It tests a column against `rows`.", "col + dc < rows"),
            ("columns bound rows", "It tests a row against `cols`.", "row + dr < cols"),
        ] {
            self.add_rules(name, mistake, |rules, parser| {
                // `dr` and `dc` say where a move ends only if it is one offset long.
                rules.moves.iter_mut().filter(|one| !matches!(one.by, By::Twin)).try_for_each(
                    |one| {
                        restrict(one, parser, inside)
                            .filter(|()| one.length[1].tree == Node::Number(1))
                    },
                )
            });
        }
    }
}

/// The offsets that a program would keep in a table, if it would have one for this move.
fn list_of(by: &By) -> Vec<[Expression; 3]> {
    match by {
        By::Pattern(name) => table(*name).iter().map(|it| it.map(Expression::number)).collect(),
        By::Offsets(offsets) => offsets.clone(),
        By::Square(_) | By::Stay | By::Twin => Vec::new(),
    }
}

fn same(one: &[[Expression; 3]], other: &[[Expression; 3]]) -> bool {
    one.iter().flatten().map(|it| &it.tree).eq(other.iter().flatten().map(|it| &it.tree))
}

/// The move that `offset` makes where it runs over the end of a row. Elsewhere it leaves the grid.
fn leak(one: &Move, dir: usize, offset: [i64; 3], parser: Parser<'_>) -> Option<Move> {
    let sign = offset[COL].signum();
    let col = parser.parse(&format!("{} - {sign} * cols", offset[COL]))?;
    let [layer, row] = [offset[LAYER], offset[ROW].checked_add(sign)?].map(Expression::number);
    let mut leak = Move { by: By::Offsets(vec![[layer, row, col]]), ..one.clone() };
    let meant = [(Name::Dir, dir as i64), (Name::Dr, offset[ROW]), (Name::Dc, offset[COL])];
    let values = leak.set.iter_mut().map(|(_, value)| value);
    for expression in values.chain(&mut leak.condition).chain([&mut leak.cost]) {
        substitute(&mut expression.tree, &meant);
    }
    one.length.iter().all(|end| end.tree == Node::Number(1)).then_some(leak)
}

/// Puts numbers in place of some names.
fn substitute(node: &mut Node, numbers: &[(Name, i64)]) {
    if let Some(&(_, number)) = numbers.iter().find(|(name, _)| *node == Node::Name(*name)) {
        *node = Node::Number(number);
    } else if let Node::Apply(_, operands) = node {
        operands.iter_mut().for_each(|operand| substitute(operand, numbers));
    }
}
