//! Random work through real keys, with replies delayed and reordered, must keep these laws. "Saved" is
//! always true. No single key loses work for good. No game in progress is lost. Each finished game is
//! counted exactly once, with its true help.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use ninefold::internal::{Dice, Effect, Event, Input, Key, ListedGame, Request, Store};
use ninefold::{Board, Cell, Grid};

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
    fn new(mut rig: Rig, dice: Dice) -> Self {
        rig.size = SIZE;
        Self {
            rig,
            dice,
            for_disk: VecDeque::new(),
            for_workers: Vec::new(),
            replies: Vec::new(),
            now: Duration::ZERO,
            swept: Vec::new(),
            sweeps: 0,
            recoveries: 0,
        }
    }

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
        let games = Vec::from_iter(self.rig.games().iter().filter_map(ListedGame::board));
        let has_no_file = self.rig.headless.app.editor().document().origin().is_none();
        for board in self.swept.drain(..) {
            let is_its_game =
                |game: &Board| board.starts_with(&game.rules().grid_text(game.givens()));
            assert!(
                kept.contains(&board) || (has_no_file && games.iter().any(is_its_game)),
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
            let work = whole(work);
            // A list cannot be empty, so if nothing else was left, the file's boards stay.
            if !work.is_empty() {
                assert_eq!(whole(self.rig.boards()), work);
            }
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
        match self.dice.below(29) {
            27 => format!(
                ":rules<enter>{}<enter><esc>",
                self.dice.pick(&["d", "w", "6", "8d", "9", "j"]).unwrap()
            ),
            28 => format!(":rules<enter>7r11{digit}2<backspace>3<esc>"),
            20 => "u".repeat(12),
            21 => self.dice.pick(&["t<esc>", "tts<esc>"]).unwrap().into(),
            22 => format!("<ctrl+r>{}<enter>n<esc>", "j".repeat(self.dice.below(3))),
            23 => format!("B<tab>a{digit}.{digit}{digit}.{digit}[l1uu"),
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
        let mut world = World::new(Rig::on_file(name, &text), Dice::new(seed, 7));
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

/// What has truly happened to one puzzle, as the test itself has counted it.
#[derive(Default, Debug)]
struct Truth {
    /// The digits after the last move that any editor made.
    position: Option<Grid>,
    hints: u32,
    /// The help that has been given, since giving the same again would be no further hint.
    given: Vec<String>,
    is_revealed: bool,
    is_solved: bool,
    /// Whether a move has filled the board, revealed or not.
    was_filled: bool,
}

/// A puzzle with five empty cells, which differs for each number.
fn short_puzzle(number: usize) -> String {
    let mut cells = SOLVED.as_bytes().to_vec();
    for index in [number % 9, 9 + number / 9 % 9, 30, 50, 70] {
        cells[index] = b'.';
    }
    String::from_utf8(cells).unwrap()
}

impl World {
    /// Types keys while the threads lag behind, and then waits for any that are held.
    fn type_keys(&mut self, script: &str) {
        for key in keys_of(script) {
            self.send(Event::Input(Input::Key(key)));
            for _ in 0..self.dice.below(3) {
                self.step();
            }
            while self.rig.headless.app.is_waiting() && self.step() {}
        }
    }

    /// Answers whatever is asked, and lets the threads finish.
    fn settle(&mut self) {
        while self.step() {}
        while !self.rig.headless.has_quit
            && self.rig.screen().contains('╭')
            && !self.rig.headless.app.stack().layers().is_empty()
        {
            let answers = if self.rig.screen().contains("Recover") {
                ["<enter>", "<esc>"]
            } else {
                ["n", "<esc>"]
            };
            let answer = self.dice.pick(&answers).unwrap();
            self.type_keys(answer);
            while self.step() {}
        }
    }

    /// Ends the editor as a kill would, just behind its last move, and starts another.
    fn kill_and_start(&mut self, file: Option<&str>) {
        for effect in std::mem::take(&mut self.for_disk) {
            if matches!(
                effect,
                Effect::Request(_, Request::Store(Store::WriteGame(_)))
            ) {
                self.rig.headless.perform(effect);
            }
        }
        let (sandbox, dice) = (Rc::clone(&self.rig.sandbox), Dice::new(self.dice.seed(), 0));
        drop(std::mem::replace(&mut self.rig, Rig::empty()));
        *self = Self::new(Rig::start(&sandbox, file), dice);
    }

    /// Makes a move or takes help on the board in view, and notes that in its truth.
    fn play(&mut self, truth: &mut Truth) {
        let before = self.rig.board().clone();
        let empty = Vec::from_iter(Cell::all().filter(|&cell| before.digits()[cell].is_none()));
        // A recovery copy may have caught the board with a wrong digit on it.
        let wrong = before
            .digits()
            .iter()
            .find(|&(cell, digit)| grid(SOLVED)[cell] != Some(digit));
        let Some(cell) = wrong.map(|(cell, _)| cell).or(self.dice.pick(&empty)) else {
            return;
        };
        let right = grid(SOLVED)[cell].unwrap().get();
        let go = format!("J{}{}", cell.row() + 1, cell.column() + 1);
        let (keys, is_help) = match self.dice.below(24) {
            _ if wrong.is_some() => (format!("{go}."), false),
            0 => ("RRu".into(), false),
            1..=2 => (format!("{go}{}Cb", right % 9 + 1), true),
            3..=4 => (format!("{go}rr"), true),
            5..=6 => ("iii".into(), true),
            7..=9 => (format!("{go}{right}u"), false),
            _ => (format!("{go}{right}"), false),
        };
        // The last digit ends the game, even if it is then taken back.
        let is_last = empty.len() == 1 && !keys.ends_with(['b', '.']);
        if truth.given.contains(&keys) {
            return;
        } else if keys.ends_with(['r', 'i']) {
            truth.given.push(keys.clone());
        }
        self.type_keys(&keys);
        if !truth.is_solved {
            truth.hints += u32::from(is_help);
            truth.is_revealed |= keys == "RRu";
            truth.is_solved = is_last && !truth.is_revealed;
        }
        truth.was_filled |= is_last;
        truth.position = Some(*self.rig.board().digits());
    }
}

fn check_games(games: &[ListedGame], truths: &HashMap<Grid, Truth>, seed: u64) {
    for (givens, truth) in truths {
        let is_its_game =
            |game: &&ListedGame| game.board().is_some_and(|board| board.givens() == givens);
        let rows = Vec::from_iter(games.iter().filter(is_its_game));
        let is_untouched = truth.position.is_none_or(|digits| digits == *givens)
            && truth.hints == 0
            && !truth.is_revealed;
        if is_untouched && !truth.is_solved {
            continue;
        }
        let why = format!("seed {seed}: {truth:?} is listed as {rows:#?}");
        let [game] = rows[..] else { panic!("{why}") };
        assert_eq!(game.is_revealed, truth.is_revealed, "{why}");
        assert_eq!(
            game.finished.is_some() && !game.is_revealed,
            truth.is_solved,
            "{why}"
        );
        assert!(truth.is_revealed || game.hints == truth.hints, "{why}");
        assert!(game.seconds.is_some(), "{why}");
        assert!(
            truth.is_solved || Some(*game.board().unwrap().digits()) == truth.position,
            "{why}"
        );
    }
}

#[test]
fn with_two_editors_no_game_is_lost_and_each_is_counted_once_with_its_help() {
    let files = [None, None, Some("a.sdk"), Some("b.jsonl"), Some("c.sdm")];
    let (mut solved, mut helped, mut shared) = (0, 0, 0);
    // With this seed, a recovered position is saved, and the other editor then finishes its game.
    const SAVED_AFTER_A_RECOVERY: u64 = 2390;
    for seed in (0..rounds(25)).chain([SAVED_AFTER_A_RECOVERY]) {
        let sandbox = Rc::new(Sandbox::new());
        let line = |number| {
            format!(
                "{{\"ninefold\":1,\"givens\":\"{}\"}}\n",
                short_puzzle(number)
            )
        };
        sandbox
            .write("a.sdk", nine_lines(&short_puzzle(0)))
            .write("b.jsonl", line(1) + &line(2))
            .write("c.sdm", short_puzzle(3) + "\n" + &short_puzzle(4));
        let mut dice = Dice::new(seed, 9);
        let mut editors = [0, 1]
            .map(|editor| World::new(Rig::start(&sandbox, files[3]), Dice::new(seed, editor)));
        let mut truths = HashMap::<Grid, Truth>::new();
        let mut fresh_puzzles = 5..;
        for turn in 1..=100 {
            let are_on_one_game =
                editors[0].rig.board().givens() == editors[1].rig.board().givens();
            let world = &mut editors[dice.below(2)];
            world.send(Event::Clock(Duration::from_secs(turn * 5)));
            let givens = *world.rig.board().givens();
            let truth = truths.entry(givens).or_default();
            // Starting from the givens is another game if the last is solved, or was left in another place.
            let has_file = world
                .rig
                .headless
                .app
                .editor()
                .document()
                .origin()
                .is_some();
            let is_under_way = truth.position.is_some_and(|digits| digits != givens);
            let is_replay = *world.rig.board().digits() == givens
                && (truth.was_filled || (is_under_way && !has_file));
            let is_playable = givens != Grid::EMPTY && !is_replay;
            match dice.below(20) {
                0 => world.type_keys("q"),
                1 => world.type_keys("L"),
                2 => world.type_keys(&format!(
                    ":games<enter>{}<enter>",
                    "j".repeat(dice.below(4))
                )),
                3 => world.type_keys("<ctrl+s>"),
                4 => world.type_keys(dice.pick(&["[", "]"]).unwrap()),
                5 => world.type_keys(":duplicate-board<enter>"),
                6..=7 if givens == Grid::EMPTY => {
                    let puzzle = short_puzzle(fresh_puzzles.next().unwrap());
                    world.send(Event::Input(Input::Paste(puzzle)));
                }
                6 => world.type_keys("<ctrl+n>"),
                action if is_playable => {
                    world.play(truth);
                    shared += usize::from(are_on_one_game);
                    if action == 8 {
                        world.kill_and_start(dice.pick(&files).unwrap());
                    }
                }
                _ => {}
            }
            world.settle();
            if world.rig.headless.has_quit {
                world.kill_and_start(dice.pick(&files).unwrap());
                world.settle();
            }
            check_games(&world.rig.games(), &truths, seed);
        }
        let counted = Vec::from_iter(truths.values().filter(|truth| truth.is_solved));
        Rig::start(&sandbox, None)
            .run("results")
            .shows(&format!("easy    {:5}", counted.len()));
        solved += counted.len();
        helped += counted.iter().filter(|truth| truth.hints > 0).count();
    }
    assert!(
        solved > 25 && helped > 10 && shared > 100,
        "{solved} {helped} {shared}"
    );
}
