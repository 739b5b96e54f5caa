//! Slots: one-shot clips, each on its own clock, played through bone masks over whatever the body is doing.

use super::masks::masks;
use crate::math::{Spring, ease, lerp};
use crate::motion::rig::{self, CHEST, HEAD, NECK, SPINE, UPPER_CHEST};
use crate::motion::{Motion, library};
use crate::params::{Params, SlotParams};
use crate::pose::{Mask, Pose};
use crate::trace::{Signal, State};
use crate::world::Tick;

/// A foot's contact, in seconds, that says it is well down and still blends with a stride's.
const FIRM_CONTACT: f32 = 0.1;

/// In the order in which they are applied, so the narrowest wins. The landing has a slot of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    FullBody,
    UpperBody,
    RightArm,
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug)]
struct Shot {
    slot: Slot,
    motion: &'static Motion,
    time: f32,
    /// The time at which it has faded out: the clip's end, unless it was cut short.
    end: f32,
    /// Seconds. They are fixed when it starts, so that moving a slider cannot jerk it.
    blend_in: f32,
    blend_out: f32,
}

impl Shot {
    fn weight(&self) -> f32 {
        ease(0.0, self.blend_in, self.time) * (1.0 - ease(self.end - self.blend_out, self.end, self.time))
    }

    /// Starts to fade out after `delay` seconds, unless it already would.
    fn cut_short(&mut self, delay: f32) {
        self.end = self.end.min(self.time + delay + self.blend_out);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// By slot, and the oldest first.
    shots: Vec<Shot>,
    /// From 0 while standing to 1 while locomotion needs the legs.
    moving: Spring<f32>,
    in_air: bool,
}

impl Slots {
    /// Plays the clip with this index in the library's gestures.
    pub fn gesture(&mut self, index: usize, params: &Params) {
        let motion = &library().gestures[index];
        let slot = match motion.name.as_str() {
            "wave" => Slot::RightArm,
            "bow" => Slot::FullBody,
            _ => Slot::UpperBody,
        };
        self.play(slot, motion, &params.slots);
    }

    /// Starts a clip from its beginning. Whatever the slot held plays on beneath until the new clip covers it.
    pub fn play(&mut self, slot: Slot, motion: &'static Motion, params: &SlotParams) {
        let SlotParams { blend_in, blend_out, naive_shared, .. } = *params;
        self.shots.retain(|shot| shot.slot != slot || shot.time > 0.0);
        for shot in self.shots.iter_mut().filter(|shot| shot.slot == slot || naive_shared) {
            shot.cut_short(if shot.slot == slot { blend_in } else { 0.0 });
        }
        let place = self.shots.partition_point(|shot| shot.slot <= slot);
        self.shots.insert(place, Shot { slot, motion, time: 0.0, end: motion.duration(), blend_in, blend_out });
    }

    /// Fades out whatever a slot is playing.
    pub fn stop(&mut self, slot: Slot) {
        self.shots.iter_mut().filter(|shot| shot.slot == slot).for_each(|shot| shot.cut_short(0.0));
    }

    /// Runs each clip's clock. Only losing control of the body stops one: starts, jumps and landings do not.
    pub fn update(&mut self, state: State, tick: &mut Tick) {
        let landed = std::mem::replace(&mut self.in_air, matches!(state, State::Jump | State::Fall)) && !self.in_air;
        let tumbling = matches!(state, State::Roll | State::Ragdoll | State::GetUp | State::Attack | State::Kick);
        if tumbling || (landed && tick.params.slots.naive_shared) {
            self.shots.iter_mut().for_each(|shot| shot.cut_short(0.0));
        }
        self.shots.iter_mut().for_each(|shot| shot.time += tick.dt);
        self.shots.retain(|shot| shot.time < shot.end);
        self.moving.step(f32::from(state != State::Idle), 0.07, tick.dt);

        tick.trace.set(Signal::SlotArm, self.weight(Slot::RightArm) * tick.params.slots.weight);
        tick.trace.set(Signal::SlotUpper, self.weight(Slot::UpperBody) * tick.params.slots.weight);
        tick.trace.set(Signal::SlotFull, self.weight(Slot::FullBody) * tick.params.slots.weight);
    }

    /// An empty slot leaves the pose exactly as it was.
    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, params: &Params) {
        for shot in &self.shots {
            shot.motion.clip.sample(shot.time, scratch);
            let (weight, whole) = (shot.weight() * params.slots.weight, self.whole_body(shot, params));
            let mask = if shot.slot == Slot::RightArm { &masks().right_arm } else { &masks().upper_body };
            blend_per_bone(pose, scratch, mask, weight * (1.0 - whole));
            blend_per_bone(pose, scratch, &masks().full_body, weight * whole);
        }
    }

    /// The feet's contact, once a slot that moves the legs has had its say. Legs that it carries along are not down.
    pub fn contact(&self, underneath: [f32; 2], params: &Params) -> [f32; 2] {
        self.shots.iter().fold(underneath, |contact, shot| {
            let share = shot.weight() * params.slots.weight * self.whole_body(shot, params);
            [0, 1].map(|foot| {
                let keyed = shot.motion.contact[foot].at(shot.time).clamp(-FIRM_CONTACT, FIRM_CONTACT);
                lerp(contact[foot], lerp(keyed, -FIRM_CONTACT, self.moving.value), share)
            })
        })
    }

    /// How far a shot takes the legs as well. Even a full-body clip gives them back to a character that moves off.
    fn whole_body(&self, shot: &Shot, params: &Params) -> f32 {
        match shot.slot {
            _ if !params.slots.masks => 1.0,
            Slot::FullBody => (1.0 - self.moving.value).clamp(0.0, 1.0),
            Slot::UpperBody | Slot::RightArm => 0.0,
        }
    }

    fn weight(&self, slot: Slot) -> f32 {
        self.shots.iter().filter(|shot| shot.slot == slot).fold(0.0, |under, shot| lerp(under, 1.0, shot.weight()))
    }
}

/// Blends the masked joints toward the clip. The trunk goes in mesh space, or a swinging pelvis would swing it too.
fn blend_per_bone(pose: &mut Pose, clip: &Pose, mask: &Mask, weight: f32) {
    if weight < 1e-5 {
        return;
    }
    let skeleton = rig::skeleton();
    let trunk = [SPINE, CHEST, UPPER_CHEST, NECK, HEAD].map(|joint| {
        let [from, to] = [&*pose, clip].map(|pose| skeleton.model(pose, joint).rotation);
        (joint, from.lerp(to, weight * mask.get(joint)))
    });
    pose.blend_through(clip, mask, weight);
    for (joint, rotation) in trunk {
        skeleton.set_model_rotation(pose, joint, rotation);
    }
}
