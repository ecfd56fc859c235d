//! Puzzles to solve on paper, and their solutions.

use std::path::Path;

use super::layout::{self, Figure, Sheet};
use super::options::{MOST_BOARDS, Options, Printable, TooMany};
use crate::board::Board;
use crate::format::Record;
use crate::solve::{Difficulty, Verdict};

/// `friday_puzzles.pdf` is headed `Friday puzzles`.
fn heading_for(file: &Path) -> String {
    let name = file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace('_', " ");
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// One grid, with no words and no page around it.
pub fn cropped(board: Board) -> Printable {
    let (page, size) = layout::cropped(board);
    Printable {
        pages: vec![page],
        size,
    }
}

/// Several puzzles are a booklet, with a heading and a number on each page. `file` is where they will go.
pub fn puzzles(
    records: impl IntoIterator<Item = Record>,
    file: &Path,
    options: &Options,
) -> Result<Printable, TooMany> {
    let records: Vec<Record> = records.into_iter().take(MOST_BOARDS + 1).collect();
    if records.len() > MOST_BOARDS {
        return Err(TooMany);
    }
    // Beside other kinds, a classic puzzle needs its rule too.
    let states_rules = records
        .iter()
        .any(|record| !record.board.rules().is_classic());
    let figure = |(index, record): (usize, &Record)| {
        let mut sentences = Vec::from_iter(
            Some(record)
                .filter(|_| options.captions)
                .map(caption)
                .filter(|text| !text.is_empty()),
        );
        sentences.extend(states_rules.then(|| record.board.rules().kind().rule_in_words()));
        let title = match (&record.title, records.len()) {
            (Some(title), 1) => title.clone(),
            (None, 1) => "Sudoku".into(),
            (Some(title), _) => format!("{}. {title}", index + 1),
            (None, _) => format!("Puzzle {}", index + 1),
        };

        Figure {
            title,
            caption: sentences.join(". "),
            board: record.board.clone(),
            ..Figure::default()
        }
    };
    let figures: Vec<Figure> = records.iter().enumerate().map(figure).collect();
    let is_booklet = figures.len() > 1;
    let heading = options
        .heading
        .clone()
        .or_else(|| is_booklet.then(|| heading_for(file)));
    let sheet = Sheet {
        paper: options.paper,
        per_page: options.per_page(figures.len()),
        heading: heading.as_deref(),
        more_lines_under: if states_rules { 2 } else { 0 },
        ..Sheet::default()
    };
    let mut pages = sheet.pages(&figures);
    if options.solutions {
        let solutions: Vec<Figure> = figures.into_iter().map(solved).collect();
        let sheet = Sheet {
            per_page: solutions.len().clamp(4, 6),
            heading: Some("Solutions"),
            more_lines_under: 0,
            ..sheet
        };
        pages.extend(sheet.pages(&solutions));
    }
    if is_booklet {
        layout::number(&mut pages, "", options.paper);
    }
    Ok(Printable {
        pages,
        size: options.paper,
    })
}

/// `hard, by Jane Doe`
fn caption(record: &Record) -> String {
    let (rules, givens) = (record.board.rules(), record.board.givens());
    let grade = matches!(rules.solve(givens), Ok(Verdict::Unique(_)))
        .then(|| Difficulty::of_puzzle(rules, givens).name().to_string());
    let kind = (!rules.is_classic()).then(|| rules.kind().to_string());
    let author = record.author.as_ref().map(|author| format!("by {author}"));
    kind.into_iter()
        .chain(grade)
        .chain(author)
        .collect::<Vec<_>>()
        .join(", ")
}

fn solved(puzzle: Figure) -> Figure {
    let mut board = puzzle.board.puzzle();
    let caption = match board.rules().solve(board.givens()) {
        Err(_) => "No solution was found.",
        Ok(Verdict::Unique(solution)) => {
            board.enter_all(&solution);
            ""
        }
        Ok(Verdict::Many) => "This puzzle has many solutions.",
        Ok(Verdict::NoSolution) => "This puzzle has no solution.",
        Ok(Verdict::Invalid) => "These givens break the rules.",
    };
    Figure {
        board,
        caption: caption.into(),
        ..puzzle
    }
}
