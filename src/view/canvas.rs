//! Drawing that is clipped to the screen, whatever its size.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, StatefulWidget, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Theme;
use crate::app::Target;
use crate::format::large_digits::DigitShape;

pub type Lines = Vec<Line<'static>>;

/// What a frame leaves behind, apart from its cells.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    hits: Vec<(Rect, Target)>,
    /// The place that keys act on. The terminal's own cursor stands there, for screen readers and magnifiers.
    pub focus: Position,
    /// Whether text is being typed at the focus, so that the terminal's cursor shows.
    pub has_caret: bool,
}

impl Drawn {
    pub fn target_at(&self, x: u16, y: u16) -> Option<Target> {
        self.hits
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position { x, y }))
            .map(|&(_, target)| target)
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// The room that a window can take without hiding the board.
    pub clear_of_board: Rect,
    /// Whether all that is drawn will be turned into ASCII.
    pub is_ascii: bool,
    drawn: Drawn,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        Self {
            buffer,
            theme,
            clear_of_board: Rect::ZERO,
            is_ascii: false,
            drawn: Drawn::default(),
        }
    }

    pub fn finish(self) -> Drawn {
        self.drawn
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn is_blank(&self, x: u16, y: u16) -> bool {
        self.buffer
            .cell((x, y))
            .is_some_and(|cell| cell.symbol() == " ")
    }

    pub fn is_a_line(&self, x: u16, y: u16) -> bool {
        self.buffer
            .cell((x, y))
            .is_some_and(|cell| cell.symbol().starts_with(['─', '│', '━', '┃', '┼']))
    }

    /// Replaces all that is in `area`.
    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        let mut filler = Cell::EMPTY;
        filler.set_char(glyph).set_style(style);
        let screen = self.area();
        let area = area.intersection(screen);
        for y in area.top()..area.bottom() {
            let start = usize::from(y - screen.y) * usize::from(screen.width)
                + usize::from(area.x - screen.x);
            for cell in self
                .buffer
                .content
                .iter_mut()
                .skip(start)
                .take(area.width.into())
            {
                *cell = filler.clone();
            }
        }
    }

    /// Draws a large digit, and returns the area that it covers.
    pub fn large_digit(&mut self, corner: Position, shape: &DigitShape, style: Style) -> Rect {
        for (y, row) in (corner.y..).zip(shape) {
            self.text(corner.x, y, row.iter().copied(), style);
        }
        Rect::new(
            corner.x,
            corner.y,
            shape[0].len() as u16,
            shape.len() as u16,
        )
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Draws on the first row of `area`, and ends with an ellipsis if the line is too long for it.
    pub fn line(&mut self, area: Rect, line: &Line<'_>) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, line, area.width);
            if line.width() > area.width.into() {
                self.put(area.right() - 1, area.y, '…', Style::new());
            }
        }
    }

    pub fn in_the_middle(&mut self, area: Rect, line: &Line<'_>) {
        let width = Constraint::Length(line.width() as u16);
        self.line(area.centered(width, Constraint::Length(1)), line);
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line<'_>]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    pub fn render_with<W: StatefulWidget<State: Sized>>(
        &mut self,
        widget: W,
        area: Rect,
        mut state: W::State,
    ) {
        widget.render(area.intersection(self.area()), self.buffer, &mut state);
    }

    /// Draws short text of our own, and returns the area that it covers.
    pub fn text(
        &mut self,
        x: u16,
        y: u16,
        glyphs: impl Iterator<Item = char>,
        style: Style,
    ) -> Rect {
        let mut width = 0;
        for glyph in glyphs {
            self.put(x.saturating_add(width), y, glyph, style);
            width += 1;
        }
        Rect::new(x, y, width, 1)
    }

    pub fn clear(&mut self, area: Rect) {
        self.render(Clear, area);
    }

    pub fn hit(&mut self, area: Rect, target: Target) {
        self.drawn.hits.push((area, target));
    }

    pub fn focus(&mut self, position: Position) {
        if self.area().contains(position) {
            self.drawn.focus = position;
            self.drawn.has_caret = false;
        }
    }

    pub fn place_caret(&mut self, position: Position) {
        self.focus(position);
        self.drawn.has_caret = self.drawn.focus == position;
    }

    pub fn forget_hits(&mut self) {
        self.drawn.hits.clear();
    }
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    hanging("", text, width, style)
}

/// `text` after `lead`, with its later lines indented as far. A no-break space is drawn as a plain one.
pub fn hanging(lead: &str, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(usize::from(width).max(1))
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.replace('\u{a0}', " "), style))
        .collect()
}

/// `text` in full lines, for one that has no words to keep whole.
pub fn cut_into_lines(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::core::Word::from(text)
        .break_apart(usize::from(width).max(1))
        .map(|part| Line::styled(part.word.to_string(), style))
        .collect()
}

/// `text` cut to `width` columns, with an ellipsis where it was cut.
pub fn shortened(text: &str, width: usize) -> String {
    let mut used = 1;
    let fits = |glyph: &char| {
        used += glyph.width().unwrap_or(0);
        used <= width
    };
    if text.width() <= width {
        text.into()
    } else {
        text.chars().take_while(fits).chain(['…']).collect()
    }
}
