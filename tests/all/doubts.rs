//! A picture in the editor: dropping it there, and the review of what is doubtful in it.

use std::rc::Rc;

use ninefold::internal::Input;
use ninefold::{Cell, Square};

use crate::support::camera::{Scene, blotted, classic_with};
use crate::support::*;

#[test]
fn with_no_doubt_a_picture_just_opens_and_is_never_written_to() {
    let picture = Scene::of(CLASSIC).draw().png();
    let mut rig = Rig::on_file("photo.png", &picture);
    rig.shows("Read 1 board")
        .lacks("doubtful")
        .shows("photo.png");
    rig.keys("ll4<ctrl+s>")
        .shows("photo.sdk")
        .keys("<enter>")
        .shows("Saved photo.sdk");
    assert_eq!(
        boards_of(rig.sandbox.read("photo.sdk").as_bytes()),
        [rig.board().clone()]
    );
    assert_eq!(
        std::fs::read(rig.sandbox.path("photo.png")).unwrap(),
        picture
    );

    let mut rig = Rig::on_file("misnamed.sdk", &picture);
    let path = rig.sandbox.path("misnamed.sdk");
    rig.keys("<ctrl+s>")
        .paste(path.to_str().unwrap())
        .keys("<enter>")
        .shows("choose another name");
    assert_eq!(
        rig.sandbox.run("convert misnamed.sdk -o misnamed.sdk").code,
        2
    );
    assert_eq!(std::fs::read(path).unwrap(), picture);
}

/// Accepts readings until the cursor is at a cell.
fn review_up_to(rig: &mut Rig, name: &str) {
    for _ in 0..9 {
        if rig.cursor() != name {
            rig.keys("<enter>");
        }
    }
    assert_eq!(rig.cursor(), name);
    rig.shows("to check");
}

#[test]
fn the_review_steps_through_the_doubts_with_their_pixels() {
    let mut rig = Rig::on_file("blot.png", blotted());
    assert!(rig.cells_showing('?').contains(&cell("r9c1")));
    review_up_to(&mut rig, "r1c3");
    rig.shows("read as")
        .shows("▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀")
        .shows("Enter accept");
    rig.keys("4");
    assert_eq!(rig.board().get(cell("r1c3")), Square::Given(digit(4)));
    review_up_to(&mut rig, "r9c1");
    rig.keys(".");
    while rig.screen().contains("to check") {
        rig.keys("<enter>");
    }
    rig.shows("Every doubtful cell is checked");
    assert_eq!(rig.digits(), classic_with(&[("r1c3", '4')]));
    assert_eq!(rig.cells_showing('?'), []);

    rig.click(cell("r1c3")).keys("se");
    assert_eq!(rig.board().get(cell("r1c3")), Square::Entry(digit(4)));
    rig.keys("se");
    assert_eq!(rig.board().get(cell("r1c3")), Square::Given(digit(4)));
    rig.keys("V").shows("No cell from a picture is in doubt");
}

#[test]
fn undoing_a_correction_brings_its_doubt_back() {
    let mut rig = Rig::on_file("blot.png", blotted());
    review_up_to(&mut rig, "r1c3");
    let (read, doubtful) = (rig.digits(), rig.cells_showing('?'));
    let other = if rig.board().digits()[cell("r1c3")] == Some(digit(4)) {
        "2"
    } else {
        "4"
    };
    rig.keys(other).keys("u").shows("r1c3").shows("read as");
    assert_eq!((rig.digits(), rig.cells_showing('?')), (read, doubtful));
    assert!(!rig.keys("U").cells_showing('?').contains(&cell("r1c3")));
}

#[test]
fn doubts_wait_after_esc_and_come_back_with_recovered_work() {
    let mut rig = Rig::on_file("blot.png", blotted());
    review_up_to(&mut rig, "r1c3");
    rig.keys("4<esc>").lacks("to check").shows("V checks");
    let (board, doubtful) = (rig.board().clone(), rig.cells_showing('?'));
    std::fs::remove_file(rig.sandbox.path("blot.png")).unwrap();

    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>")
        .shows("Recovered")
        .shows("to check");
    assert_eq!((rig.board(), rig.cells_showing('?')), (&board, doubtful));
    rig.keys("<ctrl+s>").shows("blot.sdk");
}

/// The classic puzzle with a blot at r1c3 and another at r9c1, left unchecked.
fn unchecked() -> Rig {
    let mut rig = Rig::on_file("blot.png", blotted());
    rig.keys("<esc>");
    if !rig.screen().contains("GIVENS") {
        rig.keys("<tab>");
    }
    rig
}

