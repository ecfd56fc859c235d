//! X-chains, XY-chains and alternating inference chains: a candidate that would rule itself out.

use std::ops::ControlFlow;

use super::graph::{Graph, Links, Spread};
use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::solve::techniques::Candidates;
use crate::solve::techniques::step::{Chain, Claim, Ending, Link, Node, StepCollector};

pub fn x_chain(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, Links::OneDigit, collector)
}

pub fn xy_chain(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, Links::TwoDigitCells, collector)
}

pub fn aic(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    find(candidates, Links::Grouped, collector)
}

/// The shortest chain by which a candidate can go, if one has at most so many nodes. It runs from off to on,
/// and is without the candidate.
pub fn shortest(
    graph: &Graph,
    target: usize,
    most_nodes: usize,
    spread: &mut Spread,
) -> Option<Vec<usize>> {
    graph.spread(target, most_nodes + 1, spread);
    let path = graph.path_back(spread, target)?;
    Some(path[1..path.len() - 1].to_vec())
}

fn find(
    candidates: &Candidates,
    links: Links,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    let (graph, spread) = (Graph::new(candidates, links), &mut Spread::default());
    let any_length = graph.nodes.len() * 2;
    // Most askers want just one chain, so the search first keeps to the shortest that it has met.
    let (mut paths, mut least) = (Vec::new(), any_length);
    let digits = if links == Links::OneDigit {
        collector.digits
    } else {
        DigitSet::ALL
    };
    for target in (0..graph.singles).filter(|&target| digits.contains(graph.nodes[target].digit)) {
        if let Some(path) = shortest(&graph, target, least, spread) {
            least = path.len();
            paths.push(path);
        }
    }
    if paths.is_empty() {
        return ControlFlow::Continue(());
    }
    paths.retain(|path| path.len() == least);
    offer(paths, &graph, candidates, collector)?;
    let all = (0..graph.singles).filter_map(|target| shortest(&graph, target, any_length, spread));
    offer(
        all.filter(|path| path.len() > least).collect(),
        &graph,
        candidates,
        collector,
    )
}

fn offer(
    mut paths: Vec<Vec<usize>>,
    graph: &Graph,
    candidates: &Candidates,
    collector: &mut StepCollector<'_>,
) -> ControlFlow<()> {
    // Of two as long, the one with fewer groups is easier to follow.
    paths.sort_by_key(|path| {
        (
            path.len(),
            path.iter().filter(|&&node| node >= graph.singles).count(),
        )
    });
    for path in paths {
        let nodes: Vec<Node> = path.iter().map(|&node| graph.nodes[node]).collect();
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        let mut remove = ruled_out_by_either(candidates, first, last);
        let is_loop = nodes.len() > 2 && graph.are_weakly_linked(path[0], path[path.len() - 1]);
        if is_loop {
            for pair in nodes[1..].chunks_exact(2) {
                remove.extend(ruled_out_by_either(candidates, pair[0], pair[1]));
            }
            remove.sort_unstable();
            remove.dedup();
        }
        let ending = if is_loop {
            Ending::Loop
        } else {
            Ending::EitherEnd
        };
        let chain = Chain {
            rules: candidates.rules().clone(),
            links: alternating(&nodes, false, 0).collect(),
            ending,
        };
        collector.remove_by_chain(remove, chain, &conclusion(first, last, ending))?;
    }
    ControlFlow::Continue(())
}

/// The links of one case. `start` is the place in its chain of the first, which is an assumption.
pub fn alternating(nodes: &[Node], starts_on: bool, start: usize) -> impl Iterator<Item = Link> {
    nodes.iter().enumerate().map(move |(index, &node)| Link {
        sum: None,
        claim: Claim {
            node,
            is_on: (index % 2 == 0) == starts_on,
        },
        from: index
            .checked_sub(1)
            .map(|before| start + before)
            .into_iter()
            .collect(),
    })
}

fn conclusion(first: Node, last: Node, ending: Ending) -> String {
    let (first, last) = (first.on(), last.on());
    match ending {
        Ending::Loop => format!(
            "Either {first} or {last}, but not both. The chain closes into a loop, so one end of every link is true."
        ),
        _ if first == last => format!("Supposing the opposite contradicts itself, so {first}."),
        _ => format!("Either {first}, or the chain shows that {last}."),
    }
}

/// The candidates that neither node leaves room for.
fn ruled_out_by_either(candidates: &Candidates, one: Node, other: Node) -> Vec<(Cell, Digit)> {
    let excluded = |node: Node, digit| match node.cells.only() {
        _ if node.digit == digit => candidates.rules().common_peers(node.cells),
        Some(_) => node.cells,
        None => CellSet::EMPTY,
    };
    let of_digit = |digit| {
        candidates.among(
            excluded(one, digit) & excluded(other, digit),
            DigitSet::of(digit),
        )
    };
    let mut remove: Vec<_> = Digit::all().flat_map(of_digit).collect();
    remove.sort_unstable();
    remove
}
