// explore.threshold: a slider over stops whose counts the build worked out.
for (const explorer of document.querySelectorAll(".explorer.threshold")) {
  const show = fourfoldReadout(explorer);
  const slider = explorer.querySelector("[type=range]");
  const spread = explorer.querySelector(".spread");
  const stops = JSON.parse(slider.dataset.stops);

  const update = () => {
    const [threshold, ...cells] = stops[slider.value];
    const [tp, fn, fp, tn] = cells.map(BigInt);
    const values = show({ tp, fn, fp, tn });
    explorer.querySelector(".setting b").textContent = threshold;
    slider.ariaValueText = `${threshold}; TP ${tp}, FN ${fn}, FP ${fp}, TN ${tn}`;
    spread.style.setProperty("--at", `${(100 * slider.value) / slider.max}%`);

    for (const plot of explorer.querySelectorAll(".plot")) {
      const [across, up] = [values[plot.dataset.across], values[plot.dataset.up]];
      const point = plot.querySelector("circle");
      const side = point.ownerSVGElement.viewBox.baseVal.width;
      // An undefined value has no place on a curve.
      point.toggleAttribute("hidden", !(across && up));
      if (!(across && up)) continue;
      point.setAttribute("cx", side * fourfoldExact.approximately(across));
      point.setAttribute("cy", side * (1 - fourfoldExact.approximately(up)));
    }
  };

  const drag = (event) => {
    const { left, width } = spread.getBoundingClientRect();
    slider.value = Math.round(((event.clientX - left) / width) * slider.max);
    update();
  };

  slider.addEventListener("input", update);
  // Not on pointerdown: a finger that lands here may only be scrolling the page.
  spread.addEventListener("click", drag);
  spread.addEventListener("pointerdown", (event) => spread.setPointerCapture(event.pointerId));
  spread.addEventListener("pointermove", (event) => {
    const isSideways = event.pointerType === "mouse" || Math.abs(event.movementX) > Math.abs(event.movementY);
    if (isSideways && spread.hasPointerCapture(event.pointerId)) drag(event);
  });
  update();
}
