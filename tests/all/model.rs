//! "Saved" is always true, and no single key loses work for good: random work through real keys,
//! with replies delayed and reordered.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use ninefold::Board;
use ninefold::internal::{Dice, Effect, Event, Input, Key, Request};

use crate::support::*;

const NAMES: [&str; 8] = [
    "a.sdk", "b.sdm", "c.txt", "d.csv", "e.jsonl", "f.json", "g", "start",
];

/// No window reaches the header at this size.
const SIZE: (u16, u16) = (100, 44);

/// Stands in for the threads. The disk's requests are done in order, and others in any.
struct World {
    rig: Rig,
    dice: Dice,
    for_disk: VecDeque<Effect>,
    for_workers: Vec<Effect>,
    replies: Vec<Event>,
    now: Duration,
    /// The boards that one key has taken away since the last check, and how many in all.
    swept: Vec<String>,
    sweeps: usize,
    recoveries: usize,
}

/// Each board of the document, and its line as a copy would have it.
fn work_in(rig: &Rig) -> Vec<(Board, String)> {
    let entries = rig.headless.app.editor().document().entries();
    let records = entries.records().flatten();
    records
        .map(|record| (record.board.clone(), shown_of(Some(&record))))
        .collect()
}

/// Whether `other` has the digits of `board`, but for what a move or two could change.
fn resembles(board: &Board, other: &Board) -> bool {
    let differing = board
        .digits()
        .iter()
        .filter(|&(cell, digit)| other.digits()[cell] != Some(digit));
    differing.count() <= 2
}

impl World {
    fn send(&mut self, event: Event) {
        for effect in self.rig.headless.app.update(event) {
            match effect {
                Effect::Request(_, Request::Store(_)) => self.for_disk.push_back(effect),
                _ => self.for_workers.push(effect),
            }
        }
        self.rig.headless.app.note_drawn();
    }

    /// Notes each board that the key takes from the editor, unless a file has it.
    fn press(&mut self, key: Key) {
        let source =
            |rig: &Rig| Arc::clone(rig.headless.app.editor().document().entries().source());
        let (before, document) = (work_in(&self.rig), source(&self.rig));
        let origin = self.rig.headless.app.editor().document().origin().cloned();
        self.send(Event::Input(Input::Key(key)));
        // The boards of a document that is closed go as a whole, and only after a question.
        if !Arc::ptr_eq(&document, &source(&self.rig)) {
            return;
        }
        let text = origin.map_or(document.text().to_vec(), |origin| {
            std::fs::read(origin.path).unwrap_or_default()
        });
        let mut left: Vec<Board> = read(text)
            .into_iter()
            .flatten()
            .map(|record| record.board)
            .collect();
        left.extend(work_in(&self.rig).into_iter().map(|(board, _)| board));
        for (board, shown) in before {
            if !left.iter().any(|other| resembles(&board, other)) {
                self.swept.push(shown);
            }
        }
    }

    fn check_swept(&mut self, seed: u64) {
        let kept = self.rig.kept_boards().concat();
        for board in self.swept.drain(..) {
            assert!(
                kept.contains(&board),
                "seed {seed}: {board} is in no copy\n{}",
                self.rig.screen()
            );
            self.sweeps += 1;
        }
    }

    /// Kills the editor once its disk is idle, starts it again, and takes what it offers.
    fn restart(&mut self) {
        let app = &self.rig.headless.app;
        let document = app.editor().document();
        let name = document
            .origin()
            .map(|origin| origin.path.to_str().unwrap().to_string());
        let work = document.is_modified().then(|| self.rig.boards());
        let sandbox = Rc::clone(&self.rig.sandbox);
        drop(std::mem::replace(&mut self.rig, Rig::empty()));
        self.rig = Rig::start(&sandbox, name.as_deref());
        self.rig.size = SIZE;
        self.now = Duration::ZERO;
        let Some(work) = work else {
            self.rig.keys("<esc>");
            return;
        };
        self.rig.keys(if name.is_some() {
            "<enter>"
        } else {
            "<ctrl+r><enter>"
        });
        if self.rig.screen().contains("Recovered your work") && name.is_some() {
            // A copy has no text for a damaged board that only the file before a Save As had.
            let whole = |boards: Vec<String>| {
                Vec::from_iter(boards.into_iter().filter(|board| board != "damaged"))
            };
            assert_eq!(whole(self.rig.keys("uuu").boards()), whole(work));
            self.recoveries += 1;
        }
    }

    /// Does one request or delivers one reply. False if there is none.
    fn step(&mut self) -> bool {
        let counts = [
            self.for_disk.len(),
            self.for_workers.len(),
            self.replies.len(),
        ];
        let waiting: Vec<usize> = (0..3).filter(|&queue| counts[queue] > 0).collect();
        let Some(queue) = self.dice.pick(&waiting) else {
            return false;
        };
        let any = self.dice.below(counts[queue]);
        let effect = match queue {
            0 => self.for_disk.pop_front().unwrap(),
            1 => self.for_workers.swap_remove(any),
            _ => {
                let reply = self.replies.swap_remove(any);
                self.send(reply);
                return true;
            }
        };
        self.replies.extend(self.rig.headless.perform(effect));
        true
    }

