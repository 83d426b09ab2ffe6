import { lazy } from 'react';

// The scoring tables are large, and most projects never need them.
const load = () => import('./cvss-calculator.tsx');

export const CvssScore = lazy(async () => ({ default: (await load()).CvssScore }));

export const CvssCalculator = lazy(async () => ({ default: (await load()).CvssCalculator }));
