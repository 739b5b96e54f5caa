//! Poses a model exactly as its file says: stepped, linear or cubic, with keys at any times.

use glam::{Mat4, Quat, Vec4};

use crate::{Interpolation, Model, Property, Track, Trs};

impl Model {
    /// Every node's local transform at a time in a clip, or at rest. A track holds its first and last keys.
    pub fn pose(&self, clip: Option<usize>, seconds: f32, out: &mut Vec<Trs>) {
        out.clear();
        out.extend(self.nodes.iter().map(|node| node.rest));
        for track in clip.and_then(|clip| self.clips.get(clip)).into_iter().flat_map(|clip| &clip.tracks) {
            track.sample(seconds, &mut out[track.node]);
        }
    }

    /// Every node's world matrix.
    pub fn to_world(&self, pose: &[Trs], out: &mut Vec<Mat4>) {
        out.resize(self.nodes.len(), Mat4::IDENTITY);
        for &node in &self.order {
            let local = pose[node].matrix();
            out[node] = self.nodes[node].parent.map_or(local, |parent| out[parent] * local);
        }
    }
}

impl Track {
    /// Sets the one property that it animates.
    pub fn sample(&self, seconds: f32, local: &mut Trs) {
        let value = self.value_at(seconds);
        match self.property {
            Property::Translation => local.translation = value.truncate(),
            Property::Rotation => local.rotation = unit_rotation(value),
            Property::Scale => local.scale = value.truncate(),
        }
    }

    fn value_at(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return self.key(key);
        }
        let gap = self.times[next] - self.times[key];
        let (from, to, t) = (self.key(key), self.key(next), (seconds - self.times[key]) / gap);
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => slerp(from, to, t),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let (leaving, arriving) = (self.entry(3 * key + 2) * gap, self.entry(3 * next) * gap);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
            }
        }
    }

    fn key(&self, key: usize) -> Vec4 {
        self.entry(if self.interpolation == Interpolation::Cubic { 3 * key + 1 } else { key })
    }

    fn entry(&self, index: usize) -> Vec4 {
        match self.property {
            Property::Rotation => Vec4::from_slice(&self.values[4 * index..]),
            _ => glam::Vec3::from_slice(&self.values[3 * index..]).extend(0.0),
        }
    }
}

/// The format's own formula, by the shorter way round. Quantized keys are only nearly unit, which glam's forbids.
fn slerp(from: Vec4, to: Vec4, t: f32) -> Vec4 {
    let cosine = from.dot(to);
    let to = if cosine < 0.0 { -to } else { to };
    if cosine.abs() > 0.9999 {
        return from.lerp(to, t);
    }
    let angle = libm::acosf(cosine.abs());
    (from * libm::sinf((1.0 - t) * angle) + to * libm::sinf(t * angle)) / libm::sinf(angle)
}

/// Four numbers with no direction mean no rotation.
pub(crate) fn unit_rotation(numbers: Vec4) -> Quat {
    if numbers.length_squared() < 1e-12 { Quat::IDENTITY } else { Quat::from_vec4(numbers.normalize_or(Vec4::W)) }
}
