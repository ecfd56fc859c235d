//! Grids beside a puzzle that are no puzzle: a jigsaw's regions, and a saved game's state and mask.

use crate::support::*;

const REGIONS: &str =
    "111222333111222333114222333144555666444555666444555666777888999777888999777888999";

fn zeros(board: &str) -> String {
    board.replace('.', "0")
}

fn spaced(board: &str) -> String {
    let row = |row: &&str| {
        row.chars()
            .map(|cell| format!("{cell} "))
            .collect::<String>()
            + "\n"
    };
    rows(board).iter().map(row).collect()
}

fn mask_of(board: &str) -> String {
    board
        .chars()
        .map(|cell| if cell == '.' { '0' } else { '1' })
        .collect()
}

/// The classic puzzle, with a 4 entered at r1c3.
fn state() -> String {
    CLASSIC.replacen('.', "4", 1)
}

fn relabelled(first: u8) -> String {
    REGIONS
        .bytes()
        .map(|label| char::from(label - b'1' + first))
        .collect()
}

#[test]
fn a_jigsaw_in_plain_text_is_its_givens_with_a_map() {
    let clues = zeros(CLASSIC);
    let mut texts = Vec::new();
    for map in [b'1', b'0', b'A', b'a'].map(relabelled) {
        for between in ["", "\n", "\nRegions\n"] {
            texts.push(format!("9\n{}{between}{}", spaced(&clues), spaced(&map)));
            texts.push(format!(
                "{}{between}{}",
                nine_lines(CLASSIC),
                nine_lines(&map)
            ));
        }
        texts.push(format!("{}{}", nine_lines(&map), nine_lines(CLASSIC)));
        texts.push(format!("{}\n{}", spaced(&map), spaced(&clues)));
    }
    for map in [b'1', b'0'].map(relabelled) {
        texts.push(format!("{CLASSIC} {map}\n"));
        texts.push(format!("{map},{clues}\n"));
        texts.push(format!(r#"{{"cells":"{CLASSIC}","areas":"{map}"}}"#));
    }
    for text in texts {
        let read = Sandbox::new().pipe(&*text, "convert --to jsonl").json();
        let [board] = &read[..] else {
            panic!("{text}{read:?}")
        };
        assert_eq!(
            [&board["givens"], &board["regions"]],
            [CLASSIC, REGIONS],
            "{text}"
        );
    }
}

#[test]
fn a_broken_board_that_only_resembles_a_map_is_a_board() {
    let rows_alike: String = ('1'..='9').flat_map(|digit| [digit; 9]).collect();
    for (text, count) in [
        (nine_lines(REGIONS), 1),
        (
            format!("{}\n{}", nine_lines(CLASSIC), nine_lines(&rows_alike)),
            2,
        ),
        (format!("{CLASSIC}\n{REGIONS}\n{BROKEN}\n"), 3),
    ] {
        assert_eq!(boards_of(text.as_bytes()).len(), count, "{text}");
    }
}

#[test]
fn a_saved_games_mask_is_no_second_puzzle() {
    let (clues, mask) = (spaced(&zeros(CLASSIC)), mask_of(CLASSIC));
    let free: String = mask
        .chars()
        .map(|flag| if flag == '1' { '0' } else { '1' })
        .collect();
    for text in [
        format!("{clues}LOCKED\n{}SECONDS 41\n", spaced(&mask)),
        format!("{clues}\n{}", spaced(&free)),
        format!("{}\n{clues}", spaced(&mask)),
        format!("{clues}\n{}\n{}", spaced(SOLVED), spaced(&mask)),
        format!("{CLASSIC} {mask}\n"),
        format!("puzzle: {CLASSIC}\nfixed: {mask}\n"),
    ] {
        assert_eq!(boards_of(text.as_bytes()), [grid(CLASSIC).into()], "{text}");
    }
    let played = format!("{}\n{}", spaced(&zeros(&state())), spaced(&mask));
    let [Err(error)] = &read(&played)[..] else {
        panic!("{played}");
    };
    assert!(error.to_string().contains("such a mask is not read"));
}

#[test]
fn a_saved_games_state_gives_its_entries() {
    let state = state();
    for text in [
        format!(r#"{{"puzzle":"{CLASSIC}","grid":"{state}","level":"easy"}}"#),
        format!(r#"{{"currentBoard":"{state}","board":"{CLASSIC}","solution":"{SOLVED}"}}"#),
        format!(
            "Puzzle\n{}Current state\n{}",
            nine_lines(CLASSIC),
            nine_lines(&state)
        ),
    ] {
        let [board] = &boards_of(text.as_bytes())[..] else {
            panic!("{text}");
        };
        assert_eq!(
            (board.givens(), board.digits()),
            (&grid(CLASSIC), &grid(&state))
        );
    }
    let lines = format!("puzzle: {CLASSIC}\ncurrent: {state}\n");
    assert_eq!(boards_of(lines.as_bytes()), [grid(CLASSIC).into()]);
    // Without such a name, a puzzle with one more clue is an easier puzzle.
    for text in [
        format!(r#"{{"hard":"{CLASSIC}","easy":"{state}"}}"#),
        format!("{}\n{}", nine_lines(CLASSIC), nine_lines(&state)),
    ] {
        assert_eq!(boards_of(text.as_bytes()).len(), 2, "{text}");
    }
}

#[test]
fn the_sides_of_a_box_above_a_grid_are_no_rows() {
    let text = format!(
        "3\n3\n{}",
        spaced(&CLASSIC.replace('.', "?"))
            .replace(" \n", "\n")
            .replace(' ', ",")
    );
    assert_eq!(boards_of(text.as_bytes()), [grid(CLASSIC).into()]);
}
