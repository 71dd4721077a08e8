//! Tests that run the real `kicker` binary, one module for each command.

mod analyze;
mod bytes;
mod ciphers;
mod deep;
mod exact;
mod faults;
mod harness;
mod hint;
mod input;
mod jolly;
mod keys;
mod long;
mod make;
mod model;
mod pangram;
mod pictures;
mod program;
mod same_file;
mod samples;
mod serve;
mod solve;
mod steps;
mod stored;
mod symbols;
mod words;
