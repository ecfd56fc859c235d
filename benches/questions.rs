//! How long a question on each technique takes to make: `cargo bench --bench questions`.

use std::hint::black_box;
use std::time::Instant;

use ninefold::internal::TechniqueQuestion;
use ninefold::{GenerateOptions, Technique, generate};

const COUNT: usize = 300;

fn main() {
    let start = Instant::now();
    black_box(generate(1, GenerateOptions::default()).take(COUNT).count());
    let one_puzzle = start.elapsed() / COUNT as u32;
    println!("the baseline, generating one puzzle: {one_puzzle:.1?}");
    for technique in Technique::all() {
        let time_of = |number| {
            let start = Instant::now();
            black_box(TechniqueQuestion::numbered(technique, 1, number));
            start.elapsed()
        };
        let mut times = Vec::from_iter((0..COUNT).map(time_of));
        times.sort_unstable();
        let (median, most) = (times[COUNT / 2], times[COUNT - 1]);
        let ratio = most.div_duration_f64(one_puzzle);
        println!(
            "{:17} median {median:8.1?}, at most {most:8.1?}: {ratio:.0} puzzles",
            technique.name()
        );
    }
}
