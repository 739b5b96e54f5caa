//! Catching steps. A stumble carries the clip's feet along with the capsule, so each foot is held back by an offset
//! while it is down, and then stepped to where the body is about to be.

use glam::Vec3;

use super::drift::Drift;
use super::legs::{clearance, way_out_of_step};
use crate::math::{Spring, Transform, damp, ease, forward, lerp, planar, sin};
use crate::rig::Foot;
use crate::trace::Side;
use crate::world::{Tick, World};

/// A foot lands where the body will be this share of a step's time later, so that it pushes back against the fall.
const LEAD: f32 = 0.55;
/// Metres. A foot nearer its place than `HOME` stays down; one as far as `URGENT` leaves before the other has landed.
const HOME: f32 = 0.003;
const URGENT: f32 = 0.4;
/// The least gap between the ankles, side to side, and the furthest that a foot can be from under the body.
const NARROWEST: f32 = 0.17;
const FURTHEST: f32 = 0.7;
/// While the body is still moving, a foot lands this much further out, for a broader base.
const WIDER: f32 = 0.06;
/// Ground further than this below a foot is a drop, and not somewhere to stand.
const DEEPEST: f32 = 0.4;
/// A foot is raised no further over a ledge, however high the clip's is over the drop beside it.
const AMPLE: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
struct Step {
    /// From 0 to 1.
    progress: f32,
    /// How high the sole rises, in metres.
    height: f32,
    /// Added to the landing place of a foot that was knocked away.
    aside: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stepper {
    /// From the clip's foot to the shown one, in world space. The velocity is used while the clip swings the foot.
    offset: Spring<Vec3>,
    step: Option<Step>,
    /// Where the ball of the clip's foot was on the last tick.
    ball: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub struct Steps([Stepper; 2]);

impl Step {
    fn new(length: f32, aside: Vec3) -> Self {
        Self { progress: 0.0, height: lerp(0.025, 0.09, ease(0.0, 0.6, length)), aside }
    }

    /// The share of the way that the foot has gone. It is clear of the ground before it sets off.
    fn travel(&self) -> f32 {
        ease(0.03, 0.97, self.progress)
    }
}

impl Steps {
    /// Kicks a foot out from under the body, unless one is up already.
    pub fn knock(&mut self, side: Side, aside: Vec3) {
        if aside.length() > 0.03 && self.0.iter().all(|foot| foot.step.is_none()) {
            self.0[side as usize].step = Some(Step::new(aside.length(), aside));
        }
    }

    /// `animated` are the clip's feet, which are `striding` if it has steps of its own. The capsule has been carried
    /// by `moved` on this tick.
    pub fn update(
        &mut self,
        animated: &[Foot; 2],
        root: Transform,
        (drift, moved): (Drift, Vec3),
        striding: bool,
        tick: &Tick,
    ) {
        let seconds = tick.params.stumble.step_time;
        let landings = Side::BOTH.map(|side| {
            let step = self.0[side as usize].step;
            let (progress, aside) = step.map_or((0.0, Vec3::ZERO), |step| (step.progress, step.aside));
            let wanted = drift.ahead((1.0 - progress + LEAD) * seconds) + aside;
            let wide = root.rotation
                * Vec3::NEG_X
                * side.sign()
                * WIDER
                * ease(0.0, 0.15, wanted.length())
                * f32::from(!striding);
            self.uncrossed(side, wanted + wide, animated, root)
        });
        let rides = Side::BOTH.map(|side| self.uncrossed(side, drift.ahead(0.12), animated, root));
        self.lift_next(landings, striding);
        for (i, foot) in self.0.iter_mut().enumerate() {
            // Foot IK also shifts a standing clip's foot, as it is carried over a step's edge.
            let ball = root.point(animated[i].sole()[1]);
            let carried = foot.ball.replace(ball).filter(|_| !striding).map_or(moved, |last| ball - last);
            foot.offset.value -= carried;
            let height = clearance(&animated[i], root, tick.world);
            if foot.step.is_some() {
                foot.swing(landings[i], tick.dt / seconds);
            } else if striding || height > DEEPEST {
                // The shown foot may be over other ground than the clip's, and has to leave that first.
                let shown = clearance(&animated[i], root.seen_from(-foot.offset.value), tick.world);
                foot.ride(rides[i], ease(0.005, 0.02, height.min(shown)), tick.dt);
            }
            foot.offset.value = planar(foot.offset.value).clamp_length_max(FURTHEST).with_y(foot.offset.value.y);
            foot.meet_ground(&animated[i], root, landings[i], if striding { height } else { 0.0 }, tick);
        }
    }

    /// Keeps a landing place on its own side of the other foot, so a body pushed sideways steps out and then closes.
    fn uncrossed(&self, side: Side, landing: Vec3, animated: &[Foot; 2], root: Transform) -> Vec3 {
        let (this, other) = (side as usize, side.other() as usize);
        let outward = root.rotation * Vec3::NEG_X * side.sign();
        let apart =
            (root.rotation * (animated[this].ankle.translation - animated[other].ankle.translation)).dot(outward);
        let gap = apart + (landing - self.0[other].offset.value).dot(outward);
        landing + outward * (NARROWEST.min(apart) - gap).max(0.0)
    }

    /// Lifts the foot that has further to go, once the other can take the weight.
    fn lift_next(&mut self, landings: [Vec3; 2], striding: bool) {
        let need = [0, 1].map(|i| {
            let foot = &self.0[i];
            if foot.step.is_some() { 0.0 } else { planar(landings[i] - foot.offset.value).length() }
        });
        let next = usize::from(need[1] > need[0]);
        let ready = match self.0[1 - next].step {
            // The clip's own next step will do, unless the leg is about to run out.
            _ if striding => planar(self.0[next].offset.value).length() > URGENT && self.0[next].step.is_none(),
            Some(other) => need[next] > URGENT && other.progress > 0.8,
            None => need[next] > HOME,
        };
        if ready {
            self.0[next].step = Some(Step::new(need[next], Vec3::ZERO));
        }
    }

    /// The feet to show, in model space.
    pub fn place(&self, animated: [Foot; 2], root: Transform, world: &World) -> [Foot; 2] {
        [0, 1].map(|i| {
            let (mut foot, Stepper { offset, step, .. }) = (animated[i], self.0[i]);
            let offset = root.rotation.conjugate() * offset.value;
            let arc = step.map_or(0.0, |step| step.height * sin(180.0 * step.progress));
            // A foot that is left behind rolls onto its ball, and one in the air hangs from its ankle.
            let behind =
                ease(0.1, 0.55, -offset.dot(forward(foot.yaw()))) * ease(0.05, 0.01, foot.sole()[0].y - foot.lowest());
            foot.raise_heel(38.0 * behind + 170.0 * arc);
            foot.ankle.translation += offset + Vec3::Y * arc;
            if step.is_some() {
                foot.ankle.translation += root.rotation.conjugate() * way_out_of_step(&foot, root, 0.0, world);
            }
            foot
        })
    }

    /// From the right foot's offset to the left's.
    pub fn stride(&self) -> Vec3 {
        self.0[0].offset.value - self.0[1].offset.value
    }

    pub fn are_home(&self) -> bool {
        self.0.iter().all(|foot| foot.step.is_none() && planar(foot.offset.value).length() <= HOME)
    }
}

impl Stepper {
    /// Advances a step by a share of its time. The landing place may move meanwhile.
    fn swing(&mut self, landing: Vec3, share: f32) {
        let Some(step) = &mut self.step else { return };
        let before = step.travel();
        step.progress += share;
        let closed = if before < 1.0 { (step.travel() - before) / (1.0 - before) } else { 0.0 };
        self.offset =
            Spring { value: self.offset.value + planar(landing - self.offset.value) * closed, velocity: Vec3::ZERO };
        self.step.take_if(|step| step.progress >= 1.0);
    }

    /// Makes up the offset during one of the clip's own steps, as far as the foot is `airborne`, from 0 to 1.
    fn ride(&mut self, landing: Vec3, airborne: f32, dt: f32) {
        let mut free = self.offset;
        free.step(landing.with_y(free.value.y), 0.06, dt);
        self.offset =
            Spring { value: self.offset.value.lerp(free.value, airborne), velocity: free.velocity * airborne };
    }

    /// Keeps the sole `height` over whatever ground the offset has taken it to. A step rises early for its `landing`.
    fn meet_ground(&mut self, animated: &Foot, root: Transform, landing: Vec3, height: f32, tick: &Tick) {
        let rise_at = |offset: Vec3| {
            let shifted = Transform { translation: root.translation + planar(offset), ..root };
            let clear = clearance(animated, shifted, tick.world);
            Some(height - clear).filter(|&rise| rise > -DEEPEST).unwrap_or(0.0).min((AMPLE - clear).max(0.0))
        };
        let here = rise_at(self.offset.value);
        let rise = if self.step.is_some() { here.max(rise_at(landing)) } else { here };
        let y = &mut self.offset.value.y;
        let planted = self.step.is_none() && height < 0.005;
        *y = if planted { damp(*y, rise, 0.008, tick.dt).max(rise) } else { damp(*y, rise, 0.03, tick.dt) };
    }
}
