//! The feet as the clips have them, with their steps shortened for the slope.

use glam::{Quat, Vec3};

use super::strike::Strike;
use crate::locomotion::{Controller, Machine};
use crate::math::{asin, ease, lerp, yaw_rotation};
use crate::motion::rig::{BALL, HIP_SOCKET};
use crate::motion::{Foot, soft_reach};
use crate::pose::Pose;
use crate::trace::Side;

/// It is taken before the additives, which move the body over the feet. Everything is in model space.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub(super) feet: [Foot; 2],
    pub(super) extension: [f32; 2],
    /// Seconds to the nearest landing or lift; positive while a foot is down.
    pub(super) contact: [f32; 2],
    pub(super) strikes: [Strike; 2],
    pub(super) at_rest: bool,
    shortened: bool,
}

impl Footing {
    pub fn of(pose: &Pose, contact: [f32; 2], capsule: &Controller) -> Self {
        let feet = Side::BOTH.map(|side| Foot::of(pose, side));
        Self {
            feet,
            extension: Side::BOTH.map(|side| soft_reach::extension(pose, side)),
            contact: if capsule.vertical.in_air { [-1.0; 2] } else { contact },
            strikes: feet.map(|foot| Strike { foot, seconds: 0.0 }),
            at_rest: capsule.velocity == Vec3::ZERO && contact.iter().all(|&seconds| seconds > 0.08),
            shortened: false,
        }
    }

    /// Finds where the clips will next put each foot down, and fits the steps to the slope.
    pub fn foresee(&mut self, machine: &Machine, capsule: &Controller, scratch: &mut Pose) {
        let (climb, to_model) = (&capsule.vertical.climb, yaw_rotation(-machine.body_yaw()));
        self.shortened = climb.stride() < 0.9999;
        for side in Side::BOTH {
            let i = side as usize;
            if capsule.vertical.near_blocks
                && !capsule.vertical.in_air
                && capsule.roll.is_none()
                && self.contact[i] < 0.0
            {
                self.strikes[i] = Strike::next(machine, side, to_model * climb.heading, scratch);
            }
            if self.shortened {
                for foot in [&mut self.feet[i], &mut self.strikes[i].foot] {
                    shorten_step(foot, side, to_model * climb.heading, climb.stride());
                    // Going down, a person puts the foot under the body and not in front of it.
                    foot.ankle.translation -= to_model * climb.heading * 0.06 * climb.descent();
                }
            }
        }
    }

    /// The foot that is further along the body's forward.
    pub fn foot_ahead(&self) -> Side {
        let [left, right] = self.feet.map(|foot| foot.ankle.translation.z);
        if left >= right { Side::Left } else { Side::Right }
    }

    /// The lock shows them as it solves the legs. This is for when it is off.
    pub(super) fn show_shortened_steps(&self, pose: &mut Pose) {
        if self.shortened {
            Side::BOTH.into_iter().for_each(|side| self.feet[side as usize].reach(pose, side));
        }
    }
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
