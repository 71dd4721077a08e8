//! The patches of ink that hang together.

use super::Plane;

pub(crate) struct Blot {
    /// The middle of each of its pixels.
    pub pixels: Vec<[f32; 2]>,
    /// Its left and its top.
    pub corner: [f32; 2],
    /// Its width and its height.
    pub size: [f32; 2],
    pub strongest: f32,
}

/// Of the pixels over a threshold, which hang together by their corners too.
pub(crate) fn blots(strength: &Plane<1>, threshold: f32) -> Vec<Blot> {
    let (width, height) = (strength.width, strength.height);
    let mut is_open: Vec<bool> = strength.values.iter().map(|value| value[0] > threshold).collect();
    let (mut blots, mut waiting) = (Vec::new(), Vec::new());
    for first in 0..is_open.len() {
        if !std::mem::take(&mut is_open[first]) {
            continue;
        }
        let (mut pixels, mut strongest) = (Vec::new(), 0.0f32);
        waiting.push((first % width, first / width));
        while let Some((x, y)) = waiting.pop() {
            pixels.push([x as f32 + 0.5, y as f32 + 0.5]);
            strongest = strongest.max(strength.get(x, y)[0]);
            for row in y.saturating_sub(1)..height.min(y + 2) {
                let near = (x.saturating_sub(1)..width.min(x + 2))
                    .filter(|it| std::mem::take(&mut is_open[row * width + it]));
                waiting.extend(near.map(|column| (column, row)));
            }
        }
        let along = |axis: usize| pixels.iter().map(move |pixel| pixel[axis]);
        let corner = [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min) - 0.5);
        let size = [0, 1].map(|axis| along(axis).fold(0.0, f32::max) + 0.5 - corner[axis]);
        blots.push(Blot { corner, size, pixels, strongest });
    }
    blots
}
