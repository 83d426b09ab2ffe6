import { buildProduct, isBuilt } from '#lib/bundle/product.ts';

if (!(process.argv.includes('--if-stale') && (await isBuilt()))) {
  console.error('Building Assay...');
  await buildProduct();
}
