//! Homework that is built, coded and written; that varies by student; and that has hidden runs.

use footwork::{Assignment, Audit, Entry, Grade, Link, SharedGraph, Simulation, Standing, Work, name_equals};
use serde_json::{Value, json};

use crate::common::program::{folder, footwork, printed, refusal};

const TUNE: &str = include_str!("../../examples/tune.json");
const BUILD: &str = include_str!("../../examples/build.json");
const CODE: &str = include_str!("../../examples/code.json");

pub fn read(text: &str) -> Assignment {
    Assignment::read(text).unwrap()
}

pub fn changed(text: &str, change: impl Fn(&mut Value)) -> String {
    let mut file = serde_json::from_str(text).unwrap();
    change(&mut file);
    file.to_string()
}

/// A student's link, as the page makes it: from the link that was handed out, and not from the teacher's file.
pub fn link(file: &str, student: &str, change: impl Fn(&mut Work)) -> String {
    let version = read(&read(file).handout().write()).version(student);
    let mut work = version.untouched(student);
    work.answer.written = vec![format!("{student} says why.")];
    change(&mut work);
    version.answer(&work).write()
}

pub fn solved(file: &str, student: &str) -> String {
    let found = Link::read(&Audit::new(&read(file), student).finish().answer).unwrap();
    let source = found.view.answer.unwrap_or_default().source;
    let run = Simulation::new(found.scenario);
    link(file, student, |work| {
        (work.params, work.graph) = (*run.params(), run.scenario().graph().clone());
        work.answer.source = source.clone();
    })
}

fn grade(file: &str, name: &str, link: &str) -> Grade {
    read(file).grade(&Entry::list(&format!("{name}\t{link}")).unwrap()[0])
}

fn graph(change: impl Fn(&mut Value)) -> SharedGraph {
    let mut graph = serde_json::from_str::<Value>(BUILD).unwrap()["solution"]["graph"].take();
    change(&mut graph);
    SharedGraph::from_json(&graph.to_string()).unwrap()
}

fn coded(source: &str) -> Grade {
    grade(CODE, "Ann Lee", &link(CODE, "Ann Lee", |work| work.answer.source = Some(source.into())))
}

#[test]
fn each_sample_passes_with_its_solution_and_fails_untouched() {
    for (file, out_of) in [(TUNE, 8.0), (BUILD, 7.0), (CODE, 6.0)] {
        read(file).check_targets().unwrap();
        let right = grade(file, "Ann Lee", &solved(file, "Ann Lee"));
        assert_eq!((right.result, right.points, right.out_of), (Standing::Pass, out_of, out_of), "{right:?}");
        let untouched = grade(file, "Ann Lee", &link(file, "Ann Lee", |_| {}));
        assert!(untouched.result == Standing::Fail && untouched.points < out_of, "{untouched:?}");
        assert!(!grade(file, "Ann Lee", &read(file).handout().write()).pass);
        assert_eq!(read(&read(file).to_json()), read(file));
    }
}

#[test]
fn every_version_can_be_passed_and_hardly_any_with_another_student_s_values() {
    let names: Vec<String> = (0..60).map(|number| format!("Student {}", 2_040_100 + number)).collect();
    let found: Vec<_> = names.iter().map(|name| Audit::new(&read(TUNE), name).finish()).collect();
    assert!(found.iter().all(|it| it.can_be_passed && !it.passes_untouched));
    // The soak tries every pair.
    let others = if crate::common::seeds(59) > 10 { 59 } else { 3 };
    let pairs: Vec<_> = (0..60).flat_map(|to| (1..=others).map(move |ahead| (to, (to + ahead) % 60))).collect();
    let passes = |&&(to, from): &&(usize, usize)| {
        let copy = |work: &mut Work| found[from].sliders.iter().for_each(|(id, &it)| work.params.set(id, it).unwrap());
        grade(TUNE, &names[to], &link(TUNE, &names[to], copy)).pass
    };
    let passed = pairs.iter().filter(passes).count();
    println!("{passed} of {} copies pass", pairs.len());
    assert!(10 * passed < pairs.len(), "{passed} of {}", pairs.len());
}

