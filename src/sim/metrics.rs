//! Measures a run from the final pose and the ground alone, so that no stage can grade itself.

use glam::Vec3;
use serde::Serialize;

use super::feet::{Foot, Marks, Sole, Totals};
use crate::motion::rig;
use crate::pose::WorldPose;
use crate::trace::Side;
use crate::world::World;

/// Figures for the run so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Metrics {
    /// How far a planted foot slid: the mean over all plants, and the worst.
    pub slide_mean_cm: f32,
    pub slide_worst_cm: f32,
    /// The deepest that a sole went below the ground.
    pub sink_cm: f32,
    /// The furthest that a joint landed from where its last two ticks were carrying it, scaled to 60 Hz.
    pub pop_cm: f32,
    /// The longest travel of a sole that hovered just above the ground.
    pub skim_cm: f32,
    pub plants: u32,
}

const TRACKED: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Meter {
    feet: [Foot; 2],
    totals: Totals,
    pub marks: Marks,
    positions: Option<[Vec3; TRACKED]>,
    velocities: Option<[Vec3; TRACKED]>,
    pop: f32,
}

impl Meter {
    /// Takes the pose at `time`, which is `dt` after the last.
    pub fn observe(&mut self, pose: &WorldPose, world: &World, time: f64, dt: f32) {
        for (foot, side) in self.feet.iter_mut().zip(Side::BOTH) {
            foot.observe(Sole::of(side, pose, world), time, &mut self.totals, &mut self.marks);
        }
        let now = tracked_joints().map(|joint| pose.position(joint));
        let Some(before) = self.positions.replace(now) else { return };
        let velocities = std::array::from_fn(|i| (now[i] - before[i]) / dt);
        let Some(earlier) = self.velocities.replace(velocities) else { return };
        for (velocity, earlier) in velocities.into_iter().zip(earlier) {
            self.pop = self.pop.max(velocity.distance(earlier) / dt / (60.0 * 60.0));
        }
    }

    pub fn metrics(&self) -> Metrics {
        let Totals { plants, slide, worst_slide, worst_skim, sink } = self.totals;
        Metrics {
            slide_mean_cm: (100.0 * slide / f64::from(plants.max(1))) as f32,
            slide_worst_cm: 100.0 * worst_slide,
            // The absolute value only clears the sign of a zero.
            sink_cm: 100.0 * sink.abs(),
            pop_cm: 100.0 * self.pop,
            skim_cm: 100.0 * worst_skim,
            plants,
        }
    }
}

/// The joints whose pops count.
fn tracked_joints() -> [usize; TRACKED] {
    bytemuck::cast([(Side::Left, rig::HIPS), (Side::Right, rig::HEAD)].map(|(side, middle)| {
        let rig::Joints { arm, leg, toes, .. } = rig::joints(side);
        [middle, leg.upper, leg.lower, leg.end, toes, arm.upper, arm.lower, arm.end]
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Transform;
    use crate::world::Scene;

    /// Carries the rigid bind pose, whose soles are at its origin, through these places.
    fn carried(scene: Scene, dt: f32, places: impl IntoIterator<Item = Vec3>) -> Meter {
        let (skeleton, world) = (rig::skeleton(), World::new(scene));
        let (mut meter, mut pose) = (Meter::default(), WorldPose::new(skeleton));
        for place in places {
            skeleton.to_world(skeleton.bind_pose(), Transform::upright(place, 0.0), &mut pose);
            meter.observe(&pose, &world, 0.0, dt);
        }
        meter
    }

    #[test]
    fn travel_is_slide_on_the_ground_skim_just_above_it_and_nothing_higher() {
        for (height, slide, skim) in [(0.0, 20.0, 0.0), (0.007, 0.0, 20.0), (0.02, 0.0, 0.0)] {
            let meter = carried(Scene::Flat, 1.0 / 60.0, (0..=10).map(|i| Vec3::new(0.02 * i as f32, height, 0.0)));
            let metrics = meter.metrics();
            assert!((metrics.slide_worst_cm - slide).abs() < 0.01, "{metrics:?}");
            assert!((metrics.skim_cm - skim).abs() < 0.01 && metrics.pop_cm < 0.01, "{metrics:?}");
            assert_eq!(meter.marks.skids.is_empty(), slide == 0.0);
        }
    }

    #[test]
    fn sinking_is_measured_from_the_top_of_a_ledge() {
        let top = World::new(Scene::Playground).ground_below(Vec3::new(7.0, 9.0, 4.0));
        let metrics = carried(Scene::Playground, 1.0 / 60.0, [Vec3::new(7.0, top - 0.03, 4.0); 3]).metrics();
        assert!(top > 0.5 && (metrics.sink_cm - 3.0).abs() < 0.01 && metrics.plants == 2, "{metrics:?}");
    }

    #[test]
    fn a_pop_is_scaled_to_sixty_ticks_a_second() {
        let metrics = carried(Scene::Flat, 1.0 / 30.0, [Vec3::ZERO, Vec3::ZERO, Vec3::Y * 0.08]).metrics();
        assert!((metrics.pop_cm - 2.0).abs() < 0.01, "{metrics:?}");
    }

    #[test]
    fn each_plant_leaves_a_print_and_only_the_latest_are_kept() {
        let hops = |count: usize| (0..3 * count).map(|i| Vec3::Y * [0.0, 0.0, 0.1][i % 3]);
        let [few, many] = [3, 500].map(|count| carried(Scene::Flat, 1.0 / 60.0, hops(count)));
        assert_eq!((few.marks.footprints.len(), many.metrics().plants), (6, 1000));
        assert!(many.marks.footprints.len() < 100);
    }
}
