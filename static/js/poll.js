// Asks again and again while the page is in view, and at once when it comes back into view.

const HOPELESS = 10000;

// `ask` gets a signal for its fetch, and gives false when there is nothing more to wait for.
// Returns a function that starts the wait again.
export function poll(interval, ask, onFailure = () => {}) {
  let timer;
  let isAsking = false;

  async function turn() {
    if (isAsking || document.hidden) return;
    isAsking = true;
    clearTimeout(timer);
    const waiting = new AbortController();
    const giveUp = setTimeout(() => waiting.abort(), HOPELESS);
    const carryOn = await ask(waiting.signal).catch(onFailure);
    clearTimeout(giveUp);
    if (carryOn === false) return;
    isAsking = false;
    wait();
  }

  function wait() {
    clearTimeout(timer);
    // Uneven, so that a class that arrived together does not ask together.
    timer = setTimeout(turn, interval * (0.75 + Math.random() / 2));
  }

  timer = setTimeout(turn, interval);
  document.addEventListener("visibilitychange", turn);
  return wait;
}
