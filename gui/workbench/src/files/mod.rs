//! Reading and writing users' files. Every reader goes through here.

pub(crate) mod archive;
mod comments;
mod disk;
mod lenient;
mod pasted;
mod paths;
mod place;
mod stamp;
mod syntax;
mod table;
mod text;
mod tree;

pub(crate) use comments::with_comments_of;
pub(crate) use disk::start_of;
pub use disk::{find_files, read_bytes, read_text, write_atomically};
pub(crate) use lenient::WORD_OR_TABLE;
pub use lenient::from_tree;
pub(crate) use paths::folder_of;
pub use paths::{absolute, extension, typed_path};
pub use place::locate;
pub(crate) use place::with_line;
pub use stamp::Stamp;
pub(crate) use syntax::check_size;
pub use syntax::{FORMAT_VERSION, SCENARIO_LIMIT_MB, Syntax, parse};
pub(crate) use table::sheet;
pub use text::decode;
