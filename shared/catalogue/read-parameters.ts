import type { CheckDefinition, CheckParameter } from './definition.ts';
import { limitParameters, projectDir } from './parameters.ts';

type Env = Record<string, string>;

export interface Circumstances {
  /** The first source's prefix. */
  prefix?: string;
  /** Nobody has filled in a form: the run is automatic, or from the command line. */
  unattended?: boolean;
}

/** The value of a parameter that a request leaves out. */
export function defaultOf(parameter: CheckParameter, { prefix, unattended }: Circumstances) {
  if (parameter.name === projectDir.name) return prefix ? encodePercent(prefix) : '.';
  return (unattended && parameter.unattended) || parameter.default;
}

const encodePercent = (path: string) => path.replaceAll('%', '%25');

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    // A bare % is part of the folder's name.
    return path;
  }
}

function problemOf(parameter: CheckParameter, env: Env): string | undefined {
  const { name, required, requiredWith, choices, isPath } = parameter;
  const value = env[name];
  if (!value) {
    if (requiredWith && env[requiredWith]) return `${name} is required if ${requiredWith} is given`;
    return required ? `${name} is required` : undefined;
  }
  if (isPath && value.split(/[/\\]/).includes('..')) return `${name} must be a folder inside the source`;
  if (parameter.problem) return parameter.problem(value);
  if (choices && !choices.options.includes(value)) return `${name} must be ${choices.options.join(' or ')}`;
  return undefined;
}

/** A request's parameters with defaults filled in, paths decoded and blanks dropped, and what is wrong with them. */
export function readParameters(
  check: Pick<CheckDefinition, 'env'>,
  given: Env,
  circumstances: Circumstances,
) {
  const parameters = [...check.env, ...limitParameters];
  const all = { ...given };
  for (const parameter of parameters) {
    const value = (given[parameter.name] ?? defaultOf(parameter, circumstances) ?? '').trim();
    all[parameter.name] = parameter.isPath ? decoded(value) : value;
  }
  const env: Env = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== ''));
  const problems = parameters.flatMap((parameter) => {
    const message = problemOf(parameter, env);
    return message ? { name: parameter.name, message } : [];
  });
  return { env, problems };
}
