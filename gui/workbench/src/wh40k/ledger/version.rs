//! One loadout of a unit, and its lines on average over which of its abilities are on.

use super::abilities::{self, Ability};
use super::appraisal::{Appraiser, Form, Memo};
use crate::base::Outcome;
use crate::wh40k::units::UnitCard;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use wargauge_kernel::army_rules::{Bearing, Boons, Dial, Dials, Frequency, Lines};

const MOST_ABILITIES: usize = 10;
/// Each ability that is only sometimes on doubles a unit's forms.
const MOST_OCCASIONAL: usize = 4;

/// Some of a version's abilities, as bits by their places.
type Chosen = u16;

pub(super) struct Version {
    /// With all its rules and their wording.
    pub(super) card: UnitCard,
    pub(super) abilities: Vec<Ability>,
    memos: Mutex<HashMap<Chosen, Memo>>,
}

/// The forms that a version can be in, and how likely each is.
pub(super) struct Blend(Vec<(Chosen, f64)>);

impl Blend {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }
}

impl Version {
    /// Abilities past the limits are left out.
    pub(super) fn new(card: UnitCard, mut abilities: Vec<Ability>) -> Self {
        let mut occasional = 0;
        abilities.retain(|ability| {
            occasional += usize::from(ability.frequency != Frequency::Always);
            ability.frequency == Frequency::Always || occasional <= MOST_OCCASIONAL
        });
        abilities.truncate(MOST_ABILITIES);
        Self {
            card,
            abilities,
            memos: Mutex::default(),
        }
    }

    /// Only finished results are stored, so what a failed run left behind is still sound.
    fn memos(&self) -> MutexGuard<'_, HashMap<Chosen, Memo>> {
        self.memos.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many appraisals it keeps.
    pub(super) fn count(&self) -> usize {
        self.memos().values().map(Memo::count).sum()
    }

    /// Its forms at a setting of the dials, with only its first so many abilities brought in.
    /// A dial brings all its abilities in together, and each is then on for its own share.
    pub(super) fn blend(&self, dials: Dials, first: usize) -> Blend {
        let mut forms = vec![(0, 1.0)];
        for dial in [Dial::Abilities, Dial::Detachment] {
            let setting = dials.get(dial);
            let own = self.abilities.iter().enumerate().take(first);
            let mut own = own.filter(|(_, ability)| ability.dial == dial).peekable();
            if setting == 0.0 || own.peek().is_none() {
                continue;
            }
            let mut turned: Vec<(Chosen, f64)> = forms
                .iter()
                .map(|&(chosen, chance)| (chosen, chance * setting))
                .collect();
            for (place, ability) in own {
                let share = ability.frequency.share();
                let both = |(chosen, chance): (Chosen, f64)| {
                    [
                        (chosen, chance * (1.0 - share)),
                        (chosen | 1 << place, chance * share),
                    ]
                };
                turned = turned
                    .into_iter()
                    .flat_map(both)
                    .filter(|&(_, chance)| chance > 0.0)
                    .collect();
            }
            forms
                .iter_mut()
                .for_each(|(_, chance)| *chance *= 1.0 - setting);
            forms.retain(|&(_, chance)| chance > 0.0);
            forms.extend(turned);
        }
        Blend(forms)
    }

    /// Its mean lines over a blend, with a set of boons.
    pub(super) fn lines(
        &self,
        appraiser: &Appraiser<'_>,
        blend: &Blend,
        boons: Boons,
    ) -> Outcome<Lines> {
        let boons = appraiser.simplest(boons);
        let mut memos = self.memos();
        let mut sum = Lines::default();
        for &(chosen, chance) in &blend.0 {
            let memo = memos.entry(chosen).or_default();
            let lines = match memo.known(boons) {
                Some(lines) => lines,
                None => appraiser.lines(&self.form(chosen), boons, memo)?,
            };
            sum += lines * chance;
        }
        Ok(sum)
    }

    fn form(&self, chosen: Chosen) -> Form {
        let on = self
            .abilities
            .iter()
            .enumerate()
            .filter(|(place, _)| chosen >> place & 1 == 1);
        form_of(&self.card, on.map(|(_, ability)| ability))
    }

    /// Its form with the abilities of its datasheet that are always on.
    pub(super) fn lasting(&self) -> Form {
        form_of(
            &self.card,
            self.abilities.iter().filter(|ability| ability.is_lasting()),
        )
    }
}

impl Ability {
    pub(super) fn is_lasting(&self) -> bool {
        self.dial == Dial::Abilities && self.frequency == Frequency::Always
    }
}

/// A unit with just these abilities on.
pub(super) fn form_of<'a>(card: &UnitCard, on: impl IntoIterator<Item = &'a Ability>) -> Form {
    let mut form = Form {
        card: UnitCard {
            name: card.name.clone(),
            points: card.points,
            keywords: card.keywords.clone(),
            faction: card.faction.clone(),
            abilities: card.abilities.clone(),
            models: card.models.clone(),
            weapons: card.weapons.clone(),
            effects: card.effects.clone(),
            defences: card.defences.clone(),
            rules: abilities::like_stats(card),
            inactive: card.inactive.clone(),
            leaders: card
                .leaders
                .iter()
                .map(|leader| form_of(leader, []).card)
                .collect(),
            ..UnitCard::default()
        },
        bearing: Bearing::NONE,
        heals: 0.0,
    };
    for ability in on {
        form.switch_on(ability);
    }
    form
}

impl Form {
    pub(super) fn switch_on(&mut self, ability: &Ability) {
        self.bearing = self.bearing.and(ability.bearing);
        self.heals += ability.heals;
        if !ability.rule.clauses.is_empty() {
            self.card.active.push(ability.rule.name.clone());
            self.card.rules.push(ability.rule.clone());
        }
    }
}
