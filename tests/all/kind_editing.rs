//! Boards that are not classic in the editor: choosing the rules, typing, seeing, playing, saving and practising.

use std::rc::Rc;

use ninefold::Cell;
use ninefold::internal::{Background, Depth, Input, Theme, ThemeChoice};
use ratatui::style::Modifier;

use crate::support::*;

const FOUR: &str = "2......24......1";
const MAP: &str = "1112132233423444";

fn generated(flags: &str) -> String {
    Sandbox::new()
        .run(&format!("generate {flags} --difficulty easy --seed 4"))
        .out
}

fn opened(flags: &str) -> Rig {
    Rig::on_file(
        "a.jsonl",
        Sandbox::new()
            .pipe(generated(flags), "convert --to jsonl")
            .out,
    )
}

fn text_of(rig: &Rig) -> String {
    rig.board().rules().grid_text(rig.board().digits())
}

fn without_colour(mut rig: Rig, size: (u16, u16)) -> Rig {
    (rig.theme, rig.size) = (
        Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark),
        size,
    );
    rig
}

#[test]
fn a_small_board_takes_its_keys_and_declines_a_digit_that_it_lacks() {
    let mut rig = Rig::empty();
    rig.shows("s then k for other sizes")
        .keys("sk4")
        .shows("Rules: 4x4")
        .keys("<enter>");
    rig.keys("2...<enter>5")
        .shows("This board has no 5: its digits go from 1 to 4.");
    rig.keys(&FOUR[4..]).shows("exactly one").shows("1-4 type");
    assert_eq!(text_of(&rig), FOUR);
    assert!(rig.has_large_digits());
    rig.keys("1").shows("past the last cell, r4c4").keys("lj");
    assert_eq!(rig.cursor(), "r4c4");
    rig.keys("J5")
        .shows("go from 1 to 4")
        .keys("=7")
        .shows("no 7")
        .keys("w")
        .shows("only on a classic board");
}

#[test]
fn a_change_of_rules_is_one_step_and_says_what_it_took_off() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("<tab>J99sk6<enter>")
        .shows("Took off 21 digits that a 6x6 has no place for.");
    assert_eq!(rig.cursor(), "r6c6");
    rig.keys("u");
    assert_eq!(
        (rig.digits(), rig.board().rules().is_classic()),
        (CLASSIC.into(), true)
    );
    // Choices that do not go together give way to the latest.
    rig.keys("sk5")
        .shows("Rules: 5x5 jigsaw")
        .keys("j")
        .shows("Rules: 6x6")
        .keys("w")
        .shows("Rules: windoku")
        .keys("8")
        .shows("Rules: 8x8");
}

#[test]
fn regions_are_typed_as_a_second_grid_and_their_faults_are_named() {
    let mut rig = Rig::empty();
    rig.keys("sk4j<enter>").shows("16 cells have no region");
    rig.keys("1112<enter>11")
        .shows("region 1 is too large: 5")
        .shows("region 2 is too small: 1 of 4");
    assert!(rig.red_cells().is_empty());
    rig.keys("<backspace>322334")
        .keys("4")
        .keys("3442")
        .shows("region 2 is in separate");
    rig.keys("J342J444")
        .shows("The regions are finished")
        .keys("<enter>")
        .shows("4x4 jigsaw");
    rig.keys("1...<enter>.1")
        .shows("valid")
        .keys("J111J211")
        .shows("column 1");
    rig.keys("<ctrl+s>~/j<enter>").shows("Saved j.jsonl");
    assert!(rig.sandbox.read("j.jsonl").contains(MAP));
}

#[test]
fn regions_are_painted_with_the_mouse_or_pasted() {
    let mut painted = Rig::empty();
    painted.keys("sk4j<enter>");
    for stroke in [
        "r2c1 r1c1 r1c2 r1c3",
        "r1c4 r2c4 r2c3 r2c4 r3c4",
        "r2c2 r3c2 r3c1 r4c1",
        "r3c3 r4c3 r4c2 r4c3 r4c4",
    ] {
        painted.click(cell(stroke));
        stroke
            .split(' ')
            .skip(1)
            .for_each(|name| painted.input(Input::Drag(cell(name))));
    }
    painted.shows("The regions are finished");
    let mut pasted = Rig::empty();
    pasted
        .keys("sk4j<enter>")
        .paste("a a a b\na c b b\nc c d b\nc d d d\n");
    assert_eq!(painted.board(), pasted.board());
    // Digits that are pasted on an empty board keep the rules that were chosen for them.
    pasted.keys("<enter>").paste(FOUR).shows("4x4 jigsaw");
    assert_eq!(text_of(&pasted), FOUR);
}

#[test]
fn unfinished_regions_are_work_like_any_other() {
    let mut rig = Rig::empty();
    rig.keys("skj<enter>111222<esc>12")
        .shows("unfinished")
        .keys("i")
        .shows("the regions are unfinished: 75 cells have no region");
    let board = rig.board().clone();
    let mut rig = rig.restarted(None);
    rig.keys("<ctrl+r><enter>").shows("Recovered");
    assert_eq!(*rig.board(), board);
    rig.keys("sk<enter>").shows("Drawing the regions");
    assert_eq!(rig.cursor(), "r1c7");
}

