// wargauge.h explains each field. One that is left out takes its usual value. Bad input throws an Error.

export type Seed = number | bigint;
/** A number, or dice such as "D6+1". */
export type Amount = number | string;
/** An array, or one text with commas. */
export type Words = string | string[];

/** A set as bits, by the places of its members. */
export type Bits = number | bigint;

/** A true 0, for any number that takes its usual value when it is 0. */
export const ZERO: -2147483648;

export interface Spell {
  name: "wailing-winds" | "blood-rain" | "fear" | "frighten";
  hit_rate?: number;
  malus_step?: number;
  malus_cap?: number;
  resistible?: boolean | typeof ZERO;
  individual_check?: boolean | typeof ZERO;
}
export interface Morale {
  game?: 5 | 6;
  spells: Spell[];
  morale: number;
  squad_size?: number;
  per_square?: number;
  rounds?: number;
  trials?: number;
  seed?: Seed;
}

export interface Effect {
  change: string;
  value?: number;
  when?: Words;
  against?: string;
  by?: string;
  wounds?: Amount;
}
export interface Weapon {
  count?: number;
  attacks: Amount;
  skill?: number;
  /** Only mortal wounds go without. */
  strength?: Amount;
  ap?: number;
  damage: Amount;
  abilities?: Words;
  melee?: boolean;
  name?: string;
  mode_group?: number;
  mortal?: boolean;
  effects?: Effect[];
}
export interface Model {
  count?: number;
  toughness: number;
  save?: number;
  wounds: number;
  invulnerable?: number;
  feel_no_pain?: number;
  character?: boolean;
  wounds_lost?: number;
  fragile_invulnerable?: boolean;
}
export interface Volley {
  edition?: 10 | 11;
  weapons: Weapon[];
  models: Model[];
  effects?: Effect[];
  keywords?: Words;
  attacker_keywords?: Words;
  situation?: Words;
  seed?: Seed;
  table?: Table;
}
export interface Odds {
  slain: number[];
  wounds_lost: number[];
  mean_slain: number;
  mean_wounds_lost: number;
  wipe: number;
  characters_slain: number;
  attacks: number;
  hits: number;
  wounds: number;
  unsaved: number;
  damage: number;
  ignored: number;
  excess: number;
  left_out: 0 | 1;
}
export interface Blessings {
  dice?: number;
  rerolls?: number;
  prefer: { pair_from?: number; triple_from?: number }[];
  faces?: number[];
  simple?: boolean;
}

export interface Ledger {
  units: { keywords?: Words; worth: number[] }[];
  rules: { mechanism: "share" | "aura" | "budget"; amount: number; receivers?: Words; enablers?: Words }[];
}

export interface Army {
  regiments?: { unit: number; amount: number }[];
  random_size?: number;
  morale?: number;
}
export interface Battle {
  first: Army;
  second: Army;
  attacker?: 1 | 2;
  units?: { unit_type: number; attack: number; defence: number }[];
  terrains?: { factor: number; defender_factor: number }[];
  events?: { factor: number }[];
  no_events?: boolean;
  terrain?: number;
  rout_at?: number;
  trials?: number;
  seed?: Seed;
  state?: number[];
}

