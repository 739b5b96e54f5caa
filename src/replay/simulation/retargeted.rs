//! The character that stands in the mannequin's place: what is drawn, measured and exported while one is worn.

use std::sync::Arc;

use anim::{Pose, WorldPose};
use glam::{Quat, Vec3};

use crate::character::Character;
use crate::math::atan2;
use crate::params::{Params, RetargetParams};
use crate::retarget::retargeter::{Jolts, Retargeter, Standing, Steadying, Variant};
use crate::rig;
use crate::trace::{Side, Signal, Trace};
use crate::world::World;

#[derive(Clone)]
pub(super) struct Retargeted {
    pub retargeter: Arc<Retargeter>,
    pub params: RetargetParams,
    pub pose: Pose,
    pub world_pose: WorldPose,
    steadying: Steadying,
}

impl Retargeted {
    /// The `worn` character, or else a variant of the mannequin if the parameters ask for one.
    pub fn new(worn: Option<&Arc<Retargeter>>, params: RetargetParams) -> Option<Self> {
        let variant = Some(Variant::of(&params)).filter(|&variant| variant != Variant::PLAIN);
        let retargeter = worn.cloned().or_else(|| Retargeter::built_in(variant?).map(Arc::new))?;
        let (pose, world_pose) = (retargeter.skeleton().bind_pose().clone(), WorldPose::new(retargeter.skeleton()));
        Some(Self { steadying: Steadying::new(&retargeter.body), retargeter, params, pose, world_pose })
    }

    /// `tick` has the parameters and the seconds of the tick that has just run, if one has.
    pub fn follow(&mut self, player: &Character, world: &World, tick: Option<(&Params, f32)>) {
        let (ours, root) = player.pose();
        let standing = Standing::of(ours, root, world);
        self.retargeter.wear(&standing, &self.params, &mut self.pose);
        if let Some((params, dt)) = tick {
            let limit = if params.stage.inertia { params.inertia.limit } else { f32::INFINITY };
            let jolts = Jolts { limit, half_life: params.inertia.half_life, dt };
            self.steadying.apply(&self.retargeter.body, &standing, &jolts, &mut self.pose);
        }
        self.pose.to_world(root, &mut self.world_pose);
    }

    /// Writes how far it is from the mannequin's pose.
    pub fn report(&self, ours: &WorldPose, world: &World, trace: &mut Trace) {
        let planted = Side::BOTH.map(|side| rig::joints(side).toes).into_iter().filter(|&toes| {
            let ball = ours.position(toes);
            ball.y - world.ground_below(ball + Vec3::Y * 0.1) < 0.005
        });
        let gap = planted.map(|toes| self.world_pose.position(toes).distance(ours.position(toes))).reduce(f32::max);
        gap.inspect(|gap| trace.set(Signal::RetargetFootGap, 100.0 * gap));
        trace.set(Signal::RetargetArmError, arm_error(&self.world_pose, ours));
    }
}

/// The largest turn, in degrees, between a bone of an arm in one pose and in the other.
pub(super) fn arm_error(worn: &WorldPose, ours: &WorldPose) -> f32 {
    let bones = Side::BOTH.map(rig::joints).into_iter().flat_map(|side| side.arm.upper..=side.arm.end);
    let turn = |joint: usize| Quat::from_mat4(&worn.matrix(joint)) * Quat::from_mat4(&ours.matrix(joint)).conjugate();
    bones.map(turn).map(|turn| 2.0 * atan2(turn.xyz().length(), turn.w.abs())).fold(0.0, f32::max)
}
