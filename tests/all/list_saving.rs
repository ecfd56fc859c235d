//! Changes to a list, saved into the file's own text.

use std::fs;

use crate::support::*;

const DELETE: &str = ":delete-board<enter>";

/// `{A}`, `{B}` and `{C}` are one-line boards, `{a}`, `{b}` and `{c}` the same as grids, and `{0A}`
/// and so on the same with zeros.
fn spelt_out(text: &str) -> String {
    let mut text = text.to_string();
    for (name, board) in [("A", CLASSIC), ("B", BROKEN), ("C", DEAD_END)] {
        let grid = nine_lines(board).trim_end().to_string();
        for (name, board) in [
            (name.to_string(), board.to_string()),
            (name.to_lowercase(), grid),
        ] {
            text = text.replace(&format!("{{{name}}}"), &board);
            text = text.replace(&format!("{{0{name}}}"), &board.replace('.', "0"));
        }
    }
    text
}

#[track_caller]
fn assert_saved(name: &str, before: &str, keys: &str, after: &str) {
    for line_end in ["\n", "\r\n"] {
        let mut rig = Rig::on_file(name, spelt_out(before).replace('\n', line_end));
        rig.keys("B<home><enter>")
            .keys(&spelt_out(keys))
            .keys("<ctrl+s>")
            .shows(&format!("Saved {name}"))
            .lacks("*");
        assert_eq!(
            rig.sandbox.read(name),
            spelt_out(after).replace('\n', line_end)
        );
    }
}

#[test]
fn in_a_list_comments_stay_and_a_board_takes_its_own_text_along() {
    let list = "# mine\n{A} one\n{B}  1.2\n\n# hard\n{C} #three";
    assert_saved(
        "l.txt",
        list,
        "B<tab>}",
        "# mine\n{B}  1.2\n{A} one\n\n# hard\n{C} #three",
    );
    assert_saved(
        "l.txt",
        list,
        "B<tab>}B<tab>}",
        "# mine\n{B}  1.2\n\n# hard\n{C} #three\n{A} one",
    );
    assert_saved(
        "l.txt",
        list,
        DELETE,
        "# mine\n{B}  1.2\n\n# hard\n{C} #three",
    );
    assert_saved(
        "l.txt",
        list,
        &format!("]{DELETE}"),
        "# mine\n{A} one\n\n# hard\n{C} #three",
    );
    assert_saved(
        "l.txt",
        list,
        &format!("]]{DELETE}"),
        "# mine\n{A} one\n{B}  1.2\n\n# hard",
    );
    assert_saved(
        "l.txt",
        "# 1\n{A}\n# 2\n{B}\n",
        "B<tab>}",
        "# 2\n{B}\n# 1\n{A}\n",
    );
}

#[test]
fn a_new_board_is_written_like_its_neighbours() {
    assert_saved(
        "l.txt",
        "{0A} #one\n{0B}\n",
        "B<tab>a{C}B<tab>tnew<enter>",
        "{0A} #one\n{0C} #new\n{0B}\n",
    );
    assert_saved("l.sdm", "{0A} 1.2\n", "B<tab>a{C}", "{0A} 1.2\n{0C}\n");
    assert_saved(
        "l.txt",
        "Grid 01\n{0a}\nGrid 02\n{0b}\n",
        "B<tab>a{C}B<tab>tGrid 9<enter>",
        "Grid 01\n{0a}\nGrid 9\n{0c}\nGrid 02\n{0b}\n",
    );
    assert_saved(
        "l.txt",
        "{a}\n",
        "B<tab>a{C}B<tab>t2026<enter>",
        "{a}\n\n% 2026\n{c}\n",
    );
    assert_saved(
        "l.txt",
        ":0000:x:{A}:::\n",
        "B<tab>a{C}",
        ":0000:x:{A}:::\n:0000:x:{C}:::\n",
    );
    assert_saved(
        "l.txt",
        "# all new\n{0A}\n{0B}\n",
        &format!("B<tab>a{{C}}[{DELETE}]{DELETE}"),
        "# all new\n{0C}\n",
    );
}

