//! How a round went, and the progress over time.

use super::menu::StageOutcome;
use crate::app::input::{Code, Input, Keymap, Table};
use crate::app::parts::{cycled, picked, rows_moved};
use crate::drill::{Comparison, Drill, History, Mode, Round, RoundKind, Skill};

pub struct Summary {
    pub round: Round,
    pub comparison: Comparison,
    /// The player's rating before and after the round, if any answer was rated.
    pub rating: Option<(Skill, Skill)>,
}

#[derive(Clone, Copy)]
pub(super) enum KeyAction {
    RetryMissed,
    Again,
    Progress,
    Menu,
}

impl Summary {
    /// The summary of a round, unless it had no answer.
    pub(super) fn new(round: Round, history: &History) -> Option<Self> {
        let comparison = Comparison::new(&round.attempts, history.attempts())?;
        let rated = round.attempts.iter().find(|attempt| attempt.is_rated());
        let drill = rated.and_then(|attempt| attempt.drill());
        let rating = drill
            .and_then(|drill| Some((history.skill_before(drill, round.id), history.skill(drill)?)));
        Some(Self {
            round,
            comparison,
            rating,
        })
    }

    /// Whether this is the daily round, and it has questions left.
    pub fn can_resume(&self) -> bool {
        self.round.mode == Mode::Daily && self.comparison.this.questions_left() > 0
    }

    pub(super) fn table(&self) -> Table<KeyAction> {
        let mut table = Table::new();
        if !self.round.missed.is_empty() {
            table = table.offer('m', "retry missed", KeyAction::RetryMissed);
        }
        table
            .offer(
                Code::Enter,
                if self.can_resume() { "go on" } else { "again" },
                KeyAction::Again,
            )
            .offer('s', "progress", KeyAction::Progress)
            .offer(Code::Esc, "menu", KeyAction::Menu)
    }

    pub(super) fn input(&self, input: &Input, keymap: &Keymap) -> StageOutcome {
        let kind = self.round.kind();
        match self.table().action(input, keymap) {
            Some(KeyAction::Progress | KeyAction::Menu)
                if matches!(kind, RoundKind::Techniques(_)) =>
            {
                StageOutcome::ToTechniques
            }
            Some(KeyAction::RetryMissed) => StageOutcome::RetryMissed,
            Some(KeyAction::Again) => StageOutcome::Start(kind),
            Some(KeyAction::Progress) => StageOutcome::ShowProgress,
            Some(KeyAction::Menu) => StageOutcome::ToMenu,
            None => StageOutcome::Ignored,
        }
    }
}

pub struct ProgressChart {
    pub drill: Drill,
}

/// The keys of the chart, whose one action is to go back.
pub(super) fn chart_table() -> Table<()> {
    Table::new()
        .mention("↑↓", "choose a drill")
        .offer(Code::Esc, "menu", ())
}

impl ProgressChart {
    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        if chart_table().action(input, keymap).is_some() {
            return StageOutcome::ToMenu;
        }
        let arrows = input.direction(keymap).map(|(down, right)| down + right);
        self.drill = match (
            picked(input, Drill::ALL.len()),
            arrows.or(rows_moved(input, keymap)),
        ) {
            (Some(row), _) => Drill::ALL[row],
            (None, Some(steps)) => cycled(&Drill::ALL, self.drill, steps),
            (None, None) => return StageOutcome::Ignored,
        };
        StageOutcome::Taken
    }
}
