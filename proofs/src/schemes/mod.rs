//! The schemes and their plans, compiled over contracts: no step is given more than it takes.

mod handle;
mod q12289;
mod q8380417;
pub mod steps;

#[allow(warnings, clippy::all, reason = "it is checked in its own crate")]
pub mod dilithium {
    crate::copies::shipped!("dilithium/lib.rs");
}
#[allow(warnings, clippy::all, reason = "it is checked in its own crate")]
mod eaglesign {
    crate::copies::shipped!("eaglesign/lib.rs");
}

use pqseal_cpu::{Backend, Machine, Plan};
use pqseal_ntt::q8380417::Codec;
use pqseal_scheme::ops::{Context, DETERMINISTIC, Key, SignOps, Zero};
use pqseal_scheme::{Error, Scheme};

use self::dilithium::ml_dsa::MlDsa87;
use self::dilithium::set::Set;
use self::eaglesign::{EagleSign2, EagleSign3, EagleSign3Plus, EagleSign5};
use self::handle::{FAULT, Fault};
use crate::runner::{Failure, Outcome, Runner};

/// An array of an expression for each set of Dilithium. Those with AES differ only in their streams.
macro_rules! for_each_set {
    (|$set:ident| $body:expr) => {
        for_each_set!(
            $set, $body, ml_dsa::MlDsa44, ml_dsa::MlDsa65, ml_dsa::MlDsa87,
            round2::Dilithium1, round2::Dilithium2, round2::Dilithium3, round2::Dilithium4
        )
    };
    ($set:ident, $body:expr, $($module:ident::$marker:ident),+) => {
        [$({
            type $set = $crate::schemes::dilithium::$module::$marker;
            $body
        }),+]
    };
}
pub(crate) use for_each_set;

/// Those of each set of Dilithium, and those that EagleSign's formats use.
pub fn codecs() -> impl Iterator<Item = Codec> {
    let of_sets = for_each_set!(|S| [S::P.s(), S::P.t0(), S::P.t1(), S::P.z(), S::P.w1()]);
    let of_formats = (2..=14).map(|bits| Codec::down_from(1 << (bits - 1), bits));
    (of_sets.into_iter().flatten().map(|codec| codec.0)).chain(of_formats)
}

type Operations = fn(Machine) -> Result<(), Error>;

fn named<S: Scheme + SignOps>() -> (&'static str, Operations) {
    (S::NAME, every_operation::<S>)
}

pub fn all(runner: &mut Runner) {
    for (set, operations) in for_each_set!(|S| named::<S>()) {
        for plan in [Plan::Fast, Plan::Small, Plan::Tiny] {
            let name = format!("schemes: {set}, {plan:?}");
            runner.prove(&name, || run(operations, plan, None));
        }
    }
    for (set, operations) in [
        named::<EagleSign2>(),
        named::<EagleSign3>(),
        named::<EagleSign3Plus>(),
        named::<EagleSign5>(),
    ] {
        let name = format!("schemes: {set}");
        runner.prove(&name, || run(operations, Plan::Fast, None));
    }
    for ((set, operations), plan, fault) in [
        (named::<MlDsa87>(), Plan::Fast, Fault::SlotsOneTooWide),
        (named::<MlDsa87>(), Plan::Fast, Fault::InverseNotCanonical),
        (named::<MlDsa87>(), Plan::Small, Fault::ShrinkLeftOut),
        (named::<MlDsa87>(), Plan::Small, Fault::SizeOfZUntested),
        (named::<MlDsa87>(), Plan::Tiny, Fault::SlotsOneTooWide),
        (named::<EagleSign3>(), Plan::Fast, Fault::CentringLeftOut),
    ] {
        let name = format!("schemes: {set}, {plan:?}, {fault:?}");
        runner.catch(&name, || run(operations, plan, Some(fault)));
    }
}

fn run(operations: Operations, plan: Plan, fault: Option<Fault>) -> Outcome {
    FAULT.set(fault);
    let machine = Machine::all().find(|m| m.backend == Backend::Portable && m.plan() == plan);
    let stopped = |cause| Failure::Undecided(format!("not run to its end: {cause}"));
    let machine = machine.ok_or_else(|| stopped("no such plan".into()))?;
    operations(machine).map_err(|error| stopped(error.to_string()))
}

/// With plain and with prepared keys. Each signature takes a rejected attempt and an accepted one.
fn every_operation<S: SignOps>(machine: Machine) -> Result<(), Error> {
    let (mut secret, mut public, mut signature) = (Zero::ZERO, Zero::ZERO, Zero::ZERO);
    S::generate(machine, &Zero::ZERO, &mut secret, &mut public)?;
    S::import(machine, &secret, &mut public)?;
    let (mut secret_cache, mut public_cache) = (Zero::ZERO, Zero::ZERO);
    S::prepare_secret(machine, &secret, &mut secret_cache);
    S::prepare_public(machine, &public, &mut public_cache);
    let context = Context::EMPTY;
    for key in [Key::plain(&secret), Key::prepared(&secret, &secret_cache)] {
        steps::REJECT.set(true);
        S::sign(machine, key, b"", context, DETERMINISTIC, &mut signature)?;
    }
    for key in [Key::plain(&public), Key::prepared(&public, &public_cache)] {
        S::verify(machine, key, b"", context, &signature)?;
        let state = S::start_verify(machine, key, context, &signature)?;
        S::finish_verify(machine, key, state, &signature)?;
    }
    Ok(())
}
