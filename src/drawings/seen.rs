//! What a diagram reads from a run.

use anim::{Pose, WorldPose};
use glam::{Vec2, Vec3};

use super::parts::Joints;
use super::parts::Lens;
use crate::formats::Cue;
use crate::gameplay::Controller;
use crate::graph::Playhead;
use crate::math::{Transform, forward, right};
use crate::params::Params;
use crate::replay::{Recording, Simulation};
use crate::rig::{self, HIPS};
use crate::trace::{Event, Signal};

pub struct Seen<'a> {
    pub run: &'a Simulation,
    pub recording: &'a Recording,
    /// The run's, which a twin has no copy of.
    pub input: &'a [Cue],
    pub camera: f32,
}

pub fn joints_of(pose: &WorldPose) -> Joints {
    std::array::from_fn(|joint| pose.position(joint))
}

pub fn placed((pose, root): (&Pose, Transform)) -> Joints {
    let mut world = WorldPose::new(rig::skeleton());
    pose.to_world(root, &mut world);
    joints_of(&world)
}

/// The furthest that a joint is from itself in two poses, in centimetres.
pub fn furthest(one: &Joints, other: &Joints) -> f32 {
    100.0 * one.iter().zip(other).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

impl<'a> Seen<'a> {
    /// 0 while it is undefined.
    pub fn value(&self, signal: Signal) -> f32 {
        self.run.trace().get(signal).unwrap_or(0.0)
    }

    pub fn params(&self) -> &'a Params {
        self.run.params()
    }

    pub fn capsule(&self) -> &'a Controller {
        self.run.player().capsule()
    }

    pub fn facing(&self) -> f32 {
        self.run.player().facing()
    }

    pub fn state(&self) -> String {
        self.run.player().state_name().replace('_', "-")
    }

    pub fn joints(&self) -> Joints {
        joints_of(self.run.player().world_pose())
    }

    /// The pose of the tick before, carried to where the capsule is now.
    pub fn joints_before(&self) -> Joints {
        let (joints, moved) =
            (self.recording.before().shown_player(self.run, 0.0).joints, self.capsule().velocity * self.run.dt());
        joints.map(|joint| joint.w_axis.truncate() + moved)
    }

    /// The clips that are playing, heaviest first.
    pub fn clips(&self) -> Vec<(&'a Playhead, f32)> {
        let mut clips: Vec<_> = self.run.player().clips().collect();
        clips.sort_by(|a, b| b.1.total_cmp(&a.1));
        clips
    }

    /// The pose beneath the first layer of any of these kinds, and the pose after the last.
    pub fn around(&self, kinds: &[&str]) -> Option<[(&'a Pose, Transform); 2]> {
        let layers = self.run.player().contributions(HIPS, self.run.clips());
        let is_wanted = |place: &usize| kinds.contains(&layers[*place].kind);
        let (first, last) = ((0..layers.len()).find(is_wanted)?, (0..layers.len()).rfind(is_wanted)?);
        let after = |place| self.run.player().poses_by_node().nth(place).map(|(_, pose, root)| (pose, root));
        Some([after(first.saturating_sub(1))?, after(last)?])
    }

    /// The latest event that `pick` takes, with its age in seconds.
    pub fn latest<T>(&self, pick: impl Fn(&'a Event) -> Option<T>) -> Option<(T, f32)> {
        let mut events = self.run.events().iter().rev();
        events.find_map(|timed| Some((pick(&timed.event)?, (self.run.time() - timed.t) as f32)))
    }

    /// A signal over the last seconds: each tick's time from now, and its value, which is NaN if undefined.
    pub fn history(&self, signal: Signal, seconds: f32) -> impl Iterator<Item = (f32, f32)> {
        let now = self.run.time();
        let samples = self.recording.samples(now - f64::from(seconds), now + 1e-6);
        samples.map(move |sample| ((sample.time() - now) as f32, sample.value(signal as usize)))
    }

    /// The point `origin` is drawn `at` a place, with `scale` units to the metre. The camera looks up the picture.
    pub fn above(&self, origin: Vec3, at: Vec2, scale: f32) -> Lens {
        Lens { origin, at, across: right(self.camera) * scale, up: forward(self.camera) * scale }
    }

    /// The same, with a heading running across the picture the way that it does in the viewer.
    pub fn along(&self, heading: f32, origin: Vec3, at: Vec2, scale: f32) -> Lens {
        let way = forward(heading).dot(right(self.camera)).signum();
        Lens { origin, at, across: forward(heading) * way * scale, up: Vec3::Y * scale }
    }

    pub fn beside(&self, origin: Vec3, at: Vec2, scale: f32) -> Lens {
        self.along(self.facing(), origin, at, scale)
    }

    /// From the front or the back, whichever the camera is nearer to.
    pub fn ahead(&self, origin: Vec3, at: Vec2, scale: f32) -> Lens {
        self.along(self.facing() + 90.0, origin, at, scale)
    }

    /// A heading as an angle in a picture from above.
    pub fn turned(&self, heading: f32) -> f32 {
        heading - self.camera
    }
}
