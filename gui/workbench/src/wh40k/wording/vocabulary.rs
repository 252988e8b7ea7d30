//! The sorts of word that the grammar tells apart.

use super::patterns::contains;
use super::tokens::{Token, has};

/// Words that only rules about attack, save or damage rolls use.
const DICE_WORDS: &str = "damage|save|saves|saving|insv|sv|invulnerable|fnp|critical|cover|toughness|\
    penetration|ap|bs|ws|skill|twin-linked|devastating";
/// Pairs of words that do the same.
const DICE_PAIRS: [(&str, &str); 16] = [
    ("many", "attacks"),
    ("both", "abilities"),
    ("hit|wound", "roll|rolls|modifier"),
    ("no|not", "pain"),
    ("are", "psychic"),
    ("lethal|sustained|additional|extra|automatic", "hit|hits"),
    ("additional|more|fewer", "attack"),
    ("additional|fewer", "attacks"),
    ("attacks|wounds|attack", "characteristic|characteristics"),
    ("automatically|always", "hit|hits|wound|wounds|wounded"),
    ("hit|hits|wound|wounds", "automatically"),
    ("hits", "are|on"),
    ("attack", "sequence|fails"),
    ("reroll|failed", "hits|wounds|misses"),
    ("to", "hit|wound"),
    ("ignore|ignores|ignored", "wound|wounds"),
];

/// Words that cannot be part of a keyword or of a weapon's name.
const GRAMMAR_WORDS: &str = "a|an|the|this|that|those|these|its|it|their|they|your|you|each|every|any|all|one|other|\
    another|such|same|friendly|enemy|unit|units|model|models|bearer|target|targets|targeted|targeting|attack|attacks|\
    weapon|weapons|melee|ranged|has|have|gain|gains|get|gets|can|cannot|is|are|was|were|make|makes|made|equipped|by|of|\
    to|from|for|with|without|within|in|on|at|against|and|or|but|if|while|when|until|unless|instead|as|also|add|subtract|\
    improve|worsen|reduce|increase|reroll|characteristic|characteristics|ability|abilities|keyword|keywords|only|\
    suffer|suffers|select|selected|roll|rolls|which|then|not|next|first|snap|wholly|excluding|before|after|once|\
    does|do|receive|receives|score|scores|ends|end|contains|being|engaged|would|ignore|ignores|army";

/// The keywords of the core rules, which are known in any letter case.
const CORE_KEYWORDS: [&str; 22] = [
    "infantry",
    "monster",
    "vehicle",
    "character",
    "psyker",
    "mounted",
    "beast",
    "swarm",
    "fly",
    "aircraft",
    "titanic",
    "walker",
    "fortification",
    "transport",
    "battleline",
    "daemon",
    "chaos",
    "imperium",
    "possessed",
    "damned",
    "towering",
    "smoke",
];

/// Capitalised words that say how a unit stands, and are none of its keywords.
const STANDINGS: &str =
    "righteous|observer|hidden|bodyguard|leader|warlord|visible|closest|eligible|below";

/// What an attack may lead to without changing its dice.
const HARMLESS: &str = "battle-shock|battle-shocked|move|regains|regain|heals|cp|1cp|destroyed|range|leadership|\
    objective|token|tokens|charge|advance|eligible|engagement|oc|hazard|hazardous|visible|hidden|stratagem|select|test|\
    shoot|fight|fought|only";

