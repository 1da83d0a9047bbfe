// Asks again and again, one request at a time, while the page can be seen. A failure stops nothing.

export function poll(milliseconds, ask) {
  let isAsking = false;
  async function once() {
    if (isAsking || document.hidden) return;
    isAsking = true;
    await ask().catch(() => {});
    isAsking = false;
  }
  setInterval(once, milliseconds);
  document.addEventListener("visibilitychange", once);
}
