//! All that the creature knows of the world: rays, nearest points and overlaps.

use glam::Vec3;

use super::solid::{Ball, Kind, Overlap, Solid};

/// Some of a scene's solids. Narrowing it first makes each later query cheap.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    solids: &'a [Solid],
    /// A bit for each solid that counts.
    included: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub solid: usize,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl<'a> Surroundings<'a> {
    pub fn new(solids: &'a [Solid]) -> Self {
        assert!((1..=64).contains(&solids.len()), "a scene has the ground and at most 63 other solids");
        Self { solids, included: u64::MAX >> (64 - solids.len()) }
    }

    /// Only the solids within `radius` of `centre`.
    pub fn around(self, centre: Vec3, radius: f32) -> Self {
        let near = self.iter().filter(|(_, solid)| solid.distance(centre).0 < radius);
        Self { included: near.fold(0, |bits, (index, _)| bits | 1 << index), ..self }
    }

    pub fn without(self, kind: Kind) -> Self {
        let others = self.iter().filter(|(_, solid)| solid.kind != kind);
        Self { included: others.fold(0, |bits, (index, _)| bits | 1 << index), ..self }
    }

    pub fn solid(self, index: usize) -> &'a Solid {
        &self.solids[index]
    }

    pub fn iter(self) -> impl Iterator<Item = (usize, &'a Solid)> {
        let mut left = self.included;
        std::iter::from_fn(move || {
            let index = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            Some((index, self.solids.get(index)?))
        })
    }

    /// The first surface within `length` along the unit vector `direction`.
    pub fn trace(self, from: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let hits = self.iter().filter_map(|(index, solid)| {
            let (distance, normal) = solid.ray(from, direction).filter(|&(distance, _)| distance <= length)?;
            Some(Hit { solid: index, distance, point: from + direction * distance, normal })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The nearest point of each solid.
    pub fn nearest_points(self, to: Vec3) -> impl Iterator<Item = Hit> {
        self.iter().map(move |(index, solid)| {
            let (distance, normal) = solid.distance(to);
            Hit { solid: index, distance, point: to - normal * distance, normal }
        })
    }

    pub fn nearest(self, to: Vec3) -> Option<Hit> {
        self.nearest_points(to).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where the tapered bone between two balls is deepest in anything.
    pub fn overlap(self, from: Ball, to: Ball) -> Overlap {
        self.iter().fold(Overlap::NONE, |deepest, (_, solid)| deepest.deeper(solid.overlap(from, to)))
    }

    /// A place near the ball's centre at which it touches nothing.
    pub fn push_out(self, ball: Ball) -> Vec3 {
        self.iter().fold(ball.centre, |centre, (_, solid)| {
            let (distance, away) = solid.distance(centre);
            centre + away * (ball.radius - distance).max(0.0)
        })
    }
}
