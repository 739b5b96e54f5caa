//! Assignments: their files, the list of students' links, and the grades.

use std::fs;
use std::process::Command;

use footwork::{Assignment, Entry, Grade, Link, Playback, Standing, Value as Setting};
use serde_json::{Value, json};

use crate::common::{run, start};
use crate::formats::links::{jumps, wrapped};

const ADDRESS: &str = "https://courses.example.edu/animation/footwork/";

/// The feet slide until the lock is turned back on.
fn scenario() -> Value {
    json!({"version": 1, "seconds": 2, "params": {"foot_lock.weight": 0}, "input": [
        {"at": 0.1, "move": [0, 1], "gait": "run"},
        {"at": 0.8, "move": [1, -1], "set": {"landing.gain": 0.5}},
        {"at": 1.5, "move": [0, 0]},
    ]})
}

fn file() -> Value {
    json!({
        "version": 1, "question": "Stop the sliding.", "view": "camera=90,10,4&plots=speed", "scenario": scenario(),
        "unlocked": ["foot_lock.weight", "lean.gain", "sim.rate"],
        "targets": [{"metric": "slide_worst_cm", "max": 2}, {"metric": "plants", "min": 3}],
    })
}

fn assignment() -> Assignment {
    Assignment::read(&file().to_string()).unwrap()
}

fn grade(link: &str) -> Grade {
    assignment().grade(&Entry::list(link).unwrap()[0])
}

/// The link to the teacher's scenario with the lock on, and then changed in this way.
fn solved(change: impl Fn(&mut Value)) -> String {
    let mut scenario = scenario();
    scenario["params"]["foot_lock.weight"] = 1.into();
    change(&mut scenario);
    Link { scenario: start(scenario).scenario().clone(), ..Link::default() }.write()
}

/// As the page shares it: up to the shown tick, with the sliders' present values readable.
fn shared(playback: &Playback) -> String {
    let simulation = playback.simulation();
    Link { scenario: simulation.recording(), ..assignment().handout() }.write_as_of(simulation.time() + 1e-6)
}

#[test]
fn the_handout_fails_and_a_solution_passes_with_the_metrics_of_its_run() {
    let start = grade(&assignment().handout().write());
    assert_eq!((start.result, start.pass, start.changed.len()), (Standing::Fail, false, 0));
    assert!(start.reasons.len() == 1 && start.reasons[0].ends_with("over 2"), "{:?}", start.reasons);
    assert_eq!(start.metrics, Some(run(scenario()).metrics));

    let (passed, mut solution) = (grade(&solved(|_| {})), scenario());
    solution["params"] = json!({});
    assert_eq!((passed.result, passed.pass, passed.metrics), (Standing::Pass, true, Some(run(solution).metrics)));
    assert_eq!(json!(passed.changed), json!({"foot_lock.weight": 1.0}));
}

#[test]
fn the_file_and_the_handout_say_the_same() {
    let handout = assignment().handout().write();
    assert!(handout.contains("&targets=slide_worst_cm:max:2,plants:min:3&over=2&"), "{handout}");
    let mut by_metric = file();
    by_metric["targets"] = json!({"slide_worst_cm": {"max": 2}});
    by_metric["scenario"] = solved(|_| {}).into();
    assert!(Assignment::read(&by_metric.to_string()).unwrap().handout().write().contains("=slide_worst_cm:max:2&"));
    for text in [assignment().to_json(), handout] {
        assert_eq!(Assignment::read(&text), Ok(assignment()));
        assert_eq!(footwork::open(&text), (Some(assignment().handout()), vec![]));
    }
}

#[test]
fn sliders_moved_while_it_plays_count_from_the_start_whenever_it_is_shared() {
    let wanted = grade(&solved(|scenario| scenario["params"]["lean.gain"] = 2.into()));
    for last_tick in [31, 70, 120] {
        let mut playback = Playback::new(assignment().handout().scenario);
        for (tick, id, value) in [(0, "lean.gain", 0.5), (10, "foot_lock.weight", 0.3), (20, "lean.gain", 2.0)] {
            playback.seek(tick);
            playback.set(id, Setting::Number(value)).unwrap();
        }
        playback.seek(last_tick);
        playback.set("foot_lock.weight", Setting::Number(1.0)).unwrap();
        assert_eq!(grade(&shared(&playback)), wanted, "shared on tick {last_tick}");
    }
}

#[test]
fn a_run_that_ends_on_a_long_last_tick_is_not_flagged() {
    let mut playback = Playback::new(assignment().handout().scenario);
    playback.seek(1);
    playback.set("sim.rate", Setting::Number(10.0)).unwrap();
    while playback.advance(0.1) {}
    assert!(playback.simulation().time() > 2.01);
    assert_ne!(grade(&shared(&playback)).result, Standing::Flagged);
}

