//! One loadout of a unit, and its lines on average over which of its abilities are on.

use super::abilities::{self, Ability};
use super::appraisal::{Appraiser, Form, Memo};
use super::measure::locked;
use crate::base::Outcome;
use crate::wh40k::units::UnitCard;
use std::collections::HashMap;
use std::sync::Mutex;
use wargauge_kernel::army_rules::{Bearing, Boons, Dial, Dials, Lines};

const MOST_ABILITIES: usize = 10;
/// Each ability that is only sometimes on doubles a unit's forms.
const MOST_OCCASIONAL: usize = 4;

/// Some of a version's abilities, as bits by their indices.
pub(crate) type Chosen = u16;

pub(crate) struct Version {
    /// With all its rules and their wording.
    pub(crate) card: UnitCard,
    pub(crate) abilities: Vec<Ability>,
    memos: Mutex<HashMap<Chosen, Memo>>,
}

/// The forms that a version can be in, and how likely each is.
pub(crate) type FormOdds = Vec<(Chosen, f64)>;

impl Version {
    /// Abilities past the limits are left out.
    pub(crate) fn new(card: UnitCard, mut abilities: Vec<Ability>) -> Self {
        let mut occasional = 0;
        abilities.retain(|ability| {
            occasional += usize::from(!ability.is_always_on());
            ability.is_always_on() || occasional <= MOST_OCCASIONAL
        });
        abilities.truncate(MOST_ABILITIES);
        Self {
            card,
            abilities,
            memos: Mutex::default(),
        }
    }

    /// How many appraisals it keeps.
    pub(crate) fn count(&self) -> usize {
        let memos = locked(&self.memos);
        memos.values().map(|memo| memo.lines.len()).sum()
    }

    /// Its forms at a setting of the dials, with only its first so many abilities brought in.
    /// A dial brings all its abilities in together, and each is then on for its own share.
    pub(crate) fn form_odds(&self, dials: Dials, first: usize) -> FormOdds {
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
            for (index, ability) in own {
                let share = ability.share;
                let both = |(chosen, chance): (Chosen, f64)| {
                    [
                        (chosen, chance * (1.0 - share)),
                        (chosen | 1 << index, chance * share),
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
        forms
    }

    /// Its mean lines over some forms, with a set of boons.
    pub(crate) fn lines(
        &self,
        appraiser: &Appraiser<'_>,
        form_odds: &FormOdds,
        boons: Boons,
    ) -> Outcome<Lines> {
        let boons = appraiser.simplest(boons);
        let mut memos = locked(&self.memos);
        let mut sum = Lines::default();
        for &(chosen, chance) in form_odds {
            let memo = memos.entry(chosen).or_default();
            let lines = match memo.lines.get(&boons) {
                Some(&lines) => lines,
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
            .filter(|(index, _)| chosen >> index & 1 == 1);
        form_of(&self.card, on.map(|(_, ability)| ability))
    }

    /// Its form with the abilities of its datasheet that are always on.
    pub(crate) fn lasting(&self) -> Form {
        form_of(
            &self.card,
            self.abilities.iter().filter(|ability| ability.is_lasting()),
        )
    }
}

impl Ability {
    pub(crate) fn is_always_on(&self) -> bool {
        self.share >= 1.0
    }

    pub(crate) fn is_lasting(&self) -> bool {
        self.dial == Dial::Abilities && self.is_always_on()
    }
}

/// A unit with just these abilities on.
pub(crate) fn form_of<'a>(card: &UnitCard, on: impl IntoIterator<Item = &'a Ability>) -> Form {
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
    pub(crate) fn switch_on(&mut self, ability: &Ability) {
        self.bearing = self.bearing.and(ability.bearing);
        self.heals += ability.heals;
        if !ability.rule.clauses.is_empty() {
            self.card.rules.push(ability.rule.clone());
        }
    }
}
