//! The validator's three methods, the solver, the generator and one frame: `cargo bench --bench parts`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::internal::{
    Background, Beginning, Code, Depth, Event, Folders, Headless, Input, Loaded, Method, Start,
    Theme, ThemeChoice,
};
use ninefold::{GenerateOptions, Grid, Symmetry, generate, grade, solve};

/// Enough that the processor cannot learn their branches.
const BOARDS: u64 = 1000;

fn puzzles() -> impl Iterator<Item = Grid> {
    let mut options = GenerateOptions::default();
    options.symmetry = Symmetry::None;
    generate(1, options)
}

fn on_each_board(criterion: &mut Criterion) {
    let puzzles: Vec<Grid> = puzzles().take(BOARDS as usize).collect();
    let mut group = criterion.benchmark_group("boards");
    group.throughput(Throughput::Elements(BOARDS));
    let mut measure = |name: &str, work: &dyn Fn(&Grid)| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for puzzle in &puzzles {
                    work(puzzle);
                }
            })
        });
    };
    for method in Method::ALL {
        measure(method.name(), &|grid| _ = black_box(method.conflicts(grid)));
    }
    measure("solve", &|grid| _ = black_box(solve(grid)));
    measure("grade", &|grid| _ = black_box(grade(grid)));
}

fn one_puzzle(criterion: &mut Criterion) {
    let mut puzzles = puzzles();
    criterion.bench_function("generate", |bencher| bencher.iter(|| puzzles.next()));
}

/// A cursor move: the update, and drawing the whole screen into memory.
fn one_frame(criterion: &mut Criterion) {
    let start = Start {
        beginning: Beginning::Document(Loaded::blank()),
        config: Ok(Default::default()),
        home: None,
        seed: 1,
        time_zone: jiff::tz::TimeZone::UTC,
    };
    let mut editor = Headless::new(start, Folders::default());
    let mut events = vec![Event::Input(Input::Paste(
        puzzles().next().expect("endless").to_string(),
    ))];
    while let Some(event) = events.pop() {
        events.extend(
            editor
                .app
                .update(event)
                .into_iter()
                .filter_map(|effect| editor.perform(effect)),
        );
    }
    let theme = Theme::new(ThemeChoice::Auto, Depth::Many, Background::Dark);
    for (width, height) in [(80, 24), (200, 60)] {
        let mut keys = [Code::Right, Code::Left]
            .into_iter()
            .cycle()
            .map(|code| Event::Input(Input::Key(code.into())));
        criterion.bench_function(&format!("frame/{width}x{height}"), |bencher| {
            bencher.iter(|| {
                (
                    keys.next().map(|key| editor.app.update(key)),
                    editor.draw(&theme, width, height),
                )
            });
        });
    }
}

criterion_group!(parts, on_each_board, one_puzzle, one_frame);
criterion_main!(parts);
