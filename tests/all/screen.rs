//! What is drawn, with its styles.

use ninefold::Cell;
use ninefold::internal::{Background, Command, Depth, Keymap, Theme, ThemeChoice};
use proptest::prelude::*;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::support::*;

const SIZES: [(u16, u16); 8] = [
    (160, 45),
    (200, 55),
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
        aid in prop::sample::select(vec!["", "m", "ss", "sd", "sx", "f"]),
    ) {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.theme = Theme::new(ThemeChoice::Auto, depth, background);
        rig.paste(&grid.to_string());
        rig.keys(aid).keys("h");
        let broken: Vec<Cell> = oracle::conflicts(&grid).into_iter().flat_map(|(_, cells)| cells).collect();
        // The cursor covers the first cell.
        let expected: Vec<Cell> = Cell::all().skip(1).filter(|cell| broken.contains(cell)).collect();
        let red: Vec<Cell> = rig.red_cells().into_iter().filter(|cell| cell.index() > 0).collect();
        prop_assert_eq!(red, expected);
        if aid != "f" && aid != "sd" { prop_assert_eq!(rig.seen(), grid.to_string()); }
    }
}

#[test]
fn clashing_digits_stand_out_from_the_tint_and_under_the_cursor() {
    let mut rig = Rig::on_board(BROKEN);
    rig.shows("column 1: 8 at r1c1, r4c1")
        .shows("box 1: 8 at r1c1, r3c3")
        .shows("▼1")
        .shows("▲box1");
    let ground = |name| rig.buffer()[rig.centres()[cell(name).index()]].bg;
    assert_ne!(ground("r4c1"), ground("r5c1"));
    // The cursor on a clash is one colour, which is red and unlike its neighbours.
    let (x, y) = rig.centres()[0];
    assert!((x - 1..=x + 1).all(|x| rig.buffer()[(x, y)].bg == ground("r1c1")));
    assert!(is_red(ground("r1c1")) && ![ground("r4c1"), ground("r5c1")].contains(&ground("r1c1")));
    rig.lacks("!");
    for choice in [ThemeChoice::ColourBlind, ThemeChoice::Mono] {
        rig.theme = Theme::new(choice, Depth::Many, Background::Dark);
        assert_eq!(rig.cells_showing('!'), ["r1c1", "r3c3", "r4c1"].map(cell));
    }
}

#[test]
fn a_broken_unit_is_one_unbroken_band() {
    for size in SIZES {
        for (keys, from, to) in [
            ("J467J487", "r4c1", "r4c9"),
            ("J247J647", "r1c4", "r9c4"),
            ("J447J667", "r4c4", "r6c6"),
        ] {
            let mut rig = Rig::empty();
            rig.size = size;
            rig.keys(keys).keys("J91");
            let [(left, top), (right, bottom)] =
                [from, to].map(|name| rig.centres()[cell(name).index()]);
            let buffer = rig.buffer();
            for place in Rect::new(left, top, right - left + 1, bottom - top + 1).positions() {
                assert!(
                    is_red(buffer[place].bg),
                    "{place} at {size:?}
{}",
                    rig.screen()
                );
            }
        }
    }
}

#[test]
fn a_box_is_named_on_its_own_edge() {
    for size in SIZES {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.keys("J447J667");
        let buffer = rig.buffer();
        let pointer = buffer
            .area
            .positions()
            .find(|&place| buffer[place].symbol() == "▲")
            .unwrap();
        let centre = |name| rig.centres()[cell(name).index()];
        assert!((centre("r6c3").0..centre("r6c6").0).contains(&pointer.x));
        assert!((centre("r6c4").1 + 1..centre("r7c4").1).contains(&pointer.y));
    }
}

#[test]
fn v_hides_every_cue() {
    let mut rig = Rig::on_board(BROKEN);
    rig.keys("v")
        .shows("conflicts hidden")
        .lacks("!")
        .lacks("▼")
        .lacks("▲")
        .lacks("r4c1")
        .lacks("none");
    assert_eq!(
        (rig.red_cells(), rig.keys("c").cursor()),
        (vec![], "r1c1".into())
    );
    assert_eq!(rig.keys("v").red_cells().len(), 15);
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
    rig.keys("ll4ln3hhh");
    let weight = |name| rig.buffer()[rig.centres()[cell(name).index()]].modifier;
    assert_eq!(
        [weight("r1c2"), weight("r1c3")],
        [Modifier::BOLD, Modifier::empty()]
    );
    assert_eq!(weight("r2c6"), Modifier::BOLD | Modifier::UNDERLINED);
    assert_eq!((weight("r1c4"), &*rig.faces()[3]), (Modifier::DIM, "·3·"));
}

#[test]
fn from_80x24_up_every_mark_is_visible_and_keeps_its_place() {
    for size in [
        (80, 24),
        (80, 25),
        (80, 32),
        (80, 33),
        (90, 30),
        (120, 36),
        (80, 40),
        (200, 60),
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        // With a message of two lines.
        rig.keys("fy");
        let mut offsets = std::collections::BTreeMap::new();
        for (cell, (x, y)) in Cell::all()
            .zip(rig.centres())
            .filter(|(cell, _)| grid(CLASSIC)[*cell].is_none())
        {
            let mut shown = Vec::new();
            for (place, symbol) in rig.inside(cell) {
                if let Ok(value) = symbol.parse::<u8>() {
                    let offset = (
                        i32::from(place.x) - i32::from(x),
                        i32::from(place.y) - i32::from(y),
                    );
                    assert_eq!(*offsets.entry(value).or_insert(offset), offset);
                    shown.push(digit(value));
                }
            }
            assert_eq!(
                shown,
                oracle::legal(&grid(CLASSIC), cell),
                "{cell} at {size:?}"
            );
        }
        let lines: std::collections::BTreeSet<i32> =
            offsets.values().map(|offset| offset.1).collect();
        assert_eq!(lines.len(), if size.1 >= 33 { 3 } else { 2 }, "{size:?}");
    }
}

