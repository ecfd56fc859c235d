//! Input that nobody typed, such as a paste that arrives as plain keys.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ninefold::internal::{Dice, Input, Keyboard, TerminalEvent};

use crate::support::*;

const WORDS: [&str; 20] = [
    "Level",
    "1,",
    "medium",
    "quizzes,solutions",
    "Sudoku",
    "12",
    "X",
    "Royal",
    "query",
    "yes",
    "no",
    "Delete",
    ":quit",
    "Save",
    "#3",
    "été",
    "(hard)",
    "Great",
    "why?",
    "The",
];

/// The app behind a keyboard, with pauses that take no real time.
struct Wire {
    rig: Rig,
    keyboard: Keyboard,
}

impl Wire {
    /// With an entry that is not saved.
    fn with_work() -> Self {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys("ll4");
        Self::to(rig)
    }

    fn to(rig: Rig) -> Self {
        Self {
            rig,
            keyboard: Keyboard::default(),
        }
    }

    fn take(&mut self, event: Option<Event>) {
        for event in self.keyboard.take(event) {
            if let TerminalEvent::Input(input) = event {
                self.rig.input(input);
            }
        }
    }

    fn press(&mut self, code: KeyCode, modifiers: KeyModifiers) -> &mut Self {
        self.take(Some(Event::Key(KeyEvent::new(code, modifiers))));
        self
    }

    /// Keys that come together, and then a pause.
    fn send(&mut self, text: &str, millis: u64) -> &mut Self {
        for character in text.chars() {
            let code = match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(character),
            };
            self.press(code, KeyModifiers::NONE);
        }
        let pause = Duration::from_millis(millis);
        while self.keyboard.patience().is_some_and(|time| time <= pause) {
            self.take(None);
        }
        self
    }

    fn burst(&mut self, text: &str) -> &mut Rig {
        &mut self.send(text, 1000).rig
    }

    /// In parts of `size` characters, a millisecond apart.
    fn trickle(&mut self, text: &str, size: usize) -> &mut Rig {
        for part in Vec::from_iter(text.chars()).chunks(size) {
            self.send(&String::from_iter(part), 1);
        }
        self.burst("")
    }

    #[track_caller]
    fn assert_untouched(&self, boards: &[String], what: &str) {
        let sandbox = &self.rig.sandbox;
        assert_eq!(
            (&self.rig.boards()[..], self.rig.headless.has_quit),
            (boards, false),
            "{what:?}"
        );
        assert_eq!(sandbox.read("a.sdk"), nine_lines(CLASSIC), "{what:?}");
        let files = std::fs::read_dir(sandbox.root()).unwrap().count();
        assert_eq!((files, sandbox.recovery_copies().len()), (2, 1), "{what:?}");
    }
}

fn prose(dice: &mut Dice) -> String {
    let mut text = String::new();
    for _ in 0..2 + dice.below(12) {
        text += dice.pick(&WORDS).unwrap();
        text += dice.pick(&[" ", " ", "\n", ", ", "\t"]).unwrap();
    }
    text + "end\n"
}

#[test]
fn random_prose_changes_no_file_and_loses_no_work() {
    let places = [
        "", "", "", "q", "S", "e", "<ctrl+p>", "?", "w", "p", "p1", "<ctrl+r>",
    ];
    for seed in 0..rounds(40) {
        let mut dice = Dice::new(seed, 8);
        let mut wire = Wire::with_work();
        let boards = wire.rig.boards();
        for _ in 0..25 {
            wire.rig.keys(dice.pick(&places).unwrap());
            let text = prose(&mut dice);
            wire.trickle(&text, dice.pick(&[1, 3, 64, 4096]).unwrap());
            wire.assert_untouched(&boards, &text);
            wire.rig.keys("<esc><esc><esc>");
        }
    }
}

#[test]
fn a_digit_or_a_move_is_acted_on_at_once_and_a_command_after_the_gap() {
    let mut wire = Wire::to(Rig::empty());
    assert!(wire.send("5", 1).rig.digits().starts_with('5'));
    wire.send("", 100).send("?", 1).rig.lacks("Help");
    wire.send("", 5).rig.shows("Help");
}

