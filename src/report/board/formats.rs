//! A picture as SVG, for the site, and as PNG, since mail readers show no SVG.

use super::picture::{Colour, Picture, Shape};
use anyhow::Result;
use minijinja::HtmlEscape;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// Pixels to a unit, so that it is sharp on a phone.
const SCALE: f32 = 2.0;

impl Picture {
    pub fn svg(&self) -> String {
        let element = |(shape, class): &(Shape, &str)| {
            let paint = |colour: &Colour| match *class {
                "" => format!(r#"fill="{}""#, colour.hex()),
                _ => format!(r#"fill="{}" class="{class}""#, colour.hex()),
            };
            match shape {
                Shape::Tile { x, y, width, height, colour } => {
                    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {}/>"#, paint(colour))
                }
                Shape::Disc { x, y, radius, colour } => {
                    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, paint(colour))
                }
                Shape::Label { x, y, size, bold, text, colour } => format!(
                    r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" {}{}>{}</text>"#,
                    paint(colour),
                    if *bold { r#" font-weight="bold""# } else { "" },
                    HtmlEscape(text)
                ),
            }
        };
        let Self { width, height, description, shapes } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"ui-monospace, monospace\" text-anchor=\"middle\"><title>{}</title>{}</svg>",
            HtmlEscape(description),
            shapes.iter().map(element).collect::<String>()
        )
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let (width, height) = ((self.width * SCALE) as usize, (self.height * SCALE) as usize);
        let mut canvas = Canvas(vec![vec![[0; 3]; width]; height]);
        self.shapes.iter().for_each(|(shape, _)| canvas.draw(shape));
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width.try_into()?, height.try_into()?);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(canvas.0.concat().as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// Rows of pixels.
struct Canvas(Vec<Vec<[u8; 3]>>);

impl Canvas {
    fn draw(&mut self, shape: &Shape) {
        let pixels = |from: f32, span: f32| (from * SCALE) as usize..((from + span) * SCALE) as usize;
        match *shape {
            Shape::Tile { x, y, width, height, colour } => {
                let (rows, columns) = (pixels(y, height), pixels(x, width));
                for row in self.0.iter_mut().take(rows.end).skip(rows.start) {
                    row.iter_mut().take(columns.end).skip(columns.start).for_each(|pixel| *pixel = colour.0);
                }
            }
            Shape::Disc { x, y, radius, colour } => {
                let around = |centre: f32| pixels(centre - radius - 1.0, 2.0 * radius + 2.0);
                for (column, row) in around(x).flat_map(|column| around(y).map(move |row| (column, row))) {
                    let distance = (column as f32 + 0.5 - x * SCALE).hypot(row as f32 + 0.5 - y * SCALE);
                    self.blend(column, row, colour, (radius * SCALE + 0.5 - distance).clamp(0.0, 1.0));
                }
            }
            Shape::Label { x, y, size, bold, ref text, colour } => {
                let weight = if bold { FontWeight::Bold } else { FontWeight::Regular };
                let height = if size < 12.0 { RasterHeight::Size24 } else { RasterHeight::Size32 };
                let glyph = |c| get_raster(c, weight, height).or_else(|| get_raster('?', weight, height));
                let glyphs: Vec<_> = text.chars().filter_map(glyph).collect();
                let width: usize = glyphs.iter().map(|glyph| glyph.width()).sum();
                let mut left = ((x * SCALE) as usize).saturating_sub(width / 2);
                for glyph in glyphs {
                    let top = ((y * SCALE) as usize).saturating_sub(glyph.height() / 2);
                    for (row, levels) in (top..).zip(glyph.rows()) {
                        for (column, level) in (left..).zip(levels) {
                            self.blend(column, row, colour, f32::from(*level) / 255.0);
                        }
                    }
                    left += glyph.width();
                }
            }
        }
    }

    fn blend(&mut self, column: usize, row: usize, colour: Colour, cover: f32) {
        let pixel = self.0.get_mut(row).and_then(|row| row.get_mut(column));
        for (old, new) in pixel.into_iter().flatten().zip(colour.0) {
            *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
        }
    }
}
