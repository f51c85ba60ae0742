//! Runs the built program as a user would.
#![cfg(unix)]

mod every_scheme;
mod shell;
