//! "Saved" is always true: random work through real keys, with replies delayed and reordered.

use std::collections::VecDeque;
use std::time::Duration;

use ninefold::internal::{Dice, Effect, Event, Input, Request};

use crate::support::*;

const NAMES: [&str; 8] = [
    "a.sdk", "b.sdm", "c.txt", "d.csv", "e.jsonl", "f.json", "g", "start",
];

/// Stands in for the threads. The disk's requests are done in order, and others in any.
struct World {
    rig: Rig,
    dice: Dice,
    for_disk: VecDeque<Effect>,
    for_workers: Vec<Effect>,
    replies: Vec<Event>,
    now: Duration,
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
        match self.dice.below(20) {
            0..=1 => format!(
                "{}{digit}",
                self.dice.pick(&["l", "j", "h", "k", "ll"]).unwrap()
            ),
            2 => self
                .dice
                .pick(&["<tab>", "<tab>", "n", "X", "."])
                .unwrap()
                .into(),
            3..=4 => self.dice.pick(&["[", "]", "{", "}"]).unwrap().into(),
            5 => self
                .dice
                .pick(&["A", "A123", ":duplicate-board<enter>", "Ga"])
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
fn whenever_no_star_shows_the_named_file_holds_exactly_the_boards_in_the_editor() {
    let mut checked_after_saving = 0;
    for seed in 0..rounds(90) {
        let (name, text) = first_files()[seed as usize % 6].clone();
        let mut world = World {
            rig: Rig::on_file(name, &text),
            dice: Dice::new(seed, 7),
            for_disk: VecDeque::new(),
            for_workers: Vec::new(),
            replies: Vec::new(),
            now: Duration::ZERO,
        };
        // No window reaches the header at this size.
        world.rig.size = (100, 44);
        let first_boards = world.rig.boards();
        for _ in 0..40 {
            for key in keys_of(&world.script()) {
                // An answer counts only once its question shows, so mostly the user waits for that.
                while key == 'y'.into() && world.dice.below(20) > 0 && world.step() {}
                world.send(Event::Input(Input::Key(key)));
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
        }
    }
    assert!(checked_after_saving > 500, "{checked_after_saving}");
}
