//! Times the cached model, and prints the best of several runs as JSON. `speed.py` sets it beside PyTorch.

use std::error::Error;
use std::time::Instant;
use std::{env, io};

use cryptkicker_deep::{Transformer, cached};

fn main() -> Result<(), Box<dyn Error>> {
    let runs: usize =
        env::args().nth(1).ok_or("give the number of runs, and texts on standard input")?.parse()?;
    let input = io::read_to_string(io::stdin())?;
    let texts: Vec<&str> = input.lines().collect();
    let folder = cached()?;

    let start = Instant::now();
    let transformer = Transformer::open(&folder)?;
    let open = start.elapsed().as_secs_f64();
    transformer.score(&texts, &|| false)?;
    let first = start.elapsed().as_secs_f64();
    let mut best = f64::INFINITY;
    for _ in 0..runs {
        let start = Instant::now();
        transformer.score(&texts, &|| false)?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{}", serde_json::json!({ "open": open, "first": first, "best": best }));
    Ok(())
}
