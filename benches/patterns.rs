//! Filling the patterns of real puzzles, against masking random grids:
//! `cargo bench --bench patterns [-- FILE]`. Without a file of one puzzle a line, it generates some.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use ninefold::internal::{Dice, Pattern, full_grid};
use ninefold::{GenerateOptions, Grid, Rules, Symmetry, count_solutions, generate};

const PATTERNS_OF_A_SIZE: usize = 100;
const TIME_FOR_MASKING: Duration = Duration::from_millis(200);

fn main() {
    let path = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"));
    let puzzles: Vec<Grid> = match path {
        Some(path) => {
            let text = std::fs::read_to_string(path).expect("a file of puzzles");
            text.lines()
                .filter_map(|line| line.get(..81)?.parse().ok())
                .collect()
        }
        None => {
            let mut options = GenerateOptions::default();
            options.symmetry = Symmetry::None;
            generate(1, options).take(5000).collect()
        }
    };
    let mut by_size = BTreeMap::<usize, Vec<Pattern>>::new();
    for clues in puzzles
        .iter()
        .map(Grid::filled)
        .filter(|clues| clues.len() >= 22)
    {
        by_size
            .entry(clues.len())
            .or_default()
            .extend(Pattern::new(clues, &Rules::CLASSIC));
    }
    for (size, mut patterns) in by_size {
        patterns.truncate(PATTERNS_OF_A_SIZE);
        let dice = &mut Dice::new(1, size as u64);
        let start = Instant::now();
        let filled = patterns
            .iter()
            .filter_map(|pattern| pattern.fill(&Rules::CLASSIC, &|_| true, dice).ok())
            .count();
        let rate = filled as f64 / start.elapsed().as_secs_f64();

        let masked: usize = patterns
            .iter()
            .map(|&pattern| by_masking(pattern, dice))
            .sum();
        // With no success, the ratio is that to one success, and so too low.
        let masking_rate =
            masked.max(1) as f64 / (TIME_FOR_MASKING * patterns.len() as u32).as_secs_f64();
        println!(
            "{size} clues: filled {filled} of {}, {rate:.1} a second; masking made {masked}; ratio {:.0}",
            patterns.len(),
            rate / masking_rate
        );
    }
}

fn by_masking(pattern: Pattern, dice: &mut Dice) -> usize {
    let start = Instant::now();
    let masks = std::iter::repeat_with(|| pattern.masked(&full_grid(dice)))
        .take_while(|_| start.elapsed() < TIME_FOR_MASKING);
    masks.filter(|clues| count_solutions(clues, 2) == 1).count()
}