    fn script(&mut self) -> String {
        let name = self.dice.pick(&NAMES).unwrap();
        let label = self
            .dice
            .pick(&["Monday", "7", "é界", "a, b", "=1", "", "#D x", "x y"])
            .unwrap();
        let digit = 1 + self.dice.below(9);
        match self.dice.below(27) {
            20 => "u".repeat(12),
            21 => self.dice.pick(&["t<esc>", "tts<esc>"]).unwrap().into(),
            22 => format!("<ctrl+r>{}<enter>n<esc>", "j".repeat(self.dice.below(3))),
            23 => format!("A{digit}.{digit}{digit}.{digit}[l1uu"),
            24..=25 => format!("J1{digit}1J2{digit}2J3{digit}3J5{digit}4"),
            26 => self.dice.pick(&["X", "b"]).unwrap().into(),
            0..=1 => format!(
                "{}{digit}",
                self.dice.pick(&["l", "j", "h", "k", "ll"]).unwrap()
            ),
            2 => self
                .dice
                .pick(&["<tab>", "<tab>", "n", "X", "."])
                .unwrap()
                .into(),
            3..=4 => self
                .dice
                .pick(&["[", "]", "B{<esc>", "B<tab>}"])
                .unwrap()
                .into(),
            5 => self
                .dice
                .pick(&["B<tab>a", "B<tab>a123", ":duplicate-board<enter>", "Ga"])
                .unwrap()
                .into(),
            6 => ":delete-board<enter>".into(),
            7 => format!(
                ":{}<enter><ctrl+u>{label}<enter>",
                self.dice
                    .pick(&["title", "title", "author", "date"])
                    .unwrap()
            ),
            8..=11 => "u".repeat(1 + self.dice.below(3)),
            12 => "U".into(),
            // With no file, Enter would take a name in the folder that the tests run in.
            13..=15 if self.rig.headless.app.editor().document().origin().is_none() => {
                "<ctrl+s><esc>".into()
            }
            13..=15 => format!(
                "<ctrl+s>{}<esc>",
                self.dice.pick(&["", "<enter>", "<enter>"]).unwrap()
            ),
            16..=18 => format!(
                "S~/{name}<enter>{}<esc>",
                self.dice.pick(&["", "y", "y", "yy"]).unwrap()
            ),
            _ => format!(
                "<ctrl+o>{}<ctrl+u>~/{name}<enter><esc>",
                self.dice.pick(&["n", "a"]).unwrap()
            ),
        }
    }

    /// True if there was something to check.
    fn check(&self, seed: u64) -> bool {
        let document = self.rig.headless.app.editor().document();
        let Some(origin) = document.origin() else {
            return false;
        };
        if self.rig.screen().lines().next().unwrap().contains('*') {
            return false;
        }
        let file = read(std::fs::read(&origin.path).unwrap());
        let reopened: Vec<String> = file
            .iter()
            .map(|record| shown_of(record.as_ref().ok()))
            .collect();
        assert_eq!(
            reopened,
            self.rig.boards(),
            "seed {seed}\n{}",
            self.rig.screen()
        );
        true
    }
}

fn first_files() -> [(&'static str, String); 6] {
    let grids = [CLASSIC, BROKEN, DEAD_END].map(nine_lines);
    [
        ("start.sdm", format!("{CLASSIC}\n{BROKEN}\n{DEAD_END}\n")),
        (
            "start.txt",
            format!(
                "# list\r\n{CLASSIC} one\r\n{}\r\n{BROKEN} 1.2",
                &CLASSIC[1..]
            ),
        ),
        (
            "start.txt",
            format!("One\n{}\n% Two\n{}\n{}", grids[0], grids[1], grids[2]),
        ),
        (
            "start.csv",
            format!("id,puzzle,solution\n1,{CLASSIC},{SOLVED}\n2,{BROKEN},\n"),
        ),
        ("start.sdk", format!("#AMe\n#DOne\n#B2026\n{}", grids[0])),
        (
            "start.jsonl",
            include_str!("../fixtures/collection-1.jsonl").into(),
        ),
    ]
}

#[test]
fn whenever_no_star_shows_the_file_has_the_boards_and_whatever_one_key_takes_is_kept() {
    let (mut checked_after_saving, mut sweeps, mut recoveries) = (0, 0, 0);
    for seed in 0..rounds(90) {
        let (name, text) = first_files()[seed as usize % 6].clone();
        let mut world = World {
            rig: Rig::on_file(name, &text),
            dice: Dice::new(seed, 7),
            for_disk: VecDeque::new(),
            for_workers: Vec::new(),
            replies: Vec::new(),
            now: Duration::ZERO,
            swept: Vec::new(),
            sweeps: 0,
            recoveries: 0,
        };
        world.rig.size = SIZE;
        let first_boards = world.rig.boards();
        for _ in 0..50 {
            for key in keys_of(&world.script()) {
                // An answer counts only once its question shows, so mostly the user waits for that.
                while key == 'y'.into() && world.dice.below(20) > 0 && world.step() {}
                world.press(key);
                // A later recovery would take the copy out of the list again.
                if !world.swept.is_empty() {
                    while world.step() {}
                    world.check_swept(seed);
                }
                for _ in 0..world.dice.below(3) {
                    world.step();
                }
            }
            // Now and then a wait lasts long enough for Esc to abandon it.
            if world.dice.below(8) == 0 {
                world.now += Duration::from_secs(1);
                world.send(Event::Clock(world.now));
            }
            // While a save is under way the file may be either, so the disk is left to finish.
            let is_thorough = world.dice.coin();
            while (is_thorough || world.rig.headless.app.is_waiting()) && world.step() {}
            if world.check(seed) && world.rig.boards() != first_boards {
                checked_after_saving += 1;
            }
            if is_thorough && world.dice.below(10) == 0 {
                world.restart();
            }
        }
        sweeps += world.sweeps;
        recoveries += world.recoveries;
    }
    let counts = (checked_after_saving, sweeps, recoveries);
    assert!(
        counts.0 > 500 && counts.1 > 50 && counts.2 > 50,
        "{counts:?}"
    );
}
