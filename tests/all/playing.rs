//! A solver's tools: colours, highlights, selections, jumps, the timer, and no spoilers.

use std::time::Duration;

use ninefold::internal::{Background, Depth, Input, Theme, ThemeChoice};
use ninefold::{Cell, Format};

use crate::support::*;

fn save_as<'a>(rig: &'a mut Rig, name: &str) -> &'a mut Rig {
    rig.keys(&format!("S~/{name}<enter>"))
}

fn colours(rig: &Rig) -> String {
    let line = Format::Jsonl.write(&rig.board().clone().into());
    let line: serde_json::Value = serde_json::from_str(&line).unwrap();
    line["colours"].as_str().unwrap_or(EMPTY).into()
}

#[test]
fn colours_differ_are_never_red_and_have_signs_without_colour() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("o1lo2lo3lo4o9<esc>J99");
    assert!(colours(&rig).starts_with("1234."));
    for depth in [Depth::Many, Depth::Sixteen] {
        for background in [Background::Dark, Background::Light] {
            rig.theme = Theme::new(ThemeChoice::Auto, depth, background);
            let mut grounds: Vec<_> = rig.centres()[..5]
                .iter()
                .map(|&at| rig.buffer()[at].bg.to_string())
                .collect();
            grounds.sort();
            grounds.dedup();
            assert_eq!((grounds.len(), rig.red_cells()), (5, vec![]));
        }
    }
    rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
    assert_eq!(rig.faces()[..4], [" 5ᵍ", " 3ʸ", "  ᵗ", "  ᵖ"]);
    rig.keys("J11o1lo.l<delete>");
    assert!(colours(&rig).starts_with("...4."));
}

#[test]
fn colours_are_saved_in_sdk_and_jsonl_and_never_dropped_elsewhere() {
    let mut rig = Rig::on_board(CLASSIC);
    let board = rig.keys("llo2=4<ctrl+s>").board().clone();
    assert!(rig.sandbox.read("a.sdk").ends_with(&format!(
        "[Colours]\n..2......\n{}",
        &nine_lines(EMPTY)[10..]
    )));
    save_as(&mut rig, "b.jsonl");
    for name in ["a.sdk", "b.jsonl"] {
        assert_eq!(read(rig.sandbox.read(name)).remove(0).unwrap().board, board);
    }
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("X<ctrl+s>");
    assert_eq!(rig.sandbox.read("a.sdk"), nine_lines(CLASSIC));
    save_as(rig.keys("o1"), "c.sdm").shows("cannot hold colours");
    Rig::on_file("list.txt", format!("{CLASSIC}\n{SOLVED}\n"))
        .keys("o1<ctrl+s>")
        .shows("list.jsonl");
}

#[test]
fn another_programs_colours_are_kept_whatever_their_number_or_form() {
    let numbers = format!("79.......\n{}", &nine_lines(EMPTY)[10..]);
    for section in [&*numbers, "red green\n"] {
        let mut rig = Rig::on_file(
            "a.sdk",
            format!("[Puzzle]\n{}[Colours]\n{section}", nine_lines(CLASSIC)),
        );
        assert!(
            rig.keys("ll4<ctrl+s>")
                .sandbox
                .read("a.sdk")
                .contains(section)
        );
        let board = rig.keys("o3<ctrl+s>").shows("Saved").board().clone();
        assert_eq!(rig.restarted(Some("a.sdk")).board(), &board);
    }
}

#[test]
fn colours_and_time_come_back_after_a_kill() {
    let mut rig = Rig::on_board(CLASSIC);
    let board = rig.keys("t").pass(65).keys("o1").board().clone();
    let mut rig = rig.restarted(Some("a.sdk"));
    assert_eq!(
        rig.keys("<enter>").shows("Played     01:05").board(),
        &board
    );
}

#[test]
fn a_digit_is_highlighted_in_marks_and_cells_with_or_without_the_cursor_on_it() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.size = (120, 36);
    rig.keys("f");
    let lit = |rig: &Rig| {
        let buffer = rig.buffer();
        let on_grid = Cell::all().flat_map(|cell| rig.inside(cell));
        on_grid
            .filter(|(place, _)| Some(buffer[*place].fg) == rig.theme.highlight.fg)
            .filter_map(|(_, symbol)| symbol.parse::<u8>().ok())
            .map(|mark| mark.to_string())
            .collect::<String>()
    };
    let expected = |value: u8| {
        let fits = |&cell: &Cell| {
            grid(CLASSIC)[cell].is_none()
                && oracle::legal(&grid(CLASSIC), cell).contains(&digit(value))
        };
        value.to_string().repeat(Cell::all().filter(fits).count())
    };
    assert_eq!(lit(&rig), expected(5));
    assert_eq!(lit(rig.keys("/4jj")), expected(4));
    assert_eq!(
        Some(rig.buffer()[rig.centres()[cell("r5c1").index()]].fg),
        rig.theme.highlight.fg
    );
    assert_eq!(lit(rig.keys("<esc>")), "");
}

