//! The causes of [`Error::Invalid`](crate::Error::Invalid).

use core::fmt;

/// Declares each cause beside its text.
macro_rules! causes {
    ($($(#[$doc:meta])* $name:ident => $text:literal,)*) => {
        /// Why the parts of an input do not fit together. It displays as a sentence for the user.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])* $name,)*
        }

        impl fmt::Display for Cause {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => $text,)*
                })
            }
        }
    };
}

causes! {
    /// A text is the key of no variant of the enum that it was parsed as.
    UnknownKey => "this name is not known",

    // Dice
    /// An [`Amount`](crate::dice::Amount) has one-sided dice, or too many totals.
    UnfitDice => "dice need two sides or more, and can be no more than 12D6",
    /// A text is neither a number nor dice.
    UnreadableAmount => "expected a number up to 32,767, or dice such as D6+1",

    // Sampling
    /// Two tallies come from different seeds.
    DifferentSeeds => "tallies from different seeds cannot be merged",
    /// A tally has too few trials for an error bar.
    TooFewTrials => "an estimate needs at least two trials",
    /// The spreads do not make up whole rounds.
    WrongNumberOfSpreads => "each of 1 to 101 rounds needs a spread for every squad and one for the army",

    // Attacks
    /// A weapon ability is not one that the kernel simulates.
    UnknownAbility => "this weapon ability is not known",
    /// An effect was given target keywords twice.
    KeywordsGivenTwice => "this ability names its own keywords, and cannot be limited to others",
    /// Strength against Toughness is a condition of something other than the wound roll.
    MisplacedStrengthCondition => "only a change to the wound roll can depend on Strength against Toughness",
    /// Mortal wounds are a condition of something other than Feel No Pain.
    MisplacedMortalCondition => "only Feel No Pain can be limited to mortal wounds",
    /// An invulnerable save is a condition of something other than a re-roll of all such saves.
    MisplacedInvulnerableCondition => "only a re-roll of saves, and not of a single one, can be limited to invulnerable saves",
    /// A situation holds a condition that the kernel works out by itself.
    NotASituation => "a situation describes the table, not the weapon or its wounds",
    /// A single save is re-rolled, and saves of 1 are too.
    ConflictingSaveRerolls => "re-rolling a single save cannot be combined with re-rolling saves of 1",
    /// A volley would take more than a few seconds to solve.
    VolleyTooLarge => "this volley is too large to work out exactly; use fewer attacks or a smaller target",

    // Army rules
    /// A unit of a ledger has no copies.
    NoCopies => "every unit needs more than 0 copies",
    /// A number of a ledger is infinite or not a number.
    NotFinite => "a line's weight, a grant, a multiplier or a return is not a finite number",
    /// A leader names a unit that the army lacks.
    UnknownBodyguard => "a leader's bodyguard is not in the army",
    /// A rule builds on one that is no earlier mix.
    RuleOutOfOrder => "a rule can only follow or improve a mix that comes before it",
    /// The mixes of a ledger have too many joint outcomes.
    TooManyCombinations => "the rules have too many combinations of options",
    /// A budget's uses or costs are out of range.
    UnfitBudget => "a budget's uses must be from 0 to a million, and its costs more than 0",

    // Dominions
    /// Only Dominions 6 has this spell or aura.
    NotInDominions5 => "it is not in Dominions 5",
    /// A commander is led, or a squad is led by something that is no commander.
    UnfitCommander => "only a squad can be led, and only by a commander in its army",
    /// The squad in focus is not in the army.
    UnknownFocus => "the squad in focus is not in the army",
    /// A source is aimed at a squad that the army lacks.
    UnknownTarget => "a source is aimed at a squad that is not in the army",

    // The phase battle
    /// An army has no troops.
    EmptyArmy => "the army is empty: it needs at least one troop",
    /// A regiment names a unit that the rules lack.
    UnknownUnit => "a regiment's unit is not in the rules",
    /// An army has two regiments of one unit type.
    RepeatedUnitType => "an army can have only one regiment of each unit type",
    /// The special events multiply strength too much.
    EventsTooStrong => "together, the events can multiply strength by 1,000 at most",

    // The effects of unit rules
    /// A die is set to 6 in a roll that does not allow it.
    UnfitRollForSix => "only a hit, wound, save or damage die can be set to 6",
    /// One die of a total is re-rolled in a roll that is no total.
    UnfitRollForOneDie => "only a roll for attacks or damage has several dice to re-roll one of",
    /// An effect that acts before an attack is allocated is limited to some of the target's models.
    UnfitChangeForModels => "only a change to saves, AP, damage or Feel No Pain can be limited to some models",
    /// More than one model of a unit has a fragile invulnerable save.
    SeveralFragileSaves => "only one model in a unit can have a fragile invulnerable save",

    // Dominions battle spells
    /// A source's caster is no commander of the casters' army.
    UnknownCaster => "a source is cast by someone who is no commander of the casters' army",
    /// The casters' army has casters of its own.
    NestedCasters => "the casters' army cannot have casters of its own",

    // The Dominions field
    /// A field's armies are not both of Dominions 6, under the same rules.
    UnfitRulesForField => "both armies on a field need the same rules, of Dominions 6",
    /// A unit names a weapon or a shape that the armoury lacks.
    NotInArmoury => "a unit's weapon, mount or next shape is not in the armoury",
    /// A shape turns into itself or an earlier one, or a mount is mounted or is larger than its rider was told.
    UnfitShape => "a shape can only turn into one that comes after it in the armoury, and a mount cannot ride or be larger than the one that its rider was seated on",
    /// A caster is no commander, or has been given twice.
    UnfitCaster => "each caster must be a commander of his own on the field",
    /// An army on a field has an aura among its sources, or casters beside it.
    UnfitSourceForField => "on a field an aura needs a unit to bear it, and a caster must stand in an army",

    // Turns
    /// Volleys at one target of a turn disagree about its wounds.
    DifferentTargets => "the volleys at one target must all find it with the same wounds",
    /// A strike names a target or a stratagem that the turn lacks, or has a table of another length.
    UnfitStrike => "a strike needs a target and a stratagem of its turn, and a table for that target's track",
    /// The steps of a plan use something twice, or cost too many command points.
    IllegalPlan => "these steps are no legal plan for this turn",
    /// A target's worth is negative or not finite, or its chance is not from 0 to 1.
    UnfitWorth => "a target's worth must be finite and not negative, and its chance from 0 to 1",

    // Play with outside input
    /// A snapshot is of another battle, or has been altered.
    UnfitSnapshot => "this is no snapshot of this battle",
    /// Something was to happen to a squad or a unit that is not on the field.
    NotOnTheField => "there is no such squad or unit on the field",
    /// Something was to happen in a battle that is over.
    BattleIsOver => "the battle is over",
    /// An enchantment or an aura was to be cast once.
    NotACast => "only a spell with an area can be cast between rounds",
    /// More dice were needed than were rolled on the table.
    TooFewDice => "more dice are needed than were given",
    /// A die from the table shows a face that it does not have.
    UnfitFace => "a die shows a face that it does not have",
}
