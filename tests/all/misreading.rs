//! The law of reading: whatever looks like a board is read exactly, or is reported.

use ninefold::internal::Dice;
use ninefold::{Cell, Grid};

use crate::support::drawings::{SHAPES, drawn, lines};
use crate::support::*;

/// One board in three has an empty row or column at one or more of its edges.
fn any_puzzle(dice: &mut Dice) -> String {
    let clues = 17 + dice.below(28);
    let mut grid: Grid = random_valid(dice, clues);
    if dice.below(3) == 0 {
        let edges = 1 + dice.below(15);
        for cell in Cell::all() {
            let on = [
                cell.row() == 0,
                cell.row() == 8,
                cell.column() == 0,
                cell.column() == 8,
            ];
            if (0..4).any(|edge| on[edge] && edges >> edge & 1 == 1) {
                grid[cell] = None;
            }
        }
    }
    grid.to_string()
}

fn damage(dice: &mut Dice, rows: &mut Vec<String>) {
    let has_digit = |row: &str| row.contains(|cell: char| cell.is_ascii_digit());
    let row = dice.below(rows.len());
    // The last digit of a line may be a rating, and its first a label.
    let middle = rows[row].len() / 2;
    let digit = rows[row][middle..]
        .find(|cell: char| cell.is_ascii_digit())
        .map(|at| middle + at);
    match (
        dice.below(4),
        digit.filter(|&at| rows.len() > 1 || at < middle + 20),
    ) {
        (0, Some(at)) => rows[row].replace_range(at..=at, "q"),
        (1, Some(at)) => rows[row].insert(at, '7'),
        _ if rows.len() == 1 => rows[0].replace_range(middle..middle + 3, ""),
        // Without an empty edge row, nine others would be a sound sheet with padding.
        (2, _) if [0, 8].iter().all(|&edge| has_digit(&rows[edge])) => {
            rows.insert(row, rows[row].clone())
        }
        _ => drop(rows.remove(row)),
    }
}

struct Sample {
    text: String,
    boards: Vec<String>,
    damaged: Option<usize>,
}

/// The same seed gives the same file, with or without its damage.
fn sample(seed: u64, is_damaged: bool) -> Sample {
    let dice = &mut Dice::new(seed, 14);
    let boards: Vec<String> = (0..1 + dice.below(3)).map(|_| any_puzzle(dice)).collect();
    let damaged = Some(dice.below(boards.len())).filter(|_| is_damaged);
    let is_mixed = dice.below(4) == 0;
    let mut shape = dice.below(SHAPES);
    let mut text = String::new();
    for (index, board) in boards.iter().enumerate() {
        let mut drawn = drawn(shape, board);
        if damaged == Some(index) {
            damage(&mut Dice::new(seed, 15), &mut drawn.rows);
        }
        let headings = [
            "",
            "",
            "Puzzle 12\n",
            "2026-12-25\n",
            "25.12.2026\n",
            "# easy\n",
            "3\n",
            "No. 4 (hard)\n",
        ];
        text += dice.pick(&headings).unwrap();
        text += &format!(
            "{}{}\n{}\n",
            drawn.above,
            drawn.rows.join("\n"),
            drawn.below
        );
        shape = if is_mixed { dice.below(SHAPES) } else { shape };
    }
    let text = match dice.below(4) {
        0 => text.replace('\n', "\r\n"),
        1 => format!("\u{feff}{text}"),
        2 => text.trim_end_matches('\n').into(),
        _ => text,
    };
    Sample {
        text,
        boards,
        damaged,
    }
}

/// The givens of the boards that were read, and how many errors came with them.
fn outcome(text: &str) -> (Vec<String>, usize) {
    let results = read(text);
    let boards: Vec<String> = results
        .iter()
        .flatten()
        .map(|record| record.board.givens().to_string())
        .collect();
    let errors = results.len() - boards.len();
    (boards, errors)
}

fn assert_no_faults(faults: &[String]) {
    assert!(
        faults.is_empty(),
        "{} files, such as:\n{}",
        faults.len(),
        faults[..faults.len().min(6)].join("\n")
    );
}