/** A number of like Dominions units. */
export interface Troops {
  count?: number;
  morale: number;
  unit_size?: number;
  hit_points?: number;
  magic_resistance?: number;
  protection?: number;
  parry?: number;
  standard?: number;
  formation_fighter?: number;
  mount_size?: number;
  mount_hit_points?: number;
  mount_morale?: number;
  traits?: Words;
  resistances?: Words;
  resisted_edges?: Words;
  paths?: Words;
}
/** What makes a unit a commander. */
export interface Leader {
  leadership?: number;
  undead_leadership?: number;
  magic_leadership?: number;
  inspirational?: number;
  taskmaster?: number;
  beastmaster?: number;
}
/** Units that check morale together, or one commander. */
export interface Squad {
  units: Troops[];
  leader?: Leader;
  led_by?: number;
  skirmish?: boolean;
  bonus?: number;
}
/** An army, and the spells that fall on it. */
export interface Host {
  squads: Squad[];
  sources?: Source[];
  home_province?: boolean;
  friendly_dominion?: boolean;
  death_rate?: number;
  wound_rate?: number;
  commander_death_rate?: number;
}
/** A Dominions battle under the full rules. */
export interface Dominions {
  game?: number;
  rules?: string;
  rules_on?: Words;
  rules_off?: Words;
  army: Host;
  casters?: Host;
  rounds?: number;
  trials?: number;
  block?: number;
  state?: number[];
  seed?: Seed;
}
/** The damage of one hit. */
export interface Damage {
  amount: number;
  armour?: string;
  element?: string;
  edges?: Words;
  multiplied_against?: Words;
  multiplier?: number;
  capped?: boolean;
  halved_if_resisted?: boolean;
}
/** Something that falls on an army. A field that is 0 stays as its name has it. */
export interface Source {
  name: string;
  level?: number;
  spell?: Spell;
  damage?: Damage;
  hit_rate?: number;
  squares?: number;
  count?: number;
  effects?: number;
  accuracy?: number;
  penetration?: number;
  rounds?: Words;
  target?: number;
  caster?: number;
  path?: string;
  sparing?: Words;
  only_against?: Words;
  options?: Words;
  check_penalty?: number;
}
/** What has become of an army by the end of each round. Each round has a value for each squad, and then one for the whole army: see `columns`. */
export interface Fates {
  columns: number;
  trials: number;
  routed: number[];
  errors: number[];
  over_half: number[];
  dead: number[];
  leaderless: number[];
  swept_away: number[];
  morales: number[];
  leaderships: number[];
}
/** One hit on one unhurt unit. */
export interface Hit {
  game?: number;
  source: Source;
  unit: Troops;
}
/** The exact odds of a hit. */
export interface HitOdds {
  missile: number;
  penetration: number;
  harm: number;
  kill: number;
  mean_damage: number;
  mean_share: number;
}
/** What a spell asks of its caster. */
export interface Cost {
  paths: Words;
  fatigue?: number;
  gems?: number;
  once?: boolean;
}
/** A caster and his script. */
export interface Mage {
  paths: Words;
  gems?: Words;
  encumbrance?: number;
  reinvigoration?: number;
  penetration?: number;
  spells: Cost[];
}
/** What a mage does with his script. */
export interface Casts {
  casts: number[];
  fatigues: number[];
  penetrations: number[];
}
/** Something that happens to a squad outside the battle's own rolls. */
export interface SquadInput {
  kind: string;
  squad?: number;
  unit?: number;
  amount?: number;
  source?: Source;
}
/** What to do to a Dominions battle. For reinforcements or a new enchantment, add them to the end of its army. */
export interface Rounds {
  inputs?: SquadInput[];
  rounds?: number;
  table?: Table;
}
/** A Dominions battle as it stands. The units are those of every squad, one squad after another. */
export interface HostState {
  state: number[];
  events: Event[];
  round: number;
  over: 0 | 1;
  dice_used: number;
  fates: number[];
  morales: number[];
  maluses: number[];
  hit_points: number[];
}
/** Dice that were rolled on a table. Too few is an error, and so is a face that a die lacks. */
export interface Table {
  faces: number[];
  sides?: number[];
}
/** A number that goes by name. Here 0 is a true 0, and one that is not listed keeps its usual value. */
export interface Setting {
  name: string;
  value: number;
}
/** Something that happens to one side of a phase battle outside its own rolls. */
export interface SideInput {
  kind: string;
  side?: number;
  unit?: number;
  amount?: number;
}
/** What to do to a phase battle. */
export interface Phases {
  inputs?: SideInput[];
  phases?: number;
  table?: Table;
}
/** A phase battle as it stands. */
export interface BattleState {
  state: number[];
  events: Event[];
  phases: number;
  winner: number;
  attacker: number;
  terrain: number;
  dice_used: number;
  first_morale: number;
  second_morale: number;
  first: number[];
  second: number[];
}
/** Some D6, and the mortal wounds that each face deals. */
export interface MortalRoll {
  dice: Amount;
  by_face: Words;
  per_model?: boolean;
  most?: number;
}
/** What a rule gives, to whom and when. A test of keywords is written like `INFANTRY/BEAST & non-FLY`. */
export interface Clause {
  grant: string;
  effect?: Effect;
  mortal_wounds?: MortalRoll;
  wounds?: number;
  recipient?: string;
  when?: Words;
  units?: string;
  models?: string;
  against?: string;
  weapons?: string;
  led_by?: string;
  leading?: boolean;
  on_a_switch?: boolean;
  option?: number;
}
/** An ability, an enhancement, a detachment rule or a stratagem. */
export interface UnitRule {
  name: string;
  clauses: Clause[];
  owner?: number;
  switched?: number;
}
/** A bodyguard or a leader. */
export interface Member {
  models: Model[];
  weapons?: Weapon[];
  keywords?: Words;
  stealth?: boolean;
}
/** A unit with its leaders, and the rules of them all. */
export interface Party {
  members: Member[];
  rules?: UnitRule[];
}
/** One unit attacking another in one phase, with the rules of both. */
export interface Engagement {
  edition?: number;
  attacker: Party;
  target: Party;
  melee?: boolean;
  situation?: Words;
  effects?: Effect[];
  table?: Table;
  seed?: Seed;
}
/** One way in which a unit could attack a target. Give a volley or an engagement. */
export interface Strike {
  attacker?: number;
  target?: number;
  volley?: Volley;
  engagement?: Engagement;
  parts?: number;
  stratagem?: number;
  marked?: boolean;
  late?: boolean;
}
/** What harming an enemy unit is worth. */
export interface Target {
  wound_worth?: number;
  kill_worth?: number;
  needed_chance?: number;
}
/** All the ways in which one side can attack the other. */
export interface Turn {
  strikes: Strike[];
  targets: Target[];
  costs?: number[];
  command_points?: number;
  steps?: number[];
  effort?: number;
}
/** Who attacks what, in order. */
export interface Plan {
  steps: number[];
  wipes: number[];
  wounds: number[];
  worth: number;
  bound: number;
  exact: 0 | 1;
}
/** A target that is to be destroyed for as few points as can be. */
export interface Commit {
  target?: number;
  chance?: number;
  prices: number[];
  sets?: number;
}
/** Sets of strikes, the cheapest first. If none reaches the chance, there is only the nearest. */
export interface Commitments {
  points: number[];
  command_points: number[];
  wipes: number[];
  lengths: number[];
  steps: number[];
  exact: 0 | 1;
}
/** A roll that is no attack. */
export interface Manoeuvre {
  kind: string;
  inches?: number;
  bonus?: number;
  reroll?: boolean;
  after_advance?: boolean;
  advance_reroll?: boolean;
  leadership?: number;
  dice?: number;
}
/** One exact chance. */
export interface Chance {
  chance: number;
}
/** A unit's worth with some boons, in points over a battle. */
export interface Lines {
  boons?: Bits;
  ranged?: number;
  melee?: number;
  soak?: number;
  score?: number;
  support?: number;
}
/** Picks out units. Each part that is set must hold, and a null filter passes all but allies. */
export interface Filter {
  keywords?: Words;
  abilities?: Words;
  names?: Words;
}
/** Something that a rule gives. What it does to the dice is for the caller to appraise. */
export interface Boon {
  receivers?: Filter;
  shared?: boolean;
  returns?: number;
}
/** One of a rule's options. */
export interface Choice {
  weight?: number;
  boons: Bits;
}
/** Where a budget's uses come from. */
export interface Uses {
  uses: number;
  enablers?: Filter;
  reach?: Filter;
  once_per_army?: boolean;
  choices?: Bits;
}
/** What some units cost a budget. Any other costs 1, and the first price that fits counts. */
export interface Price {
  units?: Filter;
  most_models?: number;
  uses: number;
}
/** How often some boons are on, and who is credited. */
export interface ArmyRule {
  mechanism: string;
  choices?: Choice[];
  sources?: Uses[];
  prices?: Price[];
  amount?: number;
  share?: number;
  receivers?: Filter;
  enablers?: Filter;
  earlier?: number;
  slot?: number;
  counted_twice?: Filter;
  dial?: string;
  credit?: string;
}
/** A unit in the whole ledger. */
export interface Entry {
  name?: string;
  keywords?: Words;
  abilities?: Words;
  models?: Model[];
  copies?: number;
  bodyguard?: number;
  ally?: boolean;
  appraisals?: Lines[];
}
/** An army with up to 64 boons and 32 rules. */
export interface Books {
  units: Entry[];
  boons?: Boon[];
  rules?: ArmyRule[];
  preset?: string;
  dials?: Setting[];
  weights?: Setting[];
}
/** What each unit is worth. */
export interface Settled {
  values: number[];
  lines: number[];
  parts: number[];
}
/** How a unit moves, and holds objectives. */
export interface Bearing {
  movement: number;
  leadership?: number;
  objective_control?: number;
  shock_dice?: number;
  charge_bonus?: number;
  reroll_charge?: boolean;
  reroll_advance?: boolean;
  charge_after_advance?: boolean;
  shoot_after_advance?: boolean;
  deep_strike?: boolean;
}
/** A unit on a typical battlefield. */
export interface Battlefield {
  settings?: Setting[];
  bearing: Bearing;
  transport?: Bearing;
  models?: number;
  own_control?: number;
  range?: number;
  assault?: boolean;
  effort?: number;
  wounds?: number;
  healed?: number;
  sheltered_rounds?: number;
  shock_modifier?: number;
}
/** The factors of a unit's lines. */
export interface Presence {
  rounds_shooting: number;
  rounds_fighting: number;
  soak: number;
  score: number;
  sheltered: number;
  army_wide_shock: number;
}
/** A unit's part in the mission. */
export interface Mission {
  lines: Lines;
  points: number;
  parts: Words;
  weights?: Setting[];
}
/** A unit's lines with the mission counted. */
export interface MissionLines {
  lines: number[];
}
/** What to keep of a first roll for blessings, and the odds that follow. */
export interface Kept {
  faces: number[];
  chances: number[];
  both: number;
}

