//! Diagrams of the layers that play over locomotion.

use footwork_figures::{Align, Drawing, Style, polar};
use glam::{Vec2, Vec3, vec2};

use super::parts::{FLOOR, Joints, Lanes, MIDDLE, WHOLE, gauge, key};
use super::seen::{Seen, furthest, placed};
use crate::math::{atan2, forward, right, turn_between};
use crate::nodes::Colliders;
use crate::rig::{HIPS, NECK, skeleton};
use crate::trace::{Event, Signal};

const ADDITIVES: &[&str] = &["lean", "landing", "breathing"];

/// On the ground under a pose's hips.
fn under(seen: &Seen, joints: &Joints) -> Vec3 {
    joints[HIPS].with_y(seen.capsule().position.y)
}

pub fn sum(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let [from, to] = seen.around(ADDITIVES)?.map(placed);
    let [first, second, third] = [44.0, 140.0, 236.0].map(|x| seen.beside(under(seen, &from), vec2(x, 128.0), 62.0));
    first.figure(drawing, "first", Style::Plain, &from);
    second.figure(drawing, "muted", Style::Thin, &from);
    for (from, to) in from.iter().zip(&to).filter(|(from, to)| from.distance(**to) > 0.03) {
        drawing.pen("second", Style::Plain).line([second.of(*from), second.of(*to)]).dot(second.of(*to), 2.0);
    }
    third.figure(drawing, "result", Style::Plain, &to);
    for (lens, ink, name) in [(first, "first", "pose"), (second, "second", "+ additive"), (third, "result", "= shown")]
    {
        drawing.label(ink, lens.at + Vec2::Y * 12.0, Align::Middle, name);
    }
    Some(match seen.params().stage.wrong_base {
        true => "The landing was stored as a difference from a running pose, so it also undoes a stride that is not there.",
        false => "The landing was stored as a difference from standing, so it adds only the crouch.",
    }.into())
}

pub fn lean(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = seen.around(&["lean"])?.map(placed);
    let push = forward(seen.facing()) * seen.value(Signal::AccelForward)
        + right(seen.facing()) * seen.value(Signal::AccelRight);
    let is_sideways = seen.value(Signal::AccelRight).abs() > seen.value(Signal::AccelForward).abs();
    let lens = seen.along(seen.facing() + if is_sideways { 90.0 } else { 0.0 }, under(seen, &poses[0]), FLOOR, WHOLE);
    lens.change(drawing, "lean", &poses);
    drawing
        .pen("accel", Style::Plain)
        .arrow(lens.of(poses[1][HIPS]), lens.of(poses[1][HIPS] + (push * 0.1).clamp_length_max(1.0)));
    key(
        drawing,
        &[("accel", Style::Plain, "acceleration"), ("muted", Style::Dashed, "clip"), ("lean", Style::Plain, "shown")],
    );
    let [upright, leaning] = poses.map(|joints| joints[NECK] - joints[HIPS]);
    let tilt = upright.angle_between(leaning).to_degrees();
    gauge(drawing, "lean", 0, tilt / 30.0, format!("lean {tilt:.0}°"));
    Some(format!(
        "Seen {}: {:.1} m/s² of acceleration tips the trunk {tilt:.0}°.",
        if is_sideways { "end on" } else { "from the side" },
        push.length()
    ))
}

pub fn tilt(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = seen.around(ADDITIVES)?.map(placed);
    let lens = seen.ahead(under(seen, &poses[0]), FLOOR, WHOLE);
    lens.change(drawing, "landing", &poses);
    let facing = match seen.params().stage.mesh_space {
        true => forward(seen.facing()),
        false => seen.run.player().world_pose().matrix(crate::rig::UPPER_CHEST).z_axis.truncate(),
    };
    drawing.pen("accel", Style::Plain).arrow(lens.of(poses[1][NECK]), lens.of(poses[1][NECK] + facing * 0.7));
    key(
        drawing,
        &[
            ("accel", Style::Plain, "way it bends"),
            ("muted", Style::Dashed, "pose beneath"),
            ("landing", Style::Plain, "with additives"),
        ],
    );
    let aside = |joints: &Joints| {
        let trunk = joints[NECK] - joints[HIPS];
        atan2(trunk.dot(right(seen.facing())), trunk.y)
    };
    let bend = (aside(&poses[1]) - aside(&poses[0])).abs();
    gauge(drawing, "angle", 0, bend / 20.0, format!("sideways {bend:.0}°"));
    let way = if seen.params().stage.mesh_space {
        "the way that the hips face"
    } else {
        "the way that the twisted chest faces"
    };
    Some(format!("The landing bends the spine {way}, which adds {bend:.0}° of sideways tilt."))
}

pub fn landing(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = [placed(seen.around(&["landing"])?[0]), seen.joints()];
    seen.beside(under(seen, &poses[0]), FLOOR, WHOLE).change(drawing, "landing", &poses);
    key(drawing, &[("muted", Style::Dashed, "clip"), ("landing", Style::Plain, "with landing")]);
    let last =
        seen.latest(|event| if let Event::Land { weight, speed } = *event { Some((weight, speed)) } else { None });
    let (weight, speed) = last.map_or((0.0, 0.0), |(land, _)| land);
    gauge(drawing, "speed", 1, speed / seen.params().landing.full_speed, format!("fell at {speed:.1} m/s"));
    let weight = weight * seen.params().landing.gain;
    gauge(drawing, "landing", 0, weight, format!("weight {weight:.2}"));
    Some(format!("The landing lowers the hips by {:.0} cm.", (100.0 * (poses[0][HIPS].y - poses[1][HIPS].y)).max(0.0)))
}

