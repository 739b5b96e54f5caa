//! Root motion: where a clip's root goes over the ground, and the curves that follow from that.

use glam::{DVec2, Vec3};

use crate::Curve;
use crate::clip::locate;
use crate::math::{Transform, forward, lerp, yaw_rotation};

/// The root on one key. It has 64 bits, so that adding up a long clip's steps loses nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct RootKey {
    /// X and Z, in metres.
    pub position: DVec2,
    /// Degrees to the right of +Z, not wrapped.
    pub yaw: f64,
}

/// The place where a root stops to set off another way. It seldom falls on a key, and cutting it would lose distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    /// Seconds into the clip.
    pub time: f32,
    /// X and Z, in metres.
    pub position: DVec2,
    /// The heading that the root leaves along, in degrees.
    pub heading: f32,
}

/// A clip's root, key by key. Poses are given against it.
#[derive(Clone, Debug)]
pub struct RootTrack {
    positions: Vec<Vec3>,
    yaw: Curve,
    distance: Curve,
    turned: Option<Curve>,
    duration: f32,
}

impl RootTrack {
    /// Spreads at least two keys evenly over `duration` seconds. The root travels toward +Z until the corner, and along
    /// its heading after it. A step against that way counts back on the distance.
    pub fn new(duration: f32, keys: &[RootKey], corner: Corner) -> Self {
        let interval = duration / (keys.len() - 1) as f32;
        let onward = forward(corner.heading);
        let lines = [DVec2::Y, DVec2::new(onward.x.into(), onward.z.into())];
        let step = |from: DVec2, to: DVec2, line: DVec2| from.distance(to).copysign((to - from).dot(line));

        let mut metres = 0.0;
        let distances = keys.windows(2).enumerate().map(|(index, pair)| {
            let [from, to] = [pair[0].position, pair[1].position];
            let [has_turned, will_have] = [index, index + 1].map(|key| key as f32 * interval >= corner.time);
            metres += match (has_turned, will_have) {
                (false, true) => step(from, corner.position, lines[0]) + step(corner.position, to, lines[1]),
                _ => step(from, to, lines[usize::from(has_turned)]),
            };
            metres as f32
        });
        let curve =
            |of: &dyn Fn(&RootKey) -> f64| Curve::new(duration, keys.iter().map(|key| of(key) as f32).collect());
        let whole_turn = keys[keys.len() - 1].yaw;
        Self {
            positions: keys.iter().map(|key| Vec3::new(key.position.x as f32, 0.0, key.position.y as f32)).collect(),
            yaw: curve(&|key| key.yaw),
            distance: Curve::new(duration, [0.0].into_iter().chain(distances).collect()),
            turned: (whole_turn.abs() >= 1.0).then(|| curve(&|key| key.yaw / whole_turn)),
            duration,
        }
    }

    /// Where the root is at a time.
    pub fn at(&self, time: f32) -> Transform {
        let (key, share) = locate(time, self.duration, self.positions.len());
        Transform::upright(lerp(self.positions[key], self.positions[key + 1], share), self.yaw.at(time))
    }

    /// Metres along the path. [`Curve::time_of`] on it is distance matching.
    pub fn distance(&self) -> &Curve {
        &self.distance
    }

    /// Degrees that the root has turned.
    pub fn yaw(&self) -> &Curve {
        &self.yaw
    }

    /// The share of its whole turn that is done, from 0 to 1, if it ends at least a degree from +Z.
    pub fn turned(&self) -> Option<&Curve> {
        self.turned.as_ref()
    }

    /// With left and right swapped.
    pub fn mirrored(&self) -> Self {
        let positions = self.positions.iter().map(|at| at.with_x(-at.x)).collect();
        Self { positions, yaw: self.yaw.map(|degrees| -degrees), ..self.clone() }
    }

    /// With its path turned `degrees` to the right, and its facing as it was.
    pub fn veered(&self, degrees: f32) -> Self {
        Self { positions: self.positions.iter().map(|&at| yaw_rotation(degrees) * at).collect(), ..self.clone() }
    }
}
