//! The feet as the clips have them, with their steps shortened for the slope.
//!
//! They are noted before the additives, so that lean and landing move the body over the feet, at any weight.

use glam::{Quat, Vec3};

use super::lock::Detour;
use super::strike::Strike;
use crate::gameplay::MotionState;
use crate::graph::{Context, Inputs, Kind, Notice, PoseNode, Setup};
use crate::math::{Transform, asin, ease, lerp, planar, yaw_rotation};
use crate::rig::{BALL, Foot, HIP_SOCKET, soft_reach};
use crate::trace::{Side, Signal};
use crate::world::Tick;
use anim::Pose;

/// A montage that is held back by this many m/s has its feet this many metres off the ground.
const SKIDDING: f32 = 3.0;
const SKID_HEIGHT: f32 = 0.04;

settings! { FootGoalsNode {} }

impl PoseNode for FootGoalsNode {
    const KIND: Kind = Kind::layer("foot_goals", "Notes where the feet are, for the foot lock and foot IK above it.");

    /// The last tick's.
    type State = Option<Level>;

    fn start(&self, _: &Setup) -> Self::State {
        None
    }

    fn evaluate(&self, floor: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let level = Level::under(cx.body.root, *floor, cx.motion, &cx.tick);
        *floor = Some(level);
        let mut goals = FootGoals { level, ..FootGoals::of(pose, cx.body.contact, cx.motion) };
        goals.foresee(cx);
        cx.body.feet = goals;
        cx.tick.trace.set(Signal::GroundStride, cx.motion.vertical.climb.stride());
    }

    fn notice(floor: &mut Self::State, notice: Notice) {
        if let Notice::Placed | Notice::Lifted(_) = notice {
            *floor = None;
        }
    }
}

/// The level floor that the clips stand on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    /// From model space to level space, which is the world's plan with heights counted from the floor.
    pub root: Transform,
    /// Its height in the world.
    pub floor: f32,
    /// How far it has jumped since the last tick without taking the feet along, as it does under a body in the air.
    pub jumped: f32,
    in_air: bool,
}

impl Level {
    /// On foot the floor moves with the body. In the air it stays where the body left it, unless the ground is lower.
    fn under(mut root: Transform, last: Option<Self>, capsule: &MotionState, tick: &Tick) -> Self {
        let floor = match last {
            _ if !capsule.vertical.in_air => root.translation.y,
            Some(last) if capsule.vertical.speed > 0.0 => last.floor,
            _ => tick.world.support_under(capsule.position).min(root.translation.y),
        };
        root.translation.y -= floor;
        let jumped = last.filter(|last| last.in_air).map_or(0.0, |last| floor - last.floor);
        Self { root, floor, jumped, in_air: capsule.vertical.in_air }
    }

    pub(super) fn in_world(self) -> Vec3 {
        self.root.translation + Vec3::Y * self.floor
    }
}

/// Feet are in model space.
#[derive(Clone, Copy, Debug)]
pub struct FootGoals {
    pub(super) feet: [Foot; 2],
    pub(super) extension: [f32; 2],
    /// Seconds to the nearest landing or lift; positive while a foot is down. Unlike a switch, this blends.
    pub(super) contact: [f32; 2],
    pub(super) strikes: [Strike; 2],
    pub(super) at_rest: bool,
    pub(super) level: Level,
    /// What a foot lock is making of each foot's next strike.
    pub(super) detours: Option<[Detour; 2]>,
    /// How high a foot lock is carrying each sole, if that is on the move.
    pub carried_at: [Option<f32>; 2],
    shortened: bool,
}

impl FootGoals {
    /// With both feet down and still.
    pub fn standing(pose: &Pose) -> Self {
        let feet = Side::BOTH.map(|side| Foot::of(pose, side));
        Self {
            feet,
            extension: Side::BOTH.map(|side| soft_reach::extension(pose, side)),
            contact: [1.0; 2],
            strikes: feet.map(|foot| Strike { foot, seconds: 0.0 }),
            at_rest: true,
            level: Level::default(),
            detours: None,
            carried_at: [None; 2],
            shortened: false,
        }
    }

    fn of(pose: &Pose, contact: [f32; 2], capsule: &MotionState) -> Self {
        let at_rest = capsule.velocity == Vec3::ZERO && contact.iter().all(|&seconds| seconds > 0.08);
        let contact = if capsule.vertical.in_air { [-1.0; 2] } else { contact };
        let mut goals = Self { contact, at_rest, ..Self::standing(pose) };
        // A clip that cannot travel would drag a planted foot along with it.
        if capsule.held_back > SKIDDING {
            goals.contact = contact.map(|seconds| seconds.min(-0.05));
            goals.feet.iter_mut().for_each(|foot| foot.ankle.translation.y += (SKID_HEIGHT - foot.lowest()).max(0.0));
        }
        goals
    }

