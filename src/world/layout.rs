//! What a scene's fixed geometry is made of.

use glam::Vec3;

use super::{Block, STEP_HEIGHT};

#[derive(Default)]
pub struct Layout {
    pub blocks: Vec<Block>,
    /// Where the blocks make stairs.
    pub flights: Vec<Flight>,
    pub markings: Vec<Marking>,
}

/// Paint, which nothing collides with.
#[derive(Clone, Debug)]
pub enum Marking {
    /// A line through these points on the ground plane.
    Line { points: Vec<Vec3>, dashed: bool },
    /// A measurement, centred on `at`. `right` and `up` are the writing's axes, each as long as a digit is tall.
    Label { text: String, at: Vec3, right: Vec3, up: Vec3 },
}

/// Stairs across the span `x`, with the first riser at `start` on the Z axis.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub x: [f32; 2],
    pub start: f32,
    pub risers: u8,
    pub rise: f32,
    /// Negative for stairs that climb toward -Z.
    pub tread: f32,
}

impl Flight {
    /// Where the last riser is, which belongs to the landing.
    pub fn end(&self) -> f32 {
        self.start + self.tread * f32::from(self.risers - 1)
    }

    pub fn steps(self) -> impl Iterator<Item = Block> {
        (1..self.risers).map(f32::from).map(move |step| {
            let [near, far] = [step - 1.0, step].map(|treads| self.start + self.tread * treads);
            Block::ledge(self.x, [near.min(far), near.max(far)], self.rise * step)
        })
    }

    /// Whether `foot` is on the stairs, or within a tread of either end.
    pub fn carries(&self, foot: Vec3) -> bool {
        let climbed = (foot.z - self.start) / self.tread;
        (self.x[0]..=self.x[1]).contains(&foot.x)
            && (-1.0..f32::from(self.risers)).contains(&climbed)
            && (foot.y - self.rise * (climbed + 0.5)).abs() < 2.0 * STEP_HEIGHT
    }
}
