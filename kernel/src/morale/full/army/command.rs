//! Who can lead whom, and how many.

use crate::morale::full::{Battle, Leader, Leadership, Squad, Switch};

/// A number of squads, and of units by the leadership that they need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headcount {
    squads: u32,
    units: [u32; Leadership::ALL.len()],
}

impl Headcount {
    /// How many squads.
    pub const fn squads(&self) -> u32 {
        self.squads
    }

    /// How many units of one kind.
    pub const fn units(&self, kind: Leadership) -> u32 {
        self.units[kind as usize]
    }

    fn and(mut self, squad: &Squad<'_>) -> Self {
        self.squads += 1;
        for unit in squad.units {
            self.units[Leadership::needed_by(unit) as usize] += unit.count;
        }
        self
    }

    fn fits(&self, limit: &Self) -> bool {
        let mut kinds = self.units.iter().zip(&limit.units);
        self.squads <= limit.squads && kinds.all(|(units, most)| units <= most)
    }
}

impl Battle<'_> {
    /// The most that the commander at an index can lead, or with `None` all of them together.
    pub fn most_led(&self, commander: Option<usize>) -> Headcount {
        let mut most = Headcount::default();
        for (index, squad) in self.squads.iter().enumerate() {
            if let Some(leader) = squad.leader
                && commander.is_none_or(|commander| commander == index)
            {
                most.squads += u32::from(Leader::MAX_SQUADS);
                for (units, &kind) in most.units.iter_mut().zip(Leadership::ALL) {
                    *units += u32::from(leader.of_kind(kind));
                }
            }
        }
        most
    }

    /// The troops under the commander at an index, or with `None` all troops. Those that
    /// [lack a leader](Self::lacks_leader) are left out.
    pub fn led(&self, commander: Option<usize>) -> Headcount {
        self.followers(commander)
            .fold(Headcount::default(), |led, (_, squad)| led.and(squad))
    }

    /// Whether the squad at this index has troops that no commander of the army can lead.
    pub fn lacks_leader(&self, squad: usize) -> bool {
        self.squads.get(squad).is_some_and(|squad| {
            self.needs_leader(squad) && self.leaders_of(squad).next().is_none()
        })
    }

    /// Whether [`Switch::LeadershipLimits`] routs the squad at this index. Squads take up leadership in
    /// their order, and one that names no commander must fit under all of them together.
    pub fn is_beyond_leadership(&self, squad: usize) -> bool {
        let Some(asked) = self.squads.get(squad) else {
            return false;
        };
        if !self.rules.has(Switch::LeadershipLimits) || !self.needs_leader(asked) {
            return false;
        }
        let most = self.most_led(asked.commander);
        let mut led = Headcount::default();
        for (index, follower) in self.followers(asked.commander) {
            let with_it = led.and(follower);
            if index == squad {
                return !with_it.fits(&most);
            }
            if with_it.fits(&most) {
                led = with_it;
            }
        }
        false
    }

    /// The indices of the commanders who can lead a squad.
    pub fn leaders_of(&self, squad: &Squad<'_>) -> impl Iterator<Item = usize> {
        let can_lead =
            |other: &Squad<'_>| other.leader.is_some_and(|leader| leader.can_lead(squad));
        self.squads
            .iter()
            .enumerate()
            .filter(move |(_, other)| can_lead(other))
            .map(|(index, _)| index)
    }

    pub(crate) fn needs_leader(&self, squad: &Squad<'_>) -> bool {
        squad.leader.is_none() && self.squads.iter().any(|other| other.leader.is_some())
    }

    fn followers(&self, commander: Option<usize>) -> impl Iterator<Item = (usize, &Squad<'_>)> {
        self.squads
            .iter()
            .enumerate()
            .filter(move |&(index, squad)| {
                let follows = commander.is_none() || squad.commander == commander;
                squad.leader.is_none() && follows && !self.lacks_leader(index)
            })
    }
}

impl Leader {
    /// Whether it has the kinds of leadership that all of a squad's units need.
    pub fn can_lead(&self, squad: &Squad<'_>) -> bool {
        squad
            .units
            .iter()
            .all(|unit| self.of_kind(Leadership::needed_by(unit)) > 0)
    }
}
