//! The review of a game: its verdicts against a naive oracle, and its screens.

use ninefold::internal::{Background, Depth, Dice, Theme, ThemeChoice};
use ninefold::{Advice, Board, Cell, Digit, Grid, Technique, Unit, Verdict, hint};
use serde_json::{Value, json};

use crate::support::players::*;
use crate::support::*;

fn solution_of(board: &Board) -> Grid {
    let Ok(Verdict::Unique(solution)) = board.rules().solve(board.givens()) else {
        panic!("no single solution")
    };
    solution
}

fn reviewed(lines: String) -> Vec<Value> {
    Sandbox::new().pipe(lines, "review --json").json()
}

/// `5` clashes with a given in row 1, and `1` breaks no rule. The cell's digit is 4.
fn with_a_mistake(wrong: u8) -> Vec<Move> {
    let mut moves = evenly(&classic());
    moves.splice(1..1, [(5, cell("r1c3"), wrong), (7, cell("r1c3"), 0)]);
    moves
}

fn naive_single(position: &Grid, cell: Cell, digit: Digit) -> Option<&'static str> {
    let fits =
        |other: Cell| position[other].is_none() && oracle::legal(position, other).contains(&digit);
    let mut units = Unit::all().filter(|unit| unit.cells().contains(cell));
    let is_hidden = units.any(|unit| unit.cells().iter().filter(|&other| fits(other)).count() == 1);
    is_hidden
        .then_some("hidden-single")
        .or((oracle::legal(position, cell).len() == 1).then_some("naked-single"))
}

#[test]
fn singles_and_mistakes_agree_with_a_naive_oracle() {
    let mut dice = Dice::new(1, 0);
    for grade in ["easy", "medium", "hard"] {
        for puzzle in puzzles(&format!("--difficulty {grade} --seed 1 -n {}", rounds(4))) {
            let solution = oracle::solutions(puzzle.givens(), 1)[0];
            let open = Vec::from_iter(Cell::all().filter(|&cell| puzzle.givens()[cell].is_none()));
            let moves = Vec::from_iter((0..80).map(|_| {
                let cell = open[dice.below(open.len())];
                (
                    1,
                    cell,
                    if dice.below(3) == 0 {
                        dice.below(10) as u8
                    } else {
                        solution[cell].unwrap().get()
                    },
                )
            }));
            let review = reviewed(line_of(&puzzle, &moves)).remove(0);
            let mut verdicts = review["moves"].as_array().unwrap().iter();
            let mut right = *puzzle.givens();
            for (_, cell, number) in moves {
                right[cell] = None;
                let Some(digit) = Digit::new(number) else {
                    continue;
                };
                let found = verdicts.next().unwrap();
                assert_eq!(
                    (&found["cell"], &found["digit"]),
                    (&json!(cell.to_string()), &json!(number))
                );
                let (verdict, technique) = (
                    found["verdict"].as_str().unwrap(),
                    found["technique"].as_str(),
                );
                if solution[cell] != Some(digit) {
                    assert_eq!((verdict, technique), ("wrong", None));
                    assert_eq!(
                        found["conflicts"].is_null(),
                        oracle::legal(&right, cell).contains(&digit),
                        "{found}"
                    );
                    continue;
                }
                match naive_single(&right, cell, digit) {
                    Some(single) => assert_eq!((verdict, technique), ("deduced", Some(single))),
                    None if grade == "easy" => assert_eq!((verdict, technique), ("leap", None)),
                    None => assert!(
                        verdict != "wrong"
                            && technique.is_none_or(|name| !name.ends_with("single")),
                        "{found}"
                    ),
                }
                right[cell] = Some(digit);
            }
            assert!(verdicts.next().is_none());
        }
    }
}

