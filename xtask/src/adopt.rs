//! Uses a copy of the project as a stranger would: from outside it, and in the README's words.
//!
//! In the long form the builds are optimised, and the manual's other commands run too.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::task::{Task, must_fail};

pub fn check(task: &Task) -> Result<()> {
    let scratch = task.create_temp_dir()?;
    let (work, copy) = (scratch.path(), &scratch.path().join("pqseal"));
    let _target = task.push_env("CARGO_TARGET_DIR", work.join("target"));
    let _small = task.push_env("CARGO_PROFILE_DEV_DEBUG", "false");
    let _quiet = task.push_env("CARGO_TERM_QUIET", "true");
    commit_a_copy(task, copy)?;
    let _folder = task.push_dir(work);
    let url = format!("file://{}", copy.display());

    depend(task, "by-path", &["--path", "../pqseal/crates/pqseal"])?;
    depend(task, "by-git", &["--git", &url])?;

    let registry = work.join("registry");
    publish(task, copy, &registry)?;
    let replace = "--config=source.crates-io.replace-with='ours'";
    let ours = format!("--config=source.ours.directory='{}'", registry.display());
    release(task, &work.join("from-packages"), &[replace, &ours])?;

    if task.options.long {
        release(task, &work.join("from-git"), &["--git", &url])?;
        let _copy = task.push_dir(copy);
        for page in ["lattice", "quaternion", "eaglesign"] {
            let commands = block(task, &format!("docs/{page}.md"), "sh")?;
            cmd!(task, "sh -ec {commands}").run()?;
        }
    }
    Ok(())
}

fn commit_a_copy(task: &Task, copy: &Path) -> Result<()> {
    task.create_dir(copy)?;
    let generated = [
        ".git",
        "target",
        "corpus",
        "artifacts",
        "node_modules",
        "mutants.out*",
    ];
    let generated = generated.map(|name| format!("--exclude={name}"));
    let files = cmd!(task, "tar c {generated...} .").output()?;
    let _copy = task.push_dir(copy);
    cmd!(task, "tar x").stdin(files.stdout).run()?;
    cmd!(task, "git init -q").run()?;
    cmd!(task, "git add -A").run()?;
    Ok(cmd!(
        task,
        "git -c user.name=pqseal -c user.email= commit -qm copy"
    )
    .run()?)
}

/// The first block of a page in that language.
fn block(task: &Task, page: &str, language: &str) -> Result<String> {
    let text = task.read_file(task.root.join(page))?;
    let start = text.split_once(&format!("\n```{language}\n"));
    let block = start.and_then(|(_, rest)| rest.split_once("\n```"));
    Ok(block
        .context(format!("{page} has no {language} block"))?
        .0
        .into())
}

/// Runs the README's example in a new crate, which finds the library at `source`.
fn depend(task: &Task, name: &str, source: &[&str]) -> Result<()> {
    cmd!(task, "cargo new --vcs none {name}").run()?;
    let _crate = task.push_dir(name);
    task.copy_file("../pqseal/Cargo.lock", ".")?;
    cmd!(
        task,
        "cargo add pqseal {source...} --features getrandom,pem"
    )
    .run()?;
    task.write_file("src/main.rs", block(task, "README.md", "rust")?)?;
    Ok(cmd!(task, "cargo run").run()?)
}

/// Makes a folder that stands in for the registry, with our packages and all that they need.
fn publish(task: &Task, copy: &Path, registry: &Path) -> Result<()> {
    let _copy = task.push_dir(copy);
    let unchecked = (!task.options.long).then_some("--no-verify");
    let folders = task.read_dir("crates")?;
    let names = folders
        .iter()
        .filter_map(|folder| folder.file_name()?.to_str());
    let packages = names.map(|name| match name {
        "pqseal" => "-ppqseal".into(),
        _ => format!("-ppqseal-{name}"),
    });
    cmd!(task, "cargo package {packages...} {unchecked...}").run()?;
    cmd!(task, "cargo vendor --locked {registry}").run()?;
    for package in task.files("../target/package", ".crate")? {
        cmd!(task, "tar xf {package} -C {registry}").quiet().run()?;
        let sum = cmd!(task, "sha256sum {package}").read()?;
        let folder = registry.join(package.file_stem().unwrap_or_default());
        let checksums = format!(r#"{{"files": {{}}, "package": "{}"}}"#, &sum[..64]);
        task.write_file(folder.join(".cargo-checksum.json"), checksums)?;
    }
    Ok(())
}

/// Installs the program from `source`, signs a release with it, and lets OpenSSL judge.
fn release(task: &Task, folder: &Path, source: &[&str]) -> Result<()> {
    let profile = (!task.options.long).then_some("--debug");
    cmd!(
        task,
        "cargo install --locked {profile...} --root {folder} {source...} pqseal-cli"
    )
    .run()?;
    let path = task.var("PATH")?;
    let path = [folder.join("bin")]
        .into_iter()
        .chain(env::split_paths(&path));
    let _path = task.push_env("PATH", env::join_paths(path)?);
    let _folder = task.push_dir(folder);
    task.copy_file("../pqseal/README.md", ".")?;
    let commands = block(task, "README.md", "sh")?;
    let (_install, commands) = commands.split_once('\n').context("one command")?;
    cmd!(task, "sh -ec {commands}").run()?;

    cmd!(
        task,
        "git -C ../pqseal archive -o {folder}/release.tar.gz HEAD"
    )
    .run()?;
    cmd!(
        task,
        "{folder}/bin/pqseal sign --key demo.key release.tar.gz"
    )
    .run()?;
    let openssl = task.var("PQSEAL_OPENSSL").unwrap_or("openssl".into());
    let verify = || {
        cmd!(
            task,
            "{openssl} pkeyutl -verify -pubin -inkey demo.key.pub -sigfile release.tar.gz.sig -in"
        )
    };
    verify().arg("release.tar.gz").run()?;
    must_fail(verify().arg("README.md"), "Verification Failure").map(drop)
}
