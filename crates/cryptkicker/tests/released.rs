//! Every public item of release 0.1.0, with its signature, fields, variants and traits.
//!
//! Nothing here runs: the test is that it compiles. If it stops compiling, so does some user's code, so
//! mend the library and leave this file as it is.

#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cryptkicker::{
    Alphabet, AlphabetError, Budget, Clue, ClueError, Converted, FORMAT_VERSION, Info, Key, KeyError,
    Keyword, KeywordError, Model, ModelError, Note, Scheme, Sizes, Symbols, analysis, exact, hint, languages,
    layout, make, pangram, solve, train, words,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that a private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

fn budget_type() {
    let _: fn() -> Budget = Budget::unlimited;
    let _: fn(Duration) -> Budget = Budget::within;
    let _: fn(Budget, Arc<AtomicBool>) -> Budget = Budget::cancelled_by;
    let _: fn(&Budget) -> bool = Budget::is_spent;
    implements!(Budget: Auto + Clone + Debug + Default);
}

fn note_type() {
    let _: fn(String) -> _ = Note::Header;
    let _: fn(String) -> _ = Note::Clue;
    let _ = Note::FalseSpaces;
    let _: fn(Vec<String>) -> _ = Note::Unenciphered;
    let _ = Note::CaseMatters;
    let _ = Note::Characters;
    let _ = Note::CharactersButPunctuation;
    let _ = Note::Numbers;
    let _ = Note::Tokens;
    let _: fn(usize) -> _ = Note::Codes;
    let _: fn(String) -> _ = Note::Space;
    let _: fn(Clue) -> _ = Note::AbsentClue;
    implements!(Note: Auto + Clone + Debug + PartialEq + Eq + Display + Serialize);
}

fn symbols_type() {
    let _ = Symbols::Auto;
    let _ = Symbols::Letters;
    let _ = Symbols::Characters;
    let _ = Symbols::Numbers;
    implements!(Symbols: Auto + Clone + Copy + Debug + Default + PartialEq + Eq);
}

fn clue_type() {
    let _: fn(&str) -> Result<Vec<Clue>, ClueError> = Clue::parse_all;
    let _: fn(&Clue) -> &str = Clue::symbol;
    let _: fn(&Clue) -> char = Clue::letter;
    implements!(Clue: Auto + Clone + Debug + PartialEq + Eq + Display);
}