#[test]
fn a_version_follows_from_the_name_however_it_is_spelled_and_from_any_link() {
    let (file, version) = (read(TUNE), |from: &Assignment, name| from.handout_for(name));
    let zoe = version(&file, "Zoë O’Brien");
    assert_eq!(version(&file, " o'brien,  ZOE").scenario, zoe.scenario);
    assert_ne!(version(&file, "Zoe Brien").view.targets, zoe.view.targets);
    assert_eq!(version(&read(&version(&file, "Bo Ek").write()), "Zoë O’Brien"), zoe);

    // Links that students hold must keep their versions, in any release.
    let ann = version(&file, "Ann Lee").write();
    let drawn = ["&lean.half_life=0&gait.run_speed=4.29&", "=lean_deg:min:14.75:max:16.25:points:2,stop_m:min:1.49:"];
    assert!(drawn.iter().all(|part| ann.contains(part)), "{ann}");
}

#[test]
fn the_seed_and_the_scene_vary_too() {
    let file = read(&changed(TUNE, |file| file["vary"] = json!({"seed": true, "scenes": ["flat", "playground"]})));
    let links: Vec<String> = (0..12).map(|name| file.handout_for(&name.to_string()).write()).collect();
    let field = |key: &str| -> std::collections::BTreeSet<_> {
        links.iter().map(|link| link.split('&').find(|field| field.starts_with(key)).unwrap()).collect()
    };
    assert_eq!((field("seed=").len(), field("scene=").len()), (12, 2));
}

