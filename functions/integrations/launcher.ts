export interface Launch {
  /** `{jid}/{attempt}`. It comes back as `startedBy` in state events. Launching it twice starts one runner. */
  launchId: string;
  jid: string;
  /** Good for one exchange, at the runner's start. */
  token: string;
}

/** There is no room for another runner at present, as when the account's quota of vCPUs is in use. */
export class NoRoom extends Error {}

/** Starts runners: Fargate tasks on AWS, child processes locally. */
export interface Launcher {
  /** Resolves to a handle once the runner is on its way. Throws, with the cause, when it can't be started. */
  launch(launch: Launch): Promise<string>;
  /** Whether the runner is starting or running. ECS can miss a task in its first moments. */
  isAlive(handle: string): Promise<boolean>;
  stop(handle: string, reason: string): Promise<void>;
}
