//! The shapes of the editor's large digits. The screen draws them, and a text copy of it is read by them.

use std::sync::LazyLock;

use crate::board::{Digit, Square};

const HEAVY_3: &str = "\
╺┓  ┏━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓
 ┃  ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫ ┗━┫
╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛ ╺━┛";

const LIGHT_3: &str = "\
╶┐  ╭─╮ ╶─╮ ╷ ╷ ┌─╴ ╭─╴ ╶─┐ ╭─╮ ╭─╮
 │  ╭─╯  ─┤ └─┤ └─╮ ├─╮   │ ├─┤ ╰─┤
╶┴╴ └─╴ ╶─╯   ╵ ╶─╯ ╰─╯   ╵ ╰─╯ ╶─╯";

const HEAVY_5: &str = " ╺┓   ┏━━━┓ ╺━━━┓ ╻   ╻ ┏━━━╸ ┏━━━╸ ╺━━━┓ ┏━━━┓ ┏━━━┓
  ┃       ┃     ┃ ┃   ┃ ┃     ┃         ┃ ┃   ┃ ┃   ┃
  ┃   ┏━━━┛  ╺━━┫ ┗━━━┫ ┗━━━┓ ┣━━━┓     ┃ ┣━━━┫ ┗━━━┫
  ┃   ┃         ┃     ┃     ┃ ┃   ┃     ┃ ┃   ┃     ┃
 ╺┻╸  ┗━━━╸ ╺━━━┛     ╹ ╺━━━┛ ┗━━━┛     ╹ ┗━━━┛ ╺━━━┛";

const LIGHT_5: &str = " ╶╮   ╭───╮ ╶───╮ ╷   ╷ ╭───╴ ╭───╴ ╶───╮ ╭───╮ ╭───╮
  │       │     │ │   │ │     │         │ │   │ │   │
  │   ╭───╯  ╶──┤ ╰───┤ ╰───╮ ├───╮     │ ├───┤ ╰───┤
  │   │         │     │     │ │   │     │ │   │     │
 ╶┴╴  ╰───╴ ╶───╯     ╵ ╶───╯ ╰───╯     ╵ ╰───╯ ╶───╯";

const BOLD_4: &str = "  ▄▄     ▄▄▄▄▄  ▄▄▄▄▄▄      ▄▄  ▄▄▄▄▄▄▄  ▄▄▄▄▄  ▄▄▄▄▄▄▄  ▄▄▄▄▄   ▄▄▄▄▄
 ▀██    ▀▀  ▄██   ▄▄▄█▀   ▄███  ██▄▄▄▄  ██▄▄▄▄      ▄█▀ ▀█▄▄▄█▀ ██   ██
  ██     ▄██▀        ██ ██▄▄██▄      ██ ██   ██    ██   ██   ██  ▀▀▀▀██
▀▀▀▀▀▀  ▀▀▀▀▀▀▀ ▀▀▀▀▀▀      ▀▀  ▀▀▀▀▀▀   ▀▀▀▀▀     ▀▀    ▀▀▀▀▀   ▀▀▀▀▀";

const BLOCK_4: &str = "  ▄    ▄▄▄  ▄▄▄▄     ▄  ▄▄▄▄▄  ▄▄▄  ▄▄▄▄▄  ▄▄▄   ▄▄▄
 ▀█   ▀  ▄▀  ▄▄▄▀  ▄▀█  █▄▄▄  █▄▄▄     ▄▀ ▀▄▄▄▀ █   █
  █    ▄▀       █ █▄▄█▄     █ █   █   █   █   █  ▀▀▀█
 ▀▀▀  ▀▀▀▀▀ ▀▀▀▀     ▀  ▀▀▀▀   ▀▀▀    ▀    ▀▀▀   ▀▀▀";

const BOLD_5: &str = "
 ▄██    ▄█▀▀▀█▄ ▀▀▀▀▀█▄    ▄██  ██▀▀▀▀▀ ▄█▀▀▀▀  ▀▀▀▀▀██ ▄█▀▀▀█▄ ▄█▀▀▀█▄
  ██        ▄█▀   ▄▄▄█▀  ▄█▀██  ▀▀▀▀▀█▄ ██▄▄▄▄      ██  ▀█▄▄▄█▀ ▀█▄▄▄██
  ██     ▄█▀▀        ██ ██▄▄██▄ ▄▄   ██ ██   ██    ██   ██   ██      ██
▀▀▀▀▀▀  ▀▀▀▀▀▀▀ ▀▀▀▀▀▀      ▀▀   ▀▀▀▀▀   ▀▀▀▀▀     ▀▀    ▀▀▀▀▀   ▀▀▀▀▀";

const BLOCK_5: &str = "
 ▄█   ▄▀▀▀▄ ▀▀▀▀▄   ▄█  █▀▀▀▀ ▄▀▀▀  ▀▀▀▀█ ▄▀▀▀▄ ▄▀▀▀▄
  █      ▄▀  ▄▄▄▀ ▄▀ █  ▀▀▀▀▄ █▄▄▄     █  ▀▄▄▄▀ ▀▄▄▄█
  █    ▄▀       █ ▀▀▀█▀ ▄   █ █   █   █   █   █     █
 ▀▀▀  ▀▀▀▀▀ ▀▀▀▀     ▀   ▀▀▀   ▀▀▀    ▀    ▀▀▀   ▀▀▀";

/// A digit's characters, by rows of equal width.
pub type DigitShape = Vec<Vec<char>>;

/// One size and kind of large digits. Givens are heavier than entries, so they differ without colour.
pub struct Font {
    pub height: u16,
    /// Whether it is drawn with lines, and not with half blocks.
    pub has_strokes: bool,
    givens: [DigitShape; 9],
    entries: [DigitShape; 9],
}

impl Font {
    /// Of two fonts of one height, the half blocks come first.
    pub fn all() -> &'static [Self] {
        static FONTS: LazyLock<[Font; 4]> = LazyLock::new(|| {
            [
                (BOLD_5, BLOCK_5, false),
                (HEAVY_5, LIGHT_5, true),
                (BOLD_4, BLOCK_4, false),
                (HEAVY_3, LIGHT_3, true),
            ]
            .map(|(givens, entries, has_strokes)| Font {
                height: givens.lines().count() as u16,
                has_strokes,
                givens: shapes_in(givens),
                entries: shapes_in(entries),
            })
        });
        &*FONTS
    }

    /// None for an empty square.
    pub fn shape(&self, square: Square) -> Option<&DigitShape> {
        match square {
            Square::Empty => None,
            Square::Given(digit) => Some(&self.givens[digit.index()]),
            Square::Entry(digit) => Some(&self.entries[digit.index()]),
        }
    }

    /// The square whose shape `is_it` accepts.
    pub fn find(&self, is_it: impl Fn(&DigitShape) -> bool) -> Option<Square> {
        Digit::all()
            .flat_map(|digit| [Square::Given(digit), Square::Entry(digit)])
            .find(|&square| self.shape(square).is_some_and(&is_it))
    }
}

/// Cuts up a drawing of nine digits that stand one column apart.
fn shapes_in(drawing: &str) -> [DigitShape; 9] {
    let longest = drawing.lines().map(|line| line.chars().count()).max();
    let pitch = (longest.unwrap_or(0) + 1).div_ceil(9);
    std::array::from_fn(|digit| {
        let row = |line: &str| {
            let padded = line.chars().chain(std::iter::repeat(' '));
            padded.skip(digit * pitch).take(pitch - 1).collect()
        };
        drawing.lines().map(row).collect()
    })
}