#[test]
fn a_students_value_replaces_the_teachers_own_change_of_an_unlocked_slider() {
    let mut file = file();
    file["unlocked"] = json!(["landing.gain", "foot_lock.weight"]);
    let assignment = Assignment::read(&file.to_string()).unwrap();
    let link = solved(|scenario| scenario["params"]["landing.gain"] = 2.into());
    let grade = assignment.grade(&Entry::list(&link).unwrap()[0]);
    assert_eq!((grade.result, grade.changed["landing.gain"]), (Standing::Pass, Setting::Number(2.0)));
}

#[test]
fn any_other_change_is_flagged_and_earns_nothing() {
    let honest = grade(&solved(|_| {}));
    for (place, value, flag) in [
        ("/params", json!({"foot_lock.weight": 1, "breath.gain": 0}), "changes the locked breath.gain from 1 to 0"),
        ("/input/2", json!({"at": 1.5, "move": [0, 0], "set": {"breath.gain": 0}}), "breath.gain to 0 at 1.5 s"),
        ("/input/1/set", json!({"landing.gain": 0.4}), "sets the locked landing.gain to 0.4 at 0.8 s"),
        ("/input/1/set", json!({}), "changes of the locked landing.gain"),
        ("/input/0/gait", json!("walk"), "changes the input, first at 0.1 s"),
        ("/input/2/at", json!(1.4), "changes the input, first at 1.4 s"),
        ("/input", json!([]), "changes the input"),
        ("/seconds", json!(3600), "changes the length from 2 s to 3600 s"),
        ("scene", json!("playground"), "changes the scene"),
        ("seed", json!(2), "changes the seed from 1 to 2"),
        ("imports", json!({"character": {"file": {"name": "other.glb"}}}), "changes the imports"),
    ] {
        let grade = grade(&solved(|scenario| match scenario.pointer_mut(place) {
            Some(field) => *field = value.clone(),
            None => scenario[place] = value.clone(),
        }));
        assert_eq!((grade.result, grade.pass, grade.metrics), (Standing::Flagged, false, honest.metrics), "{flag}");
        assert!(grade.reasons[0].contains(flag), "{:?} lacks {flag}", grade.reasons);
    }
}

#[test]
fn a_link_cannot_shorten_the_run_or_set_its_own_targets_or_locks() {
    let handout = assignment().handout().write();
    let eased = handout.replace("seconds=2", "seconds=0.1").replace("over=2", "over=0.1").replace("max:2", "max:999");
    assert_eq!(grade(&eased), grade(&handout));
    let unlocked = handout.replace("unlocked=", "breath.gain=0&unlocked=breath.gain,");
    assert_eq!(grade(&unlocked).result, Standing::Flagged);
}

#[test]
fn a_link_with_far_more_input_than_the_assignment_is_not_unpacked() {
    let link = jumps(20_000, 0);
    assert!(Link::read(&link).is_ok());
    assert!(
        grade(&link).reasons[0].contains("over 10003 entries, far more than the assignment's"),
        "{:?}",
        grade(&link)
    );
    assert_eq!(grade(&"#".repeat(200 << 10)).reasons, ["the link has 200 kB, far more than the assignment's"]);
}

