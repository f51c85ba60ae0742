//! Copies the shipped code that the proofs compile over types of their own.
//!
//! Every edit to a copy stands here. Those that are marked as faults make further copies, which a
//! proof must refute.

mod source;

use std::path::Path;

use source::{Source, files_in};

fn main() {
    constants();
    reductions();
    dilithium_kernels();
    thumb_kernels();
    eaglesign_kernels();
    schemes();
    rounding();
}

fn long_ring(file: &str) -> Source {
    Source::read(format!("ntt/src/q8380417/{file}"))
}

fn short_ring(file: &str) -> Source {
    Source::read(format!("ntt/src/q12289/{file}"))
}

const IS_AARCH64: &str = r#"cfg!(target_arch = "aarch64")"#;

/// Code that runs on plain integers, and is private in its crate.
fn constants() {
    let field = long_ring("field.rs").replace("const QUOTIENT_BITS", "pub const QUOTIENT_BITS");
    field.clone().replace(IS_AARCH64, "false").write("field.rs");
    (field.replace(IS_AARCH64, "true")).write("field_aarch64.rs");
    long_ring("twiddles.rs").write("twiddles.rs");
    long_ring("quarter.rs").write("quarter.rs");
    long_ring("vector/transform.rs")
        .functions(&["canonical"])
        .replace("<S: Ring<W>, const W: usize>(s: S", "(s: OneLane")
        .replace("S::V", "i32")
        .write("vector_canonical.rs");
    short_ring("lanes.rs").write("short_lanes.rs");
    short_ring("field.rs").write("short_field.rs");
}

/// Over terms for z3.
fn reductions() {
    let field = long_ring("field.rs")
        .replace(" as i32", ".low_half()")
        .replace("debug_assert!", "assumed!")
        .replace(">> QUOTIENT_BITS", ">> self.bits");
    let portable = (field.clone().functions(&["times"]).inside("impl Factor"))
        .and(field.functions(&["montgomery_reduce"]));
    portable.write("reduce_portable.rs");
    // Fault.
    (portable.replace("x + multiple", "x - multiple")).write("reduce_faulty.rs");

    let ring = |file| {
        long_ring(file)
            .functions(&["times", "zero_sums", "add_products", "montgomery_reduce"])
            .replace_any("Self::Sums", "[V; 2]")
            .inside("impl Token")
    };
    // A macro gives these their `self`.
    ring("neon.rs")
        .replace("(x: ", "(self, x: ")
        .replace("zero_sums()", "zero_sums(self)")
        .replace("(sums: ", "(self, sums: ")
        .write("reduce_neon.rs");
    (ring("simd128.rs").and(long_ring("simd128.rs").functions(&["products", "high_halves"])))
        .write("reduce_simd128.rs");
    (ring("x86.rs").and(long_ring("x86.rs").functions(&["clear_low_halves"])))
        .replace("<S: Avx<W>, const W: usize>(s: S", "(s: Token")
        .replace("S::V", "V")
        .write("reduce_x86.rs");
}

/// Over ranges.
fn dilithium_kernels() {
    let portable = long_ring("portable.rs")
        .functions(&[
            "layer",
            "forward_layer",
            "ntt",
            "ntt_quarter",
            "inverse_layer",
            "inverse",
            "sum_products",
            "multiply_add",
            "field_at",
            "unpack",
        ])
        .replace(".times(", ".times_any(")
        .replace("[0; RUN]", "[i64::ZERO; RUN]")
        .replace("fold(0,", "fold(i32::ZERO,");
    let codec = long_ring("codec.rs").functions(&["packed_len", "decode"]);
    let add_term = long_ring("kernels.rs")
        .functions(&["add_term"])
        .replace("self, ", "")
        .replace("self.", "");
    (portable.and(add_term).and(codec.inside("impl Codec"))).write("portable.rs");

    // The proofs name these shapes.
    long_ring("x86.rs")
        .containing("vector_kernels!(8 lanes, 8 held)")
        .containing("vector_kernels!(16 lanes, 16 held)");
    long_ring("neon.rs").containing("vector_kernels!(4 lanes, 16 held)");
    long_ring("simd128.rs").containing("vector_kernels!(4 lanes, 16 held)");
    let unpack = long_ring("vector/fields.rs")
        .without_function("keeps_all")
        .without_function("accept")
        .without_function("pack");
    let vector = (long_ring("vector/transform.rs").and(unpack))
        .without_imports()
        .without_function("canonical")
        .replace("canonical(s, ", "s.canonical(")
        .replace("[i32; N]", "[Lane; N]");
    (vector.clone().replace(IS_AARCH64, "true")).write("vector_aarch64.rs");
    let vector = vector.replace(IS_AARCH64, "false");
    vector.write("vector.rs");
    // Fault.
    (vector.replace(
        "(N / 2 + butterfly) >> level",
        "(N / 2 + butterfly) >> level ^ (entry == 127) as usize",
    ))
    .write("vector_faulty.rs");
}

