//! The sword: which socket holds it, and the clips that pass it from one to the other.

use glam::{Quat, Vec3};

use super::hurt::Volumes;
use crate::authoring::MoveClip;
use crate::clips::AnimationSet;
use crate::gameplay::{Request, Slot};
use crate::math::{Transform, ease};
use crate::rig;
use crate::rig::grip::{BLADE, SWORD_HAND};
use crate::rig::{UPPER_CHEST, grip};
use crate::trace::{Event, Side, Signal};
use crate::world::Tick;
use anim::{Pose, WorldPose};

/// The blade keeps this far from its owner and from the ground, in metres.
const MARGIN: f32 = 0.04;

#[derive(Clone, Debug, Default)]
pub struct Sword {
    /// The one parent that it has: the hand, or else the back.
    pub in_hand: bool,
    /// A character shows no sword until it has a use for one.
    pub worn: bool,
    wanted: bool,
    /// The clip in the right-arm slot, and its time.
    passing: Option<(&'static MoveClip, f32)>,
    /// Whether the hand-over came on this tick.
    handed_over: bool,
    tip: Option<Vec3>,
}

impl Sword {
    pub fn worn(in_hand: bool) -> Self {
        Self { in_hand, wanted: in_hand, worn: true, ..Self::default() }
    }

    pub fn want(&mut self, in_hand: bool) {
        self.wanted = in_hand;
        self.worn |= in_hand;
    }

    /// Whether it is in the hand and staying there.
    pub fn is_ready(&self) -> bool {
        self.in_hand && self.wanted
    }

    /// Plays equip or unequip when the arm is `free`, and changes the parent as the clip crosses its event.
    pub fn update(&mut self, free: bool, requests: &mut Vec<Request>, tick: &Tick) {
        let clip = || if self.wanted { &tick.clips.weapons().equip } else { &tick.clips.weapons().unequip };
        let changed_mind = self.passing.is_some_and(|(playing, _)| !std::ptr::eq(playing, clip()));
        // A swing needs the arm, whatever else the slot is playing.
        if changed_mind || !free {
            self.passing = None;
            requests.push(Request::Stop(Slot::RightArm));
        }
        if free && self.wanted != self.in_hand && self.passing.is_none() {
            requests.push(Request::Play(Slot::RightArm, &clip().motion));
            self.passing = Some((clip(), 0.0));
        }
        self.passing = self.passing.map(|(clip, time)| (clip, time + tick.dt));
        let due = self.passing.is_some_and(|(clip, time)| time >= clip.event + tick.params.combat.socket_timing);
        self.handed_over = due && self.in_hand != self.wanted;
        self.in_hand ^= self.handed_over;
        self.passing.take_if(|(clip, time)| *time >= clip.motion.duration());
    }

    /// The joint that it hangs from, and where it is in that joint's space.
    pub fn socket(&self, set: &AnimationSet) -> Option<(usize, Transform)> {
        let hung = || (UPPER_CHEST, set.weapons().back_socket);
        self.worn.then(|| if self.in_hand { (SWORD_HAND, grip::in_hand()) } else { hung() })
    }

    /// Breathing and lean have moved the arm since the slot placed it, so IK puts the hand back on the socket.
    pub fn meet_socket(&self, pose: &mut Pose, tick: &Tick) {
        let Some((clip, time)) = self.passing else { return };
        // However long the tick, the hand-over happens at its own moment.
        let time = if self.handed_over { clip.event + tick.params.combat.socket_timing } else { time };
        let weight = ease(0.13, 0.04, (time - clip.event).abs());
        let arm = rig::joints(Side::Right).arm;
        let goal = pose.model(UPPER_CHEST) * tick.clips.weapons().back_socket * grip::in_hand().inverse();
        let hand = pose.model(arm.end);
        arm.reach(pose, hand.translation.lerp(goal.translation, weight));
        pose.set_model_rotation(arm.end, hand.rotation.slerp(goal.rotation, weight));
    }

    /// Turns the wrist just enough to keep the blade out of the ground and of its owner, in poses that no animator made.
    pub fn keep_clear(&self, pose: &mut Pose, root: Transform, tick: &Tick) {
        if !self.in_hand || self.passing.is_some() {
            return;
        }
        let body = Volumes::of(|joint| root.point(pose.model(joint).translation));
        for _ in 0..4 {
            let hand = root * pose.model(SWORD_HAND);
            let [hilt, tip] = blade(hand * grip::in_hand());
            let (gap, on_blade, away) = body.nearest([hilt, tip]);
            let sunk = tick.world.ground_below(tip.with_y(hand.translation.y.max(tip.y))) + MARGIN - tip.y;
            let (point, push) =
                if sunk > (MARGIN - gap).max(0.0) { (tip, Vec3::Y * sunk) } else { (on_blade, away * (MARGIN - gap)) };
            if sunk <= 0.0 && gap >= MARGIN {
                return;
            }
            let lever = point - hand.translation;
            let turn =
                Quat::from_scaled_axis((lever.cross(push) / lever.length_squared().max(0.04)).clamp_length_max(0.5));
            pose.set_model_rotation(SWORD_HAND, (root.rotation.conjugate() * turn * hand.rotation).normalize());
        }
    }

    pub fn report(&mut self, pose: &WorldPose, tick: &mut Tick) {
        tick.trace.set(Signal::SwordInHand, self.in_hand);
        if !self.worn {
            return;
        }
        let [held, hung] =
            [(SWORD_HAND, grip::in_hand()), (UPPER_CHEST, tick.clips.weapons().back_socket)].map(|(joint, socket)| {
                BLADE.map(|along| pose.matrix(joint).transform_point3(socket.point(Vec3::Z * along)))
            });
        let jump = 100.0 * held[0].distance(hung[0]).max(held[1].distance(hung[1]));
        tick.trace.set(Signal::SwordGap, jump);
        if self.handed_over {
            tick.trace.emit(Event::Socket { parent: if self.in_hand { "hand" } else { "back" }, jump });
        }
        if self.in_hand {
            tick.trace.set(Signal::SwordClearance, 100.0 * Volumes::of(|joint| pose.position(joint)).nearest(held).0);
        }
        let tip = if self.in_hand { held[1] } else { hung[1] };
        if let Some(before) = self.tip.replace(tip) {
            tick.trace.set(Signal::SwordSpeed, tip.distance(before) / tick.dt);
        }
    }
}

/// The two ends of a sword's blade.
fn blade(sword: Transform) -> [Vec3; 2] {
    BLADE.map(|along| sword.point(Vec3::Z * along))
}
