//! Killers in the editor: drawing the cages, mending a sum, seeing, playing and practising.

use std::rc::Rc;

use ninefold::internal::{Background, Depth, Input, Theme, ThemeChoice};
use ninefold::{Advice, Board, Cage, Cell, hint};

use crate::support::*;

fn line(flags: &str) -> String {
    Sandbox::new()
        .run(&format!("generate --variant killer {flags}"))
        .out
}

fn killer(flags: &str) -> Board {
    boards_of(line(flags).as_bytes()).remove(0)
}

/// The arrows go through every cell from the first, and come back only where the cage branches.
fn keys_for(cage: Cage, sum: u8) -> String {
    fn visit(cell: Cell, left: &mut Vec<Cell>, keys: &mut String) {
        for (there, back, down, right) in [
            ('l', 'h', 0, 1),
            ('h', 'l', 0, -1),
            ('j', 'k', 1, 0),
            ('k', 'j', -1, 0),
        ] {
            let is_next = |next: &Cell| {
                (next.row() as isize, next.column() as isize)
                    == (cell.row() as isize + down, cell.column() as isize + right)
            };
            if let Some(at) = left.iter().position(is_next) {
                keys.push(there);
                visit(left.remove(at), left, keys);
                keys.extend((!left.is_empty()).then_some(back));
            }
        }
    }
    let (mut left, mut keys) = (Vec::from_iter(cage.cells().iter()), String::new());
    visit(left.remove(0), &mut left, &mut keys);
    format!("{keys}{sum}")
}

fn cages(rig: &Rig) -> String {
    let in_words = |cage: &Cage| {
        format!(
            "{}={}",
            String::from_iter(cage.cells().iter().map(|cell| cell.to_string())),
            cage.sum().unwrap_or(0)
        )
    };
    Vec::from_iter(rig.board().rules().cages().iter().map(in_words)).join(" ")
}

fn drawing() -> Rig {
    let mut rig = Rig::empty();
    rig.keys("skk<enter>")
        .shows("Drawing the cages")
        .shows("81 cells left");
    rig
}

#[test]
fn a_killer_takes_under_200_keys_and_a_mistyped_sum_is_found_and_mended() {
    for seed in 0..rounds(6) {
        let puzzle = killer(&format!("--difficulty medium --seed {seed}"));
        let all = puzzle.rules().cages();
        let wrong = (0..all.len())
            .filter(|&at| (11..16).contains(&all[at].sum().unwrap()))
            .nth(seed as usize % 3)
            .unwrap();
        let keys: String = all
            .iter()
            .enumerate()
            .map(|(at, &cage)| keys_for(cage, cage.sum().unwrap() + u8::from(at == wrong)))
            .collect();
        assert!(keys.len() < 130, "{keys}");
        let mut rig = drawing();
        rig.keys(&keys)
            .shows("total 406, not 405")
            .shows("m find the slip")
            .keys("m");
        let sum = all[wrong].sum().unwrap();
        let slip = format!(
            "› the sum at {} is {sum}, not {}",
            all[wrong].cells().iter().next().unwrap(),
            sum + 1
        );
        for _ in 0..9 {
            if !rig.screen().contains(&slip) {
                rig.keys("j");
            }
        }
        rig.shows(&slip)
            .keys("<enter>")
            .shows("total 405, right")
            .shows("exactly one");
        assert_eq!(rig.board(), &puzzle);
    }
}

#[test]
fn cages_are_changed_split_and_removed_in_one_step_each() {
    let mut rig = drawing();
    rig.keys("llj20<enter>").shows("77 cells left");
    assert_eq!(
        (cages(&rig), rig.cursor()),
        ("r1c1r1c2r1c3r2c3=20".into(), "r1c4".into())
    );
    rig.keys("h22");
    assert_eq!(cages(&rig), "r1c1r1c2r1c3r2c3=22");
    rig.keys("h<shift+down>9");
    assert_eq!(cages(&rig), "r1c1r1c2=13 r1c3r2c3=9");
    rig.keys("h<delete>");
    assert_eq!(
        (cages(&rig), rig.cursor()),
        ("r1c1r1c2=13".into(), "r1c3".into())
    );
    for earlier in [
        "r1c1r1c2=13 r1c3r2c3=9",
        "r1c1r1c2r1c3r2c3=22",
        "r1c1r1c2r1c3r2c3=20",
        "",
    ] {
        assert_eq!(cages(rig.keys("u")), earlier);
    }
    rig.keys("ll<backspace>j<enter>7<enter>");
    assert_eq!(cages(&rig), "r1c1r1c2r2c2=0 r1c3=7");
}

