//! Practice questions for a class, and their answer key.

use super::layout::{self, Figure, NAME_LINE, Sheet};
use super::options::{MOST_BOARDS, Options, Printable, TooMany};
use crate::board::{CellSet, Region, RegionKind, Square, SudokuKind, Variant};
use crate::drill::{Drill, DrillPlan, DrillQuestion, Levels};
use crate::rules::{self, Violation};
use crate::solve::listed;

/// The rule in words for a child, and how the regions are numbered.
fn rule(kind: SudokuKind) -> String {
    let size = kind.size();
    let mut text = format!(
        "The rule: no {} may hold the same digit twice. ",
        kind.regions_in_words("or")
    );
    text += &match kind.box_shape().filter(|_| !kind.has(Variant::Jigsaw)) {
        Some((height, width)) => format!(
            "A box is a block of {width} by {height} cells inside the thick lines. \
             The boxes are numbered 1 to {size} as you read, from the top left. "
        ),
        None => format!(
            "A region is {size} cells inside the thick lines, and has its number in a corner. "
        ),
    };
    if kind.has(Variant::Diagonal) {
        text +=
            "The two diagonals run from corner to corner, and the first begins at the top left. ";
    }
    if kind.has(Variant::Windoku) {
        text += "The four windows are grey squares, numbered as you read. ";
    }
    if kind.has(Variant::Killer) {
        text += "A cage is inside dashed lines. When it is full, its digits must add up to its small number. Until then, they must add up to less. ";
    }
    text + "You need not fill in the empty cells."
}

fn legend(kind: SudokuKind) -> String {
    let regions = listed(kind.region_kinds().into_iter().map(RegionKind::plural));
    let grey = if kind.region_kinds().into_iter().any(RegionKind::is_extra) {
        "dark grey"
    } else {
        "grey"
    };
    let column = kind.size().min(5);
    format!(
        "Broken {regions} are {grey}, and the digits that clash are circled. r2c{column} is the cell in row 2 and column {column}."
    )
}

pub fn worksheet(plan: &DrillPlan, options: &Options) -> Result<Printable, TooMany> {
    if plan.count() > MOST_BOARDS {
        return Err(TooMany);
    }
    let questions: Vec<DrillQuestion> = (0..plan.count())
        .map(|number| plan.question(number, &[]))
        .collect();
    let figures = |figure: fn(usize, &DrillQuestion) -> Figure| -> Vec<Figure> {
        (1..)
            .zip(&questions)
            .map(|(number, question)| figure(number, question))
            .collect()
    };
    let (rule, legend) = (rule(plan.material.kind()), legend(plan.material.kind()));
    let sheet = Sheet {
        paper: options.paper,
        per_page: options.per_page(questions.len()),
        heading: options.heading.as_deref().or(Some("Spot the broken rule")),
        beside_heading: NAME_LINE,
        preface: &rule,
        more_lines_under: 2,
    };
    let key = Sheet {
        per_page: 6,
        heading: Some("Answer key"),
        beside_heading: "",
        preface: &legend,
        more_lines_under: 3,
        ..sheet
    };
    let mut pages = sheet.pages(&figures(asked));
    pages.extend(key.pages(&figures(answered)));
    layout::number(&mut pages, &origin(plan), options.paper);
    Ok(Printable {
        pages,
        size: options.paper,
    })
}

/// What it takes to make the same sheet again.
fn origin(plan: &DrillPlan) -> String {
    if let Some(day) = plan.day {
        return format!("Daily round of {day}, levels 1 to 5.   ");
    }
    let drills = match plan.only_drill() {
        Some(drill) => format!("Drill {}", drill.name()),
        None => "Mixed drills".into(),
    };
    let levels = match plan.levels {
        Levels::Fixed(level) => format!("level {level}"),
        Levels::Ramp | Levels::Adaptive => "levels 1 to 5".into(),
    };
    let kind = Some(plan.material.kind())
        .filter(|kind| !kind.is_classic())
        .map(|kind| format!(", {kind}"))
        .unwrap_or_default();
    format!("{drills}{kind}, {levels}, seed {}.   ", plan.seed)
}

