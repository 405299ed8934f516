// Why a sentence was chosen or left out: the parts of its score, and the concepts that it adds.

function figure(value, plus = "") {
  const digits = Math.abs(value).toFixed(data.places);
  return `${value < 0 && Number(digits) ? "−" : plus}${digits}`;
}

/** As `part_rows` in explanation.py, since any sentence of the input can be chosen here. */
function partRows({ values, signals }) {
  const parts = values.map((value, place) => ({ name: signals[place], value }));
  parts.sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const small = parts.length > data.partRows ? parts.splice(data.partRows - 1) : [];
  if (small.length) parts.push({ name: "the rest", value: small.reduce((sum, { value }) => sum + value, 0) });
  return { parts, small };
}

const chosenParts = chosen.flatMap((sentence) => partRows(sentence).parts);

/** Bars run left or right from one zero, on the summary's scale, so that sentences can be compared. */
function partsTable(sentence) {
  const { parts, small } = partRows(sentence);
  const values = [...chosenParts, ...parts].map(({ value }) => value);
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const range = values.reduce((a, b) => Math.max(a, b), 0) - low || 1;
  const row = (name, bar, amount) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, bar), html("td", {}, amount));
  const rows = parts.map(({ name, value }) => {
    const style = {
      "margin-left": `${(100 * (Math.min(value, 0) - low)) / range}%`,
      width: `${(100 * Math.abs(value)) / range}%`,
    };
    return row(name, html("div", { class: ["bar", value < 0 && "against"], style }), figure(value, "+"));
  });
  const listed = small.flatMap(({ name, value }) => [html("span", {}, `${name} ${figure(value, "+")}`), " "]);
  const rest = small.length && html("tr", { class: "small" }, html("td", { colspan: 3 }, listed));
  const total = html("thead", {}, row("score", null, figure(sentence.score)));
  return html("table", { class: "parts", "aria-label": "The parts of the score" }, total, html("tbody", {}, rows, rest));
}

/** A sentence adds the concepts that the rest of the summary lacks. */
function conceptGroups(sentence) {
  const adds = (concept) => concept.kept === (sentence.rank ? 1 : 0);
  const group = (heading, members) => members.length && [
    html("h4", {}, heading), html("div", { class: "chips" }, members.map((member) => chip(member, adds(member)))),
  ];
  return html(
    "div", {},
    group(sentence.rank ? "Concepts that it adds" : "Concepts that it would add", sentence.concepts.filter(adds)),
    !sentence.concepts.some(adds) && html("h4", {}, "It adds no new concept."),
    group("Elsewhere in the summary", sentence.concepts.filter((concept) => !adds(concept))),
  );
}

function explainSentence(sentence) {
  const { rank, reason, question, source } = sentence;
  const verdict = rank ? `Sentence ${rank} of the summary` : `Left out${reason ? `: ${reason}` : ""}`;
  const cuts = sentence.cuts.map((cut) => `“${source.text.slice(...cut).replace(/^[\s,]+|[\s,]+$/g, "") || ","}”`).join(", ");
  const fact = (label, text) => text && html("p", {}, html("b", {}, label), " ", text);
  const header = html(
    "header", {},
    html("div", { class: "line" }, html("h3", { class: rank && "kept" }, verdict), html("cite", {}, sentence.cite)),
    !rank && html("p", {}, data.reasons[reason]),
    fact("Answers", question),
    fact("Cut", cuts),
  );
  refill($("#why"), header, partsTable(sentence), conceptGroups(sentence)).scrollTop = 0;
}