#[test]
fn a_selection_is_marked_coloured_and_cleared_in_one_step_each() {
    let mut by_keys = Rig::on_board(CLASSIC);
    by_keys.keys("l<shift+right><shift+right><shift+down>");
    let mut by_drag = Rig::on_board(CLASSIC);
    by_drag.click(cell("r1c2"));
    for name in ["r1c4", "r2c4"] {
        by_drag.input(Input::Drag(cell(name)));
    }
    for mut rig in [by_keys, by_drag] {
        rig.shows("4 cells").keys("26");
        assert_eq!(
            [rig.marks("r1c2"), rig.marks("r1c3"), rig.marks("r1c4")],
            ["", "26", "26"]
        );
        assert!(colours(rig.keys("o1")).starts_with(".111........1."));
        assert_eq!(rig.keys("2").marks("r1c3"), "6");
        assert_eq!(rig.keys("<delete><delete>").board(), &grid(CLASSIC).into());
        assert_eq!(rig.keys("uuu").lacks("cells").marks("r1c4"), "26");
    }
}

// This needs Unix, for a pseudo-terminal.
#[cfg(unix)]
#[test]
fn shift_arrows_alt_digits_and_drags_work_through_the_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = pty::Pty::start(&sandbox, CLASSIC);
    pty.send("\x1b[1;2C").wait_for("2 cells");
    pty.send("\x1b[<0;6;6M\x1b[<32;14;6M\x1b[<0;14;6m")
        .wait_for("3 cells");
    pty.send("\x1b7").wait_for("│·7·  │·7·  ┃");
    // Ctrl+click adds a cell that is apart, and then takes it out again.
    pty.send("\x1b[<16;50;20M\x1b[<16;50;20m")
        .wait_for("4 cells");
    pty.send("\x1b[<16;50;20M\x1b[<16;50;20m")
        .wait_for("3 cells");
}

#[test]
fn one_mark_needs_no_change_of_mode() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(rig.keys("ll<alt+1>=4").marks("r1c3"), "14");
    assert!(rig.keys("l6").digits().starts_with("53.6"));
}

#[test]
fn the_cursor_jumps_to_the_next_empty_cell_or_to_a_row_and_column() {
    let mut rig = Rig::on_board(CLASSIC);
    for (keys, expected) in [
        (";", "r1c3"),
        (";;", "r1c6"),
        ("J47", "r4c7"),
        ("Jr9c7", "r9c7"),
        (";", "r1c3"),
        ("J5<esc>", "r1c3"),
    ] {
        assert_eq!(rig.keys(keys).cursor(), expected);
    }
    Rig::on_board(SOLVED).keys(";").shows("No empty cell");
}

#[test]
fn overwriting_or_erasing_an_entry_gives_back_the_marks_that_it_cleared() {
    let after = |keys: &str| {
        Rig::on_board(CLASSIC)
            .keys("fJ17=1")
            .keys(keys)
            .board()
            .clone()
    };
    for erase in ["<delete>", "<backspace>", "."] {
        assert_eq!(after(&format!("J131{erase}")), after(""));
    }
    assert_eq!(after("J13124"), after("J134"));
    assert_eq!(after("J1312<delete>"), after(""));
    // What a later entry rules out stays away.
    assert!(
        !after("J131J171J13<delete>")
            .marks(cell("r1c8"))
            .contains(digit(1))
    );
    assert_eq!(after("J131J222J13<delete>"), after("J222"));
}

#[test]
fn the_clock_shows_only_on_request_and_pauses_with_the_board_hidden() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.pass(30).keys("ll4").pass(9).lacks("00:");
    assert_eq!(rig.headless.app.wake_at(), None);
    rig.keys("t").shows("00:09").pass(52).shows("01:01");
    assert_eq!(rig.headless.app.wake_at(), Some(Duration::from_secs(92)));
    rig.keys("t").pass(500).shows("Paused at 01:01").lacks("┃");
    assert_eq!(rig.keys("7").headless.app.wake_at(), None);
    rig.keys("t").pass(2).shows("01:03").shows("┃ 5 │ 3 │ 4 ┃");
    rig.keys("ts").pass(5).lacks("01:0");
    assert_eq!(rig.headless.app.wake_at(), None);
    rig.keys("t").shows("01:08");
}

