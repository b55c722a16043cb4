// Unpacks the page that the bookmarklet brought into the form. It never sends the form: any site
// can link here, so only a person's own click may import.
(async () => {
  const form = document.getElementById("clip");
  const letters = location.hash.slice(1);
  if (!form || !letters) return;
  history.replaceState(null, "", location.pathname + location.search);
  const note = document.getElementById("clip-note");
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    const bytes = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
    const decoder = new TextDecoder();
    let html = "";
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > form.dataset.mostBytes) throw new RangeError();
      html += decoder.decode(part.value, { stream: true });
    }
    form.elements.html.value = html;
    note.textContent = "The page came with you, so the site does not have to send it again.";
  } catch {
    note.textContent = "The page was too large or was damaged on the way. Mealplanner will fetch it from the site.";
  }
  button.disabled = false;
})();
