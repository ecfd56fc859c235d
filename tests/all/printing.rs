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
fn a_worksheet_has_an_answer_key() {
    let sandbox = Sandbox::new();
    sandbox.run("practice --drill judge --count 4 --seed 1 -o sheet.svg");
    let answers: Vec<String> = texts(&sandbox.read("sheet.svg"))
        .into_iter()
        .skip_while(|text| text != "Answer key")
        .skip(1)
        .collect();
    let questions = sandbox
        .run("practice --drill judge --count 4 --seed 1 --json")
        .json();
    assert_eq!(answers.len(), 4);
    for (answer, question) in answers.iter().zip(questions) {
        assert_eq!(question["valid"], answer.ends_with("Valid."));
    }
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
            ">easy, rated about 1.2<",
        ] {
            assert_eq!(pages.matches(text).count(), 1, "{text}");
        }
    }
}
