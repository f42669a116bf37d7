// "Copy with source", for each `ui.copyable`. Without this script the source is shown instead.
for (const box of document.querySelectorAll(".copyable")) {
  const [text, button, status] = ["div", ".copy", "[role=status]"].map((part) => box.querySelector(part));
  button.hidden = false;
  box.classList.add("can-copy");
  button.addEventListener("click", async () => {
    const lines = [...text.children].map((line) => line.textContent.replace(/\s+/g, " ").trim());
    try {
      await navigator.clipboard.writeText(lines.join("\n"));
      status.textContent = "Copied.";
    } catch {
      box.classList.remove("can-copy");
      for (const part of text.querySelectorAll("[hidden]")) part.hidden = false;
      getSelection().selectAllChildren(text);
      status.textContent = "The browser would not copy. The text is selected: copy it yourself.";
    }
  });
}
