//! What a kind of node says of itself.

/// What the checks, the reference page and the Why tab know of a kind.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub name: &'static str,
    pub help: &'static str,
    /// What each of the inputs that it must have is for, and the most that it may have.
    pub inputs: &'static [&'static str],
    pub most_inputs: usize,
    /// Whether it changes its first input's pose, and does not make one.
    pub is_layer: bool,
    /// Whether it has an `update`. Most layers have none, and that pass goes straight through them.
    pub updates: bool,
    /// A layer that is set to run `after_ik` waits for such nodes.
    pub is_ik: bool,
    /// A kind that must lie beneath it, because it reads what that one publishes.
    pub needs: Option<&'static str>,
    /// Whether a graph may have only one, and must run it on every tick.
    pub is_single: bool,
    /// The parameters that switch it and weigh it, for a kind that has no settings `enabled` and `weight`.
    pub switch: Option<&'static str>,
    pub weight: Option<&'static str>,
    /// The groups of parameters that it reads beside its settings.
    pub parameters: &'static [&'static str],
    /// The names of the diagrams that show how it works.
    pub drawings: &'static [&'static str],
}

impl Kind {
    /// One that makes a pose, from no input unless it says so.
    pub const fn source(name: &'static str, help: &'static str) -> Self {
        let ([is_layer, is_ik, is_single], [needs, switch, weight]) = ([false; 3], [None; 3]);
        Self {
            name,
            help,
            inputs: &[],
            most_inputs: 0,
            is_layer,
            updates: true,
            is_ik,
            needs,
            is_single,
            switch,
            weight,
            parameters: &[],
            drawings: &[],
        }
    }

    pub const fn layer(name: &'static str, help: &'static str) -> Self {
        Self { is_layer: true, updates: false, ..Self::source(name, help).taking(&["pose"]) }
    }

    pub const fn updating(self) -> Self {
        Self { updates: true, ..self }
    }

    pub const fn taking(self, inputs: &'static [&'static str]) -> Self {
        Self { inputs, most_inputs: inputs.len(), ..self }
    }

    pub const fn reading(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    pub const fn drawn(self, drawings: &'static [&'static str]) -> Self {
        Self { drawings, ..self }
    }

    pub fn inputs_in_words(&self) -> String {
        match (self.inputs.len(), self.most_inputs) {
            (_, 0) => "no input".into(),
            (1, 1) => "1 input".into(),
            (least, most) if least == most => format!("{most} inputs ({})", self.inputs.join(", then ")),
            (least, most) => format!("{least} to {most} inputs"),
        }
    }
}
