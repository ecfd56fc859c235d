//! Sleeps until a message comes, updates the app, draws, and hands out the work that it asks for.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};

use super::disk_thread::DiskThread;
use super::screen::{self, Screen};
use super::workers::Workers;
use super::{Message, colours, input, signals};
use crate::app::{App, Effect, Event, Input, Request, Start};
use crate::settings::ThemeChoice;
use crate::store::Folders;
use crate::view::Theme;

/// However fast input comes, the screen and the recovery copy are brought up to date this often.
const MESSAGES_IN_A_FRAME: usize = 256;

enum Ending {
    Quit,
    #[cfg(unix)]
    Signal(i32),
}

struct Session {
    app: App,
    /// Asked for and not yet handed out.
    effects: Vec<Effect>,
    theme: Theme,
    workers: Workers,
    // Fields drop in order: the work is on disk before the terminal, which may hang, is touched.
    disk: DiskThread,
    screen: Screen,
}

pub fn run(start: Start, folders: Folders) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    signals::listen(&sender)?;
    restore_on_panic(sender.clone());

    let app = App::new(start);
    let theme = Theme::new(
        app.context().settings.theme,
        colours::depth(),
        colours::stated_background(),
    );
    let mut screen =
        Screen::open(app.context().settings.mouse).context("cannot set up the terminal")?;
    if matches!(
        app.context().settings.theme,
        ThemeChoice::Auto | ThemeChoice::ColourBlind
    ) && colours::can_be_asked()
    {
        screen.send(colours::ASK_FOR_BACKGROUND);
    }
    let workers = Workers::start(sender.clone())?;
    let disk = DiskThread::start(folders, sender.clone())?;
    std::thread::Builder::new().spawn(move || input::read_until_closed(&sender))?;

    let ending = Session {
        app,
        effects: Vec::new(),
        theme,
        workers,
        disk,
        screen,
    }
    .run(&messages)?;
    match ending {
        Ending::Quit => Ok(()),
        // Dying of the signal tells the parent what happened.
        #[cfg(unix)]
        Ending::Signal(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
    }
}

fn restore_on_panic(messages: Sender<Message>) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        screen::restore();
        report(panic);
        let _ = messages.send(Message::Lost(
            "a fault in ninefold; start it again to recover your work",
        ));
    }));
}

impl Session {
    fn run(mut self, messages: &Receiver<Message>) -> Result<Ending> {
        // Answers are timed by a clock that cannot be set back.
        let epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let started = Instant::now();
        let now = || -> Duration { epoch + started.elapsed() };
        let mut woken_by = None;
        loop {
            let first = [Message::Event(Event::Clock(now()))]
                .into_iter()
                .chain(woken_by);
            for message in first.chain(messages.try_iter().take(MESSAGES_IN_A_FRAME)) {
                if let Some(ending) = self.handle(message)? {
                    return Ok(ending);
                }
            }
            self.screen
                .draw(&self.app, &self.theme)
                .context("cannot draw on the terminal")?;
            self.hand_out()?;
            woken_by = match self.app.wake_at() {
                Some(time) => messages.recv_timeout(time.saturating_sub(now())).ok(),
                None => Some(messages.recv()?),
            };
        }
    }

    fn update(&mut self, event: Event) {
        self.effects.extend(self.app.update(event));
    }

    fn handle(&mut self, message: Message) -> Result<Option<Ending>> {
        match message {
            Message::Event(event) => self.update(event),
            Message::Click { x, y } => {
                // Keys just before the click may have changed what is under it.
                self.screen.draw(&self.app, &self.theme)?;
                if let Some(target) = self.screen.drawn.target_at(x, y) {
                    self.update(Event::Input(Input::Click(target)));
                }
            }
            Message::Resized => self.screen.fit()?,
            Message::Background(background) => {
                self.theme = Theme::new(
                    self.app.context().settings.theme,
                    colours::depth(),
                    background,
                );
            }
            #[cfg(unix)]
            Message::Signal(signal) => return self.obey(signal),
            Message::Lost(why) => bail!(why),
        }
        for effect in &self.effects {
            match effect {
                Effect::Quit => return Ok(Some(Ending::Quit)),
                Effect::Copy(text) => self.screen.copy(text)?,
                _ => {}
            }
        }
        self.effects
            .retain(|effect| !matches!(effect, Effect::Copy(_)));
        Ok(None)
    }

    #[cfg(unix)]
    fn obey(&mut self, signal: i32) -> Result<Option<Ending>> {
        use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
        match signal {
            SIGTSTP => {
                self.hand_out()?;
                self.disk.flush();
                screen::restore();
                signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
                self.screen.take_over()?;
            }
            SIGCONT => self.screen.take_over()?,
            SIGWINCH => self.screen.fit()?,
            _ => return Ok(Some(Ending::Signal(signal))),
        }
        Ok(None)
    }

    fn hand_out(&mut self) -> Result<()> {
        for effect in std::mem::take(&mut self.effects) {
            match effect {
                Effect::Request(id, Request::Search(givens, query)) => {
                    self.workers.search(id, givens, query)
                }
                Effect::Request(id, Request::Fetch(request)) => self
                    .workers
                    .fetch(id, request)
                    .context("cannot start a thread")?,
                Effect::Request(id, Request::Store(request)) => self.disk.store(id, request),
                Effect::Quit | Effect::Copy(_) => {}
            }
        }
        Ok(())
    }
}

impl Drop for Session {
    /// On every way out, a panic included, the last edits still reach the recovery copy.
    fn drop(&mut self) {
        let _ = self.hand_out();
    }
}
