//! Reads a line from the terminal without showing it.

use std::io::{self, IsTerminal, stderr, stdin};

use crate::Secret;
use crate::failure::{Result, refuse};

/// `option` is the one that would give the answer.
pub fn prompt(question: &str, option: &str) -> Result<Secret> {
    // A script may have a controlling terminal that nobody watches.
    if !stdin().is_terminal() && !stderr().is_terminal() {
        refuse!(
            "an encrypted key needs a passphrase, and there is no terminal to ask on; give \
             {option}"
        );
    }
    match hidden_line(question) {
        Ok(line) => Ok(line),
        Err(error) => refuse!("no passphrase was read ({error}); give {option}"),
    }
}

#[cfg(not(unix))]
fn hidden_line(question: &str) -> io::Result<Secret> {
    rpassword::prompt_password(question).map(|line| Secret::new(line.into_bytes()))
}

/// The terminal edits the line, as it does for OpenSSL. `rpassword` would drop tabs.
#[cfg(unix)]
fn hidden_line(question: &str) -> io::Result<Secret> {
    use std::io::Write;

    use rustix::process::{Signal, getpid, kill_process};
    use rustix::termios::{InputModes, LocalModes, OptionalActions, SpecialCodeIndex};
    use rustix::termios::{tcgetattr, tcsetattr};

    let mut terminal = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/tty")?;
    let usual = tcgetattr(&terminal)?;
    let mut hidden = usual.clone();
    hidden.local_modes -= LocalModes::ECHO | LocalModes::ECHONL | LocalModes::ISIG;
    hidden.local_modes |= LocalModes::ICANON;
    hidden.input_modes |= InputModes::ICRNL;
    // Ctrl-C only ends the line, so that the echo is back before the signal ends the program.
    hidden.special_codes[SpecialCodeIndex::VEOL] = INTERRUPT;
    tcsetattr(&terminal, OptionalActions::Now, &hidden)?;
    let line = (terminal.write_all(question.as_bytes())).and_then(|()| read_line(&mut terminal));
    tcsetattr(&terminal, OptionalActions::Now, &usual)?;
    terminal.write_all(b"\n")?;
    let mut line = line?;
    if line.pop() == Some(INTERRUPT) {
        kill_process(getpid(), Signal::INT)?;
        return Err(io::ErrorKind::Interrupted.into());
    }
    Ok(line)
}

#[cfg(unix)]
const INTERRUPT: u8 = 0x03;

/// A line with the byte that ended it.
#[cfg(unix)]
fn read_line(terminal: &mut impl io::Read) -> io::Result<Secret> {
    /// Linux silently drops what is typed into a line this long.
    const FULL: usize = 4096;

    let (mut line, mut len) = (Secret::new(vec![0; FULL]), 0);
    while !matches!(line[..len], [.., b'\n' | INTERRUPT]) {
        match terminal.read(&mut line[len..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => len += count,
        }
        if len == FULL {
            return Err(io::Error::other("it is too long for a terminal"));
        }
    }
    line.truncate(len);
    Ok(line)
}
