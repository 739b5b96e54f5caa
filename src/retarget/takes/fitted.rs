//! The roles whose timing and path belong to gameplay: jumps, the roll, hops, and drawing the sword.
//!
//! Our clip keeps its root, its events and its footprints. The take is stretched in time until its own moments fall on
//! ours, and gives the poses.

use glam::Vec3;

use super::take::Key;
use super::{Result, Role, Study};
use crate::authoring::{library, weapon_clips};
use crate::clips::{DODGES, Motion, MoveClip, Roles, SharedMotion};
use crate::math::series::{best, smooth, through, unwrapped};
use crate::math::{Transform, atan2, ease, forward, planar};
use crate::rig::{HIPS, grip};
use anim::{Clip, Pose};

/// A roll is matched to ours where the hips have pitched forward by these degrees.
const TUMBLE: [f32; 3] = [90.0, 180.0, 270.0];
/// It leaves our pose over its first seconds, and joins it over its last, to run on in step.
const ROLL_FADES: [f32; 2] = [0.08, 0.22];
/// A hand that draws the sword comes this near to where it hangs, in metres. IK does the rest.
const NEAR_THE_HILT: f32 = 0.45;

/// Our clip with the take's poses. Each knot is a time in ours, and the time in the take that plays then.
/// `adjust` gets our time and key, and the take's key, which already has its hips over ours.
fn fitted(study: &Study, ours: &Motion, knots: &[[f32; 2]], adjust: impl Fn(f32, &Key, &mut Key)) -> Motion {
    let (count, interval) = Motion::keys_for(ours.duration());
    let times: Vec<f32> = (0..count).map(|key| through(knots, key as f32 * interval)).collect();
    let pose = |(index, time): (usize, f32)| {
        let (seconds, own) = (index as f32 * interval, study.against(planar(study.take.at(time).hips()), time));
        let our_key = Key::of(&ours.clip, seconds);
        let mut key = own.transformed(Transform::upright(planar(our_key.hips()), 0.0));
        adjust(seconds, &our_key, &mut key);
        for (side, contact) in ours.contact.iter().enumerate() {
            key.feet[side] = key.feet[side].lerp(&our_key.feet[side], ease(-0.12, 0.0, contact.at(seconds)));
        }
        key.solved()
    };
    let poses: Vec<Pose> = smooth(&times, 2.0).into_iter().enumerate().map(pose).collect();
    Motion { name: study.name.clone(), clip: Clip::new(ours.duration(), &poses), ..ours.clone() }
}

fn stretched_over(study: &Study, ours: &Motion) -> Vec<[f32; 2]> {
    vec![[0.0, study.markers.range[0]], [ours.duration(), study.markers.range[1]]]
}

fn rate_note(study: &Study, ours: &Motion) -> String {
    format!("It plays at {:.2}×, to last as long as ours.", study.range_seconds() / ours.duration())
}

fn mirror_of(study: &Study, motion: &Motion) -> Motion {
    motion.mirrored(format!("{} (mirrored)", study.name))
}

/// The range is the time in the air. A standing jump serves for the running leap too.
pub(super) fn cast_jump(study: &Study, roles: &mut Roles) -> Result<String> {
    check_upright(study, "a jump")?;
    let in_the_air = |ours| fitted(study, ours, &stretched_over(study, ours), |_, ours, key| key.hang_from(ours));
    let landing = study.against(Vec3::ZERO, study.markers.range[1]).feet.map(|foot| foot.ankle.translation.z);
    let leads = usize::from(landing[1] > landing[0]);
    let leap = in_the_air(&library().leaps[leads]);
    for (lead, leap) in [(1 - leads, mirror_of(study, &leap)), (leads, leap)] {
        let ours = &library().leaps[lead];
        if study.wanted.role == Role::Leap { roles.replace(ours, leap) } else { roles.offer(ours, leap) }
    }
    if study.wanted.role == Role::Jump {
        roles.replace(&library().jump, in_the_air(&library().jump));
    }
    Ok(format!("These {:.2} s play from take-off to landing. The capsule makes the arc.", study.range_seconds()))
}

pub(super) fn cast_fall(study: &Study, roles: &mut Roles) -> Result<String> {
    let (ours, seconds) = (&library().fall, study.range_seconds());
    let pose = |mut key: Key| {
        key.hang_from(&Key::of(&ours.clip, 0.0));
        key.solved()
    };
    let poses: Vec<Pose> = study.looped_range(|_| Vec3::ZERO).into_iter().map(pose).collect();
    roles.replace(ours, Motion { name: study.name.clone(), clip: Clip::new(seconds, &poses), ..ours.clone() });
    Ok(format!("It loops every {seconds:.2} s."))
}

pub(super) fn check_upright(study: &Study, what: &str) -> Result<()> {
    let ends = study.markers.range.map(|time| study.take.at(time));
    let is_upright = ends.iter().all(|key| key.head_height() > key.hips().y);
    if is_upright { Ok(()) } else { Err(format!("{what} begins and ends upright, and this does not")) }
}

