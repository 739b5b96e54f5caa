//! The character that stands in the mannequin's place: what is drawn, measured and exported while one is worn.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use super::Simulation;
use crate::character::report_angles;
use crate::interchange::wearer::{Variant, Wearer};
use crate::math::{Transform, atan2, yaw_of};
use crate::motion::rig::{self, JOINTS};
use crate::params::RetargetParams;
use crate::pose::{Pose, WorldPose};
use crate::trace::{Side, Signal};

#[derive(Clone)]
pub(super) struct Costume {
    wearer: Arc<Wearer>,
    /// Those that it was last posed with.
    params: RetargetParams,
    pose: Pose,
    world_pose: WorldPose,
}

impl Simulation {
    /// Who stands in the mannequin's place: the scenario's character, or else a variant that the parameters ask for.
    pub fn wearer(&self) -> Option<&Arc<Wearer>> {
        self.costume.as_ref().map(|costume| &costume.wearer)
    }

    /// The player's final pose as it is displayed, and where its model space stands. It is on the wearer's skeleton.
    pub fn shown_pose(&self) -> (&Pose, Transform) {
        let (pose, root) = self.player().pose();
        (self.costume.as_ref().map_or(pose, |costume| &costume.pose), root)
    }

    /// The same as world matrices.
    pub fn shown_joints(&self) -> [Mat4; JOINTS] {
        std::array::from_fn(|joint| self.shown_world_pose().matrix(joint))
    }

    pub(super) fn shown_world_pose(&self) -> &WorldPose {
        self.costume.as_ref().map_or(self.player().world_pose(), |costume| &costume.world_pose)
    }

    /// Changes the costume if the parameters have, so that a slider shows at once.
    pub(super) fn change_costume(&mut self) {
        if self.costume.as_ref().is_some_and(|costume| costume.params == self.params.retarget) {
            return;
        }
        let variant = Some(Variant::of(&self.params.retarget)).filter(|&variant| variant != Variant::PLAIN);
        let wearer = self.scenario.cast.wearer.clone().or_else(|| Wearer::built_in(variant?).map(Arc::new));
        self.costume = wearer.filter(|_| self.creature.is_none()).map(|wearer| Costume {
            params: self.params.retarget,
            pose: wearer.skeleton().bind_pose().clone(),
            world_pose: WorldPose::new(wearer.skeleton()),
            wearer,
        });
        self.pose_costume();
    }

    pub(super) fn pose_costume(&mut self) {
        let Some(Costume { wearer, params, pose, world_pose }) = &mut self.costume else { return };
        let (ours, root) = self.fight.player().pose();
        let level = root.translation.y;
        let ground = |point: Vec3, ceiling: f32| self.world.smooth_ground(root.point(point), ceiling + level) - level;
        wearer.wear(ours, &ground, params, pose);
        wearer.skeleton().to_world(pose, root, world_pose);
    }

    /// Writes how far the character is from the mannequin, and its own joint angles over the mannequin's.
    pub(super) fn report_costume(&mut self) {
        let Some(costume) = &self.costume else { return };
        let (worn, ours) = (&costume.world_pose, self.fight.player().world_pose());
        let planted = Side::BOTH.map(|side| rig::joints(side).toes).into_iter().filter(|&toes| {
            let ball = ours.position(toes);
            ball.y - self.world.ground_below(ball + Vec3::Y * 0.1) < 0.005
        });
        let gap = planted.map(|toes| worn.position(toes).distance(ours.position(toes))).reduce(f32::max);
        gap.inspect(|gap| self.trace.set(Signal::RetargetFootGap, 100.0 * gap));
        self.trace.set(Signal::RetargetArmError, arm_error(worn, ours));
        let player = self.fight.player();
        report_angles(worn, yaw_of(player.pose().1.rotation * Vec3::Z), player.state(), &mut self.trace);
    }
}

/// The largest turn, in degrees, between a bone of an arm in one pose and in the other.
pub(super) fn arm_error(worn: &WorldPose, ours: &WorldPose) -> f32 {
    let bones = Side::BOTH.map(rig::joints).into_iter().flat_map(|side| side.arm.upper..=side.arm.end);
    let turn = |joint: usize| Quat::from_mat4(&worn.matrix(joint)) * Quat::from_mat4(&ours.matrix(joint)).conjugate();
    bones.map(turn).map(|turn| 2.0 * atan2(turn.xyz().length(), turn.w.abs())).fold(0.0, f32::max)
}
