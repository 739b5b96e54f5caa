//! The two stages that put the feet on the ground. The lock works as if the ground were level, and decides where over
//! it each foot is. Foot IK then changes only heights and tilts.

mod foothold;
mod footing;
mod hands;
mod height;
mod ik;
mod leg;
mod lock;
mod pin;
mod strike;

use foothold::Foothold;
pub use footing::Footing;
use glam::Vec3;
use hands::Hands;
use ik::FootIk;
use lock::FootLock;
use strike::Strike;

use crate::locomotion::Controller;
use crate::math::Transform;
use crate::params::Params;
use crate::pose::Pose;
use crate::trace::{Side, Signal};
use crate::world::Tick;

#[derive(Clone, Debug, Default)]
pub struct Feet {
    footholds: [Foothold; 2],
    lock: FootLock,
    ik: FootIk,
    hands: Hands,
    /// The height in the world of the level floor that the clips stand on.
    floor: Option<f32>,
}

/// Where a pose stands.
#[derive(Clone, Copy, Debug)]
struct Stance {
    /// From model space to level space, which is the world's plan with heights counted from the floor.
    root: Transform,
    floor: f32,
}

impl Stance {
    fn in_world(self) -> Vec3 {
        self.root.translation + Vec3::Y * self.floor
    }
}

impl Feet {
    /// The foot lock stage.
    pub fn lock(&mut self, pose: &mut Pose, root: Transform, footing: &Footing, capsule: &Controller, tick: &mut Tick) {
        let stance = self.stance(root, capsule, tick);
        tick.trace.set(Signal::GroundStride, capsule.vertical.climb.stride());
        if !tick.params.stage.foot_lock {
            (self.lock, self.footholds) = Default::default();
            return footing.show_shortened_steps(pose);
        }
        for side in Side::BOTH {
            let strike = footing.strikes[side as usize].foot.transformed(stance.root);
            self.footholds[side as usize].choose(&strike, side, capsule, tick);
        }
        self.lock.apply(pose, stance, footing, &self.footholds, tick);
    }

    /// The foot IK stage.
    pub fn fit(&mut self, pose: &mut Pose, root: Transform, footing: &Footing, capsule: &Controller, tick: &mut Tick) {
        let stance = self.stance(root, capsule, tick);
        let on_level_ground = !capsule.vertical.near_blocks && stance.floor.abs() < 1e-4 && self.ik.is_settled();
        if on_level_ground || !tick.params.stage.foot_ik {
            (self.ik, self.hands) = Default::default();
        } else {
            let strikes = Side::BOTH.map(|side| self.expected_strike(side, footing, stance, tick));
            self.ik.apply(pose, stance, footing, strikes, capsule, tick);
            self.hands.keep_out_of_walls(pose, root, capsule, tick);
        }
        self.ik.report(tick);
    }

    /// How far the footholds are from where the clips would put the feet.
    pub fn mean_nudge(&self, params: &Params) -> Vec3 {
        self.footholds[0].nudge.midpoint(self.footholds[1].nudge) * params.foot_lock.weight
    }

    /// Moves what the feet remember by a level vector, so that they take no notice of the body being moved by it.
    pub fn carry(&mut self, by: Vec3) {
        self.footholds.iter_mut().for_each(|foothold| foothold.carry(by));
        self.lock.carry(by);
    }

    /// On foot the floor moves with the body. In the air it stays where the body left it, unless the ground is lower.
    fn stance(&mut self, mut root: Transform, capsule: &Controller, tick: &Tick) -> Stance {
        let floor = match self.floor {
            _ if !capsule.vertical.in_air => root.translation.y,
            Some(floor) if capsule.vertical.speed > 0.0 => floor,
            _ => tick.world.support_under(capsule.position).min(root.translation.y),
        };
        self.floor = Some(floor);
        root.translation.y -= floor;
        Stance { root, floor }
    }

    /// The clips' next strike in level space, changed by what the lock will have made of it.
    fn expected_strike(&self, side: Side, footing: &Footing, stance: Stance, tick: &Tick) -> Strike {
        let Strike { foot, seconds } = footing.strikes[side as usize];
        let (mut foot, seconds) = (foot.transformed(stance.root), seconds.max(self.lock.step_left(side)));
        let offset = self.lock.offset_after(side, seconds, &self.footholds[side as usize], &tick.params.foot_lock);
        foot.ankle.translation += offset * tick.params.foot_lock.weight;
        Strike { foot, seconds }
    }
}
