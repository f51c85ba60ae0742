//! Runs each algorithm under a machine's plan, and wipes the stack that held a secret.

use pqseal_cpu::{Backend, Machine, with_wiped_stack};
use pqseal_scheme::Error;
use pqseal_scheme::ops::{Context, try_with_wiped_stack};

use crate::encode::read_rho;
use crate::expand::expand_a;
use crate::message::MessageHash;
use crate::params::Hash;
use crate::plan::{Fast, Plan, Workspace, with_plan};
use crate::prepared::{PublicCache, SecretCache};
use crate::set::Set;
use crate::signature::in_memory;
use crate::{guard, keygen, sign, verify};

/// Wipes after work on single polynomials and hash states.
#[inline(always)]
pub fn with_margin_wiped(machine: Machine, work: impl FnOnce()) {
    with_plan!(machine, |P| with_wiped_stack::<<P as Plan>::Margin, _>(
        work
    ));
}

pub fn generate<S: Set>(
    machine: Machine,
    short: &[u8],
    secret: &mut S::Secret,
    public: &mut S::Public,
) {
    with_plan!(machine, |P| {
        let work = || keygen::generate::<S, P>(machine.backend, short, secret, public);
        with_wiped_stack::<<P as Plan>::KeyStack<S>, _>(work)
    });
}

pub fn import<S: Set>(
    machine: Machine,
    secret: &S::Secret,
    public: &mut S::Public,
) -> Result<(), Error> {
    with_plan!(machine, |P| {
        let work = || keygen::import::<S, P>(machine.backend, secret, public);
        try_with_wiped_stack::<<P as Plan>::KeyStack<S>>(work)
    })
}

pub fn prepare_secret<S: Set>(machine: Machine, secret: &S::Secret, cache: &mut SecretCache<S>) {
    expand_a::<S>(machine.backend, &read_rho::<S>(secret), &mut cache.a_hat);
    with_margin_wiped(machine, || cache.fill_secrets(machine.backend, secret));
}

pub fn sign<S: Set>(
    machine: Machine,
    key: (&S::Secret, Option<&SecretCache<S>>),
    mu: &Hash,
    random: &[u8; 32],
    signature: &mut S::Signature,
) -> Result<(), Error> {
    let (cpu, (secret, cache)) = (machine.backend, key);
    with_plan!(machine, |P| {
        type W<S> = <P as Plan>::Workspace<S>;
        W::<S>::with_signer(cpu, secret, cache, |key| {
            let mask_seed = &sign::mask_seed::<S>(cpu, secret, random, mu);
            #[cfg(test)]
            let mask_seed = &pqseal_testkit::faults::flipped("the seed of the masks", *mask_seed);
            #[cfg(test)]
            let mu = &pqseal_testkit::faults::flipped("mu", *mu);
            sign::sign::<S, W<S>>(cpu, key, mask_seed, mu, signature)?;
            guard::confirm::<S>(cpu, (secret, random, mu), mask_seed, signature)
        })
    })
}

#[inline(never)]
pub fn verify<S: Set>(
    machine: Machine,
    key: (&S::Public, Option<&PublicCache<S>>),
    mu: &Hash,
    signature: &S::Signature,
) -> Result<(), Error> {
    with_plan!(machine, |P| verify::verify::<S, P>(
        machine.backend,
        key,
        mu,
        in_memory::<S>(signature)
    ))
}

/// Under the fast plan, from a whole message and a key that is not prepared.
pub fn verify_fast<S: Set>(
    cpu: Backend,
    public: &S::Public,
    context: Context<'_>,
    message: &[u8],
    signature: &S::Signature,
) -> Result<(), Error> {
    let mu = |tr: &Hash, mu: &mut Hash| MessageHash::whole::<S>(cpu, tr, context, message, mu);
    verify::verify_before_mu::<S, Fast>(cpu, public, mu, in_memory::<S>(signature))
}

/// Under the small plan in every build. It reads each byte once, where the tiny one would read z
/// for each row, and a forger could answer with another z each time.
#[cfg(feature = "ml-dsa")]
#[inline(never)]
pub fn verify_stored<S: Set>(
    machine: Machine,
    public: &S::Public,
    mu: &Hash,
    read: pqseal_scheme::ops::ReadSignature<'_>,
) -> Result<(), Error> {
    crate::signature::with_stored::<S>(read, |signature| {
        verify::verify::<S, crate::plan::Small>(machine.backend, (public, None), mu, signature)
    })
}