fn clue_error_type() {
    let _: fn(String) -> _ = ClueError::Malformed;
    let _: fn(String) -> _ = ClueError::Lengths;
    let _: fn(Clue, Clue) -> _ = ClueError::SameSymbol;
    let _: fn(Clue, Clue) -> _ = ClueError::SameLetter;
    let _: fn(Clue) -> _ = ClueError::NotInAlphabet;
    implements!(ClueError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn converted_type() {
    let _: fn(Converted) -> String = |it| it.text;
    let _: fn(Converted) -> Vec<String> = |it| it.missing;
    let _: fn(Converted) -> Vec<Note> = |it| it.notes;
    implements!(Converted: Auto + Clone + Debug + PartialEq + Eq);
}

fn key_type() {
    let _: fn(&Key, &str) -> Result<Converted, KeyError> = Key::decrypt;
    let _: fn(&Key, &str, Symbols, Option<usize>) -> Result<Converted, KeyError> = Key::decrypt_as;
    let _: fn(&Key, &str, &Alphabet) -> Converted = Key::encrypt;
    let _: fn(&Key, &str, &Alphabet, u64) -> Converted = Key::encrypt_with_seed;
    let _: fn(&str, &Alphabet) -> Result<Key, KeyError> = Key::parse;
    let _: fn(i64, &Alphabet) -> Key = Key::shift;
    let _: fn(&Alphabet) -> Key = Key::atbash;
    let _: fn(&Alphabet, u64) -> Key = Key::random;
    let _: fn(&Model, usize, u64) -> Result<Key, KeyError> = Key::homophonic;
    let _: fn(&Key, &str) -> Option<char> = Key::get;
    let _: fn(&Key, &Alphabet) -> (String, String) = Key::rows;
    let _: fn(&Key, char) -> Vec<&str> = Key::symbols_for;
    implements!(Key: Auto + Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Key: FromIterator<(String, char)>);
}

fn key_iter(this: &Key) -> impl Iterator<Item = (&str, char)> {
    Key::iter(this)
}

fn key_error_type() {
    let _ = KeyError::Empty;
    let _ = |found: usize, expected: usize| KeyError::Length { found, expected };
    let _: fn(char) -> _ = KeyError::NotALetter;
    let _: fn(String) -> _ = KeyError::Repeated;
    let _: fn(ClueError) -> _ = KeyError::Pairs;
    let _: fn(String) -> _ = KeyError::Json;
    let _ = KeyError::Several;
    let _: fn(usize) -> _ = KeyError::TooManySymbols;
    let _ = |least: usize, most: usize| KeyError::Homophones { least, most };
    implements!(KeyError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
    implements!(KeyError: From<ClueError>);
}

fn keyword_type() {
    let _: fn(Keyword) -> Scheme = |it| it.scheme;
    let _: fn(Keyword) -> String = |it| it.word;
    let _: fn(Keyword) -> Option<String> = |it| it.second_word;
    let _: fn(Keyword) -> usize = |it| it.offset;
    let _: fn(&Keyword, &Alphabet) -> Key = Keyword::key;
    let _: fn(&Keyword, &Alphabet) -> (String, String) = Keyword::rows;
    let _: fn(&Keyword, &Alphabet) -> Vec<usize> = Keyword::offsets_without_self;
    implements!(Keyword: Auto + Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned);
}

fn keyword_new(
    scheme: Scheme,
    words: &[impl AsRef<str>],
    offset: Option<i64>,
    alphabet: &Alphabet,
) -> Result<Keyword, KeywordError> {
    Keyword::new(scheme, words, offset, alphabet)
}

fn keyword_error_type() {
    let _ = KeywordError::Scheme;
    let _: fn(Scheme) -> _ = KeywordError::Count;
    let _: fn(String) -> _ = KeywordError::Empty;
    let _: fn(char) -> _ = KeywordError::Foreign;
    implements!(KeywordError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn scheme_type() {
    let _ = Scheme::K1;
    let _ = Scheme::K2;
    let _ = Scheme::K3;
    let _ = Scheme::K4;
    let _ = |(Scheme::K1 | Scheme::K2 | Scheme::K3 | Scheme::K4): Scheme| ();
    implements!(Scheme: Auto + Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Scheme: Display + FromStr<Err = KeywordError>);
}

fn analysis_coincidence_type() {
    let _: fn(analysis::Coincidence) -> f64 = |it| it.index;
    let _: fn(analysis::Coincidence) -> f64 = |it| it.language;
    let _: fn(analysis::Coincidence) -> f64 = |it| it.random;
    implements!(analysis::Coincidence: Auto + Clone + Copy + Debug + PartialEq + Serialize);
}

fn analysis_verdict_type() {
    let _ = analysis::Verdict::Plain;
    let _ = analysis::Verdict::Transposition;
    let _ = analysis::Verdict::Substitution;
    let _ = analysis::Verdict::Flatter;
    let _ = analysis::Verdict::Steeper;
    let _ = analysis::Verdict::TooShort;
    implements!(analysis::Verdict: Auto + Clone + Copy + Debug + PartialEq + Eq + Serialize);
}

fn analysis_analysis_type() {
    let _: fn(analysis::Analysis) -> String = |it| it.language;
    let _: fn(analysis::Analysis) -> usize = |it| it.length;
    let _: fn(analysis::Analysis) -> Option<usize> = |it| it.words;
    let _: fn(analysis::Analysis) -> Vec<analysis::SymbolShare> = |it| it.symbols;
    let _: fn(analysis::Analysis) -> Vec<analysis::LetterShare> = |it| it.expected;
    let _: fn(analysis::Analysis) -> Vec<analysis::Group> = |it| it.pairs;
    let _: fn(analysis::Analysis) -> Vec<analysis::Group> = |it| it.triples;
    let _: fn(analysis::Analysis) -> Vec<analysis::Group> = |it| it.doubles;
    let _: fn(analysis::Analysis) -> Vec<analysis::Group> = |it| it.short_words;
    let _: fn(analysis::Analysis) -> Vec<analysis::Group> = |it| it.repeated_words;
    let _: fn(analysis::Analysis) -> analysis::Coincidence = |it| it.coincidence;
    let _: fn(analysis::Analysis) -> analysis::Verdict = |it| it.verdict;
    let _: fn(analysis::Analysis) -> Vec<Note> = |it| it.notes;
    implements!(analysis::Analysis: Auto + Clone + Debug + Serialize);
}

fn analysis_symbol_share_type() {
    let _: fn(analysis::SymbolShare) -> String = |it| it.symbol;
    let _: fn(analysis::SymbolShare) -> usize = |it| it.count;
    let _: fn(analysis::SymbolShare) -> f64 = |it| it.share;
    implements!(analysis::SymbolShare: Auto + Clone + Debug + PartialEq + Serialize);
}

fn analysis_letter_share_type() {
    let _: fn(analysis::LetterShare) -> char = |it| it.letter;
    let _: fn(analysis::LetterShare) -> f64 = |it| it.share;
    implements!(analysis::LetterShare: Auto + Clone + Debug + PartialEq + Serialize);
}

fn analysis_group_type() {
    let _: fn(analysis::Group) -> String = |it| it.text;
    let _: fn(analysis::Group) -> usize = |it| it.count;
    let _: fn(analysis::Group) -> Vec<String> = |it| it.probably;
    implements!(analysis::Group: Auto + Clone + Debug + PartialEq + Eq + Serialize);
}

fn analysis_analysis_error_type() {
    let _ = analysis::AnalysisError::NothingToAnalyze;
    let _ = analysis::AnalysisError::TooManySymbols;
    implements!(analysis::AnalysisError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn exact_fault_type() {
    let _: fn(usize) -> _ = exact::Fault::Shape;
    let _: fn(char, char, char) -> _ = exact::Fault::TwoReadings;
    let _: fn(char, char, char) -> _ = exact::Fault::SharedReading;
    let _: fn(String) -> _ = exact::Fault::UnknownWord;
    implements!(exact::Fault: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn exact_dictionary_type() {
    let _: fn(&exact::Dictionary) -> usize = exact::Dictionary::len;
    let _: fn(&exact::Dictionary) -> bool = exact::Dictionary::is_empty;
    let _: fn(&exact::Dictionary, &str) -> bool = exact::Dictionary::contains;
    implements!(exact::Dictionary: Auto + Debug);
}

fn exact_dictionary_new(
    entries: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<exact::Dictionary, exact::DictionaryError> {
    exact::Dictionary::new(entries)
}

fn exact_dictionary_error_type() {
    let _ = |word: String| exact::DictionaryError::TooManyLetters { word };
    implements!(exact::DictionaryError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn exact_reason_type() {
    let _ = |word: String| exact::Reason::NoPattern { word };
    let _ = |needed: usize, available: usize| exact::Reason::TooManyLetters { needed, available };
    let _ = |words: Vec<String>| exact::Reason::Conflict { words };
    implements!(exact::Reason: Auto + Clone + Debug + PartialEq + Eq + Display);
}

fn exact_count_type() {
    let _: fn(u128) -> _ = exact::Count::Exactly;
    let _: fn(u128) -> _ = exact::Count::AtLeast;
    let _ = |(exact::Count::Exactly(..) | exact::Count::AtLeast(..)): exact::Count| ();
    implements!(exact::Count: Auto + Clone + Copy + Debug + PartialEq + Eq + Display);
}

fn exact_decodings_type() {
    let _: fn(exact::Decodings) -> Vec<String> = |it| it.lines;
    let _: fn(exact::Decodings) -> bool = |it| it.complete;
    implements!(exact::Decodings: Auto + Clone + Debug + PartialEq + Eq);
}

fn exact_outcome_type() {
    let _: fn(String) -> _ = exact::Outcome::Decoded;
    let _ = exact::Outcome::Impossible;
    let _ = exact::Outcome::OutOfTime;
    let _ = |(exact::Outcome::Decoded(..) | exact::Outcome::Impossible | exact::Outcome::OutOfTime): exact::Outcome| ();
    implements!(exact::Outcome: Auto + Clone + Debug + PartialEq + Eq);
}

fn exact_solver_type<'d>() {
    let _: fn(&'d exact::Dictionary) -> exact::Solver<'d> = exact::Solver::new;
    let _: fn(&mut exact::Solver<'d>, &str, &Budget) -> exact::Outcome = exact::Solver::decode;
    let _: fn(&mut exact::Solver<'d>, &str, usize, &Budget) -> exact::Decodings = exact::Solver::decodings;
    let _: fn(&mut exact::Solver<'d>, &str, &Budget) -> exact::Count = exact::Solver::count;
    let _: fn(&mut exact::Solver<'d>, &str, &Budget) -> Option<exact::Reason> = exact::Solver::explain;
    let _: fn(&exact::Solver<'d>) -> u64 = exact::Solver::guesses;
    implements!(exact::Solver<'d>: Auto + Debug);
}

fn exact_verdict_type() {
    let _ = exact::Verdict::Decoded;
    let _ = exact::Verdict::Impossible;
    let _: fn(exact::Fault) -> _ = exact::Verdict::Invalid;
    let _: fn(String) -> _ = exact::Verdict::Missed;
    let _ = exact::Verdict::OutOfTime;
    let _ = |(exact::Verdict::Decoded
             | exact::Verdict::Impossible
             | exact::Verdict::Invalid(..)
             | exact::Verdict::Missed(..)
             | exact::Verdict::OutOfTime): exact::Verdict| ();
    implements!(exact::Verdict: Auto + Clone + Debug + PartialEq + Eq);
}

fn hint_level_type() {
    let _ = hint::Level::Where;
    let _ = hint::Level::Why;
    let _ = hint::Level::Letter;
    let _ = |(hint::Level::Where | hint::Level::Why | hint::Level::Letter): hint::Level| ();
    implements!(hint::Level: Auto + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord);
    implements!(hint::Level: TryFrom<u8, Error = hint::HintError>);
}

fn hint_hint_type() {
    let _: fn(hint::Hint) -> Vec<String> = |it| it.wrong;
    let _: fn(hint::Hint) -> String = |it| it.text;
    let _: fn(hint::Hint) -> BTreeMap<String, char> = |it| it.reveals;
    let _: fn(hint::Hint) -> Vec<String> = |it| it.focus;
    let _: fn(hint::Hint) -> Vec<String> = |it| it.unsure;
    let _: fn(hint::Hint) -> bool = |it| it.done;
    let _: fn(hint::Hint) -> bool = |it| it.convincing;
    let _: fn(hint::Hint) -> bool = |it| it.complete;
    implements!(hint::Hint: Auto + Clone + Debug + PartialEq + Eq + Serialize);
}

fn hint_hint_error_type() {
    let _: fn(u8) -> _ = hint::HintError::Level;
    let _: fn(ClueError) -> _ = hint::HintError::Guess;
    let _: fn(solve::SolveError) -> _ = hint::HintError::Solve;
    implements!(hint::HintError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
    implements!(hint::HintError: From<ClueError> + From<solve::SolveError>);
}

fn layout_layout_type() {
    let _: fn(layout::Layout) -> Vec<layout::Piece> = |it| it.pieces;
    let _: fn(layout::Layout) -> Key = |it| it.clues;
    let _: fn(layout::Layout) -> bool = |it| it.has_word_breaks;
    let _: fn(layout::Layout) -> Vec<Note> = |it| it.notes;
    implements!(layout::Layout: Auto + Clone + Debug + PartialEq + Eq + Serialize);
}

fn layout_piece_type() {
    let _: fn(layout::Piece) -> String = |it| it.text;
    let _: fn(layout::Piece) -> Option<String> = |it| it.symbol;
    implements!(layout::Piece: Auto + Clone + Debug + PartialEq + Eq + Serialize);
}

fn make_key_kind_type() {
    let _ = make::KeyKind::Random;
    let _ = make::KeyKind::Caesar;
    let _: fn(Scheme) -> _ = make::KeyKind::Keyed;
    implements!(make::KeyKind: Auto + Clone + Copy + Debug + Default + PartialEq + Eq);
    implements!(make::KeyKind: FromStr<Err = make::MakeError>);
}

fn make_options_type() {
    let _: fn(make::Options) -> make::KeyKind = |it| it.scheme;
    let _: fn(make::Options) -> Vec<String> = |it| it.keywords;
    let _: fn(make::Options) -> bool = |it| it.spaces;
    let _: fn(make::Options) -> Model = |it| it.language;
    let _: fn(make::Options) -> u64 = |it| it.seed;
    let _: fn(make::Options) -> Option<String> = |it| it.title;
    let _: fn(&make::Options) -> Result<(), make::MakeError> = make::Options::check;
    implements!(make::Options: Auto + Clone + Debug + Default);
}

fn make_puzzle_type() {
    let _: fn(make::Puzzle) -> usize = |it| it.number;
    let _: fn(make::Puzzle) -> String = |it| it.cipher;
    let _: fn(make::Puzzle) -> String = |it| it.plain;
    let _: fn(make::Puzzle) -> Key = |it| it.key;
    let _: fn(make::Puzzle) -> String = |it| it.clues;
    let _: fn(make::Puzzle) -> u8 = |it| it.difficulty;
    let _: fn(make::Puzzle) -> Option<Keyword> = |it| it.keyword;
    let _: fn(make::Puzzle) -> Option<usize> = |it| it.shift;
    let _: fn(make::Puzzle) -> bool = |it| it.complete;
    implements!(make::Puzzle: Auto + Clone + Debug + PartialEq + Eq + Serialize);
}

fn make_make_error_type() {
    let _ = make::MakeError::Scheme;
    let _ = make::MakeError::NoLetters;
    let _ = make::MakeError::TooLong;
    let _ = |letters: String, language: String| make::MakeError::Foreign { letters, language };
    let _ = make::MakeError::NeedlessKeyword;
    let _: fn(KeywordError) -> _ = make::MakeError::Keyword;
    let _ = |scheme: Scheme, keywords: String| make::MakeError::StandsForItself { scheme, keywords };
    let _ = make::MakeError::NoKeyword;
    let _: fn(solve::SolveError) -> _ = make::MakeError::Check;
    implements!(make::MakeError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
    implements!(make::MakeError: From<KeywordError>);
}

fn pangram_decoding_type() {
    let _: fn(pangram::Decoding) -> String = |it| it.plaintext;
    let _: fn(pangram::Decoding) -> BTreeMap<char, char> = |it| it.key;
    let _: fn(pangram::Decoding) -> usize = |it| it.phrase_index;
    implements!(pangram::Decoding: Auto + Clone + Debug + PartialEq + Eq);
}

fn pangram_phrase_type() {
    let _: fn(&str) -> Result<pangram::Phrase, pangram::Error> = pangram::Phrase::new;
    let _: fn(&pangram::Phrase, &str) -> Option<pangram::Decoding> = pangram::Phrase::decode;
    implements!(pangram::Phrase: Auto + Clone + Debug + PartialEq + Eq + Default);
}

fn pangram_case_type() {
    let _: fn(pangram::Case) -> usize = |it| it.line;
    let _: fn(pangram::Case) -> String = |it| it.text;
    implements!(pangram::Case: Auto + Clone + Debug + PartialEq + Eq);
}

fn pangram_splitter_type<'a>() {
    let _: fn(&'a pangram::Phrase) -> pangram::Splitter<'a> = pangram::Splitter::new;
    let _: fn(&mut pangram::Splitter<'a>, &str) -> Result<Vec<pangram::Case>, pangram::Error> =
        pangram::Splitter::push;
    let _: fn(&mut pangram::Splitter<'a>) -> Vec<pangram::Case> = pangram::Splitter::finish;
    let _: fn(&pangram::Splitter<'a>) -> Option<usize> = pangram::Splitter::count;
    let _: fn(&pangram::Splitter<'a>) -> Option<usize> = pangram::Splitter::title_line;
    implements!(pangram::Splitter<'a>: Auto + Debug);
}

fn pangram_error_type() {
    let _ = pangram::Error::NoLetters;
    let _ = pangram::Error::SeveralLines;
    let _ = |line: usize| pangram::Error::CaseTooLarge { line };
    implements!(pangram::Error: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
}

fn solve_options_type() {
    let _: fn(solve::Options) -> Vec<Clue> = |it| it.clues;
    let _: fn(solve::Options) -> Vec<String> = |it| it.cribs;
    let _: fn(solve::Options) -> bool = |it| it.no_self;
    let _: fn(solve::Options) -> solve::Spaces = |it| it.spaces;
    let _: fn(solve::Options) -> Symbols = |it| it.symbols;
    let _: fn(solve::Options) -> Option<usize> = |it| it.symbol_width;
    let _: fn(solve::Options) -> bool = |it| it.homophonic;
    let _: fn(solve::Options) -> usize = |it| it.top;
    let _: fn(solve::Options) -> Vec<Model> = |it| it.languages;
    let _: fn(solve::Options) -> bool = |it| it.places;
    let _: fn(solve::Options) -> u64 = |it| it.seed;
    implements!(solve::Options: Auto + Clone + Debug + Default);
}

fn solve_spaces_type() {
    let _ = solve::Spaces::Auto;
    let _ = solve::Spaces::Trust;
    let _ = solve::Spaces::Ignore;
    implements!(solve::Spaces: Auto + Clone + Copy + Debug + Default + PartialEq + Eq);
}

fn solve_alternative_type() {
    let _: fn(solve::Alternative) -> String = |it| it.plaintext;
    let _: fn(solve::Alternative) -> f64 = |it| it.confidence;
    let _: fn(solve::Alternative) -> Key = |it| it.key;
    implements!(solve::Alternative: Auto + Clone + Debug + Serialize);
}

fn solve_progress_type() {
    let _: fn(solve::Progress) -> String = |it| it.trying;
    let _: fn(solve::Progress) -> String = |it| it.best;
    implements!(solve::Progress: Auto + Clone + Debug + Serialize);
}

fn solve_solution_type() {
    let _: fn(solve::Solution) -> String = |it| it.plaintext;
    let _: fn(solve::Solution) -> String = |it| it.language;
    let _: fn(solve::Solution) -> f64 = |it| it.confidence;
    let _: fn(solve::Solution) -> Key = |it| it.key;
    let _: fn(solve::Solution) -> BTreeMap<String, f64> = |it| it.letters;
    let _: fn(solve::Solution) -> Vec<solve::Alternative> = |it| it.alternatives;
    let _: fn(solve::Solution) -> Option<Keyword> = |it| it.keyword;
    let _: fn(solve::Solution) -> Option<usize> = |it| it.shift;
    let _: fn(solve::Solution) -> bool = |it| it.atbash;
    let _: fn(solve::Solution) -> bool = |it| it.homophonic;
    let _: fn(solve::Solution) -> bool = |it| it.complete;
    let _: fn(solve::Solution) -> bool = |it| it.convincing;
    let _: fn(solve::Solution) -> f64 = |it| it.log_probability;
    let _: fn(solve::Solution) -> Vec<Note> = |it| it.notes;
    let _: fn(solve::Solution) -> Vec<Range<usize>> = |it| it.doubtful;
    let _: fn(solve::Solution) -> Vec<(Range<usize>, String)> = |it| it.places;
    let _: f64 = solve::Solution::DOUBTFUL;
    implements!(solve::Solution: Auto + Clone + Debug + Serialize);
}

fn solve_solve_error_type() {
    let _ = solve::SolveError::NothingToDecipher;
    let _ = solve::SolveError::TooLong;
    let _ = |found: usize, most: usize| solve::SolveError::TooManySymbols { found, most };
    let _: fn(ClueError) -> _ = solve::SolveError::Clue;
    let _: fn(String) -> _ = solve::SolveError::Crib;
    let _ = solve::SolveError::TooManyCribs;
    let _: fn(String) -> _ = solve::SolveError::StandsForItself;
    let _ = solve::SolveError::NoKey;
    let _ = solve::SolveError::NoLanguage;
    implements!(solve::SolveError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
    implements!(solve::SolveError: From<ClueError>);
}

fn words_word_type() {
    let _: fn(words::Word) -> String = |it| it.word;
    let _: fn(words::Word) -> f64 = |it| it.probability;
    implements!(words::Word: Auto + Clone + Debug + PartialEq + Serialize);
}

fn words_pattern_error_type() {
    let _ = words::PatternError::Empty;
    let _: fn(char) -> _ = words::PatternError::NotOneWord;
    let _: fn(ClueError) -> _ = words::PatternError::Clue;
    implements!(words::PatternError: Auto + Clone + Debug + PartialEq + Eq + std::error::Error + Display);
    implements!(words::PatternError: From<ClueError>);
}

fn words_for_symbols(symbols: &[impl AsRef<str>], guesses: &Key, model: &Model) -> Vec<words::Word> {
    words::for_symbols(symbols, guesses, model)
}

fn exact_layout_line_type() {
    let _: fn(exact::layout::Line) -> usize = |it| it.number;
    let _: fn(exact::layout::Line) -> String = |it| it.text;
    let _ = |exact::layout::Line { number: _, text: _ }| ();
    implements!(exact::layout::Line: Auto + Clone + Debug + PartialEq + Eq);
}

fn exact_layout_lines_new<I: Iterator<Item = Result<String, E>>, E>(source: I) -> exact::layout::Lines<I> {
    exact::layout::Lines::new(source)
}

fn exact_layout_lines_is_debug<I: Debug>(it: exact::layout::Lines<I>) -> impl Debug {
    it
}

fn exact_layout_lines_is_iterator<I: Iterator<Item = Result<String, E>>, E>(
    it: exact::layout::Lines<I>,
) -> impl Iterator<Item = Result<exact::layout::Line, E>> {
    it
}

fn exact_layout_layout_error_type() {
    let _ = |line: usize, count: usize, found: usize| exact::layout::LayoutError::EndsEarly {
        line,
        count,
        found,
    };
    let _ = |line: usize, count: usize, found: usize| exact::layout::LayoutError::CiphertextAmongWords {
        line,
        count,
        found,
    };
    let _ = |line: usize| exact::layout::LayoutError::NoSeparator { line };
    let _ = |line: usize| exact::layout::LayoutError::NegativeCount { line };
    let _ = |line: usize| exact::layout::LayoutError::TooManyWords { line };
    let _: fn(&exact::layout::LayoutError) -> usize = exact::layout::LayoutError::line;
    implements!(exact::layout::LayoutError: Auto + Clone + Debug + std::error::Error + Display + PartialEq);
    implements!(exact::layout::LayoutError: Eq);
}

fn exact_layout_warning_type() {
    let _ = |line: usize| exact::layout::Warning::TitleSkipped { line };
    let _ = |line: usize| exact::layout::Warning::CountNotAlone { line };
    let _ = |line: usize, found: usize| exact::layout::Warning::BlankAmongWords { line, found };
    let _ = exact::layout::Warning::NoCiphertext;
    let _: fn(&exact::layout::Warning) -> Option<usize> = exact::layout::Warning::line;
    implements!(exact::layout::Warning: Auto + Clone + Debug + std::error::Error + Display + PartialEq + Eq);
}

fn exact_layout_case_type<I>() {
    let _: fn(exact::layout::Case<I>) -> exact::layout::WordList = |it| it.words;
    let _: fn(exact::layout::Case<I>) -> Vec<exact::layout::Warning> = |it| it.warnings;
    let _: fn(exact::layout::Case<I>) -> exact::layout::Lines<I> = |it| it.ciphertext;
}

fn exact_layout_case_is_debug<I: Debug>(it: exact::layout::Case<I>) -> impl Debug {
    it
}

fn exact_layout_word_list_type() {
    implements!(exact::layout::WordList: Auto + Clone + Debug + Default);
}

fn exact_layout_word_list_iter(this: &exact::layout::WordList) -> impl Iterator<Item = &str> {
    exact::layout::WordList::iter(this)
}

fn exact_layout_split<I, E>(lines: I) -> Result<exact::layout::Case<I>, E>
where
    I: Iterator<Item = Result<String, E>>,
    E: From<exact::layout::LayoutError>,
{
    exact::layout::split(lines)
}

fn exact_layout_word_list<E: From<exact::layout::LayoutError>>(
    lines: impl Iterator<Item = Result<String, E>>,
) -> Result<exact::layout::WordList, E> {
    exact::layout::word_list(lines)
}

fn exact_textbook_backtracker_type<'d>() {
    let _: fn(&'d exact::Dictionary) -> exact::textbook::Backtracker<'d> = exact::textbook::Backtracker::new;
    let _: fn(&mut exact::textbook::Backtracker<'d>, &str, &Budget) -> exact::Outcome =
        exact::textbook::Backtracker::decode;
    let _: fn(&mut exact::textbook::Backtracker<'d>, &str, &Budget) -> exact::Count =
        exact::textbook::Backtracker::count;
    let _: fn(&exact::textbook::Backtracker<'d>) -> u64 = exact::textbook::Backtracker::guesses;
    implements!(exact::textbook::Backtracker<'d>: Auto + Debug);
}

fn analysis_items() {
    let _: fn(&str, &Model) -> Result<analysis::Analysis, analysis::AnalysisError> = analysis::analyze;
}

fn exact_items() {
    let _: fn(&exact::Dictionary, &str, &str) -> Result<(), exact::Fault> = exact::check;
    let _: fn(&exact::Dictionary, &str, &str, &Budget) -> exact::Verdict = exact::verify;
    let _: fn(&str, char) -> String = exact::masked;
}

fn hint_items() {
    let _: fn(&str, &[Clue], hint::Level, &solve::Options, &Budget) -> Result<hint::Hint, hint::HintError> =
        hint::hint;
}

fn languages_items() {
    let _: fn() -> &'static Model = languages::english;
    let _: fn() -> &'static [Model] = languages::all;
    let _: fn(&str) -> Option<&'static Model> = languages::by_code;
}

fn layout_items() {
    let _: fn(&str) -> Result<layout::Layout, solve::SolveError> = layout::read;
    let _: fn(&solve::Solution) -> Vec<layout::Piece> = layout::plaintext;
}

fn make_items() {
    let _: &str = make::WORKSHEET_STYLE;
    let _: fn(&[make::Puzzle], &make::Options) -> String = make::worksheet;
    let _: usize = make::LONGEST_PLAINTEXT;
    let _: fn(&str, usize, &make::Options, &Budget) -> Result<make::Puzzle, make::MakeError> = make::make;
}

fn pangram_items() {
    let _: &str = pangram::PANGRAM;
    let _: usize = pangram::MAX_CASE_BYTES;
}

fn solve_items() {
    let _: usize = solve::LONGEST_PUZZLE;
    let _: fn(&str, &solve::Options, &Budget) -> Result<solve::Solution, solve::SolveError> = solve::solve;
    let _: fn(
        &str,
        &solve::Options,
        &Budget,
        &(dyn Fn(&solve::Progress) + Sync),
    ) -> Result<solve::Solution, solve::SolveError> = solve::solve_with_progress;
}

fn words_items() {
    let _: fn(&str, &[Clue], &Model) -> Result<Vec<words::Word>, words::PatternError> = words::find;
}

fn exact_layout_items() {
    let _: usize = exact::layout::MAX_WORDS;
}

fn reexports() {
    let _: fn(Alphabet) -> cryptkicker_model::Alphabet = |it| it;
    let _: fn(AlphabetError) -> cryptkicker_model::AlphabetError = |it| it;
    let _ = [FORMAT_VERSION, cryptkicker_model::FORMAT_VERSION];
    let _: fn(Info) -> cryptkicker_model::Info = |it| it;
    let _: fn(Model) -> cryptkicker_model::Model = |it| it;
    let _: fn(ModelError) -> cryptkicker_model::ModelError = |it| it;
    let _: fn(Sizes) -> cryptkicker_model::Sizes = |it| it;
    let _: fn(train::Corpus) -> cryptkicker_model::train::Corpus = |it| it;
    let _: fn(train::Stage) -> cryptkicker_model::train::Stage = |it| it;
    let _: fn(train::TrainError) -> cryptkicker_model::train::TrainError = |it| it;
}
