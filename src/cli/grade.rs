use anyhow::Result;

use super::Status;
use super::batch::each_board;
use super::flags::Boards;
use crate::board::Grid;
use crate::solve::{Difficulty, Grade, Verdict, solve};

pub fn run(boards: &Boards) -> Result<Status> {
    each_board(&boards.files, boards.jobs, |item, printout| {
        printout.line(graded(item.record.board.givens()))
    })
}

/// `medium: needs pointing (hidden-single 49, naked-single 3, pointing 2)`
fn graded(givens: &Grid) -> String {
    let grade = match solve(givens) {
        Verdict::Unique(_) => Grade::of(givens),
        Verdict::NoSolution => return "none: no grade, as it has no solution".into(),
        Verdict::Many => return "many: no grade, as it has many solutions".into(),
        Verdict::Invalid => return "invalid: no grade, as its givens conflict".into(),
    };
    let needs = match grade.hardest() {
        Some(technique) => format!("needs {}", technique.name()),
        None if grade.difficulty == Difficulty::Extreme => grade.difficulty.needs().into(),
        None => "already solved".into(),
    };
    let uses: Vec<String> = grade
        .uses
        .iter()
        .map(|(used, count)| format!("{} {count}", used.name()))
        .collect();
    let uses = if uses.is_empty() {
        String::new()
    } else {
        format!(" ({})", uses.join(", "))
    };
    format!("{}: {needs}{uses}", grade.difficulty.name())
}