#[test]
fn a_new_grid_gets_the_frame_of_its_neighbour() {
    let framed = |board: &str| {
        let rows = rows(board)
            .into_iter()
            .map(|row| format!("|{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..]));
        format!("+---+---+---+\n{}+---+---+---+\n", rows.collect::<String>())
    };
    let [a, b, c] = [CLASSIC, BROKEN, DEAD_END].map(framed);
    assert_saved(
        "l.txt",
        &format!("{a}\n{b}"),
        "B<tab>a{C}",
        &format!("{a}\n{c}\n{b}"),
    );
    assert_saved(
        "l.txt",
        &format!("{a}\n{b}"),
        "B<tab>}",
        &format!("{b}\n{a}"),
    );
}

#[test]
fn a_data_set_keeps_its_header_and_its_columns() {
    let set = "id,puzzle,source\n1,\"{0A}\",\"7, b\"\n2,\"{0B}\",8\n";
    assert_saved("l.csv", set, "]B<tab>a{C}", &format!("{set},\"{{0C}}\",\n"));
    assert_saved("l.csv", set, DELETE, "id,puzzle,source\n2,\"{0B}\",8\n");
}

#[test]
fn a_grid_takes_its_title_its_solution_and_its_statistics_along() {
    let first = format!("% one\n{{a}}\n\n{}Number of Givens: 30", nine_lines(SOLVED));
    let file = format!("# mine\n\n{first}\n\nTwo\n{{b}}\n");
    assert_saved(
        "l.txt",
        &file,
        "B<tab>}",
        &format!("# mine\n\nTwo\n{{b}}\n\n{first}\n"),
    );
    assert_saved("l.txt", &file, DELETE, "# mine\n\nTwo\n{b}\n");
}

#[test]
fn a_damaged_board_is_moved_or_deleted_as_it_stands() {
    let cut = &CLASSIC[1..];
    let file = format!("{{A}}\n{cut} cut\n{{B}}\n");
    assert_saved(
        "l.txt",
        &file,
        "]B<tab>}",
        &format!("{{A}}\n{{B}}\n{cut} cut\n"),
    );
    assert_saved("l.txt", &file, &format!("]{DELETE}"), "{A}\n{B}\n");
    let mut rig = Rig::on_file("l.txt", spelt_out(&file));
    rig.keys("ll4<ctrl+s><enter>")
        .shows("Saved l.jsonl, without damaged boards")
        .shows("1 of 2")
        .lacks("*");
}

#[test]
fn labels_are_changed_where_they_stand() {
    assert_saved(
        "l.txt",
        "{A} #one\n{B}\n",
        "B<tab>t!<enter>]B<tab>ttwo<enter>",
        "{A} #one!\n{B} two\n",
    );
    assert_saved(
        "l.txt",
        "{A} #one\n{B}\n",
        "B<tab>t<ctrl+u><enter>",
        "{A}\n{B}\n",
    );
    assert_saved(
        "l.txt",
        "One\n{a}\n\n%Two\n{b}\n",
        "B<tab>t<ctrl+u>1<enter>]B<tab>t<ctrl+u><enter>",
        "% 1\n{a}\n\n{b}\n",
    );
    assert_saved(
        "a.sdk",
        "#DOld\n#C keep\n{a}\n",
        "B<tab>t<ctrl+u>New<enter>:date<enter>today<enter>",
        "#B today\n#DNew\n#C keep\n{a}\n",
    );
    let played = format!(
        "#A Me\n[Puzzle]\n{{a}}\n[State]\n{}",
        nine_lines(&CLASSIC.replacen('.', "4", 1))
    );
    assert_saved("a.sdk", "{a}\n", "ll4:author<enter>Me<enter>", &played);
}

#[test]
fn in_a_collection_only_the_changed_lines_are_written_and_unknown_fields_stay() {
    let other = "{ \"givens\": \"{B}\", \"ninefold\": 1 }";
    let file = format!("{{\"ninefold\":1,\"id\":7,\"givens\":\"{{A}}\"}}\n{other}\n");
    let after =
        format!("{other}\n{{\"ninefold\":1,\"givens\":\"{{A}}\",\"title\":\"x\",\"id\":7}}\n");
    assert_saved("l.jsonl", &file, "B<tab>tx<enter>B<tab>}", &after);
}

#[test]
fn undoing_after_a_save_gives_the_first_bytes_back() {
    let list = "{A} 1.2\n{B} 3.4\n";
    assert_saved("l.txt", list, &format!("{DELETE}<ctrl+s>u"), list);
}

#[test]
fn a_new_title_is_written_in_the_files_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let mut rig = Rig::on_file("l.txt", encode(&spelt_out("{A} café\n{B}\n")));
        rig.keys("B<tab>}[B<tab>tété<enter><ctrl+s>").shows("Saved");
        assert_eq!(
            fs::read(rig.sandbox.path("l.txt")).unwrap(),
            encode(&spelt_out("{B} été\n{A} café\n"))
        );
    }
}

