//! A state machine: one input plays at a time, and transitions say when another takes over, and how.
//!
//! On each tick the first transition out of the present state whose conditions hold is taken. A state's input may be
//! any node, so machines nest.

mod cross_fade;
mod rules;

use anim::Pose;
use cross_fade::CrossFade;
pub use cross_fade::fade_weight;
use rules::{Blend, BlendKind, BlendRule, EntryPolicy, State, Transition};
use serde_json::Value as Json;

use crate::graph::{Context, Entry, Inputs, Kind, Mix, Notice, PoseNode, Question, Reader, Setup, Source};
use crate::json::Result;
use crate::trace::{Event, Readings};

const MOST_STATES: usize = 64;
const MOST_RULES: usize = 256;

settings! {
    MachineNode {
        states: rules::States = [], "A name and tags for each input. Without it, each state is named after its input.";
        entry: rules::StateName = null, "The state that it begins in.";
        transitions: Vec<Transition> = [], "In order of priority.";
        blends: Vec<BlendRule> = [], "For a transition with no blend of its own, the first of these that fits.";
    } then check
}

#[derive(Clone)]
pub struct Machine {
    /// `None` until it has been entered.
    current: Option<usize>,
    /// Seconds in that state, and what it played on the last tick.
    time: f32,
    last: Mix,
    /// Only a machine that can cross-fade has one.
    fade: Option<Box<CrossFade>>,
}

impl PoseNode for MachineNode {
    const KIND: Kind = Kind {
        most_inputs: MOST_STATES,
        ..Kind::source("state_machine", "Plays one input at a time, and changes between them by its transitions.")
            .drawn(&["debounce", "response"])
            .taking(&["state"])
    };

    type State = Machine;

    fn start(&self, setup: &Setup) -> Self::State {
        let fade = self.can_cross_fade().then(|| CrossFade::new(setup.clips.standing()).into());
        Machine { current: None, time: 0.0, last: Mix::EMPTY, fade }
    }

    fn enter(&self, machine: &mut Self::State, inputs: &mut Inputs, entry: &Entry, cx: &mut Context) {
        machine.forget();
        machine.current = Some(self.entry.0);
        inputs.enter(self.entry.0, entry, cx);
    }

    fn update(&self, machine: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        if machine.current.is_none() {
            self.enter(machine, inputs, &Entry::START, cx);
        }
        machine.update(self, inputs, cx, mix);
    }

    fn evaluate(&self, machine: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let current = machine.current.unwrap_or(self.entry.0);
        inputs.evaluate(current, cx, pose);
        machine.fade.iter_mut().for_each(|fade| fade.evaluate(current, inputs, cx, pose));
    }

    fn ask(&self, machine: &Self::State, inputs: &mut Inputs, question: Question, cx: &Context) -> Option<f32> {
        let playing = machine.current.filter(|_| question != Question::Ready);
        inputs.ask(playing.unwrap_or(self.entry.0), question, cx)
    }

    fn notice(machine: &mut Self::State, notice: Notice) {
        if let Notice::Placed = notice {
            machine.forget();
        }
    }
}

impl Machine {
    /// The place of its active state among its inputs.
    pub fn current(&self) -> Option<usize> {
        self.current
    }

    /// Takes the first transition that holds, and then plays the state that it is in.
    fn update(&mut self, node: &MachineNode, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        let mut current = self.current.unwrap_or(node.entry.0);
        let holds = |it: &&Transition| it.when.holds_by(&mut |source| self.read(source, it.to.0, inputs, cx));
        let taken = node.transitions.iter().filter(|it| it.leaves(current)).find(holds);
        let inertialize = taken.and_then(|transition| self.take(transition, node, inputs, cx));
        current = taken.map_or(current, |transition| transition.to.0);

        // The first machine to be updated names the state that is shown, or else the one inside its state does.
        let state = &node.states.0[current];
        cx.body.tags |= state.tag_bits;
        cx.body.state = if cx.body.is_state_open { state.number } else { cx.body.state };
        inputs.update(current, cx, mix);
        cx.body.is_state_open = false;

        self.time += cx.tick.dt;
        self.last.clone_from(mix);
        self.fade.iter_mut().for_each(|fade| fade.update(inputs, cx, mix));
        mix.is_new |= taken.is_some();
        mix.inertialize = inertialize.or(mix.inertialize);
    }

