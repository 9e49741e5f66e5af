// explore.matrix: the four counts, typed, stepped or taken from a preset.
for (const explorer of document.querySelectorAll(".explorer.matrix")) {
  const show = fourfoldReadout(explorer);
  const inputs = [...explorer.querySelectorAll(".cells input")];
  const presets = [...explorer.querySelectorAll("[data-counts]")];
  const complaint = explorer.querySelector(".complaint");
  const isCount = (input) => /^\d{1,16}$/.test(input.value);
  const counts = {};

  const update = () => {
    for (const input of inputs) {
      input.ariaInvalid = !isCount(input);
      input.style.setProperty("--length", input.value.length);
      if (isCount(input)) counts[input.name] = BigInt(input.value);
    }
    // A field that was cleared for a new number is no mistake.
    const isWrong = (input) => !isCount(input) && (input.value || input.validity.badInput);
    complaint.textContent = inputs.some(isWrong) ? complaint.dataset.invalid : "";
    const now = inputs.map((input) => input.value).join(" ");
    for (const preset of presets) preset.ariaPressed = preset.dataset.counts === now;
    show(counts);
  };

  const choose = (preset) => {
    preset.dataset.counts.split(" ").forEach((count, at) => (inputs[at].value = count));
    update();
  };

  for (const input of inputs) {
    const step = (by) => {
      input.value = counts[input.name] + by < 0n ? 0n : counts[input.name] + by;
      update();
    };
    input.addEventListener("input", update);
    input.addEventListener("blur", () => step(0n));
    for (const button of input.parentElement.querySelectorAll("button")) {
      button.addEventListener("click", () => step(BigInt(button.dataset.by)));
    }
  }
  for (const preset of presets) preset.addEventListener("click", () => choose(preset));
  choose(presets[0]);
}
