// Prints the lines of firmware/src/fixtures.rs through WebAssembly: node test.mjs PATH/TO/wargauge.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load } from "./wargauge.mjs";

const wg = await load(readFileSync(process.argv[2]));
const bits = (value) => new BigUint64Array(Float64Array.of(value).buffer)[0];
const hex = (word) => word.toString(16).padStart(16, "0");
const mix = (digest, value) => BigInt.asUintN(64, (BigInt.asUintN(64, (digest << 5n) | (digest >> 59n)) ^ bits(value)) * 0x100000001b3n);
const print = (name, value, rest = []) => console.log(name, hex(bits(value)), hex(rest.reduce(mix, 0xcbf29ce484222325n)));
const only = (events, kind) => events.filter((event) => event.kind === kind);

const dice = wg.solveDice("10d10kh3");
print("dice-odds", dice.mean, dice.odds);
print("dice-roll", wg.rollDice("drn + 20d6! - 4d6kh3", 7));

const commander = wg.solveMorale({ spells: [{ name: "blood-rain" }, { name: "wailing-winds" }], morale: 14 });
print("commander", commander.routed[5], commander.routed);
const squad = { spells: [{ name: "wailing-winds" }], morale: 10, squad_size: 10, seed: 7 };
const [curve, routs] = [wg.solveMorale({ ...squad, rounds: 6, trials: 500 }), only(wg.playMorale(squad), "rout")];
print("squad", curve.routed[5], [...curve.routed, ...curve.errors]);
print("squad-replay", routs.at(-1).step, routs.map((rout) => 100 * rout.step + rout.values[0]));

const volley = {
  weapons: [{ attacks: 20, skill: 3, strength: 5, ap: -1, damage: "D3", abilities: ["Sustained Hits 1", "Lethal Hits"] }],
  models: [{ count: 10, toughness: 4, save: 3, wounds: 2, feel_no_pain: 5 }],
  effects: [{ change: "reroll-hits", value: 1, when: "ranged" }],
  seed: 7n,
};
const [odds, rolls] = [wg.solveAttack(volley), wg.playAttack(volley)];
print("attack-odds", odds.mean_slain, odds.wounds_lost);
print("attack-replay", only(rolls, "damage").filter((event) => event.values[5]).length, only(rolls, "die").map((die) => die.values[1]));

const prefer = [{ pair_from: 5, triple_from: 2 }, { pair_from: 4, triple_from: 1 }];
const [blessings, ritual] = [wg.solveBlessings({ prefer }), wg.solveRitual({ warp_charge: 7, boosted_at: 11, channel: 1 })];
print("blessings", blessings.both, blessings.active);
print("ritual", ritual.cast, [ritual.boosted, ritual.hurt]);
const { value } = wg.settleLedger({
  units: [{ keywords: "OFFICER", worth: [10, 10] }, { keywords: "INFANTRY", worth: [90, 120] }],
  rules: [{ mechanism: "aura", enablers: "OFFICER", amount: 0.6 }],
});
print("ledger", value[0], value);

const battle = { first: { random_size: 1000 }, second: { random_size: 2000 }, trials: 1000, seed: 7 };
const [wins, phases] = [wg.solveBattle(battle), only(wg.playBattle(battle), "standing")];
print("battles", wins.first_wins, [wins.error, wins.mean_phases, wins.first_survivors, wins.second_survivors]);
print("battle-replay", phases.length, phases.flatMap((phase) => phase.values.slice(0, 2)));

// This one outgrows the first memory that the wrapper gives.
assert.ok(Math.abs(wg.solveBlessings({ prefer, rerolls: 6 }).both - 0.9199) < 1e-4);
const own = { units: [{ unit_type: 3, attack: 9, defence: 0 }], terrains: [{ factor: 1000, defender_factor: 1000 }], events: [{ factor: 500 }] };
const [first, second] = [5, 500].map((amount) => ({ regiments: [{ unit: 0, amount }] }));
assert.equal(wg.solveBattle({ ...own, first, second, attacker: 1, terrain: 1 }).first_wins, 1);
assert.throws(() => wg.solveDice("d6 +"), /at character 5/);
assert.throws(() => wg.solveMorale({ ...squad, morale: 100 }), /morale must be from 0 to 99/);
assert.throws(() => wg.solveMorale({ ...squad, morale: 10.5 }), /morale must be a whole number/);
assert.throws(() => wg.solveMorale({ ...squad, moral: 10 }), /unknown field "moral"/);
