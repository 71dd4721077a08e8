//! Percent-encoding.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{peel_of, sample, text_of};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::Way;
use crate::ciphers::{Cipher, Data, Effect, Family};

/// What one escape such as `%20` says.
const ESCAPE: f64 = 5.0;

pub(in crate::ciphers) static URL: Cipher = Cipher {
    name: "url",
    title: "URL encoding",
    family: Family::Codes,
    summary: "Each byte that is no letter or digit becomes % and two hexadecimal digits. + is read as a \
              space, as forms write it, unless the text has spaces or %20.",
    key: &[],
    key_form: "empty",
    example: "",
    takes: Data::Bytes,
    effect: Effect::Encodes,
    frequency: 50,
    recipe: None,
    apply: |job| match job.way {
        Way::Encipher => job.join(utf8_percent_encode(job.text, NON_ALPHANUMERIC), ""),
        Way::Decipher => {
            let is_form = !job.text.contains("%20") && !job.text.contains(' ');
            text_of(percent_decode_str(&job.text.replace('+', if is_form { " " } else { "+" })).collect())
        }
    },
    method: Method::Peel(|text, _, _| {
        let sample = sample(text);
        if !sample.contains('%') {
            return Vec::new();
        }
        let bytes: Vec<u8> = percent_decode_str(sample).collect();
        let escapes = (sample.len() - bytes.len()) / 2;
        let weight = ESCAPE * (2.0 * escapes as f64 - sample.matches('%').count() as f64);
        let peel = peel_of("", Some(bytes).filter(|_| weight > 0.0), "written with escapes such as %20");
        peel.map(|peel| Peel::new("", weight, peel.evidence.reason)).into_iter().collect()
    }),
    ..Cipher::USUAL
};
