//! One foot's journey through a clip: rolling over each print, and swinging from one to the next.

use glam::{Quat, Vec3, Vec4, Vec4Swizzles};

use super::gait::GaitStyle;
use crate::math::{Transform, ease, forward, lerp, ramp};
use crate::rig::{BALL, Foot};
use crate::trace::Side;

/// A sole leaves and meets the ground this fast, in m/s. Any slower and it scuffs.
const VERTICAL_SPEED: f32 = 0.55;
/// A spinning foot raises its heel by this many degrees.
const SPIN_PITCH: f32 = 20.0;
/// The toes trail an ankle that veers: in as the heel flicks out, and out as it comes back. This is in degrees, for a
/// pace of a metre in a swing.
const TRAILING: f32 = 42.0;

/// One stay on the ground, in the clip's world space.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    pub land: f32,
    pub lift: f32,
    /// The point under the flat foot's ankle.
    pub position: Vec3,
    pub yaw: f32,
    /// Degrees turned on the ball before lifting.
    pub spin: f32,
    /// Toes-up pitch at landing, and heel-up pitch at lifting.
    pub strike: f32,
    pub push: f32,
    /// How much of the gait's swing the step onto this print has: 1 is a full stride's kick and reach.
    pub swing: f32,
}

/// A foot as numbers that can be interpolated: the ankle with the pitch as `w`, the heading, and the toes' bend.
#[derive(Clone, Copy)]
struct Placed {
    ankle: Vec4,
    yaw: f32,
    toe_bend: f32,
}

impl Placed {
    fn foot(self) -> Foot {
        Foot::new(self.ankle.xyz(), self.yaw, self.ankle.w, self.toe_bend)
    }
}

pub struct Footsteps<'a> {
    /// In order of time; the clip lies between the first landing and the last lift.
    pub prints: Vec<Print>,
    pub side: Side,
    pub style: &'a GaitStyle,
    pub root: &'a dyn Fn(f32) -> Transform,
}

impl Footsteps<'_> {
    /// The foot in the clip's world space.
    pub fn foot(&self, time: f32) -> Foot {
        match self.around(time) {
            (print, Some(next)) if time > print.lift => self.swing(print, next, time),
            (print, _) => self.stance(print, time).foot(),
        }
    }

    /// Seconds to the nearest landing or lift: positive on the ground, negative in the air.
    pub fn contact(&self, time: f32) -> f32 {
        let seconds = match self.around(time) {
            (print, Some(next)) if time > print.lift => -(time - print.lift).min(next.land - time),
            (print, _) => (time - print.land).min(print.lift - time),
        };
        seconds.clamp(-1.0, 1.0)
    }

    fn around(&self, time: f32) -> (&Print, Option<&Print>) {
        let next = self.prints.partition_point(|print| print.land <= time).max(1);
        (&self.prints[next - 1], self.prints.get(next))
    }

    /// Heel strike, flat foot, then the heel rising faster and faster about the ball.
    fn stance(&self, print: &Print, time: f32) -> Placed {
        let style = self.style;
        let seconds = (print.lift - print.land).min(1.2 * style.stance * style.period());
        let settling = ramp(print.land + style.flat_by * seconds, print.land, time);
        let pushing = ramp(print.lift - (1.0 - style.heel_off) * seconds, print.lift, time);
        let spin_start = print.land.max(0.0) + 0.04;
        let on_ball = SPIN_PITCH * ramp(0.0, 30.0, print.spin.abs()) * ease(spin_start - 0.04, spin_start + 0.12, time);
        // A negative push leaves from the heel, as in walking backward.
        let push = if print.spin == 0.0 { print.push } else { print.push.max(on_ball) };
        let pitch = print.strike * settling * settling - lerp(on_ball, push, pushing * pushing);

        let yaw = print.yaw + print.spin * ease(spin_start, print.lift, time);
        let position = print.position + (forward(print.yaw) - forward(yaw)) * BALL.z;
        let toe_bend = (-pitch).max(0.0);
        let ankle = Foot::rolled(position, yaw, pitch, toe_bend).ankle.translation;
        Placed { ankle: ankle.extend(pitch), yaw, toe_bend }
    }

    /// The gait's measured swing, carried along with the body and bent to meet both stances in position and
    /// velocity. An eased arc between the prints would lack the heel kick and the reach.
    fn swing(&self, from: &Print, to: &Print, time: f32) -> Foot {
        const INSTANT: f32 = 0.002;
        let (start, end) = (self.stance(from, from.lift), self.stance(to, to.land));
        let seconds = to.land - from.lift;
        let in_body =
            |placed: Placed, at: f32| (self.root)(at).inverse().point(placed.ankle.xyz()).extend(placed.ankle.w);
        // A swing that began in the run-in keeps the cycle's pace and is cut short, where any other is hurried.
        let natural = (1.0 - self.style.stance) * self.style.period();
        let played = if from.lift < 0.01 { (seconds / natural).min(1.0) } else { 1.0 };
        let measured = |share: f32| {
            let (ankle, pitch) = self.style.swing(self.side, share * played);
            let full = if from.lift < 0.01 { ease(0.3, -0.05, from.lift + share * seconds) } else { 0.0 };
            ankle.extend(pitch) * lerp(to.swing, self.style.swing, full)
        };
        let misses = (in_body(start, from.lift) - measured(0.0), in_body(end, to.land) - measured(1.0));
        let carried = |at: f32| {
            let share = ramp(from.lift, to.land, at);
            let local = measured(share) + lerp(misses.0, misses.1, ease(0.0, 1.0, share));
            (self.root)(at).point(local.xyz()).extend(local.w)
        };

        let mut ankle = carried(time);
        // The faster the body, the sooner the correction must fade, or the foot overshoots the leg's reach.
        let window = (0.45 * seconds).min(0.16).min(0.88 / self.style.speed);
        for (print, edge, placed, inward) in [(from, from.lift, start, 1.0), (to, to.land, end, -1.0)] {
            let since = (time - edge) * inward;
            if since < window {
                let wanted = (placed.ankle - self.stance(print, edge - INSTANT * inward).ankle) / INSTANT;
                let actual = (carried(edge + INSTANT * inward) - placed.ankle) / INSTANT;
                let fade = 1.0 - since / window;
                ankle += (wanted + Vec4::Y * VERTICAL_SPEED - actual) * since * fade * fade;
            }
        }
        let share = ramp(from.lift, to.land, time);
        let toe_bend = start.toe_bend * ease(0.45, 0.0, share) + end.toe_bend * ease(0.6, 1.0, share);
        let yaw = lerp(start.yaw, end.yaw, ease(0.0, 0.9, share));
        let mut foot = Placed { ankle, yaw, toe_bend }.foot();
        let turned_in = self.side.sign() * TRAILING * to.swing * self.style.veering(share * played);
        // Too soon, and the toes would stay behind, hanging over their print.
        let lifted = ease(0.0, 0.2, time - from.lift) * ease(0.0, 0.08, to.land - time);
        foot.ankle.rotation *= Quat::from_rotation_y((turned_in * lifted).to_radians());

        // A short step keeps little of the measured lift, so every step has an arc of its own as a floor.
        let arc = self.style.clearance * (1.0 + 4.0 * share * (1.0 - share));
        let floor = arc.min(VERTICAL_SPEED * (time - from.lift).min(to.land - time));
        foot.ankle.translation.y += (floor - foot.lowest()).max(0.0);
        foot
    }
}
