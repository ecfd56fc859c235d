//! Running poppler's programs on a PDF, so that none takes too long or outlives ninefold.

use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::Builder;
use std::time::{Duration, Instant};

use crate::format::{Cause, ReadError};

const TIME_FOR_A_PAGE: Duration = Duration::from_secs(30);
/// The pixels of the largest page take less than this.
const MOST_OUTPUT: u64 = 16 << 20;

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end(mut child: Child) {
    let _ = child.kill();
    let _ = child.wait();
}

/// Ends the programs that are running, just before ninefold itself ends. No other can start after it.
pub fn end_programs() {
    let mut running = running();
    for child in running.drain(..) {
        end(child);
    }
    std::mem::forget(running);
}

pub fn damaged() -> ReadError {
    ReadError::whole("the PDF is damaged, or needs a password")
}

/// What a program writes when it is fed the PDF.
pub fn run(
    program: &str,
    arguments: &str,
    pdf: &Arc<Vec<u8>>,
    cancel: &AtomicBool,
) -> Result<Vec<u8>, ReadError> {
    let mut programs = running();
    let started = Command::new(program)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut child = started.map_err(|error| match error.kind() {
        ErrorKind::NotFound => ReadError::whole(Cause::unsupported(format!(
            "reading a PDF needs {program}: install poppler-utils (poppler in Homebrew)"
        ))),
        _ => error.into(),
    })?;
    let (id, pipes) = (child.id(), child.stdin.take().zip(child.stdout.take()));
    programs.push(child);
    drop(programs);

    let (pdf, (sender, output)) = (Arc::clone(pdf), mpsc::channel());
    // Poppler reads all of its input before it writes, so one thread can serve both pipes.
    let exchange = Builder::new().spawn(move || {
        let (mut stdin, stdout) = pipes?;
        stdin.write_all(&pdf).ok()?;
        drop(stdin);
        let mut bytes = Vec::new();
        stdout.take(MOST_OUTPUT).read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok()
    });
    let deadline = Instant::now() + TIME_FOR_A_PAGE;
    let result = loop {
        match output.recv_timeout(Duration::from_millis(50)) {
            Ok(bytes) => break Ok(bytes),
            Err(mpsc::RecvTimeoutError::Disconnected) => break Err(damaged()),
            Err(_) if cancel.load(Ordering::Relaxed) || Instant::now() > deadline => {
                let limit = TIME_FOR_A_PAGE.as_secs();
                break Err(ReadError::too_large(format!(
                    "a page took too long to draw: the limit is {limit} seconds"
                )));
            }
            Err(_) => {}
        }
    };
    for child in running().extract_if(.., |child| child.id() == id) {
        end(child);
    }
    exchange?;
    result
}
