import { Code, Link, List } from '@chakra-ui/react';
import manifest from '#shared/contracts/slack-app.json' with { type: 'json' };

const createApp = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifest))}`;

/** What an admin does to connect Slack. */
export function ConnectSlack() {
  return (
    <List.Root as="ol" maxW="lg" ps="5" gap="1.5" textAlign="start">
      <List.Item>
        <Link href={createApp} target="_blank" rel="noreferrer">
          Create Assay's Slack app
        </Link>{' '}
        from its manifest, and install it in the firm's workspace.
      </List.Item>
      <List.Item>
        Set its bot token as <Code>ASSAY_SLACK_BOT_TOKEN</Code> and restart Assay. On AWS, store it as the
        secret <Code>{'assay-{stage}/chat/SLACK_BOT_TOKEN'}</Code>.
      </List.Item>
      <List.Item>
        To let Assay reopen archived channels, set its user token in the same way, as{' '}
        <Code>ASSAY_SLACK_USER_TOKEN</Code>.
      </List.Item>
    </List.Root>
  );
}
