//! Scenarios in which actions overlap, and a watch on the body that plays them.

use footwork::Simulation;
use glam::Vec3;
use serde_json::{Value, json};

use super::dice::Dice;

/// What a player can do on the spot, as the fields of an entry of input.
pub fn actions() -> Vec<Value> {
    let verbs = ["jump", "roll", "equip", "unequip", "attack", "long_attack", "kick", "dodge"];
    let gestures = ["wave", "bow", "cheer", "punch"].map(|name| json!({"do": "gesture", "name": name}));
    let shoves = [[0, 0, -60], [0, 0, -120], [120, 0, 0]].map(|impulse| json!({"do": "shove", "impulse": impulse}));
    verbs.map(|verb| json!({"do": verb})).into_iter().chain(gestures).chain(shoves).collect()
}

fn at(seconds: f64, action: &Value) -> Value {
    let mut cue = action.clone();
    cue["at"] = seconds.into();
    cue
}

/// Every ordered pair of actions at several delays: standing and running, armed and not.
pub fn pairs() -> Vec<Value> {
    let (actions, mut all) = (actions(), Vec::new());
    for (first, second) in actions.iter().flat_map(|first| actions.iter().map(move |second| (first, second))) {
        for (delay, form) in [0.1, 0.3, 0.55, 0.85].into_iter().flat_map(|delay| (0..4).map(move |form| (delay, form)))
        {
            let mut input = vec![at(1.3, first), at(1.3 + delay, second)];
            input.extend((form & 1 == 1).then(|| json!({"at": 0, "move": [0, 1], "gait": "run"})));
            input.extend((form & 2 == 2).then(|| json!({"at": 0, "do": "equip"})));
            all.push(json!({"version": 1, "seconds": 3.3 + delay, "input": input}));
        }
    }
    all
}

/// Twenty seconds of keys. Without `acts` it is plain play: only the stick and the camera.
pub fn mashed(seed: u32, scene: &str, acts: bool) -> Value {
    let (mut dice, actions) = (Dice::new(seed), actions());
    let mut input = dice.play(20.0, &["walk", "jog", "run", "sprint"]);
    for _ in 0..if acts { 20 } else { 0 } {
        input.push(at(dice.between(0.0, 20.0), &dice.pick(&actions)));
    }
    let params = json!({"crowd.count": 2});
    json!({"version": 1, "scene": scene, "seconds": 20, "seed": seed, "params": params, "input": input})
}

/// A joint's snap in centimetres, or a hinge's bend in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub value: f32,
    pub t: f64,
    pub joint: &'static str,
}

/// Sees every tick at 60 Hz.
#[derive(Default)]
pub struct Watch {
    earlier: Vec<Vec<Vec3>>,
    /// For how many more ticks a strike is among those compared.
    striking_for: usize,
}

impl Watch {
    /// Each joint's second difference at 60 Hz, of which the rate is a multiple. A teleport, a limp fall and the arm that strikes with a blade are left out.
    pub fn snaps(&mut self, simulation: &Simulation) -> Vec<Reading> {
        let (player, t) = (simulation.player(), simulation.time());
        if player.was_teleported() || player.state_name() == "ragdoll" {
            self.earlier.clear();
        }
        self.earlier.push(simulation.shown_joints().map(|joint| joint.w_axis.truncate()).to_vec());
        let frame = (1.0 / 60.0 / simulation.dt()).round() as usize;
        let Some(first) = self.earlier.len().checked_sub(2 * frame + 1) else { return Vec::new() };
        let [a, b, c] = [0, 1, 2].map(|frames| &self.earlier[first + frames * frame]);
        // A blade that meets a wall is struck back on the same tick.
        let is_striking = player.capsule().current_move().is_some_and(|playing| playing.is_striking())
            || simulation.events().iter().rev().take_while(|it| it.t == t).any(|it| json!(it)["kind"] == "wall");
        self.striking_for = if is_striking { 2 * frame } else { self.striking_for.saturating_sub(1) };
        let is_striking = self.striking_for > 0;
        let counts = |name: &str| !(is_striking && ["rightLowerArm", "rightHand"].contains(&name));
        let snap = |(i, joint): (usize, _)| Reading { value: 100.0 * (a[i] - 2.0 * b[i] + c[i]).length(), t, joint };
        footwork::joint_names().enumerate().filter(|(_, name)| counts(name)).map(snap).collect()
    }
}

/// How far each knee and elbow is bent. Backward is negative.
pub fn bends(simulation: &Simulation) -> Vec<Reading> {
    let joints = simulation.shown_joints();
    let bend = |(i, joint): (usize, &'static str)| {
        let [upper, lower, end] = [i - 1, i, i + 1].map(|joint| joints[joint].w_axis.truncate());
        let hinge = joints[i - 1].x_axis.truncate() * if joint.ends_with("Leg") { 1.0 } else { -1.0 };
        let (first, second) = (lower - upper, end - lower);
        let value = libm::atan2f(first.cross(second).dot(hinge), first.dot(second)).to_degrees();
        Reading { value, t: simulation.time(), joint }
    };
    footwork::joint_names().enumerate().filter(|(_, name)| name.contains("Lower")).map(bend).collect()
}
