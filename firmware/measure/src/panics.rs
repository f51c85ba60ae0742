//! The linker shows that no verifier, and no ML-DSA signer, can panic or allocate.

use crate::probe::Build;
use crate::schemes::{self, FEATURES};
use crate::{Result, long_run};

pub fn check() -> Result {
    if Build::new("", ["panics_on_an_empty_key".into()])
        .link_without_panic()?
        .is_some()
    {
        return Err("the planted panic went unseen".into());
    }
    let mut failed = Vec::new();
    // The linker cannot show it of the hybrids.
    for &feature in FEATURES.iter().filter(|&&feature| feature != "hybrid") {
        let functions: &[&str] = match feature {
            "ml-dsa" => &[
                "verify",
                "verify_pages",
                "verify_prehashed",
                "verify_stored",
                "sign",
                "sign_from_seed",
                "generate",
                "generate_into",
            ],
            _ => &["verify", "verify_pages"],
        };
        // The `aes` crate keeps two bounds checks, on constant indices, in its key schedule.
        let schemes = schemes::of_feature(feature).filter(|scheme| !scheme.name.ends_with("-aes"));
        let build = Build::new(
            feature,
            schemes.flat_map(|scheme| functions.iter().map(|f| scheme.job(f))),
        );
        for profile in ["release", "fast"]
            .into_iter()
            .take(if long_run() { 2 } else { 1 })
        {
            match (Build {
                profile,
                ..build.clone()
            })
            .link_without_panic()?
            {
                Some(_) => println!("panics: none in {feature}, profile {profile}: {functions:?}"),
                None => failed.push((feature, profile)),
            }
        }
    }
    failed
        .is_empty()
        .then_some(())
        .ok_or(format!("a path leads to a panic in {failed:?}").into())
}
