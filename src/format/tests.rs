//! The fast paths against the general reader.

use fearless_simd::Level;
use proptest::prelude::*;

use super::{Reader, Tally, skim};
use crate::common::shapes::shapes;
use crate::common::*;
use crate::rules::is_valid;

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

    #[test]
    fn going_on_with_a_list_gives_what_the_grammar_does(lines in prop::collection::vec(messy_line(), 0..90)) {
        let text = lines.concat();
        // `next_in_list` is not used while a line is waiting in the look-ahead.
        let all = |looks_ahead: bool| {
            let mut reader = Reader::new(text.as_bytes());
            let parser = reader.parser();
            let mut boards = Vec::new();
            loop {
                if looks_ahead { parser.grammar.lines.get(text.len()); }
                let Some(board) = parser.next() else { return (boards, parser.passed_over_text()) };
                boards.push(format!("{board:?} at {:?}", parser.last_span()));
            }
        };
        prop_assert_eq!(all(false), all(true));
    }
}
