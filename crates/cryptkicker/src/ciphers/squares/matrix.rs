//! Small square matrices of whole numbers, round a circle.

/// The most rows that a matrix has.
pub(super) const LARGEST: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Matrix {
    pub order: usize,
    modulus: i32,
    rows: [[i32; LARGEST]; LARGEST],
}

impl Matrix {
    /// From its entries, row by row, if their number is a square.
    pub fn new(entries: impl ExactSizeIterator<Item = u8>, modulus: usize) -> Option<Self> {
        let order = (2..=LARGEST).find(|order| order * order == entries.len())?;
        let mut rows = [[0; LARGEST]; LARGEST];
        entries.enumerate().for_each(|(at, entry)| rows[at / order][at % order] = entry.into());
        Some(Self { order, modulus: modulus as i32, rows })
    }

    pub fn entries(&self) -> impl Iterator<Item = u8> {
        self.rows[..self.order].iter().flat_map(|row| &row[..self.order]).map(|&entry| entry as u8)
    }

    /// One entry of the product with a column.
    #[inline]
    pub fn times(&self, row: usize, column: &[u8]) -> u8 {
        let sum: i32 =
            self.rows[row].iter().zip(column).map(|(entry, &letter)| entry * i32::from(letter)).sum();
        (sum % self.modulus) as u8
    }

    pub fn determinant(&self) -> i32 {
        self.minor(self.all(), self.all())
    }

    pub fn inverse(&self) -> Option<Self> {
        let determinant = self.determinant();
        let reciprocal = (1..self.modulus).find(|number| number * determinant % self.modulus == 1)?;
        let mut inverse = *self;
        for (row, column) in (0..self.order).flat_map(|row| (0..self.order).map(move |column| (row, column)))
        {
            let minor = self.minor(self.all() ^ 1 << column, self.all() ^ 1 << row);
            let cofactor = if (row + column) % 2 == 0 { minor } else { -minor };
            inverse.rows[row][column] = (cofactor * reciprocal).rem_euclid(self.modulus);
        }
        Some(inverse)
    }

    fn all(&self) -> u32 {
        (1 << self.order) - 1
    }

    /// The determinant of some rows and columns, given as bits.
    fn minor(&self, rows: u32, columns: u32) -> i32 {
        if rows == 0 {
            return 1;
        }
        let row = &self.rows[rows.trailing_zeros() as usize];
        let taken = (0..self.order).filter(|column| columns >> column & 1 == 1);
        let term = |(column, sign): (usize, &i32)| {
            sign * row[column] * self.minor(rows & (rows - 1), columns ^ 1 << column)
        };
        taken.zip([1, -1].iter().cycle()).map(term).sum::<i32>().rem_euclid(self.modulus)
    }
}
