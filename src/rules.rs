//! The graph engine: every state a petgraph node, searched by petgraph.

use std::hash::Hash;

use petgraph::algo::astar;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::engine::Refusal;

/// The most states that a graph is built for: about a gigabyte.
const STATE_LIMIT: u64 = 1 << 23;

/// The rules of one case, as a start, moves and a goal. Every move costs one.
pub trait Rules {
    /// Everything that decides what can happen next.
    type State: Copy + Eq + Hash;

    /// The label of a move; `()` if only the number of moves matters.
    type Action: Copy;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// Every move from `state`, with the state that it leads to.
    fn moves(&self, state: Self::State) -> impl IntoIterator<Item = (Self::Action, Self::State)>;

    /// Whether the search may end in `state`.
    fn is_goal(&self, state: Self::State) -> bool;

    /// Optional: `(index, count)`, where every state has an index of its own below one common
    /// count. A table then replaces the hash map, and too large a case is refused at once.
    fn numbering(&self, _state: Self::State) -> Option<(u64, u64)> {
        None
    }
}

/// The actions along a shortest route to a goal, or `None` if there is no route.
///
/// It builds the whole graph of reachable states before it searches, so it is slow, and hard
/// to get wrong.
///
/// # Errors
///
/// [`Refusal::TooLarge`] past 2²³ states.
pub fn shortest_route<R: Rules>(rules: &R) -> Result<Option<Vec<R::Action>>, Refusal> {
    let graph = state_graph(rules)?;
    let found = astar(&graph, NodeIndex::new(0), |node| rules.is_goal(graph[node]), |_| 1, |_| 0);
    let action = |pair: &[NodeIndex]| {
        graph[graph.find_edge(pair[0], pair[1]).expect("a route follows edges")]
    };
    Ok(found.map(|(_, nodes)| nodes.windows(2).map(action).collect()))
}

/// The states reachable from the start, which is node 0.
fn state_graph<R: Rules>(rules: &R) -> Result<DiGraph<R::State, R::Action>, Refusal> {
    let start = rules.start();
    let count = rules.numbering(start).map_or(0, |(_, count)| count);
    Refusal::past(STATE_LIMIT, count)?;

    let mut numbered = vec![NodeIndex::end(); count as usize];
    let mut hashed = FxHashMap::default();
    let mut node_of = |graph: &mut DiGraph<_, _>, state| {
        let node = match rules.numbering(state) {
            Some((index, _)) => &mut numbered[index as usize],
            None => hashed.entry(state).or_insert_with(NodeIndex::end),
        };
        if *node == NodeIndex::end() {
            *node = graph.add_node(state);
        }
        *node
    };

    let mut graph = DiGraph::new();
    node_of(&mut graph, start);
    let mut expanded = 0;
    while expanded < graph.node_count() {
        Refusal::past(STATE_LIMIT, graph.node_count() as u64)?;
        let from = NodeIndex::new(expanded);
        for (action, state) in rules.moves(graph[from]) {
            let to = node_of(&mut graph, state);
            graph.add_edge(from, to, action);
        }
        expanded += 1;
    }
    Ok(graph)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From 1 to `goal` by doubling and by adding one, below 100.
    struct Arithmetic {
        goal: u64,
        count: Option<u64>,
    }

    impl Rules for Arithmetic {
        type State = u64;
        type Action = char;

        fn start(&self) -> u64 {
            1
        }

        fn moves(&self, number: u64) -> impl IntoIterator<Item = (char, u64)> {
            [('*', number * 2), ('+', number + 1)].into_iter().filter(|&(_, next)| next < 100)
        }

        fn is_goal(&self, number: u64) -> bool {
            number == self.goal
        }

        fn numbering(&self, number: u64) -> Option<(u64, u64)> {
            self.count.map(|count| (number, count))
        }
    }

    #[test]
    fn a_route_is_the_same_with_a_numbering_and_without() {
        for count in [None, Some(100)] {
            let route =
                |goal| shortest_route(&Arithmetic { goal, count }).unwrap().map(String::from_iter);
            assert_eq!([route(1), route(0)], [Some(String::new()), None]);
            assert_eq!(&route(21).unwrap()[1..], "*+**+");
        }
        let refusal = shortest_route(&Arithmetic { goal: 2, count: Some(8_388_609) }).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "the case has 8,388,609 states, and the engine's limit is 8,388,608"
        );
    }

    #[test]
    fn rules_need_no_numbering() {
        struct Countdown;
        impl Rules for Countdown {
            type State = u8;
            type Action = ();

            fn start(&self) -> u8 {
                3
            }

            fn moves(&self, number: u8) -> impl IntoIterator<Item = ((), u8)> {
                number.checked_sub(1).map(|next| ((), next))
            }

            fn is_goal(&self, number: u8) -> bool {
                number == 0
            }
        }
        assert_eq!(shortest_route(&Countdown), Ok(Some(vec![(); 3])));
    }
}
