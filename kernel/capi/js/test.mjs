// Prints the lines of firmware/src/fixtures through WebAssembly: node test.mjs PATH/TO/wargauge.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load, ZERO } from "./wargauge.mjs";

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

const spearmen = { count: 12, morale: 11, protection: 8 };
const fireball = { name: "blast", damage: { amount: 12, armour: "piercing", element: "fire" } };
const squads = [{ units: [{ morale: 16 }], leader: { leadership: 100 } }, { units: [spearmen], led_by: 1 }];
const war = { army: { squads, sources: [{ name: "wailing-winds" }, { ...fireball, target: 2 }] }, trials: 200, seed: 7 };
const fates = wg.solveDominions({ ...war, rounds: 2 });
print("armies-odds", fates.routed[4], fates.dead);
const inputs = [{ kind: "death" }, { kind: "morale", amount: 3 }, { kind: "cast", source: fireball }].map((input) => ({ ...input, squad: 1 }));
const host = wg.stepDominions(war, { inputs, rounds: 1 });
print("armies-steps", wg.solveDominions({ ...war, rounds: 1, state: host.state }).dead[1], host.hit_points);
const hit = wg.solveHit({ source: fireball, unit: spearmen });
print("armies-hit", hit.kill, [hit.harm, hit.mean_damage]);
const script = wg.castScript({ paths: "fire 3", encumbrance: 4, spells: [{ paths: "fire 2", fatigue: 20 }] });
print("armies-mage", script.fatigues[0], script.casts.slice(0, 20));
const [few, more] = [1000, 1600].map((amount) => ({ regiments: [{ unit: 0, amount }] }));
const skirmish = { first: few, second: more, no_events: true, trials: 500, seed: 7 };
const fight = wg.stepBattle(skirmish, { inputs: [{ kind: "reinforcements", amount: 700 }], phases: 1, table: { faces: [3, 3] } });
print("armies-phases", wg.solveBattle({ ...skirmish, state: fight.state }).first_survivors, [fight.first[0], fight.second[0]]);

const gun = (attacks, strength, damage) => ({ attacks, skill: 3, strength, ap: -2, damage });
const marine = { toughness: 4, save: 3 };
const attacker = {
  members: [{ models: [{ ...marine, count: 6, wounds: 2 }], weapons: [{ ...gun(2, 4, 1), count: 6 }] }, { models: [{ ...marine, wounds: 5 }] }],
  rules: [{ name: "Spur on", owner: 1, clauses: [{ grant: "attack", effect: { change: "hit", value: 1 }, leading: true }] }],
};
const engagement = { attacker, target: { members: [{ models: [{ count: 20, toughness: 4, wounds: 1 }] }] } };
const led = wg.solveEngagement(engagement);
print("turns-leader", led.mean_slain, led.slain);
const enemies = [{ toughness: 8, save: 3, wounds: 6, wounds_lost: 2 }, { count: 4, toughness: 3, save: 5, wounds: 1 }];
const strikes = enemies.flatMap((model, target) =>
  [gun(8, 4, 1), gun(3, 12, 6)].map((weapon, attacker) => ({ attacker, target, volley: { weapons: [weapon], models: [model] } })));
const turn = { strikes, targets: [{ wound_worth: 10 }, { wound_worth: 10 }] };
const [plan, sets] = [wg.solveTurn(turn), wg.commit(turn, { chance: 0.6, prices: [100, 150], sets: 1 })];
print("turns-plan", plan.worth, plan.steps);
print("turns-commit", sets.points[0], sets.wipes);
const orders = { mechanism: "budget", choices: [{ boons: 1 }], sources: [{ uses: 1, enablers: { keywords: "OFFICER" } }], dial: "orders" };
const books = { units: ["OFFICER", "INFANTRY", "INFANTRY"].map((keywords) => ({ keywords })), boons: [{}], rules: [orders], preset: "as-played" };
const appraise = (unit, boons) => ({ ranged: (boons ? [10, 120, 60] : [10, 90, 50])[unit] });
const { values, parts } = wg.settleBooks(books, appraise);
print("turns-books", values[0], values);

const near = (value, known) => assert.ok(Math.abs(value - known) < 1e-9, `${value} is not ${known}`);
assert.deepEqual(parts, [30, 0, 0]);
for (const preset of [undefined, "as-played"]) {
  assert.deepEqual(wg.settleBooks({ ...books, preset, rules: [{ ...orders, dial: "faction" }] }, appraise).values, [40, 90, 50]);
}
assert.deepEqual(wg.settleBooks({ ...books, dials: [{ name: "orders", value: 0 }] }, appraise).values, [10, 90, 50]);
assert.equal(wg.readDice("2d6 + d10", { faces: [6, 2, 9], sides: [6, 6, 10] }), 17);
near(wg.solveManoeuvre({ kind: "charge", inches: 9 }).chance, 10 / 36);
near(wg.solveManoeuvre({ kind: "battle-shock", leadership: 7 }).chance, 21 / 36);
assert.deepEqual(wg.keepBlessings({ prefer, rerolls: 2, faces: [5, 5, 4, 4, 1, 2, 3, 6] }).chances.map(Math.round), [1, 1]);
assert.ok(wg.solveBattlefield({ bearing: { movement: 12 } }).rounds_fighting > wg.solveBattlefield({ bearing: { movement: 4 } }).rounds_fighting);
near(wg.solveMission({ lines: { score: 5 }, points: 100, parts: "early", weights: [{ name: "early", value: 0.25 }] }).lines[3], 30);
assert.equal(wg.solveMorale({ spells: [{ name: "fear", hit_rate: ZERO }], morale: 5 }).routed[100], 0);
assert.equal(wg.solveAttack({ ...volley, weapons: [{ ...gun(2, 4, 1), count: ZERO }] }).mean_slain, 0);

