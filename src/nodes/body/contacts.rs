//! Contacts: finding where a part of the body is in another or in the scene, and turning its joints to free it.

use anim::{Pose, WorldPose};
use glam::{Quat, Vec3};

use super::part::Part;
use crate::graph::Context;
use crate::math::{Transform, ease, planar};
use crate::physics::{Overlap, clearance, visit_overlaps, way_out_of_step};
use crate::rig::{self, CHEST, Foot, HEAD, HIPS, SPINE, UPPER_CHEST, over_the_feet};
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, Tops};

/// For the first of these passes only the limbs give way. What is left by then is trapped: a planted foot comes up, a leg
/// makes room for an arm, and the trunk for a limb between itself and a wall.
const PASSES: [usize; 2] = [4, 20];
/// The most radians that one pass turns a joint, and the shortest lever that it trusts, in metres.
const LARGEST_TURN: f32 = 0.2;
const SHORTEST_LEVER: f32 = 0.1;
/// A contact of fewer metres is left alone.
const SLACK: f32 = 0.002;
/// A sole the first of these metres over the ground is planted, and only its knee can give way. At the second it is free.
const LIFTED: [f32; 2] = [0.005, 0.014];
/// A sole that bears weight may be this many metres in its tread.
const GRAZE: f32 = 0.015;
/// Foot IK holds a sole's height to within this many metres.
const ROUNDING: f32 = 0.0005;
/// Nothing is trapped by a contact of fewer metres.
const TRAPPED: f32 = 0.006;
/// So many metres into flesh, and into the scene, go unseen. Any more is worse than a jolt.
const UNSEEN: [f32; 2] = [0.039, 0.018];
/// A rolling head keeps out of every wall that is higher than these metres.
const DIVING: f32 = 0.55;
/// A joint sees a wall these seconds ahead, and may meet it at this many m/s.
const LOOK_AHEAD: f32 = 0.033;
const HARDEST_TOUCH: f32 = 3.0;

/// Frees each part that `moves`, and returns the deepest contact that each had, in metres.
pub fn free(
    pose: &mut Pose,
    moves: impl Fn(Part) -> bool,
    give: f32,
    planting: &mut Planting,
    cx: &mut Context,
) -> [f32; 5] {
    let mut deepest = [0.0_f32; 5];
    for pass in 0..PASSES[1] {
        let (mut is_free, is_late) = (true, pass >= PASSES[0]);
        let contacts = find_contacts(pose, give, is_late, cx);
        let trapped = |side: &Side| {
            moves(Part::Leg(*side))
                && contacts[3 + *side as usize]
                    .is_some_and(|it| it.push.length() > TRAPPED && (it.against != Against::Scene || it.is_foot()))
        };
        if is_late {
            planting.lift_one_of(Side::BOTH.into_iter().filter(trapped), pose);
        }
        for (index, contact) in contacts.into_iter().enumerate() {
            if let Some(contact) = contact.filter(|_| moves(Part::ALL[index])) {
                contact.resolve(Part::ALL[index], pose, planting);
                (is_free, deepest[index]) = (false, deepest[index].max(contact.push.length()));
            }
        }
        if is_free {
            break;
        }
    }
    deepest
}

/// A foot that has swung into a stair stops at its riser, until foot IK has lifted it over. Returns how far it went back.
pub fn stub_toe(side: Side, pose: &mut Pose, cx: &Context) -> Vec3 {
    if cx.body.give.is_none() || !cx.motion.vertical.near_blocks || cx.ragdoll.state().is_some() {
        return Vec3::ZERO;
    }
    let (mut foot, root) = (Foot::of(pose, side), cx.body.root);
    // A moving foot that only grazed a stair or a ramp would be dragged along it.
    let carried = cx.body.feet.carried_at[side as usize].map_or(-GRAZE, |height| height.min(LIFTED[1]) - ROUNDING);
    let margin = if cx.motion.vertical.in_air { LIFTED[1] } else { carried };
    let mut way = way_out_of_step(&foot, root, margin, cx.tick.world);
    if way != Vec3::ZERO {
        // That frees the deepest point of the sole, and another may be in another stair.
        way += way_out_of_step(&foot, root.seen_from(-way), margin, cx.tick.world);
        foot.ankle.translation += root.rotation.conjugate() * way;
        foot.reach(pose, side);
    }
    planar(way)
}

