//! A grid over the ground plan, so that a query looks at a few blocks and not at all of them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Block;

/// Each cell is a metre square. It lists the blocks within each of these metres of it: a foot's reach, the capsule's and an arm's.
const REACHES: [f32; 3] = [0.1, 0.45, 1.2];

pub(super) struct Grid {
    corner: Vec2,
    size: IVec2,
    /// For each reach and cell, a place in `lists`. Most cells share a list, so the grid stays in the processor's cache.
    cells: [Vec<u16>; REACHES.len()],
    lists: Vec<Vec<u16>>,
    all: Vec<u16>,
}

impl Grid {
    pub fn new(blocks: &[Block]) -> Self {
        let span = |block: &Block, reach: f32| {
            let extent = block.extent.xz() + reach;
            (block.centre.xz() - extent, block.centre.xz() + extent)
        };
        let spans = blocks.iter().map(|block| span(block, REACHES[2]));
        let (corner, far) = spans.fold((Vec2::ZERO, Vec2::ZERO), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        let size = (far - corner).as_ivec2() + 1;
        let mut lists = Vec::new();
        let cells = REACHES.map(|reach| {
            let mut cells = vec![Vec::new(); size.element_product() as usize];
            for (index, block) in (0..).zip(blocks) {
                let (low, high) = span(block, reach);
                let (low, high) = ((low - corner).as_ivec2(), (high - corner).as_ivec2());
                for row in low.y..=high.y {
                    (low.x..=high.x).for_each(|column| cells[(row * size.x + column) as usize].push(index));
                }
            }
            let place_of = |list: Vec<u16>| {
                let place = lists.iter().position(|known| *known == list).unwrap_or(lists.len());
                lists.extend((place == lists.len()).then_some(list));
                place as u16
            };
            cells.into_iter().map(place_of).collect()
        });
        Self { corner, size, cells, lists, all: (0..blocks.len() as u16).collect() }
    }

    /// The index of every block within `reach` of `point` in plan, and of some that are further.
    #[inline]
    pub fn near(&self, point: Vec3, reach: f32) -> &[u16] {
        let Some(list) = REACHES.iter().position(|&listed| reach <= listed) else { return &self.all };
        let place = point.xz() - self.corner;
        let cell = place.as_ivec2();
        let inside = place.cmpge(Vec2::ZERO).all() && cell.cmplt(self.size).all();
        if inside { &self.lists[usize::from(self.cells[list][(cell.y * self.size.x + cell.x) as usize])] } else { &[] }
    }
}
