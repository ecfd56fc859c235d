use crate::support::*;

fn pages(sandbox: &Sandbox, name: &str) -> usize {
    let pdf = String::from_utf8_lossy(&std::fs::read(sandbox.path(name)).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF") && pdf.trim_end().ends_with("%%EOF"));
    pdf.matches("/Type /Page\n").count()
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text().map(String::from))
        .collect()
}

#[test]
fn boards_are_shared_out_over_pages() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", format!("{CLASSIC}\n").repeat(7));
    for (flags, expected) in [
        ("", 2),
        ("--per-page 1", 7),
        ("--per-page 6 --paper letter", 2),
        ("--solutions", 4),
    ] {
        assert_eq!(
            sandbox
                .run(&format!("convert list.txt -o a.pdf {flags}"))
                .code,
            0
        );
        assert_eq!(pages(&sandbox, "a.pdf"), expected, "{flags}");
    }
}

#[test]
fn an_svg_has_the_givens_the_solution_and_a_title_that_stays_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.sdk", format!("#D </text> & co\n{}", nine_lines(CLASSIC)))
        .run("convert a.sdk -o a.svg --solutions");
    let texts = texts(&sandbox.read("a.svg"));
    assert_eq!(texts[0], "</text> & co");
    assert_eq!(
        texts
            .into_iter()
            .filter(|text| text.len() == 1)
            .collect::<String>(),
        CLASSIC.replace('.', "") + SOLVED
    );
}

#[test]
fn a_worksheet_has_what_a_class_needs_and_a_key_of_marked_grids() {
    let sandbox = Sandbox::new();
    let flags = "--drill judge --count 6 --seed 1 --ramp";
    sandbox.run(&format!("practice {flags} -o sheet.svg"));
    let svg = sandbox.read("sheet.svg");
    let (sheet, key) = svg.split_once("Answer key").unwrap();
    for (words, count) in [
        ("Name ___", 2),
        ("The rule: ", 2),
        ("Circle one:", 6),
        ("<circle", 0),
    ] {
        assert_eq!(sheet.matches(words).count(), count, "{words}");
    }
    assert!(key.contains("Drill judge, levels 1 to 5, seed 1.   Page 3 of 3"));

    let mut clashing = 0;
    for (number, question) in (1..).zip(sandbox.run(&format!("practice {flags} --json")).json()) {
        let answer = if question["valid"] == true {
            "Yes"
        } else {
            "No"
        };
        assert!(key.contains(&format!(">{number}. {answer}<")));
        let board = grid(question["board"].as_str().unwrap());
        let clashes = |(cell, digit)| {
            board
                .iter()
                .any(|other| other.1 == digit && oracle::sees(cell, other.0))
        };
        clashing += board.iter().filter(|&held| clashes(held)).count();
    }
    assert!(clashing > 0);
    assert_eq!(key.matches("<circle").count(), clashing);
}

#[test]
fn no_words_of_a_worksheet_are_cut_or_speak_of_keys() {
    let sandbox = Sandbox::new();
    for flags in [
        "--level 5 -n 60",
        "--drill proofread --ramp",
        "--per-page 6 --paper letter",
        "--per-page 1",
    ] {
        sandbox.run(&format!("practice --seed 2 {flags} -o sheet.svg"));
        for text in texts(&sandbox.read("sheet.svg")) {
            assert!(!text.contains('…') && !text.contains("Select"), "{text}");
        }
    }
}

#[test]
fn the_practice_menu_prints_a_worksheet_that_its_seed_makes_again() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n").repeat(2));
    rig.keys("pjj<ctrl+p>")
        .lacks("Solutions")
        .keys("<enter>")
        .shows("Print a worksheet")
        .keys("~/a.svg<enter>")
        .shows("Wrote a.svg");
    let sheet = rig.sandbox.read("a.svg");
    let (_, rest) = sheet
        .split_once("Drill find, levels 1 to 5, seed ")
        .unwrap();
    let (seed, _) = rest.split_once('.').unwrap();
    rig.sandbox.run(&format!(
        "practice --drill find --ramp --seed {seed} -o b.svg"
    ));
    assert!(rig.sandbox.read("b.svg") == sheet);
}

#[test]
fn printing_from_the_editor_does_not_count_as_saving() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n").repeat(9));
    rig.keys("ll4S~/a.pdf<enter>")
        .shows("Print all 9 boards")
        .keys("t")
        .shows("Wrote a.pdf")
        .shows("list.txt *");
    assert_eq!(pages(&rig.sandbox, "a.pdf"), 1);
    assert_eq!(
        pages(
            &rig.keys("S~/a.pdf<enter>a")
                .shows("already exists")
                .keys("y")
                .sandbox,
            "a.pdf"
        ),
        3
    );
}

#[test]
fn a_booklet_has_a_heading_page_numbers_and_each_puzzles_title_and_grade() {
    let list = format!(
        "{CLASSIC} Monday
{}",
        format!(
            "{DEAD_END}
"
        )
        .repeat(4)
    );
    for (flags, heading) in [("", ">Week one<"), ("--heading Club", ">Club<")] {
        let sandbox = Sandbox::new();
        sandbox.pipe(&*list, &format!("convert -o week_one.svg {flags}"));
        let pages = sandbox.read("week_one.svg");
        assert_eq!(pages.matches(heading).count(), 2);
        for text in [
            ">Page 1 of 2<",
            ">Page 2 of 2<",
            ">1. Monday<",
            ">Puzzle 5<",
            ">easy<",
        ] {
            assert_eq!(pages.matches(text).count(), 1, "{text}");
        }
    }
}