#[test]
fn a_sound_file_of_any_shape_gives_exactly_its_boards() {
    let fault = |seed| {
        let Sample { text, boards, .. } = sample(seed, false);
        let (found, errors) = outcome(&text);
        (found != boards || errors > 0).then(|| {
            format!(
                "seed {seed}: {} boards, {errors} errors\n{text}",
                found.len()
            )
        })
    };
    assert_no_faults(&(0..rounds(3000)).filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn damage_is_reported_and_costs_one_board() {
    let fault = |seed| {
        let Sample {
            text,
            mut boards,
            damaged,
        } = sample(seed, true);
        let (found, errors) = outcome(&text);
        // A row that is there twice can be harmless: an empty one, or one with its label.
        let is_unharmed = found == boards;
        boards.remove(damaged?);
        let is_reported = errors > 0 && found == boards;
        (!is_unharmed && !is_reported).then(|| {
            let wrong = found.iter().filter(|board| !boards.contains(board)).count();
            format!(
                "seed {seed}: {} boards, {wrong} wrong, {errors} errors\n{text}",
                found.len()
            )
        })
    };
    assert_no_faults(&(0..rounds(3000)).filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn sparse_sheets_are_no_column_of_cells() {
    let dice = &mut Dice::new(17, 0);
    let boards = Vec::from_iter((0..50).map(|_| random_valid(dice, 17).to_string()));
    let sheet = |board: &String| {
        let fields = Vec::from_iter(board.chars().map(|cell| cell.to_string().replace('.', "")));
        String::from_iter(fields.chunks(9).map(|row| row.join(",") + "\n")) + "\n"
    };
    let text = String::from_iter(boards.iter().map(sheet));
    assert_eq!(outcome(&text), (boards, 0));
}

#[test]
fn a_puzzle_is_told_from_its_solution_by_content() {
    let (puzzle, solution) = (nine_lines(CLASSIC), nine_lines(SOLVED));
    for text in [
        format!("a,b\n{SOLVED},{CLASSIC}\n"),
        format!("solution,puzzle\n{CLASSIC},{SOLVED}\n"),
        format!(r#"{{"fertig": "{SOLVED}", "unsolved": "{CLASSIC}"}}"#),
        format!("Aufgabe\n{puzzle}\nLösung\n{solution}"),
        format!("Answer\n{solution}\nQuestion\n{puzzle}"),
        format!("Puzzle: {CLASSIC}\nSolution: {SOLVED}\n"),
    ] {
        assert_eq!(outcome(&text), (vec![CLASSIC.into()], 0), "{text}");
    }
}

#[test]
fn several_boards_on_a_line_and_a_date_in_a_list_lose_nothing() {
    let text = format!(
        "{CLASSIC} {BROKEN}\n2026-12-25\n{}",
        format!("{DEAD_END}\n").repeat(9)
    );
    let (boards, errors) = outcome(&text);
    assert_eq!((boards.len(), &*boards[1], errors), (11, BROKEN, 0));
}

#[test]
fn a_date_above_a_grid_is_its_title() {
    let record = read(format!("2026-12-25\n{}", nine_lines(CLASSIC)))
        .remove(0)
        .unwrap();
    assert_eq!(record.title.as_deref(), Some("2026-12-25"));
}

#[test]
fn a_sheet_with_a_margin_and_an_empty_edge_is_refused_with_both_readings() {
    let board: String = rows(CLASSIC)
        .iter()
        .map(|row| format!("{}.", &row[..8]))
        .collect();
    let sheet = lines(&board, "", ",", |_, cells| format!(",{cells}\n")).concat();
    let error = read(sheet).remove(0).unwrap_err().to_string();
    assert!(error.contains("column 1 or 2"), "{error}");
}

#[test]
fn a_title_between_the_rows_of_a_sheet_is_named_and_gives_no_board() {
    let cells: Vec<String> = CLASSIC
        .chars()
        .map(|cell| cell.to_string().replace('.', ""))
        .collect();
    for above in 1..9 {
        let mut rows: Vec<String> = cells.chunks(9).map(|row| row.join(",")).collect();
        rows.splice(
            above..above,
            ["Weekly report,,,,,,,,", ",,,,,,,,"].map(String::from),
        );
        let read = outcomes(&rows.join("\n"));
        let cause = format!(
            "line {}, column 1: this line stands between the rows",
            above + 1
        );
        assert!(
            matches!(&read[..], [Err(error)] if error.contains(&cause)),
            "{read:?}"
        );
    }
}

#[test]
fn a_variant_rule_in_json_is_refused_by_name_unless_it_is_off() {
    let with = |rule: &str| read(format!(r#"{{{rule}, "board": "{CLASSIC}"}}"#)).remove(0);
    for (rule, name) in [
        (r#""anti_knight": true"#, "anti-knight"),
        (r#""type": "Killer""#, "killer"),
    ] {
        assert!(with(rule).unwrap_err().to_string().contains(name));
    }
    assert_eq!(
        with(r#""anti_knight": false"#).unwrap().board,
        grid(CLASSIC).into()
    );
}

#[test]
fn a_labelled_sheet_reads_under_title_rows_and_with_decimal_points() {
    let sheet = lines(CLASSIC, "", ",", |number, cells| {
        format!("{number},{cells}\n")
    })
    .concat();
    let sheet = format!(",1,2,3,4,5,6,7,8,9\n{sheet}");
    let with_point = |cell: char| {
        if cell.is_ascii_digit() {
            format!("{cell}.0")
        } else {
            cell.into()
        }
    };
    for text in [
        format!("Friday,,,,,,,,,\n,,,,,,,,,\n{sheet}"),
        sheet.chars().map(with_point).collect(),
    ] {
        assert_eq!(outcome(&text), (vec![CLASSIC.into()], 0), "{text}");
    }
}

#[test]
fn two_digits_in_a_cell_among_empty_ones_are_a_slip_and_no_candidates() {
    let board = format!("{}{}", &SOLVED[..9], &CLASSIC[9..]);
    let table = lines(&board, " ", " | ", |_, cells| format!("| {cells} |\n")).concat();
    let error = read(table.replacen('5', "75", 1))
        .remove(0)
        .unwrap_err()
        .to_string();
    assert!(error.contains("more than one character"), "{error}");
}

#[test]
fn a_damaged_header_above_labelled_rows_is_named_as_the_cause() {
    let sheet = lines(CLASSIC, "0", ",", |number, cells| {
        format!("{number},{cells}\n")
    })
    .concat();
    for header in [",1,2,3,4,5,6,7,8", ",1,2,3,4,55,6,7,8,9"] {
        let results = read(format!("{header}\n{sheet}\n{BROKEN}\n"));
        let [Err(error), Ok(_)] = &results[..] else {
            panic!("{header}: {results:?}");
        };
        assert_eq!(error.line(), Some(1), "{header}");
        assert!(
            error
                .to_string()
                .contains("does not number the nine columns"),
            "{error}"
        );
    }
}

#[test]
fn a_candidate_grid_with_one_open_cell_keeps_its_marks() {
    let text = lines(SOLVED, ".", "  ", |_, cells| cells + "\n").concat();
    let record = read(text.replacen('4', "46", 1)).remove(0).unwrap();
    assert_eq!(
        record.board.givens().to_string(),
        SOLVED.replacen('4', ".", 1)
    );
    assert_eq!(
        record.board.marks(cell("r1c3")).iter().collect::<Vec<_>>(),
        [digit(4), digit(6)]
    );
}

#[test]
fn a_long_list_of_json_reads_the_same_wherever_it_lies() {
    let item = format!(
        r#"{{"name": "Été", "grid": {:?}, "answer": "{SOLVED}"}}"#,
        rows(CLASSIC)
    );
    let list = vec![item.clone(); 40].join(",");
    let members: Vec<String> = (0..40).map(|id| format!(r#""{id}": {item}"#)).collect();
    let members = members.join(",");
    for text in [
        format!("[{list}]"),
        format!(r#"{{"puzzles": [{list}]}}"#),
        format!("{{{members}}}"),
    ] {
        let shown: Vec<String> = read(&text)
            .iter()
            .map(|board| shown_of(board.as_ref().ok()))
            .collect();
        assert_eq!(shown, vec![format!("{CLASSIC} Été"); 40], "{text}");
    }
    let with_rule = read(format!(r#"{{{members}, "rules": {{"antiKnight": true}}}}"#));
    assert!(matches!(&with_rule[..], [Err(error)] if error.to_string().contains("anti-knight")));
}

#[test]
fn todays_open_sudoku_exports_keep_entries_and_both_kinds_of_marks() {
    for (version, colour) in [(4, ""), (5, "0|")] {
        let written = |(index, symbol): (usize, char)| match (index, symbol) {
            (2, _) => format!("4|0|0|{colour}1|"),
            (3, _) => format!("0|2|32|{colour}1|"),
            (_, '.') => format!("0|0|0|{colour}1|"),
            (_, given) => format!("{given}|0|0|{colour}0|"),
        };
        let cells: String = CLASSIC.char_indices().map(written).collect();
        let game = format!(r#"<game cells_data="version: {version}&#10;{cells}"/>"#);
        let text =
            format!(r#"<opensudoku version="3"><folder name="A">{game}</folder></opensudoku>"#);
        let board = read(text).remove(0).unwrap().board;
        assert_eq!(board.givens(), &grid(CLASSIC));
        assert_eq!(board.digits().to_string(), CLASSIC.replacen('.', "4", 1));
        assert_eq!(
            board.marks(cell("r1c4")).iter().collect::<Vec<_>>(),
            [digit(2), digit(6)]
        );
    }
}

/// The givens of each board, or the error in its place.
fn outcomes(text: &str) -> Vec<Result<String, String>> {
    let outcome = |board: Result<ninefold::Record, ninefold::ReadError>| {
        board
            .map(|record| record.board.givens().to_string())
            .map_err(|error| error.to_string())
    };
    read(text).into_iter().map(outcome).collect()
}

/// Nine lists of nine, with `cell` for each character.
fn as_lists(board: &str, cell: impl Fn(char) -> String) -> String {
    let row = |row: &str| format!("[{}]", Vec::from_iter(row.chars().map(&cell)).join(","));
    format!(
        "[{}]",
        Vec::from_iter(rows(board).into_iter().map(row)).join(",\n")
    )
}

fn with_zeros(cell: char) -> String {
    cell.to_string().replace('.', "0")
}

#[test]
fn a_lost_bracket_never_costs_a_board_in_silence() {
    let boards = [CLASSIC, BROKEN, DEAD_END];
    let nested = boards.map(|board| as_lists(board, with_zeros));
    let flat = nested.clone().map(|lists| {
        lists
            .replace("],\n[", ",\n")
            .replace("[[", "[")
            .replace("]]", "]")
    });
    let in_objects = flat
        .clone()
        .map(|list| format!("{{\"id\":1,\"cells\":{list}}}"));
    for items in [nested, flat, in_objects] {
        for between in [",\n", "\n,\n", ", "] {
            let sound = format!("[\n{}\n]", items.join(between));
            for text in [
                sound.replace('\n', ""),
                sound.replace('[', "{").replace(']', "}"),
                sound,
            ] {
                let expected = boards.map(|board| Ok(board.to_string()));
                assert_eq!(outcomes(&text), expected);
                for (at, _) in text.match_indices(['[', ']', '{', '}']) {
                    let damaged = [&text[..at], &text[at + 1..]].concat();
                    let found = outcomes(&damaged);
                    assert!(
                        found == expected || found.iter().any(Result::is_err),
                        "{damaged}\n{found:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_game_with_a_mask_of_its_givens_is_not_read_as_all_givens() {
    let game = as_lists(&CLASSIC.replacen('.', "4", 1), with_zeros);
    for [given, other] in [["true", "false"], ["False", "True"], ["1", "0"]] {
        let mask = as_lists(CLASSIC, |cell| {
            if cell == '.' { other } else { given }.into()
        });
        let flat = format!("[{}]", mask.replace(['[', ']'], ""));
        for mask in [&mask, &flat] {
            let found = outcomes(&format!("{{\"fixed\":{mask},\"board\":{game}}}"));
            assert!(
                matches!(&found[..], [Err(cause)] if cause.contains("\"fixed\" may say")),
                "{found:?}"
            );
            // Before the first move, the mask says nothing new.
            let fresh = format!(
                "{{\"board\":{},\"fixed\":{mask}}}",
                as_lists(CLASSIC, with_zeros)
            );
            assert_eq!(outcomes(&fresh), [Ok(CLASSIC.into())]);
        }
    }
}

#[test]
fn numbers_and_sets_in_prose_are_no_boards() {
    let grids = [
        nine_lines(CLASSIC),
        as_lists(CLASSIC, with_zeros),
        CLASSIC.into(),
    ];
    for prose in [
        "Score+50",
        "Time+60 and a bonus of note+75",
        "the set {1, 2, 3, 4, 5, 6, 7, 8, 9} once. Try this one.",
        "{1, 2, 3, 4, 5, 6, 7, 8, 9}",
        "A row such as (5, 3, 4, 6, 7, 8, 9, 1, 2) is complete.",
    ] {
        for grid in &grids {
            for gap in ["\n", "\n\n"] {
                for text in [
                    format!("{prose}{gap}{grid}"),
                    format!("{}{gap}{prose}", grid.trim_end()),
                ] {
                    assert_eq!(outcomes(&text), [Ok(CLASSIC.into())], "{text}");
                }
            }
        }
    }
    for rounded in ["5.3007E+80", "5,3007E+80", "6e+79"] {
        assert!(
            outcomes(rounded)[0]
                .as_ref()
                .unwrap_err()
                .contains("rounded")
        );
    }
}

#[test]
fn a_cell_written_as_a_json_escape_is_read_and_can_be_changed_in_place() {
    let escaped = |cell: char| match cell {
        '5' => "\\u0035".into(),
        '.' => "\\u00B7".into(),
        _ => cell.to_string(),
    };
    let lists = as_lists(CLASSIC, |cell| format!("\"{}\"", escaped(cell)));
    let line = format!(
        "{{\"title\":\"\\\\u0035\",\"p\":\"{}\"}}",
        String::from_iter(CLASSIC.chars().map(escaped))
    );
    assert_eq!(
        read(&line)[0].as_ref().unwrap().title.as_deref(),
        Some("\\u0035")
    );
    for text in [lists, line] {
        let mut rig = Rig::on_file("a.json", &text);
        assert_eq!(rig.digits(), CLASSIC);
        rig.keys("<tab>8<ctrl+s>");
        assert_eq!(
            rig.sandbox.read("a.json"),
            text.replacen("\"\\u0035", "\"8", 1)
        );
    }
}

#[test]
fn a_web_page_and_a_column_of_cells_each_get_one_true_error() {
    let cells: Vec<String> = CLASSIC.chars().map(with_zeros).collect();
    let threes: Vec<String> = cells.chunks(3).map(|three| three.join(" ")).collect();
    for (text, cause) in [
        (
            format!("<!DOCTYPE html>\n<html><body><pre>\n{CLASSIC}\n</pre>"),
            "web page",
        ),
        (format!("<HTML>{}", "<br><p>".repeat(50)), "web page"),
        ("<table>\n<tr><td>5</td></tr></table>".into(), "web page"),
        (cells.join("\n"), "these 81 lines"),
        (cells.join("\r\n\r\n").replace('0', "."), "these 81 lines"),
        (threes.join("\n"), "these 27 lines"),
    ] {
        let found = outcomes(&text);
        assert!(
            matches!(&found[..], [Err(error)] if error.contains(cause)),
            "{found:?}"
        );
    }
}
