// The source documents. Only one sheet of their sentences is on the page at a time, so a book stays quick.

const SHEET = 800;
const STRIP_BARS = 240;
const MOST_IN_MENU = 200;
const sheets = Math.ceil(sentences.length / SHEET);
const perBar = Math.ceil(sentences.length / STRIP_BARS);
const reader = $("#reader");
let openSheet = -1;
let litConcept = null;

/** The place of the first mention that starts at or after an offset. */
function firstMention({ mentions }, offset) {
  let [low, high] = [0, mentions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (mentions[middle][0] < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A stretch of a source with its mentions marked. */
function marked(source, start, end) {
  const nodes = [];
  let done = start;
  for (let place = firstMention(source, start); source.mentions[place]?.[0] < end; place++) {
    const [from, to, index] = source.mentions[place];
    if (from < done) continue;
    const { title, url } = concepts[index];
    const attributes = { class: ["mention", !url && "unlinked"], "data-mention": index, title };
    nodes.push(source.text.slice(done, from));
    done = Math.min(to, end);
    nodes.push(html("span", attributes, source.text.slice(from, done)));
  }
  return [...nodes, source.text.slice(done, end)];
}

function sentenceElement(sentence) {
  const { source, rank, reason } = sentence;
  const element = html("span", {
    class: ["sentence", rank && "kept"], role: "button", tabindex: -1, "data-sentence": sentence.index,
    // Squaring keeps the many middling sentences pale, so that the strong ones stand out.
    style: { "--level": (5 * heat(sentence) ** 2).toFixed(1) },
  }, rank && html("span", { class: "rank" }, `${rank}`));
  let done = sentence.start;
  for (const [from, to] of sentence.cuts) {
    filled(element, {}, [marked(source, done, from), html("del", {}, marked(source, from, to))]);
    done = to;
  }
  const tag = reason && (strong.has(sentence) || reason === "repeated") && html("span", { class: "tag" }, reason);
  return filled(element, {}, [marked(source, done, sentence.end), tag]);
}

/** Consecutive sentences of one source, with the text between them. */
function articleElement(run) {
  const { source } = run[0];
  const before = run[0] === source.first ? null : sentences[run[0].index - 1];
  const goesOn = sentences[run.at(-1).index + 1]?.source === source;
  const about = [source.title && source.name, source.date, before && "continued"].filter(Boolean).join(" · ");
  const heading = html("h3", {}, source.title || source.name, " ", html("small", {}, about));
  const article = html("article", {}, heading);
  // Where blank lines part the paragraphs, a single line break is only hard wrapping.
  const paragraphBreak = /\n[^\S\n]*\n/.test(source.text) ? /\n[^\S\n]*\n/ : /\n/;
  let paragraph = null;
  const add = (node) => (paragraph ??= article.appendChild(html("p"))).append(node);
  const addBetween = (from, to) => source.text.slice(from, to).split(paragraphBreak).forEach((text, place) => {
    if (place) paragraph = null;
    if (paragraph || text.trim()) add(text);
  });
  let done = before?.end ?? 0;
  for (const sentence of run) {
    addBetween(done, sentence.start);
    add(sentenceElement(sentence));
    done = sentence.end;
  }
  if (!goesOn) addBetween(done, source.text.length);
  return article;
}

function showSheet(sheet) {
  openSheet = sheet;
  const runs = [];
  for (const sentence of sentences.slice(sheet * SHEET, (sheet + 1) * SHEET)) {
    if (runs.at(-1)?.[0].source === sentence.source) runs.at(-1).push(sentence);
    else runs.push([sentence]);
  }
  refill(reader, runs.map(articleElement));
  lightMentions(litConcept);
  const [earlier, label, later] = $("#pager").children;
  label.textContent = `${number(sheet + 1)} of ${number(sheets)}`;
  earlier.disabled = sheet === 0;
  later.disabled = sheet === sheets - 1;
}

/** Mark a sentence in its source and bring it into view. It becomes the sources' one stop for Tab. */
function showInSource(sentence, { centre }) {
  const sheet = Math.floor(sentence.index / SHEET);
  if (sheet !== openSheet) showSheet(sheet);
  const element = reader.querySelector(`[data-sentence="${sentence.index}"]`);
  reader.querySelector("[aria-current]")?.setAttribute("tabindex", -1);
  element.tabIndex = 0;
  markCurrent(reader, element);
  const [top, room] = [element.offsetTop, reader.clientHeight - element.offsetHeight];
  if (centre || top < reader.scrollTop || top > reader.scrollTop + room) {
    reader.scrollTop = top - Math.max(8, room * 0.4);
  }
  $("#strip .here").setAttribute("d", `M ${Math.floor(sentence.index / perBar) + 0.5} 1.2 h 0.001`);
  $("#jump").value = sentence.source.first.index;
  return element;
}

function lightMentions(concept) {
  litConcept = concept;
  for (const mention of reader.querySelectorAll(".mention")) {
    mention.classList.toggle("lit", Number(mention.dataset.mention) === concept?.index);
  }
}

/** The whole input at a glance: for each stretch, how much of it was chosen, or else its best score. */
function drawStrip() {
  const stretches = [];
  for (let first = 0; first < sentences.length; first += perBar) {
    const stretch = sentences.slice(first, first + perBar);
    const kept = stretch.filter(({ rank }) => rank);
    stretches.push({ kept: kept.length, best: kept[0] ?? stretch.reduce((a, b) => (b.score > a.score ? b : a)) });
  }
  const mostKept = Math.max(...stretches.map(({ kept }) => kept));
  const bars = stretches.map(({ kept, best }, place) => {
    const height = kept ? 0.3 + (0.7 * kept) / mostKept : 0.06 + 0.74 * heat(best);
    const shape = { x: place + 0.1, y: 1 - height, width: 0.8, height };
    return svg("rect", { ...shape, class: kept && "kept", "data-sentence": best.index });
  });
  const strip = refill($("#strip"), bars, svg("path", { class: "here" }));
  strip.setAttribute("viewBox", `0 0 ${Math.max(bars.length, 30)} 1`);
}

/** The next sentence after `from` that holds a phrase, going round at the end. */
function findSentence(phrase, from) {
  const folded = (text) => text.toLowerCase().replace(/\s+/g, " ");
  const wanted = folded(phrase.trim());
  const holds = ({ source, start, end }) => folded(source.text.slice(start, end)).includes(wanted);
  return sentences.slice(from.index + 1).find(holds) ?? sentences.slice(0, from.index + 1).find(holds);
}

function setUpSources() {
  const listed = sources.filter((source) => source.first);
  // The browser's own search sees only the open sheet.
  $("#pager").hidden = $("#find").hidden = sheets === 1;
  $("#jump").hidden = listed.length === 1 || listed.length > MOST_IN_MENU;
  if (!$("#jump").hidden) {
    refill($("#jump"), listed.map(({ name, first }) => html("option", { value: first.index }, name)));
  }
  drawStrip();
}
