export default function Tour() {
  return (
    <main>
      <h2>Why databases work a batch at a time</h2>
    </main>
  );
}
