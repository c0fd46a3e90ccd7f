// Narrows search.html to the texts that have every word asked for, and to the paragraphs that have any.
"use strict";
const form = document.querySelector("form.search");
const status = document.getElementById("found");
const folded = text => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/\s+/g, " ").toLowerCase();
const read = node => ({ node, text: folded(node.textContent) });
const texts = [...document.querySelectorAll("article.found")].map(node => (
  { ...read(node), parts: [...node.querySelectorAll(".text p, .text li, .text pre, .text h3, .text table")].map(read) }
));

function mark(found, words) {
  const ranges = [];
  for (const { node } of found) {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && ranges.length < 2000) {
      const text = walker.currentNode.data.toLowerCase();
      for (const word of text.length === walker.currentNode.length ? words : []) {
        for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
          const range = new Range();
          range.setStart(walker.currentNode, at);
          range.setEnd(walker.currentNode, at + word.length);
          ranges.push(range);
        }
      }
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
}

function search() {
  // Words in quotation marks are one phrase.
  const phrases = folded(form.q.value).replace(/[“”]/g, '"').match(/"[^"]*"?|[^\s"]+/g) ?? [];
  const words = phrases.map(phrase => phrase.replaceAll('"', "").trim()).filter(Boolean);
  const has = part => words.some(word => part.text.includes(word));
  for (const { node, text, parts } of texts) {
    node.hidden = !words.every(word => text.includes(word));
    const is_narrowed = parts.some(has);
    parts.forEach(part => part.node.hidden = is_narrowed && !has(part));
  }
  const found = texts.filter(({ node }) => !node.hidden);
  status.textContent = words.length === 0 ? `All ${texts.length} texts. Put a phrase in quotation marks.`
    : found.length === 0 ? "No rule or contract has all of those words."
    : `${found.length} of ${texts.length} texts. A title leads to the whole.`;
  mark(found, words);
}

form.hidden = false;
form.q.value = new URLSearchParams(location.search).get("q") ?? "";
form.addEventListener("input", search);
form.addEventListener("submit", event => event.preventDefault());
search();
