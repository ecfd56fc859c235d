//! The lines that most grids are made of, told in one pass.
//!
//! It gives only what the rules for any line would, which a test holds it to, and leaves them the rest.

use super::{NineCells, Row, RowLikelihood, Shape, Style, Token};
use crate::format::text::is_date;

/// A longer line could hold a whole board.
const LONGEST: usize = 40;
/// With more, a bar could stand between every two cells, and a space be a cell.
const MOST_BARS: usize = 4;
/// With fewer, the first digit could be a label, and spaces in a frame the row's blanks.
const FEWEST_BLANKS_IN_A_FRAME: usize = 3;
/// Nine dashes may be a row of blanks.
const FEWEST_STROKES: usize = 12;

pub fn shape_of(text: &[u8]) -> Option<Shape> {
    match text {
        [] => Some(Shape::Gap),
        _ if text.len() > LONGEST => None,
        _ => row(text)
            .map(Shape::Row)
            .or_else(|| is_rule(text).then_some(Shape::Rule)),
    }
}

/// Nine digits and blanks, with spaces and bars among them.
fn row(text: &[u8]) -> Option<Row> {
    let mut cells = NineCells::default();
    let mut count = 0;
    let mut bars = 0;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b' ' => {}
            b'|' => bars += 1,
            b'0'..=b'9' | b'.' => {
                *cells.get_mut(count)? = Token::new(at..at + 1, byte);
                count += 1;
            }
            _ => return None,
        }
    }
    let count_of = |symbol| cells.iter().filter(|cell| cell.symbol == symbol).count();
    let (dots, zeros) = (count_of(b'.'), count_of(b'0'));
    // `5.0` is one cell.
    let has_one_blank = dots == 0 || zeros == 0;
    let has_one_reading =
        bars == 0 || (bars <= MOST_BARS && dots + zeros >= FEWEST_BLANKS_IN_A_FRAME);
    (count == 9 && has_one_blank && has_one_reading && !is_date(text)).then_some(Row {
        style: Style::default(),
        likelihood: RowLikelihood::Row,
        cells: Ok(cells),
        labelled: None,
        wide_fields: None,
    })
}

/// `------+-------+------`
fn is_rule(text: &[u8]) -> bool {
    let count_of = |symbol| text.iter().filter(|&&byte| byte == symbol).count();
    let strokes = count_of(b'-');
    let is_all_frame = strokes + count_of(b'+') + count_of(b'|') == text.trim_ascii().len();
    strokes >= FEWEST_STROKES && is_all_frame
}

#[cfg(test)]
mod tests {
    use crate::format::free_text::class::Class;
    use crate::format::text::Line;
    use crate::solve::Dice;

    fn described(class: &Class) -> String {
        match class {
            Class::Gap => "gap".into(),
            Class::Rule => "rule".into(),
            Class::Row(row) => format!("{row:?}"),
            _ => "other".into(),
        }
    }

    #[test]
    fn a_simple_line_has_the_class_that_the_rules_for_any_line_give_it() {
        let kinds: [(&[u8], usize); 5] = [
            (b"...159", 9),
            (b"00012", 9),
            (b"2019.", 9),
            (b"12345678.", 9),
            (b"-------+", 15),
        ];
        let mut dice = Dice::new(1, 0);
        let mut simple = 0;
        for _ in 0..200_000 {
            let (symbols, count) = dice.pick(&kinds).unwrap();
            let mut text: Vec<u8> = (0..count).filter_map(|_| dice.pick(symbols)).collect();
            for _ in 0..dice.below(14) * dice.below(2) {
                text.insert(dice.below(text.len() + 1), dice.pick(b"   |").unwrap());
            }
            if let Some(shape) = super::shape_of(&text) {
                simple += 1;
                let general = Class::of_any(&Line::new(1, 0, &text));
                let text = String::from_utf8_lossy(&text);
                assert_eq!(described(&shape.into()), described(&general), "{text:?}");
            }
        }
        assert!(simple > 50_000);
    }
}
