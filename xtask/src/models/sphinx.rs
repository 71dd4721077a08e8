//! Reads CMU Sphinx's binary trigram model.
//!
//! After a header and three tables of quantised values come unigram records, bit-packed bigram and trigram
//! records, and the words. The records form a trie that runs backwards through the text: the children of `c`
//! are the bigrams `b c`, and theirs the trigrams `a b c`. A record's children end where the next one's start.

use anyhow::{Context, Result, ensure};
use cryptkicker_model::Alphabet;
use cryptkicker_model::train::WordModel;

const SIGNATURE: &[u8] = b"Trie Language Model\x03";
const INDEX_BITS: usize = 16;
/// Probabilities are stored as logarithms to this base.
const BASE: f64 = 1.0001;

/// Records of `N` fields, packed without padding.
struct Records<'f, const N: usize> {
    bytes: &'f [u8],
    widths: [usize; N],
}

impl<const N: usize> Records<'_, N> {
    fn get(&self, record: usize) -> [usize; N] {
        let mut bit = record * self.widths.iter().sum::<usize>();
        self.widths.map(|width| {
            let bytes = self.bytes[bit / 8..].iter().take(8);
            let field = bytes.rfold(0, |field, &byte| field << 8 | u64::from(byte)) >> (bit % 8);
            bit += width;
            (field & ((1 << width) - 1)) as usize
        })
    }
}

struct Reader<'f>(&'f [u8]);

impl<'f> Reader<'f> {
    fn take(&mut self, size: usize) -> Result<&'f [u8]> {
        self.0.split_off(..size).context("the Sphinx model ends too soon")
    }

    fn records<const N: usize>(&mut self, count: usize, widths: [usize; N]) -> Result<Records<'f, N>> {
        Ok(Records { bytes: self.take((count * widths.iter().sum::<usize>()).div_ceil(8))?, widths })
    }

    /// A packed level of the trie, which ends with a closing record and eight spare bytes.
    fn level<const N: usize>(&mut self, count: usize, widths: [usize; N]) -> Result<Records<'f, N>> {
        let level = self.records(count + 1, widths)?;
        self.take(8)?;
        Ok(level)
    }

    fn quantised(&mut self) -> Result<Vec<f64>> {
        let table = self.records(1 << INDEX_BITS, [32])?;
        Ok((0..1 << INDEX_BITS).map(|index| probability(table.get(index)[0])).collect())
    }
}

fn probability(float_bits: usize) -> f64 {
    libm::pow(BASE, f32::from_bits(float_bits as u32).into())
}

pub fn read(file: &[u8], alphabet: &Alphabet) -> Result<WordModel> {
    let mut file = Reader(file);
    ensure!(file.take(SIGNATURE.len())? == SIGNATURE, "this is not a Sphinx trigram model");
    let [word_count, bigram_count, trigram_count, _] = file.records(1, [32; 4])?.get(0);
    let [bigram_values, _backoffs, trigram_values] =
        [file.quantised()?, file.quantised()?, file.quantised()?];
    let bits = |count: usize| (usize::BITS - count.leading_zeros()) as usize;
    let unigrams = file.records(word_count + 1, [32; 3])?;
    let bigrams =
        file.level(bigram_count, [bits(word_count), INDEX_BITS, INDEX_BITS, bits(trigram_count)])?;
    let trigrams = file.level(trigram_count, [bits(word_count), INDEX_BITS])?;
    let [size] = file.records(1, [32])?.get(0);
    let words: Vec<&str> = str::from_utf8(file.take(size)?)?.split_terminator('\0').collect();
    ensure!(words.len() == word_count, "the Sphinx model's words do not match its header");

    let mut ngrams: Vec<([u32; 3], usize, f64)> = Vec::new();
    let mut add = |ngram: &[usize], probability: f64| {
        if fits_a_sentence(ngram.iter().map(|&word| words[word])) {
            let padded = std::array::from_fn(|place| ngram.get(place).map_or(0, |&word| word as u32));
            ngrams.push((padded, ngram.len(), probability));
        }
    };
    for c in 0..word_count {
        let [value, _, first_bigram] = unigrams.get(c);
        add(&[c], probability(value));
        for bigram in first_bigram..unigrams.get(c + 1)[2] {
            let [b, _, value, first_trigram] = bigrams.get(bigram);
            add(&[b, c], bigram_values[value]);
            for trigram in first_trigram..bigrams.get(bigram + 1)[3] {
                let [a, value] = trigrams.get(trigram);
                add(&[a, b, c], trigram_values[value]);
            }
        }
    }
    let words: Vec<&str> =
        words.iter().map(|&word| if matches!(word, "<s>" | "</s>") { "" } else { word }).collect();
    let ngrams = ngrams.iter().map(|(ngram, length, probability)| (&ngram[..*length], *probability));
    Ok(WordModel::from_ngrams(&words, ngrams, alphabet))
}

/// Both markers become one word, so `<s>` may only be the first of a context, and `</s>` only be predicted.
fn fits_a_sentence<'w>(ngram: impl ExactSizeIterator<Item = &'w str>) -> bool {
    let last = ngram.len() - 1;
    ngram.enumerate().all(|(place, word)| match word {
        "<s>" => place == 0 && place < last,
        "</s>" => place == last,
        _ => true,
    })
}
