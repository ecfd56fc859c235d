//! The pictures in the README and the docs, drawn from the app's own screen. `UPDATE_EXPECT=1 cargo test` refreshes them.

use std::collections::BTreeMap;
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use crate::support::*;

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
const MARGIN: u16 = 10;
const PAPER: &str = "#161616";

/// The line-drawing characters, each with the weight of its arms: left, right, up, down.
/// They are drawn as lines, since few fonts join them up.
const ARMS: [(&str, [u16; 4]); 29] = [
    ("╴", [1, 0, 0, 0]),
    ("╶", [0, 1, 0, 0]),
    ("╵", [0, 0, 1, 0]),
    ("╷", [0, 0, 0, 1]),
    ("╸", [2, 0, 0, 0]),
    ("╺", [0, 2, 0, 0]),
    ("╹", [0, 0, 2, 0]),
    ("╻", [0, 0, 0, 2]),
    ("┌╭", [0, 1, 0, 1]),
    ("┐╮", [1, 0, 0, 1]),
    ("└╰", [0, 1, 1, 0]),
    ("┘╯", [1, 0, 1, 0]),
    ("┴", [1, 1, 1, 0]),
    ("├", [0, 1, 1, 1]),
    ("┤", [1, 0, 1, 1]),
    ("─", [1, 1, 0, 0]),
    ("━", [2, 2, 0, 0]),
    ("│", [0, 0, 1, 1]),
    ("┃", [0, 0, 2, 2]),
    ("┏", [0, 2, 0, 2]),
    ("┓", [2, 0, 0, 2]),
    ("┗", [0, 2, 2, 0]),
    ("┛", [2, 0, 2, 0]),
    ("┳", [2, 2, 0, 2]),
    ("┻", [2, 2, 2, 0]),
    ("┣", [0, 2, 2, 2]),
    ("┫", [2, 0, 2, 2]),
    ("┼", [1, 1, 1, 1]),
    ("╋", [2, 2, 2, 2]),
];

fn arms(symbol: &str) -> Option<[u16; 4]> {
    ARMS.iter()
        .find(|(glyphs, _)| glyphs.contains(symbol))
        .map(|&(_, arms)| arms)
}

fn hex(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match colour {
        Color::Indexed(grey @ 232..) => format!("#{0:02x}{0:02x}{0:02x}", 8 + 10 * (grey - 232)),
        Color::Indexed(index @ 16..) => {
            format!(
                "#{:02x}{:02x}{:02x}",
                level((index - 16) / 36),
                level((index - 16) / 6 % 6),
                level((index - 16) % 6)
            )
        }
        _ => default.into(),
    }
}

