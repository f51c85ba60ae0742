//! Writes signatures and keys.

mod kind;
mod overwrite;
mod pair;
mod private;
mod public_form;
mod staged;
mod stream;

pub use kind::Kind;
pub use overwrite::{Destination, Name, Overwrite};
pub use pair::PairFiles;
pub use private::{NewKeyFile, Replacement};
pub use public_form::PublicForm;
pub use stream::is_stdout;
