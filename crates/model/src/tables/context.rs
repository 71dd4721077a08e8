//! The context model: a small recurrent network that predicts a word from all the words before it.
//!
//! Sums of products are taken in integers and the rest is plain arithmetic, so every machine agrees.

use super::{Cost, NAT, cost};
use crate::file::{self, u32_at};
use crate::model::CONTEXT_TAG;

const HEADER: usize = 16;
/// A row's scale and bias, which come before its weights.
const ROW_HEAD: usize = 8;
/// The most inputs that a row may have. With `FINEST`, it keeps a sum within 32 bits.
const WIDEST: usize = 1024;
/// Inputs are rounded to this many steps either side of zero.
const FINEST: f32 = 8191.0;
const DEAREST: f32 = 1000.0;

/// What the network reads besides words. The marks are its first tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The start of a text with punctuation.
    Start,
    /// The start of a text without any. It may be in the middle of a sentence.
    BareStart,
    /// A full stop or the like.
    Stop,
    /// A question mark.
    Question,
    /// A comma or a dash.
    Pause,
    /// A number.
    Number,
    /// A word that is not in the vocabulary.
    Unknown,
}

impl Mark {
    /// How many there are.
    pub const COUNT: usize = 7;
}

/// A word or a mark, as the network knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(pub u32);

impl From<Mark> for Token {
    fn from(mark: Mark) -> Self {
        Self(mark as u32)
    }
}

/// What the network remembers of the tokens that it has read.
#[derive(Clone, Debug)]
pub struct State {
    memory: Vec<f32>,
    output: Rounded,
}

/// A vector as whole multiples of one step.
#[derive(Clone, Debug)]
struct Rounded {
    step: f32,
    values: Vec<i16>,
}

impl Rounded {
    fn new(values: &[f32], steps: f32) -> Self {
        let step = values.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / steps;
        Self {
            step,
            values: values.iter().map(|value| (value / step + 0.5f32.copysign(*value)) as i16).collect(),
        }
    }
}

/// A scale, a bias and signed bytes.
#[derive(Clone, Copy)]
struct Row<'m>(&'m [u8]);

impl Row<'_> {
    fn head(self) -> [f32; 2] {
        [0, 4].map(|at| f32::from_bits(u32_at(self.0, at).unwrap_or(0)))
    }

    fn weights(self) -> impl Iterator<Item = i16> {
        self.0[ROW_HEAD..].iter().map(|&byte| i16::from(byte as i8))
    }

    #[inline]
    fn apply(self, input: &Rounded) -> f32 {
        // Blocks of a fixed length compile to much better vector code.
        let (weights, values) = (self.0[ROW_HEAD..].as_chunks::<32>(), input.values.as_chunks::<32>());
        let blocks = weights.0.iter().zip(values.0).map(|(weights, values)| dot(weights, values));
        let [scale, bias] = self.head();
        blocks.fold(dot(weights.1, values.1), i32::wrapping_add) as f32 * scale * input.step + bias
    }
}

#[inline]
fn dot(weights: &[u8], values: &[i16]) -> i32 {
    weights.iter().zip(values).map(|(&a, &b)| i32::from(a as i8) * i32::from(b)).fold(0, i32::wrapping_add)
}

#[derive(Clone, Copy)]
struct Matrix<'m> {
    bytes: &'m [u8],
    columns: usize,
}

impl<'m> Matrix<'m> {
    fn rows(self) -> impl Iterator<Item = Row<'m>> {
        self.bytes.chunks_exact(ROW_HEAD + self.columns).map(Row)
    }

    fn row(self, number: usize) -> Row<'m> {
        Row(&self.bytes[number * (ROW_HEAD + self.columns)..][..ROW_HEAD + self.columns])
    }
}

/// The network, used in place.
#[derive(Clone, Copy)]
pub struct Context<'m> {
    /// The cost of all the words outside the vocabulary, together.
    pub outside: Cost,
    hashes: &'m [[u8; 4]],
    tokens: Matrix<'m>,
    input: Matrix<'m>,
    recurrent: Matrix<'m>,
    projection: Matrix<'m>,
}

impl<'m> Context<'m> {
    /// `None` unless the section has the length that its header calls for.
    pub(crate) fn new(section: &'m [u8]) -> Option<Self> {
        let field = |at| u32_at(section, at).map(|value| value as usize);
        let size = |at| field(at).filter(|size| (1..=WIDEST).contains(size));
        let (words, width, units, outside) = (field(0)?, size(4)?, size(8)?, u8::try_from(field(12)?).ok()?);
        let mut rest = &section[HEADER..];
        let hashes = rest.split_off(..words.checked_mul(4)?)?.as_chunks().0;
        let mut matrix = |rows: usize, columns| {
            Some(Matrix { bytes: rest.split_off(..rows.checked_mul(ROW_HEAD + columns)?)?, columns })
        };
        let context = Self {
            outside: outside.into(),
            hashes,
            tokens: matrix(Mark::COUNT + words, width)?,
            input: matrix(3 * units, width)?,
            recurrent: matrix(3 * units, width)?,
            projection: matrix(width, units)?,
        };
        rest.is_empty().then_some(context)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let matrices = [self.tokens, self.input, self.recurrent, self.projection];
        self.hashes.iter().map(|&hash| u32::from_le_bytes(hash)).is_sorted_by(|a, b| a < b)
            && matrices.into_iter().flat_map(Matrix::rows).flat_map(Row::head).all(f32::is_finite)
    }