#[test]
fn the_time_is_saved_with_the_game_and_thinking_is_no_unsaved_change() {
    for (name, saved) in [
        ("a.sdk", "#T 0:01:10\n"),
        ("b.jsonl", r#""played":"0:01:10""#),
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("t")
            .pass(30)
            .keys("ll4")
            .pass(30)
            .keys("l6u")
            .pass(10);
        if name == "a.sdk" {
            rig.keys("<ctrl+s>");
        } else {
            save_as(&mut rig, name);
        }
        assert!(
            rig.sandbox.read(name).contains(saved),
            "{}",
            rig.sandbox.read(name)
        );
        assert!(rig.pass(5).keys("j").lacks("*").keys("q").headless.has_quit);
        let mut rig = rig.restarted(Some(name));
        // The five seconds after the save are part of the game too.
        rig.pass(100)
            .shows("Played     01:15")
            .keys("t")
            .pass(1)
            .shows("01:16");
    }
}

#[test]
fn the_timer_stays_with_its_board_and_stops_when_that_is_solved() {
    let nearly = SOLVED.replacen('5', ".", 1);
    let mut rig = Rig::on_file("list.txt", format!("{nearly}\n{CLASSIC}\n"));
    rig.keys("t").pass(20).keys("]").pass(20).shows("00:00");
    rig.keys("[f")
        .pass(5)
        .keys("5")
        .pass(60)
        .shows("Solved! It took 00:25");
    assert_eq!(rig.headless.app.wake_at(), None);
}

#[test]
fn neither_mode_names_a_technique_until_asked() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll")
        .shows("Grade")
        .lacks("Can hold")
        .lacks("single");
    rig.keys("I")
        .shows("Can hold   1 2 4")
        .shows("hidden single");
    rig.keys("I<tab>").shows("Can hold").lacks("single");
    rig.keys("I").shows("hidden single");
    Rig::empty().lacks("many").lacks("Solutions");
}

#[test]
fn w_q_and_wq_do_as_in_vim() {
    let worked = || {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4");
        rig
    };
    for (command, is_saved, has_quit) in [
        ("w", true, false),
        ("wq", true, true),
        ("q", false, false),
        ("q!", false, true),
    ] {
        let mut rig = worked();
        rig.run(command);
        let outcome = (
            rig.sandbox.read("a.sdk").contains("534"),
            rig.headless.has_quit,
        );
        assert_eq!(outcome, (is_saved, has_quit), "{command}");
    }
    assert!(worked().run("w").run("q").headless.has_quit);
    worked().run("q").shows("Unsaved changes");
}

#[test]
fn time_on_a_board_that_undo_takes_away_is_no_unsaved_change() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.run("duplicate-board")
        .keys("t")
        .pass(5)
        .keys("u")
        .lacks("*");
}

#[test]
fn stored_colours_and_time_open_whole() {
    for (name, text) in [
        (
            "a.jsonl",
            include_str!("../fixtures/collection-1-game.jsonl"),
        ),
        ("a.sdk", include_str!("../fixtures/game.sdk")),
    ] {
        let mut rig = Rig::on_file(name, text);
        assert!(colours(rig.shows("Played     12:34")).starts_with("1234."));
    }
}

#[test]
fn time_alone_shows_no_star_and_blocks_no_save() {
    let link = links::links().remove(2);
    for (name, text) in [
        ("a.sdm", format!("{CLASSIC}\n{DEAD_END}\n")),
        ("a.txt", nine_lines(CLASSIC)),
        ("a.csv", format!("puzzle,id\n{CLASSIC},1\n")),
        ("a.json", format!("[\"{CLASSIC}\"]")),
        ("link.txt", link),
    ] {
        let mut rig = Rig::on_file(name, &text);
        rig.keys("t").pass(5).shows("00:05").keys("ts").lacks("*");
        rig.keys("<ctrl+s>")
            .shows(&format!("Saved {name}"))
            .lacks("*");
        assert_eq!(rig.sandbox.read(name), text);
        assert!(rig.keys("q").headless.has_quit);
    }
}

#[test]
fn a_timed_board_of_a_list_is_still_edited_added_and_saved_in_place() {
    let mut rig = Rig::on_file("a.sdm", format!("{CLASSIC}\n{DEAD_END}\n"));
    rig.keys("t")
        .pass(5)
        .keys("ts")
        .run("duplicate-board")
        .keys("<tab>8<ctrl+s>")
        .shows("Saved a.sdm")
        .lacks("*");
    assert_eq!(
        rig.sandbox.read("a.sdm"),
        format!("{CLASSIC}\n{BROKEN}\n{DEAD_END}\n")
    );

    // A file that Save As made is written anew each time.
    rig.keys("S~/b.csv<enter>t")
        .pass(5)
        .keys("<ctrl+s>")
        .shows("Saved b.csv")
        .lacks("*");
}

#[test]
fn time_alone_is_saved_on_request_where_the_file_has_a_place_for_it() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("t").pass(5).keys("ts").lacks("*").keys("<ctrl+s>");
    assert_eq!(
        rig.sandbox.read("a.sdk"),
        format!("#T 0:00:05\n{}", nine_lines(CLASSIC))
    );
}
