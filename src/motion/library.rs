//! Every clip of the mannequin, baked once on first use.

use std::sync::LazyLock;

use super::additives::Additives;
use super::baked::Motion;
use super::choreography::Choreography;
use super::figure::Figure;
use super::human::Human;
use super::keyed::{self, KeyedFile};
use super::path::Path;
use super::rig;
use super::source::{Gaits, Poses, Transition, TransitionFile, parse};
use crate::input::Gait;
use crate::pose::Pose;
use crate::trace::Side;

/// Seconds of steady cycle before the marker. A stop may enter up to a quarter of a stride early.
const STOP_RUN_IN: f32 = 0.3;
const PIVOT_RUN_IN: f32 = 0.9;

pub struct Library {
    pub idle: Motion,
    /// The first pose of the idle.
    pub standing: Pose,
    /// In the order of `Gait::ALL`.
    pub gaits: [GaitClips; 4],
    pub jump: Motion,
    /// A running jump, by the foot that leads.
    pub leaps: [Motion; 2],
    pub fall: Motion,
    /// Each of these holds every clip of its file, in order of name.
    pub gestures: Vec<Motion>,
    pub falls: Vec<Motion>,
    pub get_ups: Vec<Motion>,
    pub rolls: Vec<Motion>,
    pub additives: Additives,
    /// The same clips taken against a running pose, to show what a wrong base does.
    pub wrong_additives: Additives,
    pub human: Human,
}

pub struct GaitClips {
    /// The speed that the clips were made for, in m/s.
    pub speed: f32,
    /// Facing 45° left of the line of travel, along it, and 45° right.
    pub cycles: [Motion; 3],
    /// From -180° to +180° in steps of 45.
    pub starts: [Motion; 9],
    /// With markers at phases 0, 0.25, 0.5 and 0.75.
    pub stops: [Motion; 4],
    /// By the side turned to, then by the foot that is ahead.
    pub pivots: [[Motion; 2]; 2],
}

impl GaitClips {
    /// Seconds for one stride of the cycle.
    pub fn period(&self) -> f32 {
        self.cycles[1].duration()
    }
}

pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(Library::bake);
    &LIBRARY
}

macro_rules! source {
    ($file:literal) => {
        parse($file, include_str!(concat!("../../assets/motion/", $file)))
    };
}

impl Library {
    fn bake() -> Self {
        let gaits: Gaits = source!("gaits.toml");
        let actions: KeyedFile = source!("actions.toml");
        let mut stand = Figure::default();
        gaits.stand.add_to(&mut stand, 0.0, 1.0);
        let baker = GaitBaker {
            starts: source!("starts.toml"),
            stops: source!("stops.toml"),
            pivots: source!("pivots.toml"),
            gaits,
            stand,
        };
        let gaits = Gait::ALL.map(|gait| baker.bake(gait));
        let keyed = |file: &KeyedFile, name: &str| Motion::keyed(name, &file[name], &stand);
        let leap = keyed(&actions, "leap_left");
        let mirrored_leap = leap.mirrored("leap_right".into());

        let additives: KeyedFile = source!("additives.toml");
        let mut running = rig::skeleton().bind_pose().clone();
        gaits[Gait::Run as usize].cycles[1].clip.sample(0.0, &mut running);
        Self {
            idle: keyed(&actions, "idle"),
            standing: stand.solve(Side::BOTH.map(|side| stand.keyed_foot(side))),
            human: source!("human.toml"),
            jump: keyed(&actions, "jump"),
            leaps: [leap, mirrored_leap],
            fall: keyed(&actions, "fall"),
            gestures: keyed::bake_all(&source!("gestures.toml"), &stand),
            falls: keyed::bake_all(&source!("falls.toml"), &stand),
            get_ups: keyed::bake_all(&source!("get_up.toml"), &stand),
            rolls: keyed::bake_all(&source!("roll.toml"), &stand),
            additives: Additives::bake(&additives, rig::skeleton().bind_pose()),
            wrong_additives: Additives::bake(&additives, &running),
            gaits,
        }
    }

