import { etherscanStandIn, sourcifyStandIn } from './explorers.ts';
import { githubStandIn } from './github.ts';
import { gitlabStandIn } from './gitlab.ts';
import { slackStandIn } from './slack.ts';

/** Every outside service, empty, and the `environment` that points Assay at them. It has no token for Slack. */
export async function startStandIns() {
  const [github, gitlab, etherscan, sourcify, slack] = await Promise.all([
    githubStandIn('firm-github-token'),
    gitlabStandIn('firm-gitlab-token'),
    etherscanStandIn('firm-etherscan-key'),
    sourcifyStandIn(),
    slackStandIn(),
  ]);
  const environment = {
    ASSAY_GITHUB_API: github.origin,
    ASSAY_GITHUB_DOWNLOADS: github.downloads.origin,
    ASSAY_GITLAB_API: `${gitlab.origin}/api/v4`,
    ASSAY_ETHERSCAN_API: `${etherscan.origin}/v2/api`,
    ASSAY_SOURCIFY_API: `${sourcify.origin}/server`,
    ASSAY_SLACK_API: `${slack.origin}/api`,
    ASSAY_TOKEN_GITHUB_COM: github.firmToken,
    ASSAY_TOKEN_GITLAB_COM: gitlab.firmToken,
    ASSAY_ETHERSCAN_KEY: etherscan.key,
    ASSAY_ETHERSCAN_RATE: '1000',
  };
  const close = () =>
    Promise.all([github, gitlab, etherscan, sourcify, slack].map((service) => service.close()));
  return { github, gitlab, etherscan, sourcify, slack, environment, close };
}
