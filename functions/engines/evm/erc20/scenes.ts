import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import { lower } from '#functions/engines/evm/symbolic/term.ts';
import { callStep, type Sandbox, type Step } from './sandbox.ts';
import { settingsOf } from './settings.ts';

export const people = { alice: 0xa11cen, bob: 0xb0b00n, carol: 0xca401n, dave: 0xda4e0n, erin: 0xe4140n };
const { alice, bob } = people;

const USUAL_FUNDS = 1_000_000n;
const YEARS = 10n * 365n * 86_400n;
const MAX_SETTINGS_PAIRED = 40;

/** A state to start counterexamples from, as the steps that lead to it from deployment. */
export interface Scene {
  steps: Step[];
  /** An account that has tokens to hand out. */
  holder?: bigint;
  /** What to hand out: as far as could be found, an amount that clears any minimum and maximum. */
  funds: bigint;
  /** Whether one ordinary account could then pay another. */
  isOpen: boolean;
}

function pays(sandbox: Sandbox, from: bigint, to: bigint, amount: bigint): boolean {
  sandbox.take(callStep(from, 'transfer', to, amount));
  return (sandbox.read('balanceOf', to) ?? 0n) > 0n;
}

/** The token as it now is. */
export function sceneOf(sandbox: Sandbox, candidates: bigint[]): Scene {
  const [richest] = candidates
    .filter(sandbox.isPerson)
    .map((holder) => ({ holder, balance: sandbox.read('balanceOf', holder) ?? 0n }))
    .filter(({ balance }) => balance > 0n)
    .sort((a, b) => Number(b.balance - a.balance));
  const steps = [...sandbox.steps];
  if (!richest) return { steps, funds: USUAL_FUNDS, isOpen: false };
  const { holder, balance } = richest;
  const quarter = balance / 4n || balance;
  const choices = [lower(USUAL_FUNDS, quarter), balance / 1000n || quarter, quarter];
  const funds = choices.find((amount) =>
    sandbox.trying(
      () => pays(sandbox, holder, alice, amount) && pays(sandbox, alice, bob, (amount * 2n) / 5n || amount),
    ),
  );
  return { steps, holder, funds: funds ?? lower(USUAL_FUNDS, quarter), isOpen: funds !== undefined };
}

/**
 * The token as deployed, with some minted if it has none. If it starts locked, also as it is once opened:
 * by time, or by one or two calls of those who run it.
 */
export function scenesOf(
  sandbox: Sandbox,
  holders: bigint[],
  isLate: () => boolean,
): [Scene] | [Scene, Scene] {
  const candidates = [...new Set([DEPLOYER, ...sandbox.deployment.insiders, ...holders])];

  function reach(from: Step[], isWanted: (scene: Scene) => boolean, depth: number): Scene | undefined {
    return sandbox.trying(() => {
      sandbox.takeAll(from);
      const moves: Step[] = [...settingsOf(sandbox, [DEPLOYER], isLate), { kind: 'wait', seconds: YEARS }];
      for (const move of moves) {
        const scene = sandbox.trying(() => sandbox.takeAll([move]) && sceneOf(sandbox, candidates));
        if (scene && isWanted(scene)) return scene;
      }
      for (const move of depth > 1 ? moves.slice(-MAX_SETTINGS_PAIRED) : []) {
        const scene = reach([move], isWanted, depth - 1);
        if (scene) return scene;
      }
      return undefined;
    });
  }

  const deployed = sceneOf(sandbox, candidates);
  const first = deployed.holder ? deployed : (reach([], ({ holder }) => holder !== undefined, 2) ?? deployed);
  const opened = first.isOpen || !first.holder ? undefined : reach(first.steps, ({ isOpen }) => isOpen, 2);
  return opened ? [first, opened] : [first];
}
