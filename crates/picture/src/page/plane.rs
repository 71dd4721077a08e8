//! Pixels, and their means over any rectangle.

use rayon::prelude::*;

/// Each pixel has `N` channels, and fills the unit square whose first corner is at its place.
#[derive(Clone)]
pub(crate) struct Plane<const N: usize> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<[f32; N]>,
}

impl<const N: usize> Plane<N> {
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [f32; N] + Sync) -> Self {
        let mut values = vec![[0.0; N]; width * height];
        fill_rows(values.as_flattened_mut(), width * N, &|y, row| {
            row.as_chunks_mut().0.iter_mut().enumerate().for_each(|(x, own)| *own = pixel(x, y));
        });
        Self { width, height, values }
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> [f32; N] {
        self.values[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// What lies between pixels. Beyond the edge it is the edge's.
    #[inline]
    pub fn at(&self, [x, y]: [f32; 2]) -> [f32; N] {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (left, top) = (x as usize, y as usize);
        let mixed =
            |a: [f32; N], b: [f32; N], share: f32| std::array::from_fn(|it| a[it] + (b[it] - a[it]) * share);
        let row =
            |top: usize| mixed(self.get(left, top), self.get(left.saturating_add(1), top), x - left as f32);
        mixed(row(top), row(top.saturating_add(1)), y - top as f32)
    }

    pub fn has(&self, [x, y]: [f32; 2]) -> bool {
        (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y)
    }
}

/// It is not generic, since each copy of rayon's machinery adds to the build.
fn fill_rows(values: &mut [f32], length: usize, fill: &(dyn Fn(usize, &mut [f32]) + Sync)) {
    values.par_chunks_mut(length.max(1)).enumerate().for_each(|(y, row)| fill(y, row));
}

/// For each corner between pixels, the sum of all above it and to its left.
pub(crate) struct Sums<const N: usize> {
    width: usize,
    height: usize,
    sums: Vec<[f64; N]>,
}

impl<const N: usize> Sums<N> {
    pub fn of(plane: &Plane<N>) -> Self {
        let (width, mut sums) = (plane.width, vec![[0.0; N]; (plane.width + 2) * (plane.height + 2)]);
        for (y, row) in plane.values.chunks(width).enumerate() {
            let mut along = [0.0; N];
            for (x, pixel) in row.iter().enumerate() {
                along = std::array::from_fn(|it| along[it] + f64::from(pixel[it]));
                let above = sums[y * (width + 2) + x + 1];
                sums[(y + 1) * (width + 2) + x + 1] = std::array::from_fn(|it| above[it] + along[it]);
            }
        }
        Self { width, height: plane.height, sums }
    }

    #[inline]
    fn up_to(&self, x: f32, y: f32) -> [f64; N] {
        let (x, y) =
            (f64::from(x).clamp(0.0, self.width as f64), f64::from(y).clamp(0.0, self.height as f64));
        let (first, across, down) =
            (y as usize * (self.width + 2) + x as usize, x - x.floor(), y - y.floor());
        let row =
            |at: usize, it: usize| self.sums[at][it] + (self.sums[at + 1][it] - self.sums[at][it]) * across;
        std::array::from_fn(|it| row(first, it) + (row(first + self.width + 2, it) - row(first, it)) * down)
    }

    /// Over a rectangle whose edges may cut pixels.
    #[inline]
    pub fn sum(&self, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> [f32; N] {
        let [a, b, c, d] =
            [(right, bottom), (left, bottom), (right, top), (left, top)].map(|(x, y)| self.up_to(x, y));
        std::array::from_fn(|it| (a[it] - b[it] - c[it] + d[it]) as f32)
    }
}
