// Sorts a list by any column. A school and its remarks share a tbody, so they move together.
for (const table of document.querySelectorAll("table.listed")) {
  const schools = [...table.tBodies];
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const isText = heading.classList.contains("text");
    // A third press goes back to the list's own order.
    const orders = isText ? ["ascending", "descending"] : ["descending", "ascending"];
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = orders[orders.indexOf(heading.getAttribute("aria-sort")) + 1];
      const value = (school) => school.rows[0].cells[column].dataset.sort;
      const compare = (first, second) => {
        const [a, b] = [value(first), value(second)];
        if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
        const rising = isText ? a.localeCompare(b, "en", { numeric: true }) : a - b;
        return order === "ascending" ? rising : -rising;
      };
      for (const other of headings) other.removeAttribute("aria-sort");
      if (order) heading.setAttribute("aria-sort", order);
      table.append(...(order ? [...schools].sort(compare) : schools));
    });
  });
}
