const LIST = '/api/admin/delivery/list';

/** The failed deliveries about one project or quote. */
export const failuresAbout = async (assay, id: string) =>
  (await assay.admin.get(LIST)).filter(({ about }) => about?.id === id);

/** Retries every failed delivery, and waits for the outcome. */
export async function retryAll(assay) {
  await assay.admin.post('/api/admin/delivery/retry', await assay.admin.get(LIST));
  await assay.idle();
}

/** The mail that `act` causes, oldest first. */
export async function mailFrom(assay, act: () => Promise<unknown>) {
  await assay.idle();
  const [last] = await assay.admin.get('/api/local/mailbox?limit=1');
  await act();
  await assay.idle();
  return (await assay.admin.get('/api/local/mailbox')).filter(({ id }) => id > (last?.id ?? '')).reverse();
}
