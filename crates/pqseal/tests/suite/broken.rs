//! Nobody gets EagleSign without asking for it by name, or without a warning.

use std::process::Command;

use serde_json::Value;

const BROKEN: &str = "pqseal-eaglesign";

fn cargo(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn packages() -> Vec<Value> {
    let metadata = cargo("metadata --no-deps --format-version 1");
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

fn pulls_it_in(package: &str, features: &str) -> bool {
    let tree = format!("tree --locked --edges normal,build -p {package} --features={features}");
    cargo(&tree).contains(BROKEN)
}

#[test]
fn no_other_feature_of_any_library_switches_it_on() {
    assert!(pulls_it_in("pqseal", "eaglesign"));
    let mut checked = Vec::new();
    for package in packages() {
        let name = package["name"].as_str().unwrap();
        // The program contains every scheme, behind `--insecure`.
        if package["publish"].is_null() && ![BROKEN, "pqseal-cli"].contains(&name) {
            let features = package["features"].as_object().unwrap().keys();
            let others: Vec<_> = features
                .filter(|&name| name != "eaglesign")
                .cloned()
                .collect();
            assert!(!pulls_it_in(name, &others.join(",")), "{name}");
            checked.push(name.to_owned());
        }
    }
    assert!(checked.contains(&"pqseal".into()));
}

#[test]
fn the_package_description_starts_with_the_warning() {
    let package = packages()
        .into_iter()
        .find(|package| package["name"] == BROKEN);
    assert!(
        package.unwrap()["description"]
            .as_str()
            .unwrap()
            .starts_with("BROKEN")
    );
}
