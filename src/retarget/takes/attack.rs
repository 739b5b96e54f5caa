//! Finds the strike in a take, and makes a cut, a kick or a bash toward each heading from it.

use glam::{Quat, Vec3};

use super::role::CUTS;
use super::staging::{Beat, Staging};
use super::take::{Key, Take};
use super::{Result, Role, Study};
use crate::authoring::{Motion, MoveClip, Route, SharedMotion};
use crate::clips::Roles;
use crate::math::series::{best, most};
use crate::math::{Transform, acos, ease, forward, lerp, planar, ramp};
use crate::rig::grip::{BLADE, SWORD_HAND};
use crate::rig::{self, grip};
use crate::trace::Side;

/// A blade whose tip never goes this fast, in m/s, is not being swung. Nor is a foot or a fist at half of it.
const SLOWEST_SWING: f32 = 3.0;
/// The strike lasts while the tip keeps this share of its top speed.
const STRIKING: f32 = 0.35;
/// A take longer than this many seconds holds more than its attack, which is cut out of it.
const LONGEST_WHOLE: f32 = 2.5;
/// The chest of a foe within reach, against the root.
const TARGET: Vec3 = Vec3::new(0.0, 1.25, 1.3);
/// In degrees: a blade this near the target's middle is left alone, and the wrist bends at most this far to aim it.
const NEAR_ENOUGH: f32 = 4.0;
const MOST_AIMING: f32 = 70.0;
/// A half turn adds this many seconds to the wind-up.
const TURNING_TIME: f32 = 0.16;

/// What lands the blow.
fn tip(key: &Key, role: Role) -> Vec3 {
    match role {
        Role::Kick => key.feet[Side::Right as usize].ankle.translation,
        Role::Bash => key.pose.model(rig::joints(Side::Left).arm.end).translation,
        _ => grip::held(&key.pose).point(Vec3::Z * BLADE[1]),
    }
}

impl Take {
    pub fn strike_speeds(&self, role: Role) -> Vec<f32> {
        self.velocities(|key| tip(key, role)).iter().map(|velocity| velocity.length()).collect()
    }

    /// Whether the other side would strike much harder. A free arm may be flung as fast, but not as far.
    pub fn strikes_with_other_side(&self, role: Role) -> bool {
        let mut mirrored = Self { keys: self.keys.clone(), seconds: self.seconds };
        mirrored.keys.iter_mut().for_each(Key::mirror);
        let [other, own] =
            [&mirrored, self].map(|take| take.strike_speeds(role).iter().map(|speed| speed * speed).sum::<f32>());
        other > own * if role == Role::Kick { 1.0 } else { 2.5 }
    }
}

/// The blade's fastest pass in front of the body. A wind-up can be as fast, but goes behind it.
pub(super) fn find_strike(study: &mut Study) {
    let (take, role) = (&study.take, study.wanted.role);
    let (speeds, reach) = (take.strike_speeds(role), if matches!(role, Role::Attack(_)) { 1.0 } else { 2.0 });
    let ahead = |key: usize| reach * (tip(&take.keys[key], role) - take.keys[key].hips()).dot(forward(study.heading));
    let peak = best(0..speeds.len(), |key| speeds[key] * (0.05 + ease(0.3, 1.4, ahead(key))));
    let slow = |&key: &usize| speeds[key] < STRIKING * speeds[peak];
    let first = take.time((0..peak).rfind(slow).unwrap_or(0)).max(take.time(peak) - 0.2);
    let last = take.time((peak..speeds.len()).find(slow).unwrap_or(speeds.len() - 1)).min(take.time(peak) + 0.25);
    study.markers.strike = [first, last];
    if take.seconds > LONGEST_WHOLE {
        study.markers.range = [first - 0.6, last + 0.8];
    }
}

