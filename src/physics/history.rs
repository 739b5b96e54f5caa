//! The last two poses on screen, which give a new ragdoll its place and its velocity.

use glam::Vec3;

use crate::math::Transform;
use crate::rig::JOINTS;
use anim::Pose;

/// A pose, and where in the world it stands.
#[derive(Clone)]
pub struct Shown {
    pub pose: Pose,
    pub root: Transform,
}

impl Shown {
    /// Where a joint is in the world.
    pub fn position(&self, joint: usize) -> Vec3 {
        self.root.point(self.pose.model(joint).translation)
    }
}

/// Every joint of a pose that stands at `root`, in the space that `root` is given in.
pub fn joint_frames(pose: &Pose, root: Transform) -> [Transform; JOINTS] {
    let mut frames = [root; JOINTS];
    for joint in 0..JOINTS {
        frames[joint] = pose.parent(joint).map_or(root, |parent| frames[parent]) * pose.get(joint);
    }
    frames
}

#[derive(Clone)]
pub struct History {
    last: Shown,
    before: Shown,
    /// Seconds between the two; none before the first tick.
    interval: Option<f32>,
}

impl History {
    pub fn new(pose: &Pose) -> Self {
        let shown = Shown { pose: pose.clone(), root: Transform::IDENTITY };
        Self { last: shown.clone(), before: shown, interval: None }
    }

    /// On the very first tick, takes the body to have been standing still in `pose`.
    pub fn begin(&mut self, pose: &Pose, root: Transform) {
        if self.interval.is_none() {
            self.record(pose, root, 1.0);
            self.record(pose, root, 1.0);
        }
    }

    pub fn record(&mut self, pose: &Pose, root: Transform, dt: f32) {
        std::mem::swap(&mut self.last, &mut self.before);
        self.last.pose.copy_from(pose);
        (self.last.root, self.interval) = (root, Some(dt));
    }

    pub fn shift(&mut self, by: Vec3) {
        self.last.root.translation += by;
        self.before.root.translation += by;
    }

    pub fn last(&self) -> &Shown {
        &self.last
    }

    /// The pose before the last, and the seconds between them.
    pub fn before(&self) -> (&Shown, f32) {
        (&self.before, self.interval.unwrap_or(1.0))
    }
}