#[test]
fn the_panel_offers_the_variant_that_gives_typed_clues_one_solution() {
    for name in ["diagonal", "windoku"] {
        let givens = boards_of(generated(&format!("--variant {name}")).as_bytes())[0]
            .givens()
            .to_string();
        let mut rig = Rig::empty();
        rig.keys(&givens[..60])
            .lacks("As a")
            .keys(&givens[60..])
            .shows(&format!("As a {name} it has exactly"));
        rig.keys("sk<enter>").shows("exactly one").lacks("As a");
    }
}

#[test]
fn a_slip_is_found_on_every_kind() {
    for (name, flags) in KINDS.into_iter().filter(|(name, _)| *name != "4x4") {
        let mut rig = opened(flags);
        let (puzzle, text) = (rig.board().clone(), text_of(&rig));
        // One blank too many goes in before the second clue.
        let at = text.match_indices(|symbol| symbol != '.').nth(1).unwrap().0;
        rig.keys("<tab>")
            .keys(&format!("{}.{}", &text[..at], &text[at..]))
            .keys("m")
            .shows("likely slip");
        let mends = (0..6).any(|_| {
            rig.keys("<enter>");
            let is_mended = *rig.board() == puzzle;
            rig.keys("umj");
            is_mended
        });
        assert!(mends, "{name}\n{}", rig.screen());
    }
}

#[test]
fn a_broken_region_diagonal_or_window_is_red_and_named() {
    for (keys, count, words, label) in [
        ("skd<enter>1J991", 9, "diagonal 1: 1 at r1c1, r9c9", "▼d1"),
        (
            "skw<enter>J221J441",
            9,
            "window 1: 1 at r2c2, r4c4",
            "▲window1",
        ),
        (
            "sk4j<enter>1112132233423444<enter>J131J211",
            4,
            "region 1: 1 at r1c3, r2c1",
            "1",
        ),
    ] {
        let mut rig = Rig::empty();
        rig.keys(keys)
            .keys("J41")
            .shows("1 conflict")
            .shows(words)
            .shows(label);
        assert_eq!(rig.red_cells().len(), count, "{}", rig.screen());
    }
}

const SIZES: [(u16, u16); 5] = [(40, 16), (60, 20), (80, 24), (120, 36), (200, 60)];

#[test]
fn diagonals_and_windows_can_be_seen_without_colour_at_every_size_with_all_marks() {
    for (keys, signs, count) in [("d", "╲╱╳", 17), ("w", "▫", 36)] {
        for size in SIZES {
            let mut rig = without_colour(Rig::empty(), size);
            rig.keys(&format!("sk{keys}<enter>f"));
            let has_sign = |&cell: &Cell| {
                rig.inside(cell)
                    .iter()
                    .any(|(_, symbol)| signs.contains(symbol.as_str()))
            };
            assert_eq!(
                Cell::all().filter(has_sign).count(),
                count,
                "{}",
                rig.screen()
            );
        }
    }
}

#[test]
fn every_border_of_a_jigsaw_and_no_other_is_drawn_without_colour_at_every_size() {
    for (size, keys, ascii) in SIZES
        .into_iter()
        .flat_map(|size| [(size, "", false), (size, "f", false), (size, "f", true)])
    {
        let sandbox = Rc::new(Sandbox::new());
        let settings = sandbox.folders().config.unwrap().join("config.toml");
        std::fs::create_dir_all(settings.parent().unwrap()).unwrap();
        std::fs::write(settings, format!("ascii = {ascii}")).unwrap();
        sandbox.write("a.jsonl", generated("--variant jigsaw"));
        let mut rig = without_colour(Rig::start(&sandbox, Some("a.jsonl")), size);
        rig.keys("<esc>").keys(keys);
        let (rules, buffer) = (rig.board().rules().clone(), rig.buffer());
        let region_of = |cell| {
            rules
                .regions()
                .skip(18)
                .position(|region| region.cells().contains(cell))
        };
        for cell in Cell::all() {
            let places = rig.inside(cell);
            let (first, last) = (places[0].0, places[places.len() - 1].0);
            if let Some(right) = Cell::new(cell.row(), cell.column() + 1) {
                assert_eq!(
                    "┃#".contains(buffer[(last.x, first.y)].symbol()),
                    region_of(cell) != region_of(right),
                    "{cell}\n{}",
                    rig.screen()
                );
            }
            if let Some(under) = Cell::new(cell.row() + 1, cell.column()) {
                let foot = &buffer[(first.x, last.y)];
                let is_border =
                    "━=".contains(foot.symbol()) || foot.modifier.contains(Modifier::UNDERLINED);
                assert_eq!(
                    is_border,
                    region_of(cell) != region_of(under),
                    "{cell}\n{}",
                    rig.screen()
                );
            }
        }
    }
}

