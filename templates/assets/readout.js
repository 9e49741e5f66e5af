// Shows what four counts give, from the weights on the cells that metrics/ratios.py defines.
// It brings an explorer to life, and returns the function that shows counts in it.
function fourfoldReadout(explorer) {
  const { divide, mean, decimal, approximately } = fourfoldExact;
  const rules = JSON.parse(explorer.dataset.rules);
  const grouped = (count) => count.toLocaleString("en-US");
  const written = (value) => (value ? decimal(value, rules.digits) : rules.undefined);

  const sum = (weights, counts) =>
    Object.entries(weights).reduce((total, [cell, by]) => total + BigInt(by) * counts[cell], 0n);

  function substituted(weights, counts) {
    const terms = Object.entries(weights).map(([cell, by]) => (by === 1 ? "" : `${by} × `) + grouped(counts[cell]));
    return terms.length === 1 ? terms[0] : `(${terms.join(" + ")})`;
  }

  function fill(name, text) {
    for (const element of explorer.querySelectorAll(`[data-${name}]`)) {
      const wanted = text(element.dataset[name]);
      // A screen reader announces every write, so only changes are written.
      if (element.textContent !== wanted) element.textContent = wanted;
    }
  }

  explorer.querySelector(".live").hidden = false;

  return (counts) => {
    const values = {};
    for (const [key, { above, below }] of Object.entries(rules.ratios)) {
      values[key] = divide(sum(above, counts), sum(below, counts));
    }
    values.arithmetic_mean = mean(values.precision, values.recall);
    fill("count", (cell) => grouped(counts[cell]));
    fill("value", (key) => written(values[key]));
    fill("working", (key) => {
      const { above, below } = rules.ratios[key];
      return `${substituted(above, counts)} ÷ ${substituted(below, counts)} = ${written(values[key])}`;
    });
    for (const bar of explorer.querySelectorAll("[data-bar]")) {
      bar.style.setProperty("--share", approximately(values[bar.dataset.bar] ?? [0n, 1n]));
    }
    for (const value of explorer.querySelectorAll("[data-value]")) {
      value.classList.toggle("undefined", !values[value.dataset.value]);
    }
    return values;
  };
}
