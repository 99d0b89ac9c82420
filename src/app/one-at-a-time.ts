/** Gives a function that starts each action once the one before it has ended, whether or not that failed. */
export function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(action: () => Promise<T> | T): Promise<T> => {
    const result = last.then(action);
    last = result.catch(() => {});
    return result;
  };
}
