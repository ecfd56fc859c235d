//! The questions on techniques, held against the proof checker and the solution.

use crate::board::Cell;
use crate::common::*;
use crate::drill::{Judgement, Move, TechniqueQuestion};
use crate::solve::{Technique, Verdict, checker, easiest_step_up_to};

/// `SOAK=100` makes this a thousand of each.
#[test]
fn the_technique_is_the_easiest_step_and_every_answer_is_proved() {
    for technique in Technique::all() {
        let numbered = (0..rounds(10) as usize)
            .map(|number| TechniqueQuestion::numbered(technique, 1, number));
        for question in numbered.chain([TechniqueQuestion::plainest(technique)]) {
            let (board, candidates) = (&question.board, question.candidates());
            let Ok(Verdict::Unique(solution)) = board.rules().solve(board.givens()) else {
                panic!("{board:?}")
            };
            let allows = |(cell, digit)| {
                board.digits()[cell] == Some(digit) || board.marks(cell).contains(digit)
            };
            assert!(solution.iter().all(allows), "{board:?}");
            let easiest = easiest_step_up_to(technique, &candidates).unwrap();
            assert_eq!(easiest.technique, technique, "{board:?}");

            let mut given = Move::new();
            for step in &question.steps {
                assert!(checker::holds(step, &candidates), "{board:?} {step:?}");
                let whole = Move::from_iter(
                    step.place
                        .map_or(step.remove.clone(), |placed| vec![placed]),
                );
                assert_eq!(question.judge(&whole), Judgement::Right, "{step:?}");
                given.extend(whole);
            }
            for cell in Cell::all() {
                for digit in board.marks(cell).iter() {
                    let expected =
                        match (solution[cell] == Some(digit)) == question.places_a_digit() {
                            _ if given.contains(&(cell, digit)) => Judgement::Right,
                            true => Judgement::TrueOtherwise(cell, digit),
                            false => Judgement::False(cell, digit),
                        };
                    assert_eq!(question.judge(&Move::from([(cell, digit)])), expected);
                }
            }
        }
    }
}
