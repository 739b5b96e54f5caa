//! What a script remembers from call to call, as `this`.

use glam::Vec3;
use rhai::{Dynamic, Map};

use super::Signature;
use super::values::{Stored, in_words, number};

/// A script's `this`, which is kept in the state of the node that calls it.
#[derive(Clone, Debug, Default)]
pub struct Memory(Option<Dynamic>);

impl Memory {
    pub(super) fn open(&mut self, signature: &Signature) -> &mut Dynamic {
        let first = |&(name, stored): &(&str, Stored)| match stored {
            Stored::Switch => (name.into(), false.into()),
            Stored::Vector => (name.into(), Dynamic::from(Vec3::ZERO)),
        };
        self.0.get_or_insert_with(|| signature.memory.iter().map(first).collect::<Map>().into())
    }

    /// Each field's name and value.
    pub fn in_words(&mut self, signature: &Signature) -> Vec<(String, String)> {
        let fields = self.open(signature).read_lock::<Map>();
        fields.iter().flat_map(|it| it.iter()).map(|(name, value)| (format!("this.{name}"), in_words(value))).collect()
    }

    /// A misspelt field would be made silently. Every snapshot copies it, so it also holds only what is small.
    pub(super) fn check(&self, signature: &Signature) -> Result<(), String> {
        let fields = self.0.as_ref().and_then(Dynamic::read_lock::<Map>).ok_or("this must keep its fields")?;
        if signature.memory.is_empty() && !fields.is_empty() {
            return Err("this function has no memory: all that it needs is in its arguments".into());
        }
        let known: Vec<&str> = signature.memory.iter().map(|field| field.0).collect();
        if let Some(name) = fields.keys().find(|name| !known.contains(&name.as_str())) {
            return Err(format!("there is no this.{name}: it has {}", known.join(", ")));
        }
        let is_small = |value: &Dynamic| number(value).is_some() || value.is_bool() || value.is::<Vec3>();
        match fields.iter().find(|(_, value)| !is_small(value)) {
            Some((name, value)) => {
                Err(format!("this.{name} must be a number, a vector, true or false, not {}", in_words(value)))
            }
            None => Ok(()),
        }
    }
}
