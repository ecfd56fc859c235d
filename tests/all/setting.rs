//! Setting a puzzle: symmetry, undetermined cells, finishing, and turning the board.

use ninefold::internal::{Effect, Event, Input};
use ninefold::{Cell, CellSet, Grid};

use ninefold::internal::{Command, Group};

use crate::support::*;

/// From a row and column to another.
type Place = fn(usize, usize) -> (usize, usize);

/// The partner under each press of `s`, written out apart from the program's own.
const PARTNERS: [Place; 5] = [
    |row, column| (8 - row, 8 - column),
    |row, column| (row, 8 - column),
    |row, column| (column, row),
    |row, column| (8 - row, column),
    |row, column| (8 - column, 8 - row),
];

fn partner(symmetry: usize, of: Cell) -> Cell {
    let (row, column) = PARTNERS[symmetry](of.row(), of.column());
    Cell::new(row, column).unwrap()
}

#[test]
fn a_symmetry_shows_the_partner_marks_lone_clues_and_deletes_in_pairs() {
    for (symmetry, name) in [
        "rotational",
        "mirror",
        "diagonal",
        "top-to-bottom",
        "anti-diagonal",
    ]
    .into_iter()
    .enumerate()
    {
        let clue = cell("r1c2");
        let mut rig = Rig::empty();
        rig.keys(&"ss".repeat(symmetry + 1))
            .keys("l")
            .shows(&format!("Symmetry   {name}"));
        assert_eq!(rig.cells_showing('‹'), [partner(symmetry, clue)]);
        assert_eq!(rig.keys("5").shows("1 clue*").cells_showing('*'), [clue]);
        assert_eq!(rig.keys("sp7").cells_showing('*'), []);
        let pair = rig.digits();
        assert_eq!(
            grid(&pair).filled(),
            CellSet::EMPTY.with(clue).with(partner(symmetry, clue))
        );
        for delete in ["<delete>", "<backspace>", "."] {
            assert_eq!(rig.click(clue).keys(delete).digits(), EMPTY);
            assert_eq!(rig.keys("u").digits(), pair);
        }
    }
    Rig::empty()
        .keys("ssssssssssssl")
        .lacks("Symmetry ")
        .lacks("‹");
}

#[test]
fn a_blank_typed_in_an_empty_cell_leaves_its_partner() {
    let mut rig = Rig::empty();
    assert!(rig.keys("ss5sp.").digits().starts_with('5'));
}

#[test]
fn redundant_pairs_are_those_that_leave_one_solution() {
    let givens = grid(CLASSIC);
    let can_go = |&clue: &Cell| {
        let mut fewer = givens;
        fewer[clue] = None;
        fewer[partner(0, clue)] = None;
        oracle::solutions(&fewer, 2).len() == 1
    };
    let expected: Vec<Cell> = givens.filled().iter().filter(can_go).collect();
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("<tab>sssx")
        .shows(&format!("{} redundant pairs", expected.len() / 2));
    assert_eq!(rig.cells_showing('('), expected);
}

#[test]
fn undetermined_cells_show_their_real_digits_and_follow_each_edit() {
    let mut rig = Rig::on_board(SOLVED);
    rig.keys("<tab>");
    for name in ["r4c6", "r4c9", "r5c6", "r5c9"] {
        rig.click(cell(name)).keys("<delete>");
    }
    let open = ["r4c6", "r4c9", "r5c6", "r5c9"].map(cell);
    rig.keys("sd")
        .shows("4 undetermined cells")
        .shows("r5c9 can be 1 or 3");
    let showing = |rig: &Rig| {
        let has_both = |&cell: &Cell| {
            rig.inside(cell)
                .iter()
                .map(|(_, symbol)| &**symbol)
                .collect::<String>()
                .starts_with("1 3  ")
        };
        Cell::all().filter(has_both).collect::<Vec<_>>()
    };
    assert_eq!(showing(&rig), open);
    assert_eq!(showing(rig.keys("1").shows("exactly one")), []);
    assert_eq!(showing(rig.keys("u")), open);
    assert_eq!(showing(rig.keys("<esc>")), []);
}

#[test]
fn finishing_adds_symmetric_clues_up_to_one_solution_at_the_chosen_grade() {
    for (index, difficulty) in ["easy", "medium", "hard", "expert", "extreme"]
        .into_iter()
        .enumerate()
    {
        let symmetry = index % 3;
        let mut rig = Rig::empty();
        let mine = grid(
            &rig.keys(&"ss".repeat(symmetry + 1))
                .keys("12..3.....4")
                .digits(),
        );
        let puzzle = grid(
            &rig.keys(&format!("sf{}", index + 1))
                .shows("Added")
                .digits(),
        );
        assert!(mine.iter().all(|(cell, digit)| puzzle[cell] == Some(digit)));
        assert!(
            puzzle
                .iter()
                .all(|(cell, _)| puzzle[partner(symmetry, cell)].is_some())
        );
        assert_eq!(oracle::solutions(&puzzle, 2).len(), 1);
        let grade = rig.sandbox.pipe(puzzle.to_string(), "grade").out;
        assert!(grade.starts_with(difficulty), "{grade}");
        assert_eq!(grid(&rig.keys("u").digits()), mine);
    }
}

#[test]
fn finishing_says_when_it_cannot() {
    assert_eq!(
        Rig::on_board(CLASSIC)
            .keys("<tab>sf4")
            .shows("Found no expert")
            .digits(),
        CLASSIC
    );
    Rig::on_board(CLASSIC)
        .keys("<tab>sf1")
        .shows("finished already");
    Rig::on_board(DEAD_END)
        .keys("<tab>sf")
        .shows("have no solution")
        .lacks("Finish");
}

