//! Turns an army's rules from their file form into the kernel's, for one list and one set of shares.

use super::LedgerScenario;
use super::muster::Muster;
use super::spec::{BoonSpec, FilterSpec, Mechanism, RitualSpec, RuleSpec, SourceSpec};
use crate::base::limits::each;
use crate::base::{Outcome, Problem, names};
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::units::EffectSpec;
use bumpalo::Bump;
use itertools::Itertools;
use std::sync::Mutex;
use wargauge_kernel::army_rules::{
    BlessingOdds, Boon, Boons, Channel, Choice, Cost, Credit, Filter, Policy, Ritual, Rule, Source,
};
use wargauge_kernel::attack::Weapon;
use wargauge_kernel::dice::Amount;

/// The kernel's boons and rules, with the place of each rule's file form.
pub(super) struct Compiled<'a> {
    pub(super) boons: Vec<Boon<'a>>,
    pub(super) rules: Vec<Rule<'a>>,
    pub(super) origins: Vec<usize>,
}

struct Compiler<'a> {
    /// The kernel's types borrow their lists, which live here.
    arena: &'a Bump,
    scenario: &'a LedgerScenario,
    muster: &'a Muster,
}

pub(super) fn compile<'a>(
    arena: &'a Bump,
    scenario: &'a LedgerScenario,
    muster: &'a Muster,
) -> Outcome<Compiled<'a>> {
    let compiler = Compiler {
        arena,
        scenario,
        muster,
    };
    let mut compiled = Compiled {
        boons: each("boons", &muster.rules.boons, |boon| compiler.boon(boon))?,
        rules: Vec::new(),
        origins: Vec::new(),
    };
    for (origin, spec) in muster.rules.rules.iter().enumerate() {
        for rule in compiler
            .rule(spec, &compiled.origins)
            .map_err(|problem| problem.inside(format!("the rule \"{}\"", spec.name)))?
        {
            compiled.rules.push(rule);
            compiled.origins.push(origin);
        }
    }
    Ok(compiled)
}

/// Best play with re-rolls takes milliseconds, which a moving slider cannot spare.
fn blessing_odds(roll: &BlessingsScenario) -> Outcome<BlessingOdds> {
    static KNOWN: Mutex<Vec<(BlessingsScenario, BlessingOdds)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().map_err(Problem::new)?;
    if let Some((_, odds)) = known.iter().find(|(other, _)| other == roll) {
        return Ok(*odds);
    }
    roll.odds(Policy::Best)
        .inspect(|&odds| known.push((roll.clone(), odds)))
}

impl<'a> Compiler<'a> {
    /// A number, a named share, or `not` one of those.
    fn figure(&self, text: &str) -> Outcome<f64> {
        match text.trim().strip_prefix("not ") {
            Some(rest) => self
                .figure(rest.trim_start_matches("not "))
                .map(|share| 1.0 - share),
            None => text.trim().parse().or_else(|_| self.scenario.share(text)),
        }
    }

