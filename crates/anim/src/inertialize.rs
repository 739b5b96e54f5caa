//! Inertialization: cut to the new clip at once, then fade out the difference from the old pose.

use wide::f32x4;

use crate::Pose;
use crate::lane::{Lane, Quatx4, Vec3x4, map3};
use crate::math::ramp;

/// The most metres that a joint is shown from where the new clip has it. A cut that is not hidden reads
/// as a huge velocity, and without a bound each blend after one would throw the joint further.
const FURTHEST: f32 = 1.0;

/// A difference between two lanes as plain vectors: rotation, then translation.
type Offset = [Vec3x4; 2];

#[inline(always)]
fn offset_between(from: &Lane, to: &Lane) -> Offset {
    let delta = to.minus(from);
    [delta.rotation.to_vector(), delta.translation]
}

/// `a * x + b * y`.
#[inline(always)]
fn combine(a: f32, x: &Offset, b: f32, y: &Offset) -> Offset {
    let (a, b) = (f32x4::splat(a), f32x4::splat(b));
    [map3(|i| x[0][i] * a + y[0][i] * b), map3(|i| x[1][i] * a + y[1][i] * b)]
}

fn displaced(lane: &Lane, [rotation, translation]: Offset) -> Lane {
    lane.plus(&Lane { rotation: Quatx4::from_vector(rotation), translation })
}

/// Hides cuts between clips. Unlike a cross-fade it needs only the new clip, and it keeps the old one's velocity.
#[derive(Clone, Debug)]
pub struct Inertializer {
    /// This stage's own last three outputs, latest first, each with the seconds that led to it. The final pose would
    /// count the later layers twice.
    outputs: [(Pose, f32); 3],
    /// The old motion against the new clip, at the last transition.
    offset: Vec<Offset>,
    offset_velocity: Vec<Offset>,
    duration: f32,
    elapsed: f32,
    ticks_since_cut: u32,
    /// How many cuts came before the latest, each within two ticks of the next.
    earlier_cuts: u32,
}

impl Inertializer {
    /// Starts at rest in `pose`.
    pub fn new(pose: &Pose) -> Self {
        let zero = vec![Offset::default(); pose.lanes.len()];
        Self {
            outputs: [(); 3].map(|()| (pose.clone(), 1.0)),
            offset: zero.clone(),
            offset_velocity: zero,
            duration: 0.0,
            elapsed: 0.0,
            ticks_since_cut: u32::MAX,
            earlier_cuts: 0,
        }
    }

    /// Announces that the next pose comes from another clip, and hides the cut over `duration` seconds.
    pub fn transition(&mut self, duration: f32) {
        self.earlier_cuts = if self.ticks_since_cut <= 2 && self.duration > 0.0 { self.earlier_cuts + 1 } else { 0 };
        (self.duration, self.elapsed, self.ticks_since_cut) = (duration, 0.0, 0);
    }

    /// Adds what is left of the last cut. Call it on every tick, cut or not, since it follows the pose's velocity.
    pub fn apply(&mut self, pose: &mut Pose, dt: f32) {
        self.apply_by(pose, dt, Self::decay);
    }

    /// The same with a curve of your own in the place of [`Inertializer::decay`].
    pub fn apply_by(&mut self, pose: &mut Pose, dt: f32, decay: impl FnOnce(f32, f32) -> [f32; 2]) {
        if self.elapsed < self.duration {
            self.hide_cut(pose, decay(self.elapsed, self.duration), dt);
        }
        self.outputs.rotate_right(1);
        self.outputs[0].0.copy_from(pose);
        self.outputs[0].1 = dt;
        self.elapsed += dt;
        self.ticks_since_cut = self.ticks_since_cut.saturating_add(1);
    }

    /// The oldest of the poses that it remembers, which the next `apply` overwrites.
    pub fn oldest(&self) -> &Pose {
        &self.outputs[2].0
    }

    /// The seconds since the last cut, and those over which it is hidden.
    pub fn progress(&self) -> (f32, f32) {
        (self.elapsed, self.duration)
    }

    /// The share of a cut's offset that is left, a share `u` of the way through its fade.
    #[inline(always)]
    pub fn kept(u: f32) -> f32 {
        (1.0 - u) * (1.0 - u) * (1.0 + 2.0 * u)
    }

    /// The cubic that leaves the offset at its velocity and arrives at zero at rest. What is left after `elapsed` of
    /// its `seconds` is the offset times the first number, plus its velocity times the second.
    pub fn decay(elapsed: f32, seconds: f32) -> [f32; 2] {
        let u = elapsed / seconds;
        [Self::kept(u), (1.0 - u) * (1.0 - u) * elapsed]
    }

    fn hide_cut(&mut self, pose: &mut Pose, [keep, coast]: [f32; 2], dt: f32) {
        for (i, lane) in pose.lanes.iter_mut().enumerate() {
            if self.earlier_cuts >= 2 && self.ticks_since_cut == 0 {
                // Under a stream of cuts the old motion would be carried on for ever, so the pose is drawn in instead.
                let mut drawn =
                    self.outputs[0].0.lanes[i].blend(lane, f32x4::splat((2.0 * dt / self.duration).min(1.0)));
                drawn.rotation = drawn.rotation.normalized();
                (self.offset[i], *lane) = (offset_between(lane, &drawn), drawn);
                continue;
            }
            // The first tick measures the offset from where the old motion was heading, and the
            // second how fast that offset changes, so the new clip never has to be sampled twice.
            if self.ticks_since_cut < 2 {
                let offset = offset_between(lane, &self.heading(i, dt));
                if self.ticks_since_cut == 0 {
                    self.offset[i] = offset;
                }
                self.offset_velocity[i] = combine(1.0 / dt, &offset, -1.0 / dt, &self.offset[i]);
            }
            let [turn, shift] = combine(keep, &self.offset[i], coast, &self.offset_velocity[i]);
            let metres = (shift[0] * shift[0] + shift[1] * shift[1] + shift[2] * shift[2]).sqrt();
            let share = f32x4::splat(FURTHEST) / metres.max(f32x4::splat(FURTHEST));
            *lane = displaced(lane, [turn, map3(|axis| shift[axis] * share)]);
            lane.rotation = lane.rotation.normalized();
        }
    }

    /// Where one lane of the output would be after `dt`. It is carried on with most of its acceleration, unless ticks
    /// are too long to trust that.
    fn heading(&self, lane: usize, dt: f32) -> Lane {
        let [latest, earlier] = [0, 1].map(|age| {
            let ((to, seconds), (from, _)) = (&self.outputs[age], &self.outputs[age + 1]);
            let moved = offset_between(&from.lanes[lane], &to.lanes[lane]);
            combine(1.0 / seconds, &moved, 0.0, &moved)
        });
        let curve = 0.7 * ramp(0.05, 0.02, dt);
        displaced(&self.outputs[0].0.lanes[lane], combine(dt * (1.0 + curve), &latest, -dt * curve, &earlier))
    }
}
