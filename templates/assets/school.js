// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// Printing, and links into the folds. Without this script the page is still whole.
(() => {
  const print = document.getElementById("print");
  print.hidden = false;

  // A closed fold is not printed, and no style opens one in every browser.
  const opened = new Set();
  print.addEventListener("click", () => window.print());
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("details.printed:not([open])")) opened.add(fold);
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    opened.clear();
  });

  function unfold(hash) {
    const fold = document.getElementById(hash.slice(1))?.closest("details");
    if (fold) fold.open = true;
  }
  unfold(location.hash);
  addEventListener("hashchange", () => unfold(location.hash));
  for (const link of document.querySelectorAll("main a[href^='#']")) {
    link.addEventListener("click", () => unfold(link.hash));
  }
})();
