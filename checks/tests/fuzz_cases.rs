//! Every fuzz target on its valid inputs and on seeded damage to them.
//!
//! Unlike libFuzzer, this needs no C++ compiler.

use std::fs;

use pqseal_testkit::SeededRng;

fn below(rng: &mut SeededRng, bound: usize) -> usize {
    u32::from_le_bytes(rng.array()) as usize % bound
}

/// Keeps the first byte, which picks the case.
fn damage(rng: &mut SeededRng, input: &mut Vec<u8>) {
    let start = 1 + below(rng, input.len());
    let end = input.len().min(start + 1 + below(rng, 64));
    let noise = rng.bytes(end - start);
    match below(rng, 8) {
        0 => input.truncate(start),
        1 => drop(input.splice(start..start, noise)),
        2 => input[start..end].fill(0),
        3 => input[start..end].fill(0xff),
        4 | 5 => input[start..end].copy_from_slice(&noise),
        _ => input[start..]
            .iter_mut()
            .take(1)
            .for_each(|byte| *byte ^= 1 << (noise[0] % 8)),
    }
}

fn run(target: &str, inputs: usize) {
    let (table, rng) = (
        pqseal_fuzz::table().only(target),
        &mut SeededRng::new(target),
    );
    let seeds = table.seeds();
    seeds.iter().for_each(|seed| table.run(seed));
    for seed in seeds.iter().cycle().take(inputs) {
        let mut input = seed.clone();
        (0..=below(rng, 2)).for_each(|_| damage(rng, &mut input));
        table.run(&input);
    }
}

macro_rules! targets {
    ($($target:ident: $inputs:literal,)+) => {
        $(
            #[test]
            fn $target() {
                run(stringify!($target), $inputs);
            }
        )+

        #[test]
        fn no_target_is_left_out() {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fuzz/fuzz_targets");
            for file in fs::read_dir(folder).unwrap() {
                let path = file.unwrap().path();
                let name = path.file_stem().unwrap().to_str().unwrap();
                assert!(["planted", $(stringify!($target)),+].contains(&name), "{name}");
            }
        }
    };
}

targets! {
    backends: 150,
    der: 1000,
    files: 300,
    keys: 500,
    lattice: 100,
    pem: 1000,
    quaternion: 20,
    signatures: 2000,
    streaming: 500,
    verify_dilithium: 1000,
    verify_eaglesign: 1000,
    verify_sqisign: 12,
    verify_sqisign_1d: 16,
}

#[test]
#[should_panic = "planted fault"]
fn a_planted_panic_is_found() {
    run("planted", 5000);
}
