//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::Sandbox;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const CTRL_C: &str = "\x03";
pub const CTRL_N: &str = "\x0e";
pub const CTRL_R: &str = "\x12";
pub const CTRL_S: &str = "\x13";
pub const DOWN: &str = "\x1b[B";

/// What a terminal says when it is asked what it is. That ends any answer about its background.
pub const IDENTITY: &str = "\x1b[?62;22c";

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    writer: Arc<Mutex<Box<dyn Write + Send>>>,
    child: Box<dyn Child + Send + Sync>,
    parser: Arc<Mutex<vt100::Parser>>,
    output: Arc<Mutex<Vec<u8>>>,
}

#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool, what: impl Fn() -> String) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "never happened: {}", what());
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Pty {
    /// Runs a shell line, in which `$N` is the program.
    pub fn shell(sandbox: &Sandbox, line: &str) -> Self {
        Self::answering(sandbox, line, IDENTITY.into())
    }

    /// The same, in a terminal that gives `answer` when it is asked about its background.
    pub fn answering(sandbox: &Sandbox, line: &str, answer: String) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", line]);
        command.cwd(sandbox.root());
        for (name, value) in sandbox.environment() {
            command.env(name, value);
        }
        command.env("N", env!("CARGO_BIN_EXE_ninefold"));
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        for name in ["NO_COLOR", "COLORFGBG"] {
            command.env_remove(name);
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let parser = Arc::new(Mutex::new(vt100::Parser::default()));
        let output = Arc::<Mutex<Vec<u8>>>::default();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let writer = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let shared = (parser.clone(), output.clone(), Arc::downgrade(&writer));
        std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                shared.1.lock().unwrap().extend(&chunk[..length]);
                let is_asked = shared.1.lock().unwrap().ends_with(b"\x1b[c");
                if let Some(writer) = shared.2.upgrade().filter(|_| is_asked) {
                    let _ = writer.lock().unwrap().write_all(answer.as_bytes());
                }
                shared.0.lock().unwrap().process(&chunk[..length]);
            }
        });
        Self {
            writer,
            master: pair.master,
            child,
            parser,
            output,
        }
    }

    /// Returns once the first frame is up.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut pty = Self::shell(sandbox, &format!("exec \"$N\" {arguments}"));
        pty.wait_for("ninefold");
        pty
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.writer
            .lock()
            .unwrap()
            .write_all(bytes.as_bytes())
            .unwrap();
        self
    }

    /// Each character by itself, at the pace of a quick typist.
    pub fn type_keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(&key.to_string());
            std::thread::sleep(Duration::from_millis(30));
        }
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap()).into()
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_so: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        eventually(|| is_so(&self.screen()), || self.screen().contents());
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let screen = self.screen().contents();
        eventually(
            || self.child.try_wait().unwrap().is_some(),
            || format!("an exit from\n{screen}"),
        );
        self.child.wait().unwrap()
    }

    #[track_caller]
    pub fn wait_until_restored(&mut self) -> &mut Self {
        self.wait_until(|screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || has_mouse)
        });
        let is_cooked =
            || format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON");
        eventually(is_cooked, || "the end of raw mode".into());
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
