// A text as lines of coloured tokens. Only the lines that are asked for are coloured, so a long text costs
// little. It need only look right: the engine is the judge of the text.

/** @typedef {[kind: string, text: string]} Token */

/** @param {Record<string, RegExp>} kinds The first that matches wins. */
const lexer = (kinds) => new RegExp(Object.entries(kinds).map(([kind, { source }]) => `(?<${kind}>${source})`).join('|'), 'gsu');

const PROLOG = lexer({
  comment: /%.*|\/\*.*?(?:\*\/|$)/u,
  number: /0'(?:\\.|''|.)|0[xob][\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?/u,
  string: /'(?:[^'\\]|\\.?)*'?|"(?:[^"\\]|\\.?)*"?|`[^`]*`?/u,
  variable: /[\p{Lu}_][\p{L}\p{N}_]*/u,
  head: /^\p{Ll}[\p{L}\p{N}_]*/u,
  keyword: /(?:is|in|ins|mod|rem|dynamic|table)\b(?!\()|[!;]|(?::-|\?-|-->|\*?->|=>|\\\+)(?![-+*/\\^<>=~:.?@#&$])/u,
  plain: /\p{L}[\p{L}\p{N}_]*|[-+*/\\^<>=~:.?@#&$]+|\s+|./u,
});

const COSMOS = lexer({
  comment: /\/\/.*|\/\*.*?(?:\*\/|$)/u,
  number: /\d+(?:\.\d+)?/u,
  string: /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?/u,
  keyword: /(?:rel|function|fun|void|bool|and|or|not|unsafeNot|once|case|cut|if|elseif|else|choose|soft_if|when|while|for|some|in|init|next|true|false)\b/u,
  head: /(?<=\b(?:rel|function|fun|void|bool) )[\p{L}_][\p{L}\p{N}_]*/u,
  variable: /\p{Lu}[\p{L}\p{N}_]*/u,
  plain: /[\p{L}_][\p{L}\p{N}_]*|\s+|./u,
});

export class Lines {
  /** For each line so far, what opens the comment or the quotes that it begins inside. */
  #openers = [''];

  /**
   * @param {string} text
   * @param {boolean} isCosmos
   */
  constructor(text, isCosmos) {
    this.text = text;
    this.isCosmos = isCosmos;
    this.all = text.split('\n');
    let next = 0;
    /** Where each line starts. */
    this.starts = this.all.map(({ length }) => (next += length + 1) - length - 1);
  }

  /**
   * The index of the line that has this offset.
   * @param {number} offset
   */
  indexAt(offset) {
    return this.starts.findLastIndex((start) => start <= offset);
  }

  /**
   * Together they are exactly the line's text.
   * @param {number} index
   * @param {number} most How much of it to colour. The rest is one token, of the kind `rest`.
   */
  tokens(index, most = Infinity) {
    while (this.#openers.length <= index) this.#openers.push(this.#leftOpen(this.#openers.length - 1));
    const [opener, line] = [this.#openers[index], this.all[index]];
    const pieces = this.#lex(opener + line.slice(0, most));
    if (opener) pieces[0][1] = pieces[0][1].slice(opener.length);
    /** @type {Token[]} */
    const tokens = [];
    for (const [kind, text] of [...pieces, ['rest', line.slice(most)]]) {
      const last = tokens.at(-1);
      if (last?.[0] === kind) last[1] += text;
      else if (text) tokens.push([kind, text]);
    }
    return tokens;
  }

  /** @param {number} index */
  #leftOpen(index) {
    const line = this.#openers[index] + this.all[index];
    if (!line.includes('/*') && !line.endsWith('\\')) return '';
    const [kind, text] = this.#lex(line).at(-1) ?? ['', ''];
    if (kind === 'comment') return text.startsWith('/*') && !text.slice(2).endsWith('*/') ? '/*' : '';
    return kind === 'string' && text.replaceAll('\\\\', '').endsWith('\\') ? text[0] : '';
  }

  /**
   * @param {string} line
   * @returns {Token[]}
   */
  #lex(line) {
    return [...line.matchAll(this.isCosmos ? COSMOS : PROLOG)]
      .map(({ 0: text, groups = {} }) => [Object.keys(groups).find((kind) => groups[kind] !== undefined) ?? 'plain', text]);
  }
}
