import { checks, isCheckId } from './checks.ts';

/** A check's name, or its id if the catalogue no longer has it. */
export const checkName = (id: string) => (isCheckId(id) ? checks[id].name : id);
