import { type Render, render } from './render.ts';

// Ctrl-C reaches the whole process group. The host decides when this one stops, and it ends with the host.
process.on('SIGINT', () => undefined);

process.on('message', async (request: Parameters<Render>) => process.send?.(await render(...request)));
