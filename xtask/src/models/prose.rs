//! Written English, cleaned of markup and gathered into one corpus.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use cryptkicker_model::train::Corpus;
use regex::Regex;

use super::read_text;
use super::sources::{Cache, NLTK_DATA, SOTU, WORDNET};

/// The parts of the Bible that are used, by their first heading and the one after their end. The rest is
/// largely lists and laws, and would swamp the other books.
const BIBLE_PARTS: [(&str, &str); 2] = [
    ("\nThe Book of Psalms", "\nThe Song of Solomon"),
    ("\nThe Gospel According to Saint Matthew", "\nThe Acts of the Apostles"),
];

/// Spam and tweets are mostly markup, and the jokes are collections of sayings, which a test may share.
const SKIPPED_MASC_GENRES: [&str; 3] = ["spam", "twitter", "jokes"];

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

pub fn corpus(cache: &Cache) -> Result<Corpus> {
    let mut corpus = Corpus::default();
    for passage in passages(cache)? {
        corpus.add(&passage);
        // A blank line, so that no n-gram joins two passages.
        corpus.add("");
    }
    Ok(corpus)
}

/// The books, paragraphs and lone sentences.
pub fn passages(cache: &Cache) -> Result<Vec<String>> {
    let nltk = cache.unpacked(&NLTK_DATA)?.join("lib/nltk_data/corpora");
    let collections = [
        speeches(&cache.unpacked(&SOTU)?.join("sotu/data/speeches"))?,
        speeches(&nltk.join("inaugural"))?,
        books(&nltk.join("gutenberg"))?,
        glosses(&cache.unpacked(&WORDNET)?.join("usr/share/wordnet"))?,
        masc(&nltk.join("masc_tagged"))?,
        framenet(&nltk.join("framenet_v17"))?,
    ];
    Ok(collections.into_iter().flatten().collect())
}

/// The files of a folder with one extension, in an order that is the same everywhere.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

fn speeches(folder: &Path) -> Result<Vec<String>> {
    let mut paragraphs = Vec::new();
    for path in files(folder, "txt")? {
        paragraphs.extend(read_text(&path)?.lines().map(spoken_words));
    }
    Ok(paragraphs)
}

/// A paragraph of a transcript without its speaker's label and its editor's notes.
fn spoken_words(paragraph: &str) -> String {
    let notes =
        regex!(r"^(The President|Audience [Mm]embers?)\. |\[[^\]]*\]|\((?i:applause|laughter)[^)]*\)");
    notes.replace_all(paragraph, " ").into()
}

fn books(folder: &Path) -> Result<Vec<String>> {
    let mut books = Vec::new();
    for path in files(folder, "txt")? {
        let text = read_text(&path)?;
        let (title, body) = text.split_once('\n').unwrap_or_default();
        if title.contains("Bible") {
            for (first, after) in BIBLE_PARTS {
                let part = body.split_once(first).and_then(|(_, rest)| rest.split_once(after));
                let (verses, _) = part.with_context(|| format!("the Bible lacks {:?}", first.trim()))?;
                books.push(regex!(r"\d+:\d+").replace_all(verses, "").into());
            }
        // These plays are in their old spelling.
        } else if !title.contains("Shakespeare") {
            books.push(story(body));
        }
    }
    Ok(books)
}

/// A book without its headings, its editor's notes and the publisher's small print.
fn story(book: &str) -> String {
    let story = regex!(r"(?i)End of (the )?Project Gutenberg").split(book).next().unwrap_or(book);
    let headings = regex!(r"(?mR)^ *\[?(CHAPTER|Chapter|VOLUME|BOOK|Book) [IVXLC\d]+\b.*$|\[[^\]]{0,200}\]");
    headings.replace_all(story, "").into()
}

/// WordNet's definitions and examples. Semicolons part them, which the corpus takes for sentence ends.
fn glosses(folder: &Path) -> Result<Vec<String>> {
    let mut glosses = Vec::new();
    for part in ["noun", "verb", "adj", "adv"] {
        let text = read_text(&folder.join(format!("data.{part}")))?;
        let entries = text.lines().filter_map(|line| line.split_once(" | "));
        // The name after a quoted example is no part of its sentence.
        glosses.extend(
            entries.map(|(_, gloss)| regex!(r#"" ?-+ ?[A-Z][^;"]*"#).replace_all(gloss, "\"").into()),
        );
    }
    Ok(glosses)
}

/// The sentences of MASC's written part, in which each token is `word_TAG`.
fn masc(folder: &Path) -> Result<Vec<String>> {
    let genres = read_text(&folder.join("categories.txt"))?;
    let skipped: Vec<PathBuf> = (genres.lines().filter_map(|line| line.trim().rsplit_once(' ')))
        .filter(|(_, genre)| SKIPPED_MASC_GENRES.contains(genre))
        .map(|(file, _)| folder.join(file))
        .collect();
    let mut sentences = BTreeSet::new();
    for path in files(&folder.join("written"), "txt")?.iter().filter(|path| !skipped.contains(path)) {
        let text = read_text(path)?;
        sentences
            .extend(text.lines().map(|line| untokenised(&regex!(r"_[^_\s]*(\s|$)").replace_all(line, " "))));
    }
    Ok(sentences.into_iter().collect())
}

/// FrameNet's sentences, each once, though it repeats them for every word that they illustrate.
fn framenet(folder: &Path) -> Result<Vec<String>> {
    let mut sentences = BTreeSet::new();
    for path in [files(&folder.join("lu"), "xml")?, files(&folder.join("fulltext"), "xml")?].concat() {
        let xml = read_text(&path)?;
        for element in regex!("<text>[^<]*").find_iter(&xml) {
            let text = element.as_str()["<text>".len()..].trim().replace("&apos;", "'");
            sentences.insert(untokenised(&regex!(r"&(amp;)?#?\w+;").replace_all(&text, " ")));
        }
    }
    Ok(sentences.into_iter().collect())
}

/// Rejoins the words that a tokeniser split, and drops addresses.
fn untokenised(sentence: &str) -> String {
    let sentence = regex!(r"\S*(://|www\.|@)\S*").replace_all(sentence, ".");
    let clitic = regex!(r"(?i) +(n?) ?['’] ?(s|t|d|m|ll|re|ve)(?-u:\b)");
    let joined = clitic.replace_all(&sentence, "$1'$2");
    regex!(r"(?i)(?-u:\b)(gon|wan) (na)(?-u:\b)|(?-u:\b)(got) (ta)(?-u:\b)")
        .replace_all(&joined, "$1$2$3$4")
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn split_words_are_rejoined() {
        assert_eq!(untokenised("I ca n't see John 's ; we ’ ll go"), "I can't see John's ; we'll go");
        assert_eq!(
            untokenised("don ’ t say ' stop ' , it 's gon na rain"),
            "don't say ' stop ' , it's gonna rain"
        );
    }

    #[test]
    fn only_the_text_itself_is_kept() {
        assert_eq!(spoken_words("The President. Go home. [Laughter] (Applause.)").trim(), "Go home.");
        assert_eq!(story("CHAPTER IV\r\nIt rained.\r\nEnd of Project Gutenberg's Rain").trim(), "It rained.");
    }
}
