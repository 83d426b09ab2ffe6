import { isNonlinear, type Query, scriptOf } from './smt.ts';
import { all, isFalse, subterms } from './term.ts';

export type Answer = { status: 'possible'; values: bigint[] } | { status: 'impossible' | 'unknown' };

/** Z3 heeds an interruption only now and then. This long after one, its thread is ended. */
const GRACE_MS = 5000;
const POLL_MS = 25;
/** A context frees nothing until it is deleted, and takes milliseconds to make. */
const QUERIES_PER_CONTEXT = 50;

async function start() {
  const { init, Z3_error_code, Z3_lbool } = await import('z3-solver');
  // Its threads complain of being ended. Z3's own errors come through its API.
  const { Z3, em } = await init({ printErr() {} });
  const contextOf = () => {
    const config = Z3.mk_config();
    const made = Z3.mk_context(config);
    Z3.del_config(config);
    return made;
  };
  let context = contextOf();
  let asked = 0;
  let running: ReturnType<typeof Z3.mk_simple_solver> | undefined;

  async function ask(query: Query): Promise<Answer> {
    if (++asked % QUERIES_PER_CONTEXT === 0) {
      Z3.del_context(context);
      context = contextOf();
    }
    const solver = Z3.mk_simple_solver(context);
    Z3.solver_inc_ref(context, solver);
    // The older arithmetic engine is several times faster on numbers of this size, but can't multiply unknowns.
    const multiplies = query.exact && subterms(query.holds).some(isNonlinear);
    const params = Z3.mk_params(context);
    Z3.params_inc_ref(context, params);
    Z3.params_set_uint(context, params, Z3.mk_string_symbol(context, 'arith.solver'), multiplies ? 6 : 2);
    Z3.solver_set_params(context, solver, params);
    Z3.solver_from_string(context, solver, scriptOf(query));
    // A script that was read only in part would answer another question.
    const error = Z3.get_error_code(context);
    if (error !== Z3_error_code.Z3_OK)
      throw new Error(`Z3 refused a query: ${Z3.get_error_msg(context, error)}`);

    running = solver;
    const status = await Z3.solver_check(context, solver);
    let answer: Answer = { status: status === Z3_lbool.Z3_L_FALSE ? 'impossible' : 'unknown' };
    if (status === Z3_lbool.Z3_L_TRUE) {
      const model = Z3.solver_get_model(context, solver);
      Z3.model_inc_ref(context, model);
      const values = (query.wanted ?? []).map((_, index) => {
        const name = Z3.mk_string_symbol(context, `wanted${index}`);
        const value = Z3.model_eval(
          context,
          model,
          Z3.mk_const(context, name, Z3.mk_int_sort(context)),
          true,
        );
        return value ? BigInt(Z3.get_numeral_string(context, value)) : 0n;
      });
      Z3.model_dec_ref(context, model);
      answer = { status: 'possible', values };
    }
    Z3.solver_dec_ref(context, solver);
    running = undefined;
    return answer;
  }

  return {
    ask,
    interrupt: () => running && Z3.solver_interrupt(context, running),
    stop: (): void => em.PThread.terminateAllThreads(),
  };
}

/** Z3, started on first use. It answers one query at a time, and must be closed for the process to end. */
export class Solver {
  #running: ReturnType<typeof start> | undefined;

  /** The limit is on processor time, so that a busy machine gives the same verdicts. `deadline` is by the clock. */
  async ask(query: Query, limitMs: number, deadline = Infinity): Promise<Answer> {
    if (isFalse(all(...query.holds))) return { status: 'impossible' };
    if (Date.now() >= deadline) return { status: 'unknown' };
    this.#running ??= start();
    const z3 = await this.#running;
    const asking = z3.ask(query);
    const began = process.cpuUsage();
    let timer: NodeJS.Timeout | undefined;
    const abandoned = new Promise<undefined>((resolve) => {
      let interrupted: number | undefined;
      timer = setInterval(() => {
        if (process.cpuUsage(began).user < 1000 * limitMs && Date.now() < deadline) return;
        interrupted ??= Date.now();
        z3.interrupt();
        if (Date.now() > interrupted + GRACE_MS) resolve(undefined);
      }, POLL_MS);
    });
    const answer = await Promise.race([asking, abandoned]).finally(() => clearInterval(timer));
    if (!answer) await this.close();
    return answer ?? { status: 'unknown' };
  }

  async close(): Promise<void> {
    (await this.#running)?.stop();
    this.#running = undefined;
  }
}
