//! The one definition behind parsing, `--help`, the man page and completions.

use std::ffi::OsString;

use clap::{Parser, Subcommand, ValueHint};

use super::flags::{Assumed, Reported};
use super::{check, convert, generate, hint, practice};

const EXAMPLES: &str = "\
Examples:
  ninefold morning.sdk                   edit a board; the file is created on save
  ninefold --continue                    go on with the last game
  ninefold photo.jpg                     read a puzzle from a picture or a PDF
  ninefold check *.sdk                   name every conflict
  ninefold solve puzzles.txt             print each solution
  ninefold generate --difficulty hard    make a new puzzle
  ninefold convert morning.sdk -o a.pdf  draw it for printing
  ninefold practice --drill find         learn to spot broken rules

Exit codes:
  0  done
  1  check found a conflict, or solve found not exactly one solution
  2  trouble: unreadable input, input with no board, or bad usage";

/// A Sudoku editor for the terminal: type a puzzle, see conflicts in red, solve, practise and print
#[derive(Parser)]
#[command(name = "ninefold", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    /// The file to edit, a board as text, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<OsString>,
    /// Open the last game or file, at the board and cell where it was left
    #[arg(long = "continue", conflicts_with_all = ["file", "variants"])]
    pub continues: bool,
    #[command(flatten)]
    pub assumed: Assumed,
    #[command(subcommand)]
    pub action: Option<Action>,
}

#[derive(Subcommand)]
pub enum Action {
    /// Check boards against the rule, and name every conflict
    #[command(
        after_help = "Examples:\n  ninefold check a.sdk b.sdk\n  ninefold check --summary list.txt"
    )]
    Check(check::Options),
    /// Write boards in another format, or as PDF or SVG to print
    #[command(
        after_help = "Examples:\n  ninefold convert a.sdk --to line\n  ninefold convert *.sdk -o all.jsonl\n  \
        ninefold convert list.txt -o book.pdf --per-page 4 --solutions"
    )]
    Convert(convert::Options),
    /// Print each puzzle's only solution, or none, many or invalid
    #[command(
        after_help = "Examples:\n  ninefold solve a.sdk\n  ninefold generate --count 5 | ninefold solve"
    )]
    Solve(Reported),
    /// Make puzzles that have exactly one solution
    #[command(after_help = "Example:\n  ninefold generate --count 6 --seed 1 --difficulty medium")]
    Generate(generate::Options),
    /// Practise spotting broken rules, or a solving technique
    #[command(alias = "practise")]
    #[command(
        after_help = "Examples:\n  ninefold practice --drill judge\n  ninefold practice --technique x-wing\n  \
        ninefold practice -o worksheet.pdf"
    )]
    Practice(practice::Options),
    /// Explain the next step
    #[command(
        after_help = "Examples:\n  ninefold hint a.sdk\n  ninefold hint a.sdk --technique x-wing --json"
    )]
    Hint(hint::Options),
    /// Name each puzzle's difficulty and the techniques that it needs
    #[command(after_help = "Example:\n  ninefold grade puzzles.txt")]
    Grade(Reported),
    /// Say how each game of a .jsonl file went, from its log of moves
    #[command(after_help = "Example:\n  ninefold review game.jsonl")]
    Review(Reported),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(ninefold completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Example:\n  ninefold man | man -l -")]
    Man,
}
