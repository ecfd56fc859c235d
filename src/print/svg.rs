//! Pages as SVG. It has no pages of its own, so they stand one below another.

use super::page::{DASH, Ink, Page, Shape};

pub fn render(pages: &[Page], (width, height): (f32, f32)) -> String {
    let total = height * pages.len() as f32;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{total}pt\" viewBox=\"0 0 {width} {total}\" \
         font-family=\"Helvetica, Arial, sans-serif\" stroke-linecap=\"square\" xml:space=\"preserve\">\n\
         <rect width=\"{width}\" height=\"{total}\" fill=\"white\"/>\n"
    );
    for (number, page) in pages.iter().enumerate() {
        svg += &format!(
            "<g transform=\"translate(0 {})\">\n",
            height * number as f32
        );
        svg.extend(page.iter().map(element));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn element(shape: &Shape) -> String {
    let fill = |grey: f32| format!("fill=\"#{0:02x}{0:02x}{0:02x}\"", (grey * 255.0) as u8);
    match shape {
        Shape::Line {
            from: (x1, y1),
            to: (x2, y2),
            width,
        } => {
            format!(
                "<line x1=\"{x1:.2}\" y1=\"{y1:.2}\" x2=\"{x2:.2}\" y2=\"{y2:.2}\" stroke=\"black\" stroke-width=\"{width:.2}\"/>\n"
            )
        }
        &Shape::Dashes { from, to, width } => element(&Shape::Line { from, to, width }).replace(
            "/>",
            &format!(" stroke-dasharray=\"{:.2}\"/>", DASH * width),
        ),
        Shape::Ring {
            centre: (x, y),
            radius,
            width,
        } => {
            format!(
                "<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"none\" stroke=\"black\" stroke-width=\"{width:.2}\"/>\n"
            )
        }
        Shape::Shade {
            corner: (x, y),
            side,
            grey,
        } => {
            format!(
                "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{side:.2}\" height=\"{side:.2}\" {}/>\n",
                fill(*grey)
            )
        }
        Shape::Text {
            at: (x, y),
            size,
            ink,
            text,
        } => {
            let weight = if *ink == Ink::Bold {
                " font-weight=\"bold\""
            } else {
                ""
            };
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            format!(
                "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.1}\" {}{weight}>{text}</text>\n",
                fill(ink.grey())
            )
        }
    }
}
