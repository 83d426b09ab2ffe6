import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'web',
  plugins: [react()],
  // So that the drawing worker loads MathJax and Graphviz each only when it is needed.
  worker: { format: 'es' },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy takes fonts from the page's origin alone, never as data: URLs.
    assetsInlineLimit: 0,
    // Before compression. The first load has a budget of 300 KB gzipped, which a browser test holds it to.
    chunkSizeWarningLimit: 1000,
    // Lets Chakra's whole theme go, of which web/app/chakra-config.ts takes a part.
    rolldownOptions: { treeshake: { manualPureFunctions: ['defineConfig'] } },
  },
});