#[test]
fn whoever_follows_the_hints_deduces_every_digit_on_every_kind() {
    let classics = ["medium", "hard", "expert"].map(|grade| format!("--difficulty {grade}"));
    let others = [
        "--size 4",
        "--size 6",
        "--variant diagonal",
        "--variant jigsaw",
        "--variant windoku",
        "--variant killer",
    ];
    let (mut games, mut with_a_leap) = (0, Vec::new());
    for flags in classics.iter().map(String::as_str).chain(others) {
        for puzzle in puzzles(&format!("{flags} --seed 3 -n {}", rounds(2))) {
            let review = reviewed(line_of(&puzzle, &evenly(&puzzle))).remove(0);
            let moves = review["moves"].as_array().unwrap();
            games += 1;
            if moves.iter().any(|found| found["verdict"] != "deduced") {
                with_a_leap.push(format!("{flags}: {puzzle:?}"));
                continue;
            }
            let named = |found: &Value| {
                Technique::all().find(|technique| found["technique"] == technique.name())
            };
            let hardest = way_through(&puzzle).into_iter().map(|step| step.0).max();
            // The hints also take steps that lead to no digit, so the two may differ within a grade.
            let grade_of = |technique: Option<Technique>| {
                let last_of_each_grade = [
                    Technique::CageCombinations,
                    Technique::HiddenPair,
                    Technique::TwoStringKite,
                ];
                last_of_each_grade.partition_point(|&last| Some(last) < technique)
            };
            assert_eq!(
                grade_of(moves.iter().filter_map(named).max()),
                grade_of(hardest),
                "{flags}: {puzzle:?}"
            );
            assert_eq!(review["moments"], json!([]));
        }
    }
    // Such a step may be of use only once a later digit has spoilt its pattern, and the review cannot know of it.
    println!("{} of {games} games have a leap", with_a_leap.len());
    assert!(with_a_leap.len() * 100 <= games, "{with_a_leap:#?}");
}

#[test]
fn a_digit_that_needs_another_single_first_is_a_leap_and_no_pointing() {
    // Each digit is the first on the way of the hints that is no single at the start.
    let leaps = puzzles("--difficulty medium --seed 1 -n 30")
        .into_iter()
        .filter_map(|puzzle| {
            let way = way_through(&puzzle);
            let (_, cell, digit) = way
                .iter()
                .copied()
                .find(|&(_, cell, digit)| naive_single(puzzle.givens(), cell, digit).is_none())?;
            Some(line_of(&puzzle, &[(1, cell, digit.get())]))
        });
    let reviews = reviewed(leaps.collect());
    assert!(
        reviews
            .iter()
            .filter(|review| review["moves"][0]["verdict"] == "leap")
            .count()
            >= 10
    );
}

