//! The options, the plan that they choose, and the answer to one line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Parser, ValueEnum, value_parser};
use pqseal_ct_bigint::limbs_for;
use pqseal_ct_lattice4::{Cause, Diagnosis, Method, Plan, Reduction};
use pqseal_lines::{Field, Notation, Program, Result, list};
use pqseal_testkit::lattice::{Basis, BigInt, LEVELS, convert, convert_rows, determinant};

/// The most bits in p, in an ideal's norm, and in an entry of a general basis.
const MOST_P: u32 = 1024;
const MOST_NORM: u32 = 2048;
const MOST_ENTRY: u32 = 1024;
/// Above the counts of the paper's Lemma 6 at every level.
const MOST_COUNTS: [u32; 2] = [200, 50_000];

/// Two widths serve all plans. Time depends on the plan far more than on the width.
pub const NARROW: usize = limbs_for(6450);
const WIDE: usize = Plan::basis(MOST_P, MOST_ENTRY).limbs();

/// The bits of p and λ at each level of round 3.
const ROUND_3: [(u32, u32); 3] = [(326, 128), (505, 192), (669, 256)];

/// Reads lines {"p": …, "basis": …} and writes a Minkowski-reduced basis for each.
///
/// The basis is four rows, under the form x² + y² + p·(z² + w²). A line that fails gets an "error"
/// with the cause, and makes the exit status 1. If no option states a size, each line is planned by
/// its own. The limits are 1024 bits for p, 2048 for a norm and 1024 for an entry of a general basis.
#[derive(Parser)]
#[command(name = "reduce")]
pub struct Reduce {
    /// What the lattices are; by default typical
    #[arg(long)]
    class: Option<Class>,
    /// Plan for the sizes of this SQIsign level
    #[arg(long, group = "size", value_parser = one_of(["1", "3", "5"]))]
    level: Option<u32>,
    /// The round of that level, by default 1. There p has 254, 378 or 502 bits, and in round 3 it has
    /// 326, 505 or 669
    #[arg(long, requires = "level", conflicts_with_all = ["norm_bits", "entry_bits"],
          value_parser = one_of(["1", "3"]))]
    round: Option<u32>,
    /// Plan for ideals whose norms have up to this many bits
    #[arg(long, group = "size", conflicts_with = "class", value_name = "BITS",
          value_parser = value_parser!(u32).range(1..=i64::from(MOST_NORM)))]
    norm_bits: Option<u32>,
    /// Plan for any bases whose entries have up to this many bits
    #[arg(long, group = "size", conflicts_with = "class", value_name = "BITS",
          value_parser = value_parser!(u32).range(1..=i64::from(MOST_ENTRY)))]
    entry_bits: Option<u32>,
    /// Use the proven schedule of exact steps, not the windowed one
    #[arg(long)]
    proven: bool,
    /// Run the paper's algorithm alone with these counts, up to 200 and 50000, and print even an
    /// unreduced basis
    #[arg(long, num_args = 2, value_names = ["T_BKZ", "T_LAGR"], conflicts_with = "proven",
          action = ArgAction::Set)]
    counts: Option<Vec<u32>>,
    #[command(flatten)]
    notation: Notation,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Class {
    /// Ideals in doubled coordinates and Hermite form. A level allows norms of 260, 385 or 508 bits in
    /// round 1, and of 454, 697 or 925 in round 3
    Typical,
    /// The same, with 469, 684 or 919 bits in round 1, and 582, 889 or 1181 in round 3
    Largest,
    /// Any basis. A level allows entries of 10 bits more than a typical norm
    General,
}

