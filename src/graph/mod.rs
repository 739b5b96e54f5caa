//! The animation graph: a tree of pose nodes, held as data.
//!
//! ```text
//! JSON ──read──▶ Definition ──compile──▶ Graph ──start──▶ Instance
//!                 as written              checked; shared    one character's state
//! ```
//!
//! A tick makes two passes over the tree. `update` runs clocks and chooses, and gives the [`Mix`] of clips that are
//! playing, with their root motion. Gameplay may then move the capsule by that. `evaluate` makes the pose.

#[macro_use]
mod settings;
#[macro_use]
mod contract;
mod blackboard;
mod compile;
mod compiled;
mod condition;
mod context;
mod definition;
mod entry;
mod facts;
mod inputs;
mod instance;
mod kind;
mod log;
mod mix;
mod names;
mod own;
mod value;

pub use blackboard::Blackboard;
pub use compile::SharedGraph;
pub use compiled::Graph;
pub use condition::Condition;
pub use context::{Context, PosePool};
pub use contract::{KindEntry, Listed, Notice, PoseNode, Setup};
pub use definition::plain_name;
pub use entry::Entry;
pub use facts::{FACTS, QUESTIONS, Question};
pub use inputs::Inputs;
pub use instance::Instance;
pub use kind::Kind;
pub use log::{Contribution, PoseLog};
pub use mix::{Mix, Playhead};
pub use settings::{Field, Joint, Reader, Setting, Settings};
pub use value::{Number, Point, Source};
