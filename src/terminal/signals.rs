//! Signals, and the closing of the terminal. Both arrive as messages, so that work is kept first.

pub use system::{Signals, before_a_signal_ends_us, is_in_foreground, survive_file_size_limit};

#[cfg(not(unix))]
mod system {
    use std::sync::mpsc::Sender;

    use crate::terminal::Message;

    pub struct Signals;

    impl Signals {
        pub fn listen(_: &Sender<Message>) -> std::io::Result<Self> {
            Ok(Self)
        }
    }

    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn survive_file_size_limit() {}

    pub fn before_a_signal_ends_us(_: fn()) {}
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::net::UnixStream;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::mpsc::Sender;
    use std::thread::{self, Builder};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGXFSZ,
    };
    use signal_hook::iterator::backend::SignalDelivery;
    use signal_hook::iterator::exfiltrator::SignalOnly;
    use signal_hook::{flag, iterator, low_level};

    use crate::terminal::Message;

    const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    /// A signal that came with SIGCONT may be handled on another thread, a moment later.
    const TIME_TO_ARRIVE: Duration = Duration::from_millis(50);

    /// Once the editor listens, it decides when a signal ends the program.
    static EDITOR_LISTENS: AtomicBool = AtomicBool::new(false);

    pub struct Signals {
        /// The last signal to end the program, or 0.
        ending: Arc<AtomicUsize>,
    }

    impl Signals {
        pub fn listen(messages: &Sender<Message>) -> io::Result<Self> {
            let ending = Arc::default();
            for signal in ENDING {
                flag::register_usize(signal, Arc::clone(&ending), signal as usize)?;
            }
            EDITOR_LISTENS.store(true, Ordering::SeqCst);
            // A read in the background would stop the program, before it could see that it is to end.
            flag::register(SIGTTIN, Arc::default())?;

            let (read, write) = UnixStream::pair()?;
            let wanted = ENDING.into_iter().chain([SIGTSTP, SIGCONT]);
            let mut signals = SignalDelivery::with_pipe(read, write, SignalOnly, wanted)?;
            let messages = messages.clone();
            Builder::new().spawn(move || {
                while await_signal(signals.get_read()) {
                    for signal in signals.pending() {
                        let _ = messages.send(Message::Signal(signal));
                    }
                }
                let _ = messages.send(Message::Signal(SIGHUP));
            })?;
            Ok(Self { ending })
        }

        /// Stays stopped while the shell has the terminal. `kill %1` wakes a stopped job in the
        /// background, and then this gives its signal.
        pub fn wait_for_foreground(&self) -> Result<(), i32> {
            while !is_in_foreground() {
                thread::sleep(TIME_TO_ARRIVE);
                match self.ending.load(Ordering::SeqCst) {
                    0 if is_in_foreground() => break,
                    0 => drop(low_level::emulate_default_handler(SIGTSTP)),
                    signal => return Err(signal as i32),
                }
            }
            Ok(())
        }
    }

    /// Also true on a terminal that has no job control.
    pub fn is_in_foreground() -> bool {
        let group = rustix::termios::tcgetpgrp(io::stdout());
        group
            .ok()
            .is_none_or(|group| group == rustix::process::getpgrp())
    }

    /// With the signal caught, a write past `ulimit -f` fails like any other and is reported.
    pub fn survive_file_size_limit() {
        let _ = flag::register(SIGXFSZ, Arc::default());
    }

    /// For a command: runs `tidy_up` when a signal comes to end the program, and then dies of it.
    pub fn before_a_signal_ends_us(tidy_up: fn()) {
        // `nohup` has SIGHUP ignored, and that must stay so. Only Linux tells which signals are.
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        let is_heeded =
            |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;
        let Ok(mut signals) = iterator::Signals::new(ENDING.into_iter().filter(is_heeded)) else {
            return;
        };
        let _ = Builder::new().spawn(move || {
            let is_ours = |_: &i32| !EDITOR_LISTENS.load(Ordering::SeqCst);
            for signal in signals.forever().take_while(is_ours) {
                tidy_up();
                let _ = low_level::emulate_default_handler(signal);
            }
        });
    }

    /// False once the terminal has closed. Only its own session is sent SIGHUP then, and crossterm
    /// does not report it.
    fn await_signal(pipe: &UnixStream) -> bool {
        let stdout = io::stdout();
        let mut watched = [
            PollFd::new(&stdout, PollFlags::empty()),
            PollFd::new(pipe, PollFlags::IN),
        ];
        let _ = poll(&mut watched, None);
        !watched[0].revents().contains(PollFlags::HUP)
    }
}
