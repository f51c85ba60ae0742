//! Why an image does not start.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unreadable,
    NoImage,
    TooLarge,
    Superseded,
    BlankKey,
    BadSignature,
}

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Unreadable => "the flash cannot be read",
            Self::NoImage => "there is no image, or its header is damaged",
            Self::TooLarge => "the image is too large",
            Self::Superseded => "the version is too old, or the key is revoked",
            Self::BlankKey => "the key is blank",
            Self::BadSignature => "the signature does not match",
        }
    }
}

impl From<pqseal::Error> for Refusal {
    fn from(error: pqseal::Error) -> Self {
        match error {
            pqseal::Error::MalformedKey => Self::BlankKey,
            pqseal::Error::Unreadable => Self::Unreadable,
            _ => Self::BadSignature,
        }
    }
}
