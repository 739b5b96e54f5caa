//! Diagrams of how clips are chosen, timed and joined.

use anim::Inertializer;
use footwork_figures::{Align, Drawing, Graph, Style, polar};
use glam::{Vec2, vec2};

use super::parts::{COLUMN, FLOOR, MIDDLE, WHOLE, bar, gauge, key};
use super::seen::{Seen, furthest, placed};
use super::{HEIGHT, WIDTH};
use crate::graph::Playhead;
use crate::math::{ramp, wrap_phase};
use crate::nodes::InertializationNode;
use crate::replay::Explanation;
use crate::trace::{Event, Signal};

/// The box of a graph that fills the drawing.
const FULL: [Vec2; 2] = [vec2(8.0, 22.0), vec2(WIDTH - 8.0, HEIGHT - 22.0)];

pub fn offset(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = seen.around(&["inertialization"])?.map(placed);
    let (elapsed, duration) = seen.run.player().state_of::<InertializationNode>()?.progress();
    let lens = seen.beside(seen.capsule().position, FLOOR, WHOLE);
    lens.figure(drawing, "joint", Style::Thin, &seen.joints_before());
    lens.figure(drawing, "muted", Style::Dashed, &poses[0]);
    lens.figure(drawing, "transition", Style::Plain, &seen.joints());
    key(
        drawing,
        &[
            ("joint", Style::Thin, "a tick ago"),
            ("muted", Style::Dashed, "new clip"),
            ("transition", Style::Plain, "shown"),
        ],
    );
    let graph = Graph { corners: [vec2(COLUMN, 84.0), FULL[1]], x: [-0.1, 0.5], y: [0.0, 1.0] };
    let left = |time: f32| {
        if time < 0.0 {
            1.0
        } else if time < duration {
            Inertializer::kept(time / duration)
        } else {
            0.0
        }
    };
    graph.axes(drawing, ["time", "offset kept"]);
    drawing.pen("transition", Style::Plain).line(graph.curve(left));
    drawing.pen("text", Style::Plain).dot(graph.at(elapsed, left(elapsed)), 4.0);
    let (apart, jolt) = (furthest(&poses[0], &poses[1]), seen.value(Signal::JointJolt));
    Some(match duration {
        0.0 => format!("A cut is not faded, so joints go straight to the new clip. This tick's jolt is {jolt:.0} cm."),
        _ => format!(
            "An offset of {apart:.0} cm from the new clip fades over {duration:.2} s. This tick's jolt is {jolt:.0} cm."
        ),
    })
}

pub fn gaits(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (gait, speed) = (&seen.params().gait, seen.value(Signal::Speed));
    let speeds = [gait.walk_speed, gait.jog_speed, gait.run_speed, gait.sprint_speed];
    let graph = Graph {
        corners: [vec2(8.0, 40.0), vec2(WIDTH - 8.0, 104.0)],
        x: [0.0, speeds[3].max(speed) * 1.15],
        y: [0.0, 1.0],
    };
    let (space, mut used) = (Explanation::of(seen.run, "hips")?.space, Vec::new());
    drawing.pen("muted", Style::Thin).line([graph.at(0.0, 0.0), graph.corners[1]]);
    drawing.label("muted", vec2(8.0, 10.0), Align::Start, "each clip's weight, at its own speed");
    for ((name, own), row) in ["walk", "jog", "run", "sprint"].into_iter().zip(speeds).zip(&space.weights) {
        let (weight, foot): (f32, _) = (row.iter().sum(), graph.at(own, 0.0));
        drawing
            .pen("gait", Style::Filled)
            .rectangle(foot - Vec2::X * 9.0, graph.at(own, weight) + Vec2::X * 9.0)
            .dot(foot, 3.0);
        drawing.label("text", foot + Vec2::Y * 11.0, Align::Middle, name);
        if weight > 0.005 {
            drawing.label(
                "text",
                graph.at(own, weight) - Vec2::Y * 9.0,
                Align::Middle,
                format!("{:.0}%", 100.0 * weight),
            );
            used.push(format!("{:.0}% {name}", 100.0 * weight));
        }
    }
    let wanted = graph.at(speed, 0.0);
    drawing.pen("speed", Style::Plain).arrow(wanted + Vec2::Y * 42.0, wanted + Vec2::Y * 20.0);
    drawing.label("speed", wanted + vec2(8.0, 37.0), Align::Start, "speed");
    Some(format!(
        "At {speed:.1} m/s the pose is {}.",
        if used.is_empty() { "no gait's".into() } else { used.join(" + ") }
    ))
}

