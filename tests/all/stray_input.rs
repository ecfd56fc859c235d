//! Input that nobody typed: pastes that arrive as plain keys, and parts of escape sequences.

use std::time::{Duration, Instant};

use ninefold::internal::{Dice, Input, Keyboard, TerminalEvent};

use crate::support::*;

const SEQUENCES: [&str; 17] = [
    "\x1b[8$",
    "\x1b[[A",
    "\x1bP>|XTerm(390)\x1b\\",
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

    fn deliver(&mut self, events: Vec<TerminalEvent>) {
        for events in events {
            if let TerminalEvent::Input(input) = events {
                self.rig.input(input);
            }
        }
    }

    /// One read, and then a pause.
    fn send(&mut self, bytes: impl AsRef<[u8]>, millis: u64) -> &mut Self {
        let events = self.keyboard.read(bytes.as_ref(), self.now);
        self.deliver(events);
        self.now += Duration::from_millis(millis);
        let events = self.keyboard.pause_until(self.now);
        self.deliver(events);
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
            let splits_alt_p = joined
                .match_indices("\x1bP")
                .any(|(at, _)| (at + 1) % size == 0 || (at + 2) % size == 0);
            for part in joined.as_bytes().chunks(size) {
                // Bytes that come one or two at a time, at a person's pace, may be keys. So may
                // Esc and P before a pause, as the next test has it.
                let pauses: &[u64] = if size < 8 || joined.contains("[M") || splits_alt_p {
                    &[0, 1, 2]
                } else {
                    &[0, 1, 20, 100]
                };
                wire.send(part, dice.pick(pauses).unwrap());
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
        let mut events = Vec::new();
        for part in parts {
            events.extend(keyboard.read(part, now));
            now += Duration::from_millis(millis);
            events.extend(keyboard.pause_until(now));
        }
        events.extend(keyboard.pause_until(now + Duration::from_secs(60)));
        let meanings = events.iter().map(|events| format!("{events:?}"));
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
        assert_eq!(meaning(&sequence.chunks(1).collect::<Vec<_>>(), 2), whole);
        for at in 1..sequence.len() {
            for millis in [0, 10, 1000] {
                // After a pause, Alt+P is a key, and so is the last digit of an old mouse report.
                let is_typing = match sequence {
                    [_, b'P', ..] => at == 1 || (at == 2 && millis > 40),
                    [_, b'[', b'M', ..] => at == 5,
                    _ => false,
                };
                if is_typing && millis > 0 {
                    continue;
                }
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
fn no_key_typed_after_any_part_of_a_sequence_is_lost() {
    let typed = [
        "1", "5", "9", "0", "0", ".", ",", " ", "h", "j", "u", ";", "]", "\r", "\t", "é", "５",
        "\x13", "\x1b[C",
    ];
    let keys_in = |events: Vec<TerminalEvent>| -> Vec<String> {
        let key = |events| match events {
            TerminalEvent::Input(Input::Key(key)) => Some(key.to_string()),
            TerminalEvent::Input(Input::Burst { text, .. }) => panic!("a burst of {text:?}"),
            _ => None,
        };
        events.into_iter().filter_map(key).collect()
    };
    for seed in 0..rounds(30) {
        let mut dice = Dice::new(seed, 10);
        // Now and then there is nothing but digits, which could go on a sequence for ever.
        let choices = &typed[..dice.pick(&[5, 6, typed.len()]).unwrap()];
        for sequence in SEQUENCES {
            for prefix in (1..=sequence.len()).map(|length| &sequence[..length]) {
                let keys: Vec<&str> = (0..1 + dice.below(40))
                    .filter_map(|_| dice.pick(choices))
                    .collect();
                let pace = dice.pick(&[10, 30, 100, 140, 400]).unwrap();
                let keys_from = |reads: &[&str]| {
                    let mut keyboard = Keyboard::default();
                    let mut now = Instant::now();
                    let mut events = Vec::new();
                    for read in reads {
                        events.extend(keyboard.read(read.as_bytes(), now));
                        now += Duration::from_millis(pace);
                        events.extend(keyboard.pause_until(now));
                    }
                    events.extend(keyboard.pause_until(now + Duration::from_millis(150)));
                    keys_in(events)
                };
                let expected = keys_from(&keys);
                let events = keys_from(&[&[prefix], &keys[..]].concat());
                assert_eq!(expected.len(), keys.len());
                assert!(
                    events.ends_with(&expected) && events.len() <= keys.len() + 1,
                    "{prefix:?} and {keys:?} at {pace} ms gave {events:?}"
                );
            }
        }
    }
}

#[test]
fn a_puzzle_typed_after_the_start_of_a_sequence_is_whole() {
    let starts: [&[&str]; 6] = [
        &["\x1b["],
        &["\x1b", "]", ";", "h"],
        &["\x1b]"],
        &["\x1bO"],
        &["\x1b[8$"],
        &["\x1b[200~"],
    ];
    for (start, blank) in starts
        .into_iter()
        .flat_map(|start| [(start, "."), (start, "0")])
    {
        let mut wire = Wire::to(Rig::empty());
        for read in start {
            wire.send(read, 80);
        }
        for key in CLASSIC.replace('.', blank).chars() {
            wire.send(key.to_string(), 80);
        }
        assert_eq!(wire.burst("").digits(), CLASSIC, "{start:?}");
    }
}

#[test]
fn keys_that_are_held_for_a_sequence_are_given_back_when_the_program_ends() {
    let mut wire = Wire::to(Rig::empty());
    let events = wire.send("\x1b[", 50).send("5", 50).keyboard.flush();
    wire.deliver(events);
    assert!(wire.rig.digits().starts_with('5'));
}

#[test]
fn shift_insert_inserts_no_cell_and_alt_gr_letters_are_typed() {
    use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
    let mut wire = Wire::to(Rig::on_board(CLASSIC));
    wire.send("\t", 50)
        .send("\x1b[2;2~", 50)
        .send("\x1b[2$", 50);
    assert_eq!(wire.rig.digits(), CLASSIC);

    wire.send("T", 50);
    for letter in "żół€@".chars() {
        let key = KeyEvent::new(
            KeyCode::Char(letter),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        );
        let events = wire.keyboard.read_events(vec![Event::Key(key)], wire.now);
        wire.deliver(events);
        wire.send("", 50);
    }
    wire.send("\r", 50).rig.shows("a.sdk *  żół€@");
    assert!(wire.send("\x1b[2~", 50).rig.digits().starts_with(".53"));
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
        matches!(keyboard.read(b"5", later)[..], [TerminalEvent::Input(Input::Key(key))] if key == '5'.into())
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
                wire.send(String::from_iter(part), 100);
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
