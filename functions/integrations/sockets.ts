/** Browsers' open WebSockets, by connection id. */
export interface Sockets {
  /** Resolves to false if the connection is no more. */
  post(id: string, text: string): Promise<boolean>;
  close(id: string): Promise<void>;
}
