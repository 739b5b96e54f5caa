//! Eased key tracks, as an animator sets them.

use std::collections::BTreeMap;

use glam::Vec4;
use serde::Deserialize;

use super::figure::{Figure, channel_index};
use crate::math::hermite;

/// Keys of up to four numbers, written `[time, a, b, ...]`. Before the first key and after the last, it holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Vec<f32>>")]
pub struct Track {
    keys: Vec<(f32, Vec4)>,
}

impl TryFrom<Vec<Vec<f32>>> for Track {
    type Error = &'static str;

    fn try_from(rows: Vec<Vec<f32>>) -> Result<Self, Self::Error> {
        if rows.is_empty() || rows.iter().any(|row| !(1..=5).contains(&row.len())) {
            return Err("a track needs keys, each a time and up to four numbers");
        }
        if rows.windows(2).any(|pair| pair[1][0] <= pair[0][0]) {
            return Err("a track's times must rise");
        }
        let values = |row: &[f32]| Vec4::from_array([1, 2, 3, 4].map(|i| row.get(i).copied().unwrap_or(0.0)));
        Ok(Self { keys: rows.iter().map(|row| (row[0], values(row))).collect() })
    }
}

impl Track {
    /// A track of one number, from `(time, value)` in rising time.
    pub fn through(points: impl Iterator<Item = (f32, f32)>) -> Self {
        Self { keys: points.map(|(time, value)| (time, Vec4::X * value)).collect() }
    }

    pub fn at(&self, time: f32) -> Vec4 {
        let next = self.keys.partition_point(|key| key.0 <= time);
        if next == 0 || next == self.keys.len() {
            return self.keys[next.saturating_sub(1)].1;
        }
        let ((start, from), (end, to)) = (self.keys[next - 1], self.keys[next]);
        let span = end - start;
        hermite(from, self.slope(next - 1) * span, to, self.slope(next) * span, (time - start) / span)
    }

    /// Flat at the ends and at every peak or hold, so the curve flows through keys and never overshoots one.
    fn slope(&self, key: usize) -> Vec4 {
        if key == 0 || key + 1 == self.keys.len() {
            return Vec4::ZERO;
        }
        let chord = |i: usize| (self.keys[i + 1].1 - self.keys[i].1) / (self.keys[i + 1].0 - self.keys[i].0);
        let (before, after) = (chord(key - 1), chord(key));
        Vec4::select((before * after).cmpgt(Vec4::ZERO), 2.0 * before * after / (before + after), Vec4::ZERO)
    }
}

/// Tracks by channel name. They are offsets, added to whatever figure lies under them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, Track>")]
pub struct Keys {
    tracks: Vec<(usize, Track)>,
}

impl TryFrom<BTreeMap<String, Track>> for Keys {
    type Error = String;

    fn try_from(named: BTreeMap<String, Track>) -> Result<Self, String> {
        let mut tracks = Vec::new();
        for (name, track) in named {
            let channels = channel_index(&name).ok_or(format!("unknown channel {name:?}"))?;
            tracks.extend(channels.into_iter().map(|channel| (channel, track.clone())));
        }
        Ok(Self { tracks })
    }
}

impl Keys {
    pub fn scaled(&self, weight: f32) -> Self {
        let mut scaled = self.clone();
        scaled.tracks.iter_mut().flat_map(|(_, track)| &mut track.keys).for_each(|key| key.1 *= weight);
        scaled
    }

    /// These tracks, and those of `other` for the channels that these leave out.
    pub fn or(&self, other: &Self) -> Self {
        let missing = other.tracks.iter().filter(|(channel, _)| self.tracks.iter().all(|(own, _)| own != channel));
        Self { tracks: self.tracks.iter().chain(missing).cloned().collect() }
    }

    pub fn add_to(&self, figure: &mut Figure, time: f32, weight: f32) {
        for (channel, track) in &self.tracks {
            figure.channels[*channel] += track.at(time) * weight;
        }
    }
}
