//! What a leader and a bodyguard gain together.

use super::Prepared;
use crate::base::Outcome;
use crate::wh40k::ledger::lines::abilities::{self, Ability, Attachment};
use crate::wh40k::ledger::lines::appraisal::{Appraiser, Form};
use crate::wh40k::ledger::lines::version::form_of;
use crate::wh40k::ledger::values::Companion;
use crate::wh40k::units::UnitCard;
use wargauge_kernel::army_rules::{Dial, Lines};

/// One bodyguard that a leader could have.
pub(crate) struct Pairing {
    pub(crate) bodyguard: Companion,
    /// What the pair has over the two apart.
    pub(crate) gain: Lines,
    /// The abilities that are in that gain.
    pub(crate) abilities: Vec<String>,
}

/// `is_a_boon` tells the abilities that the army's rules bring in already.
pub(crate) fn pair(
    appraiser: &Appraiser<'_>,
    leader: &Prepared,
    bodyguard: &Prepared,
    index: usize,
    is_a_boon: impl Fn(&UnitCard, &str) -> bool,
) -> Outcome<Pairing> {
    let of = |card: &UnitCard, attachment: Attachment<'_>| {
        let mut own = abilities::own(card, attachment);
        own.retain(|ability| {
            ability.dial == Dial::Abilities && !is_a_boon(card, &ability.rule.name)
        });
        own
    };
    let leaders = of(leader.card(), Attachment::Leading(bodyguard.card()));
    let bodyguards = of(bodyguard.card(), Attachment::LedBy(leader.card()));
    let lines_with = |more: Option<&Ability>| {
        let leading = form_of(leader.card(), lasting(&leaders).chain(more));
        let led = form_of(bodyguard.card(), lasting(&bodyguards));
        appraiser.lines_of(&joined(led, leading))
    };
    let together = lines_with(None)?;
    let mut gain = together - leader.lines - bodyguard.lines;
    // Each of these is measured on the pair alone, less what the leader has of it anyway.
    for ability in leaders.iter().filter(|ability| !ability.is_always_on()) {
        let for_pair = lines_with(Some(ability))? - together;
        gain += (for_pair - leader.gain_from(appraiser, ability)?) * ability.share;
    }
    Ok(Pairing {
        bodyguard: bodyguard.as_companion(index),
        gain,
        abilities: leaders
            .into_iter()
            .map(|ability| ability.rule.name)
            .collect(),
    })
}

fn lasting(abilities: &[Ability]) -> impl Iterator<Item = &Ability> {
    abilities.iter().filter(|ability| ability.is_lasting())
}

fn joined(mut bodyguard: Form, mut leader: Form) -> Form {
    bodyguard.bearing = bodyguard.bearing.and(leader.bearing);
    bodyguard.heals += leader.heals;
    leader.card.leaders.clear();
    bodyguard.card.leaders.push(leader.card);
    bodyguard
}

impl Prepared {
    /// What it has on its own of a rule that holds as often as this part.
    fn gain_from(&self, appraiser: &Appraiser<'_>, part: &Ability) -> Outcome<Lines> {
        let is_it = |own: &&Ability| own.rule.name == part.rule.name && own.share == part.share;
        let Some(own) = self.version.abilities.iter().find(is_it) else {
            return Ok(Lines::default());
        };
        let mut form = self.version.lasting();
        form.switch_on(own);
        Ok(appraiser.lines_of(&form)? - self.lines)
    }
}
