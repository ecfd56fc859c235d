//! A game is one thing, wherever its puzzle is, and remembers every move.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use ninefold::internal::Beginning;
use serde_json::{Value, json};

use crate::support::camera::Scene;
use crate::support::*;

const STATE: &str = ".state/ninefold";

/// `5`, `l3` and `l4` solve it.
fn three_to_go() -> String {
    format!("...{}", &SOLVED[3..])
}

fn game_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    let listing = fs::read_dir(sandbox.path(STATE).join("games")).unwrap();
    let paths = listing.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "jsonl"))
        .collect()
}

#[track_caller]
fn assert_solved_games(rig: &mut Rig, count: usize) {
    rig.run("results")
        .shows(&format!("easy    {count:5}"))
        .keys("<esc>");
}

#[test]
fn a_collection_carries_every_move_and_its_digits_alone_give_the_entries() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4")
        .pass(12)
        .keys("l1u=2")
        .pass(3)
        .keys("6<delete>J171Cbiii");
    rig.keys("S~/b.jsonl<enter>")
        .shows("Saved b.jsonl")
        .lacks("without");
    let line: Value = serde_json::from_str(&rig.sandbox.read("b.jsonl")).unwrap();
    let moves = line["moves"].as_array().unwrap();
    assert_eq!(
        moves[..2],
        [json!([0.0, "r1c3", 4]), json!([12.0, "r1c4", 1])]
    );
    let mut digits = grid(CLASSIC);
    for placed in moves.iter().filter_map(Value::as_array) {
        digits[cell(placed[1].as_str().unwrap())] =
            ninefold::Digit::new(placed[2].as_u64().unwrap() as u8);
    }
    assert_eq!(&digits, rig.board().digits());
    for event in ["hint", "check"] {
        assert!(
            moves
                .iter()
                .any(|other| other["event"] == event && other["at"] == 15.0)
        );
    }

    // On another machine the file alone is enough.
    let mut elsewhere = Rig::on_file("b.jsonl", rig.sandbox.read("b.jsonl"));
    for _ in 0..6 {
        assert_eq!(elsewhere.keys("u").board(), rig.keys("u").board());
    }
    assert_eq!(elsewhere.digits(), CLASSIC);
}

#[test]
fn undo_and_b_go_on_tomorrow_whatever_the_file() {
    for name in ["a.sdk", "b.jsonl"] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("J134J142J178J189");
        rig.run(&format!("w {}", rig.sandbox.path(name).display()))
            .keys("q");
        let mut rig = rig.restarted(Some(name));
        assert!(rig.keys("u").digits().starts_with("53427.8.."));
        assert_eq!(rig.cursor(), "r1c8");
        assert!(
            rig.keys("Ub")
                .shows("Went back 3 steps")
                .digits()
                .starts_with("534.7....")
        );
    }
}

#[test]
fn a_hint_points_at_the_first_wrong_entry_and_not_at_what_followed() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("J972J131i")
        .shows("First mend the conflict")
        .shows("r9c7");
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("J974J131i").shows("The entry at r9c7 is wrong");
    rig.keys("J145i").shows("The entry at r9c7 is wrong");
    rig.keys("S~/b.jsonl<enter>");
    assert_eq!(
        rig.sandbox.run("hint b.jsonl").out,
        "The entry at r9c7 is wrong.\n"
    );
}

#[test]
fn what_hints_removed_is_remembered_in_the_next_run() {
    let mut rig = Rig::empty();
    rig.keys("e5");
    while !rig.keys("iii").screen().contains("marks the candidates") {}
    let candidates = rig.keys("f").board().clone();
    rig.keys("uq");
    assert_eq!(rig.restarted(None).keys("Lf").board(), &candidates);
}

#[test]
fn a_log_that_disagrees_with_its_board_is_set_aside() {
    let entries = format!("..1{}", ".".repeat(78));
    let line = json!({"ninefold": 1, "givens": CLASSIC, "entries": entries, "moves": [[1, "r1c3", 4], [2.5, "r1c4", 6]]});
    let mut rig = Rig::on_file("a.jsonl", line.to_string());
    assert!(
        rig.keys("u")
            .shows("Nothing to undo")
            .digits()
            .starts_with("531.7")
    );
    assert!(rig.keys("J178u").lacks("*").digits().starts_with("531.7.."));
    assert_eq!(rig.games()[0].seconds, None);
}

