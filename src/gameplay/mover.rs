//! What passes between the controller and whatever else has a say in where its capsule goes.

use glam::Vec3;

/// The capsule, as a montage or a wall needs to know it. The fields are the controller's.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub position: Vec3,
    pub velocity: Vec3,
    pub wanted: Vec3,
    pub impact: Vec3,
    pub yaw: f32,
    pub in_air: bool,
}

/// What a clip's root does in one tick.
#[derive(Clone, Copy, Debug)]
pub struct RootMotion {
    /// Level, in world space.
    pub velocity: Vec3,
    /// The heading that it then faces, in degrees.
    pub yaw: f32,
}
