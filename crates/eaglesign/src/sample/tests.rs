//! The samplers against ones that read a byte at a time, also where a stream must be resumed.

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::Q;
use shake::{ExtendableOutput, Shake128, Shake256, XofReader};

use super::*;

const N: usize = 512;

fn stream<X: Default + ExtendableOutput>(seed: &[u8], nonce: usize) -> impl Iterator<Item = u8> {
    let mut reader = X::default()
        .chain(seed)
        .chain((nonce as u16).to_le_bytes())
        .finalize_xof();
    core::iter::repeat_with(move || {
        let mut byte = [0];
        reader.read(&mut byte);
        byte[0]
    })
}

fn take<T, const LEN: usize>(mut items: impl Iterator<Item = T>) -> [T; LEN] {
    core::array::from_fn(|_| items.next().unwrap())
}

#[test]
fn a_matches_also_where_the_first_piece_runs_out() {
    let mut resumed = 0;
    for seed in 0..1000u16 {
        let rho: [u8; 32] = take(seed.to_le_bytes().into_iter().cycle());
        let (mut bytes, mut words) = (stream::<Shake128>(&rho, 0), 0);
        let candidates = core::iter::repeat_with(|| {
            words += 1;
            i16::from_le_bytes(take(&mut bytes)) & 0x3FFF
        });
        let expected: [i16; 1024] = take(candidates.filter(|&x| x < Q));
        resumed += usize::from(2 * words > 17 * RATE_128);
        let mut a = [[NttPoly::ZERO]];
        expand_a(Backend::best(), &rho, &mut a);
        assert_eq!(a[0][0].0.map(|x| x.rem_euclid(Q)), expected);
    }
    assert!(resumed > 0);
}

#[test]
fn small_polynomials_do_not_depend_on_the_piece_length() {
    let fields: [(i16, u8, &[u8]); 5] = [
        (1, 3, &[0, 2, 4, 6]),
        (2, 7, &[0, 5]),
        (6, 15, &[0, 4]),
        (32, 127, &[0]),
        (64, 255, &[0]),
    ];
    for (eta, mask, shifts) in fields {
        let (seed, mut uniform) = ([eta as u8; SEED_LEN], Uniform::small(eta, N));
        let mut check = |index: usize, poly: &Poly<N>| {
            let bytes = stream::<Shake256>(&seed, [0, 1, 256, 257][index]).enumerate();
            let bytes = bytes.filter(|&(at, _)| at < RATE_256 || (at + 1) % RATE_256 != 0);
            let fields = bytes.flat_map(|(_, byte)| shifts.iter().map(move |s| byte >> s & mask));
            let values = fields.map(|field| eta - i16::from(field));
            assert_eq!(poly.0, take(values.filter(|&x| x >= -eta)), "eta = {eta}");
        };
        for len in [uniform.piece_len, RATE_256, 2 * RATE_256] {
            uniform.piece_len = len;
            for backend in Backend::available() {
                uniform.draw(backend, &seed, matrix_nonces(2, 2), &mut check);
            }
        }
    }
}

fn indexed_ball(weight: usize, blocks: impl Iterator<Item = [u8; RATE_128]>) -> Poly<N> {
    let (mut f, mut i) = ([0; N], N - weight);
    for block in blocks {
        let mut signs = u64::from_le_bytes(take(block.into_iter()));
        for word in block.chunks(2).take(83) {
            let j = (usize::from(word[0]) + 256 * usize::from(word[1])) % N;
            if signs != 0 && j < i {
                (f[i], f[j]) = (f[j], if signs & 1 == 1 { -1 } else { 1 });
                (signs, i) = (signs >> 1, i + 1);
            }
            if i == N {
                return Poly(f);
            }
        }
    }
    unreachable!("the blocks ran out");
}

#[test]
fn balls_do_not_depend_on_the_blocks_read_at_first() {
    for (weight, blocks) in [(18, 0), (38, 1), (64, 1), (90, 1), (140, 2), (140, 3)] {
        for seed in (0..20).map(|byte| [byte; HASH_LEN]) {
            let expected = [0, 1].map(|nonce| {
                let mut bytes = stream::<Shake128>(&seed, nonce).skip(840);
                indexed_ball(weight, core::iter::repeat_with(|| take(&mut bytes)))
            });
            for backend in Backend::available() {
                let mut actual = [Poly::ZERO; 2];
                Ball { weight, blocks }.draw(backend, &seed, &mut actual);
                assert_eq!(actual, expected);
            }
        }
    }
}

#[test]
fn a_block_ends_after_its_highest_sign_bit() {
    for bits in 0..=64 {
        let (mut block, mut swaps) = ([0; RATE_128], [Swap::default(); WORDS]);
        block[..8].copy_from_slice(&((1u128 << bits >> 1) as u64).to_le_bytes());
        assert_eq!(plan_swaps::<N>(&block, 372, &mut swaps), 372 + bits);
    }
}