pub fn sync(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let mut clips = seen.clips();
    clips.truncate(2);
    clips.sort_by(|a, b| a.0.motion.name.cmp(&b.0.motion.name));
    for (row, (Playhead { motion, time }, weight)) in clips.iter().enumerate() {
        let top = 22.0 + 62.0 * row as f32;
        let x = |share: f32| 8.0 + (WIDTH - 16.0) * share;
        drawing.label(
            "text",
            vec2(8.0, top - 12.0),
            Align::Start,
            format!("{}, weight {:.0}%", motion.name.replace('_', " "), 100.0 * weight),
        );
        drawing.pen("muted", Style::Thin).rectangle(vec2(x(0.0), top), vec2(x(1.0), top + 30.0));
        for (foot, ink) in ["foot_lock.left", "foot_lock.right"].into_iter().enumerate() {
            let y = top + 8.0 + 14.0 * foot as f32;
            let shares = (0..60).map(|step| step as f32 / 60.0);
            for share in shares.filter(|share| motion.contact[foot].at(share * motion.duration()) > 0.0) {
                drawing.pen(ink, Style::Bold).line([vec2(x(share), y), vec2(x(share + 1.0 / 60.0), y)]);
            }
        }
        let playhead = x(ramp(0.0, motion.duration(), *time));
        drawing
            .pen("text", Style::Plain)
            .line([vec2(playhead, top - 4.0), vec2(playhead, top + 34.0)])
            .dot(vec2(playhead, top + 34.0), 4.0);
    }
    drawing.label("foot_lock.left", vec2(8.0, HEIGHT - 12.0), Align::Start, "left foot down");
    drawing.label("foot_lock.right", vec2(120.0, HEIGHT - 12.0), Align::Start, "right foot down");
    let phases: Vec<String> =
        clips.iter().map(|(playhead, _)| format!("{:.2}", wrap_phase(playhead.phase()))).collect();
    Some(format!("The playheads are at phase {} of their strides.", phases.join(" and ")))
}

pub fn distance(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (playhead, state) = (seen.clips().first()?.0, seen.state());
    let (motion, stride) = (&playhead.motion, seen.run.trace().get(Signal::GaitStride).unwrap_or(1.0));
    let metres = |time: f32| motion.root.distance().at(time) * stride;
    let graph =
        Graph { corners: FULL, x: [0.0, motion.duration()], y: [0.0, metres(motion.duration()).max(0.1) * 1.1] };
    graph.axes(drawing, ["clip's time", "metres that the clip covers"]);
    drawing.pen("clip", Style::Plain).line(graph.curve(metres));
    let here = graph.at(playhead.time, metres(playhead.time));
    drawing.pen("muted", Style::Dashed).line([here.with_x(FULL[0].x), here, here.with_y(FULL[1].y)]);
    drawing.pen("text", Style::Plain).dot(here, 4.0);
    let (own, speed) = (root_speed(playhead, playhead.time) * stride, seen.value(Signal::Speed));
    let rate = seen.run.trace().get(Signal::ClipRate).unwrap_or(1.0);
    let words =
        if seen.params().transition.distance_matching { "playhead set by metres" } else { "playhead set by the clock" };
    drawing.label("text", FULL[1] - vec2(0.0, 12.0), Align::End, words);
    Some(format!(
        "In the {state}, the clip plays at {rate:.2}× and covers {:.1} m/s. The capsule covers {speed:.1}.",
        own * rate
    ))
}

/// Of a clip's root at one of its times, in m/s.
fn root_speed(Playhead { motion, .. }: &Playhead, time: f32) -> f32 {
    let [from, to] = [-0.02, 0.02].map(|by| (time + by).clamp(0.0, motion.duration()));
    (motion.root.distance().at(to) - motion.root.distance().at(from)).abs() / (to - from).max(1e-3)
}

pub fn stop_phase(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let count: u8 = if seen.params().transition.four_stops { 4 } else { 2 };
    let on_ring = |phase: f32| polar(MIDDLE, 360.0 * phase, 58.0);
    drawing.pen("muted", Style::Thin).circle(MIDDLE, 58.0);
    (0..count).for_each(|stop| {
        _ = drawing.pen("transition", Style::Plain).dot(on_ring(f32::from(stop) / f32::from(count)), 6.0)
    });
    key(
        drawing,
        &[
            ("transition", Style::Bold, "a stop clip"),
            ("gait.phase", Style::Plain, "legs' phase"),
            ("stop", Style::Plain, "gap"),
        ],
    );
    // A stop is judged by the phase at which it was entered.
    let stops = seen.run.clips().gaits().iter().flat_map(|gait| gait.stops.iter().enumerate());
    let playing = seen.clips().first().and_then(|(now, _)| stops.into_iter().find(|(_, stop)| stop.is(&now.motion)));
    let Some((marker, gap)) = playing.map(|(index, _)| index as f32 / 4.0).zip(seen.run.trace().get(Signal::StopGap))
    else {
        drawing.pen("gait.phase", Style::Plain).arrow(MIDDLE, on_ring(seen.value(Signal::GaitPhase)));
        return Some(format!("One stride is once round. {count} stops wait on it, and the nearest will be taken."));
    };
    drawing.pen("stop", Style::Tinted).wedge(MIDDLE, 58.0, [360.0 * marker, 360.0 * (marker + gap)]);
    drawing.pen("stop", Style::Plain).arc(MIDDLE, 58.0, [360.0 * marker, 360.0 * (marker + gap)]);
    drawing.pen("gait.phase", Style::Plain).arrow(MIDDLE, on_ring(marker + gap));
    gauge(drawing, "stop", 0, gap.abs() / 0.25, format!("gap {:.2}", gap.abs()));
    Some(format!("The nearest of {count} stops was {:.2} of a stride from where the legs were.", gap.abs()))
}

