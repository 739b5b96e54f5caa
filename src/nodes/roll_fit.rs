//! Fits a rolling body to the ground. Foot IK looks after the feet, but here the hands and the back carry it.

use glam::{Quat, Vec3};

use crate::gameplay::{MotionState, Roll};
use crate::graph::{Context, Inputs, Kind, Notice, PoseNode, Setup};
use crate::math::{Spring, Transform, ease, forward, lerp, planar};
use crate::rig;
use crate::rig::flesh::TRUNK_BALLS;
use crate::rig::{Foot, HIPS, flesh};
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, Tick, World};
use anim::{Limb, Pose};

/// Stretches of the roll, in seconds. Each fades in between its first two times and out between its last two.
const TUMBLING: [f32; 4] = [0.0, 0.25, 0.6, 0.88];
const OFF_THE_FEET: [f32; 4] = [0.1, 0.26, 0.46, 0.62];
const ON_THE_HANDS: [f32; 4] = [0.08, 0.22, 0.28, 0.42];
const ON_THE_BACK: [f32; 4] = [0.26, 0.38, 0.54, 0.66];
/// The ground is read at this many points, over these metres ahead of the root. The body trails it.
const READINGS: u8 = 12;
const SPAN: [f32; 2] = [-0.55, 0.3];
const HALF_LIFE: f32 = 0.05;
/// The half-life with which a body comes down from a ledge that has let go of it.
const DROPPING: f32 = 0.06;
/// The height of the wrist over a flat palm.
const PALM: f32 = 0.035;

fn during([a, b, c, d]: [f32; 4], time: f32) -> f32 {
    ease(a, b, time) * ease(d, c, time)
}

settings! { RollFitNode {} }

impl PoseNode for RollFitNode {
    const KIND: Kind = Kind::layer("roll_fit", "Lays a rolling body along stairs and slopes.");

    type State = RollFit;

    fn start(&self, _: &Setup) -> Self::State {
        RollFit::default()
    }

    fn evaluate(&self, fit: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        fit.apply(pose, cx.body.root, cx.motion, &cx.tick);
    }

    fn notice(fit: &mut Self::State, notice: Notice) {
        if let Notice::Placed | Notice::Lifted(_) = notice {
            *fit = RollFit::default();
        }
    }
}

/// A plane that lies on the ground as a plank would, over the noses of stairs and the edge of a kerb.
#[derive(Clone, Debug, Default)]
pub struct RollFit {
    /// In world space: level, uphill, and as long as the slope is steep.
    gradient: Spring<Vec3>,
    /// The plane's height over the root.
    height: Spring<f32>,
    /// From 0 on the ground to 1 in the air.
    airborne: Spring<f32>,
    /// The height of the ground that the capsule was last on.
    left_at: f32,
    /// The metres by which that ledge still holds the body up.
    perch: Spring<f32>,
}

impl RollFit {
    fn apply(&mut self, pose: &mut Pose, root: Transform, capsule: &MotionState, tick: &Tick) {
        let Some(roll) = capsule.roll() else {
            *self = Self::default();
            return;
        };
        self.follow_ground(roll, root, capsule, tick);
        let (plane, grounded) = (self.plane(pose, root, during(TUMBLING, roll.time)), 1.0 - self.airborne.value);
        let ledge = capsule.vertical.in_air.then_some(self.left_at);
        let ground = Ground { world: tick.world, root, plane, ledge };
        let planted = Side::BOTH.map(|side| Foot::of(pose, side));
        let hands = Side::BOTH.map(|side| pose.model(rig::joints(side).arm.end).translation.y);

        ground.lay_trunk(pose, during(ON_THE_BACK, roll.time) * grounded);
        // The capsule goes over an edge first, and must not pull the body down through it. Once free, the body drops.
        self.perch.step(0.0, DROPPING, tick.dt);
        let needed = ground.depth_in_ledge(pose);
        if needed > self.perch.value {
            self.perch = Spring { value: needed, velocity: 0.0 };
        }
        pose.translate(HIPS, Vec3::Y * self.perch.value * during(TUMBLING, roll.time));
        let slip = root.rotation.conjugate() * roll.slip();
        for side in Side::BOTH {
            ground.place_foot(pose, side, planted[side as usize], during(OFF_THE_FEET, roll.time));
            let bearing = during(ON_THE_HANDS, roll.time) * grounded;
            ground.place_hand(pose, rig::joints(side).arm, hands[side as usize], -slip, bearing);
        }
    }