/// Whether the token at an index speaks of attack, save or damage rolls.
pub(super) fn is_about_dice(tokens: &[Token<'_>], index: usize) -> bool {
    let token = tokens[index];
    // Half of all tokens are these, so they are spared the tests below.
    if matches!(
        token.word,
        "the"
            | "this"
            | "that"
            | "unit"
            | "model"
            | "of"
            | "in"
            | "and"
            | "or"
            | "it"
            | "is"
            | "if"
            | "you"
            | "your"
            | "one"
            | ","
            | "."
    ) {
        return false;
    }
    let before = index.checked_sub(1).map(|before| tokens[before]);
    let next = tokens.get(index + 1);
    let follows = |words| before.is_some_and(|before| before.is(words));
    let precedes = |words| next.is_some_and(|next| next.is(words));

    let is_bracketed = token.word.strip_prefix('[').is_some_and(|inside| {
        let inside = inside.trim_start_matches(|mark: char| mark.is_control() || mark == ' ');
        inside.starts_with(char::is_alphabetic) && !inside.starts_with("see ")
    });
    let is_ability = is_bracketed && !precedes("weapon|weapons|attack|attacks");
    // Mortal wounds that are only referred to are dealt elsewhere, or by the enemy.
    let is_mortal = token.word == "mortal" && !follows("these|those|such|any|more|a");
    let is_strength = token.word == "strength" && !follows("starting|half|full");
    let is_changed_stat = token.word.starts_with(['+', '-'])
        && token.word.len() > 1
        && !token.word.ends_with('"')
        && precedes("a|s|d|t|w|attack|attacks|wound|wounds");
    let is_set_stat = token.is("a|s|d|t|w")
        && token.is_capital()
        && before
            .is_some_and(|before| before.word.contains(|letter: char| letter.is_ascii_digit()));
    let is_attack_count = token.word == "number"
        && matches!(tokens.get(index + 2), Some(counted) if counted.word == "attacks");
    let is_decided = token.is("determine|determining")
        && tokens[..index].iter().any(|earlier| earlier.is("reroll"))
        && tokens[index..]
            .iter()
            .any(|later| later.is("weapon|attacks|mortal"));
    let is_stealth = token.word == "stealth"
        && !next.is_some_and(|next| next.is_capital() && is_name_word(next));
    let is_modifier = token.word == "modifiers" && !follows("after|before");
    // More of another rule's options may be taken, and this rule does not say what they do.
    let is_wider_choice = token.word == "instead"
        && tokens[index..].iter().take(4).any(|later| later.is("one"))
        && tokens[..index]
            .iter()
            .any(|earlier| earlier.is("abilities"));
    let just_before = &tokens[index.saturating_sub(3)..index];
    let is_second_attack = token.is("shoot|fight") && precedes("again") && !follows("cannot|not")
        || token.word == "time"
            && follows("additional|more|second")
            && just_before.iter().any(|earlier| earlier.is("shoot|fight"))
        || token.word == "fought"
            && follows("already")
            && tokens[..index].iter().any(|earlier| earlier.is("even"));
    is_ability
        || is_second_attack
        || token.word == "precision" && token.is_capital()
        || is_wider_choice
        || is_modifier
        || is_stealth
        || is_mortal
        || is_strength
        || is_changed_stat
        || is_set_stat
        || is_attack_count
        || is_decided
        || token.is(DICE_WORDS)
        || DICE_PAIRS
            .iter()
            .any(|(first, second)| token.is(first) && precedes(second))
}

pub(super) fn has_dice_words(tokens: &[Token<'_>]) -> bool {
    (0..tokens.len()).any(|index| is_about_dice(tokens, index))
}

fn may_change_dice(tokens: &[Token<'_>]) -> bool {
    has_dice_words(tokens)
        || follows_attacks(tokens)
        || tokens.iter().any(|token| token.word == "mortal")
}

/// Whether a sentence may give a clause.
pub(super) fn may_matter(tokens: &[Token<'_>]) -> bool {
    may_change_dice(tokens) || may_change_reach(tokens)
}

/// Whether a sentence may say which weapons can fire, though it changes none of their dice.
fn may_change_reach(tokens: &[Token<'_>]) -> bool {
    tokens.windows(3).any(|words| {
        words[0].is("to") && words[1].is("the") && words[2].is("range")
            || words[1].word.ends_with('"') && words[2].is("r|range")
            || words[0].is("only") && words[1].is("be") && words[2].is("selected|targeted")
            || words[0].is("cannot") && words[1].is("be") && words[2].is("targeted")
            || words[0].is("has|have|the|and") && words[1].is("lone") && words[2].is("operative")
            || words[0].is("with") && words[1].is("snap") && words[2].is("shooting")
            || words[0].is("stratagem") && words[1].is("to") && words[2].is("shoot")
            || words[0].is("eligible") && has(tokens, "shoot") && has(tokens, "advanced")
            || words[0].is("equipped") && words[1].is("with") && words[2].is("the")
    })
}

/// Whether a sentence says what happens each time an attack is made.
pub(super) fn follows_attacks(tokens: &[Token<'_>]) -> bool {
    let is_made = |words: &[Token<'_>]| {
        words[0].is("makes") && words[1..].iter().any(|word| word.is("attack"))
    };
    let is_aimed = |pair: &[Token<'_>]| pair[0].is("attack") && pair[1].is("targets");
    let has_trigger = tokens.windows(4).any(is_made) || tokens.windows(2).any(is_aimed);
    let consequence = tokens.iter().position(|token| token.is(",")).unwrap_or(0);
    has_trigger && !is_harmless(&tokens[consequence..])
}

/// Whether a sentence is about something that only borrows the words of dice: an explosion, room in a
/// transport, what any failed Battle-shock test costs, or which bonuses add up.
pub(super) fn is_bookkeeping(tokens: &[Token<'_>]) -> bool {
    let has_pair = |first, second| {
        tokens
            .windows(2)
            .any(|pair| pair[0].is(first) && pair[1].is(second))
    };
    let only_mortals =
        (0..tokens.len()).all(|index| !is_about_dice(tokens, index) || tokens[index].is("mortal"));
    let is_one_clause = !tokens.iter().any(|token| token.is(","));
    let is_about_infliction = has_pair("automatically", "inflicted")
        || has_pair("no", "mortal") && has_pair("are", "inflicted");
    let follows_any_test = || {
        let mut events = tokens.split(|token| token.is(","));
        has(tokens, "mortal")
            && events.any(|event| {
                matches!(event, [each, time, .., shock, test]
                    if each.is("each") && time.is("time") && shock.is("battle-shock") && test.is("test"))
            })
    };
    (has_pair("deadly", "demise") || is_about_infliction || follows_any_test()) && only_mortals
        || has_pair("these", "mortal") && has_pair("are", "psychic") && is_one_clause
        || has_pair("fast", "dice")
        || has_pair("models", "with")
            && has_pair("wounds", "characteristic")
            && tokens[0].word.parse::<u8>().is_ok()
        || has_pair("number", "of") && has_pair("wounds", "it") && only_mortals
        || has_pair("regains", "up")
            && has_pair("mortal", "wounds")
            && !has(tokens, "suffers")
            && only_mortals
        || tokens.iter().any(|token| token.is("transport|capacity"))
            && has_pair("with", "a")
            && has_pair("wounds", "characteristic")
        || has_pair("space", "of") && has_pair("take|takes", "up")
        || has_pair("not", "cumulative") && is_one_clause
}

/// Whether a sentence leaves what is gained to a table below it.
pub(super) fn promises_a_table(tokens: &[Token<'_>]) -> bool {
    let has = |words| tokens.iter().any(|token| token.is(words));
    has("bonus|bonuses|benefits") && has("shown|listed|table") && has("below")
}

/// Whether some words send the reader elsewhere for what a rule does.
pub(super) fn points_elsewhere(tokens: &[Token<'_>]) -> bool {
    tokens.windows(3).any(|words| {
        words[0].is("described") && words[1].is("in") && words[2].is("full")
            || words[0].is("the") && words[1].is("relevant") && words[2].is("table")
            || words[0].is("resolve") && words[1].is("its") && words[2].is("effects")
            || words[0].is("once") && words[1].is("activated")
    })
}

/// Whether some words bring another rule to bear, and do not say what that one does.
///
/// A word such as Afflicted has a switch in the rule that explains it. That switch would not charge
/// a stratagem's price, so more counts of a stratagem.
pub(super) fn turns_on_another_rule(tokens: &[Token<'_>], is_stratagem: bool) -> bool {
    const OF_ANY_RULE: [&str; 2] = ["both active", "active for your|that|this unit"];
    const OF_A_STRATAGEM: [&str; 6] = [
        "is|are afflicted",
        "active in addition",
        "ability applies to",
        "select one additional",
        "issue 1|one|an order",
        "to the contagion range",
    ];
    let more = OF_A_STRATAGEM.iter().filter(|_| is_stratagem);
    let phrases = OF_ANY_RULE.iter().chain(more);
    tokens.split(|token| token.is(",|.|:|;")).any(|clause| {
        let mut statement = clause.split(|token| token.is("if|while|when"));
        let statement = statement.next().unwrap_or_default();
        let is_a_description = contains(statement, "that is|are afflicted");
        !is_a_description && phrases.clone().any(|phrase| contains(statement, phrase))
    })
}

pub(super) fn is_harmless(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| token.is(HARMLESS))
}

pub(super) fn is_name_word(token: &Token<'_>) -> bool {
    token.is_word() && !token.is(GRAMMAR_WORDS)
}

pub(super) fn is_keyword(token: &Token<'_>) -> bool {
    let singular = token.word.strip_suffix('s').unwrap_or(token.word);
    let is_core = || CORE_KEYWORDS.contains(&singular) || CORE_KEYWORDS.contains(&token.word);
    (token.is_marked || token.is_capital() || is_core()) && is_name_word(token)
}

/// Whether a test such as `Monster/Vehicle` has only keywords of the core rules.
pub(super) fn are_core_keywords(test: &str) -> bool {
    test.split(['/', ' ']).all(|word| {
        let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
        let is_it =
            |core: &str| core.eq_ignore_ascii_case(word) || core.eq_ignore_ascii_case(singular);
        CORE_KEYWORDS.into_iter().any(is_it)
    })
}

/// Whether a word before `unit` says how it stands for now, as `shaken` or `Battle-shocked` does.
pub(super) fn is_standing(token: &Token<'_>, next: Option<&Token<'_>>) -> bool {
    if !is_name_word(token) || token.is("non-") || CORE_KEYWORDS.contains(&token.word) {
        return false;
    }
    let is_last = !next.is_some_and(is_keyword);
    let is_participle = token.word.ends_with("ed") && is_last;
    token.word == "battle-shocked"
        || !is_keyword(token)
        || !token.is_marked && (is_participle || token.is(STANDINGS))
}