#[test]
fn shift_insert_inserts_no_cell_and_alt_gr_letters_are_typed() {
    let mut wire = Wire::to(Rig::on_board(CLASSIC));
    wire.send("\t", 50)
        .press(KeyCode::Insert, KeyModifiers::SHIFT);
    assert_eq!(wire.rig.digits(), CLASSIC);

    wire.rig.run("title");
    for letter in "żół€@".chars() {
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        wire.press(KeyCode::Char(letter), alt_gr).send("", 50);
    }
    wire.send("\n", 50).rig.shows("a.sdk *  żół€@");
    wire.press(KeyCode::Insert, KeyModifiers::NONE);
    assert!(wire.rig.digits().starts_with(".53"));
}

#[test]
fn a_burst_that_holds_a_board_loads_as_that_board_in_one_step() {
    for shape in shapes::shapes() {
        for size in [1, 4096] {
            let mut wire = Wire::to(Rig::on_board(DEAD_END));
            let before = wire.rig.keys("jj7").boards();
            let expected = read(&shape).remove(0).unwrap();
            assert_eq!(
                wire.trickle(&shape, size).board(),
                &expected.board,
                "{shape}"
            );
            assert_eq!(wire.rig.keys("u").boards(), before, "{shape}");
        }
    }
}

#[test]
fn fast_typing_and_held_keys_still_work_when_they_come_bunched() {
    let mut wire = Wire::to(Rig::empty());
    for part in CLASSIC.as_bytes().chunks(13) {
        wire.send(str::from_utf8(part).unwrap(), 200);
    }
    assert_eq!(
        wire.burst("\tkkkkkkkkhhhhhh4ln26n")
            .board()
            .marks(cell("r1c4"))
            .len(),
        2
    );
    assert!(wire.burst("uuuuuuuuUUUUUUUU").digits().starts_with("534.7"));
    wire.burst(":title\n");
    wire.burst("Mine\n").shows("Mine *");
    wire.burst("lllq").shows("all at once").lacks("Unsaved");
    Wire::to(Rig::empty())
        .burst(CLASSIC)
        .shows("GIVENS")
        .keys("4")
        .shows("past the last cell");
}

#[test]
fn what_is_dropped_of_a_burst_is_named() {
    for (before, burst, dropped) in [
        ("S", "~/mine\n", "Dropped Enter: the keys came all at once"),
        ("", "j6l7o1/2o3", "Dropped \"j6l7o1/2o3\""),
        ("", "lXll", "Dropped X:"),
        ("", ":wq\n", "Dropped :wq:"),
        (":", "w ~/mine\n", "Dropped Enter"),
        ("q", "yyy", "Dropped y \"yy\""),
        ("?", "some prose", "Dropped \"some prose\""),
        (
            "",
            "a sentence that goes on for far too long to quote",
            "Dropped \"a sentence that goes on…\":",
        ),
    ] {
        for size in [1, 4096] {
            let mut wire = Wire::with_work();
            // At this size, help does not cover the message.
            wire.rig.size = (100, 40);
            let boards = wire.rig.keys(before).boards();
            wire.trickle(burst, size).shows(dropped);
            wire.assert_untouched(&boards, burst);
        }
    }
    Wire::with_work()
        .burst("j6l7o1")
        .shows("Dropped \"j6l7o1\"");
    assert_eq!(Wire::with_work().trickle("j6l7o1/2o3", 1).cursor(), "r1c3");
}

#[test]
fn other_keyboards_type_a_puzzle_key_by_key_or_bunched() {
    for keys in [
        ",123456789",
        "．１２３４５６７８９",
        "٠١٢٣٤٥٦٧٨٩",
        "۰۱۲۳۴۵۶۷۸۹",
    ] {
        let keys: Vec<char> = keys.chars().collect();
        let typed: Vec<char> = CLASSIC
            .chars()
            .map(|cell| keys[cell.to_digit(10).unwrap_or(0) as usize])
            .collect();
        for size in [1, 7, 81] {
            let mut wire = Wire::to(Rig::empty());
            for part in typed.chunks(size) {
                wire.send(&String::from_iter(part), 100);
            }
            assert_eq!(wire.rig.digits(), CLASSIC, "{keys:?} in {size}s");
        }
    }
    assert_eq!(
        Wire::to(Rig::empty()).burst("5,3,0,0,7\n6,0").digits(),
        EMPTY
    );
}

