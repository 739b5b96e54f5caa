//! Finds a take's markers: its sync markers, its yaw curve, and the stretch of it that suits its role.

use super::attack::find_strike;
use super::cycle::our_strafe;
use super::fitted::find_roll;
use super::get_up::{find_get_up, find_rising_yaw};
use super::role::is_lean;
use super::standing::find_turn;
use super::take::Take;
use super::timing::braking_begins;
use super::{Role, RoleKind, Study};
use crate::authoring::library;
use crate::clips::LAYERS;
use crate::input::Gait;
use crate::math::series::{best, least, most, rates, runs, smooth, through, unwrapped};
use crate::math::{ease, wrap, yaw_of};
use crate::rig::{HEAD, HIPS, UPPER_CHEST};

/// The yaw curve gets keys until it is within this many degrees, or has this many.
const YAW_TOLERANCE: f32 = 5.0;
const MOST_YAW_KEYS: usize = 24;
/// A take that faces within this many degrees of its travel throughout goes straight.
const STRAIGHT: f32 = 12.0;
/// A pivot plays on for this long after its standstill, in seconds: to regain its speed, then to fade into the cycle.
const PIVOT_RUN_OUT: f32 = 1.25;

impl Take {
    /// The heading of the hips and the chest together at each key, to the right of `heading`.
    pub fn body_yaw(&self, heading: f32) -> Vec<f32> {
        unwrapped(self.keys.iter().map(|key| yaw_of(key.facing(HIPS) + key.facing(UPPER_CHEST)) - heading))
    }

    /// Where the root faces at each key. Each stride swings the hips from side to side, so a body that goes roughly
    /// where it faces takes its travel's word for it.
    pub(super) fn facings(&self) -> Vec<f32> {
        let body = smooth(&self.body_yaw(0.0), 0.15 / self.interval());
        let facings = body.iter().zip(rates(&self.path(0.4), self.interval())).map(|(body, velocity)| {
            let off = wrap(yaw_of(velocity) - body);
            body + off * ease(0.2, 0.6, velocity.length()) * ease(45.0, 20.0, off.abs())
        });
        smooth(&facings.collect::<Vec<_>>(), 0.08 / self.interval())
    }

    /// A few keys that follow the facings, counted from the first. Each new one goes where the line is furthest off.
    fn simplified(&self, facings: &[f32]) -> Vec<[f32; 2]> {
        let point = |key: usize| [self.time(key), facings[key] - facings[0]];
        let mut keys = vec![point(0), point(facings.len() - 1)];
        while keys.len() < MOST_YAW_KEYS {
            let error = |key: usize| (through(&keys, point(key)[0]) - point(key)[1]).abs();
            let worst = best(0..facings.len(), error);
            if error(worst) < YAW_TOLERANCE {
                break;
            }
            keys.insert(keys.partition_point(|key| key[0] < self.time(worst)), point(worst));
        }
        keys
    }
}

pub(super) fn detect(study: &mut Study) {
    study.markers.sync = study.markers.contacts.each_ref().map(|contacts| landings(study, contacts));
    study.markers.range = [0.0, study.take.seconds];
    match study.wanted.role {
        Role::Idle | Role::Hold(_) => study.markers.range = quietest_stretch(study),
        Role::Cycle(gait) => find_stride(study, library().gaits[gait as usize].speed),
        Role::Strafe(gait, way) => find_stride(study, our_strafe(gait, way).speed()),
        Role::Start(_) => study.markers.range = first_steps(study),
        Role::Stop(gait) => find_stop(study, gait),
        Role::Pivot(gait) => find_pivot(study, gait),
        Role::Jump | Role::Leap => study.markers.range = study.flight().unwrap_or(study.markers.range),
        Role::Roll => find_roll(study),
        Role::GetUp(_) => find_get_up(study),
        Role::Layer(layer) => find_layer(study, layer),
        _ => {}
    }
    find_yaw(study);
    match study.wanted.role {
        Role::Turn | Role::HalfTurn => find_turn(study),
        Role::Attack(_) | Role::Kick | Role::Bash => find_strike(study),
        _ => {}
    }
}

/// A foot that is down from the first key has not landed, unless the clip loops and it is up on the last.
fn landings(study: &Study, contacts: &[[f32; 2]]) -> Vec<f32> {
    let wraps = study.take.loops() && contacts.last().is_some_and(|last| last[1] < study.take.seconds - 1e-3);
    contacts.iter().map(|span| span[0]).filter(|&time| time > 0.0 || wraps).collect()
}

fn find_yaw(study: &mut Study) {
    let (take, overall) = (&study.take, study.mean_velocity([0.0, study.take.seconds]));
    let facings = take.facings();
    let is_straight = facings.iter().all(|facing| wrap(facing - yaw_of(overall)).abs() < STRAIGHT);
    let steady = match study.wanted.role {
        // A stance may be side on, but the eyes are on what lies ahead.
        Role::Idle | Role::Hold(_) | Role::Strafe(..) | Role::Jump | Role::Leap | Role::Fall => Some(study.gaze()),
        Role::Roll if overall.length() > 0.3 => Some(overall),
        Role::GetUp(_) => return find_rising_yaw(study),
        Role::Turn | Role::HalfTurn => None,
        Role::Additive | Role::Layer(_) if take.stays_put() => Some(take.keys[0].facing(HEAD)),
        role if role.travels() || role.kind() == RoleKind::Additive => is_straight.then_some(overall),
        _ => Some(take.keys[0].facing(HEAD) + take.keys[take.keys.len() - 1].facing(HEAD)),
    };
    (study.heading, study.markers.yaw) = match steady {
        Some(ahead) => (yaw_of(ahead), vec![[study.markers.range[0].midpoint(study.markers.range[1]), 0.0]]),
        None => (facings[0], take.simplified(&facings)),
    };
}

