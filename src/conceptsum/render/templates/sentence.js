// Why a sentence was chosen or left out: the parts of its score, and the concepts that it adds.

function figure(value, plus = "") {
  const digits = Math.abs(value).toFixed(data.places);
  return `${value < 0 && Number(digits) ? "−" : plus}${digits}`;
}

/** Bars run left or right from one zero, on the summary's scale, so that sentences can be compared. */
function partsTable(sentence) {
  const values = [...chosen, sentence].flatMap(({ values }) => values);
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const range = values.reduce((a, b) => Math.max(a, b), 0) - low || 1;
  const row = (name, bar, amount) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, bar), html("td", {}, amount));
  const rows = sentence.values.map((value, place) => {
    const style = {
      "margin-left": `${(100 * (Math.min(value, 0) - low)) / range}%`,
      width: `${(100 * Math.abs(value)) / range}%`,
    };
    const bar = html("div", { class: ["bar", value < 0 && "against"], style });
    return row(sentence.signals[place], bar, figure(value, "+"));
  });
  const total = html("tfoot", {}, row("score", null, figure(sentence.score)));
  return html("table", { class: "parts", "aria-label": "The parts of the score" }, html("tbody", {}, rows), total);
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
