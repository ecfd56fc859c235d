//! The fast count against the general reader, and files damaged at random.

use fearless_simd::Level;
use proptest::prelude::*;

use super::splice::Misfit;
use super::splice::tests::saved_in_place;
use super::{Collection, Reader, Tally, skim};
use crate::common::shapes::{mutated, shapes};
use crate::common::*;
use crate::rules::is_valid;
use crate::solve::Dice;

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn messy_line() -> impl Strategy<Value = String> {
    let tails = [
        "", "", "", " 1.2", "\tx", ",", "5", "x", ":1", " #", "|", " killer",
    ]
    .map(String::from)
    .to_vec();
    let tails = [
        tails,
        vec![
            format!(",{SOLVED}"),
            format!(" {BROKEN}"),
            format!(",{}", &SOLVED[1..]),
        ],
    ]
    .concat();
    let line = (
        any_grid(),
        prop::sample::select(vec![".", "0"]),
        prop::sample::select(tails),
    );
    let others = [
        "",
        "# note",
        "puzzle,solution",
        "solution,puzzle",
        "53..7....",
        "[Puzzle]",
        "I024",
        "% title",
    ];
    let text = prop_oneof![
        20 => line.prop_map(|(grid, blank, tail)| grid.to_string().replace('.', blank) + &tail),
        1 => prop::sample::select(others.to_vec()).prop_map(String::from),
        1 => prop::sample::select(shapes()),
        1 => (0..81_usize, "[ -~\n\r]{0,2}").prop_map(|(at, stray)| format!("{}{stray}{}", &CLASSIC[..at], &CLASSIC[at + 1..])),
    ];
    (text, prop::sample::select(vec!["\n", "\n", "\r\n", "\r"])).prop_map(|(text, end)| text + end)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_fast_path_counts_and_complains_as_the_general_reader_does(
        lines in prop::collection::vec(messy_line(), 0..90),
        chunk in prop_oneof![Just(usize::MAX), 1..4000_usize],
    ) {
        let text = lines.concat();
        let count = |level: Option<Level>, chunk| {
            let mut reader = Reader::new(Trickle(text.as_bytes(), chunk));
            let mut tally = Tally::default();
            let mut errors = Vec::new();
            loop {
                if let Some(level) = level { skim(&mut reader, level, &mut tally); }
                match reader.next() {
                    Some(Ok(record)) => tally.add(is_valid(record.board.digits())),
                    Some(Err(error)) => errors.push(error),
                    None => return (tally, errors),
                }
            }
        };
        prop_assert_eq!(count(Some(Level::new()), chunk), count(None, usize::MAX));
    }
}

#[test]
fn mutated_files_never_panic_and_never_leak_control_characters() {
    let mut shapes = shapes();
    shapes.extend(drawings::shapes().chain(links::links()));
    let (mut writable, mut saves) = (0, 0);
    for seed in 0..rounds(20_000) {
        let bytes = mutated(&mut Dice::new(seed, 3), &shapes);
        let boards = read(&bytes);
        assert!(
            !boards.is_empty(),
            "seed {seed} gives neither a board nor an error"
        );
        for board in boards {
            let text = board.map_or_else(
                |error| error.to_string(),
                |record| super::Format::Sdk.write(&record).replace('\n', ""),
            );
            assert!(!text.contains(char::is_control), "seed {seed}");
        }
        if let Ok(collection) = Collection::read(bytes.clone())
            && collection.get(0).is_ok()
        {
            let saved = saved_in_place(bytes, &grid(BROKEN).into());
            writable += usize::from(!matches!(saved, Err(Misfit::ReadOnly(_))));
            let Ok(saved) = saved else { continue };
            saves += 1;
            let after = read(saved);
            assert_eq!(
                (after.len(), &after[0].as_ref().unwrap().board),
                (collection.count(), &grid(BROKEN).into()),
                "seed {seed}"
            );
        }
    }
    // Of the damaged files that still open, and are of a kind that ninefold writes.
    assert!(
        writable > 1000 && saves * 100 >= writable * 97,
        "{saves} of {writable}"
    );
}
