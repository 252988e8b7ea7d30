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

const mundane = (amount, edges) => ({ name: "blow", damage: { amount, edges, mundane: true } });
const spear = { parts: [mundane(3, "pierce")], length: 3 };
const bow = { parts: [mundane(8, "pierce")], range: 35, ammo: 12, strength: "third" };
const lance = { parts: [mundane(6, "pierce")], length: 4, attack: 1, qualities: "charge" };
const venom = { name: "blow", damage: { amount: 10, armour: "negating", element: "poison" }, options: "after-wound" };
const horse = { morale: 8, unit_size: 5, hit_points: 20, stats: "speed 24", weapons: [{ parts: [mundane(0, "blunt")], qualities: "intrinsic" }] };
const lancers = { count: 8, morale: 15, protection: 15, head_protection: 18, parry: 4, stats: "shield-protection 12, gold 50", weapons: [lance], mount: horse };
const footmen = { count: 12, morale: 12, protection: 8, weapons: [spear] };
const fliers = { count: 4, morale: 13, traits: "flying", weapons: [{ parts: [mundane(4, "pierce"), venom] }] };
const beast = { morale: 18, unit_size: 9, hit_points: 70, natural_protection: 10, traits: "trampling", resistances: "fire 15", stats: "heat-aura 6, fear 5, speed 18" };
const boon = (effect, rest) => ({ name: "boon", field_effects: [effect], ...rest });
const spell = (part, range = 0) => ({ paths: "fire 2", fatigue: 20, parts: [part], range });
const luck = spell(boon({ name: "grant", buffs: "luck, strength" }, { squares: -1, options: "sparing-enemies" }));
const wolves = (count) => spell(boon({ name: "summon", shape: 1 }, { effects: count }), ZERO);
const cloud = spell({ name: "curse", squares: 9, field_effects: [{ name: "cloud", cloud: "shimmer", amount: 5 }] });
const mage = { paths: "fire 3", spells: [luck, wolves(2), cloud, spell(fireball, 35)] };
const wolf = { morale: 12, weapons: fliers.weapons };
const wizard = { units: [{ morale: 14 }], leader: { leadership: 100 }, order: "cast", mage };
const archers = { units: [{ count: 9, morale: 12, weapons: [bow, spear] }], led_by: 1, formation: "line" };
const blessed = { units: [{ ...footmen, blessing: ["attack-skill", "flaming-weapons"] }] };
const field = {
  first: { squads: [wizard, archers, { units: [lancers], led_by: 1, hold: 1, column: 25, row: 16 }] },
  second: { squads: [blessed, { units: [fliers], hold: 2, order: "attack", target: "archers" }, { units: [beast] }] },
  shapes: [wolf],
  most_summons: 2,
  trials: 40,
  seed: 7,
};
const fought = wg.solveField(field);
const tolls = [...fought.first.squads, ...fought.second.squads].flatMap((squad) => [squad.dead, squad.fled, squad.gold_dead, squad.kills]);
print("field-odds", fought.rounds, [fought.first.wins, fought.rounds_error, ...tolls]);
const film = wg.playField(field, { frame_ticks: 2500 });
const firstDigested = { swing: 3, shot: 4, cast: 4, trample: 1, poison: 3, hit: 3, granted: 0, summoned: 0 };
const digested = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((trial) => wg.playField(field, { trial }).events).filter(({ kind }) => kind in firstDigested);
const sortOf = ({ kind, values }) => `${kind} ${kind === "swing" ? values[0] >= 10000 : kind === "hit" && [1, 5].indexOf(values[2])}`;
print("field-rolls", new Set(digested.map(sortOf)).size, digested.flatMap(({ kind, values }) => values.slice(firstDigested[kind], firstDigested[kind] + 2)));
const figures = film.frames.flatMap((frame) => frame.figures);
const stateOf = (figure) => [figure.column, figure.row, figure.hit_points, figure.mount_hit_points, figure.fatigue, figure.status];
print("field-frames", Number(figures.some((figure) => figure.airborne)), figures.flatMap(stateOf));
const swing = wg.solveBlow({ attacker: footmen, target: lancers });
print("field-blow", swing.repelled, [swing.mount_chance, ...swing.victims.flatMap((victim) => [victim.clean, victim.shield, victim.kill, victim.mean_damage])]);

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

