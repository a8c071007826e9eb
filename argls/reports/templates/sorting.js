const order = new Intl.Collator(undefined, { numeric: true });
for (const head of document.querySelectorAll(".sortable thead th")) {
  head.addEventListener("click", () => {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    for (const other of head.parentElement.children) other.ariaSort = null;
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const body = head.closest("table").tBodies[0];
    const key = (row) => row.cells[head.cellIndex].textContent.trim();
    body.append(...[...body.rows].sort((a, b) => sign * order.compare(key(a), key(b))));
  });
}
