//! Practising techniques through the keys and the mouse, with each move worked out from the screen.

use ninefold::{Advice, Board, Cell, Digit, Step, Technique, Verdict, hint, solve};

use crate::support::*;

const X_WING: &str = include_str!("../../assets/x-wing.sdk");

fn classic() -> impl Iterator<Item = Technique> {
    Technique::all().filter(|technique| !KILLER_TECHNIQUES.contains(&technique.name()))
}

/// At this size a copy of the screen has all the marks.
fn at_list() -> Rig {
    let mut rig = Rig::empty();
    rig.size = (120, 36);
    rig.keys("pt");
    rig
}

/// The list has "what I need" first, and each grade above its techniques.
fn choose(rig: &mut Rig, technique: Technique) -> &mut Rig {
    let firsts = [
        Technique::HiddenSingle,
        Technique::Pointing,
        Technique::NakedTriple,
        Technique::XyWing,
        Technique::FinnedXWing,
    ];
    let above = classic().filter(|&other| other < technique).count();
    let grades = firsts.iter().filter(|&&first| first <= technique).count();
    rig.keys("hhh").keys(&"j".repeat(1 + above + grades))
}

fn position(rig: &Rig) -> (Board, Step) {
    let board = boards_of(rig.screen().as_bytes()).remove(0);
    let Advice::Step(step) = hint(&board) else {
        panic!("{}", rig.screen())
    };
    (board, step)
}

fn answer_rightly(rig: &mut Rig) -> Technique {
    let (_, step) = position(rig);
    let (cell, digit) = step.place.or(step.remove.last().copied()).unwrap();
    rig.type_at(cell, digit);
    rig.keys("<enter>").shows("Correct");
    step.technique
}

#[test]
fn every_technique_has_a_lesson_that_fits_80x24_and_leads_to_its_questions() {
    for technique in classic() {
        let mut rig = at_list();
        choose(&mut rig, technique).keys("e").size = (80, 24);
        let screen = rig.shows("The idea").screen();
        let rows = screen.lines().skip(1).take(21);
        let panel: String = rows.flat_map(|row| row.chars().skip(58)).collect();
        assert!(panel.trim_end().ends_with('.'), "cut off:\n{screen}");
        let words = panel.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words.contains(" sees "), words.contains("each other"));
        while !rig.screen().contains("try it") {
            rig.keys("<enter>");
        }
        let screen = rig.shows("What follows").screen();
        let panel: String = screen
            .lines()
            .map(|line| line.chars().skip(58).collect::<String>())
            .collect();
        assert!(
            panel.contains("× removed") || panel.contains(" is "),
            "{screen}"
        );
        rig.keys("<enter>").shows("1 of 10").size = (120, 36);
        assert_eq!(answer_rightly(&mut rig), technique);
    }
}

#[test]
fn a_wrong_move_is_told_apart_from_one_that_is_true_for_another_reason() {
    for (is_true_digit, verdict) in [(true, "Wrong"), (false, "Another technique")] {
        let mut rig = at_list();
        let (board, step) = position(choose(&mut rig, Technique::XWing).keys("<enter>"));
        let Verdict::Unique(solution) = solve(board.givens()) else {
            panic!()
        };
        let mut candidates =
            Cell::all().flat_map(|cell| board.marks(cell).iter().map(move |digit| (cell, digit)));
        let fits = |&(cell, digit): &(Cell, Digit)| {
            (solution[cell] == Some(digit)) == is_true_digit && digit != step.remove[0].1
        };
        for (cell, digit) in [step.remove[0], candidates.find(fits).unwrap()] {
            rig.type_at(cell, digit);
        }
        rig.keys("<enter>")
            .shows(verdict)
            .shows("× removed")
            .shows("score 0/1");
        rig.keys("<esc>").shows("0/1 missed").keys("m");
        assert_eq!(position(&rig).0, board);
    }
}

