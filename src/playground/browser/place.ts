/** A channel, or a thread in it. The address holds the open one, so that reloading and going back work. */
export interface Place {
  channel: string;
  threadTs?: string;
}

export function hashOf({ channel, threadTs }: Place): string {
  return threadTs ? `#${channel}/${threadTs}` : `#${channel}`;
}

export function placeInAddress(): Place {
  const [channel = "", threadTs] = location.hash.slice(1).split("/");
  return { channel, threadTs };
}
