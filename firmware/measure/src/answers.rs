//! Each feature builds alone, and each set gives the host's and NIST's answers on each target.

use crate::probe::{AARCH64, Build, CORTEX_M0, CORTEX_M4, CORTEX_M33, Case, RISC_V, TINY, WASM};
use crate::schemes::{self, FEATURES};
use crate::{Result, long_run, vectors};

pub fn check() -> Result {
    for &feature in FEATURES {
        let (mut jobs, mut cases) = (Vec::new(), Vec::new());
        let mut add = |job: String, own: Vec<Case>| {
            cases.extend(own.into_iter().map(|case| Case {
                job: jobs.len(),
                ..case
            }));
            jobs.push(job);
        };
        for scheme in schemes::of_feature(feature) {
            let count = if long_run() { usize::MAX } else { 1 };
            add(
                scheme.job("verify"),
                scheme
                    .verifying_and_refusing()
                    .into_iter()
                    .take(count)
                    .collect(),
            );
            for (function, own) in vectors::of(scheme) {
                add(scheme.job(function), own);
            }
            if scheme.signs {
                add(scheme.job("generate"), vec![scheme.generating()]);
                add(scheme.job("sign"), vec![scheme.signing(b"image")]);
            }
        }
        if feature == "ml-dsa" {
            let with_root = |root: i64| Case {
                key: root.to_le_bytes().into(),
                verdict: root == 1753,
                ..Case::default()
            };
            add(
                "transform_basis".into(),
                [1753, -1753].map(with_root).into(),
            );
        }
        let everywhere = long_run() || feature == "ml-dsa";
        let targets = [CORTEX_M4, CORTEX_M33, CORTEX_M0, RISC_V, AARCH64, WASM];
        // SQIsign's field alone needs an extension that is optional on the M33.
        let is_usual = |target| target == CORTEX_M4 || (target, feature) == (CORTEX_M33, "sqisign");
        let targets = targets
            .into_iter()
            .filter(|&target| everywhere || is_usual(target));
        let tiny = everywhere.then_some((CORTEX_M4, TINY));
        for (target, cfgs) in targets.map(|target| (target, &[][..])).chain(tiny) {
            let probe = Build {
                target,
                cfgs,
                ..Build::new(feature, jobs.clone())
            }
            .link()?;
            probe.run(&cases)?;
            if probe
                .run(&[Case {
                    verdict: false,
                    ..cases[0].clone()
                }])
                .is_ok()
            {
                return Err(format!("{target}: a planted wrong answer went unseen").into());
            }
            println!(
                "answers: {feature} on {target} {cfgs:?}: {} cases",
                cases.len()
            );
        }
    }
    Ok(())
}
