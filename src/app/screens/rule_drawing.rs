//! Changing the kind of a board, and the turns that its regions and its cages then take at being drawn.

use super::cages::CageDrawing;
use super::regions::RegionDrawing;
use super::shown_aids::Reaction;
use crate::app::context::{Context, Tone};
use crate::app::input::{EditCommand, Input};
use crate::app::words::count_of;
use crate::board::{Cell, SudokuKind, Variant};
use crate::editor::Editor;

/// The part of the rules that the keys are drawing, in place of typing digits.
pub enum RuleDrawing {
    Regions(RegionDrawing),
    Cages(CageDrawing),
}

impl RuleDrawing {
    /// Begins to draw what is asked for, or else what the rules still lack, if anything.
    fn begin(asked: Option<Variant>, editor: &mut Editor) -> Option<Self> {
        let rules = editor.rules();
        let lacks_regions = !rules.faults().is_empty();
        let lacks_cages = rules.is_killer() && !rules.cells_with_no_cage().is_empty();
        let variant = asked
            .or(lacks_regions.then_some(Variant::Jigsaw))
            .or(lacks_cages.then_some(Variant::Killer))?;
        let (drawing, left) = if variant == Variant::Killer {
            (
                Self::Cages(CageDrawing::default()),
                rules.cells_with_no_cage(),
            )
        } else {
            (
                Self::Regions(RegionDrawing::default()),
                rules.empty_cells(rules.map()),
            )
        };
        editor.move_to(left.first().unwrap_or(Cell::FIRST));
        Some(drawing)
    }

    pub fn variant(&self) -> Variant {
        match self {
            Self::Regions(_) => Variant::Jigsaw,
            Self::Cages(_) => Variant::Killer,
        }
    }

    pub fn input(&mut self, input: &Input, context: &mut Context) -> Reaction {
        match self {
            Self::Regions(regions) => regions.input(input, context),
            Self::Cages(cages) => cages.input(input, context),
        }
    }

    /// What is drawn once this has closed. Finished regions lead on to a killer's cages.
    pub fn sequel(&self, context: &mut Context) -> Option<Self> {
        let editor = &mut context.editor;
        match self {
            Self::Regions(_) if editor.rules().faults().is_empty() => Self::begin(None, editor),
            Self::Cages(_) if editor.board().has_clues() => {
                editor.move_to(Cell::FIRST);
                let play = context.how(EditCommand::Mode);
                context.tell(format!("Type any given digits, or press {play} to play."));
                None
            }
            _ => None,
        }
    }
}

/// Gives the board other rules, begins `drawing` if they need any, and says what was lost.
pub fn set_kind(
    kind: SudokuKind,
    to_draw: Option<Variant>,
    drawing: &mut Option<RuleDrawing>,
    context: &mut Context,
) {
    let old = context.editor.board().clone();
    if let Err(refusal) = context.editor.set_kind(kind) {
        return context.explain(refusal);
    }
    *drawing = RuleDrawing::begin(to_draw, &mut context.editor);
    let lost = old.digits().filled() - context.editor.board().digits().filled();
    let cages = old.rules().cages().len();
    if !lost.is_empty() {
        let (digits, kind) = (count_of(lost.len(), "digit"), kind.with_article());
        context.say_with_undo(
            Tone::Warning,
            &format!("Took off {digits} that {kind} has no place for."),
        );
    } else if context.editor.rules().cages().len() < cages {
        context.say_with_undo(
            Tone::Warning,
            &format!("Took off {}.", count_of(cages, "cage")),
        );
    } else if kind != old.rules().kind() && drawing.is_none() {
        context.tell(kind.rule_in_words());
    }
}
