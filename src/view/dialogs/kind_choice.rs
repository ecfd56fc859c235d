//! The choice of a size and variants.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Span;
use ratatui::widgets::Row;

use crate::app::dialogs::{KindChoice, KindRow};
use crate::app::{KeyHint, KindPurpose};
use crate::board::Variant;
use crate::view::canvas::{Canvas, wrapped};
use crate::view::window::{self, List};

const WIDTH: u16 = 40;
/// The longest rule takes this many rows.
const RULE_ROWS: u16 = 4;

pub fn kind_choice(canvas: &mut Canvas<'_>, choice: &KindChoice, hints: Vec<KeyHint>) {
    let (theme, kind, rows) = (canvas.theme, choice.kind, choice.rows());
    let title = match choice.purpose {
        KindPurpose::Board => "Rules",
        KindPurpose::Puzzle { .. } => "New puzzle",
        KindPurpose::Practice => "Practice",
    };
    let width = window::width_beside_board(canvas, WIDTH, &hints);
    let count = rows.len() as u16;
    let inside = window::open(
        canvas,
        &format!("{title}: {kind}"),
        width,
        count + 1 + RULE_ROWS,
        hints,
    );
    let [area, under] = inside.layout(&Layout::vertical([Length(count), Fill(1)]).spacing(1));
    let list = List {
        count: rows.len(),
        selected: Some(choice.selected),
        viewport: &choice.viewport,
        has_focus: true,
        columns: &[Length(3), Fill(1)],
    };
    list.draw(canvas, area, |index| {
        let text = match rows[index] {
            KindRow::Size => format!("‹ {0}x{0} ›", kind.size()),
            KindRow::Variant(variant) => format!(
                "[{}] {}",
                if kind.has(variant) { 'x' } else { ' ' },
                variant.name()
            ),
            KindRow::Draw(Variant::Killer) => "draw its cages".into(),
            KindRow::Draw(_) => "draw its regions".into(),
        };
        let key = rows[index].key().map_or("4-9".into(), String::from);
        Row::new([Span::styled(key, theme.accent), text.into()])
    });
    canvas.lines(
        under,
        &wrapped(&kind.rule_in_words(), under.width, theme.faint),
    );
}
