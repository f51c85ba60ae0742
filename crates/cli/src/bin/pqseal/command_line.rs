//! From the program's arguments to a command. A wildcard may have supplied any of them, and any
//! may be a secret that was given in place of a name.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use crate::commands::Command;
use crate::failure::{Failure, Result, Verdict, refuse};
use crate::stdout::stdout_failed;
use crate::terminal::shown;
use crate::{input, withheld};

/// `None` if the arguments asked only for the help or the version, which is then printed.
pub fn parse() -> Result<Option<Command>> {
    let mut words: Vec<_> = std::env::args_os().collect();
    refuse_names_of_files_as_options(words.get(1..).unwrap_or_default())?;
    let more_files = split_off_files(&mut words);
    let matches = match Command::command().try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage_failure(error, &words)),
        Err(help) => return print_help(&help, &words).map(|()| None),
    };
    if let Some((_, arguments)) = matches.subcommand() {
        require_passphrase_file(arguments)?;
        let others = arguments.ids().filter(|id| *id != "key");
        let others = others.flat_map(|id| paths(arguments, id.as_str()));
        withheld::choose(paths(arguments, "key"), others.chain(&more_files));
    }
    let mut command = Command::from_arg_matches(&matches).map_err(|e| usage_failure(e, &words))?;
    if let Some(files) = command.files() {
        files.extend(more_files);
    }
    Ok(Some(command))
}

/// Nothing tells a word that was typed from one that a wildcard gave, so neither reading is taken.
fn refuse_names_of_files_as_options(words: &[OsString]) -> Result<()> {
    let is_file = |word: &OsString| Path::new(word).symlink_metadata().is_ok();
    let end = words.iter().position(|word| word == "--");
    let (options, rest) = words.split_at(end.unwrap_or(words.len()));
    // If `--` comes again, the file of that name is still among the files.
    let separator = rest.first().filter(|first| !rest[1..].contains(first));
    if words.iter().find(|word| *word == "-").is_some_and(is_file) {
        refuse!(
            "`-` is both a standard stream and the name of a file here; write ./- for the file, \
             and /dev/stdin or /dev/stdout for the stream"
        );
    }
    let mut options = options.iter().chain(separator);
    if let Some(word) = options.find(|word| starts_with_dash(word) && is_file(word)) {
        refuse!(
            "{} is both an option and the name of a file here; put files after `--`, or start \
             them with `./`; if the option is meant, rename the file",
            shown(word.as_ref())
        );
    }
    Ok(())
}

fn starts_with_dash(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

/// clap takes half a microsecond for each word, on one core. An option has at most one value, so
/// in a last run of plain words all but the first few can only be files, and bypass it.
fn split_off_files(words: &mut Vec<OsString>) -> Vec<PathBuf> {
    let is_plain = |word: &&OsString| !word.is_empty() && !starts_with_dash(word);
    let plain = match words.get(1).and_then(|name| name.to_str()) {
        Some("sign" | "verify") => words.iter().rev().take_while(is_plain).count(),
        _ => 0,
    };
    let files = words.split_off(words.len() - plain.saturating_sub(8));
    files.into_iter().map(Into::into).collect()
}

/// The values of the argument `id`, if the command has it and they name files.
fn paths<'a>(arguments: &'a ArgMatches, id: &str) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
    let values = arguments.try_get_many(id).ok().flatten();
    values.into_iter().flatten()
}

/// A passphrase can look like anything, so this name is never shown unless a file has it.
fn require_passphrase_file(arguments: &ArgMatches) -> Result<()> {
    for id in ["passphrase_file", "new_passphrase_file"] {
        if let Err(failure) = paths(arguments, id).try_for_each(|file| input::check(file)) {
            refuse!(
                "--{}: {failure}; it takes a file's name, which is not shown here in case it is \
                 the passphrase",
                id.replace('_', "-")
            );
        }
    }
    Ok(())
}

/// Beside other arguments, `-h` may be the start of a missing file's name, so status 0 would lie.
fn print_help(help: &clap::Error, words: &[OsString]) -> Result<()> {
    let printed = help.print().and_then(|()| io::stdout().flush());
    printed.map_err(stdout_failed)?;
    const REQUESTS: [&str; 4] = ["-h", "--help", "-V", "--version"];
    let is_request = |word: &OsString| REQUESTS.iter().any(|request| word == request);
    match words {
        [_, first, ..] if first == "help" => Ok(()),
        [_, only] | [_, _, only] if is_request(only) => Ok(()),
        _ => refuse!("nothing was done, because an argument asks for the help or the version"),
    }
}

/// Prints clap's complaint without the user's own words, but for the name of an unknown option.
fn usage_failure(mut error: clap::Error, words: &[OsString]) -> Failure {
    let quoted = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    if let Some(ContextValue::String(word)) = error.get(quoted) {
        let is_option = quoted == ContextKind::InvalidArg && is_name_of_option(word, words);
        if !word.is_empty() && !is_option {
            let tip = match withheld::looks_secret(word.as_ref()) {
                true => "it looks like a key, so it is not shown; give the name of a key's file",
                false => "it is not shown, in case it is a secret",
            };
            let tips = ContextValue::StyledStrs(vec![tip.into()]);
            error.insert(ContextKind::Suggested, tips);
            error.insert(quoted, ContextValue::String("...".into()));
        }
    }
    let _ = error.print();
    Failure::silent(Verdict::Error)
}

fn is_name_of_option(word: &str, words: &[OsString]) -> bool {
    let name = word.trim_start_matches('-');
    let is_passphrase = |pair: &[OsString]| {
        pair[0] == "--passphrase-file" && pair[1].as_encoded_bytes().starts_with(word.as_bytes())
    };
    word.starts_with('-')
        && !word.starts_with("---")
        && name.len() <= 24
        && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
        && !words.windows(2).any(is_passphrase)
}
