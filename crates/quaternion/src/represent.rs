//! RepresentInteger: an element of a given norm M.
//!
//! For each s = z² + q·t² of a public table, N = 4M − p·s is 5 modulo 8. The search sieves those N,
//! gives the survivors a Fermat test, and writes a prime N as x² + q·y².

use pqseal_cpu::Backend;
use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::{Divisor, Modulus, all_valid};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::diagnose::check_positive;
use crate::effort::{BATCH, prime_rate, trials};
use crate::prime::from_root;
use crate::search::{self, Schedule, Search, keep};
use crate::sieve::{self, DEEP, DEEP_BITS, PRIMES, Prime};
use crate::table::{self, Table};
use crate::{
    Algebra, Bounded, Cause, Choice, Diagnosis, Effort, Element, Error, FailureBound, Int, Pace,
    Vector, width,
};

/// A search for x² + q·y² + p·(z² + q·t²) = 4M, with public q and a public bound on M.
///
/// The failure bound holds for M ≥ 2^20·p if q = 1, and for odd M ≥ 2^24·p otherwise. The answer is
/// a function of M.
#[derive(Clone, Debug)]
pub struct RepresentInteger<const L: usize> {
    pub(crate) algebra: Algebra<L>,
    q: u16,
    paired: bool,
    pub(crate) target_bits: u32,
    schedule: Schedule,
    /// 4/p modulo each deep prime, or 0 if that is p itself.
    factors: [u16; DEEP],
}

/// The primitive element (x + y·ω + z·j + t·ω·j)/2 of norm M, where ω² = −q.
///
/// For q = 1 it lies in O0: x = t and y = z modulo 2. For odd M both differences are also 2 modulo 4.
/// For q > 1, x = z and y = t modulo 2, so it lies in the order that holds ω and (1 + j)/2.
#[derive(Clone, Copy, Debug)]
pub struct Representation<const L: usize> {
    /// x, y, z and t.
    pub coordinates: Vector<L>,
    q: u16,
}

impl<const L: usize> Representation<L> {
    /// Whether the search succeeded.
    pub fn is_valid(&self) -> Choice {
        all_valid(&self.coordinates)
    }

    /// The element, with ω = i; invalid unless q = 1.
    pub fn to_element(&self) -> Element<L> {
        Element::halves(self.coordinates.mapped_ref(|x| x.require(self.q.ct_eq(&1))))
    }
}

/// h(−4q), the number of reduced forms (a, 2b, c) with a·c − b² = q, for a prime q = 1 mod 4.
fn class_number(q: u32) -> u32 {
    let forms = (1..q).flat_map(|a| (0..=a / 2).map(move |b| (a, b, (q + b * b) / a)));
    let reduced = forms.filter(|&(a, b, c)| a <= c && a * c == q + b * b);
    reduced
        .map(|(a, b, c)| if b == 0 || 2 * b == a || a == c { 1 } else { 2 })
        .sum()
}

fn prime(q: u16) -> Option<&'static Prime> {
    PRIMES.iter().find(|l| l.value == u32::from(q))
}

impl<const L: usize> RepresentInteger<L> {
    /// Plans the search for targets below 2^`target_bits`. For q > 1 that takes about as long as
    /// one search.
    ///
    /// `q` is 1, or a prime below 128 that is 1 modulo 4, with −q a non-square modulo p.
    ///
    /// # Errors
    /// [`Error::NotSevenModEight`], [`Error::UnsuitableQ`], [`Error::UnsuitableSize`] or
    /// [`Error::BoundOutOfReach`].
    pub fn new(
        algebra: &Algebra<L>,
        q: u16,
        target_bits: u32,
        bound: FailureBound,
    ) -> Result<Self, Error> {
        Self::new_on(Backend::best(), algebra, q, target_bits, bound)
    }

