//! Diagrams of the whole body: against the world, under physics, and worn by another character.

use footwork_figures::{Align, Drawing, Style};
use glam::{Vec2, Vec3, vec2};

use super::WIDTH;
use super::parts::{COLUMN, FLOOR, Joints, Lens, MIDDLE, WHOLE, gauge, key};
use super::seen::{Seen, joints_of, placed};
use crate::formats::Verb;
use crate::math::{Transform, planar};
use crate::rig::{self, HEAD, HIPS};
use crate::trace::{Event, Lying, Side, Signal};
use crate::world::{CAPSULE_HEIGHT, CAPSULE_RADIUS};

fn capsule(seen: &Seen, drawing: &mut Drawing, lens: &Lens) {
    let (foot, radius) = (lens.of(seen.capsule().position), CAPSULE_RADIUS * lens.scale());
    let [low, high] = [radius, CAPSULE_HEIGHT * lens.scale() - radius].map(|height| foot - Vec2::Y * height);
    let mut pen = drawing.pen("position", Style::Thin);
    pen.arc(high, radius, [-90.0, 90.0]).arc(low, radius, [90.0, 270.0]);
    [-radius, radius].into_iter().for_each(|side| _ = pen.line([low, high].map(|end| end + Vec2::X * side)));
}

/// A cut through the world about the hips, across the whole drawing, as the camera sees it.
fn section(seen: &Seen, drawing: &mut Drawing, origin: Vec3, scale: f32) -> Lens {
    let floor = seen.run.world().ground_below(origin + Vec3::Y * 0.2);
    let lens = seen.along(seen.camera + 90.0, origin.with_y(floor), vec2(WIDTH / 2.0, 128.0), scale);
    lens.ground(drawing, seen.run.world(), WIDTH);
    lens
}

pub fn suspension(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (now, speed) = (seen.joints()[HIPS], seen.value(Signal::Speed).max(0.5));
    let lens = seen.beside(now - Vec3::Y * 0.95, vec2(FLOOR.x, 112.0), 56.0);
    lens.ground(drawing, seen.run.world(), COLUMN - 6.0);
    capsule(seen, drawing, &lens);
    lens.figure(drawing, "muted", Style::Thin, &seen.joints());
    // The last metres of each one's path, taken as straight over the ground.
    for (ink, signal) in [("position", Signal::PositionY), ("body", Signal::BodyHeight)] {
        let behind = |time: f32| now + crate::math::forward(seen.facing()) * speed * time;
        let path = seen.history(signal, 1.25 / speed).filter(|(_, height)| height.is_finite());
        drawing.pen(ink, Style::Bold).line(path.map(|(time, height)| lens.of(behind(time).with_y(height))));
    }
    key(drawing, &[("position", Style::Bold, "capsule's path"), ("body", Style::Bold, "hips' path")]);
    let [capsule, hips] = [Signal::PositionY, Signal::BodyHeight].map(|signal| {
        let heights: Vec<f32> = seen.history(signal, 1.0).map(|(_, height)| height).collect();
        100.0 * heights.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    });
    let how =
        if seen.params().ground.smoothing > 0.0 { "The body eases up after it" } else { "The body is fixed to it" };
    Some(format!("The capsule jumps {capsule:.0} cm in one tick. {how}, and moves {hips:.0} cm."))
}

