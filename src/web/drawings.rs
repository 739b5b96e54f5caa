//! The course's figures, the diagrams of a run, and the way from a metric to its cause.

use footwork_figures::{Drawing, FIGURES, Figure, Handle};
use glam::vec2;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use crate::course::Focus;
use crate::drawings::Diagram;
use crate::replay::Blame;

/// A figure with some values of its numbers.
#[derive(Serialize, Tsify)]
pub struct Sketched {
    values: Vec<f32>,
    solution: &'static [f32],
    drawing: Drawing,
    handles: Vec<Grip>,
    solved: bool,
}

#[derive(Serialize, Tsify)]
pub struct Grip {
    label: &'static str,
    ink: &'static str,
    at: [f32; 2],
    value: f32,
    range: [f32; 2],
    reading: String,
}

#[derive(Serialize, Tsify)]
pub struct Diagrams(Vec<(&'static str, &'static str)>);

/// Where a metric was at its worst.
#[derive(Serialize, Tsify)]
pub struct Cause {
    time: f64,
    joint: &'static str,
    node: Option<String>,
}

fn figure(name: &str) -> Result<&'static Figure, JsError> {
    FIGURES.iter().find(|figure| figure.name == name).ok_or_else(|| JsError::new("there is no such figure"))
}

/// Values that do not suit the figure, such as none at all, give its start.
#[wasm_bindgen]
pub fn sketch(name: &str, values: &[f32]) -> Result<Ts<Sketched>, JsError> {
    let figure = figure(name)?;
    let values = figure.checked(values);
    let sketch = figure.sketch(&values);
    let grip = |handle: Handle| Grip {
        label: handle.label,
        ink: handle.ink,
        at: handle.place(&values).into(),
        value: values[handle.index],
        range: handle.range(),
        reading: handle.reading,
    };
    let handles = sketch.handles.into_iter().map(grip).collect();
    Ok(Sketched { values, solution: figure.solution, drawing: sketch.drawing, handles, solved: sketch.is_solved }
        .into_ts()?)
}

/// The values once a handle has been dragged to a point, or `by_keys` moved right and up by so many presses.
#[wasm_bindgen]
pub fn move_handle(
    name: &str,
    values: &[f32],
    handle: usize,
    x: f32,
    y: f32,
    by_keys: bool,
) -> Result<Vec<f32>, JsError> {
    let figure = figure(name)?;
    let mut values = figure.checked(values);
    match figure.sketch(&values).handles.get(handle) {
        Some(handle) if by_keys => handle.nudge(&mut values, vec2(x, y)),
        Some(handle) => handle.drag(&mut values, vec2(x, y)),
        None => {}
    }
    Ok(values)
}

/// The name and title of each diagram that the run's nodes and scene declare.
#[wasm_bindgen]
pub fn diagrams_of(sandbox: &Sandbox) -> Result<Ts<Diagrams>, JsError> {
    Ok(Diagrams(Diagram::of(sandbox.simulation()).map(|diagram| (diagram.name, diagram.title)).collect()).into_ts()?)
}

/// Of the run or of its twin, at the shown tick.
#[wasm_bindgen]
pub fn draw_diagram(sandbox: &Sandbox, name: &str, twin: bool) -> Result<Option<Ts<Drawing>>, JsError> {
    let recording = sandbox.recording(twin);
    let drawing =
        Diagram::named(name).zip(recording).map(|(it, run)| it.draw(&sandbox.playback, run, sandbox.cameras.yaw()));
    Ok(drawing.map(|drawing| drawing.into_ts()).transpose()?)
}

/// Goes to the tick at which a metric was worst since a slider last moved, if it has had one.
#[wasm_bindgen]
pub fn visit_worst(sandbox: &mut Sandbox, metric: &str) -> Result<Option<Ts<Cause>>, JsError> {
    let worst = sandbox.playback.run().worst_since_change();
    let moment = match metric {
        "pop_cm" => worst.pop_cm,
        "sink_cm" => worst.sink_cm,
        "slide_mean_cm" | "slide_worst_cm" => worst.slide_worst_cm,
        "wall_cm" => worst.wall_cm,
        _ => None,
    };
    let Some(moment) = moment else { return Ok(None) };
    let blame = (metric == "pop_cm").then(|| Blame::visit(&mut sandbox.playback, moment));
    sandbox.playback.seek_time(moment.t);
    sandbox.cut();
    let node = blame.as_ref().and_then(Blame::node).map(str::to_owned);
    Ok(Some(Cause { time: moment.t, joint: moment.joint, node }.into_ts()?))
}

/// Where a joint of the run is in a picture of this size, if it is in it.
#[wasm_bindgen]
pub fn joint_spot(sandbox: &Sandbox, joint: &str, width: f32, height: f32) -> Option<Vec<f32>> {
    sandbox.cameras.spot_of(&sandbox.playback, sandbox.simulation().joint_position(joint)?, vec2(width, height))
}

/// Has the cameras look at a part of the body, and puts a twin that is beside the run on its left or its right.
#[wasm_bindgen]
pub fn frame_lesson(sandbox: &mut Sandbox, part: Ts<Focus>, twin_leads: bool) -> Result<(), JsError> {
    sandbox.cameras.twin_leads = twin_leads;
    let metres = match part.to_rust()? {
        Focus::Body => 0.0,
        Focus::Feet => -0.3,
        Focus::Chest => 0.25,
    };
    [&mut sandbox.cameras.run, &mut sandbox.cameras.twin].into_iter().for_each(|camera| camera.look_higher(metres));
    Ok(())
}