pub(super) fn cast_attack(study: &Study, roles: &mut Roles) -> Result<String> {
    let role = study.wanted.role;
    let speed = most(study.take.strike_speeds(role)[study.take.between(study.markers.range)].iter().copied());
    let (names, slowest, lack): (&[&'static str], _, _) = match role {
        Role::Kick => (&["kick"], SLOWEST_SWING / 2.0, "a kick swings a leg, and here the foot"),
        Role::Bash => (&["bash"], SLOWEST_SWING / 2.0, "a bash thrusts an arm, and here the hand"),
        Role::Attack(Some(cut)) => (&CUTS[cut..=cut], SLOWEST_SWING, "an attack swings an arm, and here a sword's tip"),
        _ => (&CUTS, SLOWEST_SWING, "an attack swings an arm, and here a sword's tip"),
    };
    if speed < slowest {
        return Err(format!("{lack} would only reach {speed:.1} m/s"));
    }
    let reach = |key: usize| root_at(study, study.take.time(key)).inverse().point(tip(&study.take.keys[key], role)).z;
    let [from, to] = study.markers.strike;
    let event =
        study.take.time(best(study.take.between([from, to]), reach)).clamp(lerp(from, to, 0.15), lerp(from, to, 0.85));
    let aim = matches!(role, Role::Attack(_)).then(|| aim(study, event));
    let clips: [MoveClip; 9] =
        std::array::from_fn(|index| cut(study, 45.0 * (index as f32 - 4.0), event, aim.map(|(turn, _)| turn)));
    roles.moves.extend(names.iter().map(|&name| (name, clips.clone())));
    Ok(aim.map_or(format!("The blow reaches {speed:.0} m/s."), |(_, degrees)| {
        format!("The tip reaches {speed:.0} m/s. The wrist turns {degrees:.0}° to bring our blade through a foe ahead.")
    }))
}

/// Metres that the root has stepped forward: as far as the hips end up, and no sooner than they do.
fn stepped(study: &Study, time: f32) -> f32 {
    let [from, to] = study.markers.range;
    let ahead = |time: f32| {
        (study.take.read(&study.path, time) - study.take.read(&study.path, from)).dot(forward(study.facing(from)))
    };
    ahead(time).clamp(0.0, ahead(to).clamp(0.0, 3.0))
}

fn root_at(study: &Study, time: f32) -> Transform {
    let from = study.markers.range[0];
    let origin = planar(study.take.at(from).hips());
    Transform::upright(origin + forward(study.facing(from)) * stepped(study, time), study.facing(time))
}

/// The clip was made for some other grip. This turn of the wrist, in the hand's space, points ours at the target.
fn aim(study: &Study, event: f32) -> (Quat, f32) {
    let pose = study.take.at(event).transformed(root_at(study, event).inverse()).pose;
    let (sword, hand) = (grip::held(&pose), pose.model(SWORD_HAND).rotation);
    let target = TARGET.with_z((TARGET.z - stepped(study, event)).max(sword.translation.z + 0.5));
    let (blade, wanted) = (sword.rotation * Vec3::Z, (target - sword.translation).normalize_or(Vec3::Z));
    let degrees = (acos(blade.dot(wanted)) - NEAR_ENOUGH).clamp(0.0, MOST_AIMING);
    (Quat::from_axis_angle(hand.conjugate() * blade.cross(wanted).normalize_or(Vec3::X), degrees.to_radians()), degrees)
}

/// The attack with a turn of `heading` degrees added to its wind-up.
fn cut(study: &Study, heading: f32, event: f32, aim: Option<Quat>) -> MoveClip {
    let ([from, to], strike) = (study.markers.range, study.markers.strike);
    let (wind_up, extra) = (strike[0] - from, TURNING_TIME * heading.abs() / 180.0);
    // Even straight ahead the wind-up has a few degrees of the target's bearing to make up.
    let turning = (wind_up + extra).max(if heading == 0.0 { 0.1 } else { 0.25 });
    let later = |time: f32| time - strike[0] + turning;
    let (count, interval) = Motion::keys_for(later(to));
    let beat = |index: usize| {
        let seconds = index as f32 * interval;
        let time = from + wind_up * ramp(0.0, turning, seconds) + (seconds - turning).max(0.0);
        let (turned, distance) = (ease(0.0, turning, seconds), stepped(study, time));
        let root = Transform::upright(forward(heading) * distance, heading * turned);
        let mut key = study.take.at(time).transformed(root * root_at(study, time).inverse());
        let aiming = ease(strike[0] - 0.25, event, time).min(ease(strike[1] + 0.3, strike[1], time));
        let wrist = Quat::IDENTITY.lerp(aim.unwrap_or_default(), aiming);
        key.pose.set_rotation(SWORD_HAND, key.pose.get(SWORD_HAND).rotation * wrist);
        let stepping = Side::BOTH.map(|side| is_stepping_round(side, heading, seconds / turning));
        let down = [0, 1].map(|side| study.is_down(time)[side] && !stepping[side]);
        Beat { key, root, down, distance, turned, phase: 0.0 }
    };
    let beats: Vec<Beat> = (0..count).map(beat).collect();
    let ends = [Some(beats[0].key.feet), Some(beats[count - 1].key.feet)];
    let name = if heading == 0.0 { study.name.clone() } else { format!("{} ({heading}°)", study.name) };
    let motion = Staging { beats, interval, ends }.bake(name, Route::along(heading));
    MoveClip {
        strike: strike.map(later),
        event: later(event),
        free: (later(strike[1]) + 0.15).min(motion.duration()),
        swings: aim.is_some(),
        motion: SharedMotion::counted(motion),
    }
}

/// A turn takes two steps that the performer never did: the foot on its side opens it, and the other follows.
fn is_stepping_round(side: Side, heading: f32, share: f32) -> bool {
    let opens = (side == Side::Left) == (heading < 0.0);
    heading != 0.0 && if opens { 0.06..0.6 } else { 0.55..1.1 }.contains(&share)
}
