import { createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { CapacityService } from "../../gen/morph/v1/capacity_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { bearer, failureOf } from "../client/connect.js";
import { askFor, notify } from "./dialogs.js";

/** The token lasts as long as the tab, and is never part of a link. */
const TOKEN = "morph.token";
const NAME = "morph.name";
const RETRY_MS = { first: 250, longest: 5000 };

const sendToken: Interceptor = (next) => (request) => {
  const token = sessionStorage.getItem(TOKEN);
  return (token ? bearer(token)(next) : next)(request);
};

const transport = createConnectTransport({
  baseUrl: new URL(".", location.href).href,
  useBinaryFormat: true,
  interceptors: [sendToken],
});

export const documents = createClient(DocumentService, transport);
export const reviews = createClient(ReviewService, transport);
export const capacity = createClient(CapacityService, transport);

/** A failure that did not come from Morph has no code: the server was not reached. */
export function describeFailure(thrown: unknown): { code?: ErrorCode; message: string; retryable: boolean } {
  return failureOf(thrown) ?? { message: "The server cannot be reached.", retryable: true };
}

/** Makes a call, and asks for a reviewer's token for as long as the server wants one. */
export async function authorized<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (thrown) {
      const { code } = describeFailure(thrown);
      const hadToken = sessionStorage.getItem(TOKEN) !== null;
      if (code !== ErrorCode.UNAUTHENTICATED && !(code === ErrorCode.FORBIDDEN && hadToken)) throw thrown;
      const refusal =
        code === ErrorCode.FORBIDDEN ? "That is not a reviewer's token." : "That token is not known here.";
      const token = await askFor({
        title: "Sign in to review",
        hint: hadToken ? refusal : "Only a reviewer may decide changes. Whoever runs this server has your token.",
        label: "Reviewer's token",
        type: "password",
        pattern: "\\s*[!-~]+\\s*",
      });
      if (token === undefined) throw thrown;
      sessionStorage.setItem(TOKEN, token);
    }
  }
}

/** Does what a person asked for, and tells them if it failed. */
export function attempt(action: () => Promise<unknown>): Promise<boolean> {
  return authorized(action).then(
    (outcome) => outcome !== false,
    (thrown) => {
      notify(describeFailure(thrown).message);
      return false;
    },
  );
}

export const knownName = (): string | undefined => localStorage.getItem(NAME) ?? undefined;

/** The person at the page, who may not have given a name yet. */
export function reviewer(): { userid: string; username: string } {
  const username = knownName() ?? "Reviewer";
  return { userid: username, username };
}

export async function askName(): Promise<string | undefined> {
  const hint = "It is shown on your comments, here and in Word.";
  const name = await askFor({ title: "Your name", hint, label: "Name", value: knownName() });
  if (name) localStorage.setItem(NAME, name);
  return name;
}

/**
 * Follows a stream until it fails for good, and opens it again whenever it drops. A hidden tab lets go of it, as a
 * browser has only six HTTP/1.1 connections to one server.
 */
export async function follow<Message>(
  open: (signal: AbortSignal) => AsyncIterable<Message>,
  take: (message: Message) => Promise<void> | void,
  onDrop: (reason: string | undefined) => void,
): Promise<never> {
  for (let wait = RETRY_MS.first; ; wait = Math.min(2 * wait, RETRY_MS.longest)) {
    const round = new AbortController();
    let reason: string | undefined;
    document.addEventListener("visibilitychange", () => round.abort(), { signal: round.signal });
    try {
      if (document.hidden) await new Promise((resolve) => round.signal.addEventListener("abort", resolve));
      await authorized(async () => {
        for await (const message of open(round.signal)) {
          await take(message);
          wait = RETRY_MS.first;
        }
      });
    } catch (thrown) {
      const { code, message, retryable } = describeFailure(thrown);
      if (!retryable && !round.signal.aborted) throw thrown;
      if (code) reason = message;
    }
    if (round.signal.aborted) continue;
    round.abort();
    onDrop(reason);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
