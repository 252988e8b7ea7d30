//! A unit at one setting of the dials: which loadouts it has, and which of its abilities are on.

use super::appraisal::Appraiser;
use super::version::{FormOdds, Version};
use crate::base::Outcome;
use crate::wh40k::ledger::values::UnitValue;
use crate::wh40k::units::UnitCard;
use wargauge_kernel::army_rules::{Boons, Dial, Dials, Lines};

/// One of its loadouts, and the share of the time for which it has that.
struct UsedVersion<'a> {
    version: &'a Version,
    share: f64,
    form_odds: FormOdds,
}

pub(crate) struct Setup<'a> {
    listed: &'a Version,
    versions: Vec<UsedVersion<'a>>,
    dials: Dials,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(listed: &'a Version, sensible: Option<&'a Version>, dials: Dials) -> Self {
        let refitted = sensible.map_or(0.0, |_| dials.get(Dial::Loadouts));
        let shares = [(Some(listed), 1.0 - refitted), (sensible, refitted)];
        let used = |(version, share): (Option<&'a Version>, f64)| {
            let version = version.filter(|_| share > 0.0)?;
            Some(UsedVersion {
                version,
                share,
                form_odds: version.form_odds(dials, usize::MAX),
            })
        };
        Self {
            listed,
            versions: shares.into_iter().filter_map(used).collect(),
            dials,
        }
    }

    /// The loadout that it has for most of the time.
    pub(crate) fn card(&self) -> &'a UnitCard {
        let commonest =
            (self.versions.iter()).max_by(|one, other| one.share.total_cmp(&other.share));
        &commonest.map_or(self.listed, |own| own.version).card
    }

    /// How many forms it is appraised in.
    pub(crate) fn forms(&self) -> usize {
        self.versions.iter().map(|own| own.form_odds.len()).sum()
    }

    pub(crate) fn lines(&self, appraiser: &Appraiser<'_>, boons: Boons) -> Outcome<Lines> {
        let mut sum = Lines::default();
        for used in &self.versions {
            sum += used.version.lines(appraiser, &used.form_odds, boons)? * used.share;
        }
        Ok(sum)
    }

    /// Its price, its datasheet's lines, and the parts of its loadout and of each ability.
    pub(crate) fn explained(&self, appraiser: &Appraiser<'_>) -> Outcome<UnitValue> {
        let with_first = |version: &Version, abilities: usize| {
            let form_odds = version.form_odds(self.dials, abilities);
            version.lines(appraiser, &form_odds, Boons::NONE)
        };
        let mut unit = UnitValue {
            datasheet: with_first(self.listed, 0)?,
            ..UnitValue::default()
        };
        for &UsedVersion { version, share, .. } in &self.versions {
            unit.points += share * f64::from(version.card.points);
            let mut so_far = with_first(version, 0)?;
            unit.explain("Its loadout", (so_far - unit.datasheet) * share);
            for (index, ability) in version.abilities.iter().enumerate() {
                if self.dials.get(ability.dial) > 0.0 {
                    let with_it = with_first(version, index + 1)?;
                    unit.explain(&ability.rule.name, (with_it - so_far) * share);
                    so_far = with_it;
                }
            }
        }
        Ok(unit)
    }
}