pub fn blend(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (poses, params) = (seen.around(&["physics"])?.map(placed), seen.params());
    let lens = seen.along(seen.camera + 90.0, seen.capsule().position, FLOOR, WHOLE);
    lens.figure(drawing, "muted", Style::Dashed, &poses[0]);
    lens.figure(drawing, "physics", Style::Plain, &poses[1]);
    if params.region.trunk == 0.0 {
        lens.bones(drawing, "text", Style::Bold, &poses[1], |joint| (rig::SPINE..=rig::NECK).contains(&joint));
    }
    let recent = seen.input.iter().filter(|cue| (0.0..1.0).contains(&(seen.run.time() - cue.at)));
    for cue in recent {
        if let Some(Verb::Shove { joint, impulse }) = cue.verb {
            let (at, way) =
                (poses[1][rig::skeleton().find(joint)?], Vec3::from(impulse.map(|it| it as f32)).normalize_or_zero());
            drawing.pen("accel", Style::Plain).arrow(lens.of(at - way * 0.6), lens.of(at - way * 0.05));
        }
    }
    key(
        drawing,
        &[
            ("accel", Style::Plain, "the shove"),
            ("muted", Style::Dashed, "clip"),
            ("physics", Style::Plain, "with physics"),
        ],
    );
    let (weight, stiffness) = (seen.value(Signal::PhysicsWeight), params.ragdoll.stiffness);
    gauge(drawing, "physics", 1, stiffness / 8000.0, format!("stiffness {stiffness:.0}"));
    gauge(drawing, "physics", 0, weight, format!("physics {:.0}%", 100.0 * weight));
    let head = 100.0 * poses[0][HEAD].distance(poses[1][HEAD]);
    Some(match (weight > 0.0, params.region.trunk > 0.0) {
        (false, _) => "No physics is blended in, so the body stays on its clip.".into(),
        (true, false) => {
            format!("Physics shows in the hips and legs only: the trunk is a statue. Head: {head:.0} cm off the clip.")
        }
        (true, true) => {
            format!("Physics bends the trunk too, and muscles pull it back. Head: {head:.0} cm off the clip.")
        }
    })
}

pub fn balance(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let joints = seen.joints();
    let lens = seen.above(joints[HIPS], MIDDLE, 100.0);
    let [left, right] =
        Side::BOTH.map(|side| [rig::joints(side).heel, rig::joints(side).toes].map(|joint| lens.of(joints[joint])));
    drawing.pen("muted", Style::Tinted).shape([left[0], left[1], right[1], right[0]]);
    drawing.pen("foot_lock.left", Style::Bold).line(left);
    drawing.pen("foot_lock.right", Style::Bold).line(right);
    let pushed =
        seen.run.player().ragdoll().pushed().normalize_or_zero() * seen.value(Signal::PhysicsStumble).min(2.0) * 0.3;
    drawing.pen("accel", Style::Plain).arrow(MIDDLE, lens.of(joints[HIPS] + pushed)).dot(MIDDLE, 5.0);
    key(
        drawing,
        &[
            ("accel", Style::Plain, "hips, shoved"),
            ("foot_lock.left", Style::Bold, "left foot"),
            ("foot_lock.right", Style::Bold, "right foot"),
        ],
    );
    let metrics = seen.run.metrics();
    gauge(
        drawing,
        "warning",
        0,
        metrics.slide_worst_cm / 60.0,
        format!("worst slide {:.0} cm", metrics.slide_worst_cm),
    );
    let feet = if seen.params().stumble.steps { "The feet step after it" } else { "The feet slide with it" };
    Some(format!("From above: the shove carries the body at {:.1} m/s. {feet}.", seen.value(Signal::PhysicsStumble)))
}

pub fn fall(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let joints = seen.joints();
    let lens = section(seen, drawing, joints[HIPS], 90.0);
    lens.figure(drawing, "physics", Style::Plain, &joints);
    let height = |joint: usize| joints[joint].y - seen.run.world().ground_below(joints[joint]);
    let hands = Side::BOTH.map(|side| rig::joints(side).arm.end);
    for (ink, joint) in [("warning", HEAD), ("met", hands[0]), ("met", hands[1])] {
        let (at, ground) = (lens.of(joints[joint]), lens.of(joints[joint] - Vec3::Y * height(joint)));
        drawing.pen(ink, Style::Dashed).line([at, ground]).dot(at, 4.0);
    }
    let hit = seen.history(Signal::PhysicsHeadImpact, 2.0).map(|(_, speed)| speed).fold(0.0, f32::max);
    drawing.label(
        if hit > 1.0 { "warning" } else { "text" },
        vec2(4.0, 10.0),
        Align::Start,
        format!("head's impact {hit:.1} m/s"),
    );
    let arms = if seen.params().fall.reach > 0.0 {
        "The hands reach for the ground"
    } else {
        "Nothing reaches for the ground"
    };
    Some(format!("{arms}, and the head {}.", if hit > 1.0 { "has hit it hard" } else { "has not hit it" }))
}

