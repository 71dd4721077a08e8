//! How far each pixel is from the paper around it, whatever the light.

use super::{Plane, parting, quantile};

/// No glyph is solid across this share of a picture's longer side.
const WIDEST_STROKE: usize = 9;
/// The paper is judged in blocks, of which so many lie across a window.
const BLOCKS: usize = 12;
/// Paper is never taken to be darker than this, or ink on it would be mostly noise.
const DARKEST_PAPER: f32 = 0.25;
/// So many times as much ink shows that a channel was taken the wrong way round.
const CLEARLY: f32 = 1.6;
/// The pixels that thresholds are drawn from.
const SAMPLE: usize = 40_000;

pub(crate) struct Ink {
    /// For red, green and blue: 0 on the paper, and 1 at the most.
    pub plane: Plane<3>,
    is_light: [bool; 3],
}

impl Ink {
    pub fn of(colours: &Plane<3>) -> Self {
        let window = colours.width.max(colours.height) / WIDEST_STROKE;
        // Taken the wrong way round, the paper between the glyphs is ink, and there is far more of that.
        let [dark, light] = [false, true].map(|is_light| Paper::of(colours, window, [is_light; 3]));
        let amounts = |paper: &Paper| {
            let places = (0..colours.values.len())
                .step_by(stride(colours))
                .map(|at| (at % colours.width, at / colours.width));
            places.fold([0.0; 3], |sums, (x, y)| {
                let (paper, own) = (paper.at(x, y), paper.turned(colours.get(x, y)));
                std::array::from_fn(|it| sums[it] + (paper[it] - own[it]).max(0.0))
            })
        };
        let (as_dark, as_light): ([f32; 3], [f32; 3]) = (amounts(&dark), amounts(&light));
        // Yellow on blue is light but for its blue. A channel goes its own way only where that is clear.
        let lead = if as_light[1] < as_dark[1] { CLEARLY } else { 1.0 / CLEARLY };
        match std::array::from_fn(|it| as_light[it] < lead * as_dark[it]) {
            [true, true, true] => light.ink(colours),
            [false, false, false] => dark.ink(colours),
            is_light => Paper::of(colours, window, is_light).ink(colours),
        }
    }

    /// What it would be if the paper were the ink.
    pub fn reversed(&self, colours: &Plane<3>) -> Self {
        Paper::of(colours, colours.width.max(colours.height) / WIDEST_STROKE, self.is_light.map(|it| !it))
            .ink(colours)
    }

    /// The same for strokes that are narrower than `window`, which leaves out a pattern behind them.
    pub fn finer(&self, colours: &Plane<3>, window: usize) -> Self {
        Paper::of(colours, window, self.is_light).ink(colours)
    }

    /// That of each pixel's strongest channel.
    pub fn strength(&self) -> Plane<1> {
        Plane::new(self.plane.width, self.plane.height, |x, y| {
            [self.plane.get(x, y).into_iter().fold(0.0, f32::max)]
        })
    }
}

impl Plane<1> {
    /// The strength that best parts ink from paper, and that which the paper's grain seldom reaches.
    pub fn thresholds(&self) -> (f32, f32) {
        /// Nothing fainter is writing.
        const FAINTEST: f32 = 0.1;
        let sample = || self.values.iter().step_by(stride(self)).map(|value| value[0]);
        let grain = (FAINTEST + 4.0 * quantile(sample(), 0.6)).min(0.5);
        (parting(sample()).clamp(FAINTEST, 1.0), grain)
    }
}

/// It is odd, so as not to keep to a few columns.
fn stride<const N: usize>(plane: &Plane<N>) -> usize {
    (plane.values.len() / SAMPLE) | 1
}

/// The paper's colour in each block. For light ink, all colours are turned round.
struct Paper {
    blocks: Plane<3>,
    block: usize,
    is_light: [bool; 3],
}

impl Paper {
    /// The lightest colour nearby, and then the darkest of those. That fills in strokes, and keeps the edges of panels.
    fn of(colours: &Plane<3>, window: usize, is_light: [bool; 3]) -> Self {
        let block = (window / BLOCKS).max(1);
        let (width, height, reach) = (
            colours.width.div_ceil(block),
            colours.height.div_ceil(block),
            window.div_ceil(2 * block).max(1),
        );
        let mut paper = Self { blocks: Plane::new(0, 0, |_, _| [0.0; 3]), block, is_light };
        let lightest = |x: usize, y: usize| {
            let pixels = (0..block)
                .flat_map(|down| (0..block).map(move |across| (x * block + across, y * block + down)));
            // The mean of the lighter half, since the lightest alone is noise.
            let brightness = |(x, y): (usize, usize)| paper.turned(colours.get(x, y)).iter().sum::<f32>();
            let mean = pixels.clone().map(brightness).sum::<f32>() / (block * block) as f32 - 1e-3;
            let (mut sums, mut count) = ([0.0; 3], 0.0f32);
            for (x, y) in pixels.filter(|&pixel| brightness(pixel) >= mean) {
                sums.iter_mut().zip(paper.turned(colours.get(x, y))).for_each(|(sum, own)| *sum += own);
                count += 1.0;
            }
            sums.map(|sum| sum / count.max(1.0))
        };
        let mut blocks = Plane::new(width, height, lightest);
        for (is_most, is_across) in [(true, true), (true, false), (false, true), (false, false)] {
            blocks = Plane::new(width, height, |x, y| {
                let own = if is_across { x } else { y };
                let near = (own.saturating_sub(reach)..=own + reach)
                    .map(|it| if is_across { blocks.get(it, y) } else { blocks.get(x, it) });
                let pick = |a: f32, b: f32| if (a > b) == is_most { a } else { b };
                near.fold(blocks.get(x, y), |a, b| std::array::from_fn(|it| pick(a[it], b[it])))
            });
        }
        paper.blocks = blocks;
        paper
    }

    #[inline]
    fn turned(&self, colour: [f32; 3]) -> [f32; 3] {
        std::array::from_fn(|it| if self.is_light[it] { 1.0 - colour[it] } else { colour[it] })
    }

    #[inline]
    fn at(&self, x: usize, y: usize) -> [f32; 3] {
        self.blocks.at([x, y].map(|it| (it as f32 + 0.5) / self.block as f32))
    }

    fn ink(&self, colours: &Plane<3>) -> Ink {
        let pixel = |x: usize, y: usize| {
            let (paper, own) = (self.at(x, y), self.turned(colours.get(x, y)));
            std::array::from_fn(|it| ((paper[it] - own[it]) / paper[it].max(DARKEST_PAPER)).max(0.0))
        };
        Ink { plane: Plane::new(colours.width, colours.height, pixel), is_light: self.is_light }
    }
}
