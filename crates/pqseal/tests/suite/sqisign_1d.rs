//! The rows of one-dimensional SQIsign, whose samples need no signer.

use pqseal::sqisign_1d::OneDim;
use pqseal_sqisign_verify::one_dim::testing::key_last;

use crate::Sample;

fn samples<S: OneDim>() -> [Sample; 2] {
    [1, 2].map(|n| {
        let (mut public, mut signature) = (vec![0; S::PUBLIC_KEY_LEN], vec![0; S::SIGNATURE_LEN]);
        let message = vec![n; 9];
        key_last(S::FORMAT, &[n], &message, &mut public, &mut signature).unwrap();
        Sample {
            public,
            message,
            signature,
        }
    })
}

macro_rules! formats {
    ($($module:ident: $marker:ident,)+) => {$(
        mod $module {
            use std::sync::LazyLock;

            use pqseal::sqisign_1d::$marker;

            static SAMPLES: LazyLock<[crate::Sample; 2]> = LazyLock::new(super::samples::<$marker>);
            verifies!($marker, SAMPLES);
        }
    )+};
}

formats! {
    round1_lvl1: Round1Lvl1,
    round1_lvl3: Round1Lvl3,
    round1_lvl5: Round1Lvl5,
    p1973_seeded: P1973Seeded,
    p1973_uncompressed: P1973Uncompressed,
    p7_unseeded: P7Unseeded,
    p7_seeded: P7Seeded,
    p7_uncompressed: P7Uncompressed,
    p4_unseeded: P4Unseeded,
    p4_seeded: P4Seeded,
    p4_uncompressed: P4Uncompressed,
    p248_smart: P248Smart,
    p248_uncompressed: P248Uncompressed,
    p248_parallel: P248Parallel,
    p248_parallel_compressed: P248ParallelCompressed,
}
