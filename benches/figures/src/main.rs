//! From the tables in `docs/figures`, and `pqseal schemes` on standard input, draws the charts and
//! prints the table of schemes. `cargo xtask report` runs it.

mod charts;
mod measured;

use charts::{Dot, Panel};
use measured::{Scheme, Times};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The schemes that the scatter chart names beside the secure ones. All would overlap.
const NAMED: [&str; 1] = ["p1973-uncompressed"];

fn beside_peers(times: &Times, scheme: &str, operation: &str, peers: &[&str]) -> Option<Panel> {
    let ours = times.ours(scheme, operation)?;
    let (unit, scale) = if ours < 1000.0 {
        ("µs", 1.0)
    } else {
        ("ms", 1e-3)
    };
    let theirs = peers
        .iter()
        .filter_map(|&peer| Some((peer, times.of(scheme, operation, peer)?)));
    let bars = [("pqseal", ours)].into_iter().chain(theirs);
    let bars = bars.map(|(name, micros)| (name.into(), micros * scale));
    Some((format!("{scheme} {operation}, {unit}"), bars.collect()))
}

fn print_table(schemes: &[Scheme], times: &Times) {
    println!("| scheme | public key | signature | keygen, µs | sign, µs | verify, µs | status |");
    println!("|---|--:|--:|--:|--:|--:|---|");
    for Scheme {
        name,
        public_len,
        signature_len,
        status,
    } in schemes
    {
        let time = |operation| {
            times
                .ours(name, operation)
                .map_or("".into(), |t| format!("{t:.0}"))
        };
        let [keygen, sign, verify] = ["keygen", "sign", "verify"].map(time);
        println!(
            "| `{name}` | {public_len} | {signature_len} | {keygen} | {sign} | {verify} | {status} |"
        );
    }
}

fn main() -> Result {
    let listing = std::io::read_to_string(std::io::stdin())?;
    let schemes: Vec<_> = listing.lines().filter_map(Scheme::parse).collect();
    if schemes.is_empty() {
        return Err("expected the output of `pqseal schemes`".into());
    }
    let times = Times::read(&["dilithium", "hybrid", "eaglesign", "sqisign"])?;
    print_table(&schemes, &times);

    let peers = ["aws-lc-rs", "libcrux", "ml-dsa", "sqisign-rs"];
    let cases = ["ml-dsa-65", "sqisign-1"].map(|s| ["keygen", "sign", "verify"].map(|op| (s, op)));
    let panel = |&(scheme, operation)| beside_peers(&times, scheme, operation, &peers);
    let panels: Vec<_> = cases.as_flattened().iter().filter_map(panel).collect();
    charts::bars("docs/figures/time.svg", 3, &panels)?;

    let stack =
        |op| measured::stacks(op).map(|bars| (format!("ml-dsa-65 {op}, KiB of stack"), bars));
    charts::bars(
        "docs/figures/stack.svg",
        2,
        &[stack("verify")?, stack("sign")?],
    )?;

    charts::searches("docs/figures/searches.svg", &measured::searches()?)?;

    let dot = |Scheme {
                   name,
                   signature_len,
                   status,
                   ..
               }: &Scheme| {
        let secure = status.starts_with("standard") || status.starts_with("candidate");
        Some(Dot {
            place: (f64::from(*signature_len), times.ours(name, "verify")?),
            label: (secure || NAMED.contains(&name.as_str())).then(|| name.clone()),
            secure,
        })
    };
    let dots: Vec<_> = schemes.iter().filter_map(dot).collect();
    charts::size_against_time("docs/figures/size.svg", &dots)
}
