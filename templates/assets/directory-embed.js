// The map of All schools, alone in an article.
(async () => {
  const { readAddress, select, drawMap, showIgnored, showNotice } = allSchools;
  document.getElementById("every-school").search = location.search;
  try {
    const { selection, ignored } = await readAddress(new URLSearchParams(location.search));
    drawMap(selection, (await select(selection)).schools);
    showIgnored(ignored);
    document.querySelector("h1").textContent = document.getElementById("map").dataset.place;
  } catch {
    showNotice("The map could not load. Check your connection.");
  }
})();