pub fn entry(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (playhead, speed) = (seen.clips().first()?.0, seen.value(Signal::Speed));
    let graph = Graph { corners: FULL, x: [0.0, playhead.motion.duration()], y: [0.0, 7.0] };
    graph.axes(drawing, ["clip's time", "speed the clip was made for"]);
    drawing.pen("clip", Style::Plain).line(graph.curve(|time| root_speed(playhead, time)));
    if playhead.motion.marker > 0.0 {
        drawing.pen("muted", Style::Dashed).line([0.0, 7.0].map(|y| graph.at(playhead.motion.marker, y)));
        drawing.label("muted", graph.at(playhead.motion.marker, 0.0) + Vec2::Y * 12.0, Align::Middle, "braking begins");
    }
    let mut entered_at = None;
    if let Some(((), age)) = seen.latest(|event| matches!(event, Event::State { .. }).then_some(())) {
        let entered = seen.history(Signal::ClipTime, age).map(|(_, time)| time).find(|time| time.is_finite());
        let played = entered.into_iter().flat_map(|from| [from, playhead.time]).map(|time| graph.at(time, 0.0));
        drawing.pen("clip", Style::Bold).line(played);
        entered_at = entered;
    }
    let own = root_speed(playhead, playhead.time);
    let [clip, capsule] = [own, speed].map(|speed| graph.at(playhead.time, speed));
    drawing.pen("warning", Style::Plain).line([clip, capsule]);
    drawing.pen("clip", Style::Plain).dot(clip, 4.0);
    drawing.pen("speed", Style::Plain).circle(capsule, 6.0);
    drawing.label("speed", capsule + vec2(10.0, -8.0), Align::Start, "capsule");
    let begun = entered_at.map_or(String::new(), |time| {
        if time < 0.1 { " began at its start, and".into() } else { format!(" skipped to {time:.1} s, and") }
    });
    Some(format!("The {} clip{begun} is now made for {own:.1} m/s. The capsule is doing {speed:.1}.", seen.state()))
}

pub fn directions(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (space, facing) = (Explanation::of(seen.run, "hips")?.space, seen.turned(seen.facing()));
    let is_strafing = seen.state() == "strafe";
    for column in 0..8 {
        let angle = 45.0 * (column as f32 - 3.0);
        let weight: f32 = space.weights.iter().filter(|_| is_strafing).filter_map(|row| row.get(column)).sum();
        let at = polar(MIDDLE, facing + angle, 56.0);
        drawing.pen("muted", Style::Thin).circle(at, 14.0);
        drawing.pen("strafe", Style::Plain).dot(at, 14.0 * weight.sqrt());
    }
    drawing.pen("yaw", Style::Bold).line([-90.0, 90.0].map(|side| polar(MIDDLE, facing + side, 12.0)));
    drawing.pen("yaw", Style::Plain).arrow(MIDDLE, polar(MIDDLE, facing, 26.0));
    let velocity = seen.capsule().velocity.clamp_length_max(1.0);
    drawing.pen("speed", Style::Plain).arrow(MIDDLE, seen.above(glam::Vec3::ZERO, MIDDLE, 42.0).of(velocity));
    key(
        drawing,
        &[("yaw", Style::Plain, "facing"), ("speed", Style::Plain, "travel"), ("strafe", Style::Bold, "clip's weight")],
    );
    let jolt = seen.value(Signal::JointJolt);
    gauge(drawing, "joint", 0, jolt / 40.0, format!("jolt {jolt:.0} cm"));
    Some(match seen.params().strafe.blend {
        _ if !is_strafing => "No direction's clip is playing.".into(),
        false => format!("Only the nearest direction's clip plays, so at a change the legs jump: now by {jolt:.0} cm."),
        true => "The clips of the nearest directions are blended, so the legs change smoothly.".into(),
    })
}

pub fn root(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let Some(track) = seen.run.trace().get(Signal::RootSpeed) else {
        return Some("Root motion is off: the capsule moves first, and the clips follow.".into());
    };
    let speed = seen.value(Signal::Speed);
    let rows = [
        ("root_motion", "The clip's speed, which the feet fit", track),
        ("speed", "The capsule's speed", speed),
        ("warning", "What is left over: slide", (speed - track).abs()),
    ];
    for (row, (ink, name, value)) in rows.into_iter().enumerate() {
        let y = 16.0 + 46.0 * row as f32;
        drawing.label("text", vec2(4.0, y), Align::Start, name);
        bar(drawing, ink, vec2(4.0, y + 12.0), WIDTH - 8.0, value / 6.0);
    }
    Some(format!("The root asks for {track:.2} m/s, and the capsule does {speed:.2}."))
}
