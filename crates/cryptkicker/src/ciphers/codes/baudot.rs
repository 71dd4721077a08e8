//! The teleprinter's code, ITA2: five bits a character, with shifts between letters and figures.

use super::{CODE, is_sampled, sample};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Data};

/// What each code prints after the shift to letters, and after that to figures. `~` prints nothing.
const TABLES: [&[u8; 32]; 2] = [b"~e\na siu~drjnfcktzlwhypqobg~mxv~", b"~3\n- '87~$4~,!:(5+)2#6019?&~./=~"];
const SHIFTS: [usize; 2] = [31, 27];
const BITS: usize = 5;
/// What groups of five bits say. They are as often a Baconian or the letters' numbers, which reading tells apart.
const GROUPS: f64 = 8.0;

pub(in crate::ciphers) static BAUDOT: Cipher = Cipher {
    name: "baudot",
    title: "Baudot code",
    summary: "Each character is five bits of ITA2, with shifts between letters and figures. With reversed, the bits \
              of each come in the order that they are sent.",
    key: &[Part::variant(&["reversed"])],
    key_form: "empty, or reversed",
    takes: Data::Letters,
    apply,
    method: Method::Peel(|it| {
        let bits = sample(it.text).bytes().filter(|byte| !byte.is_ascii_whitespace());
        let (count, is_cut) = (bits.clone().count(), is_sampled(it.text));
        let is_it = count >= 4 * BITS
            && (is_cut || count % BITS == 0)
            && bits.into_iter().all(|it| b"01".contains(&it));
        let peel = |key| Peel::new(key, GROUPS, "it is noughts and ones, in fives");
        ["", "reversed"].into_iter().filter(|_| is_it).map(peel).collect()
    }),
    ..CODE
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let is_reversed = job.key.lone_option("reversed");
    let ordered =
        |code: usize| if is_reversed { code.reverse_bits() >> (usize::BITS as usize - BITS) } else { code };
    let printed = TABLES.into_iter().flatten().filter(|&&it| it != b'~').map(|&it| char::from(it));
    job.merges = Merges::only(printed, &[], Spaces::Words);
    let mut shift = 0;
    if job.way == Way::Encipher {
        let codes = |character: u8| {
            let find = |table: usize| Some((table, memchr::memchr(character, TABLES[table])?));
            let found = find(shift).or_else(|| find(1 - shift));
            let change =
                found.filter(|it| it.0 != std::mem::replace(&mut shift, it.0)).map(|it| SHIFTS[it.0]);
            change.into_iter().chain(found.map(|it| it.1))
        };
        let text = super::spelling::lines(job.text, &job.merges);
        return job
            .join(text.trim_end().bytes().flat_map(codes).map(|code| format!("{:05b}", ordered(code))), " ");
    }
    let bit = |mark: char| mark.to_digit(2).ok_or_else(|| Fault::Text(format!("{mark:?} is not a bit")));
    let bits =
        job.text.chars().filter(|mark| !mark.is_whitespace()).map(bit).collect::<Result<Vec<u32>, _>>()?;
    let (groups, []) = bits.as_chunks::<BITS>() else {
        return Err(Fault::Text(format!("its {} bits do not make codes of five", bits.len())));
    };
    let print = |group: &[u32; BITS]| {
        let code = ordered(group.iter().fold(0, |code, &bit| 2 * code + bit as usize));
        shift = SHIFTS.iter().position(|&own| own == code).unwrap_or(shift);
        Some(char::from(TABLES[shift][code])).filter(|&character| character != '~')
    };
    Ok(groups.iter().filter_map(print).collect())
}
