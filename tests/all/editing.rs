//! Keys in, board out.

use ninefold::Square;

use crate::support::*;

#[test]
fn a_puzzle_goes_in_with_81_keys_and_the_82nd_changes_nothing() {
    for blank in [".", "0", " "] {
        let mut rig = Rig::empty();
        rig.shows("Type a puzzle")
            .keys(&CLASSIC.replace('.', blank))
            .shows("exactly one");
        rig.keys("4").shows("past the last cell");
        assert_eq!(
            (rig.board().givens().to_string(), rig.seen()),
            (CLASSIC.into(), CLASSIC.into())
        );
    }
}

#[test]
fn nine_lines_go_in_with_enter_whole_or_cut_short() {
    let short: Vec<&str> = rows(CLASSIC)
        .iter()
        .map(|row| row.trim_end_matches('.'))
        .collect();
    for lines in [rows(CLASSIC), short] {
        assert_eq!(
            Rig::empty()
                .keys(&(lines.join("<enter>") + "<enter>"))
                .digits(),
            CLASSIC
        );
    }
}

#[test]
fn backspace_takes_back_keys_as_in_a_text_field() {
    let mut rig = Rig::empty();
    rig.keys("53..7....61<backspace><backspace><backspace>");
    assert_eq!(
        (&rig.digits()[..11], rig.cursor().as_str()),
        ("53..7......", "r1c9")
    );
    rig.keys(&CLASSIC[8..]).keys("<backspace>9");
    assert_eq!(rig.digits(), CLASSIC);
    rig.keys("<left><backspace>");
    assert!(rig.digits().ends_with("8...9"));
}

#[test]
fn arrows_letters_and_clicks_move_and_stop_at_the_edge() {
    let mut rig = Rig::empty();
    assert_eq!(rig.keys("<up><left>hk<down><right>jll").cursor(), "r3c4");
    for size in [(80, 24), (40, 16), (140, 50)] {
        rig.size = size;
        assert_eq!(rig.keys("<up>").click(cell("r7c8")).cursor(), "r7c8");
    }
}

#[test]
fn modified_keys_are_not_their_plain_ones() {
    let mut rig = Rig::empty();
    rig.keys("<alt+5><ctrl+l><alt+q><esc><esc>");
    assert_eq!(
        (rig.digits(), rig.cursor(), rig.headless.has_quit),
        (EMPTY.into(), "r1c1".into(), false)
    );
}

#[test]
fn a_puzzle_opens_in_play_where_givens_are_locked() {
    Rig::on_board(BROKEN).shows("GIVENS");
    let mut rig = Rig::on_board(CLASSIC);
    rig.shows("PLAY")
        .keys("9")
        .shows("Tab unlocks")
        .keys("<delete>ll4");
    assert_eq!(
        (rig.board().givens(), rig.board().get(cell("r1c3"))),
        (&grid(CLASSIC), Square::Entry(digit(4)))
    );
    rig.keys("hh<tab>8");
    assert_eq!(rig.board().givens(), &grid(BROKEN));
}

#[test]
fn marks_toggle_and_leave_when_their_digit_is_placed_unless_it_conflicts() {
    let mut rig = Rig::on_board(CLASSIC);
    let marks = |rig: &Rig| format!("{:?}", rig.board().marks(cell("r1c4")));
    rig.keys("llln24565n").shows("Marks      2 4 6");
    assert_eq!(marks(rig.keys("h6")), "{2 4 6}");
    assert_eq!(marks(rig.keys("4")), "{2 6}");
    assert_eq!(marks(rig.keys("u")), "{2 4 6}");
    assert_eq!(marks(rig.keys(":tidy-marks<enter>4")), "{2 4 6}");
}

#[test]
fn undo_and_redo_go_all_the_way_and_undoing_to_the_saved_board_is_clean() {
    let mut rig = Rig::empty();
    rig.keys(SOLVED)
        .shows("untitled *")
        .keys(&"u".repeat(81))
        .lacks("*")
        .keys("<ctrl+z>")
        .shows("Nothing to undo");
    assert_eq!(rig.digits(), EMPTY);
    assert_eq!(rig.keys(&"U<ctrl+y>".repeat(41)).digits(), SOLVED);
}

#[test]
fn c_goes_round_the_clashing_cells() {
    let mut rig = Rig::on_board(BROKEN);
    assert_eq!(
        [(); 3].map(|()| rig.keys("c").cursor()),
        ["r3c3", "r4c1", "r1c1"]
    );
}

#[test]
fn the_last_digit_solves_it_and_the_board_stays_in_view() {
    let mut rig = Rig::on_board(&SOLVED.replacen('5', ".", 1));
    assert_eq!(
        rig.lacks("Solved").keys("5").shows("Solved!").seen(),
        SOLVED
    );
}

#[test]
fn a_pasted_board_is_one_undo_step_and_bad_text_changes_nothing() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(rig.paste(&nine_lines(BROKEN)).digits(), BROKEN);
    assert_eq!(
        rig.paste("q hello")
            .shows("Cannot paste")
            .keys("u")
            .digits(),
        CLASSIC
    );
    rig.keys("y");
    assert_eq!(rig.headless.clipboard.as_deref(), Some(CLASSIC));
}

#[test]
fn a_pasted_list_is_a_new_document_in_which_each_board_has_its_own_history() {
    let mut rig = Rig::empty();
    rig.keys("1")
        .paste(&format!("{CLASSIC}\n{EMPTY}\n{SOLVED}\n"))
        .shows("Unsaved")
        .keys("n")
        .shows("board 1 of 3");
    rig.keys("ll4]77u[").shows("board 1 of 3");
    assert!(rig.digits().starts_with("534"));
    assert_eq!(rig.keys("u").digits(), CLASSIC);
    assert!(
        rig.run("go-to-board")
            .keys("2<enter>")
            .digits()
            .starts_with("7.")
    );
    rig.run("go-to-board").keys("9<enter>").shows("from 1 to 3");
}

#[test]
fn every_example_opens_and_shows_what_it_promises() {
    let promises = [
        "easy",
        "2 conflicts",
        "Solutions  none ",
        "many: 2",
        "X-wing",
    ];
    for (number, promise) in (1..).zip(promises) {
        Rig::empty().keys(&format!("e{number}jI")).shows(promise);
    }
}

#[test]
fn any_command_can_be_found_by_name_and_run() {
    let mut rig = Rig::on_board(BROKEN);
    rig.keys(":save")
        .shows("save-as")
        .shows("Ctrl+S")
        .keys("<esc>:hide conf<enter>")
        .shows("conflicts hidden");
    rig.keys(":zzz").shows("No such command");
}

#[test]
fn the_validator_can_be_stepped_forward_and_back() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("wllll")
        .shows("r1c5 holds 7")
        .shows("visit 5 of 81")
        .shows("rows[0]  000010100  000000000")
        .shows("rows[0]  001010100")
        .keys("h")
        .shows("r1c4 is empty");
    let mut rig = Rig::on_board(BROKEN);
    assert_eq!(rig.keys("wj").red_cells(), []);
    rig.keys("c")
        .shows("It finds a repeat in box 1")
        .keys("c")
        .shows("It finds a repeat in column 1")
        .keys("<esc>")
        .shows("2 conflicts");
}
