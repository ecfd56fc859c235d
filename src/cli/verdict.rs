//! The solver's verdict as `solve` and `grade` report it.

use crate::format::Record;
use crate::solve::{Verdict, is_settled_by_marks};

const CANDIDATES_LEFT_OUT: &str = "its candidates were left out; with them it has one solution";

pub fn name_of(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Unique(_) => "unique",
        Verdict::NoSolution => "none",
        Verdict::Many => "many",
        Verdict::Invalid => "invalid",
    }
}

/// Why "many" may come as a surprise.
pub fn note_on(record: &Record, verdict: &Verdict) -> Option<&'static str> {
    (*verdict == Verdict::Many
        && record.kind.lists_candidates()
        && is_settled_by_marks(&record.board))
    .then_some(CANDIDATES_LEFT_OUT)
}
