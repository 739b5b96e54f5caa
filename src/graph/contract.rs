//! The contract that every kind of pose node keeps.

use anim::Pose;
use glam::Vec3;

use super::{Context, Entry, Field, Graph, Inputs, Kind, Mix, Question, Settings};
use crate::clips::AnimationSet;
use crate::math::Random;

/// A kind of node. The type that implements it holds one node's settings, which every character shares.
///
/// Each method's default hands the call on to the inputs, so a node writes only those that it has a use for.
pub trait PoseNode: Settings {
    const KIND: Kind;

    /// All that one character remembers for this node. A snapshot copies it.
    type State: Clone;

    fn start(&self, setup: &Setup) -> Self::State;

    /// A state machine has just made it active.
    fn enter(&self, _: &mut Self::State, inputs: &mut Inputs, entry: &Entry, cx: &mut Context) {
        (0..inputs.count()).for_each(|input| inputs.enter(input, entry, cx));
    }

    /// Runs clocks and chooses, and writes what is playing into `mix`, which arrives empty. A layer that has one says
    /// so with [`Kind::updating`].
    fn update(&self, _: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        inputs.update(0, cx, mix);
    }

    /// A layer finds its first input's pose in `pose`, and changes it. Any other node overwrites `pose`.
    fn evaluate(&self, _: &mut Self::State, _: &mut Inputs, _: &mut Context, _: &mut Pose) {}

    /// Answers a state machine, if it has an answer.
    fn ask(&self, _: &Self::State, inputs: &mut Inputs, question: Question, cx: &Context) -> Option<f32> {
        inputs.ask(0, question, cx)
    }

    /// Every node is told, active or not.
    fn notice(_: &mut Self::State, _: Notice) {}

    /// For a crowd's speed: the pose that its state holds and the next tick overwrites, if there is one.
    fn oldest_pose(_: &Self::State) -> Option<&Pose> {
        None
    }
}

/// Whom a node's state is made for.
pub struct Setup<'a> {
    pub clips: &'a AnimationSet,
    /// Only the player is looked into, so only it pays for what explains or adorns it.
    pub is_player: bool,
    /// Its own, drawn from the scenario's.
    pub seed: u32,
}

impl Setup<'_> {
    /// Each kind of node that draws takes a stream of its own. These are apart from gameplay's.
    pub fn random(&self, stream: u32) -> Random {
        Random::new(self.seed, 1 << 30 | stream)
    }
}

/// Something that has happened to the body, and is no motion of its own.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// A teleport straight up, by these metres.
    Lifted(f32),
    /// A stumble has moved the capsule over the ground, and places its own steps.
    Pushed(Vec3),
    /// Physics has stood the capsule somewhere else, at rest.
    Placed,
}

/// A kind that `kinds!` lists, which lets a node of it be found.
pub trait Listed: PoseNode {
    fn of(settings: &crate::nodes::NodeSettings) -> Option<&Self>;
    fn state_of(state: &crate::nodes::NodeState) -> Option<&Self::State>;
}

impl Graph {
    /// The settings of its nodes of one kind, the nearest to the output first.
    pub(crate) fn nodes_of<'a, N: Listed + 'a>(&'a self) -> impl Iterator<Item = &'a N> {
        self.nodes.iter().rev().filter_map(|node| N::of(&node.settings))
    }

    pub(crate) fn has<N: Listed>(&self) -> bool {
        self.nodes_of::<N>().next().is_some()
    }
}

/// A row of the table of kinds.
pub struct KindEntry {
    pub kind: Kind,
    pub fields: &'static [Field],
    pub(crate) read: fn(&mut super::Reader) -> crate::json::Result<crate::nodes::NodeSettings>,
}

/// Lists the kinds. It makes an enum of their settings, an enum of their states, the dispatch from the two to the
/// contract's methods, and the table `KINDS`. `in` declares the module of a kind that has a file to itself.
macro_rules! kinds {
    ($($name:ident: $type:ty $(, in $file:ident)?;)*) => {
        $($(mod $file;)?)*

        pub enum NodeSettings {
            $($name(Box<$type>),)*
        }

        #[derive(Clone)]
        pub enum NodeState {
            $($name(Box<<$type as $crate::graph::PoseNode>::State>),)*
        }

        pub static KINDS: &[$crate::graph::KindEntry] = &[$($crate::graph::KindEntry {
            kind: <$type as $crate::graph::PoseNode>::KIND,
            fields: <$type as $crate::graph::Settings>::FIELDS,
            read: |reader| <$type as $crate::graph::Settings>::read(reader).map(|node| NodeSettings::$name(node.into())),
        },)*];

        const _: () = {
            use anim::Pose;
            use $crate::graph::{Context, Entry, Inputs, Listed, Mix, Notice, PoseNode, Question, Setup};

            $(impl Listed for $type {
                fn of(settings: &NodeSettings) -> Option<&Self> {
                    if let NodeSettings::$name(own) = settings { Some(own) } else { None }
                }

                fn state_of(state: &NodeState) -> Option<&Self::State> {
                    if let NodeState::$name(own) = state { Some(own) } else { None }
                }
            })*

            impl NodeSettings {
                pub fn start(&self, setup: &Setup) -> NodeState {
                    match self {
                        $(Self::$name(node) => NodeState::$name(node.start(setup).into()),)*
                    }
                }

                pub fn enter(&self, state: &mut NodeState, inputs: &mut Inputs, entry: &Entry, cx: &mut Context) {
                    match (self, state) {
                        $((Self::$name(node), NodeState::$name(state)) => node.enter(state, inputs, entry, cx),)*
                        _ => unreachable!("a state is made by its own node"),
                    }
                }

                pub fn update(&self, state: &mut NodeState, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
                    match (self, state) {
                        $((Self::$name(node), NodeState::$name(state)) => node.update(state, inputs, cx, mix),)*
                        _ => unreachable!("a state is made by its own node"),
                    }
                }

                pub fn evaluate(&self, state: &mut NodeState, inputs: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
                    match (self, state) {
                        $((Self::$name(node), NodeState::$name(state)) => node.evaluate(state, inputs, cx, pose),)*
                        _ => unreachable!("a state is made by its own node"),
                    }
                }

                pub fn ask(&self, state: &NodeState, inputs: &mut Inputs, asked: Question, cx: &Context) -> Option<f32> {
                    match (self, state) {
                        $((Self::$name(node), NodeState::$name(state)) => node.ask(state, inputs, asked, cx),)*
                        _ => unreachable!("a state is made by its own node"),
                    }
                }
            }

            impl NodeState {
                pub fn notice(&mut self, notice: Notice) {
                    match self {
                        $(Self::$name(state) => <$type>::notice(state, notice),)*
                    }
                }

                #[inline(always)]
                pub fn prefetch(&self) {
                    match self {
                        $(Self::$name(state) => {
                            $crate::prefetch::prefetch(&**state);
                            <$type>::oldest_pose(state).into_iter().for_each(|pose| $crate::prefetch::prefetch(pose.memory()));
                        })*
                    }
                }
            }
        };
    };
}
