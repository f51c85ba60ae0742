//! The rows of round-3 SQIsign. There is no signer, so they need the outside vectors.

use pqseal::Scheme;
use pqseal_testkit::vectors::sqisign_known_answers;

use crate::Sample;

fn samples<S: Scheme>() -> Option<[Sample; 2]> {
    let mut cases = sqisign_known_answers(S::NAME).into_iter();
    let mut next = || {
        cases.next().map(|[public, message, signature]| Sample {
            public,
            message,
            signature,
        })
    };
    Some([next()?, next()?])
}

macro_rules! levels {
    ($($module:ident: $marker:ident,)+) => {$(
        mod $module {
            use pqseal::sqisign::$marker;

            verifies!($marker, match super::samples::<$marker>() {
                Some(samples) => samples,
                None => return,
            });
        }
    )+};
}

levels! {
    level_1: SqiSign1,
    level_3: SqiSign3,
    level_5: SqiSign5,
}
