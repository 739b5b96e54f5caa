//! Measures a run from the final pose, the ground and the events alone, so that no stage can grade itself.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::feet::{Foot, Marks, Sole, Totals};
use super::trunk::{Trunk, depth_in_walls};
use crate::creature::{self, Creature};
use crate::interchange::wearer::Wearer;
use crate::motion::rig;
use crate::pose::WorldPose;
use crate::trace::{Event, Side, Signal, State, Trace};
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
    /// The highest that a foot hung still above the ground, while the character was on its feet.
    pub float_cm: f32,
    /// The deepest that the head, the trunk, a hand, a knee or a toe went into a wall.
    pub wall_cm: f32,
    pub plants: u32,
    /// The largest turn of the hips in one tick, about any axis, scaled to 60 Hz.
    pub spin_deg: f32,
    /// The furthest that the hips came below the height at which straight legs hold them.
    pub dip_cm: f32,
    /// The trunk's mean tilt toward the hips' acceleration over the ground, weighted by that acceleration.
    pub lean_deg: f32,
    /// The furthest that a bone of a worn character's arm was turned from the mannequin's.
    pub arm_error_deg: f32,
    pub state_changes: u32,
    pub pivots: u32,
    /// Pivots whose clip turned to one side while the body turned to the other.
    pub crossed_pivots: u32,
    /// The creature's: the share of its goals reached, the most that a bone differed from its length, and how far its
    /// feet were behind its body on average.
    pub course_done: f32,
    pub stretch_cm: f32,
    pub trail_cm: f32,
    /// The crowd's: the characters updated in a mean tick, and the largest angle that a skipped one jumped through.
    pub crowd_updates: f32,
    pub crowd_jump_deg: f32,
    /// The player's attacks, and its blows that landed.
    pub attacks: u32,
    pub hits: u32,
    /// The furthest that the sword moved in changing from one socket to the other.
    pub socket_jump_cm: f32,
    /// The pieces that the foes' shields have lost.
    pub pieces_lost: u32,
}

impl Metrics {
    fn of_creature(meter: &creature::Meter, course_done: f32) -> Self {
        Self {
            slide_mean_cm: 100.0 * meter.slide / meter.plants.max(1) as f32,
            slide_worst_cm: 100.0 * meter.worst_slide,
            sink_cm: 100.0 * meter.sink.abs(),
            pop_cm: 100.0 * meter.pop,
            float_cm: 100.0 * meter.float,
            wall_cm: 100.0 * meter.inside.abs(),
            plants: meter.plants,
            course_done,
            stretch_cm: 100.0 * meter.stretch,
            trail_cm: 100.0 * meter.trail(),
            ..Self::default()
        }
    }

    /// A metric by the name that reports give it.
    pub fn get(&self, name: &str) -> Option<f64> {
        serde_json::json!(self).get(name)?.as_f64()
    }

    pub(crate) fn check_name(name: &str) -> Result<(), String> {
        let all = serde_json::json!(Self::default());
        let names: Vec<&str> = all.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
        if names.contains(&name) {
            Ok(())
        } else {
            Err(format!("unknown metric {name:?} (expected {})", names.join(", ")))
        }
    }
}

const TRACKED: usize = 16;

#[derive(Clone, Default)]
pub struct Meter {
    /// Whose pose it is shown, if not the mannequin's.
    pub wearer: Option<Arc<Wearer>>,
    /// In the creature's scene it takes the place of all the rest, with the share of the course that is done.
    creature: Option<Box<(creature::Meter, f32)>>,
    feet: [Foot; 2],
    totals: Totals,
    pub marks: Marks,
    positions: Option<[Vec3; TRACKED]>,
    velocities: Option<[Vec3; TRACKED]>,
    pop: f32,
    arm_error: f32,
    trunk: Trunk,
    /// In metres: on the last tick, and the deepest.
    in_wall: f32,
    worst_wall: f32,
    off_its_feet: bool,
    state_changes: u32,
    pivots: u32,
    crossed_pivots: u32,
    attacks: u32,
    hits: u32,
    socket_jump_cm: f32,
    pieces_lost: u32,
}

