//! Boards from pictures, and the review of their doubtful cells.

use std::rc::Rc;

use ninefold::internal::{Dice, Input, Picture, scan};
use ninefold::{Cell, Square};

use crate::support::camera::Scene;
use crate::support::*;

fn boards_in(picture: Vec<u8>) -> Vec<String> {
    let ran = Sandbox::new().pipe(picture, "convert --to jsonl");
    assert_eq!(ran.code, 0, "{}", ran.err);
    let digits = |board: ninefold::Board| board.digits().to_string();
    boards_of(ran.out.as_bytes())
        .into_iter()
        .map(digits)
        .collect()
}

fn refusal(picture: Vec<u8>) -> String {
    let ran = Sandbox::new().pipe(picture, "check");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    ran.err
}

fn photo_of(grid: &str) -> Scene {
    Scene {
        warp: 1.0,
        has_shadow: true,
        ..Scene::of(grid)
    }
}

/// The classic puzzle with other things in some of its empty cells.
fn classic_with(things: &[(&str, char)]) -> String {
    let mut cells: Vec<char> = CLASSIC.chars().collect();
    for &(name, thing) in things {
        cells[cell(name).index()] = thing;
    }
    cells.into_iter().collect()
}

fn blotted() -> Vec<u8> {
    Scene::of(&classic_with(&[("r1c3", '~'), ("r9c1", '~')]))
        .draw()
        .png()
}

#[test]
fn each_encoding_is_told_by_its_content_and_gives_the_same_puzzle() {
    let drawn = Scene::of(CLASSIC).draw();
    let sandbox = Sandbox::new();
    for picture in [drawn.png(), drawn.jpeg(), drawn.webp()] {
        let ran = sandbox
            .write("misnamed.txt", picture)
            .run("solve misnamed.txt");
        assert_eq!((ran.out.trim(), &*ran.err), (SOLVED, ""));
    }
}

#[test]
fn a_warped_and_shadowed_photo_is_read_at_any_turn() {
    for degrees in [0.0, 7.0, -22.0, 40.0, 90.0, 185.0, 262.0] {
        let photo = Scene {
            degrees,
            ..photo_of(CLASSIC)
        };
        assert_eq!(
            boards_in(photo.draw().jpeg()),
            [CLASSIC],
            "at {degrees} degrees"
        );
    }
}

#[test]
fn a_grid_with_only_its_boxes_drawn_is_read() {
    let scene = Scene {
        has_thin_lines: false,
        ..Scene::of(CLASSIC)
    };
    assert_eq!(boards_in(scene.draw().png()), [CLASSIC]);
}

#[test]
fn digits_as_small_as_pencil_marks_are_read_if_none_is_larger() {
    let scene = Scene {
        digit: 0.22,
        cell: 70.0,
        ..Scene::of(CLASSIC)
    };
    assert_eq!(boards_in(scene.draw().png()), [CLASSIC]);
}

#[test]
fn an_apps_second_colour_becomes_entries_and_its_marks_are_left_out() {
    let game = classic_with(&[("r1c3", 'd'), ("r1c4", 'f'), ("r2c2", 'm'), ("r9c1", 'c')]);
    let dark = [[25, 25, 30], [235, 235, 235], [90, 170, 255]];
    for colours in [Scene::of("").colours, dark] {
        let rig = Rig::on_file(
            "app.png",
            Scene {
                colours,
                ..Scene::of(&game)
            }
            .draw()
            .png(),
        );
        assert_eq!(rig.board().givens().to_string(), CLASSIC);
        assert_eq!(
            rig.digits(),
            classic_with(&[("r1c3", '4'), ("r1c4", '6'), ("r9c1", '3')])
        );
    }
}

#[test]
fn several_grids_come_in_reading_order() {
    let reversed: String = CLASSIC.chars().rev().collect();
    let grids = [CLASSIC, SOLVED, &reversed].map(String::from).to_vec();
    let page = Scene {
        grids: grids.clone(),
        columns: 2,
        degrees: 3.0,
        ..Scene::of("")
    };
    assert_eq!(boards_in(page.draw().png()), grids);
}

#[test]
fn a_much_smaller_grid_beside_the_puzzle_is_left_out() {
    let small = Scene {
        cell: 22.0,
        ..Scene::of(SOLVED)
    }
    .draw();
    assert_eq!(boards_in(small.png()), [SOLVED]);
    let page = |shift| {
        let mut page = Scene {
            cell: 48.0,
            shift,
            ..Scene::of(CLASSIC)
        }
        .draw();
        for row in small.rgb.chunks(3 * small.width) {
            page.rgb
                .extend(row.iter().chain(&[250; 3].repeat(page.width - small.width)));
        }
        page.height += small.height;
        page.png()
    };
    assert_eq!(boards_in(page(0.0)), [CLASSIC]);
    assert!(refusal(page(4.5)).contains("cut off"));
}

