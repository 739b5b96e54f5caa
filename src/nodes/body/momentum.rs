//! Momentum: where a body's joints are heading, from its last two ticks, and how a part goes on if nothing drives it.

use anim::Pose;
use glam::{Quat, Vec3};

use super::part::Part;
use crate::math::Transform;
use crate::physics::Shown;
use crate::rig::{self, HEAD, HIPS, JOINTS};
use crate::trace::Side;

/// In seconds. The eye sees a jolt as the change of velocity over one, however many ticks that is.
const FRAME: f32 = 1.0 / 60.0;
/// The trunk is heavy, and gets this share of a limb's acceleration. That leaves the limbs something to follow it with.
pub(super) const TRUNK_SHARE: f32 = 0.85;
/// A coasting limb reaches out to this share of its length.
const STRAIGHTEST: f32 = 0.88;

#[derive(Clone)]
pub struct Momentum {
    /// The last two ticks, latest first.
    shown: [Shown; 2],
    /// The joints in the world: on the last tick, and a tick earlier on their course.
    points: [[Vec3; JOINTS]; 2],
    /// How many of those two there have been, and the seconds between them.
    ticks: u8,
    interval: f32,
}

/// Where the joints are heading on this tick, in the world, and the metres by which they may miss that.
pub struct Course {
    pub expected: [Vec3; JOINTS],
    /// Where they were on the last.
    last: [Vec3; JOINTS],
    pub root: Transform,
    pub most: f32,
    /// The same, for a limb that would otherwise be seen to pass through another.
    pub utmost: f32,
    ticks_in_a_frame: f32,
}

impl Momentum {
    /// Not yet known, for a body with the skeleton of this pose.
    pub fn new(pose: &Pose) -> Self {
        let shown = Shown { pose: pose.clone(), root: Transform::IDENTITY };
        Self { shown: [shown.clone(), shown], points: Default::default(), ticks: 0, interval: 0.0 }
    }

    pub fn is_known(&self) -> bool {
        self.ticks == 2
    }

    pub fn oldest_pose(&self) -> &Pose {
        &self.shown[1].pose
    }

    /// Follows a teleport straight up.
    pub fn lift(&mut self, height: f32) {
        self.points.as_flattened_mut().iter_mut().for_each(|point| point.y += height);
    }

    pub fn expected(&self, dt: f32) -> [Vec3; JOINTS] {
        let ([last, before], onward) = (&self.points, self.onward(dt));
        std::array::from_fn(|joint| last[joint] + (last[joint] - before[joint]) * onward)
    }

    pub fn course(&self, root: Transform, [most, utmost]: [f32; 2], dt: f32) -> Course {
        let ticks_in_a_frame = (FRAME / dt).max(1.0);
        Course { expected: self.expected(dt), last: self.points[0], root, most, utmost, ticks_in_a_frame }
    }

    /// This tick's length against the last one's.
    fn onward(&self, dt: f32) -> f32 {
        if self.is_known() { dt / self.interval } else { 0.0 }
    }

    /// Goes `share` of the way from coasting to the pose, or less if a joint would then miss its course by over `most`.
    pub fn coast_toward_animation(
        &self,
        part: Part,
        pose: &mut Pose,
        course: &Course,
        [mut share, most]: [f32; 2],
        dt: f32,
    ) {
        let wanted = part.read(pose);
        self.coast(part, pose, course, dt);
        let coasting = part.read(pose);
        let fastest = course.whirl(part, pose).max(most / 2.0);
        // A trunk that spins may miss by more whatever it does. It still has to slow down, or it would fly off.
        let unavoidable = Some(course.miss(part, pose)).filter(|&miss| part == Part::Trunk && miss > most);
        let most = unavoidable.map_or(most, |miss| miss + most / 4.0);
        for _ in 0..6 {
            part.blend(pose, &coasting, &wanted, share);
            if course.miss(part, pose) <= most && course.whirl(part, pose) <= fastest {
                return;
            }
            share *= 0.7;
        }
        part.write(pose, &coasting);
    }

    /// Poses a part as it would be if each of its joints went on turning as it was.
    fn coast(&self, part: Part, pose: &mut Pose, course: &Course, dt: f32) {
        let carry_on = |[last, before]: [Quat; 2]| before.lerp(last, 1.0 + self.onward(dt));
        for &joint in part.joints() {
            pose.set_rotation(joint, carry_on(self.shown.each_ref().map(|it| it.pose.get(joint).rotation)));
        }
        // Its first joint goes on in the world, whatever has happened to what carries it.
        let (first, to_model) = (part.joints()[0], course.root.inverse());
        let in_world = self.shown.each_ref().map(|it| it.root.rotation * it.pose.model(first).rotation);
        pose.set_model_rotation(first, to_model.rotation * carry_on(in_world));
        let Some(limb) = part.limb() else { return part.place(pose, to_model.point(course.expected[HIPS])) };
        part.bend(pose, 0.0);

        // A limb that whirls, or whose trunk has swerved, does better to send its end on in a straight line.
        let (turning, miss) = (part.read(pose), course.miss(part, pose));
        let end = pose.model(limb.end).rotation;
        // It straightens only part of the way, since a straight limb has nothing left to give on the next tick.
        let [base, now] = [limb.upper, limb.end].map(|joint| pose.model(joint).translation);
        let straight = pose.get(limb.lower).translation.length() + pose.get(limb.end).translation.length();
        let longest = base.distance(now).max(STRAIGHTEST * straight);
        limb.reach(pose, base + (to_model.point(course.expected[limb.end]) - base).clamp_length_max(longest));
        pose.set_model_rotation(limb.end, end);
        part.bend(pose, 0.0);
        let reaching = part.read(pose);
        let miss_at = |share: f32, pose: &mut Pose| {
            part.blend(pose, &turning, &reaching, share);
            (course.miss(part, pose), share)
        };
        let tried = [0.5, 1.0].map(|share| miss_at(share, pose));
        miss_at(tried.into_iter().fold((miss, 0.0), |best, next| if next.0 < best.0 { next } else { best }).1, pose);
    }

