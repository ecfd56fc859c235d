//! This module is the command line. It parses the arguments, and runs the editor or one of the commands,
//! each of which has a file. A command returns the status from which the exit code is made.

mod args;
mod batch;
mod check;
mod convert;
mod edit;
mod flags;
mod generate;
mod hint;
mod input;
mod json;
mod manual;
mod out_file;
mod output;
mod practice;
mod review;
mod solve;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::app::Beginning;
use args::{Action, Arguments};
use output::Status;

/// Runs ninefold as its command line says, and returns the exit code.
pub fn run() -> ExitCode {
    // On Windows, no shell expands `*.sdk` for the program.
    let Arguments {
        file,
        continues,
        assumed,
        action,
    } = Arguments::parse_from(wild::args_os());
    crate::terminal::survive_file_size_limit();
    let ended = match action {
        None if continues => {
            edit::ensure_terminal().and_then(|()| edit::open(Beginning::LastDocument))
        }
        None => edit::run(file, &assumed.variants),
        Some(Action::Check(options)) => check::run(&options),
        Some(Action::Convert(options)) => convert::run(&options),
        Some(Action::Solve(options)) => solve::solve_boards(&options),
        Some(Action::Generate(options)) => generate::run(&options),
        Some(Action::Practice(options)) => practice::run(&options),
        Some(Action::Hint(options)) => hint::run(&options),
        Some(Action::Grade(options)) => solve::grade_boards(&options),
        Some(Action::Review(options)) => review::run(&options),
        Some(Action::Completions { shell }) => manual::completions(shell),
        Some(Action::Man) => manual::man_page(),
    };
    let status = ended.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        _ => {
            output::complain(&output::describe(&error));
            Status::Trouble
        }
    });
    ExitCode::from(status as u8)
}
