//! Looking ahead in the clips, to where a swinging foot will land.

use glam::Vec3;

use crate::authoring::Motion;
use crate::graph::{Mix, Playhead};
use crate::math::Transform;
use crate::rig::Foot;
use crate::trace::Side;
use anim::Pose;

/// Every gait swings a foot for about this many seconds.
const SWING: f32 = 0.47;

/// A foot as it will land. For one that is down, it is the foot itself.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub foot: Foot,
    pub seconds: f32,
}

impl Strike {
    /// In the present model space, in which the body travels along `heading`.
    pub fn next(mix: &Mix, stride: f32, side: Side, heading: Vec3, scratch: &mut Pose) -> Self {
        let (mut mean, mut total) = (Self { foot: Foot::default(), seconds: 0.0 }, 0.0);
        for (playhead, weight) in mix.clips() {
            let Self { foot, seconds } = Self::in_clip(playhead, side, scratch);
            total += weight;
            mean.foot = mean.foot.lerp(&foot, weight / total);
            mean.seconds += weight * seconds;
        }
        let ankle = &mut mean.foot.ankle.translation;
        *ankle += heading * ankle.dot(heading) * (stride - 1.0);
        mean
    }

    fn in_clip(&Playhead { ref motion, time }: &Playhead, side: Side, scratch: &mut Pose) -> Self {
        let (end, to_model) = (motion.duration(), motion.root.at(time).inverse());
        let mut foot_at = |time: f32, side: Side| {
            motion.clip.sample(time, scratch);
            Foot::of(scratch, side).transformed(to_model * motion.root.at(time))
        };
        if let Some(lands) = landing_after(time, motion, side) {
            return Self { foot: foot_at(lands, side), seconds: lands - time };
        }
        let contact = &motion.contact[side as usize];
        let loops = (contact.at(end) - contact.at(0.0)).abs() < 1e-3 && motion.marker == 0.0;
        if let Some(lands) = landing_after(0.0, motion, side).filter(|_| loops) {
            let lap = to_model * motion.root.at(end) * motion.root.at(0.0).inverse() * to_model.inverse();
            return Self { foot: foot_at(lands, side).transformed(lap), seconds: end - time + lands };
        }
        // A start ends as one foot lands. The other will land a step further on, on its own side.
        let seconds = SWING * 0.75;
        let (last, before) = (to_model * motion.root.at(end), to_model * motion.root.at(end - 0.05));
        let velocity = (last.translation - before.translation) / 0.05;
        let step = velocity * seconds + last.rotation * Vec3::X * -0.12 * side.sign();
        Self {
            foot: foot_at(end, side.other()).transformed(Transform::upright(step, 0.0)),
            seconds: end - time + seconds,
        }
    }
}

/// The contact curve is the time to the nearest landing or lift, so a leap of that length never passes a landing.
fn landing_after(mut time: f32, motion: &Motion, side: Side) -> Option<f32> {
    loop {
        let contact = motion.contact[side as usize].at(time);
        if contact > -0.002 {
            return Some(time);
        }
        if time >= motion.duration() {
            return None;
        }
        time = (time + (-contact).min(0.1)).min(motion.duration());
    }
}
