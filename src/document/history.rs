//! Steps that can be taken back.

/// Orders the steps of several histories among themselves.
pub type Revision = u64;

#[derive(Clone, Debug)]
pub struct History<Step> {
    /// Each with the moment at which it came into its list.
    done: Vec<(Revision, Step)>,
    undone: Vec<(Revision, Step)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Undo,
    Redo,
}

impl<Step> Default for History<Step> {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
        }
    }
}

impl<Step: Clone> History<Step> {
    pub fn push(&mut self, step: Step, now: Revision) {
        self.undone.clear();
        self.done.push((now, step));
    }

    /// When the next step in this direction was made or undone. None if there is none.
    pub fn revision(&self, direction: Direction) -> Option<Revision> {
        let steps = match direction {
            Direction::Undo => &self.done,
            Direction::Redo => &self.undone,
        };
        steps.last().map(|&(revision, _)| revision)
    }

    pub fn undo_or_redo(&mut self, direction: Direction, now: Revision) -> Option<Step> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let (_, step) = from.pop()?;
        to.push((now, step.clone()));
        Some(step)
    }

    /// The steps that led here, newest first.
    pub fn past(&self) -> impl Iterator<Item = &Step> {
        self.done.iter().rev().map(|(_, step)| step)
    }
}