    /// The token of a word, if it is in the vocabulary.
    pub fn word(&self, spelling: &[u8]) -> Option<Token> {
        let place =
            self.hashes.binary_search_by_key(&crc32fast::hash(spelling), |&hash| u32::from_le_bytes(hash));
        place.ok().map(|place| Token((Mark::COUNT + place) as u32))
    }

    /// The state before anything is read. A start mark comes next.
    pub fn blank(&self) -> State {
        let output = Rounded { step: 0.0, values: vec![0; self.tokens.columns] };
        State { memory: vec![0.0; self.projection.columns], output }
    }

    /// The cost of `token` coming next.
    pub fn cost(&self, state: &State, token: Token) -> Cost {
        let score = self.tokens.row(token.0 as usize).apply(&state.output);
        ((-NAT as f32 * score).clamp(0.0, DEAREST) + 0.5) as Cost
    }

    /// The state after `token`.
    pub fn read(&self, state: &State, token: Token) -> State {
        let row = self.tokens.row(token.0 as usize);
        let vector = Rounded { step: row.head()[0], values: row.weights().collect() };
        let rows = self.input.rows().zip(self.recurrent.rows());
        let gates: Vec<f32> =
            rows.map(|(input, own)| input.apply(&vector) + own.apply(&state.output)).collect();
        let (keep, rest) = gates.split_at(state.memory.len());
        let (show, take) = rest.split_at(state.memory.len());
        let memory: Vec<f32> = (state.memory.iter().zip(keep).zip(take))
            .map(|((old, &keep), &take)| squash(take) + gate(keep) * (old - squash(take)))
            .collect();
        let shown: Vec<f32> = memory.iter().zip(show).map(|(memory, &show)| gate(show) * memory).collect();
        let shown = Rounded::new(&shown, FINEST);
        let output: Vec<f32> = self.projection.rows().map(|row| row.apply(&shown)).collect();
        State { memory, output: Rounded::new(&output, FINEST) }
    }
}

/// A trained network, to be written. Each matrix is a list of rows, and a row is its weights and its bias.
#[derive(Clone, Debug)]
pub struct Network {
    /// The vocabulary, in letter codes.
    pub spellings: Vec<Vec<u8>>,
    /// The share of running text that is outside it.
    pub outside: f64,
    /// The marks, then the words.
    pub tokens: Vec<(Vec<f32>, f32)>,
    /// From a token's vector to the gates.
    pub input: Vec<(Vec<f32>, f32)>,
    /// From the last output to the gates.
    pub recurrent: Vec<(Vec<f32>, f32)>,
    /// From the units to the output.
    pub projection: Vec<(Vec<f32>, f32)>,
}

impl Network {
    /// A file with this one section. Of words with the same hash, only the first is kept.
    pub fn into_file(self) -> Vec<u8> {
        let (marks, words) = self.tokens.split_at(Mark::COUNT);
        let mut words: Vec<_> =
            self.spellings.iter().map(|spelling| crc32fast::hash(spelling)).zip(words).collect();
        words.sort_by_key(|&(hash, _)| hash);
        words.dedup_by_key(|&mut (hash, _)| hash);

        let header = [words.len(), self.projection.len(), self.input.len() / 3, cost(self.outside) as usize];
        let numbers = header.map(|field| field as u32).into_iter().chain(words.iter().map(|&(hash, _)| hash));
        let mut section: Vec<u8> = numbers.flat_map(u32::to_le_bytes).collect();
        let tokens = marks.iter().chain(words.iter().map(|&(_, row)| row));
        for (weights, bias) in tokens.chain(&self.input).chain(&self.recurrent).chain(&self.projection) {
            let Rounded { step, values } = Rounded::new(weights, i8::MAX.into());
            section.extend([step, *bias].into_iter().flat_map(f32::to_le_bytes));
            section.extend(values.into_iter().map(|value| value as u8));
        }
        file::write(&[(CONTEXT_TAG, section)])
    }
}

/// Nearly tanh, in plain arithmetic, which is the same on every machine.
#[inline]
pub fn squash(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

/// Nearly the logistic function.
#[inline]
pub fn gate(x: f32) -> f32 {
    0.5 + 0.5 * squash(0.5 * x)
}
