//! Enums whose variants go by name in files, in C and on the command line.

/// Declares an enum with a key beside each variant, as in `HalfRange = "half-range"`. It gains
/// `ALL`, `key()`, `FromStr` and, with the feature `serde`, the same keys in serde.
macro_rules! keyed_enum {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $key:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum $name {
            $(
                $(#[$variant_attribute])*
                #[cfg_attr(feature = "serde", serde(rename = $key))]
                $variant,
            )*
        }

        impl $name {
            /// Every variant, in the order of their declaration.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in files and in C. [`str::parse`] reads it back, in either case.
            pub const fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(key: &str) -> Result<Self, Self::Err> {
                let mut all = Self::ALL.iter().copied();
                all.find(|variant| variant.key().eq_ignore_ascii_case(key))
                    .ok_or($crate::Cause::UnknownKey.error())
            }
        }
    };
}
pub(crate) use keyed_enum;

#[cfg(test)]
mod tests {
    use crate::Cause;
    use crate::attack::Condition;

    #[test]
    fn a_key_reads_back_in_either_case() {
        for &condition in Condition::ALL {
            assert_eq!(condition.key().parse(), Ok(condition));
        }
        assert_eq!("Half-Range".parse(), Ok(Condition::HalfRange));
        let unknown = "half".parse::<Condition>().unwrap_err();
        assert_eq!(unknown.invalid_cause(), Some(Cause::UnknownKey));
    }
}