// Rules reach an engagement as they reach the same volley typed by hand.
const withClause = (party, clause) => ({ ...party, rules: [{ name: "Own", clauses: [clause] }] });
const armed = (...weapons) => ({ attacker: { members: [{ models: [{ ...marine, wounds: 2 }], weapons }] }, target: engagement.target });
near(wg.solveEngagement({ ...engagement, attacker: { ...attacker, rules: [{ ...attacker.rules[0], switched: -1 }] } }).hits, 8);
near(wg.solveEngagement({ ...engagement, target: withClause(engagement.target, { grant: "defence", effect: { change: "feel-no-pain", value: 4 } }) }).mean_slain, 2.5);
near(wg.solveEngagement(armed({ ...gun(3, 4, 1), mode_group: 1 }, { ...gun(6, 4, 1), mode_group: 1 }, { ...gun(9, 4, 1), melee: true })).attacks, 6);
// Facts of the table, free choices and rules for one weapon.
const melta = { ...gun(6, 4, 1), range: 12, abilities: "Rapid Fire 6" };
assert.deepEqual([6, 7, 13].map((distance) => Math.round(wg.solveEngagement({ ...armed(melta), distance }).attacks)), [12, 6, 0]);
const extra = (value, limits) => ({ grant: "attack", effect: { change: "attacks", value }, ...limits });
const attacksWith = (clauses, { rule, party, ...table } = {}) => {
  const base = armed(gun(1, 4, 1), { ...gun(2, 4, 1), count: 3 });
  return wg.solveEngagement({ ...base, ...table, attacker: { ...base.attacker, ...party, rules: [{ name: "Own", clauses, ...rule }] } }).attacks;
};
near(attacksWith([extra(1, { option: 1, free_choice: true }), extra(2, { option: 2, free_choice: true })]), 15);
near(attacksWith([extra(1, { one_of: "weapon" })]), 10);
near(attacksWith([extra(1, { for_each: "enemy-models", every: 5, most_times: 3 })]), 19);
near(attacksWith([{ grant: "again" }]), 14);
near(attacksWith([extra(1, { follows: "shooting" })]), 7);
near(attacksWith([extra(1, { near_friend: "Beacon" })]), 7);
near(attacksWith([extra(1, { near_friend: "Beacon" })], { party: { supporters: [{ models: [], keywords: "Beacon" }] } }), 11);
near(attacksWith([extra(1, { needs: "within 9" })], { distance: 9 }), 11);
near(attacksWith([extra(1, { needs: "within 9" })], { distance: 10, rule: { switched: 1 } }), 11);
near(attacksWith([extra(1, { needs: "within 9" })], { distance: 10, rule: { switched: 1, only_if_legal: true } }), 7);
const backlash = { grant: "self-harm", mortal_wounds: { dice: 1, by_face: "1, 1, 1, 0, 0, 0" } };
near(wg.solveHazards({ ...armed(), attacker: withClause(armed().attacker, backlash) }).mean_wounds_lost, 0.5);
const waiting = (losses) => withClause(attacker, { grant: "attack", effect: { change: "hit", value: 1 }, ...losses });
const finisher = waiting({ needs: "enemy-below-half-strength" });
near(wg.solveEngagement({ attacker: finisher, target: { ...engagement.target, models_lost: 20 } }).hits, 8);
near(wg.solveEngagement({ attacker: finisher, target: { ...engagement.target, models_lost: 21 } }).hits, 10);
near(wg.solveEngagement({ ...engagement, attacker: waiting({ needs: "wounds-at-most 11" }) }).hits, 8);
near(wg.solveEngagement({ ...engagement, attacker: waiting({ needs: "wounds-at-most 12" }) }).hits, 10);
const grenades = { grant: "mortal-wounds", mortal_wounds: { dice: 6, by_face: [0, 0, 0, 1, 1, 1] } };
near(wg.solveEngagement({ ...armed(), attacker: withClause(armed().attacker, grenades) }).mean_slain, 3);
const curse = armed({ attacks: 6, skill: 4, damage: 1, mortal: true, melee: true });
near(wg.solveEngagement({ ...curse, melee: true }).mean_slain, 3);
near(wg.solveEngagement(curse).mean_slain, 0);
const both = armed(gun(2, 4, 1), { ...gun(2, 4, 1), melee: true });
assert.equal(wg.solveTurn({ strikes: [{ engagement: both }, { engagement: { ...both, melee: true } }], targets: [{ wound_worth: 1 }] }).steps.length, 2);
assert.equal(wg.solveDominions({ ...war, army: { squads, sources: [{ name: "wailing-winds", hit_rate: ZERO }] } }).routed.at(-1), 0);
const split = (parts) => wg.solveTurn({ ...turn, strikes: [{ ...strikes[0], parts }, { ...strikes[2], parts: 2 }] }).steps.length;
assert.deepEqual([split(0), split(1)], [1, 2]);
assert.ok(wg.solveHazards(armed({ ...gun(1, 4, 1), abilities: "Hazardous" })).mean_wounds_lost > 0);
assert.equal(only(wg.playEngagement({ ...armed(gun(2, 4, 1)), table: { faces: [1, 2] } }), "die").length, 2);