#[test]
fn what_a_file_cannot_hold_is_named_and_the_file_left_alone() {
    for (name, file, keys, cause) in [
        ("l.sdk", "{a}\n", "B<tab>a", "holds one board"),
        (
            "l.sdm",
            "{A} 1.2\n{B}\n",
            "B<tab>tx<enter>",
            "cannot hold the title",
        ),
        (
            "l.sdm",
            "{A}\n{B}\n",
            ":author<enter>x<enter>",
            "cannot hold the author",
        ),
        (
            "l.csv",
            "puzzle\n{A}\n{B}\n",
            "B<tab>tx<enter>",
            "cannot hold the title",
        ),
        (
            "l.csv",
            "{A},one\n{B},two\n",
            "B<tab>t<ctrl+u>@SUM(A1)<enter>",
            "cannot hold the title",
        ),
        ("l.json", "[\"{A}\",\"{B}\"]", "B<tab>}", "but not added"),
    ] {
        let mut rig = Rig::on_file(name, spelt_out(file));
        rig.size = (120, 36);
        rig.keys(keys)
            .keys("<ctrl+s>")
            .shows(cause)
            .keys("<enter>")
            .shows("Saved l.jsonl")
            .lacks("*");
        assert_eq!(rig.sandbox.read(name), spelt_out(file));
    }
}

#[test]
fn save_as_may_leave_a_title_behind_but_a_typed_one_stays_as_unsaved_work() {
    let mut rig = Rig::on_file("l.txt", spelt_out("{A} one\n{B} two\n"));
    rig.keys("S~/a.csv<enter>")
        .shows("without the title")
        .lacks("*");
    assert_eq!(rig.boards(), [CLASSIC, BROKEN]);
    rig.keys("B<tab>tmine<enter>S~/b.sdm<enter>")
        .shows("without the title")
        .shows("b.sdm *")
        .shows("mine");
}

/// The words of the screen, whatever line each is on.
fn words_on(rig: &Rig) -> String {
    let screen = rig.screen().replace('│', " ");
    Vec::from_iter(screen.split_whitespace()).join(" ")
}

