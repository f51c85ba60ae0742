//! The kernels under the lattice schemes, on each backend.

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly, Q};
use pqseal_xof::{RATE_128, RATE_256, Shake256, ShakeStreams, Streams};
use shake::Update;

const BLOCKS: usize = 64;
const INPUT: &[u8] = &[7; BLOCKS * RATE_256];

/// Times are for one permutation of one state.
fn keccak(suite: &mut Suite) {
    let mut oracle = shake::Shake256::default();
    suite.batch("keccak/absorb/shake-crate", BLOCKS as u32, move || {
        oracle.update(black_box(INPUT))
    });
    for backend in Backend::available() {
        let name = format!("keccak/absorb/{}", backend.name());
        let mut ours = Shake256::new(backend);
        suite.batch(&name, BLOCKS as u32, move || ours.absorb(black_box(INPUT)));
        suite.target(name, "keccak/absorb/shake-crate", 1.0);

        let name = format!("keccak/streams/{}", backend.name());
        let mut out = [0; 5 * RATE_128 * 16];
        suite.batch(&name, 5 * 16, move || {
            let streams = ShakeStreams::<RATE_128, 32>::new(backend, &[7; 32]);
            streams.start(&[7; 16], 5 * RATE_128, black_box(&mut out));
        });
        suite.target(name, "keccak/absorb/shake-crate", 1.0);
    }
}

/// Adds a kernel on every backend. The tuned ones should beat the portable one.
macro_rules! kernel {
    ($suite:ident, $name:literal, $state:expr, |$b:ident, $own:ident| $call:expr) => {
        for backend in Backend::available() {
            let (name, mut state) = (format!("ring/{}/{}", $name, backend.name()), $state);
            $suite.case(&name, move || {
                let $own = black_box(&mut state);
                let $b = backend;
                $call
            });
            if backend != Backend::Portable {
                $suite.target(name, concat!("ring/", $name, "/portable"), 1.0);
            }
        }
    };
}

fn ring(suite: &mut Suite) {
    static Z: Codec = Codec::plain(20);
    static CANDIDATE: Codec = Codec::plain(24).without_top_bit();
    static ONES: NttPoly = NttPoly([1; N]);
    kernel!(suite, "forward", NttPoly::ZERO, |b, out| b
        .forward(out, black_box(&Poly::ZERO)));
    kernel!(suite, "dot-5", Poly::ZERO, |b, out| b
        .dot(out, black_box(&[(&ONES, &ONES); 5])));
    kernel!(suite, "pack", [0; 640], |b, out| b.pack(
        &Z,
        out,
        black_box(&[0; N])
    ));
    kernel!(suite, "unpack", Poly::ZERO, |b, out| b.unpack(
        &Z,
        &mut out.0,
        black_box(&INPUT[..640])
    ));
    kernel!(suite, "accept", [0; N], |b, out| b.accept(
        &CANDIDATE,
        Q,
        out,
        0,
        black_box(INPUT)
    ));
}

fn main() {
    let mut suite = Suite::default();
    keccak(&mut suite);
    ring(&mut suite);
    suite.run();
}
