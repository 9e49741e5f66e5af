// Exact fractions, rounded as metrics/exact.py rounds them. Each is [above, below] in BigInts, or null when undefined.
const fourfoldExact = (() => {
  const MOST_DIGITS = 40;
  const abs = (number) => (number < 0n ? -number : number);
  const divide = (above, below) => (below ? [below < 0n ? -above : above, abs(below)] : null);
  const equal = (one, other) => (one && other ? one[0] * other[1] === other[0] * one[1] : one === other);
  const mean = (one, other) => one && other && [one[0] * other[1] + other[0] * one[1], 2n * one[1] * other[1]];
  const approximately = ([above, below]) => Number(above) / Number(below);

  // Half up, and away from zero.
  function rounded([above, below], digits) {
    const scale = 10n ** BigInt(digits);
    const units = (2n * abs(above) * scale + below) / (2n * below);
    return [above < 0n ? -units : units, scale];
  }

  const isEdge = ([above, below]) => above === 0n || abs(above) === below;

  // With more digits, if that is what it takes for a near miss not to look like 0 or 1.
  function decimal(number, digits) {
    while (!isEdge(number) && digits < MOST_DIGITS && isEdge(rounded(number, digits))) digits++;
    const [units, scale] = rounded(number, digits);
    const places = String(abs(units) % scale).padStart(digits, "0");
    return `${units < 0n ? "-" : ""}${abs(units) / scale}.${places}`;
  }

  return { divide, equal, mean, approximately, rounded, isEdge, decimal };
})();
