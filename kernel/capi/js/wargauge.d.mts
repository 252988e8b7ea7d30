// This file is generated: change kernel/capi/src instead.
// A field that is left out or 0 takes its usual value. Bad input throws an Error.

export type Seed = number | bigint;
/** A number, or dice such as "D6+1". */
export type Amount = number | string;
/** An array, or one text with commas. */
export type Words = string | string[];
/** A set as bits, by the indices of its members. */
export type Bits = number | bigint;

/** A true 0, for any number that takes its usual value when it is 0. */
export const ZERO: -2147483648;

/** Starts the module that comes with this file, or one from the bytes of a wargauge.wasm. */
export function load(bytes?: BufferSource): Promise<Wargauge>;

export interface Wargauge {
  /** Rolls a volley die by die. */
  playAttack(scenario: Volley): Event[];
  /** The exact odds of a volley. */
  solveAttack(scenario: Volley): Odds;
  /** Plays one battle. */
  playBattle(scenario: Battle): Event[];
  /** Samples many battles. */
  solveBattle(scenario: Battle): Wins;
  /** Takes a battle from its `state`, applies the game's own events, and plays on. */
  stepBattle(scenario: Battle, step: Phases): BattleState;
  /** How much of a battle a unit spends shooting and fighting, and its Soak and Score. */
  solveBattlefield(scenario: Battlefield): Presence;
  /** Which dice of a first roll for blessings to keep. */
  keepBlessings(scenario: Blessings): Kept;
  /** The exact odds of Blessings of Khorne. */
  solveBlessings(scenario: Blessings): BlessingOdds;
  /** The exact odds of any weapon against any unit. */
  solveBlow(scenario: Blow): BlowOdds;
  /** `appraise` gives the lines of the unit at an index with a set of boons. It is asked each thing once. */
  settleBooks(books: Books, appraise: (unit: number, boons: bigint) => Lines): Settled;
  /** Works out an expression from dice that were rolled on a table. It must give the sides of each. */
  readDice(expression: string, table: Table): number;
  /** Rolls an expression. Each seed gives a roll of its own. */
  rollDice(expression: string, seed: Seed): number;
  /** The exact odds of an expression such as `2d6 + 1`, `drn` or `4d6kh3`. */
  solveDice(expression: string): Distribution;
  /** The odds of an army under the full rules. */
  solveDominions(scenario: Dominions): Fates;
  /** Takes a battle from its `state`, applies the game's own events, and plays on. */
  stepDominions(scenario: Dominions, step: Rounds): HostState;
  /** The exact odds of what the attacker's Hazardous weapons, and its own rules, do to it. */
  solveHazards(scenario: Engagement): Odds;
  /** Rolls one unit's attacks on another, die by die. */
  playEngagement(scenario: Engagement): Event[];
  /** The exact odds of one unit against another. */
  solveEngagement(scenario: Engagement): Odds;
  /** Plays one battle on a field from its start. What is kept of it changes no roll. */
  playField(scenario: Field, watch: Watch): Film;
  /** Who wins a battle on a field, and at what cost. */
  solveField(scenario: Field): FieldOdds;
  /** The exact odds of one spell's hit on one unit. */
  solveHit(scenario: Hit): HitOdds;
  /** Values each rule at its odds, and credits the units that make it happen. It is the short form of `settleBooks`. */
  settleLedger(scenario: Ledger): Values;
  /** The rounds in which a mage casts, as fatigue and gems allow. A script that he cannot cast is refused. */
  castScript(scenario: Mage): Casts;
  /** The chance that a manoeuvre succeeds. */
  solveManoeuvre(scenario: Manoeuvre): Chance;
  /** Adds the mission to a unit's lines. */
  solveMission(scenario: Mission): MissionLines;
  /** Plays one battle with real dice. */
  playMorale(scenario: Morale): Event[];
  /** The rout curve: exact for a commander, and sampled for a squad. */
  solveMorale(scenario: Morale): Curve;
  /** The exact odds of a ritual's test. */
  solveRitual(scenario: Ritual): RitualOdds;
  /** The cheapest sets of strikes that destroy a target with a chance. */
  commit(scenario: Turn, commit: Commit): Commitments;
  /** The best plan of a turn: exact for up to 8 attackers, and otherwise searched, with a bound. */
  solveTurn(scenario: Turn): Plan;
}

/** A weapon of Dominions. With no range, it is for melee. */
export interface Armament {
  /** What a hit does, in up to eight parts. The first, which is usually a `blow`, takes its owner's strength. A later one falls on the same unit or, if it has an area, round the same square. */
  parts: Source[];
  /** Its length in melee. */
  length?: number;
  /** The squares that it is shot. */
  range?: number;
  /** For a thrown weapon, whose range is its owner's strength divided by this. */
  range_divisor?: number;
  /** What it adds to attack or, if it is a missile, to precision. */
  attack?: number;
  /** What it adds to defence. */
  defence?: number;
  /** What it takes off its owner's strength, for a weapon such as a fist whose damage is below 0. */
  damage_penalty?: number;
  /** The blows or missiles of one action; 0 is 1. */
  blows?: number;
  /** The rounds that a shot takes; 0 is 1. */
  reload?: number;
  /** Its shots or, in melee, the hits after which it is gone; 0 is no limit. */
  ammo?: number;
  /** How much of its owner's strength it adds: one of `full`, `half`, `third`, `none`; null is the first. */
  strength?: string;
  /** Any of `two-handed`, `intrinsic`, `charge`, `heavy`, `no-repel`, `unrepellable`, `ignores-shields`, `flail`, `used-in-melee`. */
  qualities?: Words;
  /** The fatigue that each use adds, as a breath does. */
  fatigue?: number;
}

/** One side. */
export interface Army {
  /** Its regiments. */
  regiments?: Regiment[];
  /** Or the troops of a random army. */
  random_size?: number;
  /** Its morale in hundredths; 0 is 10,000. */
  morale?: number;
}

/** How often some boons are on, and who is credited. */
export interface ArmyRule {
  /** A weighted `mix` of choices; an `aura` of its enablers; `improving` the odds of an earlier mix; a `budget` of uses; a `grant` of points; or a `multiplier` on its enablers. */
  mechanism: string;
  /** Its options. */
  choices?: Choice[];
  /** A budget's uses. */
  sources?: Uses[];
  /** A budget's prices. */
  prices?: Price[];
  /** A grant's points, or a multiplier's factor. */
  amount?: number;
  /** The share of the time for which it is on; 0 is 1. */
  share?: number;
  /** Who can gain. */
  receivers?: Filter;
  /** Who switches it on. */
  enablers?: Filter;
  /** The rule that it improves, or whose option a mix follows, from 1. */
  earlier?: number;
  /** How many other enablers it needs first. */
  slot?: number;
  /** The enablers that count double for that. */
  counted_twice?: Filter;
  /** The dial that it is on, if any: `marks`, `rounds`, `states`, `aura`, `enabler`, `orders`, `spawn`, `move`, `faction`, `loadouts`, `abilities`, `leaders`, `transports`, `mission`, `detachment`. */
  dial?: string;
  /** `receivers`, `enablers`, or the dial by which the enablers are credited. Null is as its mechanism has it. */
  credit?: string;
}

/** Two armies. Where there are no units, terrains or events, the standard ones are used. */
export interface Battle {
  /** 1 or 2 for the side that attacks; 0 is random. */
  attacker?: number;
  /** The first side. */
  first: Army;
  /** The second side. */
  second: Army;
  /** Units of your own. */
  units?: Soldier[];
  /** Terrains of your own. */
  terrains?: Factors[];
  /** Special events of your own. */
  events?: Factors[];
  /** True to have no special events. */
  no_events?: boolean;
  /** The terrain, from 1; 0 is random. The standard ones are plains, a river crossing, hills and mountains. */
  terrain?: number;
  /** The morale, in hundredths, at or below which an army is beaten. */
  rout_at?: number;
  /** The battles to sample; 0 is 10,000. */
  trials?: number;
  /** The seed of the trials or the replay. */
  seed?: Seed;
  /** To solve or play from a state of `stepBattle` on, or to step from it. None is the start. */
  state?: number[];
}

/** A phase battle as it stands. */
export interface BattleState {
  /** Copy this, to give it to the next call or to save it. */
  state: number[];
  /** What happened in those phases. */
  events: Event[];
  /** The phases that have been played. */
  phases: number;
  /** 0 or 1 for the side that has won, or -1. */
  winner: number;
  /** The side that attacks, from 0. */
  attacker: number;
  /** The terrain, from 0. */
  terrain: number;
  /** How many of the table's dice were drawn. */
  dice_used: number;
  /** The first side's morale, in hundredths. */
  first_morale: number;
  /** The second side's. */
  second_morale: number;
  /** The first side's troops of each unit. */
  first: number[];
  /** The second side's. */
  second: number[];
}

