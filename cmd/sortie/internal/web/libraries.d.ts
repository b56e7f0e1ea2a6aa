// What the sealing page uses of libraries/bundle.js.

type Bytes = Uint8Array<ArrayBuffer>;

interface MimeField {
  value: string;
  params: Record<string, string | undefined>;
}

interface MimeNode {
  state: 'header' | 'body' | 'finished';
  headers: { key: string; value: string }[];
  contentType: { value: string; parsed: MimeField; multipart: string | false };
  contentDisposition: { parsed: MimeField };
  contentTransferEncoding: { encoding: string };
  content: ArrayBuffer | null;
  headerLines: string[];
  parentNode?: MimeNode;
  childNodes: MimeNode[];
}

interface HTMLTag {
  tagName: string;
  selfClosing: boolean;
  attrs: { name: string; value: string }[];
}

interface HTMLTokenHandler {
  onStartTag(tag: HTMLTag): void;
  onEndTag(tag: HTMLTag): void;
  onCharacter(token: { chars: string }): void;
  onWhitespaceCharacter(token: { chars: string }): void;
  onNullCharacter(token: { chars: string }): void;
  onComment(): void;
  onDoctype(): void;
  onEof(): void;
}

declare namespace libraries {
  class PostalMime {
    constructor(options: { forceRfc822Attachments: boolean });
    root: MimeNode;
    currentNode: MimeNode;
    boundaries: { match(line: Bytes): { node: MimeNode; isTerminator: boolean } | null };
    parse(raw: Bytes): Promise<unknown>;
    processLine(line: Bytes, lineBreak: Bytes, isFinal: boolean): Promise<void>;
  }

  function decodeWords(field: string): string;

  class Tokenizer {
    constructor(options: object, handler: HTMLTokenHandler);
    state: number;
    write(source: string, isLast: boolean): void;
  }

  const TokenizerMode: Record<'RCDATA' | 'RAWTEXT' | 'SCRIPT_DATA' | 'PLAINTEXT', number>;
}
