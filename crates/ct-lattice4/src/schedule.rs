//! Iteration counts and widths. Everything here is public.
//!
//! d_k is the k-th leading minor of the Gram matrix, and r_k = d_(k+1)/d_k. The *excess* e_k
//! bounds log2(d_k) − (k/4)·log2(d_4), up to less than one bit. Block i changes only d_(i+1), never
//! raises it, and with enough steps brings its excess to the mean of its neighbours'.
//! `docs/lattice.md` has the proof.

/// How the Lagrange reductions of a [`Plan`](crate::Plan) run. The certificate is valid with each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The default and the fastest. Most steps run on the leading 61 bits, so their progress is
    /// argued and measured, not proven.
    Windowed,
    /// Exact steps, as many as prove Q(b0) ≤ 1.68·det(G)^(1/4) for every accepted input.
    Proven,
    /// The paper's form: exact steps, and the same number in each block.
    ///
    /// Its 4 tours of 10 to 13 steps do not reduce ordinary ideals.
    Uniform {
        /// T_BKZ.
        tours: u32,
        /// T_Lagr.
        steps: u32,
    },
}

/// The bits by which one windowed round lowers the longer vector's norm, unless it finishes.
pub(crate) const ROUND_GAIN: u32 = 26;

/// Sizes are clamped to this, so that no sum of a few of them overflows.
pub(crate) const LARGEST_SIZE: u32 = 1 << 20;

/// The unit of an excess, and log2(3) in it, rounded down.
const ONE: u64 = 1 << 32;
const LOG2_3: u64 = 6_807_362_105;

pub(crate) const fn max(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}

pub(crate) const fn min(a: u32, b: u32) -> u32 {
    if a < b { a } else { b }
}

/// What is known of an accepted input, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub method: Method,
    pub extra_tours: u32,
    pub finish: bool,
    tours: u32,
    /// Twice e_1, e_2 and e_3.
    doubled_excess: [u32; 3],
    /// 2^floor ≤ d_k < 2^ceiling.
    floor: [u32; 5],
    pub ceiling: [u32; 5],
    /// The entries of the Gram matrix, at the start and once it is reduced.
    pub gram_bits: u32,
    reduced_gram_bits: u32,
    /// The Gram-Schmidt coefficients at the start.
    pub coefficient_bits: u32,
    /// sqrt(max r/min r), which no block raises. It bounds every multiplier and every transform.
    spread_bits: u32,
    /// The transform to a reduced basis.
    reduced_transform_bits: u32,
}

/// One Lagrange reduction of the vectors `index` and `index + 1`.
pub(crate) struct Block {
    pub index: usize,
    /// Exact steps. If `windowed`, a window comes before each.
    pub steps: u32,
    pub windowed: bool,
    /// Bounds the block's transform and the quotients of the size reduction after it.
    pub multiplier_bits: u32,
    /// Bounds d_(index+1) afterwards.
    pub minor_bits: u32,
}

impl Schedule {
    /// For a Hermite form with pivots up to s < 2^`s_bits`, determinant s², and G divided by s.
    pub(crate) const fn ideal(p_bits: u32, s_bits: u32) -> Self {
        let doubled = max((2 * s_bits + 1).saturating_sub(p_bits), 8);
        // The dual lattice times p is integral, so d_3 ≥ p and no minimum is far above p.
        let p_floor = p_bits.saturating_sub(1);
        Self {
            method: Method::Windowed,
            extra_tours: 0,
            finish: true,
            tours: (doubled - 1).ilog2() + 4,
            doubled_excess: [doubled, 2 * doubled, doubled],
            floor: [0, 0, 0, p_floor, 2 * p_floor],
            ceiling: [1, s_bits, 2 * s_bits, p_bits + s_bits, 2 * p_bits],
            gram_bits: p_bits + s_bits + 2,
            reduced_gram_bits: p_bits + 6,
            coefficient_bits: 4,
            // 1/s ≤ r_k ≤ p·s.
            spread_bits: s_bits + p_bits / 2 + 8,
            reduced_transform_bits: (s_bits + p_bits) / 2 + 8,
        }
    }

