//! The view of a page in which its lines run level: the one under which the ink's rows are sharpest.

use super::{Blot, Plane};

/// The most degrees that a page may be turned, and the first steps between those that are tried.
const STEEPEST: f32 = 24.0;
const COARSE_STEP: f32 = 0.6;
/// The pixels that are counted, and the rows that they are counted in.
const SAMPLE: usize = 12_000;
const ROWS: f32 = 600.0;
/// Lines are taken to converge, as on a page seen from one side, only if that makes the rows this much sharper.
const CONVERGING: f32 = 1.03;
/// Paper is left around the ink, for what is too faint to count as that.
const MARGIN: f32 = 12.0;

/// The ink starts at its first corner.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The radians by which the lines run downhill, with the sine and the cosine.
    pub angle: f32,
    turn: (f32, f32),
    /// How much nearer the page comes with each pixel to the right.
    fan: f32,
    /// In the picture, and in the frame.
    middle: [f32; 2],
    offset: [f32; 2],
    pub width: usize,
    pub height: usize,
}

impl Frame {
    pub fn of(blots: &[Blot]) -> Option<Self> {
        let all = || blots.iter().flat_map(|blot| &blot.pixels);
        // Pixels stand in rows of their own, which would favour no turn at all.
        let scatter = |number: usize| (number as f32 * 0.618_034).fract() - 0.5;
        let sample = all().step_by(1 + all().count() / SAMPLE).enumerate();
        let sample: Vec<[f32; 2]> = sample.map(|(number, &[x, y])| [x, y + scatter(number)]).collect();
        let middle = [0, 1].map(|axis| sample.iter().map(|it| it[axis]).sum::<f32>() / sample.len() as f32);
        let radius =
            sample.iter().map(|it| (it[0] - middle[0]).hypot(it[1] - middle[1])).reduce(f32::max)? + 1.0;
        let frame = |degrees: f32, fan: f32| {
            let angle = degrees.to_radians();
            Self {
                angle,
                turn: angle.sin_cos(),
                fan: fan / radius,
                middle,
                offset: [0.0; 2],
                width: 0,
                height: 0,
            }
        };
        let sharpness = |&(degrees, fan): &(f32, f32)| {
            let (frame, row) = (frame(degrees, fan), (2.0 * radius / ROWS).max(1.0));
            let mut rows = vec![0.0f32; (4.0 * radius / row) as usize + 2];
            for &pixel in &sample {
                let place = (frame.level(pixel)[1] + 2.0 * radius).max(0.0) / row;
                if let Some([upper, lower]) = rows.get_mut(place as usize..place as usize + 2) {
                    (*upper, *lower) = (
                        *upper + 1.0 - (place - place as usize as f32),
                        *lower + place - place as usize as f32,
                    );
                }
            }
            rows.iter().map(|count| count * count).sum::<f32>()
        };
        let best = |trials: &mut dyn Iterator<Item = (f32, f32)>| {
            trials
                .map(|trial| (sharpness(&trial), trial))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default()
        };
        let around = |own: f32, step: f32, count: i32| (-count..=count).map(move |it| own + it as f32 * step);
        let (_, (rough, _)) =
            best(&mut around(0.0, COARSE_STEP, (STEEPEST / COARSE_STEP) as i32).map(|it| (it, 0.0)));
        let flat = best(&mut around(rough, 0.05, 10).map(|it| (it, 0.0)));
        let (_, (near, fan)) =
            best(&mut around(flat.1.0, 1.0, 2).flat_map(|it| around(0.0, 0.04, 5).map(move |fan| (it, fan))));
        let fanned = match fan {
            0.0 => flat,
            _ => {
                best(&mut around(near, 0.15, 4).flat_map(|it| around(fan, 0.01, 3).map(move |fan| (it, fan))))
            }
        };
        let (degrees, fan) = if fanned.0 > CONVERGING * flat.0 { fanned.1 } else { flat.1 };
        Some(frame(degrees, fan).around(all()))
    }

    fn around<'p>(self, pixels: impl Iterator<Item = &'p [f32; 2]>) -> Self {
        let (mut least, mut most) = ([f32::MAX; 2], [f32::MIN; 2]);
        for place in pixels.map(|&pixel| self.level(pixel)) {
            (least, most) =
                ([0, 1].map(|it| least[it].min(place[it])), [0, 1].map(|it| most[it].max(place[it])));
        }
        let [width, height] = [0, 1].map(|axis| (most[axis] - least[axis] + 2.0 * MARGIN) as usize + 2);
        // A page that is level keeps its own pixels.
        let offset = [0, 1].map(|axis| (MARGIN - least[axis] - self.middle[axis]).ceil() + self.middle[axis]);
        Self { offset, width, height, ..self }
    }

    /// With more paper at both sides.
    pub fn widened(self, by: f32) -> Self {
        Self {
            offset: [self.offset[0] + by.ceil(), self.offset[1]],
            width: self.width + 2 * by.ceil() as usize,
            ..self
        }
    }

    /// Where a place in the picture is in the frame.
    #[inline]
    pub fn level(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let (x, y, (sine, cosine)) = (x - self.middle[0], y - self.middle[1], self.turn);
        let (along, down) = (x * cosine + y * sine, y * cosine - x * sine);
        let nearness = (1.0 + self.fan * along).max(0.5);
        [along / nearness + self.offset[0], down / nearness + self.offset[1]]
    }

    /// The other way round.
    #[inline]
    pub fn in_picture(&self, [along, down]: [f32; 2]) -> [f32; 2] {
        let (along, down, (sine, cosine)) = (along - self.offset[0], down - self.offset[1], self.turn);
        let nearness = 1.0 / (1.0 - self.fan * along).max(0.1);
        let (along, down) = (along * nearness, down * nearness);
        [along * cosine - down * sine + self.middle[0], down * cosine + along * sine + self.middle[1]]
    }

    pub fn view<const N: usize>(&self, plane: &Plane<N>) -> Plane<N> {
        Plane::new(self.width, self.height, |x, y| {
            let place = self.in_picture([x as f32 + 0.5, y as f32 + 0.5]);
            if plane.has(place) { plane.at(place) } else { [0.0; N] }
        })
    }

    /// The pixel of the frame that each pixel of some blots is in.
    pub fn pixels(&self, blots: &[Blot]) -> Vec<[usize; 2]> {
        let pixel = |&pixel: &[f32; 2]| {
            let [x, y] = self.level(pixel);
            [(x as usize).min(self.width - 1), (y as usize).min(self.height - 1)]
        };
        blots.iter().flat_map(|blot| &blot.pixels).map(pixel).collect()
    }
}
