//! What is drawn, with its styles.

use ninefold::Cell;
use ninefold::internal::{Background, Command, Depth, Keymap, Theme, ThemeChoice};
use proptest::prelude::*;
use ratatui::style::{Color, Modifier};

use crate::support::*;

const SIZES: [(u16, u16); 6] = [
    (80, 24),
    (40, 16),
    (120, 40),
    (100, 45),
    (60, 45),
    (130, 18),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn exactly_the_cells_of_broken_units_are_red(
        grid in any_grid(),
        size in prop::sample::select(SIZES.to_vec()),
        depth in prop::sample::select(vec![Depth::Sixteen, Depth::Many]),
        background in prop::sample::select(vec![Background::Dark, Background::Light, Background::Unknown]),
        aid in prop::sample::select(vec!["", "m", "s", "d", "x", "f"]),
    ) {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.theme = Theme::new(ThemeChoice::Auto, depth, background);
        rig.paste(&grid.to_string());
        // At the smallest size, a long message rises over the grid.
        rig.keys(if size.1 > 18 { aid } else { "" }).keys("h");
        let broken: Vec<Cell> = oracle::conflicts(&grid).into_iter().flat_map(|(_, cells)| cells).collect();
        let expected: Vec<Cell> = Cell::all().skip(1).filter(|cell| broken.contains(cell)).collect();
        prop_assert_eq!(rig.red_cells(), expected);
        prop_assert_eq!(rig.seen(), grid.to_string());
    }
}

#[test]
fn clashing_digits_stand_out_from_the_tint_and_under_the_cursor() {
    let mut rig = Rig::on_board(BROKEN);
    rig.shows("column 1: 8 at r1c1, r4c1")
        .shows("box 1: 8 at r1c1, r3c3")
        .shows("▼1")
        .shows("■box1");
    assert_eq!(rig.cells_showing('!'), ["r1c1", "r3c3", "r4c1"].map(cell));
    let ground = |name| rig.buffer()[rig.centres()[cell(name).index()]].bg;
    assert_ne!(ground("r4c1"), ground("r5c1"));
}

#[test]
fn v_hides_every_cue() {
    let mut rig = Rig::on_board(BROKEN);
    rig.keys("v")
        .shows("conflicts hidden")
        .lacks("!")
        .lacks("▼")
        .lacks("■")
        .lacks("r4c1")
        .lacks("none");
    assert_eq!(
        (rig.red_cells(), rig.keys("c").cursor()),
        (vec![], "r1c1".into())
    );
    assert_eq!(rig.keys("v").red_cells().len(), 14);
}

#[test]
fn an_unsolvable_board_is_valid_and_not_red() {
    assert_eq!(
        Rig::on_board(DEAD_END)
            .shows("Rules      valid")
            .shows("Solutions  none")
            .red_cells(),
        []
    );
}

#[test]
fn dozens_of_conflicts_leave_room_for_the_verdict() {
    Rig::on_board(&"12".repeat(41)[..81])
        .shows("54 conflicts")
        .shows("more; c goes to each")
        .shows("Solutions");
}

#[test]
fn without_colour_nothing_is_coloured_and_conflicts_still_show() {
    let mut rig = Rig::on_board(BROKEN);
    rig.theme = Theme::new(ThemeChoice::Auto, Depth::Unwanted, Background::Dark);
    assert_eq!(
        (rig.cells_showing('!').len(), rig.cells_showing('░').len()),
        (3, 12)
    );
    for keys in ["", "?", "<esc>p", "2<down> <enter>"] {
        let buffer = rig.keys(keys).buffer();
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
}

#[test]
fn givens_entries_marks_and_twins_differ_without_colour() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.theme = Theme::new(ThemeChoice::Mono, Depth::Many, Background::Dark);
    rig.keys("ll4ln26hhh");
    let weight = |name| rig.buffer()[rig.centres()[cell(name).index()]].modifier;
    assert_eq!(
        [weight("r1c2"), weight("r1c3")],
        [Modifier::BOLD, Modifier::empty()]
    );
    assert_eq!(weight("r2c6"), Modifier::BOLD | Modifier::UNDERLINED);
    assert_eq!(rig.faces()[3], "²⁶ ");
}

#[test]
fn in_large_cells_each_mark_keeps_its_place() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.size = (120, 40);
    rig.keys("lln159");
    let (x, y) = rig.centres()[2];
    let buffer = rig.buffer();
    assert_eq!(
        [(x - 2, y - 1), (x, y), (x + 2, y + 1)].map(|place| buffer[place].symbol()),
        ["¹", "⁵", "⁹"]
    );
}

#[test]
fn help_shows_every_command_at_every_size() {
    for size in SIZES {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.keys("?");
        let pages: String = (0..8).map(|_| rig.keys(" ").screen()).collect();
        for command in Command::all() {
            let how = Keymap::default().how(command);
            let text = if how.len() > 1 && how.starts_with(':') {
                &how
            } else {
                command.help()
            };
            assert!(pages.contains(text), "{command:?} at {size:?}");
        }
    }
}

#[test]
fn a_screen_that_is_too_small_says_what_is_needed() {
    let mut rig = Rig::empty();
    rig.size = (39, 16);
    rig.shows("40x16");
}