pub fn lying(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let joints = seen.joints();
    let lens = section(seen, drawing, joints[HIPS], 90.0);
    lens.figure(drawing, "physics", Style::Plain, &joints);
    let front = seen.run.player().world_pose().matrix(HIPS).z_axis.truncate();
    drawing.pen("accel", Style::Plain).arrow(lens.of(joints[HIPS]), lens.of(joints[HIPS] + front * 0.45));
    drawing.label("accel", vec2(4.0, 10.0), Align::Start, format!("pelvis forward · up = {:.2}", front.y));
    let chosen = seen.latest(|event| if let Event::GetUp { from } = *event { Some(from) } else { None });
    let Some((from, age)) = chosen.filter(|_| seen.state() == "get-up") else {
        return Some(format!("The pelvis faces {}. No get-up is playing.", if front.y > 0.0 { "up" } else { "down" }));
    };
    let then = seen.history(Signal::PelvisUp, age).next().map_or(front.y, |(_, up)| up);
    let flips = if (then > 0.0) == (from == Lying::Back) { "" } else { ", so it flips over" };
    let (lay, side) = (if then > 0.0 { "up" } else { "down" }, if from == Lying::Back { "back" } else { "front" });
    Some(format!("It came to rest face {lay}, and plays the get-up that starts on the {side}{flips}."))
}

pub fn hand_over(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (joints, before, foot) = (seen.joints(), seen.joints_before(), seen.capsule().position);
    let lens = section(seen, drawing, joints[HIPS].midpoint(before[HIPS]), 52.0);
    capsule(seen, drawing, &lens);
    lens.figure(drawing, "joint", Style::Dashed, &before);
    lens.figure(drawing, "physics", Style::Plain, &joints);
    drawing.label("position", lens.of(foot + Vec3::Y * CAPSULE_HEIGHT) - Vec2::Y * 10.0, Align::Middle, "capsule");
    let (jumped, apart) = (before[HIPS].distance(joints[HIPS]), planar(joints[HIPS] - foot).length());
    if jumped > 0.3 {
        drawing.label("joint", lens.of(before[HIPS]) - Vec2::Y * 28.0, Align::Middle, "a tick ago");
        return Some(format!("The capsule was left behind. The get-up plays there, so the body jumps {jumped:.1} m."));
    }
    Some(match seen.params().get_up.move_capsule {
        true => "The capsule has followed the body, so the get-up plays where the body lies.".into(),
        false => format!("A get-up plays where the capsule is: {apart:.1} m from the body."),
    })
}

pub fn ground(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let joints = seen.joints();
    let lens = section(seen, drawing, joints[HIPS], 90.0);
    lens.figure(drawing, "physics", Style::Plain, &joints);
    let inside = seen.value(Signal::GetUpInside);
    if inside > 1.0 {
        mark_buried(seen, drawing, &lens, &joints);
    }
    let clip = if seen.params().get_up.fit { "fitted to the ground" } else { "played as if on a level floor" };
    Some(format!("The clip is {clip}. The body is {inside:.0} cm inside the scene."))
}

fn mark_buried(seen: &Seen, drawing: &mut Drawing, lens: &Lens, joints: &Joints) {
    for joint in joints.iter().filter(|joint| joint.y < seen.run.world().ground_below(**joint + Vec3::Y * 4.0)) {
        drawing.pen("warning", Style::Plain).dot(lens.of(*joint), 4.0);
    }
}

