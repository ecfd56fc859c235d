//! This is the review of a game. It opens on an overview, from which the player can try each moment again, read its
//! answer, or replay the whole game.

use super::shown_aids::{Detail, ShownHint};
use crate::app::component::{Action, Component, HelpSection, Intent, Outcome, Wait};
use crate::app::context::Context;
use crate::app::input::{AppCommand, Code, EditCommand, Input, Key, KeyHint, Table, Target};
use crate::app::parts::{picked, rows_moved, stepped};
use crate::app::request::{Reply, Store};
use crate::app::words::digit_keys;
use crate::board::{Board, Cell, Digit, Square};
use crate::document::SourceFile;
use crate::drill::{Drill, RoundKind, TechniqueSet};
use crate::format::moves::{Event, StepKind};
use crate::format::{Game, Record};
use crate::review::{Cause, Findings, Goal, Moment, Review, Tried, costliest, in_a_line};
use crate::solve::Technique;
use crate::store::games::{GameKey, ListedGame};

/// Up and Down go so many steps through the replay.
const STRIDE: isize = 10;

pub struct ReviewScreen {
    pub review: Review,
    /// What has cost the player most across their games.
    pub across_games: Option<String>,
    costliest: Option<Cause>,
    /// The place of the chosen moment among the moments.
    pub selected: usize,
    pub stage: ReviewStage,
    /// Which attempt at its puzzle the game is.
    attempt: u32,
    /// Whether the games are being listed, so that a new one can be given its number.
    is_playing_on: bool,
}

pub enum ReviewStage {
    Overview,
    Trying(SecondTry),
    /// The pages of a moment's answer, and the place of the one on show.
    Answer(Vec<Page>, usize),
    /// The place of the position on show.
    Replay(usize),
}

pub struct SecondTry {
    pub board: Board,
    pub cursor: Cell,
    /// Whether a digit rules a candidate out, and is not placed.
    pub is_ruling_out: bool,
}

pub struct Page {
    pub heading: String,
    pub board: Board,
    pub content: PageContent,
}

pub enum PageContent {
    /// Words about the digit in this cell.
    Words(String, Option<Cell>),
    Step(Box<ShownHint>),
}

#[derive(Clone, Copy)]
enum KeyAction {
    Try,
    /// Goes this many pages or positions on.
    Turn(isize),
    SwitchMarks,
    Fill,
    ShowAnswer,
    PlayOn,
    Practise,
    Back,
    Close,
}

impl ReviewScreen {
    pub(in crate::app) fn new(review: Review, attempt: u32, games: &[Findings]) -> Self {
        Self {
            review,
            across_games: in_a_line(games),
            costliest: costliest(games).map(|(cause, _)| cause),
            selected: 0,
            stage: ReviewStage::Overview,
            attempt,
            is_playing_on: false,
        }
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.review.moments.get(self.selected)
    }

    /// The position on screen. The overview has none.
    pub fn board(&self) -> Option<&Board> {
        match &self.stage {
            ReviewStage::Overview => None,
            ReviewStage::Trying(second_try) => Some(&second_try.board),
            ReviewStage::Answer(pages, at) => Some(&pages[*at].board),
            ReviewStage::Replay(at) => Some(&self.review.positions[*at].1),
        }
    }

    /// The grid keeps one size through a replay, and through the pages of an answer.
    pub fn shows_marks(&self) -> bool {
        match &self.stage {
            ReviewStage::Overview => false,
            ReviewStage::Trying(second_try) => second_try.board.has_any_marks(),
            ReviewStage::Answer(pages, _) => pages.iter().any(|page| page.board.has_any_marks() || matches!(&page.content, PageContent::Step(hint) if hint.shows_candidates(&page.board))),
            ReviewStage::Replay(_) => self.review.positions.iter().any(|(_, board)| board.has_any_marks()),
        }
    }

