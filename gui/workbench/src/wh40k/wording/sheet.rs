//! What an ability says of its datasheet itself: its saves, and whom it leads or gives Orders to.

use super::grammar::{self, leaders};
use super::tokens::{Cleaned, Token};
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, EffectSpec, LedAs, Orders};
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Change, Condition};

/// An invulnerable save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    pub(crate) needs: u8,
    /// The only attacks that it holds against.
    pub(crate) limit: Option<Condition>,
}

/// What an ability puts on its datasheet.
#[derive(Debug, Default)]
pub(crate) struct SheetFacts {
    pub(crate) leads: Vec<String>,
    pub(crate) led_as: Vec<LedAs>,
    pub(crate) shares_leading: bool,
    /// They are the unit's if the ability is named or typed as Orders.
    pub(crate) orders: Option<Orders>,
    /// Its Feel No Pain against everything.
    pub(crate) feel_no_pain: Option<u8>,
    /// Whether it guards every model in its unit, though one model may carry it.
    pub(crate) guards_whole_unit: bool,
    /// The lasting defences that are like stats, but that no row of models can hold.
    pub(crate) defences: Vec<EffectSpec>,
    saves: Vec<Save>,
    /// The folded words in which it may name the models that have its saves.
    about: String,
    /// The same for the models that it excludes.
    excluded: String,
}

impl SheetFacts {
    /// `clauses` are those of the sentences that were understood, even if another was not.
    pub(super) fn read(name: &[Token<'_>], text: &[Token<'_>], clauses: &[ClauseSpec]) -> Self {
        let guards = || clauses.iter().filter(|clause| clause.always_guards());
        let lasting: Vec<EffectSpec> = guards().flat_map(ClauseSpec::whole_defences).collect();
        let mut facts = Self {
            shares_leading: leaders::allows_a_second(text),
            feel_no_pain: grammar::named_feel_no_pain(name, text)
                .or(lasting.iter().filter_map(plain_feel_no_pain).min()),
            guards_whole_unit: guards()
                .next()
                .is_some_and(|first| first.who == Recipient::Unit),
            saves: lasting.iter().filter_map(as_save).collect(),
            defences: lasting
                .into_iter()
                .filter(EffectSpec::is_like_a_stat)
                .collect(),
            ..Self::default()
        };
        if matches!(name, [only] if only.is("leader|support")) {
            facts.leads = leaders::bodyguards(text);
        } else {
            facts.led_as = leaders::led_as(text).unwrap_or_default();
        }
        if text
            .iter()
            .any(|token| matches!(token.word, "order" | "orders"))
        {
            facts.orders = leaders::orders(text);
        }
        if facts.saves.is_empty() {
            let named = grammar::named_save(name, text);
            facts.saves.extend(named.map(|needs| Save {
                needs,
                limit: grammar::only_phase(text),
            }));
        }
        if !facts.saves.is_empty() {
            let folded = |tokens: &[Token<'_>]| -> String {
                tokens
                    .iter()
                    .map(|token| names::fold(token.shown))
                    .collect()
            };
            let exclusion = text.iter().position(|token| token.is("excluding"));
            let (about, excluded) = text.split_at(exclusion.unwrap_or(text.len()));
            facts.about = format!("{} {}", folded(name), folded(about));
            facts.excluded = folded(excluded);
        }
        facts
    }

    /// The invulnerable saves that it gives one model. `others` are the unit's other models.
    pub(crate) fn saves_of(&self, model: &str, others: &[&str]) -> &[Save] {
        if self.saves.is_empty() {
            return &[];
        }
        let is_named = |model: &str| self.about.contains(&names::fold(model));
        let is_anothers = !is_named(model) && others.iter().any(|other| is_named(other));
        if is_anothers || self.excluded.contains(&names::fold(model)) {
            return &[];
        }
        &self.saves
    }
}

fn plain_feel_no_pain(effect: &EffectSpec) -> Option<u8> {
    match (effect.change.plain()?, &effect.when[..]) {
        (Change::FeelNoPain(needs), []) => Some(needs),
        _ => None,
    }
}

fn as_save(effect: &EffectSpec) -> Option<Save> {
    let Change::Invulnerable(needs) = effect.change.plain()? else {
        return None;
    };
    let limit = match effect.when[..] {
        [] => None,
        [phase @ (Condition::Ranged | Condition::Melee)] => Some(phase),
        _ => return None,
    };
    Some(Save { needs, limit })
}

/// Whether a note beside a save, as in `4+ (Melee)`, keeps it to ranged attacks or to melee ones.
pub(crate) fn phase_of_save(printed: &str) -> Option<Condition> {
    grammar::only_phase(&Cleaned::new(printed).tokens())
}

/// Whether an ability keeps its own model off the table until another model is destroyed.
pub(crate) fn starts_off_the_table(text: &str) -> bool {
    // Every model's abilities are asked many times, and nearly none has this word.
    text.contains("isembark") && leaders::waits_for_a_wreck(&Cleaned::new(text).tokens())
}