/** A unit on a typical battlefield. */
export interface Battlefield {
  /** `gap` and `enemy-advance` in inches, and `objective` in points, each up to 1,000; or the shares `attrition`, `sight`, `good-position`, `contact` and `shock-tests`. */
  settings?: Setting[];
  /** The unit. */
  bearing: Bearing;
  /** What it rides in the first round, if anything. */
  transport?: Bearing;
  /** Its models; 0 is 1. */
  models?: number;
  /** The Objective Control of all its models, before the bearing's. */
  own_control?: number;
  /** The range of one of its guns, in inches. */
  range?: number;
  /** True if that gun has Assault. */
  assault?: boolean;
  /** The enemy's effort to destroy it, in points of attackers times their attacks. */
  effort?: number;
  /** Its wounds, if it heals. */
  wounds?: number;
  /** What it heals in each round. */
  healed?: number;
  /** The rounds in which nothing can hurt it. */
  sheltered_rounds?: number;
  /** The modifier of a battle-shock test that it forces on the whole enemy army. */
  shock_modifier?: number;
}

/** How a unit moves, and holds objectives. */
export interface Bearing {
  /** Inches of Move. */
  movement: number;
  /** Its Leadership; 0 is 7. */
  leadership?: number;
  /** Objective Control for each model. */
  objective_control?: number;
  /** Dice added to battle-shock tests. */
  shock_dice?: number;
  /** Added to charge rolls. */
  charge_bonus?: number;
  /** True if it re-rolls charges. */
  reroll_charge?: boolean;
  /** True if it re-rolls advances. */
  reroll_advance?: boolean;
  /** True if it may charge after advancing. */
  charge_after_advance?: boolean;
  /** True if all its guns fire after advancing. */
  shoot_after_advance?: boolean;
  /** True if it may arrive by Deep Strike. */
  deep_strike?: boolean;
}

/** The price of a blessing. Warp Blades is a pair from 5, or a triple from 2. */
export interface Blessing {
  /** The lowest face of a pair that pays; 0 is none. */
  pair_from?: number;
  /** The lowest face of a triple that pays; 0 is none. */
  triple_from?: number;
}

/** The exact odds of blessings. */
export interface BlessingOdds {
  /** The chance that the first two are both bought. */
  both: number;
  /** The chance of each, in order of preference. */
  active: number[];
}

/** A round's roll for blessings. */
export interface Blessings {
  /** How many dice; 0 is 8. */
  dice?: number;
  /** Up to six blessings, the most wanted first. */
  prefer: Blessing[];
  /** How many dice can be rolled again, with best play. */
  rerolls?: number;
  /** A first roll, for `keepBlessings`. */
  faces?: number[];
  /** True to re-roll by a rule of thumb, and not with best play. */
  simple?: boolean;
}

/** One swing or shot between two fresh units of Dominions 6, by the first part of its weapon. A swing has its charge. A shot is taken to land in the target's square, which is full of its like. */
export interface Blow {
  /** Who strikes. */
  attacker: Troops;
  /** The index of its weapon, from 0. Its mount's follow its own. */
  weapon?: number;
  /** Who is struck. */
  target: Troops;
  /** As on a field. */
  assumptions?: Words;
}

/** The exact odds of a blow. */
export interface BlowOdds {
  /** The chance that awe stops it. */
  awed: number;
  /** That a repel stops it, if awe has not. */
  repelled: number;
  /** That it goes to the target's mount. An area strikes both. */
  mount_chance: number;
  /** What it does if it goes to the target, and then if it goes to any mount. */
  victims: Victim[];
}

/** An army with up to 64 boons and 32 rules. */
export interface Books {
  /** The units. */
  units: Entry[];
  /** What the rules can give. */
  boons?: Boon[];
  /** The rules. */
  rules?: ArmyRule[];
  /** Where the dials start: `off`, or `as-played` with every rule at its odds. Null is `as-played`. */
  preset?: string;
  /** Dials to set, from 0 to 1. */
  dials?: Setting[];
  /** The weights of `kill`, `soak`, `score`, `spawn` and `support`. */
  weights?: Setting[];
}

/** Something that a rule gives. What it does to the dice is for the caller to appraise. */
export interface Boon {
  /** Who can have it. */
  receivers?: Filter;
  /** True if a leader that a budget buys it for shares it with its unit. */
  shared?: boolean;
  /** The share of its value that the unit gives again, as Spawn. */
  returns?: number;
}

/** What a mage does with his script. */
export interface Casts {
  /** For each round from 0, the index in the script of what he casts, or -1. */
  casts: number[];
  /** The fatigue of one cast of each spell. */
  fatigues: number[];
  /** His penetration with each. */
  penetrations: number[];
}

/** One exact chance. */
export interface Chance {
  /** From 0 to 1. */
  chance: number;
}

/** One of a rule's options. */
export interface Choice {
  /** Its weight in a mix, or its odds in a budget; 0 is 1. */
  weight?: number;
  /** The boons that it gives, as bits by their indices. */
  boons: Bits;
}

/** What a rule gives, to whom and when. A test of keywords is written like `INFANTRY/BEAST & non-FLY`. */
export interface Clause {
  /** An `attack` or `defence` effect, `cover`, `stealth`, `wounds`, `fragile-invulnerable`, `mortal-wounds`, `self-harm` for mortal wounds on its own unit, or `again` to attack a second time. */
  grant: string;
  /** The effect. */
  effect?: Effect;
  /** The roll for mortal wounds. */
  mortal_wounds?: MortalRoll;
  /** What is added to each model's Wounds. */
  wounds?: number;
  /** The owner's `model` or its `unit`; or its `friends` as well, or only `other-friends`. Null is `unit`. */
  recipient?: string;
  /** Conditions that must all hold. */
  when?: Words;
  /** A test of the whole unit's keywords. */
  units?: string;
  /** A test of each member's. */
  models?: string;
  /** A test of the enemy's. */
  against?: string;
  /** A test of a weapon's name, or of an ability in square brackets. */
  weapons?: string;
  /** It holds while a leader passes this test. */
  led_by?: string;
  /** True if it holds only while its owner leads a unit. */
  leading?: boolean;
  /** True if it holds only when the rule is switched on. */
  on_a_switch?: boolean;
  /** The rule's option that it belongs to, from 1; 0 is all. */
  option?: number;
  /** Facts of the table that must all be true, such as `within 9, enemy-below-half-strength`. */
  needs?: Words;
  /** It holds while the unit has a model that passes this test. */
  contains?: string;
  /** It holds while the unit or one of its supporters passes this test. */
  near_friend?: string;
  /** It begins once its owner has made its `shooting` or its `melee` attacks. */
  follows?: string;
  /** True if its option costs nothing, so that the unit takes the best one by itself. */
  free_choice?: boolean;
  /** Only the best `weapon` gains, or the best `model`. */
  one_of?: string;
  /** Its bonus is multiplied by the `models`, `enemy-models`, `models-lost` or `wounds-lost`. */
  for_each?: string;
  /** How many of those make one time; 0 is 1. */
  every?: number;
  /** The most times; 0 is any number. */
  most_times?: number;
}

/** A target that is to be destroyed for as few points as can be. */
export interface Commit {
  /** Its index, from 0. */
  target?: number;
  /** The chance that is wanted; 0 is 90%. */
  chance?: number;
  /** The points of each attacker. */
  prices: number[];
  /** How many of the cheapest sets to give, up to 64; 0 is 5. */
  sets?: number;
}

/** Sets of strikes, the cheapest first. If none reaches the chance, there is only the nearest. */
export interface Commitments {
  /** The price of each set. */
  points: number[];
  /** What it spends. */
  command_points: number[];
  /** Its chance of destroying the target. */
  wipes: number[];
  /** How many steps it has. */
  lengths: number[];
  /** The steps of every set, one set after another. */
  steps: number[];
  /** True if the odds are exact and the search was complete. */
  exact: 0 | 1;
}

/** A spell of a script: what it asks of its caster and, on a field, what it does. */
export interface Cost {
  /** Its path and level, and perhaps a second, such as `death 2, air 1`. */
  paths: Words;
  /** Its listed fatigue, apart from that of its gems. */
  fatigue?: number;
  /** The gems of its first path that it takes. */
  gems?: number;
  /** True if it is never repeated, as an enchantment is not. */
  once?: boolean;
  /** What it does, in the way of a weapon's parts. A part's `level` is its caster's unless it is given, and his bonus is added to its penetration. */
  parts?: Source[];
  /** The squares that it reaches; 0 is anywhere. At `ZERO` it falls round the caster. */
  range?: number;
  /** What it adds to his precision. From 100 it never misses. */
  precision?: number;
  /** Its casting time, in percent of a round; 0 is a round, or longer with gems. */
  time?: number;
  /** The spell at 0, 1, 2 and more levels beyond those that it needs, for a mage whose level may change in the battle. Only their parts and ranges are read, and the last serves for any higher level. */
  versions?: Cost[];
}