    /// Changes state. Returns the seconds of inertialization that it asks for, if any.
    fn take(
        &mut self,
        transition: &Transition,
        node: &MachineNode,
        inputs: &mut Inputs,
        cx: &mut Context,
    ) -> Option<f32> {
        let (from, to) = (self.current?, transition.to.0);
        // The state that a placed body leaves was never shown, so there is nothing to report and nothing to blend from.
        if cx.body.is_state_open && !cx.body.was_placed {
            let read = |source: &Source| source.reading(self.read(source, to, inputs, cx)?);
            let mut readings = transition.shows.iter().map(read);
            let numbers = Readings(std::array::from_fn(|_| readings.next().flatten()));
            let [from, to] = [from, to].map(|state| node.states.0[state].shown_as.clone());
            cx.tick.trace.emit(Event::State { from, to, why: transition.why.clone(), numbers });
        }
        let fits =
            |rule: &&BlendRule| rule.joins(from, to) && rule.when.holds_by(&mut |it| self.read(it, to, inputs, cx));
        let blend = transition.blend.as_ref().or_else(|| Some(&node.blends.iter().find(fits)?.blend));
        let (kind, seconds) = blend.map_or(Blend::USUAL, |blend| (blend.kind, blend.seconds(cx)));
        let seconds = if cx.body.was_placed { 0.0 } else { seconds };

        let phase = match transition.entry {
            EntryPolicy::Start => None,
            EntryPolicy::Phase | EntryPolicy::Join => Some(self.last.exit_phase.unwrap_or_else(|| self.last.phase())),
            EntryPolicy::LeadingFoot => Some(0.5 * f32::from(cx.body.feet.foot_ahead() as u8)),
        };
        inputs.enter(to, &Entry { phase, previous: &self.last, joins: transition.entry == EntryPolicy::Join }, cx);
        (self.current, self.time) = (Some(to), 0.0);
        if let Some(fade) = &mut self.fade {
            fade.begin(Some(from).filter(|_| from != to), if kind == BlendKind::CrossFade { seconds } else { 0.0 });
        }
        (kind == BlendKind::Inertialization).then_some(seconds)
    }

    /// A value in a transition to the state `next`.
    fn read(&self, source: &Source, next: usize, inputs: &mut Inputs, cx: &Context) -> Option<f32> {
        match *source {
            Source::Question(Question::Time) => Some(self.time),
            Source::Question(Question::ClipTime) => Some(self.last.heaviest()?.time),
            Source::Question(Question::ClipLeft) => Some(self.last.heaviest()?.time_left()),
            Source::Question(Question::Ready) => inputs.ask(next, Question::Ready, cx).or(Some(1.0)),
            Source::Question(question) => inputs.ask(self.current?, question, cx),
            _ => source.get(cx),
        }
    }

    fn forget(&mut self) {
        (self.current, self.time, self.last) = (None, 0.0, Mix::EMPTY);
        self.fade.iter_mut().for_each(|fade| fade.begin(None, 0.0));
    }
}

impl MachineNode {
    pub fn states(&self) -> &[State] {
        &self.states.0
    }

    /// Each transition out of each state, in order of priority: the two states, and the condition in words.
    pub fn edges(&self) -> impl Iterator<Item = (&State, &State, &str)> {
        self.transitions.iter().flat_map(move |transition| {
            let left = self.states().iter().enumerate().filter(|&(state, _)| transition.leaves(state));
            left.map(|(_, from)| (from, &self.states()[transition.to.0], &*transition.why))
        })
    }

    /// The number of its entry in the `state` signal.
    pub fn first_state(&self) -> u8 {
        self.states()[self.entry.0].number
    }

    /// The names and tags of a node's states, before it has been checked. Any other kind of node has none.
    pub fn tags_in(node: &Json) -> impl Iterator<Item = &str> {
        let list = |name: &str| node[name].as_array().filter(|_| node["kind"] == Self::KIND.name).into_iter().flatten();
        let own = list("states").flat_map(|state| {
            [&state["name"], &state["shown_as"]].into_iter().chain(state["tags"].as_array().into_iter().flatten())
        });
        own.chain(list("inputs")).filter_map(Json::as_str)
    }

    fn can_cross_fade(&self) -> bool {
        let has_default =
            self.blends.iter().any(BlendRule::fits_all) || self.transitions.iter().all(|it| it.blend.is_some());
        let mut blends = self.transitions.iter().flat_map(|it| &it.blend).chain(self.blends.iter().map(|it| &it.blend));
        !has_default || blends.any(|blend| blend.kind == BlendKind::CrossFade)
    }

    fn check(&self, reader: &Reader) -> Result<()> {
        match self.transitions.len().max(self.blends.len()) {
            ..=MOST_RULES => Ok(()),
            _ => Err(reader.node.error(format!("has over {MOST_RULES} transitions or blends"))),
        }
    }
}
