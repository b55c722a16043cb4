// Runs in the recipe's own page. The page travels after the "#" of our address, which no server sees
// and no site's security policy forbids. Only whole lines can be comments: they are taken out.
(async (landing) => {
  const page = document.documentElement.cloneNode(true);
  const clutter = 'script:not([type*="ld+json"]),style,svg,iframe,noscript,textarea,input[type=hidden],input[type=password]';
  page.querySelectorAll(clutter).forEach((part) => part.remove());
  page.querySelectorAll("[style],[srcset]").forEach((part) => {
    part.removeAttribute("style");
    part.removeAttribute("srcset");
  });
  const packed = new Blob([page.outerHTML]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // Browsers refuse an address much longer than this. Without the page, the server fetches it.
  const carried = letters.length < 1000000 ? "#" + letters : "";
  location.href = landing + "?url=" + encodeURIComponent(location.href.split("#")[0]) + carried;
})
