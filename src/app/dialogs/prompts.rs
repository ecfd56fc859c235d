//! What a command asks for before it acts: a digit or two, or a line of text.

use crate::app::component::{Action, Component, InputMode, Outcome};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, Command, EditCommand, Input, Key, KeyHint, Table};
use crate::app::parts::TextField;
use crate::app::words::digit_keys;
use crate::board::{Cell, Colour, Digit, DigitSet, MarkKind, Rules};
use crate::editor::{Highlight, Refusal};
use crate::format::Label;

const TWO_CANDIDATES: char = 't';

/// A command that takes a digit or two as its next keys. It asks in the message line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DigitPrompt {
    Mark,
    Colour,
    Highlight,
    Row,
    ColumnOfRow(Digit),
}

impl DigitPrompt {
    pub fn question(self) -> String {
        match self {
            Self::Mark => "Which mark?".into(),
            Self::Colour => "Which colour?".into(),
            Self::Highlight => "Highlight which digit?".into(),
            Self::Row => "Go to which row?".into(),
            Self::ColumnOfRow(row) => format!("Row {row}, and which column?"),
        }
    }

    pub(in crate::app) fn asks_for_two_candidates(self, input: &Input) -> bool {
        self == Self::Highlight && input.key() == Some(TWO_CANDIDATES.into())
    }

    /// `digit` is None for a blank.
    fn answer(&mut self, digit: Option<Digit>, context: &mut Context) -> Outcome {
        let size = context.editor.rules().size();
        match (*self, digit) {
            (Self::Highlight, Some(digit)) if digit.index() >= size => {
                context.explain(Refusal::NoSuchDigit(digit))
            }
            (Self::Row | Self::ColumnOfRow(_), Some(number)) if number.index() >= size => {
                context.warn(format!("The rows and the columns go from 1 to {size}."))
            }
            (Self::Highlight, _) => context.editor.highlight = digit.map(Highlight::Digit),
            (Self::Colour, _) => match digit.map(Colour) {
                Some(colour) if colour.named_index().is_none() => return Outcome::Taken,
                colour => context.edit(|editor| editor.toggle_colour(colour)),
            },
            (Self::Mark, Some(digit)) => {
                context.edit(|editor| editor.toggle_mark(MarkKind::Candidate, digit))
            }
            (Self::Row, Some(row)) => {
                *self = Self::ColumnOfRow(row);
                return Outcome::Taken;
            }
            (Self::ColumnOfRow(row), Some(column)) => {
                context.editor.move_to(Cell::numbered(row, column));
            }
            (_, None) => {}
        }
        Outcome::Close
    }
}

impl Component for DigitPrompt {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        let digit = input.key().and_then(Key::digit);
        let is_naming_a_cell = matches!(self, Self::Row | Self::ColumnOfRow(_));
        match (digit, input.command(&context.keymap)) {
            (Some(_), _) | (_, Some(Command::Edit(EditCommand::Blank | EditCommand::Delete))) => {
                self.answer(digit, context)
            }
            _ if self.asks_for_two_candidates(input) => {
                context.editor.highlight = Some(Highlight::TwoCandidates);
                if !context.editor.board().has_marks() {
                    context.tell(format!(
                        "No cell has candidates yet. {} fills them in.",
                        context.how(EditCommand::FillCandidates)
                    ));
                }
                Outcome::Close
            }
            (_, Some(Command::App(AppCommand::Mark))) if *self == Self::Mark => {
                Outcome::CloseAnd(Action::Run(EditCommand::CornerMarks.into()))
            }
            // As in `r4c7`.
            _ if is_naming_a_cell
                && matches!(input.key().and_then(Key::character), Some('r' | 'c')) =>
            {
                Outcome::Taken
            }
            (_, Some(command)) if command.direction().is_some() => {
                Outcome::CloseAnd(Action::Run(command))
            }
            _ => Outcome::Close,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let digits = digit_keys(context.editor.rules());
        let table = match self {
            Self::Colour => Table::new()
                .mention("1-4", "colour")
                .mention_command(EditCommand::Blank, "none"),
            Self::Highlight => Table::new()
                .mention(digits, "digit")
                .offer(TWO_CANDIDATES, "two candidates", ())
                .mention_command(EditCommand::Blank, "none"),
            Self::Mark => Table::new()
                .mention(digits, "mark")
                .mention_command(AppCommand::Mark, "corner marks"),
            Self::Row => Table::new().mention(digits, "row"),
            Self::ColumnOfRow(_) => Table::new().mention(digits, "column"),
        };
        table
            .offer(Code::Esc, "cancel", ())
            .key_hints(&context.keymap)
    }
}

