import { toast } from './toast.tsx';

/** Copies `text`, and says that `what` was copied. */
export async function copy(text: string, what: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast.success(`${what} Copied`);
  } catch (error) {
    toast.failure('Copy Failed', error);
  }
}
