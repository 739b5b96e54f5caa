//! One short text that tells whether two runs are the same.

use super::Simulation;

impl Simulation {
    /// A 64-bit FNV-1a hash of the tick, the final pose and the state behind it, as hexadecimal text.
    pub fn digest(&self) -> String {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut mix = |word: u32| {
            for byte in word.to_le_bytes() {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            }
        };
        mix(self.ticks());
        // Platforms may disagree on the sign of a zero, and adding zero clears it.
        let mut mix_number = |number: f32| mix((number + 0.0).to_bits());
        self.script.visit_state(&self.params, &mut mix_number);
        self.fight.visit_state(&mut mix_number);
        self.retargeter().inspect(|_| self.shown_world_pose().as_floats().iter().copied().for_each(&mut mix_number));
        self.balls.hidden_state(&mut mix_number);
        format!("{hash:016x}")
    }
}
