// The summary's data, whose rows page_data.py writes, and the few helpers that every panel uses.

const data = JSON.parse(document.getElementById("data").textContent);

const concepts = data.concepts.map(([title, weight, url, link, description, inGlossary], index) => ({
  index, title, weight, url, link, description, inGlossary, sentences: [], mentions: 0, kept: 0,
}));

const sources = data.documents.map(([name, title, date, text, mentions]) => ({
  name, title, date, text, mentions, first: null,
}));

const sentences = data.sentences.map(
  ([source, start, end, score, signals, values, held, reason, cite, question, cuts], index) => ({
    index, start, end, score, values, reason, question, cuts,
    source: sources[source],
    cite: cite ?? sources[source].name,
    signals: data.signals[signals],
    concepts: held.map((concept) => concepts[concept]),
    rank: 0,
  }),
);

const chosen = data.chosen.map((index) => sentences[index]);
chosen.forEach((sentence, place) => { sentence.rank = place + 1; });

for (const sentence of sentences) {
  sentence.source.first ??= sentence;
  for (const concept of sentence.concepts) {
    concept.sentences.push(sentence);
    if (sentence.rank) concept.kept += 1;
  }
}
for (const source of sources) {
  for (const [, , concept] of source.mentions) concepts[concept].mentions += 1;
}

const leftOut = sentences.filter((sentence) => !sentence.rank).sort((a, b) => b.score - a.score);
const strong = new Set(leftOut.slice(0, Math.max(8, leftOut.length / 10)).filter(({ score }) => score > 0));

/** From 0 for the lowest score to 1 for the best that was left out. Each method has its own scale. */
function heat({ score }) {
  const [high, low] = [leftOut[0]?.score, leftOut.at(-1)?.score];
  return high > low ? Math.min(1, Math.max(0, (score - low) / (high - low))) : 0;
}

const $ = (selector) => document.querySelector(selector);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (weight) => (weight >= 0.0005 ? `${(100 * weight).toFixed(1)}%` : "<0.1%");
const shortened = (text, length) => {
  const letters = [...text.slice(0, 2 * length + 1)];
  return letters.length > length ? `${letters.slice(0, length - 1).join("").trimEnd()}…` : text;
};

/** Strings become text nodes, and nothing on this page is ever parsed as markup. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS($("#network").namespaceURI, tag), attributes, children);

function refill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

/** Move `aria-current` to one element of a panel, or to none. */
function markCurrent(panel, element) {
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  element?.setAttribute("aria-current", "true");
}

function chip(concept, adds = false) {
  const attributes = { type: "button", class: ["chip", adds && "adds"], "data-concept": concept.index };
  return html("button", attributes, concept.title, " ", html("small", {}, percent(concept.weight)));
}

/** Fill a list with sentences that can be chosen, twenty at a time. */
function listSentences(list, listed, from = 0) {
  const to = from + 20;
  for (const sentence of listed.slice(from, to)) {
    const text = shortened(sentence.source.text.slice(sentence.start, sentence.end), 400);
    const button = html(
      "button", { type: "button", "data-sentence": sentence.index },
      sentence.rank && html("span", { class: "rank" }, `${sentence.rank}`), " ",
      html("span", { lang: $("#reader").lang }, text), " ",
      strong.has(sentence) && sentence.reason && html("span", { class: "tag" }, sentence.reason), " ",
      html("cite", {}, sentence.cite),
    );
    list.append(html("li", {}, button));
  }
  if (listed.length > to) {
    const more = html("button", { type: "button", class: "more" }, `Show more (${number(listed.length - to)} left)`);
    more.addEventListener("click", () => {
      more.parentElement.remove();
      listSentences(list, listed, to).children[to].firstChild.focus();
    });
    list.append(html("li", {}, more));
  }
  return list;
}
