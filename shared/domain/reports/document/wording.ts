import type { Category } from '#shared/domain/findings/category.ts';
import type { FindingStatus } from '#shared/domain/findings/finding.ts';
import type { ProjectType } from '#shared/domain/projects/project-options.ts';

// The wording that is no setting. All of it is plain text.

export const engagements: Record<ProjectType, string> = {
  audit: 'Code Audit',
  pentest: 'Penetration Test',
  incident: 'Incident Analysis',
};

export const previewCaveat = {
  label: 'Preview',
  text: 'This previews the working report. It has not been issued, and its finding ids may change.',
};

export const introductions = {
  checksums: 'The work covered these files. Each checksum identifies the exact content that was reviewed.',
  earlierCode: 'These findings quote, and give the lines of, the code below:',
  optimizations:
    'These suggestions lower the cost of running the code. None of them is a security risk in itself.',
};

export const methodDescriptions = new Map([
  [
    'Manual Review',
    'Reading the code line by line against its intended behavior, with attention to trust boundaries, privileged roles and the movement of assets.',
  ],
  [
    'Static Analysis',
    'Searching the code with automated tools for known classes of weakness, without running it.',
  ],
  [
    'Formal Verification',
    'Stating properties that must always hold, and using a solver to prove each or find a counterexample.',
  ],
  [
    'Testnet Deployment',
    'Deploying the system to a test network and exercising it as its users and attackers would.',
  ],
  [
    'Dynamic Testing',
    'Probing the running system with crafted requests and input, and observing how it responds.',
  ],
]);

export const categoryDefinitions: Record<Category, string> = {
  privilege: 'An account or role has powers that could harm users if misused or compromised.',
  'gas-optimization': 'The same behavior can be had at a lower execution cost.',
  'math-operations':
    'Arithmetic overflows, rounds the wrong way, loses precision or follows a wrong formula.',
  'logical-issue': 'The code does something other than what its design intends.',
  'control-flow': 'Operations can run in an unsafe order, or be reached when they should not be.',
  'volatile-code': 'The code behaves unexpectedly on edge cases or unusual input.',
  'data-flow': 'Data is stored, copied or passed on in a way that loses or corrupts it.',
  'language-specific': 'A feature of the language or its compiler is used unsafely.',
  'coding-style': 'The code is harder to read or maintain than it need be.',
  inconsistency: 'Parts of the code, or the code and its documentation, disagree.',
  'magic-numbers': 'A literal value stands where a named constant would explain it.',
  'compiler-error': 'The code does not build as configured.',
  insecureDataStorage: 'Sensitive data is kept where others can read or alter it.',
  informationDisclosure: 'The system reveals data or internal details to those who should not see them.',
  accountPolicy: 'The rules for passwords, sign-up, recovery or lockout are too weak.',
  sessionManagement: 'Sessions can be guessed, stolen, fixed or kept beyond their life.',
  injection: 'Untrusted input is interpreted as code, markup or a query.',
  brokenAccessControl: 'A user can reach data or functions beyond their rights.',
  applicationResourceHandling: 'Files, memory or connections are accepted or managed unsafely.',
  logicFlaws: 'A legitimate workflow can be used to reach an unintended result.',
  insufficientCryptography: 'Algorithms, keys or randomness are too weak, or are used wrongly.',
  denialOfService: 'An attacker can make the system slow or unavailable.',
  securityMisconfiguration: 'A setting of the application or its platform leaves it exposed.',
  reverseEngineeringAndCodeTampering:
    'The application can be inspected or modified to defeat its protections.',
};

/** What a pentest finding's status says of its retest. */
export const retestResults: Record<Exclude<FindingStatus, 'pending'>, string> = {
  declined: 'The client disputes this finding and has made no change.',
  acknowledged: 'Still present. The client has accepted the risk.',
  'partially-resolved': 'The issue has been fixed in part.',
  mitigated: 'Still present, with its likelihood or impact reduced.',
  resolved: 'The issue has been fixed.',
};
