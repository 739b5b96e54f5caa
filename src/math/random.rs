//! Seeded random numbers, the same on every platform.

/// SplitMix64 (Steele, Lea and Flood, 2014). Its state is one word, so a snapshot copies it for nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random(u64);

impl Random {
    /// Each `stream` of a seed is independent, so one system's draws never shift another's.
    pub fn new(seed: u32, stream: u32) -> Self {
        let mut random = Self(u64::from(seed) << 32 | u64::from(stream));
        Self(random.word())
    }

    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.word() >> 40) as f32 / (1 << 24) as f32
    }

    /// An index below `count`, which must not be zero.
    pub fn below(&mut self, count: usize) -> usize {
        (self.word() % count as u64) as usize
    }
}
