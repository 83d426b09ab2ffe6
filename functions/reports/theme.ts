import type { FindingStatus } from '#shared/domain/finding.ts';
import type { Severity } from '#shared/domain/severity.ts';

/** Every colour of a report. */
export const palette = {
  ink: '#171c28',
  muted: '#5d6678',
  line: '#dde1e9',
  panel: '#f5f6f9',
  codePanel: '#eef0f5',
  paper: '#ffffff',
  accent: '#2f4bc4',
  cover: '#0f1730',
  coverAccent: '#93a8ff',
  caveat: '#8a4b00',
  caveatPanel: '#ffe9b8',
  flagged: '#fff6dc',
  flaggedEdge: '#e0a100',
  added: '#e0f5e6',
  removed: '#fde7e7',
};

export const severityColors: Record<Severity | 'unrated', string> = {
  critical: '#a3122f',
  major: '#e5482d',
  high: '#e5482d',
  medium: '#f2952b',
  minor: '#e6c229',
  low: '#e6c229',
  optimization: '#1fa39a',
  info: '#5585e0',
  discussion: '#9278d1',
  unrated: '#9aa3b4',
};

export const statusColors: Record<FindingStatus, string> = {
  pending: '#aab2c2',
  declined: '#7a3e65',
  acknowledged: '#4c5c85',
  'partially-resolved': '#9ccf7a',
  mitigated: '#4db6c4',
  resolved: '#1f9254',
};

export const syntaxColors = {
  comment: '#687285',
  keyword: '#a3258f',
  type: '#0a6e80',
  function: '#2f4bc4',
  string: '#1b7340',
  literal: '#a84b00',
};
