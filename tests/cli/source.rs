//! The rules of docs/architecture.md that the compiler does not enforce.

use std::{fs, path::Path};

use walkdir::WalkDir;

/// Each module, and those that it may import.
const IMPORTS: &[(&str, &[&str])] = &[
    ("content", &[]),
    ("profile", &["content"]),
    ("shell", &["content", "profile"]),
    ("arena", BASE),
    ("dojo", BASE),
    ("duel", BASE),
    ("battle", BASE),
    ("practice", &["content", "profile", "shell", "dojo"]),
    ("map", &["content"]),
    ("table", &["content", "profile", "shell", "map"]),
    ("crawl", &["content", "profile", "shell", "map", "duel", "dojo"]),
    ("mods", &["content", "profile", "shell", "dojo"]),
    ("journey", &["content", "profile", "shell", "arena", "crawl", "duel", "dojo", "battle"]),
];
const BASE: &[&str] = &["content", "profile", "shell"];
const MODULES: &[&str] = &[
    "content", "profile", "shell", "arena", "dojo", "duel", "battle", "map", "table", "crawl",
    "practice", "journey", "mods", "menu", "cli", "game",
];
const MODES: &[&str] =
    &["arena", "dojo", "duel", "battle", "map", "table", "crawl", "practice", "journey"];

/// Each source file of a module, without its comments and its tests.
fn sources(module: &str) -> Vec<(String, String)> {
    let files = WalkDir::new(Path::new("src").join(module)).into_iter().map(Result::unwrap);
    let files =
        files.filter(|entry| entry.file_type().is_file() && entry.file_name() != "tests.rs");
    let read = |entry: walkdir::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap();
        let code = text
            .split("mod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"));
        (entry.path().to_str().unwrap().replace('\\', "/"), code.collect::<Vec<_>>().join("\n"))
    };
    files.map(read).collect()
}

/// Whether `code` has a path through `module`, as in `module::Thing` or `use crate::{module, …}`.
fn mentions(code: &str, module: &str) -> bool {
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == module)
    };
    code.split("use crate::").skip(1).any(|rest| words(rest.split(';').next().unwrap()))
        || code.contains(&format!("crate::{module}"))
}

#[test]
fn imports_point_one_way() {
    for (module, allowed) in IMPORTS {
        for (path, code) in sources(module) {
            let others =
                MODULES.iter().filter(|other| *other != module && !allowed.contains(other));
            assert_eq!(others.copied().find(|other| mentions(&code, other)), None, "{path}");
        }
    }
}

#[test]
fn rules_use_no_view_clock_disk_or_platform_arithmetic() {
    let banned = [
        "egui",
        "shell::",
        "view::",
        "Instant",
        "SystemTime",
        "Time<Real>",
        "std::fs",
        "HashMap",
        "getrandom",
        "StdRng",
        ".sin(",
        ".cos(",
        ".exp(",
        ".ln(",
        ".powf(",
        ".powi(",
        "from_angle",
        "mul_add",
    ];
    for (path, code) in
        MODES.iter().flat_map(|mode| sources(mode)).filter(|(path, _)| !path.contains("/view/"))
    {
        // A `Prompt` is plain data.
        let allowed = ["view::plugin", "pub use view::", "shell::Prompt"];
        let code = allowed.iter().fold(code, |code, words| code.replace(words, ""));
        assert_eq!(banned.iter().find(|word| code.contains(**word)), None, "{path}");
    }
}

#[test]
fn every_picture_that_the_code_names_exists() {
    let all = sources("");
    let names = all
        .iter()
        .flat_map(|(_, code)| code.split('"'))
        .filter(|text| text.ends_with(".svg") && text.contains('/'));
    let names: Vec<_> = names.filter(|name| !name.contains('{')).collect();
    assert!(names.len() > 20);
    for name in names {
        assert!(Path::new("assets").join(name).is_file(), "{name}");
    }
}
