//! Turns an army's rules from their file form into the kernel's, for one list and one set of shares.

use super::army::LedgerArmy;
use super::sources::Sources;
use crate::base::limits::each;
use crate::base::{Outcome, Problem, names};
use crate::files;
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::built_in::army_rules::{
    BoonSpec, FilterSpec, Mechanism, OptionSpec, RitualSpec, RuleSpec, SourceSpec,
};
use crate::wh40k::units::{EffectSpec, UnitCard};
use bumpalo::Bump;
use itertools::Itertools;
use wargauge_kernel::army_rules::{
    Boon, Boons, Channel, Choice, Cost, Credit, Filter, Ritual, Rule, Source,
};
use wargauge_kernel::attack::{Effect, Weapon};
use wargauge_kernel::dice::Amount;

/// The kernel's boons and rules.
pub(crate) struct Compiled<'a> {
    pub(crate) boons: Vec<Boon<'a>>,
    pub(crate) rules: Vec<Rule<'a>>,
    /// For each rule, the index of its file form.
    pub(crate) origins: Vec<usize>,
}

pub(crate) fn compile<'a>(
    arena: &'a Bump,
    sources: &'a Sources<'a>,
    army: &'a LedgerArmy,
) -> Outcome<Compiled<'a>> {
    let compiler = Compiler {
        arena,
        sources,
        army,
    };
    let mut compiled = Compiled {
        boons: each("boons", &army.rules.boons, |boon| compiler.boon(boon))?,
        rules: Vec::new(),
        origins: Vec::new(),
    };
    for (origin, spec) in army.rules.rules.iter().enumerate() {
        let rules = compiler
            .rules(spec, &compiled.origins)
            .map_err(|problem| problem.inside(format!("the rule \"{}\"", spec.name)))?;
        for rule in rules {
            compiled.rules.push(rule);
            compiled.origins.push(origin);
        }
    }
    Ok(compiled)
}

struct Compiler<'a> {
    /// The kernel's types borrow their lists, which live here.
    arena: &'a Bump,
    sources: &'a Sources<'a>,
    army: &'a LedgerArmy,
}

impl<'a> Compiler<'a> {
    /// A number, a named share, or `not` one of those.
    fn number(&self, text: &str) -> Outcome<f64> {
        if let Some(rest) = text.trim().strip_prefix("not ") {
            return Ok(1.0 - self.number(rest.trim_start_matches("not "))?);
        }
        files::from_tree(&text.into()).or_else(|_| self.sources.scenario.share(text))
    }

    fn number_or(&self, text: Option<&str>, usual: f64) -> Outcome<f64> {
        text.map_or(Ok(usual), |text| self.number(text))
    }