/// All of a loop; otherwise the longest stretch with both feet down and the hips at rest.
fn quietest_stretch(study: &Study) -> [f32; 2] {
    let quiet = |key: usize| study.is_down(study.take.time(key)) == [true; 2] && study.speeds[key] < 0.1;
    let stretches = runs(&(0..study.take.keys.len()).map(quiet).collect::<Vec<_>>());
    match stretches.into_iter().max_by_key(|run| run.len()) {
        Some(run) if !study.take.loops() && run.len() > 30 => [run.start, run.end - 1].map(|key| study.take.time(key)),
        _ => [0.0, study.take.seconds],
    }
}

/// A loop of one stride is played whole, and each foot keeps in step by its longest contact.
fn find_stride(study: &mut Study, speed: f32) {
    if !study.take.loops() || !study.take.is_one_stride() {
        study.markers.range = best_stride(study, speed);
        return;
    }
    for (sync, contacts) in study.markers.sync.iter_mut().zip(&study.markers.contacts) {
        let carried_over = contacts.first().filter(|first| first[0] == 0.0).map_or(0.0, |first| first[1]);
        let lasts = |&lands: &f32| {
            let lifts = contacts.iter().find(|span| span[0] == lands).map_or(lands, |span| span[1]);
            lifts - lands + if lifts < study.take.seconds - 1e-3 { 0.0 } else { carried_over }
        };
        *sync = sync.iter().copied().max_by(|a, b| lasts(a).total_cmp(&lasts(b))).into_iter().collect();
    }
}

/// Of the strides from a strike to the same foot's next, the one that closes best and is nearest this speed.
fn best_stride(study: &Study, speed: f32) -> [f32; 2] {
    let strikes = study.strikes();
    let whole = strikes.windows(3).filter(|three| three[0].1 == three[2].1 && three[0].1 != three[1].1);
    let cost = |&[from, to]: &[f32; 2]| {
        let pace = study.mean_velocity([from, to]).length().max(0.01) / speed.max(0.01);
        study.take.at(from).distance(&study.take.at(to)) + 2.0 * libm::logf(pace).abs()
    };
    whole
        .map(|three| [three[0].0, three[2].0])
        .chain(study.take.is_one_stride().then_some([0.0, study.take.seconds]))
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap_or([0.0, study.take.seconds])
}

fn top_speed(study: &Study) -> f32 {
    most(study.speeds.iter().copied())
}

/// From just before the first foot lifts until the third lands, as in our own starts.
fn first_steps(study: &Study) -> [f32; 2] {
    let (take, top) = (&study.take, top_speed(study));
    let rest = study.speeds.iter().position(|&speed| speed < 0.15 * top).unwrap_or(0);
    let under_way = (rest..take.keys.len()).find(|&key| study.speeds[key] > 0.6 * top).unwrap_or(rest);
    let stirs = take.time((0..under_way).rfind(|&key| study.speeds[key] < 0.15 * top).unwrap_or(0));
    let lifts = study.markers.contacts.iter().flatten().map(|span| span[1]).filter(|&lift| lift > stirs - 0.25);
    let from = (least(lifts).min(take.time(under_way)) - 0.08).max(0.0);
    let landings = study.strikes().into_iter().filter(|&(time, _)| time > from + 0.15);
    [from, landings.take(3).last().map_or(take.seconds, |(time, _)| time)]
}

fn find_stop(study: &mut Study, gait: Gait) {
    let (take, top) = (&study.take, top_speed(study));
    let fast = study.speeds.iter().position(|&speed| speed > 0.6 * top).unwrap_or(0);
    let rest = (fast..take.keys.len()).find(|&key| study.speeds[key] < 0.08 + 0.05 * top);
    let standstill = take.time(rest.unwrap_or(take.keys.len() - 1));
    let settled = study.strikes().into_iter().map(|(time, _)| time).filter(|&time| time < standstill + 0.6);
    let end = most(settled.chain([standstill])) + 0.55;
    study.markers.standstill = standstill;
    study.markers.range = [braking_begins(study, gait), end];
}

/// The slowest moment between two velocities that oppose each other most.
fn find_pivot(study: &mut Study, gait: Gait) {
    let (take, velocities) = (&study.take, rates(&study.path, study.take.interval()));
    let reversal =
        |key: usize| -take.read(&velocities, take.time(key) - 0.8).dot(take.read(&velocities, take.time(key) + 0.8));
    let about = take.time(best(0..take.keys.len(), reversal));
    let standstill = take.time(best(take.between([about - 0.6, about + 0.6]), |key| -study.speeds[key]));
    let landings = study.strikes().into_iter().map(|(time, _)| time).filter(|&time| time > standstill + PIVOT_RUN_OUT);
    study.markers.standstill = standstill;
    study.markers.range = [braking_begins(study, gait), least(landings).min(standstill + 1.5 * PIVOT_RUN_OUT)];
}

/// A landing begins as the feet come down, and a lean is the pose that is furthest from the first.
fn find_layer(study: &mut Study, index: usize) {
    let take = &study.take;
    if is_lean(index) {
        let head = |key: usize| take.keys[key].pose.model(HEAD).translation - take.keys[key].hips();
        study.markers.range[0] = take.time(best(0..take.keys.len(), |key| head(key).distance(head(0))));
    } else if LAYERS[index] == "landing" {
        study.markers.range[0] = study.flight().map_or(0.0, |[_, lands]| lands);
    }
}
