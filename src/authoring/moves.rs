//! Bakes the moves of a fight: key poses and a grip over two steps, toward any heading.

use glam::{Quat, Vec3, Vec4Swizzles};
use serde::Deserialize;

use super::choreography::sink_hips_into_reach;
use super::figure::{Figure, Part};
use super::footsteps::{Footsteps, Print};
use super::gait::GaitStyle;
use super::keys::{Keys, Track};
use super::motion::{Frame, Motion};
use super::{Route, SharedMotion};
use crate::math::{Transform, forward, yaw_rotation};
use crate::rig::{Foot, grip};
use crate::trace::Side;
use anim::Clip;

/// A half turn makes the wind-up this much longer, as a share of itself.
const TURNING_TIME: f32 = 0.45;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveSource {
    seconds: f32,
    #[serde(default)]
    strike: [f32; 2],
    #[serde(default)]
    event: f32,
    #[serde(default)]
    free: f32,
    travel: Option<Track>,
    turn: Option<Track>,
    steps: Option<[[f32; 2]; 2]>,
    grip: Option<Track>,
    #[serde(default)]
    keys: Keys,
}

/// A clip with its events, in seconds.
#[derive(Clone, Debug)]
pub struct MoveClip {
    pub motion: SharedMotion,
    /// The blade cuts between these two times.
    pub strike: [f32; 2],
    /// The one instant that stands for the blow, or for the sword changing hands.
    pub event: f32,
    /// From here on, another move or a step may cut it short.
    pub free: f32,
    /// Whether it poses the sword arm itself.
    pub swings: bool,
}

impl MoveSource {
    pub fn aimed(&self) -> bool {
        self.turn.is_some()
    }

    /// `stance` is the pose that it begins and ends in, and `heading` the turn that it makes on the way.
    pub(super) fn bake(&self, name: String, heading: f32, stance: &Figure, style: &GaitStyle) -> MoveClip {
        let (wind_up, stretch) = (self.strike[0], 1.0 + TURNING_TIME * heading.abs() / 180.0);
        let stretched = |time: f32| time + time.min(wind_up) * (stretch - 1.0);
        let keyed = |time: f32| (time / stretch).max(time - wind_up * (stretch - 1.0));
        let read = |track: &Option<Track>, time: f32| track.as_ref().map_or(0.0, |track| track.at(keyed(time)).x);
        let root = |time: f32| {
            Transform::upright(forward(heading) * read(&self.travel, time), heading * read(&self.turn, time))
        };

        let seconds = stretched(self.seconds);
        let steps = self.steps.map(|steps| steps.map(|times| times.map(stretched)));
        let feet = Side::BOTH.map(|side| Footsteps {
            prints: prints(side, stance, steps, root(seconds), heading),
            side,
            style,
            root: &root,
        });
        let (count, interval) = Motion::keys_for(seconds);
        let frame = |key: usize| {
            let (time, mut figure) = (key as f32 * interval, *stance);
            self.keys.add_to(&mut figure, keyed(time), 1.0);
            let placed = Side::BOTH.map(|side| {
                let steps = &feet[side as usize];
                lifted(steps.foot(time).transformed(root(time).inverse()), steps.contact(time), side, &figure, stance)
            });
            let (distance, turned) = (read(&self.travel, time), read(&self.turn, time));
            Frame {
                figure,
                feet: placed.map(|foot| foot.0),
                contact: placed.map(|foot| foot.1),
                distance,
                turned,
                phase: 0.0,
            }
        };
        let mut frames: Vec<Frame> = (0..count).map(frame).collect();
        sink_hips_into_reach(&mut frames, 8);

        let mut poses: Vec<_> = frames.iter().map(|frame| frame.figure.solve(frame.feet)).collect();
        if let Some(track) = &self.grip {
            poses
                .iter_mut()
                .enumerate()
                .for_each(|(key, pose)| grip::hold(pose, track.at(keyed(key as f32 * interval))));
        }
        let motion =
            Motion { clip: Clip::new(seconds, &poses), ..Motion::solve(name, seconds, &frames, Route::along(heading)) };
        MoveClip {
            motion: SharedMotion::for_good(motion),
            strike: self.strike.map(stretched),
            event: stretched(self.event),
            free: stretched(self.free),
            swings: self.grip.is_some(),
        }
    }
}

/// One foot's place in the stance, before and after. The foot on the side of the turn opens it, while the other spins.
fn prints(side: Side, stance: &Figure, steps: Option<[[f32; 2]; 2]>, end: Transform, heading: f32) -> Vec<Print> {
    let (place, yaw) = stance.print(side);
    let before = Print { land: -9.0, lift: 9.0, position: place, yaw, spin: 0.0, strike: 0.0, push: 0.0, swing: 0.0 };
    let Some(steps) = steps else { return vec![before] };
    let opens = (side == Side::Left) == (heading < 0.0);
    let [lift, land] = steps[usize::from(!opens)];
    let position = end.translation + yaw_rotation(heading) * place;
    vec![
        Print { lift, push: 14.0, spin: if opens { 0.0 } else { 0.45 * heading }, ..before },
        Print { land, position, yaw: yaw + heading, strike: if opens { -5.0 } else { 9.0 }, swing: 0.1, ..before },
    ]
}

/// Adds what the keys do to a foot, as in a kick or a hop, and returns it with its contact.
fn lifted(mut foot: Foot, contact: f32, side: Side, figure: &Figure, stance: &Figure) -> (Foot, f32) {
    let [offset, sole] = [Part::Foot, Part::Sole].map(|part| figure[(side, part)] - stance[(side, part)]);
    let lowest = foot.lowest();
    foot.ankle.translation += offset.xyz() * Vec3::new(-side.sign(), 1.0, 1.0);
    foot.ankle.rotation =
        yaw_rotation(side.sign() * sole.y) * foot.ankle.rotation * Quat::from_rotation_x(-sole.x.to_radians());
    foot.ankle.translation.y += (lowest - foot.lowest()).max(0.0);
    (foot, if offset.y > 0.002 { contact.min(-offset.y.min(0.1)) } else { contact })
}
