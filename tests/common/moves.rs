//! The manoeuvres that many tests share.

use glam::Vec3;
use serde_json::{Value, json};

use super::{Run, run};

/// A full stick, `degrees` right of forward.
pub fn toward(degrees: f64) -> [f64; 2] {
    [libm::sin(degrees.to_radians()), libm::cos(degrees.to_radians())]
}

/// Degrees right of +Z.
pub fn heading(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, direction.z).to_degrees()
}

/// Straight ahead from rest.
pub fn running(gait: &str, seconds: f64, params: Value) -> Run {
    run(json!({"seconds": seconds, "params": params, "input": [{"at": 0, "move": [0, 1], "gait": gait}]}))
}

/// Straight ahead until `at`, then 2.5 s with another stick.
pub fn changing(gait: &str, at: f64, stick: [f64; 2], params: Value) -> Run {
    let input = json!([{"at": 0, "move": [0, 1], "gait": gait}, {"at": at, "move": stick}]);
    run(json!({"seconds": at + 2.5, "params": params, "input": input}))
}

/// Six seconds of running with the camera turning `rate` degrees a second.
pub fn circling(rate: f64, params: Value) -> Run {
    let cue = |at: f64| json!({"at": at, "move": [0, 1], "gait": "run", "look": (rate * at) % 360.0});
    run(
        json!({"seconds": 6, "params": params, "input": (0..360).map(|tick| cue(f64::from(tick) / 60.0)).collect::<Value>()}),
    )
}

impl Run {
    /// The capsule's foot.
    pub fn position(&self, t: f64) -> Vec3 {
        Vec3::from_array(["position.x", "position.y", "position.z"].map(|id| self.at(id, t)))
    }

    /// A signal's largest change from one tick to the next.
    pub fn largest_step(&self, id: &str) -> f32 {
        self.between(id, 0.0, f64::MAX).windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }
}