#[test]
fn moves_that_are_not_ours_are_kept_as_they_are() {
    for moves in [
        "57",
        r#"["e4"]"#,
        r#"[[1,"r0c0",4]]"#,
        r#"[[-1,"r1c3",4]]"#,
        r#"[[1e99,"r1c3",4]]"#,
        r#"[{"at":1,"event":"step","digits":9999999999}]"#,
    ] {
        let line = format!(r#"{{"ninefold":1,"givens":"{CLASSIC}","moves":{moves}}}"#);
        let mut rig = Rig::on_file("a.jsonl", line);
        rig.keys("ll4<ctrl+s>").shows("Saved");
        assert!(
            rig.sandbox
                .read("a.jsonl")
                .ends_with(&format!(",\"moves\":{moves}}}"))
        );
    }
}

#[test]
fn a_game_counts_once_however_often_it_is_finished() {
    let under_way = || {
        let mut rig = Rig::on_board(&three_to_go());
        rig.keys("5").pass(9).keys("l3<ctrl+s>");
        rig
    };
    let mut rig = under_way();
    rig.run("duplicate-board").keys("J134[J134");
    assert_solved_games(&mut rig, 1);

    let mut rig = under_way();
    rig.keys("J134qn");
    assert_solved_games(
        rig.restarted(Some("a.sdk")).keys("J134").shows("Solved!"),
        1,
    );

    let mut one = under_way();
    let mut other = Rig::start(&one.sandbox, Some("a.sdk"));
    other.keys("i");
    one.keys("J134").shows("and 1 hint");
    assert_solved_games(other.keys("J134"), 1);
}

#[test]
fn playing_a_puzzle_again_is_a_new_game_that_sets_no_best() {
    let mut rig = Rig::on_board(&three_to_go());
    rig.keys("5l3")
        .pass(90)
        .keys("l4XJ115l3")
        .pass(5)
        .keys("l4");
    rig.shows("It took 00:05").shows("played again").keys("qn");
    let mut rig = rig.restarted(Some("a.sdk"));
    rig.keys("5l3").pass(2).keys("l4").shows("played again");
    rig.run("results").shows("easy        3   01:30");
}

#[test]
fn a_save_in_between_gives_no_time_to_a_game_that_was_partly_timed() {
    let mut rig = Rig::on_file(
        "a.sdk",
        format!(
            "[Puzzle]\n{}[State]\n{}",
            nine_lines(&three_to_go()),
            nine_lines(&format!("5..{}", &SOLVED[3..]))
        ),
    );
    rig.keys("l3").pass(2).keys("<ctrl+s>");
    let saved = rig.sandbox.read("a.sdk");
    for mut rig in [rig.restarted(Some("a.sdk")), Rig::on_file("a.sdk", saved)] {
        rig.keys("=1")
            .pass(2)
            .keys("ll4")
            .shows("Only part of it was timed")
            .lacks("00:0");
        rig.run("results").shows("easy        1       -");
    }
}

#[test]
fn help_is_part_of_the_game_saved_or_not() {
    for (keys, verdict) in [
        ("RRuq", "revealed"),
        ("RRqn", "revealed"),
        ("iq", "and 1 hint"),
        ("iiiqn", "and 1 hint"),
        ("1CCbq", "and 1 hint"),
        ("5Cuq", "and no hints"),
        ("5<tab>i<tab>uq", "and 1 hint"),
    ] {
        let mut rig = Rig::on_board(&three_to_go());
        assert!(rig.keys(keys).headless.has_quit, "{keys}");
        let mut rig = match keys {
            // A board that was left full is not offered to be continued.
            "RRqn" => rig.restarted(Some("a.sdk")),
            _ => Rig::begin(&rig.sandbox, Beginning::LastDocument),
        };
        rig.keys("J115l3").pass(5).keys("l4").shows(verdict);
        assert_solved_games(&mut rig, usize::from(verdict != "revealed"));
    }
}

#[test]
fn another_puzzle_typed_over_a_game_starts_its_own() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ii")
        .pass(500)
        .keys("ll4<tab>J11")
        .keys(&three_to_go())
        .keys("<tab>");
    rig.keys("J115l3")
        .pass(4)
        .keys("l4")
        .shows("It took 00:04 and no hints");
    let games = rig.games();
    assert_eq!(
        (games.len(), games[1].seconds, games[1].hints),
        (2, Some(500), 1)
    );
}