/** The values at the end of each round. */
export interface Curve {
  /** The trials, or 0 if it is exact. */
  trials: number;
  /** The share that has routed. */
  routed: number[];
  /** Its standard error. */
  errors: number[];
  /** The exact mean malus of a unit that never leaves. */
  malus: number[];
}

/** The damage of one hit. */
export interface Damage {
  /** The damage before the dice. */
  amount: number;
  /** `piercing` or `negating`; null meets all of the protection. */
  armour?: string;
  /** One of `fire`, `cold`, `shock`, `poison`, `acid`. */
  element?: string;
  /** Any of `slash`, `pierce`, `blunt`. */
  edges?: Words;
  /** The traits against which it is multiplied. */
  multiplied_against?: Words;
  /** By how much; 0 is 2. */
  multiplier?: number;
  /** True to deal 1 at most. */
  capped?: boolean;
  /** True if magic resistance only halves it. The source needs a `penetration`. */
  halved_if_resisted?: boolean;
  /** True if it is not magical, as that of most weapons is not. */
  mundane?: boolean;
  /** What it is taken as: one of `wounds`, `fatigue`, `paralysis`, `drain`, `partial-drain`, `false`, `weakness`; null is the first. */
  harm?: string;
}

/** The exact odds of every value of an expression. */
export interface Distribution {
  /** The value of the first. */
  lowest: number;
  /** The average. */
  mean: number;
  /** The variance. */
  variance: number;
  /** The chance of `lowest`, of one more, and so on. */
  odds: number[];
}

/** A Dominions battle under the full rules. */
export interface Dominions {
  /** Dominions 6 or 5; 0 is 6. */
  game?: number;
  /** `full`, `manual` or `classic`; null is `full`. */
  rules?: string;
  /** Switches to turn on, with commas between them: `fled-leave`, `worn-down`, `small-squads`, `morale-phase`, `random-order`, `average-cap`, `army-rout`, `fled-are-losses`, `wounds-ignored`, `problems-linger`, `decay-first`, `later-wear`, `remnants-always-check`, `step-of-one`, `fear-stacks`, `only-winds-scatter`, `aura-per-square`, `harsh-aura`, `nearest-tier`, `no-squad-limit`, `thirty-is-fearless`, `unnatural-are-fearless`, `any-fear-checks`, `frighten-forces-no-check`, `wear-at-any-morale`, `mindless-linger`, `defence-counts-quarter`, `fear-strikes-mounts`, `levels-penetrate`, `enchantments-end`, `leadership-limits`. */
  rules_on?: Words;
  /** Switches to turn off. */
  rules_off?: Words;
  /** The army whose fate is wanted. */
  army: Host;
  /** The casters' own army, if a source is to end with its caster. */
  casters?: Host;
  /** How many rounds to solve, from round 0 or from the state's coming round; 0 is 101. */
  rounds?: number;
  /** The trials; 0 is 10,000. */
  trials?: number;
  /** Up to 4,096 trials over which luck is evened out, for a smaller error; 0 is independent trials. Let there be twenty blocks or more. */
  block?: number;
  /** To solve from a state of `stepDominions` on, or to step from it. None is the start. */
  state?: number[];
  /** The seed of the trials or the play. */
  seed?: Seed;
}

/** A change to an attack, and when it applies. */
export interface Effect {
  /** What `change` adds, sets or divides by. A positive number is better for whoever owns the stat. For a re-roll it is 1 for ones, 2 for failures, 3 for all but criticals, 4 for a single die, or 5 for ones and twos. */
  value?: number;
  /** `attacks`, `strength`, `toughness`, `damage` or `allocated-damage`, perhaps after `set-`, `multiply-` or `divide-`; `skill`, `hit`, `critical-hit`, `wound`, `critical-wound`, `ap`, `save`, `save-up-to`, `invulnerable` or `feel-no-pain`; `reroll-` and then `attacks`, `hits`, `wounds`, `saves` or `damage`; `ignore-` and then `skill`, `hit`, `wound`, `strength`, `ap` or `damage`; `set-skill`, `set-ap` or `set-save`; `hit-to-six`, `wound-to-six`, `save-to-six` or `damage-to-six`; `reroll-one-attacks-die` or `reroll-one-damage-die`; `critical-if-hit` or `critical-if-wound`; `critical-wound-` and then `ap`, `set-ap`, `damage`, `precision`, `mortals` or `mortals-instead`; `overwatch-hit`, `nullify-failed-saves`, `save-roll`, `range`, `mortal-wounds-from`, `most-mortal-wounds` or `cannot-attack`; or a weapon ability as printed. */
  change: string;
  /** Conditions that must all hold, with commas between them, such as `ranged, half-range`. */
  when?: Words;
  /** The target's keywords that it is limited to, such as `MONSTER/VEHICLE`. */
  against?: string;
  /** The attacker's keywords that it is limited to. */
  by?: string;
  /** For `mortal-wounds-from`, what a die that shows `value` or more deals: a number or dice. For `critical-wound-mortals` and `critical-wound-mortals-instead`, what a critical wound deals. */
  wounds?: Amount;
}

/** One unit attacking another in one phase, with the rules of both. */
export interface Engagement {
  /** 11 or 10; 0 is 11. */
  edition?: number;
  /** The attacker. */
  attacker: Party;
  /** The target. */
  target: Party;
  /** True to fight, and 0 to shoot. */
  melee?: boolean;
  /** What is true on the table, such as `cover, half-range`. */
  situation?: Words;
  /** Further effects on every weapon. */
  effects?: Effect[];
  /** Dice from a table for a replay, in place of the seed's. */
  table?: Table;
  /** The seed of a replay. */
  seed?: Seed;
  /** How far apart the two are, in inches, which decides range and rules that ask; 0 is not known. */
  distance?: number;
}

/** A unit in the whole ledger. */
export interface Entry {
  /** Its name. */
  name?: string;
  /** Its keywords, with commas between them. */
  keywords?: Words;
  /** The names of its rules. */
  abilities?: Words;
  /** Its models, where a price depends on their number. */
  models?: Model[];
  /** How many of it the army has; 0 is 1. */
  copies?: number;
  /** The unit that it leads, from 1; 0 is none. */
  bodyguard?: number;
  /** True for an ally, which no rule touches. */
  ally?: boolean;
  /** Its lines with each set of boons that has been asked for. */
  appraisals?: Lines[];
}

/** A terrain or a special event. Factors are in thousandths, and 0 stands for 1,000. */
export interface Factors {
  /** A terrain's factor on the attacker, or an event's on the side that it befalls. */
  factor?: number;
  /** A terrain's factor on the defender. */
  defender_factor?: number;
}

/** What has become of an army by the end of each round. Each round has a value for each squad, and then one for the whole army: see `columns`. */
export interface Fates {
  /** The values of one round, which is one more than the squads. */
  columns: number;
  /** The trials. */
  trials: number;
  /** The share that has routed. It is exact for a squad that can be solved so. */
  routed: number[];
  /** Its standard error, which is then 0. */
  errors: number[];
  /** The chance that over half has routed. */
  over_half: number[];
  /** The share that has fallen. */
  dead: number[];
  /** The share that routed for want of a leader. */
  leaderless: number[];
  /** The share that routed with the army. */
  swept_away: number[];
  /** The morale with which each kind of unit starts, one squad after another. */
  morales: number[];
  /** For each squad: 1 if no commander can lead it, 2 if it is beyond their leadership, or else 0. */
  leaderships: number[];
}

