// wargauge.h explains each field. One that is left out takes its usual value. Bad input throws an Error.

export type Seed = number | bigint;
/** A number, or dice such as "D6+1". */
export type Amount = number | string;
/** An array, or one text with commas. */
export type Words = string | string[];

export interface Spell {
  name: "wailing-winds" | "blood-rain" | "fear" | "frighten";
  hit_rate?: number;
  malus_step?: number;
  malus_cap?: number;
  resistible?: boolean;
  individual_check?: boolean;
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

export interface Weapon {
  count?: number;
  attacks: Amount;
  skill?: number;
  strength: Amount;
  ap?: number;
  damage: Amount;
  abilities?: Words;
  melee?: boolean;
}
export interface Model {
  count?: number;
  toughness: number;
  save?: number;
  wounds: number;
  invulnerable?: number;
  feel_no_pain?: number;
  character?: boolean;
}
export interface Volley {
  edition?: 10 | 11;
  weapons: Weapon[];
  models: Model[];
  effects?: { change: string; value?: number; when?: Words; against?: string }[];
  keywords?: Words;
  attacker_keywords?: Words;
  situation?: Words;
  seed?: Seed;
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
  solveAttack(volley: Volley): { slain: number[]; wounds_lost: number[]; mean_slain: number; mean_wounds_lost: number; wipe: number };
  playAttack(volley: Volley): Event[];
  solveBlessings(roll: { dice?: number; rerolls?: number; prefer: { pair_from?: number; triple_from?: number }[] }): { both: number; active: number[] };
  solveRitual(test: { warp_charge: number; boosted_at: number; bonus?: number; channel?: 0 | 1 | 2 }): { cast: number; boosted: number; hurt: number };
  settleLedger(ledger: Ledger): { value: number[]; support: number[] };
  solveBattle(battle: Battle): { trials: number; first_wins: number; error: number; mean_phases: number; first_survivors: number; second_survivors: number };
  playBattle(battle: Battle): Event[];
}

/** Starts the module from the bytes of wargauge.wasm. */
export function load(bytes: BufferSource): Promise<Wargauge>;
