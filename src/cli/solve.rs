use anyhow::Result;

use super::Status;
use super::args::Boards;
use super::batch::each_board;
use crate::solve::{Verdict, solve};

pub fn run(boards: &Boards) -> Result<Status> {
    each_board(&boards.files, boards.jobs, |item, piece| {
        let verdict = solve(item.record.board.givens());
        piece.unsound_if(!matches!(verdict, Verdict::Unique(_)));
        match verdict {
            Verdict::Unique(solution) => piece.grid_line(&solution),
            Verdict::NoSolution => piece.line("none"),
            Verdict::Many => piece.line("many"),
            Verdict::Invalid => piece.line("invalid"),
        }
    })
}
