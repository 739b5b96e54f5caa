//! A behaviour tree. It knows nothing of fighting: an [`Agent`] answers its conditions and carries out its tasks.

use serde::Serialize;

/// What a node answered on the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It was not asked.
    #[default]
    Skipped,
    Failure,
    Running,
    Success,
}

pub enum Node<C: 'static, T: 'static> {
    /// Tries its children in order until one does not fail. It starts from the first on every tick, so an earlier
    /// child interrupts a later one.
    Selector(&'static str, &'static [Self]),
    /// Runs its children in order while they succeed, from the first on every tick.
    Sequence(&'static str, &'static [Self]),
    /// A sequence that goes on from its running child, and so does not ask its conditions again.
    Commitment(&'static str, &'static [Self]),
    Condition(&'static str, C),
    Task(T),
}

pub trait Agent<C, T> {
    fn holds(&self, condition: &C) -> bool;
    /// `begins` says that the task was not running on the last tick.
    fn perform(&mut self, task: &T, begins: bool) -> Status;
}

impl<C, T> Node<C, T> {
    /// Runs one tick. `statuses` has a place for this node and each below it, in reading order. It comes in holding
    /// the last tick's answers, which are all the memory that the tree has.
    pub fn tick(&self, agent: &mut impl Agent<C, T>, statuses: &mut [Status]) -> Status {
        let (own, below) = statuses.split_first_mut().expect("a status for each node");
        let was_running = *own == Status::Running;
        *own = match self {
            Self::Selector(..) => self.tick_children(Status::Failure, false, agent, below),
            Self::Sequence(..) => self.tick_children(Status::Success, false, agent, below),
            Self::Commitment(..) => self.tick_children(Status::Success, was_running, agent, below),
            Self::Condition(_, condition) if agent.holds(condition) => Status::Success,
            Self::Condition(..) => Status::Failure,
            Self::Task(task) => agent.perform(task, !was_running),
        };
        *own
    }

    /// Goes on to the next child for as long as they answer `go_on`.
    fn tick_children(&self, go_on: Status, resume: bool, agent: &mut impl Agent<C, T>, all: &mut [Status]) -> Status {
        let (mut answer, mut first) = (go_on, 0);
        for child in self.children() {
            let statuses = &mut all[first..first + child.size()];
            first += child.size();
            if answer != go_on {
                statuses.fill(Status::Skipped);
            } else if !(resume && statuses[0] == Status::Success) {
                answer = child.tick(agent, statuses);
            }
        }
        answer
    }

    pub const fn children(&self) -> &'static [Self] {
        match *self {
            Self::Selector(_, children) | Self::Sequence(_, children) | Self::Commitment(_, children) => children,
            Self::Condition(..) | Self::Task(_) => &[],
        }
    }

    /// How many nodes there are, with this one.
    pub const fn size(&self) -> usize {
        let (mut size, mut rest) = (1, self.children());
        while let [child, later @ ..] = rest {
            (size, rest) = (size + child.size(), later);
        }
        size
    }
}
