//! Scores with a tiny random Llama, which needs no download.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use cryptkicker_deep::{DeepError, Score, Transformer};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Map, json};
use tempfile::TempDir;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const MERGES: [[&str; 2]; 3] = [["j", "o"], ["jo", "y"], ["jo", "b"]];
const LAYERS: usize = 2;
const HIDDEN: usize = 48;
const WIDE: usize = 70;
const TEXTS: [&str; 7] =
    ["take joy in it.", "take job in it.", "take joy", "take jo", "make joy in it", "take joy", ""];

fn tiny_model() -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let singles = "Ġ.".chars().chain(LETTERS.chars()).map(String::from);
    let tokens =
        ["<|endoftext|>".to_owned()].into_iter().chain(singles).chain(MERGES.map(|pair| pair.concat()));
    let vocabulary: Map<_, _> = tokens.zip(0..).map(|(token, id)| (token, json!(id))).collect();
    let bytes = json!({ "type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true });
    let model = json!({ "type": "BPE", "vocab": vocabulary, "merges": MERGES });
    write(
        "tokenizer.json",
        json!({ "pre_tokenizer": bytes, "decoder": bytes, "model": model }).to_string().as_bytes(),
    );
    let config = json!({
        "model_type": "llama", "hidden_act": "silu", "tie_word_embeddings": true, "eos_token_id": 0,
        "hidden_size": HIDDEN, "intermediate_size": WIDE, "num_hidden_layers": LAYERS, "num_attention_heads": 4,
        "num_key_value_heads": 2, "vocab_size": vocabulary.len(), "rms_norm_eps": 1e-5, "rope_theta": 100,
    });
    write("config.json", config.to_string().as_bytes());

    let layer: [(&str, &[usize]); 9] = [
        ("input_layernorm", &[HIDDEN]),
        ("post_attention_layernorm", &[HIDDEN]),
        ("self_attn.q_proj", &[HIDDEN, HIDDEN]),
        ("self_attn.k_proj", &[HIDDEN / 2, HIDDEN]),
        ("self_attn.v_proj", &[HIDDEN / 2, HIDDEN]),
        ("self_attn.o_proj", &[HIDDEN, HIDDEN]),
        ("mlp.gate_proj", &[WIDE, HIDDEN]),
        ("mlp.up_proj", &[WIDE, HIDDEN]),
        ("mlp.down_proj", &[HIDDEN, WIDE]),
    ];
    let shapes = (0..LAYERS)
        .flat_map(|index| layer.map(|(name, shape)| (format!("layers.{index}.{name}"), shape.to_vec())))
        .chain([("embed_tokens".into(), vec![vocabulary.len(), HIDDEN]), ("norm".into(), vec![HIDDEN])]);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut bfloat = || ((random.random_range(-0.7_f32..0.7).to_bits() >> 16) as u16).to_le_bytes();
    let tensors: Vec<(_, Vec<u8>, _)> = shapes
        .map(|(name, shape)| (name, (0..shape.iter().product()).flat_map(|_| bfloat()).collect(), shape))
        .collect();
    let views = tensors.iter().map(|(name, data, shape)| {
        (format!("model.{name}.weight"), TensorView::new(Dtype::BF16, shape.clone(), data).unwrap())
    });
    write("model.safetensors", &safetensors::serialize(views, None).unwrap());
    folder
}

fn tiny() -> Transformer {
    Transformer::open(tiny_model().path()).unwrap()
}

fn score(transformer: &Transformer, texts: &[&str]) -> Vec<Score> {
    transformer.score(texts, &|| false).unwrap().unwrap()
}

#[test]
fn texts_score_together_as_they_do_alone() {
    let transformer = tiny();
    let long = "a long text that needs more than one batch of logits. ".repeat(3);
    let texts = [&[long.as_str()][..], &TEXTS].concat();
    let together = score(&transformer, &texts);
    assert!((together[1].whole - together[2].whole).abs() > 0.01);
    for (text, together) in texts.iter().zip(together) {
        let alone = score(&transformer, &[text])[0];
        assert!((alone.whole - together.whole).abs() < 1e-3, "{text}: {alone:?} {together:?}");
        assert!((alone.cut_short - together.cut_short).abs() < 1e-3, "{text}: {alone:?} {together:?}");
    }
    assert_eq!(score(&transformer, &[]), []);
}

#[test]
fn a_word_either_ends_or_goes_on() {
    let longer: Vec<_> = LETTERS.chars().map(|letter| format!("take{letter}")).collect();
    let texts: Vec<_> = ["take"].into_iter().chain(longer.iter().map(String::as_str)).collect();
    let scores = score(&tiny(), &texts);
    let ways = scores[0].whole.exp() + scores[1..].iter().map(|score| score.cut_short.exp()).sum::<f64>();
    assert!((ways.ln() - scores[0].cut_short).abs() < 1e-5);
}

#[test]
fn threads_change_nothing() {
    let transformer = tiny();
    let long = "many tokens make the products worth sharing out. ".repeat(6);
    let texts = [&[long.as_str()][..], &TEXTS].concat();
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| score(&transformer, &texts))
    });
    assert_eq!(one, three);
}

