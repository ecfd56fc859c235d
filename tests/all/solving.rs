//! `generate`, `grade` and `hint`.

use crate::support::*;

/// Users keep seeds. If this fails, the generator has changed, and that breaks a promise.
#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let printed = Sandbox::new()
        .run("generate --count 2 --seed 2026 --difficulty easy")
        .out;
    assert_eq!(
        printed,
        "...........2.6...567421..3.3.8..4....6.....8....7..9.3.8..527165...8.2...........\n\
         95......1.....12757.2..6.9.2..6.....46.....82.....5..3.7.8..4.98295.....6......57\n"
    );
}

#[test]
fn generated_puzzles_have_the_grade_that_was_asked_for() {
    let sandbox = Sandbox::new();
    for name in ["easy", "medium", "hard", "expert", "extreme"] {
        let puzzles = sandbox
            .run(&format!("generate --count 3 --seed 5 --difficulty {name}"))
            .out;
        let grades = sandbox.pipe(puzzles, "grade").out;
        assert_eq!(
            grades.lines().filter(|line| line.starts_with(name)).count(),
            3,
            "{grades}"
        );
        assert_eq!(grades.matches(": needs ").count(), 3, "{grades}");
    }
}

#[test]
fn an_extreme_puzzle_is_graded_by_all_the_steps_that_its_hints_take() {
    let sandbox = Sandbox::new();
    let puzzles = sandbox
        .run("generate -n 6 --seed 5 --difficulty extreme")
        .out;
    let walks = sandbox.pipe(&*puzzles, "hint --all --json").json();
    let grades = sandbox.pipe(&*puzzles, "grade --json").json();
    let lines = sandbox.pipe(puzzles, "grade").out;
    for ((walk, grade), line) in walks.iter().zip(grades).zip(lines.lines()) {
        let mut uses = std::collections::BTreeMap::<_, usize>::new();
        for step in walk["steps"].as_array().unwrap() {
            *uses.entry(step["technique"].as_str().unwrap()).or_default() += 1;
        }
        assert_eq!(grade["techniques"], serde_json::json!(uses));
        let mut names = ninefold::Technique::all().map(ninefold::Technique::name);
        let hardest = names.by_ref().filter(|name| uses.contains_key(name)).last();
        assert!(
            line.starts_with(&format!("extreme: needs {} (", hardest.unwrap())),
            "{line}"
        );
    }
}

#[test]
fn only_a_puzzle_that_the_hints_cannot_finish_is_beyond_the_techniques() {
    // Easter Monster, by JPF of the Enjoy Sudoku forum.
    let monster =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.pipe(monster, "hint --all --json").json()[0]["solved"],
        false
    );
    assert!(
        sandbox
            .pipe(monster, "grade")
            .out
            .starts_with("extreme: beyond")
    );
}

#[test]
fn hint_lists_a_technique_from_the_candidates_of_a_hodoku_line() {
    let deleted: Vec<String> = (3..=9)
        .flat_map(|digit| [format!("{digit}11"), format!("{digit}15")])
        .collect();
    let lines = format!(
        ":0200:12:{EMPTY}:{}::\n:0000:x:{EMPTY}:::\n",
        deleted.join(" ")
    );
    let printed = Sandbox::new()
        .pipe(lines, "hint --technique naked-pair --json")
        .json();
    let step = &printed[0]["steps"][0];
    assert_eq!(
        (&step["technique"], &step["place"]),
        (&"naked-pair".into(), &serde_json::json!([]))
    );
    assert_eq!(step["remove"].as_array().unwrap().len(), 14);
    assert_eq!(
        step["remove"][0],
        serde_json::json!({"cell": "r1c2", "digit": 1})
    );
    assert_eq!(
        printed[1],
        serde_json::json!({"file": "-", "board": 2, "steps": []})
    );
}
