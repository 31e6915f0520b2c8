/** A path on a drive or a file server, anywhere in a text. A field's code doubles each backslash. */
const LOCAL_PATH =
  /\bfile:[\\/]|(?<![\w/])[a-z]:(\\|\/(?!\/))|\\\\[\w.$-]+\\|(?<![\w./])(~|\/(Users|home|Volumes|private|var|tmp|mnt))\/|\bHD:\w/i;

export const holdsLocalPath = (text: string): boolean => LOCAL_PATH.test(text);

/** Whether a link leads somewhere that a stranger can follow: the web, a mailbox, a phone or a place in the document. */
export const isPublicAddress = (address: string): boolean => /^\s*(https?:|ftp:|mailto:|tel:|www\.|#|$)/i.test(address);