#[test]
fn the_command_prints_the_review_or_says_that_there_is_no_log() {
    let lines = line_of(&classic(), &with_a_mistake(5))
        + &line_of(&classic(), &evenly(&classic()))
        + CLASSIC
        + "\n"
        + &line_of(&Board::default(), &[(1, cell("r1c1"), 1)]);
    let ran = Sandbox::new().pipe(lines.clone(), "review");
    expect_test::expect![[r#"
        standard input, board 1: easy, 04:27
          52 digits: 51 deduced and 1 wrong.
          Time: hidden single 96%, mistakes 4%
          00:10  First mistake: 5 at r1c3 cost 00:12.
            The 5 at r1c3 is wrong, and breaks a rule in row 1: 5 at r1c1, r1c3.
            The easiest way on:
              hidden-single: The digit 6 has only one place left in box 2. So r1c4 is 6.
        standard input, board 2: easy, 04:15
          51 digits: 51 deduced.
          Time: hidden single 100%
          A clean, even game: no wrong digit, no long pause and no hint.
        standard input, board 3: This game has no log of the digits that were placed, so there is nothing to review.
        standard input, board 4: Only a puzzle with exactly one solution can be reviewed.
    "#]].assert_eq(&ran.out);
    assert_eq!(ran.code, 0);
    let reviews = reviewed(lines);
    assert_eq!(reviews[1]["moves"][0].as_object().unwrap().keys().len(), 5);
    assert_eq!(reviews[1]["moves"][0]["seconds"], 5.0);
    assert!(reviews[2]["reason"].as_str().unwrap().contains("no log"));
}

#[test]
fn a_log_that_names_cells_and_digits_beyond_a_small_board_does_no_harm() {
    let puzzle = puzzles("--size 4 --seed 1").remove(0);
    let mut moves = evenly(&puzzle);
    moves.splice(0..0, [(1, cell("r9c9"), 9), (1, moves[0].1, 9)]);
    let mut rig = Rig::on_file("a.jsonl", line_of(&puzzle, &moves));
    rig.run("review-game")
        .keys("y")
        .shows("1 wrong")
        .keys("<enter><enter><enter><enter><esc>");
}

#[test]
fn a_clean_game_is_told_so_one_key_from_its_end() {
    let mut rig = played(&classic(), &evenly(&classic()));
    rig.shows("Enter review ")
        .keys("<enter>")
        .shows("51 digits: 51 deduced.")
        .shows("A clean, even game")
        .lacks("try it again");
    rig.keys("<esc>").shows("Solved!");
    assert_eq!(rig.games()[0].hints, 0);
}

#[test]
fn a_conflict_is_shown_in_red_only_after_a_second_try() {
    let mut rig = played(&classic(), &with_a_mistake(5));
    rig.keys("<enter>")
        .shows("First mistake: 5 at r1c3 cost 00:12.")
        .keys("<enter>")
        .shows("Try again");
    assert_eq!(rig.red_cells(), []);
    rig.keys("2")
        .shows("No: r1c3 is not 2")
        .keys("<enter>")
        .shows("rule in row 1");
    assert!(rig.red_cells().contains(&cell("r1c9")));
    rig.keys("<enter>")
        .shows("The easiest way on")
        .shows("hidden single");
    assert_eq!(rig.red_cells(), []);
    rig.keys("p")
        .shows("fit")
        .keys("<esc>")
        .shows("The easiest way on");
}

#[test]
fn a_wrong_digit_that_broke_no_rule_is_answered_with_the_way_to_the_true_one() {
    let mut rig = played(&classic(), &with_a_mistake(1));
    rig.keys("<enter><enter><enter>").shows("breaks no rule");
    assert_eq!(rig.red_cells(), []);
    rig.keys("<enter>").shows("Why r1c3 is 4");
    let review = reviewed(line_of(&classic(), &with_a_mistake(1))).remove(0);
    let steps = review["moments"][0]["true_digit_steps"].as_array().unwrap();
    assert_eq!(
        steps.last().unwrap()["place"],
        json!([{"cell": "r1c3", "digit": 4}])
    );
}

#[test]
fn any_sound_step_is_right_at_a_second_try() {
    let puzzle = pointing_puzzle();
    let mut rig = played(&puzzle, &with_a_pause_at_pointing(&puzzle));
    rig.keys("<ctrl+s><enter>")
        .shows("A pause of 01:30")
        .keys("<enter>")
        .lacks("pointing")
        .keys("o");
    let Advice::Step(step) = hint(rig.board()) else {
        panic!("no step")
    };
    let (cell, digit) = step.remove[0];
    let truth = solution_of(&puzzle)[cell].unwrap();
    let mut rig = played(&puzzle, &with_a_pause_at_pointing(&puzzle));
    rig.keys("<enter><enter>n")
        .click(cell)
        .keys(&truth.to_string())
        .shows(&format!("No: {cell} is {truth}"));
    rig.keys(&digit.to_string())
        .shows(&format!("Right: {cell} is not {digit}"))
        .shows("pointing candidates");
    rig.keys("p").shows("Find pointing");
}

#[test]
fn a_moment_has_the_marks_that_the_player_had() {
    let mut rig = played(&classic(), &[]);
    rig.keys("J13=1=2");
    type_moves(&mut rig, &[(60, cell("r5c5"), 5)]);
    type_moves(&mut rig, &evenly(&classic()));
    rig.keys("<enter><enter>")
        .click(cell("r1c3"))
        .shows("Marks at r1c3: 1 2");
}

#[test]
fn there_are_at_most_five_moments_and_a_run_of_hints_is_one() {
    let mut moves = with_a_mistake(5);
    for (number, slow) in (1..).zip(moves.iter_mut().skip(10).step_by(3).take(7)) {
        slow.0 = 60 * number;
    }
    let mut rig = played(&classic(), &moves[..40]);
    rig.keys(&"W".repeat(20))
        .shows("Solved")
        .keys("<enter>")
        .shows("First mistake");
    let screen = rig.screen();
    assert_eq!(
        (
            screen.matches("A pause").count(),
            screen.matches("A hint").count()
        ),
        (3, 1),
        "{screen}"
    );
    rig.shows("07:00").shows("05:00").lacks("A pause of 04:00");
}

#[test]
fn the_arrows_replay_the_game_and_a_key_plays_on_as_a_new_game_with_no_time() {
    let moves = with_a_mistake(5);
    let mut rig = played(&classic(), &moves);
    rig.keys("<ctrl+s><enter><right>")
        .shows("step 0 of 53")
        .keys("<right><right>")
        .shows("The 5 at r1c3 is wrong");
    rig.keys("<right>")
        .shows("You took back 1 digit")
        .keys("<down>o")
        .shows("new game from that position");
    assert_eq!(rig.board().digits().filled().len(), 30 + 11);
    type_moves(&mut rig, &moves[13..]);
    rig.shows("Solved!").shows("Only part of it was timed");
    let games = rig.games();
    assert_eq!(
        Vec::from_iter(
            games
                .iter()
                .map(|game| (game.key.number, game.seconds.is_some()))
        ),
        [(2, false), (1, true)]
    );
    // The first game can be played on from again, and that is a third.
    rig.run("games").keys("jv<right><down><down>o");
    type_moves(&mut rig, &moves[20..22]);
    assert_eq!(rig.games()[0].key.number, 3);
}

#[test]
fn a_game_in_progress_asks_first_and_counts_the_review_as_a_hint() {
    let mut rig = played(&classic(), &[]);
    rig.run("review-game").shows("no log");
    type_moves(&mut rig, &with_a_mistake(1)[..2]);
    rig.run("review-game").shows("counts as a hint").keys("n");
    assert_eq!(rig.games()[0].hints, 0);
    rig.pass(100)
        .run("review-game")
        .keys("y")
        .shows("1 wrong")
        .shows("A pause of 01:40")
        .keys("<esc>");
    assert_eq!(rig.games()[0].hints, 1);
    type_moves(&mut rig, &[(5, cell("r1c3"), 4)]);
    let mut rig = rig.restarted(None);
    rig.run("games")
        .keys("v")
        .shows("counts as a hint")
        .keys("y")
        .shows("3 digits")
        .keys("<esc>")
        .shows("1 game")
        .keys("<esc>");
    assert_eq!(rig.games()[0].hints, 2);
    assert!(!rig.sandbox.path(".state/ninefold/findings.jsonl").exists());
}

#[test]
fn every_screen_of_a_review_fits_every_size_and_needs_no_colour() {
    for flags in [
        "--difficulty hard",
        "--size 6",
        "--variant killer",
        "--variant jigsaw",
    ] {
        let puzzle = puzzles(&format!("{flags} --seed 1")).remove(0);
        let mut moves = evenly(&puzzle);
        moves[8].0 = 200;
        moves.insert(
            3,
            (
                5,
                moves[3].1,
                moves[3].2 % 4 + 1 + u8::from(moves[3].2 > 4) % 2,
            ),
        );
        let mut rig = played(&puzzle, &moves);
        rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
        rig.keys("<enter>");
        for size in [(40, 16), (80, 24), (120, 36), (50, 60)] {
            rig.size = size;
            rig.keys("k")
                .shows("› 1")
                .shows("A pause of 03:20")
                .shows("In your last game");
            rig.keys("j<enter>")
                .shows("Place a digit")
                .keys("f<enter>")
                .shows("Enter next")
                .keys("<esc><left>")
                .shows("follows by")
                .keys("<esc>");
        }
    }
}