#[test]
fn a_conflict_is_reported_and_never_mended() {
    let ran = Sandbox::new().pipe(photo_of(BROKEN).draw().jpeg(), "check --json");
    assert_eq!(ran.code, 1);
    let typed = Sandbox::new().pipe(BROKEN, "check --json").json();
    assert_eq!(ran.json()[0]["conflicts"], typed[0]["conflicts"]);
    assert_eq!(typed[0].get("doubtful"), None);
    // A printed clash is more often a misreading, so the rules add doubt.
    assert_ne!(ran.json()[0]["doubtful"], serde_json::json!([]));
}

#[test]
fn commands_name_the_doubtful_cells() {
    let sandbox = Sandbox::new();
    sandbox
        .write("blot.png", blotted())
        .write("clean.png", Scene::of(CLASSIC).draw().png());
    let lines = sandbox.run("check --json blot.png clean.png").json();
    let doubtful = lines[0]["doubtful"].as_array().unwrap();
    assert!(doubtful.contains(&"r1c3".into()) && doubtful.contains(&"r9c1".into()));
    assert_eq!(lines[1]["doubtful"], serde_json::json!([]));
    for command in [
        "check",
        "check --summary",
        "convert",
        "solve",
        "grade",
        "hint",
    ] {
        let err = sandbox.run(&format!("{command} blot.png")).err;
        assert!(
            err.contains("blot.png, board 1: check these doubtful cells: ") && err.contains("r9c1"),
            "{command}: {err}"
        );
    }
}

#[test]
fn what_is_no_whole_sudoku_says_why() {
    let whole = Scene::of(CLASSIC).draw();
    let mut huge = whole.jpeg();
    let frame = huge
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    huge[frame + 5..frame + 9].fill(0x7F);
    let halved = |bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec();
    let blank_page = Scene {
        colours: [[250; 3]; 3],
        ..Scene::of(CLASSIC)
    };
    for (picture, cause) in [
        (blank_page.draw().png(), "no Sudoku"),
        (Scene::of(&"1.2.3.".repeat(6)).draw().png(), "6 by 6"),
        (
            Scene {
                shift: 3.6,
                ..Scene::of(CLASSIC)
            }
            .draw()
            .png(),
            "cut off",
        ),
        (
            Scene {
                shift: -5.5,
                ..Scene::of(CLASSIC)
            }
            .draw()
            .png(),
            "cut off",
        ),
        (halved(whole.png()), "damaged"),
        (halved(whole.jpeg()), "damaged"),
        (halved(whole.webp()), "damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec(), "HEIC"),
        (huge, "more than 64 megapixels"),
    ] {
        let message = refusal(picture);
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn damaged_pictures_never_panic() {
    let drawn = Scene {
        cell: 16.0,
        ..photo_of(CLASSIC)
    }
    .draw();
    let mut dice = Dice::new(26, 0);
    let (mut decoded, mut refused) = (0, 0);
    for whole in [drawn.png(), drawn.jpeg(), drawn.webp()] {
        for round in 0..rounds(60) {
            let mut bytes = whole.clone();
            // Every other round aims at the header, which gives the sizes.
            let reach = if round % 2 == 0 { 200 } else { bytes.len() };
            for _ in 0..=dice.below(4) {
                bytes[dice.below(reach)] = dice.below(256) as u8;
            }
            match Picture::decode(&bytes).map(|picture| scan(&picture)) {
                Ok(_) => decoded += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        decoded > 0 && refused > 0,
        "{decoded} decoded, {refused} refused"
    );
}

#[test]
fn pictures_of_any_shape_never_panic() {
    let mut dice = Dice::new(26, 1);
    for (width, height) in [
        (1, 1),
        (1, 9000),
        (9000, 2),
        (64, 64),
        (65, 900),
        (900, 65),
        (241, 243),
    ] {
        let noise: Vec<u8> = (0..width * height).map(|_| dice.below(256) as u8).collect();
        let squares: Vec<u8> = (0..width * height)
            .map(|at| {
                if at % width % 14 * (at / width % 14) == 0 {
                    0
                } else {
                    255
                }
            })
            .collect();
        for samples in [noise, squares] {
            assert!(scan(&Picture::from_samples(width, height, &samples).unwrap()).is_err());
        }
    }
}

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

    rig.click(cell("r1c3")).keys("E");
    assert_eq!(rig.board().get(cell("r1c3")), Square::Entry(digit(4)));
    rig.keys("E");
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
                taken: 0,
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
