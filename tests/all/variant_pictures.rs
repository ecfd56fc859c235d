//! Pictures of the other kinds of Sudoku give their rules with their digits, and shaded classic ones give none.

use std::rc::Rc;

use ninefold::{Board, Rules};

use crate::support::camera::{Scene, lacks_poppler, photo_of, refusal};
use crate::support::*;

const REGIONS: &str =
    "111222333111122333112224355674424355677444355667744855677799858667999888669999888";
const JIGSAW: &str =
    "...5142.9..79..........7.....1....32.........26....9.....6..........56..1.6839...";
const GREY: [u8; 3] = [215; 3];

type Change = fn(&mut Scene);

/// Dots between the cells of every other row, and lines between the digits there, each with its refusal.
const MARKS_OF_OTHER_RULES: [(&str, Change); 2] = [
    ("dots or signs", |scene| {
        scene.more_lines = |(x, y)| (x % 3.0 - 1.0).hypot(y % 2.0 - 0.5) - 0.12
    }),
    ("lines through", |scene| {
        scene.more_lines =
            |(x, y)| ((x % 3.0 - 1.0).abs() - 0.28).max((y % 2.0 - 0.5).abs() - 0.025)
    }),
];

/// The scene as a screen shows it, and as a photo.
fn pictures(grid: &str, change: Change) -> [Vec<u8>; 2] {
    let [mut clean, mut photo] = [Scene::of(grid), photo_of(grid)];
    for scene in [&mut clean, &mut photo] {
        scene.cell = 56.0;
        change(scene);
    }
    [clean.draw().png(), photo.draw().jpeg()]
}

fn to_a_diagonal((x, y): (f32, f32)) -> f32 {
    (x - y).abs().min((x + y - 9.0).abs()) * 0.7 - 0.012
}

/// Dashes around cages of three cells, which lie across in the top bands and down in the last.
fn to_a_cage((x, y): (f32, f32)) -> f32 {
    let (long, short) = if y < 6.0 {
        (x % 3.0, y % 1.0)
    } else {
        (y % 3.0, x % 1.0)
    };
    let inside = long.min(3.0 - long).min(short).min(1.0 - short);
    if (x + y) % 0.14 < 0.09 {
        (inside - 0.12).abs() - 0.012
    } else {
        1.0
    }
}

fn board_in(picture: Vec<u8>) -> Board {
    let ran = Sandbox::new().pipe(picture, "convert --to jsonl");
    assert_eq!(ran.code, 0, "{}", ran.err);
    boards_of(ran.out.as_bytes()).remove(0)
}

/// The first puzzle that `generate` gives with these flags.
fn generated(flags: &str) -> Board {
    let ran = Sandbox::new().run(&format!("generate --seed 1 {flags}"));
    boards_of(ran.out.as_bytes()).remove(0)
}

fn jigsaw() -> Board {
    Board::new(Rules::jigsaw(9, &grid(REGIONS)).unwrap(), grid(JIGSAW))
}

/// Regions are numbered as they are met.
fn assert_same(read: &Board, wanted: &Board) {
    let parts = |board: &Board| {
        let mut parts = Vec::from_iter(
            board
                .rules()
                .regions()
                .map(|region| Vec::from_iter(region.cells().iter())),
        );
        parts.sort();
        parts
    };
    assert_eq!(
        (read.givens(), read.digits()),
        (wanted.givens(), wanted.givens())
    );
    assert_eq!(
        (parts(read), read.rules().cages()),
        (parts(wanted), wanted.rules().cages())
    );
}

#[test]
fn each_kind_is_read_from_a_screen_and_a_photo() {
    let diagonal = generated("--variant diagonal");
    let kinds: [(Board, Change); 9] = [
        (jigsaw(), |scene| scene.regions = Some(REGIONS)),
        (jigsaw(), |scene| {
            scene.regions = Some(EMPTY);
            scene.ground = |row, column| {
                let region = REGIONS.as_bytes()[row * 9 + column] - b'1';
                Some([250 - region % 3 * 25, 250 - region / 3 * 25, 225])
            };
        }),
        (diagonal.clone(), |scene| scene.more_lines = to_a_diagonal),
        (diagonal.clone(), |scene| {
            scene.more_lines = |(x, y)| {
                if x % 0.12 < 0.07 {
                    to_a_diagonal((x, y))
                } else {
                    1.0
                }
            }
        }),
        (diagonal, |scene| {
            scene.ground = |row, column| (row == column || row + column == 8).then_some(GREY)
        }),
        (generated("--variant windoku"), |scene| {
            scene.ground = |row, column| (row % 4 > 0 && column % 4 > 0).then_some(GREY)
        }),
        (generated("--size 4 --clues 7"), |scene| {
            scene.regions = Some("1122112233443344")
        }),
        (generated("--size 6"), |scene| {
            scene.regions = Some("111222111222333444333444555666555666")
        }),
        (generated("--size 8"), |scene| {
            scene.regions = Some("1111222211112222333344443333444455556666555566667777888877778888")
        }),
    ];
    for (board, change) in kinds {
        for picture in pictures(&board.rules().grid_text(board.givens()), change) {
            assert_same(&board_in(picture), &board);
        }
    }
}