fn one_of<const N: usize>(values: [&'static str; N]) -> impl TypedValueParser<Value = u32> {
    PossibleValuesParser::new(values).try_map(|text| text.parse::<u32>())
}

/// A line's numbers, and the bound on its norm or its entries.
struct Lattice {
    basis: Basis,
    p: BigInt,
    /// Twice the norm, for an ideal.
    scale: Option<BigInt>,
    size: u32,
}

impl Reduce {
    /// The bounds on p, and on an ideal's norm or a general basis's entries, if they are stated.
    fn sizes(&self) -> (u32, Option<u32>) {
        let Some(index) = self.level.map(|level| level as usize / 2) else {
            return (MOST_P, self.norm_bits.or(self.entry_bits));
        };
        let [p_bits, typical, largest] = match (self.round, LEVELS[index], ROUND_3[index]) {
            (Some(3), _, (p_bits, lambda)) => [p_bits, p_bits + lambda, p_bits + 2 * lambda],
            (_, level, _) => [level.p_bits, level.typical, level.largest],
        };
        let size = match self.class {
            None | Some(Class::Typical) => typical,
            Some(Class::Largest) => largest,
            Some(Class::General) => typical + 10,
        };
        (p_bits, Some(size))
    }

    fn read(&self, line: &Field) -> Result<Lattice> {
        let (p, (p_bits, size)) = (line.p(MOST_P)?, self.sizes());
        Diagnosis::bits("p", p.bits() as u32, p_bits)?;
        let general = self.class == Some(Class::General) || self.entry_bits.is_some();
        let most = if general { MOST_ENTRY } else { MOST_NORM + 1 };
        let basis = (line.get("basis")?).four(|row| row.four(|x| x.integer(most)))?;
        let root = (!general).then(|| determinant(&basis).magnitude().sqrt().into());
        let widths = basis.as_flattened().iter().chain(&root).map(BigInt::bits);
        let own = (widths.fold(1, u64::max) as u32).min(most) - u32::from(!general);
        let scale = match line.get("norm")?.present() {
            Some(norm) if !general => Some(norm.positive(MOST_NORM)? * 2),
            _ => root,
        };
        Ok(Lattice {
            basis,
            p,
            scale,
            size: size.unwrap_or(own),
        })
    }

    fn adjust<Input: Copy>(&self, plan: Plan<Input>) -> Result<Plan<Input>> {
        let [most_tours, most_steps] = MOST_COUNTS;
        Ok(match self.counts.as_deref() {
            Some(&[tours, steps]) if tours > most_tours || steps > most_steps => {
                return Err(format!("--counts may be up to {most_tours} and {most_steps}").into());
            }
            Some(&[tours, steps]) => plan
                .with_method(Method::Uniform { tours, steps })
                .without_finish(),
            _ if self.proven => plan.with_method(Method::Proven),
            _ => plan,
        })
    }

    /// The new basis, or `None` if the plan needs more than `L` limbs.
    fn reduce<const L: usize>(&self, lattice: &Lattice) -> Result<Option<Basis>> {
        let (rows, p) = (convert_rows(&lattice.basis), convert(&lattice.p));
        let (p_bits, size) = (lattice.p.bits() as u32, lattice.size);
        match lattice.scale.as_ref().map(convert) {
            Some(scale) => {
                let plan = self.adjust(Plan::ideal(p_bits, size))?;
                let reduced = (plan.limbs() <= L).then(|| plan.reduce(&rows, &p, &scale));
                self.accept::<L>(reduced, || plan.diagnose_vartime(&rows, &p, &scale))
            }
            None => {
                let plan = self.adjust(Plan::basis(p_bits, size))?;
                let reduced = (plan.limbs() <= L).then(|| plan.reduce(&rows, &p));
                self.accept::<L>(reduced, || plan.diagnose_vartime(&rows, &p))
            }
        }
    }

    fn accept<const L: usize>(
        &self,
        reduced: Option<Reduction<L>>,
        diagnose: impl Fn() -> std::result::Result<(), Diagnosis>,
    ) -> Result<Option<Basis>> {
        let Some(reduced) = reduced else {
            return Ok(None);
        };
        let good = match self.counts {
            Some(_) => reduced.spans_input(),
            None => reduced.is_certified(),
        };
        if !bool::from(good) {
            diagnose().map_err(|diagnosis| match diagnosis.cause() {
                Cause::NotAnIdeal => format!("{diagnosis}; --class general takes any basis"),
                _ => diagnosis.to_string(),
            })?;
        }
        Ok(Some(convert_rows(reduced.basis())))
    }
}

impl Program for Reduce {
    const NAME: &str = "reduce";

    fn notation(&self) -> Notation {
        self.notation
    }

    fn answer(&self, line: &Field) -> Result<String> {
        let lattice = self.read(line)?;
        let basis = match self.reduce::<NARROW>(&lattice)? {
            Some(basis) => basis,
            None => (self.reduce::<WIDE>(&lattice)?).ok_or("too wide for this program")?,
        };
        let row = |row: [BigInt; 4]| list(row.map(|x| self.notation.write(&x)));
        Ok(list(basis.map(row)))
    }

    fn reply(id: Option<&str>, outcome: std::result::Result<&str, &str>) -> String {
        let id = id.map_or(String::new(), |id| format!(r#""id":{id},"#));
        match outcome {
            Ok(basis) => format!(r#"{{{id}"basis":{basis}}}"#),
            Err(error) => format!(r#"{{{id}"error":{error}}}"#),
        }
    }
}
