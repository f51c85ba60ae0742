//! The text of a shipped file, and the few edits that a copy may undergo.

use std::path::{Path, PathBuf};
use std::{env, fs};

#[derive(Clone)]
pub struct Source {
    path: PathBuf,
    text: String,
}

/// A path under `crates/`, whose changes rebuild the proofs.
fn shipped(path: &Path) -> PathBuf {
    let path = Path::new("../crates").join(path);
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// The files in a folder under `crates/`, at any depth, by their paths from it.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(shipped(folder)).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        match entry.path().is_dir() {
            true => files.extend(files_in(&folder.join(&name)).iter().map(|f| name.join(f))),
            false => files.push(name),
        }
    }
    files
}

impl Source {
    /// Reads a file under `crates/`. It drops comments, hints to inline and attributes of the whole
    /// file, and makes restricted items public.
    pub fn read(path: impl AsRef<Path>) -> Self {
        let path = shipped(path.as_ref());
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().map(|line| match line.trim_start() {
            code if code.starts_with("//") || code.starts_with("#![") => "//",
            code if code.starts_with("#[") && code.contains("inline") && code.ends_with(']') => {
                "//"
            }
            _ => line,
        });
        let text = lines.collect::<Vec<_>>().join("\n");
        Self { path, text }
            .replace_any("pub(super)", "pub")
            .replace_any("pub(in crate::q8380417)", "pub")
    }

    /// Stops the build unless `text` occurs, so that no edit can lapse unseen.
    pub fn containing(self, text: &str) -> Self {
        let path = self.path.display();
        assert!(self.text.contains(text), "`{text}` is no longer in {path}");
        self
    }

    pub fn replace(self, old: &str, new: &str) -> Self {
        self.containing(old).replace_any(old, new)
    }

    pub fn replace_any(mut self, old: &str, new: &str) -> Self {
        self.text = self.text.replace(old, new);
        self
    }

    pub fn without_imports(mut self) -> Self {
        while let Some(start) = self.text.find("\nuse ") {
            let len = self.text[start..].find(';').unwrap();
            self.text.replace_range(start..=start + len, "");
        }
        self
    }

    /// Only these functions, all public.
    pub fn functions(mut self, names: &[&str]) -> Self {
        let items = names.iter().map(|name| self.function(name));
        self.text = items.map(|item| format!("pub {item}\n")).collect();
        self
    }

    pub fn without_function(self, name: &str) -> Self {
        let function = self.function(name).to_owned();
        (self.replace_any(&format!("pub {function}"), "")).replace_any(&function, "")
    }

    /// Only the static of this name, whose value is a block.
    pub fn table(mut self, name: &str) -> Self {
        self.text = format!("pub {};\n", self.item(&[format!("static {name}:")]));
        self
    }

    /// Only the text from `first` to `last`.
    pub fn passage(mut self, first: &str, last: &str) -> Self {
        self = self.containing(first);
        self.text.drain(..self.text.find(first).unwrap());
        self = self.containing(last);
        self.text
            .truncate(self.text.find(last).unwrap() + last.len());
        self
    }

    fn function(&self, name: &str) -> &str {
        self.item(&['(', '<'].map(|next| format!("fn {name}{next}")))
    }

    /// From any of `heads` to the end of the block after it.
    fn item(&self, heads: &[String]) -> &str {
        let start = heads.iter().find_map(|head| self.text.find(head));
        let start = start.unwrap_or_else(|| panic!("no {heads:?} in {}", self.path.display()));
        let mut depth = 0;
        let len = self.text[start..].find(|c| {
            depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
            c == '}' && depth == 0
        });
        &self.text[start..=start + len.unwrap()]
    }

    /// Puts it between braces after `head`.
    pub fn inside(mut self, head: &str) -> Self {
        self.text = format!("{head} {{\n{}\n}}\n", self.text);
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.text += &other.text;
        self
    }

    /// Writes it where `shipped!` finds it.
    pub fn write(&self, name: impl AsRef<Path>) {
        let path = Path::new(&env::var_os("OUT_DIR").unwrap()).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &self.text).unwrap();
    }
}
