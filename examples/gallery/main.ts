// Each example describes itself in its own page, so adding a folder adds a card.
const pages = import.meta.glob<string>("../{games,basics}/*/index.html", {
  query: "?raw",
  import: "default",
  eager: true,
});

for (const [path, html] of Object.entries(pages)) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const title = document.createElement("strong");
  title.textContent = page.title;
  const card = document.createElement("a");
  card.href = path.replace("index.html", "");
  card.append(title, page.querySelector<HTMLMetaElement>("meta[name=description]")?.content ?? "");
  document.getElementById(path.split("/")[1]!)!.append(card);
}
