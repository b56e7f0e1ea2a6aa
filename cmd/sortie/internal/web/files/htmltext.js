// Lays a mail's HTML out as the lines that its reader sees. It is only split into tokens, and never meets a DOM.

const blockTags = new Set(
  fieldsOf('p div blockquote pre hr address ul ol li dt dd table tr h1 h2 h3 h4 h5 h6 section article header footer'),
);
const voidTags = new Set(fieldsOf('br hr img meta link input wbr col base'));
const unreadTags = new Set(fieldsOf('style script title template s strike del'));
const unreadStyle = /line-through|display[\t\n\f\r ]*:[\t\n\f\r ]*none|mso-list[\t\n\f\r ]*:[\t\n\f\r ]*ignore/iu;
const preStyle = /white-space[\t\n\f\r ]*:[\t\n\f\r ]*pre/iu;
const maxHTMLDepth = 10_000;

/**
 * Returns how the tokenizer must read what follows a tag, if that is not as markup.
 * @param {string} name
 */
function modeInside(name) {
  const modes = libraries.TokenizerMode;
  if (name === 'script') return modes.SCRIPT_DATA;
  if (name === 'plaintext') return modes.PLAINTEXT;
  if (name === 'title' || name === 'textarea') return modes.RCDATA;
  return ['style', 'xmp', 'iframe', 'noembed', 'noframes', 'noscript'].includes(name) ? modes.RAWTEXT : undefined;
}

class HTMLLayout {
  /** The open tags, each with the state that holds inside it. */
  open = [{ name: '', isQuoted: false, isUnread: false, isPre: false }];
  text = '';
  line = '';
  isLineQuoted = false;

  /** @param {HTMLTag} tag */
  enter({ tagName: name, attrs, selfClosing }) {
    this.breakAt(name);
    if (selfClosing) return;
    if (name === 'td' || name === 'th') this.write(' ');
    if (voidTags.has(name)) return;

    const style = attrs.find(attribute => attribute.name === 'style')?.value ?? '';
    const outer = this.open[this.open.length - 1];
    this.open.push({
      name,
      isQuoted: outer.isQuoted || name === 'blockquote',
      isUnread: outer.isUnread || unreadTags.has(name) || unreadStyle.test(style),
      isPre: outer.isPre || name === 'pre' || preStyle.test(style),
    });
    if (this.open.length > maxHTMLDepth) throw new Damage('its HTML is too deep');
  }

  /**
   * Closes the innermost open tag of that name, and any that were left open inside it.
   * @param {string} name
   */
  leave(name) {
    const mostUnclosed = 100;
    this.breakAt(name);
    for (let i = this.open.length - 1; i > Math.max(0, this.open.length - mostUnclosed); i--) {
      if (this.open[i].name === name) {
        this.open.length = i;
        return;
      }
    }
  }

  /** @param {string} name of a tag */
  breakAt(name) {
    if (name === 'br' || (blockTags.has(name) && this.line)) this.endLine();
  }

  /** @param {string} text */
  write(text) {
    const { isQuoted, isUnread, isPre } = this.open[this.open.length - 1];
    if (isUnread) return;
    for (const [i, piece] of text.split('\n').entries()) {
      if (i > 0 && isPre) this.endLine();
      else if (i > 0 && this.line) this.line += ' ';
      if (!this.line) this.isLineQuoted = isQuoted;
      if (this.line || trimSpace(piece)) this.line += piece;
    }
  }

  endLine() {
    const line = fieldsOf(this.line).join(' ');
    this.text += this.isLineQuoted && line ? `> ${line}\n` : `${line}\n`;
    this.line = '';
  }
}

/**
 * Returns the text that is shown and not struck out.
 * @param {string} source
 */
function textOfHTML(source) {
  const layout = new HTMLLayout();
  /** @param {{chars: string}} token */
  const write = token => layout.write(token.chars);
  /** @type {HTMLTokenHandler} */
  const handler = {
    onStartTag(tag) {
      layout.enter(tag);
      tokenizer.state = modeInside(tag.tagName) ?? tokenizer.state;
    },
    onEndTag: tag => layout.leave(tag.tagName),
    onCharacter: write,
    onWhitespaceCharacter: write,
    onNullCharacter: write,
    onComment() {},
    onDoctype() {},
    onEof: () => layout.endLine(),
  };
  const tokenizer = new libraries.Tokenizer({}, handler);
  tokenizer.write(source, true);
  return layout.text;
}
