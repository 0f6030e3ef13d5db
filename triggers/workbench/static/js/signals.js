// Values that views can watch.

export function signal(value) {
  const watchers = new Set();
  return {
    watchers,
    get value() {
      return value;
    },
    set value(next) {
      if (next === value) return;
      value = next;
      watchers.forEach((watcher) => watcher());
    },
  };
}

/** Run `effect` soon, and again after each batch of changes to some signals. */
export function watch(signals, effect) {
  let isDue = false;
  const schedule = () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      effect();
    });
  };
  signals.forEach((one) => one.watchers.add(schedule));
  schedule();
}

/** An async job that never overlaps itself. Calls made while it runs come to one more run. */
export function oneAtATime(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