    fn words(&self, words: &[String]) -> &'a [&'a str] {
        let copies = words.iter().map(|word| &*self.arena.alloc_str(word));
        self.arena.alloc_slice_fill_iter(copies)
    }

    fn filter(&self, spec: &FilterSpec) -> Filter<'a> {
        Filter::ANY
            .with_keywords(self.words(&spec.keywords))
            .with_abilities(self.words(&spec.abilities))
            .with_names(self.words(&spec.names))
    }

    fn effects(&self, key: &str, specs: &'a [EffectSpec]) -> Outcome<&'a [Effect<'a>]> {
        let effects = each(key, specs, EffectSpec::to_kernel)?;
        Ok(self.arena.alloc_slice_copy(&effects))
    }

    fn boon(&self, spec: &'a BoonSpec) -> Outcome<Boon<'a>> {
        let mut weapon = None;
        if let Some(roll) = &spec.clause.mortal_wounds {
            let wounds: Amount = roll.faces[0]
                .parse()
                .map_err(|error| Problem::at("mortal_wounds", error))?;
            weapon = Some(Weapon::mortal_wounds(Amount::fixed(1), 0, wounds));
        }
        Ok(Boon::new()
            .with_receivers(self.filter(&spec.receivers))
            .with_effects(self.effects("effects", &spec.clause.effects)?)
            .with_defences(self.effects("defences", &spec.clause.defences)?)
            .with_weapon(weapon)
            .with_bearing(spec.bearing)
            .with_sharing(spec.shared)
            .with_return(self.number_or(spec.returns.as_deref(), 0.0)?))
    }

    fn boons_named<'n>(&self, wanted: impl Iterator<Item = &'n str>) -> Outcome<Boons> {
        let all = &self.army.rules.boons;
        wanted
            .map(|name| names::position("boon", name, all, |boon| &boon.name).map_err(Problem::new))
            .collect()
    }

    fn choices(&self, spec: &RuleSpec) -> Outcome<Vec<Choice>> {
        if let Some(roll) = &spec.blessings {
            return self.blessing_choices(roll);
        }
        // A ritual's odds are the weights of its first two options.
        let ritual_odds = spec
            .ritual
            .as_ref()
            .map(|ritual| self.ritual_odds(ritual, spec));
        let mut ritual_odds = ritual_odds.into_iter().flatten();
        each("options", &spec.options, |option| {
            let weight = match ritual_odds.next() {
                Some(odds) => odds,
                None => self.number_or(option.weight.as_deref(), 1.0)?,
            };
            let boons = self.boons_named(option.boons.iter().map(String::as_str))?;
            Ok(Choice::new(weight, boons))
        })
    }

    /// One choice for each pair of blessings that a roll can buy.
    fn blessing_choices(&self, roll: &BlessingsScenario) -> Outcome<Vec<Choice>> {
        let mut choices = Vec::new();
        for (bought, chance) in self.sources.cache.blessing_odds(roll)?.purchases() {
            let titles = bought
                .into_iter()
                .flatten()
                .map(|index| roll.prefer[index].title());
            choices.push(Choice::new(chance.min(1.0), self.boons_named(titles)?));
        }
        Ok(choices)
    }

    /// The odds of a plain and of a boosted casting. The best casters in the list take the first slots.
    fn ritual_odds(&self, ritual: &RitualSpec, spec: &RuleSpec) -> [f64; 2] {
        let mut bonuses = Vec::new();
        let mut channel_bonuses = Vec::new();
        for caster in &ritual.casters {
            let Some(card) = self.unit_named(&caster.name) else {
                continue;
            };
            bonuses.push(caster.bonus);
            if spec.twice.as_ref().is_some_and(|twice| twice.matches(card)) {
                bonuses.push(caster.bonus);
            }
            channel_bonuses.push(caster.channel_bonus);
        }
        let bonus = bonuses.into_iter().sorted().rev().nth(spec.slot.into());
        let odds = Ritual::new(ritual.warp_charge, ritual.boosted_at)
            .with_bonus(bonus.unwrap_or(0))
            .with_channel_bonus(channel_bonuses.into_iter().max().unwrap_or(0))
            .odds(Channel::IfShort);
        [odds.cast - odds.boosted, odds.boosted]
    }

    /// The unit with this name, if the list has at least half a copy of it.
    fn unit_named(&self, name: &str) -> Option<&UnitCard> {
        let mut members = self.army.members.iter();
        let member = members
            .find(|member| member.copies >= 0.5 && names::same(member.card.plain_name(), name))?;
        Some(&member.card)
    }

    fn budgets(&self, spec: &RuleSpec, choices: &'a [Choice]) -> Outcome<Vec<Rule<'a>>> {
        let costs = spec
            .costs
            .iter()
            .map(|cost| Cost::new(self.filter(&cost.units), cost.most_models, cost.uses));
        let costs = &*self.arena.alloc_slice_fill_iter(costs);

        let mut source_specs = spec.sources.clone();
        if let Some(officers) = &spec.officers {
            let cards = self.army.members.iter().map(|member| &member.card);
            let officers = cards
                .filter(|card| officers.matches(card))
                .unique_by(|card| &card.name);
            source_specs.extend(officers.filter_map(orders_of));
        }
        let sources = each("sources", &source_specs, |source| {
            self.source(source, &spec.options)
        })?;
        let sources = &*self.arena.alloc_slice_copy(&sources);

        // A ritual's outcomes are not chosen between, so each is a budget of its own.
        let choices_in_each = if spec.ritual.is_some() {
            1
        } else {
            choices.len().max(1)
        };
        Ok(choices
            .chunks(choices_in_each)
            .map(|choices| Rule::budget(choices, sources, costs))
            .collect())
    }

    fn source(&self, spec: &SourceSpec, options: &[OptionSpec]) -> Outcome<Source<'a>> {
        let uses = self.number(&spec.uses)?;
        let source = match &spec.enablers {
            Some(enablers) => Source::each(self.filter(enablers), uses),
            None => Source::army(uses),
        };
        let mut option_bits = 0;
        for (index, option) in (0..u64::BITS).zip(options) {
            if can_buy(spec, option) {
                option_bits |= 1 << index;
            }
        }
        Ok(source
            .with_once_per_army(spec.once_per_army)
            .with_reach(self.filter(&spec.reach))
            .with_choices(option_bits))
    }

    /// The rule that a later one names: its index among the kernel's rules, and its file form.
    /// `origins` are those of the kernel's rules so far.
    fn earlier(&self, name: &str, origins: &[usize]) -> Outcome<(usize, &'a RuleSpec)> {
        let specs = &self.army.rules.rules;
        let origin =
            names::position("rule", name, specs, |rule| &rule.name).map_err(Problem::new)?;
        let index = origins.iter().position(|&other| other == origin);
        let too_late = || Problem::new(format!("\"{name}\" must come before this rule"));
        Ok((index.ok_or_else(too_late)?, &specs[origin]))
    }

    fn enablers(&self, spec: &RuleSpec) -> Outcome<Filter<'a>> {
        match &spec.enablers {
            Some(enablers) => Ok(self.filter(enablers)),
            None => Err(Problem::new("it needs enablers")),
        }
    }

    /// The points that a rule's army-wide battle-shock test is worth.
    fn shock_points(&self, spec: &RuleSpec) -> f64 {
        let battlefield = &self.sources.scenario.battlefield;
        let outcomes = spec.shock.len() as f64;
        spec.shock
            .iter()
            .map(|&modifier| battlefield.army_wide_shock(modifier) / outcomes)
            .sum()
    }

    /// The kernel's rules for one in a file, with nothing but their mechanism set.
    fn bare_rules(&self, spec: &RuleSpec, origins: &[usize]) -> Outcome<Vec<Rule<'a>>> {
        let choices = &*self.arena.alloc_slice_copy(&self.choices(spec)?);
        let improved = (spec.improves.as_ref()).map(|name| self.earlier(name, origins));
        let flat_factor = spec
            .flat_factor
            .filter(|_| self.sources.scenario.flat_synapse);
        let rule = match (spec.mechanism, flat_factor, improved.transpose()?) {
            (Mechanism::List, _, _) => return Ok(Vec::new()),
            (_, Some(factor), _) => Rule::multiplier(factor, self.enablers(spec)?),
            (Mechanism::Shock, None, improved) => {
                let already = improved.map_or(0.0, |(_, earlier)| self.shock_points(earlier));
                Rule::grant(self.shock_points(spec) - already, self.enablers(spec)?)
            }
            (_, None, Some((earlier, _))) => {
                Rule::improving(earlier, choices, self.enablers(spec)?)
            }
            (Mechanism::Aura, None, None) => Rule::aura(choices, self.enablers(spec)?),
            (Mechanism::Budget, None, None) => return self.budgets(spec, choices),
            (
                Mechanism::Mark | Mechanism::State | Mechanism::Mix | Mechanism::Charge,
                None,
                None,
            ) => Rule::mix(choices),
        };
        Ok(vec![rule])
    }

    /// The kernel's rules for one in a file.
    fn rules(&self, spec: &RuleSpec, origins: &[usize]) -> Outcome<Vec<Rule<'a>>> {
        let mut rules = self.bare_rules(spec, origins)?;
        let share = self.number_or(spec.share.as_deref(), 1.0)?;
        let followed = (spec.follows.as_ref()).map(|name| self.earlier(name, origins));
        let followed = followed.transpose()?;
        let twice = spec.twice.as_ref().map(|twice| self.filter(twice));
        for rule in &mut rules {
            *rule = rule
                .with_share(share)
                .with_receivers(self.filter(&spec.receivers))
                .with_slot(spec.slot, twice);
            if let Some(dial) = spec.dial {
                *rule = rule.with_dial(dial);
            }
            if let Some(dial) = spec.credit {
                *rule = rule.with_credit(Credit::EnablersBy(dial));
            }
            if let Some((earlier, _)) = followed {
                *rule = rule.following(earlier);
            }
            if let Some(enablers) = &spec.enablers {
                *rule = rule.with_enablers(self.filter(enablers));
            }
        }
        Ok(rules)
    }
}

/// An officer's Orders, as a source of a budget.
fn orders_of(officer: &UnitCard) -> Option<SourceSpec> {
    let orders = officer.orders.as_ref()?;
    Some(SourceSpec {
        enablers: Some(FilterSpec {
            names: vec![officer.plain_name().to_owned()],
            ..FilterSpec::default()
        }),
        uses: orders.count.to_string(),
        once_per_army: false,
        reach: FilterSpec {
            keywords: vec![orders.to.join("/")],
            ..FilterSpec::default()
        },
        only: orders.only.clone(),
    })
}

fn can_buy(source: &SourceSpec, option: &OptionSpec) -> bool {
    let is_listed = |boon: &String| source.only.iter().any(|only| names::same(only, boon));
    source.only.is_empty() || option.boons.iter().any(is_listed)
}
