//! The collection format.

use ninefold::Square;

use crate::support::*;

const FIXTURE: &str = include_str!("../fixtures/collection-1.jsonl");

fn line(fields: &str) -> String {
    format!("{{\"ninefold\":1,\"givens\":\"{CLASSIC}\"{fields}}}\n")
}

#[test]
fn version_1_opens_whole_and_is_written_back_the_same() {
    let first = read(FIXTURE).remove(0).unwrap();
    assert_eq!(first.board.get(cell("r1c3")), Square::Entry(digit(4)));
    assert_eq!(format!("{:?}", first.board.marks(cell("r1c4"))), "{2 6}");
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(FIXTURE, "convert --to jsonl");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), (FIXTURE, ""));
    let sdk = sandbox
        .pipe(FIXTURE.lines().next().unwrap(), "convert --to sdk")
        .out;
    assert!(sdk.starts_with("#A An author\n#D Friday\n#B 27/08/2009\n#C A comment\n[Puzzle]"));
}

#[test]
fn empty_fields_are_left_out_and_unknown_ones_kept_to_the_letter() {
    let unknown = r#","id":123456789012345678901234567890,"tags":{"b":1.50,"a":[]}"#;
    let text = line(&format!(
        r#","title":"","author":null,"marks":{{}}{unknown}"#
    ));
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.pipe(text.clone(), "convert --to jsonl").out,
        line(unknown)
    );
    assert!(
        sandbox
            .pipe(text, "convert --to sdk")
            .err
            .contains("leaves out other fields")
    );
}

#[test]
fn a_collection_that_a_tool_has_reformatted_reads_the_same() {
    let values: Vec<serde_json::Value> = FIXTURE
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let sorted: String = values.iter().map(|value| format!("{value}\r\n")).collect();
    let spread: String = values.iter().map(|value| format!("{value:#}\n")).collect();
    for text in [
        sorted,
        spread,
        serde_json::to_string_pretty(&values).unwrap(),
    ] {
        assert_eq!(Sandbox::new().pipe(text, "convert --to jsonl").out, FIXTURE);
    }
}

#[test]
fn a_damaged_line_costs_one_board_and_is_named() {
    for (damaged, cause) in [
        (format!("{}\n", &line("")[..60]), "not valid JSON"),
        ("{\"nine\n".into(), "not valid JSON"),
        (line("").replace(":1", ":3"), "needs a newer ninefold"),
        (line("").replace("53..", "53."), "81 digits and dots"),
        (line(r#","marks":{"r0c1":"1"}"#), "\"marks\" must be"),
        (line(r#","title":7"#), "\"title\" must be text"),
        (
            line(&format!(",\"entries\":\"{BROKEN}\"")),
            "contradicts the given at r1c1",
        ),
        (
            line(&format!(",\"headers\":[\"{BROKEN}\"]")),
            "begin with #",
        ),
    ] {
        let boards = read([line(""), damaged, line("")].concat());
        assert!(
            boards.len() == 3 && boards[0].is_ok() && boards[2].is_ok(),
            "{cause}"
        );
        let error = boards[1].as_ref().unwrap_err();
        assert!(
            error.line() == Some(2) && error.to_string().contains(cause),
            "{error}"
        );
    }
}