// Steps go on from one another, and reinforcements arrive fresh.
const reinforced = { ...war, army: { ...war.army, squads: [...squads, { units: [spearmen] }] }, state: host.state };
assert.deepEqual(wg.stepDominions(reinforced, {}).hit_points, [...host.hit_points, ...Array(12).fill(10)]);
assert.equal(wg.stepDominions({ ...war, state: host.state }, { rounds: 200 }).over, 1);
assert.deepEqual([host.round, host.fates[1], only(host.events, "death")[0].values[5]], [1, 3, 1]);
assert.notEqual(wg.stepBattle({ ...skirmish, state: fight.state }, { phases: 99 }).winner, -1);
assert.ok(Math.abs(wg.solveDominions({ ...war, rounds: 2, trials: 4000, block: 200 }).routed[4] - fates.routed[4]) < 0.08);
assert.throws(() => wg.stepBattle({ ...skirmish, state: host.state }, {}), /snapshot|state/);
assert.throws(() => wg.readDice("2d6", { faces: [6], sides: [6] }), /dice/);
assert.throws(() => wg.readDice("d10", { faces: [4] }), /sides of every die/);
assert.throws(() => wg.commit(turn, { chance: 90, prices: [1, 1] }), /chance/);
assert.throws(() => wg.commit(turn, { prices: [1] }), /without a price/);
assert.throws(() => wg.solveTurn({ ...turn, strikes: strikes.map((strike) => ({ ...strike, target: 0 })) }), /models differ/);
assert.throws(() => wg.solveBattlefield({ bearing: { movement: 6 }, settings: [{ name: "attrition", value: 5 }] }), /value/);
assert.throws(() => wg.settleBooks(books, async () => ({})), TypeError);
assert.throws(() => wg.settleBooks({ ...books, boons: [] }, appraise), /not listed/);
assert.throws(() => wg.solveHit({ source: { ...fireball, hit_rate: 0.5 }, unit: spearmen }), /hit_rate/);
assert.throws(() => wg.solveHit({ source: { name: "blast", damage: { amount: 1, element: "fire, cold" } }, unit: spearmen }), /element/);
assert.throws(() => wg.solveTurn({ ...turn, targets: [] }), /a strike's target/);
assert.throws(() => wg.solveTurn({ ...turn, strikes: "all" }), /strikes must be an array/);
assert.throws(() => wg.solveDominions(), TypeError);

// Whatever is put in one field, the answer is a result or an Error, and never a trap.
function* spoiled(value) {
  yield* [-1, 0, 255, 70000, NaN, "x", [], {}];
  if (typeof value !== "object") return;
  for (const key of Object.keys(value).filter((key) => key !== "trials")) {
    for (const part of spoiled(value[key])) yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  }
}
const brief = { ...war, rounds: 1, trials: 2, state: host.state };
for (const [solve, scenario] of [[wg.solveDominions, brief], [wg.solveEngagement, engagement], [wg.solveTurn, turn], [(books) => wg.settleBooks(books, appraise), books]]) {
  for (const bad of spoiled(scenario)) {
    try {
      solve(bad);
    } catch (error) {
      assert.ok(!(error instanceof WebAssembly.RuntimeError), JSON.stringify(bad));
    }
  }
}

// This one outgrows the first memory that the wrapper gives.
assert.ok(Math.abs(wg.solveBlessings({ prefer, rerolls: 6 }).both - 0.9199) < 1e-4);
const own = { units: [{ unit_type: 3, attack: 9, defence: 0 }], terrains: [{ factor: 1000, defender_factor: 1000 }], events: [{ factor: 500 }] };
const [first, second] = [5, 500].map((amount) => ({ regiments: [{ unit: 0, amount }] }));
assert.equal(wg.solveBattle({ ...own, first, second, attacker: 1, terrain: 1 }).first_wins, 1);
assert.throws(() => wg.solveDice("d6 +"), /at character 5/);
assert.throws(() => wg.solveMorale({ ...squad, morale: 100 }), /morale must be from 0 to 99/);
assert.throws(() => wg.solveMorale({ ...squad, morale: 10.5 }), /morale must be a whole number/);
assert.throws(() => wg.solveMorale({ ...squad, moral: 10 }), /unknown field "moral"/);
