import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { pythonWith } from './python.ts';

const VERSION = '5.2.7';

/** The `server` extra would bring every service's dependencies, and take several times as long. */
const PACKAGES = [`moto[dynamodb,s3]==${VERSION}`, 'flask==3.1.3', 'flask-cors==6.0.5'];

export const installMoto = () => pythonWith(`moto-${VERSION}`, PACKAGES);

/** It serves until its input closes, so it can't outlive a test run that was killed. */
const SERVER = `
import logging, os, sys
from moto.server import ThreadedMotoServer
logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
server.start()
print(server.get_host_and_port()[1], flush=True)
sys.stdin.read()
os._exit(0)
`;

/** An empty stand-in for AWS on loopback. `config` is for SDK clients, and `environment` for processes. */
export async function startMoto() {
  const python = await installMoto();
  const server = spawn(python, ['-c', SERVER], {
    env: { AWS_EC2_METADATA_DISABLED: 'true', MOTO_EC2_LOAD_DEFAULT_AMIS: 'false' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const [port] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    exited.then(([code]) =>
      Promise.reject(new Error(`moto exited with ${code}. To reinstall, delete the venv of ${python}`)),
    ),
  ]);

  const config = {
    endpoint: `http://127.0.0.1:${port}`,
    region: 'us-east-1',
    credentials: { accessKeyId: 'testing', secretAccessKey: 'testing' },
  };
  return {
    config,
    environment: {
      AWS_ENDPOINT_URL: config.endpoint,
      AWS_REGION: config.region,
      AWS_ACCESS_KEY_ID: config.credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: config.credentials.secretAccessKey,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    async stop() {
      server.stdin.end();
      await exited;
    },
  };
}
