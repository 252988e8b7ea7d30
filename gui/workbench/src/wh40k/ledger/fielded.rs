//! A unit as the dials field it: in which loadouts, and with which abilities on.

use super::appraisal::Appraiser;
use super::values::UnitValue;
use super::version::{Blend, Version};
use crate::base::Outcome;
use crate::wh40k::units::UnitCard;
use wargauge_kernel::army_rules::{Boons, Dial, Dials, Lines};

/// One of its loadouts, and the share of the time for which it has that.
struct Fielding<'a> {
    version: &'a Version,
    share: f64,
    blend: Blend,
}

pub(super) struct Fielded<'a> {
    listed: &'a Version,
    fieldings: Vec<Fielding<'a>>,
    dials: Dials,
}

impl<'a> Fielded<'a> {
    pub(super) fn new(listed: &'a Version, sensible: Option<&'a Version>, dials: Dials) -> Self {
        let refitted = if sensible.is_some() {
            dials.get(Dial::Loadouts)
        } else {
            0.0
        };
        let shares = [
            (listed, 1.0 - refitted),
            (sensible.unwrap_or(listed), refitted),
        ];
        let used = shares.into_iter().filter(|&(_, share)| share > 0.0);
        let fielding = |(version, share): (&'a Version, f64)| Fielding {
            version,
            share,
            blend: version.blend(dials, usize::MAX),
        };
        Self {
            listed,
            fieldings: used.map(fielding).collect(),
            dials,
        }
    }

    /// The loadout that it has for most of the time.
    pub(super) fn version(&self) -> &'a Version {
        let commonest = self
            .fieldings
            .iter()
            .max_by(|one, other| one.share.total_cmp(&other.share));
        commonest.map_or(self.listed, |fielding| fielding.version)
    }

    pub(super) fn card(&self) -> &'a UnitCard {
        &self.version().card
    }

    /// How many forms it is appraised in.
    pub(super) fn forms(&self) -> usize {
        self.fieldings
            .iter()
            .map(|fielding| fielding.blend.count())
            .sum()
    }

    pub(super) fn lines(&self, appraiser: &Appraiser<'_>, boons: Boons) -> Outcome<Lines> {
        let mut sum = Lines::default();
        for fielding in &self.fieldings {
            sum += fielding.version.lines(appraiser, &fielding.blend, boons)? * fielding.share;
        }
        Ok(sum)
    }

    /// Its price, its datasheet's lines, and the parts of its loadout and of each ability.
    pub(super) fn explained(&self, appraiser: &Appraiser<'_>) -> Outcome<UnitValue> {
        let with_first = |version: &Version, abilities: usize| {
            version.lines(
                appraiser,
                &version.blend(self.dials, abilities),
                Boons::NONE,
            )
        };
        let mut unit = UnitValue {
            datasheet: with_first(self.listed, 0)?,
            ..UnitValue::default()
        };
        for &Fielding { version, share, .. } in &self.fieldings {
            unit.points += share * f64::from(version.card.points);
            let mut so_far = with_first(version, 0)?;
            unit.explain("Its loadout", (so_far - unit.datasheet) * share);
            for (place, ability) in version.abilities.iter().enumerate() {
                if self.dials.get(ability.dial) > 0.0 {
                    let with_it = with_first(version, place + 1)?;
                    unit.explain(&ability.rule.name, (with_it - so_far) * share);
                    so_far = with_it;
                }
            }
        }
        Ok(unit)
    }
}
