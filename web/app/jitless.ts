import { z } from 'zod';

// zod tries `new Function` as each schema is built, which the content security policy reports as a violation.
z.config({ jitless: true });
