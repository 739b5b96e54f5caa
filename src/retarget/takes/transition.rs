//! Makes a gait's family of starts, stops or pivots from one take.

use super::cycle::{check_faces_travel, check_pace};
use super::layout::{Layout, lay};
use super::take::Key;
use super::timing::{INTERVAL, Timing, timing};
use super::{Result, Study};
use crate::authoring::library;
use crate::clips::{Motion, Roles, SharedMotion};
use crate::input::Gait;
use crate::math::series::{most, smooth};
use crate::math::{lerp, phase_gap, ramp, wrap, yaw_of};
use crate::rig::Foot;

/// Seconds of the take that are kept before the marker, as in our own clips.
const STOP_RUN_IN: f32 = 0.3;
const PIVOT_RUN_IN: f32 = 0.9;
/// A pivot has finished turning this many seconds before its end, where it begins to fade.
const PIVOT_FADE: f32 = 0.35;
/// The phase in the middle of the time for which the left foot is ahead.
const LEFT_AHEAD: f32 = -0.08;
/// A pivot's marker moves by at most this many seconds to find that foot ahead.
const MOST_SHIFT: f32 = 0.14;

/// Where the idle has its feet.
fn standing_feet(roles: &Roles) -> [Foot; 2] {
    Key::of(&roles.idle.clip, 0.0).feet
}

/// One start serves every direction: it is turned as our own start for that direction turns.
pub(super) fn cast_starts(study: &Study, gait: Gait, roles: &mut Roles) -> Result<String> {
    let [from, to] = study.markers.range;
    let speed = speed_at(study, from);
    if speed > 0.3 + 0.3 * study.markers.speed {
        return Err(format!("a start begins at rest, and this is already moving at {speed:.1} m/s"));
    }
    check_pace(study.markers.speed, gait)?;
    let last_step = [lerp(from, to, 0.6), to];
    check_faces_travel(study, last_step)?;

    // Ours end on the right foot when they go ahead or to the right, and neighbouring gaits blend in step.
    let ends_on_left = phase_gap(0.0, study.phase().at(to)).abs() < 0.25;
    let name = |turn: f32| format!("{} ({turn}°)", study.name);
    let ours = &library().gaits[gait as usize].starts[4..];
    let right = ours.iter().map(|ours| {
        let timing = timing(study, gait, roles, from, 0.0);
        let done = ours.turned((timing.moments.len() - 1) as f32 * INTERVAL).max(1e-3);
        let layout = Layout {
            timing,
            line: yaw_of(study.mean_velocity(last_step)),
            turn: if ends_on_left { -ours.turn } else { ours.turn },
            turned: &|key| ours.turned(key as f32 * INTERVAL) / done,
            own_turn: None,
            cycle: &roles.gaits[gait as usize].cycles[1],
            entry: None,
            ends: [Some(standing_feet(roles)), None],
        };
        let start = lay(study, &layout, name(ours.turn));
        SharedMotion::counted(if ends_on_left { start.mirrored(name(ours.turn)) } else { start })
    });
    let right: Vec<_> = right.collect();
    let left = |clip: &Motion| SharedMotion::counted(clip.mirrored(name(-clip.turn)));
    let note = pace_note(study, "speeds up", [from, to], right[0].duration());
    roles.gaits[gait as usize].starts =
        std::array::from_fn(|index| if index < 4 { left(&right[4 - index]) } else { right[index - 4].clone() });
    Ok(note)
}

/// Two stops enter the take a quarter of a stride apart, and their mirror images cover the other half.
pub(super) fn cast_stops(study: &Study, gait: Gait, roles: &mut Roles) -> Result<String> {
    let ([from, to], rest) = (study.markers.range, study.markers.standstill);
    let speed = speed_at(study, to);
    if speed > 0.3 + 0.2 * study.markers.speed {
        return Err(format!("a stop ends at rest, and this is still moving at {speed:.1} m/s"));
    }
    let approach = approach(study, gait)?;
    let phase = study.phase();
    let [even, odd] = [0.0, 0.25].map(|quarter| {
        let steps = (2.0 * (phase.at(from) - quarter)).round();
        let marker = shifted_marker(study, phase.time_of(quarter + 0.5 * steps), 0.4 * (rest - from));
        let timing = timing(study, gait, roles, marker, STOP_RUN_IN);
        let (cycle, entry) = (&*roles.gaits[gait as usize].cycles[1], Some(quarter + 0.5 * steps));
        let ends = [None, Some(standing_feet(roles))];
        let layout = Layout { timing, line: approach, turn: 0.0, turned: &|_| 0.0, own_turn: None, cycle, entry, ends };
        let stop = lay(study, &layout, study.name.clone());
        let mut pair = [stop.mirrored(format!("{} (mirrored)", study.name)), stop].map(SharedMotion::counted);
        pair.rotate_left(usize::from(steps.rem_euclid(2.0) == 0.0));
        pair
    });
    let note = pace_note(study, "brakes", [from, rest], even[0].duration() - even[0].marker - (to - rest));
    let ([stop_0, stop_50], [stop_25, stop_75]) = (even, odd);
    roles.gaits[gait as usize].stops = [stop_0, stop_25, stop_50, stop_75];
    Ok(note)
}

