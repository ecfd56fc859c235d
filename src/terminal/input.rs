//! The thread that reads the terminal. It only notes when each part came.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::Message;

pub fn read_until_closed(messages: &Sender<Message>) {
    #[cfg(unix)]
    let _ = unix::read_bytes(messages);
    #[cfg(not(unix))]
    let _ = read_events(messages);
    let _ = messages.send(Message::Closed);
}

#[cfg_attr(unix, allow(dead_code, reason = "for Windows, and checked everywhere"))]
fn read_events(messages: &Sender<Message>) -> io::Result<()> {
    loop {
        let mut events = vec![event::read()?];
        while event::poll(Duration::ZERO)? {
            events.push(event::read()?);
        }
        if events.iter().any(Event::is_resize) {
            let _ = messages.send(Message::Resized);
        }
        let _ = messages.send(Message::Events(events, Instant::now()));
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read};
    use std::os::fd::AsFd;
    use std::sync::mpsc::Sender;
    use std::thread;
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, poll};

    use crate::terminal::{Message, signals::is_in_foreground};

    const PAUSE_IN_BACKGROUND: Duration = Duration::from_millis(50);

    pub fn read_bytes(messages: &Sender<Message>) -> io::Result<()> {
        let mut terminal = open_keyboard()?;
        let mut buffer = vec![0; 1 << 16];
        loop {
            await_input(&terminal);
            match terminal.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => {
                    let _ =
                        messages.send(Message::Bytes(buffer[..length].to_vec(), Instant::now()));
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Standard input, unless a board was piped in there.
    fn open_keyboard() -> io::Result<File> {
        if io::stdin().is_terminal() {
            Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
        } else {
            File::open("/dev/tty")
        }
    }

    /// Returns once there is input that is ours. A read that is woken in the background would stop
    /// the program again, before it could see that it is to end.
    fn await_input(terminal: &File) {
        loop {
            let mut watched = [PollFd::new(terminal, PollFlags::IN)];
            let was_interrupted = poll(&mut watched, None) == Err(rustix::io::Errno::INTR);
            if !is_in_foreground() {
                thread::sleep(PAUSE_IN_BACKGROUND);
            } else if !was_interrupted {
                return;
            }
        }
    }
}
