import { SingleBar } from "cli-progress";

/** One bar at a time, on standard error. Away from a terminal it writes a line every half minute. */
export class ProgressBar {
  private bar?: SingleBar;
  private label?: string;

  show(label: string, fraction: number, detail = ""): void {
    if (label !== this.label) {
      this.stop();
      this.label = label;
      this.bar = new SingleBar({
        format: `${label} {bar} {percentage}% {detail}`,
        stream: process.stderr,
        barsize: 24,
        barCompleteChar: "█",
        barIncompleteChar: "░",
        clearOnComplete: process.stderr.isTTY,
        linewrap: true,
        noTTYOutput: true,
        notTTYSchedule: 30_000,
      });
      this.bar.start(1, fraction, { detail });
    }
    this.bar?.update(fraction, { detail });
  }

  stop(): void {
    this.bar?.stop();
    this.bar = this.label = undefined;
  }
}