    /// The round that suits the answer on show, or else what has cost the most.
    fn round(&self) -> Option<RoundKind> {
        let of_technique =
            |technique: Technique| RoundKind::Techniques(TechniqueSet::One(technique));
        let of_moment = || match self.moment()? {
            Moment {
                mistake: Some(mistake),
                ..
            } if !mistake.verdict.conflicts().is_empty() => Some(RoundKind::Drill(Drill::Fit)),
            moment => moment.technique().map(of_technique),
        };
        match (&self.stage, self.costliest) {
            (ReviewStage::Answer(..), _) | (_, None) => of_moment(),
            (_, Some(Cause::Technique(technique))) => Some(of_technique(technique)),
            (_, Some(Cause::Overlooked(_))) => Some(RoundKind::Drill(Drill::Fit)),
            (_, Some(Cause::Unproved)) => Some(RoundKind::Techniques(TechniqueSet::Needed)),
        }
    }

    fn table(&self) -> Table<KeyAction> {
        let with_practice = |table: Table<KeyAction>| match self.round() {
            Some(_) => table.offer(AppCommand::Practice, "practise", KeyAction::Practise),
            None => table,
        };
        let with_arrows = |table: Table<KeyAction>| {
            table
                .accept(EditCommand::Left, KeyAction::Turn(-1))
                .accept(EditCommand::Right, KeyAction::Turn(1))
        };
        let table = match &self.stage {
            ReviewStage::Overview => {
                let table = match self.moment() {
                    Some(_) => Table::new()
                        .offer(Code::Enter, "try it again", KeyAction::Try)
                        .mention("↑↓", "choose"),
                    None => Table::new(),
                };
                return with_practice(with_arrows(table).mention("←→", "replay"))
                    .mention_command(AppCommand::Help, "help")
                    .offer(Code::Esc, "close", KeyAction::Close);
            }
            ReviewStage::Trying(SecondTry { is_ruling_out, .. }) => {
                let (now, other) = if *is_ruling_out {
                    ("rule out", "place")
                } else {
                    ("place", "rule out")
                };
                Table::new()
                    .mention(digit_keys(self.review.rules()), now)
                    .offer(Code::Enter, "answer", KeyAction::ShowAnswer)
                    .offer(EditCommand::Pencil, other, KeyAction::SwitchMarks)
                    .offer(EditCommand::FillCandidates, "fill", KeyAction::Fill)
            }
            ReviewStage::Answer(pages, at) => {
                let table = Table::new()
                    .offer(Code::Enter, "next", KeyAction::Turn(1))
                    .accept(' ', KeyAction::Turn(1))
                    .accept(Code::Backspace, KeyAction::Turn(-1));
                with_practice(match &pages[*at].content {
                    PageContent::Step(hint) if hint.can_be_walked() => table.mention("←→", "links"),
                    _ => with_arrows(table),
                })
            }
            ReviewStage::Replay(_) => with_arrows(Table::new())
                .mention("←→", "step")
                .mention("↑↓", "ten steps")
                .accept(EditCommand::Up, KeyAction::Turn(-STRIDE))
                .accept(EditCommand::Down, KeyAction::Turn(STRIDE))
                .accept(Code::Home, KeyAction::Turn(isize::MIN))
                .accept(Code::End, KeyAction::Turn(isize::MAX)),
        };
        table
            .offer('o', "play on from here", KeyAction::PlayOn)
            .offer(Code::Esc, "overview", KeyAction::Back)
    }

    fn perform(&mut self, action: KeyAction, context: &mut Context) -> Outcome {
        match (action, &mut self.stage) {
            (KeyAction::Try, _) => self.begin_try(),
            (KeyAction::Turn(steps), ReviewStage::Overview) => {
                self.stage = ReviewStage::Replay(if steps > 0 {
                    0
                } else {
                    self.review.positions.len() - 1
                })
            }
            (KeyAction::Turn(steps), ReviewStage::Replay(at)) => {
                *at = stepped(*at, steps, self.review.positions.len())
            }
            (KeyAction::Turn(1), ReviewStage::Answer(pages, at)) if *at + 1 == pages.len() => {
                self.selected = stepped(self.selected, 1, self.review.moments.len());
                self.stage = ReviewStage::Overview;
            }
            (KeyAction::Turn(steps), ReviewStage::Answer(pages, at)) => {
                *at = stepped(*at, steps, pages.len())
            }
            (KeyAction::SwitchMarks, ReviewStage::Trying(second_try)) => {
                second_try.is_ruling_out = !second_try.is_ruling_out
            }
            (KeyAction::Fill, ReviewStage::Trying(second_try)) => {
                second_try.board.mark_legal_digits()
            }
            (KeyAction::ShowAnswer, _) => self.show_answer(),
            (KeyAction::PlayOn, _) => {
                self.is_playing_on = true;
                context.request(Store::ListGames);
            }
            (KeyAction::Practise, _) => {
                return self
                    .round()
                    .map_or(Outcome::Taken, |round| Outcome::Do(Action::Practise(round)));
            }
            (KeyAction::Back, _) => self.stage = ReviewStage::Overview,
            (KeyAction::Close, _) => return Outcome::Close,
            (KeyAction::Turn(_) | KeyAction::SwitchMarks | KeyAction::Fill, _) => {}
        }
        Outcome::Taken
    }

