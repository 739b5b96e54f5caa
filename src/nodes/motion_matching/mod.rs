//! Motion matching: no states and no transitions, but long takes and a search.
//!
//! 1. Predict the path that the capsule will take over the next second.
//! 2. Ten times a second, look for the frame whose feet and hips are most like the playing one's, and whose own next
//!    second is most like that path. If it beats carrying on, cut to it, and hide the cut by inertialization.
//! 3. Move the body by the take's root, so that its feet stay still. That parts it from the capsule, so bend the take
//!    toward the path a little, and clamp what is left.
//!
//! Simon Clavet and Michael Büttner published the idea. The features and weights are Daniel Holden's.

mod adjustment;
mod cuts;
mod explain;
mod own_takes;
mod root_offset;
mod search;

use adjustment::Follower;
use anim::Pose;
use cuts::Cuts;
pub use explain::{Candidate, Explained};
use glam::Vec3;
pub use own_takes::{database, record_some_takes};
pub use root_offset::RootOffset;
use search::{Playing, Search};
#[cfg(all(target_arch = "wasm32", feature = "bench"))]
pub use {own_takes::perform, search::weights};

use crate::clips::database::Database;
use crate::clips::database::features::{AHEAD, Posture, Trajectory};
use crate::graph::{Context, Entry, Inputs, Kind, Mix, Notice, Playhead, PoseNode, Setup};
use crate::math::{Spring, lerp, wrap, yaw_rotation};
use crate::trace::Signal;

/// A change of the wanted velocity by these m/s, or of the wanted facing by these degrees, is sharp.
const SHARP: (f32, f32) = (0.5, 25.0);
/// A take is left when it has only these seconds to go.
const RUNNING_OUT: f32 = 0.1;
/// The capsule turns at once, and a body is expected to follow it by a spring.
const TURNING_HALF_LIFE: f32 = 0.2;
/// A body at rest within these metres and degrees of the capsule is near enough, or it would fidget to get nearer.
const NEAR_ENOUGH: (f32, f32) = (0.2, 25.0);

settings! { MotionMatchingNode {} }

impl PoseNode for MotionMatchingNode {
    const KIND: Kind =
        Kind::source("motion_matching", "Plays whichever frame of long takes best suits the pose and the path.")
            .drawn(&["paths", "costs", "takes", "coverage", "boxes"])
            .reading(&["matching"]);

    /// Nothing until it plays.
    type State = Option<Box<Matcher>>;

    fn start(&self, _: &Setup) -> Self::State {
        None
    }

    fn enter(&self, state: &mut Self::State, _: &mut Inputs, entry: &Entry, cx: &mut Context) {
        *state = Some(Matcher::enter(entry, cx).into());
    }

    fn update(&self, state: &mut Self::State, _: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        *mix = state.get_or_insert_with(|| Matcher::enter(&Entry::START, cx).into()).advance(cx);
    }

    fn evaluate(&self, state: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let Some(matcher) = state else { return pose.copy_from(cx.tick.clips.standing()) };
        database(cx.tick.clips).motion(matcher.playing.clip).clip.sample_smoothly(matcher.playing.time, pose);
        matcher.cuts.get_or_insert_with(|| Cuts::new(pose)).apply(pose, cx.tick.dt);
    }

    fn notice(state: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            *state = None;
        }
    }
}

#[derive(Clone)]
pub struct Matcher {
    playing: Playing,
    /// The last search, what came of it, and the seconds since.
    search: Search,
    cost: f32,
    compared: usize,
    cut_to: Option<usize>,
    since: f32,
    /// The wanted velocity and facing at that search.
    asked: (Vec3, f32),
    /// This tick's wanted path, from the body.
    path: Trajectory,
    follower: Follower,
    /// From its first pose on.
    cuts: Option<Cuts>,
}

impl Matcher {
    /// The first search starts from the posture of whatever was playing.
    fn enter(entry: &Entry, cx: &mut Context) -> Self {
        cx.body.yaw.release();
        let idle = Playhead::new(cx.tick.clips.idle(), 0.0);
        let Playhead { motion, time } = entry.previous.heaviest().unwrap_or(&idle);
        let mut posture = Posture::of(motion, *time, &mut cx.poses.scratch);
        // A jump's clip stays on the spot, and any clip may be playing fast or slow.
        let lacking = yaw_rotation(-cx.body.yaw.body) * cx.motion.velocity - posture.hip_velocity;
        posture.hip_velocity += lacking;
        let (path, follower) = (wanted_path(cx), Follower::new(cx));
        let search = Search::new(posture, path, None, cx);
        let (playing, asked) = (database(cx.tick.clips).places[0].into(), (Vec3::ZERO, 0.0));
        let mut matcher = Self {
            playing,
            search,
            cost: 0.0,
            compared: 0,
            cut_to: None,
            since: 0.0,
            asked,
            path,
            follower,
            cuts: None,
        };
        matcher.look(search, cx);
        matcher
    }