/// Turns a limb so that a `point` on the bone of `joint` goes by `push`. Both are in model space.
pub fn pull(joint: usize, point: Vec3, push: Vec3, pose: &mut Pose, planting: &Planting) {
    Contact { joint, point, push, against: Against::Scene }.resolve(Part::ALL[Part::index_of(joint)], pose, planting);
}

pub fn any(pose: &Pose, give: f32, cx: &mut Context) -> bool {
    find_contacts(pose, give, false, cx).iter().any(Option::is_some)
}

/// The metres by which a part is so far into another, or into the scene, that it is seen to pass through.
pub fn shows(part: Part, pose: &Pose, give: f32, cx: &mut Context) -> f32 {
    let (root, mut deepest) = (cx.body.root, 0.0_f32);
    let (is_its, unseen) = (|joint: usize| Part::ALL[Part::index_of(joint)] == part, UNSEEN[0].max(give + SLACK));
    pose.to_world(Transform::IDENTITY, &mut cx.poses.world);
    visit_overlaps(&cx.poses.world, unseen, |Overlap { joints, depth, .. }| {
        deepest = deepest.max((depth - unseen) * f32::from(joints.into_iter().any(is_its)));
    });
    if !is_in_the_open(cx) {
        meet_scene(cx, &mut |contact| {
            deepest = deepest.max((contact.push.length() - UNSEEN[1]) * f32::from(is_its(contact.joint)));
        });
    }
    let Part::Leg(side) = part else { return deepest };
    // A stair that is too high for this body to stand on hides a foot all the same.
    let (foot, world) = (Foot::of(pose, side), cx.tick.world);
    let buried = foot.transformed(root).sole().map(|at| world.ground_below(at + Vec3::Y * STEP_HEIGHT) - at.y);
    deepest.max(buried.into_iter().fold(-clearance(&foot, root, world), f32::max) - UNSEEN[1])
}

/// A point on a joint's bone, and the move that would free it. Both are in model space.
#[derive(Clone, Copy)]
struct Contact {
    joint: usize,
    point: Vec3,
    push: Vec3,
    against: Against,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Scene,
    AnotherPart,
    /// As a hand can be against its own shoulder.
    ItsOwnLimb,
}

/// The deepest for each part.
fn find_contacts(pose: &Pose, give: f32, is_late: bool, cx: &mut Context) -> [Option<Contact>; 5] {
    let mut deepest: [Option<Contact>; 5] = [None; 5];
    let mut note = |contact: Contact| {
        let known = &mut deepest[Part::index_of(contact.joint)];
        if contact.push.length() > known.map_or(SLACK, |known| known.push.length()) {
            *known = Some(contact);
        }
    };
    pose.to_world(Transform::IDENTITY, &mut cx.poses.world);
    visit_overlaps(&cx.poses.world, give, |overlap| part_limbs(overlap, give, is_late, &mut note));
    if cx.motion.roll().is_some() {
        meet_floor(&cx.poses.world, cx.body.root, &mut note);
    }
    meet_neighbour(cx, &mut note);
    if is_in_the_open(cx) {
        return deepest;
    }
    brake_for_walls(cx, &mut note);
    meet_scene(cx, &mut |contact| {
        let is_upright = Part::index_of(contact.joint) == 0 && cx.ragdoll.state().is_none();
        note(if is_upright { contact.sliding_home() } else { contact });
        if is_late && Part::index_of(contact.joint) > 0 && !contact.is_foot() && contact.push.y.abs() < SLACK {
            note(Contact { joint: HIPS, ..contact });
        }
    });
    deepest
}

/// An arm gives way to a leg, and both to the trunk. Two of a kind share the move. A leg that meets the other
/// from in front or behind also slides out to its own side, or it would be caught there.
fn part_limbs(Overlap { joints, depth, points }: Overlap, give: f32, is_late: bool, note: &mut impl FnMut(Contact)) {
    let parts = joints.map(|joint| Part::ALL[Part::index_of(joint)]);
    let firmness = parts.map(|part| match part {
        Part::Arm(_) => u8::from(is_late),
        Part::Leg(_) => 1,
        Part::Trunk => 2,
    });
    let apart = |this: usize| (points[this] - points[1 - this]).normalize_or_zero();
    let contact = |this: usize, way: Vec3, against: Against| Contact {
        joint: joints[this],
        point: points[this],
        push: way * (depth - give),
        against,
    };
    if parts[0] == parts[1] && parts[0] != Part::Trunk {
        return note(contact(1, apart(1), Against::ItsOwnLimb));
    }
    for (this, other) in [(0, 1), (1, 0)] {
        if firmness[this] <= firmness[other] && firmness[this] < 2 {
            let share = if firmness[this] == firmness[other] { 0.6 } else { 1.0 };
            let round = match (parts[this], parts[other]) {
                (Part::Leg(side), Part::Leg(_)) => (Vec3::NEG_X * side.sign()).reject_from_normalized(apart(this)),
                _ => Vec3::ZERO,
            };
            note(contact(this, (apart(this) + round) * share, Against::AnotherPart));
        }
    }
}