pub fn wall(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (joints, foot) = (seen.joints(), seen.capsule().position);
    let lens = seen.beside(foot, vec2(WIDTH / 2.0, 136.0), 70.0);
    lens.ground(drawing, seen.run.world(), WIDTH);
    capsule(seen, drawing, &lens);
    lens.figure(drawing, "roll", Style::Plain, &joints);
    mark_buried(seen, drawing, &lens, &joints);
    let (shift, depth) = (seen.value(Signal::RollOffset), seen.value(Signal::WallPenetration));
    let moved = if shift.abs() < 0.01 { "Not moved back".into() } else { format!("Moved back {shift:.2} m") };
    if depth < 0.5 {
        return Some(format!("{moved}, the body is outside the wall."));
    }
    let shown = if seen.params().roll.draw_on_top { "and is drawn over it" } else { "which hides that part" };
    Some(format!("{moved}, the body is {depth:.0} cm into the wall, {shown}."))
}

/// The mannequin that the graph animates, and the character that wears its pose.
fn source_and_worn(seen: &Seen) -> Option<[Joints; 2]> {
    seen.run.retargeter()?;
    Some([seen.joints(), joints_of(seen.run.shown_world_pose())])
}

pub fn rest_pose(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = source_and_worn(seen)?;
    seen.ahead(seen.capsule().position, FLOOR, WHOLE).change(drawing, "retarget", &poses);
    key(drawing, &[("muted", Style::Dashed, "source"), ("retarget", Style::Plain, "its copy")]);
    let humanoid = &seen.run.retargeter()?.humanoid;
    let at_rest = |joint: usize| {
        let mut lineage = std::iter::successors(Some(joint), |&child| rig::skeleton().parent(child));
        let node = lineage.find_map(|joint| humanoid.bones[joint]);
        node.map_or(Vec3::ZERO, |node| (humanoid.to_ours * humanoid.reference[node]).w_axis.truncate())
    };
    let rests = [
        ("muted", placed((rig::skeleton().bind_pose(), Transform::IDENTITY))),
        ("retarget", std::array::from_fn(at_rest)),
    ];
    for (place, (ink, joints)) in rests.into_iter().enumerate() {
        let at = vec2(COLUMN + 18.0 + 60.0 * place as f32, 88.0);
        Lens { origin: joints[HIPS], at, across: Vec3::X * 30.0, up: Vec3::Y * 30.0 }.figure(
            drawing,
            ink,
            Style::Plain,
            &joints,
        );
    }
    drawing.label("text", vec2(COLUMN, 50.0), Align::Start, "their rest poses:");
    let error = seen.value(Signal::RetargetArmError);
    gauge(drawing, "retarget", 0, error / 60.0, format!("arms off by {error:.0}°"));
    let retarget = &seen.params().retarget;
    let copied = if retarget.rest_pose > 0.0 {
        "that is taken out of the copied angles"
    } else {
        "the copied angles are added to that"
    };
    Some(format!("The copy was modelled in another rest pose, and {copied}."))
}

pub fn prints(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = source_and_worn(seen)?;
    let lens = seen.beside(seen.capsule().position, FLOOR, 125.0);
    lens.ground(drawing, seen.run.world(), COLUMN - 6.0);
    lens.change(drawing, "retarget", &poses);
    for toes in Side::BOTH.map(|side| rig::joints(side).toes) {
        drawing.pen("warning", Style::Plain).line(poses.map(|joints| lens.of(joints[toes])));
        drawing.pen("muted", Style::Plain).circle(lens.of(poses[0][toes]), 4.0);
    }
    key(
        drawing,
        &[
            ("muted", Style::Dashed, "source's legs"),
            ("retarget", Style::Plain, "shorter legs"),
            ("warning", Style::Plain, "off its print"),
        ],
    );
    let how = if seen.params().retarget.foot_ik > 0.0 {
        "IK bends the shorter legs to the source's footprints"
    } else {
        "The same angles on shorter legs fall short"
    };
    Some(format!("{how}: a planted foot is {:.0} cm off.", seen.value(Signal::RetargetFootGap)))
}
