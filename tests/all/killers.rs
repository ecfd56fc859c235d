//! Killers, against the oracle: checking, solving, making, practising, and their files.

use expect_test::expect_file;
use ninefold::internal::Dice;
use ninefold::{Cage, Cell, ReadErrorKind, Reader, Rules, RulesError};
use serde_json::{Value, json};

use crate::kinds::{assert_agreement, generated, random_rules, text};
use crate::support::links::f_puzzles;
use crate::support::oracle::AnyRules;
use crate::support::*;

const KILLERS: [&str; 5] = [
    "--variant killer",
    "--size 6 --variant killer",
    "--size 8 --variant killer,diagonal",
    "--size 5 --variant killer,jigsaw",
    "--variant killer,windoku",
];

fn converted(text: &str) -> Value {
    let ran = Sandbox::new().pipe(text, "convert --to jsonl");
    assert_eq!((ran.code, ran.json().len()), (0, 1), "{text}\n{}", ran.err);
    ran.json().remove(0)
}

/// The sum of each cage, and the places of its cells on a 9x9.
fn cages_of(line: &Value) -> Vec<(u64, Vec<usize>)> {
    let places = |cage: &Value| {
        cage["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|name| cell(name.as_str().unwrap()).index())
            .collect()
    };
    line["cages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cage| (cage["sum"].as_u64().unwrap(), places(cage)))
        .collect()
}

/// The cages are cut from a solution, anywhere on the board. Some have no sum or a wrong one, and some cells no cage.
#[test]
fn the_validator_and_the_solver_agree_with_the_oracle_on_random_cages() {
    let mut verdicts = [0; 5];
    for seed in 0..rounds(200) {
        let dice = &mut Dice::new(seed, 40);
        let (mut line, rules) = random_rules(dice);
        let mut board = vec![b'.'; rules.cells().len()];
        let Some(solution) = rules
            .count_solutions(&ninefold::Grid::EMPTY, 1)
            .ok()
            .filter(|&count| count > 0)
            .and_then(|_| AnyRules::of(&line).solutions(&board, 1).pop())
        else {
            continue;
        };
        let mut left = Vec::from_iter(rules.cells().iter().zip(solution.bytes()));
        let mut cages = Vec::new();
        for _ in 0..left.len() / 3 {
            let mut cells = Vec::new();
            for _ in 0..(2 + dice.below(3)).min(left.len()) {
                let at = dice.below(left.len().min(rules.size() + 1));
                if cells.iter().all(|&(_, digit)| digit != left[at].1) {
                    cells.push(left.remove(at));
                }
            }
            let sum = cells.iter().map(|(_, digit)| digit - b'0').sum::<u8>()
                + u8::from(dice.below(25) == 0);
            cages.push(Cage::new(
                cells.into_iter().map(|(cell, _)| cell),
                Some(sum).filter(|_| dice.below(12) > 0),
            ));
        }
        let rules = rules.with_cages(cages).unwrap();
        let stated = |cage: &Cage| json!({"sum": cage.sum(), "cells": Vec::from_iter(cage.cells().iter().map(|cell| cell.to_string()))});
        line["cages"] = rules.cages().iter().map(stated).collect();
        let oracle = AnyRules::of(&line);
        for (step, at) in dice
            .shuffled(0..board.len())
            .into_iter()
            .enumerate()
            .take(4 * rules.size())
        {
            board[at] = if dice.below(4) > 0 {
                solution.as_bytes()[at]
            } else {
                b'1' + dice.below(rules.size()) as u8
            };
            if step >= rules.size() - 2 {
                verdicts[assert_agreement(&rules, &oracle, &board)] += 1;
            }
            if !oracle.conflicts(&board).is_empty() {
                board[at] = b'.';
            }
        }
    }
    assert!(
        verdicts[..4].iter().all(|&count| count > 20),
        "{verdicts:?}"
    );
}

#[test]
fn a_cage_that_merely_cannot_be_finished_is_valid() {
    let rules = Rules::CLASSIC
        .with_cages([Cage::new(
            [cell("r1c1"), cell("r1c2"), cell("r5c5")],
            Some(10),
        )])
        .unwrap();
    let said = |first: char, second: char, third: char| {
        let board = format!("{first}{second}{}{third}{}", ".".repeat(38), ".".repeat(40));
        Vec::from_iter(
            rules
                .violations(&grid(&board))
                .iter()
                .map(ToString::to_string),
        )
    };
    assert_eq!(said('9', '.', '.'), [""; 0]);
    assert_eq!(said('9', '1', '.'), ["cage at r1c1: already 10 of 10"]);
    assert_eq!(said('1', '2', '3'), ["cage at r1c1: 6, not 10"]);
    assert_eq!(said('4', '2', '4'), ["cage at r1c1: 4 at r1c1, r5c5"]);
    assert_eq!(
        rules.with_cages([Cage::new(Cell::all().take(2), None); 2]),
        Err(RulesError::Cage(cell("r1c1")))
    );
}

#[test]
fn a_broken_sum_in_json_has_its_total_and_all_its_cells_and_no_digit() {
    let line = json!({"ninefold": 2, "size": 4, "givens": "4...............", "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]});
    let ran = Sandbox::new().pipe(line.to_string(), "check --json");
    let expected =
        json!([{"unit": "cage", "index": 1, "sum": 3, "total": 4, "cells": ["r1c1", "r1c2"]}]);
    assert_eq!((ran.code, &ran.json()[0]["conflicts"]), (1, &expected));
}

#[test]
fn each_kind_of_killer_is_made_at_each_grade_with_one_solution_and_lasts() {
    let mut made = String::new();
    for flags in KILLERS {
        for grade in ["easy", "medium", "hard", "expert", "extreme"] {
            let line = generated(&format!("{flags} --difficulty {grade}"), 1).remove(0);
            let graded = Sandbox::new().pipe(line.to_string(), "grade --json").json();
            assert_eq!(
                [&graded[0]["verdict"], &graded[0]["grade"]],
                ["unique", grade],
                "{flags}"
            );
            let givens = text(&line, "givens")
                .iter()
                .filter(|&&symbol| symbol != b'.')
                .count();
            assert!(givens <= if grade == "easy" { 3 } else { 0 }, "{line}");
            let oracle = AnyRules::of(&line);
            assert!(
                oracle.size > 6 || oracle.solutions(text(&line, "givens"), 2).len() == 1,
                "{line}"
            );
            made += &Sandbox::new()
                .pipe(line.to_string(), "convert --to solo")
                .out;
        }
    }
    expect_file!["../fixtures/killer-seeds.txt"].assert_eq(&made);
}

#[test]
fn a_killer_comes_back_from_each_format_that_holds_it_and_the_others_refuse() {
    for flags in KILLERS {
        let line = generated(&format!("{flags} --difficulty easy"), 1).remove(0);
        for format in [
            "jsonl",
            "solo",
            "sudokupad",
            "sdk",
            "line",
            "grid",
            "csv",
            "sudokuwiki",
        ] {
            let ran = Sandbox::new().pipe(line.to_string(), &format!("convert --to {format}"));
            if matches!(format, "jsonl" | "sudokupad")
                || (format == "solo" && !flags.contains("windoku"))
            {
                let back = converted(&ran.out);
                assert!(
                    ["givens", "cages", "extra", "size"]
                        .iter()
                        .all(|field| back[field] == line[field]),
                    "{format} {back}"
                );
            } else {
                assert!(
                    ran.code == 2 && ran.err.contains("cannot hold"),
                    "{format}: {ran:?}"
                );
            }
        }
    }
    let stored = include_str!("../fixtures/collection-2-cages.jsonl");
    assert_eq!(
        Sandbox::new().pipe(stored, "convert --to jsonl").out,
        stored
    );
    assert_eq!(
        Reader::new(stored.as_bytes())
            .next()
            .unwrap()
            .unwrap_err()
            .kind(),
        ReadErrorKind::Unsupported
    );
}

#[test]
fn both_forum_strings_and_a_sudokuwiki_link_give_the_same_killer() {
    let line = generated("--variant killer --difficulty medium", 1).remove(0);
    let cages = cages_of(&line);
    let cage_at = |at: usize| {
        cages
            .iter()
            .position(|(_, cells)| cells.contains(&at))
            .unwrap()
    };
    let numbers: String = (0..81)
        .map(|at| format!("{}:", 256 * cages[cage_at(at)].0 as usize + cage_at(at)))
        .collect();

    let (mut pointers, mut sums) = ([b' '; 81], [0; 81]);
    for (sum, cells) in &cages {
        (pointers[cells[0]], sums[cells[0]]) = (
            b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"[*sum as usize],
            *sum,
        );
        for &at in cells.iter().cycle().take(81) {
            let ways = [(b'<', 0, -1), (b'>', 0, 1), (b'^', -1, 0), (b'v', 1, 0)];
            let is_known = |&&(_, down, right): &&(u8, isize, isize)| {
                let (row, column) = (at as isize / 9 + down, at as isize % 9 + right);
                (0..9).contains(&column)
                    && cells
                        .iter()
                        .any(|&next| next as isize == row * 9 + column && pointers[next] != b' ')
            };
            if let Some(way) = ways.iter().find(is_known).filter(|_| pointers[at] == b' ') {
                pointers[at] = way.0;
            }
        }
    }
    let pointers = str::from_utf8(&pointers).unwrap();

    let mut colours = [0; 81];
    for (_, cells) in &cages {
        let touches = |other: usize| {
            cells
                .iter()
                .any(|&at| (at / 9).abs_diff(other / 9) + (at % 9).abs_diff(other % 9) == 1)
        };
        let free = (1..)
            .find(|&colour| !(0..81).any(|other| colours[other] == colour && touches(other)))
            .unwrap();
        for &at in cells {
            colours[at] = free;
        }
    }
    let link = format!(
        "https://www.sudokuwiki.org/killersudoku.aspx?bd={},{}",
        colours.map(|colour| colour.to_string()).concat(),
        sums.map(|sum| format!("{sum:02}")).concat()
    );

    for text in [
        format!("3x3::k:{numbers}"),
        format!("\u{feff}\"{pointers}\"\r\n"),
        link.clone(),
    ] {
        assert_eq!(converted(&text)["cages"], line["cages"], "{text}");
    }
    assert_eq!(
        converted(&format!("3x3:d:k:{numbers}"))["extra"],
        json!(["diagonal"])
    );
    assert_eq!(
        converted(&format!("{pointers} # Friday"))["title"],
        "Friday"
    );
    let with_cages = |cages: Value| {
        json!({"ninefold": 2, "size": 4, "givens": ".".repeat(16), "cages": cages}).to_string()
    };
    for (text, words) in [
        (pointers[1..].into(), "has 80 cells, not 81"),
        (
            format!("<{}", &pointers[1..]),
            "the cage of r1c1 leads to no sum",
        ),
        (format!("3x3::k:{numbers}+1=2:"), "may be a rule"),
        (format!("3x3::k:x{numbers}"), "no number for r1c1"),
        (
            link.replacen(&format!(",{:02}", sums[0]), ",00", 1),
            "the cage at r1c1 has 0 sums",
        ),
        (
            with_cages(json!([{"cells": ["r1c1"]}, {"cells": ["r1c1", "r1c2"]}])),
            "shares a cell",
        ),
        (with_cages(json!([{"cells": ["r1c5"]}])), "leaves the board"),
        (
            with_cages(json!([{"sum": 0, "cells": ["r1c1"]}])),
            "\"cages\" must be",
        ),
        (
            f_puzzles(|puzzle| puzzle["killercage"] = json!([{"cells": ["R1C1"], "value": "<5"}])),
            "no sum",
        ),
    ] {
        let ran = Sandbox::new().pipe(text.clone(), "solve");
        assert!(ran.code == 2 && ran.err.contains(words), "{text}: {ran:?}");
    }
}

#[test]
fn every_drill_plants_repeats_in_cages_and_wrong_totals_as_the_oracle_sees_them() {
    for drill in ["judge", "find", "units", "fit", "repair", "proofread"] {
        let (mut broken, mut repeats, mut totals) = (0, 0, 0);
        for flags in KILLERS.into_iter().chain(["--size 4 --variant killer"]) {
            for line in Sandbox::new()
                .run(&format!(
                    "practice --json --drill {drill} {flags} --ramp --seed 2 --count {}",
                    rounds(25)
                ))
                .json()
            {
                let (oracle, mut board) = (AnyRules::of(&line), text(&line, "board").to_vec());
                let place = |name: &Value| {
                    name.as_str()
                        .map(cell)
                        .map(|cell| cell.row() * oracle.size + cell.column())
                };
                if let Some(at) = place(&line["cell"]) {
                    board[at] = b'0' + line["digit"].as_u64().unwrap() as u8;
                }
                let conflicts = oracle.conflicts(&board);
                assert_eq!(
                    line[if drill == "fit" {
                        "clashes"
                    } else {
                        "conflicts"
                    }]
                    .as_array()
                    .unwrap()
                    .len(),
                    conflicts.len(),
                    "{line}"
                );
                broken += usize::from(!conflicts.is_empty());
                let is_of_cages_alone = conflicts.iter().all(|words| words.starts_with("cage"));
                repeats += usize::from(
                    is_of_cages_alone
                        && conflicts
                            .iter()
                            .any(|words| words.matches(" at ").count() == 2),
                );
                totals += usize::from(
                    is_of_cages_alone
                        && conflicts
                            .iter()
                            .any(|words| words.matches(" at ").count() == 1),
                );
                if drill == "repair" {
                    line["cells"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter_map(place)
                        .for_each(|at| board[at] = b'.');
                    assert_eq!(oracle.conflicts(&board), [""; 0], "{line}");
                }
            }
        }
        assert!(
            broken > 50 && totals * 10 > broken && repeats > 0,
            "{drill}: {repeats} and {totals} of {broken}"
        );
    }
}

#[test]
fn a_printed_killer_has_dashes_and_each_sum() {
    let (sandbox, line) = (
        Sandbox::new(),
        generated("--variant killer --difficulty medium", 1).remove(0),
    );
    assert_eq!(sandbox.pipe(line.to_string(), "convert -o a.svg").code, 0);
    let (svg, cages) = (sandbox.read("a.svg"), cages_of(&line));
    let numbers = svg
        .split("</text>")
        .filter_map(|part| part.rsplit('>').next()?.parse::<u64>().ok());
    assert!(numbers.eq(cages.iter().map(|(sum, _)| *sum)));
    let joins = |cells: &Vec<usize>| {
        cells
            .iter()
            .map(|&at| {
                usize::from(cells.contains(&(at + 9)))
                    + usize::from(at % 9 < 8 && cells.contains(&(at + 1)))
            })
            .sum::<usize>()
    };
    assert_eq!(
        svg.matches("stroke-dasharray").count(),
        4 * 81 - 2 * cages.iter().map(|(_, cells)| joins(cells)).sum::<usize>()
    );
}
