// The two buttons of a school page. Without this script they stay hidden, and the page is whole.
(() => {
  const [answer, copy, print, status] = ["answer", "copy", "print", "copied"].map((id) =>
    document.getElementById(id),
  );
  copy.hidden = print.hidden = false;
  print.addEventListener("click", () => window.print());
  copy.addEventListener("click", async () => {
    const lines = [...answer.children].map((line) => line.textContent.replace(/\s+/g, " ").trim());
    try {
      await navigator.clipboard.writeText(lines.join("\n"));
      status.textContent = "Copied.";
    } catch {
      getSelection().selectAllChildren(answer);
      status.textContent = "The browser would not copy. The text is selected: copy it yourself.";
    }
  });
})();
