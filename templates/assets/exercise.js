// Checks the answer to an exercise, and names the usual slips.
{
  const { divide, equal, rounded, isEdge, approximately } = fourfoldExact;
  const tidy = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/−/g, "-");

  // A number as typed: its value and its decimal places. A comma is the decimal point, unless it groups thousands.
  function readNumber(text, mayGroup) {
    const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) && (mayGroup || /,.*[,.]/.test(text));
    const [, sign, whole, part = ""] = text.replace(/,/g, isGrouped ? "" : ".").match(/^([-+]?)(\d*)(?:\.(\d*))?$/) ?? [];
    if (!whole && !part) return undefined;
    return { value: [BigInt(sign + whole + part), 10n ** BigInt(part.length)], places: part.length };
  }

  const asPercent = ({ value, places }) => ({ value: [value[0], value[1] * 100n], places: places + 2 });

  // A fraction has no places: it is exact.
  function read(text) {
    const sides = text.split(/[/÷⁄]/);
    if (sides.length === 2) {
      const [above, below] = sides.map((side) => readNumber(side, true)?.value);
      return above && below && { value: divide(above[0] * below[1], above[1] * below[0]) };
    }
    const number = readNumber(text.replace(/%$/, ""), false);
    return number && text.endsWith("%") ? asPercent(number) : number;
  }

  const roundsTo = (number, { value, places }) =>
    number && places !== undefined && equal(rounded(number, Math.max(places, 1)), value);

  // Two places will do, unless they lose a twentieth of the number or make it look like 0 or 1.
  function stands(typed, number) {
    if (equal(typed.value, number)) return true;
    if (!roundsTo(number, typed) || isEdge(typed.value)) return false;
    const size = approximately(number);
    return (typed.places >= 2 || size >= 10) && Math.abs(approximately(typed.value) / size - 1) <= 0.05;
  }

  function judge(text, said) {
    const typed = tidy(said.undefined).split(",").includes(text) ? { value: null } : read(text);
    const answer = read(said.answer).value;
    if (!typed) return said.unreadable;
    if (stands(typed, answer)) return said.right;
    if (roundsTo(answer, typed)) return said.coarse;
    const slip = JSON.parse(said.slips).find(([wrong]) => stands(typed, read(wrong).value));
    if (slip) return slip[1];
    if (!answer || typed.places === undefined) return said.wrong;
    if (!text.endsWith("%") && stands(asPercent(typed), answer)) return said.percent;
    const gap = Math.abs(approximately(typed.value) - approximately(answer));
    return typed.places >= 2 && gap * 10 ** typed.places < 0.999 ? said.rounding : said.wrong;
  }

  for (const form of document.querySelectorAll("form.attempt")) {
    const input = form.querySelector("input");
    const status = form.querySelector("[role=status]");
    input.addEventListener("input", () => (status.textContent = ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      status.textContent = judge(tidy(input.value), form.dataset);
      const isRight = status.textContent === form.dataset.right;
      status.className = isRight ? "solved" : "";
      if (isRight) form.parentElement.querySelector("details").open = true;
    });
    form.hidden = false;
  }
}
