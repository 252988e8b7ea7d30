//! A lasting save is among a model's stats as well as in its rule, so it goes when the rule is turned off.

use crate::base::names;
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::cards::rows::ModelRow;
use crate::wh40k::units::rules::rule::Rule;
use wargauge_kernel::attack::Change;

#[derive(Clone, Copy)]
enum Stat {
    Invulnerable,
    FeelNoPain,
}

impl Stat {
    fn of(self, row: &mut ModelRow) -> &mut Option<u8> {
        match self {
            Self::Invulnerable => &mut row.invulnerable,
            Self::FeelNoPain => &mut row.feel_no_pain,
        }
    }

    /// Whether an ability is the datasheet's own line for it.
    fn is_called(self, ability: &str) -> bool {
        names::fold(ability).starts_with(match self {
            Self::Invulnerable => "invulnerablesave",
            Self::FeelNoPain => "feelnopain",
        })
    }

    fn is_given_by(self, rule: &Rule, needs: u8) -> bool {
        let change = match self {
            Self::Invulnerable => Change::Invulnerable(needs),
            Self::FeelNoPain => Change::FeelNoPain(needs),
        };
        let lasting = rule.clauses.iter().filter(|clause| clause.is_lasting());
        let mut defences = lasting.flat_map(|clause| clause.whole_defences());
        self.is_called(&rule.name) && rule.clauses.is_empty()
            || defences.any(|own| own.when.is_empty() && own.change.plain() == Some(change))
    }
}

impl UnitCard {
    /// Takes from its models, and from its leaders', the saves that they have from rules that are turned off.
    pub(crate) fn drop_stats_turned_off(&mut self) {
        let inactive = self.inactive.clone();
        self.drop_stats_of(&inactive);
        for leader in &mut self.leaders {
            leader.drop_stats_of(&[&inactive[..], &leader.inactive].concat());
        }
    }

    fn drop_stats_of(&mut self, inactive: &[String]) {
        let is_off = |name: &str| inactive.iter().any(|own| names::same(own, name));
        for stat in [Stat::Invulnerable, Stat::FeelNoPain] {
            let mut abilities = self.abilities.iter();
            if abilities.any(|name| stat.is_called(name) && !is_off(name)) {
                continue;
            }
            let is_from_rule_off = |needs: &mut u8| {
                let mut rules = self.rules.iter();
                rules.any(|rule| is_off(&rule.name) && stat.is_given_by(rule, *needs))
            };
            for row in &mut self.models {
                stat.of(row).take_if(is_from_rule_off);
            }
        }
    }
}

/// Whether turning a rule off takes its stat away too.
pub(super) fn can_leave_stats(rule: &Rule) -> bool {
    let stats = [Stat::Invulnerable, Stat::FeelNoPain];
    stats.iter().any(|stat| stat.is_called(&rule.name))
}
