//! Input that nobody typed: pastes that arrive as plain keys, and parts of escape sequences.

use std::time::{Duration, Instant};

use ninefold::internal::{Dice, Heard, Input, Keyboard};

use crate::support::*;

const SEQUENCES: [&str; 14] = [
    "\x1b[C",
    "\x1bOA",
    "\x1b[1;5D",
    "\x1b[15~",
    "\x1b[I",
    "\x1b[<35;41;12M",
    "\x1b[<0;1;1m",
    "\x1b[<35;0;0M",
    "\x1b[MC35",
    "\x1b]11;rgb:1111/2222/3333\x07",
    "\x1b]11;rgb:1111/2222/3333\x1b\\",
    "\x1b[?62;22c",
    "\x1b[12;40R",
    "\x1b[200~q hello\ry\x1b[201~",
];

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

/// The app behind the terminal's bytes, on a clock of its own.
struct Wire {
    rig: Rig,
    keyboard: Keyboard,
    now: Instant,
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
            now: Instant::now(),
        }
    }

    fn deliver(&mut self, heard: Vec<Heard>) {
        for heard in heard {
            if let Heard::Input(input) = heard {
                self.rig.input(input);
            }
        }
    }

    /// One read, and then a pause.
    fn send(&mut self, bytes: impl AsRef<[u8]>, millis: u64) -> &mut Self {
        let heard = self.keyboard.read(bytes.as_ref(), self.now);
        self.deliver(heard);
        self.now += Duration::from_millis(millis);
        let heard = self.keyboard.pause_until(self.now);
        self.deliver(heard);
        self
    }

    fn burst(&mut self, text: &str) -> &mut Rig {
        &mut self.send(text.replace('\n', "\r"), 1000).rig
    }

    /// In reads of `size` bytes, a millisecond apart.
    fn trickle(&mut self, text: &str, size: usize) -> &mut Rig {
        for part in text.replace('\n', "\r").as_bytes().chunks(size) {
            self.send(part, 1);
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
fn random_prose_and_split_sequences_change_no_file_and_lose_no_work() {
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

            let mut joined = String::new();
            for _ in 0..1 + dice.below(4) {
                joined += dice.pick(&["", "", "\x1b"]).unwrap();
                joined += dice.pick(&SEQUENCES).unwrap();
            }
            let size = 1 + dice.below(joined.len());
            for part in joined.as_bytes().chunks(size) {
                wire.send(part, dice.pick(&[0, 1, 20, 100]).unwrap());
            }
            wire.burst("").keys("<esc><esc><esc>");
            wire.assert_untouched(&boards, &joined);
        }
    }
}

#[test]
fn a_sequence_means_the_same_wherever_it_is_split_and_after_an_esc() {
    let meaning = |parts: &[&[u8]], millis: u64| {
        let mut keyboard = Keyboard::default();
        let mut now = Instant::now();
        let mut heard = Vec::new();
        for part in parts {
            heard.extend(keyboard.read(part, now));
            now += Duration::from_millis(millis);
            heard.extend(keyboard.pause_until(now));
        }
        heard.extend(keyboard.pause_until(now + Duration::from_secs(60)));
        let meanings = heard.iter().map(|heard| format!("{heard:?}"));
        meanings
            .filter(|meaning| !meaning.contains("Esc"))
            .collect::<Vec<_>>()
    };
    for sequence in SEQUENCES.map(str::as_bytes) {
        let whole = meaning(&[sequence], 0);
        assert!(
            whole.len() <= 1 && !whole.concat().contains("Char"),
            "{whole:?}"
        );
        assert_eq!(meaning(&[&[b"\x1b", sequence].concat()], 0), whole);
        assert_eq!(meaning(&sequence.chunks(1).collect::<Vec<_>>(), 100), whole);
        for at in 1..sequence.len() {
            for millis in [0, 10, 1000] {
                assert_eq!(
                    meaning(&[&sequence[..at], &sequence[at..]], millis),
                    whole,
                    "{sequence:?} at {at}"
                );
            }
        }
    }
}

#[test]
fn any_bytes_are_survived() {
    let mut keyboard = Keyboard::default();
    let mut dice = Dice::new(1, 9);
    let start = Instant::now();
    for round in 0..rounds(200_000) {
        let mut bytes = dice
            .pick(&["\x1b", "\x1b[", "\x1b[<", "\x1b[M", "\x1b]11;", ""])
            .unwrap()
            .as_bytes()
            .to_vec();
        for _ in 0..dice.below(8) {
            bytes.push(
                dice.pick(b"0019;;;:<?[MmuR~AO\x1b\x07 \xc3\xa9\xff\0")
                    .unwrap(),
            );
        }
        keyboard.read(&bytes, start + Duration::from_millis(round * 30));
    }
    let later = start + Duration::from_secs(1 << 30);
    keyboard.pause_until(later);
    assert!(
        matches!(keyboard.read(b"5", later)[..], [Heard::Input(Input::Key(key))] if key == '5'.into())
    );
}

#[test]
fn brackets_and_digits_typed_after_esc_are_still_keys() {
    for millis in [60, 500] {
        let mut wire = Wire::to(Rig::on_file("list.txt", format!("{EMPTY}\n").repeat(3)));
        for key in "\x1b]\x1b]11\x1b[5\x1b[u".chars() {
            wire.send(key.to_string(), millis);
        }
        let starts: Vec<String> = wire
            .burst("")
            .boards()
            .iter()
            .map(|board| board[..2].into())
            .collect();
        assert_eq!(
            (starts.concat().as_str(), wire.rig.position()),
            ("..5.11", 0)
        );
    }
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
        wire.send(part, 200);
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
fn a_key_typed_before_a_question_was_drawn_does_not_answer_it() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4");
    for key in keys_of("qn") {
        rig.headless
            .app
            .update(ninefold::internal::Event::Input(Input::Key(key)));
    }
    assert!(!rig.pass(0).shows("Unsaved changes").headless.has_quit);
    assert!(rig.keys("n").headless.has_quit);
}

#[cfg(unix)]
mod in_the_terminal {
    use std::time::Duration;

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
                .wait_for("Cannot paste")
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
    fn an_esc_joined_to_a_sequence_and_a_reply_in_two_parts_type_nothing() {
        let (_sandbox, mut pty) = with_work();
        pty.send("\x1b\x1b[<35;41;12M\x1b\x1b[C")
            .wait_for("r1c4, box 2")
            .send("\x1b");
        std::thread::sleep(Duration::from_millis(100));
        pty.send("]11;rgb:1111/1111/1111\x1b");
        std::thread::sleep(Duration::from_millis(100));
        pty.send("\\")
            .send("\x1b[B")
            .wait_for("r2c4, box 2")
            .wait_for(WORK);
        assert!(!pty.output().contains("?1003h"));
    }

    #[test]
    fn a_reply_that_comes_after_quitting_does_not_land_in_the_shell() {
        let sandbox = Sandbox::new();
        let mut pty = Pty::shell(
            &sandbox,
            "\"$N\"; echo ended; read -r line; echo \"got <$line>\"",
        );
        pty.wait_for("GIVENS").send("q");
        std::thread::sleep(Duration::from_millis(100));
        pty.send("\x1b]11;rgb:1111/1111/1111\x07")
            .wait_for("ended")
            .send("ls\r")
            .wait_for("got <ls>");
    }
}
