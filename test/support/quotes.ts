/** A quote that `bd` requests of `auditor`, taken through `statuses`. */
export async function requestQuote(assay, fields = {}, statuses = []) {
  let quote = await assay.bd.post('/api/quote/create', {
    name: 'Vault',
    assignees: ['auditor@example.com'],
    ...fields,
  });
  for (const status of statuses) quote = await assay.bd.patch(`/api/quote/${quote.qid}/update`, { status });
  return quote;
}

export const TO_ONBOARDED = ['doable', 'signed', 'onboarded'];
