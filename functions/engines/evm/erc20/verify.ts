import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import { existence, holdersOf, judgeExistence, judgeSupply, supplyAtDeployment } from './deployment.ts';
import type { Judgement } from './judgement.ts';
import { probesOf } from './probes.ts';
import { properties } from './properties/index.ts';
import type { MethodProperty } from './properties/property.ts';
import { type Bound, type Prover, proverOf, TOO_LATE } from './prove.ts';
import { tryOut } from './refute.ts';
import { people, type Scene, scenesOf } from './scenes.ts';
import { search } from './search.ts';
import { settingsOf } from './settings.ts';
import { getters, type Method, methods } from './standard.ts';
import type { Subject } from './subject.ts';
import type { Trial } from './trial.ts';

/** Of the probes, those to repeat under each setting. */
const PROBES_PER_SETTING = 8;

/** The verdicts on one token, as they stand. */
class Verification {
  readonly judgements = new Map<string, Judgement>();
  readonly #applying = new Set<MethodProperty>();
  readonly #quirks = new Map<string, Judgement['quirk']>();

  constructor(readonly subject: Subject) {
    for (const { name, method, needs = [] } of properties) {
      const missing = [method, ...needs].find((needed) => !subject.has.includes(needed));
      if (missing)
        this.judgements.set(name, { verdict: 'inapplicable', reason: `The contract has no ${missing}.` });
    }
  }

  open = (method: Method) =>
    properties.filter(
      (property) =>
        property.method === method &&
        (this.judgements.get(property.name)?.verdict ?? 'inconclusive') === 'inconclusive',
    );

  try(trial: Trial): void {
    const open = this.open(trial.method);
    if (open.length === 0 || this.subject.isLate()) return;
    for (const { property, applies, refutation, quirk } of tryOut(this.subject, trial, open)) {
      if (applies) this.#applying.add(property);
      if (refutation) this.judgements.set(property.name, { verdict: 'invalid', ...refutation });
      if (quirk && property.quirk && !this.#quirks.has(property.name))
        this.#quirks.set(property.name, { ...quirk, note: property.quirk.note });
    }
  }

  async prove(prover: Prover, method: Method, bounds?: Bound[]) {
    for (const property of this.open(method)) {
      const proof = await prover.prove(property, this.#applying.has(property), bounds);
      if (!bounds || proof.verdict === 'valid') this.judgements.set(property.name, proof);
    }
  }

  judgementOf = (name: string): Judgement => ({
    ...(this.judgements.get(name) ?? { verdict: 'inconclusive', reason: TOO_LATE }),
    quirk: this.#quirks.get(name),
  });
}

/** Repeats the plainest probes after each call that changes a setting. Says whether one of those minted. */
function probeSettings(verification: Verification, scene: Scene): boolean {
  const { sandbox, environment, isLate } = verification.subject;
  const { settings, mints } = sandbox.trying(() => {
    sandbox.takeAll(scene.steps);
    const found = [...settingsOf(sandbox, [people.alice, people.bob, people.carol, DEPLOYER], isLate)];
    const supply = () => sandbox.read('totalSupply') ?? 0n;
    const raises = found.some((step) => sandbox.trying(() => sandbox.take(step) && supply()) > supply());
    return { settings: found, mints: raises };
  });
  for (const setting of settings)
    for (const method of methods)
      for (const probe of probesOf(scene, method, environment.address).slice(0, PROBES_PER_SETTING))
        verification.try({ ...probe, settings: [setting] });
  return mints;
}

/**
 * Judges every property of a deployed token, cheapest means first: plain calls, then proofs, then a search for
 * counterexamples to what is left. At its deadline it gives the verdicts reached so far.
 */
export async function verify(subject: Subject): Promise<(name: string) => Judgement> {
  const { sandbox, environment, has, isLate } = subject;
  for (const [name, address] of Object.entries(people)) sandbox.deployment.world.name(address, name);
  const verification = new Verification(subject);
  for (const method of methods)
    verification.judgements.set(existence(method).name, judgeExistence(subject, method));
  const holding = await holdersOf(subject);
  const supply = judgeSupply(subject, holding);
  verification.judgements.set(supplyAtDeployment.name, supply);

  const scenes = scenesOf(sandbox, holding.holders, isLate);
  for (const scene of scenes)
    for (const method of has)
      for (const probe of probesOf(scene, method, environment.address)) verification.try(probe);

  const provers = new Map<Method, Prover>();
  const latest = scenes[1] ?? scenes[0];
  const mints = probeSettings(verification, latest);
  const unreadable: Method[] = [];
  for (const method of has) {
    if (isLate()) break;
    const prover = await proverOf({ ...subject, unreadable }, latest, method, verification.open(method));
    await verification.prove(prover, method);
    if (prover.obstacle && getters.some((getter) => getter === method)) unreadable.push(method);
    if (!prover.obstacle && unreadable.length === 0) provers.set(method, prover);
  }

  const takesNumbers = sandbox.deployment.setUp.some(({ entry }) =>
    entry.inputs.some(({ type }) => type === 'uint256'),
  );
  const mayGrow = mints || takesNumbers || latest.holder === undefined;
  for (const [method, prover] of provers) {
    for (const scene of scenes.toReversed()) {
      if (verification.open(method).length === 0) break;
      for await (const trial of search(subject, scene, method, mayGrow, () => verification.open(method)))
        verification.try(trial);
    }
    await verification.prove(prover, method, supply.verdict === 'valid' ? ['half', 'supply'] : ['half']);
  }
  return verification.judgementOf;
}