/** Two armies of Dominions 6, of up to 2,000 units each, that deploy, move and fight. Their squads are numbered from 0 through both armies, and so are their units. */
export interface Field {
  /** The army on the left. Its sources fall on itself. */
  first: Host;
  /** The army on the right. */
  second: Host;
  /** True if the first defends. In a stalemate, the attacker routs first. */
  first_defends?: boolean;
  /** Alternatives to the choices that no source settles: any of `even-strikes`, `fast-steps`, `single-steps`, `slow-flight`, `four-neighbours`, `nearest-enemy`, `squads-keep-pace`, `no-sidestep`, `morale-first`, `victims-alike`, `parry-stops-repel`, `repel-wins-ties`, `repel-penalty-lasts`, `riders-charge-alone`, `slow-trample`, `helpless-defend`, `deaths-are-no-wounds`, `only-dead-count`, `cornered-strike`, `aim-at-random`, `no-casting-in-melee`, `interruption-costs`, `casting-can-kill`. */
  assumptions?: Words;
  /** The rules of morale: `full`, `manual` or `classic`; null is `full`. Those for wounds and routs are always on. */
  rules?: string;
  /** Switches to turn on, as for an army that stands. */
  rules_on?: Words;
  /** Switches to turn off. */
  rules_off?: Words;
  /** The trials; 0 is 10,000. */
  trials?: number;
  /** The seed of the trials or the play. */
  seed?: Seed;
  /** The units that spells summon, raise or turn others into. Room for those who are summoned is numbered after both armies. */
  shapes?: Troops[];
  /** Lowers the summoned units that an army has room for at once, to save memory; 0 leaves 150 for each summoner. */
  most_summons?: number;
}

/** Something that a hit does only on a field. */
export interface FieldEffect {
  /** `grant` gives `buffs`. `heal`, `refresh`, `images`, `break-armour` and `blink` take an `amount`, and `kill`, `send-home`, `petrify`, `duel` and `charm` take nothing. `life-or-death` kills with `percent`, or else heals the `amount`. `transform`, `raise-slain`, `summon` and `summon-at-edge` take a `shape`, and a summons brings one unit for each bolt. `cloud` lays a `cloud`. */
  name: string;
  /** The hit points, fatigue, images, roll against armour or squares; a cloud's level; or the power of a granted fire shield or astral shield. */
  amount?: number;
  /** The chance of death, for `life-or-death`. */
  percent?: number;
  /** Any of `blessed`, `luck`, `twist-fate`, `air-shield`, `regeneration`, `reinvigoration`, `flight`, `floating`, `ethereal`, `blur`, `displacement`, `invisible`, `protective-force`, `invulnerability`, `lesser-invulnerability`, `precision`, `wind-guide`, `strength`, `magic-resistance`, `courage`, `bloodlust`, `resolve`, `frenzy`, `haste`, `quick-march`, `quickness`, `enlarged`, `berserk`, `fury`, `barkskin`, `stoneskin`, `ironskin`, `hard-armour`, `fire-resistance`, `cold-resistance`, `shock-resistance`, `poison-resistance`, `fire-ward`, `cold-ward`, `shock-ward`, `poison-ward`, `slash-resistance`, `pierce-resistance`, `blunt-resistance`, `liquid-body`, `chill-aura`, `heat-aura`, `fire-shield`, `awe`, `dread`, `darkvision`, `true-sight`, `spirit-sight`, `tattoos`, `sharp-weapons`, `shattering-weapons`, `flaming-arrows`, `poison-arrows`, `farshot`, `swirling-blades`, `phantom-blades`, `soul-vortex`, `mistform`, `mossbody`, `mind-ward`, `astral-shield`, `charged-body`, `bewildering`, `damage-reversal`, `vengeance`, `phoenix-pyre`, `fire-power`, `air-power`, `water-power`, `earth-power`, `astral-power`, `nature-power`, `holy-power`, `power-of-the-spheres`, `hell-power`, `communion-master`, `communion-slave`, `sabbath-master`, `sabbath-slave`, `chorus-master`, `chorus-slave`, `blinded`, `slimed`, `shrunk`, `becalmed`, `dismayed`, `limping`, `crippled`, `chest-wound`, `feebleminded`, `rusty`, `broken-armour`, `desiccated`, `ice-bound`, `stone`, `demons-bane`, `quagmire`, `storm`, `rain`, `mist`, `twilight`, `darkness`, `utter-darkness`. */
  buffs?: Words;
  /** One of `heat`, `frost`, `poison`, `death`, `sulphur`, `rust`, `sleep`, `shimmer`, `leeching`. */
  cloud?: string;
  /** An index among the field's `shapes`, from 1. */
  shape?: number;
}

/** The odds of a battle on a field. */
export interface FieldOdds {
  /** The trials. */
  trials: number;
  /** The first army's. */
  first: HostOdds;
  /** The second's. */
  second: HostOdds;
  /** The mean number of rounds that were begun, the pursuit included. */
  rounds: number;
  /** Its standard error. */
  rounds_error: number;
  /** The mean number of rounds until one army had nobody left who fought. */
  rounds_to_rout: number;
  /** Its standard error. */
  rounds_to_rout_error: number;
  /** The share of the battles that took just 0, 1, 2 and up to 200 rounds. */
  lasting: number[];
}

/** One unit, as an onlooker sees it. */
export interface Figure {
  /** Its army, 0 or 1. */
  army: number;
  /** Its squad's number on the field. */
  squad: number;
  /** The index of its kind in that squad. */
  kind: number;
  /** How many times it has changed shape. */
  shape: number;
  /** The column, from 0 to 79, where it is, or where it fell, left or took off. */
  column: number;
  /** Its row. */
  row: number;
  /** Its size, or its mount's. */
  unit_size: number;
  /** What has become of it: 0 `fighting`, 1 `fleeing`, 2 `fled`, 3 `dead`, 4 `unsummoned`. */
  status: number;
  /** The hit points that it has. */
  hit_points: number;
  /** Those that it has unhurt. */
  full_hit_points: number;
  /** Its mount's, or 0 if it has none. */
  mount_hit_points: number;
  /** Those that its mount has unhurt. */
  mount_full_hit_points: number;
  /** Its fatigue. */
  fatigue: number;
  /** The poison that has yet to harm it. */
  poison: number;
  /** A bit for each state that it is in, by its number in the event `inflicted`. */
  conditions: number;
  /** True if it is unconscious, asleep, paralysed or held. */
  helpless: 0 | 1;
  /** True if it has gone berserk. */
  berserk: 0 | 1;
  /** True if it is flying from one square to another. */
  airborne: 0 | 1;
  /** True if it is a mount whose rider has died. Events then have it under the unit's own number. */
  riderless: 0 | 1;
  /** True if it was summoned, raised or charmed. Its squad is then that of whoever did so. */
  summoned: 0 | 1;
}

/** One battle on a field. */
export interface Film {
  /** The field's width in squares. */
  columns: number;
  /** Its depth. */
  rows: number;
  /** True if the battle is over. */
  over: 0 | 1;
  /** The army that has won, 0 or 1, or else -1. */
  winner: number;
  /** The frames, in order. */
  frames: Frame[];
  /** What happened. A fighter is a unit's number, with 10,000 added for its mount, and a weapon is an index among that fighter's own. An event of morale ends in its squad's number, and counts units within that squad. */
  events: Event[];
}

/** Picks out units. Each part that is set must hold, and a null filter passes all but allies. */
export interface Filter {
  /** It passes all of these tests, such as `INFANTRY, MONSTER/VEHICLE`. */
  keywords?: Words;
  /** It has one of these abilities. */
  abilities?: Words;
  /** It has one of these names. */
  names?: Words;
}

/** The field at one moment. */
export interface Frame {
  /** The ticks that have passed. */
  tick: number;
  /** Every unit, by its number. */
  figures: Figure[];
}

/** One hit on one unhurt unit. */
export interface Hit {
  /** Dominions 6 or 5; 0 is 6. */
  game?: number;
  /** The spell. */
  source: Source;
  /** Its victim. */
  unit: Troops;
}

/** The exact odds of a hit. */
export interface HitOdds {
  /** The chance that it gets past the shield, in a full square. The rest are of a hit that has. */
  missile: number;
  /** That it gets past magic resistance. */
  penetration: number;
  /** That it does damage. */
  harm: number;
  /** That it kills. */
  kill: number;
  /** The average damage. */
  mean_damage: number;
  /** The average share of the unit's hit points that it takes. */
  mean_share: number;
}

/** An army, and the spells that fall on it. */
export interface Host {
  /** Its squads and commanders. */
  squads: Squad[];
  /** The enchantments, casts, auras and prayers that fall on it. */
  sources?: Source[];
  /** True if it fights in its home province. */
  home_province?: boolean;
  /** True if it fights in friendly dominion. */
  friendly_dominion?: boolean;
  /** The chance in each round that a unit falls. A field has real deaths, and uses none of these three. */
  death_rate?: number;
  /** That one who does not is wounded. */
  wound_rate?: number;
  /** That a commander falls. */
  commander_death_rate?: number;
}

/** How one army fares on a field. */
export interface HostOdds {
  /** The chance that it wins. If both are gone at once, neither does. */
  wins: number;
  /** Its standard error. */
  wins_error: number;
  /** What all of it lost and killed. */
  toll: Toll;
  /** The same for each of its squads and commanders. */
  squads: Toll[];
  /** The mean number of its units that have neither died nor routed after 0, 1, 2 and up to 200 rounds. */
  fighting: number[];
}

