// Colouring by regular expressions. It need only look right: the engine is the judge of the text.

/** @typedef {[kind: string, text: string]} Token */

/** @param {Record<string, RegExp>} kinds The first that matches wins. */
const lexer = (kinds) => new RegExp(Object.entries(kinds).map(([kind, { source }]) => `(?<${kind}>${source})`).join('|'), 'gmu');

const PROLOG = lexer({
  comment: /%.*|\/\*[^]*?(?:\*\/|(?![^]))/u,
  number: /0'(?:\\.|''|.)|0[xob][\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?/u,
  string: /'(?:[^'\\\n]|\\[^])*'?|"(?:[^"\\\n]|\\[^])*"?|`[^`\n]*`?/u,
  variable: /[\p{Lu}_][\p{L}\p{N}_]*/u,
  head: /^\p{Ll}[\p{L}\p{N}_]*/u,
  keyword: /(?:is|in|ins|mod|rem|dynamic|table)\b(?!\()|[!;]|(?::-|\?-|-->|\*?->|=>|\\\+)(?![-+*/\\^<>=~:.?@#&$])/u,
  plain: /\p{L}[\p{L}\p{N}_]*|[-+*/\\^<>=~:.?@#&$]+|\s+|[^]/u,
});

const COSMOS = lexer({
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/u,
  number: /\d+(?:\.\d+)?/u,
  string: /'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?/u,
  keyword: /(?:rel|function|fun|void|bool|and|or|not|unsafeNot|once|case|cut|if|elseif|else|choose|soft_if|when|while|for|some|in|init|next|true|false)\b/u,
  head: /(?<=\b(?:rel|function|fun|void|bool) )[\p{L}_][\p{L}\p{N}_]*/u,
  variable: /\p{Lu}[\p{L}\p{N}_]*/u,
  plain: /[\p{L}_][\p{L}\p{N}_]*|\s+|[^]/u,
});

/**
 * The tokens of each line, which together are exactly its text.
 * @param {string} text
 * @param {boolean} isCosmos
 */
export function highlight(text, isCosmos) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const { 0: whole, groups = {} } of text.matchAll(isCosmos ? COSMOS : PROLOG)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? 'plain';
    whole.split('\n').forEach((part, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.[0] === kind) last[1] += part;
      else if (part) line.push([kind, part]);
    });
  }
  return lines;
}
