//! A technique's lesson: one worked position, a page at a time.

use super::menu::StageOutcome;
use super::primer::{PageAction, page_keys};
use crate::app::input::{Input, Keymap, Table};
use crate::app::parts::stepped;
use crate::app::screens::{Detail, ShownHint};
use crate::drill::{RoundKind, TechniqueQuestion, TechniqueSet};
use crate::solve::Technique;

pub struct Lesson {
    pub question: TechniqueQuestion,
    pub pages: Vec<LessonPage>,
    /// The page on show, from zero.
    pub at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonPage {
    Idea,
    Digit,
    /// The pattern, before anything follows from it.
    Pattern,
    Link(usize),
    Result,
}

impl Lesson {
    pub(super) fn new(technique: Technique) -> Self {
        Self::on(TechniqueQuestion::plainest(technique))
    }

    pub(super) fn on(question: TechniqueQuestion) -> Self {
        let mut pages = vec![LessonPage::Idea, LessonPage::Digit];
        match question.steps[0].chain() {
            Some(chain) => pages.extend((0..chain.links.len()).map(LessonPage::Link)),
            None => pages.push(LessonPage::Pattern),
        }
        pages.push(LessonPage::Result);
        Self {
            question,
            pages,
            at: 0,
        }
    }

    /// The step, as a hint would show it on this page.
    pub fn hint(&self) -> ShownHint {
        ShownHint {
            step: self.question.steps[0].clone(),
            candidates: self.question.candidates().into(),
            detail: match self.pages[self.at] {
                LessonPage::Link(index) => Detail::Link(index),
                _ => Detail::Why,
            },
        }
    }

    pub(super) fn table(&self) -> Table<PageAction> {
        page_keys(self.at + 1 == self.pages.len())
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        match self.table().action(input, keymap) {
            Some(PageAction::Turn(pages)) => {
                self.at = stepped(self.at, pages, self.pages.len());
                StageOutcome::Taken
            }
            Some(PageAction::Start) => StageOutcome::Start(RoundKind::Techniques(
                TechniqueSet::One(self.question.technique),
            )),
            Some(PageAction::Close) => StageOutcome::ToTechniques,
            None => StageOutcome::Ignored,
        }
    }
}
