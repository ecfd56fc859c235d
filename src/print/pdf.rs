//! Pages as PDF, in the Helvetica that every reader has, so that no font is embedded.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::page::{Ink, Page, Point, SHADE_GREY, Shape};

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
            Shape::Shade { corner, side } => content
                .set_fill_gray(SHADE_GREY)
                .rect(corner.0, height - corner.1 - side, side, side)
                .fill_nonzero(),
            Shape::Text {
                at,
                size,
                ink,
                ref text,
            } => content
                .set_fill_gray(ink.grey())
                .begin_text()
                .set_font(if ink == Ink::Bold { BOLD } else { PLAIN }, size)
                .next_line(at.0, height - at.1)
                .show(Str(&win_ansi(text)))
                .end_text(),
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

/// The standard fonts have Western letters only. Others print as a question mark.
fn win_ansi(text: &str) -> Vec<u8> {
    let byte = |character: char| match *encoding_rs::WINDOWS_1252
        .encode(character.encode_utf8(&mut [0; 4]))
        .0
    {
        [byte] => byte,
        _ => b'?',
    };
    text.chars().map(byte).collect()
}
