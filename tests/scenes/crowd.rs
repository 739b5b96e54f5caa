//! The crowd: whole characters, each on its own way.

use std::collections::BTreeSet;

use footwork::{Playback, Simulation};
use serde_json::{Value, json};

use crate::common::graphs::{default_graph, default_without};
use crate::common::{run, start};

fn crowd(params: Value) -> Value {
    json!({"scene": "crowd", "seconds": 2, "params": params, "input": [{"at": 0.2, "move": [0, 1]}]})
}

#[test]
fn each_member_has_its_own_states_and_keeps_its_feet_on_the_ground_and_the_slabs() {
    let mut simulation = start(crowd(json!({"crowd.count": 120})));
    let soles: Vec<_> = footwork::joint_names().enumerate().filter(|(_, name)| name.ends_with("Toes")).collect();
    let (mut states, mut on_slabs, mut most_at_once) = (BTreeSet::new(), 0, 0);
    for _ in 0..600 {
        simulation.step();
        let crowd = simulation.crowd().unwrap();
        let now: BTreeSet<_> = crowd.states().map(str::to_owned).collect();
        for joints in crowd.shown(120, 1.0) {
            for toes in soles.iter().map(|&(joint, _)| joints[joint].translation) {
                let ground = simulation.world().height_at(toes, 0.0);
                // A toe may brush a slab's side, as the player's does a stair's.
                assert!(toes.y > simulation.world().height_at(toes, -0.05) - 0.03, "a toe is in the ground at {toes}");
                on_slabs += u32::from(ground > 0.1 && (toes.y - ground).abs() < 0.005);
            }
        }
        most_at_once = most_at_once.max(now.len());
        states.extend(now);
    }
    assert!(["idle", "start", "cycle", "stop", "pivot"].iter().all(|&state| states.contains(state)), "{states:?}");
    assert!(most_at_once >= 5 && on_slabs > 200, "{most_at_once} states at once, {on_slabs} toes on slabs");
}

#[test]
fn a_member_is_drawn_on_from_exactly_where_the_last_tick_left_it_whatever_its_graph() {
    let mut leaning_last = default_without("lean");
    let lean = json!({"id": "lean", "kind": "lean", "inputs": [leaning_last["output"]]});
    leaning_last["nodes"].as_array_mut().unwrap().push(lean);
    leaning_last["output"] = json!("lean");
    for graph in [default_graph(), default_without("physics"), leaning_last] {
        let mut simulation = start(json!({"scene": "crowd", "params": {"crowd.count": 20}, "graph": graph}));
        let shown = |run: &Simulation, blend| run.crowd().unwrap().shown(20, blend).flatten().collect::<Vec<_>>();
        for _ in 0..240 {
            let left = shown(&simulation, 1.0);
            simulation.step();
            for (left, taken_up) in left.iter().zip(shown(&simulation, 0.0)) {
                assert!(left.translation.distance(taken_up.translation) < 1e-4, "on tick {}", simulation.ticks());
            }
        }
    }
}

#[test]
fn the_sliders_reach_every_member_and_the_crowd_never_touches_the_player() {
    let after = |params: Value| {
        let mut simulation = start(crowd(params));
        (0..60).for_each(|_| simulation.step());
        let heads: Vec<_> = simulation.crowd().unwrap().shown(20, 1.0).map(|joints| joints[5].translation).collect();
        (heads, simulation.joint_position("head"))
    };
    let (upright, leaning) = (after(json!({"crowd.count": 20, "lean.gain": 0})), after(json!({"crowd.count": 20})));
    assert!(upright.0.len() == 19 && upright.0.iter().zip(&leaning.0).all(|(a, b)| a != b));
    assert_eq!(leaning.1, after(json!({"crowd.count": 1})).1);
}

#[test]
fn distant_members_are_updated_less_often_at_any_tick_rate() {
    let updates = |interval: u32, rate: u32| {
        let params =
            json!({"crowd.count": 60, "crowd.far_interval": interval, "crowd.far_distance": 1, "sim.rate": rate});
        run(crowd(params)).metrics.crowd_updates
    };
    assert_eq!(updates(1, 60), 60.0);
    assert!((20.0..24.0).contains(&updates(3, 60)));
    // No step may be longer than the slowest tick.
    assert_eq!(updates(6, 10), 60.0);
}

#[test]
fn a_link_replays_a_crowd_whose_size_was_dragged() {
    let mut playback = Playback::new(start(crowd(json!({"crowd.count": 12}))).scenario().clone());
    playback.seek(30);
    for count in [40.0, 3.0, 25.0] {
        playback.set("crowd.count", footwork::Value::Number(count)).unwrap();
        assert_eq!(playback.crowd().len(), count as usize - 1);
    }
    playback.look_ahead(100);
    playback.seek(70);
    let (digest, mut replay) = (playback.simulation().digest(), Simulation::new(playback.simulation().recording()));
    (0..70).for_each(|_| replay.step());
    assert_eq!(replay.digest(), digest);
}

#[test]
fn a_crowd_is_rewound_with_the_run_and_is_true_on_every_tick_of_its_way() {
    // Enough characters and seconds that most snapshots have had to forget them.
    let scenario = start(crowd(json!({"crowd.count": 400, "sim.rate": 10}))).scenario().clone();
    let (mut unbroken, mut playback) = (Simulation::new(scenario.clone()), Playback::new(scenario));
    let mut truth = vec![(unbroken.digest(), unbroken.metrics())];
    for _ in 0..640 {
        unbroken.step();
        truth.push((unbroken.digest(), unbroken.metrics()));
    }
    let check = |playback: &Playback| {
        let shown = playback.simulation();
        assert_eq!((shown.digest(), shown.metrics()), truth[shown.ticks() as usize]);
    };
    for tick in [640, 639, 50, 600, 0] {
        playback.seek(tick);
        check(&playback);
    }
    playback.head_for(7.0);
    while playback.is_travelling() {
        check(&playback);
        playback.look_ahead(15);
    }
    check(&playback);
    assert_eq!(playback.simulation().ticks(), 70);
}
