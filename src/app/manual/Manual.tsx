export default function Manual() {
  return (
    <main>
      <h2>Manual</h2>
    </main>
  );
}