#[test]
fn it_stops_between_any_two_layers() {
    let transformer = tiny();
    for allowed in 0..=LAYERS {
        let asked = AtomicUsize::new(0);
        let stop = || asked.fetch_add(1, Ordering::Relaxed) == allowed;
        assert_eq!(transformer.score(&TEXTS, &stop).unwrap(), None);
    }
}

#[test]
fn the_limit_counts_shared_tokens_once() {
    let transformer = tiny();
    let longest = "a".repeat(Transformer::MAX_TOKENS);
    assert!(transformer.score(&[&longest, &longest[1..]], &|| true).is_ok());
    for extra in ["b", &longest.repeat(1000)] {
        assert!(matches!(transformer.score(&[&longest, extra], &|| true), Err(DeepError::TooLong)));
    }
}

/// The errors of `check` and `open` once a file has been changed.
fn errors(name: &str, change: impl Fn(&mut Vec<u8>)) -> [Option<String>; 2] {
    let folder = tiny_model();
    let path = folder.path().join(name);
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
    [Transformer::check(folder.path()).err(), Transformer::open(folder.path()).err()]
        .map(|error| error.map(|error| error.to_string()))
}

#[test]
fn a_missing_or_cut_file_is_named_with_the_remedy() {
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        let folder = tiny_model();
        fs::remove_file(folder.path().join(name)).unwrap();
        let missing = Transformer::check(folder.path()).unwrap_err();
        assert!(matches!(&missing, DeepError::Unreadable { path, .. } if path.ends_with(name)), "{missing}");
        for kept in [0, 1, 50, 99] {
            for error in errors(name, |bytes| bytes.truncate(bytes.len() * kept / 100)).map(Option::unwrap) {
                assert!(error.contains(&format!("{name} is damaged")), "{error}");
                assert!(error.contains("kicker model fetch"), "{error}");
            }
        }
    }
}

#[test]
fn blank_or_garbled_weights_are_refused() {
    for byte in [0, 0x7f] {
        let [_, error] = errors("model.safetensors", |bytes| bytes[10_000..40_000].fill(byte));
        assert!(error.unwrap().contains("blank or garbled"));
    }
}

#[test]
fn a_configuration_that_does_not_fit_is_refused() {
    for (key, value, cause) in [
        ("model_type", json!("gpt2"), "not a Llama"),
        ("rope_parameters", json!({ "rope_type": "yarn", "rope_theta": 100 }), "scales its positions"),
        ("num_attention_heads", json!(0), "do not fit"),
        ("eos_token_id", json!(999), "do not fit"),
        ("num_hidden_layers", json!(3), "has no model.layers.2"),
        ("intermediate_size", json!(72), "of the shape"),
    ] {
        let change = |bytes: &mut Vec<u8>| {
            let mut config: serde_json::Value = serde_json::from_slice(bytes).unwrap();
            config[key] = value.clone();
            *bytes = config.to_string().into_bytes();
        };
        for error in errors("config.json", change).map(Option::unwrap) {
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn the_settings_of_the_positions_may_be_nested() {
    let folder = tiny_model();
    let path = folder.path().join("config.json");
    let mut config: Map<_, _> = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let theta = config.remove("rope_theta");
    config.insert("rope_parameters".into(), json!({ "rope_type": "default", "rope_theta": theta }));
    fs::write(path, json!(config).to_string()).unwrap();
    assert_eq!(score(&Transformer::open(folder.path()).unwrap(), &TEXTS), score(&tiny(), &TEXTS));
}
