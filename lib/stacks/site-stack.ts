import { readdirSync } from 'node:fs';
import { CfnOutput, Duration, Fn, Stack } from 'aws-cdk-lib';
import {
  AllowedMethods,
  CachePolicy,
  Distribution,
  Function as EdgeFunction,
  FunctionCode,
  FunctionEventType,
  FunctionRuntime,
  OriginRequestPolicy,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { BucketDeployment, CacheControl, Source } from 'aws-cdk-lib/aws-s3-deployment';
import type { Construct } from 'constructs';
import { PageHeaders } from '#lib/constructs/page-headers.ts';
import { ExpiringLogs, PrivateBucket } from '#lib/constructs/storage.ts';

interface SiteStackProps {
  apiUrl: string;
  /** The buckets that the page reaches by signed URL. */
  blobBuckets: IBucket[];
  /** The built web app. */
  web: string;
}

/** CloudFront would otherwise keep these for 10 seconds, and give one caller's error to the next. */
const CACHEABLE_ERRORS = [400, 403, 404, 405, 414, 500, 501, 502, 503, 504];

/**
 * Serves the app for any path outside the bundle. An error page would do so for the API's 403 and 404 too,
 * and a test for an extension would break links to source files.
 */
const deepLinks = (topLevelNames: string[]) => `function handler(event) {
  var request = event.request;
  if (!${JSON.stringify(topLevelNames)}.includes(request.uri.split('/')[1])) request.uri = '/index.html';
  return request;
}`;

/** The web app and the API under one origin. */
export class SiteStack extends Stack {
  constructor(scope: Construct, id: string, { apiUrl, blobBuckets, web }: SiteStackProps) {
    super(scope, id);
    const bucket = new PrivateBucket(this, 'Bucket');
    const blobOrigins = blobBuckets.map(
      ({ bucketRegionalDomainName }) => `https://${bucketRegionalDomainName}`,
    );
    const responseHeadersPolicy = new PageHeaders(this, 'Headers', blobOrigins);
    const rewrite = new EdgeFunction(this, 'DeepLinks', {
      runtime: FunctionRuntime.JS_2_0,
      code: FunctionCode.fromInline(deepLinks(readdirSync(web).sort())),
    });

    const { distributionDomainName } = new Distribution(this, 'Distribution', {
      defaultBehavior: {
        origin: S3BucketOrigin.withOriginAccessControl(bucket),
        viewerProtocolPolicy: ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
        functionAssociations: [{ eventType: FunctionEventType.VIEWER_REQUEST, function: rewrite }],
        responseHeadersPolicy,
      },
      additionalBehaviors: {
        '/api/*': {
          origin: new HttpOrigin(Fn.parseDomainName(apiUrl)),
          viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
          allowedMethods: AllowedMethods.ALLOW_ALL,
          cachePolicy: CachePolicy.CACHING_DISABLED,
          // Passes `Authorization`, which CloudFront drops by default.
          originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
          responseHeadersPolicy,
        },
      },
      errorResponses: CACHEABLE_ERRORS.map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
    });
    new CfnOutput(this, 'Url', { value: `https://${distributionDomainName}` });

    // Nothing is pruned: a tab that is open during a deployment still loads the old bundle's chunks.
    const upload = {
      sources: [Source.asset(web)],
      destinationBucket: bucket,
      prune: false,
      logGroup: new ExpiringLogs(this, 'UploadLogs'),
    };
    const hashed = new BucketDeployment(this, 'HashedFiles', {
      ...upload,
      exclude: ['*'],
      include: ['assets/*'],
      cacheControl: [CacheControl.maxAge(Duration.days(365)), CacheControl.immutable()],
    });
    new BucketDeployment(this, 'Pages', {
      ...upload,
      exclude: ['assets/*'],
      cacheControl: [CacheControl.noCache()],
    }).node.addDependency(hashed);
  }
}
