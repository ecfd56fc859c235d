//! The grid in tall cells: its digits, its signs, and what does not change.

use std::collections::BTreeSet;

use ninefold::Cell;
use ninefold::internal::{Background, Depth, Theme, ThemeChoice};

use crate::support::*;

const TALL: [(u16, u16); 4] = [(100, 36), (120, 36), (160, 45), (200, 55)];

fn text_of(rig: &Rig, name: &str) -> String {
    rig.inside(cell(name))
        .into_iter()
        .map(|(_, symbol)| symbol)
        .collect()
}

fn at(size: (u16, u16), choice: ThemeChoice, mut rig: Rig) -> Rig {
    rig.size = size;
    rig.theme = Theme::new(choice, Depth::Many, Background::Dark);
    rig
}

#[test]
fn every_given_and_every_entry_has_a_shape_of_its_own() {
    for size in TALL {
        for choice in [ThemeChoice::Dark, ThemeChoice::Mono] {
            let mut rig = at(size, choice, Rig::empty());
            let mut shapes = BTreeSet::new();
            for mode in ["", "<delete><tab>"] {
                rig.keys(mode);
                for digit in 1..=9 {
                    shapes.insert(text_of(rig.keys(&format!("{digit}J11")), "r1c1"));
                }
            }
            assert_eq!(shapes.len(), 18, "{size:?}");
            assert!(!shapes.iter().any(|shape| shape.contains(char::is_numeric)));
        }
    }
}

#[test]
fn the_cells_grow_with_the_window_and_the_mono_theme_keeps_strokes() {
    for (size, lines, has_blocks) in [
        ((120, 33), 3, false),
        ((160, 45), 4, true),
        ((160, 52), 5, true),
    ] {
        let rig = at(size, ThemeChoice::Dark, Rig::on_board(CLASSIC));
        assert_eq!(rig.centres()[9].1 - rig.centres()[0].1, lines);
        assert_eq!(rig.screen().contains('█'), has_blocks);
        let mut mono = at(size, ThemeChoice::Mono, rig);
        assert!(mono.lacks("█").has_large_digits());
    }
}

#[test]
fn ascii_and_the_setting_keep_plain_digits() {
    for config in ["ascii = true", "large_digits = false"] {
        for size in TALL {
            let rig = at(size, ThemeChoice::Dark, Rig::configured(config, CLASSIC));
            assert!(!rig.has_large_digits());
            assert_eq!(rig.seen(), CLASSIC);
        }
    }
}

// This needs Unix, for a pseudo-terminal.
#[cfg(unix)]
#[test]
fn a_terminal_without_utf_8_gets_plain_digits() {
    let sandbox = Sandbox::new();
    let line = format!("LC_ALL=C exec \"$N\" {CLASSIC}");
    let mut pty = pty::Pty::shell(&sandbox, &line);
    pty.wait_for("PLAY").resize(120, 36).send("f");
    pty.wait_for("1 #   5   |   3   |");
}

#[test]
fn every_sign_shows_beside_a_large_digit() {
    for size in TALL {
        for (keys, name, signs) in [
            ("ll5", "r1c3", "!!"),
            ("ll1C", "r1c3", "××"),
            ("o1", "r1c1", "ᵍ"),
            ("<tab>ss", "r9c9", "‹›"),
            ("<tab>ssll4J55", "r1c3", "*"),
            ("<tab>ll4sx", "r1c3", "()"),
        ] {
            let mut rig = at(size, ThemeChoice::Mono, Rig::on_board(CLASSIC));
            let text = text_of(rig.keys(keys), name);
            let shown: String = text
                .chars()
                .filter(|glyph| signs.contains(*glyph))
                .collect();
            assert_eq!(shown, signs, "{keys} in\n{}", rig.screen());
            assert_eq!(rig.seen(), rig.digits());
        }
    }
}

#[test]
fn drills_and_the_validator_have_large_digits() {
    for keys in ["w", "p1", "pe"] {
        let mut rig = at((120, 36), ThemeChoice::Dark, Rig::on_board(CLASSIC));
        assert!(rig.keys(keys).has_large_digits(), "{}", rig.screen());
    }
}

#[test]
fn only_a_lone_mark_among_plain_digits_has_dots() {
    let mut rig = Rig::on_board(CLASSIC);
    rig.keys("f");
    for cell in Cell::all() {
        let has_dots = text_of(&rig, &cell.to_string()).contains('·');
        assert_eq!(has_dots, rig.board().marks(cell).len() == 1, "{cell}");
    }
    for size in TALL {
        rig.size = size;
        rig.lacks("·");
    }
}

#[test]
fn once_a_game_has_shown_marks_the_grid_keeps_its_shape() {
    for keys in ["nn", "fu", "fX", "ll=4=4"] {
        let mut rig = Rig::on_board(CLASSIC);
        let without_marks = rig.centres();
        let with_marks = Rig::on_board(CLASSIC).keys("f").centres();
        assert_ne!(with_marks, without_marks);
        assert_eq!(rig.keys(keys).centres(), with_marks, "{keys}");
        assert_eq!(rig.keys("<tab>").centres(), with_marks, "{keys}");
    }
}

#[test]
fn a_hints_cross_is_at_the_mark_that_goes() {
    for size in [(80, 24), (80, 33), (120, 36), (200, 55)] {
        for choice in [ThemeChoice::Dark, ThemeChoice::Mono] {
            let mut rig = at(size, choice, Rig::empty());
            rig.keys("e5f");
            while !rig.keys("ii").screen().contains("× removed") {
                rig.keys("i");
            }
            let crosses: Vec<_> = Cell::all()
                .flat_map(|cell| rig.inside(cell))
                .filter(|(_, symbol)| symbol == "×")
                .map(|(place, _)| place)
                .collect();
            let before = rig.keys("<esc>").buffer();
            let after = rig.keys("iii").buffer();
            let gone: Vec<_> = Cell::all()
                .flat_map(|cell| rig.inside(cell))
                .filter(|(place, _)| {
                    before[*place].symbol().parse::<u8>().is_ok()
                        && before[*place].symbol() != after[*place].symbol()
                })
                .map(|(place, _)| place)
                .collect();
            assert_eq!(crosses.len(), gone.len());
            for (cross, mark) in crosses.iter().zip(&gone) {
                assert!(cross.y == mark.y && (0..=1).contains(&(mark.x - cross.x)));
            }
        }
    }
}
