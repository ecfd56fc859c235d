//! No single key loses a game or a typed board for good.

use ninefold::Cell;

use crate::support::*;

/// Enters the first thirty missing digits of the classic puzzle, and then a wrong one.
fn play_to_a_mistake(rig: &mut Rig) {
    let empty = Cell::all().filter(|&cell| grid(CLASSIC)[cell].is_none());
    for (count, cell) in empty.take(31).enumerate() {
        let right = grid(SOLVED)[cell].unwrap().get();
        let digit = if count < 30 { right } else { right % 9 + 1 };
        rig.type_at(cell, digit);
    }
}

fn entries(rig: &Rig) -> usize {
    rig.board().digits().filled().len() - rig.board().givens().filled().len()
}

/// Quits, discarding what is unsaved, and takes an item of Ctrl+R's list in the next run.
fn recovered(mut rig: Rig, item: usize) -> Rig {
    rig.keys("qn");
    let mut rig = rig.restarted(None);
    rig.keys(&format!("<ctrl+r>{}<enter>", "<down>".repeat(item)))
        .shows("Recovered");
    rig
}

#[test]
fn after_recovery_undo_and_b_go_on_through_the_moves() {
    let mut rig = Rig::on_board(CLASSIC);
    play_to_a_mistake(&mut rig);
    let mut rig = rig.restarted(Some("a.sdk"));
    assert_eq!(entries(rig.keys("<enter>uu")), 29);
    assert_eq!(entries(rig.keys("UUb").shows("Went back 1 step")), 30);
    assert_eq!(entries(rig.restarted(Some("a.sdk")).keys("<enter>")), 30);
}

#[test]
fn in_a_pasted_game_b_takes_out_only_the_mistake() {
    let mut played = Rig::on_board(CLASSIC);
    play_to_a_mistake(&mut played);
    let position = ninefold::Format::Jsonl.write(&played.board().clone().into());
    assert_eq!(
        entries(Rig::on_board(CLASSIC).paste(&position).keys("b")),
        30
    );
}

#[test]
fn a_game_that_one_key_sweeps_away_is_in_the_list() {
    for keys in ["X", "RR", "b", ":delete-board<enter>", "paste"] {
        for is_saved in [false, true] {
            let mut rig = Rig::on_board(CLASSIC);
            // An early mistake, so that `b` has far to go.
            rig.keys("J972");
            play_to_a_mistake(&mut rig);
            let game = rig.board().clone();
            rig.keys(if is_saved { "<ctrl+s>" } else { "" });
            match keys {
                "paste" => rig.paste(DEAD_END),
                _ => rig.keys(keys),
            };
            assert_ne!(rig.keys("<ctrl+s>").shows("Saved").board(), &game, "{keys}");
            assert_eq!(recovered(rig, 0).board(), &game, "{keys}");
        }
    }
}

#[test]
fn marks_alone_are_a_game() {
    let mut rig = Rig::on_board(CLASSIC);
    let game = rig.keys("lln12l26").board().clone();
    rig.keys("X").lacks("*");
    assert_eq!(recovered(rig, 0).board(), &game);
}

#[test]
fn a_typed_board_that_undo_takes_off_the_list_is_kept() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n{BROKEN}\n"));
    rig.keys(&format!("B<tab>a{DEAD_END}[ll4uu"))
        .lacks("*")
        .shows("Ctrl+R");
    assert_eq!(
        recovered(rig, 0).shows("board 1 of 3").boards(),
        [CLASSIC, DEAD_END, BROKEN]
    );
}

#[test]
fn a_typed_board_with_no_file_outlives_a_paste_and_its_deletion() {
    for sweep in [
        |rig: &mut Rig| _ = rig.paste(DEAD_END).keys("<ctrl+s>~/a<enter>"),
        |rig: &mut Rig| _ = rig.run("delete-board"),
    ] {
        let mut rig = Rig::empty();
        sweep(rig.keys(CLASSIC));
        assert_eq!(recovered(rig, 0).digits(), CLASSIC);
    }
}

#[test]
fn ordinary_moves_set_nothing_aside_and_a_repeated_sweep_is_kept_once() {
    let mut rig = Rig::empty();
    rig.keys(CLASSIC)
        .keys("J13")
        .input(ninefold::internal::Input::Key('>'.into()));
    rig.keys("uss.J11.u<tab>J32=4J13=4=1J134uUfJ146iii<delete>uu");
    rig.keys("<ctrl+r>").shows("no unsaved work");
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("J134J146XuXuX");
    assert_eq!(rig.kept_boards().len(), 1);
}

#[test]
fn recovered_work_does_not_overwrite_a_newer_game_unasked() {
    for newer in ["lll6", "<tab>8"] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4qn");
        let mut rig = rig.restarted(Some("a.sdk"));
        let saved = rig.keys(newer).keys("<ctrl+s>").sandbox.read("a.sdk");
        rig.keys("<ctrl+r><enter>").shows("newer work");

        // The question outlasts another kill.
        let mut rig = rig.restarted(Some("a.sdk"));
        rig.keys("<enter><ctrl+s>").shows("Overwrite it?");
        assert_eq!(rig.sandbox.read("a.sdk"), saved);
        assert!(
            rig.keys("y")
                .sandbox
                .read("a.sdk")
                .contains("[State]\n534.7")
        );
    }
}

#[test]
fn recovered_work_is_saved_at_once_if_only_other_boards_of_the_file_have_changed() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n"));
    rig.keys("<tab>8")
        .sandbox
        .write("list.txt", format!("{DEAD_END}\n{CLASSIC}\n"));
    let mut rig = rig.restarted(Some("list.txt"));
    rig.keys("<enter><ctrl+s>").shows("Saved");
    assert_eq!(
        rig.sandbox.read("list.txt"),
        format!("{DEAD_END}\n{BROKEN}\n")
    );
}
