//! Round 3: the known answers, and an input for each check.
#![cfg(feature = "round3")]

use pqseal_cpu::{Backend, Machine};
use pqseal_isogeny::primes::{P324, P500, P664};
use pqseal_isogeny::{Gf, Portable32, Prime, Scalar, Uint};
use pqseal_sqisign_verify::Rejection::{self, *};
use pqseal_sqisign_verify::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level, Verification};
use pqseal_testkit::vectors::sqisign_known_answers;
use pqseal_testkit::{SeededRng, long_run};

/// Each level with its prime and the length of its chain.
static LEVELS: [(&Level, &Uint, u32); 3] = [
    (&LEVEL_1, P324::MODULUS.prime(), 196),
    (&LEVEL_3, P500::MODULUS.prime(), 302),
    (&LEVEL_5, P664::MODULUS.prime(), 400),
];

fn finish(started: Result<Verification, Rejection>, message: &[u8]) -> Result<(), Rejection> {
    let mut verification = started?;
    verification.update(message);
    verification.finish()
}

#[test]
fn every_known_answer_verifies_on_every_backend() {
    for (level, ..) in LEVELS {
        let cases = sqisign_known_answers(level.name());
        assert!(matches!(cases.len(), 0 | 100));
        for (index, [key, message, signature]) in cases.iter().enumerate() {
            let backends = if long_run() || index < 10 {
                usize::MAX
            } else {
                1
            };
            for machine in Backend::available().map(Machine::from).rev().take(backends) {
                let started = level.start_on(machine, key, None, signature);
                assert_eq!(
                    finish(started.clone(), message),
                    Ok(()),
                    "{level:?} {index} {machine:?}"
                );
                assert_eq!(finish(started, &message[1..]), Err(ChallengeDiffers));
            }
        }
    }
}

#[test]
fn the_path_of_a_microcontroller_verifies_them_too() {
    fn on_small_words<P: Prime>(level: &Level) {
        let engine = Scalar::<_, 12>(Gf::<P, _>::new(Portable32));
        for [key, message, signature] in sqisign_known_answers(level.name())
            .iter()
            .take(if long_run() { 100 } else { 2 })
        {
            assert_eq!(
                finish(level.start_in(engine, key, signature), message),
                Ok(())
            );
        }
    }
    on_small_words::<P324>(&LEVEL_1);
    on_small_words::<P500>(&LEVEL_3);
    on_small_words::<P664>(&LEVEL_5);
}

/// A valid case to damage.
#[derive(Clone)]
struct Case {
    level: &'static Level,
    steps: u32,
    key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        LEVELS.iter().flat_map(|&(level, _, steps)| {
            let cases = sqisign_known_answers(level.name()).into_iter();
            let case = move |[key, message, signature]: [_; 3]| Self {
                level,
                steps,
                key,
                message,
                signature,
            };
            cases.take(if long_run() { 10 } else { 1 }).map(case)
        })
    }

    fn entry(&mut self, index: usize) -> &mut [u8] {
        let len = (self.steps + 2).div_ceil(8) as usize;
        &mut self.signature[self.key.len() - 1 + index * len..][..len]
    }

    /// Changes the matrix, and writes the normalised one of ±M.
    fn matrix(&mut self, change: impl Fn([Uint; 4]) -> [Uint; 4]) {
        let bits = self.steps + 2;
        let matrix = change([0, 1, 2, 3].map(|i| Uint::from_le_bytes(self.entry(i))));
        let deciding = matrix
            .iter()
            .find(|entry| entry.low_bits(bits - 1) != Uint::ZERO);
        let negate = deciding.is_some_and(|entry| entry.bit(bits - 1));
        for (i, entry) in matrix.into_iter().enumerate() {
            let entry = if negate {
                Uint::ZERO.minus(&entry)
            } else {
                entry
            };
            entry.low_bits(bits).write_le_bytes(self.entry(i));
        }
    }

    /// The verdict after `damage`, on which all backends and a prepared key must agree.
    #[track_caller]
    fn after(&self, damage: impl FnOnce(&mut Self)) -> Result<(), Rejection> {
        let mut case = self.clone();
        damage(&mut case);
        let Self {
            level,
            key,
            message,
            signature,
            ..
        } = &case;
        let verdict = level.verify(key, message, signature);
        let mut cache = vec![0; level.cache_len()];
        level.prepare_on(Machine::best(), key, &mut cache);
        let others = Backend::available()
            .map(Machine::from)
            .rev()
            .skip(1)
            .map(|machine| (machine, None));
        for (machine, cache) in others.chain([(Machine::best(), Some(&cache[..]))]) {
            assert_eq!(
                finish(level.start_on(machine, key, cache, signature), message),
                verdict
            );
        }
        verdict
    }
}

/// Overwrites the coefficient at the start of a key or signature.
fn set_coefficient(bytes: &mut [u8], len: usize, [re, im]: [&Uint; 2]) {
    re.write_le_bytes(&mut bytes[..len / 2]);
    im.write_le_bytes(&mut bytes[len / 2..len]);
}

