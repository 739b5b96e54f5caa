//! The scene's paint: lines on the ground, and measurements in a stroke font.

use glam::{Vec2, Vec3, Vec4};

use super::{Layers, Sketch};
use crate::math::{cos, sin};
use crate::render::palette::rgb;
use crate::render::{Frame, Theme};
use crate::world::Marking;

const LINE_WIDTH: f32 = 0.09;
/// In the font's units: a digit is 4 wide and 8 tall.
const DIGIT_HEIGHT: f32 = 8.0;
const PEN_WIDTH: f32 = 1.15;
const SPACING: f32 = 2.2;

pub fn draw(layers: &mut Layers, frame: &Frame) {
    let sketch = &mut layers.decals;
    let [paint, ink] = if frame.theme == Theme::Light { [0xffffff, 0x56627a] } else { [0x7d8aa3, 0xd5dcea] };
    for marking in frame.markings {
        match marking {
            Marking::Line { points, dashed } => {
                for ends in points.windows(2).step_by(1 + usize::from(*dashed)) {
                    stroke(sketch, [ends[0], ends[1]], Vec3::Y, LINE_WIDTH, rgb(paint).extend(1.0));
                }
            }
            Marking::Label { text, at, right, up } => write(sketch, text, *at, [*right, *up], rgb(ink).extend(1.0)),
        }
    }
}

/// A character's width, and its strokes. Each stroke is a run of points, and each point an x digit and a y digit.
fn glyph(character: char) -> (f32, &'static str) {
    match character {
        '0' => (4.0, "100107183847413010"),
        '1' => (3.0, "062820"),
        '2' => (4.0, "07183847450040"),
        '3' => (4.0, "071838474534 24344341301001"),
        '4' => (4.0, "30380242"),
        '5' => (4.0, "480805354441301001"),
        '6' => (4.0, "38280601103041443505"),
        '7' => (4.0, "084810"),
        '8' => (4.0, "14050718384745341403011030414334"),
        '9' => (4.0, "10204247381807041343"),
        '.' => (0.0, "0000"),
        '°' => (3.0, "182837362515060718"),
        'c' => (3.0, "351504011030"),
        'm' => (6.0, "0005556460 3530"),
        'r' => (3.0, "0005 032535"),
        _ => (0.5, ""),
    }
}

fn write(sketch: &mut Sketch, text: &str, centre: Vec3, axes: [Vec3; 2], colour: Vec4) {
    let [right, up] = axes.map(|axis| axis / DIGIT_HEIGHT);
    let width: f32 = text.chars().map(|character| glyph(character).0 + SPACING).sum::<f32>() - SPACING;
    let mut pen = Vec2::new(width, DIGIT_HEIGHT) / -2.0;
    for (width, strokes) in text.chars().map(glyph) {
        let place = |digits: &[u8]| {
            let [x, y] = [digits[0], digits[1]].map(|digit| f32::from(digit - b'0'));
            centre + right * (pen.x + x) + up * (pen.y + y)
        };
        for digits in strokes.split(' ').flat_map(|run| run.as_bytes().windows(4).step_by(2)) {
            let ends = [place(&digits[..2]), place(&digits[2..])];
            stroke(sketch, ends, right.cross(up).normalize(), PEN_WIDTH * up.length(), colour);
        }
        pen.x += width + SPACING;
    }
}

/// A straight line with round ends, on a surface that faces `normal`.
fn stroke(sketch: &mut Sketch, [from, to]: [Vec3; 2], normal: Vec3, width: f32, colour: Vec4) {
    let along = (to - from).normalize_or(normal.any_orthonormal_vector()) * width / 2.0;
    let across = normal.cross(along);
    let rim = [-90.0, -30.0, 30.0, 90.0].map(|angle| along * cos(angle) + across * sin(angle));
    sketch.polygon([rim.map(|point| to + point), rim.map(|point| from - point)].as_flattened(), colour);
}
