//! A player's marks are their own: judged only as full candidates, and never written unasked.

use ninefold::{Advice, Board, Cell, Digit, DigitSet, Grid, Square, Verdict, hint, solve};

use crate::support::{CLASSIC, Rig, Sandbox, cell};

fn generated(options: &str) -> Vec<String> {
    let puzzles = Sandbox::new().run(&format!("generate {options}")).out;
    puzzles.lines().map(String::from).collect()
}

fn hard_puzzle() -> Rig {
    Rig::on_board(&generated("--difficulty hard --seed 5")[0])
}

fn count_marks(rig: &Rig) -> usize {
    Cell::all().map(|cell| rig.board().marks(cell).len()).sum()
}

#[test]
fn two_places_of_a_digit_earn_no_remark() {
    let mut rig = hard_puzzle();
    rig.keys("J56=8J66=8i").shows("Look at").lacks("true digit");
    rig.keys("<esc>C").shows("No mistakes so far. Marks are");
}

/// Each digit that has at most two places in a box, by the rule alone.
fn with_two_place_marks(mut board: Board) -> Board {
    let digits = *board.digits();
    let fits = |cell: Cell, digit| {
        let sees = |other: Cell| {
            other.row() == cell.row()
                || other.column() == cell.column()
                || other.box_index() == cell.box_index()
        };
        digits[cell].is_none() && !digits.iter().any(|(at, there)| there == digit && sees(at))
    };
    for cell in Cell::all() {
        let in_box = || Cell::all().filter(|other| other.box_index() == cell.box_index());
        let places = |digit| in_box().filter(|&other| fits(other, digit)).count();
        let marks = Digit::all().filter(|&digit| fits(cell, digit) && places(digit) <= 2);
        board.set_marks(cell, marks.collect::<DigitSet>());
    }
    board
}

#[test]
fn two_place_marks_are_never_called_wrong_even_when_every_cell_has_one() {
    let mut fully_marked = 0;
    for puzzle in generated("--count 150 --seed 3") {
        let givens: Grid = puzzle.parse().unwrap();
        let Verdict::Unique(solution) = solve(&givens) else {
            panic!("{puzzle} has no single solution");
        };
        let mut board = Board::from(givens);
        // Every seventh cell, going round, so that all boxes fill at once.
        for cell in Cell::all().cycle().step_by(7).take(81) {
            if givens[cell].is_some() {
                continue;
            }
            let marked = with_two_place_marks(board.clone());
            let is_open = |cell| marked.digits()[cell].is_none();
            let lacks_truth = |cell| !marked.marks(cell).contains(solution[cell].unwrap());
            let mut open = Cell::all().filter(|&cell| is_open(cell));
            if open.clone().all(|cell| !marked.marks(cell).is_empty()) && open.any(lacks_truth) {
                fully_marked += 1;
                assert!(matches!(hint(&marked), Advice::Step(_)), "{marked:?}");
            }
            board.set(cell, Square::Entry(solution[cell].unwrap()));
        }
    }
    assert!(fully_marked > 20, "only {fully_marked} such boards");
}

#[test]
fn the_check_and_the_hint_agree_on_a_true_candidate_that_was_removed() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("fJ13=4J17=1i")
        .shows("The marks at r1c3 rule out its true digit.");
    rig.keys("J99C")
        .shows("The marks at r1c3 rule out its true digit.");
    rig.keys("b").shows("Went back 2 steps");
    assert_eq!(rig.board().marks(cell("r1c3")).len(), 3);
    rig.keys("C").shows("No mistakes so far").lacks("Marks are");
}

#[test]
fn marks_that_came_wrong_from_a_file_are_mended_in_one_step() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("fJ13=4<ctrl+s>");
    let mut rig = Rig::on_file("a.sdk", rig.sandbox.read("a.sdk"));
    rig.keys("i").shows("its true digit. b goes back");
    rig.keys("b").shows("Took out the mistakes");
    rig.keys("C").shows("No mistakes so far");
    assert_eq!(rig.board().marks(cell("r1c3")).len(), 3);
}

#[test]
fn hints_finish_a_hard_puzzle_without_writing_a_mark() {
    let mut rig = hard_puzzle();
    rig.keys("J56=8J66=8");
    let mut removals = 0;
    for _ in 0..120 {
        if rig.digits().contains('.') {
            removals += usize::from(rig.keys("W").screen().contains("× removed"));
            assert!(count_marks(&rig) <= 2);
        }
    }
    assert!(removals > 1);
    rig.shows("Solved!");
}

#[test]
fn f_takes_over_the_candidates_that_hints_have_left() {
    let to_first_removal = || {
        let mut rig = hard_puzzle();
        for _ in 0..81 {
            if rig.keys("W").screen().contains("× removed") {
                break;
            }
        }
        rig.shows("f keep marks");
        rig
    };
    let (mut agreed_before, mut agreed_after) = (to_first_removal(), to_first_removal());
    let all = count_marks(agreed_before.keys("f"));
    assert!(count_marks(agreed_before.keys("iii")) < all);
    assert_eq!(
        count_marks(agreed_after.keys("i").shows("f marks the candidates")),
        0
    );
    assert_eq!(agreed_after.keys("f").board(), agreed_before.board());
}
