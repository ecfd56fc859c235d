//! Steps that can be taken back.

/// Orders the steps of several histories among themselves.
pub type Moment = u64;

#[derive(Clone, Debug)]
pub struct History<Step> {
    /// Each with the moment at which it came into its list.
    done: Vec<(Moment, Step)>,
    undone: Vec<(Moment, Step)>,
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
    pub fn push(&mut self, step: Step, now: Moment) {
        self.undone.clear();
        self.done.push((now, step));
    }

    /// When the next step in this direction was made or undone. None if there is none.
    pub fn moment(&self, direction: Direction) -> Option<Moment> {
        let steps = match direction {
            Direction::Undo => &self.done,
            Direction::Redo => &self.undone,
        };
        steps.last().map(|&(moment, _)| moment)
    }

    pub fn travel(&mut self, direction: Direction, now: Moment) -> Option<Step> {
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
