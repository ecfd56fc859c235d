//! The whole app without a terminal: keys in, screen and files out.

use std::collections::VecDeque;
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use ninefold::internal::{
    Background, Beginning, Depth, Effect, Event, Headless, Input, Key, ListedGame, Loaded,
    Progress, Reply, Request, Start, Store, Target, Theme, ThemeChoice, configure, load,
};
use ninefold::{Board, Cell};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::{Sandbox, cell, nine_lines, read, shown_of};

pub struct Rig {
    pub headless: Headless,
    pub sandbox: Rc<Sandbox>,
    pub theme: Theme,
    pub size: (u16, u16),
    /// Random keys make random paths, which must not reach the disk.
    pub refuses_saves: bool,
    pub now: Duration,
}

impl Rig {
    pub fn start(sandbox: &Rc<Sandbox>, file: Option<&str>) -> Self {
        let loaded = match file.map(|name| sandbox.path(name)) {
            Some(path) if path.exists() => load(&path, Progress::unwatched()).unwrap(),
            Some(path) => Loaded::new_file(path, None),
            None => Loaded::blank(),
        };
        Self::begin(sandbox, Beginning::Document(loaded))
    }

    pub fn begin(sandbox: &Rc<Sandbox>, beginning: Beginning) -> Self {
        let folders = sandbox.folders();
        let config = configure(folders.config_text());
        let start = Start {
            beginning,
            config,
            home: folders.home.clone(),
            seed: 1,
            time_zone: jiff::tz::TimeZone::UTC,
        };
        let theme = Theme::new(ThemeChoice::Auto, Depth::Many, Background::Dark);
        let headless = Headless::new(start, folders);
        let sandbox = Rc::clone(sandbox);
        let size = (80, 24);
        let now = Duration::ZERO;
        let mut rig = Self {
            headless,
            sandbox,
            theme,
            size,
            refuses_saves: false,
            now,
        };
        rig.pass(0);
        rig
    }

    pub fn empty() -> Self {
        Self::start(&Rc::new(Sandbox::new()), None)
    }

    pub fn on_file(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Rc::new(Sandbox::new());
        sandbox.write(name, content);
        Self::start(&sandbox, Some(name))
    }

    /// Opened from `a.sdk`.
    pub fn on_board(board: &str) -> Self {
        Self::on_file("a.sdk", nine_lines(board))
    }

    /// Opened from `a.sdk`, with `config` for its settings.
    pub fn configured(config: &str, board: &str) -> Self {
        let sandbox = Rc::new(Sandbox::new());
        sandbox
            .write(".config/ninefold/config.toml", config)
            .write("a.sdk", nine_lines(board));
        Self::start(&sandbox, Some("a.sdk"))
    }

    /// Ends this run as a kill would, and starts another.
    pub fn restarted(self, file: Option<&str>) -> Self {
        let sandbox = Rc::clone(&self.sandbox);
        drop(self);
        Self::start(&sandbox, file)
    }

    /// Does each request at once, and delivers its answer.
    pub fn send(&mut self, event: Event) {
        let refusal = || std::io::Error::other("refused");
        let mut effects = VecDeque::from(self.headless.app.update(event));
        while let Some(effect) = effects.pop_front() {
            let reply = match effect {
                Effect::Request(id, Request::Store(Store::Save(_))) if self.refuses_saves => {
                    Some(Event::Reply(id, Reply::Saved(Err(refusal().into())).into()))
                }
                Effect::Request(id, Request::Store(Store::Print(..))) if self.refuses_saves => {
                    Some(Event::Reply(
                        id,
                        Reply::Printed(Err(refusal().into())).into(),
                    ))
                }
                effect => self.headless.perform(effect),
            };
            effects.extend(
                reply
                    .into_iter()
                    .flat_map(|reply| self.headless.app.update(reply)),
            );
        }
        self.headless.app.note_drawn();
    }

