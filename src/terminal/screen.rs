//! The terminal as an output: what it can show, taking it over, drawing on it, and giving it back on
//! every way out.

use std::env::var;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::signals;
use crate::app::App;
use crate::view::{self, Background, Charset, Depth, Drawn, Theme};

/// Shared with the panic hook, which must restore the terminal before it prints.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// A wild size from a broken terminal must not exhaust memory.
const LARGEST_SIDE: u16 = 1000;

/// crossterm would also ask for a report of every move of the mouse, which nothing here uses.
fn capture_mouse(is_on: bool) -> io::Result<()> {
    let mut out = io::stdout();
    match (cfg!(unix), is_on) {
        (true, true) => write!(out, "\x1b[?1000h\x1b[?1002h\x1b[?1006h"),
        (true, false) => write!(out, "\x1b[?1006l\x1b[?1002l\x1b[?1000l"),
        (false, true) => queue!(out, event::EnableMouseCapture),
        (false, false) => queue!(out, event::DisableMouseCapture),
    }?;
    out.flush()
}

/// Each step is tried whatever became of the one before, and a dead terminal is no error.
pub fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = capture_mouse(false);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(
            out,
            SetAttribute(Attribute::Reset),
            LeaveAlternateScreen,
            cursor::Show
        );
        // In the background the modes are the shell's, and setting them would stop the program.
        if signals::is_in_foreground() {
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// ratatui's own `Terminal` is not used: it prints when dropped, which is fatal on a closed terminal.
pub struct Screen {
    uses_mouse: bool,
    charset: Charset,
    shown: Buffer,
    next: Buffer,
    /// A frame goes out in one write, so that it never shows half drawn.
    bytes: Vec<u8>,
    pub drawn: Drawn,
}

impl Screen {
    pub fn open(uses_mouse: bool) -> io::Result<Self> {
        // The theme has already taken NO_COLOR into account.
        crossterm::style::force_color_output(true);
        let (shown, next) = Default::default();
        let mut screen = Self {
            uses_mouse,
            charset: if shows_unicode() {
                Charset::Unicode
            } else {
                Charset::Ascii
            },
            shown,
            next,
            bytes: Vec::new(),
            drawn: Drawn::default(),
        };
        screen.take_over()?;
        Ok(screen)
    }

    /// Also after a suspension, in which the shell may have changed any mode.
    pub fn take_over(&mut self) -> io::Result<()> {
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        // Old Windows consoles have no bracketed paste.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.uses_mouse {
            capture_mouse(true)?;
        }
        self.fit()
    }

    /// Starts afresh at the terminal's present size.
    pub fn fit(&mut self) -> io::Result<()> {
        let (width, height) = terminal::size()
            .ok()
            .filter(|&size| size != (0, 0))
            .unwrap_or((80, 24));
        self.shown = Buffer::empty(Rect::new(
            0,
            0,
            width.min(LARGEST_SIDE),
            height.min(LARGEST_SIDE),
        ));
        self.next = self.shown.clone();
        self.drawn = Drawn::default();
        queue!(self.bytes, Clear(ClearType::All), cursor::Hide)
    }

    pub fn copy(&mut self, text: &str) {
        // An old Windows console cannot, and then nothing is copied.
        let _ = queue!(self.bytes, CopyToClipboard::to_clipboard_from(text));
    }

    /// A frame that changes nothing writes nothing.
    pub fn draw(&mut self, app: &App, theme: &Theme) -> io::Result<()> {
        let drawn = view::draw(app, theme, self.charset, &mut self.next);
        let before = std::mem::replace(&mut self.drawn, drawn);
        let changes = changes(&self.shown, &self.next);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut self.bytes).draw(changes.into_iter())?;
        }
        let Drawn {
            focus, has_caret, ..
        } = self.drawn;
        if focus != before.focus || !self.bytes.is_empty() {
            queue!(self.bytes, cursor::MoveTo(focus.x, focus.y))?;
        }
        match (before.has_caret, has_caret) {
            (false, true) => queue!(self.bytes, cursor::Show)?,
            (true, false) => queue!(self.bytes, cursor::Hide)?,
            _ => {}
        }
        let mut out = io::stdout().lock();
        out.write_all(&self.bytes).and_then(|()| out.flush())?;
        self.bytes.clear();
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.reset();
        Ok(())
    }
}

/// ratatui's own comparison measures every cell, in case it is wide. Only the changed ones matter.
fn changes<'a>(shown: &Buffer, next: &'a Buffer) -> Vec<(u16, u16, &'a Cell)> {
    let mut changes = Vec::new();
    for (index, (old, new)) in shown.content.iter().zip(&next.content).enumerate() {
        if !is_same(old, new) {
            if old.symbol().width() != 1 || new.symbol().width() != 1 {
                return shown.diff(next);
            }
            let (x, y) = next.pos_of(index);
            changes.push((x, y, new));
        }
    }
    changes
}

/// Comparing whole cells would call `memcmp` for each symbol, which is a third of a large frame.
fn is_same(old: &Cell, new: &Cell) -> bool {
    (old.fg, old.bg, old.modifier) == (new.fg, new.bg, new.modifier)
        && old.symbol().bytes().eq(new.symbol().bytes())
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

pub fn depth() -> Depth {
    let term = var("TERM").unwrap_or_default();
    let is_rich = [
        "256",
        "direct",
        "kitty",
        "alacritty",
        "foot",
        "ghostty",
        "wezterm",
    ]
    .iter()
    .any(|name| term.contains(name));
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Depth::Unwanted
    } else if is_rich
        || cfg!(windows)
        || var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit")
    {
        Depth::Many
    } else {
        Depth::Sixteen
    }
}

/// Asks the terminal, which must not be read by anything else meanwhile.
pub fn background() -> Background {
    match terminal_colorsaurus::background_color(Default::default()) {
        Ok(colour) if colour.perceived_lightness() > 0.5 => Background::Light,
        Ok(_) => Background::Dark,
        Err(_) => stated_background(),
    }
}

/// From `COLORFGBG`, which ends with the background's place among the 16 colours.
fn stated_background() -> Background {
    match var("COLORFGBG")
        .ok()
        .and_then(|value| value.rsplit(';').next()?.parse::<u8>().ok())
    {
        Some(7 | 9..=15) => Background::Light,
        Some(_) => Background::Dark,
        None => Background::Unknown,
    }
}

/// Whether the locale says that the terminal shows UTF-8. Windows consoles always do.
pub fn shows_unicode() -> bool {
    let names = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| var(name).unwrap_or_default());
    let locale = names
        .into_iter()
        .find(|value| !value.is_empty())
        .unwrap_or_default();
    cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8")
}
