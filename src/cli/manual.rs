//! Completions and the man page, both drawn from the definition of the arguments.

use anyhow::Result;
use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::{Action, Arguments};
use super::{Status, output};
use crate::app::{Command, Keymap};

pub fn completions(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    if shell == Shell::Zsh {
        script = zsh_script().into();
    } else {
        clap_complete::generate(shell, &mut Arguments::command(), "ninefold", &mut script);
    }
    output::print(&script).map(|()| Status::Done)
}

/// With the file to edit among the arguments, the script would look for the command in the second
/// word. So it is made without, and its first word then also completes files.
fn zsh_script() -> String {
    let mut program = Action::augment_subcommands(clap::Command::new("ninefold"))
        .version(env!("CARGO_PKG_VERSION"));
    let mut script = Vec::new();
    clap_complete::generate(Shell::Zsh, &mut program, "ninefold", &mut script);
    let first_word = "\":: :_ninefold_commands\"";
    String::from_utf8_lossy(&script).replace(first_word, "\":: :{_ninefold_commands; _files}\"")
}

/// One page, with a section for each command and one for the editor's keys.
pub fn man_page() -> Result<Status> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;

    for command in program.get_subcommands() {
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        let about = command.get_about().unwrap_or_default().to_string();
        let title = format!("ninefold {}", command.get_name()).to_uppercase();
        Roff::new()
            .control("SH", [title.as_str()])
            .text([roman(about)])
            .to_writer(&mut page)?;
        page.extend(
            String::from_utf8_lossy(&options)
                .replace(".SH OPTIONS\n", "")
                .bytes(),
        );
    }

    let mut rest = Roff::new();
    let keymap = Keymap::default();
    rest.control("SH", ["KEYS"]);
    for command in Command::all() {
        let keys = Some(keymap.label(command)).filter(|keys| !keys.is_empty());
        rest.control("TP", [])
            .text([bold(keys.unwrap_or_else(|| keymap.how(command)))])
            .text([roman(command.help())]);
    }
    rest.control("SH", ["EXAMPLES"]).control("nf", []);
    let examples = program.get_after_help().unwrap_or_default().to_string();
    for line in examples.lines().skip(1) {
        let _ = rest.text([roman(line)]);
    }
    rest.control("fi", []).to_writer(&mut page)?;
    output::print(&page).map(|()| Status::Done)
}
