//! Laid-out maths and text as SVG elements, at 100 units to the em with the baseline at `y = 0`.

use std::collections::BTreeMap;

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_types::color::Color;
use ratex_types::display_item::DisplayItem;
use ratex_types::path_command::PathCommand;

use super::highlights::MARKER_COLOUR;
use super::{LaidOut, fonts};

/// How glyphs are drawn.
pub(crate) enum Glyphs {
    /// As text, in the fonts that the page embeds.
    Text,
    /// As outlines, for a file that stands alone. Each is kept here once, by its id.
    Outlines(BTreeMap<String, String>),
}

struct Glyph<'a> {
    font: &'a str,
    character: char,
    x: f64,
    y: f64,
    scale: f64,
    paint: String,
}

/// A coordinate with at most one decimal.
pub(crate) fn short(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub(super) fn units(em: f64) -> f64 {
    short(em * 100.0)
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub(super) fn channels(colour: &Color) -> [u8; 3] {
    [colour.r, colour.g, colour.b].map(|channel| (channel * 255.0).round() as u8)
}

/// An attribute for a colour that the author chose; all else takes the colour of the text around it.
fn paint(colour: &Color) -> String {
    match channels(colour) {
        _ if colour.a == 0.0 => r#" fill="none""#.to_owned(),
        [0, 0, 0] | MARKER_COLOUR => String::new(),
        [red, green, blue] => format!(r##" fill="#{red:02x}{green:02x}{blue:02x}""##),
    }
}

pub(super) fn character(font: &str, code: u32) -> char {
    FontId::parse(font)
        .map(|id| katex_ttf_glyph_char(id, code))
        .or(char::from_u32(code))
        .unwrap_or('?')
}

impl Glyphs {
    /// A formula that starts `left` em along the baseline.
    pub(crate) fn formula(&mut self, LaidOut { list, words }: &LaidOut, left: f64) -> String {
        let mut out = String::new();
        let mut glyphs = Vec::new();
        for item in &list.items {
            let rectangle = |x: f64, y: f64, width: f64, height: f64, colour: &Color| {
                let [x, y, width, height] = [x + left, y - list.height, width, height].map(units);
                format!(
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{}/>"#,
                    paint(colour)
                )
            };
            match item {
                // The browser joins their letters and turns their direction, within the room that was left for them.
                DisplayItem::GlyphPath {
                    x,
                    y,
                    scale,
                    char_code,
                    color,
                    ..
                } if let Some((text, width)) = words.at(*char_code) => {
                    let [x, y, size, length] =
                        [x + left, y - list.height, 0.92 * scale, width * scale].map(units);
                    out += &format!(
                        r#"<text font-family="serif" x="{x}" y="{y}" font-size="{size}" textLength="{length}" lengthAdjust="spacingAndGlyphs"{}>{}</text>"#,
                        paint(color),
                        escape(text)
                    );
                }
                DisplayItem::GlyphPath {
                    x,
                    y,
                    scale,
                    font,
                    char_code,
                    color,
                } => {
                    let (character, paint) = (character(font, *char_code), paint(color));
                    glyphs.push(Glyph {
                        font,
                        character,
                        x: x + left,
                        y: y - list.height,
                        scale: *scale,
                        paint,
                    });
                }
                DisplayItem::Line {
                    x,
                    y,
                    width,
                    thickness,
                    color,
                    ..
                } => {
                    out += &rectangle(*x, y - thickness / 2.0, *width, *thickness, color);
                }
                DisplayItem::Rect {
                    x,
                    y,
                    width,
                    height,
                    color,
                } => out += &rectangle(*x, *y, *width, *height, color),
                DisplayItem::Path {
                    x,
                    y,
                    commands,
                    fill,
                    color,
                } => {
                    let stroke =
                        r#" fill="none" stroke="currentColor" stroke-width="4""#.to_owned();
                    let data: String = commands
                        .iter()
                        .map(|command| segment(command, x + left, y - list.height))
                        .collect();
                    out += &format!(
                        r#"<path d="{data}"{}/>"#,
                        if *fill { paint(color) } else { stroke }
                    );
                }
            }
        }
        out + &self.draw(glyphs)
    }

    /// Text in the sans serif that starts `left` em along the baseline.
    pub(crate) fn text(&mut self, text: &str, left: f64) -> String {
        if matches!(self, Glyphs::Text) {
            // Left whole, it can be searched and read aloud.
            let element = format!(
                r#"<text class="{}" x="{}">{}</text>"#,
                fonts::class(fonts::SANS),
                units(left),
                escape(text)
            );
            return if text.is_empty() {
                String::new()
            } else {
                element
            };
        }
        let mut x = left;
        let place = |character| {
            let glyph = Glyph {
                font: fonts::SANS,
                character,
                x,
                y: 0.0,
                scale: 1.0,
                paint: String::new(),
            };
            x += fonts::advance(fonts::SANS, character);
            glyph
        };
        self.draw(text.chars().map(place).collect())
    }

    fn draw(&mut self, mut glyphs: Vec<Glyph<'_>>) -> String {
        glyphs.retain(|glyph| !glyph.character.is_whitespace() && !glyph.character.is_control());
        let Glyphs::Outlines(outlines) = self else {
            glyphs.sort_by_key(|glyph| {
                (
                    glyph.font,
                    (glyph.y * 1000.0) as i64,
                    (glyph.scale * 1000.0) as i64,
                )
            });
            let alike = |a: &Glyph, b: &Glyph| {
                (a.font, a.y, a.scale, &a.paint) == (b.font, b.y, b.scale, &b.paint)
            };
            return glyphs.chunk_by(alike).map(text_element).collect();
        };
        let mut draw = |glyph: &Glyph| {
            let Some(outline) = fonts::outline(glyph.font, glyph.character) else {
                return text_element(std::slice::from_ref(glyph));
            };
            let id = format!("{}-{:x}", fonts::class(glyph.font), glyph.character as u32);
            let (x, y, scale) = (
                units(glyph.x),
                units(glyph.y),
                (glyph.scale * 100.0).round() / 1000.0,
            );
            outlines.insert(id.clone(), outline);
            format!(
                r##"<use href="#{id}" transform="translate({x} {y})scale({scale})"{}/>"##,
                glyph.paint
            )
        };
        glyphs.iter().map(&mut draw).collect()
    }

    /// The outlines that were used.
    pub(crate) fn definitions(&self) -> String {
        let Glyphs::Outlines(outlines) = self else {
            return String::new();
        };
        outlines
            .iter()
            .map(|(id, data)| format!("<path id=\"{id}\" d=\"{data}\"/>\n"))
            .collect()
    }
}

fn text_element(run: &[Glyph<'_>]) -> String {
    let Glyph {
        font,
        y,
        scale,
        paint,
        ..
    } = &run[0];
    let places = run
        .iter()
        .map(|glyph| units(glyph.x).to_string())
        .collect::<Vec<_>>()
        .join(" ");
    let text = escape(&run.iter().map(|glyph| glyph.character).collect::<String>());
    let y = if units(*y) == 0.0 {
        String::new()
    } else {
        format!(r#" y="{}""#, units(*y))
    };
    let size = if *scale == 1.0 {
        String::new()
    } else {
        format!(r#" font-size="{}""#, units(*scale))
    };
    format!(
        r#"<text class="{}" x="{places}"{y}{size}{paint}>{text}</text>"#,
        fonts::class(font)
    )
}

fn segment(command: &PathCommand, left: f64, top: f64) -> String {
    let (letter, points) = match *command {
        PathCommand::MoveTo { x, y } => ('M', vec![(x, y)]),
        PathCommand::LineTo { x, y } => ('L', vec![(x, y)]),
        PathCommand::QuadTo { x1, y1, x, y } => ('Q', vec![(x1, y1), (x, y)]),
        PathCommand::CubicTo {
            x1,
            y1,
            x2,
            y2,
            x,
            y,
        } => ('C', vec![(x1, y1), (x2, y2), (x, y)]),
        PathCommand::Close => ('Z', vec![]),
    };
    let points: Vec<String> = points
        .iter()
        .map(|(x, y)| format!("{} {}", units(x + left), units(y + top)))
        .collect();
    format!("{letter}{}", points.join(" "))
}
