//! The editor's own screen, copied as text and read as a file.

use std::path::Path;

use ninefold::internal::{Background, Depth, Theme, ThemeChoice};
use ninefold::{Board, Cell};

use crate::support::*;

const SIZES: [(u16, u16); 10] = [
    (80, 24),
    (100, 30),
    (80, 33),
    (100, 42),
    (120, 36),
    (120, 42),
    (160, 45),
    (160, 50),
    (200, 55),
    (200, 60),
];

fn boards_in(text: &str) -> Vec<Board> {
    read(text)
        .into_iter()
        .flatten()
        .map(|record| record.board)
        .collect()
}

/// Each size in each kind of theme, after `keys`.
fn rigs(
    board: &'static str,
    keys: &'static str,
    config: &'static str,
) -> impl Iterator<Item = Rig> {
    let looks = SIZES
        .into_iter()
        .flat_map(|size| [ThemeChoice::Dark, ThemeChoice::Mono].map(|choice| (size, choice)));
    looks.map(move |(size, choice)| {
        let mut rig = Rig::configured(config, board);
        rig.size = size;
        rig.theme = Theme::new(choice, Depth::Many, Background::Dark);
        rig.keys(keys);
        rig
    })
}

#[test]
fn a_copy_reads_as_its_board() {
    for config in ["", "large_digits = false"] {
        for (board, keys) in [
            (CLASSIC, ""),
            (CLASSIC, "f"),
            (CLASSIC, "ll=5"),
            (BROKEN, ""),
            (BROKEN, "f"),
        ] {
            for rig in rigs(board, keys, config) {
                let screen = rig.screen();
                assert_eq!(boards_in(&screen), [rig.board().clone()], "{screen}");
            }
        }
    }
}

#[test]
fn large_digits_keep_entries_apart_from_givens() {
    for rig in rigs(CLASSIC, "RRh", "").filter(Rig::has_large_digits) {
        assert_eq!(rig.digits(), SOLVED);
        assert_eq!(boards_in(&rig.screen()), [rig.board().clone()]);
    }
}

#[test]
fn a_copy_with_small_digits_says_that_its_entries_became_givens() {
    let screen = Rig::on_board(CLASSIC).keys("ll4").screen();
    Rig::empty().paste(&screen).shows("entries became givens");
    Rig::on_file("copy.txt", &screen).shows("entries became givens");
    for command in ["convert", "solve"] {
        let ran = Sandbox::new().pipe(&*screen, command);
        assert!(
            ran.code == 0 && ran.err.contains("entries became givens"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_lone_five_in_the_middle_of_a_cell_is_no_clue_even_on_an_empty_board() {
    for rig in rigs(EMPTY, "=5l=5", "") {
        assert_eq!(
            boards_in(&rig.screen()),
            [rig.board().clone()],
            "{}",
            rig.screen()
        );
    }
}

#[test]
fn no_part_of_a_copy_gives_other_clues() {
    for config in ["", "ascii = true", "large_digits = false"] {
        for rig in rigs(CLASSIC, "f", config).chain(rigs(CLASSIC, "ll=5l=2jj=3", config)) {
            let screen = rig.screen();
            let lines: Vec<&str> = screen.lines().collect();
            for cut in 0..lines.len() {
                for part in [&lines[..cut], &lines[cut..]] {
                    let text = part.join("\n");
                    for board in boards_in(&text) {
                        assert_eq!(board.givens(), &grid(CLASSIC), "{text}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_copy_with_a_dialog_over_its_cells_is_refused() {
    for rig in rigs(CLASSIC, "fB", "") {
        let screen = rig.screen();
        let is_whole = |board: &Board| board.givens() == &grid(CLASSIC);
        assert!(boards_in(&screen).iter().all(is_whole), "{screen}");
    }
    let covered = Rig::on_board(CLASSIC).keys("fB").screen();
    assert!(read(&covered).iter().any(Result::is_err), "{covered}");
}

#[test]
fn copies_of_the_released_screen_still_read() {
    let mut with_marks = Rig::on_board(CLASSIC);
    with_marks.keys("f");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/screens-1");
    let mut count = 0;
    for entry in folder.read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let [board] = &boards_in(&text)[..] else {
            panic!("{text}");
        };
        assert_eq!(board.digits(), &grid(CLASSIC));
        let has_marks = Cell::all().any(|cell| !board.marks(cell).is_empty());
        assert!(!has_marks || board == with_marks.board());
        count += usize::from(has_marks);
    }
    assert_eq!(count, 3);
}

#[test]
fn a_copy_of_a_variant_is_never_read_as_a_classic_board() {
    for variant in ["diagonal", "windoku", "jigsaw", "killer"] {
        let line = Sandbox::new()
            .run(&format!(
                "generate --variant {variant} --difficulty easy --seed 1"
            ))
            .out;
        for size in [(80, 24), (120, 36), (200, 60), (40, 16), (70, 60)] {
            let mut rig = Rig::on_file("a.jsonl", &line);
            rig.size = size;
            assert!(boards_in(&rig.screen()).is_empty(), "{}", rig.screen());
        }
    }
}