#[test]
fn a_click_on_a_candidate_strikes_it_and_another_takes_that_back() {
    let mut rig = at_list();
    let (_, step) = position(choose(&mut rig, Technique::NakedPair).keys("<enter>"));
    let (cell, digit) = step.remove[0];
    rig.size = (80, 24);
    let places = rig.buffer().area.positions();
    let drawn = rig.headless.draw(&rig.theme, 80, 24).1;
    let is_it = |place: &ratatui::layout::Position| {
        drawn.target_at(place.x, place.y) == Some(ninefold::internal::Target::Mark(cell, digit))
    };
    let place = places.into_iter().find(is_it).unwrap();
    assert_eq!(rig.buffer()[place].symbol(), digit.to_string());
    rig.click_at(place.x, place.y)
        .shows(&format!("Removed: {digit} at {cell}"));
    rig.click_at(place.x, place.y)
        .lacks("Removed")
        .click_text("Enter done")
        .shows("Make a move");
    rig.click_at(place.x, place.y)
        .click_text("Enter done")
        .shows("Correct");
}

#[test]
fn hints_give_the_digit_and_then_the_units_and_the_lesson_keeps_the_question() {
    let mut rig = at_list();
    let (board, step) = position(choose(&mut rig, Technique::Pointing).keys("<enter>"));
    rig.keys("e").shows("The idea").keys("<esc>");
    assert_eq!(position(&rig).0, board);
    rig.keys("i")
        .shows(&format!("Hint: the digit {}.", step.remove[0].1))
        .lacks("Look at");
    rig.keys("i")
        .shows("Look at box")
        .keys("<enter>")
        .shows("The answer");
}

#[test]
fn the_smallest_screen_shows_a_hint_whole() {
    let mut rig = at_list();
    choose(&mut rig, Technique::Jellyfish).keys("<enter>ii");
    let digit = position(&rig).1.remove[0].1;
    rig.size = (40, 16);
    rig.shows(&format!("Hint: digit {digit}, in the marked units."))
        .shows("▷")
        .shows("r5c5");
}

#[test]
fn what_i_need_adds_the_next_technique_once_the_first_is_fluent() {
    let mut rig = at_list();
    rig.shows("0 of 31 fluent").keys("<enter>");
    let mut asked = Vec::new();
    for _ in 0..10 {
        asked.push(answer_rightly(&mut rig));
        rig.keys("<enter>");
    }
    assert_eq!(asked[..3], [Technique::HiddenSingle; 3]);
    assert!(asked.contains(&Technique::Pointing), "{asked:?}");
    rig.shows("A perfect round");
    rig.restarted(None)
        .keys("pt")
        .shows("hidden single               fluent");
}

#[test]
fn from_a_hint_one_key_goes_to_its_technique_and_one_comes_back() {
    let mut rig = Rig::on_file("a.sdk", X_WING);
    while !rig.screen().contains("Hint: X-wing") {
        rig.keys("W");
    }
    let game = rig.keys("<esc>i").shows("Look for an X-wing").screen();
    rig.keys("p")
        .shows("X-wing  1 of 10")
        .shows("Esc back to game");
    assert_eq!(rig.keys("<esc>").screen(), game);
    rig.keys("<esc>p").shows("Techniques");
}

#[test]
fn a_chain_is_listed_by_number_with_reasons() {
    let mut rig = at_list();
    choose(&mut rig, Technique::XChain).keys("e");
    while !rig.screen().contains("What follows") {
        rig.keys("<enter>");
    }
    rig.shows("1 A r")
        .shows(": suppose so")
        .shows("the only other")
        .shows("has its")
        .shows("D┃")
        .shows("•••");
}

#[test]
fn the_json_has_the_position_and_the_answers_that_hint_finds_there() {
    let sandbox = Sandbox::new();
    for name in ["naked-single", "x-wing", "jellyfish", "aic"] {
        let arguments = format!("practice --technique {name} --json -n 3 --seed 2");
        let questions = sandbox.run(&arguments).json();
        assert_eq!(
            (questions.len(), &questions),
            (3, &sandbox.run(&arguments).json())
        );
        for question in questions {
            assert_eq!(question["technique"], name);
            let position = question["position"].as_str().unwrap();
            let found = sandbox
                .pipe(position, &format!("hint --json --technique {name}"))
                .json();
            let moves = |steps: &serde_json::Value| {
                Vec::from_iter(
                    steps
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|step| format!("{} {}", step["place"], step["remove"])),
                )
            };
            assert_eq!(moves(&question["answers"]), moves(&found[0]["steps"]));
            assert_eq!(
                sandbox.pipe(position, "hint --json").json()[0]["steps"][0]["technique"],
                name
            );
        }
    }
}
