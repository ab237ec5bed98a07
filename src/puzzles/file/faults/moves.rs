//! Mistakes about a `[[move]]`.

use super::Mutants;
use super::wording::{Parser, kebab_case};
use crate::model::expression::{Expression, Node};
use crate::model::{COL, LAYER, ROW, Symbol};
use crate::puzzles::file::rules::{By, Move, PATTERNS, SymbolSet};
use crate::support::text::quoted;

/// Of a longer list of offsets, only the first and the last are forgotten.
const FEW_OFFSETS: usize = 8;

/// The offsets that have a word of their own.
const DIRECTIONS: [&str; 6] = ["up", "right", "down", "left", "a layer back", "a layer on"];

/// One move of the rules, with what it is called in a name and in a sentence.
struct Subject<'a> {
    index: usize,
    one: &'a Move,
    name: String,
    it: String,
}

impl Mutants<'_> {
    pub(super) fn alter_the_moves(&mut self) {
        let moves = &self.rules.moves;
        for (index, one) in moves.iter().enumerate() {
            let number = if moves.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            let name = one.name.as_deref().map(kebab_case).filter(|name| !name.is_empty());
            let it = match &one.name {
                Some(name) => format!("the move {}", quoted(name)),
                None if moves.len() > 1 => format!("move{number}"),
                None => "a move".to_owned(),
            };
            let subject = Subject { index, one, name: name.unwrap_or(format!("move{number}")), it };
            if moves.len() > 1 {
                let (name, mistake) =
                    (format!("no {}", subject.name), format!("It forgets {}.", subject.it));
                self.add_rules(&name, mistake, |rules, _| Some(drop(rules.moves.remove(index))));
            }
            self.alter_the_effects(&subject);
            self.alter_the_cost(&subject);
            self.alter_the_length(&subject);
            self.alter_the_offsets(&subject);
        }
        self.alter_the_edges();
    }

    fn add_move(
        &mut self,
        subject: &Subject<'_>,
        slip: &str,
        mistake: String,
        edit: impl FnOnce(&mut Move, Parser<'_>) -> Option<()>,
    ) {
        let spells_routes = self.original.spells_routes;
        self.add_rules(&format!("{} {slip}", subject.name), mistake, |rules, parser| {
            let one = &mut rules.moves[subject.index];
            edit(one, parser).filter(|()| one.is_one_step() || !spells_routes)
        });
    }

    fn alter_the_effects(&mut self, subject: &Subject<'_>) {
        let &Subject { index, one, ref name, ref it } = subject;
        if let Some(condition) = &one.condition {
            let mistake = format!("It allows {it} even where {condition} does not hold.");
            self.add_move(subject, "unchecked", mistake, |one, _| one.condition.take().map(drop));
            let part = format!("the condition of {it}");
            self.misword(name, &part, condition, |rules| rules.moves[index].condition.as_mut());
        }
        for (position, (variable, value)) in one.set.iter().enumerate() {
            let variable = &self.rules.memory[*variable].name;
            let mistake = format!("It does not set {} after {it}.", quoted(variable));
            self.add_move(subject, &format!("keeps {variable}"), mistake, |one, _| {
                Some(drop(one.set.remove(position)))
            });
            let part = format!("what {it} sets {} to", quoted(variable));
            self.misword(&format!("{name} {variable}"), &part, value, |rules| {
                Some(&mut rules.moves[index].set[position].1)
            });
        }
    }

    fn alter_the_cost(&mut self, subject: &Subject<'_>) {
        let &Subject { index, one: Move { cost, .. }, ref name, ref it } = subject;
        if cost.tree == Node::Number(1) && self.rules.moves.len() == 1 {
            return;
        }
        let others = match cost.tree {
            Node::Number(0) => vec![1],
            Node::Number(1) => vec![0, 2],
            Node::Number(cost) => vec![1, cost.saturating_sub(1), cost.saturating_add(1)],
            _ => vec![1],
        };
        for other in others {
            let mistake = format!("It gives {it} the cost {other} in place of {cost}.");
            self.add_move(subject, &format!("costs {other}"), mistake, |one, _| {
                one.cost = Expression::number(other);
                Some(())
            });
        }
        let part = format!("the cost of {it}");
        self.misword(&format!("{name} cost"), &part, cost, |rules| {
            Some(&mut rules.moves[index].cost)
        });
    }

    fn alter_the_length(&mut self, subject: &Subject<'_>) {
        let Subject { one: Move { length: [least, most], onto, .. }, it, .. } = subject;
        if most.tree == Node::Number(1) {
            return;
        }
        let is_exact = least.tree == most.tree;
        for (slip, more, mistake) in [
            ("one too far", 1, format!("It lets {it} go one cell farther than {most}.")),
            ("one too short", -1, format!("It ends {it} one cell short of {most}.")),
        ] {
            self.add_move(subject, slip, mistake, |one, parser| {
                one.length[usize::from(!is_exact)..].fill(parser.plus(most, more)?);
                Some(())
            });
        }
        let (slip, mistake, least) = match is_exact {
            true => ("stops early", format!("It lets {it} stop short of {most}."), None),
            false => ("in full", format!("It never lets {it} stop short of {most}."), Some(most)),
        };
        self.add_move(subject, slip, mistake, |one, _| {
            one.length[0] = least.cloned().unwrap_or(Expression::number(1));
            Some(())
        });

        let symbols = self.shape.symbols.iter();
        let barred = symbols.clone().filter(|it| !onto.contains(it.code));
        let lands = Vec::from_iter(barred.map(|it| format!("there != {}", it.value))).join(" && ");
        let mistake = format!("It tests only the cell where {it} ends, and not those it passes.");
        self.add_move(subject, "leaps", mistake, |one, parser| {
            one.onto = symbols.map(|it: &Symbol| it.code).collect::<SymbolSet>();
            restrict(one, parser, &lands)
        });
    }

    fn alter_the_offsets(&mut self, subject: &Subject<'_>) {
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
            By::Offsets(offsets) => self.alter_a_list_of_offsets(subject, offsets),
            By::Stay | By::Twin => {}
        }
    }

    fn alter_a_list_of_offsets(&mut self, subject: &Subject<'_>, offsets: &[[Expression; 3]]) {
        let it = &subject.it;
        let is =
            |pattern: &[[i64; 3]]| offsets.iter().map(fixed).eq(pattern.iter().map(|&it| Some(it)));
        let [four, six, eight, _] = PATTERNS.map(|(_, pattern)| pattern);
        if is(four) {
            let mistake = format!("It lets {it} go diagonally too.");
            self.add_move(subject, "diagonal", mistake, |one, _| {
                // The four keep their `dir`.
                let diagonals = eight.iter().filter(|it| !four.contains(it));
                one.by = By::pattern(&Vec::from_iter(four.iter().chain(diagonals).copied()));
                Some(())
            });
        } else if is(six) || is(eight) {
            let (slip, mistake, condition) = match is(six) {
                true => ("flat", format!("It keeps {it} within one layer."), "dr || dc"),
                false => ("straight", format!("It never lets {it} go diagonally."), "!dr || !dc"),
            };
            self.add_move(subject, slip, mistake, |one, parser| restrict(one, parser, condition));
        }

        // A mistake that many moves would each have to make is no likely one.
        let is_shared = |other: &&Move| matches!(&other.by, By::Offsets(it) if same(it, offsets));
        let sharers = Vec::from_iter(self.rules.moves.iter().map(|other| is_shared(&other)));
        if offsets.len() == 1 || sharers[..subject.index].contains(&true) {
            return;
        }
        let (name, it) = match sharers.iter().filter(|&&shares| shares).count() {
            1 if sharers.len() > 1 => (subject.name.as_str(), it.as_str()),
            _ => ("", "the walker"),
        };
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
            let mistake = format!("It never lets {it} go {way}.");
            self.add_rules(&format!("{name} never {word}"), mistake, |rules, parser| {
                let mut moves = rules.moves.iter_mut().zip(&sharers).filter(|(_, shares)| **shares);
                moves.try_for_each(|(one, _)| restrict(one, parser, &format!("dir != {dir}")))
            });
        }
    }

    /// Mistakes in the test of whether a cell is inside the grid.
    fn alter_the_edges(&mut self) {
        let mistake = "It steps past the end of a row into the next, as in one flat array.";
        self.add_rules("row leak", mistake, |rules, parser| {
            let mut leaks = Vec::new();
            for one in &rules.moves {
                let By::Offsets(offsets) = &one.by else { continue };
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
                // Only a single offset says where a move ends.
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

/// Allows a move only where `condition` holds too.
fn restrict(one: &mut Move, parser: Parser<'_>, condition: &str) -> Option<()> {
    let own = one.condition.as_ref().map(|it| format!(" && ({})", it.text)).unwrap_or_default();
    one.condition = Some(parser.parse(&format!("({condition}){own}"))?);
    Some(())
}

/// The offset, if it is the same in every case.
fn fixed(offset: &[Expression; 3]) -> Option<[i64; 3]> {
    let [layer, row, col] =
        offset.each_ref().map(|it| if let Node::Number(it) = it.tree { Some(it) } else { None });
    Some([layer?, row?, col?])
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
    let meant = [("dir", dir as i64), ("dr", offset[ROW]), ("dc", offset[COL])]
        .map(|(name, value)| (name, format!("({value})")));
    let values = leak.set.iter_mut().map(|(_, value)| value);
    for expression in values.chain(&mut leak.condition).chain([&mut leak.cost]) {
        *expression = parser.replaced(expression, &meant)?;
    }
    one.length.iter().all(|end| end.tree == Node::Number(1)).then_some(leak)
}
