// @ts-check
// A thin wrapper of the WebAssembly module. Scenarios and results are the structs of wargauge.h as
// plain objects: see wargauge.d.mts.

/** @typedef {"i32" | "u32" | "i64" | "f64" | "text" | "message" | "count"} Scalar */
/** @typedef {Scalar | {one: Layout} | {many: Layout | "f64" | "event", count: string}} Field */
/** @typedef {{[name: string]: Field}} Layout The fields after `size`, in order. */

/** @type {(of: Layout | "f64" | "event", count: string) => Field} */
const many = (of, count) => ({ many: of, count });

/** @type {{[name: string]: Layout}} */
const PARTS = {
  spell: { name: "text", hit_rate: "f64", malus_step: "i32", malus_cap: "i32", resistible: "i32", individual_check: "i32" },
  weapon: { count: "i32", attacks: "text", strength: "text", damage: "text", abilities: "text", skill: "i32", ap: "i32", melee: "i32" },
  model: { count: "i32", toughness: "i32", save: "i32", wounds: "i32", invulnerable: "i32", feel_no_pain: "i32", character: "i32" },
  effect: { value: "i32", change: "text", when: "text", against: "text" },
  blessing: { pair_from: "i32", triple_from: "i32" },
  subject: { worth_count: "count", keywords: "text", worth: many("f64", "worth_count") },
  rule: { mechanism: "text", receivers: "text", enablers: "text", amount: "f64" },
  soldier: { unit_type: "i32", attack: "i32", defence: "i32" },
  factors: { factor: "i32", defender_factor: "i32" },
  army: { regiment_count: "count", regiments: many({ unit: "i32", amount: "i32" }, "regiment_count"), random_size: "i32", morale: "i32" },
};

/** @type {{[name: string]: Layout}} */
const STRUCTS = {
  context: { memory: "u32", memory_size: "u32", memory_needed: "u32", message: "message" },
  replay: { count: "count", events: many("event", "count") },
  distribution: { count: "count", lowest: "i64", mean: "f64", variance: "f64", odds: many("f64", "count") },
  roll: { value: "i64" },
  morale: {
    game: "i32", spells: many(PARTS.spell, "spell_count"), spell_count: "count", morale: "i32", squad_size: "i32",
    per_square: "i32", rounds: "i32", trials: "u32", seed: "i64",
  },
  curve: { rounds: "count", trials: "u32", routed: many("f64", "rounds"), errors: many("f64", "rounds"), malus: many("f64", "rounds") },
  volley: {
    edition: "i32", weapons: many(PARTS.weapon, "weapon_count"), weapon_count: "count",
    models: many(PARTS.model, "model_count"), model_count: "count", effects: many(PARTS.effect, "effect_count"),
    effect_count: "count", keywords: "text", attacker_keywords: "text", situation: "text", seed: "i64",
  },
  odds: {
    slain_count: "count", wounds_lost_count: "count", slain: many("f64", "slain_count"),
    wounds_lost: many("f64", "wounds_lost_count"), mean_slain: "f64", mean_wounds_lost: "f64", wipe: "f64",
  },
  blessings: { dice: "i32", prefer: many(PARTS.blessing, "prefer_count"), prefer_count: "count", rerolls: "i32" },
  blessingOdds: { count: "count", both: "f64", active: many("f64", "count") },
  ritual: { warp_charge: "i32", boosted_at: "i32", bonus: "i32", channel: "i32" },
  ritualOdds: { cast: "f64", boosted: "f64", hurt: "f64" },
  ledger: { unit_count: "count", units: many(PARTS.subject, "unit_count"), rules: many(PARTS.rule, "rule_count"), rule_count: "count" },
  values: { count: "count", value: many("f64", "count"), support: many("f64", "count") },
  battle: {
    attacker: "i32", first: { one: PARTS.army }, second: { one: PARTS.army }, units: many(PARTS.soldier, "unit_count"),
    unit_count: "count", terrains: many(PARTS.factors, "terrain_count"), terrain_count: "count",
    events: many(PARTS.factors, "event_count"), event_count: "count", no_events: "i32", terrain: "i32", rout_at: "i32",
    trials: "u32", seed: "i64",
  },
  wins: { trials: "u32", first_wins: "f64", error: "f64", mean_phases: "f64", first_survivors: "f64", second_survivors: "f64" },
};

/** @type {{[kind: number]: string}} */
const EVENTS = {
  1: "strike", 2: "resistance", 3: "shaken", 4: "check", 5: "rout", 6: "upkeep", 20: "attacks", 21: "reroll", 22: "die",
  23: "damage", 40: "opening", 41: "special", 42: "clash", 43: "standing", 44: "end",
};
const [WG_OK, WG_MEMORY, PAGE, EVENT_SIZE] = [0, 4, 65536, 32];

/** @type {(layout: Layout) => {offsets: {[name: string]: number}, size: number}} */
function place(layout) {
  /** @type {{[name: string]: number}} */
  const offsets = {};
  let [end, widest] = [4, 4];
  for (const [name, field] of Object.entries(layout)) {
    const width = field === "i64" || field === "f64" ? 8 : 4;
    offsets[name] = Math.ceil(end / width) * width;
    [end, widest] = [offsets[name] + (field === "message" ? 160 : width), Math.max(widest, width)];
  }
  return { offsets, size: Math.ceil(end / widest) * widest };
}

/** The module's memory past its own data, which every call uses afresh. */
class Heap {
  /** @param {WebAssembly.Memory} memory */
  constructor(memory) {
    this.memory = memory;
    this.start = this.end = memory.buffer.byteLength;
  }

  get view() {
    return new DataView(this.memory.buffer);
  }

