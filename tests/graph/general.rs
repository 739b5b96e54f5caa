//! The general nodes, each in a graph of its own.

use crate::common::graphs::{clip, default_without, whole};
use crate::common::{Run, run};
use glam::Vec3;
use serde_json::{Value, json};

fn played(nodes: Vec<Value>, input: Value) -> Run {
    run(json!({"seconds": 4, "graph": whole(nodes), "input": input}))
}

fn standing(nodes: Vec<Value>) -> Run {
    played(nodes, json!([]))
}

/// The furthest apart that a joint is in two runs from this time on, in metres.
fn apart(one: &Run, other: &Run, joint: &str, from: f64) -> f32 {
    let pairs = one.joint(joint).iter().zip(other.joint(joint)).skip(one.index(from));
    pairs.map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

fn swing(run: &Run, joint: &str) -> f32 {
    let ahead = run.joint(joint).iter().zip(run.joint("hips")).skip(60).map(|(at, hips)| at.z - hips.z);
    ahead.clone().fold(f32::MIN, f32::max) - ahead.fold(f32::MAX, f32::min)
}

#[test]
fn one_walk_clip_runs_and_skates() {
    let input = json!([{"move": [0, 1], "gait": "run"}]);
    let (alone, ours) = (played(vec![clip("a", "walk")], input.clone()), run(json!({"seconds": 4, "input": input})));
    assert_eq!(alone.position(4.0), ours.position(4.0), "the capsule is gameplay's");
    assert!(swing(&alone, "leftFoot") > 0.5);
    assert!(alone.metrics.slide_worst_cm > 100.0 && ours.metrics.slide_worst_cm < 1.0, "{:?}", alone.metrics);
}

#[test]
fn in_root_motion_a_clip_carries_the_capsule_and_does_not_skate() {
    let graph = whole(vec![clip("a", "walk")]);
    let take = run(json!({"seconds": 4, "graph": graph, "params": {"root_motion.enabled": true}}));
    assert!(take.position(4.0).z > 4.0 && take.metrics.slide_worst_cm < 3.0, "{:?}", take.metrics);
}

#[test]
fn a_blend_is_its_inputs_at_its_ends_and_keeps_strides_in_step_between() {
    let blend = |weight: f64, sync: bool| {
        let node = json!({"id": "c", "kind": "blend", "inputs": ["a", "b"], "weight": weight, "sync": sync});
        standing(vec![clip("a", "walk"), clip("b", "run"), node])
    };
    for (weight, name) in [(0.0, "walk"), (1.0, "run")] {
        assert!(apart(&blend(weight, true), &standing(vec![clip("a", name)]), "leftFoot", 0.0) < 1e-3, "{name}");
    }
    // Out of step, there are times at which the two cycles cancel.
    let least_stride = |run: Run| {
        let gaps: Vec<f32> =
            run.joint("leftFoot").iter().zip(run.joint("rightFoot")).map(|(a, b)| (a.z - b.z).abs()).collect();
        gaps.windows(28).map(|step| step.iter().copied().fold(0.0, f32::max)).fold(f32::MAX, f32::min)
    };
    let [synced, drifting] = [true, false].map(|sync| least_stride(blend(0.5, sync)));
    assert!(synced > 0.5 && drifting < 0.6 * synced, "{synced} m and {drifting} m");
}

#[test]
fn a_blend_space_plays_the_input_at_each_place_and_follows_the_speed() {
    let inputs = || vec![clip("a", "idle"), clip("b", "walk"), clip("c", "run")];
    let with = |mut node: Value| {
        (node["id"], node["inputs"]) = (json!("space"), json!(["a", "b", "c"]));
        [inputs(), vec![node]].concat()
    };
    let (line, plane) = (json!([0, 1.4, 4.5]), json!([[0, 0], [0, 2], [3, 1]]));
    let walk = standing(vec![clip("a", "walk")]);
    for node in [
        json!({"kind": "blend_space_1d", "places": line, "at": 1.4}),
        json!({"kind": "blend_space_2d", "places": plane, "x": 0, "y": 2}),
    ] {
        assert!(apart(&standing(with(node)), &walk, "leftFoot", 0.0) < 1e-3);
    }
    let space = with(json!({"kind": "blend_space_1d", "places": line}));
    let moving = |gait: &str| swing(&played(space.clone(), json!([{"move": [0, 1], "gait": gait}])), "leftFoot");
    assert!(
        swing(&standing(space.clone()), "leftFoot") < 0.1 && moving("walk") > 0.5 && moving("run") > moving("walk")
    );
}

#[test]
fn a_masked_layer_takes_the_arm_and_leaves_the_legs() {
    let layer = json!({"id": "c", "kind": "masked_layer", "inputs": ["a", "b"], "mask": "right_arm"});
    let (both, base) = (standing(vec![clip("a", "walk"), clip("b", "wave"), layer]), standing(vec![clip("a", "walk")]));
    assert!(apart(&both, &base, "rightHand", 0.0) > 0.5 && apart(&both, &base, "leftFoot", 0.0) < 1e-5);
}

#[test]
fn an_additive_adds_the_difference_from_its_reference_by_its_weight() {
    let added = |base: &str, weight: f64| {
        let node = json!({"id": "c", "kind": "additive", "inputs": ["a", "b"], "weight": weight});
        standing(vec![clip("a", base), clip("b", "bow"), node])
    };
    let walk = standing(vec![clip("a", "walk")]);
    let [none, half, full] = [0.0, 0.5, 1.0].map(|weight| apart(&added("walk", weight), &walk, "head", 0.0));
    assert!(none < 1e-5 && full > 0.3 && (half / full - 0.5).abs() < 0.1, "{none} {half} {full}");
    assert!(swing(&added("walk", 1.0), "leftFoot") > 0.5, "the walk goes on beneath it");
}

#[test]
fn a_look_at_turns_its_joint_to_the_target_within_its_limit() {
    let turned = |limit: f64| {
        let node = json!({"id": "b", "kind": "look_at", "inputs": ["a"], "target": [100, 1.6, 100], "limit": limit});
        let mut simulation = crate::common::start(json!({"graph": whole(vec![clip("a", "idle"), node])}));
        simulation.step();
        let head = simulation.shown_joints()[footwork::joint_names().position(|name| name == "head").unwrap()];
        let front = head.transform_vector3(Vec3::Z);
        -crate::common::moves::heading(front)
    };
    assert!((turned(70.0) - 45.0).abs() < 0.5 && (turned(20.0) - turned(0.0) - 20.0).abs() < 1.0);
}

#[test]
fn two_bone_ik_puts_a_hand_on_a_point_or_as_near_as_the_arm_reaches() {
    let reaching = |target: [f32; 3]| {
        let node = json!({"id": "b", "kind": "two_bone_ik", "inputs": ["a"], "limb": "left_arm", "target": target});
        standing(vec![clip("a", "walk"), node])
    };
    let near = Vec3::new(0.3, 1.3, 0.35);
    assert!(reaching(near.into()).joint("leftHand").iter().all(|hand| hand.distance(near) < 1e-3));
    let far = reaching([0.2, 1.4, 50.0]);
    let arm = far.joint_at("leftHand", 1.0) - far.joint_at("leftUpperArm", 1.0);
    assert!((0.5..0.6).contains(&arm.length()) && arm.normalize().z > 0.999, "{arm}");
}

/// Idle and run, under an inertialization node.
fn two_states(blend: Value) -> Vec<Value> {
    let transitions = json!([
        {"from": "rest", "to": "go", "when": ["motion.driving", ["motion.speed", ">", 0.5]], "blend": blend},
        {"to": "rest", "when": "!motion.driving", "blend": blend},
    ]);
    let machine = json!({"id": "m", "kind": "state_machine", "inputs": ["rest", "go"], "entry": "rest", "transitions": transitions});
    vec![
        clip("rest", "idle"),
        clip("go", "run"),
        machine,
        json!({"id": "i", "kind": "inertialization", "inputs": ["m"]}),
    ]
}

#[test]
fn a_cut_pops_and_a_cross_fade_or_inertialization_hides_it() {
    let input = json!([{"at": 0.5, "move": [0, 1], "gait": "run"}, {"at": 2, "move": [0, 0]}]);
    let [cut, faded, hidden] = ["cut", "cross_fade", "inertialization"]
        .map(|kind| played(two_states(json!({"kind": kind, "seconds": 0.3})), input.clone()));
    assert!(cut.metrics.pop_cm > 25.0, "{}", cut.metrics.pop_cm);
    for blended in [&faded, &hidden] {
        assert!(blended.metrics.pop_cm < 8.0, "{}", blended.metrics.pop_cm);
        assert!(apart(blended, &cut, "leftFoot", 3.0) < 1e-3, "it ends on the new clip");
    }
    let first = cut.events_of("state")[0];
    assert_eq!([&first["from"], &first["to"], &first["why"]], ["rest", "go", "motion.driving and motion.speed > 0.5"]);
    assert!(first["numbers"][0]["name"] == "speed" && first["numbers"][0]["value"].as_f64() > Some(0.5));
}

#[test]
fn a_cross_fade_that_is_interrupted_does_not_pop() {
    let taps: Value =
        (0..12).map(|tap| json!({"at": 0.5 + 0.2 * f64::from(tap), "move": [0, 1 - tap % 2], "gait": "run"})).collect();
    let take = played(two_states(json!({"kind": "cross_fade", "seconds": 0.6})), taps);
    assert!(take.metrics.state_changes > 6 && take.metrics.pop_cm < 8.0, "{:?}", take.metrics);
}

#[test]
fn machines_nest_and_the_inner_one_names_the_state() {
    let mut nodes = two_states(json!("cross_fade"));
    nodes.pop();
    let transitions = json!([{"to": "air", "when": "motion.airborne"}, {"to": "m", "when": "!motion.airborne"}]);
    nodes.push(clip("air", "fall"));
    nodes.push(json!({"id": "outer", "kind": "state_machine", "inputs": ["m", "air"], "entry": "m", "transitions": transitions}));
    let input = json!([{"at": 0.5, "move": [0, 1]}, {"at": 1.5, "do": "jump"}, {"at": 3.2, "move": [0, 0]}]);
    let mut simulation = crate::common::start(json!({"seconds": 4, "graph": whole(nodes), "input": input}));
    let mut states = Vec::new();
    while !simulation.finished() {
        simulation.step();
        states.push(simulation.state_names()[simulation.signal("state").unwrap() as usize].to_string());
    }
    states.dedup();
    assert_eq!(states, ["rest", "go", "air", "go", "rest"]);
}

#[test]
fn a_setting_follows_the_parameter_or_the_signal_that_it_is_bound_to() {
    let bound = |weight: Value, params: Value| {
        let graph = json!({"changes": {"lean": {"weight": weight}}});
        run(json!({"seconds": 1, "graph": graph, "params": params, "input": [{"move": [0, 1], "gait": "run"}]}))
    };
    let lean = |take: Run| take.max("lean.forward", 0.0, 1.0);
    let full = lean(bound(json!(1), json!({"lean.gain": 0})));
    assert!(full > 0.5 && (lean(bound(json!("breath.gain"), json!({"breath.gain": 2}))) - 2.0 * full).abs() < 1e-5);
    let fading = bound(json!({"of": "position.z", "from": [0.2, 0.4], "to": [1, 0]}), json!({}));
    assert!(fading.at("lean.forward", 0.15) > 0.1 && fading.at("lean.forward", 0.9) == 0.0);
}

#[test]
fn without_its_node_a_technique_is_gone_and_the_rest_still_works() {
    let input = json!([{"move": [0, 1], "gait": "run"}, {"at": 1, "do": "shove", "impulse": [0, 0, 300]}]);
    let without = |id: &str| run(json!({"seconds": 2, "graph": default_without(id), "input": input}));
    assert_eq!(without("physics").states(), ["start", "cycle"]);
    let upright = without("lean");
    let switched_off = run(json!({"seconds": 2, "params": {"stage.lean": false}, "input": input}));
    assert!(upright.states().contains(&"ragdoll") && upright.digest == switched_off.digest);
}