/** A Dominions battle as it stands. The units are those of every squad, one squad after another. */
export interface HostState {
  /** Copy this, to give it to the next call or to save it. */
  state: number[];
  /** What happened. The last of each one's values is its squad. */
  events: Event[];
  /** The coming round, from 0. */
  round: number;
  /** True once the battle is over. */
  over: 0 | 1;
  /** How many of the table's dice were drawn. */
  dice_used: number;
  /** Each unit's fate: 0 standing, 1 berserk, 2 routed or 3 dead. */
  fates: number[];
  /** Its morale before the malus. */
  morales: number[];
  /** Its malus. */
  maluses: number[];
  /** Its hit points. */
  hit_points: number[];
}

/** What to keep of a first roll for blessings, and the odds that follow. */
export interface Kept {
  /** The dice to keep. The rest are rolled again. */
  faces: number[];
  /** The chance of each blessing, in order of preference. */
  chances: number[];
  /** The chance that the first two are both bought. */
  both: number;
}

/** What makes a unit a commander. */
export interface Leader {
  /** Its leadership of ordinary troops. */
  leadership?: number;
  /** Of the undead and demons. */
  undead_leadership?: number;
  /** Of magic beings. */
  magic_leadership?: number;
  /** What it adds to all its troops' morale. */
  inspirational?: number;
  /** To its slaves'. */
  taskmaster?: number;
  /** To its animals'. */
  beastmaster?: number;
}

/** An army and up to eight rules. */
export interface Ledger {
  /** The units. */
  units: Subject[];
  /** The rules. */
  rules: Rule[];
}

/** A unit's worth with some boons, in points over a battle. */
export interface Lines {
  /** The boons that it has, as bits by their indices. */
  boons?: Bits;
  /** Enemy points destroyed by shooting. */
  ranged?: number;
  /** In melee. */
  melee?: number;
  /** The enemy's effort to destroy it. */
  soak?: number;
  /** Holding objectives. */
  score?: number;
  /** What it gives to others. */
  support?: number;
}

/** A caster and his script. */
export interface Mage {
  /** His levels, such as `death 3, air 1`. */
  paths: Words;
  /** The gems that he carries, written the same way. */
  gems?: Words;
  /** What each cast adds to his fatigue. */
  encumbrance?: number;
  /** The fatigue that he sheds in a round, beyond the usual. On a field, give it among his `stats` instead. */
  reinvigoration?: number;
  /** His bonus to penetration. */
  penetration?: number;
  /** His script of up to five spells. The last is repeated. */
  spells?: Cost[];
  /** Up to 240 spells that he chooses among, if he has no script. The rest of this struct only matters on a field. */
  known?: Cost[];
  /** Up to three spells that he casts for nothing as the battle begins. */
  openings?: Cost[];
  /** The buffs that he starts with, such as `communion-slave`. */
  buffs?: Words;
  /** The percentage that his casting times are shorter by. */
  haste?: number;
  /** True if he sings his spells, for half of the fatigue. */
  sings?: boolean;
  /** The only enemy squad that he aims at while any of it is left, by its number on the field plus 1. */
  target?: number;
}

/** A roll that is no attack. */
export interface Manoeuvre {
  /** `charge`, `advance` or `battle-shock`. */
  kind: string;
  /** The gap to cross, after the unit's normal move. */
  inches?: number;
  /** The modifier to a charge or a test. */
  bonus?: number;
  /** True to re-roll a charge or an advance that falls short. */
  reroll?: boolean;
  /** True to advance before the charge. */
  after_advance?: boolean;
  /** True if that advance can be re-rolled. */
  advance_reroll?: boolean;
  /** The Leadership that is tested, which counts as 5+ to 8+; 0 is 7. */
  leadership?: number;
  /** The dice of the test; 0 is 2. */
  dice?: number;
}

/** A bodyguard or a leader. */
export interface Member {
  /** Its models, as they are now. */
  models: Model[];
  /** All that they carry. The best that can be used together are chosen. */
  weapons?: Weapon[];
  /** Its keywords, with commas between them. */
  keywords?: Words;
  /** True if it has Stealth. */
  stealth?: boolean;
  /** Its name, for rules that ask for it. */
  name?: string;
}

/** A unit's part in the mission. */
export interface Mission {
  /** Its lines so far. */
  lines: Lines;
  /** Its price. */
  points: number;
  /** What is true of it, in the order in which it counts: `divided`, `early`, `deep-strike`, `lone`, `keeps-objectives`, `returns`, `actions`, `command-points`, `overhead`, `large`, `hull`, `huge`. */
  parts: Words;
  /** Other weights for those parts. */
  weights?: Setting[];
}

/** A unit's lines with the mission counted. */
export interface MissionLines {
  /** Its `WG_LINES` lines. */
  lines: number[];
}

/** Like models in the target. For a save or Feel No Pain, 0 is none. */
export interface Model {
  /** How many there are; 0 is 1. */
  count?: number;
  /** T. */
  toughness: number;
  /** Sv. */
  save?: number;
  /** W. */
  wounds: number;
  /** Their invulnerable save. */
  invulnerable?: number;
  /** Their Feel No Pain. */
  feel_no_pain?: number;
  /** True for characters, who are hit last. */
  character?: boolean;
  /** The wounds that one of them has already lost. */
  wounds_lost?: number;
  /** True if its invulnerable save is lost once it fails a save. */
  fragile_invulnerable?: boolean;
  /** Their name, for rules that ask for it. */
  name?: string;
  /** Those of their unit's keywords that its other rows lack, with commas between them. */
  keywords?: Words;
}

/** Spells against a commander or a squad. */
export interface Morale {
  /** Dominions 6 or 5; 0 is 6. */
  game?: number;
  /** The spells, in striking order: Blood Rain comes before Wailing Winds. */
  spells: Spell[];
  /** The troops' morale. */
  morale: number;
  /** The number of units; 0 or 1 is a commander. */
  squad_size?: number;
  /** Units in a square; 0 is 3. */
  per_square?: number;
  /** How many rounds to solve or play, from round 0; 0 is all 101. */
  rounds?: number;
  /** The trials, if it must be sampled; 0 is 10,000. */
  trials?: number;
  /** The seed of the trials or the replay. */
  seed?: Seed;
}

/** Some D6, and the mortal wounds that each face deals. */
export interface MortalRoll {
  /** How many are rolled: a number or dice. */
  dice: Amount;
  /** The mortal wounds for a 1, a 2 and so on, such as `0, 0, 0, 1, 1, D3`. */
  by_face: Words;
  /** True if each model rolls so many. */
  per_model?: boolean;
  /** A cap on the total; 0 is none. */
  most?: number;
}

/** The exact result of a volley. */
export interface Odds {
  /** The chance of each number of models slain, from none to all. */
  slain: number[];
  /** The chance of each number of wounds lost, from none to all. */
  wounds_lost: number[];
  /** The average of models slain. */
  mean_slain: number;
  /** The average of wounds lost. */
  mean_wounds_lost: number;
  /** The chance of destroying the whole unit. */
  wipe: number;
  /** The average of characters slain. */
  characters_slain: number;
  /** The average of attacks made. */
  attacks: number;
  /** Of hits. */
  hits: number;
  /** Of wounds. */
  wounds: number;
  /** Of wounds that were not saved. */
  unsaved: number;
  /** Of their damage. */
  damage: number;
  /** Of the damage that Feel No Pain stopped. */
  ignored: number;
  /** Of the damage beyond what killed a model. */
  excess: number;
  /** True if a rule of the target guards only some of its models in a way that could not be counted. */
  left_out: 0 | 1;
}

/** A unit with its leaders, and the rules of them all. */
export interface Party {
  /** The bodyguard or the unit on its own, and then any leaders. */
  members: Member[];
  /** Their rules, and those of friends nearby. */
  rules?: UnitRule[];
  /** How many models it has lost so far. They are not among its members' models. */
  models_lost?: number;
  /** The friends that are near it, for rules that ask for one or for none. */
  supporters?: Member[];
}

/** What to do to a phase battle. */
export interface Phases {
  /** What happens first, in order. */
  inputs?: SideInput[];
  /** How many phases to play after that. */
  phases?: number;
  /** Dice from a table for those phases, in place of the seed's. */
  table?: Table;
}

/** Who attacks what, in order. */
export interface Plan {
  /** The strikes to make, by their indices. */
  steps: number[];
  /** The chance that each one's target is destroyed by then. */
  wipes: number[];
  /** The average wounds that it has lost by then. */
  wounds: number[];
  /** The average worth of the plan. */
  worth: number;
  /** No plan is worth more than this. */
  bound: number;
  /** True if its odds are exact and no plan is better. */
  exact: 0 | 1;
}