#[test]
fn on_the_smallest_screen_no_hint_or_message_covers_the_grid_or_is_cut() {
    let mut checked = 0;
    for start in ["e5", "G4", "G5"] {
        let mut rig = Rig::empty();
        rig.size = (40, 16);
        rig.keys(start).keys("y");
        for _ in 0..200 {
            // A hint shows the digit that it would place.
            let (seen, digits) = (rig.seen(), rig.digits());
            let changed = Vec::from_iter(
                digits
                    .chars()
                    .zip(seen.chars())
                    .filter(|(own, shown)| own != shown),
            );
            assert!(matches!(changed[..], [] | [('.', _)]), "{}", rig.screen());
            let is_message = |line: &&str| !line.contains('┃');
            assert!(
                !rig.screen()
                    .lines()
                    .filter(is_message)
                    .any(|line| line.contains('…')),
                "{}",
                rig.screen()
            );
            checked += usize::from(!rig.screen().contains('━'));
            rig.keys("i");
        }
    }
    assert!(checked > 5);
}

#[test]
fn small_dialogs_leave_the_board_in_view() {
    for keys in ["q", ":", "e", "G", ":title<enter>", "r"] {
        let mut rig = Rig::on_board(CLASSIC);
        let board = |rig: &Rig| {
            let screen = rig.screen();
            screen
                .lines()
                .skip(1)
                .take(20)
                .map(|line| line.chars().take(40).collect())
                .collect::<Vec<String>>()
        };
        let before = board(rig.keys("ll4"));
        assert_eq!(board(rig.keys(keys).shows("╭")), before, "{keys}");
    }
}

#[test]
fn help_shows_every_command_at_every_size() {
    for size in SIZES {
        let mut rig = Rig::empty();
        rig.size = size;
        rig.keys("?");
        let pages: String = (0..8).map(|_| rig.keys(" ").screen()).collect();
        for family in ["←↓↑→ hjkl", "Shift←↓↑→", "> <", "O D", "[ ]", "r R", "e G"]
        {
            assert!(pages.contains(family));
        }
        assert!(size != (80, 24) || pages.contains("page 2 of 2"));
        for command in Command::all() {
            let how = Keymap::default().how(command);
            let shares_a_row = command.direction().is_some()
                || [
                    "insert-",
                    "remove-",
                    "previous-board",
                    "next-board",
                    "reveal-",
                    "examples",
                    "generate",
                ]
                .iter()
                .any(|start| command.name().starts_with(start));
            let text = if how.len() > 1 && how.starts_with(':') {
                &how
            } else {
                command.help()
            };
            assert!(
                shares_a_row || command.menu_letter().is_some() || pages.contains(text),
                "{command:?} at {size:?}"
            );
        }
    }
}

#[test]
fn a_screen_that_is_too_small_says_what_is_needed() {
    let mut rig = Rig::empty();
    rig.size = (39, 16);
    rig.shows("40x16");
}

#[test]
fn a_dialog_beside_the_board_leaves_the_message_whole() {
    Rig::empty()
        .keys("G")
        .shows("New puzzle")
        .shows("Ctrl+O a file or photo.");
}

#[test]
fn a_question_that_covers_cells_anyway_keeps_its_answers_apart() {
    Rig::on_board(CLASSIC)
        .keys("fq")
        .shows("y save  n discard  Esc back");
}

#[test]
fn the_list_of_commands_cuts_no_key_short() {
    let keymap = Keymap::default();
    for size in SIZES {
        for command in Command::all().filter(|&command| !keymap.label(command).is_empty()) {
            let mut rig = Rig::empty();
            rig.size = size;
            let screen = rig.keys(":").paste(command.name()).screen();
            let row = screen
                .lines()
                .filter(|line| line.contains("› "))
                .nth(1)
                .unwrap();
            let row = row.split("› ").nth(1).unwrap().split('│').next().unwrap();
            let keys = row
                .replacen(command.name(), "", 1)
                .replacen(command.help(), "", 1);
            let (shown, all) = (
                format!("{} ", keys.trim()),
                format!("{} ", keymap.label(command)),
            );
            assert!(all.starts_with(&shown), "{shown:?} of {all:?} in\n{screen}");
        }
    }
}

#[test]
fn a_broken_row_keeps_its_chequer_in_large_cells() {
    for theme in [
        ThemeChoice::Dark,
        ThemeChoice::Light,
        ThemeChoice::ColourBlind,
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = (120, 36);
        rig.theme = Theme::new(theme, Depth::Many, Background::Dark);
        rig.keys("J137J99");
        let ground = |name| rig.buffer()[rig.centres()[cell(name).index()]].bg;
        assert_ne!(ground("r1c7"), ground("r1c8"));
        assert_ne!(ground("r1c8"), ground("r2c7"));
        assert_eq!(ground("r1c7"), ground("r1c9"));
    }
}