/// A roll that is pushed, or an arm that is late for one, would otherwise go through the floor.
fn meet_floor(pose: &WorldPose, root: Transform, note: &mut impl FnMut(Contact)) {
    let mut feel = |joint: usize, point: Vec3, radius: f32| {
        let depth = radius - root.translation.y - point.y;
        if depth > 0.0 {
            note(Contact { joint, point, push: Vec3::Y * depth, against: Against::Scene });
        }
    };
    feel(HEAD, pose.points(HEAD, [rig::SKULL])[0], 0.09);
    for arm in Side::BOTH.map(|side| rig::joints(side).arm) {
        feel(UPPER_CHEST, pose.position(arm.upper), 0.08);
        feel(arm.upper, pose.position(arm.lower), -0.02);
        feel(arm.end, pose.position(arm.end), -0.02);
    }
}

/// Only a body on its feet makes room for another.
fn meet_neighbour(cx: &Context, note: &mut impl FnMut(Contact)) {
    let Some(neighbour) = cx.body.neighbour.filter(|_| cx.ragdoll.state().is_none()) else { return };
    let (pose, root) = (&cx.poses.world, cx.body.root);
    for (joint, centre) in [(HEAD, rig::SKULL), (UPPER_CHEST, Vec3::ZERO)] {
        let [point] = pose.points(joint, [centre]);
        let push = neighbour.way_out(root.point(point), 0.11, root.point(pose.position(HIPS)));
        note(Contact { joint, point, push: root.rotation.conjugate() * push, against: Against::Scene });
    }
}

/// Nothing of the scene is within a limb's reach of the body in `cx.poses.world`.
fn is_in_the_open(cx: &Context) -> bool {
    cx.tick.world.is_open(cx.body.root.point(cx.poses.world.position(HIPS)), 1.2)
}

/// That body, as a few balls. Only walls stop a leg or the trunk, whose ground other nodes look after.
/// A head or a knee that comes down on one rests on its top, or it would sink in and then be thrown out of the side.
fn meet_scene(cx: &Context, note: &mut impl FnMut(Contact)) {
    let (pose, root, world) = (&cx.poses.world, cx.body.root, cx.tick.world);
    let mut feel_at = |joint: usize, point: Vec3, in_world: Vec3, radius: f32, tops: Tops| {
        let push = world.way_out(in_world, radius, tops);
        if push != Vec3::ZERO {
            note(Contact { joint, point, push: root.rotation.conjugate() * push, against: Against::Scene });
        }
    };
    let [high, none] = [root.translation.y + STEP_HEIGHT, f32::INFINITY].map(Tops::WallsOver);
    if cx.motion.roll().is_some() {
        // The head is about to dive, so it keeps out of a wall that it is still above.
        let [head] = pose.points(HEAD, [rig::SKULL]);
        feel_at(HEAD, head, root.point(head.with_y(head.y.min(DIVING))), 0.1, none);
    }
    let mut feel = |joint: usize, centre: Vec3, radius: f32, tops: Tops| {
        let [point] = pose.points(joint, [centre]);
        feel_at(joint, point, root.point(point), radius, tops);
    };
    feel(HEAD, rig::SKULL, 0.1, high);
    [HIPS, CHEST, UPPER_CHEST].into_iter().for_each(|joint| feel(joint, Vec3::ZERO, 0.11, high));
    for rig::Joints { arm, leg, toes, .. } in Side::BOTH.map(rig::joints) {
        feel(arm.upper, rig::skeleton().bind_pose().get(arm.lower).translation, 0.035, Tops::All);
        feel(arm.end, Vec3::ZERO, 0.028, Tops::All);
        feel(arm.end, rig::end_site(arm.end), 0.01, Tops::All);
        feel(leg.upper, Vec3::NEG_Y * rig::LEG_BONE, 0.05, high);
        feel(leg.end, rig::HEEL, 0.005, none);
        feel(toes, rig::TIP, 0.005, none);
    }
}

