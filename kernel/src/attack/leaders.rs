//! Leaders attached to a bodyguard, who then attack and are attacked as one unit.

use super::effect::Effect;
use super::unit::{Model, Unit};
use crate::Error;
use crate::accessors::{builders, getters};
use crate::memory::claim;

/// What rules may call the models of one row, besides the keywords of their whole unit.
#[cfg(feature = "unit-rules")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelKind<'a> {
    name: &'a str,
    keywords: &'a str,
}

#[cfg(feature = "unit-rules")]
impl<'a> ModelKind<'a> {
    /// Models of this name, with keywords that have commas between them. The unit's other models lack
    /// those keywords, unless they list them too. Likewise only [characters](Model::with_character) are `Character`.
    pub const fn new(name: &'a str, keywords: &'a str) -> Self {
        Self { name, keywords }
    }

    getters! {
        /// Their name.
        name: &'a str,
        /// The keywords that not all of their unit has.
        keywords: &'a str,
    }
}

/// A bodyguard or a leader, before they are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    name: &'a str,
    unit: Unit<'a>,
    effects: &'a [Effect<'a>],
    defences: &'a [Effect<'a>],
    stealth: bool,
    #[cfg(feature = "unit-rules")]
    kinds: &'a [ModelKind<'a>],
}

#[cfg(feature = "unit-rules")]
impl<'a> Member<'a> {
    builders! {
        /// Sets what each row of its models is called, in their order, for rules that name some models.
        with_kinds(kinds: &'a [ModelKind<'a>]),
    }

    getters! {
        /// What each row of its models is called.
        kinds: &'a [ModelKind<'a>],
    }
}

impl<'a> Member<'a> {
    /// A unit with no effects and no Stealth.
    pub const fn new(unit: Unit<'a>) -> Self {
        Self {
            name: "",
            unit,
            effects: &[],
            defences: &[],
            stealth: false,
            #[cfg(feature = "unit-rules")]
            kinds: &[],
        }
    }

    builders! {
        /// Sets its name. The rules of units may ask for that as they ask for a keyword.
        with_name(name: &'a str),
        /// Sets the effects on its attacks.
        with_effects(effects: &'a [Effect<'a>]),
        /// Sets the effects on attacks against it.
        with_defences(defences: &'a [Effect<'a>]),
        /// Sets whether it has Stealth.
        with_stealth(stealth: bool),
    }

    getters! {
        /// Its name, which may be empty.
        name: &'a str,
        /// Its models and keywords.
        unit: Unit<'a>,
        /// The effects on its attacks.
        effects: &'a [Effect<'a>],
        /// The effects on attacks against it.
        defences: &'a [Effect<'a>],
    }

    /// Whether it has Stealth.
    pub const fn has_stealth(&self) -> bool {
        self.stealth
    }

    /// A leader that marks none of its models as a character is all characters.
    fn models_as_leader(&self) -> impl Iterator<Item = Model> + use<'a> {
        let models = self.unit.models();
        let marks_none = !models.iter().any(Model::is_character);
        models.iter().map(move |model| {
            model
                .with_character(marks_none || model.is_character())
                .joining_as(true)
        })
    }
}

/// A bodyguard with its leaders.
///
/// ```
/// use wargauge_kernel::attack::{LedUnit, Member, Model, Unit};
///
/// let (troops, captain) = ([Model::new(5, 4, 3, 2)], [Model::new(1, 4, 3, 5)]);
/// let bodyguard = Member::new(Unit::new(&troops).with_keywords(&["Infantry"]));
/// let leaders = [Member::new(Unit::new(&captain).with_keywords(&["Infantry", "Character"]))];
///
/// let (mut models, mut keywords) = ([troops[0]; 2], [""; 2]);
/// let unit = LedUnit::new(bodyguard, &leaders).unit(&mut models, &mut keywords)?;
/// assert!(unit.size() == 6 && unit.is("CHARACTER") && unit.models()[1].is_character());
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LedUnit<'l, 'a> {
    bodyguard: Member<'a>,
    leaders: &'l [Member<'a>],
}

impl<'l, 'a> LedUnit<'l, 'a> {
    /// Attaches leaders to a bodyguard.
    pub const fn new(bodyguard: Member<'a>, leaders: &'l [Member<'a>]) -> Self {
        Self { bodyguard, leaders }
    }

    /// The bodyguard's models, and then each leader's, which are hit last.
    pub fn models(&self) -> impl Iterator<Item = Model> + use<'l, 'a> {
        let own = self.bodyguard.unit.models().iter();
        let own = own.map(|model| model.joining_as(false));
        own.chain(self.leaders.iter().flat_map(Member::models_as_leader))
    }

    /// The keywords of all its members, each once.
    pub fn keywords(&self) -> impl Iterator<Item = &'a str> + use<'l, 'a> {
        let all = self
            .members()
            .flat_map(|member| member.unit.keywords())
            .copied();
        all.clone().enumerate().filter_map(move |(index, keyword)| {
            let is_repeat = all.clone().take(index).any(|earlier| earlier == keyword);
            (!is_repeat).then_some(keyword)
        })
    }

    /// The effects on its attacks. A leader's go to the whole unit.
    pub fn effects(&self) -> impl Iterator<Item = Effect<'a>> + use<'l, 'a> {
        self.members().flat_map(|member| member.effects).copied()
    }

    /// The effects on attacks against any of its models. A leader's own are not among them.
    pub const fn defences(&self) -> &'a [Effect<'a>] {
        self.bodyguard.defences
    }

    /// Whether it has Stealth, which takes all its models to have it.
    pub fn has_stealth(&self) -> bool {
        self.members().any(|member| member.stealth)
            && (self.members()).all(|member| member.stealth || member.unit.models().is_empty())
    }

    /// The unit for a volley, built in the caller's memory. That needs a slot for each of
    /// [`models`](Self::models) and [`keywords`](Self::keywords).
    ///
    /// # Errors
    /// [`Error::Memory`] if either has too few slots.
    pub fn unit<'w>(
        &self,
        models: &'w mut [Model],
        keywords: &'w mut [&'a str],
    ) -> Result<Unit<'w>, Error> {
        let models = claim(models, self.models().count())?;
        for (slot, model) in models.iter_mut().zip(self.models()) {
            *slot = model;
        }
        let keywords = claim(keywords, self.keywords().count())?;
        for (slot, keyword) in keywords.iter_mut().zip(self.keywords()) {
            *slot = keyword;
        }
        Ok(Unit::new(models).with_keywords(keywords))
    }

    fn members(&self) -> impl Iterator<Item = Member<'a>> + Clone + use<'l, 'a> {
        core::iter::once(self.bodyguard).chain(self.leaders.iter().copied())
    }
}
