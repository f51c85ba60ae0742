//! Runs the built program as a user would.
#![cfg(unix)]

mod arguments;
mod convert;
mod encrypted;
mod every_scheme;
mod forms;
mod halves;
mod manual;
mod many_files;
mod mix_ups;
mod openssl;
mod passphrases;
mod private_bytes;
mod published;
mod reading;
mod replacing;
mod rotation;
mod shell;
mod sqisign;
mod stored;
mod usage;
mod wiping;
mod writing;
