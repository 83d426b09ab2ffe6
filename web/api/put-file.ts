import { NoResponse, Refusal } from '#shared/domain/common/refusal.ts';

/** Sends a file to a signed URL. By XMLHttpRequest, since `fetch` tells nothing of a request's progress. */
export const putFile = (url: string, file: File, onProgress: (sent: number) => void) =>
  new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('PUT', url);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onerror = (event) => reject(new NoResponse(event));
    request.onload = () =>
      request.status < 300
        ? resolve()
        : reject(new Refusal(request.status, `Storage refused the file (HTTP ${request.status})`));
    request.send(file);
  });
