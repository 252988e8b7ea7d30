//! Puts a list to the kernel's check, and words what it objects to. These only ever warn.

use super::objections::in_words;
use crate::base::names;
use crate::wh40k::units::{Army, UnitCard, kernel_model};
use itertools::Itertools;
use wargauge_kernel::army_rules::{ArmyList, LedAs, ListedUnit};
use wargauge_kernel::attack::{Edition, Model, Unit};

/// Names that are more alike than this differ by a typo.
const TYPO_LIKENESS: f64 = 0.88;

/// What a kernel unit borrows from a card.
struct Borrowed<'a> {
    card: &'a UnitCard,
    models: Vec<Model>,
    keywords: Vec<&'a str>,
    faction: Vec<&'a str>,
    bodyguards: Vec<&'a str>,
    led_as: Vec<LedAs<'a>>,
}

impl<'a> Borrowed<'a> {
    /// The data has typos, so a bodyguard's name that is near one which `led` goes by is read as that.
    fn of(card: &'a UnitCard, led: Option<&'a UnitCard>) -> Self {
        let by_rules = card.rules.iter().flat_map(|rule| &rule.mustering.leads);
        let leads = card.leads.iter().chain(by_rules);
        let mut bodyguards: Vec<&str> = leads.clone().map(String::as_str).collect();
        let keywords = card.known_as();
        if let Some(led) = led {
            let led_as = led.led_as.iter().map(|led_as| &led_as.unit);
            for name in led_as.chain([&led.name]) {
                if leads.clone().any(|listed| is_near(listed, name)) {
                    bodyguards.push(name);
                }
            }
        }
        Self {
            card,
            models: card.models.iter().map(kernel_model).collect(),
            keywords,
            faction: card.faction.iter().map(String::as_str).collect(),
            bodyguards,
            led_as: card
                .led_as
                .iter()
                .map(|led_as| LedAs::new(&led_as.unit, &led_as.by))
                .collect(),
        }
    }

    fn listed(&self, points: u32) -> ListedUnit<'_> {
        let unit = Unit::new(&self.models).with_keywords(&self.keywords);
        ListedUnit::new(&self.card.name, unit, points)
            .with_faction(&self.faction)
            .with_bodyguards(&self.bodyguards)
            .with_led_as(&self.led_as)
    }
}

fn is_near(one: &str, other: &str) -> bool {
    let key = |name: &str| names::singular(name).replace("squad", "");
    strsim::normalized_levenshtein(&key(one), &key(other)) > TYPO_LIKENESS
}

impl UnitCard {
    /// Whether its datasheet lists the other as a bodyguard.
    pub fn can_lead(&self, other: &Self) -> bool {
        let leader = Borrowed::of(self, Some(other));
        let bodyguard = Borrowed::of(other, None);
        leader.listed(0).can_lead(&bodyguard.listed(0))
    }
}

pub(super) fn warnings(army: &Army, limit: u32, edition: Edition) -> Vec<String> {
    let card = |index: usize| &army.units[index].unit;
    let borrowed: Vec<Borrowed<'_>> = (0..army.units.len())
        .map(|index| Borrowed::of(card(index), army.bodyguard_of(index).map(card)))
        .collect();
    let units: Vec<ListedUnit<'_>> = borrowed
        .iter()
        .enumerate()
        .map(|(index, unit)| {
            unit.listed(army.price(index))
                .with_leading(army.bodyguard_of(index))
        })
        .collect();

    let mut warnings = Vec::new();
    let list = ArmyList::new(&units, limit).with_edition(edition);
    list.check(|objection| warnings.push(in_words(objection, army, &[])));
    for name in army.without_stats().unique() {
        warnings.push(format!(
            "{name} has no stats, so it is left out of every comparison."
        ));
    }
    warnings.extend(super::muster::warnings(army, &list));
    warnings
}
