//! Reading and writing users' files. Every reader goes through here.

mod bundle;
mod comments;
mod disk;
mod flat;
mod keys;
mod lengths;
mod lenient;
mod locate;
mod lock;
mod pasted;
mod paths;
mod stamp;
mod syntax;
mod table;
mod text;
mod tree;

#[cfg(feature = "download")]
pub(crate) use bundle::FILE_LIMIT_MB;
pub(crate) use bundle::{Bundle, is_zip, read_counted};
pub(crate) use comments::with_comments_of;
pub(crate) use disk::start_of;
pub use disk::{find_files, read_bytes, read_text, write_atomically};
pub(crate) use flat::{AddedKeys, keys_of, read_flat};
pub(crate) use keys::{items_mut, push, take, value_mut};
pub(crate) use lengths::check_lengths;
pub(crate) use lenient::WORD_OR_TABLE;
pub use lenient::from_tree;
pub use locate::locate;
pub(crate) use locate::with_line;
pub(crate) use lock::lock;
pub use paths::{absolute, extension, typed_path};
pub(crate) use paths::{folder_of, one_or_several};
pub use stamp::Stamp;
pub use syntax::{FORMAT_VERSION, SCENARIO_LIMIT_MB, Syntax, parse};
pub(crate) use table::sheet;
pub use text::decode;
