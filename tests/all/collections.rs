//! Building a collection and playing through it, by the keys and the mouse.

use ninefold::internal::Input;

use ninefold::internal::{Command, Group};

use crate::support::*;

fn titled(titles: &[&str]) -> String {
    titles
        .iter()
        .map(|title| format!("{CLASSIC} {title}\n"))
        .collect()
}

fn titles(rig: &Rig) -> String {
    let boards = rig.boards();
    let titles = boards.iter().map(|board| board.get(82..).unwrap_or("-"));
    titles.collect::<Vec<_>>().join(" ")
}

#[test]
fn three_typed_puzzles_become_one_titled_collection() {
    let mut rig = Rig::empty();
    rig.keys(CLASSIC)
        .keys("B<tab>tMonday<enter>")
        .run("author")
        .keys("Me<enter>");
    rig.keys("B<tab>a")
        .shows("board 2 of 2")
        .shows("GIVENS")
        .keys(BROKEN)
        .keys("B<tab>tTuesday<enter>");
    rig.run("add-board")
        .keys(DEAD_END)
        .run("date")
        .keys("2026-12-25<enter>")
        .shows("2026-12-25");
    rig.keys("<ctrl+s>")
        .shows("puzzle.jsonl")
        .keys("~/week<enter>")
        .shows("Saved week.jsonl")
        .lacks("*");
    let expected = [
        format!("{CLASSIC} Monday Me"),
        format!("{BROKEN} Tuesday"),
        format!("{DEAD_END} 2026-12-25"),
    ];
    assert_eq!(
        rig.restarted(Some("week.jsonl"))
            .keys("[[")
            .shows("by Me")
            .boards(),
        expected
    );
}

#[test]
fn boards_are_duplicated_moved_and_deleted_and_each_step_is_undone_and_redone() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "b", "c"]));
    let mut states = vec![titles(&rig)];
    for (command, expected, in_view) in [
        ("move-board-later", "b a c", 1),
        ("move-board-later", "b c a", 2),
        ("duplicate-board", "b c a a", 3),
        ("add-board", "b c a a -", 4),
        ("move-board-earlier", "b c a - a", 3),
        ("delete-board", "b c a a", 3),
        ("delete-board", "b c a", 2),
    ] {
        assert_eq!(
            (titles(rig.run(command)).as_str(), rig.position()),
            (expected, in_view)
        );
        states.push(expected.into());
    }
    rig.keys("B<tab>}").shows("already the last");
    for state in states.iter().rev().skip(1) {
        assert_eq!(&titles(rig.keys("u")), state);
    }
    rig.lacks("*").keys("u").shows("Nothing to undo");
    for state in &states[1..] {
        assert_eq!(&titles(rig.keys("U")), state);
    }
}

#[test]
fn undo_takes_the_newest_change_to_the_board_in_view_or_to_the_list() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "b"]));
    rig.keys("ll4B<tab>}l6[ll1]");
    assert!(rig.keys("u").digits().starts_with("534.7"));
    assert_eq!(
        titles(rig.keys("u").shows("Undid the move").shows("1 of 2")).len(),
        2 * 82 + 3
    );
    assert_eq!(rig.keys("u").digits(), CLASSIC);
    assert!(rig.keys("]").digits().starts_with("531"));
}

#[test]
fn deleting_the_only_board_leaves_an_empty_one() {
    let mut rig = Rig::on_file("a.sdk", format!("#D Old\n{}", nine_lines(CLASSIC)));
    assert_eq!(rig.run("delete-board").boards(), [EMPTY]);
    assert_eq!(
        rig.keys("u").lacks("*").boards(),
        [format!("{CLASSIC} Old")]
    );
}

#[test]
fn a_label_is_edited_removed_and_undone() {
    let mut rig = Rig::on_file("list.txt", titled(&["Old", "b"]));
    assert_eq!(
        titles(rig.keys("B<tab>ter<enter>").shows("list.txt *")),
        "Older b"
    );
    assert_eq!(
        titles(rig.keys("B<tab>tx<esc>B<tab>t<ctrl+u><enter>")),
        "- b"
    );
    assert_eq!(titles(rig.keys("uu").lacks("*")), "Old b");
}

#[test]
fn a_pasted_board_brings_its_own_title_and_never_inherits_one() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "b"]));
    assert_eq!(rig.paste(BROKEN).boards()[0], BROKEN);
    assert_eq!(titles(rig.paste(&format!("{BROKEN} Mine"))), "Mine b");
    assert_eq!(titles(rig.keys("uu")), "a b");
}