    pub fn record(&mut self, pose: &Pose, root: Transform, points: [Vec3; JOINTS], dt: f32) {
        self.shown.swap(0, 1);
        self.shown[0].pose.copy_from(pose);
        let mut before = self.points[0];
        if self.is_known() && dt < FRAME {
            // The course takes a frame to follow a change of velocity, or each tick in it could make a whole jolt.
            let expected = self.expected(dt);
            (0..JOINTS).for_each(|joint| before[joint] += (points[joint] - expected[joint]) * rest_of_frame(dt));
        }
        (self.shown[0].root, self.points) = (root, [points, before]);
        (self.ticks, self.interval) = (2.min(self.ticks + 1), dt);
    }
}

impl Course {
    /// The metres by which an acceleration, in m/s², takes a joint off its course in a tick.
    pub fn miss_within(acceleration: f32, dt: f32) -> f32 {
        acceleration * dt * dt.max(FRAME) / Self::pile_up(dt)
    }

    /// How many times as large as one tick's jolt a frame's can be, with what the ticks after it may add.
    pub fn pile_up(dt: f32) -> f32 {
        1.0 + rest_of_frame(dt) / 2.0
    }

    /// `most` and `utmost`, for one part.
    pub fn limits(&self, part: Part) -> [f32; 2] {
        [self.most, self.utmost].map(|limit| if part == Part::Trunk { TRUNK_SHARE * limit } else { limit })
    }

    /// The half-life at which a part that is these metres away comes back slowly enough to stop in time.
    pub fn braking(&self, metres: f32, dt: f32) -> f32 {
        2.0 * (metres / self.most * dt * dt.max(FRAME)).sqrt()
    }

    /// The furthest that a part has put one of the joints that it carries from where that was heading.
    pub fn miss(&self, part: Part, pose: &Pose) -> f32 {
        self.worst_miss(part, pose).1.length()
    }

    /// The metres by which a limb's hinge and end are nearer to the places in `aim` than coasting would have left them.
    pub fn gain(&self, part: Part, pose: &Pose, aim: &[Vec3; 3]) -> f32 {
        let (places, expected) = (part.places(pose), [1, 2].map(|joint| self.expected[part.joints()[joint]]));
        (0..2).map(|i| self.root.point(aim[i]).distance(expected[i]) - aim[i].distance(places[i])).sum()
    }

    /// By how many metres a limb will leave its course by the next frame, only from going round its hip or shoulder as
    /// fast as this. Nothing can take that out, so a limb that is catching up must not build it up.
    pub fn whirl(&self, part: Part, pose: &Pose) -> f32 {
        let Some(limb) = part.limb() else { return 0.0 };
        let (base, last) = (pose.model(limb.upper).translation, &self.last);
        let [hinge, end] = [limb.lower, limb.end].map(|joint| {
            let spoke = self.root.rotation * (pose.model(joint).translation - base);
            spoke.distance_squared(last[joint] - last[limb.upper]) / spoke.length()
        });
        hinge.max(end) * self.ticks_in_a_frame
    }

    /// The joint that misses its course furthest, and the way from it to there, in the world.
    pub(super) fn worst_miss(&self, part: Part, pose: &Pose) -> (usize, Vec3) {
        let [left, right] = Side::BOTH.map(rig::joints);
        let trunk = [HIPS, HEAD, left.arm.upper, right.arm.upper, left.leg.upper, right.leg.upper];
        let (carried, heel) = match part {
            Part::Trunk => (&trunk[..], None),
            Part::Arm(_) => (&part.joints()[1..], None),
            Part::Leg(side) => (&part.joints()[1..], Some(rig::joints(side).heel)),
        };
        let miss = |&joint: &usize| (joint, self.expected[joint] - self.root.point(pose.model(joint).translation));
        let worst = carried.iter().chain(&heel).map(miss).max_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        worst.unwrap_or_default()
    }
}

/// The share of a frame that is left after a tick.
fn rest_of_frame(dt: f32) -> f32 {
    (1.0 - dt / FRAME).max(0.0)
}
