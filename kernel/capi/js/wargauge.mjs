// @ts-check
// A thin wrapper of the WebAssembly module. Scenarios and results are the structs of wargauge.h as
// plain objects: see wargauge.d.mts.

import { EVENTS, FUNCTIONS, STRUCTS } from "./layouts.mjs";

/** @typedef {import("./layouts.mjs").Field} Field */
/** @typedef {import("./layouts.mjs").Layout} Layout */

const [WG_OK, WG_MEMORY, PAGE] = [0, 4, 65536];

export const ZERO = -2147483648;

/** Any other field takes 4 bytes. @type {{[type: string]: number}} */
const WIDTHS = { i64: 8, u64: 8, f64: 8, message: 160, WgEvent: 32 };
/** @type {(field: Field) => number} */
const widthOf = (field) => (typeof field === "string" && WIDTHS[field]) || 4;

/** @type {(layout: Layout) => {offsets: {[name: string]: number}, size: number}} */
function measure(layout) {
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

/** The bytes of one item of an array. @type {(type: string) => number} */
const sizeOf = (type) => (type in STRUCTS ? measure(STRUCTS[type]).size : widthOf(type));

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
    const size = sizeOf(type);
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
    const { offsets, size } = measure(layout);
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
    const { offsets } = measure(layout);
    /** @type {(field: Field, from: number) => unknown} */
    const read = (field, from) => {
      if (typeof field === "string") return this.get(field, from);
      if ("one" in field) return this.get(field.one, this.get("u32", from));
      const [first, length, size] = [this.get("u32", from), this.get("u32", at + offsets[field.count]), sizeOf(field.many)];
      return Array.from({ length }, (_, index) => this.get(field.many, first + index * size));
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

  /** @type {(field: Field, value: any) => number | bigint} */
  function argument(field, value) {
    if (typeof field === "object" && "one" in field) return heap.put(field.one, [value]);
    return field === "u64" ? BigInt(value) : heap.putText(value);
  }

  /** Calls a function, with more memory until it has enough. @type {(signature: import("./layouts.mjs").Signature, given: unknown[]) => any} */
  function call({ name, inputs, result, unwrapped }, given) {
    for (let size = PAGE; ; ) {
      heap.end = heap.start;
      const [context, output] = [heap.put("WgContext", [{ memory: heap.take(size), memory_size: size }]), heap.put(result, [{}])];
      const status = library[name](context, ...inputs.map((field, index) => argument(field, given[index])), output);
      if (status === WG_OK) return unwrapped ? heap.get(result, output)[unwrapped] : heap.get(result, output);
      const { message, memory_needed } = heap.get("WgContext", context);
      if (status !== WG_MEMORY) throw new Error(message);
      size = Math.max(memory_needed, 2 * size);
    }
  }

  /** @type {import("./wargauge.mjs").Wargauge["settleBooks"]} */
  function settleBooks(books, appraise) {
    const units = books.units.map((unit) => ({ ...unit, appraisals: [...(unit.appraisals ?? [])] }));
    for (;;) {
      const { wanted_units, wanted_boons, ...settled } = call(FUNCTIONS.settleBooks, [{ ...books, units }]);
      if (wanted_units.length === 0) return settled;
      for (const [index, unit] of wanted_units.entries()) {
        const lines = appraise(unit, wanted_boons[index]);
        if (typeof lines !== "object" || lines === null || "then" in lines) throw new TypeError("appraise must give an object of lines");
        units[unit].appraisals.push({ ...lines, boons: wanted_boons[index] });
      }
    }
  }

  /** @type {any} */
  const methods = {};
  for (const [name, signature] of Object.entries(FUNCTIONS)) methods[name] = (/** @type {unknown[]} */ ...given) => call(signature, given);
  return { ...methods, settleBooks };
}
