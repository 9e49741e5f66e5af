// The button that copies a block of code, without its output.
for (const button of document.querySelectorAll(".copy")) {
  const code = button.parentElement.querySelector("code");
  const status = button.querySelector("[role=status]");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      status.textContent = button.dataset.copied;
    } catch {
      // Plain HTTP has no clipboard, so the reader copies the selection.
      getSelection().selectAllChildren(code);
      status.textContent = button.dataset.selected;
    }
    setTimeout(() => (status.textContent = ""), 2000);
  });
  button.hidden = false;
}
