//! A worksheet on a solving technique: a worked example, questions, and their key.

use super::layout::{self, Figure, NAME_LINE, Sheet};
use super::options::{MOST_BOARDS, Options, Printable, TooMany};
use crate::board::{Board, CellSet, Region, Square, SudokuKind};
use crate::drill::{TechniqueQuestion, idea_of};
use crate::solve::{Step, Technique};

/// The room under an answer for its explanation.
const LINES_OF_AN_ANSWER: usize = 8;

pub fn technique_sheet(
    technique: Technique,
    kind: SudokuKind,
    count: usize,
    seed: u64,
    options: &Options,
) -> Result<Printable, TooMany> {
    if count > MOST_BOARDS {
        return Err(TooMany);
    }
    let numbered = |number| TechniqueQuestion::of_kind(technique, kind, seed, number);
    let example = if kind.is_classic() {
        TechniqueQuestion::plainest(technique)
    } else {
        TechniqueQuestion::clearest(kind)
    };
    let questions = Vec::from_iter((0..count).map(numbered));
    let heading = options
        .heading
        .clone()
        .unwrap_or_else(|| format!("Find {}", technique.in_a_sentence()));
    let (task, blank) = if example.places_a_digit() {
        (
            "Write its digit in its cell.",
            "Digit ______   Row ______   Column ______",
        )
    } else {
        (
            "The small digits are the candidates that each cell may still hold. Cross out those that it rules out.",
            "",
        )
    };
    let legend = match (
        example.steps[0].sight(&example.board),
        example.places_a_digit(),
    ) {
        (Some(_), _) => "The circled digits do the blocking, along the grey cells.",
        (None, true) => "The grey cells are those to look at.",
        (None, false) => {
            "The grey cells make the pattern, and the candidates that it rules out are crossed."
        }
    };
    let task = format!("In each grid, find {}. {task}", technique.in_a_sentence());
    let Figure {
        caption: explanation,
        ..
    } = answered(&example);
    let idea = format!(
        "{} {legend} r2c3 is the cell in row 2 and column 3. In the example: {explanation}",
        idea_of(technique)
    );
    let sheet = Sheet {
        paper: options.paper,
        per_page: 1,
        heading: Some(&heading),
        beside_heading: NAME_LINE,
        preface: &idea,
        more_lines_under: 0,
    };
    let mut pages = sheet.pages(&[Figure {
        title: "A worked example".into(),
        caption: String::new(),
        ..answered(&example)
    }]);

    let asked = (1..).zip(&questions).map(|(number, question)| Figure {
        title: format!("Question {number}"),
        blank,
        board: on_paper(question),
        numbered: true,
        ..Figure::default()
    });
    pages.extend(
        Sheet {
            per_page: options.per_page(count),
            preface: &task,
            more_lines_under: 1,
            ..sheet
        }
        .pages(&Vec::from_iter(asked)),
    );

    let answers = (1..).zip(&questions).map(|(number, question)| {
        let (step, figure) = (&question.steps[0], answered(question));
        let others = question.steps[1..]
            .iter()
            .filter(|other| result_of(other) != result_of(step));
        let others = Vec::from_iter(others.map(result_of)).join("; ");
        let caption = if others.is_empty() {
            step.text.clone()
        } else {
            format!("{} Also right: {others}.", step.text)
        };
        Figure {
            title: format!("Answer {number}"),
            caption,
            ..figure
        }
    });
    let key = Sheet {
        per_page: 4,
        heading: Some("Answer key"),
        beside_heading: "",
        preface: legend,
        more_lines_under: LINES_OF_AN_ANSWER,
        ..sheet
    };
    pages.extend(key.pages(&Vec::from_iter(answers)));
    layout::number(
        &mut pages,
        &format!("Technique {}, seed {seed}.   ", technique.name()),
        options.paper,
    );
    Ok(Printable {
        pages,
        size: options.paper,
    })
}

/// `r1c2 is 4`, or `no 4 at r1c2, no 5 at r1c3`
fn result_of(step: &Step) -> String {
    match step.place {
        Some((cell, digit)) => format!("{cell} is {digit}"),
        None => Vec::from_iter(
            step.remove
                .iter()
                .map(|(cell, digit)| format!("no {digit} at {cell}")),
        )
        .join(", "),
    }
}

/// All its digits are printed alike, so that the one to be found stands out in the answer.
fn on_paper(question: &TechniqueQuestion) -> Board {
    let mut board = question.shown();
    board.set_givens(question.board.digits());
    board
}

/// The first answer to a question, drawn and explained.
fn answered(question: &TechniqueQuestion) -> Figure {
    let (step, mut board) = (&question.steps[0], on_paper(question));
    let (mut shaded, mut ringed) = (step.evidence.cells, CellSet::EMPTY);
    let mut sentences =
        Vec::from_iter(step.chain().into_iter().flat_map(|chain| chain.sentences()));
    if let Some(sight) = step.sight(&board) {
        (shaded, ringed) = (
            sight
                .along
                .iter()
                .copied()
                .map(Region::cells)
                .collect::<CellSet>()
                - step.targets(),
            sight.blockers,
        );
        sentences.push(step.how_to_see(&sight));
    }
    sentences.push(step.text.clone());
    if let Some((cell, digit)) = step.place {
        board.set(cell, Square::Entry(digit));
    }
    Figure {
        caption: sentences.join(" "),
        board,
        shaded,
        ringed,
        struck: step.remove.clone(),
        numbered: true,
        ..Figure::default()
    }
}
