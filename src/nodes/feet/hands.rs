//! The capsule is narrower than a runner's arm swing, so hands are held back from walls.

use glam::Vec3;

use crate::gameplay::MotionState;
use crate::math::Transform;
use crate::rig;
use crate::trace::Side;
use crate::world::Tick;
use anim::Pose;

const THICKNESS: f32 = 0.035;
const CUSHION: f32 = 0.12;
/// The furthest and the fastest that a hand is moved, in metres and m/s. A wall can appear at once beside a fall.
const FURTHEST: f32 = 0.3;
const FASTEST: f32 = 3.5;
/// In seconds.
const FORESIGHT: f32 = 0.12;

#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// How far each is moved, in world space.
    pushes: [Vec3; 2],
}

impl Hands {
    pub fn keep_out_of_walls(
        &mut self,
        pose: &mut Pose,
        root: Transform,
        capsule: &MotionState,
        weight: f32,
        tick: &Tick,
    ) {
        // A roll places the hands itself.
        let weight = weight * f32::from(capsule.roll().is_none());
        let ahead = tick.world.walk_capsule(capsule.position, capsule.ground_velocity * FORESIGHT, 0.0);
        let way = capsule.velocity.normalize_or_zero();
        for (push, side) in self.pushes.iter_mut().zip(Side::BOTH) {
            let arm = rig::joints(side).arm;
            let hand = pose.model(arm.end);
            let parts = [hand.translation, hand.point(rig::end_site(arm.end))].map(|part| root.point(part));
            let wanted = tick.world.clear_of_walls(root.translation, parts, THICKNESS, CUSHION);
            // What it is about to brush past, such as the side of a flight that rises, needs room before it arrives.
            let soon =
                tick.world.clear_of_walls(root.translation + ahead, parts.map(|it| it + ahead), THICKNESS, CUSHION);
            let aside = soon - way * soon.dot(way);
            let wanted = if aside.length() > wanted.length() { aside } else { wanted };
            *push = push.move_towards(wanted.clamp_length_max(FURTHEST) * weight, FASTEST * tick.dt);
            if push.length() > 1e-5 {
                arm.reach(pose, hand.translation + root.rotation.conjugate() * *push);
                pose.set_model_rotation(arm.end, hand.rotation);
            }
        }
    }
}