    fn begin_try(&mut self) {
        if let Some(moment) = self.moment() {
            let middle = Digit::from_index(moment.board.rules().size() / 2);
            let cursor = moment
                .mistake
                .as_ref()
                .map_or(Cell::numbered(middle, middle), |mistake| mistake.cell);
            self.stage = ReviewStage::Trying(SecondTry {
                board: moment.board.clone(),
                cursor,
                is_ruling_out: false,
            });
        }
    }

    fn show_answer(&mut self) {
        let Some(moment) = self.moment() else {
            return;
        };
        let mut pages = Vec::new();
        if let Some(mistake) = &moment.mistake {
            let mut board = moment.board.clone();
            board.set(mistake.cell, Square::Entry(mistake.digit));
            pages.push(Page {
                heading: "What you played".into(),
                board,
                content: PageContent::Words(mistake.in_words(), Some(mistake.cell)),
            });
        }
        for (heading, stages) in moment.ways() {
            for (number, stage) in (1..).zip(stages) {
                let mut board = moment.board.clone();
                board.enter_all(stage.candidates.placed());
                let hint = ShownHint {
                    step: stage.step.clone(),
                    candidates: stage.candidates.clone().into(),
                    detail: Detail::Why,
                };
                let heading = if stages.len() > 1 {
                    format!("{heading}, {number}\u{a0}of\u{a0}{}", stages.len())
                } else {
                    heading.clone()
                };
                pages.push(Page {
                    heading,
                    board,
                    content: PageContent::Step(hint.into()),
                });
            }
        }
        if moment.easiest.is_empty() {
            let words = "No technique that ninefold knows gives a digit here.".into();
            pages.push(Page {
                heading: "No known step".into(),
                board: moment.board.clone(),
                content: PageContent::Words(words, None),
            });
        }
        self.stage = ReviewStage::Answer(pages, 0);
    }

    fn try_move(&mut self, goal: Goal, context: &mut Context) {
        let (Some(moment), Goal::Place(cell, digit) | Goal::RuleOut(cell, digit)) =
            (self.moment(), goal)
        else {
            return;
        };
        let (claim, opposite) = if goal == Goal::Place(cell, digit) {
            ("is", "is not")
        } else {
            ("is not", "is")
        };
        match moment.mark(goal, &self.review.judge) {
            _ if moment.board.digits()[cell].is_some() => {
                context.tell(format!("{cell} has its digit already."))
            }
            Tried::Sound => {
                context.confirm(format!("Right: {cell} {claim} {digit}."));
                self.show_answer();
            }
            Tried::Leap => context.warn(format!(
                "True, {cell} {claim} {digit}, but no step here shows it yet. Try another."
            )),
            Tried::False => context.warn(format!(
                "No: {cell} {opposite} {digit}. Try again, or Enter shows the answer."
            )),
            Tried::NoNews => context.tell(format!(
                "A {digit} on the board rules that out already. Look for a further step."
            )),
        }
    }