    /// Every clip but the additives.
    pub fn motions(&self) -> impl Iterator<Item = &Motion> {
        let of_gaits = self.gaits.iter().flat_map(|gait| {
            gait.cycles.iter().chain(&gait.starts).chain(&gait.stops).chain(gait.pivots.as_flattened())
        });
        let others = [&self.gestures, &self.falls, &self.get_ups, &self.rolls].into_iter().flatten();
        [&self.idle, &self.jump, &self.fall].into_iter().chain(&self.leaps).chain(others).chain(of_gaits)
    }
}

/// Bakes a gait's right-handed clips from their sources, and mirrors them for the rest.
struct GaitBaker {
    gaits: Gaits,
    stand: Figure,
    starts: TransitionFile,
    stops: TransitionFile,
    pivots: TransitionFile,
}

impl GaitBaker {
    fn bake(&self, gait: Gait) -> GaitClips {
        let speed = self.gaits.style(gait).speed;
        let name = |rest: &str| format!("{gait:?}_{rest}").to_lowercase();
        let transition = |file: &TransitionFile, index: usize, rest: &str, run_in: f32, path: Path| {
            let source = file.clip.iter().filter(|source| source.gaits.contains(&gait)).nth(index);
            let source: &Transition = source.unwrap_or_else(|| panic!("{} has no source", name(rest)));
            let end = source.seconds.unwrap_or(source.steps[source.steps.len() - 1].land);
            self.choreography(gait, path, Some(source), &file.poses[&source.poses]).bake(name(rest), -run_in, end)
        };
        let start = |turn: i32| {
            let path = Path { speed_in: 0.0, speed_out: speed, heading_out: turn as f32 };
            transition(&self.starts, 0, &format!("start_{turn}"), 0.0, path)
        };
        let stop = |index: usize, rest: &str| {
            transition(
                &self.stops,
                index,
                rest,
                STOP_RUN_IN,
                Path { speed_in: speed, speed_out: 0.0, heading_out: 0.0 },
            )
        };
        let pivot = |index: usize, rest: &str| {
            let path = Path { speed_in: speed, speed_out: speed, heading_out: 180.0 };
            transition(&self.pivots, index, rest, PIVOT_RUN_IN, path)
        };

        let [ahead, right @ ..] = [0, 45, 90, 135, 180].map(start);
        let [l180, l135, l90, l45] =
            [3, 2, 1, 0].map(|i| right[i].mirrored(right[i].name.replace("start_", "start_-")));
        let [r45, r90, r135, r180] = right;
        let stops = [stop(0, "stop_0"), stop(1, "stop_25")];
        let [stop_50, stop_75] = [stops[0].mirrored(name("stop_50")), stops[1].mirrored(name("stop_75"))];
        let [stop_0, stop_25] = stops;
        let to_right = [pivot(0, "pivot_right_left_foot"), pivot(1, "pivot_right_right_foot")];
        let to_left =
            [to_right[1].mirrored(name("pivot_left_left_foot")), to_right[0].mirrored(name("pivot_left_right_foot"))];
        GaitClips {
            speed,
            cycles: [(-1.0, "left"), (0.0, "cycle"), (1.0, "right")]
                .map(|(turn, rest)| self.cycle(gait, name(rest), turn)),
            starts: [l180, l135, l90, l45, ahead, r45, r90, r135, r180],
            stops: [stop_0, stop_25, stop_50, stop_75],
            pivots: [to_left, to_right],
        }
    }

    /// `turn` is -1, 0 or 1. A turning cycle's legs run straight while the body above looks into the turn.
    fn cycle(&self, gait: Gait, name: String, turn: f32) -> Motion {
        let style = self.gaits.style(gait);
        let poses = Poses { keys: self.gaits.turning.scaled(turn), ..Poses::default() };
        let path = Path { speed_in: style.speed, speed_out: 0.0, heading_out: 0.0 };
        let cycle =
            self.choreography(gait, path, None, &poses).bake(name, -3.0 * style.period(), -2.0 * style.period());
        Motion { standstill: 0.0, ..cycle }.yawed(-45.0 * turn)
    }

    fn choreography<'a>(
        &'a self,
        gait: Gait,
        path: Path,
        source: Option<&'a Transition>,
        poses: &'a Poses,
    ) -> Choreography<'a> {
        Choreography { style: self.gaits.style(gait), stand: &self.stand, path, source, poses }
    }
}
