//! The editor's screen with its styles, at each size of grid. `UPDATE_EXPECT=1 cargo test` refreshes them.

use std::path::Path;

use ninefold::internal::{Background, Depth, Theme, ThemeChoice};
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use crate::support::*;

/// An entry, a clash, a colour, a selection and a highlight.
const PLAY: &str = "ll4J286J55o1J77<shift+right>/9";

/// The text, then a letter for the style of each character, then what the letters stand for.
fn with_styles(buffer: &Buffer) -> String {
    let letters: Vec<char> = ['.']
        .into_iter()
        .chain('a'..='z')
        .chain('A'..='Z')
        .collect();
    let mut styles: Vec<Style> = vec![ratatui::buffer::Cell::EMPTY.style()];
    let mut text = String::new();
    let mut map = String::new();
    for row in buffer.content.chunks(buffer.area.width.into()) {
        text += row
            .iter()
            .map(|cell| cell.symbol())
            .collect::<String>()
            .trim_end();
        for cell in row {
            if !styles.contains(&cell.style()) {
                styles.push(cell.style());
            }
            map.push(
                letters[styles
                    .iter()
                    .position(|&style| style == cell.style())
                    .unwrap()],
            );
        }
        text.push('\n');
        map.push('\n');
    }
    let entry = |(letter, style): (&char, &Style)| {
        let (ink, ground) = (style.fg.unwrap(), style.bg.unwrap());
        format!("{letter}: {ink} on {ground}, {:?}\n", style.add_modifier)
    };
    let legend: String = letters.iter().zip(&styles).map(entry).collect();
    format!("{text}\n{map}\n{legend}")
}

#[test]
fn each_size_of_grid_looks_as_recorded() {
    let dark = Theme::new(ThemeChoice::Auto, Depth::Many, Background::Dark);
    let light = Theme::new(ThemeChoice::Auto, Depth::Many, Background::Light);
    let sixteen = Theme::new(ThemeChoice::Auto, Depth::Sixteen, Background::Dark);
    let mono = Theme::new(ThemeChoice::Auto, Depth::Unwanted, Background::Dark);
    for (name, size, theme, keys) in [
        ("40x16", (40, 16), &dark, "f"),
        ("40x16-long-message", (40, 16), &dark, "y"),
        ("80x24", (80, 24), &dark, ""),
        ("80x24-marks", (80, 24), &dark, "f"),
        ("80x24-marks-light", (80, 24), &light, "f"),
        ("80x24-marks-16-colours", (80, 24), &sixteen, "f"),
        ("80x24-marks-no-colour", (80, 24), &mono, "f"),
        ("80x33-marks", (80, 33), &dark, "f"),
        ("120x36-marks", (120, 36), &dark, "f"),
        ("120x36-marks-no-colour", (120, 36), &mono, "f"),
        ("100x42-marks", (100, 42), &dark, "f"),
        ("120x40-marks", (120, 40), &dark, "f"),
        ("160x45-marks", (160, 45), &dark, "f"),
        ("160x45-marks-16-colours", (160, 45), &sixteen, "f"),
        ("160x50-marks-light", (160, 50), &light, "f"),
        ("200x55-marks", (200, 55), &dark, "f"),
        ("200x55-marks-no-colour", (200, 55), &mono, "f"),
        ("200x60-solved", (200, 60), &dark, "RR"),
    ] {
        let mut rig = Rig::on_board(CLASSIC);
        rig.size = size;
        rig.theme = theme.clone();
        rig.keys(PLAY).keys(keys);
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.txt"));
        expect_test::expect_file![path].assert_eq(&with_styles(&rig.buffer()));
    }
}
