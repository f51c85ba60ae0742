//! How integers are written. No text has two values: bare digits in a string need a stated radix.

use clap::{Args, ValueEnum};
use num_bigint::BigInt;

/// The option that says what strings of bare digits mean.
#[derive(Args, Clone, Copy, Default)]
pub struct Notation {
    /// Also read strings of bare digits, in this radix, and write the answers as such strings
    ///
    /// Without it, an integer is a JSON number of any length, or a string of hex digits after 0x.
    #[arg(long)]
    radix: Option<Radix>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Radix {
    #[value(name = "10")]
    Decimal = 10,
    #[value(name = "16")]
    Hex = 16,
}

impl Notation {
    /// That of `--radix 16`.
    pub const HEX: Self = Self {
        radix: Some(Radix::Hex),
    };

    /// The integer in `json`, if it has at most `most` bits. `name` is for the message.
    pub(crate) fn read(self, json: &str, name: &str, most: u32) -> Result<BigInt, String> {
        let string = serde_json::from_str::<String>(json).ok();
        let text = string.as_deref().unwrap_or(json);
        let magnitude = text.strip_prefix('-').unwrap_or(text);
        let (digits, radix) = match magnitude.split_at_checked(2) {
            _ if string.is_none() => (magnitude, Some(Radix::Decimal)),
            Some(("0x" | "0X", digits)) => (digits, Some(Radix::Hex)),
            _ => (magnitude, self.radix),
        };
        let base = radix.unwrap_or(Radix::Hex) as u32;
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(base)) {
            let bare = (self.radix).map_or(String::new(), |radix| {
                format!(", or a string of digits in radix {}", radix as u32)
            });
            return Err(format!(
                "{name} must be an integer, such as 26 or \"0x1a\"{bare}"
            ));
        }
        if radix.is_none() {
            return Err(format!(
                "{name} is a string that does not say its radix: pass --radix 10 or --radix 16, \
                 or write it as 26 or \"0x1a\""
            ));
        }
        // Parsing takes quadratic time, and no digit is worth less than three bits.
        let short = digits.trim_start_matches('0').len() <= most as usize / 3 + 1;
        let value = short.then(|| BigInt::parse_bytes(digits.as_bytes(), base));
        match value.flatten().filter(|value| value.bits() <= most.into()) {
            Some(value) if magnitude.len() < text.len() => Ok(-value),
            Some(value) => Ok(value),
            None => Err(format!(
                "too wide for this program: {name} has more than {most} bits"
            )),
        }
    }

    /// `value` as JSON.
    pub fn write(self, value: &BigInt) -> String {
        match self.radix {
            None => value.to_string(),
            Some(radix) => format!("\"{}\"", value.to_str_radix(radix as u32)),
        }
    }
}

/// The JSON list of `items`, which are JSON.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}