/** `kind` is the name of a WG_EVENT_ constant in lower case, such as "rout". */
export interface Event {
  kind: string;
  step: number;
  values: number[];
}

export interface Wargauge {
  solveDice(expression: string): { lowest: number; mean: number; variance: number; odds: number[] };
  rollDice(expression: string, seed: Seed): number;
  solveMorale(scenario: Morale): { trials: number; routed: number[]; errors: number[]; malus: number[] };
  playMorale(scenario: Morale): Event[];
  solveAttack(volley: Volley): Odds;
  playAttack(volley: Volley): Event[];
  solveBlessings(roll: Blessings): { both: number; active: number[] };
  solveRitual(test: { warp_charge: number; boosted_at: number; bonus?: number; channel?: 0 | 1 | 2 }): { cast: number; boosted: number; hurt: number };
  settleLedger(ledger: Ledger): { value: number[]; support: number[] };
  solveBattle(battle: Battle): { trials: number; first_wins: number; error: number; mean_phases: number; first_survivors: number; second_survivors: number };
  playBattle(battle: Battle): Event[];
  readDice(expression: string, table: Table): number;
  solveDominions(dominions: Dominions): Fates;
  stepDominions(dominions: Dominions, rounds: Rounds): HostState;
  solveHit(hit: Hit): HitOdds;
  castScript(mage: Mage): Casts;
  solveEngagement(engagement: Engagement): Odds;
  solveHazards(engagement: Engagement): Odds;
  solveManoeuvre(manoeuvre: Manoeuvre): Chance;
  solveTurn(turn: Turn): Plan;
  commit(turn: Turn, commit: Commit): Commitments;
  keepBlessings(blessings: Blessings): Kept;
  solveBattlefield(battlefield: Battlefield): Presence;
  solveMission(mission: Mission): MissionLines;
  stepBattle(battle: Battle, phases: Phases): BattleState;
  playEngagement(engagement: Engagement): Event[];
  /** `appraise` gives the lines of the unit at a place with a set of boons. It is asked each thing once. */
  settleBooks(books: Books, appraise: (unit: number, boons: bigint) => Lines): Settled;
}

/** Starts the module that comes with this file, or one from the bytes of a wargauge.wasm. */
export function load(bytes?: BufferSource): Promise<Wargauge>;
