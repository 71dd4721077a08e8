//! Checks the real model. Run `kicker model fetch`, then `cargo test -p cryptkicker-deep -- --ignored`.

use std::fs;

use cryptkicker_deep::{DeepError, Transformer, cached};

/// Each text's `whole` and `cut_short`, from `reference.py` with transformers 5.17 and PyTorch 2.13 in float32.
const REFERENCE: [(&str, f64, f64); 7] = [
    ("Take joy in the work of your hands.", -36.2669, -36.2371),
    ("Take job in the work of your hands.", -55.1387, -55.0962),
    ("Take joy in the wor", -34.1781, -24.1825),
    ("The harbour froze early that winter, and the ferries stopped runn", -75.2126, -69.5566),
    ("El niño comió más de 12 manzanas en el café", -62.2669, -62.2651),
    ("Утро вечера мудренее", -53.5170, -53.2865),
    ("A", -5.9138, -3.2059),
];
/// In nats. Only the order of the sums differs.
const TOLERANCE: f64 = 0.002;

fn real() -> Transformer {
    Transformer::open(&cached().unwrap()).unwrap()
}

#[test]
#[ignore = "needs the real model"]
fn scores_match_the_reference_implementation() {
    let scores = real().score(&REFERENCE.map(|(text, ..)| text), &|| false).unwrap().unwrap();
    for ((text, whole, cut_short), score) in REFERENCE.into_iter().zip(scores) {
        assert!((score.whole - whole).abs() < TOLERANCE, "{text}: {score:?}");
        assert!((score.cut_short - cut_short).abs() < TOLERANCE, "{text}: {score:?}");
    }
}

#[test]
#[ignore = "needs the real model"]
fn threads_change_nothing() {
    let transformer = real();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| transformer.score(&REFERENCE.map(|(text, ..)| text), &|| false).unwrap().unwrap())
    });
    assert_eq!(one, three);
}

#[test]
#[ignore = "needs the real model"]
fn one_changed_bit_in_the_cache_is_found() {
    let (sound, cache) = (cached().unwrap(), tempfile::tempdir().unwrap());
    let copy = cache.path().join(sound.file_name().unwrap());
    fs::create_dir(&copy).unwrap();
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        let mut bytes = fs::read(sound.join(name)).unwrap();
        if let Some(byte) = bytes.get_mut(100_000_000) {
            *byte ^= 1;
        }
        fs::write(copy.join(name), bytes).unwrap();
    }
    assert!(matches!(Transformer::open(&copy), Err(DeepError::Damaged { .. })));
}
