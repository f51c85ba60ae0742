//! The parts of a line. They stay text until they are read, so a long number loses no digit.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde_json::value::RawValue;

use crate::{Notation, Result};

/// Each named prime is cofactor·2^exponent − 1, and is called after its exponent.
const PRIMES: [(u8, u32); 5] = [(5, 248), (3, 324), (65, 376), (27, 500), (17, 664)];

/// A line or a part of one, which may be absent. Its errors say where in the line it stands.
pub struct Field<'a> {
    /// Empty for the whole line.
    path: String,
    json: Option<&'a str>,
    notation: Notation,
}

impl<'a> Field<'a> {
    /// A whole line.
    pub fn parse(bytes: &'a [u8], notation: Notation) -> Result<Self> {
        let json: &RawValue = serde_json::from_slice(bytes).map_err(|error| {
            // The parser sees one line at a time, so only its column is right.
            let error = error.to_string().replace("line 1 ", "");
            format!("each line must be one whole JSON object: {error}")
        })?;
        Ok(Self {
            path: String::new(),
            json: Some(json.get()),
            notation,
        })
    }

    fn part(&self, path: String, json: Option<&'a RawValue>) -> Self {
        Self {
            path,
            json: json.map(RawValue::get).filter(|&json| json != "null"),
            notation: self.notation,
        }
    }

    /// Its text, unless it is absent or null.
    pub fn json(&self) -> Option<&'a str> {
        self.json
    }

    /// Itself, unless it is absent or null.
    pub fn present(self) -> Option<Self> {
        self.json.map(|_| self)
    }

    fn required(&self) -> Result<&'a str> {
        Ok(self.json.ok_or(format!("{} is missing", self.path))?)
    }

    /// A member of this object.
    pub fn get(&self, key: &str) -> Result<Self> {
        let (name, path) = match &*self.path {
            "" => ("each line", key.into()),
            path => (path, format!("{path}.{key}")),
        };
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.required()?)
            .map_err(|_| format!("{name} must be a JSON object"))?;
        Ok(self.part(path, members.get(key).copied()))
    }

    /// The items of this list.
    pub fn items(&self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.required()?)
            .map_err(|_| format!("{} must be a list", self.path))?;
        let item = |(n, json)| self.part(format!("{}[{n}]", self.path), Some(json));
        Ok(items.into_iter().enumerate().map(item).collect())
    }

    /// What `read` makes of each item of this list of four.
    pub fn four<T>(&self, read: impl Fn(&Self) -> Result<T>) -> Result<[T; 4]> {
        match &self.items()?[..] {
            [a, b, c, d] => Ok([read(a)?, read(b)?, read(c)?, read(d)?]),
            items => Err(format!("{} must have 4 items, not {}", self.path, items.len()).into()),
        }
    }

    /// This integer, if it has at most `most` bits.
    pub fn integer(&self, most: u32) -> Result<BigInt> {
        Ok(self.notation.read(self.required()?, &self.path, most)?)
    }

    /// This integer, if it is positive and has at most `most` bits.
    pub fn positive(&self, most: u32) -> Result<BigInt> {
        let value = Some(self.integer(most)?).filter(|value| *value > BigInt::ZERO);
        Ok(value.ok_or(format!("unsuitable: {} must be positive", self.path))?)
    }

    /// This line's `p`, of at most `most` bits, or the one that its `prime` names.
    pub fn p(&self, most: u32) -> Result<BigInt> {
        let given = self.get("p")?;
        let Some(name) = self.get("prime")?.json else {
            return given.positive(most);
        };
        let (cofactor, exponent) = (PRIMES.into_iter())
            .find(|(_, exponent)| name == format!("\"p{exponent}\""))
            .ok_or("prime must be p248, p324, p376, p500 or p664; give any other as p")?;
        let p = (BigInt::from(cofactor) << exponent) - 1;
        if given.json.is_some() && given.integer(most)? != p {
            return Err("p and prime disagree".into());
        }
        Ok(p)
    }
}
