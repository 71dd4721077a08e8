//! The library's modules import only those before them in one list, so no ring of imports can form.

use std::fs;
use std::path::Path;

const ORDER: [&str; 25] = [
    "budget",
    "bytes",
    "count",
    "parallel",
    "rank",
    "ngrams",
    "languages",
    "train",
    "text",
    "score",
    "answer",
    "optimize",
    "key",
    "words",
    "keyword",
    "ciphers",
    "engine",
    "solve",
    "layout",
    "analysis",
    "hint",
    "make",
    "exact",
    "pangram",
    "lib",
];
/// The names that the root gives to other modules' items.
const REEXPORTED: [(&str, &[&str]); 3] = [
    ("text", &["Clue", "ClueError", "Cleaner", "Note", "Symbols"]),
    ("key", &["Converted", "Key", "KeyError"]),
    ("keyword", &["Keyword", "KeywordError", "Scheme"]),
];

fn rank(name: &str) -> Option<usize> {
    let module =
        REEXPORTED.iter().find(|(_, items)| items.contains(&name)).map_or(name, |(module, _)| module);
    ORDER.iter().position(|own| *own == module)
}

fn check(path: &Path, own: usize) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), own));
    }
    if path.extension().is_none_or(|kind| kind != "rs") || path.ends_with("tests.rs") {
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    let code =
        source.split("mod tests {").next().unwrap().lines().map(|line| line.split("//").next().unwrap());
    for rest in code.collect::<String>().split("crate::").skip(1) {
        let is_name = |it: char| it.is_alphanumeric() || it == '_';
        let names = match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap(),
            None => rest.split(|it| !is_name(it)).next().unwrap(),
        };
        for name in names.split(',').map(str::trim) {
            assert!(rank(name).is_none_or(|other| other <= own), "{} imports {name}", path.display());
        }
    }
}

#[test]
fn no_module_imports_a_later_one() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        check(&path, rank(module).unwrap_or_else(|| panic!("{module} has no place in the order")));
    }
}
