//! Sleeps until a message comes, updates the app, draws, and hands out the work that it asks for.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};

use super::Message;
use super::keyboard::{self, GAP_IN_A_LONG_BURST, TerminalEvent};
use super::screen::{self, Screen};
use super::signals::Signals;
use super::threads::{self, DiskThread};
use crate::app::{App, Effect, Event, Input, Request, Start, Target};
use crate::requests;
use crate::settings::ThemeChoice;
use crate::store::Folders;
use crate::store::import::{end_programs, is_panic_caught};
use crate::view::{Background, Theme};

/// However fast input comes, the screen and the recovery copy are brought up to date this often.
const MESSAGES_IN_A_FRAME: usize = 256;
/// When the program is told to end, a save under way gets this long to finish.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);

const NO_THREAD: &str = "cannot start a thread";

enum Ending {
    Quit,
    #[cfg(unix)]
    Signal(i32),
    Failure(anyhow::Error),
}

struct Session {
    app: App,
    /// The requests that have been made and not yet handed out.
    effects: Vec<Effect>,
    has_quit: bool,
    theme: Theme,
    /// The time since 1970 at some instant. From there it goes by a clock that cannot be set back.
    epoch: (Duration, Instant),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix suspends"))]
    signals: Signals,
    messages: Receiver<Message>,
    sender: Sender<Message>,
    // Fields drop in order: the work is on disk before the terminal, which may hang, is touched.
    disk: DiskThread,
    screen: Screen,
}

pub fn run(start: Start, folders: Folders) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let signals = Signals::listen(&sender)?;
    #[cfg(unix)]
    if let Err(signal) = signals.wait_for_foreground() {
        return Ending::Signal(signal).into_result();
    }
    restore_on_panic(sender.clone());

    let app = App::new(start);
    let settings = &app.context().settings;
    let background = match settings.theme {
        ThemeChoice::Auto | ThemeChoice::ColourBlind => screen::background(),
        ThemeChoice::Dark | ThemeChoice::Light | ThemeChoice::Mono => Background::Unknown,
    };
    let theme = Theme::new(settings.theme, screen::depth(), background);
    keyboard::listen_for_resizing();
    let screen = Screen::open(settings.mouse).context("cannot set up the terminal")?;
    let session = Session {
        app,
        effects: Vec::new(),
        has_quit: false,
        theme,
        epoch: (
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            Instant::now(),
        ),
        signals,
        messages,
        sender: sender.clone(),
        disk: DiskThread::start(folders, sender.clone())?,
        screen,
    };
    std::thread::Builder::new().spawn(move || {
        keyboard::read_until_closed(|events| drop(sender.send(Message::Terminal(events))));
        let _ = sender.send(Message::Closed);
    })?;
    let ending = session.run();
    end_programs();
    ending.into_result()
}

impl Ending {
    fn into_result(self) -> Result<()> {
        match self {
            Self::Quit => Ok(()),
            // Dying of the signal tells the parent what happened.
            #[cfg(unix)]
            Self::Signal(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
            Self::Failure(error) => Err(error),
        }
    }
}

fn restore_on_panic(messages: Sender<Message>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if is_panic_caught() {
            return;
        }
        screen::restore();
        report(panic);
        let _ = messages.send(Message::Panicked);
    }));
}

impl Session {
    fn run(mut self) -> Ending {
        let ending = self.serve().unwrap_or_else(Ending::Failure);
        if !self.has_quit {
            self.shut_down();
        }
        let _ = self.dispatch();
        ending
    }

    fn serve(&mut self) -> Result<Ending> {
        let mut woken_by = None;
        loop {
            let now = self.now();
            self.update(Event::Clock(now));
            for _ in 0..MESSAGES_IN_A_FRAME {
                let Some(message) = woken_by.take().or_else(|| self.messages.try_recv().ok())
                else {
                    break;
                };
                if let Some(ending) = self.handle(message)? {
                    return Ok(ending);
                }
            }
            if self.has_quit {
                return Ok(Ending::Quit);
            }
            self.draw()?;
            self.dispatch()?;
            woken_by = self.sleep()?;
        }
    }

    /// The steady clock stands still while the machine sleeps, and must then catch up with the day.
    fn now(&mut self) -> Duration {
        let by_calendar = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        if by_calendar > self.epoch.0 + self.epoch.1.elapsed() + Duration::from_secs(1) {
            self.epoch = (by_calendar, Instant::now());
        }
        self.epoch.0 + self.epoch.1.elapsed()
    }

    fn sleep(&self) -> Result<Option<Message>> {
        let (at_start, started) = self.epoch;
        Ok(match self.app.wake_at() {
            Some(time) => self.next_message_before(started + time.saturating_sub(at_start)),
            None => Some(self.messages.recv()?),
        })
    }

