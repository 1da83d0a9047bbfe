// A list that is reordered by dragging or by keys. Its form sends the order.

const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e9, End: 1e9 };

export function makeSortable(list) {
  const form = list.closest("form");

  function moved(item) {
    const values = {
      name: item.querySelector(".handle").dataset.name,
      place: [...list.children].indexOf(item) + 1,
    };
    const text = list.dataset.moved.replace(/\{(\w+)\}/g, (_, name) => values[name]);
    document.getElementById("announcer").textContent = text;
    form.querySelector("[data-unsaved]")?.removeAttribute("hidden");
  }

  // The fallback follows the pointer itself, so it works alike with a mouse and a finger.
  Sortable.create(list, {
    handle: ".handle",
    forceFallback: true,
    animation: list.children.length > 200 || matchMedia("(prefers-reduced-motion)").matches ? 0 : 120,
    onUpdate: ({ item }) => moved(item),
  });

  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(".handle") || !(event.key in STEPS)) return;
    event.preventDefault();
    const item = event.target.parentNode;
    const items = [...list.children];
    const step = STEPS[event.key];
    const other = items[Math.max(0, Math.min(items.length - 1, items.indexOf(item) + step))];
    if (other === item) return;
    if (step < 0) other.before(item);
    else other.after(item);
    event.target.focus();
    moved(item);
  });
}
