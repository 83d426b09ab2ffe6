import { Duration } from 'aws-cdk-lib';
import {
  type HeadersFrameOption,
  type HeadersReferrerPolicy,
  ResponseHeadersPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import type { Construct } from 'constructs';
import { securityHeaders } from '#lib/security-headers.ts';

/** `securityHeaders` on CloudFront, which refuses as custom headers those that it has settings for. */
export class PageHeaders extends ResponseHeadersPolicy {
  constructor(scope: Construct, id: string, blobOrigins: string[]) {
    const {
      'content-security-policy': contentSecurityPolicy = '',
      'referrer-policy': referrerPolicy,
      'x-content-type-options': _alwaysNosniff,
      'x-frame-options': frameOption,
      ...custom
    } = securityHeaders(blobOrigins);

    super(scope, id, {
      securityHeadersBehavior: {
        contentSecurityPolicy: { contentSecurityPolicy, override: true },
        contentTypeOptions: { override: true },
        frameOptions: { frameOption: frameOption as HeadersFrameOption, override: true },
        referrerPolicy: { referrerPolicy: referrerPolicy as HeadersReferrerPolicy, override: true },
        strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
      },
      customHeadersBehavior: {
        customHeaders: Object.entries(custom).map(([header, value]) => ({ header, value, override: true })),
      },
    });
  }
}
