//! Forcing chains: each digit of a cell, or each place in a unit, rules out the same candidate.

use std::ops::ControlFlow;

use super::alternating::alternating;
use super::graph::{Graph, Links, Nodes, Spread};
use crate::board::{Cell, Digit, Region};
use crate::solve::techniques::Candidates;
use crate::solve::techniques::step::{Chain, Ending, Node, StepCollector};

/// Candidates of which one is on.
struct Cases {
    nodes: Nodes,
    of: Subject,
}

#[derive(Clone, Copy)]
enum Subject {
    Cell(Cell),
    Region(Region, Digit),
}

pub struct Forcing {
    pub target: usize,
    /// A path for each case, from its being on to the target's being off.
    paths: Vec<Vec<usize>>,
    subject: Subject,
}

impl Forcing {
    pub fn length(&self) -> usize {
        self.paths.iter().map(Vec::len).sum()
    }
}

fn all_cases(candidates: &Candidates, graph: &Graph) -> Vec<Cases> {
    let cases = |of, members: Vec<(Cell, Digit)>| {
        let mut nodes = Nodes::default();
        for &(cell, digit) in &members {
            nodes.insert(graph.number(cell, digit));
        }
        (members.len() >= 2).then_some(Cases { nodes, of })
    };
    let of_cell = |cell| {
        cases(
            Subject::Cell(cell),
            candidates
                .at(cell)
                .iter()
                .map(|digit| (cell, digit))
                .collect(),
        )
    };
    let of_unit = |(unit, digit)| {
        cases(
            Subject::Region(unit, digit),
            candidates
                .places_in(digit, unit)
                .iter()
                .map(|cell| (cell, digit))
                .collect(),
        )
    };
    let units = candidates
        .rules()
        .regions()
        .flat_map(|unit| Digit::all().map(move |digit| (unit, digit)));
    Cell::all()
        .filter_map(of_cell)
        .chain(units.filter_map(of_unit))
        .collect()
}

/// For each candidate that can go, the shortest. It is sought backwards: if the candidate were on,
/// every case would be off.
pub fn shortest(candidates: &Candidates, graph: &Graph) -> Vec<Forcing> {
    let all = all_cases(candidates, graph);
    let mut spread = Spread::default();
    let of_target = |target| {
        graph.spread(target, usize::MAX, &mut spread);
        let length = |cases: &&Cases| {
            cases
                .nodes
                .iter()
                .filter_map(|node| Some(spread.distance(node)? + 1))
                .sum::<usize>()
        };
        let best = all
            .iter()
            .filter(|cases| (cases.nodes - spread.off).is_empty())
            .min_by_key(length)?;
        let paths = best.nodes.iter().map(|node| graph.path_back(&spread, node));
        Some(Forcing {
            target,
            paths: paths.collect::<Option<_>>()?,
            subject: best.of,
        })
    };
    (0..graph.singles).filter_map(of_target).collect()
}

pub fn find(candidates: &Candidates, collector: &mut StepCollector<'_>) -> ControlFlow<()> {
    let graph = Graph::new(candidates, Links::Grouped);
    let mut found = shortest(candidates, &graph);
    found.sort_by_key(Forcing::length);
    for Forcing {
        target,
        paths,
        subject,
    } in found
    {
        let mut links = Vec::new();
        for path in &paths {
            let nodes: Vec<Node> = path.iter().map(|&node| graph.nodes[node]).collect();
            links.extend(alternating(&nodes, true, links.len()));
        }
        let target = graph.nodes[target];
        let reason = match subject {
            Subject::Cell(cell) => format!("Whichever digit {cell} holds, {}.", target.off()),
            Subject::Region(unit, digit) => {
                format!("Wherever {unit} has its {digit}, {}.", target.off())
            }
        };
        let remove = target
            .cells
            .iter()
            .map(|cell| (cell, target.digit))
            .collect();
        collector.remove_by_chain(
            remove,
            Chain {
                rules: candidates.rules().clone(),
                links,
                ending: Ending::EveryCase,
            },
            &reason,
        )?;
    }
    ControlFlow::Continue(())
}
