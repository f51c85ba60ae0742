//! Classes that are too rare for a census to meet, at p = 3·2^324 − 1.

use super::*;

/// N, x and y, and the survivors and answers among the 192 least γ, for a plane lattice with a vector
/// that is 2^k times too short. One class in 4^k has that.
///
/// Each was made from a prime N and a chosen vector (A, B), by solving u² + v² + p = 0 modulo 4N for
/// a multiple (u, v) of (−B, A).
const CLASSES: [([&str; 3], [u64; 2]); 5] = [
    // k = 6
    (
        [
            "183e60e7598cfbb441a3c93650de0b9d43b05cac3",
            "5ab7ecf3e5eaa209a77ad0a4473e6307e161bfec",
            "17d5b2cdf9822e63fafeaec5c7c47b0eeaa7c5a31",
        ],
        [284, 19],
    ),
    // k = 10
    (
        [
            "11583c99699c8ba2f69196bd20fd57259cda0c2f7",
            "503fc44da7b0a910b32a1ea3e2693087e758ec53",
            "976c74c16dae437c67756cd8a8ef0168aaacd296",
        ],
        [57, 8],
    ),
    // k = 14
    (
        [
            "10a211d836232478fe2d57a76e51afeb32b225da3",
            "491bd4fc4cf8b9ba8284010f107ae027811b073d",
            "67374968dc520c06819b603ccda6f1785eaa30e9",
        ],
        [1, 0],
    ),
    // k = 14
    (
        [
            "17dc842c15d5af29fb7837be232d41bdcbf644a23",
            "16ef653a57bce7dd8f1907abe9090c063c48e071c",
            "6017079f805338d753d8be544d6fcc694a6ad522",
        ],
        [7, 1],
    ),
    // k = 20
    (
        [
            "1cb35b7ff68fae93550f6c8aff65d2ccf8ff56cc3",
            "fcb622da4bfe234edfc7ccfe1956c947f917f868",
            "52252679717948c2dada39b76b61d018e915caae",
        ],
        [0, 0],
    ),
];

fn p324() -> BigInt {
    (BigInt::from(3) << 324) - 1
}

fn search_and_classes() -> (Qlapoti<L>, [Ideal<L>; 5]) {
    let algebra = algebra(&p324());
    let ideal = |(parts, _): ([&str; 3], _)| {
        let parts = parts.map(|hex| bounded(&big(&hex.into())).fit(161));
        InertIdeal::new(&algebra, &parts).to_ideal()
    };
    let search = Qlapoti::new(&algebra, 322, FailureBound::from_bits(68));
    (search.unwrap(), CLASSES.map(ideal))
}

#[test]
fn a_short_vector_costs_no_answers() {
    let (search, classes) = search_and_classes();
    for ideal in classes {
        assert!(search.census_vartime::<SHORT>(&ideal).answers >= 47);
        assert!(bool::from(search.solve::<SHORT>(&ideal)[0].is_valid()));
    }
}

/// One class in about 2^64 has a norm of 130 bits.
#[test]
fn a_small_norm_leaves_the_planned_chances() {
    let (search, _) = search_and_classes();
    let for_keys = search.clone().with_least_gammas(192).unwrap();
    for bits in [130, 140, 150, 158] {
        let (ideal, _) = random_ideal(&p324(), bits, "small norm");
        for search in [&search, &for_keys] {
            let (census, effort) = (search.census_vartime::<SHORT>(&ideal), search.effort());
            let planned = effort.candidate_rate * census.candidates as f64;
            assert!(census.answers as f64 > 0.7 * planned, "{bits}: {census:?}");
            assert!(bool::from(search.solve::<SHORT>(&ideal)[0].is_valid()));
        }
    }
}

/// The counts come from reducing each γ's lattice in full. A seed's key depends on them.
#[test]
fn the_least_gammas_keep_their_candidates_on_every_backend() {
    let (search, classes) = search_and_classes();
    let search = search.with_least_gammas(192).unwrap();
    for (ideal, (_, expected)) in classes.iter().zip(CLASSES) {
        for backend in pqseal_cpu::Backend::available() {
            let search = search.clone().with_backend(backend);
            let census = search.census_vartime::<SHORT>(ideal);
            assert_eq!([census.survivors, census.answers], expected);
            for pace in [Pace::Fixed, Pace::Counted] {
                let [beta, _] = search.solve_at::<SHORT>(pace, ideal);
                assert_eq!(bool::from(beta.is_valid()), census.answers > 0);
            }
        }
    }
}
