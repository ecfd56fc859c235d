//! Hints to the end, walking a chain, and the rating.

use ninefold::internal::{Background, Depth, Effect, Event, Input, Theme, ThemeChoice};

use crate::support::*;

fn extreme(count: usize) -> String {
    Sandbox::new()
        .run(&format!(
            "generate --seed 1 --symmetry none --difficulty extreme --count {count}"
        ))
        .out
}

#[test]
fn all_the_hints_lead_to_the_solution() {
    let sandbox = Sandbox::new();
    let puzzles = extreme(20);
    for (puzzle, line) in puzzles
        .lines()
        .zip(sandbox.pipe(&*puzzles, "hint --all --json").json())
    {
        let mut filled = grid(puzzle);
        for place in line["steps"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|step| step["place"].as_array().unwrap())
        {
            filled[cell(place["cell"].as_str().unwrap())] =
                Some(digit(place["digit"].as_u64().unwrap() as u8));
        }
        assert_eq!(
            (&line["solved"], vec![filled]),
            (&true.into(), oracle::solutions(&grid(puzzle), 2))
        );
    }
    let unsound = sandbox.pipe(DEAD_END, "hint --all --json").json();
    assert_eq!(unsound[0]["solved"], false);
}

#[test]
fn a_chain_is_walked_link_by_link_both_ways_and_applied() {
    let mut rig = Rig::on_board(extreme(1).trim());
    rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
    for _ in 0..100 {
        if rig.keys("W").screen().contains("←→ links") {
            break;
        }
    }
    let before = (rig.board().clone(), rig.cursor());
    rig.shows("on off × removed")
        .keys("<right>")
        .shows("Link 1 of")
        .shows("Suppose r");
    rig.keys("<right>")
        .shows("Link 2 of")
        .shows("If r")
        .lacks("×");
    rig.keys("<left>")
        .shows("Link 1 of")
        .keys("<left>")
        .shows("Hint: ");
    assert_eq!((rig.board().clone(), rig.cursor()), before);
    rig.keys("i").shows("Applied the");
    rig.keys(&"W".repeat(200)).shows("Solved!");
}

#[test]
fn esc_cancels_the_search_for_a_hint() {
    let mut rig = Rig::on_board(CLASSIC);
    let effects: Vec<Effect> = rig
        .headless
        .app
        .update(Event::Input(Input::Key('i'.into())));
    rig.pass(1).keys("<esc>");
    for effect in effects {
        let reply = rig.headless.perform(effect).unwrap();
        rig.send(reply);
    }
    rig.lacks("Look at").keys("i").shows("Look at");
}

#[test]
fn past_the_last_technique_a_cell_is_offered() {
    // Arto Inkala's puzzle of 2012.
    let puzzle =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut rig = Rig::on_board(puzzle);
    rig.keys(&"W".repeat(60)).shows("r reveals the cell");
    let clues = rig.board().digits().filled().len();
    assert_eq!(rig.keys("rr").board().digits().filled().len(), clues + 1);
}

#[test]
fn the_rating_shows_on_request_and_in_json_and_picks_puzzles() {
    let sandbox = Sandbox::new();
    Rig::on_board(CLASSIC)
        .lacks("1.2")
        .keys("I")
        .shows("Explainer  about 1.2")
        .keys("IB")
        .shows("easy")
        .lacks("1.2");
    let puzzles = sandbox
        .run("generate --seed 2 --count 5 --rating 4.2-4.4")
        .out;
    let lines = sandbox.pipe(puzzles, "grade --json").json();
    assert_eq!(lines.len(), 5);
    for line in lines {
        assert!(
            (4.2..=4.4).contains(&line["rating"].as_f64().unwrap()),
            "{line}"
        );
        assert!(
            line["grade"] == "hard" || line["grade"] == "expert",
            "{line}"
        );
    }
    for bad in ["5-4", "hard", "1-99"] {
        assert_eq!(sandbox.run(&format!("generate --rating {bad}")).code, 2);
    }
}
