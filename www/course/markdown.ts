// A lesson's Markdown as HTML that is safe to show: a teacher's own HTML and script links stay text.

import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: false, typographer: true }).disable("replacements");

/** A web or mail address, or one with no scheme at all. */
markdown.validateLink = (address: string): boolean => /^(https?:|mailto:|[^:/?#]*([/?#]|$))/i.test(address);

/** A lesson's own headings go below its title. */
markdown.core.ruler.push("low-headings", ({ tokens }) => {
  for (const token of tokens) if (token.type.startsWith("heading_")) token.tag = "h3";
});

export function toHtml(text: string): string {
  return markdown.render(text);
}