    /// Finds where the clips will next put each foot down, and fits the steps to the slope.
    fn foresee(&mut self, cx: &mut Context) {
        let (capsule, climb) = (cx.motion, &cx.motion.vertical.climb);
        self.shortened = climb.stride() < 0.9999;
        if !self.shortened && !capsule.vertical.near_blocks {
            return;
        }
        let to_model = yaw_rotation(-cx.body.yaw.body);
        for side in Side::BOTH {
            let i = side as usize;
            if capsule.vertical.near_blocks
                && !capsule.vertical.in_air
                && capsule.roll().is_none()
                && self.contact[i] < 0.0
            {
                self.strikes[i] =
                    Strike::next(&cx.body.mix, cx.body.stride, side, to_model * climb.heading, &mut cx.poses.scratch);
                self.strikes[i].foot.ankle.translation += to_model * shift_within(self.strikes[i].seconds, cx);
            }
            if self.shortened {
                for foot in [&mut self.feet[i], &mut self.strikes[i].foot] {
                    shorten_step(foot, side, to_model * climb.line, climb.stride());
                    // Going down, a person puts the foot under the body and not in front of it.
                    foot.ankle.translation -= to_model * climb.heading * 0.06 * climb.descent();
                }
            }
        }
    }

    /// Moves a foot's goal and its next strike, and turns each about its print, so that a planted foot stays still.
    pub fn shift(&mut self, side: Side, by: Transform) {
        for foot in [&mut self.feet[side as usize], &mut self.strikes[side as usize].foot] {
            let print = foot.print();
            foot.ankle.translation = print + by.point(foot.ankle.translation - print);
            foot.ankle.rotation = by.rotation * foot.ankle.rotation;
        }
    }

    /// For each foot that is down, how far over the ground a foot lock will be holding it from the clips' foot in some
    /// `seconds`, in world space.
    pub fn held_back(&self, seconds: f32) -> [Option<Vec3>; 2] {
        [0, 1].map(|foot| Some(self.detours?[foot].strain(seconds)).filter(|_| self.contact[foot] >= 0.0))
    }

    pub fn ankle(&self, foot: usize) -> Vec3 {
        self.feet[foot].ankle.translation
    }

    /// The foot that is further along the body's forward.
    pub fn foot_ahead(&self) -> Side {
        let [left, right] = self.feet.map(|foot| foot.ankle.translation.z);
        if left >= right { Side::Left } else { Side::Right }
    }

    /// The clips' next strike in level space, changed by what the lock will have made of it.
    pub(super) fn expected_strike(&self, side: Side) -> Strike {
        let Strike { foot, seconds } = self.strikes[side as usize];
        let strike = Strike { foot: foot.transformed(self.level.root), seconds };
        self.detours.map_or(strike, |detours| detours[side as usize].applied_to(strike))
    }

    /// The lock shows them as it solves the legs. This is for when it is off.
    pub(super) fn show_shortened_steps(&self, pose: &mut Pose) {
        if self.shortened {
            Side::BOTH.into_iter().for_each(|side| self.feet[side as usize].reach(pose, side));
        }
    }
}

/// How far a dodge or a long attack will carry the body in these seconds of its clip, which knows nothing of that.
fn shift_within(seconds: f32, cx: &Context) -> Vec3 {
    let Some(playing) = cx.motion.current_move() else { return Vec3::ZERO };
    let shift = playing.shift.made_by(playing.time + seconds) - playing.shift.made_by(playing.time);
    planar(cx.tick.world.walk_capsule(cx.motion.position, shift, 0.0))
}

/// Scales the foot's distance from under its hip along `heading`, so that a planted foot is still while the capsule
/// moves at `stride` times its speed.
fn shorten_step(foot: &mut Foot, side: Side, heading: Vec3, stride: f32) {
    let home = Vec3::new(-side.sign() * HIP_SOCKET.x, 0.0, BALL.z);
    foot.ankle.translation += heading * (foot.print() - home).dot(heading) * (stride - 1.0);

    // A short step lands flat, and has less of a heel kick.
    let upright = ease(-0.8, -0.3, (foot.ankle.rotation * Vec3::Y).y);
    let (short, lowest) = (ease(1.0, 0.5, stride) * upright, foot.lowest());
    let toes_up = asin((foot.ankle.rotation * Vec3::Z).y);
    if toes_up > 0.0 {
        foot.lower_toes(toes_up * short * ease(0.0, 4.0, toes_up));
    }
    let kick = short * ease(0.03, 0.3, lowest);
    foot.ankle.rotation = foot.ankle.rotation.lerp(yaw_rotation(foot.yaw()), 0.4 * kick);
    foot.toes = foot.toes.lerp(Quat::IDENTITY, 0.4 * kick);
    foot.ankle.translation.y += lowest * lerp(1.0, 0.45, kick) - foot.lowest();
}