/// A speculative contact: a joint that would reach a wall faster than it can be stopped is slowed before it arrives.
fn brake_for_walls(cx: &Context, note: &mut impl FnMut(Contact)) {
    let (pose, root, world) = (&cx.poses.world, cx.body.root, cx.tick.world);
    let Some(last) = cx.body.last_points.as_ref().filter(|_| cx.ragdoll.state().is_none()) else { return };
    let ticks = LOOK_AHEAD / cx.tick.dt;
    let mut feel = |bone: usize, joint: usize, radius: f32| {
        let (point, at) = (pose.position(joint), root.point(pose.position(joint)));
        let step = at - last[joint];
        // Past the middle of a thin wall the nearest way out is onward, so it is felt for where the joint first meets it.
        let meets = |share: f32| {
            let way_out = world.way_out(at + step * ticks * share, radius, Tops::WallsOver(f32::INFINITY));
            let (out, depth) = planar(way_out).normalize_and_length();
            (depth > 0.0).then(|| (out, depth - step.dot(out) * ticks * (1.0 - share)))
        };
        let Some((out, depth)) = meets(1.0).and_then(|far| meets(0.5).or(Some(far))) else { return };
        let excess = depth - HARDEST_TOUCH * LOOK_AHEAD;
        if excess > 0.0 && step.dot(out) < 0.5 * step.length() {
            let push = root.rotation.conjugate() * out * excess / (1.0 + ticks);
            note(Contact { joint: bone, point, push, against: Against::Scene });
        }
    };
    feel(HEAD, HEAD, 0.12);
    for rig::Joints { arm, leg, toes, .. } in Side::BOTH.map(rig::joints) {
        feel(leg.upper, leg.lower, 0.05);
        feel(toes, toes, 0.03);
        feel(arm.upper, arm.lower, 0.035);
        feel(arm.end, arm.end, 0.05);
    }
}

impl Contact {
    fn is_foot(&self) -> bool {
        Side::BOTH.map(rig::joints).iter().any(|joints| [joints.leg.end, joints.toes].contains(&self.joint))
    }

    /// Also slides it along a wall toward the capsule, which is always free, or it would be caught behind a corner.
    fn sliding_home(self) -> Self {
        let (out, depth) = planar(self.push).normalize_and_length();
        Self { push: self.push - planar(self.point).normalize_or_zero().reject_from_normalized(out) * depth, ..self }
    }

    /// One step of damped least squares, over the joints that can move the point.
    fn resolve(&self, part: Part, pose: &mut Pose, planting: &Planting) {
        let Some(limb) = part.limb() else { return self.resolve_trunk(pose) };
        let (out, depth) = self.push.normalize_and_length();
        let (upper, end) = (pose.model(limb.upper), pose.model(limb.end));
        // The metres that the point goes outward for each radian: about any axis at the hip or shoulder, and at the hinge.
        let mut by_turning =
            (self.point - upper.translation).cross(out) * f32::from(self.against != Against::ItsOwnLimb);
        let from_hinge = self.point - pose.model(limb.lower).translation;
        let mut by_bending =
            (upper.rotation * limb.hinge).dot(from_hinge.cross(out)) * f32::from(self.joint != limb.upper);
        if let Part::Leg(side) = part {
            // Over a planted foot, a leg can only roll about the line from hip to ankle.
            let (line, free) =
                ((end.translation - upper.translation).normalize_or_zero(), planting.free[side as usize]);
            // A knee that points straight at a wall would swing from side to side, so that is left to the hips.
            let rolling = by_turning.dot(line);
            let rolling = if self.against != Against::Scene {
                rolling
            } else {
                rolling * ease(0.5 * SHORTEST_LEVER, 2.0 * SHORTEST_LEVER, rolling.abs())
            };
            by_turning = (line * rolling).lerp(by_turning, free);
            by_bending *= free;
        }
        let leverage = by_turning.length_squared() + by_bending * by_bending;
        let effort = depth / leverage.max(SHORTEST_LEVER * SHORTEST_LEVER);
        let effort = effort.min(LARGEST_TURN / leverage.sqrt().max(1e-3));
        pose.set_model_rotation(limb.upper, Quat::from_scaled_axis(by_turning * effort) * upper.rotation);
        part.bend(pose, (by_bending * effort).to_degrees());
        if let Part::Leg(side) = part {
            pose.set_model_rotation(limb.end, end.rotation);
            planting.keep_level(side, pose);
        }
    }

