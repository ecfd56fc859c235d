//! Drawing that is clipped to the screen, whatever its size.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Theme;
use crate::app::Target;

/// What a frame leaves behind, apart from its cells.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    hits: Vec<(Rect, Target)>,
    /// Where text is being typed.
    pub caret: Option<Position>,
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
    drawn: Drawn,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        Self {
            buffer,
            theme,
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

    /// Draws on row `row` of `area`, and ends with an ellipsis if the line is too long for it.
    pub fn line(&mut self, area: Rect, row: u16, line: &Line<'_>) {
        let area = row_of(area, row).intersection(self.area());
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, line, area.width);
            if line.width() > area.width.into() {
                self.put(area.right() - 1, area.y, '…', Style::new());
            }
        }
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line<'_>]) {
        for (row, line) in (0..area.height).zip(lines) {
            self.line(area, row, line);
        }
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
        Clear.render(area.intersection(self.area()), self.buffer);
    }

    pub fn hit(&mut self, area: Rect, target: Target) {
        self.drawn.hits.push((area, target));
    }

    pub fn place_caret(&mut self, x: u16, y: u16) {
        self.drawn.caret = Some(Position { x, y }).filter(|&caret| self.area().contains(caret));
    }

    /// Opens a framed window on `outer`, and returns its inside. Nothing under it takes clicks.
    pub fn window(&mut self, outer: Rect, title: &str) -> Rect {
        let outer = outer.intersection(self.area());
        self.drawn.hits.clear();
        self.clear(outer);
        let frame = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.heavy_line);
        frame
            .title(Span::styled(format!(" {title} "), self.theme.accent))
            .render(outer, self.buffer);
        outer.inner(ratatui::layout::Margin::new(2, 1))
    }
}

/// Empty if `area` has no such row.
pub fn row_of(area: Rect, row: u16) -> Rect {
    Rect::new(
        area.x,
        area.y.saturating_add(row),
        area.width,
        (row < area.height).into(),
    )
}

/// What is left of `area` under its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    Rect::new(
        area.x,
        area.y.saturating_add(rows),
        area.width,
        area.height.saturating_sub(rows),
    )
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    hanging("", text, width, style)
}

/// `text` after `lead`, with its later lines indented as far.
pub fn hanging(lead: &str, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(usize::from(width).max(1))
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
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

/// The first row to show of a list, so that `selected` is among `rows` of them.
pub fn first_shown(selected: usize, rows: u16) -> usize {
    selected.saturating_sub(usize::from(rows).saturating_sub(1))
}
