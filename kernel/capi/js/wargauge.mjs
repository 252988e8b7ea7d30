// @ts-check
// A thin wrapper of the WebAssembly module. Scenarios and results are the structs of wargauge.h as
// plain objects: see wargauge.d.mts. It is one file, so that it can be served with no bundler.

/** @typedef {string | {one: string} | {many: string, count: string}} Field A scalar's type, or a pointer. */
/** @typedef {{[name: string]: Field}} Layout The fields after `size`, in order. */

/** @type {(of: string) => Field} */
const one = (of) => ({ one: of });
/** @type {(of: string, count: string) => Field} */
const many = (of, count) => ({ many: of, count });

/** A test holds these to the header. @type {{[name: string]: Layout}} */
const STRUCTS = {
  WgContext: { memory: "u32", memory_size: "u32", memory_needed: "u32", message: "message" },
  WgReplay: { count: "count", events: many("WgEvent", "count") },
  WgDistribution: { count: "count", lowest: "i64", mean: "f64", variance: "f64", odds: many("f64", "count") },
  WgRoll: { value: "i64" },
  WgSpell: { name: "text", hit_rate: "f64", malus_step: "i32", malus_cap: "i32", resistible: "i32", individual_check: "i32" },
  WgMorale: {
    game: "i32", spells: many("WgSpell", "spell_count"), spell_count: "count", morale: "i32", squad_size: "i32", per_square: "i32",
    rounds: "i32", trials: "u32", seed: "u64",
  },
  WgCurve: { rounds: "count", trials: "u32", routed: many("f64", "rounds"), errors: many("f64", "rounds"), malus: many("f64", "rounds") },
  WgEffect: { value: "i32", change: "text", when: "text", against: "text", by: "text", wounds: "text" },
  WgWeapon: {
    count: "i32", attacks: "text", strength: "text", damage: "text", abilities: "text", skill: "i32", ap: "i32", melee: "i32",
    name: "text", mode_group: "i32", mortal: "i32", effects: many("WgEffect", "effect_count"), effect_count: "count",
  },
  WgModel: {
    count: "i32", toughness: "i32", save: "i32", wounds: "i32", invulnerable: "i32", feel_no_pain: "i32", character: "i32",
    wounds_lost: "i32", fragile_invulnerable: "i32",
  },
  WgVolley: {
    edition: "i32", weapons: many("WgWeapon", "weapon_count"), weapon_count: "count", models: many("WgModel", "model_count"),
    model_count: "count", effects: many("WgEffect", "effect_count"), effect_count: "count", keywords: "text",
    attacker_keywords: "text", situation: "text", seed: "u64", table: one("WgTable"),
  },
  WgOdds: {
    slain_count: "count", wounds_lost_count: "count", slain: many("f64", "slain_count"), wounds_lost: many("f64", "wounds_lost_count"),
    mean_slain: "f64", mean_wounds_lost: "f64", wipe: "f64", characters_slain: "f64", attacks: "f64", hits: "f64", wounds: "f64",
    unsaved: "f64", damage: "f64", ignored: "f64", excess: "f64", left_out: "i32",
  },
  WgBlessing: { pair_from: "i32", triple_from: "i32" },
  WgBlessings: {
    dice: "i32", prefer: many("WgBlessing", "prefer_count"), prefer_count: "count", rerolls: "i32", faces: many("u32", "face_count"),
    face_count: "count", simple: "i32",
  },
  WgBlessingOdds: { count: "count", both: "f64", active: many("f64", "count") },
  WgRitual: { warp_charge: "i32", boosted_at: "i32", bonus: "i32", channel: "i32" },
  WgRitualOdds: { cast: "f64", boosted: "f64", hurt: "f64" },
  WgSubject: { worth_count: "count", keywords: "text", worth: many("f64", "worth_count") },
  WgRule: { mechanism: "text", receivers: "text", enablers: "text", amount: "f64" },
  WgLedger: { unit_count: "count", units: many("WgSubject", "unit_count"), rules: many("WgRule", "rule_count"), rule_count: "count" },
  WgValues: { count: "count", value: many("f64", "count"), support: many("f64", "count") },
  WgSoldier: { unit_type: "i32", attack: "i32", defence: "i32" },
  WgFactors: { factor: "i32", defender_factor: "i32" },
  WgRegiment: { unit: "i32", amount: "i32" },
  WgArmy: { regiment_count: "count", regiments: many("WgRegiment", "regiment_count"), random_size: "i32", morale: "i32" },
  WgBattle: {
    attacker: "i32", first: one("WgArmy"), second: one("WgArmy"), units: many("WgSoldier", "unit_count"), unit_count: "count",
    terrains: many("WgFactors", "terrain_count"), terrain_count: "count", events: many("WgFactors", "event_count"),
    event_count: "count", no_events: "i32", terrain: "i32", rout_at: "i32", trials: "u32", seed: "u64",
    state: many("u32", "state_count"), state_count: "count",
  },
  WgWins: { trials: "u32", first_wins: "f64", error: "f64", mean_phases: "f64", first_survivors: "f64", second_survivors: "f64" },
  WgTroops: {
    count: "i32", morale: "i32", unit_size: "i32", hit_points: "i32", magic_resistance: "i32", protection: "i32", parry: "i32",
    standard: "i32", formation_fighter: "i32", mount_size: "i32", mount_hit_points: "i32", mount_morale: "i32", traits: "text",
    resistances: "text", resisted_edges: "text", paths: "text",
  },
  WgLeader: {
    leadership: "i32", undead_leadership: "i32", magic_leadership: "i32", inspirational: "i32", taskmaster: "i32", beastmaster: "i32",
  },
  WgSquad: {
    units: many("WgTroops", "unit_count"), unit_count: "count", leader: one("WgLeader"), led_by: "i32", skirmish: "i32", bonus: "i32",
  },
  WgHost: {
    squads: many("WgSquad", "squad_count"), squad_count: "count", sources: many("WgSource", "source_count"), source_count: "count",
    home_province: "i32", friendly_dominion: "i32", death_rate: "f64", wound_rate: "f64", commander_death_rate: "f64",
  },
  WgDominions: {
    game: "i32", rules: "text", rules_on: "text", rules_off: "text", army: one("WgHost"), casters: one("WgHost"),
    rounds: "i32", trials: "u32", block: "u32", state: many("u32", "state_count"), state_count: "count", seed: "u64",
  },
  WgDamage: {
    amount: "i32", armour: "text", element: "text", edges: "text", multiplied_against: "text", multiplier: "i32", capped: "i32",
    halved_if_resisted: "i32",
  },
  WgSource: {
    name: "text", level: "i32", spell: one("WgSpell"), damage: one("WgDamage"), hit_rate: "f64", squares: "i32", count: "i32",
    effects: "i32", accuracy: "f64", penetration: "i32", rounds: "text", target: "i32", caster: "i32", path: "text", sparing: "text",
    only_against: "text", options: "text", check_penalty: "i32",
  },
  WgFates: {
    count: "count", columns: "u32", trials: "u32", routed: many("f64", "count"), errors: many("f64", "count"),
    over_half: many("f64", "count"), dead: many("f64", "count"), leaderless: many("f64", "count"), swept_away: many("f64", "count"),
    morales: many("i32", "morale_count"), morale_count: "count", leaderships: many("i32", "leadership_count"),
    leadership_count: "count",
  },
  WgHit: { game: "i32", source: one("WgSource"), unit: one("WgTroops") },
  WgHitOdds: { missile: "f64", penetration: "f64", harm: "f64", kill: "f64", mean_damage: "f64", mean_share: "f64" },
  WgCost: { paths: "text", fatigue: "i32", gems: "i32", once: "i32" },
  WgMage: {
    paths: "text", gems: "text", encumbrance: "i32", reinvigoration: "i32", penetration: "i32", spells: many("WgCost", "spell_count"),
    spell_count: "count",
  },
  WgCasts: {
    casts: many("i32", "cast_count"), cast_count: "count", spell_count: "count", fatigues: many("i32", "spell_count"),
    penetrations: many("i32", "spell_count"),
  },
  WgSquadInput: { kind: "text", squad: "i32", unit: "i32", amount: "i32", source: one("WgSource") },
  WgRounds: { inputs: many("WgSquadInput", "input_count"), input_count: "count", rounds: "u32", table: one("WgTable") },
  WgHostState: {
    state: many("u32", "state_count"), state_count: "count", events: many("WgEvent", "event_count"), event_count: "count",
    round: "u32", over: "i32", dice_used: "u32", unit_count: "count", fates: many("i32", "unit_count"),
    morales: many("i32", "unit_count"), maluses: many("i32", "unit_count"), hit_points: many("i32", "unit_count"),
  },
  WgTable: { faces: many("u32", "face_count"), face_count: "count", sides: many("u32", "side_count"), side_count: "count" },
  WgSetting: { name: "text", value: "f64" },
  WgSideInput: { kind: "text", side: "i32", unit: "i32", amount: "i32" },
  WgPhases: { inputs: many("WgSideInput", "input_count"), input_count: "count", phases: "u32", table: one("WgTable") },
  WgBattleState: {
    state: many("u32", "state_count"), state_count: "count", events: many("WgEvent", "event_count"), event_count: "count",
    phases: "u32", winner: "i32", attacker: "i32", terrain: "i32", dice_used: "u32", first_morale: "i32", second_morale: "i32",
    unit_count: "count", first: many("u32", "unit_count"), second: many("u32", "unit_count"),
  },
  WgMortalRoll: { dice: "text", by_face: "text", per_model: "i32", most: "i32" },
  WgClause: {
    grant: "text", effect: one("WgEffect"), mortal_wounds: one("WgMortalRoll"), wounds: "i32", recipient: "text", when: "text",
    units: "text", models: "text", against: "text", weapons: "text", led_by: "text", leading: "i32", on_a_switch: "i32", option: "i32",
  },
  WgUnitRule: { name: "text", clauses: many("WgClause", "clause_count"), clause_count: "count", owner: "i32", switched: "i32" },
  WgMember: {
    models: many("WgModel", "model_count"), model_count: "count", weapons: many("WgWeapon", "weapon_count"), weapon_count: "count",
    keywords: "text", stealth: "i32",
  },
  WgParty: {
    members: many("WgMember", "member_count"), member_count: "count", rules: many("WgUnitRule", "rule_count"), rule_count: "count",
  },
  WgEngagement: {
    edition: "i32", attacker: one("WgParty"), target: one("WgParty"), melee: "i32", situation: "text",
    effects: many("WgEffect", "effect_count"), effect_count: "count", table: one("WgTable"), seed: "u64",
  },
  WgStrike: {
    attacker: "i32", target: "i32", volley: one("WgVolley"), engagement: one("WgEngagement"), parts: "i32", stratagem: "i32",
    marked: "i32", late: "i32",
  },
  WgTarget: { wound_worth: "f64", kill_worth: "f64", needed_chance: "f64" },
  WgTurn: {
    strikes: many("WgStrike", "strike_count"), strike_count: "count", targets: many("WgTarget", "target_count"), target_count: "count",
    costs: many("u32", "cost_count"), cost_count: "count", command_points: "i32", steps: many("u32", "step_count"),
    step_count: "count", effort: "u32",
  },
  WgPlan: {
    count: "count", steps: many("u32", "count"), wipes: many("f64", "count"), wounds: many("f64", "count"), worth: "f64", bound: "f64",
    exact: "i32",
  },
  WgCommit: { target: "i32", chance: "f64", prices: many("u32", "price_count"), price_count: "count", sets: "i32" },
  WgCommitments: {
    count: "count", points: many("u32", "count"), command_points: many("u32", "count"), wipes: many("f64", "count"),
    lengths: many("u32", "count"), steps: many("u32", "step_count"), step_count: "count", exact: "i32",
  },
  WgManoeuvre: {
    kind: "text", inches: "f64", bonus: "i32", reroll: "i32", after_advance: "i32", advance_reroll: "i32", leadership: "i32",
    dice: "i32",
  },
  WgChance: { chance: "f64" },
  WgLines: { boons: "u64", ranged: "f64", melee: "f64", soak: "f64", score: "f64", support: "f64" },
  WgFilter: { keywords: "text", abilities: "text", names: "text" },
  WgBoon: { receivers: one("WgFilter"), shared: "i32", returns: "f64" },
  WgChoice: { weight: "f64", boons: "u64" },
  WgUses: { uses: "f64", enablers: one("WgFilter"), reach: one("WgFilter"), once_per_army: "i32", choices: "u64" },
  WgPrice: { units: one("WgFilter"), most_models: "i32", uses: "f64" },
  WgArmyRule: {
    mechanism: "text", choices: many("WgChoice", "choice_count"), choice_count: "count", sources: many("WgUses", "source_count"),
    source_count: "count", prices: many("WgPrice", "price_count"), price_count: "count", amount: "f64", share: "f64",
    receivers: one("WgFilter"), enablers: one("WgFilter"), earlier: "i32", slot: "i32", counted_twice: one("WgFilter"), dial: "text",
    credit: "text",
  },
  WgEntry: {
    name: "text", keywords: "text", abilities: "text", models: many("WgModel", "model_count"), model_count: "count", copies: "f64",
    bodyguard: "i32", ally: "i32", appraisals: many("WgLines", "appraisal_count"), appraisal_count: "count",
  },
  WgBooks: {
    units: many("WgEntry", "unit_count"), unit_count: "count", boons: many("WgBoon", "boon_count"), boon_count: "count",
    rules: many("WgArmyRule", "rule_count"), rule_count: "count", preset: "text", dials: many("WgSetting", "dial_count"),
    dial_count: "count", weights: many("WgSetting", "weight_count"), weight_count: "count",
  },
  WgSettled: {
    wanted_count: "count", wanted_units: many("u32", "wanted_count"), wanted_boons: many("u64", "wanted_count"),
    values: many("f64", "value_count"), value_count: "count", lines: many("f64", "line_count"), line_count: "count",
    parts: many("f64", "part_count"), part_count: "count",
  },
  WgBearing: {
    movement: "i32", leadership: "i32", objective_control: "i32", shock_dice: "i32", charge_bonus: "i32", reroll_charge: "i32",
    reroll_advance: "i32", charge_after_advance: "i32", shoot_after_advance: "i32", deep_strike: "i32",
  },
  WgBattlefield: {
    settings: many("WgSetting", "setting_count"), setting_count: "count", bearing: one("WgBearing"), transport: one("WgBearing"),
    models: "i32", own_control: "i32", range: "f64", assault: "i32", effort: "f64", wounds: "f64", healed: "f64",
    sheltered_rounds: "i32", shock_modifier: "i32",
  },
  WgPresence: { rounds_shooting: "f64", rounds_fighting: "f64", soak: "f64", score: "f64", sheltered: "f64", army_wide_shock: "f64" },
  WgMission: { lines: one("WgLines"), points: "f64", parts: "text", weights: many("WgSetting", "weight_count"), weight_count: "count" },
  WgMissionLines: { lines: many("f64", "line_count"), line_count: "count" },
  WgKept: {
    faces: many("u32", "face_count"), face_count: "count", chances: many("f64", "chance_count"), chance_count: "count", both: "f64",
  },
};

