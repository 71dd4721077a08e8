//! Letter n-grams whose contexts may have gaps, so that half-deciphered text can be scored.

/// The longest context that a table may have.
const LONGEST_CONTEXT: usize = 4;

/// The cost of each symbol after each context.
///
/// A context is a number whose digits are the symbols before, the nearest last. One more digit value,
/// [`gap`](Self::gap), stands for a symbol that is not known. Rare contexts share the row of a shorter one.
#[derive(Clone, Copy)]
pub struct LetterTable<'m> {
    symbols: usize,
    reach: usize,
    row_numbers: &'m [[u8; 2]],
    rows: &'m [u8],
}

impl<'m> LetterTable<'m> {
    pub(crate) fn new(section: &'m [u8], symbols: usize) -> Self {
        let (&reach, rest) = section.split_first().unwrap_or((&0, &[]));
        let reach = usize::from(reach);
        let contexts = (symbols + 1).pow(reach.min(LONGEST_CONTEXT) as u32);
        let (row_numbers, rows) = rest.split_at_checked(contexts * 2).unwrap_or_default();
        Self { symbols, reach, row_numbers: row_numbers.as_chunks().0, rows }
    }

    pub(crate) fn write(reach: usize, row_numbers: &[u16], rows: &[u8]) -> Vec<u8> {
        let row_numbers = row_numbers.iter().flat_map(|number| number.to_le_bytes());
        [reach as u8].into_iter().chain(row_numbers).chain(rows.iter().copied()).collect()
    }

    pub(crate) fn is_sound(&self) -> bool {
        let highest = self.row_numbers.iter().map(|&number| usize::from(u16::from_le_bytes(number))).max();
        (1..=LONGEST_CONTEXT).contains(&self.reach)
            && highest.is_some_and(|row| row < self.rows.len() / self.symbols)
    }

    /// How many symbols a context has.
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// The digit for a symbol that is not known.
    pub fn gap(&self) -> u8 {
        self.symbols as u8
    }

    /// The context in which nothing is known.
    pub fn blank(&self) -> usize {
        self.row_numbers.len() - 1
    }

    /// What a digit is worth at each distance, the nearest first, and nothing beyond the table's reach.
    pub fn place_values(&self) -> [usize; LONGEST_CONTEXT] {
        std::array::from_fn(
            |distance| if distance < self.reach { (self.symbols + 1).pow(distance as u32) } else { 0 },
        )
    }

    /// The cost of every symbol after `context`.
    #[inline]
    pub fn row(&self, context: usize) -> &'m [u8] {
        &self.rows[self.row_start(context)..][..self.symbols]
    }

    /// The cost of `symbol` after `context`.
    #[inline]
    pub fn cost(&self, context: usize, symbol: u8) -> super::Cost {
        self.rows[self.row_start(context) + usize::from(symbol)].into()
    }

    /// The same letters, each at the cost that it has alone, whatever comes before it.
    #[must_use]
    pub fn without_context(&self) -> Self {
        Self { reach: 0, row_numbers: &self.row_numbers[self.blank()..], ..*self }
    }

    /// A copy whose rows can be changed.
    pub fn edited(&self) -> EditedLetters {
        let Self { symbols, reach, row_numbers, rows } = *self;
        EditedLetters { symbols, reach, row_numbers: row_numbers.to_vec(), rows: rows.to_vec() }
    }

    #[inline]
    fn row_start(&self, context: usize) -> usize {
        usize::from(u16::from_le_bytes(self.row_numbers[context])) * self.symbols
    }
}

/// A letter table with some rows changed.
#[derive(Clone)]
pub struct EditedLetters {
    symbols: usize,
    reach: usize,
    row_numbers: Vec<[u8; 2]>,
    rows: Vec<u8>,
}

impl EditedLetters {
    /// Changes the cost of each symbol after `context`, unless the table has no room for another row.
    pub fn edit(&mut self, context: usize, change: impl Fn(u8, super::Cost) -> super::Cost) {
        let Ok(number) = u16::try_from(self.rows.len() / self.symbols) else { return };
        let changed = |(symbol, &cost): (u8, &u8)| change(symbol, cost.into()).clamp(0, 255) as u8;
        let row: Vec<u8> = (0..).zip(self.table().row(context)).map(changed).collect();
        self.rows.extend(row);
        self.row_numbers[context] = number.to_le_bytes();
    }

    /// The table as it now is.
    pub fn table(&self) -> LetterTable<'_> {
        LetterTable {
            symbols: self.symbols,
            reach: self.reach,
            row_numbers: &self.row_numbers,
            rows: &self.rows,
        }
    }
}
