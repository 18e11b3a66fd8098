/** What is written with `console.warn` during `work`. */
export function warningsOf(work) {
  const [{ warn }, warnings] = [console, [] as string[]];
  console.warn = (text) => warnings.push(text);
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}