/// When the take passes each angle of [`TUMBLE`], if it goes head over heels.
fn tumble_times(study: &Study) -> Option<[f32; 3]> {
    let keys = study.take.between(study.markers.range);
    let ahead = study.take.keys[keys.start].facing(HIPS).normalize_or(forward(0.0));
    let passes = tumble(&study.take.keys[keys.clone()], ahead)?;
    Some(passes.map(|key| study.take.time(keys.start + key)))
}

/// Keeps as much before and after the tumble as ours has, for a roll of its pace.
pub(super) fn find_roll(study: &mut Study) {
    let Some([first, _, last]) = tumble_times(study) else { return };
    study.markers.range = [(first - 0.7 * (last - first)).max(0.0), last + 1.3 * (last - first)];
}

pub(super) fn cast_roll(study: &Study, roles: &mut Roles) -> Result<String> {
    let own = tumble_times(study).ok_or("a roll goes forward head over heels, and this does not")?;
    for pair in library().rolls.chunks(2) {
        let (ours, seconds) = (&pair[0], pair[0].duration());
        let (count, interval) = Motion::keys_for(seconds);
        let keys: Vec<Key> = (0..count).map(|key| Key::of(&ours.clip, key as f32 * interval)).collect();
        let passes = tumble(&keys, Vec3::Z).expect("our roll tumbles").map(|key| key as f32 * interval);
        let mut knots = stretched_over(study, ours);
        knots.splice(1..1, passes.into_iter().zip(own).map(<[f32; 2]>::from));
        let roll = fitted(study, ours, &knots, |time, ours, key| {
            key.rest_on_ground();
            *key = ours.lerp(key, ease(0.0, ROLL_FADES[0], time) * ease(seconds, seconds - ROLL_FADES[1], time));
        });
        roles.replace(&pair[1], mirror_of(study, &roll));
        roles.replace(ours, roll);
    }
    Ok(rate_note(study, &library().rolls[0]))
}

/// Its time in the air falls on our hop's. A hop to one side serves for the other too.
pub(super) fn cast_dodge(study: &Study, way: usize, roles: &mut Roles) -> Result<String> {
    check_upright(study, "a dodge")?;
    let ours = weapon_clips().clip(DODGES[way], 0);
    let mut knots = stretched_over(study, &ours.motion);
    let (lands, [_, to]) = (ours.strike[0], study.markers.range);
    knots.extend(study.flight().map(|[_, down]| [lands, down]));
    knots[1][1] = knots.get(2).map_or(to, |[_, down]| to.min(down + 0.5));
    knots.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let hop = fitted(study, &ours.motion, &knots, |_, _, _| ());
    if way % 2 == 1 {
        roles.moves.insert(0, (DODGES[4 - way], family(ours, mirror_of(study, &hop))));
    }
    roles.moves.push((DODGES[way], family(ours, hop)));
    Ok(rate_note(study, &ours.motion))
}

pub(super) fn cast_recoil(study: &Study, roles: &mut Roles) -> Result<String> {
    check_upright(study, "a recoil")?;
    let ours = weapon_clips().clip("recoil", 0);
    let recoil = fitted(study, &ours.motion, &stretched_over(study, &ours.motion), |_, _, _| ());
    roles.moves.push(("recoil", family(ours, recoil)));
    Ok(rate_note(study, &ours.motion))
}

/// The moment at which the hand is nearest the sword's place on the back falls on our hand-over.
pub(super) fn cast_passing(study: &Study, roles: &mut Roles) -> Result<String> {
    let clips = weapon_clips();
    let ours = if study.wanted.role == Role::Equip { &clips.equip } else { &clips.unequip };
    let gap = |key: usize| {
        grip::against_chest(&study.take.keys[key].pose).translation.distance(clips.back_socket.translation)
    };
    let nearest = best(study.take.between(study.markers.range), |key| -gap(key));
    if gap(nearest) > NEAR_THE_HILT {
        return Err("our sword hangs behind the right shoulder, and the right hand never goes there".into());
    }
    let mut knots = stretched_over(study, &ours.motion);
    knots.insert(1, [ours.event, study.take.time(nearest)]);
    roles.replace(&ours.motion, fitted(study, &ours.motion, &knots, |_, _, _| ()));
    Ok(rate_note(study, &ours.motion))
}

impl Key {
    /// Moves it until its hips are at another's. The capsule carries a body through the air.
    fn hang_from(&mut self, other: &Self) {
        *self = self.clone().transformed(Transform::upright(other.hips() - self.hips(), 0.0));
    }
}

/// The first key at which the hips have pitched toward `ahead` by each angle of [`TUMBLE`].
fn tumble(keys: &[Key], ahead: Vec3) -> Option<[usize; 3]> {
    let ups = keys.iter().map(|key| key.pose.get(HIPS).rotation * Vec3::Y);
    let pitches = unwrapped(ups.map(|up| atan2(up.dot(ahead), up.y)));
    let [first, second, third] = TUMBLE.map(|angle| pitches.iter().position(|&pitch| pitch >= angle));
    Some([first?, second?, third?])
}

/// A move that is not aimed is the same toward every heading.
fn family(ours: &MoveClip, motion: Motion) -> [MoveClip; 9] {
    let clip = MoveClip { motion: SharedMotion::counted(motion), ..ours.clone() };
    std::array::from_fn(|_| clip.clone())
}
