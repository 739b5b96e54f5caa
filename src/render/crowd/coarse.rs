//! The mannequin with fewer triangles. Each of its parts is a stack of rings between two poles, so a coarser part is
//! some of those rings, each with some of its points.

use glam::Vec3;

use crate::math::cos;
use crate::render::mannequin::{Mannequin, Vertex};

/// A copy whose surface strays about `error` metres from the figure's. Parts of about that size are left out.
pub fn coarsened(figure: &Mannequin, error: f32) -> Mannequin {
    let mut coarse = Mannequin::default();
    for part in parts(figure) {
        let sides = part.sides_for(error);
        let kept = part.rows_for(error);
        if part.girth() > 0.9 * error + 0.004 && kept.len() > 2 {
            part.add_to(&mut coarse, &kept, sides);
        }
    }
    coarse
}

struct Part<'a> {
    /// A pole, the rings, and the other pole.
    vertices: &'a [Vertex],
    sides: usize,
    /// A mirrored part's rings run the other way round.
    is_mirrored: bool,
}

/// A part's triangles follow one another, and begin with the fan about its first pole.
fn parts(figure: &Mannequin) -> Vec<Part<'_>> {
    let (mut parts, mut rest) = (Vec::new(), &figure.triangles[..]);
    while let Some(first) = rest.first() {
        let pole = first[0].min(first[2]);
        let sides = rest.iter().take_while(|triangle| triangle.contains(&pole)).count();
        let mut last = pole;
        let joined = |triangle: &&[u16; 3]| {
            let is_joined = triangle.iter().any(|&corner| corner <= last);
            last = if is_joined { triangle.iter().copied().fold(last, u16::max) } else { last };
            is_joined
        };
        rest = &rest[rest.iter().take_while(joined).count()..];
        let vertices = &figure.vertices[usize::from(pole)..=usize::from(last)];
        parts.push(Part { vertices, sides, is_mirrored: first[0] != pole });
    }
    parts
}

impl Part<'_> {
    fn last_row(&self) -> usize {
        (self.vertices.len() - 2) / self.sides + 1
    }

    fn ring(&self, row: usize) -> &[Vertex] {
        match row {
            0 => &self.vertices[..1],
            _ if row == self.last_row() => &self.vertices[self.vertices.len() - 1..],
            _ => &self.vertices[1 + (row - 1) * self.sides..][..self.sides],
        }
    }

    fn point(&self, row: usize, side: usize) -> Vec3 {
        let ring = self.ring(row);
        Vec3::from_slice(&ring[side % ring.len()])
    }

    fn centre(&self, row: usize) -> Vec3 {
        (0..self.sides).map(|side| self.point(row, side)).sum::<Vec3>() / self.sides as f32
    }

    /// The mean radius of its widest ring.
    fn girth(&self) -> f32 {
        let radius = |row: usize| {
            let centre = self.centre(row);
            (0..self.sides).map(|side| self.point(row, side).distance(centre)).sum::<f32>() / self.sides as f32
        };
        (1..self.last_row()).map(radius).fold(0.0, f32::max)
    }

    /// An even number, so that the part keeps its symmetry.
    fn sides_for(&self, error: f32) -> usize {
        let girth = self.girth();
        (4..self.sides).step_by(2).find(|&sides| girth * sag(sides) < error).unwrap_or(self.sides)
    }

    /// Starts from the poles, and keeps adding the ring that lies furthest from the surface so far.
    fn rows_for(&self, error: f32) -> Vec<usize> {
        let mut kept = vec![0, self.last_row()];
        let mut span = 0;
        while let Some(&[from, to]) = kept.get(span..span + 2) {
            let stray = |row: usize| {
                let strays = (0..self.sides).map(|side| {
                    let [start, point, end] = [from, row, to].map(|row| self.point(row, side));
                    (point - start).reject_from_normalized((end - start).normalize_or_zero()).length()
                });
                // The trunk bends between its joints, and needs rings to do it with.
                let joints = |row: usize| self.ring(row)[0][7];
                let bend = if joints(from) == joints(to) { 0.0 } else { 0.1 };
                let apart = |end: usize| self.point(row, 0).distance(self.point(end, 0));
                strays.fold(bend * apart(from).min(apart(to)), f32::max)
            };
            match (from + 1..to).map(|row| (row, stray(row))).max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((row, stray)) if stray > error => kept.insert(span + 1, row),
                _ => span += 1,
            }
        }
        kept
    }

    fn add_to(&self, coarse: &mut Mannequin, rows: &[usize], sides: usize) {
        let (first, last) = (coarse.vertices.len(), rows.len() - 1);
        // Flat sides cut inside the round, so each ring grows by half of what they lose.
        let growth = 1.0 + 0.5 * (sag(sides) - sag(self.sides));
        for &row in rows {
            let (ring, centre) = (self.ring(row), self.centre(row));
            coarse.vertices.extend((0..sides.min(ring.len())).map(|side| {
                let mut vertex = ring[(side * self.sides + sides / 2) / sides % ring.len()];
                (centre + (Vec3::from_slice(&vertex) - centre) * growth).write_to_slice(&mut vertex);
                vertex
            }));
        }
        let index = |row: usize, side: usize| match row {
            0 => first,
            _ => first + 1 + (row - 1) * sides + if row == last { 0 } else { side % sides },
        };
        for (row, side) in (0..last).flat_map(|row| (0..sides).map(move |side| (row, side))) {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, round)| index(row + down, side + round) as u16);
            let [a, b, c, d] = corners;
            let triangles = [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != c && b != c);
            coarse.triangles.extend(triangles.map(|[a, b, c]| if self.is_mirrored { [c, b, a] } else { [a, b, c] }));
        }
    }
}

/// How far the middle of a regular polygon's side lies inside its circle, as a share of the radius.
fn sag(sides: usize) -> f32 {
    1.0 - cos(180.0 / sides as f32)
}