/// For an interpreter over ranges.
fn thumb_kernels() {
    // The interpreter gives the operands these values.
    let module = long_ring("armv7em/mod.rs")
        .containing("const ONE: i32 = in_montgomery_form(1);")
        .containing("scale = const in_montgomery_form(SCALE) as u32")
        .containing("minus_q_inverse = const Q_INVERSE.wrapping_neg() as u32")
        .containing("minus_q_inverse = in(reg) -Q_INVERSE");
    let passes = (module.clone())
        .functions(&["pass", "last_six_layers", "ntt", "ntt_quarter", "inverse"])
        .replace("(self, ", "(")
        .replace("&mut [i32; ", "&mut [Lane; ")
        .replace("values.as_mut_ptr_range()", "values")
        .replace("values.start, values.end", "values")
        .replace("unsafe { two_layers", "{ two_layers");
    (module.clone().table("TWIDDLES").and(passes)).write("thumb.rs");
    long_ring("armv7em/two_layers.s").write("two_layers.s");
    long_ring("armv7em/sampled.s")
        .passage("smull", "r10")
        .write("sampled_product.s");
    module
        .passage("smull", "{q}")
        .replace("\",", "")
        .replace("\"", "")
        .write("multiply_add.s");
}

/// Over ranges.
fn eaglesign_kernels() {
    let kernels = (short_ring("transform.rs").and(short_ring("slots.rs")))
        .without_imports()
        .replace("[i16; N]", "[Lane; N]")
        .replace("[i16; ROW]", "[Lane; ROW]")
        .replace("fill(0)", "fill(Lane::ZERO)")
        .replace("[0; ROW]", "[Lane::ZERO; ROW]")
        .replace("[1; ROW]", "[Lane::from(1); ROW]")
        .replace("[R as i16; ROW]", "[Lane::from(R as i16); ROW]")
        .replace("!x & x.wrapping_sub(1)", "test_for_zero(x)");
    kernels.write("short_kernels.rs");
    // Fault.
    (kernels.replace("3 | 6 | 9", "3 | 6")).write("short_kernels_faulty.rs");
}

/// Whole crates, over the contracts of the kernels.
fn schemes() {
    for scheme in ["dilithium", "eaglesign"] {
        let folder = Path::new(scheme).join("src");
        for file in files_in(&folder) {
            let mut source = Source::read(folder.join(&file))
                .replace_any("crate::", &format!("crate::schemes::{scheme}::"))
                .replace_any("pqseal_ntt::q", "crate::schemes::q")
                .replace_any(r#"feature = "ml-dsa""#, "true")
                .replace_any(r#"feature = "round2""#, "true")
                .replace_any("\nmod ", "\npub mod ");
            if (scheme, file.as_path()) == ("dilithium", Path::new("lib.rs")) {
                source = source
                    .replace("mod rounding;", "use crate::schemes::steps as rounding;")
                    .replace("mod short;", "use crate::schemes::steps as short;")
                    .replace("mod windows;", "use crate::schemes::steps as windows;");
            }
            source.write(Path::new(scheme).join(file));
        }
    }
    long_ring("kernels.rs")
        .without_imports()
        .replace("dispatch!(self, |token| token.", "(Portable.")
        .write("kernel_trait.rs");
}

/// Over plain integers, beside the formulas of the standard.
fn rounding() {
    Source::read("dilithium/src/tests/model.rs")
        .functions(&["centred", "power2round", "decompose", "use_hint"])
        .write("standard.rs");
    let rounding =
        Source::read("dilithium/src/rounding.rs").replace("crate::", "crate::schemes::dilithium::");
    rounding.write("rounding.rs");
    // Faults, in the steps that others call, and then in those others.
    (rounding.clone())
        .replace("(r + 127) >> 7", "(r + 126) >> 7")
        .replace("(bound - 1 + x)", "(bound + x)")
        .write("rounding_faulty_inner.rs");
    rounding
        .replace("(1 << (S::P.d - 1)) - 1", "(1 << (S::P.d - 1))")
        .replace("r1 == last => 0", "r1 == last => last")
        .replace("sign_mask(-w1)", "sign_mask(w1)")
        .replace("Q / 2 - r", "Q / 2 + 1 - r")
        .write("rounding_faulty_outer.rs");
}