#[test]
fn a_list_is_read_as_spreadsheets_and_mail_give_it() {
    let fragment = solved(|_| {});
    let url = format!("{ADDRESS}{fragment}");
    let lines = [
        ("", None, "\u{feff}Name\tLink".into()),
        ("", Some(true), url.clone()),
        ("Ann Lee", Some(true), format!("Ann Lee\t{url}\t2031-05-04")),
        ("", None, " \t,,".into()),
        ("Lee, Bo", Some(true), format!(r#""Lee, Bo","{url}""#)),
        ("Cut", Some(false), format!("Cut;{}", &url[..url.len() - 30])),
        ("Absent", Some(false), "Absent".into()),
        ("", Some(false), ADDRESS.into()),
        ("", Some(true), fragment.clone()),
        ("山田 #7", Some(true), format!("山田 #7: <{url}>.")),
        ("Di", Some(true), format!("Di:{fragment}")),
        ("Ed", Some(true), format!("[Ed]({url})")),
        ("Flo", Some(false), "Flo\tI was ill".into()),
        ("Gil", Some(true), format!("> Gil:\r\n> {}", wrapped(&url, 72, "\r\n> "))),
        ("Hal", Some(true), format!("Hal {}", wrapped(&url.replace('=', "=3D"), 40, "=\r\n"))),
        ("", Some(false), format!("#v=1&question={}", "x".repeat(Link::MAX_BYTES))),
        ("Ida", Some(true), format!("Ida - {url}")),
    ];
    let text = lines.iter().map(|line| line.2.as_str()).collect::<Vec<_>>().join("\r\n");
    let grades: Vec<Grade> = Entry::list(&text).unwrap().iter().map(|entry| assignment().grade(entry)).collect();
    let wanted =
        lines.iter().filter_map(|line| Some((line.0, if line.1? { Standing::Pass } else { Standing::Invalid })));
    let found: Vec<_> = grades.iter().map(|grade| (grade.name.as_str(), grade.result)).collect();
    assert_eq!(found, wanted.collect::<Vec<_>>());
    assert_eq!((grades[2].line, grades[3].reasons[0].contains("cut short")), (5, true));
}

#[test]
fn no_cell_of_the_csv_can_run_as_a_formula() {
    let names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\u{200b}=A1", "＝A1", "x;=A1", "x; \"=A1\"", "\"\"\"=A1\"\" x\""];
    let list = names.map(|name| format!("{name}\t#v=1&=cmd|';=calc'!A0=1")).join("\n");
    let grades: Vec<Grade> = Entry::list(&list).unwrap().iter().map(|entry| assignment().grade(entry)).collect();
    let csv = footwork::grades_csv(&assignment(), &grades);
    assert_eq!((csv.lines().count(), grades[0].name.as_str()), (names.len() + 1, "=1+1"));
    for cell in csv.split([',', ';', '\t', '\n']) {
        assert!(!cell.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@', '＝']), "{cell}");
    }
}

#[test]
fn a_bad_assignment_says_what_is_expected() {
    for (field, value, cause) in [
        ("version", Value::Null, r#"needs "version": 1"#),
        ("version", json!(2), "version 2 is newer"),
        ("sliders", json!([]), "(expected version, question, scenario, unlocked, targets, view, solution,"),
        ("scenario", Value::Null, r#"needs "scenario""#),
        ("scenario", json!(7), "assignment.scenario: must be an object"),
        ("scenario", json!("#n=9&v=1"), "assignment.scenario: as a link, the link was cut short"),
        ("scenario", json!({"input": [{"gait": "skip"}]}), "assignment.scenario.input[0].gait: unknown gait"),
        ("scenario", json!({"seconds": 0}), "at least 0.1 s"),
        ("view", json!("plots=mood"), r#"assignment.view: plots: unknown signal "mood""#),
        ("unlocked", json!("lean.gain"), r#"must be a list of parameters' ids, such as ["lean.gain"]"#),
        ("unlocked", json!(["lean.gian"]), r#"assignment.unlocked[0]: unknown parameter "lean.gian""#),
        ("targets", Value::Null, r#"needs "targets": a list such as [{"metric""#),
        ("targets", json!({"pop_cm": 2}), r#"targets.pop_cm: must be a range such as {"max": 2}"#),
        ("targets", json!([{"metric": "joy", "min": 1}]), r#"unknown metric "joy" (expected "#),
        ("targets", json!([{"metric": "pop_cm"}]), "targets[0]: needs a min, a max or both"),
        ("targets", json!([{"metric": "pop_cm", "below": 1}]), "(expected metric, min, max, points)"),
        ("targets", json!([{"metric": "pop_cm", "min": 2, "max": 1}]), "min 2 is above max 1"),
    ] {
        let mut file = file();
        file[field] = value;
        file.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        let refusal = Assignment::read(&file.to_string()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal} lacks {cause}");
    }
}

#[test]
fn a_bound_with_many_decimals_is_judged_to_as_many() {
    let slide = f64::from(run(scenario()).metrics.slide_worst_cm);
    for (margin, pass) in [(1e-4, true), (-1e-4, false)] {
        let mut file = file();
        file["targets"] = json!([{"metric": "slide_worst_cm", "max": slide + margin}]);
        let assignment = Assignment::read(&file.to_string()).unwrap();
        assert_eq!(assignment.grade(&Entry::list(&assignment.handout().write()).unwrap()[0]).pass, pass);
    }
}

#[test]
fn the_command_line_grades_files_from_windows_into_json_and_csv() {
    let [task, list, csv] =
        ["task.json", "list.txt", "grades.csv"].map(|name| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")));
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let footwork = |arguments: &[&str]| Command::new(env!("CARGO_BIN_EXE_footwork")).args(arguments).output().unwrap();
    fs::write(&task, utf_16(&assignment().to_json().replace('\n', "\r\n"))).unwrap();
    let handout: Value = serde_json::from_slice(&footwork(&["link", &task]).stdout).unwrap();
    let handout = handout["link"].as_str().unwrap();
    fs::write(&list, utf_16(&format!("Zoë\t{}\r\nAl\t#v=9\r\n{handout}\r\n", solved(|_| {})))).unwrap();

    let rows: Value = serde_json::from_slice(&footwork(&["grade", &task, &list, "--csv", &csv]).stdout).unwrap();
    assert_eq!([0, 1, 2].map(|row| rows[row]["result"].as_str().unwrap()), ["pass", "invalid", "fail"]);
    let table = fs::read_to_string(&csv).unwrap();
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[0].contains(",changed,lean.gain,foot_lock.weight,sim.rate,slide_worst_cm,plants,"), "{table}");
    assert!(lines[1].starts_with("1,Zoë,pass,,foot_lock.weight=1,1,1,60,"), "{table}");
    assert_eq!(lines[1].split(',').nth(8).unwrap().parse().ok(), rows[0]["metrics"]["slide_worst_cm"].as_f64());

    for arguments in [["grade", &list, &task, "--csv", &csv], ["grade", &task, &list, "--csv", &list]] {
        assert_eq!(footwork(&arguments).status.code(), Some(2));
    }
    assert_eq!(fs::read_to_string(&csv).unwrap(), table);
}