    /// For any positive definite Gram matrix with entries below 2^g.
    pub(crate) const fn general(g: u32) -> Self {
        // 2^(−3g) ≤ r_k ≤ 2^g.
        let spread_bits = 2 * g + 8;
        Self {
            method: Method::Windowed,
            extra_tours: 0,
            finish: true,
            tours: (max(g, 2) - 1).ilog2() + 6,
            doubled_excess: [2 * g, 4 * g, 6 * g],
            floor: [0; 5],
            ceiling: [1, g, 2 * g, 3 * g, 4 * g],
            gram_bits: g,
            reduced_gram_bits: g + 2,
            coefficient_bits: spread_bits,
            spread_bits,
            reduced_transform_bits: spread_bits,
        }
    }

    const fn is_uniform(&self) -> bool {
        matches!(self.method, Method::Uniform { .. })
    }

    /// The transform may wrap on the way; only its final value must fit.
    pub(crate) const fn transform_bits(&self) -> u32 {
        if self.is_uniform() {
            self.spread_bits
        } else {
            self.reduced_transform_bits
        }
    }

    pub(crate) const fn output_gram_bits(&self) -> u32 {
        if self.is_uniform() {
            self.gram_bits + 2
        } else {
            self.reduced_gram_bits
        }
    }

    /// The widest value: a product of two minors, or an exact check of the transform.
    pub(crate) const fn capacity(&self) -> u32 {
        let [_, d1, d2, d3, d4] = self.ceiling;
        let minors = max(
            max(2 * d2, 2 * d3),
            max(d2 + d4, d1 + d3 + self.spread_bits),
        );
        let rows = max(d2, d3) + max(self.spread_bits, self.gram_bits);
        let (u, g) = (self.transform_bits(), self.gram_bits);
        max(max(minors, rows), max(2 * u + g, 4 * u)) + 16
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let Self {
            method,
            floor,
            mut ceiling,
            spread_bits,
            ..
        } = *self;
        let [e1, e2, e3] = self.doubled_excess.map(|e| u64::from(e) * ONE / 2);
        let mut excess = [0, e1, e2, e3, 0];
        let tours = match method {
            Method::Uniform { tours, .. } => tours,
            _ => self.tours,
        };
        let indices = (0..tours.saturating_add(self.extra_tours)).flat_map(|_| 0..3);
        indices.map(move |index| {
            let k = index + 1;
            // sqrt(r_i/r_(i+1)) = d_k/sqrt(d_(k−1)·d_(k+1)), and some bits for size reduction.
            let ratio = ceiling[k].saturating_sub((floor[k - 1] + floor[k + 1]) / 2) + 4;
            let mean = (excess[k - 1] + excess[k + 1]).div_ceil(2);
            let fall = excess[k].saturating_sub(mean);
            excess[k] = mean;
            let steps = match method {
                Method::Windowed => fall.div_ceil(u64::from(ROUND_GAIN) * ONE).max(1) as u32 + 1,
                Method::Proven => fall.div_ceil(LOG2_3).max(3) as u32 + 1,
                Method::Uniform { steps, .. } => steps,
            };
            if !matches!(method, Method::Uniform { .. }) {
                let share = (k as u32 * ceiling[4]).div_ceil(4);
                ceiling[k] = ceiling[k].min(mean.div_ceil(ONE) as u32 + share + 2);
            }
            Block {
                index,
                steps,
                windowed: method == Method::Windowed,
                multiplier_bits: ratio.min(spread_bits),
                minor_bits: ceiling[k],
            }
        })
    }
}

impl Method {
    /// The counts of the paper's Lemma 6, which promise Q(b0) ≤ 4·(4/3)³·det(G)^(1/4).
    ///
    /// The input's vectors are shorter than 2^`length_bits`, and its Gram-Schmidt vectors are
    /// shorter than 2^`skew_bits`·det(G)^(1/8). [`Proven`](Self::Proven) promises more, and takes
    /// thousands of times fewer steps.
    ///
    /// ```
    /// use pqseal_ct_lattice4::Method;
    ///
    /// assert_eq!(Method::lemma6(261, 68), Method::Uniform { tours: 64, steps: 5962 });
    /// ```
    pub const fn lemma6(length_bits: u32, skew_bits: u32) -> Self {
        // The least T with (8/7)^T ≥ R², where R = skew + sqrt(5·log2(4/3)).
        let radius = skew_bits as f64 + 1.440_551_2;
        let (mut tours, mut power) = (0, 1.0);
        while power < radius * radius {
            (tours, power) = (tours + 1, power * 8.0 / 7.0);
        }
        let fall = (9 * min(length_bits, LARGEST_SIZE) as u64 + 12) * ONE;
        Self::Uniform {
            tours,
            steps: 2 + 2 * (2 * fall).div_ceil(LOG2_3) as u32,
        }
    }
}
