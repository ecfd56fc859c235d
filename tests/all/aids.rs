//! The verdict, the aids and hints, through the keys.

use ninefold::Cell;
use ninefold::internal::{Effect, Event, Input};
use ratatui::style::Modifier;

use crate::support::*;

/// The solution with two digits that can swap in four cells.
fn two_solutions() -> String {
    let mut grid = grid(SOLVED);
    for name in ["r4c6", "r4c9", "r5c6", "r5c9"] {
        grid[cell(name)] = None;
    }
    grid.to_string()
}

#[test]
fn the_verdict_follows_the_givens_and_ignores_entries() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll1")
        .lacks("Solutions")
        .shows("Grade      easy")
        .keys("<tab>1")
        .shows("Solutions  none");
    Rig::on_board(&two_solutions()).shows("many: 2");
}

#[test]
fn keys_never_wait_for_the_verdict_and_a_late_one_is_never_shown() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("<tab>ll");
    let mut press = |key: char| {
        rig.headless
            .app
            .update(Event::Input(Input::Key(key.into())))
    };
    let first = press('4');
    let second = press('2');
    assert!(rig.lacks("exactly one").seen().starts_with("5342"));
    let mut deliver = |effects: Vec<Effect>| {
        let replies: Vec<Event> = effects
            .into_iter()
            .filter_map(|effect| rig.headless.perform(effect))
            .collect();
        for reply in replies {
            rig.send(reply);
        }
        rig.screen()
    };
    assert!(deliver(first).contains("Solutions  …"));
    assert!(deliver(second).contains("Solutions  none"));
}

#[test]
fn the_mistyped_clue_is_among_the_suspects_until_the_next_edit() {
    let mut rig = Rig::on_board(&CLASSIC.replacen('3', "1", 1));
    assert!(
        rig.shows("Solutions  none")
            .keys("m")
            .cells_showing('(')
            .contains(&cell("r1c2"))
    );
    assert_eq!(rig.keys("<tab>l3").cells_showing('('), []);
    rig.keys("m")
        .shows("this puzzle has exactly one solution")
        .keys("sx")
        .shows("redundant clues");
}

#[test]
fn mistakes_are_shown_only_when_asked_and_can_be_undone_at_once() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(rig.keys("ll4l2ll8").cells_showing('×'), []);
    assert_eq!(rig.keys("C").cells_showing('×'), [cell("r1c4")]);
    assert!(rig.keys("b").digits().starts_with("534.7...."));
    rig.keys("C").shows("No mistakes");
}

#[test]
fn cells_candidates_and_the_solution_are_filled_in_as_one_step_each() {
    let mut rig = Rig::on_board(CLASSIC);
    assert_eq!(
        format!("{:?}", rig.keys("f").board().marks(cell("r1c3"))),
        "{1 2 4}"
    );
    assert!(rig.keys("llrr").digits().starts_with("534.7"));
    assert_eq!(rig.keys("RR").digits(), SOLVED);
    assert_eq!(rig.keys("X").board(), &grid(CLASSIC).into());
    assert_eq!(rig.keys("uuuu").board(), &grid(CLASSIC).into());
}

#[test]
fn a_new_puzzle_has_the_chosen_grade() {
    Rig::empty()
        .keys("G<down><down><down><enter>")
        .shows("Grade      medium")
        .shows("PLAY");
}

#[test]
fn a_hint_goes_from_where_to_why_to_the_step_itself() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("i")
        .shows("Look at box")
        .lacks("Hint: ")
        .keys("i")
        .shows("Hint: hidden single");
    let (before, shown) = (rig.digits(), grid(&rig.seen()));
    let target = (shown.filled() - grid(&before).filled())
        .iter()
        .next()
        .unwrap();
    assert_eq!(rig.keys("i").board().digits()[target], grid(SOLVED)[target]);
    assert_eq!(rig.keys("u").digits(), before);
}

#[test]
fn hints_alone_solve_a_hard_puzzle_and_draw_what_they_remove() {
    let mut rig = Rig::empty();
    rig.keys("e5");
    let mut met_x_wing = false;
    for _ in 0..70 {
        if rig.keys("ii").screen().contains("Hint: X-wing") {
            met_x_wing = {
                let buffer = rig.buffer();
                let underlined = buffer
                    .content
                    .iter()
                    .filter(|cell| cell.modifier == Modifier::BOLD | Modifier::UNDERLINED);
                let is_digit = |cell: &&ratatui::buffer::Cell| cell.symbol().parse::<u8>().is_ok();
                let crosses = Cell::all()
                    .flat_map(|cell| rig.inside(cell))
                    .filter(|(_, symbol)| symbol == "×");
                underlined.filter(is_digit).count() == 4 && crosses.count() > 0
            };
        }
        rig.keys("i");
    }
    assert!(met_x_wing && !rig.shows("already solved").digits().contains('.'));
}

#[test]
fn trouble_is_pointed_out_before_any_step() {
    Rig::on_board(BROKEN)
        .keys("i")
        .shows("First mend the conflict");
    Rig::on_board(CLASSIC)
        .keys("ll1i")
        .shows("entry at r1c3 is wrong");
    Rig::on_board(CLASSIC)
        .keys("flln4i")
        .shows("marks at r1c3 rule out")
        .lacks("Look at");
    Rig::on_board(DEAD_END).keys("i").shows("no solution");
    Rig::on_board(&two_solutions())
        .keys("i")
        .shows("many solutions");
}
