//! A slot: one-shot clips that gameplay asks for, played through a bone mask over whatever the body is doing.

use anim::{Mask, Pose};
use glam::{Quat, Vec4};

use super::masked_layer::blend_per_bone;
use super::state_machine::fade_weight;
use crate::clips::{Motion, SharedMotion};
use crate::gameplay::{Request, Slot};
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::math::{Spring, lerp};
use crate::rig::{self, masks};
use crate::script::Runner;
use crate::trace::{Side, Signal};

/// A foot's contact, in seconds, that says it is well down and still blends with a stride's.
const FIRM_CONTACT: f32 = 0.1;
/// How fast the legs go back to a character that moves off.
const LEGS_HALF_LIFE: f32 = 0.07;
/// An interrupted clip fades out this many times as fast, since the move that took over is under way.
const HURRY: f32 = 2.0;

choice!(Slot, "full_body, upper_body or right_arm");

settings! {
    SlotNode {
        slot: Slot = null, "The requests that it plays: a bow; a cheer or a punch; a wave, and drawing the sword.";
        mask: Mask = "upper_body", "How far each joint goes to the clip.";
        legs: Condition = false, "Whether the clip takes the whole body until the character moves off.";
        moving: Condition = "motion.driving", "When locomotion needs the legs.";
        interrupt: Condition = {"any": ["motion.down", "motion.rolling", "motion.attacking", "motion.kicking"]},
            "When the clip fades out early. Starts, jumps and landings do not stop one.";
        blend_in: Number = "slots.blend_in" [0.0..=5.0, "s"], "How long a clip takes to reach full weight.";
        blend_out: Number = "slots.blend_out" [0.0..=5.0, "s"], "How long before its end it starts to fade.";
        enabled: Condition = "stage.slots", "Off, its clips still run, unseen.";
        weight: Number = "slots.weight" [0.0..=1.0, "weight"], "Scales the mask.";
    }
}

impl PoseNode for SlotNode {
    const KIND: Kind = Kind::layer("slot", "Plays one-shot clips on request, through a bone mask.")
        .drawn(&["mask", "slots"])
        .reading(&["slots"]);

    type State = Slots;

    fn start(&self, _: &Setup) -> Slots {
        Slots::default()
    }

    fn evaluate(&self, slots: &mut Slots, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        for request in cx.requests {
            match *request {
                Request::Play(slot, motion) if slot == self.slot => slots.play(self, motion, cx),
                Request::Play(..) if cx.tick.params.slots.naive_shared => slots.cut_short(0.0),
                Request::Stop(slot) if slot == self.slot => slots.cut_short(0.0),
                _ => {}
            }
        }
        slots.update(self, cx);
        if !slots.shots.is_empty() && self.enabled.holds(cx) {
            slots.apply(self, pose, cx);
        }
    }
}

/// One playing of a clip.
#[derive(Clone, Debug)]
struct Shot {
    motion: SharedMotion,
    time: f32,
    /// The time at which it has faded out: the clip's end, unless it was cut short.
    end: f32,
    /// Seconds. They are fixed when it starts, so that moving a slider cannot jerk it.
    blend_in: f32,
    blend_out: f32,
    /// For each shoulder and wrist, the last tick's turn from the pose beneath to the clip.
    ways: [Quat; 4],
}

impl Shot {
    /// A cross-fade in, and another back to the pose beneath.
    fn weight(&self, scripts: &Runner) -> f32 {
        let leaves = self.end - self.blend_out;
        let gone = fade_weight(self.time - leaves, self.end - leaves, scripts);
        fade_weight(self.time, self.blend_in, scripts) * (1.0 - gone)
    }

    /// A blend takes the short way round, which changes sides when two rotations pass half a turn apart. An arm can be
    /// that far from a clip's, so it keeps to the way that it set out on.
    fn blend_arms(&mut self, pose: &mut Pose, beneath: [Quat; 4], clip: &Pose, weight_of: impl Fn(usize) -> f32) {
        for ((way, from), joint) in self.ways.iter_mut().zip(beneath).zip(free_joints()) {
            let (turn, weight) = (from.conjugate() * clip.get(joint).rotation, weight_of(joint));
            // At either end of the blend both ways look the same.
            let nearest = if (0.01..0.99).contains(&weight) { *way } else { Quat::IDENTITY };
            *way = turn * turn.dot(nearest).signum();
            if way.w < 0.0 {
                let part = Vec4::from(Quat::IDENTITY).lerp((*way).into(), weight).normalize_or(Vec4::W);
                pose.set_rotation(joint, from * Quat::from_vec4(part));
            }
        }
    }
}