    fn filter(&self, spec: &FilterSpec) -> Filter<'a> {
        let [keywords, abilities, names] = spec.words().map(|words| {
            &*self
                .arena
                .alloc_slice_fill_iter(words.into_iter().map(|word| &*self.arena.alloc_str(word)))
        });
        Filter::ANY
            .with_keywords(keywords)
            .with_abilities(abilities)
            .with_names(names)
    }

    fn boon(&self, spec: &'a BoonSpec) -> Outcome<Boon<'a>> {
        let effects = |key: &str, specs: &'a [EffectSpec]| {
            each(key, specs, EffectSpec::to_kernel)
                .map(|effects| &*self.arena.alloc_slice_copy(&effects))
        };
        let wounds = spec
            .mortal_wounds
            .as_deref()
            .map(str::parse::<Amount>)
            .transpose()
            .map_err(|error| Problem::at("mortal_wounds", error))?;
        Ok(Boon::new()
            .with_receivers(self.filter(&spec.receivers))
            .with_effects(effects("effects", &spec.effects)?)
            .with_defences(effects("defences", &spec.defences)?)
            .with_weapon(wounds.map(|wounds| Weapon::mortal_wounds(Amount::fixed(1), 0, wounds)))
            .with_bearing(spec.bearing)
            .with_sharing(spec.shared)
            .with_return(
                spec.returns
                    .as_deref()
                    .map_or(Ok(0.0), |share| self.figure(share))?,
            ))
    }

    fn boons<'n>(&self, wanted: impl IntoIterator<Item = &'n str>) -> Outcome<Boons> {
        wanted
            .into_iter()
            .map(|name| {
                names::position("boon", name, &self.muster.rules.boons, |boon| &boon.name)
                    .map_err(Problem::new)
            })
            .collect()
    }

    fn choices(&self, spec: &RuleSpec) -> Outcome<Vec<Choice>> {
        if let Some(roll) = &spec.blessings {
            let choice = |(bought, chance): ([Option<usize>; 2], f64)| {
                Ok(Choice::new(
                    chance.min(1.0),
                    self.boons(
                        bought
                            .into_iter()
                            .flatten()
                            .map(|place| roll.prefer[place].about().0),
                    )?,
                ))
            };
            return blessing_odds(roll)?.purchases().map(choice).collect();
        }
        let by_ritual = spec
            .ritual
            .as_ref()
            .map(|ritual| self.ritual_odds(ritual, spec));
        let mut weights = by_ritual.into_iter().flatten();
        each("options", &spec.options, |option| {
            let weight = weights.next().map_or_else(
                || {
                    option
                        .weight
                        .as_deref()
                        .map_or(Ok(1.0), |weight| self.figure(weight))
                },
                Ok,
            )?;
            Ok(Choice::new(
                weight,
                self.boons(option.boons.iter().map(String::as_str))?,
            ))
        })
    }

    /// The odds of a plain and of a boosted casting. The best casters in the list take the first slots.
    fn ritual_odds(&self, ritual: &RitualSpec, spec: &RuleSpec) -> [f64; 2] {
        let present = |name: &str| {
            self.muster
                .members
                .iter()
                .find(|member| member.copies >= 0.5 && names::same(member.card.plain_name(), name))
        };
        let casters = ritual
            .casters
            .iter()
            .filter_map(|caster| Some((caster, present(&caster.name)?)));
        let tries = |(caster, member): (&super::spec::CasterSpec, &super::muster::Member)| {
            vec![
                caster.bonus;
                1 + usize::from(
                    spec.twice
                        .as_ref()
                        .is_some_and(|twice| twice.matches(&member.card))
                )
            ]
        };
        let bonus = casters
            .clone()
            .flat_map(tries)
            .sorted()
            .rev()
            .nth(spec.slot.into())
            .unwrap_or(0);
        let channel_bonus = casters
            .map(|(caster, _)| caster.channel_bonus)
            .max()
            .unwrap_or(0);
        let odds = Ritual::new(ritual.warp_charge, ritual.boosted_at)
            .with_bonus(bonus)
            .with_channel_bonus(channel_bonus)
            .odds(Channel::IfShort);
        [odds.cast - odds.boosted, odds.boosted]
    }

    fn sources(&self, spec: &RuleSpec) -> Outcome<&'a [Source<'a>]> {
        let officers = self
            .muster
            .members
            .iter()
            .filter(|member| {
                spec.officers
                    .as_ref()
                    .is_some_and(|officers| officers.matches(&member.card))
            })
            .unique_by(|member| &member.card.name);
        let orders = officers.filter_map(|member| {
            let (orders, named) = (
                member.card.orders.as_ref()?,
                FilterSpec {
                    names: vec![member.card.plain_name().to_owned()],
                    ..FilterSpec::default()
                },
            );
            let reach = FilterSpec {
                keywords: vec![orders.to.join("/")],
                ..FilterSpec::default()
            };
            Some(SourceSpec {
                enablers: Some(named),
                uses: orders.count.to_string(),
                once_per_army: false,
                reach,
                only: orders.only.clone(),
            })
        });
        let sources = each(
            "sources",
            &spec
                .sources
                .iter()
                .cloned()
                .chain(orders)
                .collect::<Vec<_>>(),
            |source| {
                let uses = self.figure(&source.uses)?;
                let is_allowed = |option: &super::spec::OptionSpec| {
                    source.only.is_empty()
                        || option
                            .boons
                            .iter()
                            .any(|boon| source.only.iter().any(|only| names::same(only, boon)))
                };
                let choices = spec
                    .options
                    .iter()
                    .rev()
                    .fold(0, |bits, option| bits << 1 | u64::from(is_allowed(option)));
                let bare = source
                    .enablers
                    .as_ref()
                    .map_or(Source::army(uses), |enablers| {
                        Source::each(self.filter(enablers), uses)
                    });
                Ok(bare
                    .with_once_per_army(source.once_per_army)
                    .with_reach(self.filter(&source.reach))
                    .with_choices(choices))
            },
        )?;
        Ok(self.arena.alloc_slice_copy(&sources))
    }

    /// The kernel's rules for one in a file. `origins` are those of the rules so far.
    fn rule(&self, spec: &RuleSpec, origins: &[usize]) -> Outcome<Vec<Rule<'a>>> {
        let specs = &self.muster.rules.rules;
        let earlier = |name: &str| {
            let origin =
                names::position("rule", name, specs, |rule| &rule.name).map_err(Problem::new)?;
            origins
                .iter()
                .position(|&other| other == origin)
                .map(|place| (place, &specs[origin]))
                .ok_or_else(|| Problem::new(format!("\"{name}\" must come before this rule")))
        };
        let (choices, improved) = (
            &*self.arena.alloc_slice_copy(&self.choices(spec)?),
            spec.improves.as_deref().map(earlier).transpose()?,
        );
        let enablers = || {
            spec.enablers
                .as_ref()
                .map(|enablers| self.filter(enablers))
                .ok_or_else(|| Problem::new("it needs enablers"))
        };
        let shock = |spec: &RuleSpec| {
            spec.shock
                .iter()
                .map(|&modifier| {
                    self.scenario.battlefield.army_wide_shock(modifier) / spec.shock.len() as f64
                })
                .sum::<f64>()
        };
        let bare = match (
            spec.mechanism,
            improved,
            spec.flat_factor.filter(|_| self.scenario.flat_synapse),
        ) {
            (Mechanism::List, ..) => vec![],
            (_, _, Some(factor)) => vec![Rule::multiplier(factor, enablers()?)],
            (Mechanism::Shock, ..) => {
                vec![Rule::grant(
                    shock(spec) - improved.map_or(0.0, |(_, other)| shock(other)),
                    enablers()?,
                )]
            }
            (_, Some((place, _)), _) => vec![Rule::improving(place, choices, enablers()?)],
            (Mechanism::Aura, ..) => vec![Rule::aura(choices, enablers()?)],
            (Mechanism::Budget, ..) => {
                let costs =
                    self.arena
                        .alloc_slice_fill_iter(spec.costs.iter().map(|cost| {
                            Cost::new(self.filter(&cost.units), cost.most_models, cost.uses)
                        }));
                let sources = self.sources(spec)?;
                // A ritual's outcomes are not chosen between, so each is a budget of its own.
                choices
                    .chunks(if spec.ritual.is_some() {
                        1
                    } else {
                        choices.len().max(1)
                    })
                    .map(|choices| Rule::budget(choices, sources, costs))
                    .collect()
            }
            _ => vec![Rule::mix(choices)],
        };
        let share = spec
            .share
            .as_deref()
            .map_or(Ok(1.0), |share| self.figure(share))?;
        let follows = spec.follows.as_deref().map(earlier).transpose()?;
        let finish = |rule: Rule<'a>| {
            let rule = rule
                .with_share(share)
                .with_receivers(self.filter(&spec.receivers))
                .with_slot(
                    spec.slot,
                    spec.twice.as_ref().map(|twice| self.filter(twice)),
                );
            let rule = spec.dial.map_or(rule, |dial| rule.with_dial(dial));
            let rule = spec
                .credit
                .map_or(rule, |dial| rule.with_credit(Credit::EnablersBy(dial)));
            let rule = follows.map_or(rule, |(place, _)| rule.following(place));
            enablers().map_or(rule, |enablers| rule.with_enablers(enablers))
        };
        Ok(bare.into_iter().map(finish).collect())
    }
}
