//! Mistakes about a `[[move]]`.

use super::Mutants;
use super::wording::{Parser, kebab_case, spelled};
use crate::model::Notation;
use crate::model::expression::{Expression, Node};
use crate::model::{Kind, Symbol};
use crate::rules::{Move, SymbolSet};
use crate::support::text::quoted;

/// One move of the rules, with what it is called in a name and in a sentence.
pub(super) struct Subject<'a> {
    pub(super) index: usize,
    pub(super) one: &'a Move,
    pub(super) name: String,
    pub(super) it: String,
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
                self.add_rules(&name, mistake, |rules, _| {
                    rules.moves.remove(index);
                    Some(())
                });
            }
            self.alter_the_effects(&subject);
            self.alter_the_cost(&subject);
            self.alter_the_length(&subject);
            self.alter_the_offsets(&subject);
        }
        self.alter_the_edges();
        self.bar_the_markers();
    }

    /// A program that moves only onto the open symbol forgets that a marker's cell is open too.
    fn bar_the_markers(&mut self) {
        let symbols = &self.shape.symbols;
        for marker in symbols.iter().filter(|it| it.kind >= Kind::Some && it.kind != Kind::Pairs) {
            let name = format!("never onto {}", spelled(marker));
            let mistake = format!("It never moves onto {}.", quoted(&marker.text));
            self.add_rules(&name, mistake, |rules, _| {
                for one in &mut rules.moves {
                    let others = symbols.iter().map(|it| it.code).filter(|&it| it != marker.code);
                    one.onto = others.filter(|&code| one.onto.contains(code)).collect();
                }
                Some(())
            });
        }
    }

    pub(super) fn add_move(
        &mut self,
        subject: &Subject<'_>,
        slip: &str,
        mistake: String,
        edit: impl FnOnce(&mut Move, Parser<'_>) -> Option<()>,
    ) {
        let spells_routes = self.original.notation == Some(Notation::Letters);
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
                one.set.remove(position);
                Some(())
            });
            let part = format!("the new value of {} after {it}", quoted(variable));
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
            Node::Number(2) => vec![1, 3],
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
}

/// Allows a move only where `condition` holds too.
pub(super) fn restrict(one: &mut Move, parser: Parser<'_>, condition: &str) -> Option<()> {
    let own = one.condition.as_ref().map(|it| format!(" && ({})", it.text)).unwrap_or_default();
    one.condition = Some(parser.parse(&format!("({condition}){own}"))?);
    Some(())
}
