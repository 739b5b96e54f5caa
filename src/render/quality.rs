//! How much work a picture takes. Nothing that is simulated or measured depends on it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Along each side of the square of taps that softens the figure's shadow.
    pub shadow_taps: u8,
    /// 0 for the full mannequin; each step up allows coarser meshes.
    pub coarseness: u8,
}

impl Quality {
    pub const FULL: Self = Self { shadow_taps: 4, coarseness: 0 };

    /// The level of detail of a figure that is not in a crowd. It is seen close up, so it is never very coarse.
    pub(super) fn figure_level(self) -> usize {
        self.coarseness.min(2).into()
    }
}