#[test]
fn doubts_follow_their_cells() {
    let mut rig = unchecked();
    let before = rig.cells_showing('?');
    let moved = |place: &dyn Fn(Cell) -> Option<Cell>| {
        let mut cells: Vec<Cell> = before.iter().filter_map(|&cell| place(cell)).collect();
        cells.sort();
        cells
    };
    rig.run("rotate");
    let turned = moved(&|cell| Cell::new(cell.column(), 8 - cell.row()));
    assert_eq!(rig.cells_showing('?'), turned);
    rig.keys("u").run("mirror");
    let mirrored = moved(&|cell| Cell::new(cell.row(), 8 - cell.column()));
    assert_eq!(rig.cells_showing('?'), mirrored);
    rig.keys("uJ11>");
    let shifted = moved(&|cell| Cell::all().nth(cell.index() + 1));
    assert_eq!(rig.cells_showing('?'), shifted);
    assert_eq!(rig.keys("u").cells_showing('?'), before);
    rig.run("relabel").keys("987654321<enter>");
    assert_ne!(rig.board().digits()[cell("r1c2")], Some(digit(3)));
    assert_eq!(rig.cells_showing('?'), before);
    rig.run("duplicate-board").shows("board 2 of 2");
    assert_eq!(rig.cells_showing('?'), before);
}

#[test]
fn saving_and_printing_say_how_many_cells_are_unchecked() {
    let mut rig = unchecked();
    let count = rig.cells_showing('?').len();
    let remark = format!("Still unchecked: {count} doubtful cells");
    rig.keys("<ctrl+p><enter><enter>")
        .shows("blot.pdf")
        .shows(&remark);
    rig.keys("<ctrl+s><enter>")
        .shows("Saved blot.sdk")
        .shows(&remark);
}

#[test]
fn doubts_are_recovered_though_their_file_has_gone() {
    let mut rig = unchecked();
    rig.keys("<ctrl+s><enter>").run("rotate");
    let doubtful = rig.cells_showing('?');
    std::fs::remove_file(rig.sandbox.path("blot.sdk")).unwrap();
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>").shows("a new document");
    assert!(doubtful.len() >= 2 && rig.cells_showing('?') == doubtful);
}

#[test]
fn a_picture_that_is_added_to_a_list_brings_its_doubts() {
    let mut rig = Rig::on_board(SOLVED);
    let path = rig.sandbox.write("blot.png", blotted()).path("blot.png");
    rig.run("add-file")
        .paste(path.to_str().unwrap())
        .keys("<enter>");
    rig.shows("board 2 of 2").shows("to check");
    rig.keys("<esc>[V");
    assert_eq!(rig.position(), 1);
}

#[test]
#[cfg_attr(not(unix), ignore = "needs the paths of Unix")]
fn a_dropped_file_opens_however_the_terminal_writes_its_path() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write("Tom's (1) é.png", Scene::of(CLASSIC).draw().png());
    let root = sandbox.root().display();
    for path in [
        format!("{root}/Tom's (1) é.png"),
        format!("\"{root}/Tom's (1) é.png\""),
        format!(r"'{root}/Tom'\''s (1) é.png' "),
        format!(r"{root}/Tom\'s\ \(1\)\ é.png "),
        format!("file://{root}/Tom's%20(1)%20%C3%A9.png\r\n"),
    ] {
        for input in [
            Input::Paste(path.clone()),
            Input::Burst {
                text: path.clone(),
                is_first_taken: false,
            },
        ] {
            let mut rig = Rig::start(&sandbox, None);
            rig.input(input);
            assert_eq!(rig.digits(), CLASSIC, "{path}");
        }
    }
    let mut rig = Rig::start(&sandbox, None);
    rig.paste("/a/one.png /a/two.png").shows("one at a time");
    rig.keys("5").paste("/a/one.png").shows("Unsaved changes");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs the paths of Unix")]
