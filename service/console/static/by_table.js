// As a table's number is typed, only its game stays listed, to be checked against the slip.

const input = document.getElementById("enter-result");
const list = document.getElementById("open-games");

function filter() {
  const [, typed = "", isWhole] = input.value.normalize("NFKC").match(/^\s*([\d.]+)([\s=])?/) ?? [];
  for (const row of list.querySelectorAll("[data-place]")) {
    const place = row.dataset.place;
    row.hidden = isWhole ? place !== typed && !place.startsWith(`${typed}.`) : !place.startsWith(typed);
  }
}

input.addEventListener("input", filter);
new MutationObserver(filter).observe(list, { childList: true });
filter();
