//! Different secrets run the same instructions on the same addresses, without a division, and leave
//! the same bytes on the dead stack.

use std::hint::black_box;

use pqseal_cpu::{Backend, Machine, declassify, with_wiped_stack};
use pqseal_dilithium::ml_dsa;
use pqseal_isogeny::primes::P324;
use pqseal_isogeny::{Fp, Fp2, Gf, Uint};
use pqseal_scheme::SigningScheme;

use super::meter::{Meter, Reading};
use super::operations::Buffers;
use super::own_stack::OwnStack;
use super::public_values::{Tape, switch_to};

/// A thread of musl has 128 KiB.
const MOST_STACK: usize = 112 << 10;

/// The first is recorded. The extremes take the rare paths.
const SEEDS: [[u8; 32]; 4] = [[0x5B; 32], [0; 32], [0xFF; 32], [0xC3; 32]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Trace,
    Division,
    Residue,
    Depth,
}

pub fn are_absent() -> bool {
    if !cfg!(pqseal_taint) {
        eprintln!("this check needs a build with --cfg pqseal_taint");
        return false;
    }
    let mut sound = planted_faults_are_found();
    sound &= scheme::<ml_dsa::MlDsa65>() & field();
    #[cfg(feature = "every-set")]
    {
        use pqseal_dilithium::round2;
        sound &= scheme::<ml_dsa::MlDsa44>() & scheme::<ml_dsa::MlDsa87>();
        sound &= scheme::<round2::Dilithium1>() & scheme::<round2::Dilithium4>();
        sound &= scheme::<round2::Dilithium3Aes>();
        sound &=
            scheme::<pqseal_eaglesign::EagleSign3>() & scheme::<pqseal_eaglesign::EagleSign5>();
    }
    sound
}

fn scheme<S: SigningScheme>() -> bool {
    type Operation<S> = fn(&mut Buffers<S>);
    let operations: [(&str, Operation<S>); 5] = [
        ("generate", Buffers::generate),
        ("import", Buffers::import),
        ("prepare", Buffers::prepare),
        ("sign", Buffers::sign),
        ("sign-prepared", Buffers::sign_prepared),
    ];
    let with_key = |buffers: &mut Buffers<S>, seed| {
        buffers.seed = seed;
        buffers.generate();
        buffers.prepare();
    };
    let mut sound = true;
    for machine in Machine::all() {
        let place = format!(
            "{} on {}, {:?} plan",
            S::NAME,
            machine.backend.name(),
            machine.plan()
        );
        let (buffers, mut deepest) = (&mut Box::new(Buffers::<S>::new(machine)), 0);
        for (name, operation) in operations {
            match examine(&mut **buffers, with_key, operation) {
                Ok(depth) => deepest = deepest.max(depth),
                Err(fault) => {
                    println!("FAILED  {name} of {place}: {fault:?}");
                    sound = false;
                }
            }
        }
        println!("examined {place}: {} KiB of stack", deepest.div_ceil(1024));
    }
    sound
}

/// The arithmetic of SQIsign's level I.
fn field() -> bool {
    let arithmetic = |secret: &mut [u8; 32]| {
        let Backend::Neon(token) = Backend::best() else {
            panic!("this build has no tuned field");
        };
        with_wiped_stack::<[u8; 16 << 10], _>(|| {
            let x = Fp::new(Gf::<P324, _>::new(token), &Uint::from_le_bytes(secret));
            let z = Fp2::new(x, x * x);
            black_box(&(z.square() - z * z.conjugate()).invert());
        });
    };
    let outcome = examine(&mut [0; 32], |secret, seed| *secret = seed, arithmetic);
    match outcome {
        Ok(_) => println!("examined the field of p324"),
        Err(fault) => println!("FAILED  the field of p324: {fault:?}"),
    }
    outcome.is_ok()
}

/// Returns the bytes of stack that `operation` takes.
fn examine<T>(
    input: &mut T,
    prepare: impl Fn(&mut T, [u8; 32]),
    operation: fn(&mut T),
) -> Result<usize, Fault> {
    prepare(input, SEEDS[0]);
    switch_to(Tape::Recording(Vec::new()));
    operation(input);
    let Tape::Recording(mut public) = switch_to(Tape::Off) else {
        unreachable!("the tape was recording");
    };

    let (mut meter, mut stack) = (Meter::new(), OwnStack::new());
    let mut first: Option<(Reading, Vec<u8>)> = None;
    // The first replay binds library functions, so the second is the one to compare with.
    for (run, seed) in [SEEDS[0]].into_iter().chain(SEEDS).enumerate() {
        prepare(input, seed);
        switch_to(Tape::Replaying(public, 0));
        let reading = meter.measure(&mut || stack.run(&mut || operation(input)));
        let Tape::Replaying(tape, _) = switch_to(Tape::Off) else {
            unreachable!("the tape was replaying");
        };
        public = tape;
        let residue = stack.take_residue();
        match &first {
            _ if run == 0 => {}
            _ if reading.divisions > 0 => return Err(Fault::Division),
            _ if residue.len() > MOST_STACK => return Err(Fault::Depth),
            None => first = Some((reading, residue)),
            Some((expected, _)) if reading != *expected => return Err(Fault::Trace),
            Some((_, expected)) if residue != *expected => return Err(Fault::Residue),
            Some(_) => {}
        }
    }
    Ok(first.map_or(0, |(_, residue)| residue.len()))
}

fn planted_faults_are_found() -> bool {
    type Planted = fn(&mut [u8; 32]);
    let planted: [(Fault, Planted); 6] = [
        (Fault::Trace, |secret| branch(secret[0])),
        (Fault::Trace, |secret| {
            black_box(declassify(secret[0]));
            branch(secret[1]);
        }),
        (Fault::Trace, |secret| {
            secret[1] = black_box(&[7; 256])[usize::from(secret[0])]
        }),
        (Fault::Division, |secret| secret[0] /= secret[1] | 1),
        (Fault::Residue, |secret| {
            with_wiped_stack::<[u8; 1024], _>(|| {
                let mut frame = [0; 4096];
                frame[0] = secret[0];
                black_box(&mut frame);
            });
        }),
        (Fault::Depth, |_| _ = black_box(&mut [1u8; 128 << 10])),
    ];
    let is_found = |&(fault, operation): &(Fault, Planted)| {
        let found = examine(&mut [0; 32], |secret, seed| *secret = seed, operation);
        if found != Err(fault) {
            println!("MISSED  a planted fault: expected {fault:?}, and got {found:?}");
        }
        found == Err(fault)
    };
    let found = planted.iter().filter(|fault| is_found(fault)).count();
    println!("{found} planted faults caught");
    found == planted.len()
}

fn branch(byte: u8) {
    if byte & 1 == 1 {
        black_box(0);
    }
}
