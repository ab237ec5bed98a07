//! The graph engine: every state a petgraph node, searched by petgraph.

use std::hash::Hash;

use petgraph::Incoming;
use petgraph::algo::astar;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Bfs, EdgeRef, Walker};
use rustc_hash::FxHashMap;

use crate::model::Refusal;

/// The most states that a graph is built for: about a gigabyte.
const STATE_LIMIT: u64 = 1 << 23;

/// The most states for which a new graph reserves room. It is enough that the graphs of small cases
/// never grow.
const MAX_INITIAL_CAPACITY: usize = 512;

/// The rules of one case, as a start, moves and a goal.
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

    /// Optional: what it costs to make a move from `state`, for [`cheapest_route`]. By default, 1.
    fn cost(&self, _state: Self::State, _action: Self::Action) -> u32 {
        1
    }

    /// Optional: `(index, count)`, where every state has an index of its own below one common
    /// count. A table then replaces the hash map, and too large a case is refused at once.
    fn numbering(&self, _state: Self::State) -> Option<(u64, u64)> {
        None
    }
}

/// The actions along a route to a goal with the fewest moves, or `None` if there is no route.
///
/// It builds the graph of every state that is nearer than a goal, and then lets petgraph search it.
/// That is slow, and hard to get wrong.
///
/// # Errors
///
/// [`Refusal::TooLarge`] past 2²³ states.
pub fn shortest_route<R: Rules>(rules: &R) -> Result<Option<Vec<R::Action>>, Refusal> {
    let (graph, start) = (state_graph(rules, Until::FirstGoal)?, NodeIndex::new(0));
    let mut visit_order = vec![u32::MAX; graph.node_count()];
    let goal = Bfs::new(&graph, start).iter(&graph).zip(0..).find(|&(node, order)| {
        visit_order[node.index()] = order;
        rules.is_goal(graph[node])
    });
    let Some((mut node, _)) = goal else { return Ok(None) };

    // Of the nodes that lead to this one, the first that was visited is the nearest to the start.
    let mut actions = Vec::with_capacity(16);
    while node != start {
        let edge = (graph.edges_directed(node, Incoming))
            .min_by_key(|edge| visit_order[edge.source().index()])
            .expect("the search came by some edge");
        actions.push(*edge.weight());
        node = edge.source();
    }
    actions.reverse();
    Ok(Some(actions))
}

/// The least [cost](Rules::cost) of a route to a goal and the actions along it, or `None` if there is no
/// route.
///
/// It builds the graph of every state that can be reached, and lets petgraph run Dijkstra's search.
///
/// # Errors
///
/// [`Refusal::TooLarge`] past 2²³ states.
pub fn cheapest_route<A: Copy>(
    rules: &impl Rules<Action = A>,
) -> Result<Option<(u64, Vec<A>)>, Refusal> {
    let graph = state_graph(rules, Until::Exhausted)?;
    let cost =
        |edge: EdgeReference<'_, A>| u64::from(rules.cost(graph[edge.source()], *edge.weight()));
    let action = |&[from, to]: &[NodeIndex; 2]| {
        let cheapest = graph.edges_connecting(from, to).min_by_key(|&edge| cost(edge));
        *cheapest.expect("the search came by some edge").weight()
    };
    let found = astar(&graph, NodeIndex::new(0), |node| rules.is_goal(graph[node]), cost, |_| 0);
    Ok(found.map(|(cost, nodes)| (cost, nodes.array_windows().map(action).collect())))
}

/// How far a state graph is built.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    FirstGoal,
    Exhausted,
}

/// The start as node 0, and the states that it leads to, nearest first.
fn state_graph<R: Rules>(rules: &R, until: Until) -> Result<DiGraph<R::State, R::Action>, Refusal> {
    let start = rules.start();
    let count = rules.numbering(start).map_or(0, |(_, count)| count);
    Refusal::past(STATE_LIMIT, count)?;

    // Both hold a state's node plus one, or zero, since a table of zeros is the quickest to make.
    let mut numbered = vec![0_u32; count as usize];
    let mut hashed = FxHashMap::default();
    let mut node_of = |graph: &mut DiGraph<_, _>, state| {
        let entry = match rules.numbering(state) {
            Some((index, _)) => &mut numbered[index as usize],
            None => hashed.entry(state).or_default(),
        };
        if *entry == 0 {
            *entry = graph.add_node(state).index() as u32 + 1;
        }
        NodeIndex::new(*entry as usize - 1)
    };

    let room = (count as usize / 4).clamp(16, MAX_INITIAL_CAPACITY);
    let mut graph = DiGraph::with_capacity(room, 2 * room);
    node_of(&mut graph, start);
    let (mut expanded, mut has_goal) = (0, rules.is_goal(start));
    while !(has_goal && until == Until::FirstGoal) && expanded < graph.node_count() {
        Refusal::past(STATE_LIMIT, graph.node_count() as u64)?;
        let from = NodeIndex::new(expanded);
        for (action, state) in rules.moves(graph[from]) {
            let to = node_of(&mut graph, state);
            graph.add_edge(from, to, action);
            has_goal |= rules.is_goal(state);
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

        fn cost(&self, number: u64, action: char) -> u32 {
            if action == '*' { 3 } else { u32::from(number != 20) }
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
            assert_eq!(&route(99).unwrap()[1..], "+****+*+");
        }
        let refusal = shortest_route(&Arithmetic { goal: 2, count: Some(8_388_609) }).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "the case has 8,388,609 states, and the engine's limit is 8,388,608"
        );
    }

    #[test]
    fn the_cheapest_route_need_not_be_the_shortest() {
        let route = |goal| {
            let found = cheapest_route(&Arithmetic { goal, count: None }).unwrap();
            found.map(|(cost, actions)| (cost, String::from_iter(actions)))
        };
        assert_eq!([route(1), route(0)], [Some((0, String::new())), None]);
        assert_eq!(route(21), Some((10, "++++**+".to_owned())));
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
        assert_eq!(cheapest_route(&Countdown), Ok(Some((3, vec![(); 3]))));
    }
}
