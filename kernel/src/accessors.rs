//! Fields are private: builders set them, and getters read them back. These macros write the plain ones.

/// `with_count(count: u16)` declares a public `const fn` that gives a copy with the field `count` set.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($field:ident: $type:ty),)*) => {$(
        $(#[$doc])*
        pub const fn $name(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
}
pub(crate) use builders;

/// `count: u16` declares a public `const fn` of that name, which gives the field `count`.
macro_rules! getters {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        pub const fn $field(&self) -> $type {
            self.$field
        }
    )*};
}
pub(crate) use getters;