#[test]
fn the_list_of_boards_shows_a_time_of_many_hours_whole() {
    let line =
        json!({"ninefold": 1, "givens": CLASSIC, "marks": {"r1c3": "4"}, "played": "12:34:56"});
    let mut rig = Rig::on_file("a.jsonl", line.to_string());
    rig.size = (120, 36);
    rig.keys("B").shows("started  12:34:56");
}

#[test]
fn the_list_shows_continues_and_deletes_games() {
    let mut rig = Rig::empty();
    rig.run("games").shows("0 games").keys("d<enter>u<esc>");
    rig.paste(CLASSIC)
        .keys("ll4:title<enter>Monday<enter>G1")
        .shows("kept in :games")
        .lacks("Unsaved");
    rig.pass(86_400)
        .paste(&three_to_go())
        .keys("5l3")
        .pass(75)
        .keys("l4<ctrl+n>");
    rig.run("games")
        .shows("today      easy    01:15")
        .shows("yesterday  easy    50 to go  Monday")
        .shows(" 5  3  4 ┃ 6  7  8 ");
    rig.keys("d").shows("1 game ").keys("<esc>");
    assert_solved_games(&mut rig, 0);
    rig.run("games")
        .keys("d")
        .shows("u brings it back")
        .keys("u<enter>");
    assert!(rig.shows("Monday").digits().starts_with("534.7"));
    assert_eq!(rig.keys("u").digits(), CLASSIC);
    rig.keys("<ctrl+r>").shows("no unsaved work");
}

#[test]
fn a_game_from_a_file_continues_in_that_file_which_is_not_written() {
    let list = format!("{DEAD_END}\n{CLASSIC}\n");
    let mut rig = Rig::on_file("week.sdm", &list);
    rig.keys("]ll4qn");
    let mut rig = rig.restarted(None);
    rig.run("games")
        .shows("week.sdm")
        .keys("<enter>")
        .shows("week.sdm *")
        .shows("board 2 of 2");
    assert!(rig.digits().starts_with("534"));
    assert_eq!(rig.sandbox.read("week.sdm"), list);
    fs::remove_file(rig.sandbox.path("week.sdm")).unwrap();
    assert!(
        rig.restarted(None)
            .run("games")
            .keys("<enter>")
            .digits()
            .starts_with("534")
    );
}

#[test]
fn beginning_a_puzzle_afresh_leaves_its_game_in_progress_alone() {
    let mut rig = Rig::empty();
    rig.paste(CLASSIC)
        .keys("ll4l6<ctrl+n>")
        .paste(CLASSIC)
        .keys("J179XJ182");
    let boards = rig
        .games()
        .into_iter()
        .map(|game| game.board().unwrap().digits().to_string());
    assert_eq!(
        Vec::from_iter(boards.map(|digits| digits[..9].to_string())),
        ["53..7..2.", "53..7.9..", "53467...."]
    );
}

#[test]
fn a_picture_offers_its_game_unless_it_has_become_another() {
    let picture = include_bytes!("../fixtures/copied-by-hand.jpg");
    let mut rig = Rig::on_file("a.jpg", picture);
    let game = rig.keys("<esc>;f").board().clone();
    assert!(rig.keys("q").headless.has_quit);
    let mut rig = rig.restarted(None);
    assert_eq!(rig.shows("L continues a.jpg").keys("L").board(), &game);
    let mut rig = rig.restarted(Some("a.jpg"));
    assert_eq!(
        rig.shows("You have a game in progress")
            .keys("<enter>")
            .board(),
        &game
    );
    assert!(rig.keys("q").headless.has_quit);
    let other = Scene::of(
        &format!("...{}", &SOLVED[3..])
            .replace('1', ".")
            .replace('9', "."),
    )
    .draw()
    .png();
    rig.sandbox.write("a.jpg", other);
    rig.restarted(Some("a.jpg"))
        .shows("doubtful")
        .lacks("You have a game");
}

#[test]
fn without_a_state_folder_nothing_is_promised_and_leaving_asks() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(".state", "not a folder");
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("G1f").shows("cannot write");
    rig.keys("G1")
        .shows("This board is unsaved")
        .keys("n")
        .lacks("brings back")
        .lacks("is kept in");
    assert!(!rig.keys("fq").shows("Unsaved changes").headless.has_quit);
}