/// Converts a board of this title, on a system whose only fonts are the fixtures, whose letters are blocks.
#[cfg(target_os = "linux")]
fn printed(sandbox: &Sandbox, title: &str, name: &str) -> (i32, String) {
    let fonts = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fonts");
    sandbox
        .write(
            "fonts.conf",
            format!("<fontconfig><dir>{fonts}</dir></fontconfig>"),
        )
        .write("a.sdk", format!("#D {title}\n{}", nine_lines(CLASSIC)));
    let mut command = sandbox.command(&format!("convert a.sdk -o {name}"));
    let output = command
        .env("FONTCONFIG_FILE", sandbox.path("fonts.conf"))
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Only on Linux does a file say which fonts there are.
#[cfg(target_os = "linux")]
#[test]
fn letters_that_helvetica_lacks_come_from_a_system_font_or_are_warned_of() {
    let sandbox = Sandbox::new();
    let pdf =
        || String::from_utf8_lossy(&std::fs::read(sandbox.path("a.pdf")).unwrap()).into_owned();
    for (title, shapes) in [
        ("Zażółć", 3),
        ("Zaz\u{307}o\u{301}łc\u{301}", 3),
        ("Κυριακή", 7),
        ("Été", 0),
        (
            "Sun\u{fe0f}day\u{200d} \u{2068}puz\u{ad}zle\u{2069}\u{200b}",
            0,
        ),
        // These two are only in the variable font.
        ("数独\u{e0100}", 2),
    ] {
        assert_eq!(printed(&sandbox, title, "a.pdf"), (0, String::new()));
        assert_eq!(
            (pdf().matches(" cm\n").count(), pdf().contains("?)")),
            (shapes, false),
            "{title}"
        );
    }
    for (title, cause) in [
        ("Среда", "no font on this system has the С"),
        ("الأحد", "needs shaping"),
    ] {
        let (code, warning) = printed(&sandbox, title, "a.pdf");
        assert!(
            code == 0 && warning.contains(cause) && warning.contains(title),
            "{warning}"
        );
        assert_eq!(printed(&sandbox, title, "a.svg"), (0, String::new()));
        assert!(texts(&sandbox.read("a.svg")).contains(&title.into()));
    }
}

#[test]
fn the_editor_asks_before_it_prints_question_marks() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys(":title<enter>שבת<enter><ctrl+p><enter>~/b<enter>")
        .shows("shaping");
    assert!(!rig.sandbox.path("b.pdf").exists());
    rig.keys("y").shows("Wrote b.pdf");
}

#[test]
fn a_title_is_measured_by_its_letters_and_keeps_to_its_grid() {
    let sandbox = Sandbox::new();
    let list = ["W", "i", "i", "i"]
        .map(|letter| format!("{CLASSIC} {}\n", letter.repeat(60)))
        .concat();
    sandbox.pipe(list, "convert -o a.svg");
    let texts = texts(&sandbox.read("a.svg"));
    // A column is 238 points. In bold at 7.5, `1. ` and the ellipsis take 16, and a W takes 7.08.
    assert!(
        texts.contains(&format!("1. {}…", "W".repeat(31))),
        "{texts:?}"
    );
    assert!(texts.contains(&format!("2. {}", "i".repeat(60))));
}

#[test]
fn crop_gives_one_bare_grid_and_captions_can_be_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write(".config/ninefold/config.toml", "print_solutions = true");
    assert_eq!(sandbox.pipe(CLASSIC, "convert --crop -o a.svg").code, 0);
    let svg = sandbox.read("a.svg");
    assert_eq!(texts(&svg).concat(), CLASSIC.replace('.', ""));
    assert!(svg.contains("viewBox=\"0 0 328 328\""));
    for (input, flags, cause) in [
        (&*format!("{CLASSIC}\n{BROKEN}"), "-o b.svg", "there are 2"),
        (CLASSIC, "-o b.sdk", "is for a .pdf"),
    ] {
        let ran = sandbox.pipe(input, &format!("convert --crop {flags}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
    for (flags, has_grade) in [("", true), ("--no-captions", false)] {
        sandbox.pipe(CLASSIC, &format!("convert -o a.svg {flags}"));
        assert_eq!(
            texts(&sandbox.read("a.svg")).contains(&"easy".into()),
            has_grade
        );
    }
    sandbox.run("practice -o a.svg --heading 4B");
    assert!(texts(&sandbox.read("a.svg")).contains(&"4B".into()));
}

#[test]
fn the_print_dialog_sets_solutions_grids_paper_and_heading() {
    let mut rig = Rig::on_file("list.txt", format!("{CLASSIC}\n").repeat(3));
    rig.keys("<ctrl+p>")
        .shows("all 3")
        .keys("<enter>~/a<enter>");
    assert_eq!(pages(&rig.sandbox, "a.pdf"), 1);
    rig.keys("<ctrl+p><down> <down><right><down><left>Week 1<enter>~/b.svg<enter>");
    let svg = rig.sandbox.read("b.svg");
    assert!(
        svg.contains("viewBox=\"0 0 612 3168\"")
            && svg.contains("Week 1")
            && svg.contains("Solutions")
    );
    rig.keys("<ctrl+p>")
        .click_text("all 3")
        .shows("this one")
        .keys("<enter>~/c<enter>");
    assert_eq!(pages(&rig.sandbox, "c.pdf"), 2);
}