impl Meter {
    /// Takes the pose at `time`, which is `dt` after the last, and that tick's events.
    pub fn observe(&mut self, pose: &WorldPose, events: &[Event], world: &World, time: f64, dt: f32) {
        events.iter().for_each(|event| self.count(event));
        let wearer = self.wearer.as_deref();
        let end_site = |joint: usize| wearer.map_or_else(|| rig::end_site(joint), |wearer| wearer.end_site(joint));
        let skeleton = wearer.map_or(rig::skeleton(), Wearer::skeleton);
        self.trunk.observe(pose, skeleton.bind_pose().get(rig::HIPS).translation.y, world, dt);
        self.in_wall = depth_in_walls(pose, end_site, world);
        self.worst_wall = self.worst_wall.max(self.in_wall);
        for (foot, side) in self.feet.iter_mut().zip(Side::BOTH) {
            let sole = Sole::of(side, pose, end_site(rig::joints(side).toes), world);
            let floating = foot.floating(&sole, dt);
            self.totals.float = self.totals.float.max(if self.off_its_feet { 0.0 } else { floating });
            foot.observe(sole, time, &mut self.totals, &mut self.marks);
        }
        let now = tracked_joints().map(|joint| pose.position(joint));
        let Some(before) = self.positions.replace(now) else { return };
        let velocities = std::array::from_fn(|i| (now[i] - before[i]) / dt);
        let Some(earlier) = self.velocities.replace(velocities) else { return };
        for (velocity, earlier) in velocities.into_iter().zip(earlier) {
            self.pop = self.pop.max(velocity.distance(earlier) / dt / (60.0 * 60.0));
        }
    }

    pub fn observe_arms(&mut self, error: f32) {
        self.arm_error = self.arm_error.max(error);
    }

    pub fn observe_creature(&mut self, creature: &Creature, dt: f32) {
        let (meter, done) = &mut **self.creature.get_or_insert_default();
        meter.observe(&creature.walker.figure, creature.course.surroundings(), dt);
        *done = creature.course.done();
    }

    /// Writes the signals that are measured from the final pose.
    pub fn report(&self, trace: &mut Trace) {
        if let Some((meter, _)) = self.creature.as_deref() {
            return meter.report(trace);
        }
        trace.set(Signal::WallPenetration, 100.0 * self.in_wall);
        if let Some([hips, ..]) = self.positions {
            trace.set(Signal::BodyHeight, hips.y);
        }
    }

    fn count(&mut self, event: &Event) {
        if let Event::Pivot { turn, side, .. } = *event {
            self.pivots += 1;
            self.crossed_pivots += u32::from(turn * side.sign() < 0.0);
        }
        if let Event::State { to, .. } = *event {
            self.state_changes += 1;
            self.off_its_feet = matches!(to, State::Jump | State::Fall | State::Roll | State::Ragdoll | State::GetUp);
        }
        self.attacks += u32::from(matches!(event, Event::Attack { .. }));
        self.hits += u32::from(matches!(event, Event::Hit { .. }));
        if let Event::Socket { jump, .. } = *event {
            self.socket_jump_cm = self.socket_jump_cm.max(jump);
        }
    }

    /// Takes an event that is not about the player.
    pub fn observe_foe(&mut self, event: &Event) {
        if let Event::ShieldChip { pieces } | Event::ShieldBreak { pieces, .. } = *event {
            self.pieces_lost += pieces;
        }
    }

    /// Whether the left and the right sole are on the ground.
    pub fn contacts(&self) -> [bool; 2] {
        match self.creature.as_deref() {
            Some((meter, _)) => [0, 1].map(|limb| meter.touches(limb)),
            None => self.feet.each_ref().map(Foot::is_down),
        }
    }