#[test]
fn a_move_adds_one_short_line_to_its_own_game_and_writes_nothing_else() {
    let mut rig = Rig::empty();
    rig.keys("G1f<ctrl+n>").paste(CLASSIC).keys("ll4");
    let all_files = |sandbox: &Sandbox| {
        let mut paths = game_files(sandbox);
        paths.push(sandbox.path(STATE).join("recent.json"));
        paths.sort();
        Vec::from_iter(paths.iter().map(|path| fs::read_to_string(path).unwrap()))
    };
    let before = all_files(&rig.sandbox);
    let after = all_files(&rig.pass(3).keys("l6").sandbox);
    let added = Vec::from_iter(
        before
            .iter()
            .zip(&after)
            .map(|(old, new)| new.strip_prefix(old.as_str()).unwrap()),
    );
    assert_eq!(
        added.concat(),
        "{\"version\":1,\"game\":1,\"on\":3,\"moves\":[[3.0,\"r1c4\",6]],\"cursor\":\"r1c4\"}\n"
    );
    assert_eq!(rig.sandbox.recovery_copies(), [] as [PathBuf; 0]);
}

#[test]
fn a_line_that_a_kill_has_cut_short_costs_only_its_own_move() {
    let mut rig = Rig::empty();
    rig.paste(CLASSIC).keys("ll4l6");
    let path = &game_files(&rig.sandbox)[0];
    let text = fs::read(path).unwrap();
    fs::write(path, &text[..text.len() - 9]).unwrap();
    let mut rig = rig.restarted(None);
    rig.keys("LJ179q");
    assert!(
        rig.restarted(None)
            .keys("L")
            .digits()
            .starts_with("534.7.9")
    );
}

#[test]
fn the_bound_drops_the_moves_of_the_oldest_finished_games_and_nothing_else() {
    let mut rig = Rig::empty();
    let pad_the_newest = |rig: &Rig, seen: &mut Vec<PathBuf>| {
        let path = game_files(&rig.sandbox)
            .into_iter()
            .find(|path| !seen.contains(path))
            .unwrap();
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, text + &" ".repeat(25 << 20) + "\n").unwrap();
        seen.push(path);
    };
    let mut files = Vec::new();
    rig.paste(CLASSIC).keys("ll4l6<ctrl+n>");
    pad_the_newest(&rig, &mut files);
    rig.pass(9)
        .paste(&three_to_go())
        .keys("iiiJ115l3")
        .pass(60)
        .keys("l4J115J123<ctrl+n>");
    pad_the_newest(&rig, &mut files);
    rig.pass(9)
        .paste(&format!("..{}", &SOLVED[2..]))
        .keys("1u5")
        .pass(30)
        .keys("l3<ctrl+n>");
    pad_the_newest(&rig, &mut files);

    let listed = |rig: &mut Rig| {
        Vec::from_iter(rig.games().iter().map(|game| {
            (
                game.board(),
                game.seconds,
                game.hints,
                game.finished.clone(),
            )
        }))
    };
    let before = listed(&mut rig);
    let is_large = files
        .iter()
        .map(|path| fs::metadata(path).unwrap().len() > 1 << 20);
    assert_eq!(Vec::from_iter(is_large), [true, false, true]);
    assert_eq!(listed(&mut rig), before);
    assert_eq!((before[1].1, before[1].2), (Some(60), 1));
    rig.run("games").keys("j<enter>u").shows("Nothing to undo");
}

#[test]
fn the_index_changes_nothing_in_the_list() {
    let mut rig = Rig::empty();
    for _ in 0..60 {
        rig.pass(1).keys("G1f");
    }
    let first = format!("{:?}", rig.games());
    let index = format!("{STATE}/games/index.json");
    assert!(rig.sandbox.path(&index).exists());
    assert_eq!(format!("{:?}", rig.games()), first);
    assert_eq!(rig.keys("iii").games()[0].hints, 1);
    rig.sandbox.write(&index, "{");
    assert_eq!(rig.games().len(), 60);
}

fn as_the_last_release_left_it() -> Rc<Sandbox> {
    let sandbox = Rc::new(Sandbox::new());
    let fixtures =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/state-7960801");
    for (from, to) in [("", ""), ("kept", "recovery/kept")] {
        for entry in fs::read_dir(fixtures.join(from)).unwrap().flatten() {
            if let Ok(content) = fs::read(entry.path()) {
                sandbox.write(
                    &format!("{STATE}/{to}/{}", entry.file_name().display()),
                    content,
                );
            }
        }
    }
    sandbox
}