/** The factors of a unit's lines. */
export interface Presence {
  /** How many rounds' worth of fire the gun gets. */
  rounds_shooting: number;
  /** How many rounds' worth of melee the unit gets. */
  rounds_fighting: number;
  /** Its Soak, with any healing. */
  soak: number;
  /** Its Score. */
  score: number;
  /** The share by which it does more for its shelter. */
  sheltered: number;
  /** What that test costs the enemy. */
  army_wide_shock: number;
}

/** What some units cost a budget. Any other costs 1, and the first price that fits counts. */
export interface Price {
  /** The units. */
  units?: Filter;
  /** Up to this size; 0 is any. */
  most_models?: number;
  /** The uses that one takes. */
  uses: number;
}

/** A number of one unit. */
export interface Regiment {
  /** Its index among the units. The standard ones are Spearman, Samurai, Knight, Winged Hussar, Catapult and Ballista. */
  unit: number;
  /** Its troops. */
  amount: number;
}

/** A ritual's test. */
export interface Ritual {
  /** The total that casts it. */
  warp_charge: number;
  /** The total that boosts it, or 0 if none does. */
  boosted_at: number;
  /** The caster's bonus. */
  bonus?: number;
  /** When a third die is added: 0 never, 1 if two fall short, 2 always. */
  channel?: number;
}

/** The exact odds of a ritual. */
export interface RitualOdds {
  /** That it is cast, boosted or not. */
  cast: number;
  /** That it is boosted. */
  boosted: number;
  /** That channelling hurts the caster's unit. */
  hurt: number;
}

/** What to do to a Dominions battle. For reinforcements or a new enchantment, add them to the end of its army. */
export interface Rounds {
  /** What happens first, in order. */
  inputs?: SquadInput[];
  /** How many rounds to play after that. */
  rounds?: number;
  /** Dice from a table, in place of the seed's. */
  table?: Table;
}

/** How often a rule is on, and for whom. */
export interface Rule {
  /** `share`: on for a share of the time. `aura`: the same, but credited to its enablers. `budget`: each enabler, or else the army, has uses that go to the best gain first. */
  mechanism: string;
  /** The keywords of those who can gain; none is anyone. */
  receivers?: Words;
  /** The keywords of those who switch it on. */
  enablers?: Words;
  /** The share from 0 to 1, or the number of uses. */
  amount: number;
}

/** A number that goes by name. Here 0 is a true 0, and one that is not listed keeps its usual value. */
export interface Setting {
  /** Its name. */
  name: string;
  /** Its value. */
  value: number;
}

/** What each unit is worth, or else the appraisals that are still wanted. Add those to the units, and call again until none is. Until then the other arrays are empty. */
export interface Settled {
  /** Each unit's weighted value. */
  values: number[];
  /** Its `WG_LINES` lines, one unit after another. */
  lines: number[];
  /** The value that each rule adds to it, one unit after another. */
  parts: number[];
}

/** Something that happens to one side of a phase battle outside its own rolls. */
export interface SideInput {
  /** `casualties` or `reinforcements` of a unit, a new `morale`, or a special `event`. */
  kind: string;
  /** 0 for the first side, or 1 for the second. */
  side?: number;
  /** The unit's index among the units. */
  unit?: number;
  /** The troops, the morale in hundredths, or the event's index. */
  amount?: number;
}

/** A kind of soldier. */
export interface Soldier {
  /** Its type, from 0 to 15. An army has one regiment of each type at most. */
  unit_type: number;
  /** Its strength when its army attacks. */
  attack: number;
  /** Its strength when its army defends. */
  defence: number;
}

/** Something that falls on an army, or one part of the hit of a weapon or a spell. A field that is 0 stays as its name has it. */
export interface Source {
  /** One of the games': `blood-rain`, `wailing-winds`, `frighten`, `panic`, `despair`, `terror`, `tune-of-fear`, `agony`, `fear-aura`, `dread`, `sermon-of-courage`, `fanaticism`. Or your own: an `enchantment` or a `cast` of a `spell`, a `storm`, a `blast` or a `blow` (on one unit) of `damage`, a `prayer`, or a `curse` or `boon` that only has `inflicts` and `field_effects`. A `lasting` is an enchantment of those: with no `hit_rate`, its buffs lie on every enemy, or on those that its options say. */
  name: string;
  /** The caster's path level, or an aura's value; 0 is the lowest that casts it. */
  level?: number;
  /** The fear that a hit causes. */
  spell?: Spell;
  /** The damage that a hit does. */
  damage?: Damage;
  /** An enchantment's or a storm's chance of striking a square in a pulse. For a storm, 0 is 3%. */
  hit_rate?: number;
  /** The squares that a cast covers, or -1 for the battlefield. For your own, 0 is 1. */
  squares?: number;
  /** The casts in a round, or the bearers of an aura. Enchantments do not stack. */
  count?: number;
  /** The bolts or blasts of one cast. */
  effects?: number;
  /** The chance that each square of a cast lands; 0 is 1. */
  accuracy?: number;
  /** Lets magic resistance negate it, against this. */
  penetration?: number;
  /** The rounds in which it acts, such as `0-4, 9`; null is all. */
  rounds?: Words;
  /** The squad that it is aimed at, from 1; 0 is each squad. */
  target?: number;
  /** The commander in the casters' army with whom it ends, from 1. */
  caster?: number;
  /** Its path, in which a victim's own levels help it to resist. */
  path?: string;
  /** The traits of units that it passes over. */
  sparing?: Words;
  /** The traits of the only units that it strikes. */
  only_against?: Words;
  /** Any of `one-unit`, `missile`, `magic-missile`, `anywhere` (aimed at a random unit's squad), `wounding` and `both-sides`. On a field, also `sparing-friends`, `sparing-enemies`, `sparing-caster`, `only-on-mounts` and `after-wound` (it follows only if the hit did damage). */
  options?: Words;
  /** What it takes off every standard check, whether or not it strikes. */
  check_penalty?: number;
  /** The states that a hit then puts its victim in, on a field: any of `stunned`, `netted`, `entangled`, `asleep`, `burning`, `bleeding`, `freezing`, `decaying`, `slowed`, `dazed`, `gripped`, `fettered`, `fire-bound`, `confused`, `maddened`, `plagued`. */
  inflicts?: Words;
  /** What a hit does after that, on a field. A hit has four effects in all, at most. */
  field_effects?: FieldEffect[];
  /** On a field, how many times a hit jumps to another unit within two squares. */
  jumps?: number;
  /** On a field, a further roll that escapes it: `defence`, `morale`, or such as `size-and-strength 20`. */
  avoided_by?: string;
}

/** A battlefield enchantment. A number that is 0 stays as the spell has it. */
export interface Spell {
  /** `wailing-winds` or `blood-rain`; or for your own, `fear` or `frighten`. */
  name: string;
  /** The chance of striking a square in a pulse. */
  hit_rate?: number;
  /** The malus that a strike adds. */
  malus_step?: number;
  /** The malus beyond which it adds none. */
  malus_cap?: number;
  /** 1 to let high morale resist it, or `ZERO` not to. */
  resistible?: boolean | typeof ZERO;
  /** 1 to make it cause individual checks, or `ZERO` not to. */
  individual_check?: boolean | typeof ZERO;
}

/** Units that check morale together, or one commander. */
export interface Squad {
  /** Its kinds of unit. */
  units: Troops[];
  /** For a commander; null for a squad. */
  leader?: Leader;
  /** Its commander's index among the squads, from 1; 0 is none in particular. */
  led_by?: number;
  /** True for a skirmish or sparse line. */
  skirmish?: boolean;
  /** A morale modifier that no other rule covers. */
  bonus?: number;
  /** One of `box`, `line`, `double-line`, `sparse-line`, `skirmish`; null is the first. The rest of this struct only matters on a field. */
  formation?: string;
  /** The column of its centre, from 10 to 27, counted from its own edge. With no place it takes the usual one. */
  column?: number;
  /** Its row, from 11 to 28. */
  row?: number;
  /** The rounds for which it stands first, up to 5. */
  hold?: number;
  /** One of `none`, `attack`, `fire`, `keep-distance`, `guard`, `retreat`, `stay-behind`, `cast`, `advance-and-cast`; null is the first. */
  order?: string;
  /** Whom it goes for: one of `closest`, `random`, `archers`, `cavalry`, `fliers`, `large`, `rear`; null is the first. */
  target?: string;
  /** For a commander who casts. */
  mage?: Mage;
}

