// Shows input errors above the last good page, and reloads when there is a new build.
{
  const version = document.currentScript.dataset.version;
  const errors = document.currentScript.previousElementSibling;
  errors.hidden = errors.textContent === "";
  errors.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9; max-height: 70vh; margin: 0; padding: 1em 1.5em;
    overflow: auto; white-space: pre; color: #fff; background: #5c1511; font: 15px/1.4 monospace; border-radius: 0`;
  setInterval(async () => {
    const answer = await fetch("/.version").catch(() => null);
    if (answer?.ok && (await answer.text()) !== version) location.reload();
  }, 300);
}