fn asked(number: usize, question: &DrillQuestion) -> Figure {
    const YES_OR_NO: &str = "Circle one:     Yes     No";
    let (asked, blank) = match question.drill {
        Drill::Judge => ("Does this grid keep the rule?", YES_OR_NO),
        Drill::Find if question.rules.is_killer() => (
            "Circle each repeat, and each digit of a wrong sum.",
            "How many did you circle? ______",
        ),
        Drill::Units if question.rules.is_killer() => (
            "Where is the rule broken?",
            "In ______________________________",
        ),
        Drill::Proofread if question.rules.is_killer() => (
            "Is this finished grid right?",
            "Yes     No: look at __________",
        ),
        Drill::Find => (
            "Circle every digit that clashes.",
            "How many did you circle? ______",
        ),
        Drill::Units if question.rules.kind().has_variants() => (
            "Where does a digit repeat?",
            "In ______________________________",
        ),
        Drill::Units => (
            "Where does a digit repeat?",
            "Rows ______ Columns ______ Boxes ______",
        ),
        Drill::Fit => ("", YES_OR_NO),
        Drill::Repair => (
            "Cross out the fewest digits that mend it.",
            "How many did you cross out? ______",
        ),
        Drill::Proofread => (
            "Is this finished grid right?",
            "Yes     No: a digit repeats in __________",
        ),
    };
    let asked = match question.trial {
        Some((_, digit))
            if question
                .rules
                .regions()
                .any(|region| region.kind().is_extra()) =>
        {
            format!("May {digit} go in the dark cell?")
        }
        Some((_, digit)) => format!("May {digit} go in the grey cell?"),
        None => asked.into(),
    };
    Figure {
        title: format!("{number}. {asked}"),
        blank,
        board: question.shown(),
        shaded: question.trial.iter().map(|&(cell, _)| cell).collect(),
        numbered: true,
        ..Figure::default()
    }
}

fn answered(number: usize, question: &DrillQuestion) -> Figure {
    let conflicts = question.conflicts();
    let clashing = rules::clashing_cells(&conflicts);
    let mut figure = Figure {
        caption: reasons(&conflicts),
        board: question.shown(),
        shaded: rules::broken_cells(&conflicts),
        ringed: clashing,
        numbered: true,
        ..Figure::default()
    };
    if let Some((cell, digit)) = question.trial {
        figure.board.set(cell, Square::Entry(digit));
        figure.shaded |= CellSet::of(cell);
    }
    let answer = match question.drill {
        Drill::Judge | Drill::Fit | Drill::Proofread if conflicts.is_empty() => "Yes".into(),
        Drill::Judge | Drill::Fit | Drill::Proofread => "No".into(),
        Drill::Find => format!("Circle {} digits", clashing.len()),
        Drill::Units => broken_units(&conflicts),
        Drill::Repair => {
            figure.crossed_out = question.smallest_repair();
            let cells = figure.crossed_out.join(", ");
            match figure.crossed_out.len() {
                1 => format!("Empty one cell, for example {cells}"),
                count => format!("Empty {count} cells, for example {cells}"),
            }
        }
    };
    Figure {
        title: format!("{number}. {answer}"),
        ..figure
    }
}

/// `Repeats: 8 in column 1, 8 in box 1. Wrong sum in the cage at r5c9: 21, not 19.`
pub(super) fn reasons(conflicts: &[Violation]) -> String {
    let repeat = |conflict: &Violation| {
        Some(format!(
            "{} in {}",
            conflict.repeated_digit()?,
            conflict.region
        ))
    };
    let repeats = Vec::from_iter(conflicts.iter().filter_map(repeat));
    let mut text = if repeats.is_empty() {
        "No digit repeats.".into()
    } else {
        format!("Repeats: {}.", repeats.join(", "))
    };
    let totals = conflicts
        .iter()
        .filter(|conflict| conflict.repeated_digit().is_none());
    text.extend(totals.map(|conflict| format!(" Wrong sum in the {conflict}.")));
    text
}

/// `rows 2, 5; box 1`
fn broken_units(conflicts: &[Violation]) -> String {
    let mut regions = Vec::from_iter(conflicts.iter().map(Violation::region));
    regions.dedup();
    let part = |alike: &[Region]| {
        let kind = alike[0].kind();
        let numbers = Vec::from_iter(
            alike
                .iter()
                .map(|region| region.to_string().split_off(kind.name().len() + 1)),
        );
        format!(
            "{} {}",
            if alike.len() == 1 {
                kind.name()
            } else {
                kind.plural()
            },
            numbers.join(", ")
        )
    };
    Vec::from_iter(
        regions
            .chunk_by(|one, next| one.kind() == next.kind())
            .map(part),
    )
    .join("; ")
}