    pub fn metrics(&self) -> Metrics {
        if let Some((meter, course_done)) = self.creature.as_deref() {
            return Metrics::of_creature(meter, *course_done);
        }
        let Totals { plants, slide, worst_slide, worst_skim, sink, float } = self.totals;
        Metrics {
            slide_mean_cm: (100.0 * slide / f64::from(plants.max(1))) as f32,
            slide_worst_cm: 100.0 * worst_slide,
            // The absolute value only clears the sign of a zero.
            sink_cm: 100.0 * sink.abs(),
            pop_cm: 100.0 * self.pop,
            skim_cm: 100.0 * worst_skim,
            float_cm: 100.0 * float,
            wall_cm: 100.0 * self.worst_wall,
            plants,
            spin_deg: self.trunk.spin / 60.0,
            dip_cm: 100.0 * self.trunk.dip,
            lean_deg: self.trunk.lean(),
            arm_error_deg: self.arm_error,
            state_changes: self.state_changes,
            pivots: self.pivots,
            crossed_pivots: self.crossed_pivots,
            attacks: self.attacks,
            hits: self.hits,
            socket_jump_cm: self.socket_jump_cm,
            pieces_lost: self.pieces_lost,
            ..Metrics::default()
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
        posed(scene, dt, places.into_iter().map(|place| Transform::upright(place, 0.0)))
    }

    fn posed(scene: Scene, dt: f32, roots: impl IntoIterator<Item = Transform>) -> Meter {
        let (skeleton, world) = (rig::skeleton(), World::new(scene));
        let (mut meter, mut pose) = (Meter::default(), WorldPose::new(skeleton));
        for root in roots {
            skeleton.to_world(skeleton.bind_pose(), root, &mut pose);
            meter.observe(&pose, &[], &world, 0.0, dt);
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
    fn a_foot_floats_only_while_it_hangs_still() {
        let float = |speed: f32| {
            let places = (0..20).map(|i| Vec3::new(speed * i as f32 / 60.0, 0.04, 0.0));
            carried(Scene::Flat, 1.0 / 60.0, places).metrics().float_cm
        };
        assert!((float(0.0) - 4.0).abs() < 0.01 && float(0.5) == 0.0);
    }

    #[test]
    fn a_wall_counts_and_a_floor_or_a_stair_does_not() {
        let wall = |x: f32, y: f32, z: f32| carried(Scene::Playground, 0.1, [Vec3::new(x, y, z)]).metrics().wall_cm;
        // The hands hang 19 cm to each side, and are 3 cm thick.
        assert!((wall(-5.83, 0.0, -5.0) - 5.0).abs() < 0.1, "{}", wall(-5.83, 0.0, -5.0));
        assert_eq!([wall(-5.7, 0.0, -5.0), wall(7.0, 0.79, 4.0), wall(0.0, 0.0, 5.9)], [0.0; 3]);
    }

    #[test]
    fn a_pop_is_scaled_to_sixty_ticks_a_second() {
        let metrics = carried(Scene::Flat, 1.0 / 30.0, [Vec3::ZERO, Vec3::ZERO, Vec3::Y * 0.08]).metrics();
        assert!((metrics.pop_cm - 2.0).abs() < 0.01, "{metrics:?}");
    }

    #[test]
    fn a_spin_takes_the_short_way_and_is_scaled_to_sixty_ticks_a_second() {
        let roots = [160.0, 170.0, -160.0].map(|yaw| Transform::upright(Vec3::ZERO, yaw));
        assert!((posed(Scene::Flat, 1.0 / 30.0, roots).metrics().spin_deg - 15.0).abs() < 0.01);
    }

    #[test]
    fn a_dip_is_measured_from_the_ground_under_the_hips() {
        let top = World::new(Scene::Playground).ground_below(Vec3::new(7.0, 9.0, 4.0));
        let meter = carried(Scene::Playground, 0.1, [1.0, -0.2, 0.0].map(|y| Vec3::new(7.0, top + y, 4.0)));
        assert!((meter.metrics().dip_cm - 20.0).abs() < 0.01, "{:?}", meter.metrics());
    }

    #[test]
    fn lean_is_positive_into_the_acceleration_and_negative_against_it() {
        let lean = |degrees: f32| {
            let rotation = glam::Quat::from_rotation_z(-degrees.to_radians());
            let roots = (0..60).map(|i| Transform { translation: Vec3::X * 0.001 * (i * i) as f32, rotation });
            posed(Scene::Flat, 1.0 / 60.0, roots).metrics().lean_deg
        };
        assert!((lean(10.0) - 10.0).abs() < 0.1 && (lean(-10.0) + 10.0).abs() < 0.1);
    }

    #[test]
    fn each_plant_leaves_a_print_and_only_the_latest_are_kept() {
        let hops = |count: usize| (0..3 * count).map(|i| Vec3::Y * [0.0, 0.0, 0.1][i % 3]);
        let [few, many] = [3, 500].map(|count| carried(Scene::Flat, 1.0 / 60.0, hops(count)));
        assert_eq!((few.marks.footprints.len(), many.metrics().plants), (6, 1000));
        assert!(many.marks.footprints.len() < 100);
    }
}