    /// [`new`](Self::new), for a caller that has chosen its backend.
    #[doc(hidden)]
    pub fn new_on(
        backend: Backend,
        algebra: &Algebra<L>,
        q: u16,
        target_bits: u32,
        bound: FailureBound,
    ) -> Result<Self, Error> {
        algebra.require_seven_mod_eight()?;
        let p = algebra.p.to_int_wrapping::<L>();
        let suits = |l: &Prime| q < 128 && q & 3 == 1 && l.squares() >> l.residue(&p) & 1 == 1;
        if q != 1 && !prime(q).is_some_and(suits) {
            return Err(Error::UnsuitableQ);
        }
        if !(algebra.p.bits()..=4096).contains(&target_bits) {
            return Err(Error::UnsuitableSize);
        }
        // A prime N lies in each of the h/2 classes of its genus equally often, and half of those in
        // the right class have the wrong parity unless the table is paired.
        let h = if q == 1 { 1 } else { class_number(q.into()) };
        let (paired, bits) = (h == 2, f64::from(bound.bits() + 1));
        let solved = if h <= 2 { 1.0 } else { 1.0 / f64::from(h) };
        let finishes = if h <= 2 { 1 } else { trials(solved, bits) };
        let slot_rate = solved * prime_rate(DEEP_BITS, target_bits + 2);
        let table = || Table::new(q.into(), paired, 1);
        let share = if q == 1 {
            table::GAUSSIAN_SHARE
        } else {
            table().lowest_share()
        };
        let effort = Effort::new(bound, 1, share * slot_rate, slot_rate, finishes);
        let available = match q {
            1 => table::GAUSSIAN_LEN,
            _ => table().take(effort.total() as usize).count(),
        };
        Ok(Self {
            algebra: *algebra,
            q,
            paired,
            target_bits,
            schedule: Schedule {
                effort: effort.within(available as u64)?,
                bits: target_bits + 2,
                backend,
            },
            factors: PRIMES.map(|l| {
                l.reduce(4 * l.pow(l.residue_below(&p, algebra.p.bits()), l.value - 2)) as u16
            }),
        })
    }

    /// The same search on another backend than the best.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.schedule.backend = backend;
        self
    }

    /// The loop counts.
    pub fn effort(&self) -> &Effort {
        &self.schedule.effort
    }

    /// An element of norm `target`. `W` is at least the [`width`](crate::width) of its bound.
    pub fn solve<const W: usize>(&self, target: &Bounded<L>) -> Representation<L> {
        self.solve_at::<W>(Pace::Fixed, target)
    }

    /// [`solve`](Self::solve) at either pace.
    #[inline(never)]
    pub fn solve_at<const W: usize>(&self, pace: Pace, target: &Bounded<L>) -> Representation<L> {
        self.representation(pace.run(&mut Target::<L, W>::new(self, target), &self.schedule))
    }

    /// [`solve`](Self::solve), stopping at the first answer. Variable time in the target.
    pub fn solve_vartime<const W: usize>(&self, target: &Bounded<L>) -> Representation<L> {
        let target = &mut Target::<L, W>::new(self, target);
        self.representation(search::first_vartime(target, &self.schedule))
    }

    fn representation(&self, coordinates: Vector<L>) -> Representation<L> {
        let q = self.q;
        Representation { coordinates, q }
    }

    /// Runs [`solve`](Self::solve), and says why it fails. Variable time in the target.
    ///
    /// # Errors
    /// Exactly if the result is invalid.
    pub fn diagnose_vartime<const W: usize>(&self, target: &Bounded<L>) -> Result<(), Diagnosis> {
        if self.solve::<W>(target).is_valid().into() {
            return Ok(());
        }
        check_positive(target, "the target must be positive")?;
        Diagnosis::bits("the target", target.bit_length(), self.target_bits)?;
        Diagnosis::limbs("W", width(self.target_bits), W)?;
        self.algebra.check_limbs(self.target_bits)?;
        let (margin, detail) = match self.q {
            1 => (20, "the failure bound holds only for targets from 2^20·p"),
            _ => (
                24,
                "for q > 1 the failure bound holds only for odd targets from 2^24·p",
            ),
        };
        let covered =
            !target.ct_lt(&(self.algebra.p << margin)) & (target.is_odd() | self.q.ct_eq(&1));
        Cause::NoAnswer.unless_vartime(covered, detail)?;
        Err(search::missed())
    }

    /// Tries every candidate, to measure the success rates. Variable time in the target.
    #[cfg(feature = "testing")]
    pub fn census_vartime<const W: usize>(&self, target: &Bounded<L>) -> crate::Census {
        search::census_vartime(&mut Target::<L, W>::new(self, target), &self.schedule)
    }
}

struct Target<'a, const L: usize, const W: usize> {
    plan: &'a RepresentInteger<L>,
    m: Bounded<L>,
    four_m: Int<W>,
    p: Int<W>,
    /// The s that make N a multiple of each deep prime.
    roots: [u32; DEEP],
    /// The largest s that leaves N positive, capped at 2^30.
    largest: u32,
    /// For each s modulo q, whether N is a square modulo q. Otherwise −q has no root.
    allowed: [u8; 128],
    /// For odd and for even M.
    tables: [Table; 2],
}

