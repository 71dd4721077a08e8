//! Rebuilds the program when a file is added to the page, which the embedding macro cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
