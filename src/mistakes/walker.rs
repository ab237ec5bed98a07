//! Mistakes about `[walker]` and `[hazard]`.

use super::search_flaws::SearchFlaw;
use super::wording::{slips, spelled};
use super::{Alteration, Mutants};
use crate::model::Kind;
use crate::model::expression::Expression;
use crate::rules::{Find, Rulebook, SymbolSet, Variable};
use crate::support::text::quoted;

impl Mutants<'_> {
    pub(super) fn alter_the_walker(&mut self) {
        let rules = self.rules;
        if let Some(most) = &rules.most {
            for (name, more, mistake) in [
                ("deadline one late", 1, format!("It allows a cost of one more than {most}.")),
                ("deadline one early", -1, format!("It does not allow a cost of exactly {most}.")),
            ] {
                self.add_rules(name, mistake, |rules, parser| {
                    parser.plus(most, more).map(|most| rules.most = Some(most))
                });
            }
            let mistake = format!("It allows any cost, even above {most}.");
            self.add_rules("deadline ignored", mistake, |rules, _| rules.most.take().map(drop));
            self.misword("deadline", "the highest cost", most, |rules| rules.most.as_mut());
        }
        for (index, variable) in rules.memory.iter().enumerate() {
            self.alter_a_variable(index, variable);
        }
        if rules.find != Find::Distances {
            self.misword("goal", "the goal", &rules.goal, |rules| Some(&mut rules.goal));
        }
        if !rules.find.is_of_regions() {
            self.misword("start", "the start", &rules.start, |rules| Some(&mut rules.start));
        }
    }

    fn alter_a_variable(&mut self, index: usize, variable: &Variable) {
        let Variable { name, least, most, initial } = variable;
        let it = quoted(name);
        for (slip, more, mistake) in [
            ("one too many", 1, format!("It lets {it} go one above {most}.")),
            ("one too few", -1, format!("It does not let {it} reach {most}.")),
        ] {
            self.add_rules(&format!("{name} {slip}"), mistake, |rules, parser| {
                // A range that lacked the initial value would be a mistake of the file.
                let text = format!("max(({}) + {more}, {})", most.text, initial.text);
                parser.parse(&text).map(|most| rules.memory[index].most = most)
            });
        }
        for (slip, more, mistake) in [
            ("one too low", -1, format!("It lets {it} go one below {least}.")),
            ("never lowest", 1, format!("It does not let {it} fall to {least}.")),
        ] {
            self.add_rules(&format!("{name} {slip}"), mistake, |rules, parser| {
                let text = format!("min(({}) + {more}, {})", least.text, initial.text);
                parser.parse(&text).map(|least| rules.memory[index].least = least)
            });
        }
        let mistake = format!("It starts {it} at one more than {initial}.");
        self.add_rules(&format!("{name} starts high"), mistake, |rules, parser| {
            let text = format!("min(({}) + 1, {})", initial.text, most.text);
            parser.parse(&text).map(|initial| rules.memory[index].initial = initial)
        });
    }

    /// Lists a mutant for each slip in `expression`. Sentences call it `part`, and `locate` finds it in
    /// a copy of the rules.
    pub(super) fn misword(
        &mut self,
        name: &str,
        part: &str,
        expression: &Expression,
        locate: impl Fn(&mut Rulebook) -> Option<&mut Expression>,
    ) {
        for slip in slips(expression) {
            let mistake = format!("In {part}, it {}.", slip.phrase);
            self.add_rules(&format!("{name} {}", slip.name), mistake, |rules, parser| {
                *locate(rules)? = parser.parse(&slip.text)?;
                Some(())
            });
        }
    }

    pub(super) fn alter_the_hazard(&mut self) {
        let Some(hazard) = &self.rules.hazard else { return };
        let (shape, symbols) = (self.shape, self.shape.symbols.iter());
        let sources = symbols.clone().filter(|it| hazard.from.contains(it.code));
        let from = Vec::from_iter(sources.take(3).map(|it| quoted(&it.text))).join(" or ");
        let it = format!("the hazard from {from}");

        self.add_rules("hazard ignored", format!("It ignores {it}."), |rules, _| {
            rules.hazard.take().map(drop)
        });
        let mut spread_onto = |name: &str, mistake: String, is_open: &dyn Fn(u8) -> bool| {
            let onto: SymbolSet =
                symbols.clone().map(|it| it.code).filter(|&it| is_open(it)).collect();
            self.add_rules(name, mistake, |rules, _| {
                rules.hazard.as_mut().map(|hazard| hazard.onto = onto)
            });
        };
        spread_onto("hazard stands still", format!("It does not let {it} spread."), &|_| false);
        spread_onto("hazard through walls", format!("It lets {it} spread through walls."), &|it| {
            hazard.onto.contains(it) || shape.is_wall(it)
        });
        for symbol in symbols.clone().filter(|it| it.kind > Kind::Wall).take(8) {
            let (word, text) = (spelled(symbol), quoted(&symbol.text));
            let (name, mistake) = match hazard.onto.contains(symbol.code) {
                true => ("spares", format!("It does not let {it} spread onto {text}.")),
                false => ("takes", format!("It lets {it} spread onto {text}.")),
            };
            spread_onto(&format!("hazard {name} {word}"), mistake, &|code| {
                hazard.onto.contains(code) != (code == symbol.code)
            });
        }

        let mut add = |name: &str, flaw, mistake| self.add(name, mistake, Alteration::Search(flaw));
        add(
            "hazard tie",
            SearchFlaw::HazardLate,
            format!("It may enter a cell just as {it} does."),
        );
        let mistake = format!("It shuns a cell that {it} reaches just after the walker.");
        add("hazard early", SearchFlaw::HazardEarly, mistake);
        for (end, flaw) in [("first", SearchFlaw::FirstSource), ("last", SearchFlaw::LastSource)] {
            let mistake = format!("It spreads the hazard from the {end} {from} only.");
            add(&format!("hazard {end} source"), flaw, mistake);
        }
        let mistake =
            format!("It shuns the cells that {it} never reaches, as if their time were 0.");
        add("hazard where never", SearchFlaw::HazardWhereNever, mistake);
        let mistake = format!("It does not test for {it} on the move that reaches a goal.");
        add("hazard spares goal", SearchFlaw::HazardSparesGoal, mistake);
    }
}
