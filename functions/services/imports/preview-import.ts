import type { ImportedFile } from '#functions/engines/formats/import/index.ts';
import { pathMatcher } from '#functions/engines/formats/import/paths.ts';
import type { Plan } from '#functions/engines/formats/import/plan.ts';
import type { Host } from '#functions/integrations/host.ts';
import { filesOf } from '#functions/store/packs.ts';
import { truncate } from '#shared/domain/common/format.ts';
import type { FindingFields, StoredFinding } from '#shared/domain/findings/finding.ts';
import { onScale, priorityOf } from '#shared/domain/findings/severity.ts';
import { type Brief, type ImportPreview, PREVIEW_ROWS, type Remark } from '#shared/domain/imports/import.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { formatLocation, splitFile } from '#shared/domain/sources/location.ts';
import { rootOf, selectedSources } from '#shared/domain/sources/source.ts';

/** The file with its paths pointing into the project's selected sources, and a warning for each that doesn't. */
export async function placedInSources(
  host: Host,
  project: Project,
  file: ImportedFile,
): Promise<ImportedFile> {
  const held = new Set(project.sources.map(rootOf));
  const roots = [...new Set(selectedSources(project.sources).map(rootOf))];
  const lists = await Promise.all(
    roots.map(async (root) =>
      [...((await filesOf(host, root))?.keys() ?? [])].map((path) => ({ root, path })),
    ),
  );
  const match = pathMatcher(lists.flat());
  const strays = new Set<string>();

  function placed(given: string): string {
    const { root, path } = splitFile(given);
    const found = root && held.has(root) ? given : match(given);
    if (!found && roots.length > 0) strays.add(path);
    return found ?? given;
  }

  const findings = file.findings.map((finding) => ({
    ...finding,
    locations: finding.locations.map((at) => ({ ...at, file: placed(at.file) })),
  }));
  const reason = 'No file of the selected source fits this path, or several do. It is kept as given';
  return {
    ...file,
    findings,
    warnings: [...file.warnings, ...[...strays].map((place) => ({ place, reason }))],
  };
}

const counted = <T, Shown>(all: readonly T[], show: (item: T) => Shown) => ({
  count: all.length,
  first: all.slice(0, PREVIEW_ROWS).map(show),
});

const worstFirst = <F extends FindingFields>(findings: F[]) =>
  findings.toSorted((a, b) => priorityOf(a.severity) - priorityOf(b.severity));

const remarkOf = ({ place, reason }: Remark) => ({
  place: truncate(place, 300),
  reason: truncate(reason, 600),
});

const stateOf = ({ deleted, triage }: StoredFinding) =>
  deleted ? 'deleted' : triage?.status === 'invalid' ? 'dismissed' : 'open';

export function previewOf(project: Project, file: ImportedFile, { added, matched }: Plan): ImportPreview {
  const briefOf = ({ title, severity, locations, pentestLocations }: FindingFields): Brief => ({
    title: truncate(title, 200),
    severity: severity && onScale(severity, project.type),
    where: truncate(locations[0] ? formatLocation(locations[0]) : (pentestLocations[0]?.target ?? ''), 200),
    places: locations.length + pentestLocations.length,
  });
  return {
    format: file.format,
    added: counted(worstFirst(added), briefOf),
    matched: counted(worstFirst(matched), (finding) => ({
      ...briefOf(finding),
      fid: finding.fid,
      state: stateOf(finding),
    })),
    skipped: counted(file.skipped, remarkOf),
    warnings: counted(file.warnings, remarkOf),
    forTriage: added.filter(({ triage }) => triage?.status === 'pending').length,
  };
}
