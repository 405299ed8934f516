// The concept network, the card of the chosen concept, and the list of them all.

const LINKS_A_NODE = 2;
const MOST_LISTED = 100;
const network = $("#network");

/** Each node's strongest links: all of them would hide the picture. */
function strongestLinks(count) {
  const edges = data.edges.filter(([a, b]) => a !== b && a < count && b < count).sort((p, q) => q[2] - p[2]);
  const seen = new Array(count).fill(0);
  return edges
    .filter(([a, b]) => Math.min(seen[a]++, seen[b]++) < LINKS_A_NODE)
    .map(([a, b, weight]) => ({ a, b, strength: weight / edges[0][2] || 0 }));
}

/** A circle with an area in step with the weight, and a label under it, in a box around the origin. */
function addNode(concept, narrow) {
  const radius = Math.max(4, (narrow ? 22 : 28) * Math.sqrt(concept.weight / concepts[0].weight || 0));
  const name = `${concept.title}, ${percent(concept.weight)}`;
  const label = svg("text", {}, shortened(concept.title, narrow ? 24 : 34));
  const element = network.appendChild(svg("g", {
    class: ["node", concept.kept && "kept", !concept.url && "unlinked", concept.index < 3 && "heavy"],
    role: "button", tabindex: 0, "aria-label": name, "data-concept": concept.index,
  }, svg("title", {}, name), label));
  const text = label.getBBox();
  const [width, height] = [Math.max(text.width, 2 * radius) + 8, 2 * radius + text.height + 6];
  const centre = radius + 3 - height / 2;
  label.setAttribute("y", centre + radius + 1 - text.y);
  label.before(
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 6 }),
    svg("circle", { cy: centre, r: radius }),
  );
  return { element, width, height, centre };
}

function drawNetwork(width) {
  const narrow = width < 480;
  const shown = concepts.slice(0, narrow ? 14 : 24);
  const height = Math.min(narrow ? 360 : 400, 80 + 24 * shown.length);
  refill(network).setAttribute("viewBox", `0 0 ${width} ${height}`);
  const nodes = shown.map((concept) => addNode(concept, narrow));
  const links = strongestLinks(nodes.length);
  const placed = arrange(nodes, links, width, height);
  for (const node of nodes) {
    if (placed.includes(node)) node.element.setAttribute("transform", `translate(${node.x} ${node.y})`);
    else node.element.remove();
  }
  for (const { a, b, strength } of links) {
    const [from, to] = [nodes[a], nodes[b]];
    if (!placed.includes(from) || !placed.includes(to)) continue;
    const ends = { x1: from.x, y1: from.y + from.centre, x2: to.x, y2: to.y + to.centre };
    network.prepend(svg("line", { ...ends, "stroke-width": 0.8 + 2.4 * strength, "data-ends": `${a} ${b}` }));
  }
  markInNetwork(litConcept);
}

function markInNetwork(concept) {
  markCurrent(network, network.querySelector(`[data-concept="${concept?.index}"]`));
  for (const line of network.querySelectorAll("line")) {
    line.classList.toggle("near", line.matches(`[data-ends~="${concept?.index}"]`));
  }
}

const outsideLink = (href, text) => html("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);

/** Where a concept leads. Wikipedia's paragraph comes with the credit that its licence asks for. */
function provenance({ url, link, description, inGlossary }) {
  if (!url) return description || inGlossary ? "" : "Unlinked: the store has no page for it.";
  if (!link) return url;
  if (!/^https?:\/\/([a-z0-9-]+\.)*wikipedia\.org\//i.test(link)) return outsideLink(link, shortened(url, 80));
  if (!description || inGlossary) return outsideLink(link, "Read its article on Wikipedia");
  const licence = outsideLink("https://creativecommons.org/licenses/by-sa/4.0/", "CC BY-SA 4.0");
  return ["From ", outsideLink(link, "its article on Wikipedia"), ", under ", licence, "."];
}

function explainConcept(concept) {
  const facts = [
    `${percent(concept.weight)} of the weight`, counted(concept.mentions, "mention"),
    counted(concept.sentences.length, "sentence"),
  ];
  const order = (sentence) => sentence.rank || chosen.length + 1;
  const listed = [...concept.sentences].sort((a, b) => order(a) - order(b) || b.score - a.score);
  const card = refill(
    $("#concept"),
    html("header", {}, html("h3", {}, concept.title), html("p", { class: "quiet" }, facts.join(" · "))),
    concept.description && html("blockquote", {}, concept.description),
    html("p", { class: "quiet" }, provenance(concept)),
    listSentences(html("ul", { class: "sentences", "aria-label": "Its sentences" }), listed),
  );
  card.hidden = false;
  return card;
}

function listConcepts(phrase) {
  const found = concepts.filter(({ title }) => title.toLowerCase().includes(phrase.trim().toLowerCase()));
  const rest = found.length - MOST_LISTED;
  refill(
    $("#all-concepts .chips"),
    found.slice(0, MOST_LISTED).map((concept) => chip(concept)),
    rest > 0 && html("small", {}, `and ${number(rest)} lighter ones`),
    !found.length && html("small", {}, "No concept has that in its title."),
  );
}

function setUpConcepts() {
  $("#concepts").hidden = !concepts.length;
  $("#all-concepts input").addEventListener("input", ({ target }) => listConcepts(target.value));
  listConcepts("");
  let drawnWidth = 0;
  const fit = () => {
    const width = $("#concepts").clientWidth;
    // Small changes only scale the picture. Redrawing for a scroll bar could go round in circles.
    if (width && Math.abs(width - drawnWidth) > 24) drawNetwork((drawnWidth = width));
  };
  addEventListener("resize", fit);
  fit();
}
