//! Runs one check over its rows, and judges the outcomes.

use std::collections::BTreeSet;
use std::time::Instant;

use pqseal_checks::{Check, Row, table};

use super::outcome::Outcome;
use super::process::LISTING;
use super::{own_stack, replay, taint};

/// One fault in shared code fails a hundred rows.
const MOST_SHOWN: usize = 8;

type Technique = fn(&mut Row) -> Outcome;

const TECHNIQUES: [(&str, Check, Technique); 7] = [
    ("taint", Check::Taint, |row| taint::check(&mut *row.probe)),
    ("trace", Check::Trace, |row| {
        replay::check_trace(&mut *row.probe)
    }),
    ("division", Check::Division, |row| {
        let count = LISTING.reach_without_division(vec![row.probe.entry()])?;
        Ok(format!("{count} functions"))
    }),
    ("wipe", Check::Wipe, |row| {
        replay::check_dead_stack(&mut *row.probe)
    }),
    ("drop", Check::Drop, |row| {
        replay::check_storage(&mut *row.probe)
    }),
    ("operands", Check::Operands, |row| {
        replay::check_operands(&mut *row.probe)
    }),
    ("stack", Check::Stack, own_stack::check_depth),
];

/// Whether the check finds every planted fault and nothing else. A filter also lists the rows.
pub fn passes(name: &str, filter: &str) -> bool {
    let Some(&(_, check, technique)) = TECHNIQUES.iter().find(|entry| entry.0 == name) else {
        eprintln!(
            "no check {name:?} among {:?}",
            TECHNIQUES.map(|entry| entry.0)
        );
        return false;
    };
    let (start, mut backends) = (Instant::now(), BTreeSet::new());
    let (mut sound, mut caught, mut failed) = (0, 0, 0);
    let rows = table().rows.into_iter();
    for mut row in rows.filter(|row| row.is_selected(check, filter)) {
        match (technique(&mut row), row.planted) {
            (Ok(measured), false) => {
                sound += 1;
                backends.insert(row.backend);
                if !filter.is_empty() {
                    println!("ok      {name} {row} {measured}");
                }
            }
            (Err(_), true) => caught += 1,
            (Err(fault), false) => {
                failed += 1;
                if failed <= MOST_SHOWN || !filter.is_empty() {
                    println!("FAILED  {name} {row}: {fault}");
                }
            }
            (Ok(_), true) => {
                failed += 1;
                println!("MISSED  {name} {row}");
            }
        }
    }
    println!(
        "{name}: {sound} rows pass on {backends:?}, {caught} planted faults caught, \
         {failed} failures, {:.0?}",
        start.elapsed()
    );
    // Outside long runs the trace takes only backends that a CPU may lack.
    let may_be_empty = check == Check::Trace || !filter.is_empty();
    failed == 0 && caught > 0 && (sound > 0 || may_be_empty)
}
