import { readdirSync } from 'node:fs';
import { CfnOutput, Duration, Fn } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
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
import { accept } from '#lib/constructs/exceptions.ts';
import { PageHeaders } from '#lib/constructs/page-headers.ts';
import { Part } from '#lib/constructs/part.ts';
import { ExpiringLogs, PrivateBucket } from '#lib/constructs/storage.ts';
import { LIVE_PATH } from '#shared/contracts/live.ts';
import type { Deployment } from './deployment.ts';

interface SiteStackProps {
  apiUrl: string;
  socketUrl: string;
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
export class SiteStack extends Part {
  readonly origin: string;

  constructor(
    scope: Construct,
    deployment: Deployment,
    { apiUrl, socketUrl, blobBuckets, web }: SiteStackProps,
  ) {
    super(scope, 'site', deployment);
    const { domain } = deployment;
    const bucket = new PrivateBucket(this, 'Bucket');
    const blobOrigins = blobBuckets.map(
      ({ bucketRegionalDomainName }) => `https://${bucketRegionalDomainName}`,
    );
    const responseHeadersPolicy = new PageHeaders(this, 'Headers', blobOrigins);
    const rewrite = new EdgeFunction(this, 'DeepLinks', {
      runtime: FunctionRuntime.JS_2_0,
      code: FunctionCode.fromInline(deepLinks(readdirSync(web).sort())),
    });

    const distribution = new Distribution(this, 'Distribution', {
      domainNames: domain && [domain.name],
      certificate: domain && Certificate.fromCertificateArn(this, 'Certificate', domain.certificateArn),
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
        [LIVE_PATH]: {
          origin: new HttpOrigin(Fn.parseDomainName(socketUrl)),
          viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
          cachePolicy: CachePolicy.CACHING_DISABLED,
          // Passes the headers of the WebSocket handshake.
          originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
        },
      },
      errorResponses: CACHEABLE_ERRORS.map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
    });
    accept(distribution, 'CFR1', 'Staff and clients are anywhere');
    accept(
      distribution,
      'CFR2',
      'Every input passes a schema, and findings are full of the exploit text that a firewall blocks',
    );
    accept(
      distribution,
      'CFR3',
      "The gateway logs each call by route. Full addresses would put clients' names in a log",
    );
    if (!domain)
      accept(distribution, 'CFR4', "CloudFront's own certificate has no setting for the oldest TLS");
    this.origin = `https://${domain?.name ?? distribution.distributionDomainName}`;
    // With a domain nobody imports it. But when one is added, CloudFormation can't drop an export that is still in use.
    this.exportValue(distribution.distributionDomainName);
    new CfnOutput(this, 'Url', { value: this.origin });
    if (domain) new CfnOutput(this, 'CnameTarget', { value: distribution.distributionDomainName });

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
    for (const rule of ['IAM4', 'IAM5', 'L1']) accept(this, rule, "CDK's own function uploads the bundle");
  }
}
