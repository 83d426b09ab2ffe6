import { keysOf, oneOf } from '#shared/domain/common/fields.ts';
import type { ProjectType } from '#shared/domain/projects/project-options.ts';

const auditCategories = {
  privilege: 'Centralization / Privilege',
  'gas-optimization': 'Gas Optimization',
  'math-operations': 'Mathematical Operations',
  'logical-issue': 'Logical Issue',
  'control-flow': 'Control Flow',
  'volatile-code': 'Volatile Code',
  'data-flow': 'Data Flow',
  'language-specific': 'Language Specific',
  'coding-style': 'Coding Style',
  inconsistency: 'Inconsistency',
  'magic-numbers': 'Magic Numbers',
  'compiler-error': 'Compiler Error',
};

const pentestCategories = {
  insecureDataStorage: 'Insecure Data Storage',
  informationDisclosure: 'Information Disclosure',
  accountPolicy: 'Account Policy',
  sessionManagement: 'Session Management',
  injection: 'Injection',
  brokenAccessControl: 'Broken Access Control',
  applicationResourceHandling: 'Application Resource Handling',
  logicFlaws: 'Logic Flaws',
  insufficientCryptography: 'Insufficient Cryptography',
  denialOfService: 'Denial of Service',
  securityMisconfiguration: 'Security Misconfiguration',
  reverseEngineeringAndCodeTampering: 'Reverse Engineering and Code Tampering',
};

export const categoryLabels = { ...auditCategories, ...pentestCategories };
export type Category = keyof typeof categoryLabels;

/** A category, by its value or its label. */
export const Category = oneOf(
  keysOf(categoryLabels),
  Object.fromEntries(keysOf(categoryLabels).map((category) => [categoryLabels[category], category])),
);

export const categoriesFor = (type: ProjectType): Category[] =>
  type === 'pentest' ? keysOf(pentestCategories) : keysOf(auditCategories);
