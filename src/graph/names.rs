//! The tags, states and signals that a graph's nodes name, each with the number that a tick knows it by.

use std::sync::Arc;

use super::own::Own;
use crate::trace::Signal;

pub struct Names {
    pub(super) tags: Vec<String>,
    pub(super) states: Vec<Arc<str>>,
    pub(super) signals: Vec<Signal>,
    pub(super) own: Own,
}

impl Names {
    /// A tag's bit.
    pub fn tag(&self, name: &str) -> Option<u8> {
        self.tags.iter().position(|known| known == name).map(|bit| bit as u8)
    }

    /// A state's number in the `state` signal, and its name to share.
    pub fn state(&mut self, name: &str) -> (u8, Arc<str>) {
        let number = place_in(&mut self.states, name.into());
        (number as u8, self.states[number].clone())
    }

    pub(super) fn remember(&mut self, signal: Signal) -> usize {
        place_in(&mut self.signals, signal)
    }
}

pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
