import { type Block, nodesOf } from "./block-kit.js";

const MARKED = /(?<=<!)(?:here|channel|everyone)(?=[|>])|(?<=<@|<!subteam\^)[A-Z0-9]+(?=[|>])/g;
const BARE = /(?<=(?<![a-z0-9])@)(?:here|channel|everyone)(?![a-z0-9])/gi;

/**
 * Whom a message notifies: "here", "channel", "everyone", or the id of a user or group, each once.
 * A bare "@here" counts in mrkdwn that is not verbatim, and in the top-level text only with `linkNames`.
 */
export function pingsOf({ text, blocks }: { text: string; blocks: Block[] }, linkNames = false): string[] {
  const inBlocks = [...nodesOf(blocks)].flatMap(({ node }) =>
    node.type === "mrkdwn"
      ? inMrkdwn(String(node.text), !node.verbatim)
      : [node.user_id, node.usergroup_id, node.range].filter((target) => typeof target === "string"),
  );
  return [...new Set([...inMrkdwn(text, linkNames), ...inBlocks])];
}

function inMrkdwn(text: string, bare: boolean): string[] {
  return [...(text.match(MARKED) ?? []), ...((bare ? text.match(BARE) : null) ?? [])];
}