#[test]
fn pasted_generated_and_opened_puzzles_join_the_collection() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "z"]));
    rig.sandbox.write("more.txt", titled(&["f", "g"]));
    rig.keys("B").paste(&titled(&["b"])).shows("Added 1 board");
    rig.keys("B<tab>a").paste(&titled(&["c", "d"])).keys("]");
    rig.paste(&titled(&["e", "e"])).shows("Unsaved").keys("a]");
    rig.run("add-file")
        .keys("~/more.txt<enter>]")
        .run("add-generated")
        .keys("1")
        .shows("Grade      easy");
    assert_eq!(
        titles(rig.keys("Gjja").shows("list.txt *")),
        "a b c d e e f g - - z"
    );
    assert_eq!(titles(rig.keys(&"u".repeat(7)).lacks("*")), "a z");
}

#[test]
fn a_collection_opens_at_its_game_in_progress_or_else_its_first_unsolved_board() {
    let almost = SOLVED.replacen('5', ".", 1);
    let mut rig = Rig::on_file(
        "list.sdm",
        [SOLVED, &almost, SOLVED, CLASSIC, CLASSIC].join("\n"),
    );
    rig.shows("board 2 of 5")
        .keys("5")
        .shows("and N goes to board 4");
    rig.keys("N")
        .shows("board 4 of 5")
        .keys("]ll4<ctrl+s><enter>");
    let mut rig = rig.restarted(Some("list.jsonl"));
    rig.shows("board 5 of 5")
        .keys("RR")
        .shows("N goes to board 4")
        .keys("NRR")
        .shows("G makes a new puzzle");
    rig.restarted(Some("list.sdm"))
        .shows("may be saved in list.jsonl");
}

#[test]
fn the_list_gives_number_title_clues_grade_and_state_with_a_preview() {
    let file = format!(
        "{CLASSIC} First\n{}\n{SOLVED} Done\n{DEAD_END}\n{CLASSIC}\n",
        &CLASSIC[1..]
    );
    let mut rig = Rig::on_file("list.txt", file);
    let screen = rig.keys("ll4B").shows(" 5  3  4 ┃ ·  7  · ").screen();
    let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in [
        "1 First 30 easy started",
        "2 damaged",
        "3 Done 81 easy solved",
        "4 9 none new",
    ] {
        assert!(words.contains(row), "no {row} in\n{screen}");
    }
    rig.keys("<down>").shows("line 2, column 81");
}

#[test]
fn the_list_is_searched_by_title_or_number() {
    let mut rig = Rig::on_file(
        "list.txt",
        titled(&["Monday 2", "Tuesday", "Été", "MONDAY night"]),
    );
    rig.keys("Bmonday")
        .shows("2 of 4 boards")
        .lacks("Tuesday")
        .keys("<down><enter>")
        .shows("board 4 of 4");
    rig.keys("BÉT<enter>").shows("board 3 of 4");
    rig.keys("B2")
        .shows("Monday 2")
        .keys("<enter>")
        .shows("board 2 of 4");
    rig.keys("Bzzz<enter>")
        .shows("No board has")
        .keys("<esc>")
        .shows("board 2 of 4");
}

#[test]
fn a_long_list_scrolls_by_key_wheel_and_bar_and_opens_on_a_second_click() {
    let file: String = (1..=5000)
        .map(|number| format!("{EMPTY} p{number}x\n"))
        .collect();
    for size in [(80, 24), (40, 16), (120, 36)] {
        let mut rig = Rig::on_file("list.txt", &file);
        rig.size = size;
        rig.keys("B<end>")
            .shows("p5000x")
            .lacks("…")
            .keys("<pageup><pageup>")
            .lacks("p5000x")
            .keys("<home>")
            .shows("p1x");
        for _ in 0..40 {
            rig.input(Input::Scroll(1));
        }
        rig.shows("p41x")
            .click_text("39 p39x")
            .shows("p41x")
            .click_text("39 p39x");
        assert_eq!(rig.position(), 38);
    }
    let mut rig = Rig::on_file("list.txt", &file);
    rig.keys("B").click_at(46, 20).shows("p5000x");
}

#[test]
fn recovery_brings_back_added_deleted_moved_and_titled_boards() {
    for file in [Some("list.txt"), None] {
        let mut rig = Rig::on_file("list.txt", titled(&["a", "b", "c", "d"]));
        if file.is_none() {
            rig.paste(&titled(&["a", "b", "c", "d"]));
        }
        rig.keys("B}}<esc>]")
            .run("delete-board")
            .keys("[B<tab>te<enter>B<tab>a12B<tab>tNew<enter>");
        let boards = rig.boards();
        assert_eq!(titles(&rig), "b ce New a");
        let mut rig = rig.restarted(file);
        rig.keys(if file.is_some() {
            "<enter>"
        } else {
            "<ctrl+r><enter>"
        });
        assert_eq!(rig.shows("* ").shows("board 3 of 4").boards(), boards);
    }
}

