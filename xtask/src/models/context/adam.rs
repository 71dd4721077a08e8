//! The optimiser of the recurrent layer.

use ndarray::Zip;

use super::cell::Cell;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;

/// Adam, without its correction of the first steps: the rate's warm-up does that job.
pub struct Adam {
    means: Cell,
    squares: Cell,
}

impl Adam {
    pub fn new(cell: &Cell) -> Self {
        let mut zeros = cell.clone();
        zeros.parts().into_iter().for_each(|part| part.fill(0.0));
        Self { means: zeros.clone(), squares: zeros }
    }

    pub fn update(&mut self, cell: &mut Cell, mut gradients: Cell, rate: f32) {
        let moments = self.means.parts().into_iter().zip(self.squares.parts());
        for ((weights, gradients), (means, squares)) in
            cell.parts().into_iter().zip(gradients.parts()).zip(moments)
        {
            Zip::from(weights).and(&*gradients).and(means).and(squares).for_each(
                |weight, &gradient, mean, square| {
                    *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient;
                    *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * gradient * gradient;
                    *weight -= rate * *mean / (square.sqrt() + 1e-4);
                },
            );
        }
    }
}
