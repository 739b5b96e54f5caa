//! A behaviour tree. It knows nothing of fighting: an [`Agent`] answers its conditions and carries out its tasks.

use serde::Serialize;

/// What a node answered on the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It was not asked.
    #[default]
    Skipped,
    Failure,
    Running,
    Success,
}

pub enum TreeNode<C: 'static, T: 'static> {
    /// Tries its children in order until one does not fail. It starts from the first on every tick, so an earlier
    /// child interrupts a later one.
    Selector(&'static str, &'static [Self]),
    /// Runs its children in order while they succeed, from the first on every tick.
    Sequence(&'static str, &'static [Self]),
    /// A sequence that goes on from its running child, and so does not ask its conditions again.
    MemorySequence(&'static str, &'static [Self]),
    Condition(&'static str, C),
    Task(T),
}

pub trait Agent<C, T> {
    fn holds(&self, condition: &C) -> bool;
    /// `begins` says that the task was not running on the last tick.
    fn perform(&mut self, task: &T, begins: bool) -> Verdict;
}

impl<C, T> TreeNode<C, T> {
    /// Runs one tick. `verdicts` has a place for this node and each below it, in reading order. It comes in holding
    /// the last tick's answers, which are all the memory that the tree has.
    pub fn tick(&self, agent: &mut impl Agent<C, T>, verdicts: &mut [Verdict]) -> Verdict {
        let (own, below) = verdicts.split_first_mut().expect("a verdict for each node");
        let was_running = *own == Verdict::Running;
        *own = match self {
            Self::Selector(..) => self.tick_children(Verdict::Failure, false, agent, below),
            Self::Sequence(..) => self.tick_children(Verdict::Success, false, agent, below),
            Self::MemorySequence(..) => self.tick_children(Verdict::Success, was_running, agent, below),
            Self::Condition(_, condition) if agent.holds(condition) => Verdict::Success,
            Self::Condition(..) => Verdict::Failure,
            Self::Task(task) => agent.perform(task, !was_running),
        };
        *own
    }

    /// Goes on to the next child for as long as they answer `go_on`.
    fn tick_children(
        &self,
        go_on: Verdict,
        resume: bool,
        agent: &mut impl Agent<C, T>,
        all: &mut [Verdict],
    ) -> Verdict {
        let (mut answer, mut first) = (go_on, 0);
        for child in self.children() {
            let verdicts = &mut all[first..first + child.size()];
            first += child.size();
            if answer != go_on {
                verdicts.fill(Verdict::Skipped);
            } else if !(resume && verdicts[0] == Verdict::Success) {
                answer = child.tick(agent, verdicts);
            }
        }
        answer
    }

    pub const fn children(&self) -> &'static [Self] {
        match *self {
            Self::Selector(_, children) | Self::Sequence(_, children) | Self::MemorySequence(_, children) => children,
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