#[test]
fn every_kind_is_played_to_its_end_by_hints_and_counts_apart() {
    let mut rig = Rig::empty();
    for (name, flags) in KINDS {
        rig.keys("<ctrl+n>").paste(&generated(flags)).keys("f");
        for _ in 0..81 {
            rig.keys("W").pass(1);
        }
        assert!(
            rig.headless
                .app
                .editing()
                .praise(rig.headless.app.context())
                .ends_with(&format!("first time at easy {name}."))
        );
        rig.run("results")
            .shows(&format!("Results: {name} "))
            .keys("<esc>");
    }
    assert_eq!(rig.games().len(), KINDS.len());
    rig.run("results")
        .keys("<right>")
        .lacks("Results: diagonal windoku");
}

#[test]
fn the_same_givens_under_other_rules_are_another_game() {
    let mut rig = Rig::empty();
    rig.paste(FOUR).keys("l3<tab>skd<enter><tab>J134");
    assert_eq!(rig.games().len(), 2);
}

#[test]
fn a_placed_digit_clears_its_marks_along_its_diagonal() {
    let mut rig = Rig::empty();
    rig.keys("skd<enter>J122<tab>fJ115");
    assert_eq!(
        [cell("r9c9"), cell("r9c8")].map(|cell| rig.board().marks(cell).contains(digit(5))),
        [false, true]
    );
}

#[test]
fn the_setters_tools_follow_the_rules() {
    let mut rig = opened("--size 6 --variant jigsaw");
    let puzzle = rig.board().clone();
    rig.keys("<tab>sr")
        .shows("exactly one")
        .keys("sm")
        .shows("exactly one")
        .keys("sl654321<enter>")
        .shows("exactly one");
    assert_ne!(rig.board().rules(), puzzle.rules());
    rig.keys("sl17<enter>").shows("Nothing changed").keys("uuu");
    assert_eq!(*rig.board(), puzzle);
    let mut rig = Rig::empty();
    rig.keys("sk6d<enter>12sf3")
        .shows("one solution, and hard")
        .keys("sh2")
        .shows("Filled the pattern")
        .keys("I")
        .shows("classic only");
}

#[test]
fn g_makes_another_kind_and_then_more_of_it() {
    let mut rig = Rig::empty();
    rig.keys("G76d<enter>")
        .shows("New puzzle: 6x6 diagonal")
        .keys("2")
        .shows("A new medium 6x6 diagonal.");
    rig.keys("G")
        .shows("New puzzle: 6x6 diagonal")
        .keys("6d4<enter>")
        .shows("easy")
        .lacks("pointing");
}

#[test]
fn a_file_that_cannot_hold_the_rules_is_left_alone_and_a_collection_is_offered() {
    for (name, text) in [
        ("a.sdk", nine_lines(CLASSIC)),
        ("a.sdm", format!("{CLASSIC}\n{BROKEN}\n")),
    ] {
        let mut rig = Rig::on_file(name, &text);
        rig.keys("<tab>skd<enter><ctrl+s>")
            .shows("rules")
            .shows("a.jsonl");
        assert_eq!(rig.sandbox.read(name), text);
        rig.keys("<enter>").shows("Saved a.jsonl");
        assert_eq!(
            boards_of(rig.sandbox.read("a.jsonl").as_bytes())[0],
            *rig.board()
        );
    }
}

#[test]
fn a_small_board_is_saved_in_place_unless_that_would_lose_its_layout() {
    let own = Sandbox::new().pipe(FOUR, "convert --to grid").out;
    let mut rig = Rig::on_file("a.txt", &own);
    rig.keys("<tab>l3<ctrl+s>").shows("Saved a.txt");
    assert_eq!(rig.sandbox.read("a.txt"), own.replacen('.', "3", 1));
    Rig::on_file("a.txt", own.replace('.', "0"))
        .keys("<tab>l3<ctrl+s>")
        .shows("Cannot save a.txt")
        .shows("a.jsonl");
}

#[test]
fn a_round_of_4x4_boards_is_begun_from_the_menu_and_is_not_rated() {
    let mut rig = Rig::empty();
    rig.keys("pz4<enter>").shows("‹ 4x4 ›").keys("1");
    assert!(rig.has_large_digits() && rig.inside(cell("r5c1")).is_empty());
    rig.keys(&"y<enter>".repeat(10))
        .shows("only classic is rated");
    let mut rig = rig.restarted(None);
    rig.keys("p").shows("‹ 4x4 ›").keys("d");
    assert!(!rig.inside(cell("r9c9")).is_empty());
}

#[test]
fn a_diagonal_is_picked_by_its_letter() {
    let mut rig = Rig::empty();
    rig.keys("pzd<enter>3")
        .shows("r c b d select")
        .keys("d")
        .shows("diagonal 1")
        .keys("2d")
        .shows("diagonal 2")
        .keys("ld")
        .shows("r1c2 is in no diagonal.")
        .keys("3d")
        .shows("There is no diagonal 3.");
}