// A part of a battle is that part of the whole, and a trial is the battle that is played with its number.
const part = wg.playField(field, { from: 15000, until: 30000, frame_ticks: 2500 });
assert.deepEqual([part.over, part.winner, part.frames], [0, -1, film.frames.slice(6, 13)]);
assert.deepEqual(part.events, film.events.filter((event) => event.step >= 15000 && event.step < 30000));
assert.deepEqual(wg.playField(field, { until: ZERO }).frames, [film.frames[0]]);
const ends = [0, 1, 2, 3].map((trial) => wg.playField(field, { trial, no_events: true }));
const fourTrials = wg.solveField({ ...field, trials: 4 });
assert.deepEqual(ends.flatMap((end) => end.events), []);
near(fourTrials.second.wins, ends.filter((end) => end.winner === 1).length / 4);
near(fourTrials.rounds, ends.reduce((sum, end) => sum + Math.ceil(end.frames[0].tick / 7500), 0) / 4);
near(fourTrials.lasting.reduce((sum, share) => sum + share), 1);
assert.deepEqual([fourTrials.first.fighting[0], fourTrials.second.fighting[0], film.columns, film.rows], [18, 17, 80, 40]);
assert.notEqual(wg.solveField({ ...field, assumptions: "fast-steps" }).rounds, fought.rounds);

// Events name a weapon by its place among its owner's, and a shape by its place in its chain.
const duel = (ours, theirs) => ({ first: { squads: [ours] }, second: { squads: [{ units: [theirs] }] }, shapes: [wolf], trials: 1 });
const eventsOf = (scenario, kind) => only(wg.playField(scenario, {}).events, kind).map((event) => event.values);
const post = { morale: 40, traits: "immobile", hit_points: 1 };
const layered = duel({ units: [{ morale: 40, weapons: [bow, spear] }], order: "attack" }, { ...post, next_shape: { ...post, next_shape: { ...post, hit_points: 2 } } });
assert.deepEqual(eventsOf(layered, "changed").map((values) => values.slice(0, 2)), [[1, 1], [1, 2]]);
assert.deepEqual([...new Set(eventsOf(layered, "swing").filter((values) => values[0] === 0).map((values) => values[2]))], [1]);

// A script's parts have their caster's level, and his bonus to penetration with his blessing's.
const slumber = { name: "curse", inflicts: "asleep", options: "one-unit", penetration: 11 };
const caster = (part, own = {}, blessing = "") =>
  ({ ...wizard, units: [{ morale: 14, blessing }], mage: { paths: "death 5", spells: [{ paths: "death 3", parts: [part], precision: 100 }], ...own } });
const firstRoll = (squad) => eventsOf(duel(squad, footmen), "roll")[0][4];
assert.equal(firstRoll(caster(slumber, { penetration: 2 }, "arcane-finesse")) - firstRoll(caster(slumber, { paths: "death 3" })), 4);
assert.equal(eventsOf(duel(caster(slumber), footmen), "inflicted")[0][1], 3);
const terrified = (part) => eventsOf(duel(caster({ name: "terror", ...part }), { ...footmen, count: 60 }), "shaken");
assert.deepEqual(terrified({}), terrified({ level: 5 }));
assert.notDeepEqual(terrified({}), terrified({ level: 3 }));

// A mage with no script chooses, an opening comes first, and a boost gives a spell its next version or makes it possible.
const sage = (own, unit = {}) => duel({ ...wizard, units: [{ morale: 14, ...unit }], mage: { paths: "fire 2", ...own } }, footmen);
const spellsOf = (own) => [...new Set(eventsOf(sage(own), "cast").map((values) => values[1]))];
assert.deepEqual([spellsOf({}), spellsOf({ openings: [luck], known: [spell(fireball, 35)] })], [[], [5, 8]]);
const pack = { ...wolves(1), once: true, versions: [wolves(1), wolves(3)] };
const summonedBy = (own) => wg.playField(sage(own), {}).frames[0].figures.filter((figure) => figure.summoned).length;
assert.deepEqual([summonedBy({ spells: [pack] }), summonedBy({ spells: [pack], buffs: "fire-power" })], [1, 3]);
const [phoenix, harder] = [spell(boon({ name: "grant", buffs: "fire-power" }), ZERO), { ...pack, paths: "fire 3" }];
assert.equal(summonedBy({ spells: [phoenix, harder] }), 1);
assert.equal(wg.playField({ ...sage({ spells: [wolves(3)] }), most_summons: 2 }, { until: 7500 }).frames[0].figures.filter((figure) => figure.summoned).length, 2);
assert.throws(() => summonedBy({ spells: [harder] }), /higher paths/);
const bless = spell(boon({ name: "grant", buffs: "blessed" }), ZERO);
const anointed = sage({ openings: [bless] }, { traits: "sacred", blessed_shape: { morale: 14, traits: "sacred", hit_points: 25 } });
assert.equal(wg.playField(anointed, { until: 7500 }).frames[0].figures[0].full_hit_points, 25);

