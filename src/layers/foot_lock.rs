//! The foot lock: decides when a pinned foot must step, lowers the hips to keep it in reach, and solves the legs.

use glam::Vec3;

use super::foot_pin::{FootPin, Request};
use crate::locomotion::Controller;
use crate::math::{Spring, Transform, ease, lerp};
use crate::motion::rig::HIPS;
use crate::motion::{Foot, soft_reach};
use crate::pose::Pose;
use crate::trace::{Side, Signal};
use crate::world::Tick;

/// Ground further than this from the root is a wall or a drop, not somewhere to stand.
const GROUND_RANGE: f32 = 0.3;
/// A foot steps rather than pull the hips down further than this.
const DEEPEST_SINK: f32 = 0.05;
/// At rest, a foot steps into place from this share of the release distance and twist.
const TIDY_SHARE: f32 = 0.35;

/// The feet as the clips have them. It is taken before the additives, which move the body over the feet.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// In model space.
    feet: [Foot; 2],
    extension: [f32; 2],
    /// Seconds to the nearest landing or lift; positive while a foot is down.
    contact: [f32; 2],
    in_air: bool,
    at_rest: bool,
}

impl Footing {
    pub fn of(pose: &Pose, contact: [f32; 2], capsule: &Controller) -> Self {
        Self {
            feet: Side::BOTH.map(|side| Foot::of(pose, side)),
            extension: Side::BOTH.map(|side| soft_reach::extension(pose, side)),
            contact,
            in_air: capsule.vertical.in_air,
            at_rest: capsule.velocity == Vec3::ZERO && contact.iter().all(|&seconds| seconds > 0.08),
        }
    }

    /// The foot that is further along the body's forward.
    pub fn foot_ahead(&self) -> Side {
        let [left, right] = self.feet.map(|foot| foot.ankle.translation.z);
        if left >= right { Side::Left } else { Side::Right }
    }

    fn request(&self, side: Side, root: Transform, tick: &Tick) -> Request {
        let (level, foot) = (root.translation.y, self.feet[side as usize].transformed(root));
        let sole = foot.sole();
        let ground = sole.map(|point| {
            let ground = tick.world.ground_below(point.with_y(level + GROUND_RANGE));
            if self.in_air || ground > level - GROUND_RANGE { ground } else { level }
        });
        let over_ground = (0..3).map(|point| sole[point].y - ground[point]).fold(f32::INFINITY, f32::min);
        let terrain = if self.in_air { 0.0 } else { foot.lowest() - level - over_ground };
        Request { foot, ground, terrain, contact: if self.in_air { -1.0 } else { self.contact[side as usize] } }
    }
}

#[derive(Clone, Debug, Default)]
pub struct FootLock {
    pins: [FootPin; 2],
    /// How far the hips are lowered, in metres.
    sink: Spring<f32>,
}

impl FootLock {
    pub fn apply(&mut self, pose: &mut Pose, root: Transform, footing: &Footing, tick: &mut Tick) {
        let (params, to_model) = (&tick.params.foot_lock, root.inverse());
        self.let_go(footing.at_rest, tick);
        let requests = Side::BOTH.map(|side| footing.request(side, root, tick));
        let placed = [0, 1].map(|i| self.pins[i].place(&requests[i], params, tick.dt));
        let mut feet = placed.map(|(foot, _)| foot.transformed(to_model));

        let sink = self.sink_for(pose, &feet, placed.map(|(_, height)| height), footing, tick.dt);
        let mut hips = pose.get(HIPS);
        hips.translation.y -= sink * params.weight;
        pose.set(HIPS, hips);

        for side in Side::BOTH {
            let (i, animated) = (side as usize, footing.feet[side as usize].ankle);
            let ankle = &mut feet[i].ankle;
            // A foot in the air gives way to a short leg. For one on the ground, the hips have.
            let given = soft_reach::limit(pose, side, ankle.translation, footing.extension[i]);
            ankle.translation = lerp(ankle.translation, given, 1.0 - Self::grip(placed[i].1));
            self.pins[i].shown_at(&feet[i].transformed(root), requests[i].ground, tick.dt);

            let ankle = &mut feet[i].ankle;
            ankle.translation = lerp(animated.translation, ankle.translation, params.weight);
            ankle.rotation = animated.rotation.lerp(ankle.rotation, params.weight);
            feet[i].reach(pose, side);
        }
        self.report(tick);
    }

    /// From 1 for a sole on the ground to 0 for one well clear of it.
    fn grip(height: f32) -> f32 {
        ease(0.09, 0.01, height)
    }

    /// Starts a step with the foot that the clip has left further behind, unless the other is already up.
    fn let_go(&mut self, at_rest: bool, tick: &Tick) {
        let params = &tick.params.foot_lock;
        let strain = self.pins.each_ref().map(|pin| {
            let (distance, twist) = pin.error();
            if pin.pinned { (distance / params.max_distance).max(twist / params.max_twist) } else { 0.0 }
        });
        let worse = usize::from(strain[1] > strain[0]);
        let tolerance = match (self.pins[1 - worse].pinned, at_rest) {
            (true, true) => TIDY_SHARE,
            (true, false) => 1.0,
            (false, _) => 1.3,
        };
        if strain[worse] > tolerance {
            self.pins[worse].take_step();
        }
    }

    /// Lowers the hips just enough for the soft reach of each grounded leg, and lets them rise again gently.
    fn sink_for(&mut self, pose: &Pose, feet: &[Foot; 2], heights: [f32; 2], footing: &Footing, dt: f32) -> f32 {
        self.sink.step(0.0, 0.07, dt);
        for side in Side::BOTH {
            let i = side as usize;
            let leg: Vec3 = soft_reach::hip(pose, side) - feet[i].ankle.translation;
            let needed = soft_reach::sink_needed(leg, soft_reach::soften(leg.length(), footing.extension[i]));
            // Ground below the root's level is a reason to reach down, not to step.
            let allowed = DEEPEST_SINK + (footing.feet[i].lowest() - feet[i].lowest()).max(0.0);
            if needed > allowed && self.pins[i].pinned {
                self.pins[i].take_step();
            }
            let needed = needed.min(allowed + 3.0 * DEEPEST_SINK) * Self::grip(heights[i]);
            if needed > self.sink.value {
                self.sink = Spring { value: needed, velocity: 0.0 };
            }
        }
        self.sink.value
    }

    fn report(&self, tick: &mut Tick) {
        let weight = tick.params.foot_lock.weight;
        tick.trace.set(Signal::LeftPlanted, self.pins[0].pinned && weight > 0.0);
        tick.trace.set(Signal::RightPlanted, self.pins[1].pinned && weight > 0.0);
        tick.trace.set(Signal::LockOffset, 100.0 * weight * self.pins[0].error().0.max(self.pins[1].error().0));
    }
}
