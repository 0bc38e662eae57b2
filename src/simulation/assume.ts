// Works out a grade or a key that the writer left out, or says why it must be asked for.
import { optionIndex, optionLetter, type Item } from "../items/item.js";
import { ask, call, type Call, type Draw } from "./calls.js";
import { gradePrompt, solverPrompt } from "./library.js";
import { readAnswer, sameAnswer } from "./replies/answer.js";
import { readGrade } from "./replies/figures.js";

/** The value; or calls that must be made first; or why it cannot be had. */
export type Finding<T> = { value: T } | { calls: Call[] } | { why: string };

export function findGrade(item: Item, draws: Draw[]): Finding<number> {
  const draw = draws.find(({ role }) => role.kind === "grade");
  if (!draw) return { calls: [call({ kind: "grade" }, 0, 0, ask(gradePrompt, item))] };
  const value = draw.reply && readGrade(draw.reply);
  if (value !== undefined) return { value };
  return { why: draw.reply ? "the model could not tell it" : `the model call to find it failed (${draw.failure})` };
}

/** All must agree. They go in pairs, so that a first disagreement saves the rest. */
export const solves = 4;

/** "All of the above" and "both A and B" mean something else once the options are turned. */
const positional = /\b(?:[Aa]bove|[Bb]elow|these)\b|\b[A-H](?:,| and| or| nor| &) [A-H]\b/;

export function findKey(item: Item, draws: Draw[]): Finding<string> {
  const { options } = item;
  const turned = (rotation: number): string[] | undefined =>
    options && [...options.slice(rotation), ...options.slice(0, rotation)];

  const answers: string[] = [];
  for (const { role, reply, failure } of draws) {
    if (role.kind !== "key") continue;
    if (!reply) return { why: `a model call to find it failed (${failure})` };
    const answer = readAnswer(reply, turned(role.rotation));
    if (answer === undefined) return { why: "the model gave no clear answer when it tried to solve the item" };
    answers.push(options ? optionLetter((optionIndex(answer) + role.rotation) % options.length) : answer);
  }
  const [first] = answers;
  const other = first && answers.find((answer) => !sameAnswer(answer, first));
  if (other) return { why: `the model's own attempts disagree (${first} and ${other})` };
  if (first && answers.length === solves) return { value: first };

  // Turning the options exposes a model that favours a position, and so would agree with itself by habit.
  const turns = options && !options.some((option) => positional.test(option)) ? options.length : 1;
  const calls = Array.from({ length: answers.length < 2 ? 2 : solves }, (_, solve) => {
    const rotation = solve % turns;
    return call({ kind: "key", rotation }, 0, solve, ask(solverPrompt, { ...item, options: turned(rotation) }));
  });
  return { calls };
}
