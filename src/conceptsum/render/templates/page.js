// What a click or a key does.

const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const summaryButtons = [...document.querySelectorAll("#summary button")];
let current = null;
let cameFrom = null;

function chooseSentence(sentence, { centre = true } = {}) {
  current = sentence;
  markCurrent($("#summary"), summaryButtons[sentence.rank - 1]);
  explainSentence(sentence);
  return showInSource(sentence, { centre });
}

/** Choose a sentence from outside the sources. Where they are not beside the summary, go to them. */
function visitSentence(sentence, from) {
  const element = chooseSentence(sentence);
  cameFrom = from;
  if (getComputedStyle($("#sources")).position !== "sticky") {
    $("#sources").scrollIntoView();
    element.focus({ preventScroll: true });
  }
}

function goBack() {
  const target = cameFrom?.isConnected ? cameFrom : summaryButtons[0];
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

function chooseConcept(concept, from) {
  markInNetwork(concept);
  lightMentions(concept);
  const card = explainConcept(concept);
  if (!from) return;
  card.scrollIntoView({ block: "nearest" });
  card.focus({ preventScroll: true });
  cameFrom = from;
}

function activate(target) {
  const element = target.closest("[data-rank], [data-sentence], [data-concept]");
  if (!element) return;
  const { rank, sentence, concept } = element.dataset;
  if (concept) return chooseConcept(concepts[concept], element);
  if (rank) return visitSentence(chosen[rank], element);
  if (!element.closest("#sources")) return visitSentence(sentences[sentence], element);
  chooseSentence(sentences[sentence], { centre: !reader.contains(element) });
  if (target.dataset.mention) chooseConcept(concepts[target.dataset.mention]);
}

function onKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if ((key === "Enter" || key === " ") && target.matches("[role=button]")) {
    activate(target);
  } else if (key === "Escape" && target.closest("#sources, #concept") && !target.matches("input, select")) {
    goBack();
  } else if (ARROWS[key] && target.matches(".sentence")) {
    const next = sentences[current.index + ARROWS[key]];
    if (next) chooseSentence(next, { centre: false }).focus({ preventScroll: true });
  } else if (ARROWS[key] && target.dataset.rank) {
    const next = Number(target.dataset.rank) + ARROWS[key];
    summaryButtons[next]?.focus();
    if (chosen[next]) chooseSentence(chosen[next]);
  } else {
    return;
  }
  event.preventDefault();
}

function onFind({ key, target }) {
  target.setCustomValidity("");
  if (key !== "Enter" || !target.value.trim()) return;
  const found = findSentence(target.value, current);
  if (found) return chooseSentence(found);
  target.setCustomValidity("No sentence holds that.");
  target.reportValidity();
}

document.addEventListener("click", ({ target }) => activate(target));
document.addEventListener("keydown", onKey);
$("#back").addEventListener("click", goBack);
$("#find").addEventListener("keydown", onFind);
$("#jump").addEventListener("change", ({ target }) => {
  reader.scrollTop = chooseSentence(sentences[target.value]).closest("article").offsetTop;
});
for (const button of document.querySelectorAll("#pager button")) {
  button.addEventListener("click", () => chooseSentence(sentences[(openSheet + Number(button.dataset.step)) * SHEET]));
}

document.body.classList.add("ready");
$("#left-out").hidden = !strong.size;
listSentences($("#left-out ul"), [...strong]);
setUpConcepts();
setUpSources();
chooseSentence(chosen[0]);