#[test]
fn a_drawn_diagonal_spoils_no_digit_that_it_crosses() {
    for shift in 0..3 {
        let digit =
            |at: usize| char::from(b'1' + ((at / 9 * 3 + at / 27 + at % 9 + 3 * shift) % 9) as u8);
        let cells = String::from_iter((0..81).map(digit));
        let [clean, _] = pictures(&cells, |scene| scene.more_lines = to_a_diagonal);
        assert_eq!(board_in(clean).digits().to_string(), cells);
    }
}

#[test]
fn a_printed_booklet_of_every_kind_reads_back() {
    if lacks_poppler() {
        return;
    }
    let sandbox = Sandbox::new();
    let kinds = [
        "--variant killer",
        "--size 6 --variant killer",
        "--size 5 --variant jigsaw",
        "--variant diagonal,windoku",
        "--size 6 --variant diagonal",
        "--variant killer,jigsaw --difficulty easy",
    ];
    let generate = |flags| {
        sandbox
            .pipe(
                sandbox.run(&format!("generate --seed 1 {flags}")).out,
                "convert --to jsonl",
            )
            .out
    };
    let lines = String::from_iter(kinds.map(generate));
    sandbox.pipe(&*lines, "convert -o booklet.pdf --per-page 2");
    let ran = sandbox.run("convert booklet.pdf --to jsonl");
    assert!(
        ran.err.contains("board 2: read as a 6x6 killer"),
        "{}",
        ran.err
    );
    let (read, wanted) = (boards_of(ran.out.as_bytes()), boards_of(lines.as_bytes()));
    assert_eq!(read.len(), kinds.len());
    for (read, wanted) in read.iter().zip(&wanted) {
        assert_same(read, wanted);
    }
}

#[test]
fn cages_with_no_sums_are_read_and_their_sums_are_in_doubt() {
    let [clean, _] = pictures(EMPTY, |scene| scene.more_lines = to_a_cage);
    let ran = Sandbox::new().pipe(clean, "convert --to jsonl");
    assert!(ran.err.contains("the sum at r1c1"), "{}", ran.err);
    let board = boards_of(ran.out.as_bytes()).remove(0);
    assert_eq!(
        Vec::from_iter(board.rules().cages().iter().map(|cage| cage.cells().len())),
        [3; 27]
    );
}