    /// The position on screen as a new game, which comes after all the attempts that are `listed`.
    fn new_game(&self, listed: &[ListedGame]) -> Option<Record> {
        let board = match self.stage {
            ReviewStage::Answer(..) => &self.moment()?.board,
            _ => self.board()?,
        };
        let key = GameKey::of(&Game::new(board, self.attempt));
        let attempts = listed
            .iter()
            .filter(|game| game.key.has_same_puzzle(&key))
            .map(|game| game.key.number);
        let mut game = Game::new(
            board,
            attempts.fold(self.attempt, u32::max).saturating_add(1),
        );
        game.note(Event::Untimed);
        game.step_to(board, StepKind::Found);
        let mut record = Record::from(board.clone());
        record.set_game(game);
        Some(record)
    }
}

impl Component for ReviewScreen {
    fn input(&mut self, input: &Input, context: &mut Context) -> Outcome {
        if let Some(action) = self.table().action(input, &context.keymap) {
            return self.perform(action, context);
        }
        let (direction, moments) = (input.direction(&context.keymap), self.review.moments.len());
        match &mut self.stage {
            ReviewStage::Overview => {
                match (picked(input, moments), rows_moved(input, &context.keymap)) {
                    (Some(moment), _) => {
                        self.selected = moment;
                        self.begin_try();
                    }
                    (None, Some(rows)) => self.selected = stepped(self.selected, rows, moments),
                    (None, None) => return Outcome::Ignored,
                }
            }
            ReviewStage::Trying(SecondTry {
                board,
                cursor,
                is_ruling_out,
            }) => {
                let (key, cell) = (input.key(), *cursor);
                let is_on_board = |digit: &Digit| board.rules().digits().contains(*digit);
                match (
                    key.and_then(Key::digit).filter(is_on_board),
                    key.and_then(Key::alt_digit).filter(is_on_board),
                    input,
                    direction,
                ) {
                    (Some(digit), ..) if !*is_ruling_out => {
                        self.try_move(Goal::Place(cell, digit), context)
                    }
                    (Some(digit), ..) | (_, Some(digit), ..) => {
                        self.try_move(Goal::RuleOut(cell, digit), context)
                    }
                    (.., &Input::Click(Target::Cell(clicked)), _) => *cursor = clicked,
                    (.., Some((down, right))) => {
                        *cursor = board.rules().offset(cell, down, right).unwrap_or(cell)
                    }
                    _ => return Outcome::Ignored,
                }
            }
            ReviewStage::Answer(pages, at) => match (&mut pages[*at].content, direction) {
                (PageContent::Step(hint), Some((down, right))) if hint.can_be_walked() => {
                    hint.walk(down + right)
                }
                _ => return Outcome::Ignored,
            },
            ReviewStage::Replay(_) => match *input {
                Input::Scroll(steps) => return self.perform(KeyAction::Turn(steps), context),
                _ => return Outcome::Ignored,
            },
        }
        Outcome::Taken
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        self.table().key_hints(&context.keymap)
    }

    fn help(&self, context: &Context) -> Vec<HelpSection> {
        let label = |command: EditCommand| context.keymap.label(command);
        let rows = [
            ("Enter", "try a moment; its answer"),
            ("1-9", "place a digit in a try"),
            (&label(EditCommand::Pencil), "rule candidates out instead"),
            (
                &label(EditCommand::FillCandidates),
                "fill in all candidates",
            ),
            ("← →", "replay the game"),
            ("o", "play on as a new game"),
            (
                &context.keymap.label(AppCommand::Practice),
                "practise what you missed",
            ),
            ("Esc", "go back"),
        ];
        let words = [
            ("deduced", "it followed from the board"),
            ("leap", "right, but not yet provable"),
            ("wrong", "it is not in the solution"),
        ];
        vec![
            HelpSection::new("Review", &rows),
            HelpSection::new("Your digits", &words),
        ]
    }

    fn receive(&mut self, reply: Reply, _: &mut Context) -> Outcome {
        self.is_playing_on = false;
        let Reply::Games(listed) = reply else {
            return Outcome::Taken;
        };
        self.new_game(&listed).map_or(Outcome::Taken, |record| {
            let words = "This is a new game from that position, and it sets no time.".into();
            Outcome::Do(Action::Leave(Intent::Show(SourceFile::of(&record), words)))
        })
    }

    fn wait(&self) -> Option<Wait> {
        self.is_playing_on.then(Wait::default)
    }
}
