#![no_main]
pqseal_fuzz::target!();
