//! A learner's functions, which run in the place of ours.
//!
//! A script is [Rhai](https://rhai.rs) source with one function that an exercise names. It sees its arguments and its
//! own memory, `this`, and nothing else.

mod hooks;
mod language;
mod memory;
mod runner;
mod values;

use std::fmt;
use std::sync::Arc;

pub use hooks::{Hook, Signature};
pub use language::{Expression, take_printed};
pub use memory::Memory;
use rhai::{AST, CallFnOptions, Dynamic, EvalAltResult, Position, Scope};
pub use runner::{Runner, Scripts, Stopped};
use serde::Serialize;
pub use values::{Keys, Shape, in_words, list};

const LONGEST_SOURCE: usize = 16 << 10;

/// What went wrong, and on which line from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

/// It has the function that its signature asks for. Clones share it.
#[derive(Clone)]
pub struct Script {
    source: Arc<str>,
    signature: Arc<Signature>,
    functions: Arc<AST>,
}

impl Script {
    pub fn compile(source: &str, signature: &Arc<Signature>) -> Result<Self, Fault> {
        if source.len() > LONGEST_SOURCE {
            return Err(Fault::at(1, format!("the script is over {} kB", LONGEST_SOURCE >> 10)));
        }
        let unread = |error: rhai::ParseError| Fault::at(error.1.line().unwrap_or(1), language::misread(&error.0));
        // Code that is pasted from a slide or a web page has spaces that only look like Rhai's.
        let plain = source.replace(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}'], " ");
        let functions = language::engine().compile(plain).map_err(unread)?.into();
        let script = Self { source: source.into(), signature: signature.clone(), functions };
        // No function can see what stands outside one, but a mistake there should not pass unseen.
        language::engine().run_ast(&script.functions).map_err(|error| script.fault(*error))?;
        let Signature { function, parameters, .. } = &**signature;
        if !script.functions.iter_functions().any(|it| it.name == *function && it.params.len() == parameters.len()) {
            return Err(Fault::at(script.first_line(), format!("it needs fn {function}({})", parameters.join(", "))));
        }
        Ok(script)
    }

    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Gives the numbers of its answer.
    pub fn call(&self, memory: &mut Memory, arguments: Vec<Dynamic>) -> Result<Vec<f32>, Fault> {
        let (signature, places) = (&*self.signature, values::length(arguments.first()));
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(memory.open(signature));
        let answer: Dynamic = language::engine()
            .call_fn_with_options(options, &mut Scope::new(), &self.functions, &signature.function, arguments)
            .map_err(|error| self.fault(*error))?;
        let numbers = memory.check(signature).and_then(|()| signature.answer.numbers(&answer, places));
        numbers.map_err(|cause| Fault::at(self.first_line(), cause))
    }

    /// An error in a helper is reported where it arose, and not where the helper was called.
    fn fault(&self, mut error: EvalAltResult) -> Fault {
        // A loop that reads no variable leaves no line behind.
        let opens_loop =
            |line: &str| line.split("//").take(1).any(|code| ["loop", "while"].iter().any(|it| code.contains(it)));
        let is_endless = matches!(error, EvalAltResult::ErrorTooManyOperations(_));
        let mut line =
            self.source.lines().position(opens_loop).filter(|_| is_endless).map_or(self.first_line(), |it| it + 1);
        loop {
            line = error.position().line().unwrap_or(line);
            match error {
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = *inner,
                _ => break,
            }
        }
        error.set_position(Position::NONE);
        Fault::at(line, language::failure(&error))
    }

    fn first_line(&self) -> usize {
        let heading = format!("fn {}", self.signature.function);
        1 + self.source.lines().position(|line| line.trim_start().starts_with(&heading)).unwrap_or(0)
    }
}

impl Fault {
    pub(crate) fn at(line: usize, cause: String) -> Self {
        // A script chooses the text that it throws.
        Self { line, cause: cause.replace(char::is_control, " ").chars().take(300).collect() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}
