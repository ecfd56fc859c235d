//! For fonts without line-drawing characters.

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

use super::marks::SUPERSCRIPTS;

const STAND_INS: &[(&str, char)] = &[
    ("━", '='),
    ("─", '-'),
    ("┃", '#'),
    ("│", '|'),
    ("╵", '\''),
    ("╍", '~'),
    ("╏", ':'),
    ("┈┊", ' '),
    ("⁰", '0'),
    ("▁", '_'),
    ("╲", '\\'),
    ("╱", '/'),
    ("╳", 'X'),
    ("┏┓┗┛┳┻┣┫╋╹╻╸╺", '#'),
    ("┼┌┐└┘├┤┬┴╭╮╰╯✓⁺▫", '+'),
    ("▼▽↓", 'v'),
    ("▶▷→›", '>'),
    ("←‹", '<'),
    ("▲△↑", '^'),
    ("■□•", '*'),
    ("×", 'x'),
    ("…", '~'),
    ("·", '.'),
    ("ᵍ", 'g'),
    ("ʸ", 'y'),
    ("ᵗ", 't'),
    ("ᵖ", 'p'),
    ("░▒", ':'),
    ("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", '*'),
];

pub fn replace_glyphs(buffer: &mut Buffer) {
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii())
    {
        let is_it = |glyph: &char| cell.symbol().starts_with(*glyph);
        if let Some((_, digit)) = SUPERSCRIPTS
            .iter()
            .zip('1'..)
            .find(|(glyph, _)| is_it(glyph))
        {
            // A mark must still differ from an entry in shape.
            cell.set_char(digit).modifier |= Modifier::ITALIC | Modifier::DIM;
        } else if let Some(&(_, plain)) = STAND_INS
            .iter()
            .find(|(glyphs, _)| glyphs.contains(cell.symbol()))
        {
            cell.set_char(plain);
        }
    }
}

/// For a terminal that cannot show UTF-8. Other letters of titles and names become `?`.
pub fn replace_the_rest(buffer: &mut Buffer) {
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii())
    {
        cell.set_char('?');
    }
}