fn svg(buffer: &Buffer) -> String {
    let mut grounds = String::new();
    let mut glyphs = String::new();
    // The path of each weight and colour.
    let mut strokes = BTreeMap::<(u16, String), String>::new();
    for place in buffer.area.positions() {
        let cell = &buffer[place];
        let x = MARGIN + place.x * WIDTH;
        let y = MARGIN + place.y * HEIGHT;
        let mut ink = hex(cell.fg, "#e4e4e4");
        let mut ground = hex(cell.bg, PAPER);
        if cell.modifier.contains(Modifier::REVERSED) {
            std::mem::swap(&mut ink, &mut ground);
        }
        if ground != PAPER {
            grounds += &format!(
                "<rect x='{x}' y='{y}' width='{WIDTH}' height='{HEIGHT}' fill='{ground}'/>\n"
            );
        }
        let middle_x = x + WIDTH / 2;
        let middle_y = y + HEIGHT / 2;
        if let Some(arms) = arms(cell.symbol()) {
            let ends = [
                format!("H{x}"),
                format!("H{}", x + WIDTH),
                format!("V{y}"),
                format!("V{}", y + HEIGHT),
            ];
            for (weight, end) in arms.into_iter().zip(ends).filter(|(weight, _)| *weight > 0) {
                *strokes.entry((weight, ink.clone())).or_default() +=
                    &format!("M{middle_x} {middle_y}{end}");
            }
        } else if cell.symbol() != " " {
            let weight = if cell.modifier.contains(Modifier::BOLD) {
                " font-weight='bold'"
            } else {
                ""
            };
            let glyph = cell.symbol().replace('&', "&amp;").replace('<', "&lt;");
            glyphs += &format!(
                "<text x='{middle_x}' y='{}' fill='{ink}'{weight}>{glyph}</text>\n",
                y + 15
            );
        }
    }
    let (width, height) = (
        buffer.area.width * WIDTH + 2 * MARGIN,
        buffer.area.height * HEIGHT + 2 * MARGIN,
    );
    let path = |((weight, ink), path): ((u16, String), String)| {
        format!(
            "<path stroke='{ink}' stroke-width='{weight}' stroke-linecap='square' d='{path}'/>\n"
        )
    };
    let paths: String = strokes.into_iter().map(path).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}'>\n\
         <rect width='100%' height='100%' rx='8' fill='{PAPER}'/>\n<g shape-rendering='crispEdges'>\n{grounds}\
         {paths}</g>\n\
         <g font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16' text-anchor='middle'>\n{glyphs}</g>\n</svg>\n"
    )
}

fn assert_current(name: &str, rig: &Rig) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(name);
    expect_test::expect_file![path].assert_eq(&svg(&rig.buffer()));
}

#[test]
fn the_picture_of_the_editor_is_current() {
    assert_current("editor.svg", in_a_tall_window().keys("<tab>8jjjlll"));
}

fn in_a_tall_window() -> Rig {
    let mut rig = Rig::on_file("morning.sdk", nine_lines(CLASSIC));
    rig.size = (106, 35);
    rig
}

#[test]
fn the_picture_of_practice_is_current() {
    let mut rig = Rig::empty();
    let board = grid(&rig.keys("pvvv2").seen());
    let found = ninefold::conflicts(&board);
    for cell in found[0].cells.iter().chain(board.filled().iter().last()) {
        rig.click(cell);
    }
    assert_current("practice.svg", rig.keys("<enter>"));
}

#[test]
fn the_picture_of_a_game_with_marks_is_current() {
    assert_current(
        "marks.svg",
        in_a_tall_window().keys("fJ555J659J13o1J22o4/7J57"),
    );
}

/// The tutorial has its keys in `<kbd>`, and in bold what the screen then says.
#[test]
fn the_tutorial_can_be_followed() {
    let mut rig = Rig::empty();
    let mut rest = include_str!("../../docs/tutorial.md");
    let next_of = |rest: &str| {
        let openings = [("<kbd>", "</kbd>"), ("**", "**"), ("](tutorial-", ")")];
        let found = openings.map(|(open, close)| Some((rest.find(open)?, open, close)));
        found.into_iter().flatten().min()
    };
    while let Some((at, open, close)) = next_of(rest) {
        let (text, after) = rest[at + open.len()..].split_once(close).unwrap();
        let is_named_key = text.len() > 1 && text.starts_with(char::is_uppercase);
        match open {
            // Of two answers, the first is given.
            "<kbd>" if rest[..at].trim() == "or" => {}
            "<kbd>" if is_named_key => _ = rig.keys(&format!("<{}>", text.to_lowercase())),
            "<kbd>" => _ = rig.keys(text),
            "**" => _ = rig.shows(text),
            _ => assert_current(&format!("tutorial-{text}"), &rig),
        }
        rest = after;
    }
    let saved = std::fs::read(rig.sandbox.path("first.sdk")).unwrap();
    let board = &read(saved).remove(0).unwrap().board;
    assert_eq!(board.givens().to_string(), CLASSIC);
    assert!(board.digits() != board.givens() && rig.headless.has_quit);
}
