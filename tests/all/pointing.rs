//! A game by mouse alone, selection without Shift, and where the terminal's own cursor stands.

use ninefold::Cell;
use ninefold::internal::{Input, Target};

use crate::support::*;

/// Clicks the pad's key for a digit.
fn press(rig: &mut Rig, digit: char) {
    let (buffer, drawn) = rig.headless.draw(&rig.theme, rig.size.0, rig.size.1);
    let is_the_key = |place: &ratatui::layout::Position| {
        drawn.target_at(place.x, place.y)
            == Some(Target::Pad(
                ninefold::Digit::new(digit as u8 - b'0').unwrap(),
            ))
    };
    let key = buffer.area.positions().find(is_the_key);
    let key = key.unwrap_or_else(|| panic!("no pad in\n{}", rig.screen()));
    assert!(rig.has_large_digits() || buffer[key].symbol() == digit.to_string());
    rig.click_at(key.x, key.y);
}

#[test]
fn the_mouse_alone_plays_a_whole_game() {
    for size in [(40, 16), (80, 24), (60, 45), (120, 36)] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        press(rig.click(cell("r1c3")), '5');
        assert_eq!(rig.click_text("[erase]").digits(), CLASSIC);
        for (cell, digit) in Cell::all().zip(SOLVED.chars()) {
            if grid(CLASSIC)[cell].is_none() {
                press(rig.click(cell), digit);
            }
        }
        assert_eq!(rig.shows("Solved!").digits(), SOLVED);
    }
}

#[test]
fn the_pad_marks_every_cell_that_ctrl_click_has_selected() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.click(cell("r1c3"));
    for name in ["r5c5", "r9c1", "r3c1", "r5c5"] {
        rig.input(Input::CtrlClick(cell(name)));
    }
    press(rig.shows("3 cells"), '2');
    press(rig.click(cell("r2c2")).click_text("[marks]"), '2');
    let marked = Cell::all().filter(|&cell| rig.board().marks(cell).contains(digit(2)));
    assert_eq!(
        marked.collect::<Vec<_>>(),
        ["r1c3", "r2c2", "r3c1", "r9c1"].map(cell)
    );
    assert_eq!(rig.digits(), CLASSIC);
}

#[test]
fn plus_selects_until_a_key_that_is_no_move() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll+jh").shows("3 cells").keys("4j").lacks("cells");
    let marked = Cell::all().filter(|&cell| !rig.board().marks(cell).is_empty());
    assert_eq!(
        marked.collect::<Vec<_>>(),
        ["r1c3", "r2c2", "r2c3"].map(cell)
    );
    rig.keys("++l").lacks("cells");
}

#[test]
fn plays_panel_counts_what_is_left_and_speaks_of_clues_only_if_they_are_faulty() {
    let left = |digit: char| (9 - CLASSIC.matches(digit).count()).to_string();
    let counts: Vec<String> = ('1'..='9').map(left).collect();
    let mut rig = Rig::on_board(CLASSIC);
    rig.shows(&counts.join("  "))
        .lacks("Clues")
        .lacks("Solutions")
        .lacks("Time");
    rig.click_text("t clock, or")
        .pass(61)
        .shows("Time       01:01");
    rig.keys("<tab>")
        .shows("Clues      30")
        .shows("exactly one");
    Rig::on_board(DEAD_END)
        .shows("PLAY")
        .shows("Solutions  none");
    Rig::on_board(SOLVED).shows("✓  ✓  ✓");
    Rig::empty()
        .keys("111111111")
        .shows("0  9  9")
        .keys("v")
        .shows("✓  9  9");
}

#[test]
fn the_terminals_cursor_is_on_the_focus() {
    for size in [(40, 16), (80, 24), (120, 36), (200, 55)] {
        let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n{SOLVED}\n"));
        rig.size = size;
        for keys in ["J47", "w", "<esc>p2<down><right>"] {
            let focus = rig.keys(keys).focus();
            assert!(rig.centres().contains(&focus), "{keys} at {size:?}");
        }
        rig.keys("<esc><esc><esc>");
        assert_eq!(rig.keys("J93").focus(), rig.centres()[cell("r9c3").index()]);
        for keys in ["e<down>", "G", "B<down>", ":<down>", "p<down>"] {
            let focus = rig.keys(keys).focus();
            let line: String = (focus.0..size.0)
                .map(|x| rig.buffer()[(x, focus.1)].symbol().to_string())
                .collect();
            assert!(
                line.starts_with("› ") && !line.contains("search"),
                "{keys} in\n{}",
                rig.screen()
            );
            rig.keys("<esc>");
        }
    }
}

// This needs Unix, for a pseudo-terminal.
#[cfg(unix)]
#[test]
fn the_real_cursor_follows_while_it_is_hidden_and_shows_only_in_text() {
    let sandbox = Sandbox::new();
    let mut pty = pty::Pty::start(&sandbox, CLASSIC);
    let is_on = |text: &'static str, is_hidden: bool| {
        move |screen: &vt100::Screen| {
            let (row, column) = screen.cursor_position();
            screen.cell(row, column).unwrap().contents() == text
                && screen.hide_cursor() == is_hidden
        }
    };
    pty.wait_until(is_on("5", true));
    pty.send("l").wait_until(is_on("3", true));
    pty.send(":").wait_until(is_on("t", false));
    pty.send(pty::DOWN).wait_until(is_on("›", true));
}
