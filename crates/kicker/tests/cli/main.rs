//! Tests that run the real `kicker` binary, one module for each command.

#![allow(dead_code)] // Until every command is in.

mod exact;
mod harness;
mod input;
mod jolly;
mod pangram;
mod program;
