//! Pages as PDF, in the Helvetica that every reader has, so that no font is embedded. Other letters
//! are drawn as shapes.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use super::letters::{Letter, Outline, Segment, is_invisible};
use super::page::{DASH, Ink, Page, Point, Shape};

const PLAIN: Name<'_> = Name(b"Helvetica");
const BOLD: Name<'_> = Name(b"Helvetica-Bold");

pub fn render(pages: &[Page], (width, height): (f32, f32)) -> Vec<u8> {
    let mut next = Ref::new(1);
    let catalog = next.bump();
    let tree = next.bump();
    let fonts = [(PLAIN, next.bump()), (BOLD, next.bump())];
    let ids: Vec<(Ref, Ref)> = pages.iter().map(|_| (next.bump(), next.bump())).collect();

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree)
        .kids(ids.iter().map(|&(page, _)| page))
        .count(pages.len() as i32);
    for (name, id) in fonts {
        pdf.type1_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (page, &(id, contents)) in pages.iter().zip(&ids) {
        pdf.page(id)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .resources()
            .fonts()
            .pairs(fonts);
        pdf.stream(contents, &content(page, height).finish());
    }
    pdf.finish()
}

/// PDF measures up from the bottom of the page.
fn content(page: &Page, height: f32) -> Content {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for shape in page {
        match *shape {
            Shape::Line { from, to, width } => content
                .set_line_width(width)
                .move_to(from.0, height - from.1)
                .line_to(to.0, height - to.1)
                .stroke(),
            Shape::Dashes { from, to, width } => content
                .save_state()
                .set_dash_pattern([DASH * width], 0.0)
                .set_line_width(width)
                .move_to(from.0, height - from.1)
                .line_to(to.0, height - to.1)
                .stroke()
                .restore_state(),
            Shape::Ring {
                centre,
                radius,
                width,
            } => circle(
                content.set_line_width(width),
                (centre.0, height - centre.1),
                radius,
            )
            .stroke(),
            Shape::Shade { corner, side, grey } => content
                .set_fill_gray(grey)
                .rect(corner.0, height - corner.1 - side, side, side)
                .fill_nonzero(),
            Shape::Text {
                at,
                size,
                ink,
                ref text,
            } => write(
                content.set_fill_gray(ink.grey()),
                (at.0, height - at.1),
                size,
                ink == Ink::Bold,
                text,
            ),
        };
    }
    content
}

/// PDF has no circles, so this is four curves.
fn circle(content: &mut Content, (x, y): Point, radius: f32) -> &mut Content {
    /// How far out, in radii, the control points make a curve most nearly a quarter circle.
    const BULGE: f32 = 0.5523;
    let (r, b) = (radius, radius * BULGE);
    content
        .move_to(x + r, y)
        .cubic_to(x + r, y + b, x + b, y + r, x, y + r)
        .cubic_to(x - b, y + r, x - r, y + b, x - r, y)
        .cubic_to(x - r, y - b, x - b, y - r, x, y - r)
        .cubic_to(x + b, y - r, x + r, y - b, x + r, y)
}

fn write<'a>(
    content: &'a mut Content,
    (mut x, y): Point,
    size: f32,
    is_bold: bool,
    text: &str,
) -> &'a mut Content {
    let letters = Vec::from_iter(visible(text).map(|letter| Letter::of(letter, is_bold)));
    let is_helvetica = |letter: &Letter| matches!(letter, Letter::Helvetica(_));
    let has_shapes = !letters.iter().all(is_helvetica);
    if has_shapes {
        // So that the line can still be searched for and copied.
        content
            .begin_marked_content_with_properties(Name(b"Span"))
            .properties()
            .actual_text(TextStr(text));
    }
    let code = |letter: &Letter| match letter {
        Letter::Helvetica(code) => *code,
        Letter::Outline(_) => b' ',
        Letter::Missing | Letter::NeedsShaping => b'?',
    };
    for run in letters.chunk_by(|one, next| is_helvetica(one) && is_helvetica(next)) {
        content
            .begin_text()
            .set_font(if is_bold { BOLD } else { PLAIN }, size)
            .next_line(x, y)
            .show(Str(&Vec::from_iter(run.iter().map(code))))
            .end_text();
        if let [Letter::Outline(outline)] = run {
            fill(content, outline, (x, y), size);
        }
        x += size * run.iter().map(|letter| letter.width(is_bold)).sum::<f32>();
    }
    if has_shapes {
        content.end_marked_content();
    }
    content
}

fn fill(content: &mut Content, outline: &Outline, (x, y): Point, size: f32) {
    if outline.path.is_empty() {
        return;
    }
    content.save_state().transform([size, 0.0, 0.0, size, x, y]);
    for &segment in &outline.path {
        match segment {
            Segment::Move([x, y]) => content.move_to(x, y),
            Segment::Line([x, y]) => content.line_to(x, y),
            Segment::Curve([x1, y1, x2, y2, x, y]) => content.cubic_to(x1, y1, x2, y2, x, y),
            Segment::Close => content.close_path(),
        };
    }
    content.fill_nonzero().restore_state();
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| !is_invisible(letter))
}

/// The first text with a letter that would print as a question mark, and why.
pub fn first_gap(pages: &[Page]) -> Option<String> {
    pages.iter().flatten().find_map(|shape| {
        let Shape::Text { text, ink, .. } = shape else {
            return None;
        };
        visible(text).find_map(|letter| match Letter::of(letter, *ink == Ink::Bold) {
            Letter::Helvetica(_) | Letter::Outline(_) => None,
            Letter::Missing => Some(format!(
                "no font on this system has the {letter} of \"{text}\""
            )),
            Letter::NeedsShaping => Some(format!(
                "the script of \"{text}\" needs shaping, which ninefold cannot do"
            )),
        })
    })
}
