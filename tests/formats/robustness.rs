//! Whatever is accepted runs without a panic, a NaN or a hang. `npm run soak` runs the full counts.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use footwork::{Assignment, Entry, InputError, Link, Scenario, Simulation, joint_names, signals};
use serde_json::{Value, json};

use crate::common::dice::Dice;
use crate::common::{seeds, seen};
use crate::formats::links::{SCENARIO, full, with_input};

/// No case takes a hundredth of this, so only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(600);

/// Tries every seed, and then names those that failed. `FOOTWORK_SEEDS=FROM..TO` picks others.
fn for_each_seed(count: u32, make: fn(u32) -> String, check: fn(&str)) {
    let chosen = std::env::var("FOOTWORK_SEEDS").ok().map(|range| -> Range<u32> {
        let (from, to) = range.split_once("..").expect("FOOTWORK_SEEDS is FROM..TO");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let fails = |&seed: &u32| {
        let (case, (done, waiting)) = (make(seed), mpsc::channel());
        let copy = case.clone();
        thread::spawn(move || {
            check(&copy);
            done.send(())
        });
        let outcome = waiting.recv_timeout(PATIENCE);
        let fault = |error| if error == RecvTimeoutError::Timeout { "hangs" } else { "fails" };
        outcome.inspect_err(|&error| println!("seed {seed} {}: {case}", fault(error))).is_err()
    };
    let failed: Vec<u32> = chosen.unwrap_or(0..count).filter(fails).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

/// Runs at most so many ticks, and looks at every number that a user could see on each.
fn play(scenario: Scenario, ticks: u32) {
    let (mut simulation, signals) = (Simulation::new(scenario), signals());
    while !simulation.finished() && simulation.ticks() < ticks {
        simulation.step();
        let t = simulation.time();
        assert!(seen(&simulation).iter().all(|point| point.is_finite()), "a pose is not finite at {t} s");
        for signal in &signals {
            assert!(simulation.signal(signal.id).is_none_or(f32::is_finite), "{} is not finite at {t} s", signal.id);
        }
    }
    // JSON has null for a number that is not finite.
    let report = json!([simulation.metrics(), simulation.events()]).to_string();
    assert!(!report.contains("null"), "{report}");
}

/// The names that an error offers in place of a wrong one, so that a new scene or action is never left out.
fn offered(mut scenario: Value) -> Vec<String> {
    scenario["version"] = 1.into();
    let refusal = Scenario::from_json(&scenario.to_string()).unwrap_err().to_string();
    let list = refusal.rsplit("(expected ").next().unwrap().trim_start_matches("one of ").trim_end_matches(')');
    list.replace(" or ", ", ").split(", ").map(str::to_owned).collect()
}

/// Mostly within `usual` of zero, but also at zero, next to it, and at its limit.
fn amount(dice: &mut Dice, usual: f64, limit: f64) -> f64 {
    let (near, far, sign) = (dice.between(0.0, usual), dice.between(0.0, limit), dice.pick(&[-1.0, 1.0]));
    sign * dice.pick(&[near, near, near, near, near, near, 0.0, 1e-20, far, limit])
}

fn vector(dice: &mut Dice, usual: f64, limit: f64) -> Value {
    json!([(); 3].map(|()| amount(dice, usual, limit)))
}

fn action(dice: &mut Dice, verb: &str) -> Value {
    let joint = dice.pick(&joint_names().collect::<Vec<_>>());
    let (place, item) = (vector(dice, 4.0, 1e5), dice.below(5));
    let mut cue = match verb {
        "gesture" => json!({"name": dice.pick(&offered(json!({"input": [{"do": verb, "name": "?"}]})))}),
        "drop" => json!({"height": amount(dice, 3.0, 100.0).abs()}),
        "shove" => json!({"joint": joint, "impulse": vector(dice, 120.0, 1e4)}),
        "throw" => json!({"from": place, "velocity": vector(dice, 12.0, 50.0), "mass": dice.pick(&[0.5, 5.0, 100.0])}),
        "grab" => json!({"joint": joint}),
        "drag" => json!({"to": place}),
        "goal" if item > 0 => json!({"to": place}),
        "move_box" => json!({"index": dice.below(3), "to": place}),
        "pick_up" if item > 0 => json!({"item": item, "slot": dice.below(4)}),
        "pick_up" | "drink" => json!({"item": item}),
        "put_down" => json!({"item": item, "to": place}),
        _ => json!({}),
    };
    cue["do"] = verb.into();
    cue
}

/// The scenes take turns. Runs differ in how many sliders they move, and in which actions they favour.
fn random_scenario(seed: u32) -> String {
    const SECONDS: f64 = 10.0;
    let (scenes, verbs) = (offered(json!({"scene": "?"})), offered(json!({"input": [{"do": "?"}]})));
    let mut dice = Dice::new(seed);
    let mut input = dice.play(SECONDS, &["walk", "jog", "run", "sprint"]);
    let mut extras = Vec::new();
    let favoured: Vec<&String> = verbs.iter().filter(|_| seed.is_multiple_of(5) || dice.below(2) == 0).collect();
    for verb in favoured {
        extras.extend((0..=dice.below(3)).map(|_| action(&mut dice, verb)));
    }
    for _ in 0..dice.below(4) {
        let share = dice.pick(&[0.02, 0.3, 1.0]);
        extras.push(json!({"set": dice.params(share)}));
        let stick = [(); 2].map(|()| amount(&mut dice, 1.0, 1e3));
        extras.push(
            json!({"move": stick, "look": amount(&mut dice, 180.0, 1e6), "pitch": amount(&mut dice, 90.0, 90.0)}),
        );
    }
    for mut cue in extras {
        // Half fall on whole seconds, where they meet one another and the first tick.
        let at = dice.between(0.0, SECONDS);
        cue["at"] = dice.pick(&[at, at.floor()]).into();
        input.push(cue);
    }
    let share = dice.pick(&[0.0, 0.1, 0.3, 1.0]);
    let mut params = dice.params(share);
    if let Some(count) = dice.params(1.0).get("crowd.count") {
        params["crowd.count"] = count.clone();
    }
    let scene = &scenes[seed as usize % scenes.len()];
    json!({"version": 1, "scene": scene, "seconds": SECONDS, "seed": seed, "params": params, "input": input})
        .to_string()
}

#[test]
fn every_scene_bears_any_settings_and_any_input() {
    let scenes = offered(json!({"scene": "?"}));
    assert!(scenes.contains(&"crowd".into()), "{scenes:?}");
    for_each_seed(scenes.len() as u32 * seeds(100), random_scenario, |text| {
        let scenario = Scenario::from_json(text).unwrap();
        survives_saving(&Link { scenario: scenario.clone(), ..Link::default() });
        play(scenario, u32::MAX);
    });
}

/// One to three slips of the kind that hands and programs make.
fn mutated(text: &str, seed: u32) -> String {
    let slips = r#"-|0|9|.|,|:|&|=|%|#|"|[|]|{|}| |\|<|>|é|😀|e9|e-40|e39|null|true|[]|{}|%26|%25|&amp;|=3D|&end|]("#;
    let slips: Vec<&str> = slips.split('|').chain(["", "", "\n", "=\r\n", "\0", "\u{200b}"]).collect();
    let (mut dice, mut letters) = (Dice::new(seed), text.chars().collect::<Vec<_>>());
    for _ in 0..=dice.below(3) {
        // Half land on a digit, where a slip is most likely to be accepted.
        let digits: Vec<usize> = (0..letters.len()).filter(|&at| letters[at].is_ascii_digit()).collect();
        let places = [dice.below(letters.len()), dice.pick(&digits)];
        let (start, from) = (dice.pick(&places), dice.below(letters.len()));
        let copied = letters[from..].iter().take(dice.below(30)).collect();
        let choices =
            [dice.pick(&slips).to_owned(), dice.pick(&slips).to_owned(), dice.below(1000).to_string(), copied];
        let end = (start + dice.pick(&[0, 0, 1, 1, 2, 20])).min(letters.len());
        letters.splice(start..end, dice.pick(&choices).chars());
    }
    letters.into_iter().collect()
}

fn is_one_line(problem: &InputError) -> bool {
    !problem.to_string().contains(['\n', '\r'])
}

fn survives_saving(link: &Link) {
    assert_eq!(Link::read(&link.write()).unwrap().scenario, link.scenario);
    assert_eq!(Scenario::from_json(&link.scenario.to_json()).unwrap(), link.scenario);
}

fn salvage_and_play(text: &str) {
    let (link, problems) = footwork::open(text);
    assert!(problems.iter().all(is_one_line) && (link.is_some() || !problems.is_empty()), "{problems:?}");
    if let Some(link) = link {
        survives_saving(&link);
        play(link.scenario, 25);
    }
}

#[test]
fn a_mutated_link_is_refused_or_runs() {
    for_each_seed(100 * seeds(60), |seed| mutated(&full().write(), seed), salvage_and_play);
}

#[test]
fn a_mutated_scenario_is_refused_or_runs() {
    for_each_seed(100 * seeds(60), |seed| mutated(SCENARIO, seed), salvage_and_play);
}

#[test]
fn input_that_was_mutated_before_it_was_packed_is_refused_or_runs() {
    const PACKED: &str = concat!(
        r#"{"input":[{"move":[0,1],"look":null},{"do":"drop","height":2,"set":{"lean.gain":null}},{"at":0.1}],"#,
        r#""params":{"lean.gain":2}}"#,
        "\0\x3c\x04\0\x01\x02\0\x01\x02\x03\x7f\x10"
    );
    assert!(Link::read(&with_input(PACKED.as_bytes())).is_ok());
    for_each_seed(100 * seeds(60), |seed| with_input(mutated(PACKED, seed).as_bytes()), salvage_and_play);
}

const ASSIGNMENT: &str = r#"{
    "version": 1, "question": "Why?", "unlocked": ["lean.gain", "sim.rate"],
    "targets": [{"metric": "lean_deg", "min": 0.5, "max": 20}],
    "scenario": {"seconds": 0.2, "seed": 3, "input": [{"move": [0, 1]}, {"at": 0.1, "set": {"lean.gain": 2}}]}
}"#;

#[test]
fn a_mutated_assignment_is_refused_or_accepts_its_own_handout() {
    let check = |text: &str| match Assignment::read(text) {
        Err(problem) => assert!(is_one_line(&problem), "{problem}"),
        Ok(assignment) => {
            assert_eq!(Assignment::read(&assignment.to_json()).as_ref(), Ok(&assignment));
            let handout = assignment.handout();
            if handout.scenario.seconds() < 20.0 {
                let grade = assignment.grade(&Entry::list(&handout.write()).unwrap()[0]);
                assert!(["pass", "fail"].map(Value::from).contains(&json!(grade.result)), "{grade:?}");
            }
        }
    };
    for_each_seed(100 * seeds(60), |seed| mutated(ASSIGNMENT, seed), check);
}

#[test]
fn a_mutated_list_gets_a_row_of_the_table_for_each_entry() {
    let list = |seed| {
        let url = format!("https://example.org/footwork/{}", Assignment::read(ASSIGNMENT).unwrap().handout().write());
        mutated(
            &format!(
                "Name,Link\r\n\"Lee, Ann\",{url}\r\nBo:\n{}\n#v=1",
                crate::formats::links::wrapped(&url, 70, "\n> ")
            ),
            seed,
        )
    };
    for_each_seed(50 * seeds(60), list, |text| {
        let assignment = Assignment::read(ASSIGNMENT).unwrap();
        let grades: Vec<_> = Entry::list(text).unwrap().iter().map(|entry| assignment.grade(entry)).collect();
        assert!(!grades.is_empty() && grades.iter().all(|grade| grade.pass == grade.reasons.is_empty()));
        assert_eq!(footwork::grades_csv(&assignment, &grades).lines().count(), grades.len() + 1);
    });
}
