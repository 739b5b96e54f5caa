//! What many diagrams are made of: a view of the world, a stick figure, a key, a gauge and a lane of time.

use footwork_figures::{Align, Drawing, Style};
use glam::{Vec2, Vec3, vec2};

use super::{HEIGHT, WIDTH};
use crate::math::{planar, ramp};
use crate::rig::{self, HEAD, JOINTS, NECK};
use crate::world::World;

/// Where the words stand, right of a picture.
pub const COLUMN: f32 = 158.0;
/// The middle of the picture that is left of them, and the ground under a whole figure there, at `WHOLE` units a metre.
pub const MIDDLE: Vec2 = vec2(76.0, HEIGHT / 2.0);
pub const FLOOR: Vec2 = vec2(76.0, HEIGHT - 8.0);
pub const WHOLE: f32 = 72.0;

/// Each joint's place in the world.
pub type Joints = [Vec3; JOINTS];
/// The left and right ends of a lane.
const LANE: [f32; 2] = [88.0, WIDTH - 6.0];

/// Flattens the world into a drawing.
#[derive(Clone, Copy)]
pub struct Lens {
    pub origin: Vec3,
    pub at: Vec2,
    /// The world's directions that run right and up, each as long as a metre is drawn.
    pub across: Vec3,
    pub up: Vec3,
}

impl Lens {
    pub fn of(&self, point: Vec3) -> Vec2 {
        self.at + vec2((point - self.origin).dot(self.across), -(point - self.origin).dot(self.up))
    }

    pub fn scale(&self) -> f32 {
        self.up.length()
    }

    pub fn figure(&self, drawing: &mut Drawing, ink: &'static str, style: Style, joints: &Joints) {
        self.bones(drawing, ink, style, joints, |_| true);
    }

    /// The bones that end at the chosen joints.
    pub fn bones(
        &self,
        drawing: &mut Drawing,
        ink: &'static str,
        style: Style,
        joints: &Joints,
        is_chosen: impl Fn(usize) -> bool,
    ) {
        let mut pen = drawing.pen(ink, style);
        for joint in (0..JOINTS).filter(|&joint| is_chosen(joint)) {
            if let Some(parent) = rig::skeleton().parent(joint) {
                pen.line([self.of(joints[parent]), self.of(joints[joint])]);
            }
        }
        if is_chosen(HEAD) {
            let middle = joints[HEAD] + (joints[HEAD] - joints[NECK]).normalize_or_zero() * 0.09;
            pen.circle(self.of(middle), 0.09 * self.scale());
        }
    }

    /// A dashed figure, and over it the figure that was made of it.
    pub fn change(&self, drawing: &mut Drawing, ink: &'static str, [from, to]: &[Joints; 2]) {
        self.figure(drawing, "muted", Style::Dashed, from);
        self.figure(drawing, ink, Style::Plain, to);
    }

    /// A cut through the ground, walls included, from the drawing's left edge to `right`.
    pub fn ground(&self, drawing: &mut Drawing, world: &World, right: f32) {
        let surface = |x: f32| {
            let over = self.origin + planar(self.across) * (x - self.at.x) / self.across.length_squared();
            vec2(x, self.of(over.with_y(world.ground_below(over + Vec3::Y * 4.0))).y.clamp(0.0, HEIGHT))
        };
        let profile: Vec<Vec2> = (0..=right as usize).map(|x| surface(x as f32)).collect();
        drawing
            .pen("muted", Style::Tinted)
            .shape(profile.iter().copied().chain([vec2(right, HEIGHT), vec2(0.0, HEIGHT)]));
        drawing.pen("muted", Style::Thin).line(profile);
    }
}

/// Says what each stroke stands for, from the top of the column down.
pub fn key(drawing: &mut Drawing, entries: &[(&'static str, Style, &str)]) {
    for (row, &(ink, style, words)) in entries.iter().enumerate() {
        let at = vec2(COLUMN, 12.0 + 19.0 * row as f32);
        drawing.pen(ink, style).line([at, at + Vec2::X * 16.0]);
        drawing.label("text", at + Vec2::X * 21.0, Align::Start, words);
    }
}

/// A bar in the column under its words, filled by a share. Row 0 is the lowest.
pub fn gauge(drawing: &mut Drawing, ink: &'static str, row: u8, share: f32, words: String) {
    let corner = vec2(COLUMN, HEIGHT - 14.0 - 34.0 * f32::from(row));
    bar(drawing, ink, corner, WIDTH - 4.0 - COLUMN, share);
    drawing.label("text", corner - Vec2::Y * 10.0, Align::Start, words);
}

pub fn bar(drawing: &mut Drawing, ink: &'static str, corner: Vec2, length: f32, share: f32) {
    drawing.pen("muted", Style::Tinted).rectangle(corner, corner + vec2(length, 9.0));
    drawing.pen(ink, Style::Filled).rectangle(corner, corner + vec2(length * ramp(0.0, 1.0, share), 9.0));
}

/// Rows that each show a value from 0 to 1 over the last seconds, with now at the right.
pub struct Lanes {
    pub seconds: f32,
    pub rows: u8,
}

impl Lanes {
    pub fn lane(
        &self,
        drawing: &mut Drawing,
        ink: &'static str,
        row: u8,
        name: &str,
        values: impl Iterator<Item = (f32, f32)>,
    ) {
        let ([top, base], mut outline) = (self.band(drawing, row, name), Vec::new());
        let mut from = None;
        for (time, value) in values {
            let (x, y) = (self.x(time), base + (top - base) * ramp(0.0, 1.0, value.max(0.0)));
            outline.extend([vec2(from.replace(x).unwrap_or(x), y), vec2(x, y)]);
        }
        let ends = [outline.last(), outline.first()].into_iter().flatten().map(|end| end.with_y(base));
        drawing.pen(ink, Style::Tinted).shape(outline.iter().copied().chain(ends));
        drawing.pen(ink, Style::Plain).line(outline);
    }

    /// A row of instants.
    pub fn instants(
        &self,
        drawing: &mut Drawing,
        ink: &'static str,
        row: u8,
        name: &str,
        times: impl Iterator<Item = f32>,
    ) -> usize {
        let [top, base] = self.band(drawing, row, name);
        let shown: Vec<f32> = times.filter(|time| (-self.seconds..=1e-4).contains(time)).collect();
        for &time in &shown {
            drawing
                .pen(ink, Style::Plain)
                .line([vec2(self.x(time), base), vec2(self.x(time), top)])
                .dot(vec2(self.x(time), top), 3.0);
        }
        shown.len()
    }

    /// Names a row and draws its base. Returns its top and its base.
    fn band(&self, drawing: &mut Drawing, row: u8, name: &str) -> [f32; 2] {
        let height = (HEIGHT - 20.0) / f32::from(self.rows);
        let base = height * f32::from(row + 1);
        drawing.pen("muted", Style::Thin).line(LANE.map(|x| vec2(x, base)));
        drawing.label("text", vec2(LANE[0] - 6.0, base - height * 0.3), Align::End, name);
        if row == 0 {
            drawing.label("muted", vec2(LANE[0], HEIGHT - 9.0), Align::Start, format!("{} s ago", self.seconds));
            drawing.label("muted", vec2(LANE[1], HEIGHT - 9.0), Align::End, "now");
        }
        [base - height * 0.65, base]
    }

    pub fn x(&self, time: f32) -> f32 {
        LANE[0] + (LANE[1] - LANE[0]) * ramp(-self.seconds, 0.0, time)
    }
}
