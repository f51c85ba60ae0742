//! The target `backends`: each backend gives what the portable one gives.

use std::array;
use std::fmt::Debug;

use pqseal::SigningScheme;
use pqseal_cpu::{Backend, Machine};
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};
use pqseal_scheme::ops::{Context, Key, Zero};
use pqseal_xof::{RATE_128, Shake256, ShakeStreams, Streams};

use crate::table::{Table, pieces, take_array};

/// Panics unless `run` gives one result on every backend, under every plan.
pub fn agree<T: PartialEq + Debug>(run: impl Fn(Machine) -> T) {
    let portable = Machine::from(Backend::Portable);
    let expected = run(portable);
    for machine in Machine::all().filter(|&machine| machine != portable) {
        assert_eq!(run(machine), expected, "on {machine:?}");
    }
}

/// Adds a function of arbitrary bytes on which they must agree.
pub fn add<T: PartialEq + Debug + 'static>(table: &mut Table, run: fn(Machine, &[u8]) -> T) {
    let seeds = || {
        vec![
            vec![0; 1100],
            vec![0xFF; 1100],
            (0..1100).map(|i| (i * i / 7) as u8).collect(),
        ]
    };
    table.case("backends", seeds, move |input| {
        agree(|machine| run(machine, input))
    });
}

pub fn add_signer<S: SigningScheme>(table: &mut Table) {
    add(table, |machine, mut input| {
        let (seed, random) = (take_array(&mut input), take_array(&mut input));
        let (mut short, mut secret) = (Zero::ZERO, Zero::ZERO);
        let (mut public, mut signature) = (Zero::ZERO, Zero::ZERO);
        S::short_key_from_seed(machine, &seed, &mut short);
        S::generate(machine, &short, &mut secret, &mut public).unwrap();
        let key = Key::plain(&secret);
        S::sign(machine, key, input, Context::EMPTY, &random, &mut signature).unwrap();
        [secret.as_ref(), public.as_ref(), signature.as_ref()].concat()
    });
}

pub fn add_kernels(table: &mut Table) {
    add(table, |machine, input| shake(machine.backend, input));
    add(table, |machine, input| {
        shake_streams(machine.backend, input)
    });
    add(table, |machine, input| product(machine.backend, input));
    add(table, |machine, input| fields(machine.backend, input));
}

fn shake(backend: Backend, mut input: &[u8]) -> [u8; 300] {
    let (lengths, mut out) = (take_array::<3>(&mut input), [0; 300]);
    Shake256::hash(backend, &pieces(input, lengths), &mut out);
    out
}

fn shake_streams(backend: Backend, mut input: &[u8]) -> Vec<u8> {
    let [count, blocks] = take_array(&mut input).map(usize::from);
    let streams = ShakeStreams::<RATE_128, 32>::new(backend, &take_array::<32>(&mut input));
    let nonce = |_| u16::from_le_bytes(take_array(&mut input));
    let (nonces, len) = (
        Vec::from_iter((0..=count % 17).map(nonce)),
        (blocks % 3 + 1) * RATE_128,
    );
    let mut out = vec![0; nonces.len() * len];
    streams.start(&nonces, len, &mut out);
    out
}

/// Half of all inputs clamp to an end of the range, where overflows are.
fn product(b: Backend, mut input: &[u8]) -> Poly {
    let coefficient = |_| (i32::from_le_bytes(take_array(&mut input)) >> 7).clamp(1 - Q, Q - 1);
    let (mut poly, mut slots) = (Poly(array::from_fn(coefficient)), NttPoly::ZERO);
    b.forward(&mut slots, &poly);
    let reduced = NttPoly(poly.0);
    let mut terms = [(&reduced, &slots); 8];
    terms[7].0 = &slots;
    b.dot(&mut poly, &terms);
    poly
}

fn fields(b: Backend, mut input: &[u8]) -> (Poly, Vec<i32>) {
    const WIDTHS: [usize; 9] = [3, 4, 6, 9, 10, 13, 14, 18, 20];
    let [width, filled, limit] = take_array(&mut input).map(usize::from);
    let bits = WIDTHS[width % WIDTHS.len()];
    let codec = Codec::down_from(1 << (bits - 1), bits);
    let bytes = &take_array::<{ 3 * N }>(&mut input);
    let (mut poly, mut packed) = (Poly::ZERO, vec![0; codec.packed_len()]);
    b.unpack(&codec, &mut poly.0, &bytes[..packed.len()]);
    b.pack(&codec, &mut packed, &poly.0);
    assert_eq!(packed, bytes[..packed.len()]);

    let (codec, limit) = match limit % 16 {
        0 => (Codec::plain(24).without_top_bit(), Q),
        small => (Codec::plain(4), small as i32),
    };
    let mut accepted = [0; N];
    let count = b.accept(&codec, limit, &mut accepted, filled, &bytes[..RATE_128]);
    (poly, accepted[filled..count].into())
}
