//! A baked clip, with the curves and markers that the state machine plays it by.

use glam::{Quat, Vec3};

use super::figure::Figure;
use super::foot::Foot;
use super::rig::{self, HIPS, JOINTS};
use crate::math::{Transform, forward, wrap_phase};
use crate::pose::{Clip, Curve, Pose};

/// At 30, a running foot slides 2 cm between keys.
const KEYS_A_SECOND: f32 = 60.0;

/// Poses are relative to the root, which travels and turns by the curves.
#[derive(Clone, Debug)]
pub struct Motion {
    pub name: String,
    pub clip: Clip,
    /// Metres that the root has travelled.
    pub distance: Curve,
    /// The 0..1 share of the clip's turn that is done.
    pub turned: Curve,
    /// Strides, unwrapped: whole at each left strike.
    pub phase: Curve,
    /// For each foot, seconds to the nearest landing or lift; positive while it is down. Unlike a switch, this blends.
    pub contact: [Curve; 2],
    /// Where playback normally enters, after the run-in.
    pub marker: f32,
    /// When the root is at rest.
    pub standstill: f32,
    /// The clip's whole turn in degrees, which is also the heading it travels on after the standstill.
    pub turn: f32,
}

/// One key, before its limbs are solved.
pub(super) struct Frame {
    pub figure: Figure,
    pub feet: [Foot; 2],
    pub contact: [f32; 2],
    pub distance: f32,
    pub turned: f32,
    pub phase: f32,
}

impl Motion {
    /// How many keys a clip of this length gets, and the time between them.
    pub fn keys_for(seconds: f32) -> (usize, f32) {
        let intervals = (seconds * KEYS_A_SECOND).ceil();
        (intervals as usize + 1, seconds / intervals)
    }

    pub(super) fn solve(name: String, seconds: f32, frames: &[Frame]) -> Self {
        let poses: Vec<Pose> = frames.iter().map(|frame| frame.figure.solve(frame.feet)).collect();
        let curve = |value: &dyn Fn(&Frame) -> f32| Curve::new(seconds, frames.iter().map(value).collect());
        Self {
            name,
            clip: Clip::new(seconds, &poses),
            distance: curve(&|frame| frame.distance),
            turned: curve(&|frame| frame.turned),
            phase: curve(&|frame| frame.phase),
            contact: [0, 1].map(|foot| curve(&|frame| frame.contact[foot])),
            marker: 0.0,
            standstill: 0.0,
            turn: 0.0,
        }
    }

    pub fn duration(&self) -> f32 {
        self.clip.duration()
    }

    /// The time in a cycle at which it has this phase. A mirrored one begins on the right foot.
    pub fn time_in_cycle(&self, phase: f32) -> f32 {
        let mirrored = (wrap_phase(self.phase.at(0.0)) - 0.5).abs() < 0.25;
        wrap_phase(phase + 0.5 * f32::from(mirrored)) * self.duration()
    }

    /// Metres that the root travels in the whole clip.
    pub fn length(&self) -> f32 {
        self.distance.at(self.duration())
    }

    /// The line of travel, in degrees right of the way the root faces.
    pub fn travel(&self, time: f32) -> f32 {
        self.turn * (1.0 - self.turned.at(time))
    }

    /// Where the root has got to, from the origin.
    pub fn root(&self, time: f32) -> Transform {
        let before = self.distance.at(time.min(self.standstill));
        let position = Vec3::Z * before + forward(self.turn) * (self.distance.at(time) - before);
        Transform::upright(position, self.turn * self.turned.at(time))
    }

    /// The same clip with left and right swapped.
    pub fn mirrored(&self, name: String) -> Self {
        let [left, right] = self.contact.clone();
        Self {
            name,
            clip: self.clip.map(mirror),
            distance: self.distance.clone(),
            turned: self.turned.clone(),
            phase: self.phase.shifted(0.5),
            contact: [right, left],
            turn: -self.turn,
            ..*self
        }
    }

    /// The same clip with the whole body, and so its line of travel, turned `degrees` to the right of its root.
    pub fn yawed(self, degrees: f32) -> Self {
        let turn = Transform::upright(Vec3::ZERO, degrees);
        Self { clip: self.clip.map(|pose| pose.set(HIPS, turn * pose.get(HIPS))), turn: self.turn + degrees, ..self }
    }
}

/// The reflection in the plane between left and right.
pub fn mirrored(Transform { rotation: q, translation }: Transform) -> Transform {
    Transform { rotation: Quat::from_xyzw(q.x, -q.y, -q.z, q.w), translation: translation.with_x(-translation.x) }
}

pub fn mirror(pose: &mut Pose) {
    let original: [Transform; JOINTS] = std::array::from_fn(|joint| pose.get(joint));
    for joint in 0..JOINTS {
        pose.set(joint, mirrored(original[rig::opposite(joint)]));
    }
}
