//! The commands that the manual and the program's own help show.

use std::path::Path;
use std::{env, fs};

use crate::shell::{PROGRAM, Run, Shell};

/// Runs the `sh` blocks of a page in order, in one folder. Without OpenSSL, its blocks are left out.
/// So is an indented block, which is a template.
fn run_blocks_of(page: &str) {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let text = fs::read_to_string(docs.join(page)).unwrap();
    let (shell, openssl) = (Shell::new(), pqseal_testkit::vectors::openssl());
    for file in ["app.tar.gz", "image.iso", "passphrase.txt"] {
        shell.write(file, file);
    }
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (file, source) in [
        ("app", "message"),
        ("key.bin", "p248-smart.pub"),
        ("app.sig", "p248-smart.sig"),
    ] {
        if text.contains("key.bin") || file == "app" {
            shell.write(file, fs::read(stored.join(source)).unwrap());
        }
    }
    let programs = [Path::new(PROGRAM)].into_iter().chain(openssl.as_deref());
    let folders = programs.map(|program| program.parent().unwrap().to_owned());
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(folders.chain(env::split_paths(&inherited))).unwrap();
    let blocks: Vec<_> = text.split("\n```sh\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let script = block.split_once("```").unwrap().0;
        if openssl.is_some() || !script.contains("openssl") {
            Run::of(shell.command("sh", "-ec").arg(script).env("PATH", &path)).ok();
        }
    }
}

#[test]
fn the_commands_of_the_manual_run() {
    run_blocks_of("program.md");
    run_blocks_of("moving.md");
    run_blocks_of("sqisign-1d.md");
    if pqseal_testkit::long_run() {
        run_blocks_of("sqisign-1d-signing.md");
    }
}

#[test]
fn every_command_that_takes_arguments_shows_examples() {
    let shell = Shell::new();
    let help = shell.run("--help").ok();
    let listing = help.text().split_once("Commands:\n").unwrap().1.lines();
    let commands = listing.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands
        .filter(|name| !["help", "schemes"].contains(name))
        .collect();
    assert!(commands.contains(&"completions"));
    for command in commands {
        let help = shell.run(&format!("{command} --help")).ok();
        let examples = help.text().split_once("Example").expect(command).1;
        assert!(examples.contains(&format!("pqseal {command}")), "{command}");
    }
}

#[test]
fn bash_completes_a_command_and_an_option() {
    let shell = Shell::new();
    shell.write("script", shell.run("completions bash").ok().stdout);
    let complete = |words: &[&str]| {
        let (line, at) = (words.join(" "), words.len() - 1);
        let call = format!(
            "source ./script; COMP_WORDS=({line}); COMP_CWORD={at}; _pqseal pqseal {} {}; echo $COMPREPLY",
            words[at],
            words[at - 1]
        );
        Run::of(shell.command("bash", "-c").arg(call)).ok()
    };
    assert_eq!(complete(&["pqseal", "keyg"]).text(), "keygen\n");
    assert_eq!(
        complete(&["pqseal", "sign", "--det"]).text(),
        "--deterministic\n"
    );
    shell.run("completions csh").exits(2, "zsh");
}
