import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { fingerprints } from '#functions/engines/solidity/model/locations.ts';
import { isFalseAlarm } from '#functions/engines/vyper/false-alarms.ts';
import { Confidence } from '#shared/domain/findings/severity.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { describe } from './describe.ts';
import { isStatement, type Place, placeOf, scopeOf, signatureOf } from './elements.ts';
import type { Element, Result } from './results.ts';
import { rules } from './rules/index.ts';
import type { Rule } from './rules/rule.ts';

const MAX_LOCATIONS = 200;

/** The elements that a finding points at. */
export function atFault({ at }: Rule, elements: Element[]): Element[] {
  if (at === 'all') return elements;
  if (at === 'others') return elements.slice(1);
  return at === 'subject' || !elements.some(isStatement)
    ? elements.slice(0, 1)
    : elements.filter(isStatement);
}

const inSourceOrder = (a: Location, b: Location) =>
  a.file.localeCompare(b.file, 'en') ||
  a.start.line - b.start.line ||
  (a.start.column ?? 0) - (b.start.column ?? 0);

function hitOf({ check, confidence, elements }: Result, unit: CompilationUnit) {
  const rule = rules[check];
  if (!rule) throw new Error(`Slither's detector "${check}" is unknown to Assay`);
  const faulty = new Set(atFault(rule, elements));
  // Slither lists statements in an order that varies from run to run. Calls come before what follows them.
  const rank = ({ element }: Place) =>
    Number(!element.additional_fields?.underlying_type?.startsWith('external'));
  const scope = elements[0] && signatureOf(elements[0]);
  const inSubject = ({ element }: Place) => Number(signatureOf(scopeOf(element) ?? element) === scope);
  const places = elements
    .flatMap((element) => placeOf(element, unit) ?? [])
    .sort(
      (a, b) => rank(a) - rank(b) || inSubject(b) - inSubject(a) || inSourceOrder(a.location, b.location),
    );
  const faults = places.filter(
    ({ element, location }) => faulty.has(element) && unit.targets.includes(location.file),
  );
  const [fault] = faults;
  if (!fault) return [];
  const { file } = fault.location;
  if (file.endsWith('.vy') && isFalseAlarm(check, fault.code, unit.sources[file]?.content ?? '')) return [];
  const locations = [...new Map(faults.map(({ location }) => [JSON.stringify(location), location])).values()];
  return { check, confidence, rule, fault, locations, description: describe(rule, elements, places, fault) };
}

/**
 * The findings in a unit's targets. Each file is the target of one unit, so units never repeat each other.
 * Slither reports a statement again for each contract that inherits it; that makes one finding.
 */
export function findingsOf(results: Result[], unit: CompilationUnit): ToolFinding[] {
  const hits = results
    .flatMap((result) => hitOf(result, unit))
    .sort(
      (a, b) =>
        inSourceOrder(a.fault.location, b.fault.location) || a.description.localeCompare(b.description, 'en'),
    );
  const distinct = new Map(hits.map((hit) => [JSON.stringify([hit.check, hit.locations]), hit]));
  const fingerprint = fingerprints();
  return [...distinct.values()].map(({ check, confidence, rule, fault, locations, description }) => {
    const scope = scopeOf(fault.element);
    return {
      rule: check,
      title: rule.title,
      severity: rule.severity,
      confidence: Confidence.safeParse(confidence).data,
      category: [rule.category],
      weakness: rule.weakness,
      swc: (rule.swc ?? []).map((id) => `SWC-${id}`),
      description,
      recommendation: rule.recommendation,
      locations: locations.slice(0, MAX_LOCATIONS),
      fingerprint: fingerprint({
        rule: check,
        path: fault.location.file,
        scope: scope ? signatureOf(scope) : '',
        code: fault.code,
      }),
    };
  });
}