    fn follow_ground(&mut self, roll: &Roll, root: Transform, capsule: &MotionState, tick: &Tick) {
        let (mut gradient, mut height) = (Vec3::ZERO, 0.0);
        if !capsule.vertical.in_air && capsule.vertical.near_blocks {
            let readings: [Vec3; READINGS as usize] = std::array::from_fn(|i| {
                let at = capsule.position
                    + forward(roll.heading) * lerp(SPAN[0], SPAN[1], i as f32 / f32::from(READINGS - 1));
                at.with_y(tick.world.height_reached(capsule.position, at, STEP_HEIGHT))
            });
            gradient = readings.iter().map(|&at| tick.world.incline(at).gradient).sum::<Vec3>() / f32::from(READINGS);
            let over_root = readings.map(|at| at.y - root.translation.y - gradient.dot(at - root.translation));
            height = over_root.into_iter().fold(f32::MIN, f32::max);
        }
        self.left_at = if capsule.vertical.in_air { self.left_at } else { capsule.position.y };
        self.gradient.step(gradient, HALF_LIFE, tick.dt);
        self.height.step(height, HALF_LIFE, tick.dt);
        self.airborne.step(f32::from(capsule.vertical.in_air), HALF_LIFE, tick.dt);
    }

    /// Takes the clips' floor `share` of the way to the plane, in model space. The hips keep their place on the plan.
    fn plane(&self, pose: &Pose, root: Transform, share: f32) -> Transform {
        let gradient = root.rotation.conjugate() * self.gradient.value * share;
        let (normal, hips) = ((Vec3::Y - gradient).normalize(), pose.get(HIPS).translation);
        let rotation = Quat::from_vec4(Vec3::Y.cross(normal).extend(1.0 + normal.y)).normalize();
        let along = planar(hips - rotation * hips);
        Transform { rotation, translation: along.with_y(gradient.dot(along) + self.height.value * share) }
    }
}

/// The real ground, seen from model space. Walls are not in it: keeping out of them is the root offset's job.
struct Ground<'a> {
    world: &'a World,
    root: Transform,
    plane: Transform,
    /// While falling, the height of the ledge behind.
    ledge: Option<f32>,
}

impl Ground<'_> {
    fn height_of_plane(&self, point: Vec3) -> f32 {
        let normal = self.plane.rotation * Vec3::Y;
        normal.dot(self.plane.translation - planar(point)) / normal.y
    }

    /// How far the deepest of these points is from being `clearance` above the ground.
    fn depth(&self, points: &[Vec3], clearance: f32) -> f32 {
        let depth = |&point: &Vec3| {
            let (at, on_plane) = (self.root.point(point), self.root.translation.y + self.height_of_plane(point));
            let ceiling = self.ledge.unwrap_or(on_plane).max(on_plane) + STEP_HEIGHT / 2.0;
            let ground = self.world.smooth_ground(at, ceiling).max(on_plane - STEP_HEIGHT);
            ground + clearance - at.y
        };
        points.iter().map(depth).fold(f32::MIN, f32::max)
    }

    /// Puts the body on the plane, with its back right down on it as far as it is `resting`.
    fn lay_trunk(&self, pose: &mut Pose, resting: f32) {
        let lowest = flesh::lowest(&flesh::balls()[..TRUNK_BALLS], pose);
        let lowered = Transform::upright(Vec3::NEG_Y * lowest.min(lowest * resting), 0.0);
        pose.set(HIPS, self.plane * lowered * pose.get(HIPS));
    }

    /// How deep the trunk is in the ledge that the capsule has left, if it is falling.
    fn depth_in_ledge(&self, pose: &Pose) -> f32 {
        let trunk = flesh::balls()[..TRUNK_BALLS].iter().filter(|_| self.ledge.is_some());
        trunk.map(|ball| self.depth(&[ball.centre_in(pose)], ball.radius)).fold(0.0, f32::max)
    }

    /// Puts a foot back where it was `planted`, but lets it go with the body as far as it is `free`.
    fn place_foot(&self, pose: &mut Pose, side: Side, planted: Foot, free: f32) {
        let leg = rig::joints(side).leg;
        let carried = [leg.upper, leg.lower, leg.end].map(|joint| (joint, pose.get(joint).rotation));
        planted.reach(pose, side);
        for (joint, rotation) in carried {
            pose.set_rotation(joint, pose.get(joint).rotation.lerp(rotation, free));
        }
        let mut foot = Foot::of(pose, side);
        foot.ankle.translation.y += ease(0.0, 0.2, free) * self.depth(&foot.sole(), 0.0).max(0.0);
        foot.reach(pose, side);
    }

    /// Keeps a hand `keyed` metres over the ground, and moves it by `shift`, as far as it is `bearing` weight.
    fn place_hand(&self, pose: &mut Pose, arm: Limb, keyed: f32, shift: Vec3, bearing: f32) {
        let (hand, shoulder) = (pose.model(arm.end), pose.model(arm.upper).translation);
        let to_ground = self.depth(&[hand.translation + shift], keyed.max(PALM)) * ease(0.5, 0.15, keyed);
        let mut wanted = hand.translation + (shift + Vec3::Y * to_ground) * bearing;
        wanted.y += self.depth(&[wanted, wanted + hand.rotation * rig::end_site(arm.end)], PALM / 2.0).max(0.0);
        // An arm that locked straight would snap.
        let reach = hand.translation.distance(shoulder).max(0.5);
        arm.reach(pose, shoulder + (wanted - shoulder).clamp_length_max(reach));
        pose.set_model_rotation(arm.end, hand.rotation);
    }
}
