import { checks, isCheckId } from './checks.ts';

/** A check's name with the tool behind it, or its id if the catalogue no longer has it. */
export function checkName(id: string): string {
  if (!isCheckId(id)) return id;
  const { name, tool } = checks[id];
  return tool ? `${tool}: ${name}` : name;
}
