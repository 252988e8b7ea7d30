//! What the logic and product tests of `updates` share.

pub const LIST: &str = include_str!("../../samples/list.txt");