pub fn aim(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let (facing, most) = (seen.turned(seen.facing()), seen.params().aim.max_yaw);
    let [from, to] = seen.around(&["aim"])?.map(|(pose, _)| pose.model(crate::rig::HEAD).rotation * Vec3::Z);
    let turned = crate::math::wrap(crate::math::yaw_of(to) - crate::math::yaw_of(from));
    let look = crate::math::wrap(seen.run.look() - seen.facing());
    drawing.pen("aim", Style::Tinted).wedge(MIDDLE, 64.0, [facing - most, facing + most]);
    drawing.pen("yaw", Style::Bold).line([-90.0, 90.0].map(|side| polar(MIDDLE, facing + side, 18.0)));
    drawing.pen("input", Style::Dashed).arrow(MIDDLE, polar(MIDDLE, facing + look, 68.0));
    drawing.pen("aim", Style::Plain).arrow(MIDDLE, polar(MIDDLE, facing + turned, 50.0)).dot(MIDDLE, 8.0);
    key(
        drawing,
        &[("input", Style::Dashed, "player's look"), ("aim", Style::Plain, "head"), ("yaw", Style::Bold, "hips")],
    );
    Some(format!(
        "From above: the player looks {:.0}° aside, and the head turns {:.0}°. It can turn within the shade.",
        look.abs(),
        turned.abs()
    ))
}

pub fn mask(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let [from, to] = seen.around(&["slot"])?;
    let is_taken = |joint: usize| turn_between(from.0.get(joint).rotation, to.0.get(joint).rotation) > 1.0;
    let (joints, count) = (placed(to), (0..crate::rig::JOINTS).filter(|&joint| is_taken(joint)).count());
    let lens = seen.along(seen.facing() + 40.0, under(seen, &joints), FLOOR, WHOLE);
    lens.figure(drawing, "speed", Style::Plain, &joints);
    lens.bones(drawing, "slot", Style::Bold, &joints, |joint| skeleton().parent(joint).is_some_and(is_taken));
    key(drawing, &[("speed", Style::Plain, "locomotion"), ("slot", Style::Bold, "slot's clip")]);
    if !seen.params().slots.masks && count > 0 {
        return Some("With no mask, the slot's clip takes the whole body, legs and all.".into());
    }
    Some(format!("A slot's clip has {count} of the {} joints. Locomotion keeps the rest.", crate::rig::JOINTS))
}

pub fn slots(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let lanes = Lanes { seconds: 1.5, rows: 3 };
    let rows = [
        ("slot", "upper body", Signal::SlotUpper),
        ("slot", "right arm", Signal::SlotArm),
        ("landing", "landing", Signal::LandingWeight),
    ];
    for (row, (ink, name, signal)) in (0..).zip(rows) {
        lanes.lane(drawing, ink, row, name, seen.history(signal, lanes.seconds));
    }
    let sharing = if seen.params().slots.naive_shared {
        "shares a slot, and ends what was in it"
    } else {
        "has a slot of its own"
    };
    let gesture = seen.value(Signal::SlotUpper).max(seen.value(Signal::SlotArm));
    Some(format!("The landing {sharing}. The gesture's weight is now {gesture:.2}."))
}

pub fn breath(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let poses = seen.around(&["breathing"])?.map(placed);
    seen.beside(poses[0][HIPS], vec2(FLOOR.x, 128.0), 140.0).change(drawing, "breath", &poses);
    key(drawing, &[("muted", Style::Dashed, "clip"), ("breath", Style::Plain, "with breath")]);
    let (exhaustion, depth) = (seen.value(Signal::BreathExhaustion), seen.value(Signal::BreathDepth));
    gauge(drawing, "breath", 1, exhaustion / 100.0, format!("exhaustion {exhaustion:.0}%"));
    gauge(drawing, "breath", 0, depth, format!("depth {depth:.2}"));
    Some(format!("Breathing moves a joint by {:.0} cm.", furthest(&poses[0], &poses[1])))
}

pub fn chains(seen: &Seen, drawing: &mut Drawing) -> Option<String> {
    let player = seen.run.player();
    let (chains, joints) = (player.readout(seen.run.clips()).chains, seen.joints());
    let joint = |joint: usize| player.world_pose().matrix(joint);
    let lens = seen.beside(joints[HIPS], vec2(FLOOR.x, 126.0), 130.0);
    for (centre, radius) in Colliders::on(joint).spheres {
        let (ink, style) = if chains.collide { ("first", Style::Plain) } else { ("muted", Style::Dashed) };
        drawing.pen(ink, style).circle(lens.of(centre), radius * lens.scale());
    }
    for (_, links) in chains.worn().zip(chains.in_world(joint)) {
        drawing.pen("second", Style::Plain).line(links.map(|end| lens.of(end)));
        links.into_iter().for_each(|end| _ = drawing.pen("second", Style::Plain).dot(lens.of(end), 2.5));
    }
    key(drawing, &[("second", Style::Plain, "hair and cape"), ("first", Style::Plain, "body's spheres")]);
    let inside = seen.value(Signal::ChainInside);
    gauge(drawing, "warning", 0, inside / 15.0, format!("{inside:.0} cm inside"));
    Some(
        if chains.collide {
            "Spheres push the swinging links out of the body."
        } else {
            "Nothing stops the links, so they swing into the body."
        }
        .into(),
    )
}
