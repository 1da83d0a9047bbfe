// An order that was dragged and not saved is lost by leaving the page, so the browser asks first.

let sent = null;

document.addEventListener("submit", ({ target }) => (sent = target));
addEventListener("beforeunload", (event) => {
  const unsaved = document.querySelector("[data-unsaved]:not([hidden])");
  if (unsaved && unsaved.closest("form") !== sent) event.preventDefault();
  sent = null;
});