/// Four pivots enter the take a quarter of a stride apart, and their mirror images turn the other way.
pub(super) fn cast_pivots(study: &Study, gait: Gait, roles: &mut Roles) -> Result<String> {
    let ([from, to], rest) = (study.markers.range, study.markers.standstill);
    let came = approach(study, gait)?;
    let leaves = study.mean_velocity([rest, to]);
    let reversal = wrap(yaw_of(leaves) - came).abs();
    if leaves.length() < 0.2 || reversal < 110.0 {
        return Err("a pivot goes back the way that it came, and this does not".into());
    }
    let to_the_right = study.facing(to) > study.facing(from);
    let turn = if to_the_right { 180.0 } else { -180.0 };
    let (phase, own_turn) = (study.phase(), turn + wrap(yaw_of(leaves) - came - turn));
    let own = [0.0, 0.25, 0.5, 0.75].map(|later| {
        let nearest = phase.at(from) + phase_gap(phase.at(from), LEFT_AHEAD + later);
        let timing =
            timing(study, gait, roles, shifted_marker(study, phase.time_of(nearest), MOST_SHIFT), PIVOT_RUN_IN);
        let turned = shares_turned(study, &timing);
        let layout = Layout {
            timing,
            line: came + (own_turn - turn) / 2.0,
            turn,
            turned: &|key| turned[key],
            own_turn: Some(&|key| came + own_turn * turned[key]),
            cycle: &roles.gaits[gait as usize].cycles[1],
            entry: Some(nearest),
            ends: [None; 2],
        };
        lay(study, &layout, study.name.clone())
    });
    let note = pace_note(study, "brakes", [from, rest], own[0].standstill - own[0].marker);
    let mirrored = [2, 3, 0, 1].map(|i| own[i].mirrored(format!("{} (mirrored)", study.name)));
    let mut pivots = [mirrored, own].map(|row| row.map(SharedMotion::counted));
    pivots.rotate_left(usize::from(!to_the_right));
    roles.gaits[gait as usize].pivots = pivots;
    Ok(note)
}

fn speed_at(study: &Study, time: f32) -> f32 {
    study.take.read(&study.speeds, time) * study.speed_scale()
}

/// The heading that a stop or a pivot comes in along, if it comes in at about the gait's pace.
fn approach(study: &Study, gait: Gait) -> Result<f32> {
    let (from, rest) = (study.markers.range[0], study.markers.standstill);
    let before = study.take.between([from - 2.0, rest]).map(|key| speed_at(study, study.take.time(key)));
    check_pace(most(before), gait)?;
    let coming = [(from - 0.7).max(0.0), lerp(from, rest, 0.3)];
    check_faces_travel(study, coming)?;
    Ok(yaw_of(study.mean_velocity(coming)))
}

/// As near to `wanted` as `most` seconds from the range's start allow.
fn shifted_marker(study: &Study, wanted: f32, most: f32) -> f32 {
    let from = study.markers.range[0];
    let most = most.min(0.5 * (study.markers.standstill - from));
    wanted.min(from + most).max(from - most).max(0.0)
}

/// The yaw curve as a share that never falls, from 0 at the marker to 1 before the clip fades.
fn shares_turned(study: &Study, timing: &Timing) -> Vec<f32> {
    let facing = |key: usize| study.facing(timing.moments[key].time);
    let done = timing.moments.len().saturating_sub((PIVOT_FADE / INTERVAL) as usize).max(timing.standstill);
    let (first, last) = (timing.marker, done.min(timing.moments.len() - 1));
    let mut share = 0.0;
    let shares = (0..timing.moments.len()).map(|key| {
        let now = if key >= last { 1.0 } else { ramp(facing(first), facing(last), facing(key)) };
        share = if key <= first { 0.0 } else { now.max(share) };
        share
    });
    // The curve's corners would jolt the root when the turn is not a whole half turn.
    let mut shares = smooth(&shares.collect::<Vec<_>>(), 3.0);
    shares.iter_mut().for_each(|share| *share = share.clamp(0.0, 1.0));
    shares
}

fn pace_note(study: &Study, verb: &str, [from, to]: [f32; 2], seconds: f32) -> String {
    let own = (speed_at(study, from) - speed_at(study, to)).abs() / (to - from).max(0.05);
    if study.keeps_own_pace() {
        return format!("The performer {verb} at {own:.1} m/s². Set the controller to that, or use root motion.");
    }
    format!(
        "The performer {verb} at {own:.1} m/s², and plays at {:.2}× to keep up with the controller.",
        (to - from) / seconds.max(0.05)
    )
}
