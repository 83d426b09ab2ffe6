import { messageOf } from '#shared/domain/common/refusal.ts';
import { type DrawingKind, drawerOf } from '#shared/domain/markdown/drawings.ts';

addEventListener('message', async ({ data }: MessageEvent<{ kind: DrawingKind; source: string }>) => {
  try {
    postMessage({ drawing: (await drawerOf(data.kind))(data.source) });
  } catch (error) {
    postMessage({ fault: messageOf(error) });
  }
});