/** Something that happens to a squad outside the battle's own rolls. */
export interface SquadInput {
  /** `death`, `rout`, `wound` or `damage` to one unit; or a change of `morale` or a `cast` on the squad. */
  kind: string;
  /** The squad's index, from 0. */
  squad?: number;
  /** The unit's index in it, from 0. */
  unit?: number;
  /** The hit points lost, or the change of morale. */
  amount?: number;
  /** What is cast. */
  source?: Source;
}

/** One way in which a unit could attack a target. Give a volley or an engagement. */
export interface Strike {
  /** The unit's number, from 0. */
  attacker?: number;
  /** The target's index, from 0. Every strike at it must have the same models. */
  target?: number;
  /** The attack. */
  volley?: Volley;
  /** Or the two units. Their rules then follow the target's losses, and a member that is destroyed takes its rules with it. */
  engagement?: Engagement;
  /** Which parts of the unit's weapons it uses, as bits; 0 is all. Strikes with no part in common can go to different targets. */
  parts?: number;
  /** The stratagem that it uses, from 1; 0 is none. */
  stratagem?: number;
  /** True if its target must have the turn's one mark. */
  marked?: boolean;
  /** True if it is in a later phase, as a melee engagement always is. */
  late?: boolean;
}

/** A unit in a ledger. */
export interface Subject {
  /** Its keywords, with commas between them. */
  keywords?: Words;
  /** What it is worth with each set of rules on, as from `solveAttack`. Bit n of the index stands for rule n. */
  worth: number[];
}

/** Dice that were rolled on a table. Too few is an error, and so is a face that a die lacks. */
export interface Table {
  /** What they showed, in the order in which they are needed. */
  faces: number[];
  /** The sides of the first dice. The rest have six. A face is scaled to the die that is needed, as a D6 is to a D3. */
  sides?: number[];
}

/** What harming an enemy unit is worth. */
export interface Target {
  /** The worth of each wound that it loses. */
  wound_worth?: number;
  /** The worth of destroying it. */
  kill_worth?: number;
  /** If it must die: coming near this chance goes before all worth. */
  needed_chance?: number;
}

/** What a squad or an army lost and killed. A rider counts, and his mount does not. */
export interface Toll {
  /** The mean number of its units that died, on the field or in flight. */
  dead: number;
  /** Its standard error. */
  dead_error: number;
  /** That routed and lived. */
  fled: number;
  /** Its standard error. */
  fled_error: number;
  /** The mean cost of its dead. */
  gold_dead: number;
  /** Its standard error. */
  gold_dead_error: number;
  /** Of its fled. */
  gold_fled: number;
  /** Its standard error. */
  gold_fled_error: number;
  /** The mean number of enemies that it killed. */
  kills: number;
  /** Its standard error. */
  kills_error: number;
  /** Their mean cost. */
  gold_killed: number;
  /** Its standard error. */
  gold_killed_error: number;
  /** The mean number of friends that it killed. */
  friends_killed: number;
  /** Its standard error. */
  friends_killed_error: number;
}

/** A number of like Dominions units. */
export interface Troops {
  /** How many there are; 0 is 1. */
  count?: number;
  /** Their morale, which has no usual value. 50 is mindless. */
  morale: number;
  /** Their size; 0 is a man's. */
  unit_size?: number;
  /** Their hit points; 0 is 10. */
  hit_points?: number;
  /** Their magic resistance; 0 is 10. */
  magic_resistance?: number;
  /** The protection of their armour. */
  protection?: number;
  /** Their shield's parry. */
  parry?: number;
  /** What their standard adds to the squad's morale. */
  standard?: number;
  /** The size points that they add to their square. */
  formation_fighter?: number;
  /** The size of their mount, if they ride one that does not fight. On a field, give `mount` instead. */
  mount_size?: number;
  /** Its hit points. */
  mount_hit_points?: number;
  /** Its morale, for the rule `fear-strikes-mounts`. */
  mount_morale?: number;
  /** Any of `mindless`, `berserker`, `undead`, `demon`, `magic-being`, `inanimate`, `animal`, `slave`, `undisciplined`, `skirmisher`, `ignores-dread`, `blessed`, `starving`, `province-defence`, `ethereal`, `lucky`, `twist-fate`, `flying`, `trampling`, `sacred`, `immobile`, `blind`, `quick`, `tight-rein`, `no-fall-damage`, `combat-caster`, `spirit-form`, `floating`, with commas between them. */
  traits?: Words;
  /** Such as `fire 15, cold -5`. The elements are `fire`, `cold`, `shock`, `poison`, `acid`. */
  resistances?: Words;
  /** Any of `slash`, `pierce`, `blunt`, whose damage is halved. */
  resisted_edges?: Words;
  /** Their magic, such as `death 2, astral 1`. The paths are `fire`, `air`, `water`, `earth`, `astral`, `death`, `nature`, `glamour`, `blood`, `holy`. */
  paths?: Words;
  /** The protection of their skin, under that of their armour. */
  natural_protection?: number;
  /** The protection of the armour on their heads; 0 is `protection`. */
  head_protection?: number;
  /** Such as `attack 12, awe 2`, with their armour and without their weapons. Those that are not given are a human's. They are `strength`, `attack`, `defence`, `precision`, `speed`, `encumbrance`, `armour-encumbrance`, `shield-protection`, `ambidexterity`, `reinvigoration`, `regeneration`, `invulnerability`, `awe`, `animal-awe`, `halt-heretic`, `fear`, `dread`, `berserk`, `fire-shield`, `heat-aura`, `chill-aura`, `poison-aura`, `mirror-images`, `blur`, `protective-force`, `air-shield`, `unsurroundable`, `skilled-rider`, `shrinks-at`, `darkvision`, `storm-immunity`, `swamp-survival`, `horse-tattoo`, `bear-tattoo`, `boar-tattoo`, `wolf-tattoo`, `snake-tattoo`, `gold`. */
  stats?: Words;
  /** The weapons with which they fight on a field, up to eight. */
  weapons?: Armament[];
  /** What each of them rides. On a field it has its own hit points and weapons. */
  mount?: Troops;
  /** What they turn into on a field, in place of dying or at the stat `shrinks-at`. Shapes go 16 deep at most. */
  next_shape?: Troops;
  /** The effects with which they, their weapons and their spells are blessed. A mount or a shape has its own list. One that stacks may be repeated. They are `superior-morale`, `attack-skill`, `fire-resistance`, `heat-aura`, `death-explosion`, `fire-shield`, `flaming-weapons`, `precision`, `shock-resistance`, `farshot`, `awareness`, `swiftness`, `air-shield`, `thunder-weapons`, `charged-bodies`, `flight`, `defence-skill`, `cold-resistance`, `chill-aura`, `slowing-weapons`, `vitriol-weapons`, `frost-mist-weapons`, `quickness`, `strength-of-the-earth`, `reinvigoration`, `larger`, `reconstruction`, `resilience-of-the-earth`, `hard-skin`, `fortitude`, `magic-resistance`, `spirit-sight`, `arcane-finesse`, `magic-weapons`, `twist-fate`, `etherealness`, `undying`, `withering-weapons`, `invulnerability`, `reforming-flesh`, `death-weapons`, `fear`, `resilient`, `low-light-vision`, `poison-resistance`, `poison-weapons`, `berserker`, `barkskin`, `regeneration`, `blur`, `true-sight`, `awe`, `displacement`, `dread`, `luck`, `strong-vitae`, `strength-of-the-flesh`, `blood-surge`, `blood-bond`, `blood-vengeance`, `vampiric-weapons`. These are not simulated, or only in part: `death-explosion`, `charged-bodies`, `frost-mist-weapons`, `undying`, `blood-surge`, `blood-bond`, `blood-vengeance`. */
  blessing?: Words;
  /** The figures and weapons that they have once a spell gives them the buff `blessed`. */
  blessed_shape?: Troops;
}

/** All the ways in which one side can attack the other. */
export interface Turn {
  /** The ways. */
  strikes: Strike[];
  /** The enemy's units. */
  targets: Target[];
  /** The command points that each of up to six stratagems costs. Each can be used once. */
  costs?: number[];
  /** What there is to spend. */
  command_points?: number;
  /** A plan to improve on, as indices among the strikes. */
  steps?: number[];
  /** Stops the search after it has asked so often whether to go on; 0 lets it finish. Give its plan as `steps` to go further. */
  effort?: number;
}

/** An ability, an enhancement, a detachment rule or a stratagem. */
export interface UnitRule {
  /** Its name. Rules of one name do not stack. */
  name: string;
  /** What it does. */
  clauses: Clause[];
  /** The place of the member that has it, from 0, or -1 for a friend nearby. */
  owner?: number;
  /** 0 counts what is free and known to hold. From 1, it is on, with that option. -1 is off. */
  switched?: number;
  /** True if, when it is on, it still holds only where no known fact rules it out. */
  only_if_legal?: boolean;
}

