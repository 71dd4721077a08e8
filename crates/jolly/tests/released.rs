//! Every public item of release 0.1.0, with its signature, fields, variants and traits.
//!
//! Nothing here runs: the test is that it compiles. If it stops compiling, so does some user's code, so
//! mend the library and leave this file as it is.

#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

use std::fmt::{Debug, Display};
use std::io::BufRead;
use std::panic::{RefUnwindSafe, UnwindSafe};

use cryptkicker_jolly::{Error, Explanation, Layout, MAX_LENGTH, Record, Records, explain, is_jolly};

/// The traits that a private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

fn error_type() {
    let _ = |line: usize, word: String| Error::NotANumber { line, word };
    let _ = |line: usize, word: String| Error::Overflow { line, word };
    let _ = |line: usize, count: i64| Error::BadCount { line, count };
    let _ = |line: usize, count: usize, found: usize| Error::CutShort { line, count, found };
    let _ = |line: usize| Error::TooLong { line };
    let _: fn(std::io::Error) -> _ = Error::Io;
    let _: fn(&Error) -> Option<usize> = Error::line;
    implements!(Error: Send + Sync + Unpin + Debug + std::error::Error + Display + From<std::io::Error>);
}

fn explanation_type() {
    let _: fn(Explanation) -> Vec<u64> = |it| it.missing;
    let _: fn(Explanation) -> Vec<u64> = |it| it.repeated;
    let _: fn(Explanation) -> Vec<u64> = |it| it.out_of_range;
    implements!(Explanation: Auto + Clone + Debug + Default + PartialEq + Eq + Display);
}

fn layout_type() {
    let _ = Layout::Counted;
    let _ = Layout::Bare;
    implements!(Layout: Auto + Clone + Copy + Debug + PartialEq + Eq);
}

fn record_type() {
    let _: fn(Record) -> usize = |it| it.line;
    let _: fn(Record) -> usize = |it| it.last_line;
    let _: fn(Record) -> usize = |it| it.length;
    let _: fn(Record) -> bool = |it| it.is_jolly;
    let _: fn(Record) -> bool = |it| it.has_doubtful_count;
    let _: fn(Record) -> Option<Explanation> = |it| it.explanation;
    let _: fn(&Record) -> &'static str = Record::verdict;
    implements!(Record: Auto + Clone + Debug + PartialEq + Eq);
}

fn records_new<R: BufRead>(reader: R, layout: Layout) -> Records<R> {
    Records::new(reader, layout)
}

fn records_explained<R: BufRead>(this: Records<R>) -> Records<R> {
    Records::explained(this)
}

fn records_may_lack_counts<R: BufRead>(this: &Records<R>) -> bool {
    Records::may_lack_counts(this)
}

fn records_ignored_line<R: BufRead>(this: &Records<R>) -> Option<usize> {
    Records::ignored_line(this)
}

fn records_is_debug<R: Debug>(it: Records<R>) -> impl Debug {
    it
}

fn records_is_iterator<R: BufRead>(it: Records<R>) -> impl Iterator<Item = Result<Record, Error>> {
    it
}

fn root_items() {
    let _: fn(&[i64]) -> bool = is_jolly;
    let _: fn(&[i64]) -> Explanation = explain;
    let _: usize = MAX_LENGTH;
}
