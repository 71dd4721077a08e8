//! Programs that print a message, in Brainfuck or in Ook, which only spells it differently.

use super::{BYTE_CODE, sample};
use crate::bytes;
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};

const COMMANDS: &[u8; 8] = b"><+-.,[]";
/// The marks after each command's two Ooks.
const OOKS: [[u8; 2]; 8] = [*b".?", *b"?.", *b"..", *b"!!", *b"!.", *b".!", *b"!?", *b"?!"];
/// A program may run for ever. It gets this many million steps, and these more for each of its commands.
const MOST_STEPS: (usize, usize) = (20, 20);
const MOST_PRINTED: usize = 16 << 20;
/// The tape is a ring of this many bytes.
const CELLS: usize = 1 << 16;
/// What each command of a sound program says.
const COMMAND: f64 = 2.5;

pub(in crate::ciphers) static BRAINFUCK: Cipher = Cipher {
    name: "brainfuck",
    title: "Brainfuck",
    summary: "A program of eight marks prints the text. It may take 20 million steps, and 20 more for each mark.",
    apply: |job| {
        apply(
            job,
            |text| text.bytes().filter(|it| COMMANDS.contains(it)).collect(),
            "",
            |it| char::from(it).into(),
        )
    },
    method: Method::Peel(|it| {
        let visible = || sample(it.text).bytes().filter(|byte| !byte.is_ascii_whitespace());
        let commands: Vec<u8> = visible().filter(|byte| COMMANDS.contains(byte)).collect();
        Vec::from_iter(peel(&commands).filter(|_| 10 * commands.len() >= 9 * visible().count()))
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static OOK: Cipher = Cipher {
    name: "ook",
    title: "Ook",
    summary: "Brainfuck in which each mark is two of Ook., Ook? and Ook!. It is read without the word too.",
    apply: |job| {
        apply(job, of_ooks, " ", |command| {
            let [first, second] = OOKS[memchr::memchr(command, COMMANDS).unwrap_or(0)].map(char::from);
            format!("Ook{first} Ook{second}")
        })
    },
    method: Method::Peel(|it| {
        let is_it = sample(it.text).bytes().all(|byte| b"Ook.?! \n".contains(&byte));
        Vec::from_iter(is_it.then(|| peel(&of_ooks(sample(it.text)))).flatten())
    }),
    ..BYTE_CODE
};

fn apply(job: &Job, read: fn(&str) -> Vec<u8>, gap: &str, spell: fn(u8) -> String) -> Result<String, Fault> {
    if job.way == Way::Decipher {
        return run(&read(job.text)).map(bytes::as_text);
    }
    let mut last = 0u8;
    let print = |&byte: &u8| {
        let change = byte.wrapping_sub(std::mem::replace(&mut last, byte)) as i8;
        let (sign, size) = (if change < 0 { "-" } else { "+" }, usize::from(change.unsigned_abs()));
        let (rounds, step) = (size.isqrt(), size / size.isqrt().max(1));
        match rounds {
            ..4 => format!("{}.", sign.repeat(size)),
            _ => format!(
                ">{}[<{}>-]<{}.",
                "+".repeat(rounds),
                sign.repeat(step),
                sign.repeat(size - rounds * step)
            ),
        }
    };
    job.join(bytes::of(job.text).iter().map(print).flat_map(String::into_bytes).map(spell), gap)
}

fn of_ooks(text: &str) -> Vec<u8> {
    let marks: Vec<u8> = text.bytes().filter(|byte| b".?!".contains(byte)).collect();
    let command = |pair: &[u8; 2]| OOKS.iter().position(|own| own == pair).map(|place| COMMANDS[place]);
    marks.as_chunks().0.iter().filter_map(command).collect()
}

/// A program that prints a message counts in runs, and reads nothing. A cipher in the same marks does neither.
fn peel(commands: &[u8]) -> Option<Peel> {
    const SHORTEST_RUN: usize = 4;
    let count = |command: u8| commands.iter().filter(|&&own| own == command).count();
    let counts =
        commands.windows(SHORTEST_RUN).any(|run| run == [b'+'; SHORTEST_RUN] || run == [b'-'; SHORTEST_RUN]);
    let is_sound = counts && count(b'.') > 0 && count(b'+') > 0 && 20 * count(b',') < commands.len();
    is_sound.then(|| Peel::new("", COMMAND * commands.len() as f64, "it is a program that prints"))
}

fn run(program: &[u8]) -> Result<Vec<u8>, Fault> {
    let (partners, mut tape, mut printed) = (partners(program)?, vec![0u8; CELLS], Vec::new());
    let (mut at, mut cell) = (0, 0);
    for _ in 0..=MOST_STEPS.0 * 1_000_000 + MOST_STEPS.1 * program.len() {
        match program.get(at) {
            None => return Ok(printed),
            Some(b'>') => cell = (cell + 1) % CELLS,
            Some(b'<') => cell = (cell + CELLS - 1) % CELLS,
            Some(b'+') => tape[cell] = tape[cell].wrapping_add(1),
            Some(b'-') => tape[cell] = tape[cell].wrapping_sub(1),
            Some(b'.') if printed.len() == MOST_PRINTED => {
                return Err(Fault::Limit(format!(
                    "the program prints over {} MB; check that its loops end",
                    MOST_PRINTED >> 20
                )));
            }
            Some(b'.') => printed.push(tape[cell]),
            Some(b',') => tape[cell] = 0,
            Some(&bracket) if (bracket == b'[') == (tape[cell] == 0) => at = partners[at] as usize,
            Some(_) => {}
        }
        at += 1;
    }
    Err(Fault::Limit(format!(
        "the program takes over {} million steps; check that its loops end",
        MOST_STEPS.0
    )))
}

/// The place of each bracket's partner.
fn partners(program: &[u8]) -> Result<Vec<u32>, Fault> {
    let unpaired = || Fault::Text("its brackets do not pair up".into());
    let (mut partners, mut open) = (vec![0; program.len()], Vec::new());
    for (at, &command) in program.iter().enumerate() {
        if command == b'[' {
            open.push(at);
        } else if command == b']' {
            let start = open.pop().ok_or_else(unpaired)?;
            (partners[start], partners[at]) = (at as u32, start as u32);
        }
    }
    if open.is_empty() { Ok(partners) } else { Err(unpaired()) }
}