#[test]
fn a_key_typed_before_a_question_was_drawn_does_not_answer_it() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4");
    for key in keys_of("qn") {
        rig.headless
            .app
            .update(ninefold::internal::Event::Input(Input::Key(key)));
    }
    assert!(
        !rig.pass(0)
            .shows("Unsaved changes")
            .shows("Dropped n")
            .headless
            .has_quit
    );
    assert!(rig.keys("n").headless.has_quit);
}

// This needs Unix, for a pseudo-terminal.
#[cfg(unix)]
mod in_the_terminal {
    use crate::support::pty::Pty;
    use crate::support::*;

    const WORK: &str = "┃ 5 │ 3 │ 4 ┃   │ 7 │   ┃";

    fn with_work() -> (Sandbox, Pty) {
        let sandbox = Sandbox::new();
        sandbox.write("a.sdk", nine_lines(CLASSIC));
        let mut pty = Pty::start(&sandbox, "a.sdk");
        pty.send("ll4").wait_for(WORK);
        (sandbox, pty)
    }

    #[test]
    fn prose_runs_no_commands_and_a_grid_with_x_blanks_is_a_board() {
        let (sandbox, mut pty) = with_work();
        for text in ["Level 1, medium\r", "quizzes,solutions\r", "Sudoku 12\r"] {
            pty.send(text)
                .wait_for(&format!("Dropped \"{}↵\"", text.trim_end()))
                .wait_for(WORK)
                .send("y")
                .wait_for("Copied");
        }
        assert_eq!(sandbox.read("a.sdk"), nine_lines(CLASSIC));
        assert_eq!(
            std::fs::read_dir(sandbox.root())
                .unwrap()
                .flatten()
                .filter(|file| file.path().is_file())
                .count(),
            1
        );
        pty.send(&nine_lines(BROKEN).replace('.', "X"))
            .wait_for("2 conflicts")
            .send("u")
            .wait_for(WORK);
    }

    #[test]
    fn keys_that_come_together_do_not_answer_their_own_question() {
        let (sandbox, mut pty) = with_work();
        pty.send("qn").wait_for("Unsaved changes");
        pty.send("y").wait_for_exit();
        assert!(sandbox.read("a.sdk").contains("[State]\n534"));
    }

    #[test]
    fn a_held_key_and_fast_typing_work_when_they_come_bunched() {
        let sandbox = Sandbox::new();
        Pty::start(&sandbox, "")
            .send("53..7....6..")
            .wait_for("┃ 5 │ 3 │   ┃   │ 7 │")
            .wait_for("r2c4")
            .send("jjjjj")
            .wait_for("r7c4");
    }

    #[test]
    fn reports_and_late_answers_of_the_terminal_type_nothing() {
        let (_sandbox, mut pty) = with_work();
        for (row, stray) in (2..).zip([
            "\x1b]11;rgb:1111/1111/1111\x1b\\",
            "\x1b\x1b[<35;41;12M",
            "\x1b[<35;0;0M\x1b[I\x1b[12;40R\x1b[?62;22c",
            "\x1bP>|XTerm(390)\x1b\\",
        ]) {
            pty.send(stray).send("\x1b[B");
            pty.wait_for(&format!("r{row}c3")).wait_for(WORK);
        }
        assert!(!pty.output().contains("?1003h"));
    }

    #[test]
    fn a_long_paste_needs_no_further_key_to_arrive() {
        let list = format!("{CLASSIC}\r").repeat(200);
        for paste in [format!("\x1b[200~{list}\x1b[201~"), list] {
            let sandbox = Sandbox::new();
            Pty::start(&sandbox, "").send(&paste).wait_for("of 200");
        }
    }
}