#[test]
fn rules_that_ninefold_lacks_are_refused_by_name() {
    let one_diagonal: [Change; 2] = [
        |scene| scene.more_lines = |(x, y)| (x - y).abs() * 0.7 - 0.012,
        |scene| scene.ground = |row, column| (row == column).then_some(GREY),
    ];
    for picture in one_diagonal
        .into_iter()
        .flat_map(|change| pictures(CLASSIC, change))
    {
        assert!(refusal(picture).contains("only one diagonal"));
    }
    let half_of_the_clues = format!("{:.<81}", &CLASSIC[..45]);
    for (cause, change) in MARKS_OF_OTHER_RULES {
        let [with_clues, without] =
            [&half_of_the_clues, EMPTY].map(|cells| pictures(cells, change));
        for refusal in with_clues.into_iter().chain(without).map(refusal) {
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
    let [kenken, _] = pictures(&"s.".repeat(18), |scene| {
        scene.regions = Some("aabbccddeeffgghhiijjkkllmmnnooppqqrr")
    });
    assert!(refusal(kenken).contains("KenKen"));
}

#[test]
fn marks_on_a_classic_puzzle_that_needs_no_further_rule_are_left_out() {
    for (_, change) in MARKS_OF_OTHER_RULES {
        let [clean, _] = pictures(CLASSIC, change);
        assert_eq!(board_in(clean), grid(CLASSIC).into());
    }
}

fn picture_of_the_jigsaw(thin_border: [usize; 2]) -> Vec<u8> {
    Scene {
        regions: Some(REGIONS),
        thin_border,
        ..Scene::of(JIGSAW)
    }
    .draw()
    .png()
}

#[test]
fn the_editor_opens_on_the_kind_which_one_key_changes() {
    let picture = picture_of_the_jigsaw([0; 2]);
    let mut rig = Rig::on_file("a.png", &picture);
    rig.shows("Read as a jigsaw")
        .keys("<enter>")
        .lacks("Read as")
        .shows("PLAY");
    assert_same(rig.board(), &jigsaw());
    let mut rig = Rig::on_file("a.png", &picture);
    rig.keys("rd<enter>").lacks("Read as");
    assert_eq!(rig.board().rules().regions().count(), 29);
}

#[test]
fn a_missed_border_is_a_doubt_and_is_not_repaired() {
    let mut rig = Rig::on_file("a.png", picture_of_the_jigsaw([2, 3]));
    let largest = |rig: &Rig| {
        rig.board()
            .rules()
            .regions()
            .map(|region| region.cells().len())
            .max()
    };
    assert_eq!(largest(&rig), Some(18));
    rig.keys("<enter>")
        .shows("r1c3-r1c4")
        .shows("no border")
        .keys("<esc>")
        .run("mirror");
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>")
        .shows("r1c7-r1c6")
        .keys(" ")
        .shows("is checked")
        .keys("<tab>")
        .run("mirror");
    assert_same(rig.board(), &jigsaw());
    assert_eq!(largest(rig.keys("uu")), Some(18));
}

#[test]
fn a_sum_that_is_missing_is_typed_in_and_one_that_is_wrong_is_not_repaired() {
    if lacks_poppler() {
        return;
    }
    let sandbox = Rc::new(Sandbox::new());
    let line = sandbox
        .run("generate --seed 1 --size 6 --variant killer")
        .out;
    let whole = boards_of(line.as_bytes()).remove(0);
    let sum = whole.rules().cages()[0].sum().unwrap();
    let with_first_sum = |field: &str| {
        let changed = line.replacen(&format!("\"sum\":{sum},"), field, 1);
        sandbox.pipe(&*changed, "convert -o a.pdf --no-captions");
        boards_of(changed.as_bytes()).remove(0)
    };
    let wrong = with_first_sum(&format!("\"sum\":{},", sum + 1));
    let ran = sandbox.run("convert a.pdf --to jsonl");
    assert!(
        ran.err.contains("doubtful cells: the sum at"),
        "{}",
        ran.err
    );
    assert_same(&boards_of(ran.out.as_bytes())[0], &wrong);

    with_first_sum("");
    let mut rig = Rig::start(&sandbox, Some("a.pdf"));
    rig.shows("Read as a 6x6 killer")
        .keys("<enter>")
        .shows("r1c1 sum")
        .shows("none");
    rig.keys("13").shows("r1c1 sum").keys(&sum.to_string());
    assert_same(rig.board(), &whole);
}

#[test]
fn a_recovery_copy_has_doubts_about_sums_and_borders() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(
        ".state/ninefold/recovery/a.json",
        include_str!("../fixtures/recovery-2-cages.json"),
    );
    let mut rig = Rig::start(&sandbox, None);
    let sums = |rig: &Rig| {
        Vec::from_iter(
            rig.board()
                .rules()
                .cages()
                .iter()
                .map(|cage| cage.sum().unwrap()),
        )
    };
    rig.keys("<ctrl+r><enter>")
        .shows("r1c2-r1c3")
        .shows("no border");
    assert_eq!(sums(rig.keys(" ")), [3, 7, 4, 5]);
    assert_eq!(sums(rig.shows("r2c1 sum").keys("5")), [3, 7, 5, 5]);
    assert_eq!(sums(rig.shows("a border").keys(" ")), [3, 7, 5]);
}

#[test]
fn the_shading_of_a_classic_grid_is_no_rule() {
    let shadings: [Change; 4] = [
        |scene| scene.ground = |row, column| ((row / 3 + column / 3) % 2 == 0).then_some(GREY),
        |scene| scene.ground = |row, column| ((row + column) % 2 == 0).then_some(GREY),
        |scene| {
            scene.ground =
                |row, column| (CLASSIC.as_bytes()[row * 9 + column] != b'.').then_some(GREY)
        },
        |scene| {
            scene.ground = |row, column| {
                (row == 4 || column == 4 || (row / 3, column / 3) == (1, 1)).then_some(GREY)
            }
        },
    ];
    for shading in shadings {
        for picture in pictures(CLASSIC, shading) {
            assert_eq!(board_in(picture), grid(CLASSIC).into());
        }
    }
}

#[test]
fn a_killers_digits_are_givens_in_navy_and_entries_in_bright_blue() {
    let cells = format!("{:.<81}", "5...b");
    let colours = [[255; 3], [20, 40, 110], [30, 80, 220]];
    let board = board_in(
        Scene {
            cell: 56.0,
            colours,
            more_lines: to_a_cage,
            ..Scene::of(&cells)
        }
        .draw()
        .png(),
    );
    assert_eq!(board.givens().to_string(), format!("{:.<81}", "5"));
    assert_eq!(board.digits().to_string(), format!("{:.<81}", "5...2"));
}
