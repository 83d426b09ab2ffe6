import type { Finding } from '#shared/domain/findings/finding.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';

/** The findings that each section shows in full. */
export function findingsBySection({ project, findings }: VersionContent) {
  // An incident's main finding is several if it was split by file.
  const isCause = ({ fid }: Finding) => project.type === 'incident' && fid === project.incidentFid;
  const others = findings.filter((finding) => !isCause(finding));
  return {
    rootCause: findings.filter(isCause),
    findings: others.filter(({ severity }) => severity !== 'optimization'),
    optimizations: others.filter(({ severity }) => severity === 'optimization'),
  };
}

/** A report's sections in order, on screen and in every file. Those that turn out empty are left out. */
export const sectionTitles = (content: VersionContent) => ({
  summary: 'Executive Summary',
  overview: 'Overview',
  timeline: 'Timeline',
  rootCause: 'Root Cause',
  flowOfFunds: 'Flow of Funds',
  evidence: 'On-Chain Evidence',
  codebase: 'Codebase',
  scope: 'Scope',
  methods: 'Methods',
  review: 'Review Notes',
  findings: findingsBySection(content).rootCause.length > 0 ? 'Other Findings' : 'Findings',
  optimizations: 'Optimizations',
  recommendations: 'Recommendations',
  proofs: 'Appendix: Formal Verification',
  testedProperties: 'Appendix: Tested Properties',
  appendix: 'Appendix',
  authenticity: 'Authenticity',
  about: `About ${content.firm.name}`,
  disclaimer: 'Disclaimer',
});

export type SectionName = keyof ReturnType<typeof sectionTitles>;
