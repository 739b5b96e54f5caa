//! Following a path.

use glam::Vec3;

use super::NavMesh;
use crate::math::planar;
use crate::world::Tick;

/// A corner counts as turned from this far off, in metres. Momentum then rounds it.
const CORNER: f32 = 0.45;
/// A path is found again when its goal has moved this many metres, or after this many seconds.
const STALE: (f32, f32) = (0.3, 0.5);

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The corners still to turn, and last the goal.
    corners: Vec<Vec3>,
    goal: Vec3,
    age: f32,
}

impl Route {
    /// The unit vector to walk along toward `goal`, and the metres that are left.
    pub fn follow(&mut self, from: Vec3, goal: Vec3, mesh: &NavMesh, tick: &Tick) -> (Vec3, f32) {
        self.age += tick.dt;
        if !tick.params.enemy.navmesh {
            self.corners.clear();
            self.corners.push(planar(goal));
        } else if self.corners.is_empty() || goal.distance(self.goal) > STALE.0 || self.age > STALE.1 {
            mesh.find_path(from, goal, &mut self.corners);
            (self.goal, self.age) = (goal, 0.0);
        }
        let from = planar(from);
        while self.corners.len() > 1 && from.distance(self.corners[0]) < CORNER {
            self.corners.remove(0);
        }
        let (direction, first_leg) = (self.corners[0] - from).normalize_and_length();
        (direction, first_leg + self.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>())
    }

    pub fn clear(&mut self) {
        self.corners.clear();
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners
    }
}