    /// The hips give way over the feet, and the back bends for whatever is above them.
    fn resolve_trunk(&self, pose: &mut Pose) {
        let spine = pose.model(SPINE);
        let lever = self.point - spine.translation;
        let turn = (lever.cross(self.push) / lever.length_squared().max(0.25) / 2.0).clamp_length_max(LARGEST_TURN);
        let turn = if self.joint == HIPS { Vec3::ZERO } else { turn };
        pose.set_model_rotation(SPINE, Quat::from_scaled_axis(turn) * spine.rotation);
        let place = pose.get(HIPS).translation + self.push - turn.cross(lever);
        over_the_feet(pose, |pose| Part::Trunk.place(pose, place));
    }
}

/// The feet as they came in, and from 0 to 1 how free each is to leave its place.
pub struct Planting {
    feet: [Foot; 2],
    free: [f32; 2],
    /// The lowest that each sole may go, in model space.
    floors: [f32; 2],
}

impl Planting {
    pub fn of(pose: &Pose, cx: &Context) -> Self {
        let feet = Side::BOTH.map(|side| Foot::of(pose, side));
        let heights = feet.map(|foot| clearance(&foot, cx.body.root, cx.tick.world));
        let floors = [0, 1].map(|i| feet[i].lowest() - (heights[i] - LIFTED[1]).max(0.0));
        Self { feet, free: heights.map(|height| ease(LIFTED[0], LIFTED[1], height)), floors }
    }

    /// With neither foot planted, and each to be kept clear of the ground.
    pub fn loose(pose: &Pose, cx: &Context) -> Self {
        let feet = Side::BOTH.map(|side| Foot::of(pose, side));
        let floors = feet.map(|foot| foot.lowest() - clearance(&foot, cx.body.root, cx.tick.world) + LIFTED[1]);
        Self { feet, free: [1.0; 2], floors }
    }

    /// With neither foot planted, and no ground.
    pub fn none(pose: &Pose) -> Self {
        Self { feet: Side::BOTH.map(|side| Foot::of(pose, side)), free: [1.0; 2], floors: [f32::NEG_INFINITY; 2] }
    }

    /// Frees the foot that bears less of the body, unless one of these is free already.
    fn lift_one_of(&mut self, sides: impl Iterator<Item = Side> + Clone, pose: &Pose) {
        let astray =
            |side: &Side| planar(self.feet[*side as usize].ankle.translation - pose.get(HIPS).translation).length();
        if sides.clone().all(|side| self.free[side as usize] < 1.0)
            && let Some(side) = sides.max_by(|a, b| astray(a).total_cmp(&astray(b)))
        {
            self.floors[side as usize] = self.feet[side as usize].lowest() + LIFTED[1];
            self.free[side as usize] = 1.0;
        }
    }

    /// Puts the feet back: what a foot gave way by on the last tick, the foot lock has taken over. A foot that physics
    /// is swinging knows nothing of the lock, and stays on its side of the other leg.
    pub fn restore(&self, pose: &mut Pose, is_physical: bool) {
        for side in Side::BOTH {
            let kept = self.free[side as usize] * f32::from(is_physical);
            self.feet[side as usize].lerp(&Foot::of(pose, side), kept).reach(pose, side);
            self.keep_level(side, pose);
        }
    }

    /// Over the ground.
    pub fn moved(&self, side: Side, pose: &Pose) -> Vec3 {
        let moved = Foot::of(pose, side).ankle.translation - self.feet[side as usize].ankle.translation;
        planar(moved) * self.free[side as usize]
    }

    pub fn keep_level(&self, side: Side, pose: &mut Pose) {
        let mut foot = Foot::of(pose, side);
        let sunk = self.floors[side as usize] - foot.lowest();
        if sunk > 0.0 {
            foot.ankle.translation.y += sunk;
            foot.reach(pose, side);
        }
        Part::Leg(side).bend(pose, 0.0);
    }
}
