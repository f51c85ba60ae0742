//! WebAssembly with simd128, under Node.js.

use anyhow::Result;
use xshell::cmd;

use crate::task::Task;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds and lints `package`, and writes its JavaScript to `folder/pkg`.
fn bind(task: &Task, folder: &str, package: &str) -> Result<()> {
    task.clippy(&format!("-p {package} --target {TARGET}"))?;
    cmd!(
        task,
        "cargo build -q --locked --release -p {package} --target {TARGET}"
    )
    .run()?;
    let module = format!("target/{TARGET}/release/{package}.wasm");
    cmd!(
        task,
        "cargo run -q --locked -p bindgen -- {module} {folder}/pkg"
    )
    .run()?;
    if !task.path_exists("node_modules") {
        cmd!(task, "npm install --silent --no-audit --no-fund").run()?;
    }
    let scripts = &[task.files(".", ".mjs")?, task.files(folder, ".mjs")?].concat();
    cmd!(task, "npx oxlint --deny-warnings {scripts...}").run()?;
    let types = cmd!(
        task,
        "npx tsc --checkJs --noEmit --strict --skipLibCheck {scripts...}"
    );
    Ok(types
        .args(["--target", "esnext", "--module", "nodenext"])
        .run()?)
}

pub fn example(task: &Task) -> Result<()> {
    let _folder = task.push_dir("web");
    cmd!(task, "cargo fmt --check").run()?;
    task.clippy(&format!(
        "-p pqseal-cpu -p pqseal-xof -p pqseal-ntt --manifest-path ../Cargo.toml \
         --target {TARGET} --target-dir target"
    ))?;
    bind(task, "example", "signatures")?;
    Ok(cmd!(task, "node --test example/test.mjs").run()?)
}

pub fn kernels(task: &Task) -> Result<()> {
    let _folder = task.push_dir("web");
    // The property tests are seeded, and this target has no generator of its own.
    let flags = format!("target.{TARGET}.rustflags=['--cfg', 'getrandom_backend=\"unsupported\"']");
    let script = task.root.join("web/libtest.mjs");
    let runner = format!("target.{TARGET}.runner=['node', '{}']", script.display());
    let test = || {
        cmd!(
            task,
            "cargo test --manifest-path ../Cargo.toml --target {TARGET} --target-dir target"
        )
        .args(["--config", &flags, "--config", &runner])
    };
    test()
        .args(["-ppqseal-xof", "-ppqseal-ntt", "--lib", "--test=oracle"])
        .run()?;
    Ok(test()
        .args(["-ppqseal-dilithium", "--test=accumulated"])
        .run()?)
}

pub fn ratios(task: &Task) -> Result<()> {
    let _folder = task.push_dir("web");
    bind(task, "bench", "bench")?;
    Ok(cmd!(task, "node bench/ratios.mjs").run()?)
}
