//! A unit as a list states it, before any datasheet has been looked at.

use crate::base::{Outcome, Problem, limits};
use std::ops::Range;

/// How an item stands in its list, which says what its number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// It has a line of its own, and its number is the total.
    Line,
    /// It has a line with no bullet or number, which may be free text.
    Loose,
    /// It follows a colon, so every model of its parent has it.
    Inline,
    /// It is in brackets after its parent: its contents, or a remark.
    Bracketed,
    /// `5 with`, which stands for some of its parent's models.
    Bearers,
}

/// A model, wargear, or a note such as `Warlord`.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) line: Option<usize>,
    pub(crate) form: Form,
    pub(crate) count: Option<u32>,
    pub(crate) name: String,
    /// The name with its brackets, which may be part of it.
    pub(crate) full_name: String,
    /// What follows its colon, as it was written.
    pub(crate) value: Option<String>,
    pub(crate) points: Option<u32>,
    pub(crate) parts: Vec<Item>,
}

impl Item {
    pub(crate) fn new(name: &str, form: Form, line: Option<usize>) -> Self {
        Self {
            line,
            form,
            count: None,
            name: name.to_owned(),
            full_name: name.to_owned(),
            value: None,
            points: None,
            parts: Vec::new(),
        }
    }

    /// Whether it or anything under it passes a test.
    pub(crate) fn has_any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.has_any(test))
    }

    fn check_names(&self) -> Outcome<()> {
        limits::name(&self.name).map_err(|problem| Problem {
            line: self.line,
            ..problem
        })?;
        self.parts.iter().try_for_each(Self::check_names)
    }

    /// The items that follow its colon.
    pub(crate) fn inline_parts(&self) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter(|part| part.form == Form::Inline)
    }

    /// Whether wargear is listed under it, as under a model.
    pub(crate) fn has_wargear(&self) -> bool {
        self.parts.iter().any(|part| part.form != Form::Bracketed)
    }
}

/// The heading that a unit is under. One with no number is known by that of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Section {
    /// A heading such as `Battleline`, or none.
    Plain(usize),
    /// One that says that its units are attached.
    Attached(usize),
    /// `Attached Unit 2`, which may come again further down.
    Numbered(u32),
    /// One in the player's own words.
    Named(usize),
}

impl Default for Section {
    fn default() -> Self {
        Self::Plain(0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Listed {
    pub(crate) name: String,
    pub(crate) points: Option<u32>,
    /// The number before its name.
    pub(crate) count: Option<u32>,
    pub(crate) items: Vec<Item>,
    /// The tag by which a tournament header refers to it, such as `Char1`.
    pub(crate) reference: String,
    pub(crate) section: Section,
    /// The numbers of its lines in a text.
    pub(crate) lines: Range<usize>,
}

impl Listed {
    /// Refuses a name that is too long, before it is compared with every known one.
    pub(super) fn check_names(&self) -> Outcome<()> {
        limits::name(&self.name).map_err(|problem| problem.on_line(self.lines.start))?;
        self.items.iter().try_for_each(Item::check_names)
    }
}