fn free_joints() -> [usize; 4] {
    let [left, right] = Side::BOTH.map(|side| rig::joints(side).arm);
    [left.upper, left.end, right.upper, right.end]
}

#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// The oldest first.
    shots: Vec<Shot>,
    /// From 0 while standing to 1 while locomotion needs the legs.
    moving: Spring<f32>,
}

impl Slots {
    /// Starts a clip from its beginning. Whatever the slot held plays on beneath until the new clip covers it.
    fn play(&mut self, node: &SlotNode, motion: &'static Motion, cx: &Context) {
        let (blend_in, blend_out) = (node.blend_in.get(cx), node.blend_out.get(cx));
        self.shots.retain(|shot| shot.time > 0.0);
        if self.shots.is_empty() {
            self.moving = Spring { value: f32::from(node.moving.holds(cx)), velocity: 0.0 };
        }
        self.cut_short(blend_in);
        let motion = cx.tick.clips.playing(motion);
        self.shots.push(Shot {
            end: motion.duration(),
            motion,
            time: 0.0,
            blend_in,
            blend_out,
            ways: [Quat::IDENTITY; 4],
        });
    }

    /// Has each clip start to fade out after `delay` seconds, unless it already would.
    fn cut_short(&mut self, delay: f32) {
        self.shots.iter_mut().for_each(|shot| shot.end = shot.end.min(shot.time + delay + shot.blend_out));
    }

    /// Runs each clip's clock.
    fn update(&mut self, node: &SlotNode, cx: &mut Context) {
        let mut weight = 0.0;
        if !self.shots.is_empty() {
            self.moving.step(f32::from(node.moving.holds(cx)), LEGS_HALF_LIFE, cx.tick.dt);
            let landed = cx.motion.vertical.landed.is_some() && cx.tick.params.stage.jumps;
            if node.interrupt.holds(cx) || (landed && cx.tick.params.slots.naive_shared) {
                self.cut_short(0.0);
                self.shots.iter_mut().for_each(|shot| shot.end -= (HURRY - 1.0) * cx.tick.dt);
            }
            self.shots.iter_mut().for_each(|shot| shot.time += cx.tick.dt);
            self.shots.retain(|shot| shot.time < shot.end);
            weight = self.shots.iter().fold(0.0, |under, shot| lerp(under, 1.0, shot.weight(cx.tick.scripts)))
                * node.weight.get(cx);
        }
        cx.tick.trace.set([Signal::SlotFull, Signal::SlotUpper, Signal::SlotArm][node.slot as usize], weight);
    }

    fn apply(&mut self, node: &SlotNode, pose: &mut Pose, cx: &mut Context) {
        let whole = self.whole_body(node, cx);
        for shot in &mut self.shots {
            let (weight, clip) = (shot.weight(cx.tick.scripts) * node.weight.get(cx), &mut cx.poses.scratch);
            shot.motion.clip.sample(shot.time, clip);
            let beneath = free_joints().map(|joint| pose.get(joint).rotation);
            blend_per_bone(pose, clip, &node.mask, weight * (1.0 - whole));
            blend_per_bone(pose, clip, &masks().full_body, weight * whole);
            let masked = |joint| lerp(node.mask.get(joint) * weight * (1.0 - whole), 1.0, weight * whole);
            shot.blend_arms(pose, beneath, clip, masked);
            // A clip that has the legs says when the feet are down. Legs that it takes along with a run are not.
            for (contact, keyed) in cx.body.contact.iter_mut().zip(&shot.motion.contact) {
                let keyed = keyed.at(shot.time).clamp(-FIRM_CONTACT, FIRM_CONTACT);
                *contact = lerp(*contact, lerp(keyed, -FIRM_CONTACT, self.moving.value), weight * whole);
            }
        }
    }

    /// How far the clip takes the legs as well. It gives them back to a character that moves off, or that would glide.
    fn whole_body(&self, node: &SlotNode, cx: &Context) -> f32 {
        let standing = if node.legs.holds(cx) { (1.0 - self.moving.value).clamp(0.0, 1.0) } else { 0.0 };
        if cx.tick.params.slots.masks { standing } else { 1.0 }
    }
}
