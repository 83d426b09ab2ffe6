import type { Reading } from '#functions/engines/formats/import/reading.ts';
import { severityOfScore } from '#functions/engines/formats/import/scanners/common.ts';
import { addNessusItems, type NessusItem } from '#functions/engines/formats/import/scanners/nessus.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import type { Row } from './rows.ts';

/**
 * For each value of a `.nessus` file, the columns that hold it in the exports of Nessus, Security Center and
 * Vulnerability Management, the best first.
 */
const COLUMNS: Record<string, string[]> = {
  pluginID: ['plugin id', 'plugin', 'definition.id'],
  pluginName: ['plugin name', 'definition.name', 'name'],
  host: [
    'url',
    'host',
    'ip address',
    'asset.display_ipv4_address',
    'asset.name',
    'asset.host_name',
    'asset.display_fqdn',
    'fqdn',
    'dns name',
    'asset.ipv4_addresses',
  ],
  port: ['port', 'port.port'],
  protocol: ['protocol', 'port.protocol'],
  svc_name: ['service', 'port.service'],
  severity: ['risk', 'severity', 'definition.severity', 'risk factor'],
  score: [
    'cvss v3.0 base score',
    'cvss v3 base score',
    'cvss3 base score',
    'definition.cvss3.base_score',
    'cvss v2.0 base score',
    'cvss',
  ],
  state: ['state', 'vulnerability state'],
  synopsis: ['synopsis', 'definition.synopsis'],
  description: ['description', 'definition.description'],
  solution: ['solution', 'steps to remediate', 'definition.solution'],
  plugin_output: ['plugin output', 'plugin text', 'output'],
  see_also: ['see also', 'definition.see_also'],
  cve: ['cve', 'definition.cve'],
  cwe: ['cwe', 'definition.cwe'],
  xref: ['xref', 'cross references', 'definition.references'],
  cvss4_vector: ['cvss4 vector', 'cvss v4 vector', 'cvss v4.0 vector', 'definition.cvss4.base_vector'],
  cvss3_vector: ['cvss3 vector', 'cvss v3 vector', 'cvss v3.0 vector', 'definition.cvss3.base_vector'],
  cvss_vector: ['cvss vector', 'cvss v2 vector', 'cvss v2.0 vector', 'definition.cvss2.base_vector'],
};

const fold = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');

const indexesIn = (header: string[]) => {
  const names = header.map(fold);
  return new Map(
    Object.entries(COLUMNS).map(([value, columns]) => [
      value,
      columns.map((column) => names.indexOf(fold(column))).filter((at) => at >= 0),
    ]),
  );
};

/** A sheet that someone has made from a scan has a title column of its own. */
export function isTenable(header: string[]): boolean {
  const names = header.map(fold);
  return (
    names.some((name) => /^(plugin(id|name)|definition(id|name))$/.test(name)) && !names.includes('title')
  );
}

/** A compliance check has its name, result and values all in its description. */
function complianceIn(description = ''): Record<string, string | undefined> {
  const [whole, name, result] = /^"(.+?)" ?: \[(PASSED|FAILED|WARNING|ERROR)\]/.exec(description) ?? [];
  if (!whole) return {};
  const [info, ...rest] = description
    .slice(whole.length)
    .split(/^(Solution|See Also|Reference|Policy Value|Actual Value): */m);
  const part = (label: string) => (rest.includes(label) ? rest[rest.indexOf(label) + 1]?.trim() : undefined);
  return {
    'compliance-check-name': name,
    'compliance-result': result,
    'compliance-solution': part('Solution'),
    'compliance-see-also': part('See Also'),
    'compliance-policy-value': part('Policy Value'),
    'compliance-actual-value': part('Actual Value'),
    description: info?.trim(),
    severity: result === 'FAILED' ? 'high' : 'medium',
  };
}

/** Reads a table that Nessus or Tenable exported as the scan that it is. */
export function readTenable(header: Row, body: Row[], reading: Reading): void {
  const indexes = indexesIn(header.cells);
  const valuesOf = ({ cells }: Row, name: string) =>
    indexes.get(name)?.flatMap((at) => cells[at]?.replace(/^(\d+)\.0$/, '$1') || []) ?? [];
  const rows = body.filter((row) => {
    const isHeader = row.cells.every((cell, at) => cell === header.cells[at]);
    if (isHeader) reading.skip(row.place, 'The header again');
    return !isHeader;
  });
  // Nessus repeats a result for each of its plugin's CVEs.
  const pluginOf = (row: Row) => valuesOf(row, 'pluginID')[0] ?? valuesOf(row, 'pluginName')[0];
  const byPlugin = groupBy(rows, pluginOf);

  const items = rows.map((row): NessusItem => {
    const compliance = complianceIn(valuesOf(row, 'description')[0]);
    function all(name: string): string[] {
      if (compliance[name] !== undefined) return [compliance[name]];
      if (name === 'cve') return byPlugin.get(pluginOf(row))?.flatMap((other) => valuesOf(other, name)) ?? [];
      const values = valuesOf(row, name);
      // Security Center leaves the element's tags around the output.
      if (name === 'plugin_output') return values.map((text) => text.replace(/<\/?plugin_output>/g, ''));
      return name === 'severity' ? [...values, severityOfScore(valuesOf(row, 'score')[0]) ?? ''] : values;
    }
    return { place: row.place, host: all('host')[0] ?? '', all };
  });
  addNessusItems(reading, items);

  const read = new Set([...indexes.values()].flat());
  const unread = header.cells.filter((_, at) => !read.has(at) && rows.some(({ cells }) => cells[at]));
  if (unread.length > 0)
    reading.warn(header.place, `A finding has no field for these columns: ${unread.join(', ')}`);
}
