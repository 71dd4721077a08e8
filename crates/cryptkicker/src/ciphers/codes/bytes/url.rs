//! Percent-encoding.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::{BYTE_CODE, SHARED_FORM, peel_of, sample};
use crate::bytes;
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::Way;

/// What one escape such as `%20` says.
const ESCAPE: f64 = 5.0;

pub(in crate::ciphers) static URL: Cipher = Cipher {
    name: "url",
    title: "URL encoding",
    summary: "Each byte that is no letter or digit becomes % and two hexadecimal digits. + is read as a \
              space, as forms write it, unless the text has spaces or %20.",
    frequency: 50,
    apply: |job| match job.way {
        Way::Encipher => job.join(percent_encode(&bytes::of(job.text), NON_ALPHANUMERIC), ""),
        Way::Decipher => {
            let is_form = !job.text.contains("%20") && !job.text.contains(' ');
            Ok(bytes::as_text(
                percent_decode_str(&job.text.replace('+', if is_form { " " } else { "+" })).collect(),
            ))
        }
    },
    method: Method::Peel(|it| {
        let sample = sample(it.text);
        if !sample.contains('%') {
            return Vec::new();
        }
        let bytes: Vec<u8> = percent_decode_str(sample).collect();
        let escapes = (sample.len() - bytes.len()) / 2;
        let weight = ESCAPE * (2.0 * escapes as f64 - sample.matches('%').count() as f64);
        let peel = peel_of(
            "",
            Some(bytes).filter(|_| weight > 0.0),
            "written with escapes such as %20",
            SHARED_FORM,
        );
        peel.into_iter().map(|peel| Peel::new("", weight, peel.evidence.reason)).collect()
    }),
    ..BYTE_CODE
};