#[test]
fn a_cancelled_finish_changes_nothing_even_if_its_answer_comes() {
    let mut rig = Rig::empty();
    rig.keys("5sf");
    let effects: Vec<Effect> = rig
        .headless
        .app
        .update(Event::Input(Input::Key('1'.into())));
    let replies: Vec<Event> = effects
        .into_iter()
        .filter_map(|effect| rig.headless.perform(effect))
        .collect();
    rig.shows("Esc cancels")
        .pass(1)
        .keys("<esc>")
        .shows("Cancelled");
    for reply in replies {
        rig.send(reply);
    }
    assert_eq!(grid(&rig.digits()).filled().len(), 1);
}

#[test]
fn rotating_mirroring_and_relabelling_carry_entries_and_marks_in_one_step() {
    let mut rig = Rig::on_board(CLASSIC);
    let played = rig.keys("ll4ln26n").board().clone();
    let moved = |place: Place| {
        let mut moved = Grid::EMPTY;
        for (from, digit) in played.digits().iter() {
            let (row, column) = place(from.row(), from.column());
            moved[Cell::new(row, column).unwrap()] = Some(digit);
        }
        moved.to_string()
    };
    assert_eq!(
        rig.keys("<tab>").run("rotate").digits(),
        moved(|row, column| (column, 8 - row))
    );
    assert_eq!(rig.board().marks(cell("r4c9")), played.marks(cell("r1c4")));
    assert_eq!(rig.board().get(cell("r3c9")), played.get(cell("r1c3")));
    assert_eq!(rig.keys("u").board(), &played);
    assert_eq!(rig.run("mirror").digits(), moved(PARTNERS[1]));

    assert!(
        rig.keys("u")
            .run("relabel")
            .keys("25<enter>")
            .digits()
            .starts_with("234.7")
    );
    assert_eq!(format!("{:?}", rig.board().marks(cell("r1c4"))), "{5 6}");
    assert!(
        rig.keys("u")
            .run("relabel")
            .keys("987654321<enter>")
            .digits()
            .starts_with("576.3")
    );
    for bad in ["", "123", "112345678", "1x"] {
        let before = rig.digits();
        rig.run("relabel")
            .keys(bad)
            .keys("<enter>")
            .shows("Nothing changed");
        assert_eq!(rig.digits(), before);
    }
}

#[test]
fn the_setters_keys_act_only_in_givens_mode_and_say_so_in_play() {
    for keys in [
        "s",
        ":partner<enter>",
        ":undetermined-cells<enter>",
        ":redundant-clues<enter>",
        ":finish-puzzle<enter>",
        ":given-or-entry<enter>",
        ":rotate<enter>",
        ":mirror<enter>",
        ":relabel<enter>",
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.keys(keys)
            .shows("in Givens mode. Tab goes there.")
            .lacks("╭")
            .lacks("Symmetry");
        assert_eq!(rig.board(), &grid(CLASSIC).into(), "{keys}");
    }
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("<tab>ss")
        .shows("Symmetry")
        .keys("<tab>")
        .lacks("Symmetry");
    rig.keys("m").shows("Press Tab, s");
}

#[test]
fn a_given_typed_over_an_entry_says_so() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("ll4<tab>2")
        .shows("A given has replaced your 4 at r1c3. u undoes it");
    rig.keys("6").lacks("replaced");
}

#[test]
fn help_leads_with_the_keys_of_the_mode() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("?")
        .shows("│ Playing")
        .shows("page 1 of 2")
        .lacks("Setting a puzzle");
    rig.keys("<esc><tab>?")
        .shows("│ Typing")
        .shows("page 1 of 2")
        .lacks("Setting a puzzle")
        .lacks("Playing");
}

#[test]
fn the_axis_turns_with_the_board_and_back_with_undo() {
    for (presses, name) in (1..).zip([
        "rotational",
        "mirror",
        "diagonal",
        "top-to-bottom",
        "anti-diagonal",
    ]) {
        let puzzle = Sandbox::new()
            .run(&format!("generate --seed 1 --symmetry {name}"))
            .out;
        let mut rig = Rig::on_file("a.sdm", puzzle);
        rig.keys("<tab>").keys(&"ss".repeat(presses));
        for keys in [":rotate<enter>", ":mirror<enter>", "u", "u", "U", "u"] {
            rig.keys(keys).shows("all clues paired");
        }
        rig.shows(&format!("Symmetry   {name}"));
    }
}

#[test]
fn the_setters_menu_shows_every_tool_and_takes_no_digit_for_one() {
    for size in [(80, 24), (40, 16)] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        rig.keys("<tab>s89").shows("Setter's tools");
        let tools = Command::all().filter(|command| command.group() == Group::Setting);
        for command in tools.filter(|command| command.menu_letter().is_some()) {
            rig.shows(command.help());
        }
        assert_eq!(rig.keys("<esc>").digits(), CLASSIC);
        let mirrored = rig.keys("s").click_text("mirror it").digits();
        assert!(mirrored.starts_with("....7..35"));
    }
}

#[test]
fn a_tool_can_be_given_a_key_of_its_own() {
    let mut rig = Rig::configured("[keys]\nredundant-clues = \"x\"", CLASSIC);
    rig.keys("<tab>x").shows("redundant clues");
}
