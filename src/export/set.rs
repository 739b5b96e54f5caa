//! Bakes the whole animation set as named clips, with the user's in their roles, a clip at a time.

use footwork_files::Model;
use glam::Mat4;

use super::bake::{Bake, Frame, Travel};
use crate::clips::{AnimationSet, LAYERS, Motion, MoveClip, Repeat, SharedMotion, layer};
use crate::math::Transform;
use crate::params::RetargetParams;
use crate::replay::Simulation;
use crate::retarget::retargeter::Standing;
use crate::world::{Layout, World};
use anim::{Clip, Pose};

/// A clip of the set, under the name of ours.
enum Entry {
    Motion(&'static Motion),
    /// A move toward one of its headings, or the passing of the sword.
    Move(&'static str, i32),
    Passing(&'static MoveClip),
    Layer(&'static str),
    Overlay(usize),
    Keyed(SharedMotion),
}

pub struct SetExport {
    bake: Bake,
    clips: AnimationSet,
    params: RetargetParams,
    /// Clips are made on an empty floor.
    floor: World,
    entries: Vec<Entry>,
    done: usize,
}

impl SetExport {
    /// For the clips that the simulation plays, on the body that it shows.
    pub fn new(simulation: &Simulation, travel: Travel) -> Self {
        let clips = simulation.clips().clone();
        let (ours, weapons) = (clips.built_in(), clips.weapons());
        let entries = (ours.motions().map(Entry::Motion))
            .chain(weapons.moves().map(|(name, index)| Entry::Move(name, index)))
            .chain([&weapons.equip, &weapons.unequip].map(Entry::Passing))
            .chain(LAYERS.map(Entry::Layer))
            .chain((0..clips.overlays().len()).map(Entry::Overlay))
            .chain(simulation.scenario().graph.own.clips().cloned().map(Entry::Keyed))
            .collect();
        let (params, floor) = (simulation.params().retarget, World::new(Layout::default()));
        Self { bake: Bake::new(simulation, travel), clips, params, floor, entries, done: 0 }
    }

    /// Adds a clip, and returns the share that is done.
    pub fn advance(&mut self) -> f64 {
        let clips = self.clips.clone();
        match self.entries.get(self.done) {
            Some(&Entry::Motion(ours)) => self.motion(&ours.name, &clips.playing(ours), false),
            Some(&Entry::Move(name, index)) => {
                let clip = clips.fighting_move(name, index);
                self.mark_move(clip);
                self.motion(&clips.weapons().clip(name, index).motion.name, &clip.motion, clip.swings);
            }
            Some(&Entry::Passing(ours)) => {
                self.bake.mark("hand_over", ours.event);
                self.motion(&ours.motion.name, &clips.playing(&ours.motion), true);
            }
            Some(&Entry::Layer(name)) => self.additive(name, clips.delta(layer(name).0)),
            Some(&Entry::Overlay(index)) => {
                self.additive(&format!("additive_{}", index + 1), &clips.overlays()[index].additive.local);
            }
            Some(Entry::Keyed(motion)) => self.motion(&format!("keyed_{}", motion.name), &motion.clone(), false),
            None => return 1.0,
        }
        self.done += 1;
        self.done as f64 / self.entries.len() as f64
    }

    pub fn finish(mut self) -> Model {
        while self.advance() < 1.0 {}
        self.bake.into_model()
    }

    fn mark_move(&mut self, clip: &MoveClip) {
        if clip.strike[0] < clip.strike[1] {
            let strike = [("strike_begins", clip.strike[0]), ("hit", clip.event), ("strike_ends", clip.strike[1])];
            strike.into_iter().for_each(|(name, time)| self.bake.mark(name, time));
        }
        self.bake.mark("free", clip.free);
    }

    fn motion(&mut self, name: &str, motion: &SharedMotion, gripping: bool) {
        for (name, time) in [("entry", motion.marker), ("standstill", motion.standstill)] {
            if time > 0.0 && motion.repeat == Repeat::Once {
                self.bake.mark(name, time);
            }
        }
        let (count, interval) = Motion::keys_for(motion.duration());
        let down = |time: f32| motion.contact.each_ref().map(|contact| contact.at(time) > 0.0);
        let is_stride = motion.repeat == Repeat::Stride;
        for key in 0..count {
            let time = key as f32 * interval;
            // A stride's last key is its first again, so what lands there is marked at the start.
            let before = down(if key == 0 && is_stride { motion.duration() - interval } else { time - interval });
            for (side, name) in ["left_foot", "right_foot"].into_iter().enumerate() {
                if down(time)[side] && !before[side] && !(is_stride && key == count - 1) {
                    self.bake.mark(name, time);
                }
            }
            self.key(&motion.clip.pose(time), motion.root.at(time), gripping, down(time), interval);
        }
        self.bake.end_clip(name, if motion.repeat == Repeat::Once { "once" } else { "loop" });
    }

    /// Engines make an additive from a whole pose and its base, which here is the idle's first.
    fn additive(&mut self, name: &str, delta: &Clip) {
        let (base, (count, interval)) = (self.clips.idle().clip.pose(0.0), Motion::keys_for(delta.duration()));
        for key in 0..count {
            let mut pose = base.clone();
            pose.add(&delta.pose(key as f32 * interval), 1.0);
            self.key(&pose, Transform::IDENTITY, false, [false; 2], interval);
        }
        self.bake.end_clip(name, "additive");
    }

    fn key(&mut self, ours: &Pose, root: Transform, gripping: bool, down: [bool; 2], dt: f32) {
        let worn = self.bake.retargeter().map(|retargeter| {
            let mut worn = retargeter.skeleton().bind_pose().clone();
            retargeter.wear(&Standing::of(ours, Transform::IDENTITY, &self.floor), &self.params, &mut worn);
            worn
        });
        let joints = std::array::from_fn(|joint| {
            let placed = root * worn.as_ref().unwrap_or(ours).model(joint);
            Mat4::from_rotation_translation(placed.rotation, placed.translation)
        });
        self.bake.add(&Frame { joints: &joints, root, gripping, down }, dt);
    }
}