fn a_dropped_path_is_first_tried_as_it_was_pasted() {
    for (name, decoy) in [
        ("Sudoku #12.txt", "Sudoku"),
        ("Tom's&Ann's.txt", "Toms&Anns.txt"),
        (r"back\slash.txt", "backslash.txt"),
    ] {
        let mut rig = Rig::empty();
        rig.sandbox.write(decoy, SOLVED).write(name, CLASSIC);
        let path = rig.sandbox.path(name).display().to_string();
        assert_eq!(rig.paste(&path).digits(), CLASSIC, "{name}");
        assert_eq!(
            rig.keys("<ctrl+n>")
                .paste(&format!("'{}'", path.replace('\'', r"'\''")))
                .digits(),
            CLASSIC,
            "{name}"
        );
    }
    let mut rig = Rig::empty();
    let missing = rig.sandbox.write("Sudoku", SOLVED).path("Sudoku #13.png");
    rig.paste(missing.to_str().unwrap())
        .shows("Cannot open Sudoku #13.png");
}

#[test]
#[cfg_attr(not(windows), ignore = "needs the paths of Windows")]
fn a_dropped_file_opens_by_its_drive_and_backslashes() {
    let mut rig = Rig::empty();
    rig.sandbox
        .write("my photo.png", Scene::of(CLASSIC).draw().png());
    let path = format!("\"{}\"", rig.sandbox.path("my photo.png").display());
    assert_eq!(rig.paste(&path).digits(), CLASSIC);
}

/// A solved grid with its entries in red. Each colour is a puzzle by itself.
fn in_two_colours() -> Vec<u8> {
    let cell = |(at, digit): (usize, u8)| {
        char::from(if CLASSIC.as_bytes()[at] == b'.' {
            digit - b'1' + b'a'
        } else {
            digit
        })
    };
    let mut scene = Scene::of(&String::from_iter(SOLVED.bytes().enumerate().map(cell)));
    scene.colours[2] = [200, 20, 20];
    scene.draw().png()
}

#[test]
fn an_unclear_split_is_one_question_for_the_whole_board() {
    let ran = Sandbox::new().pipe(in_two_colours(), "check --json");
    assert!(
        ran.json()[0]["doubtful_givens"] == true && ran.err.contains("which digits are the givens")
    );
    for (key, givens) in [("<enter>", 30), ("a", 81), ("s", 51)] {
        let mut rig = Rig::on_file("a.png", in_two_colours());
        rig.shows("Which digits are the givens?")
            .shows("30 givens and 51 entries");
        assert_eq!(rig.cells_showing('?'), []);
        rig.keys(key).lacks("Which digits");
        assert_eq!(
            (rig.board().givens().filled().len(), rig.digits()),
            (givens, SOLVED.into())
        );
        rig.keys("u").shows("V checks the givens of 1 board");
    }
    let mut rig = Rig::on_file("a.png", in_two_colours());
    rig.keys("<esc>:title<enter>Friday<enter>");
    rig.restarted(None)
        .keys("<ctrl+r><enter>")
        .shows("Which digits are the givens?");
}

#[test]
fn entries_that_differ_from_the_givens_only_by_their_ground_or_type_are_asked_about() {
    let shaded = Scene {
        ground: |row, column| (CLASSIC.as_bytes()[row * 9 + column] != b'.').then_some([215; 3]),
        ..Scene::of(&classic_with(&[("r1c3", '4'), ("r9c1", '3')]))
    };
    let lighter = Scene {
        cell: 60.0,
        entry_stroke: 0.05,
        colours: [[255; 3], [0; 3], [0; 3]],
        ..Scene::of(&classic_with(&[("r1c3", 'd'), ("r9c1", 'c')]))
    };
    let a_little_lighter = Scene {
        entry_stroke: 0.066,
        ..lighter.clone()
    };
    for scene in [shaded, lighter, a_little_lighter] {
        let mut rig = Rig::on_file("app.png", scene.draw().png());
        rig.shows("Which digits are the givens?").shows("2 entries");
        assert_eq!(rig.board().givens(), &grid(CLASSIC));
    }
}

#[test]
fn two_weights_of_type_are_asked_about_even_if_the_bolder_digits_make_no_puzzle() {
    let lighter = |digit: char| match digit {
        '1'..='9' => char::from(digit as u8 - b'1' + b'a'),
        blank => blank,
    };
    let (top, rest) = CLASSIC.split_at(27);
    let scene = Scene {
        cell: 60.0,
        entry_stroke: 0.05,
        colours: [[255; 3], [0; 3], [0; 3]],
        ..Scene::of(&(String::from_iter(top.chars().map(lighter)) + rest))
    };
    let mut rig = Rig::on_file("app.png", scene.draw().png());
    rig.shows("Which digits are the givens?");
    assert_eq!(rig.board().givens(), &grid(CLASSIC));
}
