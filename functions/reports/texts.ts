import type { Category } from '#shared/domain/category.ts';
import type { FindingStatus } from '#shared/domain/finding.ts';
import type { ProjectType } from '#shared/domain/project-options.ts';
import type { Severity } from '#shared/domain/severity.ts';

// The firm's standard wording. All of it is plain text.

export const engagements: Record<ProjectType, string> = {
  audit: 'Code Audit',
  pentest: 'Penetration Test',
  incident: 'Incident Analysis',
};

export const caveats = {
  draft: {
    label: 'Draft',
    text: 'This is a working draft. Its findings and ratings may change, and it is not for distribution.',
  },
  preliminary: {
    label: 'Preliminary',
    text: 'This version is shared for comment and remediation. The final report will replace it.',
  },
};

/** Opens the summary when the authors have written none. */
export const openings: Record<ProjectType, (firm: string, subject: string) => string> = {
  audit: (firm, subject) =>
    `${firm} reviewed the source code of ${subject} for vulnerabilities and for departures from its intended behavior.`,
  pentest: (firm, subject) =>
    `${firm} tested ${subject} for weaknesses that an attacker could use against it or its users.`,
  incident: (firm, subject) => `${firm} investigated ${subject} to establish what happened and why.`,
};

export const noFindings = {
  title: 'No findings',
  text: 'The work described here raised no issues to report. This applies to the stated scope only, and is not proof that no flaw exists.',
};

export const introductions = {
  checksums: 'The work covered these files. Each checksum identifies the exact content that was reviewed.',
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

export const severityDefinitions: Record<Severity, string> = {
  critical:
    'Can be exploited to take or lock assets, or to take control of the system. Must be fixed before release, or at once if the system is live.',
  major:
    'Can lead to a loss of assets or control under particular conditions, or through the misuse of a privileged role.',
  high: 'Gives an attacker access to sensitive data or functions, with few preconditions.',
  medium:
    'Harms the correctness, confidentiality or availability of the system, but is limited in reach or hard to exploit.',
  minor: 'Has a small effect or needs unlikely conditions, and does not threaten the system as a whole.',
  low: 'Has a small effect alone, but may help an attacker who combines it with other weaknesses.',
  optimization: 'Would lower the cost of running the code without changing its behavior.',
  info: 'Poses no direct risk. Concerns good practice, clarity or defense in depth.',
  discussion: 'A question about intent or design, whose answer decides whether there is a risk.',
};

export const statusDefinitions: Record<FindingStatus, string> = {
  pending: 'The finding has not yet been answered, or its fix has not yet been reviewed.',
  declined: 'The client disagrees with the finding and will make no change.',
  acknowledged: 'The client accepts the finding and has chosen to keep the risk for now.',
  'partially-resolved': 'A change fixes part of the issue, or some of the places where it occurs.',
  mitigated: 'The cause remains, but other measures reduce its likelihood or impact.',
  resolved: 'A change fixes the issue, and that change has been reviewed.',
};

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

export const disclaimer = (firm: string) => [
  `${firm} prepared this report for its client under the terms of their agreement. It covers only the scope that it describes, as that stood at the time of the work. Later changes, third-party dependencies, and the way in which the system is deployed and operated are outside it unless it says otherwise.`,
  'A security assessment is limited in time and relies on the information made available. It reduces risk but cannot remove it, and no assessment can show that a system is free of flaws. This report is not a warranty of any kind, and does not replace testing, monitoring and further independent review.',
  `This report is not an endorsement of any project, team or asset, and is not investment, legal or tax advice. To the extent that the law allows, ${firm} accepts no liability to third parties who rely on it. It may be shared only whole and unaltered.`,
];
