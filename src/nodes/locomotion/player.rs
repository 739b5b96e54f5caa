//! What our locomotion's states have in common: each picks clips when it is entered, and plays them to fit the capsule.

use std::marker::PhantomData;

use anim::Pose;

use crate::graph::{Context, Entry, Field, Inputs, Kind, Mix, PoseNode, Question, Reader, Settings, Setup};
use crate::json::Result;

pub trait ClipPlayer: Clone {
    const KIND: Kind;
    /// Whether it takes back the turn that the last state left unmade.
    const TAKES_THE_TURN: bool = true;

    fn enter(entry: &Entry, cx: &mut Context) -> Self;

    /// Turns the body and plays its clips. Whichever of the two decides the other goes first.
    fn advance(&mut self, cx: &mut Context) -> Mix;

    fn answer(&self, _: Question, _: &Context) -> Option<bool> {
        None
    }

    /// Whether it could be entered now.
    fn is_ready(_: &Context) -> bool {
        true
    }

    fn sample(mix: &Mix, pose: &mut Pose, scratch: &mut Pose) {
        mix.sample(pose, scratch);
    }
}

/// Makes a node of one.
pub struct PlayerNode<P>(PhantomData<P>);

impl<P> Settings for PlayerNode<P> {
    const FIELDS: &[Field] = &[];

    fn read(_: &mut Reader) -> Result<Self> {
        Ok(Self(PhantomData))
    }
}

impl<P: ClipPlayer> PoseNode for PlayerNode<P> {
    const KIND: Kind = P::KIND;

    /// With what it played on the last tick.
    type State = (Option<P>, Mix);

    fn start(&self, _: &Setup) -> Self::State {
        (None, Mix::EMPTY)
    }

    fn enter(&self, state: &mut Self::State, _: &mut Inputs, entry: &Entry, cx: &mut Context) {
        if P::TAKES_THE_TURN {
            cx.body.yaw.release();
        }
        state.0 = Some(P::enter(entry, cx));
    }

    fn update(&self, state: &mut Self::State, _: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        state.1 = state.0.get_or_insert_with(|| P::enter(&Entry::START, cx)).advance(cx);
        mix.clone_from(&state.1);
    }

    fn evaluate(&self, state: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        if state.1.clips().next().is_none() {
            return pose.copy_from(cx.tick.clips.standing());
        }
        P::sample(&state.1, pose, &mut cx.poses.scratch);
    }

    fn ask(&self, state: &Self::State, _: &mut Inputs, question: Question, cx: &Context) -> Option<f32> {
        let answer =
            if question == Question::Ready { P::is_ready(cx) } else { state.0.as_ref()?.answer(question, cx)? };
        Some(answer.into())
    }
}