#[test]
fn a_version_that_is_impossible_or_already_passed_is_reported() {
    let impossible = changed(TUNE, |file| file["vary"]["targets"]["lean_deg"] = json!([80, 90]));
    let found = Audit::new(&read(&impossible), "Ann").finish();
    assert!(!found.can_be_passed && found.reasons[0].starts_with("lean_deg is"), "{found:?}");
    let easy = changed(TUNE, |file| {
        (file["targets"], file["vary"]) = (json!([{"metric": "plants", "min": 1}]), json!({"seed": true}));
    });
    let place = folder("versions", &[("easy.json", easy.as_bytes()), ("class.txt", b"Name,Link\nAnn Lee,\nBo Ek,")]);
    let output = footwork(&place, &["versions", "easy.json", "class.txt"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains(r#""Bo Ek" passes untouched"#));
}

#[test]
fn a_link_that_was_made_under_another_name_is_flagged() {
    let anns = solved(TUNE, "Ann Lee");
    for name in ["Lee, Ann", "Ann Marie Lee", "leeann", "ann.lee@example.edu", ""] {
        assert_eq!(grade(TUNE, name, &anns).result, Standing::Pass, "{name}");
    }
    let copied = grade(TUNE, "Ann Wu", &anns);
    assert_eq!((copied.result, copied.points), (Standing::Flagged, 0.0));
    assert_eq!(copied.reasons, [r#"was made under the name "Ann Lee""#]);

    let list = format!("Name,ID number,Link\nAnn Lee,204,\"{0}\"\nBo Ek,205,\"{0}\"", solved(TUNE, "204"));
    let results: Vec<_> = Entry::list(&list).unwrap().iter().map(|entry| read(TUNE).grade(entry).result).collect();
    assert_eq!(results, [Standing::Pass, Standing::Flagged]);
}

#[test]
fn the_link_holds_nothing_hidden_and_is_refused_for_grading() {
    for file in [TUNE, BUILD, CODE] {
        let handout = read(file).handout().write();
        let other = changed(file, |file| {
            file["hidden"] = json!([{"name": "Another", "seed": 7}]);
            match file["solution"]["source"].as_str() {
                Some(source) => file["solution"]["source"] = source.replace("tipped", "secret").into(),
                None => file["solution"] = json!({"params": {"lean.gain": 2}}),
            }
        });
        assert_eq!(read(&other).handout().write(), handout);
        assert_eq!(serde_json::from_str::<Value>(&read(&handout).brief()).unwrap()["hidden"], true);

        let copy = read(&handout).to_json();
        let place = folder("withheld", &[("list.txt", handout.as_bytes()), ("copy.json", copy.as_bytes())]);
        for students in [&handout, "copy.json"] {
            assert!(refusal(&place, &["grade", students, "list.txt"]).contains("without its hidden runs"));
        }
    }
    // With nothing hidden, the right answers in the link are enough.
    let open = changed(CODE, |file| file["hidden"] = json!([]));
    assert!(grade(&read(&open).handout().write(), "Ann", &solved(&open, "Ann")).pass);
}

#[test]
fn a_graph_that_only_fits_the_open_run_fails_the_hidden_one_and_opens_at_its_worst() {
    let only_walks = graph(|graph| (2..4).for_each(|node| graph["nodes"][node]["clip"] = "walk".into()));
    let entry = &Entry::list(&link(BUILD, "Ann", |work| work.graph = only_walks.clone())).unwrap()[0];
    let grade = read(BUILD).grade(entry);
    assert!(grade.targets.iter().all(|mark| mark.met) && !grade.hidden[0].met, "{grade:?}");
    assert_eq!((grade.name.as_str(), grade.result, grade.points), ("Ann", Standing::Fail, 4.0));

    let watched = Link::read(&read(BUILD).watch(entry, &grade).unwrap().write()).unwrap();
    let mut run = Simulation::new(watched.scenario);
    (0..watched.view.paused.unwrap()).for_each(|_| run.step());
    let so_far = run.metrics().slide_worst_cm;
    while !run.finished() {
        run.step();
    }
    assert_eq!(so_far, run.metrics().slide_worst_cm);
    assert_eq!(grade.hidden[0].value, Some((f64::from(run.metrics().slide_mean_cm) * 100.0).round() / 100.0));
}

#[test]
fn only_the_parts_and_the_kinds_that_are_allowed_may_change() {
    let reasons = |file: &str, graph: &SharedGraph| {
        let grade = grade(file, "Ann", &link(BUILD, "Ann", |work| work.graph = graph.clone()));
        if grade.result == Standing::Flagged { grade.reasons[0].clone() } else { String::new() }
    };
    let leaning = graph(|graph| graph["nodes"][6]["kind"] = "lean".into());
    assert!(reasons(BUILD, &leaning).starts_with("adds a lean node"));
    assert_eq!(reasons(&changed(BUILD, |file| file["graph"] = true.into()), &leaning), "");

    let nod = json!({"nod": {"seconds": 1, "curves": {}}});
    let keyed = graph(|graph| graph["clips"] = nod.clone());
    assert_eq!(reasons(BUILD, &keyed), "changes the clips");
    let only_clips = changed(BUILD, |file| {
        (file["graph"], file["clips"]) = (false.into(), true.into());
        file["scenario"]["graph"] = file["solution"]["graph"].clone();
    });
    assert_eq!(reasons(&only_clips, &keyed), "");
    assert_eq!(reasons(&only_clips, &leaning), "changes the graph");
}

#[test]
fn code_that_fits_only_the_open_inputs_loses_the_hidden_points() {
    let source = serde_json::from_str::<Value>(CODE).unwrap()["solution"]["source"].as_str().unwrap().to_owned();
    let fitted = coded(&source.replace("/ limit", "/ 8.0"));
    assert!(fitted.trials.iter().all(|mark| mark.met));
    assert_eq!((fitted.result, fitted.points), (Standing::Fail, 4.0), "{fitted:?}");
    assert!(fitted.reasons[0].starts_with("A slanting push, with another limit: "), "{:?}", fitted.reasons);
}

#[test]
fn code_that_never_ends_or_cannot_be_read_earns_nothing_from_our_own() {
    let endless = coded("fn lean(a, b, c, d) {\n  loop {}\n}");
    assert_eq!((endless.result, endless.points), (Standing::Fail, 0.0));
    assert!(endless.targets[0].met && endless.reasons[0].contains("line 2: it took over"), "{endless:?}");
    assert_eq!(endless.worst.unwrap().of, "script");
    let unread = coded("fn lean(a, b, c, d) {\n  [0.0,\n}");
    assert!(unread.points == 0.0 && unread.reasons[0].starts_with("its code cannot be read: line 3"), "{unread:?}");
}

#[test]
fn a_teacher_s_function_need_not_move_the_character() {
    let file = json!({"version": 1, "scenario": {"seconds": 1},
        "exercise": {"starter": "// fn old(x)\nfn speed(height, gravity) { 0.0 }", "trials": [
            {"label": "On Earth", "range": [0, 2], "steps": 4, "arguments": "[t, 9.8]"}]},
        "solution": {"source": "fn speed(height, gravity) { sqrt(2.0 * gravity * height) }"}})
    .to_string();
    let answer =
        |source: &str| grade(&file, "Ann", &link(&file, "Ann", |work| work.answer.source = Some(source.into())));
    assert!(answer("fn speed(h, g) { pow(2.0 * g * h, 0.5) }").pass);
    assert_eq!(answer("fn speed(h, g) { sqrt(g * h) }").reasons, ["On Earth: 1 of 5 answers are right"]);
}

#[test]
fn a_teacher_s_mistake_is_named_with_its_place() {
    type Mistake = (&'static str, &'static str, Value, &'static str);
    let mistakes: [Mistake; 11] = [
        (
            CODE,
            "/exercise/trials/1/arguments",
            json!("[t]"),
            "trials[1]: arguments: they must be a list for [acceleration,",
        ),
        (CODE, "/exercise/trials/0/arguments", json!("[x"), "trials[0]: arguments: x is not known"),
        (CODE, "/exercise/trials/0/steps", json!(0), "1 to 200 steps"),
        (CODE, "/exercise/starter", json!("fn other() {}"), "starter: line 1: it needs fn lean("),
        (CODE, "/solution/source", json!("fn lean(a, b, c, d) { [1.0 / a.z, 0.0] }"), "at t = 0, the solution stops"),
        (CODE, "/solution", json!({}), r#"need a "source""#),
        (TUNE, "/vary/params", json!({"gait.run_speed": [1, 5]}), "gait.run_speed is out of range"),
        (TUNE, "/vary/params", json!({"gait.sync": [0, 1]}), "is a switch"),
        (TUNE, "/vary/targets", json!({"sink_cm": [1, 5]}), "on which there is no target"),
        (TUNE, "/hidden/0", json!({"params": {"lean.gain": 1}}), "lean.gain, which is the student's"),
        (BUILD, "/graph", json!(["clips"]), r#"graph[0]: unknown kind of node "clips""#),
    ];
    for (file, place, value, words) in mistakes {
        let said =
            Assignment::read(&changed(file, |file| *file.pointer_mut(place).unwrap() = value.clone())).unwrap_err();
        assert!(said.to_string().contains(words), "{said}");
    }
}

#[test]
fn equal_answers_name_each_other_and_keep_their_results() {
    let source = serde_json::from_str::<Value>(CODE).unwrap()["solution"]["source"].as_str().unwrap().to_owned();
    let mut grades =
        [source.clone(), format!("// Mine.\n{}", source.replace("    ", "\t")), source.replace("tipped", "v")]
            .map(|source| coded(&source));
    grades.iter_mut().zip(["Ann", "", "Cy"]).for_each(|(grade, name)| grade.name = name.into());
    name_equals(&mut grades);
    assert_eq!(json!(grades.each_ref().map(|grade| &grade.same_as)), json!([["line 1"], ["Ann"], []]));
    assert!(grades.iter().all(|grade| grade.pass));

    let mut grades = [("Ann", "The lock."), ("Bo", " the  LOCK."), ("Cy", ""), ("Di", "")]
        .map(|(name, words)| grade(TUNE, name, &link(TUNE, name, |work| work.answer.written = vec![words.into()])));
    name_equals(&mut grades);
    assert_eq!(json!(grades.each_ref().map(|grade| &grade.same_words_as)), json!([["Bo"], ["Ann"], [], []]));
    assert_eq!(grades[2].reasons.last().unwrap(), "leaves question 1 unanswered");
}

#[test]
fn answer_files_are_graded_from_a_folder_and_a_bad_one_stops_nothing() {
    let (anns, bos) = (solved(BUILD, "Ann Lee"), solved(BUILD, "Bo Ek"));
    let huge = format!("{}&graph={}", &anns[..20], "A".repeat(3 << 20));
    let files: [(&str, &[u8]); 8] = [
        ("task.json", BUILD.as_bytes()),
        ("in/.DS_Store", b"\0\0"),
        ("in/Ann Lee_71_assignsubmission_file_/answer.txt", anns.as_bytes()),
        ("in/Cy Wu_72_assignsubmission_file_/answer.txt", anns.as_bytes()),
        ("in/cut.txt", &anns.as_bytes()[..200]),
        ("in/ekbo_LATE_5512_90_answer.txt", bos.as_bytes()),
        ("in/essay.docx", b"PK\x03\x04\0\0\0\0\0\0\"\n"),
        ("in/huge.txt", huge.as_bytes()),
    ];
    let place = folder("answer-files", &files);
    let rows = printed(&place, &["grade", "task.json", "in", "--canvas", "canvas.csv"]);
    let rows: Value = rows.as_array().unwrap().iter().map(|row| json!([row["name"], row["result"]])).collect();
    let wanted = [
        ["Ann Lee", "pass"],
        ["Cy Wu", "flagged"],
        ["cut.txt", "invalid"],
        ["ekbo", "pass"],
        ["essay.docx", "invalid"],
        ["huge.txt", "invalid"],
    ];
    assert_eq!(rows, json!(wanted));
    assert!(std::fs::read_to_string(place.join("canvas.csv")).unwrap().ends_with("\r\nekbo,5512,,,,7\r\n"));
}

#[test]
fn the_gradebooks_get_only_students_whom_they_can_find_and_marks_that_are_final() {
    let title = changed(BUILD, |file| file["title"] = "=Week 2, graphs".into());
    let [anns, bos] =
        [solved(BUILD, "Ann Lee"), link(BUILD, "Bo Ek", |work| work.answer.written = vec!["=1+1".into()])];
    let rows = format!(
        "1,Ann Lee,ann@x.edu,\"{anns}\"\n2,Bo Ek,anonymous,\"{bos}\"\n3,Cy Wu,cy@x.edu,\"{anns}\"\n4,Di Ng,di@x.edu,"
    );
    let list = format!("ID,Name,Email,Link\n{rows}");
    let bare = format!("Ann Lee\t{anns}");
    let place = folder(
        "gradebooks",
        &[("task.json", title.as_bytes()), ("list.csv", list.as_bytes()), ("bare.txt", bare.as_bytes())],
    );
    let output = footwork(
        &place,
        &["grade", "task.json", "list.csv", "--moodle", "m.csv", "--canvas", "c.csv", "--csv", "all.csv"],
    );
    let table = |name: &str| std::fs::read_to_string(place.join(name)).unwrap().replace("\r\n", "\n");
    assert_eq!(table("m.csv"), "Email address,Full name,\"'=Week 2, graphs\",Feedback\nann@x.edu,Ann Lee,7,\n");
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,\"'=Week 2, graphs\"\nPoints Possible,,,,,7\nAnn Lee,,,ann@x.edu,,7\nBo Ek,,,,,0\n";
    assert_eq!(table("c.csv"), canvas);
    assert!(String::from_utf8_lossy(&output.stderr).contains("Moodle leaves out Bo Ek; Cy Wu; Di Ng"));
    assert!(
        table("all.csv").contains(",7,7,2,1,1,3,Ann Lee,Cy Wu,Cy Wu,Ann Lee says why.\n")
            && table("all.csv").contains(",'=1+1\n")
    );
    assert!(refusal(&place, &["grade", "task.json", "bare.txt", "--moodle", "m.csv"]).contains("the list has none"));
}
