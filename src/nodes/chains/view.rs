//! What the viewer is told of the chains.

use glam::{Mat4, Vec3};

use super::strand::{LINKS, STRANDS};

/// By default, nothing is worn.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChainView {
    /// Each strand's root and the end of each link, in its anchor's space, so that they stay on an interpolated body.
    pub points: [[Vec3; LINKS + 1]; STRANDS.len()],
    pub ponytail: bool,
    pub cape: bool,
    /// The joint limit in degrees, and whether the spheres and planes are at work.
    pub limit: f32,
    pub collide: bool,
}

impl ChainView {
    /// This view, with its points only `share` of the way from where `earlier` had them.
    pub fn since(mut self, earlier: &Self, share: f32) -> Self {
        for (point, from) in self.points.as_flattened_mut().iter_mut().zip(earlier.points.as_flattened()) {
            *point = from.lerp(*point, share);
        }
        self
    }

    /// The indices of the strands that are worn.
    pub fn worn(&self) -> impl Iterator<Item = usize> + use<> {
        let (ponytail, cape) = (self.ponytail, self.cape);
        (0..STRANDS.len()).filter(move |&strand| if STRANDS[strand].is_cloth() { cape } else { ponytail })
    }

    /// The points of each strand that is worn, given the world matrix of each joint.
    pub fn in_world(self, joint: impl Fn(usize) -> Mat4) -> impl Iterator<Item = [Vec3; LINKS + 1]> {
        self.worn().map(move |strand| {
            let anchor = joint(STRANDS[strand].anchor);
            self.points[strand].map(|point| anchor.transform_point3(point))
        })
    }
}