#[test]
fn a_sum_that_no_digits_make_is_declined_and_the_cage_stays_in_hand() {
    let mut rig = drawing();
    rig.keys("13")
        .shows("No digits make 13 there: 1 cell makes 1 to 9.");
    rig.keys("l25")
        .shows("No digits make 25 there: 2 cells make 3 to 17.")
        .keys("17");
    assert_eq!(cages(&rig), "r1c1r1c2=17");
    rig.keys("lllllljhh45")
        .shows("A cage of 10 cells would repeat a digit.");
    assert_eq!(cages(&rig), "r1c1r1c2=17");
}

#[test]
fn the_mouse_alone_draws_a_cage() {
    let mut rig = drawing();
    rig.click(cell("r5c5")).input(Input::Drag(cell("r5c7")));
    let screen = rig.screen();
    let (y, keys) = screen
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains("8  9  0"))
        .unwrap();
    let x = keys.trim_end().chars().count() as u16 - 1;
    rig.click_at(x - 3 * 8, y as u16).click_at(x, y as u16);
    assert_eq!(cages(&rig), "r5c5r5c6r5c7=20");
}

#[test]
fn unfinished_cages_are_recovered_saved_and_gone_on_with() {
    let mut rig = drawing();
    rig.keys("l3j16").pass(10);
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>")
        .shows("Recovered")
        .keys("l")
        .shows("No cage holds 77 cells");
    rig.keys("sk<enter>l4");
    assert_eq!(cages(&rig), "r1c1r1c2=3 r1c3r2c3=16 r1c4r1c5=4");
}

/// Killers all have the same givens, so those alone would not tell them apart.
#[test]
fn recovered_work_finds_its_killer_in_a_file_that_has_changed() {
    let [first, second] =
        [1, 2].map(|seed| line(&format!("--size 6 --difficulty medium --seed {seed}")));
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write("a.jsonl", format!("{first}{second}"));
    let mut rig = Rig::start(&sandbox, Some("a.jsonl"));
    rig.keys("<tab>1").pass(10);
    let edited = rig.board().clone();
    sandbox.write("a.jsonl", format!("{second}{first}"));
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>").shows("Recovered");
    assert_eq!((rig.position(), rig.board()), (1, &edited));
}

const SOME_CAGES: &str = r#"{"ninefold":2,"givens":".................................................................................","cages":[{"sum":15,"cells":["r1c1","r1c2","r2c1"]},{"sum":19,"cells":["r1c3","r1c4","r2c4"]}]}"#;

#[test]
fn the_panel_does_the_arithmetic_unless_the_setting_says_not_to() {
    let mut rig = Rig::on_file("a.jsonl", SOME_CAGES);
    rig.shows("15 in 3 cells")
        .shows("159 168 249 258 267 348 357 456");
    rig.keys("9")
        .shows("159 249")
        .lacks("168")
        .shows("6 in 2 cells");
    assert_eq!(
        rig.keys("f")
            .board()
            .marks(cell("r1c2"))
            .iter()
            .map(|digit| digit.get())
            .collect::<Vec<_>>(),
        [1, 2, 4, 5]
    );
    rig.keys("j<shift+up><shift+right><shift+right><shift+right>")
        .shows("15 in 1 cage")
        .keys("<shift+down>")
        .shows("34 in 2 cages");

    let sandbox = Rc::new(Sandbox::new());
    sandbox
        .write(".config/ninefold/config.toml", "cage_arithmetic = false")
        .write("a.jsonl", SOME_CAGES);
    let mut rig = Rig::start(&sandbox, Some("a.jsonl"));
    rig.lacks("159").lacks("15 in 3").keys("f");
    assert_eq!(rig.board().marks(cell("r1c2")).len(), 9);
}

#[test]
fn a_broken_cage_is_red_and_named_and_no_other_cell_is() {
    let mut rig = Rig::on_file("a.jsonl", SOME_CAGES);
    rig.keys("ll9l8");
    assert_eq!(rig.red_cells(), []);
    rig.keys("j4J99").shows("cage at r1c3: 21, not 19");
    assert_eq!(rig.red_cells(), ["r1c3", "r1c4", "r2c4"].map(cell));
}

