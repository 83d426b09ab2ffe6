import { Logger } from '@aws-lambda-powertools/logger';

/** One JSON object a line. Clients' code, findings and tokens never go into it. */
export const logger = new Logger({ serviceName: 'assay' });
