//! SHAKE and the AES stream, on secret seeds.

use pqseal_cpu::Backend;
use pqseal_xof::{AesStreams, RATE_256, Shake256, ShakeStreams, Streams};

use crate::{Secret, Table};

pub fn add(table: &mut Table) {
    for backend in Backend::available() {
        let hash = move |input: &mut [u8; 200]| {
            let mut out = [0; 200];
            Shake256::hash(backend, &[input], &mut out);
            out
        };
        table.row("xof/shake256", backend.name(), Secret::bytes, hash);
        streams::<ShakeStreams<RATE_256, 64>>(table, "xof/shake256-streams", backend);
        streams::<AesStreams>(table, "xof/aes-streams", backend);
    }
}

fn streams<X: Streams>(table: &mut Table, name: &str, backend: Backend) {
    let run = move |seed: &mut [u8; 64]| {
        let (streams, mut out) = (X::new(backend, seed), [0; 8 * RATE_256]);
        let nonces = &[0, 1, 2, 3, 4, 5, 6, 7][..streams.lanes()];
        streams.start(nonces, X::BLOCK, &mut out);
        streams.resume(0, X::BLOCK, &mut out[..X::BLOCK]);
        out
    };
    table.row(name, backend.name(), Secret::bytes, run);
}
