//! The capsule is narrower than a runner's arm swing, so hands are held back from walls.

use crate::math::Transform;
use crate::motion::rig;
use crate::pose::Pose;
use crate::trace::Side;
use crate::world::Tick;

/// Anything lower than this is under the hands.
const WALL_HEIGHT: f32 = 0.8;
const THICKNESS: f32 = 0.035;

pub fn keep_out_of_walls(pose: &mut Pose, root: Transform, weight: f32, tick: &Tick) {
    for side in Side::BOTH {
        let arm = rig::joints(side).arm;
        let hand = rig::skeleton().model(pose, arm.end);
        let parts = [hand.translation, hand.point(rig::end_site(arm.end))].map(|part| root.point(part));
        let push = tick.world.clear_of_walls(root.translation, WALL_HEIGHT, &parts, THICKNESS);
        if push.length() > 1e-5 {
            let target = hand.translation + root.rotation.conjugate() * push * weight;
            arm.reach(rig::skeleton(), pose, target);
        }
    }
}
