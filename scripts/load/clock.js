/** It counts the compiler's and the collector's threads too, and not the time that other programs take. */
export async function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