#[test]
fn boards_in_markup_or_code_are_edited_in_place_but_no_line_comes_or_goes() {
    let as_rows = |board: &str, start: &str, between: &str, end: &str| -> String {
        let row = |row: &str| {
            Vec::from_iter(row.chars().map(String::from))
                .join(between)
                .replace('.', "0")
        };
        rows(board)
            .into_iter()
            .map(|cells| format!("{start}{}{end}\n", row(cells)))
            .collect()
    };
    let twice = |around: &dyn Fn(&str) -> String| [CLASSIC, DEAD_END].map(around).join("\n");
    for (name, file) in [
        (
            "l.md",
            "# Two\n\n```\n{a}\n```\n\n```text\n{c}\n```\n".into(),
        ),
        ("l.txt", "One\n~~~\n{a}\n~~~\n\nTwo\n~~~\n{c}\n~~~\n".into()),
        (
            "l.md",
            "| n | puzzle |\n|---|---|\n| 1 | {A} |\n| 2 | {C} |\n".into(),
        ),
        ("l.md", "n | puzzle\n--|--\n1 | {A}\n2 | {C}\n".into()),
        ("l.md", "- {A}\n- {C}\n".into()),
        ("l.md", "1. `{A}`\n2. `{C}`\n".into()),
        ("l.py", "p0 = \"{A}\"\np1 = \"{C}\"\n".into()),
        ("l.txt", "solve('{A}')\nsolve('{C}')\n".into()),
        (
            "l.py",
            "one = \"\"\"\n{a}\n\"\"\"\n\ntwo = \"\"\"\n{c}\n\"\"\"\n".into(),
        ),
        (
            "l.js",
            "const one = `\n{a}\n`;\n\nconst two = `\n{c}\n`;\n".into(),
        ),
        ("l.yaml", "one: {A}\ntwo: {C}\n".into()),
        (
            "l.yaml",
            twice(&|board| {
                format!(
                    "grid{}:\n{}",
                    &board[..1],
                    as_rows(board, "  - [", ", ", "]")
                )
            }),
        ),
        (
            "l.tex",
            twice(&|board| {
                format!(
                    "\\begin{{tabular}}\n{}\\end{{tabular}}\n",
                    as_rows(board, "", " & ", " \\\\")
                )
            }),
        ),
        ("l.txt", "<pre>\n{a}\n</pre>\n\n<pre>\n{c}\n</pre>\n".into()),
    ] {
        let file: String = spelt_out(&file);
        for keys in [
            "B<tab>}",
            DELETE,
            "B<tab>a{B}",
            "B<tab>t<ctrl+u>Mine<enter>",
        ] {
            let mut rig = Rig::on_file(name, &file);
            let words = words_on(
                rig.keys("B<home><enter>")
                    .keys(&spelt_out(keys))
                    .keys("<ctrl+s>"),
            );
            assert!(
                words.contains("other code") && words.contains("Save as l.jsonl?"),
                "{keys} in\n{file}\n{words}"
            );
            assert_eq!(
                rig.keys("<enter>")
                    .shows("Saved l.jsonl")
                    .sandbox
                    .read(name),
                file
            );
        }
        let mut rig = Rig::on_file(name, &file);
        rig.keys("<tab>8<ctrl+s>").shows("Saved");
        assert_eq!(rig.sandbox.read(name).replacen('8', "5", 1), file);
    }
}

#[test]
fn in_a_list_a_solution_goes_with_its_puzzle() {
    let other = |board: &str| -> String { board.chars().rev().collect() };
    for form in [
        "{P}\nSolution: {S}",
        "Puzzle: {P}\nSolution:\n{S}",
        "Solution: {S}\n{P}",
        "Solved\n{S}\n{P}",
    ] {
        let pair =
            |puzzle: &str, solution: &str| form.replace("{P}", puzzle).replace("{S}", solution);
        let (one, two) = (pair(CLASSIC, SOLVED), pair(&other(CLASSIC), &other(SOLVED)));
        for gap in ["\n", "\n\n"] {
            let file = format!("{one}{gap}{two}\n");
            assert_saved("l.txt", &file, "B<tab>}", &format!("{two}{gap}{one}\n"));
            assert_saved("l.txt", &file, DELETE, &format!("{two}\n"));
            assert_saved(
                "l.txt",
                &file,
                "B<tab>a{C}",
                &format!("{one}{gap}{{C}}{gap}{two}\n"),
            );
        }
    }
}

#[test]
fn a_change_that_would_be_misread_is_declined_with_its_reason() {
    let with_solution = format!("{{A}}\nSolution: {SOLVED}\n{{C}}\n");
    for (file, keys, reason) in [
        (
            "{A}\n{B}\n",
            "B<tab>t12 May<enter>",
            "cannot begin with a digit",
        ),
        (
            "{A}\n{B}\n",
            "B<tab>thard, really<enter>",
            "or hold , ; or =",
        ),
        (&with_solution, "<tab>8", "would be read as a board"),
        (
            "{a}\n\n{c}\n",
            &format!("B<tab>a{SOLVED}"),
            "board 2 is full",
        ),
        ("{A} {B}\n", "B<tab>}", "share a line"),
    ] {
        let mut rig = Rig::on_file("l.txt", spelt_out(file));
        let words = words_on(rig.keys(keys).keys("<ctrl+s>"));
        assert!(
            words.contains(reason) && words.contains("l.jsonl?"),
            "{words}"
        );
    }
}