    pub fn input(&mut self, input: Input) {
        self.send(Event::Input(input));
    }

    pub fn keys(&mut self, script: &str) -> &mut Self {
        for key in keys_of(script) {
            self.input(Input::Key(key));
        }
        self
    }

    /// Jumps to a cell, and types a digit there.
    pub fn type_at(&mut self, cell: Cell, digit: impl Display) -> &mut Self {
        self.keys(&format!("J{}{}{digit}", cell.row() + 1, cell.column() + 1))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.replace('\n', "\r")));
        self
    }

    pub fn pass(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.send(Event::Clock(self.now));
        self
    }

    pub fn click_at(&mut self, x: u16, y: u16) -> &mut Self {
        let target = self
            .headless
            .draw(&self.theme, self.size.0, self.size.1)
            .1
            .target_at(x, y);
        if let Some(target) = target {
            self.input(Input::Click(target));
        }
        self
    }

    pub fn click(&mut self, cell: Cell) -> &mut Self {
        let (x, y) = self.centres()[cell.index()];
        self.click_at(x, y)
    }

    pub fn click_text(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some((line[..line.find(text)?].chars().count(), y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.click_at(x as u16, y)
    }

    pub fn board(&self) -> &Board {
        self.headless.app.editor().board()
    }

    pub fn position(&self) -> usize {
        self.headless.app.editor().document().position()
    }

    /// Runs a command by its name.
    pub fn run(&mut self, command: &str) -> &mut Self {
        self.keys(&format!(":{command}<enter>"))
    }

    /// Every board of the document, as a line of the collection format.
    pub fn boards(&self) -> Vec<String> {
        let entries = self.headless.app.editor().document().entries();
        entries
            .records()
            .map(|record| shown_of(record.ok().as_deref()))
            .collect()
    }

    /// The boards of each discarded copy, as lines of the collection format.
    pub fn kept_boards(&self) -> Vec<Vec<String>> {
        let listing = std::fs::read_dir(self.sandbox.path(".state/ninefold/recovery/discarded"));
        let paths = listing
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        let boards_in = |path| {
            let copy: serde_json::Value =
                serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
            let boards = copy["changes"]
                .as_array()
                .unwrap()
                .iter()
                .map(|change| &change["board"]);
            boards
                .filter(|board| !board.is_null())
                .map(|board| shown_of(read(board.to_string())[0].as_ref().ok()))
                .collect()
        };
        paths
            .filter(|path| path.extension().unwrap() == "json")
            .map(boards_in)
            .collect()
    }

    /// The games in the state folder, newest first.
    pub fn games(&mut self) -> Vec<ListedGame> {
        let request = Effect::Request(Default::default(), Store::ListGames.into());
        match self.headless.perform(request) {
            Some(Event::Reply(_, reply)) => match *reply {
                Reply::Games(games) => games,
                other => panic!("{other:?}"),
            },
            other => panic!("{other:?}"),
        }
    }

    pub fn digits(&self) -> String {
        self.board().digits().to_string()
    }

    /// The candidates that are marked in a cell such as `r1c3`.
    pub fn marks(&self, name: &str) -> String {
        String::from_iter(
            self.board()
                .marks(cell(name))
                .iter()
                .map(|digit| digit.to_string()),
        )
    }

    pub fn cursor(&self) -> String {
        self.headless.app.editor().cursor().to_string()
    }

    pub fn buffer(&self) -> Buffer {
        self.headless.draw(&self.theme, self.size.0, self.size.1).0
    }

    pub fn screen(&self) -> String {
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n"
        };
        self.buffer()
            .content
            .chunks(self.size.0.into())
            .map(line)
            .collect()
    }

    /// Where each cell's digit is drawn, found from where it takes clicks.
    pub fn centres(&self) -> Vec<(u16, u16)> {
        let (buffer, drawn) = self.headless.draw(&self.theme, self.size.0, self.size.1);
        let mut places = vec![Vec::new(); 81];
        for place in buffer.area.positions() {
            if let Some(Target::Cell(cell)) = drawn.target_at(place.x, place.y) {
                places[cell.index()].push(place);
            }
        }
        let centre = |all: &Vec<Position>| {
            let right = all.iter().map(|place| place.x).max().unwrap();
            (
                all[0].x.midpoint(right),
                all[0].y.midpoint(all[all.len() - 1].y),
            )
        };
        places
            .iter()
            .map(|all| if all.is_empty() { (0, 0) } else { centre(all) })
            .collect()
    }

    /// Every character that takes clicks for a cell.
    pub fn inside(&self, cell: Cell) -> Vec<(Position, String)> {
        let (buffer, drawn) = self.headless.draw(&self.theme, self.size.0, self.size.1);
        let is_its_own =
            |place: &Position| drawn.target_at(place.x, place.y) == Some(Target::Cell(cell));
        buffer
            .area
            .positions()
            .filter(is_its_own)
            .map(|place| (place, buffer[place].symbol().into()))
            .collect()
    }

    /// The three characters in the middle of each cell.
    pub fn faces(&self) -> Vec<String> {
        let buffer = self.buffer();
        self.centres()
            .into_iter()
            .map(|(x, y)| (x - 1..=x + 1).map(|x| buffer[(x, y)].symbol()).collect())
            .collect()
    }

    pub fn cells_showing(&self, sign: char) -> Vec<Cell> {
        Cell::all()
            .zip(self.faces())
            .filter(|(_, face)| face.contains(sign))
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The board as the screen shows it.
    pub fn seen(&self) -> String {
        if self.has_large_digits() {
            return read(self.screen())[0]
                .as_ref()
                .unwrap()
                .board
                .digits()
                .to_string();
        }
        self.faces()
            .iter()
            .map(|face| {
                // Among full-size marks there are dots, or more digits.
                let digits: Vec<char> = face.chars().filter(char::is_ascii_digit).collect();
                match digits[..] {
                    [digit] if !face.contains('·') => digit,
                    _ => '.',
                }
            })
            .collect()
    }

    pub fn has_large_digits(&self) -> bool {
        self.screen().contains(['╸', '╺', '╹', '╴', '╶', '╵', '█'])
    }

    /// Where the terminal's own cursor stands.
    pub fn focus(&self) -> (u16, u16) {
        self.headless
            .draw(&self.theme, self.size.0, self.size.1)
            .1
            .focus
            .into()
    }

    pub fn red_cells(&self) -> Vec<Cell> {
        let buffer = self.buffer();
        Cell::all()
            .zip(self.centres())
            .filter(|&(_, place)| is_red(buffer[place].bg))
            .map(|(cell, _)| cell)
            .collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.screen().contains(text),
            "no {text:?} in\n{}",
            self.screen()
        );
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(
            !self.screen().contains(text),
            "{text:?} is in\n{}",
            self.screen()
        );
        self
    }
}

/// In the 6x6x6 cube, red is the strongest, and green and blue are equal.
pub fn is_red(colour: Color) -> bool {
    match colour {
        Color::Red | Color::LightRed => true,
        Color::Indexed(index @ 16..232) => {
            let red = (index - 16) / 36;
            let green = (index - 16) / 6 % 6;
            let blue = (index - 16) % 6;
            red > green && green == blue
        }
        _ => false,
    }
}

/// Each character is a key, and so is each name in angle brackets: `53.<left><ctrl+s>`.
pub fn keys_of(mut script: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(first) = script.chars().next() {
        let (key, rest) = match script
            .strip_prefix('<')
            .and_then(|rest| rest.split_once('>'))
        {
            Some((name, rest)) => (name.parse().unwrap(), rest),
            None => (Key::from(first), &script[first.len_utf8()..]),
        };
        keys.push(key);
        script = rest;
    }
    keys
}
