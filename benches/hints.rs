//! Hints and ratings over a file of one puzzle a line: `cargo bench --bench hints -- FILE`.
//!
//! If a line has a rating after its puzzle, the estimate is held against that.

use std::time::{Duration, Instant};

use ninefold::{Advice, Board, CellSet, DigitSet, Grid, Square, hint, rate};

fn main() {
    let Some(path) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
    else {
        println!("give a file of puzzles");
        return;
    };
    let text = std::fs::read_to_string(path).expect("a file of puzzles");
    let mut times: Vec<Duration> = Vec::new();
    let mut rating_time = Duration::ZERO;
    let mut finished = 0;
    let mut errors: Vec<f64> = Vec::new();
    for line in text.lines() {
        let mut words = line.split_whitespace();
        let puzzle: Grid = words
            .next()
            .and_then(|word| word.parse().ok())
            .expect("a puzzle");
        finished += usize::from(follow_hints(&puzzle, &mut times));

        let start = Instant::now();
        let rating = rate(&puzzle).expect("one solution").value();
        rating_time += start.elapsed();
        let reference = words.next().and_then(|word| word.parse::<f64>().ok());
        errors.extend(reference.map(|reference| (reference - rating).abs()));
    }
    times.sort_unstable();
    println!("hints finish {finished} of {}", text.lines().count());
    println!(
        "a step: {:.2?} at p99, {:.2?} at most",
        times[times.len() * 99 / 100],
        times[times.len() - 1]
    );
    println!("rating them all: {rating_time:.2?}");
    let close = errors.iter().filter(|&&error| error < 0.25).count();
    println!("within 0.2 of the reference: {close} of {}", errors.len());
}

/// Whether they reach the end.
fn follow_hints(puzzle: &Grid, times: &mut Vec<Duration>) -> bool {
    let mut board = Board::from(*puzzle);
    for cell in (CellSet::ALL - puzzle.filled()).iter() {
        board.set_marks(cell, DigitSet::ALL);
    }
    loop {
        let start = Instant::now();
        let advice = hint(&board);
        times.push(start.elapsed());
        let Advice::Step(step) = advice else {
            return advice == Advice::Solved;
        };
        for (cell, digit) in step.remove {
            board.set_marks(cell, board.marks(cell).without(digit));
        }
        if let Some((cell, digit)) = step.place {
            board.set(cell, Square::Entry(digit));
        }
    }
}
