use anyhow::Result;

use super::Status;
use super::batch::each_board;
use super::flags::Boards;
use crate::solve::{Verdict, solve};

pub fn run(boards: &Boards) -> Result<Status> {
    each_board(&boards.files, boards.jobs, |item, printout| {
        let verdict = solve(item.record.board.givens());
        printout.unsound_if(!matches!(verdict, Verdict::Unique(_)));
        match verdict {
            Verdict::Unique(solution) => printout.grid_line(&solution),
            Verdict::NoSolution => printout.line("none"),
            Verdict::Many => printout.line("many"),
            Verdict::Invalid => printout.line("invalid"),
        }
    })
}
