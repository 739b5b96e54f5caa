//! Weighs several inputs together, for a blend or a blend space.
//!
//! Cycles of different lengths drift out of step, and their blend then shuffles. So a sync group plays them all at one
//! phase, which goes round at the weighted mean of their periods.

use anim::Pose;

use crate::graph::{Context, Entry, Inputs, Mix, Question};
use crate::math::wrap_phase;

pub const MOST_INPUTS: usize = 16;
/// An input with less weight than this is neither updated nor evaluated.
const UNSEEN: f32 = 1e-4;

#[derive(Clone, Default)]
pub struct Blender {
    /// One for each input. They add up to 1.
    pub weights: [f32; MOST_INPUTS],
    phase: f32,
}

impl Blender {
    pub fn enter(&mut self, inputs: &mut Inputs, entry: &Entry, cx: &mut Context) {
        self.phase = entry.phase.unwrap_or(0.0);
        (0..inputs.count()).for_each(|input| inputs.enter(input, entry, cx));
    }

    pub fn update(&mut self, sync: bool, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        // A group within another follows the outer one.
        let outer = cx.body.sync;
        if let Some(period) = self.period(inputs, cx).filter(|_| sync) {
            self.phase = outer.unwrap_or(wrap_phase(self.phase + cx.tick.dt / period));
            cx.body.sync = Some(self.phase);
        }
        for (input, weight) in self.seen() {
            let mut part = Mix::EMPTY;
            inputs.update(input, cx, &mut part);
            mix.merge(&part, weight);
        }
        cx.body.sync = outer;
    }

    /// Each input is blended in by its share of the weight so far, which gives them all their own.
    pub fn evaluate(&self, inputs: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let mut total = 0.0;
        for (input, weight) in self.seen() {
            if total == 0.0 {
                inputs.evaluate(input, cx, pose);
                inputs.note_weight(input, weight);
            } else {
                inputs.evaluate_aside(input, weight, cx, |other, _| pose.blend(other, weight / (total + weight)));
            }
            total += weight;
        }
    }

    /// The heaviest input answers, but for the period.
    pub fn ask(&self, inputs: &mut Inputs, question: Question, cx: &Context) -> Option<f32> {
        if question == Question::Period {
            return self.period(inputs, cx);
        }
        inputs.ask(self.seen().max_by(|a, b| a.1.total_cmp(&b.1))?.0, question, cx)
    }

    /// Over the inputs that take strides. An idle has no say.
    fn period(&self, inputs: &mut Inputs, cx: &Context) -> Option<f32> {
        let periods =
            self.seen().filter_map(|(input, weight)| Some((inputs.ask(input, Question::Period, cx)?, weight)));
        let (sum, total) = periods.fold((0.0, 0.0), |(sum, total), (period, it)| (sum + period * it, total + it));
        (total > 0.0).then(|| sum / total)
    }

    fn seen(&self) -> impl Iterator<Item = (usize, f32)> {
        self.weights.iter().copied().enumerate().filter(|&(_, weight)| weight > UNSEEN)
    }
}

/// A kind of node that only has to say what its inputs weigh.
macro_rules! blending {
    ($node:ty, $kind:expr) => {
        const _: () = {
            use anim::Pose;
            use $crate::graph::{Context, Entry, Inputs, Kind, Mix, PoseNode, Question, Setup};
            use $crate::nodes::general::blender::Blender;

            impl PoseNode for $node {
                const KIND: Kind = $kind;

                type State = Blender;

                fn start(&self, _: &Setup) -> Self::State {
                    Default::default()
                }

                fn enter(&self, blender: &mut Self::State, inputs: &mut Inputs, entry: &Entry, cx: &mut Context) {
                    blender.enter(inputs, entry, cx);
                }

                fn update(&self, blender: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
                    self.weigh(&mut blender.weights[..inputs.count()], cx);
                    blender.update(self.sync.holds(cx), inputs, cx, mix);
                }

                fn evaluate(&self, blender: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
                    blender.evaluate(inputs, cx, pose);
                }

                fn ask(
                    &self,
                    blender: &Self::State,
                    inputs: &mut Inputs,
                    asked: Question,
                    cx: &Context,
                ) -> Option<f32> {
                    blender.ask(inputs, asked, cx)
                }
            }
        };
    };
}
pub(super) use blending;