#[test]
fn cages_sums_and_boxes_are_told_apart_without_colour_and_in_ascii() {
    let corner = |rig: &Rig| {
        Vec::from_iter(rig.screen().lines().skip(2).take(5).map(|line| {
            String::from_iter(
                line.chars()
                    .skip_while(|&symbol| !"┏┃#".contains(symbol))
                    .take(18),
            )
        }))
        .join("\n")
    };
    let mut rig = Rig::on_file("a.jsonl", SOME_CAGES);
    rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
    expect_test::expect![[r#"
        ┏15━━━━━━19━┳━━━━━
        ┃ •   • │ · ╏ · │ 
        ┃   ┌───┴───┃   │┈
        ┃ • │ · ┊ · ┃ · │ 
        ┃───┘┈┈┈ ┈┈┈┃───┘┈"#]]
    .assert_eq(&corner(&rig));
    let sandbox = Rc::new(Sandbox::new());
    sandbox
        .write(".config/ninefold/config.toml", "ascii = true")
        .write("a.jsonl", SOME_CAGES);
    expect_test::expect![[r#"
        #15======19=#=====
        # .   . | . : . | 
        #   +---+---#   | 
        # . | .   . # . | 
        #---+       #---+ "#]]
    .assert_eq(&corner(&Rig::start(&sandbox, Some("a.jsonl"))));
}

#[test]
fn every_sum_shows_at_every_size_and_every_mark_from_30_rows() {
    let mut rig = Rig::on_file("a.jsonl", line("--difficulty medium --seed 3"));
    let sums: String = rig
        .board()
        .rules()
        .cages()
        .iter()
        .map(|cage| cage.sum().unwrap().to_string())
        .collect();
    for size in [(40, 16), (60, 22), (80, 24), (80, 30), (120, 36), (200, 60)] {
        rig.size = size;
        let screen = rig.screen();
        let small: String = screen
            .chars()
            .filter_map(|symbol| {
                char::from_digit(
                    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|small| small == symbol)? as u32,
                    10,
                )
            })
            .collect();
        let frame = |line: &str| {
            Some(
                line.split_once(['┏', '┣', '┃'])?
                    .1
                    .rsplit_once(['┓', '┫', '┃'])?
                    .0
                    .replace(|symbol: char| !symbol.is_ascii_digit(), ""),
            )
        };
        assert_eq!(
            small + &String::from_iter(screen.lines().filter_map(frame)),
            sums,
            "{screen}"
        );
    }
    rig.size = (80, 30);
    rig.keys("f");
    for cell in Cell::all() {
        // A click on the line under a cell counts for it too, and that line may have a sum.
        let inside = rig.inside(cell);
        let shown = inside
            .iter()
            .filter(|(place, _)| place.y < inside[0].0.y + 2)
            .filter_map(|(_, symbol)| symbol.parse::<u8>().ok());
        assert!(
            shown.eq(rig.board().marks(cell).iter().map(|digit| digit.get())),
            "{cell}\n{}",
            rig.screen()
        );
    }
}

#[test]
fn a_new_killer_is_played_to_the_end_by_its_hints_and_is_a_game() {
    let mut rig = Rig::empty();
    rig.keys("G7k<enter>j")
        .shows("rule of 45")
        .keys("2")
        .shows("PLAY")
        .keys("i")
        .shows("Look at");
    for _ in 0..400 {
        if !rig.screen().contains("Solved") {
            rig.keys("W");
        }
    }
    rig.shows("Solved");
    assert_eq!(
        Vec::from_iter(rig.games().iter().map(|game| game.kind().to_string())),
        ["killer"]
    );
}

#[test]
fn the_first_lesson_has_a_repeat_that_only_the_cage_forbids() {
    let mut rig = Rig::empty();
    rig.keys("pzk<enter>e")
        .shows("Cages")
        .keys("<enter>")
        .shows("Is this allowed?");
    assert_eq!(rig.red_cells(), []);
    rig.keys("<enter>").shows("No repeats in a cage");
    assert_eq!(rig.red_cells(), ["r3c3", "r3c4", "r4c4"].map(cell));
    rig.keys("<enter><enter><enter>")
        .shows("Is this board valid?")
        .shows("A full cage must add up");
}

#[test]
fn each_killer_technique_has_a_lesson_and_questions_whose_answer_is_marked_right() {
    for (row, name) in KILLER_TECHNIQUES.into_iter().enumerate() {
        let mut rig = Rig::empty();
        rig.keys("ptz")
            .keys(&"j".repeat(row + 1))
            .keys("e")
            .shows("The idea")
            .keys("<enter><enter>")
            .shows("The pattern")
            .keys("<enter>")
            .shows("What follows");
        let [mut looking, mut answering] = [(); 2].map(|()| Rig::empty());
        for rig in [&mut looking, &mut answering] {
            rig.keys("ptz").keys(&"j".repeat(row + 1)).keys("<enter>");
        }
        let Advice::Step(step) = hint(looking.keys("ii<enter>o").board()) else {
            panic!("{name}")
        };
        assert_eq!(step.technique.name(), name);
        let (cell, digit) = step.place.or(step.remove.last().copied()).unwrap();
        answering
            .type_at(cell, digit)
            .keys("<enter>")
            .shows("Correct");
    }
}
