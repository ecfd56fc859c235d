//! A small chart of one value against time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::canvas::Canvas;

/// The room for the numbers of the scale.
const MARGIN: u16 = 6;

/// A curve over `span` of time, under its title if it has one. The ends of its scale are multiples of
/// `step`. It returns the area of the plot.
pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (title, step): (&str, f64),
    curve: &[(f64, f64)],
    span: f64,
) -> Rect {
    let theme = canvas.theme;
    let values = curve.iter().map(|&(_, value)| value / step);
    let highest = values.clone().fold(1.0, f64::max).ceil() * step;
    let lowest = (values.fold(f64::MAX, f64::min).floor() * step).min(highest - step);

    let [heading, area] = area.layout(&Layout::vertical([
        Length(u16::from(!title.is_empty())),
        Fill(1),
    ]));
    let [scale, plot] = area.layout(&Layout::horizontal([Length(MARGIN), Fill(1)]));
    let [top, _, bottom] = scale.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
    canvas.line(
        heading,
        &Line::styled(format!("{:1$}{title}", "", MARGIN.into()), theme.faint),
    );
    canvas.line(top, &Line::styled(format!("{highest:5}"), theme.faint));
    canvas.line(bottom, &Line::styled(format!("{lowest:5}"), theme.faint));
    let dataset = Dataset::default()
        .graph_type(GraphType::Line)
        .marker(Marker::Quadrant)
        .style(theme.accent)
        .data(curve);
    let chart = Chart::new(vec![dataset])
        .x_axis(Axis::default().bounds([0.0, span]))
        .y_axis(Axis::default().bounds([lowest, highest]));
    canvas.render(chart, plot);
    plot
}
