//! Reading and writing users' files. Every reader goes through here.

mod disk;
mod lenient;
mod sheet;
mod syntax;

pub use disk::{
    absolute, decode, extension, find_files, read_bytes, read_text, typed_path, write_atomically,
};
pub use lenient::from_tree;
pub(crate) use sheet::{Row, sheet};
pub(crate) use syntax::check_size;
pub use syntax::{Syntax, line_of, parse};
