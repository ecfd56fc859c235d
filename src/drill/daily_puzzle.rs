//! The daily puzzle, which depends on nothing but the date. A fixture pins some, since they must be the same for
//! everyone in every release.

use std::collections::BTreeSet;

use jiff::civil::{Date, Weekday};

use super::plan::seed_of_day;
use crate::board::{SudokuKind, Variant};
use crate::format::Record;
use crate::solve::{Dice, Difficulty, GenerateOptions, Solver, puzzle_of_kind};

/// The title is this and the date. It is how the list of games knows a daily puzzle.
const TITLE: &str = "Daily puzzle ";
const SUNDAYS: [Variant; 4] = [
    Variant::Killer,
    Variant::Diagonal,
    Variant::Jigsaw,
    Variant::Windoku,
];

/// None if the solver is cancelled.
pub fn daily_puzzle(day: Date, solver: Solver<'_>) -> Option<Record> {
    let (variant, grade) = match day.weekday() {
        Weekday::Monday => (None, Difficulty::Easy),
        Weekday::Tuesday | Weekday::Wednesday => (None, Difficulty::Medium),
        Weekday::Thursday | Weekday::Friday => (None, Difficulty::Hard),
        Weekday::Saturday => (None, Difficulty::Expert),
        Weekday::Sunday => (
            Some(SUNDAYS[day.day_of_year() as usize / 7 % SUNDAYS.len()]),
            Difficulty::Medium,
        ),
    };
    let options = GenerateOptions {
        difficulty: Some(grade),
        ..GenerateOptions::default()
    };
    // No `generate --seed` reaches this number in its series.
    let dice = &mut Dice::new(seed_of_day(day), u64::MAX - 1);
    let board = puzzle_of_kind(SudokuKind::new(9, variant).ok()?, &options, solver, dice)?;
    Some(Record {
        title: Some(format!("{TITLE}{day}")),
        ..board.into()
    })
}

/// For how many days in a row the daily puzzle is among these titles of solved games.
pub fn run_of_days<'a>(titles: impl Iterator<Item = &'a str>, today: Date) -> usize {
    run_up_to(
        today,
        &titles
            .filter_map(|title| title.strip_prefix(TITLE)?.parse().ok())
            .collect(),
    )
}

/// A run lasts until a whole day has been left out.
pub(super) fn run_up_to(today: Date, days: &BTreeSet<Date>) -> usize {
    let backwards = std::iter::successors(Some(today), |day| day.yesterday().ok());
    backwards
        .skip(usize::from(!days.contains(&today)))
        .take_while(|day| days.contains(day))
        .count()
}