/** @type {{[kind: number]: string}} */
const EVENTS = {
  1: "strike", 2: "resistance", 3: "shaken", 4: "check", 5: "rout", 6: "upkeep", 7: "heartened", 8: "wounded", 9: "rage", 10: "death",
  11: "leaderless", 12: "army_broken", 13: "harm", 20: "attacks", 21: "reroll", 22: "die", 23: "damage", 24: "set_to_six",
  40: "opening", 41: "special", 42: "clash", 43: "standing", 44: "end",
};
const [WG_OK, WG_MEMORY, PAGE] = [0, 4, 65536];

export const ZERO = -2147483648;

/** Any other field takes 4 bytes. @type {{[type: string]: number}} */
const WIDTHS = { i64: 8, u64: 8, f64: 8, message: 160, WgEvent: 32 };
/** @type {(field: Field) => number} */
const widthOf = (field) => (typeof field === "string" && WIDTHS[field]) || 4;

/** @type {(layout: Layout) => {offsets: {[name: string]: number}, size: number}} */
function place(layout) {
  /** @type {{[name: string]: number}} */
  const offsets = {};
  let [end, widest] = [4, 4];
  for (const [name, field] of Object.entries(layout)) {
    const alignment = widthOf(field) === 8 ? 8 : 4;
    offsets[name] = Math.ceil(end / alignment) * alignment;
    [end, widest] = [offsets[name] + widthOf(field), Math.max(widest, alignment)];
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
    if (this.end > this.memory.buffer.byteLength) this.memory.grow(Math.ceil((this.end - this.memory.buffer.byteLength) / PAGE));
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

  /** @param {string} type @param {any[]} items @param {string} name @returns {number} */
  put(type, items, name = "the argument") {
    if (!Array.isArray(items) && !ArrayBuffer.isView(items)) throw new TypeError(`${name} must be an array`);
    const size = type in STRUCTS ? place(STRUCTS[type]).size : widthOf(type);
    const first = this.take(size * items.length);
    for (const [index, item] of items.entries()) {
      if (type in STRUCTS) this.putStruct(first + index * size, name, STRUCTS[type], item);
      else this.putField(first + index * size, name, type, item);
    }
    return first;
  }

  /** @param {number} at @param {string} name @param {Layout} layout @param {unknown} item */
  putStruct(at, name, layout, item) {
    if (typeof item !== "object" || item === null) throw new TypeError(`${name} must be an object`);
    const { offsets, size } = place(layout);
    this.view.setUint32(at, size, true);
    for (const [key, value] of Object.entries(item).filter(([, value]) => value !== undefined)) {
      const field = Object.hasOwn(layout, key) ? layout[key] : "count";
      if (field === "count") throw new TypeError(`unknown field "${key}"`);
      this.putField(at + offsets[key], key, field, value);
      if (typeof field === "object" && "many" in field) this.view.setUint32(at + offsets[field.count], value.length, true);
    }
  }

  /** @param {number} at @param {string} name @param {Field} field @param {any} value */
  putField(at, name, field, value) {
    if (field === "f64") return this.view.setFloat64(at, value, true);
    if (field === "u64") return this.view.setBigInt64(at, BigInt(value), true);
    let number = Number(value);
    if (field === "text") number = this.putText(value);
    else if (typeof field === "object") number = "one" in field ? this.put(field.one, [value], name) : this.put(field.many, value, name);
    else if (number !== (field === "u32" ? number >>> 0 : number | 0)) throw new TypeError(`${name} must be a whole number in range`);
    this.view.setUint32(at, number, true);
  }

  /** @param {string} type @param {number} at @returns {any} */
  get(type, at) {
    const view = this.view;
    if (type in STRUCTS) return this.getStruct(STRUCTS[type], at);
    if (type === "f64") return view.getFloat64(at, true);
    if (type === "i64") return Number(view.getBigInt64(at, true));
    if (type === "u64") return view.getBigUint64(at, true);
    if (type === "i32") return view.getInt32(at, true);
    if (type === "message") return new TextDecoder().decode(new Uint8Array(view.buffer, at, widthOf(type))).split("\0")[0];
    if (type !== "WgEvent") return view.getUint32(at, true);
    const [kind, step, ...values] = new Int32Array(view.buffer, at, widthOf(type) / 4);
    return { kind: EVENTS[kind], step, values };
  }

  /** @param {Layout} layout @param {number} at */
  getStruct(layout, at) {
    const { offsets } = place(layout);
    /** @type {(field: Field, from: number) => unknown} */
    const read = (field, from) => {
      if (typeof field === "string") return this.get(field, from);
      if ("one" in field) return this.get(field.one, this.get("u32", from));
      const [first, length] = [this.get("u32", from), this.get("u32", at + offsets[field.count])];
      return Array.from({ length }, (_, index) => this.get(field.many, first + index * widthOf(field.many)));
    };
    const shown = Object.entries(layout).filter(([, field]) => field !== "count");
    return Object.fromEntries(shown.map(([name, field]) => [name, read(field, at + offsets[name])]));
  }
}

/** The module that lies beside this file. Bundlers know this form of URL, and copy the file. @returns {Promise<BufferSource>} */
async function ownModule() {
  const url = new URL("./wargauge.wasm", import.meta.url);
  const node = /** @type {any} */ (globalThis).process;
  if (url.protocol === "file:" && node) return node.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {(bytes?: BufferSource) => Promise<import("./wargauge.mjs").Wargauge>} */
export async function load(bytes) {
  /** @type {any} */
  const library = (await WebAssembly.instantiate(bytes ?? (await ownModule()))).instance.exports;
  const heap = new Heap(library.memory);

  /** @type {(name: string, inputs: () => unknown[], result: string) => any} */
  function call(name, inputs, result) {
    for (let size = PAGE; ; ) {
      heap.end = heap.start;
      const [context, output] = [heap.put("WgContext", [{ memory: heap.take(size), memory_size: size }]), heap.put(result, [{}])];
      const status = library[name](context, ...inputs(), output);
      if (status === WG_OK) return heap.get(result, output);
      const { message, memory_needed } = heap.get("WgContext", context);
      if (status !== WG_MEMORY) throw new Error(message);
      size = Math.max(memory_needed, 2 * size);
    }
  }
  /** @type {(name: string, inputs: string[], result: string) => (...given: object[]) => any} */
  const solver = (name, inputs, result) => (...given) => call(name, () => inputs.map((type, index) => heap.put(type, [given[index]])), result);
  /** @type {(name: string, input: string) => (scenario: object) => any} */
  const player = (name, input) => (scenario) => solver(name, [input], "WgReplay")(scenario).events;

  /** @type {import("./wargauge.mjs").Wargauge["settleBooks"]} */
  function settleBooks(books, appraise) {
    const units = books.units.map((unit) => ({ ...unit, appraisals: [...(unit.appraisals ?? [])] }));
    for (;;) {
      const { wanted_units, wanted_boons, ...settled } = solver("wg_books_settle", ["WgBooks"], "WgSettled")({ ...books, units });
      if (wanted_units.length === 0) return settled;
      for (const [index, unit] of wanted_units.entries()) {
        const lines = appraise(unit, wanted_boons[index]);
        if (typeof lines !== "object" || lines === null || "then" in lines) throw new TypeError("appraise must give an object of lines");
        units[unit].appraisals.push({ ...lines, boons: wanted_boons[index] });
      }
    }
  }

  return {
    solveDice: (expression) => call("wg_dice_solve", () => [heap.putText(expression)], "WgDistribution"),
    rollDice: (expression, seed) => call("wg_dice_roll", () => [heap.putText(expression), BigInt(seed)], "WgRoll").value,
    readDice: (expression, table) => call("wg_dice_read", () => [heap.putText(expression), heap.put("WgTable", [table])], "WgRoll").value,
    solveMorale: solver("wg_morale_solve", ["WgMorale"], "WgCurve"),
    solveDominions: solver("wg_dominions_solve", ["WgDominions"], "WgFates"),
    stepDominions: solver("wg_dominions_step", ["WgDominions", "WgRounds"], "WgHostState"),
    solveHit: solver("wg_hit_solve", ["WgHit"], "WgHitOdds"),
    castScript: solver("wg_mage_cast", ["WgMage"], "WgCasts"),
    solveAttack: solver("wg_attack_solve", ["WgVolley"], "WgOdds"),
    solveEngagement: solver("wg_engagement_solve", ["WgEngagement"], "WgOdds"),
    solveHazards: solver("wg_engagement_hazards", ["WgEngagement"], "WgOdds"),
    solveManoeuvre: solver("wg_manoeuvre_solve", ["WgManoeuvre"], "WgChance"),
    solveTurn: solver("wg_turn_solve", ["WgTurn"], "WgPlan"),
    commit: solver("wg_turn_commit", ["WgTurn", "WgCommit"], "WgCommitments"),
    solveBlessings: solver("wg_blessings_solve", ["WgBlessings"], "WgBlessingOdds"),
    keepBlessings: solver("wg_blessings_keep", ["WgBlessings"], "WgKept"),
    solveRitual: solver("wg_ritual_solve", ["WgRitual"], "WgRitualOdds"),
    settleLedger: solver("wg_ledger_settle", ["WgLedger"], "WgValues"),
    solveBattlefield: solver("wg_battlefield_solve", ["WgBattlefield"], "WgPresence"),
    solveMission: solver("wg_mission_solve", ["WgMission"], "WgMissionLines"),
    solveBattle: solver("wg_battle_solve", ["WgBattle"], "WgWins"),
    stepBattle: solver("wg_battle_step", ["WgBattle", "WgPhases"], "WgBattleState"),
    settleBooks,
    playMorale: player("wg_morale_play", "WgMorale"),
    playAttack: player("wg_attack_play", "WgVolley"),
    playEngagement: player("wg_engagement_play", "WgEngagement"),
    playBattle: player("wg_battle_play", "WgBattle"),
  };
}
