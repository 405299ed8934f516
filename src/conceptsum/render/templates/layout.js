// Where the network's nodes go. Nothing is random, so a page always looks the same.
// A node is a box with `width` and `height`; its centre becomes `x` and `y`.

const GOLDEN_ANGLE = 2.39996;

/** Shortest paths between all nodes, where a strong link is a short step. */
function distances(count, links) {
  const apart = Array.from({ length: count }, (_, a) => Array.from({ length: count }, (_, b) => (a === b ? 0 : 3)));
  for (const { a, b, strength } of links) apart[a][b] = apart[b][a] = 1.4 - 0.5 * strength;
  for (const through of apart.keys()) {
    for (const row of apart) {
      for (const to of row.keys()) row[to] = Math.min(row[to], row[through] + apart[through][to]);
    }
  }
  return apart;
}

/** Points that lie about that far apart, by stress majorization (Gansner, Koren and North, 2004). */
function relaxed(apart) {
  const points = apart.map((_, i) => [Math.cos, Math.sin].map((along) => Math.sqrt(i) * along(i * GOLDEN_ANGLE)));
  for (let round = 0; round < 200 && points.length > 1; round++) {
    points.forEach(([x, y], i) => {
      let [sumX, sumY, total] = [0, 0, 0];
      points.forEach(([otherX, otherY], j) => {
        if (i === j) return;
        const weight = apart[i][j] ** -2;
        const stretch = apart[i][j] / (Math.hypot(x - otherX, y - otherY) || 1);
        sumX += weight * (otherX + stretch * (x - otherX));
        sumY += weight * (otherY + stretch * (y - otherY));
        total += weight;
      });
      points[i] = [sumX / total, sumY / total];
    });
  }
  return points;
}

/** Move a node to the nearest spot that is inside the frame and clear of the others. False if there is none. */
function settle(node, [x, y], placed, width, height) {
  for (let step = 0; step < 3000; step++) {
    const [reach, angle] = [5 * Math.sqrt(step), step * GOLDEN_ANGLE];
    node.x = Math.min(width - node.width / 2, Math.max(node.width / 2, x + reach * Math.cos(angle)));
    node.y = Math.min(height - node.height / 2, Math.max(node.height / 2, y + reach * Math.sin(angle)));
    const clear = (other) =>
      Math.abs(node.x - other.x) >= (node.width + other.width) / 2 + 4 ||
      Math.abs(node.y - other.y) >= (node.height + other.height) / 2 + 4;
    if (placed.every(clear)) return true;
  }
  return false;
}

/** Place the nodes, heaviest first, so that no two overlap. Returns those that found room. */
function arrange(nodes, links, width, height) {
  const points = relaxed(distances(nodes.length, links));
  const spread = (axis, size, margin) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => margin + (size - 2 * margin) * (high > low ? (value - low) / (high - low) : 0.5));
  };
  const [xs, ys] = [spread(0, width, 45), spread(1, height, 20)];
  const placed = [];
  nodes.forEach((node, i) => {
    if (settle(node, [xs[i], ys[i]], placed, width, height)) placed.push(node);
  });
  return placed;
}