// One unit serves a blow, a hit and an army that stands.
const ghost = { morale: 10, traits: "ethereal" };
const harmOf = (attacker) => wg.solveBlow({ attacker, target: ghost }).victims[0].harm;
near(harmOf({ ...footmen, blessing: "magic-weapons" }), 4 * harmOf(footmen));
assert.ok(wg.solveBlow({ attacker: lancers, weapon: 1, target: footmen }).repelled > 0);
const standing = (unit) => wg.solveDominions({ ...war, army: { ...war.army, squads: [squads[0], { units: [unit] }] }, rounds: 3 });
assert.deepEqual(standing(lancers), standing({ ...lancers, weapons: [], mount: undefined, mount_size: 5, mount_hit_points: 20, mount_morale: 8 }));
near(wg.solveHit({ source: fireball, unit: { ...spearmen, blessing: "fire-resistance" } }).kill, wg.solveHit({ source: fireball, unit: { ...spearmen, resistances: "fire 5" } }).kill);

const refusals = [
  [{ units: [{ ...footmen, weapons: Array(9).fill(spear) }] }, /eight weapons/],
  [{ units: [{ ...footmen, weapons: [{ ...bow, length: 2 }] }] }, /length, range/],
  [{ units: [{ ...footmen, weapons: [{ parts: [] }] }] }, /no parts/],
  [{ units: [{ ...footmen, weapons: [{ parts: Array(8).fill(venom) }], blessing: "flaming-weapons" }] }, /blessed hit/],
  [{ units: [{ ...footmen, stats: "luck 3" }] }, /a stat/],
  [{ units: [{ ...footmen, blessing: "wealth" }] }, /a blessing/],
  [{ units: [{ ...lancers, mount_size: 5 }] }, /a mount/],
  [{ units: [{ ...lancers, mount: lancers }] }, /cannot ride/],
  [{ units: [footmen], column: 15 }, /row/],
  [{ units: [footmen], order: "dance" }, /order/],
  [{ units: [footmen], mage }, /commander/],
  [caster(slumber, { paths: "death 1" }), /higher paths/],
  [caster(slumber, { reinvigoration: 2 }), /reinvigoration/],
  [caster({ name: "curse" }), /effects/],
  [caster(boon({ name: "summon", shape: 2 })), /shape/],
  [caster(boon({ name: "summon" })), /shape/],
  [caster(boon({ name: "grant", buffs: "wealth" })), /a buff/],
  [caster(boon({ name: "cloud", amount: 1 })), /a cloud/],
  [caster({ ...slumber, avoided_by: "size-and-strength" }), /avoided_by/],
  [caster({ ...fireball, inflicts: "asleep, slowed, netted, stunned" }), /four effects/],
];
for (const [squad, cause] of refusals) assert.throws(() => wg.solveField(duel(squad, footmen)), cause);
assert.throws(() => wg.solveField({ ...field, second: { squads: Array(3).fill({ units: [{ ...footmen, count: 667 }] }) } }), /2000/);
assert.throws(() => wg.solveField({ ...field, assumptions: "peace" }), /an assumption/);
assert.throws(() => wg.playField(field, { from: 2, until: 1 }), /after until/);
assert.throws(() => wg.solveBlow({ attacker: lancers, weapon: 2, target: footmen }), /weapon/);

// Whatever is put in one field, the answer is a result or an Error, and never a trap.
function* spoiled(value) {
  yield* [-1, 0, 255, 70000, NaN, "x", [], {}];
  if (typeof value !== "object") return;
  for (const key of Object.keys(value).filter((key) => key !== "trials")) {
    for (const part of spoiled(value[key])) yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  }
}
const brief = { ...war, rounds: 1, trials: 2, state: host.state };
const ofField = [[wg.solveField, { ...field, trials: 1 }], [wg.solveBlow, { attacker: lancers, target: fliers }], [(watch) => wg.playField(field, watch), { from: 1, until: 9000, frame_ticks: 1 }]];
for (const [solve, scenario] of [...ofField, [wg.solveDominions, brief], [wg.solveEngagement, engagement], [wg.solveTurn, turn], [(books) => wg.settleBooks(books, appraise), books]]) {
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