  /** @param {number} size */
  take(size) {
    const at = this.end;
    this.end += Math.ceil(size / 8) * 8;
    this.memory.grow(Math.max(0, Math.ceil((this.end - this.memory.buffer.byteLength) / PAGE)));
    new Uint8Array(this.memory.buffer, at, size).fill(0);
    return at;
  }

  /** @param {unknown} text */
  putText(text) {
    const bytes = new TextEncoder().encode(String(text));
    if (bytes.includes(0)) throw new TypeError("text cannot hold a NUL");
    const at = this.take(bytes.length + 1);
    new Uint8Array(this.memory.buffer).set(bytes, at);
    return at;
  }

  /** @param {Layout | "f64" | "event"} layout @param {any[]} items @returns {number} */
  put(layout, items) {
    const { offsets, size } = typeof layout === "string" ? { offsets: {}, size: 8 } : place(layout);
    const first = this.take(size * items.length);
    items.forEach((item, index) => {
      const at = first + index * size;
      if (typeof layout === "string") return this.view.setFloat64(at, item, true);
      this.view.setUint32(at, size, true);
      for (const [name, value] of Object.entries(item).filter(([, value]) => value !== undefined)) {
        const field = Object.hasOwn(layout, name) ? layout[name] : "count";
        if (field === "count") throw new TypeError(`unknown field "${name}"`);
        if (typeof field === "object" && "many" in field) this.view.setUint32(at + offsets[field.count], value.length, true);
        this.putField(at + offsets[name], name, field, value);
      }
    });
    return first;
  }

  /** @param {number} at @param {string} name @param {Field} field @param {any} value */
  putField(at, name, field, value) {
    if (field === "f64") return this.view.setFloat64(at, value, true);
    if (field === "i64") return this.view.setBigInt64(at, BigInt(value), true);
    let number = Number(value);
    if (field === "text") number = this.putText(value);
    else if (typeof field === "object") number = "one" in field ? this.put(field.one, [value]) : this.put(field.many, value);
    else if (number !== (field === "u32" ? number >>> 0 : number | 0)) throw new TypeError(`${name} must be a whole number in range`);
    this.view.setUint32(at, number, true);
  }

  /** @param {Layout} layout @param {number} at @returns {any} */
  get(layout, at) {
    const [{ offsets }, view] = [place(layout), this.view];
    /** @type {(field: Field, at: number) => unknown} */
    const read = (field, from) => {
      if (field === "f64") return view.getFloat64(from, true);
      if (field === "i64") return Number(view.getBigInt64(from, true));
      if (field === "message") return new TextDecoder().decode(new Uint8Array(view.buffer, from, 160)).split("\0")[0];
      const word = view.getUint32(from, true);
      if (typeof field !== "object" || "one" in field) return word;
      const length = view.getUint32(at + offsets[field.count], true);
      if (field.many === "f64") return Array.from({ length }, (_, index) => view.getFloat64(word + 8 * index, true));
      return Array.from({ length }, (_, index) => {
        const [kind, step, ...values] = new Int32Array(view.buffer, word + EVENT_SIZE * index, EVENT_SIZE / 4);
        return { kind: EVENTS[kind], step, values };
      });
    };
    const shown = Object.entries(layout).filter(([, field]) => field !== "count");
    return Object.fromEntries(shown.map(([name, field]) => [name, read(field, at + offsets[name])]));
  }
}

/** @type {(bytes: BufferSource) => Promise<import("./wargauge.mjs").Wargauge>} */
export async function load(bytes) {
  /** @type {any} */
  const library = (await WebAssembly.instantiate(bytes)).instance.exports;
  const heap = new Heap(library.memory);

  /** @type {(name: string, inputs: () => unknown[], result: Layout) => any} */
  function call(name, inputs, result) {
    for (let size = PAGE; ; ) {
      heap.end = heap.start;
      const [context, output] = [heap.put(STRUCTS.context, [{ memory: heap.take(size), memory_size: size }]), heap.put(result, [{}])];
      const status = library[name](context, ...inputs(), output);
      if (status === WG_OK) return heap.get(result, output);
      const { message, memory_needed } = heap.get(STRUCTS.context, context);
      if (status !== WG_MEMORY) throw new Error(message);
      size = memory_needed;
    }
  }
  /** @type {(name: string, input: Layout, result: Layout) => (scenario: object) => any} */
  const solver = (name, input, result) => (scenario) => call(name, () => [heap.put(input, [scenario])], result);
  /** @type {(name: string, input: Layout) => (scenario: object) => any} */
  const player = (name, input) => (scenario) => solver(name, input, STRUCTS.replay)(scenario).events;

  return {
    solveDice: (expression) => call("wg_dice_solve", () => [heap.putText(expression)], STRUCTS.distribution),
    rollDice: (expression, seed) => call("wg_dice_roll", () => [heap.putText(expression), BigInt(seed)], STRUCTS.roll).value,
    solveMorale: solver("wg_morale_solve", STRUCTS.morale, STRUCTS.curve),
    playMorale: player("wg_morale_play", STRUCTS.morale),
    solveAttack: solver("wg_attack_solve", STRUCTS.volley, STRUCTS.odds),
    playAttack: player("wg_attack_play", STRUCTS.volley),
    solveBlessings: solver("wg_blessings_solve", STRUCTS.blessings, STRUCTS.blessingOdds),
    solveRitual: solver("wg_ritual_solve", STRUCTS.ritual, STRUCTS.ritualOdds),
    settleLedger: solver("wg_ledger_settle", STRUCTS.ledger, STRUCTS.values),
    solveBattle: solver("wg_battle_solve", STRUCTS.battle, STRUCTS.wins),
    playBattle: player("wg_battle_play", STRUCTS.battle),
  };
}