#[test]
fn recovery_follows_what_was_last_saved_and_finds_boards_in_a_changed_file() {
    let file = format!("{CLASSIC} a\n{BROKEN} b\n{DEAD_END} c\n{SOLVED} d\n");
    let mut rig = Rig::on_file("list.txt", file);
    rig.run("delete-board")
        .keys("<ctrl+s>")
        .run("delete-board")
        .keys("B<tab>}");
    let shifted = format!("{EMPTY} z\n{}", rig.sandbox.read("list.txt"));
    rig.sandbox.write("list.txt", shifted);
    let mut rig = rig.restarted(Some("list.txt"));
    let mut recovered: Vec<char> = titles(rig.shows("The file has changed").keys("<enter>"))
        .replace(' ', "")
        .chars()
        .collect();
    recovered.sort_unstable();
    assert_eq!(recovered, ['c', 'd', 'z']);
}

#[test]
fn convert_joins_files_in_order() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.sdk", format!("#D One\n{}", nine_lines(BROKEN)))
        .write("b.txt", titled(&["Two", "Three"]));
    assert_eq!(sandbox.run("convert a.sdk b.txt -o all.jsonl").code, 0);
    let titles: Vec<_> = read(sandbox.read("all.jsonl"))
        .into_iter()
        .map(|record| record.unwrap().title.unwrap())
        .collect();
    assert_eq!(titles, ["One", "Two", "Three"]);
    let ran = sandbox.pipe(SOLVED, "convert missing.sdk - a.sdk");
    assert_eq!((ran.code, ran.out), (2, format!("{SOLVED}\n{BROKEN}\n")));
    assert!(ran.err.contains("missing.sdk"));
}

#[test]
fn the_print_key_only_ever_prints() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4<ctrl+p><enter>~/b.sdk<enter>")
        .shows("must end in .pdf or .svg");
    rig.keys("<ctrl+u>~/b<enter>")
        .shows("Wrote b.pdf")
        .shows("a.sdk *");
    assert!(!rig.sandbox.path("b.sdk").exists());
}

#[test]
fn the_list_shows_time_hints_and_day_where_there_is_room() {
    let mut rig = Rig::on_file(
        "a.jsonl",
        include_str!("../fixtures/collection-1-log.jsonl"),
    );
    rig.keys("B")
        .shows("solved      12:34")
        .shows("12:34, 2 hints, 2026-12-29")
        .lacks("Finished");
    rig.size = (120, 36);
    rig.shows("80 easy    solved      12:34     2 2026-12-29");
    rig.size = (40, 16);
    rig.shows("easy    revealed").lacks("Time");
}

#[test]
fn boards_are_reordered_in_the_list() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "b", "c"]));
    assert_eq!(titles(rig.keys("B}}}<up>{")), "c b a");
    assert_eq!(titles(rig.keys("b{").shows("› b{")), "c b a");
    assert_eq!(titles(rig.keys("<esc>uuu").lacks("*")), "a b c");
}

#[test]
fn the_list_says_which_boards_are_earlier_ones() {
    let mut rig = Rig::on_file("list.txt", format!("{DEAD_END}\n{CLASSIC}\n"));
    rig.keys("]")
        .run("duplicate-board")
        .keys("<tab>")
        .run("rotate")
        .run("relabel")
        .keys("25<enter>B<tab>aB<tab>a");
    assert_eq!(
        rig.keys("B")
            .shows("3 same as 2")
            .screen()
            .matches("same as")
            .count(),
        1
    );
    rig.keys("<home><down>{").shows("3 same as 1");
}

#[test]
fn the_list_offers_its_changes_for_the_selected_board() {
    let mut rig = Rig::on_file("list.txt", titled(&["a", "b", "c"]));
    rig.keys("B<down><tab>").shows("Board 2");
    let changes = Command::all().filter(|command| command.group() == Group::Collection);
    for command in changes.filter(|command| command.menu_letter().is_some()) {
        rig.shows(command.help());
    }
    rig.keys("<esc>").shows("3 boards");
    assert_eq!(titles(rig.keys("<tab>d").shows("Deleted board 2")), "a c");
    assert_eq!(titles(rig.keys("u")), "a b c");
    // A search narrows the list, and the change is still to the board that is selected.
    assert_eq!(titles(rig.keys("Bc<tab>c")), "a b c c");
}