#[test]
fn a_second_encoding_or_a_singular_curve_is_refused() {
    for (level, p, steps) in LEVELS {
        let (key, signature) = (vec![0; level.key_len()], vec![0; level.signature_len()]);
        let (len, zero, two) = (key.len() - 1, &Uint::ZERO, &Uint::new(2));
        let case = Case {
            level,
            steps,
            key,
            message: vec![],
            signature,
        };
        assert_eq!(case.after(|case| case.key.push(0)), Err(Length));
        assert_eq!(case.after(|case| case.signature.truncate(len)), Err(Length));
        assert_eq!(level.check_key(&case.key[2..]), Err(Length));
        assert_eq!(level.check_signature(&case.signature[1..]), Err(Length));
        assert_eq!(level.verify(&vec![0xff; len + 1], b"", &[]), Err(Length));
        assert_eq!(
            level.commitment(&case.key, &case.signature, &mut []),
            Err(Length)
        );
        let (above, ones, minus_two) = (p.plus(&Uint::ONE), zero.minus(&Uint::ONE), p.minus(two));
        let out_of_range =
            [[p, zero], [zero, p], [&above, zero], [&ones, &ones]].map(|a| (a, FieldRange));
        for (a, reason) in out_of_range
            .into_iter()
            .chain([[two, zero], [&minus_two, zero]].map(|a| (a, SingularCurve)))
        {
            let mut key = case.key.clone();
            set_coefficient(&mut key, len, a);
            assert_eq!(level.check_key(&key), Err(reason));
            assert_eq!(
                case.after(|case| set_coefficient(&mut case.key, len, a)),
                Err(reason)
            );
            assert_eq!(
                case.after(|case| set_coefficient(&mut case.signature, len, a)),
                Err(reason)
            );
        }
        let (half, whole) = (
            Uint::ONE.shifted_left(steps + 1),
            Uint::ONE.shifted_left(steps + 2),
        );
        let negative = half.plus(&Uint::ONE);
        let with = |entries: [Uint; 2]| {
            case.after(|case| (0..2).for_each(|i| entries[i].write_le_bytes(case.entry(i))))
        };
        assert_eq!(with([negative, Uint::ONE]), Err(MatrixForm));
        assert_eq!(with([half, negative]), Err(MatrixForm));
        assert_ne!(with([Uint::ONE, negative]), Err(MatrixForm));
        // At level III an entry fills its bytes.
        if (steps + 2) % 8 != 0 {
            assert_eq!(with([Uint::ONE, whole]), Err(MatrixForm));
        }
        // A = 0 takes the fixed basis, so this gets as far as its zero matrix.
        assert_eq!(case.after(|_| ()), Err(DegeneratePoint));
    }
}

/// `Gluing` and `EarlyProduct` need related curves: `pqseal-isogeny` tests them on the chain itself.
#[test]
fn each_check_of_the_isogenies_has_an_input_that_fails_it() {
    for case in Case::all() {
        let power = |bit| Uint::ONE.shifted_left(bit);
        let matrix =
            |change: &dyn Fn([Uint; 4]) -> [Uint; 4]| case.after(|case| case.matrix(change));
        // A wrong hint names a basis by luck now and then.
        let with_hint = |hint| case.after(|case| *case.key.last_mut().unwrap() = hint);
        assert!((2..20).any(|hint| with_hint(hint) == Err(KernelOrder)));
        assert_eq!(matrix(&|_| [Uint::ZERO; 4]), Err(DegeneratePoint));
        assert_eq!(
            matrix(&|m| m.map(|entry| entry.plus(&entry))),
            Err(ChainKernel)
        );
        assert_eq!(matrix(&|[a, _, c, _]| [a, a, c, c]), Err(ChainKernel));
        let add = |index: usize, bit| {
            matrix(&|mut m| {
                m[index] = m[index].plus(&power(bit));
                m
            })
        };
        // What a bit does depends on the parities of the other entries.
        assert!((0..4).any(|index| add(index, case.steps / 2) == Err(NotIsotropic)));
        assert!((0..4).any(|index| add(index, case.steps) == Err(NotSplit)));
        assert_eq!(
            case.after(|case| case.message.push(0)),
            Err(ChallengeDiffers)
        );

        // Signatures are malleable.
        assert_eq!(add(0, case.steps + 1), Ok(()));
        assert_eq!(
            matrix(&|[a, b, c, d]| [a, Uint::ZERO.minus(&b), c, Uint::ZERO.minus(&d)]),
            Ok(())
        );
    }
}

#[test]
fn extreme_hints_and_noise_are_judged_alike_on_every_backend() {
    let mut rng = SeededRng::new("round 3");
    for case in Case::all().take(if long_run() { 30 } else { 1 }) {
        let end = case.signature.len();
        for hint in [0, 1, 254, 255] {
            // Another hint can name the same kernel, so only the agreement is certain.
            let _ = case.after(|case| *case.key.last_mut().unwrap() = hint);
            let _ = case.after(|case| case.signature[end - 2] = hint);
            let _ = case.after(|case| case.signature[end - 1] = hint);
        }
        for _ in 0..8 {
            let (noise, len) = (rng.bytes(16), case.key.len() - 1);
            assert!(
                case.after(|case| case.key[..16].copy_from_slice(&noise))
                    .is_err()
            );
            assert!(
                case.after(|case| case.signature[..16].copy_from_slice(&noise))
                    .is_err()
            );
            assert!(
                case.after(|case| case.signature[len..][..16].copy_from_slice(&noise))
                    .is_err()
            );
        }
    }
}