impl<'a, const L: usize, const W: usize> Target<'a, L, W> {
    fn new(plan: &'a RepresentInteger<L>, target: &Bounded<L>) -> Self {
        let m = target.fit(plan.target_bits);
        let (value, q) = (m.to_int_wrapping::<W>(), u32::from(plan.q));
        let root = |l: &Prime, factor: u16| l.reduce(l.residue(&value).wrapping_mul(factor.into()));
        let mut allowed = [1; 128];
        if let Some(n) = PRIMES.iter().position(|l| l.value == q) {
            let (l, root) = (&PRIMES[n], root(&PRIMES[n], plan.factors[n]));
            allowed = from_fn(|s| {
                l.pow(l.reduce(root.wrapping_add(128 * q - s as u32)), q / 2)
                    .ct_eq(&1)
                    .unwrap_u8()
            });
        }
        let ratio = Divisor::new(&plan.algebra.p).floor(&(m << 2), 30).0;
        let low = ratio.low_i64() as u32;
        Self {
            plan,
            m,
            four_m: (m << 2).to_int_wrapping(),
            p: plan.algebra.p.to_int_wrapping(),
            roots: from_fn(|n| root(&PRIMES[n], plan.factors[n])),
            largest: u32::conditional_select(&(1 << 30), &low, ratio.is_valid()),
            allowed,
            tables: [Table::new(q, plan.paired, 1), Table::new(q, plan.paired, 5)],
        }
    }

    /// N.
    fn number(&self, tag: u64) -> Int<W> {
        let s = i64::from(table::value(tag, self.plan.q.into()));
        Int::wrapping_combination([1, s.wrapping_neg()], [&self.four_m, &self.p])
    }

    /// A square root of −q modulo `n`, if that is prime.
    fn root(&self, n: &Int<W>) -> Int<W> {
        let q = self.plan.q;
        // Atkin: 2a is a non-square, so with v = (2a)^((N−5)/8), 2a·v² is a root of −1.
        let modulus = Modulus::new(n);
        let power = modulus.pow_small(2 * q as u8, &n.shr_floor(3), self.plan.target_bits - 1);
        let v = power.unwrap_or(modulus.one());
        let a = modulus.residue(&Int::from(-i64::from(q)));
        let av = modulus.mul(&a, &v);
        let i = modulus.mul(&modulus.add(&av, &av), &v);
        let root = modulus.mul(&av, &modulus.sub(&i, &modulus.one()));
        modulus.retrieve(&root)
    }
}

impl<const L: usize, const W: usize> Search<L, 4> for Target<'_, L, W> {
    fn sieve<'t>(&mut self, tags: &'t mut [u64; BATCH]) -> &'t [u64] {
        let (q, modulus) = (u32::from(self.plan.q), prime(self.plan.q));
        let even = (!self.m.is_odd()).unwrap_u8();
        let mut s = [0; BATCH];
        for (tag, s) in tags.iter_mut().zip(&mut s) {
            *tag = self.tables[0].next().unwrap_or(0);
            match modulus {
                // The index is public: for q > 1 there is only one table.
                Some(l) => {
                    *tag = keep(*tag, self.allowed[l.reduce(table::value(*tag, q)) as usize])
                }
                None => *tag ^= keep(*tag ^ self.tables[1].next().unwrap_or(0), even),
            }
            *s = table::value(*tag, q);
            *tag = keep(*tag, (!self.largest.wrapping_sub(*s) >> 31) as u8);
        }
        sieve::reject_roots(self.plan.schedule.backend, tags, &s, &self.roots);
        tags
    }

    fn test(&self, tags: &mut [u64]) {
        self.plan.schedule.test(tags, &|tag| self.number(tag));
    }

    fn finish(&mut self, tag: u64) -> Vector<L> {
        let (q, n) = (self.plan.q, self.number(tag));
        let root = self.root(&n);
        let [mut x, mut y] = from_root(q, &Bounded::<L>::new(&n, self.plan.target_bits + 2), &root);
        let parts = |odd| table::parts(tag, odd).mapped(|part| Bounded::from_i64(part.into(), 13));
        let ([mut z, mut t], [other_z, other_t]) = (parts(0), parts(1));
        let mut in_order;
        if q == 1 {
            let exchange = y.is_odd();
            Bounded::conditional_swap(&mut x, &mut y, exchange);
            x = x.negate_if((x.low_i64().wrapping_sub(t.low_i64()) & 3).ct_eq(&0));
            in_order = x.is_odd() & t.is_odd();
        } else {
            z.conditional_assign(&other_z, x.is_odd());
            t.conditional_assign(&other_t, x.is_odd());
            in_order = !(x + z).is_odd() & !(y + t).is_odd() & (z + t).is_odd();
        }
        // Any odd common factor of the element would divide x and y.
        in_order &= x.gcd(&y).ct_eq(&Bounded::constant(1));
        let (q, p) = (Bounded::constant(q.into()), self.plan.algebra.p);
        let error = x * x + q * (y * y) + p * (z * z + q * (t * t)) - (self.m << 2);
        [x, y, z, t].mapped_ref(|part| part.require(in_order & error.is_valid() & error.is_zero()))
    }
}