/** Where a budget's uses come from. */
export interface Uses {
  /** How many. */
  uses: number;
  /** Each of these units brings them, and is credited. Null is the army itself. */
  enablers?: Filter;
  /** Whom they can go to. */
  reach?: Filter;
  /** True if a second such unit adds nothing. */
  once_per_army?: boolean;
  /** The choices that they can buy, as bits by their indices; 0 is all. */
  choices?: Bits;
}

/** What each unit is worth. */
export interface Values {
  /** Its whole value. */
  value: number[];
  /** The part of that which it gives to others. */
  support: number[];
}

/** What a blow does to one victim, if it is neither awed nor repelled. Its misses are counted in. */
export interface Victim {
  /** The chance that it hits past any shield. */
  clean: number;
  /** That it hits the shield, whose protection then counts too. A parried missile is a miss. */
  shield: number;
  /** That it does damage. */
  harm: number;
  /** That it kills. */
  kill: number;
  /** The average damage. */
  mean_damage: number;
  /** The average share of the victim's hit points that it takes. */
  mean_share: number;
}

/** One unit's attacks on another. */
export interface Volley {
  /** 11 or 10; 0 is 11. */
  edition?: number;
  /** The weapons, in firing order. */
  weapons: Weapon[];
  /** The target, in the order in which the defender gives its models up. */
  models: Model[];
  /** Effects on every weapon, the attacker's or the target's. */
  effects?: Effect[];
  /** The target's keywords, with commas between them. */
  keywords?: Words;
  /** The attacker's. */
  attacker_keywords?: Words;
  /** What is true on the table, such as `cover, half-range`. */
  situation?: Words;
  /** The seed of a replay. */
  seed?: Seed;
  /** Dice from a table for a replay, in place of the seed's. */
  table?: Table;
  /** How far away the target is, in inches, which decides range and half range; 0 is not known. */
  distance?: number;
}

/** What to keep of a battle on a field. A round has 7,500 ticks, and time passes 125 ticks at a time. */
export interface Watch {
  /** Which of the seed's trials it is, from 0. */
  trial?: number;
  /** The tick before which nothing is kept. */
  from?: number;
  /** The tick at which it stops; 0 is the battle's end. `ZERO` gives the deployment. */
  until?: number;
  /** The ticks from one frame to the next, starting at `from`. There is always a frame where it stops. */
  frame_ticks?: number;
  /** True to keep no events. */
  no_events?: boolean;
}

/** Like weapons that are resolved together. */
export interface Weapon {
  /** How many attack; 0 is 1. */
  count?: number;
  /** A number or dice, such as `D6+1`. */
  attacks: Amount;
  /** A number or dice. */
  strength?: Amount;
  /** A number or dice. */
  damage: Amount;
  /** Its abilities as printed, with commas between them. */
  abilities?: Words;
  /** BS or WS; 0 hits without a roll. */
  skill?: number;
  /** 0 or negative. */
  ap?: number;
  /** True for a melee weapon. */
  melee?: boolean;
  /** Its name, for rules that ask for it. */
  name?: string;
  /** In an engagement, of a member's weapons with the same number from 1, only the best is used. */
  mode_group?: number;
  /** True if each of its attacks is a D6 that deals its damage as mortal wounds on `skill` or more. */
  mortal?: boolean;
  /** Effects on it alone. */
  effects?: Effect[];
  /** Its range in inches; 0 reaches any distance. */
  range?: number;
  /** In an engagement, the row of its member's models that carries it, from 1; 0 is the largest row. */
  bearer?: number;
}

/** What happened over many battles. */
export interface Wins {
  /** The battles sampled. */
  trials: number;
  /** The chance that the first side wins. Otherwise the second does. */
  first_wins: number;
  /** Its standard error. */
  error: number;
  /** The average length of a battle. */
  mean_phases: number;
  /** The first side's average survivors. */
  first_survivors: number;
  /** The second side's. */
  second_survivors: number;
}

/** One event. Skip any kind that you do not know. */
export interface Event {
  /**
   * What happened, and then what its values are.
   * - `army_broken`: The army has lost too much to fight on.
   * - `attacks`: A batch began: the weapon, its attacks.
   * - `cast`: A bolt of a spell came down: the unit, the spell (from 0 in its script, from 5 among its openings, from 8 among those that it knows), the column and row from which, and those on which.
   * - `changed`: A fighter took its next shape: the fighter, how many times it has done so.
   * - `check`: A check: the unit, its kind (0 individual, 1 the whole squad's, 2 magic resistance, 3 parry, 4 a mount's), its total, the opposing total, whether it held.
   * - `clash`: The sides clashed: each one's die, and the stronger side.
   * - `damage`: A model took damage: its row, the damage, how much was ignored, wounds lost, whether they were mortal, whether it died.
   * - `death`: A unit fell: the unit.
   * - `die`: A die was resolved: the roll, its face, the face needed, whether it was critical.
   * - `end`: The battle ended: the winner.
   * - `granted`: A fighter gained a buff: the fighter, the buff's place from 0 in the list that `WgFieldEffect` gives.
   * - `harm`: Damage was rolled: the unit, the damage's total, the protection's, the damage done, the hit points left.
   * - `healed`: A spell healed a fighter: the fighter, the hit points that it has now.
   * - `heartened`: A prayer reached a unit: the unit.
   * - `hit`: Damage was rolled on a field: the unit that did it or -1, the fighter that took it, its harm (0 `wounds`, 1 `fatigue`, 2 `paralysis`, 3 `drain`, 4 `partial-drain`, 5 `false`, 6 `weakness`), the damage's total, the protection's, the damage done.
   * - `hurt`: A fighter lost hit points: the fighter, those lost, those left.
   * - `inflicted`: A fighter was put in a state: the fighter, the state (0 `stunned`, 1 `netted`, 2 `entangled`, 3 `asleep`, 4 `burning`, 5 `bleeding`, 6 `freezing`, 7 `decaying`, 8 `slowed`, 9 `dazed`, 10 `gripped`, 11 `fettered`, 12 `fire-bound`, 13 `confused`, 14 `maddened`, 15 `plagued`).
   * - `interrupted`: A wound broke a mage's casting off: the unit.
   * - `killed`: A fighter died on a field: the fighter, the unit that killed it or -1.
   * - `leaderless`: No commander is left who can lead the squad.
   * - `left`: A routing unit left the field: the unit.
   * - `opening`: The battle began: the attacker, the terrain, and each side's troops.
   * - `passed_out`: A fighter reached 100 fatigue: the fighter.
   * - `poison`: Poison was rolled, with the values of a hit.
   * - `rage`: A berserker rolled to go berserk: the unit, its roll, its morale, whether it did.
   * - `reroll`: A die is to be rolled again: the roll (0 attacks, 1 hit, 2 wound, 3 save, 4 damage), what it showed.
   * - `resistance`: A unit tried to resist: the unit, its roll, its morale, whether it did.
   * - `roll`: A fighter made an opposed roll: the fighter, the unit behind the roll or -1, its kind (0 `awe`, 1 `repel`, 2 `nerve`, 3 `missile`, 4 `trample`, 5 `magic-resistance`, 6 `avoidance`, 7 `escape`), its total, the opposing total, whether it passed.
   * - `rout`: A unit ran: the unit.
   * - `set_to_six`: A die was turned into a 6: the roll, what it showed.
   * - `shaken`: A strike took hold: the unit, its malus.
   * - `shot`: A missile or a weapon's area came down: the fighter, the weapon, the column and row from which, and those on which.
   * - `special`: A special event befell a side: the side, the event.
   * - `standing`: A phase is over: each side's troops, and each side's morale in hundredths.
   * - `strike`: A spell struck a square: the spell, the square.
   * - `summoned`: A unit joined an army: the unit, the one that summoned, raised or charmed it.
   * - `swing`: A melee weapon was swung: the fighter, its victim, the weapon, the attack's total, the defence's, the parry.
   * - `trample`: A unit trampled a square: the unit, the column, the row.
   * - `upkeep`: Maluses decayed, and checks came back.
   * - `warded`: A hit was stopped: the fighter, by what (0 `air-shield`, 1 `mirror-image`, 2 `ethereal`, 3 `twist-fate`, 4 `luck`).
   * - `wounded`: A unit took a wound and lived: the unit.
   */
  kind: string;
  /** The round of a morale battle, the tick on a field, or the phase of a phase battle. */
  step: number;
  /** Its numbers. Units, squares, spells, weapons, rows and sides are numbered from 0. */
  values: number[];
}