/// Long enough for a title, and short enough for one line of a file.
const LONGEST_LABEL: usize = 200;

/// One line to type.
pub struct LineEntry {
    pub field: TextField,
    subject: Subject,
}

#[derive(Clone, Copy)]
enum Subject {
    BoardNumber,
    Relabelling,
    Label(Label),
}

#[derive(Clone, Copy)]
enum KeyAction {
    Accept,
    Cancel,
}

impl LineEntry {
    pub(in crate::app) fn board_number() -> Self {
        Self {
            field: TextField::default(),
            subject: Subject::BoardNumber,
        }
    }

    pub(in crate::app) fn relabelling() -> Self {
        Self {
            field: TextField::default(),
            subject: Subject::Relabelling,
        }
    }

    pub(in crate::app) fn label(label: Label, context: &Context) -> Self {
        let text = context.editor.document().record().label(label);
        let field = TextField::new(text.unwrap_or_default()).limited_to(LONGEST_LABEL);
        Self {
            field,
            subject: Subject::Label(label),
        }
    }

    pub fn title(&self, context: &Context) -> String {
        match self.subject {
            Subject::BoardNumber => {
                format!("Go to board, 1 to {}", context.editor.document().count())
            }
            Subject::Relabelling => "Relabel the digits".into(),
            Subject::Label(Label::Title) => "Title".into(),
            Subject::Label(Label::Author) => "Author".into(),
            Subject::Label(Label::Date) => "Date".into(),
            Subject::Label(label @ (Label::Played | Label::Result)) => label.name().into(),
        }
    }

    /// What the empty field says.
    pub fn placeholder(&self) -> &'static str {
        match self.subject {
            Subject::Relabelling => "two to swap, or all in a new order",
            Subject::BoardNumber | Subject::Label(_) => "",
        }
    }

    fn table(&self) -> Table<KeyAction> {
        let verb = match self.subject {
            Subject::BoardNumber => "go",
            Subject::Relabelling | Subject::Label(_) => "accept",
        };
        Table::new()
            .offer(Code::Enter, verb, KeyAction::Accept)
            .offer(Code::Esc, "cancel", KeyAction::Cancel)
    }

    fn accept(&self, context: &mut Context) {
        let text = self.field.text();
        match self.subject {
            Subject::BoardNumber => {
                let number: Option<usize> = text.trim().parse().ok();
                context.turn_to(number.and_then(|number| number.checked_sub(1)));
            }
            Subject::Relabelling => match new_names(text, context.editor.rules()) {
                Some(names) => context.edit(|editor| editor.relabel(names)),
                None => context.warn(
                    "Nothing changed. Give two digits to swap, or all of them in a new order.",
                ),
            },
            Subject::Label(label) => context.edit(|editor| editor.set_label(label, text)),
        }
    }
}

/// What 1 to 9 become, from two digits that change places or from all that the board has.
fn new_names(text: &str, rules: &Rules) -> Option<[Digit; 9]> {
    let typed = text.bytes().filter(|byte| !b" ,".contains(byte));
    let digits: Vec<Digit> = typed.map(Digit::from_ascii).collect::<Option<_>>()?;
    let mut names = std::array::from_fn(Digit::from_index);
    match digits[..] {
        [one, other] => names.swap(one.index(), other.index()),
        _ if digits.len() == rules.size() => names[..digits.len()].copy_from_slice(&digits),
        _ => return None,
    }
    let on_board: DigitSet = names.into_iter().take(rules.size()).collect();
    (on_board == rules.digits()).then_some(names)
}

impl Component for LineEntry {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        match self.table().action(input, &context.keymap) {
            Some(KeyAction::Accept) => {
                self.accept(context);
                Outcome::Close
            }
            Some(KeyAction::Cancel) => Outcome::Close,
            None if self.field.edit(input) => Outcome::Taken,
            None => Outcome::Ignored,
        }
    }

    fn input_mode(&self) -> InputMode {
        match self.subject {
            Subject::BoardNumber | Subject::Relabelling => InputMode::Digits,
            Subject::Label(_) => InputMode::Text,
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }
}