    fn next_message_before(&self, deadline: Instant) -> Option<Message> {
        self.messages
            .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            .ok()
    }

    fn update(&mut self, event: Event) {
        for effect in self.app.update(event) {
            match effect {
                Effect::Quit => self.has_quit = true,
                Effect::Copy(text) => self.screen.copy(&text),
                request @ Effect::Request(..) => self.effects.push(request),
            }
        }
    }

    fn draw(&mut self) -> Result<()> {
        self.screen
            .draw(&self.app, &self.theme)
            .context("cannot draw on the terminal")?;
        self.app.note_drawn();
        Ok(())
    }

    fn handle(&mut self, message: Message) -> Result<Option<Ending>> {
        match message {
            Message::Reply(ticket, reply) => self.update(Event::Reply(ticket, reply)),
            Message::Terminal(events) => {
                for event in events {
                    self.handle_terminal(event)?;
                }
            }
            #[cfg(unix)]
            Message::Signal(signal) => return self.handle_signal(signal),
            Message::Closed => return Err(anyhow!("the terminal has closed")),
            Message::Panicked => {
                return Err(anyhow!(
                    "a fault in ninefold; start it again to recover your work"
                ));
            }
        }
        Ok(None)
    }

    fn handle_terminal(&mut self, event: TerminalEvent) -> Result<()> {
        match event {
            TerminalEvent::Input(input) => self.update(Event::Input(input)),
            TerminalEvent::Click { x, y, is_modified } => {
                // Keys just before the click may have changed what is under it.
                self.screen.draw(&self.app, &self.theme)?;
                if let Some(target) = self.screen.drawn.target_at(x, y) {
                    self.update(Event::Input(match target {
                        Target::Cell(cell) if is_modified => Input::CtrlClick(cell),
                        _ => Input::Click(target),
                    }));
                }
            }
            TerminalEvent::Drag { x, y } => {
                if let Some(Target::Cell(cell)) = self.screen.drawn.target_at(x, y) {
                    self.update(Event::Input(Input::Drag(cell)));
                }
            }
            TerminalEvent::Resized => self.screen.fit()?,
        }
        Ok(())
    }

    #[cfg(unix)]
    fn handle_signal(&mut self, signal: i32) -> Result<Option<Ending>> {
        use signal_hook::consts::{SIGCONT, SIGTSTP};
        match signal {
            SIGTSTP => {
                self.dispatch()?;
                self.disk.flush();
                screen::restore();
                signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
            }
            SIGCONT => {}
            _ => return Ok(Some(Ending::Signal(signal))),
        }
        if let Err(signal) = self.signals.wait_for_foreground() {
            return Ok(Some(Ending::Signal(signal)));
        }
        self.screen.take_over()?;
        Ok(None)
    }

    fn dispatch(&mut self) -> Result<()> {
        for effect in std::mem::take(&mut self.effects) {
            let Effect::Request(ticket, request) = effect else {
                continue;
            };
            match request {
                Request::Search(puzzle, query) => {
                    threads::answer(&self.sender, ticket, move |ticket, _| {
                        requests::search(&puzzle, query, ticket)
                    })
                    .context(NO_THREAD)?
                }
                Request::Fetch(request) => {
                    threads::answer(&self.sender, ticket, |ticket, report| {
                        requests::fetch(request, ticket, report)
                    })
                    .context(NO_THREAD)?
                }
                Request::Store(request) => self.disk.store(ticket, request),
            }
        }
        Ok(())
    }

    /// Every key that was typed is acted on, also those that were waiting behind a save.
    fn shut_down(&mut self) {
        let deadline = Instant::now() + TIME_TO_FINISH;
        loop {
            let _ = self.dispatch();
            let wait_until = if self.app.is_waiting() {
                deadline
            } else {
                // The last keys may still be held back, in case they begin a burst.
                Instant::now() + GAP_IN_A_LONG_BURST
            };
            match self
                .next_message_before(wait_until)
                .filter(|_| Instant::now() < deadline)
            {
                Some(Message::Reply(ticket, reply)) => self.update(Event::Reply(ticket, reply)),
                Some(Message::Terminal(events)) => {
                    for event in events {
                        if let TerminalEvent::Input(input) = event {
                            self.update(Event::Input(input));
                        }
                    }
                }
                Some(_) => {}
                None => break,
            }
        }
        self.update(Event::Ending);
    }
}

impl Drop for Session {
    /// On every way out, a panic included, the last edits still reach the recovery copy.
    fn drop(&mut self) {
        let _ = self.dispatch();
    }
}
