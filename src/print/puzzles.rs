//! Puzzles to solve on paper, and their solutions.

use std::path::Path;

use super::layout::{self, Figure, NAME_LINE, Sheet};
use super::options::{MOST_BOARDS, Options, Printable, TooMany};
use super::worksheet::reasons;
use crate::board::{Board, SudokuKind, Variant};
use crate::format::Record;
use crate::solve::{Difficulty, Verdict};
use std::collections::BTreeSet;
use std::ops::Range;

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
    let sections = sections(&records, options);
    let kinds = BTreeSet::from_iter(records.iter().map(kind_of));
    // Beside other kinds, a classic puzzle needs its rule too. A class has it at the top, if each page has one kind.
    let has_rule_above = options.is_for_a_class && (kinds.len() == 1 || sections.len() > 1);
    let states_rules =
        !has_rule_above && (options.is_for_a_class || kinds.iter().any(|kind| !kind.is_classic()));
    let figure = |(index, record): (usize, &Record)| {
        let conflicts = record.board.violations();
        let mut sentences = Vec::from_iter(
            Some(record)
                .filter(|_| options.captions)
                .map(caption)
                .filter(|text| !text.is_empty()),
        );
        sentences.extend(
            (!conflicts.is_empty()).then(|| reasons(&conflicts).trim_end_matches('.').into()),
        );
        sentences.extend(states_rules.then(|| kind_of(record).rule_in_words()));
        let title = match (&record.title, records.len()) {
            (Some(title), 1) => title.clone(),
            (None, 1) => "Sudoku".into(),
            (Some(title), _) => format!("{}. {title}", index + 1),
            (None, _) => format!("Puzzle {}", index + 1),
        };
        Figure {
            title,
            caption: sentences.join(". "),
            ..Figure::with_its_conflicts(record.board.clone())
        }
    };
    let figures: Vec<Figure> = records.iter().enumerate().map(figure).collect();
    let is_booklet = figures.len() > 1;
    let heading = options
        .heading
        .clone()
        .or_else(|| (is_booklet || options.is_for_a_class).then(|| heading_for(file)));
    let has_conflicts = figures.iter().any(|figure| !figure.ringed.is_empty());
    let sheet = Sheet {
        paper: options.paper,
        per_page: options.per_page(figures.len()),
        more_lines_under: if states_rules || has_conflicts { 2 } else { 0 },
        ..Sheet::default()
    };
    let mut pages = Vec::new();
    for (name, places) in sections {
        let heading = heading.as_ref().map(|heading| {
            if name.is_empty() {
                heading.clone()
            } else {
                format!("{heading}: {name}")
            }
        });
        let rule = records
            .get(places.start)
            .filter(|_| has_rule_above)
            .map(|first| rule_for_a_child(kind_of(first)))
            .unwrap_or_default();
        let beside_heading = if options.is_for_a_class {
            NAME_LINE
        } else {
            ""
        };
        pages.extend(
            Sheet {
                heading: heading.as_deref(),
                beside_heading,
                preface: &rule,
                ..sheet
            }
            .pages(&figures[places]),
        );
    }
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

fn kind_of(record: &Record) -> SudokuKind {
    record.board.rules().kind()
}

fn grade_of(record: &Record) -> Option<Difficulty> {
    let (rules, givens) = (record.board.rules(), record.board.givens());
    matches!(rules.solve(givens), Ok(Verdict::Unique(_)))
        .then(|| Difficulty::of_puzzle(rules, givens))
}

/// The name of each section, and the places of its puzzles. The order of the puzzles is the user's own. So there is
/// just one section, with no name, unless those of each kind and grade stand together and fill more than a page.
fn sections(records: &[Record], options: &Options) -> Vec<(String, Range<usize>)> {
    let is_mixed = records
        .iter()
        .any(|record| kind_of(record) != kind_of(&records[0]));
    let name_of = |record: &Record| {
        let grade = options
            .captions
            .then(|| grade_of(record))
            .flatten()
            .map(|grade| grade.name().to_string());
        Vec::from_iter(
            is_mixed
                .then(|| kind_of(record).to_string())
                .into_iter()
                .chain(grade),
        )
        .join(", ")
    };
    let mut found: Vec<(String, Range<usize>)> = Vec::new();
    let whole = || vec![(String::new(), 0..records.len())];
    for (place, name) in records.iter().map(name_of).enumerate() {
        match found.iter().position(|(known, _)| *known == name) {
            Some(at) if at + 1 == found.len() => found[at].1.end = place + 1,
            Some(_) => return whole(),
            None => found.push((name, place..place + 1)),
        }
    }
    let are_named = found.iter().all(|(name, _)| !name.is_empty());
    if found.len() > 1 && are_named && records.len() > options.per_page(records.len()) {
        found
    } else {
        whole()
    }
}

/// The words are for a child of seven.
fn rule_for_a_child(kind: SudokuKind) -> String {
    let block = if kind.has(Variant::Jigsaw) {
        "shape"
    } else {
        "box"
    };
    let mut text = format!(
        "Write a number from 1 to {} in each empty square. Every row across must have each number just once. So must every column down, and every {block} with thick lines around it.",
        kind.size()
    );
    for variant in kind.variants() {
        text += match variant {
            Variant::Diagonal => " So must the two long lines of squares from corner to corner.",
            Variant::Windoku => " So must each of the four grey boxes.",
            Variant::Killer => {
                " The numbers inside a dashed line must all be different, and add up to the small number in its corner."
            }
            Variant::Jigsaw => "",
        };
    }
    text
}

/// `hard, by Jane Doe`
fn caption(record: &Record) -> String {
    let (rules, grade) = (
        record.board.rules(),
        grade_of(record).map(|grade| grade.name().to_string()),
    );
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
        title: puzzle.title,
        ..Figure::default()
    }
}
