import { synthesize } from '#lib/stacks/app.ts';
import { journeySuite } from './journey-suite.ts';
import { scratchOptions } from './synthesis.ts';

journeySuite(await synthesize(await scratchOptions()));
