//! Signals, and the closing of the terminal. Both arrive as messages, so that work is kept first.

#[cfg(unix)]
pub(super) use unix::listen;
#[cfg(unix)]
pub use unix::survive_file_size_limit;

#[cfg(not(unix))]
pub(super) fn listen(_: &std::sync::mpsc::Sender<super::Message>) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn survive_file_size_limit() {}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::mpsc::Sender;
    use std::thread::Builder;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;

    use crate::terminal::Message;

    /// With the signal caught, a write past `ulimit -f` fails like any other and is reported.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Default::default());
    }

    pub(in crate::terminal) fn listen(messages: &Sender<Message>) -> io::Result<()> {
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
        let sender = messages.clone();
        Builder::new().spawn(move || {
            signals
                .forever()
                .try_for_each(|signal| sender.send(Message::Signal(signal)).ok())
        })?;
        let sender = messages.clone();
        Builder::new()
            .spawn(move || has_hung_up().then(|| sender.send(Message::Signal(SIGHUP)).ok()))?;
        Ok(())
    }

    /// Only a terminal's own session is sent SIGHUP, and crossterm spins on a closed terminal.
    fn has_hung_up() -> bool {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        watched[0].revents().contains(PollFlags::HUP)
    }
}
