//! The enum of views that each kind of scenario has.

/// The ways to look at one kind of scenario.
pub trait Views: Copy + 'static {
    /// Every view, the default one first.
    const ALL: &'static [Self];

    /// Its name in files and on the command line, which never changes.
    fn key(self) -> &'static str;

    /// Its name on screen.
    fn title(self) -> &'static str;
}

/// Declares an enum of views, each with its key and its title.
macro_rules! views {
    (
        $(#[$doc:meta])*
        pub enum $name:ident {
            $($view:ident { key: $key:literal, title: $title:literal },)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = $title] $view,)*
        }

        impl $crate::question::Views for $name {
            const ALL: &'static [Self] = &[$(Self::$view),*];

            fn key(self) -> &'static str {
                match self {
                    $(Self::$view => $key,)*
                }
            }

            fn title(self) -> &'static str {
                match self {
                    $(Self::$view => $title,)*
                }
            }
        }
    };
}
pub(crate) use views;