#[track_caller]
fn assert_has_come_over(sandbox: &Rc<Sandbox>) {
    let mut rig = Rig::start(sandbox, None);
    let games = rig.games();
    // One result is that of a kept game, and the other has no puzzle.
    assert_eq!(
        (
            games.len(),
            games.iter().filter(|game| game.board().is_none()).count()
        ),
        (3, 1)
    );
    assert_solved_games(&mut rig, 2);
    let row = games.iter().position(|game| !game.is_over()).unwrap();
    rig.run("games")
        .keys(&"j".repeat(row))
        .keys("<enter>")
        .shows("Monday");
    assert_eq!(
        (&rig.digits()[..4], games[row].hints, games[row].seconds),
        ("5346", 1, Some(2))
    );
    rig.keys("<ctrl+r><enter>").shows("Recovered your work");
    assert!(rig.digits().starts_with("123."));
    assert!(!sandbox.path(STATE).join("results.jsonl").exists());
}

#[test]
fn the_results_and_kept_games_of_the_last_release_come_over() {
    assert_has_come_over(&as_the_last_release_left_it());
}

#[test]
fn a_migration_that_was_killed_is_done_again_and_doubles_nothing() {
    let migrated = as_the_last_release_left_it();
    Rig::start(&migrated, None);
    let mut written = game_files(&migrated);
    written.sort_by_key(|path| path.to_string_lossy().contains("earlier-"));
    // The new files come first, of which the last may be cut short. Then the old ones go.
    for count in 1..=written.len() + 1 {
        let sandbox = as_the_last_release_left_it();
        for (number, path) in (1..).zip(written.iter().take(count)) {
            let text = fs::read(path).unwrap();
            let length = if number == count {
                text.len() / 2
            } else {
                text.len()
            };
            sandbox.write(
                &format!("{STATE}/games/{}", path.file_name().unwrap().display()),
                &text[..length],
            );
        }
        assert_has_come_over(&sandbox);
    }
    let sandbox = as_the_last_release_left_it();
    fs::rename(
        migrated.path(STATE).join("games"),
        sandbox.path(STATE).join("games"),
    )
    .unwrap();
    fs::remove_file(sandbox.path(STATE).join("results.jsonl")).unwrap();
    assert_has_come_over(&sandbox);
}

#[test]
fn a_stored_game_of_version_1_opens_whole_and_a_later_line_is_passed_over() {
    let sandbox = Rc::new(Sandbox::new());
    let later = "{\"version\":2,\"game\":1,\"moves\":[[99,\"r1c9\",2]]}\n";
    let recent = include_str!("../fixtures/recent-1-games.json");
    let name = serde_json::from_str::<Value>(recent).unwrap()["games"][0]["puzzle"].clone();
    let game = include_str!("../fixtures/games-1.jsonl").to_string() + later;
    sandbox
        .write(&format!("{STATE}/games/{}", name.as_str().unwrap()), game)
        .write(&format!("{STATE}/recent.json"), recent);
    let mut rig = Rig::begin(&sandbox, Beginning::LastDocument);
    let mut from_file = Rig::on_file(
        "a.jsonl",
        include_str!("../fixtures/collection-1-moves.jsonl"),
    );
    rig.shows("Monday");
    assert_eq!(rig.games()[0].hints, 3);
    while rig.digits() != CLASSIC {
        assert_eq!(rig.board(), from_file.board());
        rig.keys("u").lacks("Nothing to undo");
        from_file.keys("u");
    }
}

#[test]
fn moves_convert_whole_and_their_loss_is_named() {
    let line = include_str!("../fixtures/collection-1-moves.jsonl");
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(line, "convert --to jsonl").out, line);
    assert!(
        sandbox
            .pipe(line, "convert --to sdk")
            .err
            .contains("the moves")
    );
    assert!(
        !sandbox
            .pipe(line, "convert --to jsonl --givens")
            .out
            .contains("moves")
    );
}

#[test]
fn continuing_a_booklet_puts_its_games_back_on_their_boards() {
    let mut rig = Rig::on_file("a.ods", include_bytes!("../fixtures/classic.ods"));
    assert!(rig.keys("ll4q").headless.has_quit);
    let mut rig = rig.restarted(None);
    rig.keys("L")
        .shows("You have a game in progress")
        .keys("<enter>");
    assert!(rig.digits().starts_with("534"));
    assert_eq!(rig.keys("u").digits(), CLASSIC);
}
