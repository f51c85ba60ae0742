//! The kernels under the lattice schemes, on each backend.

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_cpu::Backend;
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

fn main() {
    let mut suite = Suite::default();
    keccak(&mut suite);
    suite.run();
}
