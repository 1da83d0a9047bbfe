// The public page: it follows the event, finds a name, and on a projector turns its own pages.

import { poll } from "./polling.js";

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const search = document.getElementById("name");
const shown = () => live.lastElementChild.dataset;
let latest = 0;
let isStale = false;

async function refresh() {
  const request = ++latest;
  const query = new URLSearchParams(location.search);
  if (!isStale) query.set("seen", shown().version);
  try {
    const response = await fetch(`${location.pathname}/news?${query}`, { signal: AbortSignal.timeout(20000) });
    const html = await response.text();
    if (request !== latest) return;
    offline.hidden = response.ok;
    if (response.status === 200) show(html);
  } catch {
    offline.hidden = false;
  }
}

// A wide table stays where its reader has scrolled it.
function show(html) {
  const wide = () => [...live.querySelectorAll(".scroller, .bracket")];
  const places = isStale ? [] : wide().map((part) => part.scrollLeft);
  live.innerHTML = html;
  wide().forEach((part, index) => (part.scrollLeft = places[index] ?? 0));
  isStale = false;
  if (shown().title) document.querySelector("h1").textContent = shown().title;
  measure();
}

function open(address) {
  const query = new URLSearchParams(address);
  if (search) query.set("name", search.value);
  history.replaceState(null, "", `?${query}`);
  isStale = true;
  return refresh();
}

// Headings stay in sight under whatever stands above them.
function measure() {
  let top = 0;
  for (const part of document.querySelectorAll(".screen :is(.choices, .sheet > h2, thead)")) {
    part.style.top = `${top}px`;
    top += part.offsetHeight;
  }
  return top;
}

async function turnPage() {
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (!isAtEnd) return scrollBy({ top: (innerHeight - measure()) * 0.9, behavior: "smooth" });
  if (shown().next) await open(shown().next);
  scrollTo({ top: 0 });
}

let typing;
search?.form.addEventListener("submit", (event) => event.preventDefault());
search?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => open(location.search), 250);
});
live.addEventListener("click", (event) => {
  const link = event.target.closest(".choices a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  open(link.search);
});
offline.textContent = document.body.dataset.offline;
poll(5000, refresh);
if (document.body.matches(".screen")) setInterval(turnPage, 10000);
addEventListener("resize", measure);
measure();
