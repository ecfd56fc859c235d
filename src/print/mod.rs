//! Pages to print: grids laid out once, then drawn as PDF or SVG.

mod layout;
mod page;
mod pdf;
mod svg;

use std::path::Path;

use crate::board::Board;
use crate::drill::Question;
use crate::format::Record;
use crate::solve::{Grade, Rating, Verdict, solve};
use layout::Figure;
use page::Page;

/// All the pages are held in memory, and nobody prints more.
pub const MOST_BOARDS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Medium {
    Pdf,
    Svg,
}

impl Medium {
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pdf" => Some(Self::Pdf),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub medium: Medium,
    /// Width and height in points.
    pub paper: (f32, f32),
    /// From 1 to 6. None fits the number of boards, up to four.
    pub per_page: Option<usize>,
    pub solutions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("too many boards to print: the limit is {MOST_BOARDS}")]
pub struct TooMany;

impl Options {
    fn pages(&self, figures: &[Figure], heading: Option<&str>) -> Vec<Page> {
        layout::grids(
            figures,
            self.paper,
            self.per_page.unwrap_or(figures.len().min(4)),
            heading,
        )
    }

    fn render(&self, pages: &[Page]) -> Vec<u8> {
        match self.medium {
            Medium::Pdf => pdf::render(pages, self.paper),
            Medium::Svg => svg::render(pages, self.paper).into(),
        }
    }
}

/// `friday_puzzles.pdf` is headed `Friday puzzles`.
pub fn heading_for(file: &Path) -> String {
    let name = file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace('_', " ");
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Several puzzles are a booklet, with `heading` and a number on each page.
pub fn puzzles(
    records: impl IntoIterator<Item = Record>,
    heading: &str,
    options: &Options,
) -> Result<Vec<u8>, TooMany> {
    let records: Vec<Record> = records.into_iter().take(MOST_BOARDS + 1).collect();
    if records.len() > MOST_BOARDS {
        return Err(TooMany);
    }
    let figure = |(index, record): (usize, &Record)| {
        let title = match (&record.title, records.len()) {
            (Some(title), 1) => title.clone(),
            (None, 1) => "Sudoku".into(),
            (Some(title), _) => format!("{}. {title}", index + 1),
            (None, _) => format!("Puzzle {}", index + 1),
        };

        Figure {
            title,
            caption: caption(record),
            board: record.board.clone(),
            ..Figure::default()
        }
    };
    let figures: Vec<Figure> = records.iter().enumerate().map(figure).collect();
    let is_booklet = figures.len() > 1;
    let mut pages = options.pages(&figures, is_booklet.then_some(heading));
    if options.solutions {
        let solutions: Vec<Figure> = figures.into_iter().map(solved).collect();
        pages.extend(layout::grids(
            &solutions,
            options.paper,
            solutions.len().clamp(4, 6),
            Some("Solutions"),
        ));
    }
    if is_booklet {
        layout::number(&mut pages, options.paper);
    }
    Ok(options.render(&pages))
}

/// `hard, rated about 3.2, by Jane Doe`
fn caption(record: &Record) -> String {
    let givens = record.board.givens();
    let grade = matches!(solve(givens), Verdict::Unique(_)).then(|| {
        format!(
            "{}, rated about {}",
            Grade::of(givens).difficulty.name(),
            Rating::of(givens)
        )
    });
    let author = record.author.as_ref().map(|author| format!("by {author}"));
    grade
        .into_iter()
        .chain(author)
        .collect::<Vec<_>>()
        .join(", ")
}

fn solved(puzzle: Figure) -> Figure {
    let mut board = Board::from(*puzzle.board.givens());
    let caption = match solve(board.givens()) {
        Verdict::Unique(solution) => {
            board.enter_all(&solution);
            ""
        }
        Verdict::Many => "This puzzle has many solutions.",
        Verdict::NoSolution => "This puzzle has no solution.",
        Verdict::Invalid => "These givens break the rules.",
    };
    Figure {
        board,
        caption: caption.into(),
        ..puzzle
    }
}

/// The questions, then an answer key.
pub fn worksheet(
    questions: impl IntoIterator<Item = Question>,
    options: &Options,
) -> Result<Vec<u8>, TooMany> {
    let questions: Vec<Question> = questions.into_iter().take(MOST_BOARDS + 1).collect();
    if questions.len() > MOST_BOARDS {
        return Err(TooMany);
    }
    let numbered = || (1..).zip(&questions);
    let figure = |(number, question): (usize, &Question)| Figure {
        title: format!("{number}. {}", question.prompt()),
        board: question.board.into(),
        shaded: question.trial.map(|(cell, _)| cell),
        numbered: true,
        ..Figure::default()
    };
    let figures: Vec<Figure> = numbered().map(figure).collect();
    let answers =
        numbered().map(|(number, question)| format!("{number}. {}", question.answer_text()));
    let mut pages = options.pages(&figures, Some("Spot the broken rule"));
    pages.extend(layout::paragraphs(answers, options.paper, "Answer key"));
    Ok(options.render(&pages))
}