    fn advance(&mut self, cx: &mut Context) -> Mix {
        let (database, params) = (database(cx.tick.clips), cx.tick.params.matching);
        self.path = wanted_path(cx);
        let can_carry_on = database.seconds_left(self.playing.clip, self.playing.time) > RUNNING_OUT;
        let is_due = self.since >= params.interval.max(1e-3) - 1e-4 || params.on_change && self.is_asked_anew(cx);
        let is_cut = (is_due || !can_carry_on) && {
            let posture = self.posture(cx);
            self.look(Search::new(posture, self.path, can_carry_on.then_some(self.playing), cx), cx)
        };
        self.cuts.iter_mut().filter(|_| is_cut).for_each(|cuts| cuts.hide_next(params.blend));
        self.since += cx.tick.dt;

        let mut playhead = Playhead::new(database.motion(self.playing.clip), self.playing.time);
        let root_step = self.follower.play(&mut playhead, &self.path, is_cut, cx);
        self.playing.time = playhead.time;
        cx.body.paces = Some(database.paces);
        self.report(is_cut, database, cx);

        let mut mix = Mix::single(playhead, 1.0);
        (mix.root_step, mix.is_stepping) = (root_step, cx.motion.driving);
        mix
    }

    /// The playing frame's, with each planted foot where it is shown, so that a cut does not add to the lock's work.
    fn posture(&self, cx: &mut Context) -> Posture {
        let motion = database(cx.tick.clips).motion(self.playing.clip);
        let mut posture = Posture::of(motion, self.playing.time, &mut cx.poses.scratch);
        for (foot, held) in cx.body.feet.held_back(0.0).into_iter().enumerate() {
            let shown = held.map(|held| cx.body.feet.ankle(foot) + yaw_rotation(-cx.body.yaw.body) * held);
            posture.feet[foot] = shown.unwrap_or(posture.feet[foot]);
        }
        posture
    }

    fn is_asked_anew(&self, cx: &Context) -> bool {
        cx.motion.wanted.distance(self.asked.0) > SHARP.0 || wrap(cx.motion.heading - self.asked.1).abs() > SHARP.1
    }

    /// Searches, and says whether that made a cut.
    fn look(&mut self, search: Search, cx: &mut Context) -> bool {
        let database = database(cx.tick.clips);
        let mut found = search.run(database, cx.tick.scripts, &mut cx.poses.scratch);
        if found.frame.is_none() && search.playing.is_none() {
            // Something has to play, even if every frame has been left out.
            found = database.frames.nearest(&search.query(database), f32::INFINITY, |_| true);
        }
        (self.search, self.cost, self.compared, self.since) = (search, found.cost, found.compared, 0.0);
        self.cut_to = found.frame;
        self.asked = (cx.motion.wanted, cx.motion.heading);
        self.playing = found.frame.map_or(self.playing, |frame| database.places[frame].into());
        found.frame.is_some()
    }

    fn report(&self, is_cut: bool, database: &Database, cx: &mut Context) {
        let trace = &mut *cx.tick.trace;
        trace.set(Signal::MatchCost, self.cost);
        trace.set(Signal::MatchCut, is_cut);
        trace.set(Signal::MatchPlace, database.start_of(self.playing.clip) + self.playing.time);
        trace.set(Signal::MatchCompared, if self.since > cx.tick.dt { 0.0 } else { self.compared as f32 });
        trace.set(Signal::MatchOffset, 100.0 * cx.body.offset.metres().length());
        if let Some(speed) = cx.motion.held_to() {
            trace.set(Signal::MatchLimit, speed);
        }
    }
}

/// Where the capsule will be, seen from the body, so that a search also makes up any distance between the two.
fn wanted_path(cx: &mut Context) -> Trajectory {
    let (capsule, yaw, foresight) = (cx.motion, cx.body.yaw.body, cx.tick.params.matching.foresight);
    let (predicted, to_body) = (capsule.path(AHEAD, &mut cx.tick), yaw_rotation(-yaw));
    let at_rest = f32::from(capsule.velocity == Vec3::ZERO && !capsule.driving);
    let offset = cx.body.offset.metres().move_towards(Vec3::ZERO, at_rest * NEAR_ENOUGH.0);
    let place = |i: usize| to_body * (lerp(capsule.velocity * AHEAD[i], predicted[i], foresight) - offset);
    // A half turn goes on the way that it began.
    let rate = cx.body.yaw.turn_rate;
    let gap = wrap(capsule.heading - yaw - TURNING_HALF_LIFE * rate) + TURNING_HALF_LIFE * rate;
    let gap = if gap.abs() < at_rest * NEAR_ENOUGH.1 { 0.0 } else { gap };
    let facing = |seconds: f32| {
        let mut facing = Spring { value: 0.0, velocity: rate };
        facing.step(gap, TURNING_HALF_LIFE, seconds);
        facing.value
    };
    Trajectory { places: [0, 1, 2].map(place), facings: AHEAD.map(facing) }
}
